// An array is followed from the variable that it is made for, through other variables and
// parameters. If it goes anywhere else, anything may become of it.
#include "analyze/arrays.h"

#include "analyze/constants.h"
#include "ir/walk.h"

enum { WRITTEN = 1, LOST = 2 };
enum { LARGEST_UNROLLED_BODY = 200 }; // in nodes

typedef struct {
    unsigned fate;
    VariableList sources; // the variables whose arrays it is given
    bool has_other_source;
} Holder;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    Holder *holders; // by id
    VariableList changed;
} Search;

static void add_fate(Search *s, Variable *variable, unsigned fate) {
    if (!(fate & ~s->holders[variable->id].fate)) return;
    s->holders[variable->id].fate |= fate;
    PUSH(s->arena, s->changed, variable);
}

static void pass_to(Search *s, Variable *holder, Variable *source) {
    PUSH(s->arena, s->holders[holder->id].sources, source);
}

// A spelling that takes an array only to give it to the GPU leaves it alone.
static void note_argument(Search *s, Variable *array, const Function *callee, int place) {
    const Builtin *builtin = callee->builtin;
    Variable *parameter = callee->parameters.items[place];
    if (callee->body && (!builtin || !builtin->c))
        pass_to(s, parameter, array);
    else if (!builtin || !builtin->batched)
        add_fate(s, array, LOST);
}

static void note_use(Search *s, Variable *array, const Ir *user, int place) {
    switch (user ? user->kind : IR_RETURN) {
    case IR_INDEX:
    case IR_COUNT:
    case IR_FOR_EACH:
    case IR_VERTEX_ELEMENT: break;
    case IR_LET: pass_to(s, user->variable, array); break;
    case IR_CALL: note_argument(s, array, user->function, place); break;
    default: add_fate(s, array, LOST);
    }
}

static void note_writes(Search *s, const Ir *node) {
    for (int i = 0; i < node->operands.count; i++) {
        const Ir *array = ir_written_array(node, i);
        if (array && array->kind == IR_VARIABLE) add_fate(s, array->variable, WRITTEN);
    }
}

// An inner function is lowered once, so it could not follow each copy's variables.
static bool prevents_unrolling(const Ir *node) {
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION)
        return node->function->parent->kind != FUNCTION_SETUP;
    return node->kind == IR_BREAK || node->kind == IR_CONTINUE;
}

static Variable *first_holder(const Analysis *analysis, Variable *array) {
    const Ir *initial = analysis->variables[array->id].initial;
    while (initial && initial->kind == IR_VARIABLE) {
        array = initial->variable;
        initial = analysis->variables[array->id].initial;
    }
    return array;
}

static void find_indexed(Search *s, const Ir *loop) {
    const Ir *body = LAST(loop->operands);
    if (ir_size(body, LARGEST_UNROLLED_BODY) >= LARGEST_UNROLLED_BODY ||
        ir_any(body, prevents_unrolling))
        return;
    IR_EACH (node, s->arena, body) {
        if (!ir_is_element(node) || ir_operand(node, 0)->kind != IR_VARIABLE) continue;
        const Ir *index = ir_operand(node, 1);
        if (index->kind == IR_VARIABLE && index->variable == loop->variable)
            PUSH(s->arena, s->analysis->variables[loop->variable->id].indexed,
                 first_holder(s->analysis, ir_operand(node, 0)->variable));
    }
}

static void note_other_sources(Search *s, const Ir *node) {
    if (node->kind != IR_CALL && node->kind != IR_FUNCTION) return;
    VariableList parameters = node->function->parameters;
    for (int i = 0; i < parameters.count; i++)
        s->holders[parameters.items[i]->id].has_other_source |=
            node->kind == IR_FUNCTION || ir_operand(node, i)->kind != IR_VARIABLE;
}

static void find_fates(Search *s, VariableList *declared, const Function *function) {
    EACH (parameter, function->parameters)
        if (parameter->type->kind == TYPE_ARRAY && !function->is_exported)
            PUSH(s->arena, *declared, parameter);
    IR_EACH_UP (node, s->arena, function->body) {
        note_writes(s, node);
        note_other_sources(s, node);
        if (node->kind == IR_FOR || node->kind == IR_FOR_EACH) find_indexed(s, node);
        if (node->kind != IR_VARIABLE && node->kind != IR_LET) continue;
        Variable *variable = node->variable;
        if (variable->type->kind != TYPE_ARRAY) continue;
        if (variable->is_mutated || variable->is_inout) add_fate(s, variable, LOST);
        if (node->kind == IR_LET)
            PUSH(s->arena, *declared, variable);
        else
            note_use(s, variable, IR_PARENT(node), IR_PLACE(node));
    }
}

static int count_made(const Analysis *analysis, const Ir *made) {
    if (made->kind == IR_ARRAY) return made->operands.count;
    if (made->kind != IR_CALL || !made->function->builtin || !made->function->builtin->sized)
        return 0;
    const Ir *count = as_literals(analysis, ir_operand(made, 0), NULL);
    return count && count->kind == IR_INT ? count->integer : 0;
}

static const FixedArray *only_array_given(const Search *s, const Holder *holder) {
    if (holder->has_other_source || !holder->sources.count) return NULL;
    const FixedArray *first = variable_facts(s->analysis, holder->sources.items[0])->array;
    EACH (source, holder->sources)
        if (variable_facts(s->analysis, source)->array != first) return NULL;
    return first;
}

static const FixedArray *fixed_array(const Search *s, const Variable *variable) {
    Ir *made = variable_facts(s->analysis, variable)->initial;
    unsigned fate = s->holders[variable->id].fate;
    if (fate & LOST) return NULL;
    if (!made || made->kind == IR_VARIABLE) return only_array_given(s, &s->holders[variable->id]);
    int count = count_made(s->analysis, made);
    if (count <= 0) return NULL;
    FixedArray *array = NEW(s->arena, FixedArray);
    *array = (FixedArray){count, .is_written = fate & WRITTEN};
    if (!array->is_written && made->kind == IR_ARRAY && count <= SHORT_ARRAY)
        array->literal = as_literals(s->analysis, made, variable->owner);
    return array;
}

// Under live reload, another version of the program may do anything to the same array.
void find_fixed_arrays(Analysis *analysis, bool is_live) {
    if (is_live) return;
    Arena *arena = analysis->program->arena;
    Search s = {analysis, arena, .holders = NEW_ARRAY(arena, Holder, analysis->variable_count)};
    VariableList declared = {0};
    EACH (function, analysis->program->functions)
        if (function->body) find_fates(&s, &declared, function);
    EACH (variable, s.changed)
        EACH (source, s.holders[variable->id].sources)
            add_fate(&s, source, s.holders[variable->id].fate);
    EACH (variable, declared)
        analysis->variables[variable->id].array = fixed_array(&s, variable);
}
