// Draws a mixed batch: through a joint program where that pays, and otherwise in plain batches.
#include "device/buffer.h"
#include "device/draw.h"
#include "gpu/cost.h"
#include "gpu/gpu.h"
#include "gpu/submit.h"
#include "gpu/timing.h"

#include <string.h>

// Through a joint program

typedef struct {
    SscGpu *gpu;
    SscMix *mix;
    SscJoint *joint;
    SscBranch *branches[SSC_MIX_MEMBERS]; // of each member
} Sending;

static const SscBranch *branch_of(const Sending *sending, const SscMixedKind *kind) {
    return sending->branches[kind->member - sending->mix->members];
}

static SscTexture *texture_of(const SscMixedKind *kind, int sampler) {
    const SscMember *member = kind->member;
    return ssc_shown_texture(member->reading.form, &member->recipe->samplers.items[sampler],
                             kind->shared.values);
}

// A shelf that starts afresh loses the textures that were put on it before.
static bool shelve_textures(const Sending *sending) {
    bool vertices_read = false;
    const SscMix *mix = sending->mix;
    for (bool is_afresh = true; is_afresh;) {
        is_afresh = false;
        for (const SscMixedKind *kind = mix->kinds; kind < mix->kinds + mix->kind_count; kind++)
            for (int i = 0; i < kind->member->recipe->samplers.count; i++) {
                if (!branch_of(sending, kind)->units[i].shelves) continue;
                SscTexture *texture = texture_of(kind, i);
                if (!ssc_is_shelf(ssc_source_of(texture))) continue;
                if (!ssc_shelve(sending->gpu, texture, &is_afresh)) return false;
                vertices_read |= kind->member->recipe->samplers.items[i].stages & SSC_IN_VERTEX;
            }
    }
    if (vertices_read) ssc_shelves_finish_copies(sending->gpu);
    return true;
}

// Its place among a sampler's units.
static int unit_of(const SscSources *sources, SscUnits units, uint64_t key) {
    int unit = ssc_is_shelf(key) ? units.textures : 0;
    for (int i = 0; i < sources->count && sources->keys[i] != key; i++)
        unit += ssc_is_shelf(sources->keys[i]) == ssc_is_shelf(key);
    return unit;
}

static void describe_kind(const Sending *sending, const SscMixedKind *kind, int32_t *words) {
    const SscBranch *branch = branch_of(sending, kind);
    const SscRecipe *recipe = branch->recipe;
    int32_t *start = words + 1;
    words[0] = (int32_t)(branch - sending->joint->branches);
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscUse *use = &recipe->attributes.items[i];
        for (int plane = 0; plane < ssc_plane_count(use); plane++)
            *start++ = ssc_plane_start(ssc_use_pointer(use, kind->shared.values),
                                       ssc_first_plane(use) + plane);
    }
    for (int i = 0; i < recipe->samplers.count; i++) {
        SscUnits units = branch->units[i];
        if (!ssc_units_vary(units)) continue;
        const SscTexture *texture = texture_of(kind, i);
        words[units.word] = ssc_texture_word(
            texture, unit_of(&kind->member->sources[i], units, ssc_source_of(texture)));
    }
}

// The table of kinds follows the records. Every draw fetches as much as the longest record has.
static void send_records(const Sending *sending) {
    const SscMix *mix = sending->mix;
    SscGpu *gpu = sending->gpu;
    size_t stride = 4 * (size_t)sending->joint->kind_texels;
    size_t words = stride * (size_t)mix->kind_count + 4 * (size_t)sending->joint->record_texels;
    int32_t *table = memset(mix->records + mix->words, 0, sizeof *table * words);
    for (int i = 0; i < mix->kind_count; i++)
        describe_kind(sending, &mix->kinds[i], table + stride * (size_t)i);
    ssc_stream_texture(gpu, mix->records, mix->words + (ptrdiff_t)words, 4, SSC_RECORDS_UNIT);
    ssc_gl_bind_texture(&gpu->device, SSC_POOL_UNIT, SSC_GL_WORDS, gpu->pool.texture->name);
    ssc_send_count(&sending->joint->kinds, (int32_t)mix->words / 4);
}

// WebGL 2, 5.22 and 5.25: even a unit that is never read must not hold the wrong sort of texture,
// or the one that is drawn to.
static void clear_units(SscDevice *device, const SscUse *use, SscUnits units, int from, int to) {
    SscGlKind kind = use->input->flags & SSC_IS_CUBE ? SSC_GL_CUBE : SSC_GL_TEXTURE;
    if (use->input->kind == SSC_INPUT_ARRAY) kind = SSC_GL_WORDS;
    for (int unit = from; unit < to; unit++)
        ssc_gl_bind_texture(device, units.first + unit, kind, 0);
}

