// Calls: what the callee is, and in which order the arguments are checked.
//
// Each argument is offered the type that the candidates still in the running agree on. One that
// cannot stand alone, such as `None` or `fun (x) -> …`, waits until the others have narrowed them.
#include "check/calls.h"

#include "check/arguments.h"
#include "check/blocks.h"
#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/habits.h"
#include "check/indexing.h"
#include "check/intrinsics.h"
#include "check/members.h"
#include "check/name_use.h"
#include "check/overloads.h"
#include "check/quotes.h"
#include "check/scope.h"
#include "check/types.h"
#include "check/unknown_names.h"
#include "check/visibility.h"
#include "check/widen.h"

static Ir *check_argument(Checker *c, const Call *call, const Node *node, Type *hint) {
    if (call->is_macro && hint && is_code(hint)) return quote_argument(c, node, hint);
    return check_value(c, node, hint && type_is_empty(hint) ? NULL : hint);
}

static bool has_faulty_argument(const Call *call) {
    EACH (argument, call->arguments)
        if (argument.value && is_error(argument.value->type)) return true;
    EACH (type, call->type_arguments)
        if (is_error(type)) return true;
    return false;
}

static bool ignores_hint(const Node *node) {
    return node->kind <= NODE_STRING || node->kind == NODE_PART || node->kind == NODE_INDEX ||
           node->kind == NODE_UNARY || node->kind == NODE_BINARY;
}

static bool fits_no_shape(Checker *c, const Call *call) {
    SymbolList candidates = all_candidates(c, call);
    EACH (symbol, candidates)
        if (accepts_shape(symbol, call)) return false;
    return true;
}

static void check_arguments(Checker *c, Call *call) {
    Argument *arguments = call->arguments.items;
    for (int i = 0; i < call->arguments.count; i++) {
        const Node *node = arguments[i].node;
        if (arguments[i].value || (!call->is_macro && needs_expected_type(c, node))) continue;
        bool wants_hint = call->is_macro || !ignores_hint(node);
        Type *hint = wants_hint ? argument_hint(c, call, i, call->is_macro) : NULL;
        arguments[i].value = check_argument(c, call, node, hint);
    }
    for (int i = 0; i < call->arguments.count; i++) {
        if (arguments[i].value) continue;
        Type *hint = has_faulty_argument(call) ? c->types->error : argument_hint(c, call, i, true);
        if (!hint && fits_no_shape(c, call)) {
            arguments[i].value = unit_value(c, arguments[i].node->span);
            continue;
        }
        arguments[i].value =
            check_waiting_argument(c, call, i, hint && type_is_empty(hint) ? NULL : hint);
    }
}

// A call with an argument such as `fail(…)` is never made.
static Ir *unfinished_call(Checker *c, const Call *call) {
    IrList before = {0};
    for (int i = 0; i < call->arguments.count; i++) {
        Ir *value = call->arguments.items[i].value;
        if (value->type->kind != TYPE_NEVER) continue;
        for (int j = 0; j < i; j++)
            PUSH(c->arena, before, call->arguments.items[j].value);
        return after(c, before, value);
    }
    return NULL;
}

static bool is_generic_inequality(const Call *call, const Instance *instance) {
    return call->is_operator && same_text(call->name.text, "!=") &&
           instance->type_arguments.count && in_library(instance->symbol->name.span);
}

// So that a type with its own `==` needs no `!=`.
static Ir *negated_equality(Checker *c, const Call *call) {
    Call equality = *call;
    equality.name.text = "==";
    Ir *equal = resolve_call(c, &equality);
    return call_prelude(c, "!", call->span, &equal, 1);
}

Ir *resolve_call(Checker *c, Call *call) {
    check_arguments(c, call);
    if (has_faulty_argument(call)) return error_value(c, call->span);
    Ir *unfinished = unfinished_call(c, call);
    if (unfinished) return unfinished;
    Instance *instance = choose_overload(c, call);
    if (!instance || refuse_hidden_constructor(c, call, instance->symbol))
        return error_value(c, call->span);
    if (is_generic_inequality(call, instance)) return negated_equality(c, call);
    Ir *value = instance->symbol->intrinsic ? build_intrinsic(c, call, instance)
                                            : build_chosen_call(c, call, instance);
    if (!call->is_implied) index_symbol(c, call->name.span, instance->symbol, instance);
    return value;
}

