// Braid's `float_array`, which needs no GPU.
#include "ssc.h"

static double number_at(const SscType *type, const void *value, SscSite site) {
    switch (type->kind) {
    case SSC_KIND_INT: return *(const int32_t *)value;
    case SSC_KIND_FLOAT: return *(const double *)value;
    case SSC_KIND_FLOAT32: return *(const float *)value;
    default: ssc_fault(site, "`float_array` takes numbers, and was given a %s", type->name);
    }
}

SscArray *ssc_float_array(const SscType *tuple, const void *numbers, SscSite site) {
    SscArray *array = ssc_array_new(&ssc_type_Float, tuple->count, NULL);
    double *items = array->items;
    for (int i = 0; i < tuple->count; i++) {
        const SscField *field = &tuple->fields[i];
        items[i] = number_at(field->type, (const char *)numbers + field->offset, site);
    }
    return array;
}
