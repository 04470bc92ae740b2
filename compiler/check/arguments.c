// Builds the IR of a call once its function is chosen: arguments are converted and put in the
// parameters' order, defaults are filled in, and `inout` arguments become places.
#include "check/arguments.h"

#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/functions.h"
#include "check/indexing.h"
#include "check/overloads.h"
#include "check/places.h"
#include "check/visibility.h"

// A call that is being built. What `before` and `afterwards` hold runs around it.
typedef struct {
    const Call *call;
    Instance *instance;
    IrList operands, before, afterwards;
    bool is_held; // arguments are evaluated ahead, into variables
    int lanes;    // the size of the vectors that an `each` built-in is given, or 0
} Builder;

Ir *construct(Checker *c, Type *type, int variant, IrList fields, Span span) {
    Ir *node = ir_create(c->program, IR_CONSTRUCT, type, span);
    if (type->kind != TYPE_ENUM) {
        node->operands = fields;
        return node;
    }
    int first = type->variants.items[variant].first_field;
    ir_add(c->program, node, ir_int(c->program, variant, span));
    for (int i = 1; i < type->fields.count; i++) {
        bool is_own = i >= first && i < first + fields.count;
        ir_add(c->program, node,
               is_own ? fields.items[i - first]
                      : ir_create(c->program, IR_ZERO, type->fields.items[i].type, span));
    }
    return node;
}

static const Node *parameter_node(const Builder *builder, int parameter) {
    return builder->instance->symbol->declaration->members.items[parameter];
}

// A part of a vector has no address of the parameter's type, so a copy is passed and written back.
static bool needs_copy(Ir *value, const Type *parameter) {
    const Ir *place = without_reading(value);
    return place->type != parameter || place->kind == IR_SWIZZLE ||
           (place->kind == IR_INDEX && ir_operand(place, 0)->type->kind == TYPE_VECTOR);
}

static bool must_hold_arguments(const Builder *builder) {
    const Call *call = builder->call;
    for (int i = 0, previous = -1; i < call->arguments.count; i++) {
        int parameter = parameter_index(builder->instance->symbol, call, i);
        Ir *value = call->arguments.items[i].value;
        if (parameter < previous) return true;
        previous = parameter;
        if (!parameter_node(builder, parameter)->field.is_inout) continue;
        const Ir *root = ir_place_root(without_reading(value));
        if (needs_copy(value, builder->instance->parameters.items[parameter]) ||
            root->kind == IR_BLOCK || root->is_entry)
            return true;
    }
    return false;
}

// In Braid, `mat4.scale(m, …)` would change the matrix that the caller passed as `m`.
static void refuse_plain_parameter(Checker *c, const Builder *builder, const Node *node) {
    const Symbol *callee = builder->instance->symbol;
    if (!node || !in_library(callee->name.span) || !strchr(callee->name.text, '.')) return;
    const Symbol *root = node->kind == NODE_NAME ? root_variable(c, node) : NULL;
    if (!root || !root->is_parameter || root->value->variable->is_inout || in_library(node->span))
        return;
    Diagnostic *error =
        error_at(c, node->span, "`%s` would change only this function's copy of `%s`",
                 callee->name.text, root->name.text);
    report_label(c->diagnostics, error, root->name.span, "parameters are copies");
    report_help(
        c->diagnostics, error,
        "to change the caller's, declare `%s: inout %s`; to keep it, write `var %s = %s;` first",
        root->name.text, describe(c, root->value->type), root->name.text, root->name.text);
}

static Ir *inout_argument(Checker *c, Builder *builder, Argument argument, Type *type) {
    bool is_copied = needs_copy(argument.value, type);
    Ir *place =
        writable_place(c, argument.value, argument.node, &builder->before, builder->is_held);
    if (!place) return error_value(c, argument.value->span);
    refuse_plain_parameter(c, builder, argument.node);
    if (!is_copied) return place;
    Ir *copy =
        hold(c, &builder->before, "part", coerce(c, read_stored(c, duplicate(c, place)), type));
    copy->variable->is_mutated = true;
    Ir *changed = coerce(c, read_stored(c, duplicate(c, copy)), place->type);
    PUSH(c->arena, builder->afterwards,
         ir_binary(c->program, IR_ASSIGN, c->types->unit, place->span, place, changed));
    return copy;
}

