// A variable's range holds all that is ever put in it, and a parameter's all that any shader
// passes. The code is gone through until none grows. Nothing is known of what another function
// declares: a host variable may be anything, and interpolation can overshoot.
#include "analyze/ranges.h"

#include <math.h>

#include "analyze/analysis.h"
#include "analyze/intervals.h"

enum { MOST_ROUNDS = 40, DEEPEST_VISIT = 500, GROWTHS_BEFORE_WIDENING = 12 };

// Of each part of a vector. A number has the same in all four.
typedef struct {
    Interval parts[4];
} Range;

typedef struct {
    Range range;
    int growths;
} Cell;

typedef struct {
    const Analysis *analysis;
    Arena *arena;
    Cell **variables, **results; // by id; a function that is reached has a result
    FunctionList reached;
    const Function *function;
    int round, depth;
    bool has_grown;
} Search;

static Range visit(Search *s, Ir *node);

static Range all_parts(Interval interval) {
    return (Range){{interval, interval, interval, interval}};
}

static Range anything(const Type *type) {
    return all_parts(interval_of_type(type));
}

static int part_count(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->size : 1;
}

static Interval hull(Range range, const Type *type) {
    Interval all = no_number;
    for (int i = 0; i < part_count(type); i++)
        all = interval_join(all, range.parts[i]);
    return all;
}

static Range joined(Range a, Range b) {
    for (int i = 0; i < 4; i++)
        a.parts[i] = interval_join(a.parts[i], b.parts[i]);
    return a;
}

static Range held_in(Range range, const Type *type) {
    for (int i = 0; i < 4; i++)
        range.parts[i] = i < part_count(type) ? interval_as(range.parts[i], type) : range.parts[0];
    return range;
}

static Cell *cell_at(Search *s, Cell **slot) {
    if (*slot) return *slot;
    *slot = NEW(s->arena, Cell);
    (*slot)->range = all_parts(no_number);
    return *slot;
}

// A bound that keeps moving goes to zero, and from there all the way.
static Interval widened(Interval old, Interval grown) {
    if (interval_is_empty(old)) return grown;
    if (grown.low < old.low) grown.low = grown.low >= 0 ? 0 : -INFINITY;
    if (grown.high > old.high) grown.high = grown.high <= 0 ? 0 : INFINITY;
    return grown;
}

static bool grow(Search *s, Cell **slot, Range more) {
    Cell *cell = cell_at(s, slot);
    bool widens = s->round > 1 || cell->growths >= GROWTHS_BEFORE_WIDENING, grows = false;
    for (int i = 0; i < 4; i++) {
        Interval *part = &cell->range.parts[i];
        if (interval_holds(*part, more.parts[i])) continue;
        Interval grown = interval_join(*part, more.parts[i]);
        *part = widens ? widened(*part, grown) : grown;
        grows = true;
    }
    cell->growths += grows;
    s->has_grown |= grows;
    return grows;
}

static bool put(Search *s, const Variable *variable, Range more) {
    return grow(s, &s->variables[variable->id], more);
}

// A last round that knows nothing undoes what rounds that never settled have marked.
static Range read_cell(Search *s, Cell **slot, const Type *type) {
    return s->round < MOST_ROUNDS ? cell_at(s, slot)->range : anything(type);
}

static void visit_function(Search *s, const Function *function) {
    const Function *caller = s->function;
    s->function = function;
    grow(s, &s->results[function->id], visit(s, function->body));
    s->function = caller;
}

// Tells whether it is new.
static bool reach(Search *s, Function *function) {
    if (!function->body || s->results[function->id]) return false;
    cell_at(s, &s->results[function->id]);
    PUSH(s->arena, s->reached, function);
    return s->has_grown = true;
}

static void reach_with_any_arguments(Search *s, Function *function) {
    reach(s, function);
    EACH (parameter, function->parameters)
        put(s, parameter, anything(parameter->type));
}

static Range declared_range(const Builtin *builtin, const Type *type) {
    if (!builtin->ranges.count) return anything(type);
    Range range = all_parts(builtin->ranges.items[0].within);
    for (int i = 1; i < builtin->ranges.count && i < 4; i++)
        range.parts[i] = builtin->ranges.items[i].within;
    return range;
}

