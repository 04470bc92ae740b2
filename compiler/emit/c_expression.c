// The expressions that only C spells this way.
#include <math.h>
#include <string.h>

#include "emit/c.h"

// Whatever the bytes are, they stay text: `??` could start a trigraph.
void write_c_string(Text *out, const char *bytes, size_t length) {
    text_append(out, "\"");
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte == '\n')
            text_append(out, "\\n");
        else if (byte < ' ' || byte > '~')
            text_format(out, "\\%03o", byte);
        else if (byte == '"' || byte == '\\' || (byte == '?' && i && bytes[i - 1] == '?'))
            text_format(out, "\\%c", byte);
        else
            text_append_bytes(out, bytes + i, 1);
    }
    text_append(out, "\"");
}

// A built program should not depend on where the library was installed.
const char *site_text(const Writer *w, Span span) {
    const char *site = span_describe(w->emitter->arena, span);
    const char *folder = w->emitter->compilation->options.library_folder;
    if (span.source->is_library && starts_with(site, folder))
        site = arena_format(w->emitter->arena, "library%s", site + strlen(folder));
    return site;
}

static const char *site_literal(const Writer *w, Span span) {
    if (!span.source) return "NULL";
    const char *site = site_text(w, span);
    Text literal = {.arena = w->emitter->arena};
    write_c_string(&literal, site, strlen(site));
    return literal.bytes;
}

void write_fixed_site(Writer *w, Span span) {
    text_append(w->out, site_literal(w, span));
}

void write_own_site(Writer *w, Span span) {
    if (!in_users_code(span))
        write_fixed_site(w, span);
    else if (w->emitter->compilation->live)
        write_live_site(w, span);
    else
        text_append(w->out, late_constant(w, "char", "[]", site_literal(w, span)));
}

void write_site(Writer *w, Span span) {
    if (w->function->has_site) {
        text_append(w->out, "site");
        w->uses_site = true;
    } else {
        write_own_site(w, span);
    }
}

void write_c_real(Writer *w, const Ir *node) {
    bool is_narrow = node->type->kind == TYPE_STORED;
    if (isfinite(is_narrow ? (float)node->real : node->real)) {
        write_real(w, node->real, is_narrow);
        if (is_narrow) text_append(w->out, "f");
    } else {
        write_text(w, "%s(%d.0f / 0.0f)", signbit(node->real) ? "-" : "", !isnan(node->real));
    }
}

static void write_zero(Writer *w, const Type *type) {
    bool is_struct = type_is_aggregate(type) || type->size || type->kind == TYPE_STRING ||
                     (type->kind >= TYPE_FUNCTION && type->kind <= TYPE_SHADER_CODE);
    if (is_struct)
        write_text(w, "(%s){0}", c_type(w, type));
    else if (type->kind == TYPE_ARRAY || type->kind == TYPE_HANDLE)
        write_text(w, "((%s)NULL)", c_type(w, type));
    else
        text_append(w->out, type->kind == TYPE_FLOAT ? "0.0" : "0");
}

// The fields of other variants are left to C, which makes them zero.
static void write_aggregate(Writer *w, const Ir *node) {
    const char *separator = "";
    write_text(w, "(%s){", c_type(w, node->type));
    for (int i = 0; i < node->operands.count; i++) {
        if (ir_operand(node, i)->kind == IR_ZERO) continue;
        write_text(w, "%s.%s = ", separator, type_names(w->emitter, node->type)->fields[i]);
        write_expression(w, ir_operand(node, i), BINDS_ANYHOW);
        separator = ", ";
    }
    text_append(w->out, *separator ? "}" : "0}");
}

static void write_vector(Writer *w, const Ir *node) {
    bool is_matrix = node->type->kind == TYPE_MATRIX;
    write_text(w, "(%s){%s", c_type(w, node->type), is_matrix ? "{" : "");
    write_arguments(w, node, 0);
    text_append(w->out, is_matrix ? "}}" : "}");
}

