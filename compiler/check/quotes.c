// Quotes, escapes, open code and macros.
//
// A closed quote is a Function. An escape is checked just outside the quote that it leaves, and
// its value is kept in a variable that is set before that quote; the escape is then that variable.
// Open code is checked where it will be spliced, and its value is only a number, by which the
// splice chooses among the bodies.
#include "check/checker.h"

struct Quote {
    Context outside;
    Function *function;
    int depth;      // 1 for an outermost quote
    IrList escapes; // run just before the quote is evaluated
};

struct OpenQuote {
    OpenSplice *splice;
    int number;
    Ir *body;
};

// An escape inside open code, which runs only if that code is chosen.
typedef struct {
    Ir *node; // an IR_CHOOSE, still without operands
    const OpenQuote *quote;
    Ir *value;
} Guard;

struct OpenSplice {
    Context site;
    int depth; // of the quote before which the choice is made
    LIST(OpenQuote *) quotes;
    LIST(Guard) guards;
};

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

static int depth_of(const Context *context) {
    return context->quote ? context->quote->depth : 0;
}

static bool is_shader(const Quote *quote) {
    return quote && quote->function->kind >= FUNCTION_VERTEX;
}

static int levels_to_host(const Checker *c) {
    int levels = 0;
    for (const Quote *quote = c->at.quote; is_shader(quote); quote = quote->outside.quote)
        levels++;
    return levels;
}

// Checks a quote's body. `node` is given the function, and comes after the quote's escapes.
static Ir *check_closed(Checker *c, const Node *code, Body *body, Ir *node) {
    Quote *quote = NEW(c->arena, Quote);
    *quote = (Quote){.outside = c->at, .function = body->function, .depth = depth_of(&c->at) + 1};
    c->at.body = body;
    c->at.quote = quote;
    c->at.loop = NULL;
    c->at.splice = NULL;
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

static Ir *check_code(Checker *c, const Node *code, Span span, bool is_glsl, Type *hint) {
    if (is_shader(c->at.quote)) {
        Diagnostic *error = error_at(c, span, "a shader cannot make code");
        report_help(c->diagnostics, error, "build it on the host, and splice it in with `[…]`");
        return error_value(c, span);
    }
    Body *body =
        quote_body(c, is_glsl ? FUNCTION_SHADER_CODE : FUNCTION_QUOTE, "quote", span, hint);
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
    if (expected && is_option(c, expected)) expected = expected->arguments.items[0];
    bool wants_code = expected && expected->kind >= TYPE_CODE && expected->kind <= TYPE_OPEN_CODE;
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
    Body *body = quote_body(c, FUNCTION_VERTEX, "vertex", quote_span(node), c->types->unit);
    int error_count = c->diagnostics->errors.count;
    refuse_annotation(c, code, "vertex", ANNOTATION_JS);
    Ir *bind = check_closed(c, code->quote.body, body,
                            ir_create(c->program, IR_VERTEX, c->types->unit, quote_span(node)));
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
    if (vertex->function->kind != FUNCTION_VERTEX) {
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
    Ir *handover = ir_create(c->program, IR_FRAGMENT, c->types->unit, opening_span(node));
    c->at.body->fragment = handover;
    return check_closed(
        c, code->quote.body,
        quote_body(c, FUNCTION_FRAGMENT, "fragment", quote_span(node), c->types->unit), handover);
}

Ir *check_stage(Checker *c, const Node *node) {
    if (node->kind == NODE_RENDER) return check_render(c, node);
    if (node->operand->kind != NODE_QUOTE) return error_value(c, node->span);
    return node->kind == NODE_VERTEX ? check_vertex(c, node) : check_fragment(c, node);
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
