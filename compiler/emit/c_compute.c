// A pass's table, and its rounds in C. See ssc/compute.h.
//
// The rounds read their inputs from `ssc_pass`, a copy on the stack, which a C compiler can keep in
// registers once all their functions are in line.
#include <string.h>

#include "emit/c.h"
#include "ir/walk.h"

static const char *offset_of(Writer *w, const Input *input) {
    return arena_format(w->emitter->arena, "offsetof(struct %s_block, %s)",
                        shader_name(w, input->shader), input_field_name(w, input));
}

static void start_row(Writer *w, const char *name) {
    text_append(w->out, "        {");
    write_c_string(w->out, name, strlen(name));
}

static void write_owned(Writer *w, const Compute *compute) {
    if (!compute->owned.count) return;
    text_append(w->out, "    .owned = (const SscOwned[]){\n");
    EACH (owned, compute->owned) {
        start_row(w, owned.array->name);
        write_text(w, ", %s,\n         %s},\n", offset_of(w, owned.array),
                   offset_of(w, owned.index));
    }
    write_text(w, "    },\n    .owned_count = %d,\n", compute->owned.count);
}

static void write_totals(Writer *w, const Compute *compute) {
    if (!compute->totals.count) return;
    text_append(w->out, "    .totals = (const SscTotal[]){\n");
    EACH (total, compute->totals) {
        start_row(w, total->name);
        write_text(w, ", %s, .is_int = %s, ", total_kind_in_c(total->kind),
                   total->is_int ? "true" : "false");
        if (total->array)
            write_text(w, ".array = %s,\n", offset_of(w, total->array));
        else
            text_append(w->out, ".is_variable = true,\n");
        write_text(w, "         .first_word = %d, .parts = %d, .bits = %d, .most = %d},\n",
                   total->array ? total->first_word : 0, total->parts, total->bits, total->most);
    }
    write_text(w, "    },\n    .total_count = %d,\n", compute->totals.count);
}

static const char *entry_signature(const Writer *w, const Shader *pass) {
    return arena_format(w->emitter->arena, "SSC_ROUNDS void %s_rounds(const SscSpan *span)",
                        shader_name(w, pass));
}

void write_pass_table(Writer *w, const Shader *pass) {
    const Compute *compute = pass->compute;
    const Compilation *compilation = w->emitter->compilation;
    const char *name = shader_name(w, pass);
    if (!compute->needs_gl) write_text(w, "\n%s%s;\n", linkage(w), entry_signature(w, pass));
    text_append(w->out, "\n");
    start_datum(w, shader_part(w, pass, "pass"), "const SscCompute %s_pass", name);
    write_text(w, " = {\n    .shader = &%s,\n", name);
    write_text(w, "    .values = %s,\n    .axes = %d,\n", shader_block_address(w, pass),
               pass->source->axes);
    write_text(w, "    .from = %s,\n    .to = %s,\n", offset_of(w, compute->from),
               offset_of(w, compute->to));
    write_owned(w, compute);
    write_totals(w, compute);
    if (compute->has_loops) text_append(w->out, "    .has_loops = true,\n");
    if (!compute->needs_gl) write_text(w, "    .on_cpu = %s_rounds,\n", name);
    if (!compilation->options.as_library || may_draw(compilation))
        text_append(w->out, "    .on_gpu = ssc_compute_on_gpu,\n");
    text_append(w->out, "}");
    end_datum(w);
}

const char *c_pass_type(Writer *w) {
    return arena_format(w->emitter->arena, "struct %s_state *", shader_name(w, w->pass));
}

static bool is_read_in_c(const Input *input) {
    return input->stages || input->kind == INPUT_ARRAY;
}

static void write_state_type(Writer *w) {
    const Shader *pass = w->pass;
    size_t start = w->out->length;
    write_text(w, "\nstruct %s_state {\n    SscSpan span;\n", shader_name(w, pass));
    if (pass->compute->owned.count)
        write_text(w, "    void *outputs[%d];\n", pass->compute->owned.count);
    EACH (input, pass->inputs)
        if (is_read_in_c(input))
            write_text(w, "    %s %s;\n",
                       input->kind == INPUT_ARRAY ? "SscView" : c_type(w, input->value->type),
                       input_field_name(w, input));
    text_append(w->out, "};\n");
    add_type(w->emitter, shader_part(w, pass, "state"), w->out->bytes + start);
}

