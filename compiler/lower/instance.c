// The lowered copies of a function: one for the host, and in a shader one for each combination
// of the things in its arguments that GLSL cannot pass.
#include "base/text.h"
#include "lower/affine.h"
#include "lower/split.h"

enum { DEEPEST_CALL = 200, MOST_FUNCTIONS = 20000 };

typedef struct {
    Function *function;
    Known *result;
    bool is_finished;
} Instance;

static const CallChain *extend_chain(Lowerer *l, const Function *callee, Span span) {
    CallChain *chain = NEW(l->program->arena, CallChain);
    *chain = (CallChain){l->chain, callee, span};
    return chain;
}

static bool has_inout_parameter(const Function *function) {
    EACH (parameter, function->parameters) {
        if (parameter->is_inout) return true;
    }
    return false;
}

Function *host_function(Lowerer *l, Function *source, Span span) {
    Function **slot = &l->all->out->on_host[source->id];
    if (*slot) return *slot;
    Function *function =
        lowered_function_create(l->program, source->name, source->result, source->span);
    function->source = source;
    function->kind = source->kind;
    function->parameters = source->parameters;
    function->is_exported = source->is_exported;
    function->parent = source->parent;
    function->takes_refs =
        has_inout_parameter(source) && (source->effects & (EFFECT_RESIZES | EFFECT_USES_GPU));
    function->has_site = source->kind == FUNCTION_DEF && in_library(source->span) &&
                         ((source->effects & EFFECT_FAULTS) || function->takes_refs);
    const CallChain *chain =
        source->kind == FUNCTION_DEF ? extend_chain(l, source, span) : l->chain;
    PUSH(l->program->arena, l->all->pending, ((PendingFunction){source, chain}));
    return *slot = function;
}

Frame *new_host_frame(Lowerer *l, const Function *source) {
    Frame *frame = NEW(l->program->arena, Frame);
    *frame = (Frame){.source = source, .stage = l->stage, .copies = 1};
    frame->result.kind = type_is_empty(source->result) ? TO_NOWHERE : TO_CALLER;
    return frame;
}

Frame *new_frame(Lowerer *l, const Function *source, Frame *parent) {
    Frame *frame = new_host_frame(l, source);
    frame->parent = parent;
    frame->bindings = NEW_ARRAY(l->program->arena, Value, source->variable_count);
    return frame;
}

const Ir *body_for(const Lowerer *l, const Function *source) {
    const Ir *placed = l->split->optimized ? l->all->placement->bodies[source->id] : NULL;
    return placed ? placed : source->body;
}

// The host's helpers serve the whole program; a shader's are its own.
static Instance *find_instance(Lowerer *l, const void *key, size_t size) {
    Text full_key = {.arena = l->program->arena};
    text_append_bytes(&full_key, (const char *)&l->stage, sizeof l->stage);
    text_append_bytes(&full_key, key, size);
    Table *table = l->split ? &l->split->helpers : &l->all->host_helpers;
    return table_object(l->program->arena, table, full_key.bytes, full_key.length,
                        sizeof(Instance));
}

Function **helper_slot(Lowerer *l, const void *key, size_t size) {
    return &find_instance(l, key, size)->function;
}

void add_helper(Lowerer *l, Function *helper) {
    if (in_pass(l)) helper->stage = l->stage;
    if (on_gpu(l)) PUSH(l->program->arena, l->split->shader->code[l->stage].helpers, helper);
}

// A record of an earlier stage stays there, so that only the fields in use cross.
static Value as_argument(Lowerer *l, const Variable *parameter, Value value) {
    bool is_number = !type_is_aggregate(parameter->type) && !has_opaque_part(l, parameter->type);
    if (!value.code && !is_number && !parameter->is_mutated) return value;
    return (Value){code_of(l, value), known_to_keep(l, value, parameter->type)};
}

// GLSL's own inout copies in and out, which loses writes when two names reach one variable. So
// an inout parameter is replaced by the caller's place, and its variable is captured.
// So is an index in a pass, so that a function can write the round's own element.
static bool is_passed(const Lowerer *l, const Variable *parameter, Value argument) {
    return argument.code && !parameter->is_inout &&
           (parameter->is_mutated || parameter->owner->builtin ||
            !is_kept_as_written(l, argument.code));
}

