// Adds draws to a mixed batch. A kind is checked the first time that it comes, and gets a ticket
// with which generated code adds its later draws by itself. Anything that closes the batch makes
// all tickets void.
#include "gpu/mix.h"

#include "core/heap.h"
#include "gpu/gpu.h"
#include "gpu/list.h"
#include "gpu/shelf.h"

#include <string.h>

enum {
    // A batch of this many draws is worth a call of its own.
    LONG_RUN = 32,

    // Fetching a larger mesh's vertices by hand costs more than a draw does.
    MAX_VERTICES = 1024,
    MAX_INDICES = 8 * MAX_VERTICES,
    MAX_ARRAY_WORDS = 1 << 16,

    MAX_CORNERS = 1 << 20,
    KINDS_TEXELS = SSC_MIX_KINDS * SSC_MIX_KIND_WORDS / 4,
    RECORDS_TEXELS = SSC_BATCH_TEXELS - KINDS_TEXELS - SSC_MAX_RECORD_WORDS,
    VALUES_SIZE = 256 << 10,
};

// A draw, with all that was bound for it.
typedef struct {
    SscRecipe *recipe;
    SscReading reading;
    const char *values;
    char *block;
    uint32_t size;
    uint64_t steady_epoch;
    const SscDraw *draw;
} Entry;

static ptrdiff_t count_of(const SscMix *mix) {
    return ssc->batch.sequence - mix->sequence;
}

// Members

static int stride_for(const SscRecipe *recipe, uint64_t varying) {
    return (1 + ssc_record_words(recipe, varying) + 3) & ~3;
}

static SscMember *find_member(SscMix *mix, const Entry *entry) {
    for (SscMember *member = mix->members; member < mix->members + mix->member_count; member++)
        if (member->recipe == entry->recipe && ssc_same_reading(&member->reading, &entry->reading))
            return member;
    return NULL;
}

// It takes part only once it has a kind.
static SscMember *next_member(SscMix *mix, const Entry *entry) {
    if (mix->member_count == SSC_MIX_MEMBERS) return NULL;
    SscMember *member = &mix->members[mix->member_count];
    member->recipe = entry->recipe;
    member->reading = entry->reading;
    member->values = NULL;
    member->steady_epoch = entry->steady_epoch;
    member->varying = entry->recipe->mixed;
    member->stride = stride_for(entry->recipe, member->varying);
    for (int i = 0; i < entry->recipe->samplers.count; i++)
        member->sources[i].count = member->sources[i].varies = 0;
    return member;
}

static ptrdiff_t words_allowed(void) {
    ptrdiff_t reached = ssc_device()->can.largest_index >> SSC_MIX_VERTEX_BITS;
    return 4 * (reached < RECORDS_TEXELS ? reached : RECORDS_TEXELS);
}

// Works from the last record back, since a wider record overwrites only those after it.
static void move_records(SscMix *mix, const SscMember *member, float *from, float *to) {
    for (ptrdiff_t i = count_of(mix) - 1; i >= 0; i--) {
        const SscMixedKind *kind = &mix->kinds[mix->sequence[i]];
        from -= kind->shared.stride;
        to -= kind->member->stride;
        if (kind->member != member) {
            memmove(to, from, sizeof *to * (size_t)kind->shared.stride);
            continue;
        }
        ssc_read_record(member->recipe, kind->shared.varying, from + 1, kind->shared.values);
        ssc_write_record(member->recipe, member->varying, to + 1, kind->shared.values);
        memcpy(to, &kind->shared.number, sizeof *to);
    }
}

static bool widen(SscMix *mix, SscMember *member, uint64_t differences) {
    SscRecipe *recipe = member->recipe;
    recipe->mixed |= differences;
    if (recipe->is_joined && ssc_recipe_has_settled(recipe)) recipe->mixed |= recipe->may_vary;
    int stride = stride_for(recipe, recipe->mixed);
    float *end = ssc->batch.cursor - 1;
    ptrdiff_t growth = 0;
    for (ptrdiff_t i = 0; i < count_of(mix); i++)
        if (mix->kinds[mix->sequence[i]].member == member) growth += stride - member->stride;
    if (end - mix->records + growth > words_allowed()) return false;
    member->varying = recipe->mixed;
    member->stride = stride;
    move_records(mix, member, end, end + growth);
    ssc->batch.cursor += growth;
    for (SscMixedKind *kind = mix->kinds; kind < mix->kinds + mix->kind_count; kind++) {
        kind->shared.varying = kind->member->varying;
        kind->shared.stride = kind->member->stride;
    }
    if (stride > mix->longest_stride) mix->longest_stride = stride;
    return true;
}

