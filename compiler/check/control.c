// Branches and loops.
#include "check/control.h"

#include "check/convert.h"
#include "check/entries.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/members.h"
#include "check/patterns.h"
#include "check/scope.h"
#include "check/visibility.h"
#include "check/widen.h"

static void report_disagreement(Checker *c, const Ir *first, const Ir *other, const char *what) {
    Diagnostic *error = error_at(c, other->span, "this %s is %s, but an earlier one is %s", what,
                                 describe(c, other->type), describe(c, first->type));
    report_label(c->diagnostics, error, first->span, "%s", describe(c, first->type));
    help_with_mismatch(c, error, other->type, first->type);
}

// The type that all convert to. If one gives no value, the whole gives none.
static Type *join(Checker *c, const Alternative *items, int count, Type *expected,
                  const char *what) {
    bool all_convert = expected && !is_error(expected), all_leave = true;
    for (int i = 0; i < count; i++) {
        Type *type = items[i].value->type;
        if (type->kind == TYPE_VOID) return type;
        all_convert = all_convert && converts(c, type, expected);
        all_leave &= type->kind == TYPE_NEVER;
    }
    if (all_leave) return c->types->never;
    if (all_convert || expected == c->types->unit) return expected;
    const Ir *first = items[0].value;
    Type *joined = first->type;
    for (int i = 1; i < count; i++) {
        Type *common = common_type(c, joined, items[i].value->type);
        if (!common) {
            report_disagreement(c, first, items[i].value, what);
            return c->types->error;
        }
        if (common == items[i].value->type && common != joined) first = items[i].value;
        joined = common;
    }
    return joined;
}

// Code does not convert, so a quote must know from the start what the others give.
static Type *hint_for(Type *expected, Type *found, bool has_waited) {
    if (!found || (expected && !(is_code(expected) && is_error(expected->element))))
        return expected;
    return has_waited || is_code(found) ? found : expected;
}

// Checks each item in its own context, and converts all to the type that it gives.
Type *check_alternatives(Checker *c, Alternative *items, int count, Type *expected,
                         const char *what) {
    Context outer = c->at;
    Type *found = NULL;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < count; i++) {
            c->at = items[i].context;
            if (!items[i].value) {
                if (!expected && round == 0 && needs_expected_type(c, items[i].node)) continue;
                items[i].value =
                    check_expression(c, items[i].node, hint_for(expected, found, round));
            }
            Type *type = items[i].value->type;
            if (!expected && type->kind == TYPE_VOID) expected = type;
            if (type_is_empty(type)) continue;
            Type *common = found ? common_type(c, found, type) : type;
            if (common || is_wider_code(c, type, found)) found = common ? common : type;
        }
    }
    c->at = outer;
    for (int i = 0; i < count && found; i++)
        widen_quotes(c, items[i].value, found);
    Type *type = join(c, items, count, expected, what);
    for (int i = 0; i < count && !type_is_empty(type); i++)
        items[i].value = coerce(c, items[i].value, type);
    return type;
}

// Braid's `if (c) f x` has the two branches `f` and `x`.
static bool report_juxtaposed_call(Checker *c, const Node *node) {
    const Node *then = node->branch.then, *otherwise = node->branch.otherwise;
    Name name = node->branch.is_juxtaposed ? spelled_name(c, then) : (Name){0};
    const Symbol *symbol = name.text ? find_value(c, &c->at, name.text) : NULL;
    if (!symbol || otherwise->kind == NODE_FUN) return false;
    if (symbol->kind != SYMBOL_DEF &&
        !(symbol->value && symbol->value->type->kind == TYPE_FUNCTION))
        return false;
    Name other_name = spelled_name(c, otherwise);
    const Symbol *other = other_name.text ? find_value(c, &c->at, other_name.text) : NULL;
    if (other &&
        (other->kind == SYMBOL_DEF || (other->value && other->value->type->kind == TYPE_FUNCTION)))
        return false;
    Diagnostic *error = error_at(
        c, then->span,
        "`%s` is not called here: this `if` has it as one branch, and what follows as the other",
        name.text);
    report_help(c->diagnostics, error, "to call it, write `%s(%s)`; for two branches, write `else`",
                name.text, source_text(c, otherwise->span));
    return true;
}

Ir *check_if(Checker *c, const Node *node, Type *expected) {
    Type *unit = c->types->unit;
    Ir *branch = ir_unary(c->program, IR_IF, unit, node->span,
                          check_as(c, node->branch.condition, c->types->boolean));
    if (!node->branch.otherwise) {
        ir_add(c->program, branch, check_expression(c, node->branch.then, unit));
        return branch;
    }
    if (report_juxtaposed_call(c, node)) return error_value(c, node->span);
    Alternative items[] = {{node->branch.then, c->at, NULL}, {node->branch.otherwise, c->at, NULL}};
    branch->type = check_alternatives(c, items, 2, expected, "branch");
    ir_add(c->program, branch, items[0].value);
    ir_add(c->program, branch, items[1].value);
    return branch;
}

static Ir *check_loop_body(Checker *c, Ir *loop, const Node *body) {
    Ir *outer = c->at.loop;
    c->at.loop = loop;
    Ir *value = discarded(c, check_expression(c, body, c->types->unit));
    c->at.loop = outer;
    return value;
}

