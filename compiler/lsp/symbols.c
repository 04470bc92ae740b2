// A document's outline, from its syntax tree alone: top-level variables, and every function, type
// and stage, each holding those that are declared inside it.
#include "lsp/features.h"

// The protocol's SymbolKind.
enum {
    NAMESPACE = 3,
    CLASS = 5,
    FIELD = 8,
    CONSTRUCTOR = 9,
    ENUM = 10,
    FUNCTION = 12,
    VARIABLE = 13,
    VARIANT = 22,
    TYPE = 23
};

// JSON readers limit nesting. Deeper symbols are listed beside their parents.
enum { MAX_NESTING = 32 };

typedef struct {
    const Query *query;
    json_t *symbols;
    const Node *parent;
    const char *container; // the name of the nearest symbol around, or NULL
    int nesting;
} Outline;

static int symbol_kind(const Outline *outline, const Node *node) {
    const Node *parent = outline->parent;
    bool any_kind = outline->query->workspace->client.takes_any_symbol_kind;
    switch (node->kind) {
    case NODE_VAR: return !parent ? VARIABLE : 0;
    case NODE_DEF: return FUNCTION;
    case NODE_RECORD:
    case NODE_ALIAS: return any_kind ? TYPE : CLASS;
    case NODE_ENUM: return ENUM;
    case NODE_VARIANT: return any_kind ? VARIANT : CONSTRUCTOR;
    case NODE_FIELD: return parent && parent->kind == NODE_RECORD ? FIELD : 0;
    case NODE_RENDER:
    case NODE_VERTEX:
    case NODE_COMPUTE:
    case NODE_FRAGMENT: return NAMESPACE;
    default: return 0;
    }
}

static Name symbol_name(const Node *node) {
    Span start = {node->span.source, node->span.start, node->span.start};
    switch (node->kind) {
    case NODE_FIELD: return node->field.name;
    case NODE_RENDER: return (Name){"render", start};
    case NODE_VERTEX: return (Name){"vertex", start};
    case NODE_FRAGMENT: return (Name){"fragment", start};
    case NODE_COMPUTE: return (Name){"compute", start};
    default: return node->declaration->name;
    }
}

static void add_nested(Outline *outline, const Node *node, Name name, int kind) {
    const File *file = outline->query->file;
    json_t *children = json_array();
    json_array_append_new(outline->symbols,
                          json_pack("{ss si so so so}", "name", name.text, "kind", kind, "range",
                                    json_range(file, node->span), "selectionRange",
                                    json_range(file, name.span), "children", children));
    if (++outline->nesting < MAX_NESTING) outline->symbols = children;
}

static void add_flat(Outline *outline, const Node *node, Name name, int kind) {
    json_array_append_new(outline->symbols,
                          json_pack("{ss si so ss*}", "name", name.text, "kind", kind, "location",
                                    json_location(outline->query->file, node->span),
                                    "containerName", outline->container));
    outline->container = name.text;
}

// Leaves `outline` ready for the symbols inside. A pattern has no name, and editors refuse "".
static void add_symbol(Outline *outline, const Node *node, int kind) {
    Name name = symbol_name(node);
    if (!name.text || !*name.text) return;
    (outline->query->workspace->client.takes_nested_symbols ? add_nested : add_flat)(outline, node,
                                                                                     name, kind);
}

static void visit(void *context, Node *node);

static void visit_chain(Outline *outline, Node *node) {
    NodeList operands = {0};
    for (; node->kind == NODE_BINARY; node = node->operation.left)
        PUSH(outline->query->arena, operands, node->operation.right);
    visit(outline, node);
    while (operands.count)
        visit(outline, operands.items[--operands.count]);
}

static void visit(void *context, Node *node) {
    Outline inner = *(Outline *)context;
    int kind = symbol_kind(&inner, node);
    if (kind) add_symbol(&inner, node, kind);
    inner.parent = node;
    if (node->kind == NODE_BINARY)
        visit_chain(&inner, node);
    else
        node_each_child(node, visit, &inner);
}

json_t *answer_symbols(Query *query) {
    Outline outline = {query, .symbols = json_array()};
    node_each_child(file_tree(query->analysis, query->file)->body, visit, &outline);
    return outline.symbols;
}
