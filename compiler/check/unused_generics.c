// A generic declaration is checked for each list of types that it is used with. In one that is
// never used, only a name that is declared nowhere is wrong whatever the types would be.
#include "check/unused_generics.h"

#include "check/scope.h"
#include "check/types.h"
#include "check/unknown_names.h"

typedef struct {
    Checker *c;
    Table own_names; // declared anywhere inside it, or standing in a pattern
} Scan;

// A chain of operators may have any length.
static void each_child(Node *node, void (*visit)(void *, Node *), Scan *scan) {
    if (node->kind != NODE_BINARY) {
        node_each_child(node, visit, scan);
        return;
    }
    for (; node->kind == NODE_BINARY; node = node->operation.left)
        visit(scan, node->operation.right);
    visit(scan, node);
}

static void add_own_name(Scan *scan, Name name) {
    if (!name.text) return;
    // Of `def a.b()`, the `a` is what will be met as a name.
    table_entry(scan->c->arena, &scan->own_names, name.text, strcspn(name.text, "."))->value = scan;
}

static void find_pattern_names(void *context, Node *node) {
    if (!node) return;
    if (node->kind == NODE_NAME) add_own_name(context, node->name);
    each_child(node, find_pattern_names, context);
}

static void find_own_names(void *context, Node *node) {
    if (is_declaration(node) || node->kind == NODE_VARIANT) {
        add_own_name(context, node->declaration->name);
        find_pattern_names(context, node->declaration->pattern);
    }
    if (node->kind == NODE_FIELD) add_own_name(context, node->field.name);
    if (node->kind == NODE_TYPE_PARAMETER) add_own_name(context, node->type_parameter.name);
    if (node->kind == NODE_FOR) find_pattern_names(context, node->loop.pattern);
    if (node->kind == NODE_ARM) find_pattern_names(context, node->arm.pattern);
    each_child(node, find_own_names, context);
}

static bool is_known(const Scan *scan, const char *name, bool is_type) {
    Checker *c = scan->c;
    if (table_get(&scan->own_names, name) || find_type(&c->at, name)) return true;
    return is_type ? type_named(c->types, name) || is_array_name(name)
                   : find_value(c, &c->at, name) != NULL;
}

// The `a` of `a.b` may be no more than the start of a declared name.
static void find_unknown_names(void *context, Node *node) {
    Scan *scan = context;
    bool is_type = node->kind == NODE_TYPE_NAME;
    if (is_type || node->kind == NODE_NAME) {
        Name name = is_type ? node->type_name.name : node->name;
        if (!is_known(scan, name.text, is_type) && !table_get(&scan->c->namespaces, name.text))
            report_unknown_name(scan->c, name, is_type);
    }
    each_child(node, find_unknown_names, scan);
}

void check_unused_generics(Checker *c) {
    EACH (generic, c->generics) {
        if (generic.symbol->has_checked_body || generic.symbol->types.count) continue;
        Scan scan = {.c = c};
        c->at = generic.symbol->context;
        find_own_names(&scan, generic.statement);
        find_unknown_names(&scan, generic.statement);
    }
}
