// Says why no candidate fits a call: exactly, if one was clearly meant, and else by listing them.
#include "check/call_errors.h"

#include "check/convert.h"
#include "check/errors.h"
#include "check/habits.h"
#include "check/infer.h"
#include "check/overloads.h"
#include "check/types.h"
#include "check/unknown_names.h"
#include "check/visibility.h"

enum { MOST_LISTED = 8 };

static void label_declaration(Checker *c, Diagnostic *error, const Symbol *symbol) {
    if (!in_library(symbol->name.span))
        report_label(c->diagnostics, error, symbol->name.span, "declared here");
    else if (!error->help)
        report_help(c->diagnostics, error, "it is `%s`", describe_symbol(c, symbol));
}

static const char *member_word(const Symbol *symbol) {
    return symbol->kind == SYMBOL_DEF ? "parameter" : "field";
}

static Diagnostic *report_stray_argument(Checker *c, const Call *call, const Symbol *symbol,
                                         int index) {
    Argument argument = call->arguments.items[index];
    NodeList parameters = symbol->declaration->members;
    if (!argument.name.text)
        return error_at(c, argument.value->span, "`%s` takes %d argument%s, but is given %d",
                        call->name.text, parameters.count, plural(parameters.count),
                        call->arguments.count);
    Diagnostic *error = error_at(c, argument.name.span, "`%s` has no %s `%s`", call->name.text,
                                 member_word(symbol), argument.name.text);
    Suggestion suggestion = {.wanted = argument.name.text};
    EACH (parameter, parameters)
        suggestion_offer(&suggestion, parameter->field.name.text);
    suggestion_help(c, error, &suggestion);
    return error;
}

static Diagnostic *report_wrong_shape(Checker *c, const Call *call, const Symbol *symbol) {
    NodeList parameters = symbol->declaration->members;
    for (int i = 0; i < call->arguments.count; i++) {
        int parameter = parameter_index(symbol, call, i);
        Name name = call->arguments.items[i].name;
        if (parameter < 0) return report_stray_argument(c, call, symbol, i);
        if (name.text && argument_index(symbol, call, parameter) != i)
            return error_at(c, name.span, "`%s` is given twice", name.text);
    }
    for (int i = 0; i < parameters.count; i++)
        if (is_missing(symbol, call, i))
            return error_at(c, call->span, "`%s` needs a value for its %s `%s`", call->name.text,
                            member_word(symbol), source_text(c, parameters.items[i]->span));
    int count = type_parameters_of(symbol).count;
    return error_at(c, call->span, "`%s` takes %d type argument%s, but is given %d",
                    call->name.text, count, plural(count), call->type_arguments.count);
}

static Diagnostic *report_wrong_type(Checker *c, const Call *call, const Instance *instance) {
    bool may_take_element = element_rule(c) != ELEMENTS_NEVER;
    for (int i = 0; i < call->arguments.count && i < instance->parameters.count; i++) {
        Ir *value = call->arguments.items[i].value;
        int parameter = parameter_index(instance->symbol, call, i);
        if (argument_cost(c, instance, parameter, value, may_take_element) != NO_CONVERSION)
            continue;
        Type *type = instance->parameters.items[parameter];
        if (!instance->symbol->declaration->members.items[parameter]->field.is_inout)
            return report_mismatch(c, value, type);
        return error_at(c, value->span, "an `inout` argument must be exactly %s, but this is %s",
                        describe(c, type), describe(c, value->type));
    }
    return NULL;
}

static bool mentions(const Symbol *symbol, const Node *pattern, int parameter);

typedef struct {
    const Symbol *symbol;
    int parameter;
    bool found;
} MentionScan;

static void scan_mention(void *context, Node *node) {
    MentionScan *scan = context;
    scan->found |= mentions(scan->symbol, node, scan->parameter);
}

static bool mentions(const Symbol *symbol, const Node *pattern, int parameter) {
    MentionScan scan = {symbol, parameter, type_parameter_index(symbol, pattern) == parameter};
    node_each_child(pattern, scan_mention, &scan);
    return scan.found;
}