static SscEnd admit_values(SscMix *mix, SscMember *member, const Entry *entry) {
    const SscRecipe *recipe = member->recipe;
    bool is_calm = recipe->part_count == 1 && member->steady_epoch == entry->steady_epoch &&
                   recipe->fast != UINT64_MAX;
    int count = is_calm ? recipe->shader->per_draw_count : recipe->values.count;
    uint64_t differences;
    if (!ssc_find_differences(recipe, count, member->varying, member->values, entry->values,
                              &differences) ||
        differences & ~recipe->may_vary)
        return SSC_END_STEADY;
    member->steady_epoch = entry->steady_epoch;
    return !differences || widen(mix, member, differences) ? SSC_GOES_ON : SSC_END_FULL;
}

// Textures

static bool has_source(const SscSources *sources, uint64_t key) {
    for (int i = 0; i < sources->count; i++)
        if (sources->keys[i] == key) return true;
    return false;
}

static bool may_vary(const SscMember *member, const SscUse *use) {
    return use->input->kind == SSC_INPUT_TEXTURE && !(use->input->flags & SSC_IS_CUBE) &&
           !(member->reading.variant.self_filtered >> use->number & 1);
}

static uint64_t source_key(const SscMember *member, const SscUse *use, const char *values) {
    return may_vary(member, use)
               ? ssc_source_of(ssc_shown_texture(member->reading.form, use, values))
               : 0;
}

static int units_allowed(void) {
    const SscAbilities *can = &ssc_device()->can;
    int units =
        can->vertex_textures < can->texture_units ? can->vertex_textures : can->texture_units;
    return units - 2 < can->fragment_textures ? units - 2 : can->fragment_textures;
}

static SscEnd admit_samplers(SscMix *mix, SscMember *member, const char *values) {
    const SscUses *samplers = &member->recipe->samplers;
    uint64_t keys[SSC_MIX_SAMPLERS];
    uint32_t differing = 0, added = 0;
    for (int i = 0; i < samplers->count; i++) {
        const SscUse *use = &samplers->items[i];
        if (member->values) {
            if (ssc_use_pointer(use, values) == ssc_use_pointer(use, member->values)) continue;
            if (!may_vary(member, use)) return SSC_END_WHOLE_ARRAY;
            differing |= 1U << i;
        }
        keys[i] = source_key(member, use, values);
        if (has_source(&member->sources[i], keys[i])) continue;
        if (member->sources[i].count == SSC_MIX_SOURCES) return SSC_END_FULL;
        added |= 1U << i;
    }
    if (mix->units + __builtin_popcount(added) > units_allowed()) return SSC_END_FULL;
    mix->units += __builtin_popcount(added);
    for (int i = 0; (differing | added) >> i; i++) {
        SscSources *sources = &member->sources[i];
        sources->varies |= differing >> i & 1;
        if (added >> i & 1) sources->keys[sources->count++] = keys[i];
    }
    return SSC_GOES_ON;
}

// Kinds

static uintptr_t hash_pointers(uintptr_t hash, const SscUses *uses, const char *values) {
    for (int i = 0; i < uses->count; i++)
        hash = ssc_kind_hash(hash, (uintptr_t)ssc_use_pointer(&uses->items[i], values));
    return hash;
}

// Generated code works out the same, but it never binds a composed shader by itself.
static uintptr_t hash_of(const SscRecipe *recipe, const char *values) {
    const SscShader *shader = recipe->shader;
    uintptr_t hash = (uintptr_t)shader;
    if (recipe->part_count > 1)
        return hash_pointers(hash_pointers(hash, &recipe->attributes, values), &recipe->samplers,
                             values);
    for (int i = shader->per_draw_count; i < shader->input_count; i++) {
        const SscInput *input = &shader->inputs[i];
        const void *field = values + input->offset;
        if (input->kind == SSC_INPUT_VALUE || input->is_steady) continue;
        hash = ssc_kind_hash(hash, input->kind == SSC_INPUT_CHOICE
                                       ? (uintptr_t) * (const int32_t *)field
                                       : *(const uintptr_t *)field);
    }
    return hash;
}

static SscArray *array_of(const SscRecipe *recipe, int attribute, const char *values) {
    return ssc_use_pointer(&recipe->attributes.items[attribute], values);
}

static bool same_pointers(const SscUses *uses, const char *a, const char *b) {
    for (const SscUse *use = uses->items; use < uses->items + uses->count; use++)
        if (ssc_use_pointer(use, a) != ssc_use_pointer(use, b)) return false;
    return true;
}

