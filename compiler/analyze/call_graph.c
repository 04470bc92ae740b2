#include "analyze/call_graph.h"

#include "ir/walk.h"

static void add_call(CallGraph *graph, Function *caller, Function *callee, bool in_loop) {
    PUSH(graph->program->arena, graph->nodes[caller->id].calls, ((CallEdge){callee, in_loop}));
    PUSH(graph->program->arena, graph->nodes[callee->id].callers, caller);
}

// The runtime calls frames and binders, and the program never does.
static void add_value(CallGraph *graph, Function *function) {
    if (function->kind == FUNCTION_RENDER)
        PUSH(graph->program->arena, graph->frames, function);
    else if (function->kind != FUNCTION_BINDER)
        add_call(graph, graph->any_value, function, false);
}

static void add_frame(CallGraph *graph, const Ir *code) {
    if (code->kind == IR_BLOCK) return; // a `render` quote, after its escapes
    PUSH(graph->program->arena, graph->frames,
         code->kind == IR_FUNCTION ? code->function : graph->any_value);
}

static void find_calls(CallGraph *graph, Function *caller) {
    IR_EACH (node, graph->program->arena, caller->body) {
        switch (node->kind) {
        case IR_CALL: add_call(graph, caller, node->function, IR_IN_LOOP(node)); break;
        case IR_APPLY: add_call(graph, caller, graph->any_value, IR_IN_LOOP(node)); break;
        case IR_FUNCTION: add_value(graph, node->function); break;
        case IR_RENDER: add_frame(graph, ir_operand(node, 0)); break;
        default: break;
        }
    }
}

CallGraph build_call_graph(Program *program, FunctionList functions) {
    CallGraph graph = {.program = program, .any_value = NEW(program->arena, Function)};
    graph.any_value->id = program->function_count++;
    graph.nodes = NEW_ARRAY(program->arena, CallNode, program->function_count);
    EACH (function, functions) {
        PUSH(program->arena, graph.functions, function);
        if (function->is_exported) PUSH(program->arena, graph.frames, function);
        if (function->body) find_calls(&graph, function);
    }
    PUSH(program->arena, graph.functions, graph.any_value);
    return graph;
}

CallGraph host_call_graph(const Lowered *lowered) {
    FunctionList callable = {0};
    EACH (function, lowered->functions)
        PUSH(lowered->program->arena, callable, function);
    EACH (function, lowered->externs)
        PUSH(lowered->program->arena, callable, function);
    return build_call_graph(lowered->program, callable);
}
