// C functions, and the entries through which they are called as values.
#include <string.h>

#include "emit/c.h"
#include "ir/walk.h"

// The line that the C compiler will take the next one to be.
static int current_line(Writer *w) {
    for (; w->marked_length < w->out->length; w->marked_length++)
        w->marked_line += w->out->bytes[w->marked_length] == '\n';
    return w->marked_line;
}

// The library's functions come before the first #line, so they keep the C file's own lines.
void mark_line(Writer *w, Span span) {
    if (!in_users_code(span) || in_library(w->function->span) || !w->marks_lines) return;
    int line = source_line(span.source, span.start);
    if (span.source == w->marked_source && line == current_line(w)) return;
    write_text(w, "#line %d", line);
    if (span.source != w->marked_source) {
        text_append(w->out, " ");
        write_c_string(w->out, span.source->path, strlen(span.source->path));
    }
    text_append(w->out, "\n");
    w->marked_source = span.source;
    w->marked_line = line;
    w->marked_length = w->out->length;
}

static bool is_statement(const Ir *node) {
    return type_is_empty(node->type) || node->kind == IR_CALL || node->kind == IR_APPLY;
}

static void write_touch(Writer *w, const Ir *node) {
    start_line(w);
    text_append(w->out, "ssc_touch_range(");
    write_arguments(w, node, 0);
    text_append(w->out, ");\n");
}

bool c_statement(Writer *w, const Ir *node) {
    if (node->kind == IR_CHANGED) {
        write_line(w, "ssc_steady_changed();");
        return true;
    }
    if (write_profiled_statement(w, node)) return true;
    if (node->is_unrolled) write_line(w, "SSC_FOUR_AT_A_TIME");
    if (w->function->kind != FUNCTION_BINDER) mark_line(w, node->span);
    switch (node->kind) {
    case IR_LET: write_c_let(w, node); return true;
    case IR_REFRESH: write_refresh(w, node); return true;
    case IR_TOUCH: write_touch(w, node); return true;
    case IR_SECTION: write_section_call(w, node->function); return true;
    case IR_COMPUTE:
    case IR_BIND: write_bind(w, node); return true;
    default: break;
    }
    if (is_statement(node)) return false;
    start_line(w);
    text_append(w->out, "(void)");
    write_expression(w, node, BINDS_UNARY);
    text_append(w->out, ";\n");
    return true;
}

const Dialect c_dialect = {c_type,           c_expression,  c_statement,
                           c_last_arguments, c_placeholder, write_live_round};

static void write_parameter(Writer *w, const char *type, const char *name) {
    if (w->out->bytes[w->out->length - 1] != '(') text_append(w->out, ", ");
    write_declaration(w, type, name);
}

const char *c_qualifiers(const Function *function, Home home) {
    static const char *const qualifiers[][2] = {
        [INLINE_MAYBE] = {"static inline ", ""},
        [INLINE_ALWAYS] = {"SSC_INLINE ", ""},
        [INLINE_NEVER] = {"SSC_SELDOM static ", "SSC_SELDOM "},
        [INLINE_UNSAID] = {"static ", ""},
        [UNOPTIMIZED] = {"SSC_UNOPTIMIZED static ", "SSC_UNOPTIMIZED "}};
    return qualifiers[function->inlining][home != IN_EACH_UNIT];
}

void write_c_signature(Writer *w, const Function *function) {
    w->function = function;
    w->locals = (Table){0};
    w->late_constants = 0;
    text_append(w->out, c_qualifiers(function, home_of(w, function)));
    write_declaration(w, c_result_type(w, function->result), function_name(w, function));
    text_append(w->out, "(");
    EACH (parameter, function->parameters)
        write_parameter(
            w, parameter->is_inout ? c_passed_type(w, parameter) : c_type(w, parameter->type),
            c_parameter_name(w, parameter));
    EACH (variable, function->captures)
        write_parameter(w, c_passed_type(w, variable), variable_name(w, variable));
    if (function->has_site) write_parameter(w, "SscSite", "site");
    if (w->pass) write_parameter(w, c_pass_type(w), "ssc_pass");
    text_append(w->out, w->out->bytes[w->out->length - 1] == '(' ? "void)" : ")");
}

const char *captures_tag(const Writer *w, const Function *function) {
    return arena_format(w->emitter->arena, "captures_%s", function_name(w, function));
}

static void write_captures_struct(Writer *w, const Function *function) {
    size_t start = w->out->length;
    write_text(w, "\nstruct %s {\n", captures_tag(w, function));
    for (int i = 0; i < function->captures.count; i++) {
        const Variable *variable = function->captures.items[i];
        text_append(w->out, "    ");
        write_declaration(w, c_passed_type(w, variable), "part");
        write_text(w, "%d; // %s\n", i, variable_name(w, variable));
    }
    text_append(w->out, "};\n");
    add_type(w->emitter, captures_tag(w, function), w->out->bytes + start);
}

