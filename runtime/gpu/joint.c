// Lays out and links joint programs, and keeps those that were used last.
#include "gpu/joint.h"

#include "gpu/glsl.h"
#include "gpu/gpu.h"
#include "gpu/pool.h"
#include "gpu/shelf.h"

enum {
    JOINTS_KEPT = 32,
    IDLE_FRAMES = 256,
    UNIFORM_VECTORS = 224, // that OpenGL ES 3.0 guarantees to each stage
};

static SscUnits units_needed(const SscSources *sources) {
    SscUnits units = {0};
    for (int i = 0; i < sources->count; i++)
        ++*(ssc_is_shelf(sources->keys[i]) ? &units.shelves : &units.textures);
    return units;
}

static bool covers(const SscBranch *branch, const SscMember *member) {
    if (branch->recipe != member->recipe || branch->varying != member->varying ||
        !ssc_same_bits(&branch->variant, &member->reading.variant, sizeof branch->variant) ||
        branch->form != member->reading.form)
        return false;
    for (int i = 0; i < member->recipe->samplers.count; i++) {
        SscUnits offered = branch->units[i];
        if (!ssc_units_vary(offered) && !member->sources[i].varies) continue;
        SscUnits needed = units_needed(&member->sources[i]);
        if (needed.textures > offered.textures || needed.shelves > offered.shelves) return false;
    }
    return true;
}

SscBranch *ssc_branch_for(SscJoint *joint, const SscMember *member) {
    for (SscBranch *branch = joint->branches; branch < joint->branches + joint->count; branch++)
        if (covers(branch, member)) return branch;
    return NULL;
}

static bool covers_all(SscJoint *joint, const SscMix *mix) {
    for (int i = 0; i < mix->member_count; i++)
        if (!ssc_branch_for(joint, &mix->members[i])) return false;
    return true;
}

SscJoint *ssc_joint_find(SscGpu *gpu, const SscMix *mix) {
    SscJoint **best = NULL;
    for (SscJoint **link = &gpu->joints; *link; link = &(*link)->next) {
        bool serves = (*link)->object || (*link)->count == mix->member_count;
        if (!serves || (best && (*best)->count <= (*link)->count) || !covers_all(*link, mix))
            continue;
        best = link;
        if ((*link)->count == mix->member_count) break;
    }
    if (!best) return NULL;
    SscJoint *joint = *best;
    joint->used_frame = ssc->frame;
    *best = joint->next;
    joint->next = gpu->joints;
    return gpu->joints = joint;
}

// Layout

static void raise_to(int *most, int value) {
    if (value > *most) *most = value;
}

static void count_passed_words(SscJoint *joint, const SscBranch *branch) {
    const SscRecipe *recipe = branch->recipe;
    int smooth = 0, flat = 1 + ssc_layout(recipe, branch->varying).fragment_words;
    for (int i = 0; i < recipe->samplers.count; i++)
        flat +=
            ssc_units_vary(branch->units[i]) && recipe->samplers.items[i].stages & SSC_IN_FRAGMENT;
    for (int i = 0; i < recipe->shader->varying_count; i++)
        *(recipe->shader->varyings[i].is_flat ? &flat : &smooth) +=
            recipe->shader->varyings[i].parts;
    raise_to(&joint->smooth_words, smooth);
    raise_to(&joint->flat_words, flat);
}

static void add_branch(SscJoint *joint, const SscMember *member) {
    const SscRecipe *recipe = member->recipe;
    SscBranch *branch = &joint->branches[joint->count];
    *branch = (SscBranch){member->recipe, member->varying, member->reading.variant,
                          member->reading.form, .prefix = ssc_printed("ssc_m%d_", joint->count++)};
    for (int i = 0; i < recipe->samplers.count; i++)
        if (member->sources[i].varies) branch->units[i] = units_needed(&member->sources[i]);
    int planes = 0;
    for (int i = 0; i < recipe->attributes.count; i++)
        planes += ssc_plane_count(&recipe->attributes.items[i]);
    raise_to(&joint->planes, planes);
    raise_to(&joint->record_texels, member->stride / 4);
    count_passed_words(joint, branch);
}

