// A key is made of names and types, never of positions, so that it survives edits elsewhere.
// Variables that agree in all of those are told apart by their order, and functions by the host.
#include "live/live.h"

#include <inttypes.h>

static Fingerprint numbered(Arena *arena, Table *counts, Fingerprint key) {
    uint64_t *count = table_object(arena, counts, &key, sizeof key, sizeof *count);
    return fingerprint_number(key, (*count)++);
}

static Fingerprint *key_in(Live *live, Table *keys, const void *thing) {
    return table_object(live->program->arena, keys, &thing, sizeof thing, sizeof(Fingerprint));
}

static Fingerprint mix_type(Live *live, Fingerprint key, const Type *type) {
    return fingerprint_number(key, fingerprint_type(&live->printer, type));
}

static Fingerprint name_key(const char *name, Span span) {
    return fingerprint_text(fingerprint_text(0, name), span.source ? span.source->path : NULL);
}

static Fingerprint variable_key(Live *live, const Variable *variable) {
    return mix_type(live, name_key(variable->name, variable->span), variable->type);
}

static Ir *when(Program *program, const char *c_condition, Ir *statement) {
    Variable *flag = variable_create(program, NULL, "live", program->types.boolean, (Span){0});
    flag->builtin = NEW(program->arena, Builtin);
    flag->builtin->c = c_condition;
    return ir_binary(program, IR_IF, program->types.unit, statement->span,
                     ir_variable(program, flag, statement->span), statement);
}

// The next version may assign to a number that this one does not, so none may become a constant.
static void keep_numbers_in_state(Ir *statements) {
    EACH (statement, statements->operands) {
        if (statement->kind != IR_LET || !statement->variable->is_global) continue;
        TypeKind kind = statement->variable->type->kind;
        statement->variable->is_mutated |=
            kind == TYPE_BOOL || kind == TYPE_INT || kind == TYPE_FLOAT;
    }
}

Live *live_prepare(Program *program) {
    Arena *arena = program->arena;
    Live *live = NEW(arena, Live);
    *live = (Live){program, {.arena = arena}, .own_setup = *program->setup};
    Ir *whole = program->setup->body;
    keep_numbers_in_state(whole);

    Ir *body = program->setup->body = ir_create(program, IR_BLOCK, whole->type, whole->span);
    Ir *own = live->own_setup.body = ir_create(program, IR_BLOCK, whole->type, whole->span);
    EACH (statement, whole->operands) {
        if (statement->kind == IR_LET && in_library(statement->variable->span)) {
            const char *is_new = arena_format(arena, "ssc_live_is_new(0x%" PRIx64 "u)",
                                              variable_key(live, statement->variable));
            ir_add(program, body, when(program, is_new, statement));
        } else {
            ir_add(program, own, statement);
        }
    }
    ir_add(program, body, when(program, "(!ssc_live_module.keeps_state)", own));
    return live;
}

static void describe_variables(Live *live, VariableList globals) {
    Arena *arena = live->program->arena;
    Table counts = {0};
    EACH (variable, globals) {
        Fingerprint key = variable_key(live, variable);
        if (!in_library(variable->span)) {
            key = *key_in(live, &live->printer.globals, variable) = numbered(arena, &counts, key);
            live->setup_fingerprint = fingerprint_number(live->setup_fingerprint, key);
        }
        PUSH(arena, live->variables, ((LiveVariable){variable, key}));
    }
}

static Fingerprint place_key(Live *live, const Function *function, Fingerprint parent) {
    Fingerprint key = fingerprint_number(name_key(function->name, function->span), parent);
    key = fingerprint_number(key, function->kind);
    EACH (argument, function->type_arguments)
        key = mix_type(live, key, argument);
    EACH (parameter, function->parameters)
        key = mix_type(live, key, parameter->type);
    return key;
}

// Adds all that decides how a closure is laid out and called.
static Fingerprint closure_key(Live *live, const Function *lowered, Fingerprint key) {
    key = mix_type(live, key, lowered->result);
    EACH (variable, lowered->captures) {
        key = fingerprint_number(key, variable_key(live, variable));
        key = fingerprint_number(key, 2 * variable->is_mutated + variable->is_inout);
    }
    return key;
}

int *live_function_number(Live *live, const Function *lowered) {
    return table_object(live->program->arena, &live->numbers, &lowered, sizeof lowered,
                        sizeof(int));
}

// Gives the keys of the function values, by their checked function. A parent is made first.
static Table describe_functions(Live *live, Function *const *on_host) {
    Arena *arena = live->program->arena;
    Table places = {0}, keys = {0};
    EACH (function, live->program->functions) {
        Fingerprint place = place_key(live, function, *key_in(live, &places, function->parent));
        *key_in(live, &places, function) = place;
        Function *lowered = on_host[function->id];
        if (!lowered || !lowered->is_value) continue;
        Fingerprint key = *key_in(live, &keys, function) = closure_key(live, lowered, place);
        Fingerprint code = fingerprint_function(&live->printer, function, NULL);
        *live_function_number(live, lowered) = live->functions.count;
        PUSH(arena, live->functions, ((LiveFunction){lowered, key, code}));
    }
    return keys;
}

// The closures that setup made stay in the state, so their layouts are a part of it.
void live_describe(Live *live, const Lowered *lowered) {
    FunctionList values = {0};
    describe_variables(live, lowered->globals);
    live->setup_fingerprint = fingerprint_number(
        live->setup_fingerprint, fingerprint_function(&live->printer, &live->own_setup, &values));
    Table keys = describe_functions(live, lowered->on_host);
    EACH (value, values)
        live->setup_fingerprint =
            fingerprint_number(live->setup_fingerprint, *key_in(live, &keys, value));
}
