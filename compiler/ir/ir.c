// Making nodes, and the questions about them that more than one step asks.
#include "ir/ir.h"

#include <string.h>

Program *program_create(Arena *arena) {
    Program *program = NEW(arena, Program);
    program->arena = arena;
    types_init(&program->types, arena);
    return program;
}

Function *function_create(Program *program, FunctionKind kind, const char *name, Function *parent,
                          Span span) {
    Function *function = NEW(program->arena, Function);
    *function =
        (Function){program->function_count++, kind, .name = name, .span = span, .parent = parent};
    PUSH(program->arena, program->functions, function);
    return function;
}

Function *lowered_function_create(Program *program, const char *name, Type *result, Span span) {
    Function *function = NEW(program->arena, Function);
    *function = (Function){
        program->function_count++, FUNCTION_DEF,      .name = name, .span = span, .result = result,
        .body = ir_block(program), .is_lowered = true};
    return function;
}

Variable *variable_create(Program *program, Function *owner, const char *name, Type *type,
                          Span span) {
    Variable *variable = NEW(program->arena, Variable);
    *variable = (Variable){program->variable_count++, name, type, span, .owner = owner};
    if (owner) variable->index = owner->variable_count++;
    return variable;
}

Ir *ir_create(Program *program, IrKind kind, Type *type, Span span) {
    Ir *node = NEW(program->arena, Ir);
    node->kind = kind;
    node->type = type;
    node->span = span;
    return node;
}

void ir_add(Program *program, Ir *node, Ir *operand) {
    PUSH(program->arena, node->operands, operand);
}

Ir *ir_unary(Program *program, IrKind kind, Type *type, Span span, Ir *operand) {
    Ir *node = ir_create(program, kind, type, span);
    ir_add(program, node, operand);
    return node;
}

Ir *ir_binary(Program *program, IrKind kind, Type *type, Span span, Ir *first, Ir *second) {
    Ir *node = ir_unary(program, kind, type, span, first);
    ir_add(program, node, second);
    return node;
}

Ir *ir_copy_head(Program *program, const Ir *node) {
    Ir *copy = NEW(program->arena, Ir);
    *copy = *node;
    copy->operands = (IrList){0};
    return copy;
}

Ir *ir_int(Program *program, int32_t value, Span span) {
    Ir *node = ir_create(program, IR_INT, program->types.integer, span);
    node->integer = value;
    return node;
}

Ir *ir_float(Program *program, double value, Span span) {
    Ir *node = ir_create(program, IR_FLOAT, program->types.real, span);
    node->real = value;
    return node;
}

Ir *ir_bool(Program *program, bool value, Span span) {
    Ir *node = ir_create(program, IR_BOOL, program->types.boolean, span);
    node->integer = value;
    return node;
}

Ir *ir_variable(Program *program, Variable *variable, Span span) {
    Ir *node = ir_create(program, IR_VARIABLE, variable->type, span);
    node->variable = variable;
    return node;
}

Ir *ir_let(Program *program, Variable *variable, Ir *value) {
    Ir *node = ir_unary(program, IR_LET, program->types.unit, variable->span, value);
    node->variable = variable;
    return node;
}

Ir *ir_field(Program *program, Ir *aggregate, int index, Span span) {
    assert(index >= 0 && index < aggregate->type->fields.count);
    Type *type = aggregate->type->fields.items[index].type;
    Ir *node = ir_unary(program, IR_FIELD, type, span, aggregate);
    node->integer = index;
    return node;
}

Ir *ir_block(Program *program) {
    return ir_create(program, IR_BLOCK, program->types.unit, (Span){0});
}

Ir *ir_if(Program *program, Ir *condition, Ir *then) {
    return ir_binary(program, IR_IF, program->types.unit, condition->span, condition, then);
}

Ir *ir_assign(Program *program, Ir *place, Ir *value) {
    Span span = value->span.source ? value->span : place->span;
    return ir_binary(program, IR_ASSIGN, program->types.unit, span, place, value);
}

Ir *ir_spelled(Program *program, const char *text, Type *type, Span span, Ir *first, Ir *second) {
    Ir *node = ir_create(program, IR_SPELLED, type, span);
    node->spelled.text = text;
    if (first) ir_add(program, node, first);
    if (second) ir_add(program, node, second);
    return node;
}

Ir *ir_host_call(Program *program, const Builtin *builtin, Type *type, Span span, Ir *argument) {
    Ir *node = ir_spelled(program, builtin->c, type, span, argument, NULL);
    node->spelled.builtin = builtin;
    return node;
}

Ir *ir_stored(Program *program, Ir *block, const char *name, Ir *value) {
    Variable *temporary = variable_create(program, NULL, name, value->type, value->span);
    ir_add(program, block, ir_let(program, temporary, value));
    return ir_variable(program, temporary, value->span);
}

static bool is_part_of_operand(const Ir *node) {
    if (node->kind == IR_INDEX) return !ir_is_element(node);
    return node->kind == IR_FIELD || node->kind == IR_SWIZZLE;
}

Ir *ir_place_root(const Ir *place) {
    while (is_part_of_operand(place))
        place = ir_operand(place, 0);
    return (Ir *)place;
}

Variable *ir_place_variable(const Ir *place) {
    const Ir *root = ir_place_root(place);
    return root->kind == IR_VARIABLE ? root->variable : NULL;
}

Variable *ir_written_variable(const Ir *node) {
    if (node->kind == IR_LET) return node->variable;
    bool writes = node->kind == IR_ASSIGN || node->kind == IR_ADDRESS;
    return writes ? ir_place_variable(ir_operand(node, 0)) : NULL;
}

// A lowered call takes addresses instead.
bool ir_writes_operand(const Ir *node, int index) {
    if (node->kind == IR_ASSIGN || node->kind == IR_ADDRESS) return index == 0;
    return node->kind == IR_CALL && !node->function->is_lowered &&
           node->function->parameters.items[index]->is_inout;
}

Ir *ir_written_array(const Ir *node, int index) {
    const Ir *root = ir_writes_operand(node, index) ? ir_place_root(ir_operand(node, index)) : NULL;
    return root && ir_is_element(root) ? ir_operand(root, 0) : NULL;
}

bool ir_is_literal(const Ir *node) {
    return node->kind <= IR_ZERO;
}

bool ir_is_element(const Ir *node) {
    return node->kind == IR_INDEX && ir_operand(node, 0)->type->kind == TYPE_ARRAY;
}

bool ir_is_loop(const Ir *node) {
    return node->kind == IR_WHILE || node->kind == IR_FOR || node->kind == IR_FOR_EACH;
}

bool ir_declares(const Ir *node) {
    return node->kind == IR_LET || node->kind == IR_FOR || node->kind == IR_FOR_EACH;
}

void ir_write_key(Text *key, const Ir *node) {
    int head[] = {node->kind, node->type->id, node->operands.count, node->is_bracketed};
    text_append_bytes(key, (const char *)head, sizeof head);
    text_append_bytes(key, (const char *)node + offsetof(Ir, integer),
                      sizeof *node - offsetof(Ir, integer));
    EACH (operand, node->operands)
        ir_write_key(key, operand);
}

bool function_is_inside(const Function *function, const Function *outer) {
    while (function && function != outer)
        function = function->parent;
    return function != NULL;
}