Ir *call_prelude(Checker *c, const char *name, Span span, Ir **values, int count) {
    Call call = {
        .name = {name, span}, .span = span, .names = prelude_context(c), .is_implied = true};
    for (int i = 0; i < count; i++)
        PUSH(c->arena, call.arguments, (Argument){.value = values[i]});
    return resolve_call(c, &call);
}

// Checks the arguments of a call that is already faulty, for their own errors.
static Ir *abandon(Checker *c, const Call *call) {
    EACH (argument, call->arguments)
        if (!argument.value && !call->is_macro) check_expression(c, argument.node, c->types->error);
    return error_value(c, call->span);
}

// `a and b` reads as a call of `a`, but the news is that `and` is unknown.
static bool is_word_operator(Checker *c, const Node *node) {
    return node->kind == NODE_NAME && !find_value(c, &c->at, node->name.text) &&
           advice_for_name(c, node->name.text);
}

static Ir *report_not_callable(Checker *c, const Call *call, const Ir *callee) {
    if (is_error(callee->type)) return abandon(c, call);
    const Node *first = call->arguments.count ? call->arguments.items[0].node : NULL;
    if (call->is_juxtaposed && first && is_word_operator(c, first)) return abandon(c, call);
    Diagnostic *error =
        error_at(c, callee->span, "this is %s, so it cannot be called", describe(c, callee->type));
    if (callee->type->kind == TYPE_CODE || callee->type->kind == TYPE_SHADER_CODE)
        report_help(c->diagnostics, error,
                    "run or splice the code first: `(!code)(…)`, `[code](…)`");
    else if (callee->type->kind == TYPE_ARRAY)
        report_help(c->diagnostics, error, "an index is written `a[i]`, with no space before `[`");
    else if (call->is_juxtaposed && first)
        report_help(c->diagnostics, error, "is an operator or a `;` missing after it?");
    return error_value(c, call->span);
}

static Ir *apply_value(Checker *c, Call *call, Ir *callee) {
    if (callee->type->kind != TYPE_FUNCTION) return report_not_callable(c, call, callee);
    TypeList parameters = callee->type->arguments;
    if (call->type_arguments.count)
        error_at(c, call->span, "a function value takes no type arguments");
    if (parameters.count != call->arguments.count) {
        Diagnostic *error =
            error_at(c, call->span, "this function takes %d argument%s, but is given %d",
                     parameters.count, plural(parameters.count), call->arguments.count);
        report_label(c->diagnostics, error, callee->span, "%s", describe(c, callee->type));
        return abandon(c, call);
    }
    Ir *node = ir_unary(c->program, IR_APPLY, callee->type->element, call->span, callee);
    for (int i = 0; i < parameters.count; i++) {
        Argument argument = call->arguments.items[i];
        if (argument.name.text && (!i || !call->arguments.items[i - 1].name.text))
            error_at(c, argument.name.span, "a function value has no names for its parameters");
        if (!argument.value)
            argument.value = check_argument(c, call, argument.node, parameters.items[i]);
        ir_add(c->program, node, coerce(c, argument.value, parameters.items[i]));
    }
    return read_stored(c, node);
}

// What a name means when it is called: variables that are not functions are passed over, as long
// as something else has the name.
Symbol *find_callee(Checker *c, const char *name) {
    Search search = search_from(&c->at, name);
    Symbol *passed = NULL;
    while (search_next(c, &search)) {
        Symbol *variable = search.variable;
        const Type *type = variable && variable->value ? variable->value->type : NULL;
        if (type && type->kind == TYPE_FUNCTION) return variable;
        if (search.meanings->callables.count) return search.meanings->callables.items[0];
        if (!passed) passed = variable;
    }
    return passed ? passed : search.later;
}

