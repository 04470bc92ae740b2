// Patterns and `match`. A pattern becomes a list of tests and a list of variables; a `match`
// becomes a chain of `if`, whose last arm needs no test because the arms cover every value.
#include "check/patterns.h"

#include "check/calls.h"
#include "check/control.h"
#include "check/convert.h"
#include "check/coverage.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/indexing.h"
#include "check/scope.h"
#include "check/unknown_names.h"
#include "check/visibility.h"

enum { COVERAGE_BUDGET = 4000000 };

typedef struct {
    IrList tests;
    IrList *copies; // see bind_pattern
    const char *read_only;
    bool may_fail; // as in `match`; elsewhere a bare name is never a variant
    bool is_faulty;
} Matcher;

static const Pattern anything = {.kind = PATTERN_ANY};

static const Pattern *check_pattern(Checker *c, Matcher *matcher, const Node *node, Ir *subject);

bool is_wildcard(const Node *pattern) {
    return pattern->kind == NODE_NAME && same_text(pattern->name.text, "_");
}

static NodeList parts_of(const Node *node) {
    if (node->kind == NODE_TUPLE) return node->items;
    return node->kind == NODE_CALL ? node->call.arguments : (NodeList){0};
}

// Binds the names inside a faulty pattern, so that their uses are not errors too.
static const Pattern *abandon(Checker *c, Matcher *matcher, const Node *node) {
    NodeList parts = parts_of(node);
    matcher->is_faulty = true;
    EACH (part, parts)
        check_pattern(c, matcher, part->kind == NODE_NAMED ? part->named.value : part,
                      error_value(c, part->span));
    return &anything;
}

static Pattern *create_pattern(Checker *c, const Type *type, int variant) {
    Pattern *pattern = NEW(c->arena, Pattern);
    *pattern = (Pattern){.kind = PATTERN_VARIANT, .type = type, .variant = variant};
    return pattern;
}

static void add_test(Checker *c, Matcher *matcher, Ir *subject, Ir *value) {
    Ir *operands[] = {subject, value};
    PUSH(c->arena, matcher->tests, call_prelude(c, "==", value->span, operands, 2));
}

static const Pattern *check_literal(Checker *c, Matcher *matcher, const Node *node, Ir *subject) {
    subject = read_stored(c, duplicate(c, subject));
    Ir *literal = check_expression(c, node, NULL);
    if (literal->type == c->types->integer && subject->type == c->types->real)
        literal = coerce(c, literal, subject->type);
    if (literal->type != subject->type) {
        report_mismatch(c, literal, subject->type)->help = NULL;
        return abandon(c, matcher, node);
    }
    add_test(c, matcher, subject, literal);
    Pattern *pattern = create_pattern(c, subject->type, node->kind == NODE_BOOL && node->boolean);
    if (node->kind != NODE_BOOL) pattern->kind = PATTERN_LITERAL;
    pattern->literal = literal;
    return pattern;
}

static const Pattern *check_binding(Checker *c, Matcher *matcher, Name name, Ir *subject) {
    if (same_text(name.text, "_")) return &anything;
    Ir *value = duplicate(c, subject);
    Symbol *symbol = matcher->copies
                         ? bind_variable(c, name, read_stored(c, value), matcher->copies)
                         : bind_name(c, name, value);
    symbol->read_only = matcher->read_only;
    return &anything;
}

// Which of the fields a part of the pattern is for, or -1.
static int field_for(const Type *type, Variant fields, const Node *part, int position) {
    if (part->kind != NODE_NAMED) return position;
    for (int i = 0; i < fields.field_count; i++)
        if (same_text(type->fields.items[fields.first_field + i].name, part->named.name.text))
            return i;
    return -1;
}

// With named parts, the other fields may be left out.
static const Pattern *check_parts(Checker *c, Matcher *matcher, const Node *node, Ir *subject,
                                  int variant) {
    Type *type = subject->type;
    NodeList parts = parts_of(node);
    Variant fields = type->kind == TYPE_ENUM ? type->variants.items[variant]
                                             : (Variant){describe(c, type), 0, type->fields.count};
    bool has_names = parts.count && LAST(parts)->kind == NODE_NAMED;
    if (parts.count > fields.field_count || (parts.count < fields.field_count && !has_names)) {
        Diagnostic *error =
            error_at(c, node->span, "`%s` has %d part%s, but this pattern has %d", fields.name,
                     fields.field_count, plural(fields.field_count), parts.count);
        if (parts.count < fields.field_count)
            report_help(c->diagnostics, error, "write `_` for each part that you do not need");
        return abandon(c, matcher, node);
    }
    Pattern *pattern = create_pattern(c, type, variant);
    pattern->parts.items = NEW_ARRAY(c->arena, const Pattern *, fields.field_count);
    pattern->parts.count = fields.field_count;
    for (int i = 0; i < parts.count; i++) {
        const Node *part = parts.items[i];
        int field = field_for(type, fields, part, i);
        bool is_free = field >= 0 && !pattern->parts.items[field];
        if (!is_free)
            error_at(c, part->span,
                     field < 0 ? "`%s` has no such field" : "this field of `%s` is matched twice",
                     fields.name);
        else if (type->kind == TYPE_RECORD && !is_wildcard(part))
            matcher->is_faulty |= refuse_hidden_field(c, type->declaration, field, part->span);
        Ir *value = is_free ? ir_field(c->program, subject, fields.first_field + field, part->span)
                            : error_value(c, part->span);
        const Pattern *inner =
            check_pattern(c, matcher, part->kind == NODE_NAMED ? part->named.value : part, value);
        if (is_free) pattern->parts.items[field] = inner;
        if (is_free && part->kind == NODE_NAMED)
            index_part(c, part->named.name, type, variant, field);
    }
    for (int i = 0; i < fields.field_count; i++)
        if (!pattern->parts.items[i]) pattern->parts.items[i] = &anything;
    return pattern;
}

