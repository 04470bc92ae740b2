// A hash table from byte strings to pointers, in an arena. A zeroed Table is empty.
#pragma once

#include <stdbool.h>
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

// The key's value, which is `size` new zeroed bytes if the key is new.
void *table_object(Arena *arena, Table *table, const void *key, size_t length, size_t size);
// Adds a key to a table that is used as a set. False if it was there already.
bool table_add(Arena *arena, Table *table, const void *key, size_t length);

// Where a key is the address of something.
void *table_get_for(const Table *table, const void *thing);
void table_set_for(Arena *arena, Table *table, const void *thing, void *value);

// Where a key is a terminated string.
void *table_get(const Table *table, const char *name);
void table_set(Arena *arena, Table *table, const char *name, void *value);
