// Chooses among the defs, records and variants that share a name.
//
// The candidate whose arguments are cheapest to convert wins. The search stops at the innermost
// scope that has a fit, but the library counts as one scope, and operators look at all of them.
#include "check/overloads.h"

#include "check/call_errors.h"
#include "check/convert.h"
#include "check/functions.h"
#include "check/infer.h"
#include "check/scope.h"
#include "check/types.h"

enum { COST_GENERIC = 1, COST_EACH = 2, COST_UNWANTED_RESULT = 1, COST_VARIADIC = 1000 };

static bool is_rest(const Symbol *symbol, int parameter) {
    return symbol->is_variadic && parameter == symbol->declaration->members.count - 1;
}

int parameter_index(const Symbol *symbol, const Call *call, int argument) {
    NodeList parameters = symbol->declaration->members;
    const char *name = call->arguments.items[argument].name.text;
    if (!name && argument < parameters.count) return argument;
    if (!name) return symbol->is_variadic ? parameters.count - 1 : -1;
    for (int i = 0; i < parameters.count; i++)
        if (same_text(parameters.items[i]->field.name.text, name) && !is_rest(symbol, i)) return i;
    return -1;
}

// The argument that is given for a parameter, or -1.
int argument_index(const Symbol *symbol, const Call *call, int parameter) {
    const char *name = symbol->declaration->members.items[parameter]->field.name.text;
    if (parameter < call->arguments.count && !call->arguments.items[parameter].name.text)
        return parameter;
    for (int i = call->arguments.count - 1; i >= 0 && call->arguments.items[i].name.text; i--)
        if (same_text(call->arguments.items[i].name.text, name)) return i;
    return -1;
}

bool is_missing(const Symbol *symbol, const Call *call, int parameter) {
    return !symbol->declaration->members.items[parameter]->field.default_value &&
           !is_rest(symbol, parameter) && argument_index(symbol, call, parameter) < 0;
}

// Whether the number and the names of the arguments are right, whatever their types.
bool accepts_shape(const Symbol *symbol, const Call *call) {
    if (call->type_arguments.count &&
        call->type_arguments.count != type_parameters_of(symbol).count)
        return false;
    for (int i = 0; i < call->arguments.count; i++) {
        int parameter = parameter_index(symbol, call, i);
        if (parameter < 0) return false;
        if (!is_rest(symbol, parameter) && argument_index(symbol, call, parameter) != i)
            return false;
    }
    for (int i = 0; i < symbol->declaration->members.count; i++)
        if (is_missing(symbol, call, i)) return false;
    return true;
}

static void infer_rest(Checker *c, const Call *call, Inference *inference) {
    NodeList parameters = inference->symbol->declaration->members;
    TypeList types = {0};
    for (int i = parameters.count - 1; i < call->arguments.count; i++) {
        Ir *value = call->arguments.items[i].value;
        if (!value) return;
        if (!inference->symbol->intrinsic) PUSH(c->arena, types, without_reading(value)->type);
    }
    infer_from(c, inference, LAST(parameters)->field.type, type_tuple(c->types, types),
               BOUND_EXACTLY);
}

static void infer_argument(Checker *c, Inference *inference, const Node *parameter, Ir *value) {
    const Node *pattern = parameter->field.type;
    bool is_bare = type_parameter_index(inference->symbol, pattern) >= 0;
    if (parameter->field.is_inout)
        infer_from(c, inference, pattern, without_reading(value)->type, BOUND_EXACTLY);
    else if (is_bare && stands_for_element(c, value))
        infer_from(c, inference, pattern, type_when_read(value->type->element), BOUND_LOOSELY);
    else
        infer_from(c, inference, pattern, value->type, BOUND_LOOSELY);
}

// Uses the arguments that have been checked so far.
void infer_arguments(Checker *c, const Call *call, Inference *inference) {
    const Symbol *symbol = inference->symbol;
    const Node *result = symbol->declaration->type;
    for (int i = 0; i < call->type_arguments.count; i++) {
        inference->types[i] = call->type_arguments.items[i];
        inference->firmness[i] = BOUND_EXACTLY;
    }
    // A result that is a bare T can be converted afterwards, so its wish counts last.
    int bare_result = result ? type_parameter_index(symbol, result) : -1;
    if (bare_result < 0) infer_from_result(c, inference, call->expected);
    for (int i = 0; i < call->arguments.count; i++) {
        Ir *value = call->arguments.items[i].value;
        int parameter = parameter_index(symbol, call, i);
        if (value && !is_rest(symbol, parameter))
            infer_argument(c, inference, symbol->declaration->members.items[parameter], value);
    }
    if (symbol->is_variadic) infer_rest(c, call, inference);
    if (bare_result >= 0 && !inference->types[bare_result])
        infer_from_result(c, inference, call->expected);
}

