// While an array is away, the host has three kinds of element right: those in a *window* that was
// read back, *patches* that it has written since, and those that it has pushed.
//
// A read back waits for the GPU however little it takes. So the window doubles while reads follow
// one another, and once the waits have cost about what the whole array would, that comes.
#include "compute/away.h"

#include "core/heap.h"
#include "core/types.h"
#include "device/buffer.h"
#include "device/texture.h"
#include "gpu/gpu.h"

#include <string.h>

enum {
    WORDS_OF_A_WAIT = 4096, // as many could be read back in the time
    MOST_PATCHES = 1024,
    CHUNK_WORDS = 1 << 18,
};

typedef struct SscResident {
    SscAway away; // first, so that the array points at the whole
    SscArray *array;
    SscSite site; // of the last pass to write it
    SscStore second;
    ptrdiff_t count; // the host has those after
    SscRange window;
    SscArray *patches; // of SscRange
    ptrdiff_t waits;
} SscResident;

static const SscType range_type = {SSC_KIND_HANDLE, "Range", sizeof(SscRange),
                                   .has_pointers = false};

static ptrdiff_t least(ptrdiff_t a, ptrdiff_t b) {
    return a < b ? a : b;
}

static ptrdiff_t most(ptrdiff_t a, ptrdiff_t b) {
    return a > b ? a : b;
}

static SscRange overlap(SscRange a, SscRange b) {
    return (SscRange){most(a.from, b.from), least(a.to, b.to)};
}

static ptrdiff_t chunk_of(const SscArray *array) {
    return most(1, CHUNK_WORDS / (ptrdiff_t)array->gpu->words);
}

static size_t words_in(const SscArray *array, ptrdiff_t count) {
    return (size_t)count * array->gpu->words;
}

static void pack_into(const SscArray *array, SscRange range, int32_t *words) {
    ptrdiff_t count = range.to - range.from;
    memmove(words,
            ssc_pack_items(array->element, ssc_element_here(array, range.from), count, words),
            4 * words_in(array, count));
}

// From the GPU

static void read_chunk(const SscResident *resident, SscRange range, int32_t *words) {
    const SscArray *array = resident->array;
    size_t count = words_in(array, range.to - range.from);
    ssc_gl_buffer_read(ssc_away_buffer(array), words_in(array, range.from), words, count,
                       resident->site);
    ssc_runtime()->stats.bytes_read_back += 4.0 * (double)count;
    for (ptrdiff_t i = 0; i < resident->patches->count; i++) {
        SscRange patch = overlap(range, SSC_ITEMS(SscRange, resident->patches)[i]);
        if (patch.from < patch.to)
            pack_into(array, patch, words + words_in(array, patch.from - range.from));
    }
    ssc_unpack_items(array->element, ssc_element_here(array, range.from), range.to - range.from,
                     words);
}

static void read_back(const SscResident *resident, SscRange range) {
    if (range.from >= range.to) return;
    ptrdiff_t step = least(chunk_of(resident->array), range.to - range.from);
    int32_t *words = ssc_heap_allocate(4 * words_in(resident->array, step), false, resident->site);
    for (ptrdiff_t at = range.from; at < range.to; at += step)
        read_chunk(resident, (SscRange){at, least(at + step, range.to)}, words);
}

// Grows the window to hold a range, or else moves it there.
static void look_at(SscResident *resident, SscRange range) {
    SscRange had = resident->window, all = {0, resident->count};
    ptrdiff_t size = had.to - had.from;
    if (++resident->waits > (ptrdiff_t)(words_in(resident->array, all.to) / WORDS_OF_A_WAIT))
        range = all;
    if (size > 0 && range.from <= had.to && range.to >= had.from) {
        range = overlap(
            all, (SscRange){range.from < had.from ? least(range.from, had.from - size) : had.from,
                            range.to > had.to ? most(range.to, had.to + size) : had.to});
        read_back(resident, (SscRange){range.from, had.from});
        read_back(resident, (SscRange){had.to, range.to});
    } else {
        read_back(resident, range);
    }
    resident->window = range;
}

static void add_patch(SscResident *resident, SscRange range) {
    SscArray *patches = resident->patches;
    SscRange *last = patches->count ? ssc_element(patches, patches->count - 1) : NULL;
    if (last && range.from <= last->to && range.to >= last->from)
        *last = (SscRange){least(last->from, range.from), most(last->to, range.to)};
    else
        SSC_PUSH(SscRange, patches, range, resident->site);
    if (patches->count > MOST_PATCHES) look_at(resident, (SscRange){0, resident->count});
}

static void reach(SscAway *away, ptrdiff_t from, ptrdiff_t to, SscAccess access) {
    SscResident *resident = (SscResident *)away;
    SscRange range = {from, least(to, resident->count)}, *window = &resident->window;
    if (range.from >= range.to) return;
    if (access == SSC_TO_DROP) {
        resident->count = from;
        *window = (SscRange){least(window->from, from), least(window->to, from)};
    } else {
        if (access != SSC_TO_REPLACE && (range.from < window->from || range.to > window->to))
            look_at(resident, range);
        if (access != SSC_TO_READ) add_patch(resident, range);
    }
    if (window->to - window->from == resident->count) resident->array->writes->away = NULL;
}

// To the GPU

