// A shader's table, its block of values, and the code that binds it. See ssc/shader.h.
#include <string.h>

#include "emit/c.h"
#include "opt/draw_loops.h"

static const char *field_name(const Writer *w, const Input *input) {
    return interface_name(w, input) + strlen("$");
}

static bool shader_has_block(const Shader *shader) {
    EACH (input, shader->inputs) {
        if (input->kind != INPUT_CODE) return true;
    }
    return false;
}

const char *shader_block_address(Writer *w, const Shader *shader) {
    if (!shader_has_block(shader)) return "NULL";
    return arena_format(w->emitter->arena, "&shader_%d_values", shader->number);
}

void write_input_field(Writer *w, const Input *input) {
    write_text(w, "shader_%d_values.%s", input->shader->number, field_name(w, input));
}

static void write_block_type(Writer *w, const Shader *shader) {
    write_text(w, "\nstatic struct shader_%d_block {\n", shader->number);
    EACH (input, shader->inputs) {
        if (input->kind == INPUT_CODE) continue;
        text_append(w->out, "    ");
        write_declaration(w, c_type(w, input->value->type), field_name(w, input));
        text_append(w->out, ";\n");
    }
    write_text(w, "} shader_%d_values;\n", shader->number);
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
    if (input->kind != INPUT_CODE)
        write_text(w, ",\n         .offset = offsetof(struct shader_%d_block, %s)",
                   input->shader->number, field_name(w, input));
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
                   "         .offset = offsetof(struct shader_%d_block, %s.%s)},\n",
                   parts[i].type, parts[i].rows, parts[i].columns, input->shader->number,
                   field_name(w, input), parts[i].start);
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
    write_text(w, "static const %s shader_blank_%d", c_type(w, blank->type), number);
    const char *before = " = {";
    for (int i = 0; i < blank->operands.count; i++) {
        const Ir *part = ir_operand(blank, i);
        if (part->kind != IR_STRING) continue;
        write_text(w, "%s.%s = ", before, type_names(w->emitter, blank->type)->fields[i]);
        write_string_members(w, part);
        before = ", ";
    }
    text_append(w->out, *before == ',' ? "};\n" : ";\n");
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
    text_append(w->out, "static const SscPrint shader_prints[] = {\n");
    for (int i = 0; i < prints.count; i++) {
        text_append(w->out, "    {");
        write_fixed_site(w, prints.items[i]->span);
        write_text(w, ", %s, &shader_blank_%d},\n", c_descriptor(w, prints.items[i]->type), i);
    }
    text_append(w->out, "};\n");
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
    if (shader_has_block(shader)) write_block_type(w, shader);
    write_text(w, "\nstatic SscShader shader_%d = {\n", shader->number);
    if (!w->emitter->compilation->live) write_texts(w, shader);
    write_inputs(w, shader);
    if (shader_has_block(shader))
        write_text(w, "    .block_size = sizeof(struct shader_%d_block),\n", shader->number);
    if (shader->prints)
        write_text(w, "    .prints = shader_prints,\n    .print_count = %d,\n",
                   w->emitter->lowered->prints.count);
    if (shader->outputs) write_text(w, "    .outputs = 0x%x,\n", shader->outputs);
    write_flags(w, w->emitter->shader_texts[shader->number].flags);
    write_varyings(w, shader);
    text_append(w->out, "};\n");
}

void write_refresh(Writer *w, const Ir *node) {
    int number = node->shader->number;
    write_line(w, "if (shader_%d.epoch != ssc->epoch) {", number);
    w->indent++;
    write_line(w, "shader_%d.epoch = ssc->epoch;", number);
    write_statement(w, ir_operand(node, 0));
    w->indent--;
    write_line(w, "}");
}

// The value of each input at a bind; NULL for a steady input.
static const Ir **input_values(Writer *w, const Ir *bind) {
    const Shader *shader = bind->shader;
    const Ir **values = NEW_ARRAY(w->emitter->arena, const Ir *, shader->inputs.count);
    int operand = 1;
    for (int i = 0; i < shader->inputs.count; i++)
        if (!shader->inputs.items[i]->is_steady) values[i] = ir_operand(bind, operand++);
    return values;
}

static const char *bound_field(Writer *w, const Input *input, const char *kind) {
    return arena_format(w->emitter->arena, "SSC_BOUND(shader_%d_block, %s).%s",
                        input->shader->number, kind, field_name(w, input));
}

static void write_and(Writer *w) {
    text_append(w->out, " &&\n    ");
    start_line(w);
}

// What the conditions of a bind refer to.
typedef struct {
    const char *varying, *record, *kind;
} Staging;

// A value, or a field of one, that the bit decides about.
typedef struct {
    const char *type, *field;
    int bit;
} Staged;

static void write_staged(Writer *w, Staging staging, const Input *input, const Ir *value,
                         Staged part) {
    write_and(w);
    write_text(w, "SSC_%sSTAGE(%s, %s, %s, %d, %s%s", value->is_unchanging ? "RE" : "", part.type,
               staging.record, staging.varying, part.bit, variable_name(w, value->variable),
               part.field);
    if (!value->is_unchanging)
        write_text(w, ", %s%s", bound_field(w, input, staging.kind), part.field);
    text_append(w->out, ")");
}

