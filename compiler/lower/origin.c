// Values of earlier stages, and their parts. Each is made once for a shader.
#include "lower/split.h"

Value origin_value(Lowerer *l, Origin *origin) {
    return (Value){NULL, known_create(l, (Known){.kind = KNOWN_ORIGIN, .origin = origin})};
}

Origin **origin_slot(Lowerer *l, const void *key, size_t size) {
    return table_object(l->program->arena, &l->split->origins, key, size, sizeof(Origin *));
}

Origin *new_origin(Lowerer *l, Origin origin) {
    Origin *made = NEW(l->program->arena, Origin);
    *made = origin;
    return made;
}

static Ir *as_steady_copy(void *lowerer, Ir *node) {
    bool is_read = node->kind == IR_VARIABLE && !facts_of(lowerer, node->variable)->constant;
    return is_read ? host_origin(lowerer, node->variable)->code : node;
}

// The host's own arithmetic, with each derived variable in it replaced by its steady copy.
static void derive_again(Lowerer *l, Origin *origin) {
    Ir *initial = ir_copy(l->program, facts_of(l, origin->variable)->initial, as_steady_copy, l);
    Lowerer steady = l->split->host;
    steady.block = l->split->steady_work;
    origin->code = stored(&steady, origin->name, lower_code(&steady, initial));
    origin->variable = origin->code->variable;
    origin->is_steady = true;
}

Origin *host_origin(Lowerer *l, Variable *variable) {
    Origin **slot = origin_slot(l, &variable, sizeof(Variable *));
    if (*slot) return *slot;
    Origin origin = {.stage = STAGE_HOST, .type = variable->type, .name = variable->name};
    origin.span = variable->span;
    origin.variable = variable;
    origin.is_escape = variable->is_escape;
    // Errors and faults name what a pass writes.
    if (origin.is_escape && l->split->rounds && variable->type->kind == TYPE_ARRAY)
        origin.name = span_text(l->program->arena, variable->span);
    origin.code = lower_code(&l->split->host, ir_variable(l->program, variable, variable->span));
    if (l->split->optimized && !l->split->shader->is_piece) {
        origin.is_steady = facts_of(l, variable)->constant ||
                           is_steady_in(l->all->analysis, variable, l->split->host.frame->source);
        if (facts_of(l, variable)->derived_for == l->split->shader->source)
            derive_again(l, &origin);
    }
    return *slot = new_origin(l, origin);
}

// The `x` of a host loop `for (x in a)`.
Origin *loop_element_origin(Lowerer *l, const Ir *node) {
    Variable *key[] = {ir_operand(node, 0)->variable, ir_operand(node, 1)->variable};
    Origin **slot = origin_slot(l, key, sizeof key);
    if (*slot) return *slot;
    Origin origin = {.stage = STAGE_HOST, .type = node->type, .name = key[1]->name};
    origin.span = key[1]->span;
    origin.code = lower_code(&l->split->host, node);
    return *slot = new_origin(l, origin);
}

// A variable of the shader before this one.
Origin *handed_origin(Lowerer *l, Variable *variable, Type *type) {
    Origin **slot = origin_slot(l, &variable, sizeof(Variable *));
    if (*slot) return *slot;
    Origin origin = {.stage = stages[l->stage].follows, .type = type, .name = variable->name};
    origin.is_escape = variable->is_escape;
    origin.span = variable->span;
    origin.code = ir_variable(l->program, variable, variable->span);
    origin.code->type = gpu_type(l, type);
    return *slot = new_origin(l, origin);
}

static Origin part_of(const Origin *whole, Type *type) {
    Origin part = *whole;
    part.type = type;
    part.fields = NULL;
    part.element = NULL;
    part.input = NULL;
    part.varying = NULL;
    return part;
}

Origin *field_origin(Lowerer *l, Origin *aggregate, int index) {
    Arena *arena = l->program->arena;
    const Field *fields = aggregate->type->fields.items;
    if (!aggregate->fields)
        aggregate->fields = NEW_ARRAY(arena, Origin *, aggregate->type->fields.count);
    if (aggregate->fields[index]) return aggregate->fields[index];

    Origin field = part_of(aggregate, fields[index].type);
    field.name = fields[index].name ? arena_format(arena, "%s.%s", field.name, fields[index].name)
                                    : arena_format(arena, "%s.%d", field.name, index);
    if (field.is_element) {
        for (int i = 0; i < index; i++)
            field.first_word += packed_words(fields[i].type);
    } else if (type_is_aggregate(field.code->type)) {
        field.code = ir_field(l->program, field.code, index, field.code->span);
    }
    return aggregate->fields[index] = new_origin(l, field);
}

Value element_at_vertex(Lowerer *l, const Ir *node, Value array) {
    if (in_pass(l)) {
        stage_error(l, node->span, "index the array, as in `a[i]`",
                    "a pass has no vertices, so an array cannot stand for one's element");
    } else if (!on_gpu(l)) {
        stage_error(l, node->span, "index the array, or call this from a shader",
                    "an array stands for the current vertex's element only in a shader");
    } else if (!array.known) {
        return zero_value(l, node->type, node->span);
    } else if (array.known->kind == KNOWN_LOCAL_ARRAY) {
        stage_error(l, node->span, "index it, as in `a[gl_VertexID]`",
                    "an array made in a shader has no element for each vertex");
    } else if (known_is_usable(l, array.known, "array", node->span)) {
        Origin *whole = array.known->origin;
        if (!whole->element) {
            whole->element = new_origin(l, part_of(whole, node->type));
            whole->element->is_element = true;
        }
        return origin_value(l, whole->element);
    }
    return zero_value(l, node->type, node->span);
}
