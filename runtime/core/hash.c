// Hashing any value. The first two levels of arrays and maps are read whole. Deeper ones are read
// while a budget lasts, which each splits among its elements, and so cycles end. What is read does
// not depend on what is shared, nor on the order of a map's entries, as equality does not.
#include "core/context.h"
#include "core/types.h"

typedef struct {
    int whole_levels;
    ptrdiff_t budget;
} Reach;

static const Reach FULL_REACH = {2, 16384};

static uint64_t hash_value(uint64_t hash, const SscType *type, const char *value, Reach reach);

// Gives false if a collection of `count` elements is not to be read.
static bool enter(Reach *reach, ptrdiff_t count) {
    bool is_read = reach->whole_levels > 0 || count <= reach->budget;
    *reach = (Reach){reach->whole_levels - 1, reach->budget / (count + 1)};
    return is_read;
}

static uint64_t hash_array(uint64_t hash, const SscArray *array, Reach reach) {
    if (enter(&reach, array->count))
        for (ptrdiff_t i = 0; i < array->count; i++)
            hash = hash_value(hash, array->element, ssc_element(array, i), reach);
    return ssc_hash_step(hash, (uint64_t)array->count);
}

static uint64_t hash_map(const SscArray *keys, const SscArray *values, Reach reach) {
    uint64_t sum = (uint64_t)values->count;
    if (!enter(&reach, 2 * values->count)) return sum;
    for (ptrdiff_t i = 0; i < values->count; i++) {
        uint64_t key = hash_value(0, keys->element, ssc_element(keys, i), reach);
        sum += ssc_hash_step(hash_value(key, values->element, ssc_element(values, i), reach), 0);
    }
    return sum;
}

// The parts that may lead on, and at least 1.
static int count_branches(const SscType *type) {
    int count = 0;
    for (int i = 0; i < type->count; i++)
        count += type->fields[i].type->has_pointers;
    return count ? count : 1;
}

static uint64_t hash_parts(uint64_t hash, const SscType *type, const char *value, Reach reach) {
    if (type->kind == SSC_KIND_ENUM) hash = ssc_hash_step(hash, *(const uint32_t *)value);
    if (type->has_pointers) reach.budget /= count_branches(type);
    for (SscParts parts = ssc_parts_in_use(type, value); parts.from < parts.to; parts.from++) {
        SscField part = ssc_part(type, parts.from);
        hash = hash_value(hash, part.type, value + part.offset, reach);
    }
    return hash;
}

static uint64_t word_of(const SscType *type, const char *value, Reach reach) {
    if (type->kind == SSC_KIND_MAP)
        return hash_map(ssc_map_field(type, value, SSC_MAP_KEYS),
                        ssc_map_field(type, value, SSC_MAP_VALUES), reach);
    if (type->kind == SSC_KIND_STRING) return (uint64_t)ssc_string_hash(*(const SscString *)value);
    if (type->kind == SSC_KIND_FUNCTION || type->kind == SSC_KIND_CODE) {
        const SscClosure *closure = (const SscClosure *)value;
        return ssc_hash_step(ssc_function_identity(closure), (uintptr_t)closure->captures);
    }
    if (ssc_is_real(type)) return ssc_bits_to_hash(ssc_read_real(type, value));
    uint64_t word = 0;
    if (type->kind != SSC_KIND_VOID)
        ssc_copy_bits(&word, value, type->size < sizeof word ? type->size : sizeof word);
    return word;
}

static uint64_t hash_value(uint64_t hash, const SscType *type, const char *value, Reach reach) {
    if (type->kind == SSC_KIND_ARRAY) return hash_array(hash, *(SscArray *const *)value, reach);
    if (ssc_has_parts(type) && type->kind != SSC_KIND_MAP)
        return hash_parts(hash, type, value, reach);
    return ssc_hash_step(hash, word_of(type, value, reach));
}

int32_t ssc_deep_hash(const SscType *type, const void *value) {
    return (int32_t)ssc_hash_step(hash_value(0, type, value, FULL_REACH), 0);
}
