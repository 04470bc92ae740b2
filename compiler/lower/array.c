// Arrays. On the host they are the runtime's. A shader reads the host's from a texture of
// packed words, unless fixed_array.c has a better way, and keeps its own in GLSL arrays of a fixed
// count.
#include "lower/rounds.h"

Ir *start_local_array(Lowerer *l, Type *element, int count, Span span) {
    Type *type = type_declare(&l->program->types, TYPE_ARRAY, NULL);
    type->element = element;
    type->size = count;
    return ir_create(l->program, IR_CONSTRUCT, type, span);
}

static Value lower_local_array(Lowerer *l, const Ir *node, Value *operands) {
    Type *element = gpu_type(l, node->type->element);
    Value array = zero_value(l, node->type, node->span);
    if (type_is_empty(element)) {
        stage_error(l, node->span, NULL, "a shader's own array cannot hold `%s`",
                    type_describe(l->program->arena, node->type->element));
        return array;
    }
    if (!node->operands.count) return array;
    Ir *items = start_local_array(l, element, node->operands.count, node->span);
    for (int i = 0; i < node->operands.count; i++)
        ir_add(l->program, items, code_of(l, operands[i]));
    Known known = {.kind = KNOWN_LOCAL_ARRAY, .frame = l->frame};
    known.variable = stored(l, "items", items)->variable;
    known.variable->is_mutated = true; // a write may come from any function that it reaches
    array.known = known_create(l, known);
    return array;
}

Value lower_array(Lowerer *l, const Ir *node, Value *operands) {
    if (on_gpu(l)) return lower_local_array(l, node, operands);
    Ir *array = ir_copy_head(l->program, node);
    for (int i = 0; i < node->operands.count; i++)
        ir_add(l->program, array, operands[i].code);
    return (Value){array, NULL};
}

static bool is_worked_out(const Ir *node) {
    return node->kind != IR_CONSTRUCT && node->kind != IR_CONVERT && !ir_is_literal(node);
}

// The constant elements are static data, and each of the others is stored by a statement.
Value lower_table(Lowerer *l, const Ir *node) {
    Ir *table = ir_copy_head(l->program, node);
    table->is_table = true;
    Ir *items = stored(l, "items", table);
    Type *type = node->type->element;
    for (int i = 0; i < node->operands.count; i++) {
        Ir *code = lower_code(l, ir_operand(node, i));
        if (ir_any(code, is_worked_out)) {
            Ir *index = ir_int(l->program, i, code->span);
            add_assignment(l, ir_binary(l->program, IR_INDEX, type, code->span, items, index),
                           code);
            code = zero_of(l, type, code->span);
        }
        ir_add(l->program, table, code);
    }
    return (Value){items, NULL};
}

typedef struct {
    Lowerer *l;
    Ir **texels;
    int texel_words;
    int next_word;
} Unpacker;

static Ir *unpack_scalar(Unpacker *unpacker, Type *type) {
    Lowerer *l = unpacker->l;
    int word = unpacker->next_word++;
    Ir *texel = unpacker->texels[word / unpacker->texel_words];
    Ir *bits = part_of_vector(l, texel, word % unpacker->texel_words);
    if (type != l->program->types.float32) return converted(l, bits, type);
    return ir_spelled(l->program, "intBitsToFloat", type, bits->span, bits, NULL);
}

static Ir *unpack(Unpacker *unpacker, Type *type) {
    Program *program = unpacker->l->program;
    if (type_is_empty(type)) return zero_of(unpacker->l, type, (Span){0});
    if (!type->size && !type_is_aggregate(type)) return unpack_scalar(unpacker, type);
    Ir *value = ir_create(program, IR_CONSTRUCT, type, (Span){0});
    for (int i = 0; i < type->size; i++)
        ir_add(program, value, unpack(unpacker, type->element));
    EACH (field, type->fields)
        ir_add(program, value, unpack(unpacker, field.type));
    return value;
}

static void return_zero_if_empty(Lowerer *l, Ir *count, Type *type) {
    Program *program = l->program;
    Lowerer then = in_new_block(l);
    add_return(&then, zero_of(l, type, (Span){0}));
    Ir *is_empty = ir_spelled(l->program, "==", program->types.boolean, count->span, count,
                              ir_int(program, 0, count->span));
    add_statement(l, ir_if(program, is_empty, then.block));
}

