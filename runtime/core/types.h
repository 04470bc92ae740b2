// Reading a value through its SscType. Vectors, matrices, tuples, records, enums and maps all
// have `count` parts, so one loop walks any of them.
#pragma once

#include "ssc/access.h"

static inline bool ssc_has_parts(const SscType *type) {
    return type->kind >= SSC_KIND_VECTOR && type->kind <= SSC_KIND_MAP;
}

static inline SscField ssc_part(const SscType *type, int index) {
    if (type->kind != SSC_KIND_VECTOR && type->kind != SSC_KIND_MATRIX) return type->fields[index];
    return (SscField){NULL, (size_t)index * type->element->size, type->element};
}

typedef struct {
    int from, to;
} SscParts;

// Leaves out an enum's tag, and the fields of its other variants: those are zeros, and not values.
static inline SscParts ssc_parts_in_use(const SscType *type, const void *value) {
    if (type->kind != SSC_KIND_ENUM) return (SscParts){0, type->count};
    SscVariant variant = type->variants[*(const int32_t *)value];
    return (SscParts){variant.first_field, variant.first_field + variant.field_count};
}

// The array in a field of a map.
typedef enum { SSC_MAP_KEYS, SSC_MAP_VALUES, SSC_MAP_SLOTS, SSC_MAP_WALKS } SscMapField;

static inline SscArray *ssc_map_field(const SscType *type, const void *map, SscMapField field) {
    return *(SscArray *const *)((const char *)map + type->fields[field].offset);
}

// As the host has it, even if the array is away.
static inline void *ssc_element_here(const SscArray *array, ptrdiff_t index) {
    return (char *)array->items + (size_t)index * array->element->size;
}

static inline void *ssc_element(const SscArray *array, ptrdiff_t index) {
    return (char *)ssc_items(array) + (size_t)index * array->element->size;
}

static inline bool ssc_is_real(const SscType *type) {
    return type->kind == SSC_KIND_FLOAT || type->kind == SSC_KIND_FLOAT32;
}

static inline double ssc_read_real(const SscType *type, const void *value) {
    return type->kind == SSC_KIND_FLOAT ? *(const double *)value : *(const float *)value;
}

// Of a Bool or any integer. A UInt64 keeps its bits.
static inline int64_t ssc_read_integer(const SscType *type, const void *value) {
    switch (type->kind) {
    case SSC_KIND_BOOL: return *(const bool *)value;
    case SSC_KIND_INT8: return *(const int8_t *)value;
    case SSC_KIND_UINT8: return *(const uint8_t *)value;
    case SSC_KIND_INT16: return *(const int16_t *)value;
    case SSC_KIND_UINT16: return *(const uint16_t *)value;
    case SSC_KIND_INT: return *(const int32_t *)value;
    case SSC_KIND_UINT32: return *(const uint32_t *)value;
    default: return *(const int64_t *)value;
    }
}
