// GLSL that is both 3.30 and ES 3.00. The runtime gets each stage without its inputs, varyings and
// colours, and declares them itself. Each other global's name starts with `$`, where the runtime
// puts a prefix. The files for people are as they are for a single draw.
#include <float.h>
#include <math.h>
#include <string.h>

#include "emit/emitter.h"

typedef struct GlslStage {
    const Shader *shader;
    Stage stage;
    Text structs;
    Text stand_ins; // for spliced code, which only the runtime has
    Table declared;
} GlslStage;

static bool is_first_mention(Writer *w, const char *name) {
    return table_add(w->emitter->arena, &w->stage->declared, name, strlen(name));
}

static const char *glsl_type(Writer *w, const Type *type) {
    Arena *arena = w->emitter->arena;
    if (type->kind == TYPE_ARRAY)
        return arena_format(arena, "%s[%d]", glsl_type(w, type->element), type->size);
    if (!type_is_aggregate(type)) return type->glsl;
    const TypeNames *names = type_names(w->emitter, type);
    if (!is_first_mention(w, names->name)) return names->name;
    Text text = {.arena = arena};
    // The runtime puts pieces and pairs together, and each may declare it.
    text_format(&text, "#ifndef HAS_%s\n#define HAS_%s\nstruct %s {\n", names->name, names->name,
                names->name);
    for (int i = 0; i < type->fields.count; i++) {
        const Type *field = type->fields.items[i].type;
        if (!type_is_empty(field))
            text_format(&text, "    %s %s;\n", glsl_type(w, field), names->fields[i]);
    }
    text_format(&w->stage->structs, "%s};\n#endif\n", text.bytes);
    return names->name;
}

static void write_zero(Writer *w, const Type *type) {
    write_text(w, "%s(%s", glsl_type(w, type), type_is_aggregate(type) ? "" : "0");
    const char *separator = "";
    EACH (field, type->fields) {
        if (type_is_empty(field.type)) continue;
        text_append(w->out, separator);
        write_zero(w, field.type);
        separator = ", ";
    }
    text_append(w->out, ")");
}

static void write_present_arguments(Writer *w, const Ir *node, int first) {
    const char *separator = "";
    text_append(w->out, "(");
    for (int i = first; i < node->operands.count; i++) {
        if (type_is_empty(ir_operand(node, i)->type)) continue;
        text_append(w->out, separator);
        write_expression(w, ir_operand(node, i), BINDS_ANYHOW);
        separator = ", ";
    }
    text_append(w->out, ")");
}

static void write_varying(Writer *w, const Varying *varying) {
    text_append(w->out, interface_name(w, varying->slot));
    int size = varying->type->size ? varying->type->size : 1;
    if (varying->slot->varyings.count > 1)
        write_text(w, ".%.*s", size, &"xyzw"[varying->first_part]);
}

static void write_stand_in(Writer *w, const Ir *call) {
    Text *out = w->out;
    w->out = &w->stage->stand_ins;
    write_text(w, "%s %s(", glsl_type(w, call->type),
               interface_name(w, ir_operand(call, 0)->input));
    for (int i = 1; i < call->operands.count; i++)
        write_text(w, "%s%s x%d", i > 1 ? ", " : "", glsl_type(w, ir_operand(call, i)->type), i);
    text_append(w->out, type_is_empty(call->type) ? ") {" : ") { return ");
    if (!type_is_empty(call->type)) write_zero(w, call->type);
    write_text(w, "%s } // spliced in at run time\n", type_is_empty(call->type) ? "" : ";");
    w->out = out;
}

static void write_splice(Writer *w, const Ir *call) {
    const char *name = interface_name(w, ir_operand(call, 0)->input);
    if (is_first_mention(w, name)) write_stand_in(w, call);
    text_append(w->out, name);
    write_present_arguments(w, call, 1);
}

// Browsers take the shortest spelling of the largest float for infinity.
static void write_float(Writer *w, double value) {
    if (fabsf((float)value) < FLT_MAX)
        write_real(w, value, true);
    else
        write_text(w, "%sintBitsToFloat(%s)", signbit(value) ? "-" : "",
                   isnan(value)          ? "0x7fc00000"
                   : isinf((float)value) ? "0x7f800000"
                                         : "0x7f7fffff");
}

static void note_flag(Writer *w, const char *flag) {
    StringList *flags = &w->emitter->shader_texts[w->stage->shader->number].flags;
    if (flag && !strings_contain(*flags, flag)) PUSH(w->emitter->arena, *flags, flag);
}

static void write_variable(Writer *w, const Variable *variable) {
    if (variable->builtin) note_flag(w, variable->builtin->flag);
    text_append(w->out, variable->builtin ? variable->builtin->glsl : variable_name(w, variable));
}