// element(items, index), which also takes the count if it is to hold the index in range. The size
// of a texel follows the rule in ssc/shader.h.
static Function *make_element_reader(Lowerer *outer, Type *element, Type *sampler, bool clamps) {
    Types *types = &outer->program->types;
    Function *reader =
        lowered_function_create(outer->program, "element", gpu_type(outer, element), (Span){0});
    Lowerer l = *outer;
    l.block = reader->body;
    Ir *items = new_parameter(&l, reader, "items", sampler);
    Ir *count = clamps ? new_parameter(&l, reader, "count", types->integer) : NULL;
    Ir *index = new_parameter(&l, reader, "index", types->integer);
    if (clamps) return_zero_if_empty(&l, count, reader->result);

    int words = packed_words(element);
    Unpacker unpacker = {.l = &l, .texel_words = words % 4 == 0 ? 4 : words % 2 == 0 ? 2 : 1};
    int texel_count = words / unpacker.texel_words;
    const char *start =
        arena_format(types->arena, "%s * %d", clamps ? "clamp($1, 0, $2 - 1)" : "$1", texel_count);
    Ir *first =
        stored(&l, "first", ir_spelled(l.program, start, types->integer, (Span){0}, index, count));
    unpacker.texels = NEW_ARRAY(types->arena, Ir *, texel_count);
    for (int i = 0; i < texel_count; i++) {
        const char *fetch = arena_format(types->arena, "ssc_texel($1, $2 + %d)", i);
        Type *texel = type_vector(types, types->integer, 4);
        unpacker.texels[i] =
            stored(&l, "texel", ir_spelled(l.program, fetch, texel, (Span){0}, items, first));
    }
    add_return(&l, unpack(&unpacker, reader->result));
    add_helper(&l, reader);
    return reader;
}

Ir *fetch_element(Lowerer *l, const Ir *node, Origin *array, Ir *index) {
    Type *element = array->type->element;
    Ir *items = input_node(l, array, INPUT_ARRAY);
    Ir *count = ir_unary(l->program, IR_COUNT, index->type, node->span, items);
    bool clamps = (in_pass(l) || !fixed_array_of(l, array)) && !counts_below(l, index, count);
    uintptr_t key[] = {(uintptr_t)element, clamps};
    Function **slot = helper_slot(l, key, sizeof key);
    if (!*slot) *slot = make_element_reader(l, element, items->type, clamps);
    Ir *call = ir_unary(l->program, IR_CALL, (*slot)->result, node->span, items);
    call->function = *slot;
    if (clamps) ir_add(l->program, call, count);
    ir_add(l->program, call, index);
    return call;
}

static Ir *read_host_element(Lowerer *l, const Ir *node, Origin *array, Ir *index) {
    Type *element = array->type->element;
    if (!packed_words(element)) return zero_value(l, element, node->span).code;
    const FixedArray *fixed = fixed_array_of(l, array);
    if (in_pass(l) && !(fixed && fixed->literal)) return read_in_round(l, node, array, index);
    if (fixed) index = index_below(l, node, index, fixed->count);
    Ir *direct = read_without_texture(l, array, index);
    if (direct) return direct;
    return in_pass(l) ? read_in_round(l, node, array, index) : fetch_element(l, node, array, index);
}

static bool is_array_usable(Lowerer *l, const Known *array, Span span) {
    if (!known_is_usable(l, array, "array", span)) return false;
    if (array->kind != KNOWN_LOCAL_ARRAY || array->frame->stage == l->stage) return true;
    Diagnostic *error = stage_error(l, span, "make the array in the fragment stage or on the host",
                                    "an array made in the vertex stage cannot cross to fragments");
    report_label(l->all->diagnostics, error, array->variable->span, "it is made here");
    return false;
}

static Value index_shader_array(Lowerer *l, const Ir *node, const Known *array, Ir *index) {
    if (!is_array_usable(l, array, node->span)) return zero_value(l, node->type, node->span);
    Value element = {0};
    if (has_opaque_part(l, node->type))
        element.known = known_create(l, (Known){.kind = KNOWN_LOST});
    if (array->kind == KNOWN_ORIGIN) {
        element.code = read_host_element(l, node, array->origin, index);
    } else {
        Ir *items = ir_variable(l->program, array->variable, node->span);
        element.code = index_as_written(l, node, items, index);
    }
    return element;
}

Value index_array(Lowerer *l, const Ir *node, Value array, Ir *index) {
    if (on_gpu(l)) return index_shader_array(l, node, array.known, index);
    Ir *element = ir_binary(l->program, IR_INDEX, node->type, node->span, array.code, index);
    element->is_checked = true;
    return (Value){element, NULL};
}

Ir *count_array(Lowerer *l, Value array, Span span) {
    Program *program = l->program;
    if (on_gpu(l)) {
        if (!is_array_usable(l, array.known, span)) return ir_int(program, 0, span);
        if (array.known->kind == KNOWN_LOCAL_ARRAY)
            return ir_int(program, array.known->variable->type->size, span);
        const FixedArray *fixed = fixed_array_of(l, array.known->origin);
        if (fixed) return ir_int(program, fixed->count, span);
        array.code = input_node(l, array.known->origin, INPUT_ARRAY);
    }
    return ir_unary(program, IR_COUNT, program->types.integer, span, array.code);
}
