// Calls: of built-ins by their spellings, of the user's C, of functions and of function values.

#include "lower/affine.h"
#include "lower/split.h"

Value finish_call(Lowerer *l, Ir *call, Known *known) {
    if (!type_is_empty(call->type)) return (Value){call, known};
    add_statement(l, call);
    return (Value){zero_of(l, call->type, call->span), known};
}

static Ir *lent(Lowerer *l, Ir *place, bool as_ref) {
    if (on_gpu(l)) return place;
    Ir *address = ir_unary(l->program, IR_ADDRESS, place->type, place->span, place);
    address->integer = as_ref;
    return address;
}

// A round never faults, so where C's spelling might, the body serves, as it does in GLSL.
static const char *spelling_for(const Lowerer *l, const Builtin *builtin) {
    if (!builtin) return NULL;
    if (in_glsl(l)) return builtin->glsl;
    if (on_gpu(l) && builtin->faults) return NULL;
    return (l->is_narrow || on_gpu(l)) && builtin->c32 ? builtin->c32 : builtin->c;
}

static Function *with_shortcut(const Lowerer *l, const Ir *call) {
    if (!on_gpu(l) || !call->shortcut) return call->function;
    Function *shortcut = call->function->shortcuts.items[call->shortcut - 1];
    return in_glsl(l) || shortcut->builtin->c ? shortcut : call->function;
}

// NULL if there is no texture, as in code for a variant that the value never has.
static Ir *shader_argument(Lowerer *l, const Function *function, Value value, Type *type, Span at) {
    if (!has_opaque_part(l, type)) return code_of(l, value);
    if (type->kind != TYPE_HANDLE || !type->glsl) {
        stage_error(l, at, NULL, "a shader cannot use `%s` on `%s`", function->name,
                    type_describe(l->program->arena, type));
        return NULL;
    }
    if (!known_is_usable(l, value.known, "texture", at)) return NULL;
    return input_node(l, value.known->origin, INPUT_TEXTURE);
}

static Value call_spelling(Lowerer *l, const Function *function, Value *arguments, Span span) {
    const Builtin *builtin = function->builtin;
    Type *result = lowered_type(l, function->result);
    Ir *call = ir_spelled(l->program, spelling_for(l, builtin), result, span, NULL, NULL);
    note_builtin(l, builtin, call->spelled.text);
    call->spelled.builtin = builtin;
    if (function->type_arguments.count)
        call->spelled.type_argument = lowered_type(l, function->type_arguments.items[0]);
    for (int i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        Type *type = parameter->type;
        Ir *argument = on_gpu(l) ? shader_argument(l, function, arguments[i], type, span)
                                 : code_of(l, arguments[i]);
        if (!argument) return zero_value(l, function->result, span);
        if (type->kind == TYPE_ARRAY && (builtin->draws || builtin->needs)) note_gpu_array(l, type);
        ir_add(l->program, call, parameter->is_inout ? lent(l, argument, false) : argument);
    }
    return finish_call(l, call, NULL);
}

// The emitter gives each a wrapper, which is where the user's headers are seen.
static Function *extern_function(Lowerer *l, const Function *source) {
    Function **slot = helper_slot(l, &source->builtin, sizeof(Builtin *));
    if (*slot) return *slot;
    Function *function = *slot =
        lowered_function_create(l->program, source->name, source->result, source->span);

    function->body = NULL;
    function->builtin = source->builtin;
    function->parameters = source->parameters;
    function->has_site = true;
    return function;
}

// A constant is read through a wrapper too.
Ir *read_extern(Lowerer *l, Variable *variable, Span span) {
    Function constant = {.name = variable->name,
                         .span = variable->span,
                         .result = variable->type,
                         .builtin = variable->builtin};
    Ir *call = ir_create(l->program, IR_CALL, variable->type, span);
    call->function = extern_function(l, &constant);
    return call;
}

static bool may_resize(const Function *lowered) {
    return lowered->source && (lowered->source->effects & EFFECT_RESIZES);
}

static Value call_on_host(Lowerer *l, Function *callee, Value *arguments, Span span) {
    Ir *call = ir_create(l->program, IR_CALL, callee->result, span);
    call->function = callee;
    for (int i = 0; i < callee->parameters.count; i++) {
        Ir *argument = arguments[i].code;
        if (callee->parameters.items[i]->is_inout)
            argument = ir_place_root(argument)->is_entry && may_resize(callee)
                           ? lend_moving_entry(l, lent(l, argument, false))
                           : lent(l, argument, callee->takes_refs);
        ir_add(l->program, call, argument);
    }
    return finish_call(l, call, NULL);
}

