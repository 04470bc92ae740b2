// Compiles any bytes as a program, at -O0 and by default. Each must give C or errors, the errors
// must lie within their files, and optimizing must not make a valid program invalid.
#include <assert.h>
#include <string.h>

#include "fuzz.h"

static FileContents read_input(void *input, Arena *arena, const char *path) {
    return strcmp(path, "main.ssc") == 0 ? *(FileContents *)input : read_library_file(arena, path);
}

static bool is_in_its_file(Span span) {
    return !span.source ||
           (0 <= span.start && span.start <= span.end && span.end <= span.source->length);
}

static const Compilation *try_compile(Arena *arena, FileContents *input, bool literal) {
    CompileOptions options = {"main.ssc", LIBRARY_FOLDER,     read_input,
                              input,      .literal = literal, .verify = true};
    const Compilation *compilation = compile(arena, options);
    assert(!compilation->units.count == (compilation->diagnostics.errors.count > 0));
    EACH (error, compilation->diagnostics.errors)
        assert(is_in_its_file(error->span) && !starts_with(error->message, "the pass "));
    Text report = {.arena = arena};
    diagnostics_render(&compilation->diagnostics, true, &report);
    return compilation;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    FileContents input = {arena_copy_text(&arena, (const char *)data, size), size, "main.ssc",
                          NULL};
    const Compilation *literal = try_compile(&arena, &input, true);
    if (literal->lowered) {
        const Compilation *optimized = try_compile(&arena, &input, false);
        assert(optimized->units.count || !literal->units.count);
    }
    arena_release(&arena);
    return 0;
}
