// A joint program saves a draw for each run of one kind, and pays for each vertex that it fetches.
// A GPU skips the branches that a triangle does not take, but llvmpipe runs them all for each
// pixel. There the pixels are counted now and then, and a program waits for its first count.
#include "gpu/cost.h"

#include "gpu/gpu.h"

#include <string.h>

// Each of these costs as much as one plain draw, as measured on llvmpipe. A shader's work is taken
// to go with the length of its text.
enum { VERTICES_OF_A_DRAW = 160, PIXEL_CHARACTERS_OF_A_DRAW = 500000 };

enum {
    DRAWS_OF_A_JOINT = 4,
    RUNS_OF_A_FULL_BATCH = 64,
    CHARACTERS_OF_A_READ = 600, // of a texture
    FRAMES_BETWEEN_COUNTS = 64,
    BATCHES_COUNTED = 8,
};

static ptrdiff_t count_runs(const SscMix *mix) {
    enum { BLOCK = 64 };
    const uint16_t *kinds = mix->sequence;
    ptrdiff_t runs = 1, i = 1;
    for (; i + BLOCK <= mix->count; i += BLOCK) { // of a fixed size, which the compiler vectorizes
        uint16_t changes = 0;
        for (int k = 0; k < BLOCK; k++)
            changes += kinds[i + k] != kinds[i + k - 1];
        runs += changes;
    }
    for (; i < mix->count; i++)
        runs += kinds[i] != kinds[i - 1];
    return runs;
}

static bool has_few_vertices(const SscMix *mix, ptrdiff_t draws_saved) {
    ptrdiff_t affordable = draws_saved * VERTICES_OF_A_DRAW;
    if (mix->count * mix->most_vertices < affordable) return true;
    for (ptrdiff_t i = 0; i < mix->count && affordable > 0; i++)
        affordable -= mix->kinds[mix->sequence[i]].vertices;
    return affordable > 0;
}

// While a shader's first frame still brings new meshes and textures, the members are not yet known.
// A batch that is soon full has too many, and the next will have others.
static bool may_come_again(const SscMix *mix, ptrdiff_t runs, SscEnd why) {
    for (int i = 0; why == SSC_END_WRITE && i < mix->member_count; i++)
        if (mix->members[i].recipe->first_frame == ssc->frame) return false;
    return why != SSC_END_FULL || runs >= RUNS_OF_A_FULL_BATCH;
}

// One that is not linked must first have been wanted often enough.
static SscJoint *joint_for(SscGpu *gpu, const SscMix *mix, ptrdiff_t runs, SscEnd why) {
    SscJoint *joint = ssc_joint_find(gpu, mix);
    if (gpu->joining == SSC_JOIN_ALWAYS) return joint ? joint : ssc_joint_new(gpu, mix);
    if (joint && joint->object) return joint;
    if (!may_come_again(mix, runs, why)) return NULL;
    if (!joint && ssc_has_earned_a_link(&gpu->unjoined, runs)) joint = ssc_joint_new(gpu, mix);
    return joint && ssc_has_earned_a_link(&joint->losses, runs) ? joint : NULL;
}

static double pixel_work(const SscRecipe *recipe) {
    double characters = 0;
    for (const SscPart *part = recipe->parts; part < recipe->parts + recipe->part_count; part++)
        if (part->shader && part->shader->fragment && part->stages & SSC_IN_FRAGMENT)
            characters += (double)strlen(part->shader->fragment);
    for (int i = 0; i < recipe->samplers.count; i++)
        if (recipe->samplers.items[i].stages & SSC_IN_FRAGMENT) characters += CHARACTERS_OF_A_READ;
    return characters;
}

static double joint_pixel_work(const SscJoint *joint) {
    double characters = 0;
    for (const SscBranch *branch = joint->branches; branch < joint->branches + joint->count;
         branch++) {
        const SscUses *samplers = &branch->recipe->samplers;
        characters += pixel_work(branch->recipe);
        for (int i = 0; i < samplers->count; i++)
            if (samplers->items[i].stages & SSC_IN_FRAGMENT)
                characters += (double)CHARACTERS_OF_A_READ * (ssc_unit_count(branch->units[i]) - 1);
    }
    return characters;
}

// What a pixel does for nothing, if all draws cover as many.
static double idle_work(const SscJoint *joint, const SscMix *mix) {
    double draws[SSC_MIX_MEMBERS] = {0}, own = 0;
    for (ptrdiff_t i = 0; i < mix->count; i++)
        draws[mix->kinds[mix->sequence[i]].member - mix->members]++;
    for (int i = 0; i < mix->member_count; i++)
        own += draws[i] * pixel_work(mix->members[i].recipe);
    return joint_pixel_work(joint) - own / (double)mix->count;
}

static void weigh_pixels(SscPlan *plan, const SscMix *mix) {
    SscCoverage *coverage = &plan->joint->coverage;
    double idle = idle_work(plan->joint, mix);
    if (idle < 1) return;
    if (coverage->batches) {
        double draws = idle * coverage->pixels / coverage->runs / PIXEL_CHARACTERS_OF_A_DRAW;
        plan->joins =
            draws < 1 && has_few_vertices(mix, (ptrdiff_t)((double)plan->runs * (1 - draws)));
    } else {
        plan->joins = false;
    }
    if (!coverage->batches || ssc->frame - coverage->frame >= FRAMES_BETWEEN_COUNTS)
        *coverage = (SscCoverage){.frame = ssc->frame};
    plan->counts_pixels = coverage->frame == ssc->frame && coverage->batches < BATCHES_COUNTED;
}

SscPlan ssc_plan(SscGpu *gpu, const SscMix *mix, SscEnd why) {
    SscPlan plan = {.runs = count_runs(mix)};
    bool is_forced = gpu->joining == SSC_JOIN_ALWAYS;
    if (!is_forced && !has_few_vertices(mix, plan.runs - DRAWS_OF_A_JOINT)) return plan;
    plan.joint = joint_for(gpu, mix, plan.runs, why);
    plan.joins = plan.joint && !plan.joint->is_refused;
    if (plan.joins && !is_forced && gpu->device.can.runs_every_branch) weigh_pixels(&plan, mix);
    return plan;
}

void ssc_note_pixels(const SscPlan *plan, uint32_t pixels) {
    SscCoverage *coverage = &plan->joint->coverage;
    coverage->pixels += pixels;
    coverage->runs += (double)plan->runs;
    coverage->batches++;
}
