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
    size_t item_stride, word_stride; // in bytes and in words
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
        const char *leaf = source + i * range.item_stride;
        int32_t *word = target + i * range.word_stride;
        if (type->size == sizeof *word)
            ssc_copy_bits(word, leaf, sizeof *word);
        else if (type->kind == SSC_KIND_FLOAT)
            *word = ssc_float_bits((float)ssc_read_real(type, leaf));
        else
            *word = (int32_t)ssc_read_integer(type, leaf);
    }
    return target + 1;
}

enum { BLOCK = 256 }; // elements that stay in the cache from one leaf to the next

const void *ssc_pack_items(const SscType *type, const void *items, ptrdiff_t count, void *scratch) {
    if (ssc_is_packed(type)) return items;
    size_t words = ssc_packed_words(type);
    for (ptrdiff_t at = 0; at < count; at += BLOCK) {
        Range range = {count - at < BLOCK ? count - at : BLOCK, type->size, words};
        pack_leaves(range, type, (const char *)items + (size_t)at * type->size,
                    (int32_t *)scratch + (size_t)at * words);
    }
    return scratch;
}

const void *ssc_pack(const SscArray *array, ptrdiff_t from, ptrdiff_t to, void *scratch) {
    return ssc_pack_items(array->element, ssc_element(array, from), to - from, scratch);
}

static void unpack_leaf(const SscType *type, void *leaf, int32_t word) {
    if (type->kind == SSC_KIND_FLOAT)
        *(double *)leaf = ssc_widened(*(double *)leaf, ssc_bits_float(word));
    else if (type->size == 1)
        *(uint8_t *)leaf = (uint8_t)word;
    else if (type->size == 2)
        *(uint16_t *)leaf = (uint16_t)word;
    else
        ssc_copy_bits(leaf, &word, sizeof word);
}

static const int32_t *unpack_leaves(Range range, const SscType *type, char *leaf,
                                    const int32_t *words) {
    if (ssc_has_parts(type)) {
        for (int i = 0; i < type->count; i++) {
            SscField part = ssc_part(type, i);
            words = unpack_leaves(range, part.type, leaf + part.offset, words);
        }
        return words;
    }
    if (!takes_a_word(type)) return words;
    for (size_t i = 0; i < (size_t)range.count; i++)
        unpack_leaf(type, leaf + i * range.item_stride, words[i * range.word_stride]);
    return words + 1;
}

void ssc_unpack_items(const SscType *type, void *items, ptrdiff_t count, const int32_t *words) {
    if (ssc_is_packed(type)) {
        ssc_copy_bits(items, words, (size_t)count * type->size);
        return;
    }
    size_t size = ssc_packed_words(type);
    for (ptrdiff_t at = 0; at < count; at += BLOCK) {
        Range range = {count - at < BLOCK ? count - at : BLOCK, type->size, size};
        unpack_leaves(range, type, (char *)items + (size_t)at * type->size,
                      words + (size_t)at * size);
    }
}

SscField ssc_packed_leaf(const SscType *type, size_t word) {
    SscField leaf = {.type = type};
    for (int i = 0; ssc_has_parts(leaf.type);) {
        SscField part = ssc_part(leaf.type, i++);
        size_t words = ssc_packed_words(part.type);
        if (word >= words) {
            word -= words;
            continue;
        }
        leaf = (SscField){part.name, leaf.offset + part.offset, part.type};
        i = 0;
    }
    return leaf;
}
