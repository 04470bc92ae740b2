#include "base/list.h"

#include <string.h>

#include "base/text.h"

void *list_grow(Arena *arena, const void *items, int *capacity, size_t item_size) {
    size_t used = (size_t)*capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 2;
    void *larger = arena_allocate(arena, (size_t)*capacity * item_size);
    return used ? memcpy(larger, items, used) : larger;
}

bool strings_contain(StringList strings, const char *wanted) {
    EACH (string, strings)
        if (same_text(string, wanted)) return true;
    return false;
}
