// Making nodes, and the questions about them that more than one step asks.
#include "ir/ir.h"

#include <string.h>

#include "ir/facts.h"

Program *program_create(Arena *arena) {
    Program *program = NEW(arena, Program);
    program->arena = arena;
    types_init(&program->types, arena);
    return program;
}

Function *function_create(Program *program, FunctionKind kind, const char *name, Function *parent,
                          Span span) {
    Function *function = NEW(program->arena, Function);
    *function = (Function){.kind = kind, .name = name, .parent = parent, .span = span};
    function->facts = NEW(program->arena, FunctionFacts);
    PUSH(program->arena, program->functions, function);
    return function;
}

Variable *variable_create(Program *program, Function *owner, const char *name, Type *type,
                          Span span) {
    Variable *variable = NEW(program->arena, Variable);
    *variable = (Variable){.name = name, .type = type, .span = span, .owner = owner};
    variable->facts = NEW(program->arena, VariableFacts);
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
    Type *type = aggregate->type->fields.items[index].type;
    Ir *node = ir_unary(program, IR_FIELD, type, span, aggregate);
    node->integer = index;
    return node;
}

static bool is_part_of_operand(const Ir *node) {
    if (node->kind == IR_INDEX) return !ir_is_element(node);
    return node->kind == IR_FIELD || node->kind == IR_SWIZZLE;
}

Ir *ir_place_root(Ir *place) {
    while (is_part_of_operand(place))
        place = ir_operand(place, 0);
    return place;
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

bool function_is_shader_quote(const Function *function) {
    return function->kind >= FUNCTION_VERTEX;
}

bool builtin_faults(const Builtin *builtin) {
    return builtin->c && strstr(builtin->c, "$site");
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
