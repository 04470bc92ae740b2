// From written types to Types: aliases, records, enums and their generic instances.
//
// A record or enum is made before its fields are resolved. They are filled in when the outermost
// type is done, so types may refer to each other in any order.
#include "check/types.h"

#include "check/errors.h"
#include "check/foreign.h"
#include "check/indexing.h"
#include "check/scope.h"
#include "check/type_limits.h"
#include "check/unknown_names.h"
#include "check/visibility.h"

bool is_array_name(const char *name) {
    return same_text(name, "Array") || same_text(name, "Buffer");
}

bool is_option(const Checker *c, const Type *type) {
    return c->option && type->declaration == c->option;
}

Type *without_option(const Checker *c, Type *type) {
    return type && is_option(c, type) ? type->arguments.items[0] : type;
}

TypeKind code_kind(const Node *type) {
    if (type->quote.is_open) return TYPE_OPEN_CODE;
    return type->quote.annotation == ANNOTATION_GLSL ? TYPE_SHADER_CODE : TYPE_CODE;
}

NodeList type_parameters_of(const Symbol *symbol) {
    if (symbol->owner) symbol = symbol->owner;
    return symbol->declaration ? symbol->declaration->type_parameters : (NodeList){0};
}

// Parameters whose argument is NULL stay unbound.
Context bind_type_parameters(Checker *c, const Symbol *symbol, TypeList arguments) {
    Context outer = c->at;
    c->at = symbol->context;
    if (arguments.count) scope_enter(c, (Span){0});
    NodeList parameters = type_parameters_of(symbol);
    for (int i = 0; i < arguments.count && i < parameters.count; i++) {
        Name name = parameters.items[i]->type_parameter.name;
        if (!arguments.items[i]) continue;
        Symbol *parameter = symbol_create(c, SYMBOL_ALIAS, name, NULL);
        parameter->type = arguments.items[i];
        scope_add(c, c->at.scope, parameter);
    }
    Context bound = c->at;
    c->at = outer;
    return bound;
}

TypeList bounds_of(Checker *c, Symbol *symbol, int parameter) {
    if (symbol->bounds) return symbol->bounds[parameter];
    NodeList parameters = type_parameters_of(symbol);
    Context outer = c->at;
    c->at = symbol->context;
    symbol->bounds = NEW_ARRAY(c->arena, TypeList, parameters.count);
    for (int i = 0; i < parameters.count; i++)
        EACH (bound, parameters.items[i]->type_parameter.bounds)
            PUSH(c->arena, symbol->bounds[i], resolve_type(c, bound));
    c->at = outer;
    return symbol->bounds[parameter];
}

bool meets_bound(Checker *c, Symbol *symbol, int parameter, const Type *type) {
    TypeList bounds = bounds_of(c, symbol, parameter);
    EACH (bound, bounds)
        if (bound == type || is_error(bound)) return true;
    return !bounds.count;
}

static void add_fields(Checker *c, Type *type, NodeList fields) {
    EACH (node, fields) {
        Field field = {node->field.name.text, resolve_value_type(c, node->field.type)};
        if (node->field.is_inout) error_at(c, node->span, "only a parameter can be `inout`");
        PUSH(c->arena, type->fields, field);
        index_field(c, node->field.name.span, NAME_FIELD, node, field.type);
    }
}

static void fill_fields(Checker *c, Type *type) {
    const Symbol *symbol = type->declaration;
    NodeList members = symbol->declaration->members;
    c->at = bind_type_parameters(c, symbol, type->arguments);
    if (type->kind == TYPE_RECORD) {
        add_fields(c, type, members);
        return;
    }
    PUSH(c->arena, type->fields, ((Field){"tag", c->types->integer}));
    EACH (member, members) {
        const Declaration *variant = member->declaration;
        PUSH(c->arena, type->variants,
             ((Variant){variant->name.text, type->fields.count, variant->members.count}));
        add_fields(c, type, variant->members);
    }
}