static void make_room(SscArray *array, SscStore *store, ptrdiff_t capacity, SscSite site) {
    if (!store->object) store->object = ssc_gl_create(ssc_device(), SSC_GL_VERTICES, array->gpu);
    if (store->capacity >= array->count) return;
    ssc_gl_buffer_replace(store->object, NULL, words_in(array, capacity), SSC_WRITTEN_OFTEN);
    store->capacity = 0;
    ssc_gl_check_memory(ssc_device(), 4 * words_in(array, capacity), site);
    store->capacity = capacity;
    store->is_rewritten = true;
    if (!store->serial) store->serial = ++ssc_gpu()->serials;
}

static void change_places(SscResident *resident) {
    SscStore *first = &resident->array->gpu->stores[SSC_AS_VERTICES], was = *first;
    *first = resident->second;
    first->version = was.version;
    first->count = was.count;
    resident->second = was;
}

static void send(const SscArray *array, SscRange range) {
    if (range.from >= range.to) return;
    ptrdiff_t step = least(chunk_of(array), range.to - range.from);
    int32_t *words = ssc_heap_allocate(4 * words_in(array, step), false, NULL);
    for (ptrdiff_t at = range.from; at < range.to; at += step) {
        SscRange chunk = {at, least(at + step, range.to)};
        pack_into(array, chunk, words);
        ssc_gl_buffer_write(ssc_away_buffer(array), words_in(array, at), words,
                            words_in(array, chunk.to - at));
    }
    ssc_runtime()->stats.bytes_uploaded += 4.0 * (double)words_in(array, range.to - range.from);
}

static void send_patches(SscResident *resident, SscSite site) {
    SscArray *array = resident->array;
    SscStore *store = &array->gpu->stores[SSC_AS_VERTICES];
    if (array->count > store->capacity) {
        make_room(array, &resident->second, array->count + array->count / 2, site);
        ssc_gl_buffer_copy(store->object, resident->second.object, 0,
                           words_in(array, resident->count));
        change_places(resident);
    }
    for (ptrdiff_t i = 0; i < resident->patches->count; i++)
        send(array,
             overlap((SscRange){0, resident->count}, SSC_ITEMS(SscRange, resident->patches)[i]));
    send(array, (SscRange){resident->count, array->count});
    resident->patches->count = 0;
    store->count = resident->count = array->count;
    ssc_array_changes(array, &store->version);
}

static void show_as_whole(SscArray *array, SscSite site) {
    const SscStore *vertices = ssc_array_upload(array, SSC_AS_VERTICES, site);
    SscStore *whole = &array->gpu->stores[SSC_AS_WHOLE];
    if (array->count)
        ssc_gl_words_show(whole->object, ssc_texel_words(array->gpu), vertices->object,
                          words_in(array, array->count));
    if (array->count > whole->capacity)
        ssc_gl_check_memory(ssc_device(), 4 * words_in(array, array->count - whole->capacity),
                            site);
    whole->capacity = most(whole->capacity, array->count);
    whole->count = array->count;
    whole->version = vertices->version;
    if (!whole->serial) whole->serial = ++ssc_gpu()->serials;
}

// WebGL fills a buffer of indices only from the host, which must check them anyway.
static bool upload(SscArray *array, SscRole role, SscSite site) {
    if (role == SSC_AS_WHOLE)
        show_as_whole(array, site);
    else if (role == SSC_AS_VERTICES && ssc_is_away(array))
        send_patches(array->gpu->resident, site);
    else
        return false;
    return true;
}

const SscGlObject *ssc_away_prepare(SscArray *array, SscSite site) {
    static const SscComputedCalls calls = {upload, ssc_away_paint};
    SscGpuArray *copy = ssc_array_copy(array);
    if ((double)array->count * (double)copy->words > INT32_MAX)
        ssc_fault(site, "this pass writes an array of %td %s, which is more than a GPU can hold",
                  array->count, array->element->name);
    if (!copy->resident) {
        SscResident *made = ssc_allocate(sizeof *made);
        *made = (SscResident){{reach}, array, .patches = ssc_array_new(&range_type, 0, NULL)};
        copy->resident = made;
        copy->computed = &calls;
    }
    const SscStore *first = ssc_array_upload(array, SSC_AS_VERTICES, site);
    make_room(array, &copy->resident->second, first->capacity, site);
    return copy->resident->second.object;
}

// Whichever is less is copied: what was written, or the rest.
static void keep_written(SscResident *resident, SscRange written) {
    const SscArray *array = resident->array;
    const SscGlObject *first = ssc_away_buffer(array), *second = resident->second.object;
    if (written.to - written.from < array->count / 2) {
        ssc_gl_buffer_copy(second, first, words_in(array, written.from),
                           words_in(array, written.to - written.from));
        return;
    }
    ssc_gl_buffer_copy(first, second, 0, words_in(array, written.from));
    ssc_gl_buffer_copy(first, second, words_in(array, written.to),
                       words_in(array, array->count - written.to));
    change_places(resident);
}

void ssc_away_commit(SscArray *array, SscRange written, SscSite site) {
    SscResident *resident = array->gpu->resident;
    keep_written(resident, written);
    resident->site = site;
    resident->count = array->count;
    resident->window = (SscRange){0, 0};
    resident->patches->count = resident->waits = 0;
    array->writes->away = &resident->away;
    ssc_note_writes(array, written.from, written.to);
    ssc_array_changes(array, &array->gpu->stores[SSC_AS_VERTICES].version);
}
