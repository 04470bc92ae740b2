// What clang 14's -enable-emscripten-sjlj calls. A function with a setjmp keeps a table of its
// places, and makes its other calls through the page, which catches what longjmp throws.
#include "os/web.h"

#include <stdint.h>
#include <stdlib.h>

typedef struct {
    uintptr_t id; // 0 ends the table
    uint32_t label;
} Place;

uintptr_t __THREW__; // NOLINT(*-reserved-identifier)
int __threwValue;    // NOLINT(*-reserved-identifier)
static uint32_t second_result;

SSC_FROM_PAGE(throw_jump) _Noreturn void ssc_page_throw_jump(void);

uint32_t getTempRet0(void) {
    return second_result;
}

void setTempRet0(uint32_t value) {
    second_result = value;
}

// Gives the table, and its new room as the second result.
Place *saveSetjmp(uintptr_t *buffer, uint32_t label, Place *table, uint32_t room) {
    static uintptr_t latest;
    uint32_t count = 0;
    while (table[count].id)
        count++;
    if (count == room) table = realloc(table, ((room *= 2) + 1) * sizeof *table);
    if (!table) abort();
    table[count] = (Place){ *buffer = ++latest, label};
    table[count + 1].id = 0;
    second_result = room;
    return table;
}

uint32_t testSetjmp(uintptr_t id, const Place *table, uint32_t room) {
    (void)room;
    while (table->id && table->id != id)
        table++;
    return table->id ? table->label : 0;
}

void emscripten_longjmp(uintptr_t buffer, int value) {
    __THREW__ = buffer;
    __threwValue = value ? value : 1;
    ssc_page_throw_jump();
}
