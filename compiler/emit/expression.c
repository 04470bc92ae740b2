// The expressions that C and GLSL spell alike, with no more brackets than a reader needs.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emit/emitter.h"

void write_text(Writer *w, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(w->out, format, arguments);
    va_end(arguments);
}

// The fewest digits that read back as the same number, which must be finite.
void write_real(Writer *w, double value, bool is_narrow) {
    char digits[48];
    for (int precision = is_narrow ? 6 : 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, is_narrow ? (float)value : value);
        if (is_narrow ? strtof(digits, NULL) == (float)value : strtod(digits, NULL) == value) break;
    }
    write_text(w, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static bool is_operator(const char *spelling) {
    return !spelling[strspn(spelling, "+-*/%<>=!&|^~")];
}

// Whether a template is a name or an argument, followed only by calls, indices and members.
static bool is_postfix(const char *text) {
    int depth = 0;
    for (; *text; text++) {
        if (strchr("([{", *text))
            depth++;
        else if (strchr(")]}", *text))
            depth--;
        else if (!depth && !name_length(text) && !strchr("$.", *text))
            return false;
    }
    return true;
}

static Binding spelled_binding(const Ir *node) {
    const char *text = node->spelled.text;
    if (!is_operator(text)) return *text != '(' && is_postfix(text) ? BINDS_POSTFIX : BINDS_ANYHOW;
    if (node->operands.count == 1) return BINDS_UNARY;
    if (strchr("*/%", *text)) return BINDS_PRODUCT;
    if (strchr("+-", *text)) return BINDS_SUM;
    return node->type->kind == TYPE_BOOL && !strchr("&|^", *text) ? BINDS_COMPARISON : BINDS_ANYHOW;
}

static Binding binding_of(const Ir *node) {
    switch (node->kind) {
    case IR_INT: return node->integer < 0 ? BINDS_UNARY : BINDS_POSTFIX;
    case IR_FLOAT: return signbit(node->real) ? BINDS_UNARY : BINDS_POSTFIX;
    case IR_CONVERT:
    case IR_ADDRESS:
    case IR_COUNT: return BINDS_UNARY;
    case IR_SPELLED: return spelled_binding(node);
    case IR_AND:
    case IR_OR: return BINDS_LOGIC;
    case IR_IF: return BINDS_ANYHOW;
    default: return BINDS_POSTFIX;
    }
}

void write_arguments(Writer *w, const Ir *node, int first) {
    for (int i = first; i < node->operands.count; i++) {
        if (i > first) text_append(w->out, ", ");
        write_expression(w, ir_operand(node, i), BINDS_ANYHOW);
    }
}

// A comma between braces would split a macro's argument.
void write_macro_argument(Writer *w, const Ir *node) {
    Text *out = w->out;
    Text argument = {.arena = out->arena};
    w->out = &argument;
    write_expression(w, node, BINDS_ANYHOW);
    w->out = out;
    write_text(w, strchr(argument.bytes, '{') ? "(%s)" : "%s", argument.bytes);
}

static void write_operator(Writer *w, const Ir *node) {
    const char *text = node->spelled.text;
    Binding binding = spelled_binding(node);
    if (binding == BINDS_UNARY) {
        text_append(w->out, text);
        write_expression(w, ir_operand(node, 0), BINDS_POSTFIX);
        return;
    }
    // Compilers warn of bit operators and comparisons that lean on precedence.
    Binding left = binding == BINDS_ANYHOW ? BINDS_UNARY
                   : binding < BINDS_SUM   ? BINDS_SUM
                                           : binding;
    Binding right = binding >= BINDS_SUM ? binding + 1 : left;
    if (binding == BINDS_COMPARISON && ir_operand(node, 0)->type->kind == TYPE_BOOL)
        left = BINDS_POSTFIX;
    write_expression(w, ir_operand(node, 0), left);
    write_text(w, " %s ", text);
    write_expression(w, ir_operand(node, 1), right);
}

static void write_template_argument(Writer *w, const Ir *node, const char *at) {
    const char *text = node->spelled.text;
    const Ir *argument = ir_operand(node, at[1] - '1');
    bool follows_comma = at - text >= 2 && !strncmp(at - 2, ", ", 2);
    bool stands_alone = (follows_comma || (at > text && at[-1] == '(')) && strspn(at + 2, ",)");
    if (stands_alone && node->spelled.builtin && node->spelled.builtin->macro)
        write_macro_argument(w, argument);
    else
        write_expression(w, argument, stands_alone ? BINDS_ANYHOW : BINDS_POSTFIX);
}

static void write_template(Writer *w, const Ir *node) {
    for (const char *at = node->spelled.text; *at;) {
        size_t plain = strcspn(at, "$");
        text_append_bytes(w->out, at, plain);
        at += plain;
        if (!*at) break;
        if (at[1] >= '1' && at[1] <= '9') {
            write_template_argument(w, node, at);
            at += 2;
        } else {
            at = w->dialect->placeholder(w, node, at);
        }
    }
}

static void write_spelled(Writer *w, const Ir *node) {
    const char *text = node->spelled.text;
    if (is_operator(text)) {
        write_operator(w, node);
    } else if (text[name_length(text)]) {
        write_template(w, node);
    } else {
        write_text(w, "%s(", text);
        write_arguments(w, node, 0);
        text_append(w->out, ")");
    }
}

static void write_logic(Writer *w, const Ir *node) {
    const Ir *left = ir_operand(node, 0);
    write_expression(w, left, left->kind == node->kind ? BINDS_LOGIC : BINDS_COMPARISON);
    text_append(w->out, node->kind == IR_AND ? " && " : " || ");
    write_expression(w, ir_operand(node, 1), BINDS_COMPARISON);
}

static void write_conditional(Writer *w, const Ir *node) {
    write_expression(w, ir_operand(node, 0), BINDS_LOGIC);
    text_append(w->out, " ? ");
    write_expression(w, ir_operand(node, 1), BINDS_LOGIC);
    text_append(w->out, " : ");
    write_expression(w, ir_operand(node, 2), BINDS_ANYHOW);
}

static void write_member(Writer *w, const Ir *node) {
    const Ir *whole = ir_operand(node, 0);
    write_expression(w, whole, BINDS_POSTFIX);
    text_append(w->out, ".");
    if (node->kind == IR_FIELD) {
        text_append(w->out, type_names(w->emitter, whole->type)->fields[node->integer]);
        return;
    }
    for (int i = 0; i < node->swizzle.count; i++)
        text_append_bytes(w->out, &"xyzw"[node->swizzle.parts[i]], 1);
}

static void write_call(Writer *w, const Ir *node) {
    write_text(w, "%s(", function_name(w, node->function));
    write_arguments(w, node, 0);
    w->dialect->last_arguments(w, node, node->operands.count == 0);
    text_append(w->out, ")");
}

void write_expression(Writer *w, const Ir *node, Binding context) {
    bool needs_brackets = binding_of(node) < context;
    if (needs_brackets) text_append(w->out, "(");
    switch (node->kind) {
    case IR_INT:
        // 2147483648 is not an int, so the least int cannot be written as its negation.
        write_text(w, node->integer == INT32_MIN ? "(-2147483647 - 1)" : "%d", node->integer);
        break;
    case IR_BOOL: text_append(w->out, node->integer ? "true" : "false"); break;
    case IR_SPELLED: write_spelled(w, node); break;
    case IR_AND:
    case IR_OR: write_logic(w, node); break;
    case IR_IF: write_conditional(w, node); break;
    case IR_FIELD:
    case IR_SWIZZLE: write_member(w, node); break;
    case IR_CALL: write_call(w, node); break;
    default: w->dialect->expression(w, node);
    }
    if (needs_brackets) text_append(w->out, ")");
}
