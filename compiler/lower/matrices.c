// Matrix algebra in shaders. Two rules keep it cheap. They can change the last bits of a position,
// so they are the language's and hold at -O0 too, and they go only by how the code is written: two
// shaders that place a vertex alike give it the same depth.
//  - The host works out a `hoisted` built-in, such as a product of matrices, of its own values.
//  - `a * b * v` is `a * (b * v)`, where `projection * view` counts as one matrix.
#include "lower/split.h"

static bool is_hosts(Value value) {
    bool has_crossed = value.code && !type_is_empty(value.code->type);
    return !has_crossed && value.known && value.known->kind == KNOWN_ORIGIN &&
           value.known->origin->stage == STAGE_HOST && !value.known->origin->is_element;
}

bool is_hoisted(const Function *function, const Value *arguments) {
    if (!function->builtin || !function->builtin->hoisted) return false;
    for (int i = 0; i < function->parameters.count; i++)
        if (!is_hosts(arguments[i])) return false;
    return true;
}

static Origin work_out_on_host(Lowerer *l, Function *function, const Value *arguments, Span span) {
    Arena *arena = l->program->arena;
    int count = function->parameters.count;
    Origin made = {.stage = STAGE_HOST, .type = function->result, .span = span, .is_moved = true};
    made.name = count == 1 ? function->name : NULL;
    made.is_steady = true;
    for (int i = 0; i < count; i++) {
        const Origin *origin = arguments[i].known->origin;
        made.name =
            made.name ? arena_format(arena, "%s_%s", made.name, origin->name) : origin->name;
        made.is_steady &= origin->is_steady;
    }
    Value *values = NEW_ARRAY(arena, Value, count);
    for (int i = 0; i < count; i++)
        values[i].code = read_on_host(arguments[i].known->origin, made.is_steady);
    Lowerer host = l->split->host;
    host.block = made.is_steady ? l->split->steady_work : l->split->draw_work;
    Ir *call = call_function(&host, function, values, span).code;
    made.code = stored(&host, made.name, call);
    made.variable = made.code->variable;
    return made;
}

Value call_hoisted(Lowerer *l, Function *function, const Value *arguments, Span span) {
    const void *key[] = {function, arguments[0].known,
                         arguments[function->parameters.count - 1].known};
    Origin **slot = origin_slot(l, key, sizeof key);
    if (*slot) return origin_value(l, *slot);
    *slot = new_origin(l, work_out_on_host(l, function, arguments, span));
    PUSH(l->program->arena, l->split->shader->moves,
         ((Move){span, STAGE_HOST, (*slot)->is_steady}));
    return origin_value(l, *slot);
}

static bool is_product(const Ir *node, TypeKind right) {
    return node->kind == IR_CALL && node->function->builtin && node->function->builtin->chains &&
           ir_operand(node, 1)->type->kind == right;
}

static bool is_open_product(const Ir *node) {
    return is_product(node, TYPE_MATRIX) && !node->is_bracketed;
}

bool is_matrix_chain(const Ir *call) {
    return is_product(call, TYPE_VECTOR) && is_open_product(ir_operand(call, 0));
}

static bool is_camera(const Ir *node) {
    return node->kind == IR_VARIABLE && node->variable->builtin;
}

static void list_factors(Lowerer *l, Ir *node, Ir *factors) {
    if (!is_open_product(node)) {
        ir_add(l->program, factors, node);
        return;
    }
    list_factors(l, ir_operand(node, 0), factors);
    Ir *left = LAST(factors->operands), *right = ir_operand(node, 1);
    if (!is_camera(left) || !is_camera(right)) {
        ir_add(l->program, factors, right);
        return;
    }
    Ir *pair = LAST(factors->operands) = ir_copy_head(l->program, node);
    ir_add(l->program, pair, left);
    ir_add(l->program, pair, right);
}

Value lower_matrix_chain(Lowerer *l, const Ir *call) {
    Ir *factors = ir_copy_head(l->program, call);
    list_factors(l, ir_operand(call, 0), factors);
    ir_add(l->program, factors, ir_operand(call, 1));
    Value *values = lower_operands(l, factors, NULL);
    for (int i = factors->operands.count - 2; i >= 0; i--)
        values[i] = call_function(l, call->function, &values[i], call->span);
    return values[0];
}
