// Growable lists in an arena. A zeroed list is empty.
#pragma once

#include <stdbool.h>

#include "base/arena.h"

#define LIST(T)                                                                                    \
    struct {                                                                                       \
        T *items;                                                                                  \
        int count, capacity;                                                                       \
    }

// `item` is evaluated first, so computing it may itself add to the list.
#define PUSH(arena, list, item)                                                                    \
    do {                                                                                           \
        __typeof__(*(list).items) pushed = (item);                                                 \
        if ((list).count == (list).capacity)                                                       \
            (list).items = list_grow(arena, (list).items, &(list).capacity, sizeof pushed);        \
        (list).items[(list).count++] = pushed;                                                     \
    } while (0)

// Declares `name` as a copy of each item in turn, including those added on the way.
#define EACH(name, list)                                                                           \
    for (struct { int index, go; } name##_at = {0, 1};                                             \
         name##_at.go && name##_at.index < (list).count; name##_at.index++)                        \
        for (__typeof__(*(list).items) name = (name##_at.go = 0, (list).items[name##_at.index]);   \
             !name##_at.go; name##_at.go = 1)

#define LAST(list) ((list).items[(list).count - 1])

void *list_grow(Arena *arena, const void *items, int *capacity, size_t item_size)
    __attribute__((returns_nonnull));

typedef LIST(const char *) StringList;

bool strings_contain(StringList strings, const char *wanted);
