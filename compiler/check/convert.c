// The conversions that happen by themselves, and what each costs when overloads compete.
#include "check/convert.h"

#include "base/path.h"
#include "check/arguments.h"
#include "check/calls.h"
#include "check/errors.h"
#include "check/expressions.h"
#include "check/types.h"
#include "check/visibility.h"

enum {
    COST_TO_FLOAT32 = 4,
    COST_TO_FLOAT = 10,
    COST_TO_STORED_INTEGER = 12,
    COST_TO_ASSET = 15,
    COST_TO_OPTION = 20,
    COST_VERTEX_ELEMENT = 30,
};

static const Function *quote_around(const Function *function) {
    while (function->kind == FUNCTION_DEF || function->kind == FUNCTION_LAMBDA)
        function = function->parent;
    return function;
}

static bool in_shader(const Function *function) {
    return quote_around(function)->kind == FUNCTION_SHADER;
}

ElementRule element_rule(const Checker *c) {
    const Function *function = c->at.body->function;
    if (quote_around(function)->axes) return ELEMENTS_NEVER; // a pass has no vertices
    if (in_shader(function)) return ELEMENTS_FREELY;
    bool may_be_in_shader = function->kind == FUNCTION_DEF || function->kind == FUNCTION_LAMBDA;
    return may_be_in_shader ? ELEMENTS_AS_LAST_RESORT : ELEMENTS_NEVER;
}

// Whether it is one of the host's arrays, named in a shader.
bool stands_for_element(const Checker *c, const Ir *value) {
    if (value->type->kind != TYPE_ARRAY || element_rule(c) != ELEMENTS_FREELY) return false;
    while (value->kind == IR_FIELD || value->kind == IR_INDEX)
        value = ir_operand(value, 0);
    return value->kind == IR_VARIABLE &&
           (!value->variable->owner || !in_shader(value->variable->owner));
}

Ir *vertex_element(Checker *c, Ir *array) {
    return read_stored(
        c, ir_unary(c->program, IR_VERTEX_ELEMENT, array->type->element, array->span, array));
}

Type *type_when_read(Type *type) {
    return type->kind == TYPE_STORED && type->element ? type->element : type;
}

Type *vector_part(const Checker *c, Type *number) {
    if (type_when_read(number) == c->types->real) return c->types->float32;
    return number == c->types->integer ? number : NULL;
}

Ir *read_stored(Checker *c, Ir *value) {
    Type *type = type_when_read(value->type);
    return type == value->type ? value : ir_unary(c->program, IR_CONVERT, type, value->span, value);
}

Ir *without_reading(Ir *value) {
    if (value->kind != IR_CONVERT) return value;
    Ir *stored = ir_operand(value, 0);
    return type_when_read(stored->type) == value->type ? stored : value;
}

static int number_cost(const Types *types, const Type *from, const Type *to) {
    if (from == types->real) return to == types->float32 ? COST_TO_FLOAT32 : NO_CONVERSION;
    if (from == types->integer) {
        if (to == types->real) return COST_TO_FLOAT;
        if (to == types->float32) return COST_TO_FLOAT + COST_TO_FLOAT32;
        return to->kind == TYPE_STORED ? COST_TO_STORED_INTEGER : NO_CONVERSION;
    }
    bool widens_vector = from->kind == TYPE_VECTOR && to->kind == TYPE_VECTOR &&
                         from->size == to->size && from->element == types->integer;
    return widens_vector ? COST_TO_FLOAT : NO_CONVERSION;
}

static int add_cost(int cost, int more) {
    return cost == NO_CONVERSION || more == NO_CONVERSION ? NO_CONVERSION : cost + more;
}

static int tuple_cost(Checker *c, const Type *from, const Type *to, bool may_take_element) {
    int cost = from->fields.count == to->fields.count ? 0 : NO_CONVERSION;
    for (int i = 0; i < from->fields.count && cost != NO_CONVERSION; i++)
        cost = add_cost(cost, conversion_cost(c, from->fields.items[i].type,
                                              to->fields.items[i].type, may_take_element));
    return cost;
}

static bool is_asset(const Checker *c, const Type *type) {
    const Symbol *symbol = type->declaration;
    return symbol && (symbol == c->asset || symbol == c->asset_folder);
}

static bool is_array_of(const Type *array, const Type *element) {
    return array->kind == TYPE_ARRAY && array->element == element;
}

static int option_depth(const Checker *c, const Type *type) {
    return is_option(c, type) ? 1 + option_depth(c, type->arguments.items[0]) : 0;
}

// `Int?` to `Float?` converts the payload, where `Int?` to `Int??` wraps the whole.
static bool converts_payload(const Checker *c, const Type *from, const Type *to) {
    return option_depth(c, from) >= option_depth(c, to);
}