static void glsl_expression(Writer *w, const Ir *node) {
    switch (node->kind) {
    case IR_FLOAT: write_float(w, node->real); break;
    case IR_ZERO: write_zero(w, node->type); break;
    case IR_INPUT: text_append(w->out, interface_name(w, node->input)); break;
    case IR_COUNT:
        write_text(w, "%s" SSC_GLSL_COUNT, interface_name(w, ir_operand(node, 0)->input));
        break;
    case IR_VARYING: write_varying(w, node->varying); break;
    case IR_APPLY: write_splice(w, node); break;
    case IR_VARIABLE: write_variable(w, node->variable); break;
    case IR_INDEX:
        write_expression(w, ir_operand(node, 0), BINDS_POSTFIX);
        text_append(w->out, "[");
        write_expression(w, ir_operand(node, 1), BINDS_ANYHOW);
        text_append(w->out, "]");
        break;
    default: // IR_CONSTRUCT and IR_CONVERT
        text_append(w->out, glsl_type(w, node->type));
        write_present_arguments(w, node, 0);
    }
}

static bool glsl_statement(Writer *w, const Ir *node) {
    if (node->kind == IR_DISCARD) note_flag(w, "SSC_DISCARDS");
    if (node->kind == IR_ASSIGN && ir_operand(node, 0)->kind == IR_VARYING)
        write_sending(w, w->stage->shader, node);
    else if (node->kind == IR_CHOOSE)
        write_choice(w, node);
    else
        return false;
    return true;
}

static void glsl_last_arguments(Writer *w, const Ir *call, bool is_first) {
    EACH (variable, call->function->captures) {
        write_text(w, "%s%s", is_first ? "" : ", ", variable_name(w, variable));
        is_first = false;
    }
}

static const Dialect glsl = {glsl_type, glsl_expression, glsl_statement, glsl_last_arguments, NULL,
                             NULL};

static void write_parameter(Writer *w, Variable *variable, bool is_inout) {
    bool is_first = w->out->bytes[w->out->length - 1] == '(';
    if (type_is_empty(variable->type)) return;
    write_text(w, "%s%s%s %s", is_first ? "" : ", ", is_inout ? "inout " : "",
               glsl_type(w, variable->type), variable_name(w, variable));
}

static void write_function(Writer *w, const Function *function, const char *name) {
    w->function = function;
    w->locals = (Table){0};
    write_text(w, "\n%s %s(", glsl_type(w, function->result), name);
    EACH (parameter, function->parameters)
        write_parameter(w, parameter, false);
    EACH (variable, function->captures)
        write_parameter(w, variable, variable->is_mutated);
    text_append(w->out, ") {\n");
    w->indent = 1;
    write_statements(w, function->body);
    text_append(w->out, "}\n");
}

static void add_to_text(void *text, const char *format, va_list arguments) {
    text_vformat(text, format, arguments);
}

static bool has_whole_array(const Shader *shader) {
    EACH (input, shader->inputs)
        if (input->kind == INPUT_ARRAY) return true;
    return false;
}

// Choices are made at run time, so a file shows the first.
static void declare_inputs(const Writer *w, const SscGlslSink *sink) {
    const Shader *shader = w->stage->shader;
    int location = 0;
    EACH (input, shader->inputs) {
        bool is_used = shader->is_piece || input->kind == INPUT_CHOICE ||
                       input->stages & stage_set(gl_stage(w->stage->stage));
        if (!is_used || input->kind == INPUT_CODE) continue;
        const Type *type = input->type;
        bool is_attribute = input->kind == INPUT_ATTRIBUTE;
        ssc_declare_input(
            sink,
            (SscDeclaration){.kind = (SscInputKind)input->kind,
                             .name = interface_name(w, input),
                             .type = type->glsl,
                             .number = is_attribute ? location : 0,
                             .is_int = (type->kind == TYPE_VECTOR ? type->element : type)->kind ==
                                       TYPE_INT,
                             .is_forwarded = sink->is_fragment});
        if (is_attribute) location += type->kind == TYPE_MATRIX ? type->size : 1;
    }
}

static void declare_varyings(const Writer *w, const SscGlslSink *sink) {
    EACH (slot, w->stage->shader->slots)
        ssc_declare_varying(sink, interface_name(w, slot), slot->type->glsl, slot->is_flat);
}

static const char *with_prefix(Arena *arena, const char *text, const char *prefix) {
    Text out = {.arena = arena};
    for (const char *mark; (mark = strchr(text, '$')); text = mark + 1)
        text_format(&out, "%.*s%s", (int)(mark - text), text, prefix);
    text_append(&out, text);
    return out.bytes;
}

