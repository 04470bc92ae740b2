// The parts of a value: fields, swizzles, parts of tuples, and indices.
#include "check/members.h"

#include "check/calls.h"
#include "check/convert.h"
#include "check/entries.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/indexing.h"
#include "check/name_use.h"
#include "check/unknown_names.h"
#include "check/visibility.h"

int field_index(const Type *type, const char *name) {
    if (type->kind != TYPE_RECORD) return -1;
    for (int i = 0; i < type->fields.count; i++)
        if (same_text(type->fields.items[i].name, name)) return i;
    return -1;
}

// The alphabet that holds all the letters, or NULL.
static const char *swizzle_alphabet(const char *letters) {
    static const char *const alphabets[] = {"xyzw", "rgba", "stpq"};
    size_t length = strlen(letters);
    for (int i = 0; i < COUNT_OF(alphabets) && length >= 1 && length <= 4; i++)
        if (strspn(letters, alphabets[i]) == length) return alphabets[i];
    return NULL;
}

static Ir *report_no_member(Checker *c, const Type *type, Name name, Span span) {
    bool is_vector = type->kind == TYPE_VECTOR;
    if (is_error(type) || !name.text[0]) return error_value(c, span);
    Diagnostic *error = error_at(c, name.span, "%s has no %s `%s`", describe(c, type),
                                 is_vector ? "part" : "field", name.text);
    Suggestion suggestion = {.wanted = name.text};
    Text fields = {.arena = c->arena};
    for (int i = 0; type->kind == TYPE_RECORD && i < type->fields.count; i++) {
        if (is_hidden_field(field_node(type, i), name.span.source)) continue;
        suggestion_offer(&suggestion, type->fields.items[i].name);
        text_format(&fields, "%s`%s`", fields.length ? ", " : "", type->fields.items[i].name);
    }
    const Symbol *function = find_callee(c, name.text);
    if (suggestion_help(c, error, &suggestion)) return error_value(c, span);
    if (function && function->kind == SYMBOL_DEF)
        report_help(c->diagnostics, error, "to call the function, write `.%s()`", name.text);
    else if (is_vector)
        report_help(c->diagnostics, error, "pick one to four of `%.*s`, or of `%.*s`", type->size,
                    "xyzw", type->size, "rgba");
    else if (fields.length)
        report_help(c->diagnostics, error, "it has %s", text_string(&fields));
    else if (type->kind == TYPE_ENUM)
        report_help(c->diagnostics, error, "take the value apart with `match`");
    else if (type->kind == TYPE_TUPLE)
        report_help(c->diagnostics, error, "the parts of a tuple are `.0`, `.1` and so on");
    return error_value(c, span);
}

Ir *swizzle_of(Checker *c, Ir *vector, Name letters, Span span) {
    const char *alphabet = swizzle_alphabet(letters.text);
    if (!alphabet) return report_no_member(c, vector->type, letters, span);
    int count = (int)strlen(letters.text);
    Ir *node = ir_create(c->program, IR_SWIZZLE,
                         type_vector(c->types, vector->type->element, count), span);
    node->swizzle.count = count;
    for (int i = 0; i < count; i++) {
        int part = (int)(strchr(alphabet, letters.text[i]) - alphabet);
        if (part >= vector->type->size) return report_no_member(c, vector->type, letters, span);
        node->swizzle.parts[i] = vector->kind == IR_SWIZZLE ? vector->swizzle.parts[part] : part;
    }
    ir_add(c->program, node, vector->kind == IR_SWIZZLE ? ir_operand(vector, 0) : vector);
    return read_stored(c, node);
}

static bool has_member(const Type *type, const char *name) {
    return type->kind == TYPE_VECTOR ? swizzle_alphabet(name) != NULL
                                     : field_index(type, name) >= 0;
}

Ir *member_of(Checker *c, Ir *object, Name name, Span span) {
    if (object->type->kind == TYPE_ARRAY && element_rule(c) != ELEMENTS_NEVER &&
        (element_rule(c) == ELEMENTS_FREELY || has_member(object->type->element, name.text)))
        object = vertex_element(c, object);
    int field = field_index(object->type, name.text);
    Ir *value = NULL;
    if (object->type->kind == TYPE_VECTOR)
        value = swizzle_of(c, object, name, span);
    else if (field >= 0 && refuse_hidden_field(c, object->type->declaration, field, name.span))
        value = error_value(c, span);
    else if (field >= 0)
        value = read_stored(c, ir_field(c->program, object, field, span));
    else
        value = report_no_member(c, object->type, name, span);
    index_member(c, name, object->type, is_error(value->type) ? NULL : value->type);
    return value;
}

Ir *check_part(Checker *c, const Node *node) {
    Ir *tuple = check_value(c, node->part.tuple, NULL);
    if (tuple->type->kind == TYPE_ARRAY && tuple->type->element->kind == TYPE_TUPLE &&
        element_rule(c) != ELEMENTS_NEVER)
        tuple = vertex_element(c, tuple);
    int index = node->part.index, count = tuple->type->fields.count;
    if (tuple->type->kind == TYPE_TUPLE && index < count)
        return read_stored(c, ir_field(c->program, tuple, index, node->span));
    if (is_error(tuple->type)) return tuple;
    Diagnostic *error =
        error_at(c, node->span, "%s has no part %d", describe(c, tuple->type), index);
    if (tuple->type->kind == TYPE_TUPLE)
        report_help(c->diagnostics, error, "its parts are `.0` to `.%d`", count - 1);
    else
        report_help(c->diagnostics, error, "only tuples have numbered parts");
    return error_value(c, node->span);
}

Ir *element_of(Checker *c, Ir *array, Ir *index, Span span) {
    return ir_binary(c->program, IR_INDEX, array->type->element, span, array, index);
}

static Ir *report_not_indexable(Checker *c, const Ir *object, const Node *node) {
    check_expression(c, node->index.index, c->types->error);
    if (is_error(object->type)) return error_value(c, node->span);
    Diagnostic *error =
        error_at(c, object->span, "%s cannot be indexed", describe(c, object->type));
    const char *help = "arrays, maps, vectors and matrices can";
    if (object->type->kind == TYPE_TUPLE) help = "the parts of a tuple are `.0`, `.1` and so on";
    if (object->type == c->types->string)
        help = "`slice(text, i, i + 1)` gives a character, and `code_at(text, i)` its code";
    report_help(c->diagnostics, error, "%s", help);
    return error_value(c, node->span);
}

Ir *index_of(Checker *c, Ir *object, const Node *node) {
    const Type *type = object->type;
    if (type->is_map) return map_entry(c, object, node);
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_VECTOR && type->kind != TYPE_MATRIX)
        return report_not_indexable(c, object, node);
    Ir *index = check_as(c, node->index.index, c->types->integer);
    if (type->kind != TYPE_ARRAY && index->kind == IR_INT &&
        (index->integer < 0 || index->integer >= type->size))
        error_at(c, index->span, "the indices of %s are 0 to %d", describe(c, type),
                 type->size - 1);
    return read_stored(c, element_of(c, object, index, node->span));
}
