// The built-ins that become IR nodes of their own: `array`, `count`, `swizzle`, and the
// constructors of vectors and matrices, which follow GLSL's rules.
#include "check/intrinsics.h"

#include "check/arguments.h"
#include "check/calls.h"
#include "check/control.h"
#include "check/convert.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/members.h"
#include "check/overloads.h"
#include "check/places.h"
#include "check/type_limits.h"
#include "check/types.h"
#include "check/visibility.h"

static bool refuse_names(Checker *c, const Call *call) {
    EACH (argument, call->arguments) {
        if (!argument.name.text) continue;
        error_at(c, argument.name.span, "the arguments of `%s` have no names", call->name.text);
        return true;
    }
    return false;
}

static Type *wanted_element(Checker *c, const Call *call) {
    Type *expected = call->expected;
    if (call->type_arguments.count) return call->type_arguments.items[0];
    expected = without_option(c, expected);
    if (expected && is_error(expected)) return expected;
    return expected && expected->kind == TYPE_ARRAY ? expected->element : NULL;
}

static Type *check_elements(Checker *c, const Call *call, Ir *array) {
    Type *element = wanted_element(c, call);
    int count = call->arguments.count;
    Alternative *items = NEW_ARRAY(c->arena, Alternative, count);
    for (int i = 0; i < count; i++)
        items[i] =
            (Alternative){call->arguments.items[i].node, c->at, call->arguments.items[i].value};
    if (call->type_arguments.count) {
        for (int i = 0; i < count; i++)
            items[i].value = items[i].value ? coerce(c, items[i].value, element)
                                            : check_as(c, items[i].node, element);
    } else if (count) {
        element = check_alternatives(c, items, count, element, "element");
    }
    for (int i = 0; i < count; i++)
        ir_add(c->program, array, require_value(c, items[i].value));
    return element;
}

Ir *check_array(Checker *c, const Call *call) {
    if (call->type_arguments.count > 1)
        error_at(c, call->span, "`array` takes 1 type argument, but is given %d",
                 call->type_arguments.count);
    if (refuse_names(c, call)) return error_value(c, call->span);
    Ir *array = ir_create(c->program, IR_ARRAY, c->types->error, call->span);
    Type *element = check_elements(c, call, array);
    if (!element || element->kind == TYPE_NEVER ||
        (element->kind == TYPE_VOID && call->type_arguments.count)) {
        Diagnostic *error =
            error_at(c, call->span, "nothing here tells the type of this array's elements");
        report_help(c->diagnostics, error, "write it in braces, as in `array{Int}()`");
    } else if (!is_error(element) && element->kind != TYPE_VOID) {
        array->type = limited_type(c, type_of(c->types, TYPE_ARRAY, element), call->span);
    }
    return array;
}

static int part_count(const Type *type) {
    if (type->kind == TYPE_VECTOR) return type->size;
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_STORED ? 1 : 0;
}

// A number or vector, with the given type of part.
static Ir *with_part_type(Checker *c, Ir *value, Type *part) {
    Type *type = type_vector(c->types, part, part_count(value->type));
    if (converts(c, value->type, type)) return coerce(c, value, type);
    if (value->type->kind == TYPE_BOOL || value->type->kind == TYPE_STORED)
        return ir_unary(c->program, IR_CONVERT, type, value->span, value);
    return call_prelude(c, "int", value->span, &value, 1);
}

static Ir *first_parts(Checker *c, Ir *vector, int count) {
    if (count == vector->type->size) return vector;
    Name letters = {arena_copy_text(c->arena, "xyzw", count), vector->span};
    return without_reading(swizzle_of(c, vector, letters, vector->span));
}

// Gives the number of parts in all, or -1 after an error.
static int gather_parts(Checker *c, const Call *call, Type *part, IrList *values) {
    int total = 0;
    EACH (argument, call->arguments) {
        Ir *value = argument.value;
        if (value->type->kind == TYPE_ARRAY && element_rule(c) != ELEMENTS_NEVER)
            value = vertex_element(c, value);
        if (!part_count(value->type)) {
            Diagnostic *error =
                error_at(c, value->span, "`%s` takes numbers and vectors, but this is %s",
                         call->name.text, describe(c, value->type));
            help_with_mismatch(c, error, value->type, c->types->real);
            return -1;
        }
        total += part_count(value->type);
        PUSH(c->arena, *values, with_part_type(c, value, part));
    }
    return total;
}

static Ir *report_part_count(Checker *c, const Call *call, int wanted, int given) {
    if (given >= 0)
        report_help(c->diagnostics,
                    error_at(c, call->span, "`%s` needs %d numbers, but is given %d",
                             call->name.text, wanted, given),
                    "a vector counts as its parts, and a single number stands for all");
    return error_value(c, call->span);
}

static Ir *number(Checker *c, int value, Type *part, Span span) {
    return coerce(c, ir_int(c->program, value, span), part);
}