static int option_cost(Checker *c, Type *from, const Type *to, bool may_take_element) {
    Type *payload = to->arguments.items[0];
    if (converts_payload(c, from, to))
        return conversion_cost(c, from->arguments.items[0], payload, false);
    return add_cost(COST_TO_OPTION, conversion_cost(c, from, payload, may_take_element));
}

int conversion_cost(Checker *c, Type *from, Type *to, bool may_take_element) {
    if (from == to || is_error(from) || is_error(to) || from->kind == TYPE_NEVER) return 0;
    if (type_when_read(from) != from)
        return add_cost(1, conversion_cost(c, from->element, to, false));
    if (from->kind == TYPE_TUPLE && to->kind == TYPE_TUPLE)
        return tuple_cost(c, from, to, may_take_element);
    if (from->kind == TYPE_STRING && is_asset(c, to)) return COST_TO_ASSET;
    if (is_option(c, to) && !is_array_of(from, to))
        return option_cost(c, from, to, may_take_element);
    if (from->kind == TYPE_ARRAY && may_take_element && to->kind != TYPE_ARRAY)
        return add_cost(COST_VERTEX_ELEMENT, conversion_cost(c, from->element, to, false));
    return number_cost(c->types, from, to);
}

bool converts(Checker *c, Type *from, Type *to) {
    return conversion_cost(c, from, to, element_rule(c) == ELEMENTS_FREELY) != NO_CONVERSION;
}

static Ir *convert(Checker *c, Ir *value, Type *to);

static Ir *convert_tuple(Checker *c, Ir *value, Type *to) {
    IrList before = {0}, parts = {0};
    Ir *whole = value->kind == IR_CONSTRUCT ? NULL : hold(c, &before, "tuple", value);
    for (int i = 0; i < to->fields.count; i++) {
        Ir *part = whole ? ir_field(c->program, duplicate(c, whole), i, value->span)
                         : ir_operand(value, i);
        PUSH(c->arena, parts, convert(c, part, to->fields.items[i].type));
    }
    return after(c, before, construct(c, to, 0, parts, value->span));
}

static Ir *convert_to_asset(Checker *c, Ir *path, Type *to) {
    const char *folder =
        path->kind == IR_STRING ? path_folder(c->arena, path->span.source->path) : "";
    bool is_folder = to->declaration == c->asset_folder;
    if (path->kind == IR_STRING)
        PUSH(c->arena, c->program->assets,
             ((Asset){folder, path->string.bytes, path->span, is_folder}));
    else
        PUSH(c->arena, c->program->computed_assets, ((Asset){.span = path->span}));
    return ir_binary(c->program, IR_CONSTRUCT, to, path->span, path,
                     string_value(c, folder, (int)strlen(folder), path->span));
}

static Ir *wrap_in_some(Checker *c, Ir *value, Type *to) {
    int some = to->variants.items[0].field_count ? 0 : 1;
    Ir *payload = convert(c, value, to->arguments.items[0]);
    return construct(c, to, some, (IrList){&payload, 1, 1}, value->span);
}

static Ir *convert_to_option(Checker *c, Ir *value, Type *to) {
    if (!converts_payload(c, value->type, to)) return wrap_in_some(c, value, to);
    Span span = value->span;
    IrList before = {0};
    Ir *whole = hold(c, &before, name_for(value, "option"), value);
    Ir *payload = ir_field(c->program, duplicate(c, whole), 1, span);
    Ir *branch = ir_binary(c->program, IR_IF, to, span, call_prelude(c, "is_some", span, &whole, 1),
                           wrap_in_some(c, payload, to));
    int none = to->variants.items[0].field_count ? 1 : 0;
    ir_add(c->program, branch, construct(c, to, none, (IrList){0}, span));
    return after(c, before, branch);
}

static Ir *convert_number(Checker *c, Ir *value, Type *to) {
    if (without_reading(value)->type == to) return without_reading(value);
    if (value->kind == IR_INT && !value->is_wrapped && type_when_read(to) == c->types->real)
        return convert(c, ir_float(c->program, value->integer, value->span), to);
    return ir_unary(c->program, IR_CONVERT, to, value->span, value);
}

// The conversion is known to exist.
static Ir *convert(Checker *c, Ir *value, Type *to) {
    Type *from = value->type;
    if (from == to || from->kind == TYPE_NEVER) return value;
    if (is_error(from) || is_error(to)) return ir_create(c->program, IR_ZERO, to, value->span);
    if (from->kind == TYPE_TUPLE && to->kind == TYPE_TUPLE) return convert_tuple(c, value, to);
    if (from->kind == TYPE_STRING && is_asset(c, to)) return convert_to_asset(c, value, to);
    if (is_option(c, to) && !is_array_of(from, to)) return convert_to_option(c, value, to);
    if (from->kind == TYPE_ARRAY) return convert(c, vertex_element(c, value), to);
    return convert_number(c, value, to);
}