static Diagnostic *report_unknown_type_argument(Checker *c, const Call *call, const Symbol *symbol,
                                                int parameter) {
    for (int i = 0; i < call->arguments.count; i++) {
        const Node *pattern =
            symbol->declaration->members.items[parameter_index(symbol, call, i)]->field.type;
        const Ir *value = call->arguments.items[i].value;
        if (mentions(symbol, pattern, parameter))
            return error_at(c, value->span, "expected %s, but this is %s",
                            source_text(c, pattern->span), describe(c, value->type));
    }
    if (call->expected && is_error(call->expected)) return NEW(c->arena, Diagnostic);
    Diagnostic *error = error_at(
        c, call->span, "nothing here tells the type `%s` of `%s`",
        type_parameters_of(symbol).items[parameter]->type_parameter.name.text, call->name.text);
    if (symbol->owner == c->option)
        report_help(c->diagnostics, error, "write the type, as in `var x: Int? = None`");
    else
        report_help(c->diagnostics, error, "write the types in braces, as in `%s{%s}(…)`",
                    call->name.text, type_parameters_of(symbol).count == 1 ? "Int" : "String, Int");
    return error;
}

static Diagnostic *report_wrong_type_argument(Checker *c, const Call *call, Symbol *symbol) {
    Inference inference = {.symbol = symbol};
    NodeList parameters = type_parameters_of(symbol);
    infer_arguments(c, call, &inference);
    for (int i = 0; i < parameters.count; i++) {
        if (!inference.types[i]) return report_unknown_type_argument(c, call, symbol, i);
        if (!infer_bound(c, &inference, i, element_rule(c) != ELEMENTS_NEVER))
            return error_at(c, call->span, "`%s` needs `%s`, but this is %s", call->name.text,
                            source_text(c, parameters.items[i]->span),
                            describe(c, inference.types[i]));
    }
    return NULL;
}

static bool report_misfit(Checker *c, const Call *call, Symbol *symbol) {
    Diagnostic *error = NULL;
    if (refuse_hidden_constructor(c, call, symbol)) return true;
    if (accepts_shape(symbol, call)) {
        const Instance *instance = instance_for(c, call, symbol, element_rule(c) != ELEMENTS_NEVER);
        error = instance ? report_wrong_type(c, call, instance)
                         : report_wrong_type_argument(c, call, symbol);
    } else {
        error = report_wrong_shape(c, call, symbol);
    }
    if (error) label_declaration(c, error, symbol);
    return error;
}

static void report_operands(Checker *c, const Call *call) {
    const Ir *left = call->arguments.items[0].value, *right = LAST(call->arguments).value;
    if (call->arguments.count == 1) {
        Diagnostic *error = error_at(c, call->name.span, "`%s` does not apply to %s",
                                     source_text(c, call->name.span), describe(c, left->type));
        bool is_whole = left->type == c->types->integer || left->type->element == c->types->integer;
        if (is_whole && same_text(source_text(c, call->name.span), "~"))
            report_help(c->diagnostics, error, "`~` negates a Bool; `bit_not(…)` flips bits");
        else if (same_text(call->name.text, "!"))
            help_with_mismatch(c, error, left->type, c->types->boolean);
        return;
    }
    Diagnostic *error =
        error_at(c, call->name.span, "`%s` does not apply to %s and %s", call->name.text,
                 describe(c, left->type), describe(c, right->type));
    report_label(c->diagnostics, error, left->span, "%s", describe(c, left->type));
    report_label(c->diagnostics, error, right->span, "%s", describe(c, right->type));
    const char *advice = advice_for_operator(c, call->name.text, left->type, right->type);
    if (advice)
        report_help(c->diagnostics, error, "%s", advice);
    else if (left->type->kind == TYPE_RECORD)
        report_help(c->diagnostics, error, "define it: `def (%s)(a: %s, b: %s) …`", call->name.text,
                    describe(c, left->type), describe(c, right->type));
    if (!error->help) help_with_mismatch(c, error, right->type, left->type);
    if (!error->help) help_with_mismatch(c, error, left->type, right->type);
}

