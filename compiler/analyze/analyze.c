// Each part needs those before it.
#include "analyze/analyze.h"

#include "analyze/arrays.h"
#include "analyze/constants.h"
#include "analyze/cost.h"
#include "analyze/effects.h"
#include "analyze/heat.h"
#include "analyze/names.h"
#include "analyze/steady.h"

const FunctionFacts *function_facts(const Analysis *analysis, const Function *function) {
    static const FunctionFacts unknown = {.may_repeat = true, .cost = CANNOT_MOVE};
    if (function->source) function = function->source;
    return function->id < analysis->function_count ? &analysis->functions[function->id] : &unknown;
}

const VariableFacts *variable_facts(const Analysis *analysis, const Variable *variable) {
    static const VariableFacts unknown;
    return variable->id < analysis->variable_count ? &analysis->variables[variable->id] : &unknown;
}

void analyze_program(Compilation *compilation) {
    Program *program = compilation->program;
    Analysis *analysis = NEW(program->arena, Analysis);
    analysis->program = program;
    analysis->variable_count = program->variable_count;
    analysis->variables = NEW_ARRAY(program->arena, VariableFacts, analysis->variable_count);
    resolve_fixed_names(analysis);
    find_constants(analysis);
    find_fixed_arrays(analysis, compilation->options.live);

    CallGraph graph = build_call_graph(program, program->functions);
    analysis->function_count = program->function_count;
    analysis->functions = NEW_ARRAY(program->arena, FunctionFacts, analysis->function_count);
    FunctionList callees_first = find_recursion_and_heat(analysis, &graph);
    EACH (function, program->functions)
        if (analysis->functions[function->id].may_recurse) function->effects = EFFECT_FAULTS;
    find_effects(&graph);
    find_steady_variables(analysis);
    find_costs(analysis, callees_first);
    if (!compilation->options.literal) find_derived_variables(analysis);
    compilation->analysis = analysis;
}
