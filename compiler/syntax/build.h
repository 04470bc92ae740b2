// The grammar's actions: each makes one node, gives it its span, and enforces the depth limit.
#pragma once

#include "base/diagnostic.h"
#include "syntax/lexer.h"
#include "syntax/tree.h"

typedef struct {
    Arena *arena;
    const Source *source;
    Diagnostics *diagnostics;
    Span last_token;
    bool is_too_deep;    // parsing must stop
    NodeList statements; // the result
} Builder;

static inline Span span_of(const Builder *b, const Token *token) {
    return (Span){b->source, token->start, token->end};
}

static inline const char *spelling(const Builder *b, const Token *token) {
    return b->source->text + token->start;
}

static inline NodeList append(Builder *b, NodeList list, Node *node) {
    PUSH(b->arena, list, node);
    return list;
}

// build_expression.c
Node *start_node(Builder *b, NodeKind kind, int start, int end);
Node *finish_node(Builder *b, Node *node);
Node *build_list(Builder *b, NodeKind kind, NodeList items, int start, int end);
Node *bracket_node(Node *node, const Token *open, const Token *close);
void build_too_deep(Builder *b, Span span);
Name name_of(Builder *b, const Token *token);
Node *build_error(Builder *b, const Token *token);
Node *build_name(Builder *b, const Token *token);
Node *build_file(Builder *b, NodeList statements);
Node *build_block(Builder *b, const Token *open, NodeList statements, const Token *close);
Node *build_body(Builder *b, Node *statement);
Node *build_tuple(Builder *b, NodeList items);
Node *build_member(Builder *b, Node *object, const Token *name);
Node *build_part(Builder *b, Node *tuple, const Token *part);
Node *build_index(Builder *b, Node *object, Node *index, const Token *close);
Node *build_call(Builder *b, Node *callee, NodeList types, NodeList arguments, const Token *close);
Node *build_juxtaposition(Builder *b, Node *callee, NodeList arguments);
Node *build_macro(Builder *b, const Token *name, NodeList arguments, const Token *close);
Node *build_named(Builder *b, const Token *name, Node *value);
Node *build_unary(Builder *b, const Token *symbol, Node *operand);
Node *build_binary(Builder *b, Node *left, const Token *symbol, Node *right);
Node *build_assign(Builder *b, Node *left, const Token *symbol, Node *right);
Node *build_if(Builder *b, const Token *keyword, Node *condition, Node *then, Node *otherwise);
Node *build_juxtaposed_if(Builder *b, const Token *keyword, Node *condition, Node *then,
                          Node *otherwise);
Node *build_loop(Builder *b, const Token *keyword, Node *pattern, Node *subject, Node *body);
Node *build_match(Builder *b, const Token *keyword, Node *subject, NodeList arms,
                  const Token *close);
Node *build_arm(Builder *b, Node *pattern, Node *body);
Node *build_form(Builder *b, NodeKind kind, const Token *keyword, Node *operand);
Node *build_fun(Builder *b, const Token *keyword, NodeList parameters, Node *body);
Node *build_quote(Builder *b, const Token *open, NodeList statements, const Token *close);
Node *build_code_type(Builder *b, const Token *open, Node *type, const Token *close);
Node *build_escape(Builder *b, const Token *open, NodeList statements, const Token *close);

// build_literal.c
Node *build_int(Builder *b, const Token *token);
Node *build_float(Builder *b, const Token *token);
Node *build_bool(Builder *b, const Token *token);
Node *build_string(Builder *b, const Token *token);
// The decimal number at the start of `text`, or INT_MAX if it is larger.
int read_count(const char *text);
// The lines of comments from `start` to `end`, without their marks.
const char *comment_text(Builder *b, int start, int end);

// build_declaration.c
Name dotted_name(Builder *b, Name prefix, const Token *name);
Node *start_declaration(Builder *b, NodeKind kind, Name name, int end);
Node *build_var(Builder *b, const Token *first, Name name, Node *type, Node *value);
Node *build_var_pattern(Builder *b, const Token *first, Node *pattern, Node *type, Node *value);
Node *build_signature(Builder *b, Name name, NodeList type_parameters, NodeList parameters,
                      const Token *close);
Node *build_def(Builder *b, const Token *first, Node *signature, Node *result, Node *body);
Node *build_alias(Builder *b, const Token *first, const Token *name, NodeList type_parameters,
                  Node *type);
Node *build_opaque_type(Builder *b, const Token *first, const Token *name, Node *c_name);
Node *build_members(Builder *b, NodeKind kind, const Token *first, const Token *name,
                    NodeList type_parameters, NodeList members, const Token *close);
Node *build_variant(Builder *b, const Token *name, NodeList fields, const Token *last);
Node *build_field(Builder *b, const Token *name, Node *type, Node *default_value);
NodeList append_bare_word(Builder *b, NodeList parameters, const Token *word);
Node *build_type_parameter(Builder *b, const Token *name, NodeList bounds);
Node *build_visibility(Builder *b, const Token *keyword, Node *declaration);
Node *as_extern(Node *declaration);
Node *as_builtin(Node *declaration, NodeList keys);
Node *as_inout(Node *field);
Node *as_private(Builder *b, const Token *keyword, Node *field);
Node *build_import(Builder *b, const Token *keyword, Node *string);
Node *build_extern_directive(Builder *b, const Token *first, const Token *keyword, Node *string);
Node *refuse_javascript(Builder *b, const Token *keyword, const Node *type);

// build_type.c
Node *build_type_name(Builder *b, const Token *name, NodeList arguments, const Token *last);
NodeList append_type(Builder *b, NodeList terms, Node *term);
NodeList append_option(Builder *b, NodeList terms, const Token *question_mark);
Node *build_applied_type(Builder *b, NodeList terms);
Node *build_product_type(Builder *b, NodeList items);
Node *build_bracketed_type(Builder *b, const Token *open, NodeList items, const Token *close);
Node *build_function_type(Builder *b, NodeList terms, Node *result);
Node *build_thunk_type(Builder *b, const Token *first, Node *result);
Node *refuse_union(Builder *b, const Token *bar);
