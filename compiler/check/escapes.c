// Escapes, splices and macros.
//
// An escape is checked just outside the quote that it leaves, and its value is kept in a variable
// that is set before that quote. The escape is then that variable, and a splice runs it.
#include "check/escapes.h"

#include "check/calls.h"
#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/quote.h"
#include "check/visibility.h"

static int levels_to_host(const Checker *c) {
    int levels = 0;
    for (const Quote *quote = c->at.quote; is_shader(quote); quote = quote->outside.quote)
        levels++;
    return levels;
}

// An escape while its operand is being checked. With no quote to leave, it runs where it stands.
typedef struct {
    Context *inside;
    Quote *quote;
    int slot; // among the quote's escapes, taken early so that they stay in written order
} Escape;

static Escape begin_escape(Checker *c, int levels) {
    Escape escape = {.inside = NEW(c->arena, Context)};
    *escape.inside = c->at;
    if (!levels) return escape;
    escape.quote = c->at.quote;
    while (--levels)
        escape.quote = escape.quote->outside.quote;
    escape.slot = escape.quote->escapes.count;
    PUSH(c->arena, escape.quote->escapes, NULL);
    c->at = escape.quote->outside;
    c->at.escaped_by = escape.inside;
    return escape;
}

static Ir *guarded(Checker *c, const Escape *escape, Ir *value) {
    int depth = escape->quote->depth;
    for (OpenQuote *open = escape->inside->open_quote;
         open && depth_of(&open->splice->site) >= depth; open = open->splice->site.open_quote) {
        if (open->splice->depth > depth) continue; // not chosen yet
        Ir *node = ir_create(c->program, IR_CHOOSE, value->type, value->span);
        PUSH(c->arena, open->splice->guards, ((Guard){node, open, value}));
        value = node;
    }
    return value;
}

// Gives the value as the code inside the quote sees it.
static Ir *end_escape(Checker *c, const Escape *escape, Ir *value, const char *name, Span span) {
    if (escape->quote) {
        IrList setting = {0};
        value = guarded(c, escape, value);
        if (type_is_empty(value->type)) {
            escape->quote->escapes.items[escape->slot] = value;
            value = unit_value(c, span);
        } else {
            value = hold(c, &setting, name, value);
            if (value->kind == IR_VARIABLE) value->variable->is_escape = true;
            escape->quote->escapes.items[escape->slot] = setting.items[0];
            value->span = value->variable->span = span;
        }
    }
    c->at = *escape->inside;
    return value;
}

static OpenSplice *begin_open_splice(Checker *c, const Escape *escape) {
    OpenSplice *splice = NEW(c->arena, OpenSplice);
    splice->site = *escape->inside;
    splice->depth = escape->quote ? escape->quote->depth : depth_of(escape->inside) + 1;
    c->at.splice = splice;
    return splice;
}

static bool is_choosable(const OpenQuote *quote, const Type *choice) {
    return quote->body->type == choice->element || quote->body->type->kind == TYPE_NEVER;
}

// Fills in an IR_CHOOSE: with the quotes' bodies, or for a guard with its value and zeroes.
static void add_choices(Checker *c, Ir *node, const OpenSplice *splice, const Ir *choice,
                        const Guard *guard) {
    ir_add(c->program, node, duplicate(c, choice));
    EACH (quote, splice->quotes) {
        if (!is_choosable(quote, choice->type)) continue;
        Ir *value = quote->body;
        if (guard)
            value = guard->quote == quote ? guard->value
                                          : ir_create(c->program, IR_ZERO, node->type, node->span);
        ir_add(c->program, node, ir_int(c->program, quote->number, node->span));
        ir_add(c->program, node, value);
    }
}

static Ir *splice_open(Checker *c, const OpenSplice *splice, Ir *choice, Span span) {
    IrList before = {0};
    if (choice->kind != IR_VARIABLE) choice = hold(c, &before, "choice", choice);
    Ir *node = ir_create(c->program, IR_CHOOSE, choice->type->element, span);
    add_choices(c, node, splice, choice, NULL);
    if (node->operands.count == 1) {
        Diagnostic *error = error_at(c, span, "this splice holds no open code of its own");
        report_help(c->diagnostics, error,
                    "open code can be spliced only by the `$[…]` that it is written in");
    }
    EACH (guard, splice->guards)
        add_choices(c, guard.node, splice, choice, &guard);
    return after(c, before, node);
}

static const char *misuse_of_code(Checker *c, const Type *type, const char **help) {
    if (type->kind == TYPE_OPEN_CODE) {
        *help = "it can only be spliced, by the `$[…]` that it is written in";
        return "open code cannot run on its own";
    }
    if (type->kind == TYPE_CODE && is_shader(c->at.quote)) {
        *help = "make it `glsl<…>`, or run it on the host and carry its value in: `%[!code]`";
        return "host code cannot run in a shader";
    }
    *help = "splice it into a `vertex`, `fragment` or `glsl` quote";
    return type->kind == TYPE_SHADER_CODE && !is_shader(c->at.quote)
               ? "shader code cannot run on the host"
               : NULL;
}

