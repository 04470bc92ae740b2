// Nodes for expressions, and what every kind of node shares.
#include "syntax/build.h"

#include <string.h>

Node *start_node(Builder *b, NodeKind kind, int start, int end) {
    Node *node = NEW(b->arena, Node);
    node->kind = kind;
    node->span = (Span){b->source, start, end};
    return node;
}

void build_too_deep(Builder *b, Span span) {
    if (b->is_too_deep) return;
    b->is_too_deep = true;
    Diagnostic *error =
        report(b->diagnostics, span, "this is nested more than %d deep", MAX_TREE_DEPTH);
    report_help(b->diagnostics, error, "give some of its parts names, with `var` or `def`");
}

static void measure_child(void *context, Node *child) {
    Node *parent = context;
    bool continues_chain = parent->kind == NODE_BINARY && child->kind == NODE_BINARY &&
                           child == parent->operation.left;
    int depth = child->depth + !continues_chain;
    if (depth > parent->depth) parent->depth = (short)depth;
}

Node *finish_node(Builder *b, Node *node) {
    node_each_child(node, measure_child, node);
    if (node->depth <= MAX_TREE_DEPTH) return node;
    build_too_deep(b, node->span);
    return start_node(b, NODE_ERROR, node->span.start, node->span.end);
}

// What starts on a later line than its bracket is placed there, as a block's statements are.
Node *bracket_node(Node *node, const Token *open, const Token *close) {
    const Source *source = node->span.source;
    node->is_bracketed = true;
    if (source_line(source, open->start) == source_line(source, node->span.start))
        node->span.start = open->start;
    node->span.end = close->end;
    return node;
}

static Name name_between(Builder *b, int start, int end) {
    const char *text = arena_copy_text(b->arena, b->source->text + start, (size_t)(end - start));
    return (Name){text, {b->source, start, end}};
}

Name name_of(Builder *b, const Token *token) {
    switch (token->kind) {
    case TOKEN_OPERATOR_NAME: return name_between(b, token->start + 1, token->end - 1);
    case TOKEN_MACRO: return name_between(b, token->start + 1, token->end);
    case TOKEN_UPDATE: return name_between(b, token->start, token->end - 1);
    default: return name_between(b, token->start, token->end);
    }
}

Node *build_error(Builder *b, const Token *token) {
    return start_node(b, NODE_ERROR, token->start, token->end);
}

Node *build_name(Builder *b, const Token *token) {
    Node *node = start_node(b, NODE_NAME, token->start, token->end);
    node->name = name_of(b, token);
    return node;
}

Node *build_list(Builder *b, NodeKind kind, NodeList items, int start, int end) {
    Node *node = start_node(b, kind, start, end);
    node->items = items;
    return finish_node(b, node);
}

// The file's own block is not a level of nesting that its writer sees.
Node *build_file(Builder *b, NodeList statements) {
    Node *node = start_node(b, NODE_BLOCK, 0, b->source->length);
    node->items = statements;
    return node;
}

static bool needs_block(const Node *statement) {
    return statement->kind >= NODE_VAR && statement->kind <= NODE_EXTERN;
}

Node *build_block(Builder *b, const Token *open, NodeList statements, const Token *close) {
    if (statements.count == 1 && !needs_block(statements.items[0]))
        return bracket_node(statements.items[0], open, close);
    return build_list(b, NODE_BLOCK, statements, open->start, close->end);
}

Node *build_body(Builder *b, Node *statement) {
    if (!needs_block(statement)) return statement;
    NodeList alone = append(b, (NodeList){0}, statement);
    return build_list(b, NODE_BLOCK, alone, statement->span.start, statement->span.end);
}

