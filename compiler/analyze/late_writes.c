// Code is summed up by what it makes of two states: with no write since the latest bind, and with
// one. The functions are gone through until nothing more is learnt.
#include "analyze/late_writes.h"

#include "ir/walk.h"

// What may have happened, as a set.
enum {
    STALE = 1,       // a write since the latest bind
    LATE = 2,        // a draw in that state
    JUMPS_STALE = 4, // a `break` or the like in that state
};

typedef struct {
    unsigned after[2]; // by whether it starts stale
} Summary;

static const Summary does_nothing = {{0, STALE}}, binds = {{0, 0}}, writes = {{STALE, STALE}},
                     draws = {{0, STALE | LATE}}, jumps = {{0, STALE | JUMPS_STALE}};

typedef struct {
    const Type *array;
    Summary *functions; // by id
    Summary any_value;  // of all the functions that are values
    Summary frames;     // of all that `render` is given
    bool has_learnt;
} Search;

static Summary either(Summary a, Summary b) {
    return (Summary){{a.after[0] | b.after[0], a.after[1] | b.after[1]}};
}

static Summary in_turn(Summary first, Summary second) {
    for (int i = 0; i < 2; i++)
        first.after[i] = (first.after[i] & ~STALE) | second.after[first.after[i] & STALE];
    return first;
}

// At the end of a loop or function, where its jumps land.
static Summary landed(Summary summary) {
    for (int i = 0; i < 2; i++)
        if (summary.after[i] & JUMPS_STALE) summary.after[i] |= STALE;
    return summary;
}

static void learn(Search *s, Summary *known, Summary more) {
    for (int i = 0; i < 2; i++) {
        unsigned news = more.after[i] & ~known->after[i] & ~JUMPS_STALE;
        known->after[i] |= news;
        s->has_learnt |= news != 0;
    }
}

static bool writes_array(const Search *s, const Ir *node) {
    for (int i = 0; i < node->operands.count; i++) {
        const Ir *array = ir_written_array(node, i);
        if (array && array->type == s->array) return true;
    }
    return false;
}

// An element that is lent may be written at any time in the call, and C may call an export.
static Summary of_call(const Search *s, const Ir *call) {
    const Function *callee = call->function;
    if (writes_array(s, call))
        return callee->effects & EFFECT_DRAWS ? in_turn(writes, draws) : writes;
    if (callee->body) return s->functions[callee->id];
    if (callee->builtin->is_extern) return writes;
    return callee->builtin->batched ? draws : does_nothing;
}

static Summary without_operands(Search *s, const Ir *node) {
    switch (node->kind) {
    case IR_CALL: return of_call(s, node);
    case IR_APPLY: return s->any_value;
    case IR_SHADER: return binds;
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN: return jumps;
    case IR_FUNCTION:
        learn(s, node->function->kind == FUNCTION_RENDER ? &s->frames : &s->any_value,
              s->functions[node->function->id]);
        return does_nothing;
    case IR_RENDER: {
        const Ir *code = ir_operand(node, 0);
        if (code->kind == IR_BLOCK) code = LAST(code->operands); // after its escapes
        bool is_quote = code->kind == IR_FUNCTION && code->function->kind == FUNCTION_RENDER;
        if (!is_quote) learn(s, &s->frames, s->any_value);
        return does_nothing;
    }
    default: return writes_array(s, node) ? writes : does_nothing;
    }
}

static Summary summarize(Search *s, const Ir *node);

// Any operand may be passed over. A third round would meet no state that the first two do not.
static Summary of_loop(Search *s, const Ir *loop) {
    Summary round = does_nothing;
    EACH (operand, loop->operands)
        round = in_turn(round, either(does_nothing, summarize(s, operand)));
    return in_turn(landed(round), landed(round));
}

// Operand 0 runs, and then at most one of the others.
static Summary of_branches(Search *s, const Ir *node) {
    bool takes_one = node->kind == IR_IF && node->operands.count == 3;
    Summary branches = takes_one ? (Summary){0} : does_nothing;
    for (int i = 1; i < node->operands.count; i++)
        branches = either(branches, summarize(s, ir_operand(node, i)));
    return in_turn(summarize(s, ir_operand(node, 0)), branches);
}

static Summary summarize(Search *s, const Ir *node) {
    if (ir_is_loop(node)) return of_loop(s, node);
    if (node->kind == IR_IF || node->kind == IR_AND || node->kind == IR_OR ||
        node->kind == IR_CHOOSE)
        return of_branches(s, node);
    Summary summary = does_nothing;
    EACH (operand, node->operands)
        summary = in_turn(summary, summarize(s, operand));
    return in_turn(summary, without_operands(s, node));
}

// A frame or an export may follow any write.
bool may_be_written_late(Program *program, const Type *array) {
    Search s = {array, NEW_ARRAY(program->arena, Summary, program->function_count),
                .has_learnt = true};
    while (s.has_learnt) {
        s.has_learnt = false;
        for (int i = program->functions.count - 1; i >= 0; i--) {
            const Function *function = program->functions.items[i];
            Summary *known = &s.functions[function->id];
            if (function->body) learn(&s, known, landed(summarize(&s, function->body)));
            if (function->is_exported) learn(&s, &s.frames, *known);
        }
    }
    return (s.functions[program->setup->id].after[0] | s.frames.after[1]) & LATE;
}