static Ir *plain_argument(Checker *c, Builder *builder, Ir *value, int parameter) {
    Type *type = lifted_parameter(c, builder->instance, parameter, value->type);
    if (type != builder->instance->parameters.items[parameter]) builder->lanes = type->size;
    value = coerce(c, value, type);
    if (!builder->is_held || ir_is_literal(value)) return value;
    return hold(c, &builder->before, parameter_node(builder, parameter)->field.name.text, value);
}

// A default sees the names of its declaration, but runs in the caller.
static Ir *default_argument(Checker *c, const Builder *builder, int parameter) {
    Context outer = c->at;
    Span user_site = c->user_site;
    int count = 0, *outer_count = c->nested_defaults;
    if (!outer_count) c->nested_defaults = &count;
    if (++*c->nested_defaults > MAX_NESTED_DEFAULTS)
        error_over_limit(c, builder->call->span,
                         arena_format(c->arena, "these defaults need more than %d other defaults",
                                      MAX_NESTED_DEFAULTS),
                         "compute the value in the function's body");
    if (!in_library(builder->call->span)) c->user_site = builder->call->span;
    c->at.scope = builder->instance->context.scope;
    c->at.position = builder->instance->context.position;
    c->at.loop = NULL;
    c->at.default_for = c->at.body;
    Ir *value = check_as(c, parameter_node(builder, parameter)->field.default_value,
                         builder->instance->parameters.items[parameter]);
    c->at = outer;
    c->user_site = user_site;
    c->nested_defaults = outer_count;
    return value;
}

static void build_operands(Checker *c, Builder *builder) {
    const Call *call = builder->call;
    const Symbol *symbol = builder->instance->symbol;
    TypeList parameters = builder->instance->parameters;
    Ir **operands = NEW_ARRAY(c->arena, Ir *, parameters.count);
    if (symbol->is_variadic)
        operands[parameters.count - 1] =
            ir_create(c->program, IR_CONSTRUCT, LAST(parameters), call->span);
    for (int i = 0; i < call->arguments.count; i++) {
        Argument argument = call->arguments.items[i];
        int parameter = parameter_index(symbol, call, i);
        const Node *declared = parameter_node(builder, parameter);
        if (argument.name.text)
            index_field(c, argument.name.span,
                        symbol->kind == SYMBOL_DEF ? NAME_PARAMETER : NAME_FIELD, declared,
                        parameters.items[parameter]);
        if (symbol->is_variadic && parameter == parameters.count - 1)
            ir_add(c->program, operands[parameter], without_reading(argument.value));
        else if (declared->field.is_inout)
            operands[parameter] = inout_argument(c, builder, argument, parameters.items[parameter]);
        else
            operands[parameter] = plain_argument(c, builder, argument.value, parameter);
    }
    for (int i = 0; i < parameters.count; i++)
        if (!operands[i]) operands[i] = default_argument(c, builder, i);
    builder->operands = (IrList){operands, parameters.count, parameters.count};
}

static Ir *call_function(Checker *c, const Builder *builder) {
    Instance *instance = builder->instance;
    Span span = builder->call->span;
    Function *function = function_of(c, instance, span);
    Ir *node = ir_create(c->program, IR_CALL, function->result, span);
    node->function = function;
    node->operands = builder->operands;
    if (builder->lanes)
        node->type = type_vector(c->types, vector_part(c, node->type), builder->lanes);
    if (node->type) return read_stored(c, node);

    if (builder->call->expected != c->types->unit) {
        report_unknown_result(c, instance, span);
        return error_value(c, span);
    }
    node->type = c->types->unit;
    PUSH(c->arena, instance->early_calls, node);
    return ir_unary(c->program, IR_BLOCK, c->types->unit, span, node);
}

Ir *build_chosen_call(Checker *c, const Call *call, Instance *instance) {
    Builder builder = {.call = call, .instance = instance};
    builder.is_held = must_hold_arguments(&builder);
    build_operands(c, &builder);
    const Symbol *symbol = instance->symbol;
    Ir *value = symbol->kind == SYMBOL_DEF
                    ? call_function(c, &builder)
                    : construct(c, instance->result, symbol->variant, builder.operands, call->span);
    if (builder.afterwards.count) {
        if (type_is_empty(value->type)) {
            PUSH(c->arena, builder.before, value);
            value = ir_create(c->program, IR_ZERO, value->type, call->span);
        } else {
            value = hold(c, &builder.before, "result", value);
        }
        EACH (statement, builder.afterwards)
            PUSH(c->arena, builder.before, statement);
    }
    return after(c, builder.before, value);
}
