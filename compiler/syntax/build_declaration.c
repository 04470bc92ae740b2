// Nodes for declarations and their parts. A declaration starts at its `first` token, which also
// carries its documentation.
#include "syntax/build.h"

static const char *documentation_of(Builder *b, const Token *token) {
    if (!token->documentation) return NULL;
    return comment_text(b, token->start - token->documentation, token->start);
}

static int count_dots(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += *text == '.';
    return count;
}

// The limit also keeps the copying below from growing with the square of the source's length.
Name dotted_name(Builder *b, Name prefix, const Token *name) {
    Span span = {b->source, prefix.span.start, name->end};
    if (count_dots(prefix.text) == MAX_NAME_DOTS) {
        report(b->diagnostics, span, "a name may have at most %d dots", MAX_NAME_DOTS);
        return name_of(b, name);
    }
    int length = name->end - name->start;
    return (Name){arena_format(b->arena, "%s.%.*s", prefix.text, length, spelling(b, name)), span};
}

Node *start_declaration(Builder *b, NodeKind kind, Name name, int end) {
    Node *node = start_node(b, kind, name.span.start, end);
    node->declaration = NEW(b->arena, Declaration);
    node->declaration->name = name;
    return node;
}

static Node *finish_declaration(Builder *b, const Token *first, Node *node) {
    Declaration *declaration = node->declaration;
    const Node *last = declaration->value ? declaration->value : declaration->type;
    if (last) node->span.end = last->span.end;
    node->span.start = first->start;
    declaration->documentation = documentation_of(b, first);
    finish_node(b, node); // which stops the parser, rather than take the declaration away
    return node;
}

Node *build_var(Builder *b, const Token *first, Name name, Node *type, Node *value) {
    Node *node = start_declaration(b, NODE_VAR, name, name.span.end);
    node->declaration->type = type;
    node->declaration->value = value;
    return finish_declaration(b, first, node);
}

Node *build_var_pattern(Builder *b, const Token *first, Node *pattern, Node *type, Node *value) {
    if (pattern->kind == NODE_NAME) return build_var(b, first, pattern->name, type, value);
    Node *node = build_var(b, first, (Name){NULL, pattern->span}, type, value);
    node->declaration->pattern = pattern;
    return finish_declaration(b, first, node);
}

Node *build_signature(Builder *b, Name name, NodeList type_parameters, NodeList parameters,
                      const Token *close) {
    Node *node = start_declaration(b, NODE_DEF, name, close->end);
    node->declaration->type_parameters = type_parameters;
    node->declaration->members = parameters;
    return node;
}

Node *build_def(Builder *b, const Token *first, Node *signature, Node *result, Node *body) {
    signature->declaration->type = result;
    signature->declaration->value = body ? build_body(b, body) : NULL;
    return finish_declaration(b, first, signature);
}

Node *build_alias(Builder *b, const Token *first, const Token *name, NodeList type_parameters,
                  Node *type) {
    Node *node = start_declaration(b, NODE_ALIAS, name_of(b, name), name->end);
    node->declaration->type_parameters = type_parameters;
    node->declaration->type = type;
    return finish_declaration(b, first, node);
}

Node *build_opaque_type(Builder *b, const Token *first, const Token *name, Node *c_name) {
    Node *node = start_declaration(b, NODE_ALIAS, name_of(b, name), name->end);
    node->declaration->value = c_name;
    return finish_declaration(b, first, node);
}

Node *build_members(Builder *b, NodeKind kind, const Token *first, const Token *name,
                    NodeList type_parameters, NodeList members, const Token *close) {
    Node *node = start_declaration(b, kind, name_of(b, name), close->end);
    node->declaration->type_parameters = type_parameters;
    node->declaration->members = members;
    return finish_declaration(b, first, node);
}

Node *build_variant(Builder *b, const Token *name, NodeList fields, const Token *last) {
    return build_members(b, NODE_VARIANT, name, name, (NodeList){0}, fields, last);
}

