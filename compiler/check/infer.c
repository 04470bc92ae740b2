// Finds a generic callable's type arguments by laying its written parameter types over the types
// of the arguments. Nothing here fails: what does not fit is left unbound, or is caught when the
// arguments are converted.
#include "check/infer.h"

#include "check/convert.h"
#include "check/scope.h"
#include "check/types.h"

int type_parameter_index(const Symbol *symbol, const Node *type) {
    if (type->kind != NODE_TYPE_NAME || type->type_name.arguments.count) return -1;
    NodeList parameters = type_parameters_of(symbol);
    for (int i = 0; i < parameters.count; i++)
        if (same_text(parameters.items[i]->type_parameter.name.text, type->type_name.name.text))
            return i;
    return -1;
}

static void bind(Checker *c, Inference *inference, int index, Type *type, Firmness firmness) {
    Type *known = inference->types[index];
    Firmness before = inference->firmness[index];
    if (before == BOUND_EXACTLY || is_error(type)) return;
    if (type->kind == TYPE_NEVER && (known || firmness == BOUND_LOOSELY)) return;
    if (known && firmness == BOUND_LOOSELY) {
        Type *common = common_type(c, known, type);
        if (common && (before == BOUND_LOOSELY || common == known))
            type = common;
        else if (before == BOUND_LOOSELY)
            return;
    }
    inference->types[index] = type;
    inference->firmness[index] = firmness;
}

// What stands inside an array, a record or a function cannot be converted.
static Firmness inside(Firmness firmness) {
    return firmness == BOUND_LOOSELY ? BOUND_EXACTLY : firmness;
}

static void infer_from_each(Checker *c, Inference *inference, NodeList patterns, TypeList types,
                            Firmness firmness) {
    for (int i = 0; i < patterns.count && i < types.count; i++)
        if (types.items[i]) infer_from(c, inference, patterns.items[i], types.items[i], firmness);
}

static void infer_through_alias(Checker *c, Inference *inference, Symbol *alias, NodeList arguments,
                                Type *type, Firmness firmness) {
    if (!alias->declaration || !alias->declaration->type || alias->progress == CHECKING) return;
    Inference inner = {.symbol = alias};
    Progress progress = alias->progress;
    alias->progress = CHECKING;
    infer_from(c, &inner, alias->declaration->type, type, firmness);
    alias->progress = progress;
    TypeList found = {inner.types, type_parameters_of(alias).count, 0};
    infer_from_each(c, inference, arguments, found, firmness);
}

static void infer_from_named(Checker *c, Inference *inference, const Node *pattern, Type *type,
                             Firmness firmness) {
    NodeList arguments = pattern->type_name.arguments;
    const char *name = pattern->type_name.name.text;
    if (!arguments.count) return;
    Symbol *symbol = find_type(&inference->symbol->context, name);
    if (!symbol) {
        if (is_array_name(name) && type->kind == TYPE_ARRAY)
            infer_from(c, inference, arguments.items[0], type->element, inside(firmness));
    } else if (symbol == type->declaration) {
        infer_from_each(c, inference, arguments, type->arguments, inside(firmness));
    } else if (firmness == BOUND_LOOSELY && type->kind == TYPE_ARRAY &&
               symbol == type->element->declaration) {
        infer_from_named(c, inference, pattern, type->element, firmness); // the vertex's element
    } else if (symbol == c->option && firmness == BOUND_LOOSELY) {
        infer_from(c, inference, arguments.items[0], type, firmness);
    } else if (symbol->kind == SYMBOL_ALIAS) {
        infer_through_alias(c, inference, symbol, arguments, type, firmness);
    }
}

void infer_from(Checker *c, Inference *inference, const Node *pattern, Type *type,
                Firmness firmness) {
    int index = type_parameter_index(inference->symbol, pattern);
    if (index >= 0) {
        bind(c, inference, index, type, firmness);
    } else if (pattern->kind == NODE_TYPE_NAME) {
        infer_from_named(c, inference, pattern, type, firmness);
    } else if (pattern->kind == NODE_TYPE_TUPLE && type->kind == TYPE_TUPLE) {
        for (int i = 0; i < pattern->items.count && i < type->fields.count; i++)
            infer_from(c, inference, pattern->items.items[i], type->fields.items[i].type, firmness);
    } else if (pattern->kind == NODE_TYPE_FUNCTION && type->kind == TYPE_FUNCTION) {
        NodeList parameters = function_type_parameters(c, &inference->symbol->context, pattern);
        infer_from_each(c, inference, parameters, type->arguments, inside(firmness));
        infer_from(c, inference, pattern->function_type.result, type->element, inside(firmness));
    } else if (pattern->kind == NODE_TYPE_CODE && is_code(type)) {
        infer_from(c, inference, pattern->quote.body, type->element, inside(firmness));
    }
}

