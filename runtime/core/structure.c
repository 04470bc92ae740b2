// Comparing and copying any value.
//
// Data can be deep or cyclic only through arrays. So a walk recurses through a value's own parts,
// which its type bounds, and puts each new array on a list of work to do later.
#include "core/context.h"
#include "core/seen.h"
#include "core/types.h"

#include <string.h>

typedef struct Job {
    const SscType *map; // its type, if `a` and `b` are maps and not arrays
    const void *a, *b;
    struct Job *next;
} Job;

typedef struct {
    SscSeen seen;
    Job *jobs;
    SscSite site;
    bool nan_is_equal;
} Walk;

static void postpone(Walk *walk, const SscType *map, const void *a, const void *b) {
    Job *job = ssc_allocate(sizeof *job);
    *job = (Job){map, a, b, walk->jobs};
    walk->jobs = job;
}

static Job *next_job(Walk *walk) {
    Job *job = walk->jobs;
    if (job) walk->jobs = job->next;
    return job;
}

static bool holds_arrays(const SscType *type) {
    if (!type->has_pointers) return false;
    for (int i = 0; ssc_has_parts(type) && i < type->count; i++)
        if (holds_arrays(ssc_part(type, i).type)) return true;
    return type->kind == SSC_KIND_ARRAY;
}

static bool equal(Walk *walk, const SscType *type, const char *a, const char *b);

static bool equal_elements(Walk *walk, const SscArray *a, const SscArray *b) {
    for (ptrdiff_t i = 0; i < a->count; i++)
        if (!equal(walk, a->element, ssc_element(a, i), ssc_element(b, i))) return false;
    return true;
}

// A pair that was met before counts as equal: if it is not, the first meeting will say so.
static bool is_new_pair(Walk *walk, const SscArray *a, const SscArray *b) {
    void **note = ssc_seen(&walk->seen, a, b);
    bool is_new = !*note;
    *note = walk;
    return is_new;
}

static bool equal_arrays(Walk *walk, const SscArray *a, const SscArray *b) {
    if (a->count != b->count) return false;
    if (!holds_arrays(a->element)) return equal_elements(walk, a, b);
    if (is_new_pair(walk, a, b)) postpone(walk, NULL, a, b);
    return true;
}

// The index of a key's entry, or -1. The layout is that of library/core/map.ssc.
static ptrdiff_t find_entry(const SscArray *keys, const SscArray *slots, const void *key,
                            int32_t hash) {
    for (ptrdiff_t probe = 0; probe < slots->count; probe++) {
        ssc_ivec2 slot = SSC_ITEMS(ssc_ivec2, slots)[(hash + probe) & (slots->count - 1)];
        if (slot.y == 0) break;
        if (slot.x != hash) continue;
        if (ssc_same_key(keys->element, key, ssc_element(keys, ssc_index(keys, slot.y - 1, NULL))))
            return slot.y - 1;
    }
    return -1;
}

static bool equal_entries(Walk *walk, const SscType *type, const void *a, const void *b) {
    ssc_check_stack(NULL); // keys may be maps too
    const SscArray *slots = ssc_map_field(type, a, SSC_MAP_SLOTS);
    const SscArray *keys = ssc_map_field(type, a, SSC_MAP_KEYS);
    const SscArray *values = ssc_map_field(type, a, SSC_MAP_VALUES);
    const SscArray *others = ssc_map_field(type, b, SSC_MAP_VALUES);
    for (ptrdiff_t i = 0; i < slots->count; i++) {
        ssc_ivec2 slot = SSC_ITEMS(ssc_ivec2, slots)[i];
        if (slot.y == 0) continue;
        const void *key = ssc_element(keys, ssc_index(keys, slot.y - 1, NULL));
        ptrdiff_t match = find_entry(ssc_map_field(type, b, SSC_MAP_KEYS),
                                     ssc_map_field(type, b, SSC_MAP_SLOTS), key, slot.x);
        if (match < 0 || match >= others->count) return false;
        const void *value = ssc_element(values, ssc_index(values, slot.y - 1, NULL));
        if (!equal(walk, values->element, value, ssc_element(others, match))) return false;
    }
    return true;
}

static bool equal_maps(Walk *walk, const SscType *type, const void *a, const void *b) {
    const SscArray *first = ssc_map_field(type, a, SSC_MAP_SLOTS);
    const SscArray *second = ssc_map_field(type, b, SSC_MAP_SLOTS);
    if (is_new_pair(walk, first, second)) postpone(walk, type, a, b);
    return ssc_map_field(type, a, SSC_MAP_KEYS)->count ==
           ssc_map_field(type, b, SSC_MAP_KEYS)->count;
}

