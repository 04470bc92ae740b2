// Open addressing with linear probing. Nothing is ever removed.
#include "base/table.h"

#include <string.h>

// FNV-1a, with the high bits folded down because the table uses the low ones.
static uint32_t hash_bytes(const unsigned char *bytes, size_t length) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ bytes[i]) * 16777619U;
    return hash ^ (hash >> 15);
}

static TableEntry *probe(const Table *table, const void *key, size_t length, uint32_t hash) {
    uint32_t mask = (uint32_t)table->capacity - 1;
    for (uint32_t i = hash & mask;; i = (i + 1) & mask) {
        TableEntry *entry = &table->entries[i];
        if (!entry->key) return entry;
        if (entry->hash == hash && entry->length == length && !memcmp(entry->key, key, length))
            return entry;
    }
}

static void grow(Arena *arena, Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 4;
    table->entries = NEW_ARRAY(arena, TableEntry, table->capacity);
    for (int i = 0; i < old.capacity; i++) {
        TableEntry entry = old.entries[i];
        if (entry.key) *probe(table, entry.key, entry.length, entry.hash) = entry;
    }
}

void *table_find(const Table *table, const void *key, size_t length) {
    return table->count ? probe(table, key, length, hash_bytes(key, length))->value : NULL;
}

TableEntry *table_entry(Arena *arena, Table *table, const void *key, size_t length) {
    if (table->count * 4 >= table->capacity * 3) grow(arena, table);
    uint32_t hash = hash_bytes(key, length);
    TableEntry *entry = probe(table, key, length, hash);
    if (!entry->key) {
        *entry = (TableEntry){arena_copy_text(arena, key, length), (uint32_t)length, hash, NULL};
        table->count++;
    }
    return entry;
}

void *table_object(Arena *arena, Table *table, const void *key, size_t length, size_t size) {
    TableEntry *entry = table_entry(arena, table, key, length);
    if (!entry->value) entry->value = arena_allocate(arena, size);
    return entry->value;
}

bool table_add(Arena *arena, Table *table, const void *key, size_t length) {
    TableEntry *entry = table_entry(arena, table, key, length);
    bool is_new = !entry->value;
    entry->value = table;
    return is_new;
}

void *table_get_for(const Table *table, const void *thing) {
    return table_find(table, &thing, sizeof thing);
}

void table_set_for(Arena *arena, Table *table, const void *thing, void *value) {
    table_entry(arena, table, &thing, sizeof thing)->value = value;
}

void *table_get(const Table *table, const char *name) {
    return table_find(table, name, strlen(name));
}

void table_set(Arena *arena, Table *table, const char *name, void *value) {
    table_entry(arena, table, name, strlen(name))->value = value;
}
