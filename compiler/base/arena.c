// Memory is cut from zeroed chunks. A large request gets a chunk of its own.
#include "base/arena.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { CHUNK_SIZE = 256 * 1024, ALIGNMENT = 8 };

struct ArenaChunk {
    ArenaChunk *previous;
};

static char *add_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) {
        if (arena->out_of_memory) longjmp(*arena->out_of_memory, 1);
        abort();
    }
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    return (char *)(chunk + 1);
}

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > CHUNK_SIZE / 4) return add_chunk(arena, size);
    if (size >= arena->available) {
        arena->next = add_chunk(arena, CHUNK_SIZE);
        arena->available = CHUNK_SIZE;
    }
    char *memory = arena->next;
    arena->next += size;
    arena->available -= size;
    return memory;
}

void arena_release(Arena *arena) {
    while (arena->chunks) {
        ArenaChunk *previous = arena->chunks->previous;
        free(arena->chunks);
        arena->chunks = previous;
    }
    *arena = (Arena){0};
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
    return memcpy(arena_allocate(arena, length + 1), text, length);
}

char *arena_format(Arena *arena, const char *format, ...) {
    Text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}
