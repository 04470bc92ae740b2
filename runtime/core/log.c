// Turns the words that a shader logged back into values, and prints them as the host would.
#include "core/log.h"

#include "core/heap.h"
#include "core/pack.h"
#include "core/print.h"

#include <stdio.h>
#include <string.h>

static void print_line_of(SscSite site) {
    printf("%.*s: ", (int)(strrchr(site, ':') - site), site);
}

void ssc_print_log(const SscPrint *prints, const int32_t *words, ptrdiff_t length,
                   const char *printer) {
    const int32_t *next = words;
    const int32_t *end = next + (length < SSC_LOG_WORDS ? length : SSC_LOG_WORDS);
    const SscPrint *print = NULL;
    while (next < end) {
        print = &prints[*next++];
        if (ssc_packed_words(print->type) > (size_t)(end - next)) break;
        void *values = ssc_allocate(print->type->size);
        if (print->blank) memcpy(values, print->blank, print->type->size);
        ssc_unpack_items(print->type, values, 1, next);
        next += ssc_packed_words(print->type);
        print_line_of(print->site);
        ssc_print(print->type, values, print->site);
    }
    if (print && length > SSC_LOG_WORDS) {
        print_line_of(print->site);
        printf("(the rest is left out: a %s prints at most %d numbers)\n", printer, SSC_LOG_WORDS);
    }
    if (print) ssc_flush_output();
}
