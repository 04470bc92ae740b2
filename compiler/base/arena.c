// Memory is cut from zeroed chunks. A large request gets a chunk of its own.
#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/text.h"

enum { HUGE_PAGE = 2 << 20, CHUNK_SIZE = 4 * HUGE_PAGE, LARGE_OBJECT = 256 << 10, ALIGNMENT = 8 };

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

// Faulting in small pages took a third of a compilation's time.
static void start_chunk(Arena *arena) {
    char *memory = add_chunk(arena, CHUNK_SIZE + HUGE_PAGE);
    arena->next = memory + (-(uintptr_t)memory & (HUGE_PAGE - 1));
    arena->available = CHUNK_SIZE;
    madvise(arena->next, CHUNK_SIZE, MADV_HUGEPAGE);
}

void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > LARGE_OBJECT) return add_chunk(arena, size);
    if (size >= arena->available) start_chunk(arena);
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