static void write_staged_matrix(Writer *w, Staging staging, const Input *input, const Ir *value,
                                int bit) {
    const Staged parts[] = {
        {"ssc_vec4", ".columns[0]", bit},    {"ssc_vec4", ".columns[1]", bit},
        {"ssc_vec4", ".columns[2]", bit},    {"float", ".columns[3].x", bit + 1},
        {"float", ".columns[3].y", bit + 1}, {"float", ".columns[3].z", bit + 1},
        {"float", ".columns[3].w", bit + 2}};
    for (int i = 0; i < COUNT_OF(parts); i++)
        write_staged(w, staging, input, value, parts[i]);
}

// Conditions that store the values in `varying`, and check that the other inputs are a kind's.
static void write_tests(Writer *w, const Ir *bind, Staging staging) {
    const Shader *shader = bind->shader;
    const Ir **values = input_values(w, bind);
    for (int i = 0, bit = 0; i < shader->inputs.count; i++) {
        const Input *input = shader->inputs.items[i];
        if (input->is_split) {
            write_staged_matrix(w, staging, input, values[i], bit);
            bit += MATRIX_PARTS;
        } else if (i < shader->per_draw_count) {
            write_staged(w, staging, input, values[i],
                         (Staged){c_type(w, values[i]->type), "", bit++});
        } else if (values[i] && !values[i]->is_unchanging) {
            write_and(w);
            write_text(w, "SSC_SAME(%s, %s, %s)", c_type(w, values[i]->type),
                       variable_name(w, values[i]->variable), bound_field(w, input, staging.kind));
        }
    }
}

static bool is_hashed(const Input *input) {
    return input->kind != INPUT_VALUE && !input->is_steady;
}

// The runtime works out the same in gpu/mix.c. What a run leaves unchanged is in its `first` kind.
static const char *hash_of(Writer *w, const Ir *bind, const char *first) {
    Arena *arena = w->emitter->arena;
    const Ir **values = input_values(w, bind);
    const char *hash = arena_format(arena, "(uintptr_t)&shader_%d", bind->shader->number);
    for (int i = 0; i < bind->shader->inputs.count; i++) {
        const Input *input = bind->shader->inputs.items[i];
        if (!is_hashed(input)) continue;
        hash = arena_format(arena, "SSC_HASH(%s, %s)", hash,
                            values[i]->is_unchanging ? bound_field(w, input, first)
                                                     : variable_name(w, values[i]->variable));
    }
    return hash;
}

// While the batch is open to this kind of draw, a bind is a store of what varies.
static void write_fast_path(Writer *w, const Ir *bind) {
    write_line(w, "const SscDrawKind *ssc_kind = ssc_open_kind(&shader_%d, %s);",
               bind->shader->number, hash_of(w, bind, NULL));
    write_line(w, "float *record = ssc->batch.cursor;");
    text_append(w->out, "    if (SSC_LIKELY(ssc_kind");
    write_tests(w, bind, (Staging){"ssc_kind->varying", "record", "ssc_kind"});
    text_append(w->out, ")) {\n        ssc_stage(ssc_kind, record);\n        return;\n    }\n");
}

// The condition that a run in a mixed batch finds this round's kind.
static void write_find_kind(Writer *w, const Ir *node, const char *run, const char *kind) {
    const char *first = arena_format(w->emitter->arena, "%s.first", run);
    const Ir **values = input_values(w, node);
    write_and(w);
    write_text(w, "(!%s.sequence || (ssc_run_find_kind(&%s, %s)", run, run,
               hash_of(w, node, first));
    for (int i = 0; i < node->shader->inputs.count; i++) {
        const Input *input = node->shader->inputs.items[i];
        if (!is_hashed(input) || !values[i]->is_unchanging) continue;
        write_and(w);
        write_text(w, "%s == %s", bound_field(w, input, kind), bound_field(w, input, first));
    }
    text_append(w->out, "))");
}

void write_join_run(Writer *w, const Ir *node) {
    Arena *arena = w->emitter->arena;
    const char *run = variable_name(w, ir_operand(node, 0)->variable);
    const char *kind = arena_format(arena, "%s.kind", run);
    write_text(w, "(%s.staged = %s.cursor, true)", run, run);
    if (run_mixes(node)) write_find_kind(w, node, run, kind);
    write_tests(w, node,
                (Staging){arena_format(arena, "%s.varying", run),
                          arena_format(arena, "%s.staged", run), kind});
    write_text(w, " && ssc_run_add(&%s)", run);
}

void write_bind(Writer *w, const Ir *node) {
    const Shader *shader = node->shader;
    const Ir **values = input_values(w, node);
    if (shader->is_batched) write_fast_path(w, node);
    if (ir_operand(node, 0)->kind == IR_REFRESH) write_refresh(w, ir_operand(node, 0));
    for (int i = 0; i < shader->inputs.count; i++) {
        if (!values[i] || shader->inputs.items[i]->kind == INPUT_CODE) continue;
        start_line(w);
        write_input_field(w, shader->inputs.items[i]);
        write_text(w, " = %s;\n", variable_name(w, values[i]->variable));
    }
    write_line(w, "ssc_%s(&shader_%d, %s);", shader->is_piece ? "join" : "bind", shader->number,
               shader_block_address(w, shader));
    for (int i = 0; i < shader->inputs.count; i++)
        if (values[i] && shader->inputs.items[i]->kind == INPUT_CODE)
            write_line(w, "ssc_join_code(%s);", variable_name(w, values[i]->variable));
}