// The type that an argument is converted to. A built-in marked `each` takes a vector for a number.
Type *lifted_parameter(Checker *c, const Instance *instance, int parameter, Type *argument) {
    Type *type = instance->parameters.items[parameter];
    const Builtin *builtin = instance->symbol->builtin;
    if (!builtin || !builtin->each) return type;
    if (argument->kind == TYPE_ARRAY) argument = argument->element;
    Type *part = vector_part(c, type);
    if (argument->kind != TYPE_VECTOR || !part || !vector_part(c, instance->result)) return type;
    return type_vector(c->types, part, argument->size);
}

int argument_cost(Checker *c, const Instance *instance, int parameter, Ir *value,
                  bool may_take_element) {
    Type *declared = instance->parameters.items[parameter];
    if (instance->symbol->declaration->members.items[parameter]->field.is_inout) {
        if (without_reading(value)->type == declared || is_error(declared)) return 0;
        return value->type == declared ? 1 : NO_CONVERSION;
    }
    Type *type = lifted_parameter(c, instance, parameter, value->type);
    int cost = conversion_cost(c, value->type, type, may_take_element);
    return cost == NO_CONVERSION || type == declared ? cost : cost + COST_EACH;
}

// Arguments that are not checked yet cost nothing.
static int total_cost(Checker *c, const Call *call, const Instance *instance,
                      bool may_take_element) {
    const Symbol *symbol = instance->symbol;
    int total = symbol->is_variadic ? COST_VARIADIC : 0, lanes = 0;
    if (instance->type_arguments.count) total += COST_GENERIC;
    if (symbol->owner && instance->result != call->expected) total += COST_UNWANTED_RESULT;
    for (int i = 0; i < call->arguments.count; i++) {
        Ir *value = call->arguments.items[i].value;
        int parameter = parameter_index(symbol, call, i);
        if (!value || is_rest(symbol, parameter)) continue;
        int cost = argument_cost(c, instance, parameter, value, may_take_element);
        if (cost == NO_CONVERSION) return cost;
        total += cost;
        const Type *lifted = lifted_parameter(c, instance, parameter, value->type);
        if (lifted == instance->parameters.items[parameter]) continue;
        if (lanes && lanes != lifted->size) return NO_CONVERSION;
        lanes = lifted->size;
    }
    return total;
}

Instance *instance_for(Checker *c, const Call *call, Symbol *symbol, bool may_take_element) {
    int count = type_parameters_of(symbol).count;
    if (!count) return instance_of(c, symbol, (TypeList){0}, call->span);
    Inference inference = {.symbol = symbol};
    infer_arguments(c, call, &inference);
    if (!infer_bounds(c, &inference, may_take_element)) return NULL;
    return instance_of(c, symbol, (TypeList){inference.types, count, 0}, call->span);
}

// A walk through the candidates, scope by scope.
typedef struct {
    const Call *call;
    Search search;
    SymbolList symbols;
    int operand; // the next whose type may bring operators of its own
} Candidates;

static Candidates candidates_of(const Call *call) {
    return (Candidates){.call = call, .search = search_from(&call->names, call->name.text)};
}

// An operator is also sought beside the declaration of each operand's type, so that `sort` finds
// the user's `<`. A map's keys are exempt, because they must compare as they hash.
static bool search_beside_operand(Checker *c, Candidates *candidates) {
    const Call *call = candidates->call;
    if (!call->is_operator ||
        (c->map && call->names.scope->module == c->map->context.scope->module))
        return false;
    while (candidates->operand < call->arguments.count) {
        const Ir *value = call->arguments.items[candidates->operand++].value;
        const Symbol *type = value ? value->type->declaration : NULL;
        if (!type || !is_top_level(&type->context) ||
            type->context.scope->module == call->names.scope->module)
            continue;
        candidates->search = search_from(&type->context, call->name.text);
        if (search_next(c, &candidates->search)) return true;
    }
    return false;
}

static bool next_scope(Checker *c, Candidates *candidates) {
    const Call *call = candidates->call;
    if (call->only.count) {
        bool is_first = !candidates->symbols.count;
        candidates->symbols = call->only;
        return is_first;
    }
    if (!search_next(c, &candidates->search) && !search_beside_operand(c, candidates)) return false;
    candidates->symbols = candidates->search.meanings->callables;
    return true;
}

