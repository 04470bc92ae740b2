// What a loop goes through is checked as the host's, and its body as a shader. A round's counters
// are variables of that shader, which it sets from built-ins.
#include "check/passes.h"

#include "check/control.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/functions.h"
#include "check/members.h"
#include "check/patterns.h"
#include "check/quote.h"
#include "check/quotes.h"
#include "check/scope.h"
#include "check/visibility.h"
#include "ir/walk.h"

// The loops of one pass, the outer first.
typedef struct {
    const Node *loops[2];
    int axes;
    Ir *array; // that it goes through, or NULL
} Head;

static bool is_range_loop(const Node *node) {
    if (node->kind != NODE_FOR) return false;
    const Node *subject = node->loop.subject;
    return subject->kind == NODE_BINARY && same_text(subject->operation.symbol.text, "..");
}

typedef struct {
    const char *name;
    bool is_found;
} Mention;

static void find_mention(void *context, Node *node) {
    Mention *mention = context;
    mention->is_found |= node->kind == NODE_NAME && same_text(node->name.text, mention->name);
    node_each_child(node, find_mention, mention);
}

// An inner range that depends on the outer round makes no grid. Each round goes through it.
static Head head_of(const Node *loop) {
    const Node *inner = loop->loop.body, *counter = loop->loop.pattern;
    while (inner->kind == NODE_BLOCK && inner->items.count == 1)
        inner = inner->items.items[0];
    if (!is_range_loop(loop) || !is_range_loop(inner)) return (Head){{loop}, .axes = 1};
    Mention mention = {counter->kind == NODE_NAME ? counter->name.text : "", false};
    find_mention(&mention, inner->loop.subject);
    return (Head){{loop, inner}, .axes = mention.is_found ? 1 : 2};
}

static void refuse_subject(Checker *c, const Ir *subject) {
    if (is_error(subject->type)) return;
    Diagnostic *error =
        error_at(c, subject->span, "a pass goes through an array or a range, but this is %s",
                 describe(c, subject->type));
    if (subject->type == c->types->integer)
        report_help(c->diagnostics, error, "to count, write `0..%s`",
                    source_text(c, subject->span));
    if (subject->type->is_map)
        report_help(c->diagnostics, error,
                    "put its `keys` or `values` in an array, and go through that");
}

static void check_ranges(Checker *c, Head *head, Ir *pass, IrList *before) {
    for (int i = 0; i < head->axes; i++) {
        const Node *subject = head->loops[i]->loop.subject;
        if (is_range_loop(head->loops[i])) {
            ir_add(c->program, pass, check_as(c, subject->operation.left, c->types->integer));
            ir_add(c->program, pass, check_as(c, subject->operation.right, c->types->integer));
            continue;
        }
        Ir *array = check_value(c, subject, NULL);
        if (array->type->kind != TYPE_ARRAY) refuse_subject(c, array);
        head->array = hold(c, before, name_for(array, "items"), array);
        ir_add(c->program, pass, ir_int(c->program, 0, subject->span));
        ir_add(c->program, pass,
               ir_unary(c->program, IR_COUNT, c->types->integer, subject->span,
                        duplicate(c, head->array)));
    }
}

// The runtime's side of it is in ssc/compute.h.
static Ir *round_on(Checker *c, int axis, const Ir *from, Span span) {
    Builtin *builtin = NEW(c->arena, Builtin);
    *builtin =
        (Builtin){"round", .c = arena_format(c->arena, "ssc_pass->span.round[%d]", axis),
                  .glsl = arena_format(c->arena, "ssc_round.%c", "xy"[axis]), .axis = axis + 1};
    if (from->kind == IR_INT)
        PUSH(c->arena, builtin->ranges,
             ((Demand){.within = {from->integer, INT32_MAX - 1, false}}));
    Variable *round = variable_create(c->program, NULL, builtin->name, c->types->integer, span);
    round->builtin = builtin;
    return ir_variable(c->program, round, span);
}

// Gives the statement that sets the counter.
static Ir *bind_counter(Checker *c, const Head *head, int place, const Ir *pass) {
    const Node *pattern = head->loops[place]->loop.pattern;
    scope_enter(c, head->loops[place]->span);
    Variable *counter = variable_create(c->program, c->at.body->function,
                                        pattern->kind == NODE_NAME ? pattern->name.text : "index",
                                        c->types->integer, pattern->span);
    Ir *let =
        ir_let(c->program, counter,
               round_on(c, head->axes - 1 - place, ir_operand(pass, 2 * place), pattern->span));
    if (!head->array)
        bind_pattern(c, pattern, ir_variable(c->program, counter, pattern->span), NULL,
                     "the pass counts it; copy it with `var`");
    else if (head->array->type->kind == TYPE_ARRAY)
        bind_pattern(c, pattern, current_element(c, let, head->array), NULL, NULL);
    else
        bind_pattern(c, pattern, error_value(c, pattern->span), NULL, NULL);
    return let;
}

static void end_round_at_jumps(Checker *c, Ir *round) {
    IR_EACH (node, c->arena, round) {
        if (ir_is_loop(node)) IR_SKIP(node);
        if (node->kind == IR_CONTINUE) node->kind = IR_RETURN;
        if (node->kind == IR_BREAK)
            report_help(
                c->diagnostics,
                error_at(c, node->span, "`break` cannot end a pass, whose rounds have no order"),
                "`continue` ends this round; to find the first of something, keep a total "
                "such as `first = min(first, i)`");
    }
}

static Ir *check_pass(Checker *c, const Node *loop) {
    Head head = head_of(loop);
    Ir *pass = ir_create(c->program, IR_PASS, c->types->unit, loop->span);
    IrList before = {0}, counters = {0};
    check_ranges(c, &head, pass, &before);

    Body *body = shader_body(c, STAGE_COMPUTE, loop->span, c->types->unit);
    Function *round = pass->function = body->function;
    round->axes = head.axes;
    const Quote *quote = enter_quote(c, body);
    for (int place = 0; place < head.axes; place++) {
        Ir *let = bind_counter(c, &head, place, pass);
        PUSH(c->arena, counters, let);
    }
    c->at.loop = ir_copy(c->program, pass, NULL, NULL); // for `continue` to find
    check_body(c, body, head.loops[head.axes - 1]->loop.body);
    c->at = quote->outside;
    end_round_at_jumps(c, round->body);
    round->body = after(c, counters, round->body);
    return after(c, before, after(c, quote->escapes, pass));
}

Ir *check_compute(Checker *c, const Node *node) {
    if (node->operand->kind != NODE_QUOTE) return error_value(c, node->span);
    Ir *passes = ir_create(c->program, IR_BLOCK, c->types->unit, node->span);
    EACH (item, node->operand->quote.body->items) {
        if (item->kind == NODE_FOR) {
            ir_add(c->program, passes, check_pass(c, item));
            continue;
        }
        report_help(
            c->diagnostics, error_at(c, item->span, "`compute` holds only `for` loops"),
            item->kind == NODE_WHILE
                ? "to repeat a pass, put the `while` round `compute < … >`"
                : "put this before `compute`, where its passes can use it, or inside a loop");
        return error_value(c, node->span);
    }
    return passes;
}