static Range visit_variable(Search *s, const Ir *node) {
    const Variable *variable = node->variable;
    const VariableFacts *facts = variable_facts(s->analysis, variable);
    if (facts->fixed_function) reach_with_any_arguments(s, facts->fixed_function);
    if (facts->constant) return visit(s, facts->constant);
    if (variable->builtin) return declared_range(variable->builtin, node->type);
    if (variable->owner != s->function || variable->is_inout) return anything(node->type);
    return read_cell(s, &s->variables[variable->id], node->type);
}

static int shortcut_for(const Ir *call, const Range *arguments) {
    FunctionList shortcuts = call->function->shortcuts;
    for (int i = 0; i < shortcuts.count; i++) {
        const Demand *demands = shortcuts.items[i]->builtin->given.items;
        bool applies = true;
        for (int k = 0; k < call->operands.count; k++)
            for (int part = 0; part < part_count(ir_operand(call, k)->type); part++)
                applies &= interval_meets(arguments[k].parts[part], demands[k]);
        if (applies) return i + 1;
    }
    return 0;
}

static bool is_square(const Ir *call) {
    if (call->operands.count != 2) return false;
    const Ir *a = ir_operand(call, 0), *b = ir_operand(call, 1);
    return a->kind == IR_VARIABLE && b->kind == IR_VARIABLE && a->variable == b->variable;
}

static Range range_by_rule(const Ir *call, const Range *arguments) {
    bool adds_parts = call->function->builtin->range_rule == RANGE_DOT;
    int count = part_count(adds_parts ? ir_operand(call, 0)->type : call->type);
    Range result = all_parts(no_number);
    for (int part = 0; part < count; part++) {
        Interval operands[MOST_OPERANDS];
        for (int i = 0; i < call->operands.count; i++)
            operands[i] = arguments[i].parts[part];
        result.parts[part] = interval_of_call(call, operands, is_square(call));
        if (adds_parts && part) result.parts[0] = interval_sum(result.parts[0], result.parts[part]);
    }
    return result;
}

// A built-in's body serves all its calls, so it is told nothing of them.
static Range visit_builtin_call(Search *s, Ir *call) {
    const Builtin *builtin = call->function->builtin;
    Range arguments[MOST_OPERANDS];
    for (int i = 0; i < call->operands.count; i++)
        arguments[i % MOST_OPERANDS] = visit(s, ir_operand(call, i));
    if (!builtin->glsl) reach_with_any_arguments(s, call->function);
    EACH (shortcut, call->function->shortcuts)
        reach_with_any_arguments(s, shortcut);
    if (call->operands.count > MOST_OPERANDS) return declared_range(builtin, call->type);
    call->shortcut = shortcut_for(call, arguments);
    return builtin->operation || builtin->range_rule ? range_by_rule(call, arguments)
                                                     : declared_range(builtin, call->type);
}

static Range visit_call(Search *s, Ir *call) {
    Function *callee = call->function;
    for (int i = 0; i < call->operands.count; i++) {
        const Variable *lent =
            ir_writes_operand(call, i) ? ir_place_variable(ir_operand(call, i)) : NULL;
        if (lent) put(s, lent, anything(lent->type));
    }
    if (callee->builtin) return visit_builtin_call(s, call);
    bool has_news = reach(s, callee);
    for (int i = 0; i < call->operands.count; i++)
        has_news |= put(s, callee->parameters.items[i], visit(s, ir_operand(call, i)));
    if (has_news && s->depth < DEEPEST_VISIT) visit_function(s, callee);
    return read_cell(s, &s->results[callee->id], call->type);
}

static Range visit_vector(Search *s, const Ir *node) {
    Range result = all_parts(no_number);
    int next = 0;
    EACH (operand, node->operands) {
        Range range = visit(s, operand);
        if (node->operands.count == 1) return range;
        for (int i = 0; i < part_count(operand->type) && next < 4; i++)
            result.parts[next++] = range.parts[i];
    }
    return result;
}

static Range visit_swizzle(Search *s, const Ir *node) {
    Range whole = visit(s, ir_operand(node, 0)), result = whole;
    for (int i = 0; i < node->swizzle.count; i++)
        result.parts[i] = whole.parts[node->swizzle.parts[i]];
    return result;
}

static Range visit_index(Search *s, Ir *node) {
    const Type *type = ir_operand(node, 0)->type;
    Range whole = visit(s, ir_operand(node, 0));
    Interval index = visit(s, ir_operand(node, 1)).parts[0];
    for (int i = 2; i < node->operands.count; i++)
        visit(s, ir_operand(node, i));
    bool is_bounded = interval_meets(index, (Demand){.within = {0, INT32_MAX - 1, false}});
    node->bound = is_bounded ? (int32_t)index.high + 1 : 0;
    return type->kind == TYPE_VECTOR ? all_parts(hull(whole, type)) : anything(node->type);
}