// Ends what `c->type_nesting++` began.
static Type *finish_type(Checker *c, Type *type, Span span) {
    if (c->type_nesting > 1) {
        type = limited_type(c, type, span);
        c->type_nesting--;
        return type;
    }
    Context outer = c->at;
    EACH (unfilled, c->unfilled)
        fill_fields(c, unfilled);
    c->at = outer;
    c->type_nesting = 0;
    EACH (filled, c->unfilled)
        limited_type(c, filled, in_library(filled->span) ? span : filled->span);
    c->unfilled.count = 0;
    return limited_type(c, type, span);
}

static Type *create_aggregate(Checker *c, Symbol *symbol, TypeList arguments, Span span) {
    Type *type = type_declare(c->types, symbol->kind == SYMBOL_ENUM ? TYPE_ENUM : TYPE_RECORD,
                              symbol->name.text);
    type->declaration = symbol;
    type->span = symbol->name.span;
    type->is_map = symbol == c->map;
    type->is_option = symbol == c->option;

    EACH (argument, arguments)
        PUSH(c->arena, type->arguments, argument);
    if (is_error(limited_type(c, type, span))) return c->types->error;
    PUSH(c->arena, c->unfilled, type);
    return type;
}

static Type *expand_alias(Checker *c, Symbol *symbol, TypeList arguments, Span span) {
    if (!symbol->declaration->type) return declare_handle(c, symbol);
    if (symbol->progress == CHECKING) {
        Diagnostic *error =
            error_at(c, span, "the type `%s` is defined as itself", symbol->name.text);
        report_help(c->diagnostics, error, "only a record or an enum can refer to itself");
        return c->types->error;
    }
    Context outer = c->at;
    c->at = bind_type_parameters(c, symbol, arguments);
    symbol->progress = CHECKING;
    Type *type = resolve_type(c, symbol->declaration->type);
    symbol->progress = CHECKED;
    c->at = outer;
    return type;
}

static bool check_type_arguments(Checker *c, Symbol *symbol, TypeList arguments, Span span) {
    NodeList parameters = type_parameters_of(symbol);
    if (arguments.count != parameters.count) {
        Diagnostic *error =
            error_at(c, span, "`%s` takes %d type argument%s, but has %d here", symbol->name.text,
                     parameters.count, plural(parameters.count), arguments.count);
        report_label(c->diagnostics, error, symbol->name.span, "declared here");
        return false;
    }
    for (int i = 0; i < arguments.count; i++) {
        Type *argument = arguments.items[i];
        if (is_error(argument)) return false;
        if (meets_bound(c, symbol, i, argument)) continue;
        error_at(c, span, "`%s` needs `%s`, but this is %s", symbol->name.text,
                 source_text(c, parameters.items[i]->span), describe(c, argument));
        return false;
    }
    return true;
}

Type *declared_type(Checker *c, Symbol *symbol, TypeList arguments, Span span) {
    if (!check_type_arguments(c, symbol, arguments, span)) return c->types->error;
    size_t key_size = arguments.count * sizeof(Type *);
    Type *type =
        arguments.count ? table_find(&symbol->types, arguments.items, key_size) : symbol->type;
    if (type) return type;
    if (arguments.count && !count_instance(c, span)) return c->types->error;
    c->type_nesting++;
    type = symbol->kind == SYMBOL_ALIAS ? expand_alias(c, symbol, arguments, span)
                                        : create_aggregate(c, symbol, arguments, span);
    if (arguments.count)
        table_entry(c->arena, &symbol->types, arguments.items, key_size)->value = type;
    else
        symbol->type = type;
    return finish_type(c, type, span);
}

Type *option_of(Checker *c, Type *type, Span span) {
    return declared_type(c, c->option, (TypeList){&type, 1, 1}, span);
}

// Gives false if any of them is faulty.
static bool resolve_all(Checker *c, NodeList nodes, TypeList *types) {
    bool is_sound = true;
    EACH (node, nodes) {
        PUSH(c->arena, *types, resolve_value_type(c, node));
        is_sound &= !is_error(LAST(*types));
    }
    return is_sound;
}

