// Expressions, and the order of their operands.
#include "lower/split.h"

// Calls in a shader are followed on C's stack, each with its own nesting.
enum { DEEPEST_NESTING = 4000 };

// In nodes. A C compiler is slow on a much larger one, and a body can be cut only between
// statements.
enum { LARGEST_EXPRESSION = 1000 };

static bool is_too_large(const Lowerer *l, const Ir *expression) {
    return !on_gpu(l) && ir_size(expression, LARGEST_EXPRESSION + 1) > LARGEST_EXPRESSION;
}

Value zero_value(Lowerer *l, Type *type, Span span) {
    return (Value){zero_of(l, lowered_type(l, type), span), NULL};
}

Ir *code_of(Lowerer *l, Value value) {
    assert(value.code || !value.known || value.known->kind == KNOWN_ORIGIN);
    return !value.code && value.known ? cross(l, value.known->origin) : value.code;
}

Ir *lower_code(Lowerer *l, const Ir *node) {
    return code_of(l, lower_value(l, node));
}

// C and GLSL leave the order of operands open, so all up to the last that acts are stored first.
Value *lower_operands(Lowerer *l, const Ir *node, const Function *callee) {
    int count = node->operands.count;
    int last_acting = -1;
    int changeable = 0;
    for (int i = 0; i < count; i++) {
        if (ir_operand(node, i)->effects & EFFECT_ACTS) last_acting = i;
        changeable += !ir_is_literal(ir_operand(node, i));
    }
    Value *values = NEW_ARRAY(l->program->arena, Value, count);
    for (int i = 0; i < count; i++) {
        bool pin = i <= last_acting && changeable > 1;
        if (callee && callee->parameters.items[i]->is_inout) {
            values[i] = lower_place(l, ir_operand(node, i), pin || on_gpu(l));
        } else {
            values[i] = lower_value(l, ir_operand(node, i));
            Ir *code = values[i].code;
            if (code && (pin || is_too_large(l, code))) values[i].code = pinned(l, code);
        }
    }
    return values;
}

Value field_of(Lowerer *l, Value aggregate, int index, Span span) {
    Known *known = known_field(l, aggregate.known, index);
    if (!aggregate.code) return (Value){NULL, known};
    if (!type_is_aggregate(aggregate.code->type)) return (Value){aggregate.code, known};
    Ir *field = ir_field(l->program, aggregate.code, index, span);
    if (!type_is_empty(field->type)) return (Value){field, known};
    pinned(l, aggregate.code);
    return (Value){zero_of(l, field->type, span), known};
}

static Value construct_aggregate(Lowerer *l, const Ir *node, Value *operands) {
    Ir *code = ir_create(l->program, IR_CONSTRUCT, lowered_type(l, node->type), node->span);
    int count = node->operands.count;
    Known **fields = NEW_ARRAY(l->program->arena, Known *, count);
    for (int i = 0; i < count; i++) {
        ir_add(l->program, code, code_of(l, operands[i]));
        fields[i] = known_to_keep(l, operands[i], ir_operand(node, i)->type);
    }
    if (type_is_empty(code->type)) code = zero_of(l, code->type, node->span);
    return (Value){code, known_fields(l, fields, count)};
}

static Value lower_literal(Lowerer *l, const Ir *node) {
    if (node->kind == IR_STRING && on_gpu(l)) return zero_value(l, node->type, node->span);
    Ir *literal = ir_copy_head(l->program, node);
    literal->type = lowered_type(l, node->type);
    return (Value){literal, NULL};
}

// A shader holds a short integer in an Int, of which it keeps the low bits.
static Ir *cut_to(Lowerer *l, Ir *code, const Type *type) {
    int dropped = 32 - type->bits;
    if (!dropped) return code;
    Arena *arena = l->program->arena;
    const char *text = !type->is_signed ? arena_format(arena, "($1 & %d)", (1 << type->bits) - 1)
                       : in_glsl(l)     ? arena_format(arena, "($1 << %d >> %d)", dropped, dropped)
                                        : arena_format(arena, "((int32_t)(%s)$1)", type->c);
    return ir_spelled(l->program, text, code->type, code->span, code, NULL);
}

static Value lower_conversion(Lowerer *l, const Ir *node, Value from) {
    Type *before = ir_operand(node, 0)->type;
    if (on_gpu(l) && (has_opaque_part(l, node->type) || has_opaque_part(l, before))) {
        Type *type = has_opaque_part(l, before) ? before : node->type;
        stage_error(l, node->span, "use an Int", "a shader cannot compute with `%s`", type->name);
        return zero_value(l, node->type, node->span);
    }
    Ir *code = converted(l, code_of(l, from), lowered_type(l, node->type));
    return (Value){on_gpu(l) && node->type->bits ? cut_to(l, code, node->type) : code, NULL};
}

