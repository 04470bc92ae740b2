// Functions as values: `fun`, and the name of a def or constructor, which is wrapped in a `fun`
// where it must be chosen among overloads or converted.
#include "check/function_values.h"

#include "check/calls.h"
#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/functions.h"
#include "check/indexing.h"
#include "check/overloads.h"
#include "check/scope.h"
#include "check/type_limits.h"
#include "check/types.h"

static Ir *value_of_function(Checker *c, Function *function, Span span) {
    TypeList parameters = {0};
    bool is_faulty = is_error(function->result);
    EACH (parameter, function->parameters) {
        PUSH(c->arena, parameters, parameter->type);
        is_faulty |= is_error(parameter->type);
    }
    if (is_faulty) return error_value(c, span);
    Type *type = limited_type(c, type_function(c->types, parameters, function->result), span);
    Ir *value = ir_create(c->program, IR_FUNCTION, type, span);
    value->function = function;
    return value;
}

// The function type that is wanted, or NULL.
static Type *expected_function(Checker *c, Type *expected) {
    expected = without_option(c, expected);
    return expected && expected->kind == TYPE_FUNCTION ? expected : NULL;
}

static Body *begin_lambda(Checker *c, const char *name, Span span, const Type *wanted) {
    Body *body = NEW(c->arena, Body);
    body->function = function_create(c->program, FUNCTION_LAMBDA, name, c->at.body->function, span);
    body->hint = wanted ? wanted->element : NULL;
    enter_body(c, body, span);
    return body;
}

static Type *lambda_parameter_type(Checker *c, const Node *lambda, int index, Type *expected) {
    const Node *parameter = lambda->fun.parameters.items[index];
    const Type *wanted = expected_function(c, expected);
    const char *name = parameter->field.name.text;
    if (parameter->field.is_inout || parameter->field.default_value)
        error_at(c, parameter->span,
                 "only a parameter of a `def` can be `inout` or have a default");
    if (parameter->field.type) return resolve_value_type(c, parameter->field.type);
    if (wanted && wanted->arguments.count == lambda->fun.parameters.count)
        return wanted->arguments.items[index];
    if (wanted)
        error_at(c, lambda->span, "expected a function of %d parameter%s, but this has %d",
                 wanted->arguments.count, plural(wanted->arguments.count),
                 lambda->fun.parameters.count);
    else if (!expected || !is_error(expected))
        report_help(c->diagnostics,
                    error_at(c, parameter->span, "nothing here tells the type of `%s`", name),
                    "write it, as in `%s: Int`", name);
    return c->types->error;
}

Ir *check_lambda(Checker *c, const Node *node, Type *expected) {
    Context outer = c->at;
    Body *body = begin_lambda(c, "fun", node->span, expected_function(c, expected));
    for (int i = 0; i < node->fun.parameters.count; i++)
        add_parameter(c, node->fun.parameters.items[i]->field.name,
                      lambda_parameter_type(c, node, i, expected), false);
    check_body(c, body, node->fun.body);
    c->at = outer;
    return value_of_function(c, body->function, node->span);
}

// `fun (a, b) -> name(a, b)`
static Ir *wrap_in_lambda(Checker *c, Name name, TypeList parameters, const Type *wanted) {
    Context outer = c->at;
    Body *body = begin_lambda(c, name.text, name.span, wanted);
    Function *function = body->function;
    Call call = {.name = name, .span = name.span, .names = outer};
    EACH (type, parameters) {
        Variable *variable = variable_create(c->program, function, "argument", type, name.span);
        PUSH(c->arena, function->parameters, variable);
        Ir *value = read_stored(c, ir_variable(c->program, variable, name.span));
        PUSH(c->arena, call.arguments, (Argument){.value = value});
    }
    Ir *value = resolve_call(c, &call);
    if (body->hint == c->types->unit)
        value = discarded(c, value);
    else if (body->hint && !is_error(body->hint) && converts(c, value->type, body->hint))
        value = coerce(c, value, body->hint);
    function->body = value;
    function->result = body->hint && value->type->kind == TYPE_NEVER ? body->hint : value->type;
    c->at = outer;
    return value_of_function(c, function, name.span);
}

static bool has_inout_parameter(const Symbol *symbol) {
    EACH (parameter, symbol->declaration->members)
        if (parameter->field.is_inout) return true;
    return false;
}

static Ir *plain_function_value(Checker *c, Name name, Instance *instance, const Type *wanted) {
    if (instance->symbol->kind != SYMBOL_DEF || instance->symbol->builtin)
        return wrap_in_lambda(c, name, wanted ? wanted->arguments : instance->parameters, wanted);
    Function *function = function_of(c, instance, name.span);
    if (!function->result) {
        report_unknown_result(c, instance, name.span);
        return error_value(c, name.span);
    }
    index_symbol(c, name.span, instance->symbol, instance);
    Ir *value = value_of_function(c, function, name.span);
    if (!wanted || is_error(value->type) || value->type == wanted) return value;
    return wrap_in_lambda(c, name, wanted->arguments, wanted);
}

Ir *function_value(Checker *c, Name name, Type *expected) {
    const Type *wanted = expected_function(c, expected);
    Search search = search_from(&c->at, name.text);
    search_next(c, &search);
    SymbolList overloads = search.meanings->callables;
    Symbol *symbol = overloads.items[0];
    if (overloads.count == 1 && has_inout_parameter(symbol)) {
        Diagnostic *error = error_at(
            c, name.span, "`%s` has an `inout` parameter, so it can only be called", name.text);
        report_label(c->diagnostics, error, symbol->name.span, "declared here");
    } else if (overloads.count == 1 && !type_parameters_of(symbol).count) {
        return plain_function_value(c, name, instance_of(c, symbol, (TypeList){0}, name.span),
                                    wanted);
    } else if (wanted) {
        return wrap_in_lambda(c, name, wanted->arguments, wanted);
    } else if (!expected || !is_error(expected)) {
        Diagnostic *error = error_at(
            c, name.span, "`%s` is a function for several types, and nothing here tells which",
            name.text);
        report_help(c->diagnostics, error,
                    "call it, or give the type, as in `var f: Float -> Float = %s`", name.text);
    }
    return error_value(c, name.span);
}