// `while (true)` never ends, until a `break` says otherwise.
Ir *check_while(Checker *c, const Node *node) {
    Ir *loop = ir_create(c->program, IR_WHILE, c->types->unit, node->span);
    Ir *outer = c->at.loop;
    c->at.loop = loop;
    Ir *condition = check_as(c, node->loop.subject, c->types->boolean);
    c->at.loop = outer;
    if (condition->kind == IR_BOOL && condition->integer) loop->type = c->types->never;
    ir_add(c->program, loop, condition);
    ir_add(c->program, loop, check_loop_body(c, loop, node->loop.body));
    return loop;
}

static Variable *counter(Checker *c, const char *name, Span span) {
    return variable_create(c->program, c->at.body->function, name, c->types->integer, span);
}

static Ir *check_range_loop(Checker *c, const Node *node) {
    const Node *range = node->loop.subject, *pattern = node->loop.pattern;
    Ir *loop = ir_unary(c->program, IR_FOR, c->types->unit, node->span,
                        check_as(c, range->operation.left, c->types->integer));
    ir_add(c->program, loop, check_as(c, range->operation.right, c->types->integer));
    scope_enter(c, node->span);
    loop->variable =
        counter(c, pattern->kind == NODE_NAME ? pattern->name.text : "i", pattern->span);
    bind_pattern(c, pattern, ir_variable(c->program, loop->variable, pattern->span), NULL,
                 "the loop counts it; copy it with `var`, or use `while`");
    ir_add(c->program, loop, check_loop_body(c, loop, node->loop.body));
    return loop;
}

Ir *current_element(Checker *c, const Ir *loop, const Ir *array) {
    Span span = loop->variable->span;
    Ir *element =
        element_of(c, duplicate(c, array), ir_variable(c->program, loop->variable, span), span);
    element->is_loop_element = true;
    return element;
}

static Ir *report_not_iterable(Checker *c, const Node *node, const Ir *subject, Ir *loop) {
    if (!is_error(subject->type)) {
        Diagnostic *error = error_at(
            c, subject->span, "`for` goes through an array, a map or a range, but this is %s",
            describe(c, subject->type));
        if (subject->type == c->types->integer)
            report_help(c->diagnostics, error, "to count, write `0..%s`",
                        source_text(c, subject->span));
        if (subject->type == c->types->string)
            report_help(c->diagnostics, error, "write `characters(%s)`",
                        source_text(c, subject->span));
    }
    bind_pattern(c, node->loop.pattern, error_value(c, subject->span), NULL, NULL);
    check_loop_body(c, loop, node->loop.body);
    return unit_value(c, node->span);
}

static Ir *check_each_loop(Checker *c, const Node *node) {
    const Node *pattern = node->loop.pattern;
    Ir *subject = check_value(c, node->loop.subject, NULL);
    Ir *loop = ir_create(c->program, IR_FOR_EACH, c->types->unit, node->span);
    IrList before = {0}, copies = {0};
    scope_enter(c, node->span);
    loop->variable =
        counter(c, pattern->kind == NODE_NAME ? pattern->name.text : "index", pattern->span);
    if (subject->type->is_map) {
        begin_map_loop(c, pattern, subject, loop, &before, &copies);
    } else if (subject->type->kind == TYPE_ARRAY) {
        ir_add(c->program, loop, hold(c, &before, name_for(subject, "items"), subject));
        bind_pattern(c, pattern, current_element(c, loop, ir_operand(loop, 0)), NULL, NULL);
    } else {
        return report_not_iterable(c, node, subject, loop);
    }
    ir_add(c->program, loop, after(c, copies, check_loop_body(c, loop, node->loop.body)));
    return after(c, before, loop);
}

Ir *check_for(Checker *c, const Node *node) {
    const Node *subject = node->loop.subject;
    Context outer = c->at;
    bool is_range = subject->kind == NODE_BINARY && same_text(subject->operation.symbol.text, "..");
    Ir *loop = is_range ? check_range_loop(c, node) : check_each_loop(c, node);
    c->at = outer;
    return loop;
}

Ir *check_jump(Checker *c, const Node *node) {
    if (node->kind == NODE_DISCARD)
        return ir_create(c->program, IR_DISCARD, c->types->never, node->span);
    bool is_break = node->kind == NODE_BREAK;
    const char *word = is_break ? "break" : "continue";
    if (!c->at.loop) {
        Diagnostic *error = error_at(c, node->span, "`%s` is not inside a loop", word);
        if (c->at.body != &c->setup)
            report_help(c->diagnostics, error, "the loop must be in the same function or quote");
    } else if (!c->at.loop->operands.count) { // its condition is still being checked
        Diagnostic *error =
            error_at(c, node->span, "`%s` cannot stand in a loop's condition", word);
        report_help(c->diagnostics, error, "write `while (true)`, and move the test into the body");
    } else if (is_break) {
        c->at.loop->type = c->types->unit;
    }
    return ir_create(c->program, is_break ? IR_BREAK : IR_CONTINUE, c->types->never, node->span);
}