static int variant_index(const Type *type, const char *name) {
    for (int i = 0; i < type->variants.count; i++)
        if (same_text(type->variants.items[i].name, name)) return i;
    return -1;
}

static const Pattern *report_no_variant(Checker *c, Matcher *matcher, const Node *node, Name name,
                                        const Type *type) {
    Diagnostic *error =
        error_at(c, name.span, "%s has no variant `%s`", describe(c, type), name.text);
    Suggestion suggestion = {.wanted = name.text};
    Text names = {.arena = c->arena};
    EACH (variant, type->variants) {
        suggestion_offer(&suggestion, variant.name);
        text_format(&names, "%s`%s`", names.length ? ", " : "", variant.name);
    }
    if (!suggestion_help(c, error, &suggestion) && names.length)
        report_help(c->diagnostics, error, "it has %s", text_string(&names));
    return abandon(c, matcher, node);
}

// `Circle`, `Shape.Circle`, `Circle(r)` or a record's `Point(x, y)`.
static const Pattern *check_constructor(Checker *c, Matcher *matcher, const Node *node,
                                        Ir *subject) {
    const Node *head = node->kind == NODE_CALL ? node->call.callee : node;
    Type *type = subject->type;
    Name name = head->kind == NODE_MEMBER ? head->member.name : head->name;
    if (type->kind == TYPE_RECORD && same_text(type->name, name.text)) {
        index_type(c, name, type->declaration, type);
        return check_parts(c, matcher, node, subject, 0);
    }
    int variant = variant_index(type, name.text);
    if (head->kind == NODE_MEMBER) {
        const char *prefix = source_text(c, head->member.object->span);
        name = (Name){arena_format(c->arena, "%s.%s", prefix, name.text),
                      {name.span.source, head->member.object->span.start, name.span.end}};
        if (variant >= 0 && !same_text(prefix, type->name)) variant = -1;
    }
    if (variant < 0) return report_no_variant(c, matcher, node, name, type);
    index_variant(c, name.span, type->declaration, variant);
    add_test(c, matcher, ir_field(c->program, duplicate(c, subject), 0, head->span),
             ir_int(c->program, variant, head->span));
    return check_parts(c, matcher, node, subject, variant);
}

// A capital letter makes it a variant, so that a misspelled one is not taken for a new name.
static bool names_variant(const Type *type, const char *name) {
    return type->kind == TYPE_ENUM &&
           (variant_index(type, name) >= 0 || (name[0] >= 'A' && name[0] <= 'Z'));
}

static const Pattern *check_pattern(Checker *c, Matcher *matcher, const Node *node, Ir *subject) {
    const Type *type = subject->type;
    const Node *head = node->kind == NODE_CALL ? node->call.callee : node;
    matcher->is_faulty |= is_error(type);
    if (node->kind == NODE_NAME && !(matcher->may_fail && names_variant(type, node->name.text)))
        return check_binding(c, matcher, node->name, subject);
    if (is_error(type) || node->kind == NODE_ERROR) return abandon(c, matcher, node);
    if (node->kind <= NODE_STRING) return check_literal(c, matcher, node, subject);
    if (head->kind == NODE_NAME || head->kind == NODE_MEMBER)
        return check_constructor(c, matcher, node, subject);
    if (node->kind == NODE_TUPLE && type->kind == TYPE_TUPLE)
        return check_parts(c, matcher, node, subject, 0);
    if (node->kind == NODE_TUPLE)
        error_at(c, node->span, "this pattern is a tuple, but the value is %s", describe(c, type));
    else
        report_help(
            c->diagnostics, error_at(c, node->span, "this is not a pattern"),
            "a pattern is a name, `_`, a literal, a variant, or a tuple or record of patterns");
    return abandon(c, matcher, node);
}

