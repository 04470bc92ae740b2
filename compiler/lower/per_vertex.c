#include "lower/per_vertex.h"

enum { MOST_PARTS = 64 };
static const Parts every_part = UINT64_MAX;

// The state of one call.
struct PerVertex {
    Arena *arena;
    Table *calls;    // the results of those that were followed, by function and arguments
    Table *lost;     // the variables that a function wrote from outside, which may hold anything
    Table variables; // their Parts
    Parts result;

    bool is_conditional;           // a write may not happen, so it hides no earlier one
    bool diverges;                 // only some vertices get here
    bool has_jumped, has_returned; // only some vertices, so they go on diverging
    bool is_in_loop, has_grown;
};

static int size_of(const Type *type) {
    if (type->kind == TYPE_VECTOR) return type->size;
    if (type->kind == TYPE_MATRIX) return type->size * type->size;
    if (type->kind == TYPE_ARRAY) return MOST_PARTS + 1;
    if (!type_is_aggregate(type)) return !type_is_empty(type);
    int size = 0;
    for (int i = 0; i < type->fields.count && size <= MOST_PARTS; i++)
        size += size_of(type->fields.items[i].type);
    return size;
}

static Parts all_if(bool differs, const Type *type) {
    int size = size_of(type);
    return !differs ? 0 : size < MOST_PARTS ? ((Parts)1 << size) - 1 : every_part;
}

// Where a field, a swizzle or a constant index finds its part N in what it selects from, or -1.
static int source_of(const Ir *selection, int part) {
    const Type *whole = ir_operand(selection, 0)->type;
    if (size_of(whole) > MOST_PARTS) return -1;
    if (selection->kind == IR_SWIZZLE) return selection->swizzle.parts[part];
    if (selection->kind == IR_INDEX) {
        const Ir *index = ir_operand(selection, 1);
        bool is_known =
            index->kind == IR_INT && index->integer >= 0 && index->integer < whole->size;
        return is_known ? index->integer * size_of(selection->type) + part : -1;
    }
    for (int i = 0; i < selection->integer; i++)
        part += size_of(whole->fields.items[i].type);
    return part;
}

// Expressions

static Parts *parts_of(PerVertex *state, const Variable *variable) {
    return table_object(state->arena, &state->variables, &variable, sizeof(void *), sizeof(Parts));
}

static Parts read_parts(PerVertex *state, const Variable *variable) {
    const Parts *parts = table_get_for(&state->variables, variable);
    bool is_known = parts && !variable->builtin && !table_get_for(state->lost, variable);
    return is_known ? *parts : all_if(true, variable->type);
}

static Parts from_any_operand(PerVertex *state, const Ir *node) {
    bool differs = false;
    EACH (operand, node->operands)
        differs |= parts_per_vertex(state, operand) != 0;
    return all_if(differs, node->type);
}

static Parts selected(PerVertex *state, const Ir *node) {
    if (source_of(node, 0) < 0) return from_any_operand(state, node);
    Parts whole = parts_per_vertex(state, ir_operand(node, 0)), parts = 0;
    for (int i = size_of(node->type) - 1; i >= 0; i--)
        parts = parts << 1 | (whole >> source_of(node, i) & 1);
    return parts;
}

static Parts constructed(PerVertex *state, const Ir *node) {
    int size = 0;
    EACH (operand, node->operands)
        size += size_of(operand->type);
    if (size > MOST_PARTS || size != size_of(node->type)) return from_any_operand(state, node);
    Parts parts = 0;
    size = 0;
    EACH (operand, node->operands) {
        Parts own = parts_per_vertex(state, operand);
        if (own) parts |= own << size;
        size += size_of(operand->type);
    }
    return parts;
}

// An operand with as many parts as the result affects only its like.
static Parts part_by_part(PerVertex *state, const Ir *node, int first) {
    Parts parts = 0;
    for (int i = first; i < node->operands.count; i++) {
        const Ir *operand = ir_operand(node, i);
        Parts own = parts_per_vertex(state, operand);
        parts |= size_of(operand->type) == size_of(node->type) ? own : all_if(own, node->type);
    }
    return parts;
}

static Parts spelled(PerVertex *state, const Ir *node) {
    const Builtin *builtin = node->spelled.builtin;
    bool is_by_parts = builtin && builtin->each && node->type->kind == TYPE_VECTOR;
    return is_by_parts ? part_by_part(state, node, 0) : from_any_operand(state, node);
}

static void follow(PerVertex *state, const Ir *node);

static Parts called(PerVertex *state, const Ir *call) {
    const Function *function = call->function;
    int count = call->operands.count;
    Parts *key = NEW_ARRAY(state->arena, Parts, count + 1);
    PerVertex inner = {state->arena, state->calls, state->lost, {0}, .result = 0};
    key[count] = (uintptr_t)function;
    for (int i = 0; i < count; i++)
        key[i] = *parts_of(&inner, function->parameters.items[i]) =
            parts_per_vertex(state, ir_operand(call, i));
    size_t length = sizeof *key * (size_t)(count + 1);
    const Parts *known = table_find(state->calls, key, length);
    if (known) return *known;
    follow(&inner, function->body);
    return *(Parts *)table_object(state->arena, state->calls, key, length, sizeof(Parts)) =
               inner.result;
}