Value call_function(Lowerer *l, Function *function, Value *arguments, Span span) {
    if (function->builtin && function->builtin->is_extern)
        return call_on_host(l, extern_function(l, function), arguments, span);
    if (spelling_for(l, function->builtin)) return call_spelling(l, function, arguments, span);
    if (!on_gpu(l)) return call_on_host(l, host_function(l, function, span), arguments, span);
    return call_instance(l, function, frame_of(l, function->parent), arguments, span);
}

static bool is_lifted(const Ir *call) {
    const Function *function = call->function;
    if (!function->builtin || !function->builtin->each) return false;
    for (int i = 0; i < call->operands.count; i++) {
        bool wants_vector = function->parameters.items[i]->type->kind == TYPE_VECTOR;
        if (ir_operand(call, i)->type->kind == TYPE_VECTOR && !wants_vector) return true;
    }
    return false;
}

Value lower_call(Lowerer *l, const Ir *node) {
    Function *function = node->function;
    if (on_gpu(l) && function->builtin && function->builtin->logged) {
        lower_shader_print(l, node);
        return zero_value(l, node->type, node->span);
    }
    if (function->builtin &&
        !is_allowed_here(l, function->name, function->builtin, function->body != NULL, node->span))
        return zero_value(l, node->type, node->span);
    if (on_gpu(l) && is_matrix_chain(node)) return lower_matrix_chain(l, node);
    if (!on_gpu(l) && is_long_product(node)) return lower_long_product(l, node);
    Value *arguments = lower_operands(l, node, function);
    if (is_hoisted(function, arguments)) return call_hoisted(l, function, arguments, node->span);
    Origin *factor = as_factor(l, node, arguments);
    if (factor) return origin_value(l, factor);
    Ir call = *node;
    call.function = with_shortcut(l, node);
    Value result = is_lifted(node) ? call_for_each_part(l, &call, arguments)
                                   : call_function(l, call.function, arguments, node->span);
    // So that a call which writes a variable is a statement, after which that can be announced.
    EACH (parameter, function->parameters)
        if (parameter->is_inout) result.code = pinned(l, result.code);
    return result;
}

static Value apply_code(Lowerer *l, const Type *type, Ir *callee, Value *arguments, Span span) {
    Ir *call = ir_unary(l->program, IR_APPLY, lowered_type(l, type->element), span, callee);
    for (int i = 0; i < type->arguments.count; i++)
        ir_add(l->program, call, code_of(l, arguments[i]));
    return finish_call(l, call, NULL);
}

static Value refuse_host_function(Lowerer *l, const Origin *origin, Span span) {
    const char *help = in_pass(l)
                           ? "give it as a `fun` or a `def`'s name in the call that leads here, "
                             "or hold it as `glsl< fun … >` and splice it"
                           : "use a `def`, or hold the function as `glsl< fun … >` and splice it";
    Diagnostic *error =
        stage_error(l, span, help, "a shader cannot call `%s`, which is chosen while the host runs",
                    origin->name);
    report_label(l->all->diagnostics, error, origin->span, "`%s` lives on the host", origin->name);
    return zero_value(l, origin->type->element, span);
}

// Operand 0 is the function or code, whose type is `type`.
Value apply_value(Lowerer *l, const Type *type, Value *operands, Span span) {
    Value *arguments = operands + 1;
    if (!on_gpu(l)) return apply_code(l, type, repeatable(l, operands[0].code), arguments, span);
    const Known *callee = operands[0].known;
    Value result = zero_value(l, type->element, span);
    if (!known_is_usable(l, callee, "function", span)) return result;
    if (callee->kind == KNOWN_FUNCTION)
        return call_instance(l, callee->function, callee->frame, arguments, span);
    if (callee->kind == KNOWN_ORIGIN && type->kind != TYPE_SHADER_CODE)
        return refuse_host_function(l, callee->origin, span);
    if (callee->kind == KNOWN_PIECE || type->element->kind != TYPE_FUNCTION)
        return apply_code(l, type, input_node(l, callee->origin, INPUT_CODE), arguments, span);
    result.known = known_create(l, (Known){.kind = KNOWN_PIECE, .origin = callee->origin});
    return result;
}

Value lower_apply(Lowerer *l, const Ir *node) {
    return apply_value(l, ir_operand(node, 0)->type, lower_operands(l, node, NULL), node->span);
}
