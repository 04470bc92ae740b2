// A host array that is small, and whose count is fixed, needs no texture. Its elements are written
// into the shader if they are constants, and are otherwise values like any others. A loop over it
// is then unrolled, which can change a last bit, so this holds at -O0 too.
#include "analyze/late_writes.h"
#include "lower/split.h"

enum { MOST_CONSTANT_WORDS = 256, MOST_VALUE_WORDS = 128 };

const FixedArray *fixed_array_of(const Lowerer *l, const Origin *array) {
    return array->code->kind == IR_VARIABLE ? facts_of(l, array->code->variable)->array : NULL;
}

static bool is_written_late(Lowerer *l, const Type *array) {
    typedef struct {
        bool is_known, is_late;
    } Answer;
    Answer *answer = table_object(l->program->arena, &l->all->late_writes, &array, sizeof(Type *),
                                  sizeof(Answer));
    if (!answer->is_known) *answer = (Answer){true, may_be_written_late(l->program, array)};
    return answer->is_late;
}

static bool is_bound_often(const Lowerer *l) {
    const Lowerer *host = &l->split->host;
    return host->loop || function_facts(l->all->analysis, host->frame->source)->is_hot;
}

// Otherwise each bind compares every element. One that is made for the bind would be sent anyway.
static bool is_cheap_to_bind(const Lowerer *l, const Variable *array, const FixedArray *fixed) {
    if (!is_bound_often(l)) return true;
    const Ir *made = facts_of(l, array)->initial;
    return !fixed->is_written &&
           ((made && made->kind != IR_VARIABLE) ||
            is_steady_in(l->all->analysis, array, l->split->host.frame->source));
}

static bool is_constant(const Origin *array, const FixedArray *fixed) {
    return fixed->literal &&
           fixed->count * packed_words(array->type->element) <= MOST_CONSTANT_WORDS;
}

// A piece may be joined any number of times, and its values would add up.
static bool crosses_as_values(Lowerer *l, const Origin *array) {
    const FixedArray *fixed = fixed_array_of(l, array);
    if (!fixed || fixed->count > SHORT_ARRAY || is_constant(array, fixed) ||
        fixed->count * packed_words(array->type->element) > MOST_VALUE_WORDS ||
        has_opaque_part(l, array->type->element))
        return false;
    if (l->split->shader->is_piece || in_pass(l) || l->all->keeps_arrays_whole) return false;
    if (fixed->is_written && l->all->has_passes) return false; // its elements may be on the GPU
    return is_cheap_to_bind(l, array->code->variable, fixed) &&
           !(fixed->is_written && is_written_late(l, array->type));
}

bool indexes_values(Lowerer *l, const Variable *counter) {
    EACH (variable, facts_of(l, counter)->indexed) {
        if (variable->builtin) continue;
        const Known *array = read_variable(l, ir_variable(l->program, variable, (Span){0})).known;
        if (array && array->kind == KNOWN_ORIGIN && crosses_as_values(l, array->origin))
            return true;
    }
    return false;
}

static Origin *element_origin(Lowerer *l, Origin *array, int index) {
    uintptr_t key[] = {(uintptr_t)array, index};
    Origin **slot = origin_slot(l, key, sizeof key);
    if (*slot) return *slot;
    Origin element = {.stage = STAGE_HOST, .type = array->type->element, .span = array->span};
    element.name = arena_format(l->program->arena, "%s[%d]", array->name, index);
    element.code = ir_binary(l->program, IR_INDEX, element.type, array->span, array->code,
                             ir_int(l->program, index, array->span));
    element.variable = array->variable;
    element.is_steady = array->is_steady && !fixed_array_of(l, array)->is_written;
    return *slot = new_origin(l, element);
}

static Function *make_reader(Lowerer *outer, const Origin *array, const Ir *literal) {
    Program *program = outer->program;
    Type *element = gpu_type(outer, array->type->element);
    Function *reader = lowered_function_create(program, array->name, element, (Span){0});
    Lowerer l = *outer;
    l.block = reader->body;
    Ir *index = new_parameter(&l, reader, "index", program->types.integer);
    Ir *items = start_local_array(&l, element, literal->operands.count, (Span){0});
    items->is_table = true;
    EACH (item, literal->operands)
        ir_add(program, items, lower_code(&l, item));
    items = stored(&l, "items", items);
    add_return(&l, ir_binary(program, IR_INDEX, element, (Span){0}, items, index));
    add_helper(&l, reader);
    return reader;
}

static Ir *read_constant(Lowerer *l, Origin *array, const Ir *literal, Ir *index) {
    if (index->kind == IR_INT) return lower_code(l, ir_operand(literal, index->integer));
    Function **slot = helper_slot(l, &array, sizeof(Origin *));
    if (!*slot) *slot = make_reader(l, array, literal);
    Ir *call = ir_unary(l->program, IR_CALL, (*slot)->result, index->span, index);
    call->function = *slot;
    return call;
}

// To choose among values while it runs would take a shader far longer than a fetch does.
Ir *read_without_texture(Lowerer *l, Origin *array, Ir *index) {
    const FixedArray *fixed = fixed_array_of(l, array);
    if (fixed && is_constant(array, fixed) && !has_opaque_part(l, array->type->element))
        return read_constant(l, array, fixed->literal, index);
    if (index->kind != IR_INT || !crosses_as_values(l, array)) return NULL;
    return cross(l, element_origin(l, array, index->integer));
}