static void write_entry(Writer *w) {
    const Shader *pass = w->pass;
    const char *name = shader_name(w, pass), *signature = entry_signature(w, pass);
    size_t start = w->out->length;
    write_text(w, "\n%s%s {\n", linkage(w), signature);
    for (int i = 0; i < pass->inputs.count; i++)
        if (pass->inputs.items[i]->kind == INPUT_ARRAY)
            write_text(w, "    static const %s zero%d[1];\n",
                       c_type(w, pass->inputs.items[i]->value->type->element), i);
    write_text(w, "    struct %s_state pass = {\n        .span = *span,\n", name);
    for (int i = 0; i < pass->compute->owned.count; i++)
        write_text(w, "        .outputs[%d] = span->outputs[%d],\n", i, i);
    for (int i = 0; i < pass->inputs.count; i++) {
        const Input *input = pass->inputs.items[i];
        if (!is_read_in_c(input)) continue;
        write_text(w, "        .%s = %s", input_field_name(w, input),
                   input->kind == INPUT_ARRAY ? "ssc_view_of(" : "");
        write_input_field(w, input);
        write_text(w, input->kind == INPUT_ARRAY ? ", zero%d),\n" : ",\n", i);
    }
    write_text(w, "    };\n    %s(&pass);\n}\n", function_name(w, pass->code[STAGE_CORES].main));
    add_definition(w->emitter,
                   (Definition){shader_part(w, pass, "rounds"), IN_LIBRARY_UNIT,
                                .declaration = signature, .body = w->out->bytes + start});
}

static void round_expression(Writer *w, const Ir *node) {
    if (node->kind == IR_INPUT) {
        write_text(w, "ssc_pass->%s", input_field_name(w, node->input));
    } else if (node->kind == IR_COUNT) {
        write_expression(w, ir_operand(node, 0), BINDS_POSTFIX);
        text_append(w->out, ".count");
    } else if (ir_is_element(node)) {
        write_expression(w, ir_operand(node, 0), BINDS_POSTFIX);
        text_append(w->out, ".items[");
        write_expression(w, ir_operand(node, 1), BINDS_ANYHOW);
        text_append(w->out, "]");
    } else if (node->kind == IR_CONSTRUCT && node->type->kind == TYPE_ARRAY) {
        write_text(w, "(%s){{", c_type(w, node->type));
        write_arguments(w, node, 0);
        text_append(w->out, "}}");
    } else {
        c_expression(w, node);
    }
}

// Only sums in arrays, and the log, lead from one round to another.
static bool are_rounds_independent(const Shader *pass) {
    EACH (total, pass->compute->totals)
        if (total->array) return false;
    return !pass->prints;
}

static bool are_rounds_short(const Shader *pass) {
    enum { SHORT = 200 }; // in nodes
    int size = 0;
    EACH (helper, pass->code[STAGE_CORES].helpers)
        size += ir_size(helper->body, SHORT);
    return size < SHORT && !pass->compute->has_loops;
}

static bool round_statement(Writer *w, const Ir *node) {
    bool is_span = node->kind == IR_FOR && w->function == w->pass->code[STAGE_CORES].main;
    if (is_span && are_rounds_independent(w->pass)) write_line(w, "SSC_IN_ANY_ORDER");
    if (is_span && are_rounds_short(w->pass)) write_line(w, "SSC_FOUR_AT_A_TIME");
    return c_statement(w, node);
}

static const Dialect round_dialect = {c_type,           round_expression, round_statement,
                                      c_last_arguments, c_placeholder,    NULL};

void write_pass_functions(Writer *w, const Shader *pass, bool of_library) {
    const ShaderCode *code = &pass->code[STAGE_CORES];
    if (!code->main) return;
    const Dialect *dialect = w->dialect;
    Text *out = w->out;
    w->dialect = &round_dialect;
    w->pass = pass;
    if (of_library) {
        w->out = &w->emitter->tables;
        write_state_type(w);
        w->out = &w->emitter->entries;
        write_entry(w);
        w->out = out;
    }
    EACH (helper, code->helpers)
        if (!in_users_code(helper->span) == of_library) write_c_function(w, helper);
    if (!in_users_code(code->main->span) == of_library) write_c_function(w, code->main);
    w->dialect = dialect;
    w->pass = NULL;
}
