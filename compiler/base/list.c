#include "base/list.h"

#include <string.h>

void *list_grow(Arena *arena, const void *items, int *capacity, size_t item_size) {
    size_t used = (size_t)*capacity * item_size;
    *capacity = *capacity ? *capacity * 2 : 2;
    void *larger = arena_allocate(arena, (size_t)*capacity * item_size);
    return used ? memcpy(larger, items, used) : larger;
}