static void report_candidates(Checker *c, const Call *call, SymbolList candidates) {
    Text given = {.arena = c->arena}, list = {.arena = c->arena};
    EACH (argument, call->arguments)
        text_format(&given, "%s%s%s%s", given.length ? ", " : "",
                    argument.name.text ? argument.name.text : "", argument.name.text ? ": " : "",
                    describe(c, argument.value->type));
    for (int i = 0; i < candidates.count && i < MOST_LISTED; i++)
        text_format(&list, "\n    %s", describe_symbol(c, candidates.items[i]));
    if (candidates.count > MOST_LISTED)
        text_format(&list, "\n    and %d more", candidates.count - MOST_LISTED);
    Diagnostic *error =
        error_at(c, call->span, "no `%s` takes (%s)", call->name.text, text_string(&given));
    const char *advice = advice_for_call(c, call);
    if (advice)
        report_help(c->diagnostics, error, "%s", advice);
    else
        report_help(c->diagnostics, error, "the choices are:%s", text_string(&list));
}

// The user's only def of that name, or else the only one that takes this many arguments.
static Symbol *clearly_meant(const Call *call, SymbolList candidates) {
    Symbol *own = NULL, *shaped = NULL;
    int own_count = 0, shaped_count = 0;
    EACH (symbol, candidates) {
        if (!in_library(symbol->name.span)) {
            own = symbol;
            own_count++;
        }
        if (accepts_shape(symbol, call)) {
            shaped = symbol;
            shaped_count++;
        }
    }
    if (shaped_count == 1) return shaped;
    if (own_count == 1) return own;
    return candidates.count == 1 ? candidates.items[0] : NULL;
}

void report_no_overload(Checker *c, const Call *call) {
    if (c->is_over_limit) return;
    if (call->is_operator) {
        report_operands(c, call);
        return;
    }
    SymbolList candidates = all_candidates(c, call);
    Symbol *meant = clearly_meant(call, candidates);
    if (!candidates.count)
        report_unknown_name(c, call->name, false);
    else if (!meant || !report_misfit(c, call, meant))
        report_candidates(c, call, candidates);
}

static bool has_same_signature(const Instance *a, const Instance *b) {
    if (a->parameters.count != b->parameters.count) return false;
    bool is_same = true;
    for (int i = 0; i < a->parameters.count; i++) {
        if (is_error(a->parameters.items[i]) || is_error(b->parameters.items[i])) return true;
        is_same &= a->parameters.items[i] == b->parameters.items[i];
    }
    return is_same && a->symbol->kind == SYMBOL_DEF && !a->type_arguments.count &&
           a->symbol->context.scope == b->symbol->context.scope;
}

void report_ambiguous(Checker *c, const Call *call, const Instance *first, const Instance *second) {
    if (has_same_signature(first, second)) return; // reported at the declaration
    const Symbol *one = first->symbol, *other = second->symbol;
    bool differ_by_enum =
        one->owner && other->owner && !same_text(one->owner->name.text, other->owner->name.text);
    if (are_rival_imports(c, one, other) && !differ_by_enum) {
        report_rival_imports(c, call->name, one, other);
        return;
    }
    Diagnostic *error =
        error_at(c, call->span, "two declarations of `%s` fit equally well", call->name.text);
    report_label(c->diagnostics, error, first->symbol->name.span, "this one");
    report_label(c->diagnostics, error, second->symbol->name.span, "and this one");
    if (first->symbol->owner)
        report_help(c->diagnostics, error, "name the enum: `%s.%s`",
                    first->symbol->owner->name.text, first->symbol->name.text);
    else
        report_help(c->diagnostics, error, "convert the arguments, or rename one of them");
}
