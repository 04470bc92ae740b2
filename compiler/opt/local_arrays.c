// A short array that is written out, or starts empty, stays on the stack unless it *escapes*: into
// a global, a record, another array, a closure that outlives its block, or out of the function that
// made it. If it grows, only its elements move to the heap.
//
// Fates flow backwards, from each use of an array to where it came from.
#include "ir/walk.h"
#include "opt/captures.h"
#include "opt/opt.h"
#include "opt/outliving.h"

// In numbers and references: of one element, and of all.
enum { LARGEST_ELEMENT = 8, LARGEST_ARRAY = 64 };

enum { ESCAPES = 1, IS_RETURNED = 2, GROWS = 4 };

typedef struct Flow Flow;

typedef struct {
    Flow *source;
    Flow *result;     // of the call, if `source` is an argument and this leads from its parameter
    bool is_captured; // so what returns it is not the function that has it
} Edge;

// Of a variable, or of one use of a value.
struct Flow {
    unsigned fate;
    LIST(Edge) edges;
};

typedef struct {
    Ir *array;
    const Flow *flow;
} Made;

typedef struct {
    Arena *arena;
    const Function *function;
    Table flows;        // by variable
    Table pushed_types; // a set
    LIST(Flow *) changed;
    LIST(Made) made;
} Search;

static void add_fate(Search *s, Flow *flow, unsigned fate) {
    if (fate & ~flow->fate) PUSH(s->arena, s->changed, flow);
    flow->fate |= fate;
}

static Flow *new_flow(Search *s, unsigned fate) {
    Flow *flow = NEW(s->arena, Flow);
    add_fate(s, flow, fate);
    return flow;
}

static Flow *flow_of(Search *s, const Variable *variable) {
    return table_object(s->arena, &s->flows, &variable, sizeof(Variable *), sizeof(Flow));
}

static void add_edge(Search *s, Flow *use, Edge edge) {
    PUSH(s->arena, use->edges, edge);
}

static unsigned fate_in_builtin(const Ir *node, int place) {
    const Builtin *builtin = node->spelled.builtin;
    if (!builtin || !builtin->borrows || ir_operand(node, place)->type != ir_operand(node, 0)->type)
        return ESCAPES;
    return builtin->resizes && place == 0 ? GROWS : 0;
}

// What becomes of an array that is a node's operand. `own` is the node's, if it is an array.
static Flow *use_in(Search *s, const Ir *node, int place, Flow *own) {
    switch (node->kind) {
    case IR_LET:
        if (node->variable->is_global || node->variable->is_static) break;
        return flow_of(s, node->variable);
    case IR_CALL: {
        if (!node->function->body) break;
        Flow *argument = new_flow(s, 0);
        add_edge(s, flow_of(s, node->function->parameters.items[place]),
                 (Edge){argument, .result = own ? own : new_flow(s, ESCAPES)});
        return argument;
    }
    case IR_IF: return own;
    case IR_RETURN: return new_flow(s, IS_RETURNED);
    case IR_ASSIGN: return new_flow(s, place ? ESCAPES : 0);
    case IR_INDEX:
    case IR_COUNT: return new_flow(s, 0);
    case IR_SPELLED:
        if (place == 0 && node->spelled.builtin && node->spelled.builtin->pushes)
            table_set_for(s->arena, &s->pushed_types, ir_operand(node, 0)->type, s);
        return new_flow(s, fate_in_builtin(node, place));
    default: break;
    }
    return new_flow(s, ESCAPES);
}

static void follow(Search *s, Ir *node, Flow *own) {
    if (own && node->kind == IR_ARRAY) PUSH(s->arena, s->made, ((Made){node, own}));
    if (own && node->kind == IR_VARIABLE && !node->variable->is_global)
        add_edge(
            s, own,
            (Edge){flow_of(s, node->variable), .is_captured = node->variable->home != s->function});
    for (int i = 0; i < node->operands.count; i++) {
        Ir *operand = ir_operand(node, i);
        follow(s, operand, operand->type->kind == TYPE_ARRAY ? use_in(s, node, i, own) : NULL);
    }
}

static void spread_from(Search *s, Flow *flow) {
    for (int i = 0; i < flow->edges.count; i++) {
        Edge edge = flow->edges.items[i];
        bool is_returned = flow->fate & IS_RETURNED;
        if (is_returned && edge.result) {
            add_edge(s, edge.result, (Edge){.source = edge.source});
            add_fate(s, edge.source, edge.result->fate);
        }
        unsigned fate = edge.result ? flow->fate & ~IS_RETURNED : flow->fate;
        add_fate(s, edge.source, is_returned && edge.is_captured ? ESCAPES : fate);
    }
}

static int size_of(const Type *type) {
    int size = type->size ? type->size * size_of(type->element) : !type->fields.count;
    for (int i = 0; i < type->fields.count && size <= LARGEST_ELEMENT; i++)
        size += size_of(type->fields.items[i].type);
    return size;
}

// Of one that escapes, only its type tells whether it may grow.
static void place(const Search *s, Ir *array, unsigned fate) {
    array->may_grow = !array->operands.count && table_get_for(&s->pushed_types, array->type);
    if ((fate & (ESCAPES | IS_RETURNED)) || array->is_table) return;
    int size = size_of(array->type->element);
    array->is_local = !array->operands.count ||
                      (size <= LARGEST_ELEMENT && array->operands.count * size <= LARGEST_ARRAY);
    array->may_grow = array->is_local && (fate & GROWS) && size <= LARGEST_ELEMENT;
}

// Under live reload, a function that is called may be another version's.
void keep_arrays_local(Compilation *compilation) {
    if (compilation->options.live) return;
    Program *program = compilation->program;
    FunctionList functions = compilation->lowered->functions;
    Search s = {.arena = program->arena};
    find_captures(program, functions);
    const bool *outlives = find_outliving(program, functions).variables;
    EACH (function, functions) {
        s.function = function;
        follow(&s, function->body, NULL);
        EACH (variable, function->captures)
            if (outlives[variable->id]) add_fate(&s, flow_of(&s, variable), ESCAPES);
    }
    EACH (flow, s.changed)
        spread_from(&s, flow);
    EACH (made, s.made)
        place(&s, made.array, made.flow->fate);
}
