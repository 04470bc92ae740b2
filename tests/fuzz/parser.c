// Parses any bytes. With no prelude to load this runs far faster than the whole compiler, so it
// reaches deep into error recovery. Every node must lie within its parent, errors or not.
#include <assert.h>

#include "fuzz.h"
#include "syntax/parser.h"

static void check_child(void *parent, Node *child) {
    Span outer = ((Node *)parent)->span;
    assert(outer.start <= child->span.start && child->span.start <= child->span.end &&
           child->span.end <= outer.end);
    node_each_child(child, check_child, child);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const char *text = arena_copy_text(&arena, (const char *)data, size);
    Tree *tree = parse(&arena, source_create(&arena, "main.ssc", text, (int)size), &diagnostics);
    node_each_child(tree->body, check_child, tree->body);
    diagnostics_render(&diagnostics, false, &(Text){.arena = &arena});
    arena_release(&arena);
    return 0;
}
