// The channels. A host value becomes an input, which the runtime makes a uniform or sends with
// each draw; a vertex's element becomes an attribute; a vertex value becomes a varying.
#include "lower/per_vertex.h"
#include "lower/split.h"

// Bool crosses as Int, which GL can send by every channel.
static Type *channel_type(Lowerer *l, Type *type) {
    return type->kind == TYPE_BOOL ? l->program->types.integer : gpu_type(l, type);
}

static Type *array_sampler(Lowerer *l) {
    if (!l->all->array_sampler) {
        l->all->array_sampler = type_declare(&l->program->types, TYPE_HANDLE, "Array");
        l->all->array_sampler->glsl = SSC_GLSL_WORDS;
    }
    return l->all->array_sampler;
}

static Input *new_input(Lowerer *l, Origin *origin, InputKind kind) {
    Input *input = NEW(l->program->arena, Input);
    *input = (Input){.shader = l->split->shader, .kind = kind, .name = origin->name};
    input->span = origin->span;
    input->is_unnamed = origin->is_moved || origin->is_escape;
    input->value = origin->code;
    input->first_word = origin->first_word;
    input->is_steady = origin->is_steady && kind != INPUT_CODE;
    input->type = kind == INPUT_TEXTURE ? origin->type
                  : kind == INPUT_ARRAY ? array_sampler(l)
                                        : channel_type(l, origin->type);
    if (kind == INPUT_VALUE) input->value = converted(&l->split->host, input->value, input->type);
    if (kind == INPUT_ARRAY || kind == INPUT_ATTRIBUTE) note_gpu_array(l, input->value->type);
    if (kind == INPUT_CODE) input->shader->is_composed = true;
    PUSH(l->program->arena, l->split->shader->inputs, input);
    return input;
}

Ir *input_node(Lowerer *l, Origin *origin, InputKind kind) {
    if (!origin->input) origin->input = new_input(l, origin, kind);
    if (l->stage != STAGE_SPLICED) origin->input->stages |= stage_set(gl_stage(l->stage));
    Ir *node = ir_create(l->program, IR_INPUT, origin->input->type, (Span){0});
    node->input = origin->input;
    return node;
}

static int part_count(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->size : 1;
}

static Type *part_type(Type *type) {
    return type->kind == TYPE_VECTOR ? type->element : type;
}

// Packs a varying into the first slot that has room for it.
static void give_slot(Lowerer *l, Varying *varying, bool is_flat) {
    Shader *shader = l->split->shader;
    Type *part = part_type(varying->type);
    int size = part_count(varying->type);
    EACH (slot, shader->slots) {
        if (slot->is_flat != is_flat || part_type(slot->type) != part) continue;
        if (part_count(slot->type) + size > 4) continue;
        varying->slot = slot;
        varying->first_part = part_count(slot->type);
        break;
    }
    if (!varying->slot) {
        varying->slot = NEW(l->program->arena, Slot);
        varying->slot->is_flat = is_flat;
        PUSH(l->program->arena, shader->slots, varying->slot);
    }
    varying->slot->type = type_vector(&l->program->types, part, varying->first_part + size);
    PUSH(l->program->arena, varying->slot->varyings, varying);
}

static Ir *send_whole(Lowerer *from, const Origin *origin, Ir *code, bool is_flat) {
    Program *program = from->program;
    Varying *varying = NEW(program->arena, Varying);
    *varying = (Varying){.name = origin->name, .span = origin->span};
    varying->is_unnamed = origin->is_moved || origin->is_escape;
    varying->type = channel_type(from, code->type);
    give_slot(from, varying, is_flat);
    Ir *node = ir_create(program, IR_VARYING, varying->type, (Span){0});
    node->varying = varying;
    add_assignment(from, node, converted(from, code, varying->type));
    return converted(from, node, code->type);
}

static Ir *picked(Lowerer *l, Ir *vector, Parts parts) {
    Type *type =
        type_vector(&l->program->types, part_type(vector->type), __builtin_popcountll(parts));
    if (type == vector->type) return vector;
    Ir *swizzle = ir_unary(l->program, IR_SWIZZLE, type, vector->span, vector);
    for (; parts; parts &= parts - 1)
        swizzle->swizzle.parts[swizzle->swizzle.count++] = (uint8_t)__builtin_ctzll(parts);
    return swizzle;
}

// A vector of which only the parts in `smooth` are to be interpolated.
static Ir *send_in_two(Lowerer *from, const Origin *origin, Ir *code, Parts smooth) {
    Parts flat = ~smooth & ((1U << part_count(code->type)) - 1);
    Ir *halves[] = {send_whole(from, origin, picked(from, code, flat), true),
                    send_whole(from, origin, picked(from, code, smooth), false)};
    int taken[] = {0, 0};
    Ir *vector = ir_create(from->program, IR_CONSTRUCT, code->type, (Span){0});
    for (int i = 0; i < part_count(code->type); i++) {
        Parts half = smooth >> i & 1;
        ir_add(from->program, vector, picked(from, halves[half], (Parts)1 << taken[half]++));
    }
    return vector;
}

// Sends `code` from one shader, and returns it as the next receives it.
static Ir *send(Lowerer *from, const Origin *origin, Ir *code) {
    Program *program = from->program;
    if (code->type->kind == TYPE_MATRIX) {
        Ir *matrix = ir_create(program, IR_CONSTRUCT, code->type, (Span){0});
        for (int i = 0; i < code->type->size; i++) {
            Ir *column = index_vector(from, code->span, code, ir_int(program, i, code->span));
            ir_add(program, matrix, send(from, origin, column));
            LAST(matrix->operands)->varying->column = i + 1;
        }
        return matrix;
    }
    if (origin->is_moved || part_type(channel_type(from, code->type))->kind == TYPE_INT)
        return send_whole(from, origin, code, true);
    if (from->all->interpolates_all) return send_whole(from, origin, code, false);
    Split *split = from->split;
    if (!split->per_vertex) split->per_vertex = find_per_vertex(program->arena, from->block);
    Parts smooth = parts_per_vertex(split->per_vertex, code);
    if (smooth == 0 || smooth + 1 == 1U << part_count(code->type))
        return send_whole(from, origin, code, smooth == 0);
    return send_in_two(from, origin, code, smooth);
}

Ir *read_on_host(const Origin *origin, bool in_steady_work) {
    bool is_steady_work =
        origin->is_steady && !origin->variable->owner && !origin->variable->builtin;
    if (is_steady_work && !in_steady_work) origin->variable->is_static = true;
    return origin->code;
}

static Ir *cross_number(Lowerer *l, Origin *origin, Type *type) {
    bool is_from_shader = origin->stage != STAGE_HOST;
    if (stages[l->stage].follows && (origin->is_element || is_from_shader)) {
        Lowerer *before = &l->split->before;
        if (!origin->varying)
            origin->varying = send(before, origin, cross_number(before, origin, type));
        return origin->varying;
    }
    if (is_from_shader) return origin->code;
    InputKind kind = origin->is_element ? INPUT_ATTRIBUTE : INPUT_VALUE;
    return converted(l, input_node(l, origin, kind), type);
}

Ir *cross(Lowerer *l, Origin *origin) {
    Type *type = gpu_type(l, origin->type);
    if (type_is_empty(type)) return zero_of(l, type, (Span){0});
    if (!type_is_aggregate(type)) return cross_number(l, origin, type);
    Ir *aggregate = ir_create(l->program, IR_CONSTRUCT, type, (Span){0});
    for (int i = 0; i < type->fields.count; i++)
        ir_add(l->program, aggregate, cross(l, field_origin(l, origin, i)));
    return aggregate;
}
