// A shader's table and its block of values. See ssc/shader.h.
#include <string.h>

#include "emit/c.h"

const char *input_field_name(const Writer *w, const Input *input) {
    return interface_name(w, input) + strlen("$");
}

// A bind joins its pieces itself. The runtime joins those of a pass.
bool is_in_block(const Input *input) {
    return input->kind != INPUT_CODE || input->shader->compute;
}

static bool shader_has_block(const Shader *shader) {
    EACH (input, shader->inputs) {
        if (is_in_block(input)) return true;
    }
    return false;
}

const char *shader_part(const Writer *w, const Shader *shader, const char *part) {
    return arena_format(w->emitter->arena, "%s_%s", shader_name(w, shader), part);
}

const char *shader_block_address(Writer *w, const Shader *shader) {
    if (!shader_has_block(shader)) return "NULL";
    return arena_format(w->emitter->arena, "&%s_values", shader_name(w, shader));
}

static void write_block(Writer *w, const Shader *shader) {
    const char *type = shader_part(w, shader, "block"), *values = shader_part(w, shader, "values");
    size_t start = w->out->length;
    write_text(w, "\nstruct %s {\n", type);
    EACH (input, shader->inputs) {
        if (!is_in_block(input)) continue;
        text_append(w->out, "    ");
        write_declaration(w, c_type(w, input->value->type), input_field_name(w, input));
        text_append(w->out, ";\n");
    }
    text_append(w->out, "};\n");
    add_type(w->emitter, type, w->out->bytes + start);
    start_datum(w, values, "struct %s %s", type, values);
    end_datum(w);
}

static bool has_ints(const Type *type) {
    return (type->kind == TYPE_VECTOR ? type->element : type)->kind == TYPE_INT;
}

static void write_shape(Writer *w, const Type *type) {
    write_text(w, ", .rows = %d, .columns = %d%s", type->size ? type->size : 1,
               type->kind == TYPE_MATRIX ? type->size : 1,
               has_ints(type) ? ", .is_int = true" : "");
}

static void write_stage_flags(Writer *w, StageSet set) {
    const char *before = "";
    EACH_SHADER_STAGE (stage) {
        if (!(set & stage_set(stage))) continue;
        write_text(w, "%s%s", before, stages[stage].runtime_flag);
        before = " | ";
    }
    if (!set) text_append(w->out, "0");
}

static void write_input(Writer *w, const Input *input) {
    static const char *const kinds[] = {"VALUE", "ATTRIBUTE", "ARRAY", "TEXTURE", "CHOICE", "CODE"};
    write_text(w, "        {\"%s\", SSC_INPUT_%s, .stages = ", interface_name(w, input),
               kinds[input->kind]);
    write_stage_flags(w, input->stages);
    if (input->kind != INPUT_CODE) write_text(w, ", .glsl_type = \"%s\"", input->type->glsl);
    if (input->kind == INPUT_TEXTURE && input->type->flag)
        write_text(w, ", .flags = %s", input->type->flag);
    if (input->kind == INPUT_VALUE || input->kind == INPUT_ATTRIBUTE) write_shape(w, input->type);
    if (input->is_shared) text_append(w->out, ", .flags = SSC_IS_SHARED");
    if (is_in_block(input))
        write_text(w, ",\n         .offset = offsetof(struct %s_block, %s)",
                   shader_name(w, input->shader), input_field_name(w, input));
    if (input->kind == INPUT_ATTRIBUTE || input->kind == INPUT_ARRAY)
        write_text(w, ", .element = %s", c_descriptor(w, input->value->type->element));
    if (input->is_steady) text_append(w->out, ", .is_steady = true");
    if (input->first_word) write_text(w, ", .first_word = %d", input->first_word);
    text_append(w->out, "},\n");
}

static void write_matrix_parts(Writer *w, const Input *input) {
    static const struct {
        const char *type, *start;
        int rows, columns;
    } parts[MATRIX_PARTS] = {
        {"mat3x4", "columns", 4, 3}, {"vec3", "columns[3]", 3, 1}, {"float", "columns[3].w", 1, 1}};
    for (int i = 0; i < MATRIX_PARTS; i++) {
        write_text(w,
                   "        {\"%s\", SSC_INPUT_VALUE, .stages = ", matrix_part_name(w, input, i));
        write_stage_flags(w, input->stages);
        write_text(w,
                   ", .glsl_type = \"%s\", .rows = %d, .columns = %d,\n"
                   "         .offset = offsetof(struct %s_block, %s.%s)},\n",
                   parts[i].type, parts[i].rows, parts[i].columns, shader_name(w, input->shader),
                   input_field_name(w, input), parts[i].start);
    }
}

