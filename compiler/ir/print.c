// A node is `kind payload [flags](operands)`, and a block has a line for each operand. A name is
// followed by its id, since names need not be unique.
#include "ir/print.h"

#include "ir/kinds.h"
#include "ir/lowered.h"

enum { DEEPEST_INDENT = 24 }; // keeps the text of deep nesting linear in size

typedef struct {
    Text *out;
    int indent;
} Printer;

typedef struct {
    bool is_set;
    const char *word;
} Flag;

static void print_flags(Printer *p, const Flag *flags, int count) {
    const char *before = " [";
    for (int i = 0; i < count; i++) {
        if (!flags[i].is_set) continue;
        text_format(p->out, "%s%s", before, flags[i].word);
        before = " ";
    }
    if (!before[1]) text_append(p->out, "]");
}

static const char *type_text(const Printer *p, const Type *type) {
    return type_describe(p->out->arena, type);
}

static void print_name(Printer *p, const char *name, int id) {
    text_format(p->out, "%s#%d", name, id);
}

static void print_declared(Printer *p, const Variable *variable) {
    print_name(p, variable->name, variable->id);
    text_format(p->out, ": %s", type_text(p, variable->type));
    const Flag flags[] = {{variable->is_global, "global"},
                          {variable->is_static, "static"},
                          {variable->is_inout, "inout"},
                          {variable->is_mutated, "mutated"},
                          {variable->is_boxed, "boxed"}};
    print_flags(p, flags, COUNT_OF(flags));
}

static void print_string(Printer *p, const char *text) {
    text_append(p->out, "\"");
    for (; *text; text++) {
        bool is_plain = (unsigned char)*text >= ' ' && *text != '"' && *text != '\\';
        text_format(p->out, is_plain ? "%c" : "\\u{%x}", *text);
    }
    text_append(p->out, "\"");
}

static void print_payload(Printer *p, const Ir *node) {
    Text *out = p->out;
    switch (ir_kinds[node->kind].payload) {
    case HOLDS_NOTHING: break;
    case HOLDS_INTEGER: text_format(out, "%d", node->integer); break;
    case HOLDS_REAL: text_format(out, "%#.9g", node->real); break;
    case HOLDS_STRING: print_string(p, node->string.bytes); break;
    case HOLDS_SPELLING: print_string(p, node->spelled.text); break;
    case HOLDS_FUNCTION: print_name(p, node->function->name, node->function->id); break;
    case HOLDS_INPUT: text_append(out, node->input->name); break;
    case HOLDS_VARYING: text_append(out, node->varying->name); break;
    case HOLDS_SHADER: text_format(out, "%d", node->shader->number); break;
    case HOLDS_SWIZZLE:
        for (int i = 0; i < node->swizzle.count; i++)
            text_append_bytes(out, &"xyzw"[node->swizzle.parts[i]], 1);
        break;
    case HOLDS_VARIABLE:
        if (ir_declares(node))
            print_declared(p, node->variable);
        else
            print_name(p, node->variable->name, node->variable->id);
    }
}

static void print_head(Printer *p, const Ir *node) {
    const KindInfo *kind = &ir_kinds[node->kind];
    bool is_told_by_payload = node->kind == IR_INT || node->kind == IR_FLOAT ||
                              node->kind == IR_STRING || node->kind == IR_VARIABLE;
    if (!is_told_by_payload) text_format(p->out, "%s%s", kind->name, kind->payload ? " " : "");
    print_payload(p, node);
    if (node->kind == IR_CONSTRUCT || node->kind == IR_CONVERT || node->kind == IR_ZERO)
        text_format(p->out, " %s", type_text(p, node->type));
    const Flag flags[] = {
        {node->is_bracketed, "bracketed"},   {node->is_entry, "entry"},
        {node->is_checked, "checked"},       {node->is_watched, "watched"},
        {node->may_be_away, "away"},         {node->outlives, "outlives"},
        {node->shortcut, "shortcut"},        {node->kind == IR_INDEX && node->bound, "bounded"},
        {node->is_unchanging, "unchanging"}, {node->is_local, "local"}};
    print_flags(p, flags, COUNT_OF(flags));
}

static void start_line(Printer *p) {
    text_format(p->out, "\n%*s", 2 * (p->indent < DEEPEST_INDENT ? p->indent : DEEPEST_INDENT), "");
}

static void print_node(Printer *p, const Ir *node);

static void print_block(Printer *p, const Ir *block) {
    text_append(p->out, "{");
    p->indent++;
    EACH (statement, block->operands) {
        start_line(p);
        print_node(p, statement);
    }
    p->indent--;
    if (block->operands.count) start_line(p);
    text_append(p->out, "}");
}

