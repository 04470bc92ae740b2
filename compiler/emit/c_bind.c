// The code that binds a shader, in a run or by itself. See ssc/shader.h.
#include "emit/c.h"
#include "opt/draw_loops.h"

// With no kind, it is in the shader's own block.
static const char *bound_field(Writer *w, const Input *input, const char *kind) {
    Arena *arena = w->emitter->arena;
    const char *shader = shader_name(w, input->shader);
    if (!kind) return arena_format(arena, "%s_values.%s", shader, input_field_name(w, input));
    return arena_format(arena, "SSC_BOUND(%s_block, %s).%s", shader, kind,
                        input_field_name(w, input));
}

void write_input_field(Writer *w, const Input *input) {
    text_append(w->out, bound_field(w, input, NULL));
}

void write_refresh(Writer *w, const Ir *node) {
    const char *shader = shader_name(w, node->shader);
    write_line(w, "if (%s.epoch != ssc->epoch) {", shader);
    w->indent++;
    write_line(w, "%s.epoch = ssc->epoch;", shader);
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

static int bits_of(const Input *input) {
    return input->is_split ? MATRIX_PARTS : 1;
}

static void write_staged_input(Writer *w, Staging staging, const Input *input, const Ir *value,
                               int bit) {
    if (input->is_split)
        write_staged_matrix(w, staging, input, value, bit);
    else
        write_staged(w, staging, input, value, (Staged){c_type(w, value->type), "", bit});
}

// Values that the loop leaves unchanged are seldom stored, so one test passes over a row of them.
static void write_staged_inputs(Writer *w, const Shader *shader, const Ir **values,
                                Staging staging) {
    Input *const *inputs = shader->inputs.items;
    for (int i = 0, bit = 0; i < shader->per_draw_count;) {
        int end = i, bits = 0;
        while (end < shader->per_draw_count && values[end]->is_unchanging)
            bits += bits_of(inputs[end++]);
        if (bits > 1) {
            write_and(w);
            write_text(w, "(SSC_NONE_VARIES(%s, %d, %d) || (true", staging.varying, bit, bits);
        }
        do {
            write_staged_input(w, staging, inputs[i], values[i], bit);
            bit += bits_of(inputs[i]);
        } while (++i < end);
        if (bits > 1) text_append(w->out, "))");
    }
}

// Conditions that store the values in `varying`, and check that the other inputs are a kind's.
static void write_tests(Writer *w, const Ir *bind, Staging staging) {
    const Shader *shader = bind->shader;
    const Ir **values = input_values(w, bind);
    write_staged_inputs(w, shader, values, staging);
    for (int i = shader->per_draw_count; i < shader->inputs.count; i++) {
        if (!values[i] || values[i]->is_unchanging) continue;
        write_and(w);
        write_text(w, "SSC_SAME(%s, %s, %s)", c_type(w, values[i]->type),
                   variable_name(w, values[i]->variable),
                   bound_field(w, shader->inputs.items[i], staging.kind));
    }
}

static bool is_hashed(const Input *input) {
    return input->kind != INPUT_VALUE && !input->is_steady;
}

// The runtime works out the same in gpu/mix.c. What a run leaves unchanged is in its `first` kind.
static const char *hash_of(Writer *w, const Ir *bind, const char *first) {
    Arena *arena = w->emitter->arena;
    const Ir **values = input_values(w, bind);
    const char *hash = arena_format(arena, "(uintptr_t)&%s", shader_name(w, bind->shader));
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
    write_line(w, "const SscDrawKind *ssc_kind = ssc_open_kind(&%s, %s);",
               shader_name(w, bind->shader), hash_of(w, bind, NULL));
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
    const char *kind = run_mixes(node) ? arena_format(arena, "%s.kind", run) : NULL;
    write_text(w, "(%s.staged = %s.cursor, true)", run, run);
    if (kind) write_find_kind(w, node, run, kind);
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
        if (!values[i] || !is_in_block(shader->inputs.items[i])) continue;
        start_line(w);
        write_input_field(w, shader->inputs.items[i]);
        write_text(w, " = %s;\n", variable_name(w, values[i]->variable));
    }
    if (shader->compute) {
        write_line(w, "ssc_compute(&%s_pass);", shader_name(w, shader));
        return;
    }
    write_line(w, "ssc_%s(&%s, %s);", shader->is_piece ? "join" : "bind", shader_name(w, shader),
               shader_block_address(w, shader));
    for (int i = 0; i < shader->inputs.count; i++)
        if (values[i] && shader->inputs.items[i]->kind == INPUT_CODE)
            write_line(w, "ssc_join_code(%s);", variable_name(w, values[i]->variable));
}