static bool equal_parts(Walk *walk, const SscType *type, const char *a, const char *b) {
    if (type->kind == SSC_KIND_ENUM && *(const int32_t *)a != *(const int32_t *)b) return false;
    for (SscParts parts = ssc_parts_in_use(type, a); parts.from < parts.to; parts.from++) {
        SscField part = ssc_part(type, parts.from);
        if (!equal(walk, part.type, a + part.offset, b + part.offset)) return false;
    }
    return true;
}

static bool equal_closures(const SscClosure *a, const SscClosure *b) {
    return a->captures == b->captures && ssc_function_identity(a) == ssc_function_identity(b);
}

static bool equal_reals(const Walk *walk, double a, double b) {
    return a == b || (walk->nan_is_equal && ssc_is_nan(a) && ssc_is_nan(b));
}

static bool equal(Walk *walk, const SscType *type, const char *a, const char *b) {
    switch (type->kind) {
    case SSC_KIND_VOID: return true;
    case SSC_KIND_INT: return *(const int32_t *)a == *(const int32_t *)b;
    case SSC_KIND_FLOAT:
    case SSC_KIND_FLOAT32: return equal_reals(walk, ssc_read_real(type, a), ssc_read_real(type, b));
    case SSC_KIND_STRING: return ssc_string_equal(*(const SscString *)a, *(const SscString *)b);
    case SSC_KIND_ARRAY: return equal_arrays(walk, *(SscArray *const *)a, *(SscArray *const *)b);
    case SSC_KIND_MAP: return equal_maps(walk, type, a, b);
    case SSC_KIND_FUNCTION:
    case SSC_KIND_CODE: return equal_closures((const SscClosure *)a, (const SscClosure *)b);
    default:
        return ssc_has_parts(type) ? equal_parts(walk, type, a, b) : memcmp(a, b, type->size) == 0;
    }
}

static bool equal_throughout(Walk walk, const SscType *type, const void *a, const void *b) {
    bool is_equal = equal(&walk, type, a, b);
    for (Job *job; is_equal && (job = next_job(&walk));)
        is_equal = job->map ? equal_entries(&walk, job->map, job->a, job->b)
                            : equal_elements(&walk, job->a, job->b);
    return is_equal;
}

bool ssc_deep_equal(const SscType *type, const void *a, const void *b) {
    return equal_throughout((Walk){0}, type, a, b);
}

bool ssc_same_key(const SscType *type, const void *a, const void *b) {
    return equal_throughout((Walk){.nan_is_equal = true}, type, a, b);
}

// An array that is met twice is copied once, so the copy has the shape of the original.
static SscArray *copy_array(Walk *walk, const SscArray *array) {
    void **copy = ssc_seen(&walk->seen, array, NULL);
    if (!*copy) {
        *copy = ssc_array_slice(array, 0, (int32_t)array->count, walk->site);
        if (holds_arrays(array->element)) postpone(walk, NULL, *copy, NULL);
    }
    return *copy;
}

static void copy_value(Walk *walk, const SscType *type, char *value) {
    if (type->kind == SSC_KIND_ARRAY) *(SscArray **)value = copy_array(walk, *(SscArray **)value);
    if (!ssc_has_parts(type) || !type->has_pointers) return;
    for (SscParts parts = ssc_parts_in_use(type, value); parts.from < parts.to; parts.from++) {
        SscField part = ssc_part(type, parts.from);
        copy_value(walk, part.type, value + part.offset);
    }
    if (type->kind == SSC_KIND_MAP) ssc_map_field(type, value, SSC_MAP_WALKS)->count = 0;
}

void ssc_deep_copy(const SscType *type, void *value, SscSite site) {
    if (type->kind == SSC_KIND_ARRAY && !holds_arrays(type->element)) { // as the rows of a table
        SscArray **array = value;
        *array = ssc_array_slice(*array, 0, (int32_t)(*array)->count, site);
        return;
    }
    Walk walk = {.site = site};
    copy_value(&walk, type, value);
    for (Job *job; (job = next_job(&walk));) {
        const SscArray *array = job->a;
        for (ptrdiff_t i = 0; i < array->count; i++)
            copy_value(&walk, array->element, ssc_element(array, i));
    }
}
