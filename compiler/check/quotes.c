// Quotes: code values, open code, and the stages `render`, `vertex` and `fragment`.
//
// A closed quote is a Function. Open code is checked where it will be spliced, and its value is
// only a number, by which the splice chooses among the bodies.
#include "check/quotes.h"

#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/functions.h"
#include "check/quote.h"
#include "check/type_limits.h"
#include "check/types.h"

// Where the node's first word is, inside any brackets around it.
static Span opening_span(const Node *node) {
    const char *text = node->span.source->text;
    size_t start = node->span.start;
    while (node->is_bracketed && strchr("( \t\r\n#", text[start]))
        start += text[start] == '#' ? strcspn(text + start, "\r\n") : 1;
    size_t length = strspn(text + start, "abcdefghijklmnopqrstuvwxyz");
    return (Span){node->span.source, (int)start, (int)(start + (length ? length : 1))};
}

static Span quote_span(const Node *stage) {
    return (Span){stage->span.source, opening_span(stage).start, stage->operand->span.end};
}

Quote *enter_quote(Checker *c, Body *body) {
    Quote *quote = NEW(c->arena, Quote);
    *quote = (Quote){.outside = c->at, .function = body->function, .depth = depth_of(&c->at) + 1};
    c->at.body = body;
    c->at.quote = quote;
    c->at.loop = NULL;
    c->at.splice = NULL;
    return quote;
}

// Checks a quote's body. `node` is given the function, and comes after the quote's escapes.
static Ir *check_closed(Checker *c, const Node *code, Body *body, Ir *node) {
    const Quote *quote = enter_quote(c, body);
    check_body(c, body, code);
    c->at = quote->outside;
    node->function = body->function;
    if (node->kind == IR_FUNCTION || node->kind == IR_SHADER_CODE) {
        Type *result = body->function->result;
        TypeKind kind = node->kind == IR_FUNCTION ? TYPE_CODE : TYPE_SHADER_CODE;
        node->type = is_error(result)
                         ? result
                         : limited_type(c, type_of(c->types, kind, result), node->span);
    }
    return after(c, quote->escapes, node);
}

static Body *quote_body(Checker *c, FunctionKind kind, const char *name, Span span, Type *hint) {
    Body *body = NEW(c->arena, Body);
    body->function = function_create(c->program, kind, name, c->at.body->function, span);
    body->hint = hint;
    return body;
}

Body *shader_body(Checker *c, Stage stage, Span span, Type *hint) {
    const char *name = stage == STAGE_SPLICED ? "quote" : stages[stage].word;
    Body *body = quote_body(c, FUNCTION_SHADER, name, span, hint);
    body->function->stage = stage;
    return body;
}

static Ir *check_code(Checker *c, const Node *code, Span span, bool is_glsl, Type *hint) {
    if (is_shader(c->at.quote)) {
        Diagnostic *error = error_at(c, span, "a shader cannot make code");
        report_help(c->diagnostics, error, "build it on the host, and splice it in with `[…]`");
        return error_value(c, span);
    }
    Body *body = is_glsl ? shader_body(c, STAGE_SPLICED, span, hint)
                         : quote_body(c, FUNCTION_QUOTE, "quote", span, hint);
    return check_closed(c, code, body,
                        ir_create(c->program, is_glsl ? IR_SHADER_CODE : IR_FUNCTION, NULL, span));
}

static Ir *check_open(Checker *c, const Node *code, Span span, Type *hint) {
    OpenSplice *splice = c->at.splice;
    if (!splice) {
        Diagnostic *error = error_at(c, span, "open code must stand inside an open splice, `$[…]`");
        report_help(c->diagnostics, error,
                    "for code that is a value of its own, leave out the `$`");
        return error_value(c, span);
    }
    OpenQuote *quote = NEW(c->arena, OpenQuote);
    *quote = (OpenQuote){.splice = splice, .number = ++c->open_quote_count};
    Context outer = c->at;
    c->at = splice->site;
    c->at.open_quote = quote;
    if (hint && is_error(hint)) hint = NULL;
    quote->body = check_expression(c, code, hint);
    if (hint == c->types->unit)
        quote->body = discarded(c, quote->body);
    else if (hint && converts(c, quote->body->type, hint))
        quote->body = coerce(c, quote->body, hint);
    else if (stands_for_element(c, quote->body))
        quote->body = vertex_element(c, quote->body);
    c->at = outer;
    PUSH(c->arena, splice->quotes, quote);
    Type *result = hint && quote->body->type->kind == TYPE_NEVER ? hint : quote->body->type;
    Ir *number = ir_int(c->program, quote->number, span);
    number->type = is_error(result)
                       ? result
                       : limited_type(c, type_of(c->types, TYPE_OPEN_CODE, result), span);
    return number;
}