static void write_inputs(Writer *w, const Shader *shader) {
    int more = 0;
    if (shader->inputs.count) text_append(w->out, "    .inputs = (const SscInput[]){\n");
    EACH (input, shader->inputs) {
        (input->is_split ? write_matrix_parts : write_input)(w, input);
        if (input->is_split) more += MATRIX_PARTS - 1;
    }
    if (shader->inputs.count) text_append(w->out, "    },\n");
    write_text(w, "    .input_count = %d,\n    .per_draw_count = %d,\n",
               shader->inputs.count + more, shader->per_draw_count + more);
}

static void write_glsl(Writer *w, const char *stage, const char *text) {
    if (!text) return;
    write_text(w, "    .%s =", stage);
    while (*text) {
        size_t length = strcspn(text, "\n") + 1;
        text_append(w->out, "\n        ");
        write_c_string(w->out, text, length);
        text += length;
    }
    text_append(w->out, ",\n");
}

static void write_blank(Writer *w, const Ir *blank, int number) {
    const char *name = arena_format(w->emitter->arena, "shader_blank_%d", number);
    start_datum(w, name, "const %s %s", c_type(w, blank->type), name);
    const char *before = " = {";
    for (int i = 0; i < blank->operands.count; i++) {
        const Ir *part = ir_operand(blank, i);
        if (part->kind != IR_STRING) continue;
        write_text(w, "%s.%s = ", before, type_names(w->emitter, blank->type)->fields[i]);
        write_string_members(w, part);
        before = ", ";
    }
    if (*before == ',') text_append(w->out, "}");
    end_datum(w);
}

void write_shader_prints(Writer *w) {
    IrList prints = w->emitter->lowered->prints;
    bool is_needed = false;
    EACH (shader, w->emitter->lowered->shaders)
        is_needed |= shader->prints;
    if (!is_needed) return;
    text_append(w->out, "\n");
    for (int i = 0; i < prints.count; i++)
        write_blank(w, prints.items[i], i);
    start_datum(w, "shader_prints", "const SscPrint shader_prints[]");
    text_append(w->out, " = {\n");
    for (int i = 0; i < prints.count; i++) {
        text_append(w->out, "    {");
        write_fixed_site(w, prints.items[i]->span);
        write_text(w, ", %s, &shader_blank_%d},\n", c_descriptor(w, prints.items[i]->type), i);
    }
    text_append(w->out, "}");
    end_datum(w);
}

static void write_texts(Writer *w, const Shader *shader) {
    const ShaderText *text = &w->emitter->shader_texts[shader->number];
    text_append(w->out, "    .site = ");
    write_fixed_site(w, shader->source->span);
    text_append(w->out, ",\n");
    EACH_SHADER_STAGE (stage)
        write_glsl(w, stages[stage].word, text->stages[stage]);
}

static void write_flags(Writer *w, StringList flags) {
    for (int i = 0; i < flags.count; i++)
        write_text(w, "%s%s", i ? " | " : "    .flags = ", flags.items[i]);
    if (flags.count) text_append(w->out, ",\n");
}

static void write_varyings(Writer *w, const Shader *shader) {
    if (!shader->slots.count) return;
    text_append(w->out, "    .varyings = (const SscVarying[]){\n");
    EACH (slot, shader->slots) {
        const Type *type = slot->type;
        write_text(w, "        {\"%s\", \"%s\", .parts = %d%s%s},\n", interface_name(w, slot),
                   type->glsl, type->size ? type->size : 1,
                   has_ints(type) ? ", .is_int = true" : "",
                   slot->is_flat ? ", .is_flat = true" : "");
    }
    write_text(w, "    },\n    .varying_count = %d,\n", shader->slots.count);
}

void write_shader_table(Writer *w, const Shader *shader) {
    if (shader_has_block(shader)) write_block(w, shader);
    text_append(w->out, "\n");
    start_datum(w, shader_name(w, shader), "SscShader %s", shader_name(w, shader));
    text_append(w->out, " = {\n");
    if (!w->emitter->compilation->live) write_texts(w, shader);
    write_inputs(w, shader);
    if (shader_has_block(shader))
        write_text(w, "    .block_size = sizeof(struct %s_block),\n", shader_name(w, shader));
    if (shader->prints)
        write_text(w, "    .prints = shader_prints,\n    .print_count = %d,\n",
                   w->emitter->lowered->prints.count);
    if (shader->outputs) write_text(w, "    .outputs = 0x%x,\n", shader->outputs);
    if (shader->is_bound_once) text_append(w->out, "    .is_bound_once = true,\n");
    write_flags(w, w->emitter->shader_texts[shader->number].flags);
    write_varyings(w, shader);
    text_append(w->out, "}");
    end_datum(w);
    if (shader->compute) write_pass_table(w, shader);
}
