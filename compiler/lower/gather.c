// What can be known only once everything is lowered: which functions, variables and shaders the
// program reaches, and which writes the GPU must be told of.
#include "lower/lowerer.h"

typedef struct {
    Lowering *all;
    bool *is_reached; // of functions, by id
    bool is_live;
} Gatherer;

static void reach(Gatherer *g, Function *function) {
    Lowered *out = g->all->out;
    if (g->is_reached[function->id]) return;
    g->is_reached[function->id] = true;
    if (function->body)
        PUSH(out->program->arena, out->functions, function);
    else
        PUSH(out->program->arena, out->externs, function);
}

// Under live reload, an earlier version may have given the GPU any array.
static bool may_be_on_gpu(const Gatherer *g, const Ir *element) {
    return g->is_live || table_get_for(&g->all->gpu_elements, element->type);
}

static void gather(Gatherer *g, Ir *node) {
    Lowered *out = g->all->out;
    Arena *arena = out->program->arena;
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION) reach(g, node->function);
    if (node->kind == IR_FUNCTION) node->function->is_value = true;
    if (node->kind == IR_LET && node->variable->is_global)
        PUSH(arena, out->globals, node->variable);
    if (node->kind == IR_LET && node->variable->is_static)
        PUSH(arena, out->statics, node->variable);
    if (node->is_written && ir_is_element(node)) node->is_watched = may_be_on_gpu(g, node);
    if (node->kind == IR_BIND || node->kind == IR_COMPUTE) {
        PUSH(arena, out->shaders, node->shader);
        node->shader->number = out->shaders.count;
    }
}

void gather_reached_code(Lowering *all, bool is_live) {
    Lowered *out = all->out;
    Program *program = out->program;
    Gatherer g = {all, NEW_ARRAY(program->arena, bool, program->function_count), is_live};
    reach(&g, out->setup);
    EACH (function, program->functions)
        if (function->is_exported) reach(&g, out->on_host[function->id]);
    EACH (function, out->functions)
        IR_EACH (node, program->arena, function->body)
            gather(&g, node);
    FunctionList functions = all_lowered_functions(out);
    EACH (function, functions)
        claim_variables(program->arena, function);
}