Ir *quote_argument(Checker *c, const Node *node, Type *parameter) {
    if (parameter->kind == TYPE_OPEN_CODE)
        return check_open(c, node, node->span, parameter->element);
    return check_code(c, node, node->span, parameter->kind == TYPE_SHADER_CODE, parameter->element);
}

Ir *check_quote(Checker *c, const Node *node, Type *expected) {
    expected = without_option(c, expected);
    bool wants_code = expected && is_code(expected);
    Type *hint = wants_code ? expected->element : NULL;
    if (node->quote.is_open) return check_open(c, node->quote.body, node->span, hint);
    Annotation annotation = node->quote.annotation;
    bool wants_glsl = wants_code && expected->kind == TYPE_SHADER_CODE;
    bool is_glsl = annotation == ANNOTATION_GLSL || (annotation == ANNOTATION_NONE && wants_glsl);
    return check_code(c, node->quote.body, node->span, is_glsl, hint);
}

static void refuse_annotation(Checker *c, const Node *quote, const char *keyword,
                              Annotation wrong) {
    if (quote->quote.annotation != wrong && !quote->quote.is_open) return;
    Diagnostic *error =
        error_at(c, quote->span, "`%s` takes %s", keyword,
                 wrong == ANNOTATION_JS ? "closed shader code" : "closed host code");
    report_help(c->diagnostics, error, "write `%s < … >`", keyword);
}

static Ir *check_render(Checker *c, const Node *node) {
    const Node *code = node->operand;
    Type *unit = c->types->unit;
    Ir *value = NULL;
    c->has_render = true;
    if (code->kind == NODE_QUOTE) {
        refuse_annotation(c, code, "render", ANNOTATION_GLSL);
        Body *body = quote_body(c, FUNCTION_RENDER, "render", quote_span(node), unit);
        value = check_closed(c, code->quote.body, body,
                             ir_create(c->program, IR_FUNCTION, NULL, code->span));
    } else {
        value = check_as(c, code, type_of(c->types, TYPE_CODE, unit));
    }
    return ir_unary(c->program, IR_RENDER, unit, node->span, value);
}

static bool always_reaches(const Ir *node, const Ir *target) {
    if (node->kind != IR_BLOCK) return node == target;
    EACH (operand, node->operands)
        if (always_reaches(operand, target)) return true;
    return false;
}

static Ir *check_vertex(Checker *c, const Node *node) {
    const Node *code = node->operand;
    Body *body = shader_body(c, STAGE_VERTEX, quote_span(node), c->types->unit);
    int error_count = c->diagnostics->errors.count;
    refuse_annotation(c, code, "vertex", ANNOTATION_JS);
    Ir *bind = check_closed(c, code->quote.body, body,
                            ir_create(c->program, IR_SHADER, c->types->unit, quote_span(node)));
    if (body->fragment && c->diagnostics->errors.count == error_count &&
        !always_reaches(body->function->body, body->fragment)) {
        Span span = body->fragment->span;
        Diagnostic *error = error_at(
            c, span, "`fragment` must run for every vertex, so it cannot be in a branch or loop");
        report_help(c->diagnostics, error, "put the branch inside the `fragment` quote");
    }
    return bind;
}

static void check_fragment_place(Checker *c, Span span) {
    const Body *vertex = c->at.body;
    if (vertex->function->stage != stages[STAGE_FRAGMENT].follows) {
        report_help(c->diagnostics,
                    error_at(c, span, "`fragment` must stand directly inside a `vertex` quote"),
                    "write `vertex < …; fragment < … > >`");
    } else if (vertex->fragment) {
        report_label(c->diagnostics,
                     error_at(c, span, "a `vertex` quote can have only one `fragment`"),
                     vertex->fragment->span, "the first is here");
    } else if (vertex->returns.count) {
        report_help(
            c->diagnostics,
            error_at(c, vertex->returns.items[0]->span,
                     "a vertex cannot `return` before its `fragment`"),
            "to hide a triangle, move its vertices off the screen, or `discard` its fragments");
    }
}

static Ir *check_fragment(Checker *c, const Node *node) {
    const Node *code = node->operand;
    check_fragment_place(c, opening_span(node));
    refuse_annotation(c, code, "fragment", ANNOTATION_JS);
    Ir *handover = ir_create(c->program, IR_NEXT_STAGE, c->types->unit, opening_span(node));
    c->at.body->fragment = handover;
    return check_closed(c, code->quote.body,
                        shader_body(c, STAGE_FRAGMENT, quote_span(node), c->types->unit), handover);
}

Ir *check_stage(Checker *c, const Node *node) {
    if (node->kind == NODE_RENDER) return check_render(c, node);
    if (node->operand->kind != NODE_QUOTE) return error_value(c, node->span);
    return node->kind == NODE_VERTEX ? check_vertex(c, node) : check_fragment(c, node);
}
