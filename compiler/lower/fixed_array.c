// A host array that is small, and whose count is fixed, needs no texture. Its elements are written
// into the shader if they are constants, and are otherwise values like any others. A driver can
// then unroll a loop over it, which can change a last bit, so this holds at -O0 too.
#include "analyze/late_writes.h"
#include "lower/split.h"

// A GPU copies the values to memory of its own to index them, which must cost less than a fetch.
enum { MOST_CONSTANT_WORDS = 256, MOST_VALUE_WORDS = 64, MOST_VALUES = 16 };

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

// Nothing announces a write to an element, so each bind would have to compare them all.
static bool is_bound_often(const Lowerer *l) {
    const Lowerer *host = &l->split->host;
    return host->loop || function_facts(l->all->analysis, host->frame->source)->is_hot;
}

// A piece may be joined any number of times, and its values would add up.
static bool crosses_as_values(Lowerer *l, const Origin *array, const FixedArray *fixed) {
    int words = fixed->count * packed_words(array->type->element);
    if (words > MOST_VALUE_WORDS || l->split->shader->is_piece || l->all->keeps_arrays_whole)
        return false;
    return !fixed->is_written || !(is_bound_often(l) || is_written_late(l, array->type));
}

static bool is_constant(const Origin *array, const FixedArray *fixed) {
    return fixed->literal &&
           fixed->count * packed_words(array->type->element) <= MOST_CONSTANT_WORDS;
}

bool needs_texture(Lowerer *l, const Origin *array) {
    const FixedArray *fixed = fixed_array_of(l, array);
    if (!fixed || has_opaque_part(l, array->type->element)) return true;
    if (is_constant(array, fixed)) return false;
    return fixed->count > MOST_VALUES || !crosses_as_values(l, array, fixed);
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

static Ir *element_at(Lowerer *l, Origin *array, int index) {
    const FixedArray *fixed = fixed_array_of(l, array);
    return is_constant(array, fixed) ? lower_code(l, ir_operand(fixed->literal, index))
                                     : cross(l, element_origin(l, array, index));
}

static Function *make_reader(Lowerer *outer, Origin *array) {
    Program *program = outer->program;
    const FixedArray *fixed = fixed_array_of(outer, array);
    Type *element = gpu_type(outer, array->type->element);
    Function *reader = lowered_function_create(program, array->name, element, (Span){0});
    Lowerer l = *outer;
    l.block = reader->body;
    Ir *index = new_parameter(&l, reader, "index", program->types.integer);
    Ir *items = start_local_array(&l, element, fixed->count, (Span){0});
    items->is_table = is_constant(array, fixed);
    for (int i = 0; i < fixed->count; i++)
        ir_add(program, items, element_at(&l, array, i));
    items = stored(&l, "items", items);
    add_return(&l, ir_binary(program, IR_INDEX, element, (Span){0}, items, index));
    add_helper(&l, reader);
    return reader;
}

Ir *read_fixed_element(Lowerer *l, Origin *array, Ir *index) {
    if (index->kind == IR_INT) return element_at(l, array, index->integer);
    Function **slot = helper_slot(l, &array, sizeof(Origin *));
    if (!*slot) *slot = make_reader(l, array);
    Ir *call = ir_unary(l->program, IR_CALL, (*slot)->result, index->span, index);
    call->function = *slot;
    return call;
}