// Runs or splices closed code.
Ir *run_code(Checker *c, Ir *code, Span span) {
    const char *help = NULL;
    const char *problem = misuse_of_code(c, code->type, &help);
    if (!problem)
        return read_stored(c, ir_unary(c->program, IR_APPLY, code->type->element, span, code));
    report_help(c->diagnostics, error_at(c, span, "%s", problem), "%s", help);
    return error_value(c, span);
}

static bool is_closed_code(const Type *type) {
    return type->kind == TYPE_CODE || type->kind == TYPE_SHADER_CODE;
}

// The code that a splice here would like, with any result unless one is expected.
static Type *wanted_code(Checker *c, EscapeKind kind, Type *expected) {
    TypeKind closed = is_shader(c->at.quote) ? TYPE_SHADER_CODE : TYPE_CODE;
    return type_of(c->types, kind == ESCAPE_OPEN ? TYPE_OPEN_CODE : closed,
                   expected ? expected : c->types->error);
}

static Ir *check_persist(Checker *c, const Node *node, Type *expected) {
    Escape escape = begin_escape(c, node->escape.levels);
    Ir *value = check_expression(c, node->escape.body, expected);
    bool wants_array = expected && expected->kind == TYPE_ARRAY;
    if (stands_for_element(c, value) && !wants_array) value = vertex_element(c, value);
    return end_escape(c, &escape, value, name_for(value, "carried"), node->span);
}

static Ir *check_splice(Checker *c, const Node *node, Type *expected) {
    EscapeKind kind = node->escape.kind;
    Type *wanted = wanted_code(c, kind, expected);
    int to_host = levels_to_host(c);
    Escape escape = begin_escape(c, node->escape.levels > to_host ? node->escape.levels : to_host);
    const OpenSplice *splice = kind == ESCAPE_OPEN ? begin_open_splice(c, &escape) : NULL;
    Ir *code = check_value(c, node->escape.body, wanted);
    code = end_escape(c, &escape, code, name_for(code, splice ? "choice" : "code"), node->span);
    if (splice && code->type->kind == TYPE_OPEN_CODE)
        return splice_open(c, splice, code, node->span);
    if (!splice && is_closed_code(code->type)) return run_code(c, code, node->span);
    if (is_error(code->type)) return code;
    Diagnostic *error =
        error_at(c, node->span, "`%s` splices %s, but this is %s", splice ? "$[…]" : "[…]",
                 splice ? "open code" : "code", describe(c, code->type));
    if (is_closed_code(code->type))
        report_help(c->diagnostics, error, "write the code as `$<…>`, or splice it with `[…]`");
    else
        report_help(c->diagnostics, error, "to carry a value in, write `%%[…]`");
    return error_value(c, node->span);
}

Ir *check_escape(Checker *c, const Node *node, Type *expected) {
    int levels = node->escape.levels, depth = depth_of(&c->at);
    if (levels <= depth)
        return node->escape.kind == ESCAPE_PERSIST ? check_persist(c, node, expected)
                                                   : check_splice(c, node, expected);
    Diagnostic *error =
        depth ? error_at(c, node->span, "this escape leaves %d quotes, but stands in only %d",
                         levels, depth)
              : error_at(c, node->span, "this escape is not inside a quote");
    if (!depth && node->escape.kind == ESCAPE_SPLICE)
        report_help(c->diagnostics, error,
                    "an array is written `array(1, 2)`, and an index `a[i]`, with no space");
    return error_value(c, node->span);
}

Ir *check_macro(Checker *c, const Node *node) {
    const Node *callee = node->call.callee;
    const Symbol *symbol = find_callee(c, callee->name.text);
    int levels = symbol ? depth_of(&c->at) - depth_of(&symbol->context) : 0;
    if (symbol && is_shader(c->at.quote)) levels = levels_to_host(c);
    Escape escape = begin_escape(c, levels);
    const OpenSplice *splice = begin_open_splice(c, &escape);
    Ir *code = end_escape(c, &escape, check_call(c, node, NULL), "expansion", node->span);
    if (code->type->kind == TYPE_OPEN_CODE) return splice_open(c, splice, code, node->span);
    if (is_closed_code(code->type)) return run_code(c, code, node->span);
    if (is_error(code->type)) return code;
    Diagnostic *error = error_at(c, node->span, "a macro must give code, but `%s` gives %s",
                                 callee->name.text, describe(c, code->type));
    report_help(c->diagnostics, error, "to call it as a function, leave out the `@`");
    return error_value(c, node->span);
}