static void print_node(Printer *p, const Ir *node) {
    if (node->kind == IR_BLOCK) {
        print_block(p, node);
        return;
    }
    print_head(p, node);
    bool is_call = node->kind == IR_CALL || node->kind == IR_SPELLED;
    if (!node->operands.count && !is_call) return;
    text_append(p->out, node->kind == IR_LET ? " = " : ir_declares(node) ? " (" : "(");
    for (int i = 0; i < node->operands.count; i++) {
        if (i) text_append(p->out, ", ");
        print_node(p, ir_operand(node, i));
    }
    if (node->kind != IR_LET) text_append(p->out, ")");
}

static void print_variables(Printer *p, const char *before, VariableList variables) {
    text_format(p->out, "%s(", before);
    for (int i = 0; i < variables.count; i++) {
        if (i) text_append(p->out, ", ");
        print_declared(p, variables.items[i]);
    }
    text_append(p->out, ")");
}

static void print_attributes(Printer *p, const Function *function) {
    unsigned effects = function->effects;
    const Flag flags[] = {{effects & EFFECT_READS_OUTER, "reads_outer"},
                          {effects & EFFECT_READS_ELEMENTS, "reads_elements"},
                          {effects & EFFECT_WRITES_OUTER, "writes_outer"},
                          {effects & EFFECT_WRITES_ELEMENTS, "writes_elements"},
                          {effects & EFFECT_IMPURE, "impure"},
                          {effects & EFFECT_RESIZES, "resizes"},
                          {effects & EFFECT_DRAWS, "draws"},
                          {effects & EFFECT_USES_GPU, "uses_gpu"},
                          {effects & EFFECT_COMPUTES, "computes"},
                          {effects & EFFECT_FAULTS, "faults"},
                          {function->has_site, "has_site"},
                          {function->takes_refs, "takes_refs"},
                          {function->inlining == INLINE_ALWAYS, "always_inline"},
                          {function->inlining == INLINE_NEVER, "never_inline"},
                          {function->inlining == UNOPTIMIZED, "unoptimized"}};
    print_flags(p, flags, COUNT_OF(flags));
}

static void print_function(Printer *p, const char *role, const Function *function, const Ir *body) {
    EACH (section, function->sections)
        print_function(p, "section", section, section->body);
    text_format(p->out, "%s%s ", p->out->length ? "\n" : "", role);
    print_name(p, function->name, function->id);
    print_variables(p, "", function->parameters);
    text_format(p->out, ": %s", type_text(p, function->result));
    if (function->captures.count) print_variables(p, " captures", function->captures);
    if (function->shared.count) print_variables(p, " shares", function->shared);
    print_attributes(p, function);
    text_append(p->out, " = ");
    print_node(p, body);
    text_append(p->out, "\n");
}

static void print_shader(Printer *p, const Shader *shader) {
    static const char *const kinds[] = {"value", "attribute", "array", "texture", "choice", "code"};
    text_format(p->out, "\nshader %d\n", shader->number);
    EACH (input, shader->inputs)
        text_format(p->out, "  %s %s: %s%s\n", kinds[input->kind], input->name,
                    type_text(p, input->type), input->is_steady ? " [steady]" : "");
    EACH (slot, shader->slots)
        EACH (varying, slot->varyings)
            text_format(p->out, "  varying %s: %s%s\n", varying->name, type_text(p, varying->type),
                        slot->is_flat ? " [flat]" : "");
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const ShaderCode *code = &shader->code[stage];
        EACH (helper, code->helpers)
            print_function(p, stages[stage].word, helper, helper->body);
        if (code->main) print_function(p, stages[stage].word, code->main, code->main->body);
    }
}

void ir_print(const Compilation *compilation, Text *out) {
    Printer p = {.out = out};
    const Lowered *lowered = compilation->lowered;
    if (lowered) {
        EACH (function, lowered->functions)
            print_function(&p, "host", function, function->body);
        EACH (shader, lowered->shaders)
            print_shader(&p, shader);
        return;
    }
    const Placement *placement = compilation->placement;
    EACH (function, compilation->program->functions) {
        const Ir *placed = placement ? placement->bodies[function->id] : NULL;
        if (function->body && function->kind != FUNCTION_SHADER)
            print_function(&p, "function", function, function->body);
        else if (function->body && !placed)
            print_function(&p, "shader", function, function->body);
        if (placed) print_function(&p, "placed", function, placed);
    }
}
