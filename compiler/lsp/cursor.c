// The checker's index knows what resolved names mean; the syntax tree serves for the rest.
#include "lsp/cursor.h"

// A name under the cursor beats one that ends at it, as in `a|+b`, and then the shorter wins.
static int remoteness(const Query *query, Span span) {
    return span.end - span.start + (query->offset == span.end ? MAX_SOURCE_SIZE : 0);
}

NameUseList uses_at_cursor(const Query *query) {
    NameUseList found = {0};
    EACH (use, query->analysis->compilation->index->uses) {
        if (!is_on(query, use.span) || use.span.start == use.span.end) continue;
        int gain =
            found.count ? remoteness(query, found.items[0].span) - remoteness(query, use.span) : 0;
        if (gain > 0) found.count = 0;
        if (gain >= 0) PUSH(query->arena, found, use);
    }
    return found;
}

typedef struct {
    const Query *query;
    Node *found;
} ChildSearch;

static void consider_child(void *context, Node *child) {
    ChildSearch *search = context;
    if (!search->found && is_on(search->query, child->span)) search->found = child;
}

NodeList nodes_at_cursor(const Query *query) {
    NodeList path = {0};
    ChildSearch search = {query, file_tree(query->analysis, query->file)->body};
    do {
        PUSH(query->arena, path, search.found);
        search.found = NULL;
        node_each_child(LAST(path), consider_child, &search);
    } while (search.found);
    return path;
}

static bool spell(Text *out, const Node *node) {
    if (node->kind == NODE_NAME) text_append(out, node->name.text);
    if (node->kind != NODE_MEMBER) return node->kind == NODE_NAME;
    if (!spell(out, node->member.object)) return false;
    text_format(out, ".%s", node->member.name.text);
    return true;
}

const char *dotted_spelling(Arena *arena, const Node *node) {
    Text text = {.arena = arena};
    return spell(&text, node) ? text_string(&text) : NULL;
}

NameUseList visible_named(const Query *query, const char *name) {
    NameUseList found = {0};
    if (!name) return found;
    NameUseList visible =
        index_visible(query->analysis->compilation->index, query->file->source, query->offset);
    EACH (use, visible)
        if (same_text(use.name, name)) PUSH(query->arena, found, use);
    return found;
}

NameUseList meanings_at_cursor(const Query *query) {
    NameUseList uses = uses_at_cursor(query);
    if (uses.count) return uses;
    NodeList path = nodes_at_cursor(query);
    uses = visible_named(query, dotted_spelling(query->arena, LAST(path)));
    for (int i = 0; i < uses.count; i++)
        uses.items[i].span = LAST(path)->span;
    return uses;
}
