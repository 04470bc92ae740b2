// Calls into the user's C. Their headers and the wrappers come last in the file, where the
// headers' macros and names can no longer disturb generated code.

#include "base/path.h"
#include "emit/c.h"

// The `T` of a result `T?`, which is None for NULL; or else the result itself.
static const Type *present_type(const Type *result) {
    bool is_option = result->kind == TYPE_ENUM && result->fields.count == 2;
    return is_option ? result->fields.items[1].type : result;
}

static bool is_passed_whole(const Type *type) {
    return type_is_aggregate(type) || type->size;
}

static const char *foreign_type(Writer *w, const Type *type, bool is_inout) {
    if (is_inout || type->kind == TYPE_ARRAY) return "void *";
    return type->kind == TYPE_STRING ? "const char *" : c_result_type(w, type);
}

static void write_foreign_type(Writer *w, const Function *function, const char *declarator) {
    write_text(w, "%s %s(", foreign_type(w, present_type(function->result), false), declarator);
    const char *separator = "";
    EACH (parameter, function->parameters) {
        write_text(w, "%s%s", separator, foreign_type(w, parameter->type, parameter->is_inout));
        separator = ", ";
    }
    text_append(w->out, function->parameters.count ? ")" : "void)");
}

static bool has_header(const Program *program, const Function *function) {
    EACH (foreign, program->foreign) {
        if (foreign.kind == FOREIGN_HEADER && foreign.span.source == function->span.source)
            return true;
    }
    return false;
}

static void declare_foreign(Writer *w, const Function *function) {
    const char *name = function->builtin->c;
    text_append(w->out, "    extern ");
    if (function->builtin->is_variable)
        write_text(w, "%s %s", foreign_type(w, present_type(function->result), false), name);
    else
        write_foreign_type(w, function, name);
    text_append(w->out, ";");
}

// A struct has a name of its own in the header, so such a function is called by its layout.
static void write_callee(Writer *w, const Function *function) {
    bool by_layout = is_passed_whole(present_type(function->result));
    EACH (parameter, function->parameters)
        by_layout |= !parameter->is_inout && is_passed_whole(parameter->type);
    if (!by_layout) {
        text_append(w->out, function->builtin->c);
        return;
    }
    text_append(w->out, "((");
    write_foreign_type(w, function, "(*)");
    write_text(w, ")ssc_any_function((void (*)(void))%s))", function->builtin->c);
}

static void write_argument(Writer *w, Variable *parameter) {
    const char *name = variable_name(w, parameter);
    const Type *type = parameter->type;
    if (parameter->is_inout)
        write_text(w, "(void *)%s", name);
    else if (type->kind == TYPE_STRING)
        write_text(w, "(void *)ssc_string_to_c(%s)", name);
    else if (type->kind == TYPE_ARRAY)
        write_text(w, type->element->kind == TYPE_STRING ? "ssc_lend_strings(%s)" : "ssc_lend(%s)",
                   name);
    else
        text_append(w->out, name);
}

static void write_foreign_call(Writer *w, const Function *function) {
    if (function->builtin->is_variable) {
        text_append(w->out, function->builtin->c);
        return;
    }
    write_callee(w, function);
    text_append(w->out, "(");
    for (int i = 0; i < function->parameters.count; i++) {
        if (i) text_append(w->out, ", ");
        write_argument(w, function->parameters.items[i]);
    }
    text_append(w->out, ")");
}

static void write_return(Writer *w, const Type *result) {
    const Type *present = present_type(result);
    const char *value =
        present->kind == TYPE_STRING ? "ssc_string_from_c(ssc_result)" : "ssc_result";
    if (present == result)
        write_text(w, " return %s;", value);
    else
        write_text(w, " return ssc_result ? (%s){1, %s} : (%s){0};", c_type(w, result), value,
                   c_type(w, result));
}

// All on one line, so that the C compiler's complaints name the declaration's line.
static void write_wrapper(Writer *w, const Function *function) {
    const Type *result = present_type(function->result);
    EACH (parameter, function->parameters)
        parameter->name = arena_format(w->emitter->arena, "argument %d", parameter->index + 1);
    w->function = function;
    w->marked_source = NULL;
    mark_line(w, function->span);
    size_t signature = w->out->length;
    write_c_signature(w, function);
    text_format(&w->emitter->prototypes, "%s;\n", w->out->bytes + signature);
    add_definition(w->emitter, (Definition){function_name(w, function), IN_FOREIGN_UNIT,
                                            .declaration = w->out->bytes + signature});
    text_append(w->out, " { (void)site; ");
    if (!has_header(w->emitter->lowered->program, function)) declare_foreign(w, function);
    if (!type_is_empty(result)) {
        const char *type = foreign_type(w, result, false);
        bool is_pointer = result->kind == TYPE_STRING || result->kind == TYPE_HANDLE;
        write_text(w, " %s ssc_result = %s", type, is_pointer ? "(void *)" : "");
    }
    write_foreign_call(w, function);
    text_append(w->out, ";");
    if (!type_is_empty(result)) write_return(w, function->result);
    text_append(w->out, " }\n");
}

// #include has no escapes. A line that is continued between `??` keeps them from starting a
// trigraph.
static void write_header_name(Writer *w, const char *path, const char *marks) {
    write_text(w, "#include %c", marks[0]);
    for (const char *at = path; *at; at++)
        write_text(w, "%c%s", *at, at[0] == '?' && at[1] == '?' ? "\\\n" : "");
    write_text(w, "%c\n", marks[1]);
}

static void write_include(Writer *w, const Foreign *header) {
    Emitter *emitter = w->emitter;
    const char *source = header->span.source->path;
    bool is_beside = path_is_relative_to_file(header->name);
    int folder_length = is_beside ? (int)(path_name(source) - source) : 0;
    const char *path = arena_format(emitter->arena, "%.*s%s", folder_length, source, header->name);
    const char *marks = is_beside && !strchr(path, '"') ? "\"\"" : "<>";
    if (strchr(path, marks[1]) || strpbrk(path, "\r\n")) {
        Diagnostics *diagnostics = &emitter->compilation->diagnostics;
        report_help(diagnostics,
                    report(diagnostics, header->span, "C cannot name this file's folder"),
                    "rename the folder, or run ssc from inside it");
    }
    w->marked_source = NULL;
    mark_line(w, header->span);
    write_header_name(w, path, marks);
}

void write_externs(Writer *w) {
    const Lowered *lowered = w->emitter->lowered;
    size_t start = w->out->length;
    w->function = lowered->setup;
    w->marks_lines = true;
    EACH (foreign, lowered->program->foreign) {
        if (foreign.kind == FOREIGN_HEADER) write_include(w, &foreign);
    }
    EACH (function, lowered->externs)
        write_wrapper(w, function);
    add_definition(w->emitter,
                   (Definition){"extern", IN_FOREIGN_UNIT, .body = w->out->bytes + start});
}
