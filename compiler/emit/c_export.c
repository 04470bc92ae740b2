// An exported function. The C caller's arguments go into a struct, and a second function takes
// them from there under the runtime's protection, so that converting them may fault too.

#include "emit/c_library.h"

typedef struct {
    Library *library;
    Table names;
    Text parameters, fields, initializers; // of the public function and its struct
    Text before, arguments, after;         // of the protected call
} Export;

static bool is_passable(const Type *type, bool is_inout) {
    if (is_inout) return is_plain_for_c(type);
    return type->kind == TYPE_STRING ||
           is_plain_for_c(type->kind == TYPE_ARRAY ? type->element : type);
}

bool check_exported_type(Library *library, const Type *type, bool is_inout, Span span) {
    if (is_passable(type, is_inout)) return true;
    Emitter *emitter = library->writer->emitter;
    Diagnostics *diagnostics = &emitter->compilation->diagnostics;
    Diagnostic *error = report(diagnostics, span, "%s`%s` cannot be exported to C",
                               is_inout ? "inout " : "", type_describe(emitter->arena, type));
    report_help(diagnostics, error,
                "C can take numbers, vectors, matrices and records of them; and as a plain "
                "parameter or a result, a String or an array of those");
    return false;
}

// Adds a parameter of the public function, and returns how the protected call reads it.
static const char *add_public(Export *export, const char *type, const char *pointer,
                              const char *name) {
    Emitter *emitter = export->library->writer->emitter;
    name = unique_name(emitter, &export->names, "", name);
    const char *comma = export->parameters.length ? ", " : "";
    text_format(&export->parameters, "%s%s %s%s", comma, type, pointer, name);
    text_format(&export->fields, "    %s %s%s;\n", type, pointer, name);
    text_format(&export->initializers, "%s%s", comma, name);
    return arena_format(emitter->arena, "call->%s", name);
}

static const char *constant(Export *export, const Type *type) {
    return arena_format(export->fields.arena, "const %s", public_type(export->library, type));
}

static void pass_array(Export *export, const Variable *parameter) {
    Writer *w = export->library->writer;
    const Type *element = parameter->type->element;
    const char *items = add_public(export, constant(export, element), "*", parameter->name);
    const char *count = add_public(export, "size_t", "",
                                   arena_format(w->emitter->arena, "%s count", parameter->name));
    text_format(&export->before, "ssc_library_array(%s, %s, %s, NULL);\n", c_descriptor(w, element),
                items, count);
}

static void pass_plain(Export *export, const Variable *parameter, const char *local) {
    const char *type = public_type(export->library, parameter->type);
    const char *given = add_public(export, type, parameter->is_inout ? "*" : "", parameter->name);
    text_format(&export->before, "{0};\n    ssc_copy_bits(&%s, %s%s, sizeof %s);\n", local,
                parameter->is_inout ? "" : "&", given, local);
    if (type_holds(parameter->type, TYPE_ENUM))
        text_format(&export->before, "    ssc_library_accept(%s, &%s);\n",
                    c_descriptor(export->library->writer, parameter->type), local);
    if (parameter->is_inout)
        text_format(&export->after, "    ssc_copy_bits(%s, &%s, sizeof %s);\n", given, local,
                    local);
}

static void pass(Export *export, const Function *function, const Variable *parameter) {
    Writer *w = export->library->writer;
    const char *local = arena_format(w->emitter->arena, "argument%d", parameter->index + 1);
    text_format(&export->before, "    %s %s = ", c_type(w, parameter->type), local);
    if (parameter->type->kind == TYPE_STRING)
        text_format(&export->before, "ssc_string_from_c(%s);\n",
                    add_public(export, "const char", "*", parameter->name));
    else if (parameter->type->kind == TYPE_ARRAY)
        pass_array(export, parameter);
    else
        pass_plain(export, parameter, local);
    const char *form = !parameter->is_inout   ? "%s%s"
                       : function->takes_refs ? "%sssc_ref(NULL, &%s)"
                                              : "%s&%s";
    text_format(&export->arguments, form, export->arguments.length ? ", " : "", local);
}

static void give_result(Export *export, const Type *type) {
    Text *after = &export->after;
    if (type->kind == TYPE_STRING) {
        const char *text = add_public(export, "const char", "**", "result");
        text_format(after, "    ssc_library.lent = *%s = ssc_string_to_c(result);\n", text);
    } else if (type->kind == TYPE_ARRAY) {
        const char *items = add_public(export, constant(export, type->element), "**", "result");
        const char *count = add_public(export, "size_t", "*", "result count");
        text_format(after, "    ssc_library.lent = *%s = ssc_items(result);\n", items);
        text_format(after, "    *%s = (size_t)result->count;\n", count);
    } else {
        const char *place = add_public(export, public_type(export->library, type), "*", "result");
        text_format(after, "    ssc_copy_bits(%s, &result, sizeof result);\n", place);
    }
}

static void write_protected_call(Export *export, const Function *function) {
    Writer *w = export->library->writer;
    const char *name = function_name(w, function);
    if (export->fields.length)
        write_text(w, "\nstruct call_%s {\n%s};\n", name, export->fields.bytes);
    write_text(w, "\nstatic void entry_%s_from_c(void *arguments) {\n", name);
    if (export->fields.length)
        write_text(w, "    const struct call_%s *call = arguments;\n", name);
    else
        text_append(w->out, "    (void)arguments;\n");
    write_text(w, "%s    ", text_string(&export->before));
    if (!type_is_empty(function->result))
        write_text(w, "%s result = ", c_type(w, function->result));
    write_text(w, "%s(%s);\n%s}\n", name, text_string(&export->arguments),
               text_string(&export->after));
}

static void write_public_function(Export *export, const Function *source) {
    Library *library = export->library;
    Writer *w = library->writer;
    const char *inner = function_name(w, w->emitter->lowered->on_host[source->id]);
    const char *signature = arena_format(
        w->emitter->arena, "bool %s(%s)", public_name(library, source->name, source->span),
        export->parameters.length ? export->parameters.bytes : "void");
    text_format(&library->functions, "%s;\n", signature);
    write_text(w, "\n%s {\n    return ssc_library_call(&ssc_library, entry_%s_from_c, ", signature,
               inner);
    if (export->fields.length)
        write_text(w, "&(struct call_%s){%s}", inner, export->initializers.bytes);
    else
        text_append(w->out, "NULL");
    // Any read of an array may bring it back from the GPU.
    bool uses_gpu = (source->effects & EFFECT_USES_GPU) ||
                    strings_contain(w->emitter->compilation->needs, "compute");
    write_text(w, ", %s);\n}\n", uses_gpu ? "true" : "false");
}

void write_export(Library *library, const Function *source) {
    const Function *function = library->writer->emitter->lowered->on_host[source->id];
    bool has_result = !type_is_empty(function->result);
    bool is_sound =
        !has_result || check_exported_type(library, function->result, false, function->span);
    EACH (parameter, function->parameters)
        is_sound &=
            check_exported_type(library, parameter->type, parameter->is_inout, parameter->span);
    if (!is_sound) return;

    Text empty = {.arena = library->types.arena};
    Export export = {library, {0}, empty, empty, empty, empty, empty, empty};
    EACH (parameter, function->parameters)
        pass(&export, function, parameter);
    if (has_result) give_result(&export, function->result);
    write_protected_call(&export, function);
    write_public_function(&export, source);
}