static bool binds_alike(const SscMixedKind *kind, const SscMember *member, const char *values) {
    return kind->member == member &&
           same_pointers(&member->recipe->attributes, kind->shared.values, values) &&
           same_pointers(&member->recipe->samplers, kind->shared.values, values);
}

// Generated code tries only the first kind that has a hash, so the one found comes to the front.
static SscMixedKind *find_kind(SscMix *mix, const SscMember *member, const Entry *entry,
                               uintptr_t hash) {
    SscDrawKind **first = &mix->buckets[ssc_kind_bucket(hash)];
    for (SscDrawKind **link = first; *link; link = &(*link)->next) {
        SscMixedKind *kind = (SscMixedKind *)*link;
        if (kind->shared.hash != hash || !ssc_same_draw(&kind->draw, entry->draw) ||
            !binds_alike(kind, member, entry->values))
            continue;
        *link = kind->shared.next;
        kind->shared.next = *first;
        *first = &kind->shared;
        return kind;
    }
    return NULL;
}

static SscMixedKind *add_kind(SscMix *mix, SscMember *member, const Entry *entry, uintptr_t hash) {
    const SscDraw *draw = entry->draw;
    SscDrawKind **bucket = &mix->buckets[ssc_kind_bucket(hash)];
    SscMixedKind *kind = &mix->kinds[mix->kind_count];
    char *values = mix->values + mix->values_size;
    if (entry->size) memcpy(values, entry->values, entry->size);
    mix->values_size += (entry->size + 7) & ~7U;
    *kind = (SscMixedKind){.shared = ssc_draw_kind(entry->recipe, member->varying, values, draw),
                           .member = member,
                           .draw = *draw,
                           .block = entry->block,
                           .size = entry->size,
                           .vertices = ssc_vertices_shaded(draw),
                           .corners = ssc_corners_listed(draw)};
    kind->shared.hash = hash;
    kind->shared.next = *bucket;
    kind->shared.number = mix->kind_count++;
    kind->shared.stride = member->stride;
    *bucket = &kind->shared;
    bool is_kin = member->values && ssc_same_draw(&member->newest->draw, draw);
    kind->shared.family = is_kin ? member->newest->shared.family : kind->shared.number;
    member->newest = kind;
    for (int i = 0; i < entry->recipe->attributes.count; i++)
        array_of(entry->recipe, i, values)->gpu->mix_serial = mix->serial;
    if (draw->indices) draw->indices->gpu->mix_serial = mix->serial;
    if (!member->values) member->values = values, mix->member_count++;
    if (member->stride > mix->longest_stride) mix->longest_stride = member->stride;
    if (kind->corners > mix->most_corners) mix->most_corners = kind->corners;
    if (kind->vertices > mix->most_vertices) mix->most_vertices = kind->vertices;
    return kind;
}

// Draws

static ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) {
    return a < b ? a : b;
}

// How many more draws fit, whichever kinds they are of.
static ptrdiff_t room_in(const SscMix *mix) {
    ptrdiff_t words = words_allowed() - (ssc->batch.cursor - 1 - mix->records);
    return least(words / mix->longest_stride, MAX_CORNERS / mix->most_corners - count_of(mix));
}

static SscEnd add_entry(SscMix *mix, const Entry *entry, SscMixedKind **added) {
    SscMember *member = find_member(mix, entry);
    SscEnd end = member ? admit_values(mix, member, entry) : SSC_GOES_ON;
    if (end) return end;
    if (!member && !(member = next_member(mix, entry))) return SSC_END_FULL;
    uintptr_t hash = hash_of(entry->recipe, entry->values);
    SscMixedKind *kind = find_kind(mix, member, entry, hash);
    if (!kind) {
        if (mix->kind_count == SSC_MIX_KINDS || mix->values_size + entry->size > VALUES_SIZE)
            return SSC_END_FULL;
        if ((end = admit_samplers(mix, member, entry->values))) return end;
        kind = add_kind(mix, member, entry, hash);
        ssc_pool_early(&ssc_gpu()->pool, &entry->recipe->attributes, entry->values);
    }
    if (room_in(mix) <= 0) return SSC_END_FULL;
    ssc_write_record(member->recipe, member->varying, ssc->batch.cursor, entry->values);
    ssc_mix_take(&ssc->batch, &kind->shared);
    *added = kind;
    return SSC_GOES_ON;
}

static bool is_small(const SscRecipe *recipe, const char *values, const SscDraw *draw) {
    if (ssc_vertices_shaded(draw) > MAX_VERTICES || draw->count > MAX_INDICES ||
        ssc_vertices_needed(draw) > 1 << SSC_MIX_VERTEX_BITS)
        return false;
    for (int i = 0; i < recipe->attributes.count; i++) {
        const SscArray *array = array_of(recipe, i, values);
        if (ssc_is_away(array) || array->count * (ptrdiff_t)array->gpu->words > MAX_ARRAY_WORDS)
            return false;
    }
    return true;
}

