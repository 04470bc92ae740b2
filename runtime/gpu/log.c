// Turns the words that a fragment logged back into values, and prints them as the host would.
#include "core/pack.h"
#include "core/print.h"
#include "core/types.h"
#include "gpu/probe.h"

#include <stdio.h>
#include <string.h>

// The reverse of ssc_pack. Returns the words that are left.
static const int32_t *unpack(const SscType *type, void *value, const int32_t *words) {
    if (ssc_has_parts(type)) {
        for (int i = 0; i < type->count; i++) {
            SscField part = ssc_part(type, i);
            words = unpack(part.type, (char *)value + part.offset, words);
        }
        return words;
    }
    if (ssc_packed_words(type) == 0) return words;
    float number;
    memcpy(&number, words, sizeof number);
    if (type->kind == SSC_KIND_FLOAT)
        *(double *)value = number;
    else if (type->size == 1)
        *(uint8_t *)value = (uint8_t)*words;
    else if (type->size == 2)
        *(uint16_t *)value = (uint16_t)*words;
    else
        memcpy(value, words, sizeof *words);
    return words + 1;
}

static void print_line_of(SscSite site) {
    printf("%.*s: ", (int)(strrchr(site, ':') - site), site);
}

void ssc_print_log(const SscPrint *prints, const SscArray *words, bool whole) {
    const int32_t *next = words->items;
    const int32_t *end = next + words->count;
    const SscPrint *print = NULL;
    while (next < end) {
        print = &prints[*next++];
        if (ssc_packed_words(print->type) > (size_t)(end - next)) break;
        void *values = ssc_allocate(print->type->size);
        if (print->blank) memcpy(values, print->blank, print->type->size);
        next = unpack(print->type, values, next);
        print_line_of(print->site);
        ssc_print(print->type, values, print->site);
    }
    if (print && !whole) {
        print_line_of(print->site);
        printf("(the rest is left out: a pixel prints at most %td numbers)\n", words->count);
    }
    if (print) ssc_flush_output();
}