// `type Point = Pair{Int, Int}` makes `Point(1, 2)` a constructor.
static Ir *call_type_name(Checker *c, Call *call) {
    Symbol *symbol = find_type(&c->at, call->name.text);
    if (!symbol) {
        report_unknown_name(c, call->name, false);
        return abandon(c, call);
    }
    if (refuse_rival_type(c, call->name, symbol)) return abandon(c, call);
    Type *type = symbol->kind == SYMBOL_ALIAS
                     ? declared_type(c, symbol, call->type_arguments, call->span)
                     : NULL;
    if (type && type->kind == TYPE_RECORD) {
        PUSH(c->arena, call->only, (Symbol *)type->declaration);
        call->type_arguments = type->arguments;
        call->is_implied = true;
        index_type(c, call->name, symbol, type);
        return resolve_call(c, call);
    }
    if (!type || !is_error(type))
        error_at(c, call->name.span, "`%s` is a type, but not a record, so it cannot be called",
                 call->name.text);
    return abandon(c, call);
}

static Ir *call_name(Checker *c, Call *call) {
    Symbol *symbol = find_callee(c, call->name.text);
    if (!symbol) return call_type_name(c, call);
    if (symbol->kind == SYMBOL_VARIABLE)
        return apply_value(c, call, use_variable(c, symbol, call->name.span));
    if (symbol->intrinsic == INTRINSIC_ARRAY) {
        index_symbol(c, call->name.span, symbol, NULL);
        return check_array(c, call);
    }
    return resolve_call(c, call);
}

static void add_arguments(Checker *c, Call *call, const Node *node) {
    bool has_named = false;
    EACH (written, node->call.arguments) {
        Argument argument = {.node = written};
        if (written->kind == NODE_NAMED) {
            argument = (Argument){.node = written->named.value, .name = written->named.name};
            has_named = true;
        } else if (has_named) {
            error_at(c, written->span, "an argument without a name cannot follow a named one");
            argument.value = error_value(c, written->span);
        }
        PUSH(c->arena, call->arguments, argument);
    }
    EACH (type, node->call.type_arguments)
        PUSH(c->arena, call->type_arguments, resolve_type(c, type));
}

// `x.f(a)` calls x's field f if that is a function, and otherwise means `f(x, a)`.
static Ir *call_member(Checker *c, Call *call, const Node *node) {
    const Node *callee = node->call.callee;
    Ir *object = check_object(c, callee);
    Name name = callee->member.name;
    int field = field_index(object->type, name.text);
    bool is_field = field >= 0 && object->type->fields.items[field].type->kind == TYPE_FUNCTION &&
                    !is_hidden_field(field_node(object->type, field), name.span.source);
    if (is_field || is_error(object->type) || !find_callee(c, name.text)) {
        add_arguments(c, call, node);
        if (field >= 0 || is_error(object->type))
            return apply_value(c, call, member_of(c, object, name, callee->span));
        index_member(c, name, object->type, NULL);
        report_unknown_name(c, name, false);
        return abandon(c, call);
    }
    index_member(c, name, object->type, NULL);
    call->name = name;
    PUSH(c->arena, call->arguments, ((Argument){.node = callee->member.object, .value = object}));
    add_arguments(c, call, node);
    return call_name(c, call);
}

// Also calls the function of a macro.
Ir *check_call(Checker *c, const Node *node, Type *expected) {
    const Node *callee = node->call.callee;
    Call call = {.name = spelled_name(c, callee),
                 .span = node->span,
                 .names = c->at,
                 .expected = expected,
                 .is_macro = node->kind == NODE_MACRO,
                 .is_juxtaposed = node->call.is_juxtaposed};
    if (!call.name.text && callee->kind == NODE_MEMBER) return call_member(c, &call, node);
    add_arguments(c, &call, node);
    if (call.name.text) return call_name(c, &call);
    return apply_value(c, &call, check_value(c, callee, NULL));
}