static Ir *build_vector(Checker *c, const Call *call, Type *type) {
    IrList values = {0};
    int total = gather_parts(c, call, type->element, &values);
    if (total == 0) PUSH(c->arena, values, number(c, 0, type->element, call->span));
    if (total < 0 || (total > 1 && total < type->size))
        return report_part_count(c, call, type->size, total);
    if (total > type->size) {
        int needed = type->size - (total - part_count(LAST(values)->type));
        if (needed < 1) return report_part_count(c, call, type->size, total);
        LAST(values) = first_parts(c, LAST(values), needed);
    }
    if (values.count == 1 && values.items[0]->type == type) return values.items[0];
    return construct(c, type, 0, values, call->span);
}

// `diagonal` on the diagonal, and the top left of `corner`, a matrix or NULL, over that.
static Ir *matrix_over(Checker *c, Type *type, const Ir *diagonal, const Ir *corner, Span span) {
    IrList columns = {0};
    int copied = corner ? corner->type->size : 0;
    if (copied > type->size) copied = type->size;
    for (int i = 0; i < type->size; i++) {
        IrList parts = {0};
        if (i < copied) {
            Ir *column = element_of(c, duplicate(c, corner), ir_int(c->program, i, span), span);
            PUSH(c->arena, parts, first_parts(c, column, copied));
        }
        for (int row = i < copied ? copied : 0; row < type->size; row++)
            PUSH(c->arena, parts,
                 row == i ? duplicate(c, diagonal) : number(c, 0, diagonal->type, span));
        bool is_whole = parts.count == 1;
        PUSH(c->arena, columns,
             is_whole ? parts.items[0] : construct(c, type->element, 0, parts, span));
    }
    return construct(c, type, 0, columns, span);
}

static bool straddles_columns(IrList values, int size) {
    int filled = 0;
    EACH (value, values) {
        filled = filled % size + part_count(value->type);
        if (filled > size) return true;
    }
    return false;
}

static IrList single_parts(Checker *c, IrList values, IrList *before) {
    IrList parts = {0};
    EACH (value, values) {
        Ir *held = hold(c, before, "parts", value);
        if (held->type->kind != TYPE_VECTOR) PUSH(c->arena, parts, held);
        for (int i = 0; i < held->type->size; i++)
            PUSH(c->arena, parts,
                 element_of(c, duplicate(c, held), ir_int(c->program, i, held->span), held->span));
    }
    return parts;
}

static Ir *matrix_from_parts(Checker *c, Type *type, IrList values, Span span) {
    IrList before = {0}, columns = {0}, parts = {0};
    int filled = 0;
    if (straddles_columns(values, type->size)) values = single_parts(c, values, &before);
    EACH (value, values) {
        PUSH(c->arena, parts, value);
        filled += part_count(value->type);
        if (filled < type->size) continue;
        PUSH(c->arena, columns,
             parts.count == 1 ? value : construct(c, type->element, 0, parts, span));
        parts = (IrList){0};
        filled = 0;
    }
    return after(c, before, construct(c, type, 0, columns, span));
}

static Ir *build_matrix(Checker *c, const Call *call, Type *type) {
    Span span = call->span;
    Ir *one = number(c, 1, c->types->float32, span);
    IrList before = {0}, values = {0};
    if (!call->arguments.count) return matrix_over(c, type, one, NULL, span);
    Ir *first = call->arguments.items[0].value;
    if (stands_for_element(c, first)) first = vertex_element(c, first);
    if (call->arguments.count == 1 && first->type->kind == TYPE_MATRIX) {
        if (first->type == type) return first;
        if (!is_plain(first)) first = hold(c, &before, "matrix", first);
        return after(c, before, matrix_over(c, type, one, first, span));
    }
    int total = gather_parts(c, call, c->types->float32, &values);
    if (total == type->size * type->size) return matrix_from_parts(c, type, values, span);
    if (total != 1) return report_part_count(c, call, type->size * type->size, total);
    Ir *diagonal =
        is_plain(values.items[0]) ? values.items[0] : hold(c, &before, "diagonal", values.items[0]);
    return after(c, before, matrix_over(c, type, diagonal, NULL, span));
}

static Ir *build_swizzle(Checker *c, const Call *call, const Instance *instance) {
    Ir *vector = coerce(c, call->arguments.items[0].value, instance->parameters.items[0]);
    const Ir *letters = call->arguments.items[1].value;
    if (letters->kind == IR_STRING)
        return swizzle_of(c, vector, (Name){letters->string.bytes, letters->span}, call->span);
    error_at(c, letters->span,
             "the parts of a swizzle must be written as a literal, such as \"xz\"");
    return error_value(c, call->span);
}

Ir *build_intrinsic(Checker *c, const Call *call, const Instance *instance) {
    if (refuse_names(c, call)) return error_value(c, call->span);
    switch (instance->symbol->intrinsic) {
    case INTRINSIC_ARRAY: return check_array(c, call);
    case INTRINSIC_SWIZZLE: return build_swizzle(c, call, instance);
    case INTRINSIC_VECTOR: return build_vector(c, call, instance->result);
    case INTRINSIC_MATRIX: return build_matrix(c, call, instance->result);
    default:
        return ir_unary(c->program, IR_COUNT, c->types->integer, call->span,
                        call->arguments.items[0].value);
    }
}