static void number_units(SscJoint *joint) {
    int unit = SSC_FIRST_MEMBERS_UNIT;
    for (SscBranch *branch = joint->branches; branch < joint->branches + joint->count; branch++) {
        int word = 1 + joint->planes;
        for (int i = 0; i < branch->recipe->samplers.count; i++) {
            SscUnits *units = &branch->units[i];
            units->first = (uint8_t)unit;
            unit += ssc_unit_count(*units);
            if (ssc_units_vary(*units)) units->word = (uint8_t)word++;
        }
        raise_to(&joint->kind_texels, (word + 3) / 4);
    }
}

static bool fits(const SscJoint *joint) {
    int vectors = 1, built_in_slots = 0;
    for (const SscBranch *branch = joint->branches; branch < joint->branches + joint->count;
         branch++) {
        const SscRecipe *recipe = branch->recipe;
        for (int i = 0; i < recipe->values.count; i++)
            if (!ssc_mask_has(branch->varying, i))
                vectors += recipe->values.items[i].input->columns;
        vectors += recipe->samplers.count;
        built_in_slots += recipe->built_in_slots;
    }
    int slots = (joint->smooth_words + 3) / 4 + (joint->flat_words + 3) / 4;
    return vectors <= UNIFORM_VECTORS && 4 * joint->kind_texels <= SSC_MIX_KIND_WORDS &&
           slots + (built_in_slots < 2 ? built_in_slots : 2) <= SSC_GL_VARYING_SLOTS;
}

// Linking

static void find_inputs(const SscJoint *joint, SscBranch *branch) {
    const SscUses *samplers = &branch->recipe->samplers;
    branch->recipe->is_joined = true;
    branch->program.name = joint->object->name;
    ssc_program_find_uniforms(&branch->program, branch->recipe, branch->prefix);
    for (int i = 0; i < samplers->count; i++)
        for (int unit = 0; unit < ssc_unit_count(branch->units[i]); unit++)
            ssc_gl_set_int(joint->object, ssc_unit_name(branch, &samplers->items[i], unit),
                           branch->units[i].first + unit);
}

// If the driver refuses it, its members are drawn by their own programs.
void ssc_joint_link(SscJoint *joint) {
    SscGlSource source = {.vertex = ssc_joint_glsl(joint, SSC_IN_VERTEX),
                          .fragment = ssc_joint_glsl(joint, SSC_IN_FRAGMENT)};
    joint->object = ssc_program_link(&source, joint);
    if (!joint->object && ssc_device()->debug)
        ssc_fault(NULL, "the GPU's driver cannot build a joint program: %s", source.complaint);
    joint->is_refused = !joint->object;
    if (joint->is_refused) return;
    ssc_gl_set_int(joint->object, SSC_GLSL_RECORDS, SSC_RECORDS_UNIT);
    ssc_gl_set_int(joint->object, SSC_GLSL_POOL, SSC_POOL_UNIT);
    joint->kinds.location = ssc_gl_find_uniform(joint->object->name, SSC_GLSL_KINDS);
    for (int i = 0; i < joint->count; i++)
        find_inputs(joint, &joint->branches[i]);
}

// Dropping one that is in use would mean linking in every frame.
static bool make_room(SscJoint **link) {
    SscJoint **spare = NULL;
    int count = 0;
    for (; *link; link = &(*link)->next, count++)
        if (!(*link)->object || ssc->frame - (*link)->used_frame > IDLE_FRAMES) spare = link;
    if (count < JOINTS_KEPT) return true;
    if (!spare) return false;
    ssc_gl_delete(&(*spare)->object);
    *spare = (*spare)->next;
    return true;
}

SscJoint *ssc_joint_new(SscGpu *gpu, const SscMix *mix) {
    if (!make_room(&gpu->joints)) return NULL;
    SscJoint *joint = ssc_allocate(sizeof *joint);
    joint->used_frame = ssc->frame;
    for (int i = 0; i < mix->member_count; i++)
        add_branch(joint, &mix->members[i]);
    number_units(joint);
    joint->is_refused = !fits(joint);
    joint->next = gpu->joints;
    return gpu->joints = joint;
}

void ssc_joints_delete(SscJoint **joints) {
    for (; *joints; *joints = (*joints)->next)
        ssc_gl_delete(&(*joints)->object);
}
