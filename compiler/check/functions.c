// Functions: the instances of a def, their bodies, and how `return` and the last expression settle
// a result that is not written.
#include "check/functions.h"

#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/foreign.h"
#include "check/scope.h"
#include "check/type_limits.h"
#include "check/types.h"
#include "check/visibility.h"

static void resolve_def_signature(Checker *c, Instance *instance) {
    const Declaration *declaration = instance->symbol->declaration;
    EACH (parameter, declaration->members) {
        bool is_rest = instance->symbol->is_variadic && parameter == LAST(declaration->members);
        const Node *type = parameter->field.type;
        PUSH(c->arena, instance->parameters,
             is_rest ? resolve_type(c, type) : resolve_value_type(c, type));
    }
    if (declaration->type)
        instance->result = resolve_type(c, declaration->type);
    else if (instance->symbol->builtin)
        instance->result = c->types->unit;
    if (declaration->is_extern) check_extern_signature(c, instance);
}

static void resolve_constructor_signature(Checker *c, Instance *instance, Span span) {
    Symbol *symbol = instance->symbol;
    Type *type =
        declared_type(c, symbol->owner ? symbol->owner : symbol, instance->type_arguments, span);
    int first = type->kind == TYPE_ENUM ? type->variants.items[symbol->variant].first_field : 0;
    instance->result = type;
    for (int i = 0; i < symbol->declaration->members.count; i++)
        PUSH(c->arena, instance->parameters,
             is_error(type) ? type : type->fields.items[first + i].type);
}

// Gives NULL if there are too many.
Instance *instance_of(Checker *c, Symbol *symbol, TypeList type_arguments, Span span) {
    size_t key_size = type_arguments.count * sizeof(Type *);
    Instance *instance = key_size ? table_find(&symbol->instances, type_arguments.items, key_size)
                                  : symbol->instance;
    if (instance) return instance;
    if (key_size && !count_instance(c, span)) return NULL;
    instance = NEW(c->arena, Instance);
    instance->symbol = symbol;
    EACH (argument, type_arguments)
        PUSH(c->arena, instance->type_arguments, argument);
    if (key_size)
        table_entry(c->arena, &symbol->instances, type_arguments.items, key_size)->value = instance;
    else
        symbol->instance = instance;

    Context outer = c->at;
    Span user_site = c->user_site;
    if (!in_library(span)) c->user_site = span;
    c->at = instance->context = bind_type_parameters(c, symbol, instance->type_arguments);
    if (symbol->kind == SYMBOL_DEF)
        resolve_def_signature(c, instance);
    else
        resolve_constructor_signature(c, instance, span);
    c->at = outer;
    c->user_site = user_site;
    return instance;
}

void enter_body(Checker *c, Body *body, Span span) {
    scope_enter(c, span);
    c->at.body = body;
    c->at.loop = NULL;
}

void add_parameter(Checker *c, Name name, Type *type, bool is_inout) {
    Function *function = c->at.body->function;
    Variable *variable = variable_create(c->program, function, name.text, type, name.span);
    variable->is_inout = is_inout;
    PUSH(c->arena, function->parameters, variable);
    bind_name(c, name, ir_variable(c->program, variable, name.span));
}

static Type *returned_type(Checker *c, const Ir *exit) {
    return exit->operands.count ? ir_operand(exit, 0)->type : c->types->unit;
}

Type *hint_from_returns(Checker *c) {
    IrList returns = c->at.body->returns;
    return returns.count && returns.items[0]->operands.count ? returned_type(c, returns.items[0])
                                                             : NULL;
}

static void check_waiting_returns(Checker *c, Body *body, const Ir *value) {
    Context outer = c->at;
    Type *hint = type_is_empty(value->type) ? hint_from_returns(c) : value->type;
    EACH (waiting, body->waiting) {
        c->at = waiting.context;
        ir_add(c->program, waiting.value, check_value(c, waiting.node, hint));
        PUSH(c->arena, body->returns, waiting.value);
    }
    c->at = outer;
}

static void report_two_results(Checker *c, const Ir *first, Span span, Type *type) {
    Diagnostic *error = error_at(c, span, "this gives %s, but an earlier `return` gives %s",
                                 describe(c, type), describe(c, returned_type(c, first)));
    report_label(c->diagnostics, error, first->span, "the earlier `return`");
    report_help(c->diagnostics, error, "every way out of a function must give the same type");
}

static Type *join_results(Checker *c, const Body *body, const Ir *value) {
    Type *result = c->types->never;
    for (int i = 0; i <= body->returns.count; i++) {
        const Ir *exit = i < body->returns.count ? body->returns.items[i] : value;
        Type *type = exit == value ? value->type : returned_type(c, exit);
        if (exit == value && result->kind == TYPE_VOID) break;
        Type *common = common_type(c, result, type);
        if (!common) {
            while (exit->kind == IR_BLOCK && exit->operands.count)
                exit = LAST(exit->operands);
            report_two_results(c, body->returns.items[0], exit->span, type);
            return c->types->error;
        }
        result = common;
    }
    return body->hint && !is_error(result) && converts(c, result, body->hint) ? body->hint : result;
}

// Checks the body in the current context, and settles the result if it is not known yet.
void check_body(Checker *c, Body *body, const Node *node) {
    Function *function = body->function;
    Type *unit = c->types->unit;
    if (body->hint && is_error(body->hint)) body->hint = NULL;
    if (body->hint == unit) function->result = unit;
    if (node->kind == NODE_BLOCK && node->items.count) body->tail = LAST(node->items);
    Ir *value = check_expression(c, node, function->result ? function->result : body->hint);
    if (!function->result) {
        check_waiting_returns(c, body, value);
        function->result = join_results(c, body, value);
        EACH (exit, body->returns)
            if (exit->operands.count)
                exit->operands.items[0] = coerce(c, ir_operand(exit, 0), function->result);
    }
    function->body =
        function->result == unit ? discarded(c, value) : coerce(c, value, function->result);
}