static void write_array(Writer *w, const Ir *node) {
    enum { ROOM_TO_GROW = 8 };
    const Type *element = node->type->element;
    const char *descriptor = c_descriptor(w, element), *local = node->is_local ? "LOCAL_" : "";
    int count = node->operands.count;
    int capacity = node->may_grow && count < ROOM_TO_GROW ? ROOM_TO_GROW : count;
    if (node->is_table) {
        write_text(w, "ssc_array_new(%s, %d, %s)", descriptor, count, c_table(w, node));
    } else if (!count && !node->is_local && node->may_grow) {
        write_text(w, "ssc_array_to_fill(%s, sizeof(%s))", descriptor, c_type(w, element));
    } else if (!capacity) {
        write_text(w, "SSC_EMPTY_%sARRAY(%s)", local, descriptor);
    } else {
        write_text(w, "SSC_%sARRAY(%s, %s, %d, ", local, c_type(w, element), descriptor, count);
        if (node->is_local) write_text(w, "%d, %s", capacity, count ? "" : "0");
        write_arguments(w, node, 0);
        text_append(w->out, ")");
    }
}

static void write_element(Writer *w, const Ir *node) {
    const Type *element = ir_operand(node, 0)->type->element;
    if (node->may_be_away)
        write_text(w, "SSC_REACH(%s, ", c_type(w, element));
    else
        write_text(w, "SSC_%s%s(%s, ", node->is_watched ? "WRITE_" : "",
                   node->is_checked ? "AT" : "IN_RANGE", c_type(w, element));
    write_macro_argument(w, ir_operand(node, 0));
    text_append(w->out, ", ");
    write_macro_argument(w, ir_operand(node, 1));
    if (node->may_be_away)
        write_text(w, ", SSC_TO_%s",
                   node->is_replaced  ? "REPLACE"
                   : node->is_written ? "CHANGE"
                                      : "READ");
    if (node->is_checked || node->may_be_away) {
        text_append(w->out, ", ");
        write_site(w, node->span);
    }
    text_append(w->out, ")");
}

static void write_part(Writer *w, const Ir *node) {
    const Type *whole = ir_operand(node, 0)->type;
    bool is_matrix = whole->kind == TYPE_MATRIX;
    if (!is_matrix) write_text(w, "((%s *)&", c_type(w, whole->element));
    write_expression(w, ir_operand(node, 0), BINDS_POSTFIX);
    write_text(w, "%s[%s", is_matrix ? ".columns" : ")", node->is_checked ? "ssc_part_index(" : "");
    write_expression(w, ir_operand(node, 1), BINDS_ANYHOW);
    if (node->is_checked) {
        write_text(w, ", %d, ", whole->size);
        write_site(w, node->span);
    }
    text_append(w->out, node->is_checked ? ")]" : "]");
}

static void write_captures(Writer *w, const Function *function, bool is_first) {
    EACH (variable, function->captures) {
        if (!is_first) text_append(w->out, ", ");
        write_capture(w, variable);
        is_first = false;
    }
}

static void write_closure(Writer *w, const Ir *node) {
    const Function *function = node->function;
    write_text(w, "(SscClosure){(void (*)(void))entry_%s, ", function_name(w, function));
    if (!function->captures.count) {
        text_append(w->out, "NULL}");
        return;
    }
    write_text(w, "%s&(struct %s){", node->outlives ? "ssc_keep(" : "", captures_tag(w, function));
    write_captures(w, node->function, true);
    write_text(w, node->outlives ? "}, sizeof(struct %s))}" : "}}", captures_tag(w, function));
}

static void write_application(Writer *w, const Ir *node) {
    const Ir *closure = ir_operand(node, 0);
    write_text(w, "((%s (*)(void *", c_result_type(w, node->type));
    EACH (parameter, closure->type->arguments)
        write_text(w, ", %s", c_type(w, parameter));
    text_append(w->out, "))");
    write_expression(w, closure, BINDS_POSTFIX);
    text_append(w->out, ".code)(");
    write_expression(w, closure, BINDS_POSTFIX);
    text_append(w->out, node->operands.count > 1 ? ".captures, " : ".captures");
    write_arguments(w, node, 1);
    text_append(w->out, ")");
}

