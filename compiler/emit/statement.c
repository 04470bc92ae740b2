// The statements that C and GLSL spell alike.
#include <string.h>

#include "emit/emitter.h"

void start_line(Writer *w) {
    enum { DEEPEST_INDENT = 24 }; // keeps the text of deep nesting linear in size
    for (int i = 0; i < w->indent && i < DEEPEST_INDENT; i++)
        text_append(w->out, "    ");
}

void write_line(Writer *w, const char *format, ...) {
    start_line(w);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(w->out, format, arguments);
    va_end(arguments);
    text_append(w->out, "\n");
}

void write_statements(Writer *w, const Ir *block) {
    EACH (statement, block->operands) {
        if (!w->dialect->statement(w, statement)) write_statement(w, statement);
    }
}

void write_declaration(Writer *w, const char *type, const char *name) {
    text_append(w->out, type);
    if (type[strlen(type) - 1] != '*') text_append(w->out, " ");
    text_append(w->out, name);
}

static void write_block(Writer *w, const char *before, const Ir *block) {
    write_text(w, "%s {\n", before);
    w->indent++;
    write_statements(w, block);
    w->indent--;
    start_line(w);
    text_append(w->out, "}");
}

static bool is_only_an_if(const Ir *block) {
    return block->operands.count == 1 && ir_operand(block, 0)->kind == IR_IF &&
           ir_operand(block, 0)->type->kind == TYPE_VOID;
}

static void write_if(Writer *w, const Ir *node) {
    text_append(w->out, "if (");
    write_expression(w, ir_operand(node, 0), BINDS_ANYHOW);
    write_block(w, ")", ir_operand(node, 1));
    if (node->operands.count < 3) return;
    const Ir *otherwise = ir_operand(node, 2);
    if (is_only_an_if(otherwise)) {
        text_append(w->out, " else ");
        write_if(w, ir_operand(otherwise, 0));
    } else {
        write_block(w, " else", otherwise);
    }
}

static void write_for(Writer *w, const Ir *node) {
    const char *name = variable_name(w, node->variable);
    text_append(w->out, "for (");
    if (!w->emitter->variables[node->variable->id].is_in_locals)
        write_text(w, "%s ", w->dialect->type(w, node->variable->type));
    write_text(w, "%s = ", name);
    write_expression(w, ir_operand(node, 0), BINDS_ANYHOW);
    write_text(w, "; %s < ", name);
    write_expression(w, ir_operand(node, 1), BINDS_SUM);
    write_text(w, "; %s++", name);
    write_block(w, ")", ir_operand(node, 2));
}

// Only GLSL has these: C's tables are arrays of the runtime.
static bool is_constant_table(const Ir *value) {
    return value->kind == IR_CONSTRUCT && value->is_table;
}

// A statement that ends in `;`, without it.
static void write_simple(Writer *w, const Ir *node) {
    switch (node->kind) {
    case IR_BREAK: text_append(w->out, "break"); return;
    case IR_CONTINUE: text_append(w->out, "continue"); return;
    case IR_DISCARD: text_append(w->out, "discard"); return;
    case IR_RETURN: text_append(w->out, node->operands.count ? "return " : "return"); break;
    case IR_LET:
        if (node->operands.count && is_constant_table(ir_operand(node, 0)))
            text_append(w->out, "const ");
        write_declaration(w, w->dialect->type(w, node->variable->type),
                          variable_name(w, node->variable));
        if (node->operands.count) text_append(w->out, " = ");
        break;
    case IR_ASSIGN:
        write_expression(w, ir_operand(node, 0), BINDS_UNARY);
        text_append(w->out, " = ");
        break;
    default: write_expression(w, node, BINDS_ANYHOW); return;
    }
    if (node->operands.count) write_expression(w, LAST(node->operands), BINDS_ANYHOW);
}

void write_statement(Writer *w, const Ir *node) {
    start_line(w);
    if (node->kind == IR_IF && node->type->kind == TYPE_VOID) {
        write_if(w, node);
    } else if (node->kind == IR_FOR) {
        write_for(w, node);
    } else if (node->kind == IR_WHILE) {
        text_append(w->out, "while (");
        if (w->dialect->before_condition) w->dialect->before_condition(w, node);
        write_expression(w, ir_operand(node, 0), BINDS_ANYHOW);
        write_block(w, ")", ir_operand(node, 1));
    } else {
        write_simple(w, node);
        text_append(w->out, ";");
    }
    text_append(w->out, "\n");
}