static void label_instance(Checker *c, const Instance *instance, int first_error, Span span) {
    if (!instance->type_arguments.count || in_library(span) || in_library(instance->function->span))
        return;
    Text types = {.arena = c->arena};
    for (int i = 0; i < instance->type_arguments.count; i++)
        text_format(&types, "%s%s = %s", i ? ", " : "",
                    type_parameters_of(instance->symbol).items[i]->type_parameter.name.text,
                    describe(c, instance->type_arguments.items[i]));
    for (int i = first_error; i < c->diagnostics->errors.count; i++) {
        Diagnostic *error = c->diagnostics->errors.items[i];
        if (error->labels.count < 3)
            report_label(c->diagnostics, error, span, "`%s` is used here with %s",
                         instance->function->name, text_string(&types));
    }
}

static void check_def_body(Checker *c, Instance *instance) {
    const Declaration *declaration = instance->symbol->declaration;
    bool has_body = declaration->value && !declaration->is_extern;
    Body *body = NEW(c->arena, Body);
    body->function = instance->function;
    c->at = instance->context;

    enter_body(c, body, has_body ? declaration->value->span : (Span){0});
    for (int i = 0; i < declaration->members.count; i++) {
        const Node *parameter = declaration->members.items[i];
        add_parameter(c, parameter->field.name, instance->parameters.items[i],
                      parameter->field.is_inout);
    }
    if (has_body) check_body(c, body, declaration->value);
    instance->result = instance->function->result;
    EACH (call, instance->early_calls)
        call->type = instance->result;
}

static void add_shortcuts(Checker *c, const Symbol *symbol, Function *function, Span span) {
    EACH (name, symbol->builtin->shortcuts) {
        Symbol *found = find_value(c, &symbol->context, name);
        if (!found || !found->builtin ||
            found->builtin->given.count != function->parameters.count) {
            error_at(c, symbol->name.span, "`%s` must be a built-in that says what it is `given`",
                     name);
            continue;
        }
        PUSH(c->arena, function->shortcuts,
             function_of(c, instance_of(c, found, (TypeList){0}, span), span));
    }
}

// `span` is the use that needs it.
Function *function_of(Checker *c, Instance *instance, Span span) {
    if (instance->function) return instance->function;
    Symbol *symbol = instance->symbol;
    Function *function = function_create(c->program, FUNCTION_DEF, symbol->name.text,
                                         symbol->context.body->function, symbol->name.span);
    function->type_arguments = instance->type_arguments;
    function->result = instance->result;
    function->builtin = symbol->builtin;
    function->is_exported = symbol->declaration->is_export;
    instance->function = function;
    symbol->has_checked_body = true;

    Context outer = c->at;
    Span user_site = c->user_site;
    int first_error = c->diagnostics->errors.count;
    if (!in_library(span)) c->user_site = span;
    int *nested_defaults = c->nested_defaults;
    c->nested_defaults = NULL;
    check_def_body(c, instance);
    if (symbol->builtin) add_shortcuts(c, symbol, function, span);
    c->nested_defaults = nested_defaults;
    label_instance(c, instance, first_error, span);
    c->at = outer;
    c->user_site = user_site;
    return function;
}

void report_unknown_result(Checker *c, const Instance *instance, Span span) {
    const char *name = instance->symbol->name.text;
    Diagnostic *error =
        error_at(c, span, "`%s` uses its own result, so the type of that must be written", name);
    report_label(c->diagnostics, error, instance->symbol->name.span,
                 "declared without a result type");
    report_help(c->diagnostics, error, "write it as in `def %s(…): Int = …`, or `: Void` for none",
                name);
}

static bool may_return(Checker *c, Span span) {
    if (c->at.default_for == c->at.body) {
        error_at(c, span, "`return` cannot stand in a default value");
        return false;
    }
    if (c->at.body->function->axes) {
        report_help(c->diagnostics, error_at(c, span, "`return` cannot leave a pass"),
                    "`continue` ends this round");
        return false;
    }
    FunctionKind kind = c->at.body->function->kind;
    if (kind != FUNCTION_SETUP && kind != FUNCTION_QUOTE &&
        c->at.body->function->stage != STAGE_SPLICED)
        return true;
    Diagnostic *error = error_at(c, span,
                                 kind == FUNCTION_SETUP ? "`return` is not inside a function"
                                                        : "`return` cannot leave a quote");
    report_help(c->diagnostics, error, "the last expression of a block gives its value");
    return false;
}

Ir *check_return(Checker *c, const Node *node) {
    Body *body = c->at.body;
    Type *result = body->function->result;
    Ir *exit = ir_create(c->program, IR_RETURN, c->types->never, node->span);
    if (!may_return(c, node->span)) return exit;
    Type *hint = body->returns.count ? hint_from_returns(c) : body->hint;
    if (!result && !hint && node->operand && needs_expected_type(c, node->operand)) {
        PUSH(c->arena, body->waiting, ((Alternative){node->operand, c->at, exit}));
        return exit;
    }
    Ir *value = node->operand ? check_expression(c, node->operand, result ? result : hint)
                              : unit_value(c, node->span);
    if (result) value = coerce(c, value, result);
    PUSH(c->arena, body->returns, exit);
    if (!type_is_empty(value->type)) {
        ir_add(c->program, exit, value);
        return exit;
    }
    if (value->type->kind == TYPE_NEVER) {
        body->returns.count--;
        return value;
    }
    return node->operand ? ir_binary(c->program, IR_BLOCK, exit->type, node->span, value, exit)
                         : exit;
}