static void bind_sources(SscGpu *gpu, const SscUse *use, const SscSources *sources,
                         SscUnits units) {
    int textures = 0;
    for (int i = 0; i < sources->count; i++) {
        uint64_t key = sources->keys[i];
        uint32_t unit = units.first + (uint32_t)unit_of(sources, units, key);
        if (ssc_is_shelf(key))
            ssc_gl_bind_texture(&gpu->device, unit, SSC_GL_LAYERS,
                                ssc_shelf_with(&gpu->shelves, key)->texture->name);
        else
            ssc_gl_bind_texture(&gpu->device, unit, SSC_GL_TEXTURE, ssc_source_texture(key)->name);
        textures += !ssc_is_shelf(key);
    }
    clear_units(&gpu->device, use, units, textures, units.textures);
}

static void bind_branch(SscGpu *gpu, SscBranch *branch, const SscMember *member) {
    const SscUses *samplers = &branch->recipe->samplers;
    if (member) ssc_send_uniforms(&branch->program, member->values, member->steady_epoch);
    for (int i = 0; i < samplers->count; i++) {
        const SscUse *use = &samplers->items[i];
        SscUnits units = branch->units[i];
        if (!member)
            clear_units(&gpu->device, use, units, 0, ssc_unit_count(units) - units.shelves);
        else if (ssc_units_vary(units))
            bind_sources(gpu, use, &member->sources[i], units);
        else
            ssc_bind_sampler(gpu, units.first, use, member->values, member->reading.form,
                             &branch->program.counts[i]);
    }
}

static void draw_list(const Sending *sending, const SscList *list) {
    SscGpu *gpu = sending->gpu;
    SscJoint *joint = sending->joint;
    const SscPending *first = &gpu->pending;
    ssc_apply_settings_of(gpu, first, first->recipe->outputs);
    ssc_gl_use_program(&gpu->device, joint->object->name);
    send_records(sending);
    for (SscBranch *branch = joint->branches; branch < joint->branches + joint->count; branch++) {
        const SscMember *member = NULL;
        for (int i = 0; i < sending->mix->member_count; i++)
            if (sending->branches[i] == branch) member = &sending->mix->members[i];
        bind_branch(gpu, branch, member);
    }
    ssc_gl_bind_no_vertices(&gpu->device);
    ssc_gl_read_indices(list->buffer);
    double started = ssc_start_timing();
    ssc_gl_draw(ssc_listed_primitive(first->draw.how), true, 0, list->count, 1);
    ssc_end_timing(started, first->draw.site, first->recipe->shader->site);
    ssc_note_drawn(gpu, first, sending->mix->count);
}

// Says why not, if it cannot.
static SscEnd send_joined(SscGpu *gpu, SscMix *mix, SscJoint *joint) {
    Sending sending = {gpu, mix, joint, {0}};
    if (!joint->object) ssc_joint_link(joint);
    if (!joint->object) return SSC_END_FULL;
    for (int i = 0; i < mix->member_count; i++)
        sending.branches[i] = ssc_branch_for(sending.joint, &mix->members[i]);
    SscEnd end = ssc_pool_arrays(gpu, mix);
    if (end) return end;
    if (!shelve_textures(&sending)) return SSC_END_FULL;
    const SscList *list = ssc_list_for(gpu, mix);
    if (!list) return SSC_END_WRITE;
    draw_list(&sending, list);
    return SSC_GOES_ON;
}

// In plain batches

static void send_apart(SscGpu *gpu, const SscMix *mix, SscEnd between, SscEnd why) {
    SscPending *pending = &gpu->pending;
    const float *record = mix->records;
    for (ptrdiff_t i = 0; i < mix->count; i++) {
        const SscMixedKind *kind = &mix->kinds[mix->sequence[i]];
        const SscMember *member = kind->member;
        ssc_read_record(member->recipe, member->varying, record + 1, kind->shared.values);
        record += member->stride;
        bool is_same = i > 0 && mix->sequence[i - 1] == mix->sequence[i];
        SscEnd end = is_same ? ssc_batch_join(pending, kind->shared.values) : between;
        if (!end) continue;
        ssc_batch_send(gpu, end);
        ssc_batch_start(pending, member->recipe, kind->shared.values, kind->size, &kind->draw);
        pending->reading = member->reading;
        pending->steady_epoch = member->steady_epoch;
    }
    ssc_batch_send(gpu, why);
}

void ssc_mix_send(SscGpu *gpu, SscMix *mix, SscEnd why) {
    SscPlan plan = ssc_plan(gpu, mix, why);
    if (plan.counts_pixels) ssc_gl_begin_count(&gpu->device);
    SscEnd failure = plan.joint && plan.joint->is_refused ? SSC_END_FULL : SSC_END_UNLIKE;
    if (plan.joint && plan.joins) failure = send_joined(gpu, mix, plan.joint);
    if (failure)
        send_apart(gpu, mix, failure, why);
    else
        ssc_runtime()->stats.batch_ends[why]++;
    if (plan.counts_pixels) ssc_note_pixels(&plan, ssc_gl_end_count(&gpu->device));
}