static void add_file(const Writer *w, const char *code) {
    Emitter *emitter = w->emitter;
    const GlslStage *stage = w->stage;
    const Shader *shader = stage->shader;
    Text file = {.arena = emitter->arena};
    SscGlslSink sink = {add_to_text, &file, stages[stage->stage].follows != STAGE_HOST,
                        .is_invariant = !shader->is_bound_once};
    ssc_declare_version(&sink);
    text_format(&file, "\n%s", text_string(&stage->structs));
    if (has_whole_array(shader)) ssc_define_words(&sink, 0);
    ssc_define_vertex_id(&sink);
    declare_inputs(w, &sink);
    declare_varyings(w, &sink);
    if (stages[stage->stage].writes_colors) ssc_declare_colors(&sink, shader->outputs, true);
    if (shader->prints && stages[stage->stage].may_print)
        text_append(&file, "void ssc_log(int word) {} // replaced at run time\n");
    if (shader->compute)
        text_append(&file, "ivec2 ssc_round; // set at run time, when these two are replaced\n"
                           "void ssc_output(int owned, int word, int bits) {}\n"
                           "void ssc_total(int total, int element, ivec4 bits) {}\n");
    text_format(&file, "%s%s\nvoid main() {%s}\n", text_string(&stage->stand_ins), code,
                shader->is_piece ? "" : "\n    ssc_main();\n");
    const char *name = arena_format(emitter->arena, "shader%d.%s", shader->number,
                                    stages[stage->stage].file_extension);
    PUSH(emitter->arena, emitter->compilation->shaders,
         ((OutputFile){name,
                       with_prefix(emitter->arena, file.bytes, shader->is_piece ? "piece_" : "")}));
}

// The runtime declares only the parts of these.
static const char *join_matrices(const Writer *w) {
    Text text = {.arena = w->emitter->arena};
    EACH (input, w->stage->shader->inputs) {
        if (!input->is_split || !(input->stages & stage_set(w->stage->stage))) continue;
        const char *head = matrix_part_name(w, input, 0);
        text_format(&text, "#define %s mat4(%s[0], %s[1], %s[2], %s, %s)\n",
                    interface_name(w, input), head, head, head, matrix_part_name(w, input, 1),
                    matrix_part_name(w, input, 2));
    }
    return text_string(&text);
}

static const char *emit_stage(Emitter *emitter, const Shader *shader, const ShaderCode *code,
                              Stage which) {
    Text empty = {.arena = emitter->arena};
    Text text = empty;
    GlslStage stage = {.shader = shader, .stage = which, .structs = empty, .stand_ins = empty};
    Writer w = {.emitter = emitter, .dialect = &glsl, .out = &text, .stage = &stage};
    Table names = {0};
    EACH (helper, code->helpers)
        write_function(&w, helper, name_function(emitter, &names, "$fn_", helper));
    write_function(&w, code->main, shader->is_piece ? "$main" : "$ssc_main");
    add_file(&w, text.bytes);
    return arena_format(emitter->arena, "%s%s%s", join_matrices(&w), text_string(&stage.structs),
                        text.bytes);
}

static void name_interface(Emitter *emitter, const Shader *shader) {
    Table names = {0};
    EACH (input, shader->inputs) {
        const char *prefix = input->kind == INPUT_ATTRIBUTE ? "$a_" : "$u_";
        const char *name = NULL, *count = NULL;
        // A whole array brings a second name, which must be free too.
        do {
            name = unique_name(emitter, &names, prefix, input->name);
            if (input->kind == INPUT_ARRAY)
                count = arena_format(emitter->arena, "%s" SSC_GLSL_COUNT, name);
        } while (count && table_get(&names, count));
        table_set_for(emitter->arena, &emitter->interface, input, (void *)name);
        if (count) table_set(emitter->arena, &names, count, NEW(emitter->arena, int));
    }
    EACH (slot, shader->slots) {
        Text name = {.arena = emitter->arena};
        EACH (varying, slot->varyings)
            text_format(&name, "%s ", varying->name);
        table_set_for(emitter->arena, &emitter->interface, slot,
                      (void *)unique_name(emitter, &names, "$v_", name.bytes));
    }
}

// A piece has one text, which serves each stage that it can run in. It is written for the last.
static void emit_piece(Emitter *emitter, const Shader *piece, ShaderText *text) {
    Stage last = STAGE_HOST;
    EACH_SHADER_STAGE (stage)
        if (piece->stages & stage_set(stage)) last = stage;
    const char *code = emit_stage(emitter, piece, &piece->code[STAGE_SPLICED], last);
    EACH_SHADER_STAGE (stage)
        if (piece->stages & stage_set(stage)) text->stages[stage] = code;
}

void emit_shader(Emitter *emitter, Shader *shader) {
    ShaderText *text = &emitter->shader_texts[shader->number];
    name_interface(emitter, shader);
    if (shader->is_piece) emit_piece(emitter, shader, text);
    if (shader->compute)
        text->stages[gl_stage(STAGE_COMPUTE)] =
            emit_stage(emitter, shader, &shader->code[STAGE_COMPUTE], STAGE_COMPUTE);
    EACH_SHADER_STAGE (stage)
        if (shader->code[stage].main)
            text->stages[stage] = emit_stage(emitter, shader, &shader->code[stage], stage);
}