static void write_captured(Writer *w, const Ir *node) {
    write_text(w, "((const struct %s *)", captures_tag(w, node->function));
    write_expression(w, ir_operand(node, 0), BINDS_POSTFIX);
    write_text(w, ".captures)->part%d", ir_operand(node, 1)->integer);
}

void write_string_members(Writer *w, const Ir *node) {
    text_append(w->out, "{");
    write_c_string(w->out, node->string.bytes, (size_t)node->string.length);
    write_text(w, ", %d}", node->string.length);
}

static void write_cast(Writer *w, const Ir *node) {
    write_text(w, "(%s)", c_type(w, node->type));
    write_expression(w, ir_operand(node, 0), node->kind == IR_COUNT ? BINDS_POSTFIX : BINDS_UNARY);
    if (node->kind == IR_COUNT) text_append(w->out, "->count");
}

void c_expression(Writer *w, const Ir *node) {
    switch (node->kind) {
    case IR_FLOAT:
        if (!write_live_number(w, node)) write_c_real(w, node);
        break;
    case IR_STRING:
        text_append(w->out, "(SscString)");
        write_string_members(w, node);
        break;
    case IR_ZERO: write_zero(w, node->type); break;
    case IR_VARIABLE: write_variable(w, node); break;
    case IR_ADDRESS: write_address(w, node); break;
    case IR_FUNCTION: write_closure(w, node); break;
    case IR_CAPTURED: write_captured(w, node); break;
    case IR_APPLY: write_application(w, node); break;
    case IR_CONSTRUCT:
        (type_is_aggregate(node->type) ? write_aggregate : write_vector)(w, node);
        break;
    case IR_ARRAY: write_array(w, node); break;
    case IR_JOIN_RUN: write_join_run(w, node); break;
    case IR_INPUT: write_input_field(w, node->input); break;
    case IR_INDEX: (ir_is_element(node) ? write_element : write_part)(w, node); break;
    default: assert(node->kind == IR_CONVERT || node->kind == IR_COUNT); write_cast(w, node);
    }
}

void c_last_arguments(Writer *w, const Ir *call, bool is_first) {
    const Function *function = call->function;
    write_captures(w, call->function, is_first);
    if (!function->has_site && !w->pass) return;
    if (!is_first || function->captures.count) text_append(w->out, ", ");
    if (w->pass)
        text_append(w->out, "ssc_pass");
    else
        write_site(w, call->span);
}

static bool skip(const char **text, const char *placeholder) {
    size_t length = strlen(placeholder);
    if (strncmp(*text, placeholder, length) != 0) return false;
    *text += length;
    return true;
}

const char *c_placeholder(Writer *w, const Ir *node, const char *text) {
    if (skip(&text, "$site")) {
        write_site(w, node->span);
    } else if (skip(&text, "$type")) {
        text_append(w->out, c_descriptor(w, node->spelled.type_argument));
    } else if (skip(&text, "$ctype")) {
        text_append(w->out, c_type(w, node->spelled.type_argument));
    } else if (skip(&text, "$equal")) {
        text_append(w->out, c_comparer(w, node->spelled.type_argument));
    } else if (skip(&text, "$hash")) {
        text_append(w->out, c_hasher(w, node->spelled.type_argument));
    } else if (skip(&text, "$result")) {
        text_append(w->out, c_type(w, node->type));
    } else if (skip(&text, "$&")) {
        const Ir *argument = ir_operand(node, *text++ - '1');
        write_text(w, "(%s[]){", c_type(w, argument->type));
        write_expression(w, argument, BINDS_ANYHOW);
        text_append(w->out, "}");
    } else {
        text_append_bytes(w->out, text++, 1);
    }
    return text;
}