Node *build_field(Builder *b, const Token *name, Node *type, Node *default_value) {
    const Node *last = default_value ? default_value : type;
    Node *node = start_node(b, NODE_FIELD, name->start, last ? last->span.end : name->end);
    node->field.name = name_of(b, name);
    node->field.type = type;
    node->field.default_value = default_value;
    node->field.documentation = documentation_of(b, name);
    return finish_node(b, node);
}

// In `fun a:Int Array -> …` the word goes on with a type. In `fun a b -> …` it is a parameter.
NodeList append_bare_word(Builder *b, NodeList parameters, const Token *word) {
    Node *last = parameters.count ? LAST(parameters) : NULL;
    if (!last || last->kind != NODE_FIELD || !last->field.type) {
        if (word->kind != TOKEN_NAME)
            report(b->diagnostics, span_of(b, word), "expected a parameter's name, found `?`");
        return append(b, parameters, build_field(b, word, NULL, NULL));
    }
    NodeList terms = append(b, (NodeList){0}, last->field.type);
    terms = word->kind == TOKEN_NAME
                ? append_type(b, terms, build_type_name(b, word, (NodeList){0}, word))
                : append_option(b, terms, word);
    last->field.type = build_applied_type(b, terms);
    last->span.end = word->end;
    LAST(parameters) = finish_node(b, last);
    return parameters;
}

Node *build_type_parameter(Builder *b, const Token *name, NodeList bounds) {
    int end = bounds.count ? LAST(bounds)->span.end : name->end;
    Node *node = start_node(b, NODE_TYPE_PARAMETER, name->start, end);
    node->type_parameter.name = name_of(b, name);
    node->type_parameter.bounds = bounds;
    return finish_node(b, node);
}

Node *build_visibility(Builder *b, const Token *keyword, Node *declaration) {
    declaration->declaration->is_private = keyword->kind == TOKEN_PRIVATE;
    declaration->declaration->is_export = keyword->kind == TOKEN_EXPORT;
    return finish_declaration(b, keyword, declaration);
}

Node *as_extern(Node *declaration) {
    declaration->declaration->is_extern = true;
    return declaration;
}

Node *as_builtin(Node *declaration, NodeList keys) {
    declaration->declaration->is_builtin = true;
    declaration->declaration->keys = keys;
    return declaration;
}

Node *as_inout(Node *field) {
    field->field.is_inout = true;
    return field;
}

Node *as_private(Builder *b, const Token *keyword, Node *field) {
    field->field.is_private = true;
    field->field.documentation = documentation_of(b, keyword);
    return field;
}

Node *build_import(Builder *b, const Token *keyword, Node *string) {
    Node *node = start_node(b, NODE_IMPORT, keyword->start, string->span.end);
    node->directive.string = string;
    return node;
}

Node *build_extern_directive(Builder *b, const Token *first, const Token *keyword, Node *string) {
    Node *node = build_import(b, first, string);
    Name name = name_of(b, keyword);
    node->kind = NODE_EXTERN;
    node->directive.keyword = name;
    if (!same_text(name.text, "header") && !same_text(name.text, "source") &&
        !same_text(name.text, "package")) {
        report(b->diagnostics, name.span, "expected `header`, `source` or `package`");
        node->kind = NODE_ERROR;
    }
    return node;
}

Node *refuse_javascript(Builder *b, const Token *keyword, const Node *type) {
    Node *node = start_node(b, NODE_ERROR, keyword->start, type->span.end);
    Diagnostic *error = report(b->diagnostics, node->span,
                               "this `extern` binds JavaScript, but SSC programs are native");
    report_help(b->diagnostics, error,
                "`Math.*` and `Date.now` need no `extern`; bind C with "
                "`extern def cbrt(x: Float): Float` or `extern var EOF: Int`");
    return node;
}