Node *build_tuple(Builder *b, NodeList items) {
    // `a, b = b, a` and `var a = 1, b = 2` would be tuples that hold an assignment.
    EACH (item, items) {
        if (item->kind != NODE_ASSIGN || item->is_bracketed) continue;
        Diagnostic *error =
            report(b->diagnostics, item->span, "an assignment cannot stand by a `,`");
        report_help(b->diagnostics, error,
                    "separate statements with `;`, and put brackets around a tuple: `t = (1, 2)`");
        break;
    }
    return build_list(b, NODE_TUPLE, items, items.items[0]->span.start, LAST(items)->span.end);
}

Node *build_member(Builder *b, Node *object, const Token *name) {
    Node *node = start_node(b, NODE_MEMBER, object->span.start, name->end);
    node->member.object = object;
    node->member.name = name_of(b, name);
    return finish_node(b, node);
}

Node *build_part(Builder *b, Node *tuple, const Token *part) {
    Node *node = start_node(b, NODE_PART, tuple->span.start, part->end);
    node->part.tuple = tuple;
    node->part.index = read_count(spelling(b, part) + 1);
    return finish_node(b, node);
}

Node *build_index(Builder *b, Node *object, Node *index, const Token *close) {
    if (close->end - close->start > 1)
        report(b->diagnostics, span_of(b, close), "an index cannot be followed by a number");
    Node *node = start_node(b, NODE_INDEX, object->span.start, close->end);
    node->index.object = object;
    node->index.index = index;
    return finish_node(b, node);
}

// A call without a closing bracket is juxtaposed.
Node *build_call(Builder *b, Node *callee, NodeList types, NodeList arguments, const Token *close) {
    int end = close ? close->end : LAST(arguments)->span.end;
    Node *node = start_node(b, NODE_CALL, callee->span.start, end);
    node->call.callee = callee;
    node->call.type_arguments = types;
    node->call.arguments = arguments;
    node->call.is_juxtaposed = !close;
    return finish_node(b, node);
}

Node *build_juxtaposition(Builder *b, Node *callee, NodeList arguments) {
    return build_call(b, callee, (NodeList){0}, arguments, NULL);
}

Node *build_macro(Builder *b, const Token *name, NodeList arguments, const Token *close) {
    Node *node = build_call(b, build_name(b, name), (NodeList){0}, arguments, close);
    if (node->kind == NODE_CALL) node->kind = NODE_MACRO;
    return node;
}

Node *build_named(Builder *b, const Token *name, Node *value) {
    Node *node = start_node(b, NODE_NAMED, name->start, value ? value->span.end : name->end);
    node->named.name = name_of(b, name);
    node->named.value = value;
    return finish_node(b, node);
}

static Node *operation(Builder *b, NodeKind kind, Node *left, const Token *symbol, Node *right) {
    Node *node = start_node(b, kind, left ? left->span.start : symbol->start, right->span.end);
    node->operation.left = left;
    node->operation.symbol = name_of(b, symbol);
    node->operation.right = right;
    return finish_node(b, node);
}

Node *build_unary(Builder *b, const Token *symbol, Node *operand) {
    return operation(b, NODE_UNARY, NULL, symbol, operand);
}

Node *build_binary(Builder *b, Node *left, const Token *symbol, Node *right) {
    return operation(b, NODE_BINARY, left, symbol, right);
}

Node *build_assign(Builder *b, Node *left, const Token *symbol, Node *right) {
    return operation(b, NODE_ASSIGN, left, symbol, right);
}

Node *build_if(Builder *b, const Token *keyword, Node *condition, Node *then, Node *otherwise) {
    Node *node = start_node(b, NODE_IF, keyword->start, (otherwise ? otherwise : then)->span.end);
    node->branch.condition = condition;
    node->branch.then = then;
    node->branch.otherwise = otherwise;
    return finish_node(b, node);
}

Node *build_juxtaposed_if(Builder *b, const Token *keyword, Node *condition, Node *then,
                          Node *otherwise) {
    Node *node = build_if(b, keyword, condition, then, otherwise);
    node->branch.is_juxtaposed = true;
    return node;
}

