#include "ir/lowered.h"

#include "ir/walk.h"

const Builtin stack_check = {.c = "ssc_check_stack($site)", .pure = true, .faults = true};
const Builtin bring_array = {.c = "ssc_bring"};

Function *lowered_function_like(Program *program, const Function *function) {
    Function *like =
        lowered_function_create(program, function->name, function->result, function->span);
    like->kind = function->kind;
    like->source = function->source;
    like->parent = function->parent;
    like->effects = function->effects;
    like->has_site = function->has_site;
    like->takes_refs = function->takes_refs;
    return like;
}

Variable *variable_like(Program *program, const Variable *variable) {
    Variable *like = NEW(program->arena, Variable);
    *like = *variable;
    like->id = program->variable_count++;
    return like;
}

bool is_fixed_local(const Variable *variable) {
    return !variable->is_mutated && !variable->is_global && !variable->is_static &&
           !variable->is_inout && !variable->builtin;
}

int packed_words(const Type *type) {
    int words = 0;
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_INT:
    case TYPE_OPEN_CODE:
    case TYPE_FLOAT: return 1;
    case TYPE_STORED: return type->element != NULL;
    case TYPE_VECTOR:
    case TYPE_MATRIX: return type->size * packed_words(type->element);
    default:
        EACH (field, type->fields)
            words += packed_words(field.type);
        return words;
    }
}

FunctionList all_lowered_functions(const Lowered *lowered) {
    Arena *arena = lowered->program->arena;
    FunctionList all = {0};
    EACH (function, lowered->functions)
        PUSH(arena, all, function);
    EACH (shader, lowered->shaders) {
        for (const ShaderCode *code = shader->code; code < shader->code + STAGE_COUNT; code++) {
            EACH (helper, code->helpers)
                PUSH(arena, all, helper);
            if (code->main) PUSH(arena, all, code->main);
        }
    }
    return all;
}

void claim_variables(Arena *arena, Function *function) {
    EACH (parameter, function->parameters)
        parameter->home = function;
    IR_EACH (node, arena, function->body)
        if (ir_declares(node)) node->variable->home = function;
}
