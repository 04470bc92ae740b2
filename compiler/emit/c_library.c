// What a library has in place of `main`: set-up, frame and shut-down, and its exports.
#include "emit/c_library.h"

static void write_forget(Writer *w) {
    const Lowered *lowered = w->emitter->lowered;
    text_append(w->out, "\nstatic void ssc_forget(void) {\n");
    if (lowered->globals.count) text_append(w->out, "    ssc_zero_bits(&state, sizeof state);\n");
    EACH (shader, lowered->shaders)
        write_text(w, "    %s.state = NULL;\n    %s.epoch = 0;\n", shader_name(w, shader),
                   shader_name(w, shader));
    text_append(w->out, "}\n");
}

bool may_draw(const Compilation *compilation) {
    StringList needs = compilation->needs;
    return needs.count > strings_contain(needs, "sound") + strings_contain(needs, "compute");
}

static void write_description(Library *library) {
    Writer *w = library->writer;
    Compilation *compilation = w->emitter->compilation;
    bool has_assets = compilation->program->assets.count > 0;
    if (has_assets) {
        compilation->asset_table = public_name(library, "embedded files", (Span){0});
        write_text(w, "\nextern const SscEmbeddedFile %s[];\n", compilation->asset_table);
    }
    text_append(w->out, "\nstatic SscLibrary ssc_library = {\n    .program = {");
    write_program_fields(w);
    if (has_assets) write_text(w, ", .files = %s", compilation->asset_table);
    write_text(w, "},\n    .gl = %s,\n    .forget = ssc_forget,\n};\n",
               may_draw(compilation) ? "&ssc_library_gl" : "NULL");
}

static void write_life_cycle(Library *library) {
    static const struct {
        const char *comment, *result, *name, *parameters, *body;
    } functions[] = {
        {"The last fault, as \"file:line:column: error: …\", or \"\" if the last call succeeded.",
         "const char *", "error", "void", "return ssc_library.error"},
        {"Runs the setup stage. `load` finds OpenGL's functions, as SDL_GL_GetProcAddress does.",
         "bool ", "setup", "void *(*load)(const char *name)",
         "return ssc_library_setup(&ssc_library, load)"},
        {"Runs the render stage, over what is in the current framebuffer and viewport.", "bool ",
         "frame", "double milliseconds", "return ssc_library_frame(&ssc_library, milliseconds)"},
        {"Deletes its GL objects and forgets its variables. It may then be set up again.", "void ",
         "shutdown", "void", "ssc_library_shutdown(&ssc_library)"},
    };
    for (int i = 0; i < COUNT_OF(functions); i++) {
        const char *name = public_name(library, functions[i].name, (Span){0});
        const char *signature = arena_format(library->types.arena, "%s%s(%s)", functions[i].result,
                                             name, functions[i].parameters);
        if (!i) library->error_name = name;
        text_format(&library->functions, "\n// %s\n%s;\n", functions[i].comment, signature);
        write_text(library->writer, "\n%s {\n    %s;\n}\n", signature, functions[i].body);
    }
}

static void write_exports(Library *library) {
    const Program *program = library->writer->emitter->lowered->program;
    const char *heading =
        "\n// A text or array that one of these gives is valid until the next call.\n";
    EACH (type, program->exported_types) {
        if (check_exported_type(library, type, true, type->span)) public_type(library, type);
    }
    EACH (function, program->functions) {
        if (!function->is_exported) continue;
        text_append(&library->functions, heading);
        heading = "";
        write_export(library, function);
    }
}

void write_library(Writer *w) {
    Emitter *emitter = w->emitter;
    Text empty = {.arena = emitter->arena};
    Text code = empty;
    Text *out = w->out;
    Library library = {
        .writer = w, .stem = program_name(emitter), .types = empty, .functions = empty};
    library.type_names =
        NEW_ARRAY(emitter->arena, const char *, emitter->lowered->program->types.all.count);
    w->out = &code;
    write_forget(w);
    write_description(&library);
    write_life_cycle(&library);
    write_exports(&library);

    // The types are repeated here, so that the C file builds wherever its header is put.
    w->out = out;
    write_text(w, "\n#include <ssc/library.h>\n%s%s", text_string(&library.types), code.bytes);
    emitter->compilation->header = header_text(&library);
}