static const char *remedy_for_code(const Type *found, const Type *wanted) {
    if (found->kind == TYPE_CODE && found->element == wanted)
        return "run the code with `!`, or splice it into a quote with `[…]`";
    if (found->kind == TYPE_CODE && wanted->kind == TYPE_SHADER_CODE)
        return "code for shaders is written `glsl<…>`";
    if (found->kind == TYPE_OPEN_CODE && wanted->kind != TYPE_OPEN_CODE)
        return "open code can only be spliced, by the `$[…]` that it stands in";
    if (wanted->kind == TYPE_CODE && wanted->element == found) return "quote it: `<…>`";
    if (found->kind == TYPE_FUNCTION && found->element == wanted) return "call it: `…()`";
    return NULL;
}

static const char *remedy(Checker *c, Type *found, Type *wanted) {
    const Types *types = c->types;
    if (found == types->real && type_when_read(wanted) == types->integer)
        return "convert it with `int(…)`; to divide whole numbers, use `//`";
    if (found->kind == TYPE_STORED) return "convert it with `int(…)` or `float(…)`";
    if (wanted == types->boolean && (found == types->integer || found == types->real))
        return "compare it, as in `… != 0`";
    if (is_option(c, found) && !is_option(c, wanted) &&
        converts(c, found->arguments.items[0], wanted))
        return "it may be `None`; take the value out with `match`, `value_or` or `expect`";
    if (is_option(c, found) && wanted == types->boolean) return "ask `is_some(…)`, or use `match`";
    if (wanted == types->string) return "`str(…)` gives any value as a string";
    if (found->kind == TYPE_ARRAY && converts(c, found->element, wanted))
        return "pick an element with `[…]`; only in a shader does an array stand for one";
    if (wanted == type_vector(c->types, types->float32, 4) && found->kind == TYPE_VECTOR &&
        found->size == 3)
        return "add a fourth part, as in `vec4(…, 1)`";
    if (wanted->kind == TYPE_VECTOR &&
        (found->kind == TYPE_VECTOR || converts(c, found, types->real)))
        return arena_format(c->arena, "make one with `%s%d(…)`",
                            wanted->element == types->integer ? "int" : "vec", wanted->size);
    return remedy_for_code(found, wanted);
}

void help_with_mismatch(Checker *c, Diagnostic *error, Type *found, Type *wanted) {
    const char *help = remedy(c, found, wanted);
    if (help) report_help(c->diagnostics, error, "%s", help);
}

Diagnostic *report_mismatch(Checker *c, const Ir *value, Type *type) {
    while (value->kind == IR_BLOCK && value->operands.count &&
           LAST(value->operands)->type == value->type)
        value = LAST(value->operands);
    Diagnostic *error =
        value->type->kind == TYPE_VOID
            ? error_at(c, value->span, "expected %s, but this gives no value", describe(c, type))
            : error_at(c, value->span, "expected %s, but this is %s", describe(c, type),
                       describe(c, value->type));
    if (value->kind == IR_IF && value->operands.count == 2)
        report_help(c->diagnostics, error, "an `if` gives a value only if it has an `else`");
    else if (value->kind == IR_ASSIGN && type == c->types->boolean)
        report_help(c->diagnostics, error, "to compare, write `==`");
    else if (value->type->kind != TYPE_VOID)
        help_with_mismatch(c, error, value->type, type);
    return error;
}

Ir *coerce(Checker *c, Ir *value, Type *type) {
    if (value->type == type) return value;
    if (conversion_cost(c, value->type, type, element_rule(c) != ELEMENTS_NEVER) != NO_CONVERSION)
        return convert(c, value, type);
    report_mismatch(c, value, type);
    return ir_create(c->program, IR_ZERO, type, value->span);
}

Type *common_type(Checker *c, Type *a, Type *b) {
    if (is_error(a) || is_error(b)) return c->types->error;
    if (converts(c, b, a)) return a;
    if (converts(c, a, b)) return b;
    if (a->kind != TYPE_TUPLE || b->kind != TYPE_TUPLE || a->fields.count != b->fields.count)
        return NULL;
    TypeList parts = {0};
    for (int i = 0; i < a->fields.count; i++) {
        PUSH(c->arena, parts, common_type(c, a->fields.items[i].type, b->fields.items[i].type));
        if (!LAST(parts)) return NULL;
    }
    return type_tuple(c->types, parts);
}
