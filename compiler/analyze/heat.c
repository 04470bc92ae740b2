// Recursion is found by peeling the graph from both ends, and heat by spreading it from each frame.
#include "analyze/heat.h"

// Peels off the functions that call nothing that is left. Every cycle stays.
static FunctionList peel_leaves(FunctionFacts *facts, const CallGraph *graph, int *waiting) {
    Arena *arena = graph->program->arena;
    FunctionList peeled = {0};
    EACH (function, graph->functions) {
        waiting[function->id] = graph->nodes[function->id].calls.count;
        if (!waiting[function->id]) PUSH(arena, peeled, function);
    }
    EACH (function, peeled) {
        EACH (caller, graph->nodes[function->id].callers) {
            if (facts[caller->id].height <= facts[function->id].height)
                facts[caller->id].height = facts[function->id].height + 1;
            if (--waiting[caller->id] == 0) PUSH(arena, peeled, caller);
        }
    }
    EACH (function, graph->functions)
        facts[function->id].may_recurse = waiting[function->id] > 0;
    return peeled;
}

// Then those that nothing left calls. What remains is the cycles, and paths between them.
static void peel_roots(FunctionFacts *facts, const CallGraph *graph, int *waiting) {
    Arena *arena = graph->program->arena;
    FunctionList peeled = {0};
    EACH (function, graph->functions) {
        waiting[function->id] = graph->nodes[function->id].callers.count;
        if (!waiting[function->id]) PUSH(arena, peeled, function);
    }
    EACH (function, peeled) {
        facts[function->id].may_recurse = false;
        EACH (call, graph->nodes[function->id].calls)
            if (--waiting[call.callee->id] == 0) PUSH(arena, peeled, call.callee);
    }
}

static void find_hot_functions(FunctionFacts *facts, const CallGraph *graph) {
    FunctionList changed = {0};
    EACH (frame, graph->frames) {
        facts[frame->id].runs_in_frame = true;
        PUSH(graph->program->arena, changed, frame);
    }
    EACH (function, changed) {
        EACH (call, graph->nodes[function->id].calls) {
            FunctionFacts *callee = &facts[call.callee->id];
            bool is_hot = facts[function->id].is_hot || call.in_loop || callee->may_recurse;
            if (callee->runs_in_frame && (callee->is_hot || !is_hot)) continue;
            callee->runs_in_frame = true;
            callee->is_hot = is_hot;
            PUSH(graph->program->arena, changed, call.callee);
        }
    }
}

// By id.
static const bool *reached_from(const CallGraph *graph, FunctionList found) {
    Arena *arena = graph->program->arena;
    bool *is_reached = NEW_ARRAY(arena, bool, graph->program->function_count);
    EACH (function, found) {
        if (is_reached[function->id]) continue;
        is_reached[function->id] = true;
        EACH (call, graph->nodes[function->id].calls)
            PUSH(arena, found, call.callee);
    }
    return is_reached;
}

// A function that C calls, or that is called as a value, may well be called in a loop.
static void find_repeated_functions(FunctionFacts *facts, const CallGraph *graph) {
    Arena *arena = graph->program->arena;
    FunctionList repeated = {0}, shared = {0};
    EACH (function, graph->functions) {
        if (function == graph->any_value || function->is_exported ||
            facts[function->id].may_recurse)
            PUSH(arena, repeated, function);
        if (graph->nodes[function->id].callers.count > 1) PUSH(arena, shared, function);
        EACH (call, graph->nodes[function->id].calls)
            if (call.in_loop) PUSH(arena, repeated, call.callee);
    }
    const bool *may_repeat = reached_from(graph, repeated),
               *is_shared = reached_from(graph, shared);
    EACH (function, graph->functions) {
        facts[function->id].may_repeat = may_repeat[function->id];
        facts[function->id].runs_once = !may_repeat[function->id] && !is_shared[function->id];
    }
}

FunctionList find_recursion_and_heat(Analysis *analysis, const CallGraph *graph) {
    int *waiting = NEW_ARRAY(graph->program->arena, int, analysis->function_count);
    FunctionList callees_first = peel_leaves(analysis->functions, graph, waiting);
    peel_roots(analysis->functions, graph, waiting);
    find_hot_functions(analysis->functions, graph);
    find_repeated_functions(analysis->functions, graph);
    return callees_first;
}