SymbolList all_candidates(Checker *c, const Call *call) {
    SymbolList all = {0};
    Candidates candidates = candidates_of(call);
    while (next_scope(c, &candidates)) {
        EACH (symbol, candidates.symbols) {
            bool is_new = true;
            EACH (earlier, all)
                is_new &= earlier != symbol;
            if (is_new) PUSH(c->arena, all, symbol);
        }
    }
    return all;
}

static bool is_available(Checker *c, const Symbol *symbol, const Call *call) {
    return accepts_shape(symbol, call) &&
           !(symbol->is_host_only && element_rule(c) == ELEMENTS_FREELY);
}

static bool hides_outer_scopes(const Symbol *symbol, const Call *call) {
    bool is_shared = in_library(symbol->name.span) && is_top_level(&symbol->context) &&
                     !symbol->declaration->is_private;
    return !call->is_operator && !is_shared;
}

// Gives false if the arguments so far rule the candidate out.
static bool hint_from(Checker *c, const Call *call, Symbol *symbol, int argument, Type **hint) {
    int parameter = parameter_index(symbol, call, argument);
    bool may_take_element = element_rule(c) != ELEMENTS_NEVER;
    const Instance *instance =
        symbol->is_variadic ? NULL : instance_for(c, call, symbol, may_take_element);
    *hint = NULL;
    if (instance) {
        *hint = instance->parameters.items[parameter];
        return total_cost(c, call, instance, may_take_element) != NO_CONVERSION;
    }
    if (is_rest(symbol, parameter)) return true;
    Inference inference = {.symbol = symbol};
    infer_arguments(c, call, &inference);
    for (int i = 0; i < type_parameters_of(symbol).count; i++)
        if (inference.types[i] && !infer_bound(c, &inference, i, may_take_element)) return false;
    *hint = inferred_type(c, &inference, symbol->declaration->members.items[parameter]->field.type);
    return true;
}

static bool suits_syntax(const Node *node, const Type *hint) {
    if (node->kind != NODE_FUN) return true;
    return hint->kind == TYPE_FUNCTION && hint->arguments.count == node->fun.parameters.count;
}

// The type that all remaining candidates want for an argument, or NULL. If one must be chosen, it
// is the first that suits how the argument is written.
Type *argument_hint(Checker *c, const Call *call, int argument, bool must_choose) {
    Type *agreed = NULL, *fallback = NULL;
    Candidates candidates = candidates_of(call);
    for (bool is_done = false; !is_done && next_scope(c, &candidates);) {
        EACH (symbol, candidates.symbols) {
            Type *hint = NULL;
            if (!is_available(c, symbol, call) || !hint_from(c, call, symbol, argument, &hint))
                continue;
            if (must_choose && hint && suits_syntax(call->arguments.items[argument].node, hint))
                return hint;
            if (!must_choose && (!hint || (agreed && agreed != hint))) return NULL;
            agreed = hint;
            if (!fallback) fallback = hint;
            is_done |= !must_choose && hides_outer_scopes(symbol, call);
        }
    }
    return fallback;
}

typedef struct {
    Instance *best, *rival;
    int cost;
} Choice;

static void consider(Checker *c, const Call *call, Symbol *symbol, bool may_take_element,
                     Choice *choice, bool *is_from_this_scope) {
    if (!is_available(c, symbol, call)) return;
    Instance *instance = instance_for(c, call, symbol, may_take_element);
    int cost = instance ? total_cost(c, call, instance, may_take_element) : NO_CONVERSION;
    if (cost == NO_CONVERSION) return;
    if (!choice->best || cost < choice->cost) {
        *choice = (Choice){.best = instance, .cost = cost};
        *is_from_this_scope = true;
    } else if (cost == choice->cost && *is_from_this_scope &&
               !(in_library(symbol->name.span) && in_library(choice->best->symbol->name.span))) {
        choice->rival = instance;
    }
}

static Choice best_candidate(Checker *c, const Call *call, bool may_take_element) {
    Choice choice = {0};
    Candidates candidates = candidates_of(call);
    while (next_scope(c, &candidates)) {
        bool is_from_this_scope = false;
        EACH (symbol, candidates.symbols)
            consider(c, call, symbol, may_take_element, &choice, &is_from_this_scope);
        if (choice.best && hides_outer_scopes(choice.best->symbol, call)) break;
    }
    return choice;
}

Instance *choose_overload(Checker *c, const Call *call) {
    ElementRule rule = element_rule(c);
    Choice choice = best_candidate(c, call, rule == ELEMENTS_FREELY);
    if (!choice.best && rule == ELEMENTS_AS_LAST_RESORT) choice = best_candidate(c, call, true);
    if (!choice.best) report_no_overload(c, call);
    if (choice.rival) report_ambiguous(c, call, choice.best, choice.rival);
    return choice.best;
}
