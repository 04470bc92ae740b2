// Keeps the GPU's copies of arrays current, sending only the elements that changed.
#include "gpu/array.h"

#include "core/heap.h"
#include "device/buffer.h"
#include "device/texture.h"
#include "gpu/gpu.h"
#include "ssc/access.h"

#include <string.h>

// Elements that need packing go through the stack, this many words at a time.
enum { CHUNK_WORDS = 16384 };

// Sending this many words that have not changed costs about as much as a call.
enum { BRIDGED_WORDS = 1024 };

SscGpuArray *ssc_array_copy(SscArray *array) {
    if (array->gpu) return array->gpu;
    SscGpuArray *copy = ssc_allocate(sizeof *copy);

    copy->words = ssc_packed_words(array->element);
    copy->version = 1;
    copy->change = (SscRange){0, PTRDIFF_MAX};
    ssc_writes_start(array);
    ssc_writes_mark_clean(array->writes);
    return array->gpu = copy;
}

void ssc_array_watch(SscArray *array, SscSite site) {
    ssc_array_copy(array);
    ssc_writes_refine(array, site);
}

SscRange ssc_array_changes(SscArray *array, uint64_t *version) {
    SscGpuArray *copy = ssc_array_copy(array);
    if (copy->source) ssc_digest_follow_source(array);
    if (ssc_array_is_dirty(array)) {
        copy->version = array->writes->now++;
        copy->change = (SscRange){array->writes->dirty_from, array->writes->dirty_to};
        ssc_writes_mark_clean(array->writes);
        if (copy->digest.array) ssc_touch_range(copy->digest.array, 0, 0); // so it stays dirty
    }
    uint64_t behind = copy->version - *version;
    *version = copy->version;
    SscRange range = behind == 1 ? copy->change : (SscRange){0, behind ? array->count : 0};
    if (range.to > array->count) range.to = array->count;
    if (range.from > range.to) range.from = range.to;
    return range;
}

// A waiting batch notices a change by the dirty range, so it must go before the range is taken.
int32_t ssc_array_revision(SscArray *array) {
    if (array->gpu && ssc_array_is_dirty(array)) ssc_flush(ssc_gpu());
    uint64_t version = 0;
    ssc_array_changes(array, &version);
    return (int32_t)(version & INT32_MAX);
}

typedef void Visitor(const uint32_t *words, size_t first_word, size_t word_count, void *user);

static void visit_packed(const SscArray *array, SscRange range, Visitor *visit, void *user) {
    uint32_t chunk[CHUNK_WORDS];
    size_t words = array->gpu->words;
    void *scratch = words > CHUNK_WORDS ? ssc_heap_allocate(4 * words, false, NULL) : chunk;
    ptrdiff_t step = words > CHUNK_WORDS ? 1 : CHUNK_WORDS / (ptrdiff_t)words;
    if (ssc_is_packed(array->element)) step = array->count;
    for (ptrdiff_t from = range.from; from < range.to; from += step) {
        ptrdiff_t to = from + step < range.to ? from + step : range.to;
        const uint32_t *packed = ssc_pack(array, from, to, scratch);
        visit(packed, (size_t)from * words, (size_t)(to - from) * words, user);
    }
}

static void count_upload(size_t words) {
    ssc_runtime()->stats.bytes_uploaded += 4.0 * (double)words;
}

static void send_to_buffer(const uint32_t *words, size_t first_word, size_t word_count,
                           void *buffer) {
    ssc_gl_buffer_write(buffer, first_word, words, word_count);
}

static void send_to_texture(const uint32_t *words, size_t first_word, size_t word_count,
                            void *user) {
    const SscGpuArray *copy = user;
    ssc_gl_words_write(copy->stores[SSC_AS_WHOLE].object, ssc_texel_words(copy), first_word, words,
                       word_count);
}

static ptrdiff_t most_in(const SscGpuArray *copy, SscRole role) {
    if (role != SSC_AS_WHOLE || !copy->words) return PTRDIFF_MAX;
    return ssc_device()->can.word_texels / (ptrdiff_t)(copy->words / ssc_texel_words(copy));
}

static void send_range(const SscArray *array, SscRole role, SscRange range) {
    count_upload((size_t)(range.to - range.from) * array->gpu->words);
    if (role == SSC_AS_WHOLE)
        visit_packed(array, range, send_to_texture, array->gpu);
    else
        visit_packed(array, range, send_to_buffer, array->gpu->stores[role].object);
}