Node *build_loop(Builder *b, const Token *keyword, Node *pattern, Node *subject, Node *body) {
    Node *node = start_node(b, pattern ? NODE_FOR : NODE_WHILE, keyword->start, body->span.end);
    node->loop.pattern = pattern;
    node->loop.subject = subject;
    node->loop.body = body;
    return finish_node(b, node);
}

Node *build_match(Builder *b, const Token *keyword, Node *subject, NodeList arms,
                  const Token *close) {
    Node *node = start_node(b, NODE_MATCH, keyword->start, close->end);
    node->match.subject = subject;
    node->match.arms = arms;
    return finish_node(b, node);
}

Node *build_arm(Builder *b, Node *pattern, Node *body) {
    Node *node = start_node(b, NODE_ARM, pattern->span.start, body->span.end);
    node->arm.pattern = pattern;
    node->arm.body = body;
    return finish_node(b, node);
}

Node *build_form(Builder *b, NodeKind kind, const Token *keyword, Node *operand) {
    Node *node = start_node(b, kind, keyword->start, operand ? operand->span.end : keyword->end);
    node->operand = operand;
    return finish_node(b, node);
}

Node *build_fun(Builder *b, const Token *keyword, NodeList parameters, Node *body) {
    Node *node = start_node(b, NODE_FUN, keyword->start, body->span.end);
    node->fun.parameters = parameters;
    node->fun.body = body;
    return finish_node(b, node);
}

static Node *quoted(Builder *b, NodeKind kind, const Token *open, Node *body, const Token *close) {
    const char *text = spelling(b, open);
    Node *node = start_node(b, kind, open->start, close->end);
    node->quote.body = body;
    node->quote.is_open = *text == '$';
    text += node->quote.is_open;
    if (*text != '<') node->quote.annotation = *text == 'j' ? ANNOTATION_JS : ANNOTATION_GLSL;
    return finish_node(b, node);
}

Node *build_quote(Builder *b, const Token *open, NodeList statements, const Token *close) {
    return quoted(b, NODE_QUOTE, open,
                  build_list(b, NODE_BLOCK, statements, open->end, close->start), close);
}

Node *build_code_type(Builder *b, const Token *open, Node *type, const Token *close) {
    return quoted(b, NODE_TYPE_CODE, open, type, close);
}

// The number of stages may stand at either end: `2[e]` or `[e]2`.
static int escape_levels(Builder *b, const Token *open, const Token *close) {
    const char *before = spelling(b, open) + strspn(spelling(b, open), "%$");
    bool has_before = *before != '[';
    bool has_after = close->end - close->start > 1;
    if (!has_before && !has_after) return 1;
    if (has_before && has_after)
        report(b->diagnostics, span_of(b, close), "this escape already has a number of stages");

    int levels = read_count(has_before ? before : spelling(b, close) + 1);
    if (levels >= 1 && levels <= MAX_TREE_DEPTH) return levels;
    report(b->diagnostics, span_of(b, has_before ? open : close),
           "an escape goes back between 1 and %d stages", MAX_TREE_DEPTH);
    return 1;
}

Node *build_escape(Builder *b, const Token *open, NodeList statements, const Token *close) {
    Node *node = start_node(b, NODE_ESCAPE, open->start, close->end);
    Node *body = statements.count == 1
                     ? build_body(b, statements.items[0])
                     : build_list(b, NODE_BLOCK, statements, open->end, close->start);
    node->escape.body = body;
    node->escape.levels = escape_levels(b, open, close);
    if (*spelling(b, open) == '%') node->escape.kind = ESCAPE_PERSIST;
    if (*spelling(b, open) == '$') node->escape.kind = ESCAPE_OPEN;

    if (node->escape.kind == ESCAPE_SPLICE && (statements.count == 0 || body->kind == NODE_TUPLE)) {
        Diagnostic *error =
            report(b->diagnostics, node->span, "`[ ]` splices code, and is no array");
        report_help(b->diagnostics, error,
                    "write `array(1, 2)`, or `array{Int}()` for an empty one");
    }
    return finish_node(b, node);
}
