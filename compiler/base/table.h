// A hash table from byte strings to pointers, in an arena. A zeroed Table is empty.
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef struct {
    const char *key; // the table's own terminated copy; NULL in an unused entry
    uint32_t length, hash;
    void *value;
} TableEntry;

typedef struct {
    TableEntry *entries;
    int count, capacity;
} Table;

// The value stored under a key, or NULL.
void *table_find(const Table *table, const void *key, size_t length);

// The key's entry, added with a NULL value if it is new. Valid until the next addition.
TableEntry *table_entry(Arena *arena, Table *table, const void *key, size_t length);

// The same, for terminated strings.
void *table_get(const Table *table, const char *name);
void table_set(Arena *arena, Table *table, const char *name, void *value);