static void write_entry_call(Writer *w, const Function *function) {
    const char *separator = "";
    write_text(w, "    %s%s(", type_is_empty(function->result) ? "" : "return ",
               function_name(w, function));
    EACH (parameter, function->parameters) {
        write_text(w, "%s%s", separator, variable_name(w, parameter));
        separator = ", ";
    }
    for (int i = 0; i < function->captures.count; i++) {
        write_text(w, "%scaptures->part%d", separator, i);
        separator = ", ";
    }
    if (function->has_site) {
        text_append(w->out, separator);
        write_own_site(w, function->span);
    }
    text_append(w->out, ");\n");
}

// A closure's `code`: it takes the captures as one pointer, and calls the function.
static void write_entry(Writer *w, const Function *function) {
    if (function->captures.count) write_captures_struct(w, function);
    const char *name = arena_format(w->emitter->arena, "entry_%s", function_name(w, function));
    write_text(w, "\n%s", linkage(w));
    size_t start = w->out->length;
    write_text(w, "%s %s(void *ssc_captures", c_result_type(w, function->result), name);
    EACH (parameter, function->parameters)
        write_parameter(w, c_type(w, parameter->type), variable_name(w, parameter));
    const char *signature = arena_format(w->emitter->arena, "%s)", w->out->bytes + start);
    text_append(w->out, ") {\n");
    if (w->emitter->compilation->live) write_live_handover(w, function);
    if (function->captures.count)
        write_text(w, "    const struct %s *captures = ssc_captures;\n", captures_tag(w, function));
    else
        text_append(w->out, "    (void)ssc_captures;\n");
    write_entry_call(w, function);
    text_append(w->out, "}\n");
    add_definition(w->emitter,
                   (Definition){name, in_library(function->span) ? IN_LIBRARY_UNIT : IN_USERS_UNIT,
                                .declaration = signature, .body = w->out->bytes + start});
}

static void keep_out_of_line(Writer *w, Table *seen, const char *name, size_t length) {
    if (table_add(w->emitter->arena, seen, name, length))
        write_line(w, "SSC_OUT_OF_LINE(%.*s);", (int)length, name);
}

// The runtime's functions that a name or a template calls.
static void keep_spelling_out_of_line(Writer *w, Table *seen, const char *text) {
    for (const char *name = text; (name = strstr(name, "ssc_"));) {
        size_t length = name_length(name);
        if (name[length] == '(' || length == strlen(text)) keep_out_of_line(w, seen, name, length);
        name += length;
    }
}

static void keep_calls_out_of_line(Writer *w, Table *seen, const Ir *body) {
    IR_EACH (node, w->emitter->arena, body) {
        if (node->kind == IR_CALL && node->function->inlining == INLINE_ALWAYS) {
            const char *name = function_name(w, node->function);
            keep_out_of_line(w, seen, name, strlen(name));
        }
        if (node->kind == IR_SPELLED) {
            const char *inlined = node->spelled.builtin ? node->spelled.builtin->macro : NULL;
            keep_spelling_out_of_line(w, seen, inlined ? inlined : node->spelled.text);
        }
        if (ir_is_element(node)) keep_spelling_out_of_line(w, seen, "ssc_at"); // within SSC_AT
    }
}

void write_c_body(Writer *w, const Function *function) {
    if (function->inlining == UNOPTIMIZED) keep_calls_out_of_line(w, &(Table){0}, function->body);
    write_profile_opening(w, function);
    write_statements(w, function->body);
}

static void write_definition(Writer *w, const Function *function, const char *signature) {
    w->indent = 1;
    write_sections(w);
    text_append(w->out, "\n");
    mark_line(w, function->span);
    write_text(w, "%s {\n", signature);
    w->uses_site = false;
    EACH (parameter, function->parameters)
        write_entry_of_parameter(w, parameter);
    if (w->pass) write_line(w, "(void)ssc_pass;");
    open_locals(w);
    write_c_body(w, function);
    close_locals(w);
    if (function->has_site && !w->uses_site) write_line(w, "(void)site;");
    text_append(w->out, "}\n");
}

void write_c_function(Writer *w, const Function *function) {
    Emitter *emitter = w->emitter;
    Text *out = w->out, signature = {.arena = emitter->arena};
    w->out = &signature;
    write_c_signature(w, function);
    text_format(&emitter->prototypes, "%s;\n", signature.bytes);
    w->out = &emitter->entries;
    if (function->is_value) write_entry(w, function);
    w->out = out;
    size_t start = out->length;
    write_definition(w, function, signature.bytes);
    add_definition(emitter,
                   (Definition){function_name(w, function), home_of(w, function), signature.bytes,
                                out->bytes + start, .is_users = !in_library(function->span)});
}
