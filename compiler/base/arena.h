// All memory of one compilation comes from one arena and is released with it.
#pragma once

#include <setjmp.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

// A zeroed Arena is empty and ready for use.
typedef struct {
    ArenaChunk *chunks;
    char *next;
    size_t available;
    jmp_buf *out_of_memory; // where to go when malloc fails; abort if NULL
} Arena;

// Returns zeroed memory, aligned for pointers and doubles. Never returns NULL.
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
void arena_release(Arena *arena);

// Copies `length` bytes and adds a terminator.
char *arena_copy_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define NEW(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (size_t)(count)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