// A joint program writes depth, point sizes and each colour for all of its members or for none.
static bool is_drawn_alike(const SscPending *first, const SscRecipe *recipe, const SscDraw *draw) {
    enum { OVERLAY = ~(SSC_HOW_PRIMITIVE | SSC_HOW_PICTURE) };
    return !((first->recipe->flags ^ recipe->flags) & (SSC_SETS_DEPTH | SSC_SETS_POINT_SIZE)) &&
           first->recipe->outputs == recipe->outputs &&
           !((first->draw.how ^ draw->how) & OVERLAY) &&
           ssc_listed_primitive(first->draw.how) == ssc_listed_primitive(draw->how);
}

static bool can_be_member(const SscRecipe *recipe) {
    return !recipe->shader->is_bound_once && recipe->samplers.count <= SSC_MIX_SAMPLERS &&
           recipe->varying_slots == recipe->shader->varying_count;
}

static SscMix *mix_new(SscSite site) {
    SscMix *mix = ssc_allocate(sizeof *mix);
    mix->values = ssc_allocate(VALUES_SIZE + 8);
    mix->records = ssc_heap_allocate(sizeof(float[4 * SSC_BATCH_TEXELS]), false, site);
    mix->sequence = ssc_heap_allocate(sizeof(uint16_t[RECORDS_TEXELS]), false, site);
    return mix;
}

static bool may_begin(const SscPending *pending) {
    return pending->count < LONG_RUN && !(pending->varying & ~pending->recipe->may_vary) &&
           can_be_member(pending->recipe);
}

// Moves the few draws of the plain batch over. If they do not all fit, they stay where they are.
static SscEnd begin(SscGpu *gpu) {
    SscPending *pending = &gpu->pending;
    if (!may_begin(pending)) return SSC_END_UNLIKE;
    if (!ssc_arrays_are_current(pending->recipe, pending->values, &pending->draw))
        return SSC_END_WRITE;
    if (!is_small(pending->recipe, pending->values, &pending->draw)) return SSC_END_LARGE;
    if (!gpu->mix) gpu->mix = mix_new(pending->draw.site);
    SscMix *mix = gpu->mix;
    ssc_mix_clear(mix);
    mix->serial = ++gpu->serials;
    ssc->batch =
        (SscBatch){.cursor = mix->records + 1, .buckets = mix->buckets, .sequence = mix->sequence};
    Entry entry = {pending->recipe, pending->reading,      pending->values, pending->block,
                   pending->size,   pending->steady_epoch, &pending->draw};
    SscEnd end = SSC_GOES_ON;
    for (ptrdiff_t i = 0; i < pending->count && !end; i++) {
        ssc_read_record(pending->recipe, pending->varying, pending->records + i * pending->words,
                        pending->values);
        end = add_entry(mix, &entry, &(SscMixedKind *){0});
    }
    if (end)
        ssc_mix_end(mix);
    else
        pending->count = 0;
    return end;
}

// A plain batch adds draws faster. Looking only when the count has doubled costs next to nothing.
static bool has_become_a_run(SscMix *mix) {
    ptrdiff_t count = count_of(mix);
    if (count < mix->next_review) return false;
    mix->next_review = 2 * count;
    const uint16_t *half = mix->sequence + count / 2;
    return ssc_same_bits(half, half + 1, sizeof *half * (size_t)(count - count / 2 - 1));
}

static void open_to(SscGpu *gpu, SscMixedKind *kind) {
    SscMix *mix = gpu->mix;
    SscBatch *batch = &ssc->batch;
    if (!batch->open) batch->open = ++gpu->serials;
    if (ssc_may_skip_bind(kind->member->recipe)) {
        kind->shared.ticket = batch->open;
        batch->kind = &kind->shared;
    }
    batch->room = least(room_in(mix), mix->next_review - count_of(mix));
}

static bool is_held_back(const SscMix *mix, const SscArray *array, SscRole role) {
    return array && array->gpu && array->gpu->mix_serial == mix->serial &&
           !ssc_array_is_current(array, role);
}