static Value lower_function_value(Lowerer *l, const Ir *node) {
    if (on_gpu(l)) {
        Known known = {.kind = KNOWN_FUNCTION, .function = node->function};
        known.frame = frame_of(l, node->function->parent);
        return (Value){zero_value(l, node->type, node->span).code, known_create(l, known)};
    }
    Ir *value = ir_copy_head(l->program, node);
    value->function = host_function(l, node->function, node->span);
    return (Value){value, NULL};
}

static Value lower_render(Lowerer *l, const Ir *node) {
    if (!on_gpu(l)) {
        Ir *frame = lower_code(l, ir_operand(node, 0));
        static const Builtin render = {.c = "ssc_render($1, $site)", .faults = true};
        add_statement(l, ir_host_call(l->program, &render, node->type, node->span, frame));
        note_need(l, "gpu");
        l->all->out->renders = true;
    } else {
        stage_error(l, node->span, NULL, "`render` cannot run in a shader");
    }
    return zero_value(l, node->type, node->span);
}

static Value lower_index(Lowerer *l, const Ir *node) {
    if (node->is_loop_element && on_gpu(l) && !frame_of(l, ir_operand(node, 1)->variable->owner))
        return origin_value(l, loop_element_origin(l, node));
    if (entry_may_move(l, node)) return (Value){lower_moving_entry(l, node, false), NULL};
    Ir where_it_was = *node;
    where_it_was.operands.count = 2;
    Value *operands = lower_operands(l, &where_it_was, NULL);
    Ir *index = code_of(l, operands[1]);
    if (ir_is_element(node)) return index_array(l, node, operands[0], index);
    return (Value){index_as_written(l, node, repeatable(l, code_of(l, operands[0])), index), NULL};
}

// The nodes that need nothing but the values of their operands.
static Value lower_operation(Lowerer *l, const Ir *node) {
    Value *operands = lower_operands(l, node, NULL);
    switch (node->kind) {
    case IR_CONSTRUCT:
        if (type_is_aggregate(node->type)) return construct_aggregate(l, node, operands);
        return (Value){construct_vector(l, node, operands), NULL};
    case IR_ARRAY: return lower_array(l, node, operands);
    case IR_FIELD: return field_of(l, operands[0], node->integer, node->span);
    case IR_SWIZZLE: return (Value){swizzle_vector(l, node, code_of(l, operands[0])), NULL};
    case IR_COUNT: return (Value){count_array(l, operands[0], node->span), NULL};
    case IR_VERTEX_ELEMENT: return element_at_vertex(l, node, operands[0]);
    default: assert(node->kind == IR_CONVERT); return lower_conversion(l, node, operands[0]);
    }
}

// In `f(x, return 1)` there is no call to make.
static bool lower_until_exit(Lowerer *l, const Ir *node) {
    int exit = 0;
    while (exit < node->operands.count && ir_operand(node, exit)->type->kind != TYPE_NEVER)
        exit++;
    if (exit == node->operands.count) return false;
    for (int i = 0; i <= exit; i++)
        lower_statement(l, ir_operand(node, i));
    return true;
}

static Value lower_strict(Lowerer *l, const Ir *node) {
    if (lower_until_exit(l, node)) return zero_value(l, node->type, node->span);
    if (node->kind == IR_ARRAY && !on_gpu(l) && is_too_large(l, node)) return lower_table(l, node);
    switch (node->kind) {
    case IR_CALL: return lower_call(l, node);
    case IR_APPLY: return lower_apply(l, node);
    case IR_INDEX: return lower_index(l, node);
    case IR_RENDER: return lower_render(l, node);
    case IR_ASSIGN: lower_assignment(l, node); return zero_value(l, node->type, node->span);
    default: return lower_operation(l, node);
    }
}

static Value lower_node(Lowerer *l, const Ir *node) {
    switch (node->kind) {
    case IR_VARIABLE: return read_variable(l, node);
    case IR_FUNCTION: return lower_function_value(l, node);
    case IR_SHADER_CODE: return lower_shader_code(l, node);
    case IR_MOVED: return lower_moved(l, ir_operand(node, 0));
    case IR_LET: lower_let(l, node); break;
    case IR_SHADER: lower_bind(l, node); break;
    case IR_PASS: lower_pass(l, node); break;
    case IR_NEXT_STAGE: lower_next_stage(l, node); break;
    case IR_AND:
    case IR_OR:
    case IR_BLOCK:
    case IR_IF:
    case IR_WHILE:
    case IR_FOR:
    case IR_FOR_EACH:
    case IR_BREAK:
    case IR_CONTINUE:
    case IR_RETURN:
    case IR_DISCARD:
    case IR_CHOOSE: return lower_control(l, node);
    default: return ir_is_literal(node) ? lower_literal(l, node) : lower_strict(l, node);
    }
    return zero_value(l, node->type, node->span);
}

Value lower_value(Lowerer *l, const Ir *node) {
    if (l->all->depth > DEEPEST_NESTING) {
        stage_error(l, node->span, NULL, "this is nested too deeply");
        return zero_value(l, node->type, node->span);
    }
    l->all->depth++;
    Value value = lower_node(l, node);
    l->all->depth--;
    return value;
}