static void build_instance(Lowerer *l, Instance *instance, const Value *arguments) {
    const Function *source = l->frame->source;
    Function *function = instance->function;
    for (int i = 0; i < source->parameters.count; i++) {
        Variable *parameter = source->parameters.items[i];
        l->frame->bindings[parameter->index] = arguments[i];
        if (!is_passed(l, parameter, arguments[i])) continue;
        Ir *declared = declare_variable(l, parameter, arguments[i].known);
        if (declared->kind == IR_VARIABLE)
            PUSH(l->program->arena, function->parameters, declared->variable);
    }
    lower_body(l, body_for(l, source), function);
    instance->result = l->frame->result.known;
    instance->is_finished = true;
    add_helper(l, function);
}

static bool may_build(Lowerer *l, const Instance *instance, const Function *source, Span span) {
    int depth = 0;
    int repeats = 0;
    for (const CallChain *call = l->chain; call; call = call->caller, depth++)
        repeats += call->callee == source;
    // A function may well be inside itself with other functions as arguments, but not for long.
    if (instance->function || repeats > 16) {
        stage_error(l, span, "use a loop, or build the shader on the host from glsl<…> values",
                    "`%s` is recursive, so it cannot run in a shader", source->name);
        return false;
    }
    if (depth < DEEPEST_CALL && l->split->helpers.count <= MOST_FUNCTIONS) return true;
    stage_error(l, l->split->shader->source->span, NULL,
                "this shader is too large: the limits are %d nested calls and %d functions",
                DEEPEST_CALL, MOST_FUNCTIONS);
    return false;
}

static Instance *instance_for(Lowerer *l, const Function *source, Frame *around,
                              const Value *arguments) {
    Text key = {.arena = l->program->arena};
    const void *head[] = {source, around};
    text_append_bytes(&key, (const char *)head, sizeof head);
    for (int i = 0; i < source->parameters.count; i++) {
        const void *argument[] = {arguments[i].known, arguments[i].code ? source : NULL};
        text_append_bytes(&key, (const char *)argument, sizeof argument);
        if (arguments[i].code && !is_passed(l, source->parameters.items[i], arguments[i]))
            ir_write_key(&key, arguments[i].code);
    }
    return find_instance(l, key.bytes, key.length);
}

// Of a function that only works out an index.
static Ir *only_result(const Lowerer *l, const Function *function) {
    const Ir *body = function->body, *only = body->operands.count == 1 ? ir_operand(body, 0) : NULL;
    bool gives_it = only && only->kind == IR_RETURN && only->operands.count;
    return gives_it && is_kept_as_written(l, ir_operand(only, 0)) ? ir_operand(only, 0) : NULL;
}

Value call_instance(Lowerer *l, const Function *source, Frame *around, Value *arguments,
                    Span span) {
    Ir *call = ir_create(l->program, IR_CALL, gpu_type(l, source->result), span);
    for (int i = 0; i < source->parameters.count; i++) {
        const Variable *parameter = source->parameters.items[i];
        arguments[i] = as_argument(l, parameter, arguments[i]);
        if (is_passed(l, parameter, arguments[i]) && !type_is_empty(arguments[i].code->type))
            ir_add(l->program, call, arguments[i].code);
    }
    Instance *instance = instance_for(l, source, around, arguments);
    if (!instance->is_finished) {
        if (!may_build(l, instance, source, span)) return zero_value(l, source->result, span);
        instance->function =
            lowered_function_create(l->program, source->name, call->type, source->span);
        Lowerer inner = *l;
        inner.frame = new_frame(l, source, around);
        inner.block = instance->function->body;
        inner.chain = extend_chain(l, source, span);
        build_instance(&inner, instance, arguments);
    }
    call->function = instance->function;
    Ir *index = in_pass(l) && !call->operands.count ? only_result(l, call->function) : NULL;
    if (index) return (Value){index, NULL};
    return finish_call(l, call, instance->result);
}