static Interval count_of(const Search *s, const Ir *array) {
    const FixedArray *fixed =
        array->kind == IR_VARIABLE ? variable_facts(s->analysis, array->variable)->array : NULL;
    return fixed ? (Interval){fixed->count, fixed->count, false} : (Interval){0, INT32_MAX, false};
}

// A loop that never runs still gets a counter, so that its body is judged.
static void start_counter(Search *s, const Ir *loop, Interval from, Interval to) {
    if (interval_is_empty(from) || interval_is_empty(to)) return;
    put(s, loop->variable, all_parts((Interval){from.low, fmax(from.low, to.high - 1), false}));
}

static void visit_for(Search *s, const Ir *loop) {
    Interval from = visit(s, ir_operand(loop, 0)).parts[0];
    start_counter(s, loop, from, visit(s, ir_operand(loop, 1)).parts[0]);
    visit(s, ir_operand(loop, 2));
}

static void visit_assignment(Search *s, const Ir *node) {
    Ir *place = ir_operand(node, 0);
    visit(s, place);
    Range value = visit(s, ir_operand(node, 1));
    const Variable *variable = ir_place_variable(place);
    if (variable)
        put(s, variable, place->kind == IR_VARIABLE ? value : all_parts(hull(value, place->type)));
}

// Joins the ranges of the operands from `first` on.
static Range visit_operands(Search *s, const Ir *node, int first) {
    Range result = all_parts(no_number);
    for (int i = 0; i < node->operands.count; i++) {
        Range range = visit(s, ir_operand(node, i));
        if (i >= first) result = joined(result, range);
    }
    return result;
}

// For a node of whose value nothing is known.
static void visit_other(Search *s, const Ir *node) {
    switch (node->kind) {
    case IR_LET: put(s, node->variable, visit(s, ir_operand(node, 0))); return;
    case IR_ASSIGN: visit_assignment(s, node); return;
    case IR_FOR: visit_for(s, node); return;
    case IR_RETURN: grow(s, &s->results[s->function->id], visit_operands(s, node, 0)); return;
    case IR_FUNCTION: reach_with_any_arguments(s, node->function); return;
    case IR_FOR_EACH:
        start_counter(s, node, (Interval){0}, count_of(s, ir_operand(node, 0)));
        break;
    default: break;
    }
    visit_operands(s, node, 0);
}

static Range visit_node(Search *s, Ir *node) {
    switch (node->kind) {
    case IR_INT: return all_parts((Interval){node->integer, node->integer, false});
    case IR_FLOAT:
        return all_parts(isnan(node->real) ? any_number
                                           : (Interval){node->real, node->real, false});
    case IR_VARIABLE: return visit_variable(s, node);
    case IR_CALL: return visit_call(s, node);
    case IR_SWIZZLE: return visit_swizzle(s, node);
    case IR_INDEX: return visit_index(s, node);
    case IR_CONVERT: return visit(s, ir_operand(node, 0));
    case IR_IF: return visit_operands(s, node, 1);
    case IR_BLOCK: return visit_operands(s, node, node->operands.count - 1);
    case IR_COUNT: visit_other(s, node); return all_parts(count_of(s, ir_operand(node, 0)));
    default:
        if (node->kind == IR_CONSTRUCT && node->type->kind == TYPE_VECTOR)
            return visit_vector(s, node);
        visit_other(s, node);
        return anything(node->type);
    }
}

static Range visit(Search *s, Ir *node) {
    s->depth++;
    Range range = visit_node(s, node);
    s->depth--;
    return held_in(range, node->type);
}

void drop_needless_guards(Compilation *compilation) {
    const Program *program = compilation->program;
    Search s = {.analysis = compilation->analysis, .arena = program->arena};
    s.variables = NEW_ARRAY(s.arena, Cell *, program->variable_count);
    s.results = NEW_ARRAY(s.arena, Cell *, program->function_count);
    EACH (function, program->functions)
        if (function->kind == FUNCTION_SHADER) reach(&s, function);
    for (; s.has_grown && s.round <= MOST_ROUNDS; s.round++) {
        s.has_grown = false;
        EACH (function, s.reached)
            visit_function(&s, function);
    }
}
