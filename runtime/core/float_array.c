// Braid's `float_array`, whose arguments may be any mix of Ints and Floats.
#include "core/types.h"
#include "ssc.h"

static double number_at(const SscType *type, const void *value, SscSite site) {
    if (ssc_is_real(type)) return ssc_read_real(type, value);
    if (type->kind == SSC_KIND_INT) return *(const int32_t *)value;
    ssc_fault(site, "`float_array` takes numbers, and was given a %s", type->name);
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
