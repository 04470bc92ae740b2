// Recursion is found by peeling the graph from both ends, and heat by spreading it from each frame.
#include "analyze/call_graph.h"

typedef struct {
    Program *program;
    FunctionList frames; // what `render` may be given
} Graph;

bool operand_repeats(const Ir *node, int index) {
    if (node->kind == IR_WHILE) return true;
    if (node->kind == IR_FOR_EACH) return index > 0;
    return node->kind == IR_FOR && index == node->operands.count - 1;
}

static void add_call(Graph *graph, Function *caller, Function *callee, bool in_loop) {
    PUSH(graph->program->arena, caller->facts->calls, ((CallEdge){callee, in_loop}));
    PUSH(graph->program->arena, callee->facts->callers, caller);
}

static void find_calls(Graph *graph, Function *caller, const Ir *node, bool in_loop) {
    if (node->kind == IR_CALL) {
        add_call(graph, caller, node->function, in_loop);
    } else if (node->kind == IR_APPLY) {
        add_call(graph, caller, graph->program->any_value, in_loop);
    } else if (node->kind == IR_FUNCTION && node->function->kind != FUNCTION_RENDER) {
        add_call(graph, graph->program->any_value, node->function, false);
    } else if (node->kind == IR_FUNCTION) {
        PUSH(graph->program->arena, graph->frames, node->function);
    } else if (node->kind == IR_RENDER) {
        const Ir *code = ir_operand(node, 0);
        if (code->kind != IR_FUNCTION && code->kind != IR_BLOCK)
            PUSH(graph->program->arena, graph->frames, graph->program->any_value);
        if (code->kind == IR_FUNCTION) PUSH(graph->program->arena, graph->frames, code->function);
    }
    for (int i = 0; i < node->operands.count; i++)
        find_calls(graph, caller, ir_operand(node, i), in_loop || operand_repeats(node, i));
}

// Peels off the functions that call nothing that is left. Every cycle stays.
static void peel_leaves(Program *program) {
    FunctionList peeled = {0};
    EACH (function, program->functions) {
        function->facts->waiting = function->facts->calls.count;
        if (!function->facts->waiting) PUSH(program->arena, peeled, function);
    }
    EACH (function, peeled) {
        EACH (caller, function->facts->callers) {
            if (caller->facts->height <= function->facts->height)
                caller->facts->height = function->facts->height + 1;
            if (--caller->facts->waiting == 0) PUSH(program->arena, peeled, caller);
        }
    }
    EACH (function, program->functions)
        function->facts->may_recurse = function->facts->waiting > 0;
}

// Then those that nothing left calls. What remains is the cycles, and paths between them.
static void peel_roots(Program *program) {
    FunctionList peeled = {0};
    EACH (function, program->functions) {
        function->facts->waiting = function->facts->callers.count;
        if (!function->facts->waiting) PUSH(program->arena, peeled, function);
    }
    EACH (function, peeled) {
        function->facts->may_recurse = false;
        EACH (call, function->facts->calls) {
            if (--call.callee->facts->waiting == 0) PUSH(program->arena, peeled, call.callee);
        }
    }
}

static void find_hot_functions(Graph *graph) {
    FunctionList changed = graph->frames;
    EACH (frame, changed)
        frame->facts->runs_in_frame = true;
    EACH (function, changed) {
        EACH (call, function->facts->calls) {
            FunctionFacts *callee = call.callee->facts;
            bool is_hot = function->facts->is_hot || call.in_loop || callee->may_recurse;
            if (callee->runs_in_frame && (callee->is_hot || !is_hot)) continue;
            callee->runs_in_frame = true;
            callee->is_hot = is_hot;
            PUSH(graph->program->arena, changed, call.callee);
        }
    }
}

// A function that C calls, or that is called as a value, may well be called in a loop.
static void find_repeated_functions(Program *program) {
    FunctionList found = {0};
    PUSH(program->arena, found, program->any_value);
    EACH (function, program->functions) {
        if (function->is_exported || function->facts->may_recurse)
            PUSH(program->arena, found, function);
        EACH (call, function->facts->calls) {
            if (call.in_loop) PUSH(program->arena, found, call.callee);
        }
    }
    EACH (function, found) {
        if (function->facts->may_repeat) continue;
        function->facts->may_repeat = true;
        EACH (call, function->facts->calls)
            PUSH(program->arena, found, call.callee);
    }
}

void build_call_graph(Program *program) {
    Graph graph = {.program = program};
    program->any_value = function_create(program, FUNCTION_LAMBDA, "any", NULL, (Span){0});
    EACH (function, program->functions) {
        if (function->is_exported) PUSH(program->arena, graph.frames, function);
        if (function->body) find_calls(&graph, function, function->body, false);
    }
    peel_leaves(program);
    peel_roots(program);
    find_hot_functions(&graph);
    find_repeated_functions(program);
}