// New and changed meshes need not end the batch, unless its draws want them as they were.
static SscEnd send_arrays(SscGpu *gpu, const SscDraw *draw) {
    const SscRecipe *recipe = gpu->bound.recipe;
    SscEnd end = ssc_mix_is_waiting() ? SSC_GOES_ON : begin(gpu);
    if (end) return end;
    for (int i = 0; i < recipe->attributes.count; i++)
        if (is_held_back(gpu->mix, array_of(recipe, i, gpu->bound.values), SSC_AS_VERTICES))
            return SSC_END_WRITE;
    if (is_held_back(gpu->mix, draw->indices, SSC_AS_INDICES)) return SSC_END_WRITE;
    ssc_prepare_arrays(gpu, draw);
    return SSC_GOES_ON;
}

SscEnd ssc_mix_add(SscGpu *gpu, const SscDraw *draw) {
    const SscBound *bound = &gpu->bound;
    SscRecipe *recipe = bound->recipe;
    if (!ssc_settings_are_unchanged(gpu) || !is_drawn_alike(&gpu->pending, recipe, draw))
        return SSC_END_SETTING;
    if (gpu->joining == SSC_JOIN_NEVER || gpu->probe || gpu->settings.wireframe ||
        !can_be_member(recipe))
        return SSC_END_UNLIKE;
    if (draw->count > MAX_INDICES) return SSC_END_LARGE;
    Entry entry = {recipe,      .values = bound->values, bound->values,
                   bound->size, bound->shader->epoch,    draw};
    SscEnd end =
        ssc_arrays_are_current(recipe, bound->values, draw) ? SSC_GOES_ON : send_arrays(gpu, draw);
    if (end || (end = ssc_check_prepared(gpu, draw, &entry.reading))) return end;
    if (!is_small(recipe, bound->values, draw)) return SSC_END_LARGE;
    if (!ssc_mix_is_waiting() && (end = begin(gpu))) return end;
    if (has_become_a_run(gpu->mix)) return SSC_END_UNLIKE;
    SscMixedKind *kind = NULL;
    if (!(end = add_entry(gpu->mix, &entry, &kind))) open_to(gpu, kind);
    return end;
}

// Parts of a model may share their arrays, and generated code has then bound the wrong part's kind.
bool ssc_mix_add_bound(const SscDraw *draw) {
    SscBatch *batch = &ssc->batch;
    const SscMixedKind *bound = (const SscMixedKind *)batch->kind;
    if (!batch->open || !batch->staged || batch->room <= 0) return false;
    for (const SscDrawKind *other = bound->shared.next; other; other = other->next) {
        const SscMixedKind *kind = (const SscMixedKind *)other;
        if (other->ticket != batch->open || !ssc_same_draw(&kind->draw, draw) ||
            !binds_alike(kind, bound->member, bound->shared.values))
            continue;
        ssc_stage(other, NULL);
        batch->room--;
        ssc_mix_take(batch, other);
        return true;
    }
    return false;
}

// The block's steady inputs are already those of the bind.
void ssc_mix_recover_bound(SscGpu *gpu) {
    SscBatch *batch = &ssc->batch;
    const SscMixedKind *kind = (const SscMixedKind *)batch->kind;
    if (!kind) return;
    SscRecipe *recipe = kind->member->recipe;
    const SscShader *shader = recipe->shader;
    for (const SscInput *input = shader->inputs; input < shader->inputs + shader->input_count;
         input++)
        if (!input->is_steady)
            memcpy(kind->block + input->offset, (const char *)kind->shared.values + input->offset,
                   ssc_input_size(input));
    ssc_read_record(recipe, kind->shared.varying,
                    batch->staged ? batch->cursor : batch->cursor - kind->shared.stride,
                    kind->block);
    ssc_bind(recipe->shader, kind->block);
    gpu->bound.recipe = recipe;
}

void ssc_mix_end(SscMix *mix) {
    mix->count = count_of(mix);
    mix->words = ssc->batch.cursor - 1 - mix->records;
    ssc->batch = (SscBatch){0};
}

// What is left would keep arrays and textures alive.
void ssc_mix_clear(SscMix *mix) {
    for (int i = 0; i < mix->kind_count; i++) {
        SscMixedKind *kind = &mix->kinds[i];
        mix->buckets[ssc_kind_bucket(kind->shared.hash)] = NULL;
        kind->shared.indices = kind->draw.indices = NULL;
    }
    for (SscMember *member = mix->members; member < mix->members + mix->member_count; member++) {
        memset(member->sources, 0, sizeof(SscSources) * (size_t)member->recipe->samplers.count);
        member->recipe = NULL;
    }
    memset(mix->values, 0, mix->values_size);
    mix->member_count = mix->kind_count = mix->units = mix->most_vertices = 0;
    mix->values_size = 0;
    mix->longest_stride = mix->most_corners = 1;
    mix->next_review = 2 * (ptrdiff_t)LONG_RUN;
}
