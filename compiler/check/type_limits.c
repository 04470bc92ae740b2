// How many types a program may make, and how deep and large each may grow. Each is measured once.
#include "check/type_limits.h"

#include "check/errors.h"
#include "check/visibility.h"

bool count_instance(Checker *c, Span span) {
    if (++c->instance_count <= MAX_INSTANCES) return true;
    error_over_limit(c, span,
                     arena_format(c->arena,
                                  "generic functions and types are used in more than %d ways",
                                  MAX_INSTANCES),
                     "look for one that uses itself with ever new type arguments");
    return false;
}

static TypeMeasure *measure_of(Checker *c, const Type *type) {
    while (c->measures.count <= type->id)
        PUSH(c->arena, c->measures, (TypeMeasure){0});
    return &c->measures.items[type->id];
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

// How deeply it nests when it is written out.
static int written_depth(Checker *c, const Type *type) {
    if (measure_of(c, type)->depth) return measure_of(c, type)->depth;
    int depth = type->element && !type->name ? written_depth(c, type->element) : 0;
    EACH (argument, type->arguments)
        depth = larger(depth, written_depth(c, argument));
    if (type->kind == TYPE_TUPLE)
        EACH (field, type->fields)
            depth = larger(depth, written_depth(c, field.type));
    return measure_of(c, type)->depth = depth + 1;
}

void report_too_deep(Checker *c, Span span) {
    error_over_limit(
        c, span, arena_format(c->arena, "this type is nested more than %d deep", MAX_TYPE_DEPTH),
        "look for a generic function or type that uses itself with a larger type");
}

static void report_self_containing(Checker *c, const Type *type) {
    Diagnostic *error =
        error_at(c, type->span, "`%s` contains itself, so it would have no end", type->name);
    report_help(c->diagnostics, error, "keep the inner ones in an array: `%s Array`",
                describe(c, type));
}

// Counts the numbers and references in a value. A field that makes it endless or too large is
// reported, and given the error type.
static TypeMeasure measure_value(Checker *c, Type *type, int level, Span span) {
    if (!type_is_aggregate(type)) return (TypeMeasure){.size = 1};
    if (measure_of(c, type)->progress == CHECKED) return *measure_of(c, type);
    measure_of(c, type)->progress = CHECKING;
    int size = 0, levels = 0;
    for (int i = 0; i < type->fields.count && size <= MAX_TYPE_SIZE; i++) {
        Field *field = &type->fields.items[i];
        if (measure_of(c, field->type)->progress == CHECKING) {
            report_self_containing(c, field->type->name ? field->type : type);
            field->type = c->types->error;
        }
        TypeMeasure part = {.levels = MAX_TYPE_DEPTH};
        if (level < MAX_TYPE_DEPTH) part = measure_value(c, field->type, level + 1, span);
        if (part.levels >= MAX_TYPE_DEPTH) {
            report_too_deep(c, span);
            field->type = c->types->error;
            continue;
        }
        size += part.size;
        levels = larger(levels, part.levels);
    }
    TypeMeasure *measure = measure_of(c, type);
    *measure = (TypeMeasure){measure->depth, levels + 1, larger(size, 1), CHECKED};
    return *measure;
}

Type *limited_type(Checker *c, Type *type, Span span) {
    if (written_depth(c, type) > MAX_TYPE_DEPTH) {
        report_too_deep(c, span);
        return c->types->error;
    }
    if (c->type_nesting || measure_value(c, type, 0, span).size <= MAX_TYPE_SIZE) return type;
    error_over_limit(
        c, span,
        arena_format(c->arena, "a value of this type holds more than %d parts", MAX_TYPE_SIZE),
        "keep large data in arrays");
    return c->types->error;
}
