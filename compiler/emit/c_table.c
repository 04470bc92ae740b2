// Long array literals, as static data. C takes only braces there, not `(T){…}`.
#include "emit/c.h"

static bool is_zero(const Ir *constant) {
    return constant->kind == IR_ZERO;
}

static void write_initializer(Writer *w, const Ir *node);

static void write_parts(Writer *w, const Ir *node) {
    bool is_matrix = node->type->kind == TYPE_MATRIX;
    const char *separator = "";
    text_append(w->out, is_matrix ? "{{" : "{");
    for (int i = 0; i < node->operands.count; i++) {
        if (is_zero(ir_operand(node, i))) continue;
        text_append(w->out, separator);
        if (type_is_aggregate(node->type))
            write_text(w, ".%s = ", type_names(w->emitter, node->type)->fields[i]);
        write_initializer(w, ir_operand(node, i));
        separator = ", ";
    }
    write_text(w, "%s%s", *separator ? "" : "0", is_matrix ? "}}" : "}");
}

static void write_initializer(Writer *w, const Ir *node) {
    switch (node->kind) {
    case IR_CONSTRUCT: write_parts(w, node); break;
    case IR_STRING: write_string_members(w, node); break;
    case IR_FLOAT: write_c_real(w, node); break;
    case IR_CONVERT:
        write_text(w, "(%s)", c_type(w, node->type));
        write_initializer(w, ir_operand(node, 0));
        break;
    default: write_expression(w, node, BINDS_ANYHOW);
    }
}

const char *c_table(Writer *w, const Ir *array) {
    Emitter *emitter = w->emitter;
    int count = array->operands.count;
    int first = 0;
    while (first < count && is_zero(ir_operand(array, first)))
        first++;
    if (first == count) return "NULL";

    Writer table = {.emitter = emitter, .dialect = w->dialect, .out = &emitter->tables};
    const char *name = lasting_name(emitter, "ssc_", "table", function_trait(emitter, w->function));
    text_append(table.out, "\n");
    start_datum(&table, name, "%s const %s[%d]", c_type(w, array->type->element), name, count);
    text_append(table.out, " = {\n");
    for (int i = first; i < count; i++) {
        if (is_zero(ir_operand(array, i))) continue;
        text_append(table.out, "    ");
        if (i && is_zero(ir_operand(array, i - 1))) write_text(&table, "[%d] = ", i);
        write_initializer(&table, ir_operand(array, i));
        text_append(table.out, ",\n");
    }
    text_append(table.out, "}");
    end_datum(&table);
    return name;
}