static Type *resolve_primitive(Checker *c, const Node *node, TypeList arguments) {
    Name name = node->type_name.name;
    Type *type = type_named(c->types, name.text);
    if (is_array_name(name.text) && arguments.count == 1)
        return type_of(c->types, TYPE_ARRAY, arguments.items[0]);
    if (is_array_name(name.text)) {
        Diagnostic *error =
            error_at(c, node->span, "`%s` needs the type of its elements", name.text);
        report_help(c->diagnostics, error, "write it first, as in `Int %s`", name.text);
    } else if (!type) {
        report_unknown_name(c, name, true);
    } else if (arguments.count) {
        error_at(c, node->span, "`%s` takes no type arguments", name.text);
    } else {
        return type;
    }
    return c->types->error;
}

static Type *resolve_named(Checker *c, const Node *node) {
    Name name = node->type_name.name;
    TypeList arguments = {0};
    if (!resolve_all(c, node->type_name.arguments, &arguments)) return c->types->error;
    Symbol *symbol = find_type(&c->at, name.text);
    if (symbol && refuse_rival_type(c, name, symbol)) return c->types->error;
    Type *type = symbol ? declared_type(c, symbol, arguments, node->span)
                        : resolve_primitive(c, node, arguments);
    index_type(c, name, symbol, type);
    return type;
}

static Type *resolve_code(Checker *c, const Node *node) {
    Type *result = resolve_type(c, node->quote.body);
    return is_error(result) ? result : type_of(c->types, code_kind(node), result);
}

static bool is_bare_generic(const Context *context, const Node *node) {
    if (node->kind != NODE_TYPE_NAME || node->type_name.arguments.count || node->is_bracketed)
        return false;
    const Symbol *symbol = find_type(context, node->type_name.name.text);
    return symbol ? type_parameters_of(symbol).count == 1
                  : is_array_name(node->type_name.name.text);
}

// `Int Array Float -> …` has two parameters, because `Array` applies to the type before it.
NodeList function_type_parameters(Checker *c, const Context *context, const Node *node) {
    NodeList terms = node->function_type.parameters, parameters = {0};
    bool has_generic = false;
    EACH (term, terms)
        has_generic |= is_bare_generic(context, term);
    if (!has_generic) return terms;
    EACH (term, terms) {
        if (!parameters.count || !is_bare_generic(context, term)) {
            PUSH(c->arena, parameters, term);
            continue;
        }
        Node *applied = NEW(c->arena, Node);
        *applied = *term;
        applied->span.start = LAST(parameters)->span.start;
        PUSH(c->arena, applied->type_name.arguments, LAST(parameters));
        LAST(parameters) = applied;
    }
    return parameters;
}

static Type *resolve_shape(Checker *c, const Node *node) {
    TypeList parts = {0};
    switch (node->kind) {
    case NODE_TYPE_NAME: return resolve_named(c, node);
    case NODE_TYPE_CODE: return resolve_code(c, node);
    case NODE_TYPE_TUPLE:
        return resolve_all(c, node->items, &parts) ? type_tuple(c->types, parts) : c->types->error;
    case NODE_TYPE_FUNCTION: {
        bool is_sound = resolve_all(c, function_type_parameters(c, &c->at, node), &parts);
        Type *result = resolve_type(c, node->function_type.result);
        if (!is_sound || is_error(result)) return c->types->error;
        return type_function(c->types, parts, result);
    }
    default: return c->types->error;
    }
}

Type *resolve_type(Checker *c, const Node *node) {
    if (c->type_nesting > MAX_TYPE_DEPTH * 4) {
        report_too_deep(c, node->span);
        return c->types->error;
    }
    c->type_nesting++;
    return finish_type(c, resolve_shape(c, node), node->span);
}

Type *resolve_value_type(Checker *c, const Node *node) {
    Type *type = resolve_type(c, node);
    if (!type_is_empty(type)) return type;
    error_at(c, node->span, "%s has no values, so it can only be a result", describe(c, type));
    return c->types->error;
}