static void replace(const SscArray *array, SscRole role, ptrdiff_t capacity, SscSite site) {
    SscGpuArray *copy = array->gpu;
    SscStore *store = &copy->stores[role];
    if (capacity > most_in(copy, role)) capacity = most_in(copy, role);
    store->is_rewritten = store->capacity > 0;
    size_t words = copy->words * (size_t)capacity;
    bool at_once = capacity == array->count && ssc_is_packed(array->element);
    if (role == SSC_AS_WHOLE)
        ssc_gl_words_replace(store->object, ssc_texel_words(copy),
                             at_once ? ssc_items(array) : NULL, words);
    else
        ssc_gl_buffer_replace(store->object, at_once ? ssc_items(array) : NULL, words,
                              store->is_rewritten ? SSC_WRITTEN_OFTEN : SSC_WRITTEN_ONCE);
    if (capacity > store->capacity)
        ssc_gl_check_memory(ssc_device(), 4 * copy->words * (size_t)(capacity - store->capacity),
                            site);
    if (at_once)
        count_upload(words);
    else
        send_range(array, role, (SscRange){0, array->count});
    store->capacity = capacity;
    if (!store->serial) store->serial = ++ssc_gpu()->serials;
}

static void send_changes(const SscArray *array, SscRole role, SscRange range, uint64_t since,
                         SscSite site) {
    ptrdiff_t bridged = BRIDGED_WORDS / (ptrdiff_t)array->gpu->words;
    const SscStore *store = &array->gpu->stores[role];
    SscRange run = ssc_writes_next(array, range, since, bridged);
    if (run.to - run.from == array->count)
        replace(array, role, array->count, site);
    else if (array->count > store->capacity)
        replace(array, role, array->count + array->count / 2, site);
    else if (!store->is_rewritten) // drivers are slow to change parts of what was to be constant
        replace(array, role, store->capacity, site);
    else
        for (; run.from < run.to;
             run = ssc_writes_next(array, (SscRange){run.to, range.to}, since, bridged))
            send_range(array, role, run);
}

const SscStore *ssc_array_upload(SscArray *array, SscRole role, SscSite site) {
    static const SscGlKind kinds[] = {SSC_GL_VERTICES, SSC_GL_INDICES, SSC_GL_WORDS};
    SscGpuArray *copy = ssc_array_copy(array);
    SscStore *store = &copy->stores[role];
    if (ssc_array_is_current(array, role)) return store;
    if (ssc_array_copy(array)->source) ssc_digest_follow_source(array); // which changes its count
    if (array->count > most_in(copy, role))
        ssc_fault(site, "a shader reads an array of %td %s, and this GPU takes at most %td",
                  array->count, array->element->name, most_in(copy, role));
    if (!store->object) store->object = ssc_gl_create(ssc_device(), kinds[role], copy);
    if (copy->computed && copy->computed->upload(array, role, site)) return store;
    uint64_t since = store->version;
    SscRange range = ssc_array_changes(array, &store->version);
    store->count = array->count;
    if (range.from < range.to && copy->words) send_changes(array, role, range, since, site);
    return store;
}

static void raise_largest(const uint32_t *words, size_t first_word, size_t word_count, void *user) {
    (void)first_word;
    uint32_t largest = *(uint32_t *)user;
    for (size_t i = 0; i < word_count; i++)
        largest = words[i] > largest ? words[i] : largest;
    *(uint32_t *)user = largest;
}

typedef struct {
    size_t from, to;
    uint32_t limit;
    ptrdiff_t place;
    uint32_t index;
} Search;

static void search_words(const uint32_t *words, size_t first_word, size_t word_count, void *user) {
    Search *search = user;
    for (size_t i = 0; i < word_count && search->place < 0; i++) {
        size_t place = first_word + i;
        if (words[i] < search->limit || place < search->from || place >= search->to) continue;
        search->place = (ptrdiff_t)place;
        search->index = words[i];
    }
}

static void update_largest(SscArray *indices) {
    SscGpuArray *copy = indices->gpu;
    SscRange range = ssc_array_changes(indices, &copy->largest_version);
    if (range.to - range.from == indices->count) copy->largest = 0;
    visit_packed(indices, range, raise_largest, &copy->largest);
}

ptrdiff_t ssc_array_find_index(SscArray *indices, ptrdiff_t first, ptrdiff_t count, uint32_t limit,
                               int32_t *index) {
    SscGpuArray *copy = indices->gpu;
    if (copy->largest_version != copy->version) update_largest(indices);
    if (copy->largest < limit) return -1;

    // The large index may be outside this draw, or may since have been overwritten.
    ptrdiff_t words = (ptrdiff_t)copy->words;
    SscRange range = {first / words, (first + count + words - 1) / words};
    Search search = {(size_t)first, (size_t)(first + count), limit, -1, 0};
    visit_packed(indices, range, search_words, &search);
    if (search.place < 0 && count == indices->count * words) copy->largest = limit - 1;
    *index = (int32_t)search.index;
    return search.place;
}