void bind_pattern(Checker *c, const Node *node, Ir *subject, IrList *copies,
                  const char *read_only) {
    Matcher matcher = {.copies = copies, .read_only = read_only};
    check_pattern(c, &matcher, node, subject);
    if (matcher.tests.count && !matcher.is_faulty)
        report_help(c->diagnostics,
                    error_at(c, node->span, "this pattern does not match every value"),
                    "use `match`");
}

static void check_coverage(Checker *c, const Node *node, PatternList patterns) {
    int budget = COVERAGE_BUDGET;
    const char *missing = NULL;
    Coverage coverage = COVERED;
    for (int i = 0; i < patterns.count && coverage != TOO_COMPLEX; i++) {
        coverage = pattern_coverage(c->arena, (PatternList){patterns.items, i, i},
                                    patterns.items[i], &budget, NULL);
        if (coverage != COVERED) continue;
        Diagnostic *error =
            error_at(c, node->match.arms.items[i]->arm.pattern->span, "this arm is never reached");
        report_help(c->diagnostics, error, "the arms above it match all that it does");
    }
    coverage = pattern_coverage(c->arena, patterns, &anything, &budget, &missing);
    Span span = node->match.subject->span;
    if (coverage == TOO_COMPLEX)
        report_help(c->diagnostics,
                    error_at(c, span, "this `match` has too many combinations to check"),
                    "split it into several");
    if (coverage == NOT_COVERED)
        report_help(c->diagnostics,
                    error_at(c, span, "this `match` has no arm for %s",
                             same_text(missing, "_") ? "the other values"
                                                     : arena_format(c->arena, "`%s`", missing)),
                    "add `%s -> …`", missing);
}

// Halves the list, so that the IR stays shallow.
static Ir *all_of(Checker *c, Ir **tests, int count, Span span) {
    if (count <= 1) return count ? tests[0] : ir_bool(c->program, true, span);
    Ir *first = all_of(c, tests, count / 2, span);
    return ir_binary(c->program, IR_AND, c->types->boolean, span, first,
                     all_of(c, tests + count / 2, count - count / 2, span));
}

typedef struct {
    Matcher matcher;
    IrList copies;
} Arm;

static Ir *chain_arms(Checker *c, const Arm *arms, const Alternative *bodies, int count,
                      Type *type) {
    Ir *rest = after(c, arms[count - 1].copies, bodies[count - 1].value);
    for (int i = count - 2; i >= 0; i--) {
        Span span = bodies[i].node->span;
        IrList tests = arms[i].matcher.tests;
        Ir *branch =
            ir_binary(c->program, IR_IF, type, span, all_of(c, tests.items, tests.count, span),
                      after(c, arms[i].copies, bodies[i].value));
        ir_add(c->program, branch, rest);
        rest = branch;
    }
    return type == c->types->unit ? discarded(c, rest) : rest;
}

static bool has_usable_arms(Checker *c, const Node *node) {
    int count = node->match.arms.count;
    if (!count) error_at(c, node->span, "a `match` needs at least one arm");
    if (count > MAX_MATCH_ARMS)
        report_help(c->diagnostics,
                    error_at(c, node->match.subject->span, "a `match` can have at most %d arms",
                             MAX_MATCH_ARMS),
                    "look the value up in an array or a map");
    return count && count <= MAX_MATCH_ARMS;
}

Ir *check_match(Checker *c, const Node *node, Type *expected) {
    int count = node->match.arms.count;
    Ir *subject = check_value(c, node->match.subject, NULL);
    if (!has_usable_arms(c, node)) return error_value(c, node->span);
    if (subject->type->kind == TYPE_ARRAY && element_rule(c) == ELEMENTS_FREELY)
        subject = vertex_element(c, subject);
    IrList before = {0};
    subject = hold(c, &before, "subject", subject);
    Arm *arms = NEW_ARRAY(c->arena, Arm, count);
    Alternative *bodies = NEW_ARRAY(c->arena, Alternative, count);
    PatternList patterns = {0};
    bool is_faulty = false;
    Context outer = c->at;
    for (int i = 0; i < count; i++) {
        const Node *arm = node->match.arms.items[i];
        scope_enter(c, arm->span);
        arms[i].matcher = (Matcher){.copies = &arms[i].copies,
                                    .may_fail = true,
                                    .read_only = "it is a copy of what was matched; assign a whole "
                                                 "new value to that, or copy this with `var`"};
        PUSH(c->arena, patterns, check_pattern(c, &arms[i].matcher, arm->arm.pattern, subject));
        is_faulty |= arms[i].matcher.is_faulty;
        bodies[i] = (Alternative){arm->arm.body, c->at, NULL};
        c->at = outer;
    }
    if (!is_faulty) check_coverage(c, node, patterns);
    c->depth += count; // each arm nests the next
    Type *type = check_alternatives(c, bodies, count, expected, "arm");
    c->depth -= count;
    Ir *value = after(c, before, chain_arms(c, arms, bodies, count, type));
    value->span = node->span;
    return value;
}