Parts parts_per_vertex(PerVertex *state, const Ir *code) {
    switch (code->kind) {
    case IR_INT:
    case IR_FLOAT:
    case IR_BOOL:
    case IR_ZERO:
    case IR_COUNT: return 0;
    case IR_INPUT: return code->input->kind == INPUT_ATTRIBUTE ? all_if(true, code->type) : 0;
    case IR_VARIABLE: return read_parts(state, code->variable);
    case IR_FIELD:
    case IR_SWIZZLE:
    case IR_INDEX: return selected(state, code);
    case IR_CONSTRUCT: return constructed(state, code);
    case IR_CONVERT: return part_by_part(state, code, 0);
    case IR_IF:
        return all_if(parts_per_vertex(state, ir_operand(code, 0)), code->type) |
               part_by_part(state, code, 1);
    case IR_AND:
    case IR_OR: return from_any_operand(state, code);
    case IR_SPELLED: return spelled(state, code);
    case IR_CALL: return called(state, code);
    default: return from_any_operand(state, code) | all_if(true, code->type);
    }
}

// Statements

static bool is_divergent(const PerVertex *state) {
    return state->diverges || state->has_jumped || state->has_returned;
}

static void write_parts(PerVertex *state, const Variable *variable, Parts written, Parts parts) {
    Parts *held = parts_of(state, variable);
    if (is_divergent(state)) parts |= written & all_if(true, variable->type);
    state->has_grown |= (parts & ~*held) != 0;
    *held = parts | (state->is_conditional ? *held : *held & ~written);
}

// `written` and `parts` are of the place. A write to an unknown part may be to any.
static void assign(PerVertex *state, const Ir *place, Parts written, Parts parts) {
    if (place->kind == IR_VARIABLE && table_get_for(&state->variables, place->variable))
        write_parts(state, place->variable, written, parts);
    else if (place->kind == IR_VARIABLE)
        table_object(state->arena, state->lost, &place->variable, sizeof(void *), 1);
    if (!place->operands.count) return;
    const Ir *whole = ir_operand(place, 0);
    if (source_of(place, 0) < 0) {
        bool differs = parts || is_divergent(state) ||
                       (place->kind == IR_INDEX && parts_per_vertex(state, ir_operand(place, 1)));
        assign(state, whole, 0, all_if(differs, whole->type));
        return;
    }
    Parts whole_written = 0, whole_parts = 0;
    for (int i = 0; i < size_of(place->type); i++) {
        whole_written |= (written >> i & 1) << source_of(place, i);
        whole_parts |= (parts >> i & 1) << source_of(place, i);
    }
    assign(state, whole, whole_written, whole_parts);
}

// Its first operands decide which of the blocks after them run, and how often.
static void follow_control(PerVertex *state, const Ir *node) {
    bool was_conditional = state->is_conditional, diverged = state->diverges;
    state->is_conditional = true;
    EACH (operand, node->operands) {
        if (operand->kind != IR_BLOCK && !type_is_empty(operand->type)) {
            state->diverges |= parts_per_vertex(state, operand) != 0;
            continue;
        }
        if (node->kind == IR_FOR) write_parts(state, node->variable, 1, 0);
        follow(state, operand);
    }
    state->is_conditional = was_conditional;
    state->diverges = diverged;
}

// An inner loop comes round again with the outermost.
static void follow_loop(PerVertex *state, const Ir *loop) {
    if (state->is_in_loop) {
        follow_control(state, loop);
        return;
    }
    state->is_in_loop = true;
    int lost;
    do {
        lost = state->lost->count;
        state->has_grown = false;
        follow_control(state, loop);
    } while (state->has_grown || state->lost->count > lost);
    state->is_in_loop = state->has_jumped = false;
}

static void follow_jump(PerVertex *state, const Ir *jump) {
    if (jump->operands.count) {
        const Ir *value = ir_operand(jump, 0);
        state->result |= parts_per_vertex(state, value) | all_if(is_divergent(state), value->type);
    }
    bool *has_left = jump->kind == IR_RETURN ? &state->has_returned : &state->has_jumped;
    state->has_grown |= is_divergent(state) && !*has_left;
    *has_left |= is_divergent(state);
}

static void follow(PerVertex *state, const Ir *node) {
    switch (node->kind) {
    case IR_BLOCK:
        EACH (statement, node->operands)
            follow(state, statement);
        break;
    case IR_LET:
        write_parts(state, node->variable, every_part,
                    node->operands.count ? parts_per_vertex(state, ir_operand(node, 0)) : 0);
        break;
    case IR_ASSIGN:
        assign(state, ir_operand(node, 0), every_part,
               parts_per_vertex(state, ir_operand(node, 1)));
        break;
    case IR_IF:
    case IR_CHOOSE: follow_control(state, node); break;
    case IR_FOR:
    case IR_WHILE: follow_loop(state, node); break;
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN: follow_jump(state, node); break;
    default: parts_per_vertex(state, node);
    }
}

PerVertex *find_per_vertex(Arena *arena, const Ir *block) {
    PerVertex *state = NEW(arena, PerVertex);
    *state = (PerVertex){.arena = arena, .calls = NEW(arena, Table), .lost = NEW(arena, Table)};
    follow(state, block);
    return state;
}
