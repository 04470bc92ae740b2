// Packing goes leaf by leaf down the whole range, so the type is walked once, not once an element.
#include "core/pack.h"

#include "core/types.h"
#include "ssc/math.h"

static bool takes_a_word(const SscType *type) {
    return type->kind >= SSC_KIND_BOOL && type->kind <= SSC_KIND_UINT32;
}

size_t ssc_packed_words(const SscType *type) {
    if (!ssc_has_parts(type)) return takes_a_word(type);
    size_t words = 0;
    for (int i = 0; i < type->count; i++)
        words += ssc_packed_words(ssc_part(type, i).type);
    return words;
}

bool ssc_is_packed(const SscType *type) {
    if (!ssc_has_parts(type)) return takes_a_word(type) && type->size == sizeof(int32_t);
    for (int i = 0; i < type->count; i++)
        if (!ssc_is_packed(ssc_part(type, i).type)) return false;
    return type->size == ssc_packed_words(type) * sizeof(int32_t);
}

typedef struct {
    ptrdiff_t count;
    size_t source_stride, target_stride; // in bytes and in words
} Range;

// Returns where the next leaf goes.
static int32_t *pack_leaves(Range range, const SscType *type, const char *source, int32_t *target) {
    if (ssc_has_parts(type)) {
        for (int i = 0; i < type->count; i++) {
            SscField part = ssc_part(type, i);
            target = pack_leaves(range, part.type, source + part.offset, target);
        }
        return target;
    }
    if (!takes_a_word(type)) return target;
    for (size_t i = 0; i < (size_t)range.count; i++) {
        const char *leaf = source + i * range.source_stride;
        int32_t *word = target + i * range.target_stride;
        if (type->size == sizeof *word)
            ssc_copy_bits(word, leaf, sizeof *word);
        else if (type->kind == SSC_KIND_FLOAT)
            *word = ssc_float_bits((float)ssc_read_real(type, leaf));
        else
            *word = (int32_t)ssc_read_integer(type, leaf);
    }
    return target + 1;
}

const void *ssc_pack(const SscArray *array, ptrdiff_t from, ptrdiff_t to, void *scratch) {
    enum { BLOCK = 256 }; // elements that stay in the cache from one leaf to the next
    const SscType *type = array->element;
    if (ssc_is_packed(type)) return ssc_element(array, from);
    size_t words = ssc_packed_words(type);
    for (ptrdiff_t at = from; at < to; at += BLOCK) {
        Range range = {to - at < BLOCK ? to - at : BLOCK, type->size, words};
        pack_leaves(range, type, ssc_element(array, at),
                    (int32_t *)scratch + (size_t)(at - from) * words);
    }
    return scratch;
}