void infer_from_result(Checker *c, Inference *inference, Type *expected) {
    const Symbol *symbol = inference->symbol;
    const Symbol *built = symbol->owner ? symbol->owner : symbol;
    if (!expected || type_is_empty(expected)) return;
    if (symbol->kind == SYMBOL_DEF) {
        if (symbol->declaration->type)
            infer_from(c, inference, symbol->declaration->type, expected, BOUND_WISHED);
        return;
    }
    if (expected->declaration != built && is_option(c, expected))
        expected = expected->arguments.items[0];
    if (expected->declaration != built) return;
    for (int i = 0; i < expected->arguments.count; i++)
        bind(c, inference, i, expected->arguments.items[i], BOUND_WISHED);
}

static Type *nearest_bound(Checker *c, TypeList bounds, Type *type, bool may_take_element) {
    Type *nearest = NULL;
    int lowest = 0;
    EACH (bound, bounds) {
        int cost = conversion_cost(c, type, bound, may_take_element);
        if (cost == NO_CONVERSION || (nearest && cost >= lowest)) continue;
        nearest = bound;
        lowest = cost;
    }
    return nearest;
}

// Converts a type argument to one that its bound allows. Gives false if there is none.
bool infer_bound(Checker *c, Inference *inference, int index, bool may_take_element) {
    Type *type = inference->types[index];
    if (meets_bound(c, inference->symbol, index, type)) return true;
    if (inference->firmness[index] == BOUND_EXACTLY) return false;
    type = nearest_bound(c, bounds_of(c, inference->symbol, index), type, may_take_element);
    if (type) inference->types[index] = type;
    return type;
}

// Whether all type arguments are known, and within their bounds.
bool infer_bounds(Checker *c, Inference *inference, bool may_take_element) {
    for (int i = 0; i < type_parameters_of(inference->symbol).count; i++)
        if (!inference->types[i] || !infer_bound(c, inference, i, may_take_element)) return false;
    return true;
}

typedef struct {
    const Inference *inference;
    bool is_known;
} KnownScan;

static void scan_known(void *context, Node *node) {
    KnownScan *scan = context;
    int index = type_parameter_index(scan->inference->symbol, node);
    if (index >= 0 && !scan->inference->types[index]) scan->is_known = false;
    node_each_child(node, scan_known, scan);
}

static Type *known_type(Checker *c, const Inference *inference, const Node *pattern) {
    int index = type_parameter_index(inference->symbol, pattern);
    if (index >= 0) return inference->types[index];
    KnownScan scan = {inference, true};
    node_each_child(pattern, scan_known, &scan);
    if (!scan.is_known) return NULL;
    Inference copy = *inference;
    TypeList known = {copy.types, type_parameters_of(copy.symbol).count, 0};
    Context outer = c->at;
    c->at = bind_type_parameters(c, copy.symbol, known);
    Type *type = resolve_type(c, pattern);
    c->at = outer;
    return type;
}

Type *inferred_type(Checker *c, const Inference *inference, const Node *pattern) {
    Type *type = known_type(c, inference, pattern);
    if (type) return type;
    if (pattern->kind == NODE_TYPE_CODE)
        return type_of(c->types, code_kind(pattern), c->types->error);
    if (pattern->kind != NODE_TYPE_FUNCTION) return NULL;
    TypeList parameters = {0};
    NodeList written = function_type_parameters(c, &inference->symbol->context, pattern);
    EACH (parameter, written) {
        PUSH(c->arena, parameters, known_type(c, inference, parameter));
        if (!LAST(parameters)) return NULL;
    }
    Type *result = known_type(c, inference, pattern->function_type.result);
    return type_function(c->types, parameters, result ? result : c->types->error);
}
