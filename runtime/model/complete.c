// assimp 5.2 takes what there is of a cut PLY or STL for the whole model, and waits for the end of
// a cut PLY header for ever. Both formats say where they end.
#include "model/complete.h"
#include "core/heap.h"
#include "os/text.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char *find(const char *from, const char *end, const char *word) {
    return ssc_os_find_bytes(from, (size_t)(end - from), word, strlen(word));
}

// It stays in the line.
static const char *next_word(const char *word) {
    word += strcspn(word, " \t\r\n");
    return word + strspn(word, " \t");
}

// The sum of the counts in the lines `element NAME COUNT`.
static size_t count_elements(const char *start, const char *end) {
    size_t size = (size_t)(end - start), count = 0;
    char *header = memcpy(ssc_heap_allocate(size + 1, false, NULL), start, size);
    header[size] = '\0';
    for (const char *line = header; *line; line += strspn(line, "\r\n")) {
        const char *word = line + strspn(line, " \t");
        if (strncmp(word, "element", 7) == 0 && strspn(word + 7, " \t") > 0) {
            const char *number = next_word(next_word(word));
            if (!strchr("\r\n", *number)) count += strtoul(number, NULL, 10);
        }
        line += strcspn(line, "\r\n");
    }
    return count;
}

// Blank lines do not count.
static size_t count_lines(const char *at, const char *end) {
    size_t count = 0;
    for (bool counted = false; at < end; at++) {
        if (*at == '\n' || *at == '\r') counted = false;
        if (counted || isspace((unsigned char)*at)) continue;
        counted = true;
        count++;
    }
    return count;
}

static const char *missing_from_ply(const char *start, const char *end) {
    const char *last_line = find(start, end, "end_header");
    if (!last_line) return "its header has no `end_header`";
    bool is_text = !find(start, last_line, "_endian");
    if (is_text && count_lines(last_line, end) - 1 < count_elements(start, last_line))
        return "it is cut short: its header announces more lines than it has";
    return NULL;
}

// A binary file is known by its size, which follows from its count of triangles.
static const char *missing_from_stl(const char *start, const char *end) {
    enum { COMMENT = 80, HEADER = 84, TRIANGLE = 50 };
    size_t size = (size_t)(end - start);
    uint32_t triangles = 0;
    if (size >= HEADER) memcpy(&triangles, start + COMMENT, sizeof triangles);
    if (size == HEADER + (size_t)triangles * TRIANGLE) return NULL;

    // A file may hold several solids, so the end must follow the last facet.
    const char *last_facet = NULL;
    for (const char *at = start; (at = find(at, end, "facet")); at++)
        last_facet = at;
    if (!last_facet || find(last_facet, end, "endsolid")) return NULL;
    return "it is cut short: `endsolid` is missing";
}

const char *ssc_missing_part(SscAsset model) {
    bool is_ply = ssc_has_extension(model, "ply");
    if (!is_ply && !ssc_has_extension(model, "stl")) return NULL;
    const char *start = (const char *)model.bytes;
    return (is_ply ? missing_from_ply : missing_from_stl)(start, start + model.size);
}
