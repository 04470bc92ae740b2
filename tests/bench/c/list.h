// An array that grows.
#pragma once

#include <stdlib.h>

#include "frames.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): T is a type
#define LIST(T)                                                                                    \
    struct {                                                                                       \
        T *items;                                                                                  \
        int count, capacity;                                                                       \
    }

#define PUSH(list, item)                                                                           \
    do {                                                                                           \
        if ((list).count == (list).capacity)                                                       \
            (list).items = enlarged((list).items, &(list).capacity, sizeof *(list).items);         \
        (list).items[(list).count++] = item;                                                       \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

static inline void *enlarged(void *items, int *capacity, size_t size) {
    *capacity = 2 * *capacity + 4;
    void *larger = realloc(items, *capacity * size);
    if (!larger) die("realloc", "out of memory");
    return larger;
}
