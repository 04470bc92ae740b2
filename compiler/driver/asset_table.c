// The assembler reads each file with .incbin, which is far faster than compiling it as an array.
#include "driver/asset_table.h"

#include <ctype.h>
#include <stdlib.h>

// Octal escapes mean the same to C and to the assembler.
static const char *escaped(Arena *arena, const char *path, const char *backslash) {
    Text text = {.arena = arena};
    for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
        if (isalnum(*at) || strchr("/._- ", *at))
            text_format(&text, "%c", *at);
        else
            text_format(&text, "%s%03o", backslash, *at);
    }
    return text_string(&text);
}

const char *escaped_for_c(Arena *arena, const char *text) {
    return escaped(arena, text, "\\");
}

static const char *for_incbin(Arena *arena, const char *path) {
    return arena_format(arena, "\\\"%s\\\"", escaped(arena, path, "\\\\"));
}

const char *define_bundle(Arena *arena, const char *path) {
    return arena_format(arena, "#define SSC_BUNDLE \"%s\"\n", for_incbin(arena, path));
}

// Each of these gives the rest of a row in the table. A file that has two paths is held once.
static const char *embed_file(Arena *arena, Text *c, Table *rows, const char *path) {
    // A library's C may be compiled from another folder.
    const char *resolved = path_resolve(arena, path), *whole_path = resolved ? resolved : path;
    const char *row = table_get(rows, whole_path);
    if (row) return row;
    struct stat status = {0};
    stat(path, &status);
    text_format(c, "SSC_EMBED(ssc_embedded_%d, \"%s, 0, %jd\");\n", rows->count,
                for_incbin(arena, whole_path), (intmax_t)status.st_size);
    row = arena_format(arena, "ssc_embedded_%d, %jd", rows->count, (intmax_t)status.st_size);
    table_set(arena, rows, whole_path, (void *)row);
    return row;
}

static const char *embed_in_bundle(Text *bundle, Bytes made) {
    const char *row =
        arena_format(bundle->arena, "ssc_bundle + %zu, %zu", bundle->length, made.length);
    text_append_bytes(bundle, made.bytes, made.length);
    return row;
}

// A library's C has no bundle beside it, and nothing else that is made.
static const char *embed_listing(Arena *arena, Bytes names) {
    Text row = {.arena = arena};
    text_append(&row, "(const unsigned char *)\"\"");
    for (const char *name = names.bytes; name < names.bytes + names.length;
         name += strlen(name) + 1)
        text_format(&row, "\n        \"%s\\0\"", escaped_for_c(arena, name));
    text_format(&row, ", %zu", names.length);
    return text_string(&row);
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const Embedded *)a)->path, ((const Embedded *)b)->path);
}

const char *write_asset_table(Job *job, EmbeddedList assets, Text *bundle) {
    Arena *arena = job->arena;
    Text c = {.arena = arena}, table = {.arena = arena};
    Table rows = {0};
    if (assets.count) qsort(assets.items, (size_t)assets.count, sizeof *assets.items, by_path);
    text_append(&c, "\n#line 1 \"embedded files\"\n#include <ssc/assets.h>\n");
    EACH (asset, assets) {
        const char *row = !asset.made.bytes            ? embed_file(arena, &c, &rows, asset.path)
                          : ends_with(asset.path, "/") ? embed_listing(arena, asset.made)
                                                       : embed_in_bundle(bundle, asset.made);
        text_format(&table, "    {\"%s\", %s},\n", escaped_for_c(arena, asset.path), row);
    }
    if (bundle->length) text_append(&c, "SSC_EMBED(ssc_bundle, SSC_BUNDLE);\n");
    const char *name = job->compilation->asset_table;
    text_format(&c, "const SscEmbeddedFile %s[] = {\n    {.size = %d},\n%s};\n",
                name ? name : "ssc_embedded_files", assets.count, text_string(&table));
    return text_string(&c);
}
