// The sections of a long function, and the struct `locals` through which they share its variables.
#include "emit/c.h"

static const char *locals_type(Writer *w) {
    return arena_format(w->emitter->arena, "struct locals_%s", function_name(w, w->function));
}

void write_section_call(Writer *w, const Function *section) {
    write_line(w, "%s(%s);", function_name(w, section), w->function->shared.count ? "locals" : "");
}

static void write_locals_type(Writer *w) {
    write_text(w, "\n%s {\n", locals_type(w));
    EACH (variable, w->function->shared) {
        text_append(w->out, "    ");
        write_declaration(w, c_held_type(w, variable), variable_name(w, variable));
        text_append(w->out, ";\n");
    }
    text_append(w->out, "};\n");
}

static void write_section(Writer *w, const Function *section) {
    Emitter *emitter = w->emitter;
    bool has_locals = w->function->shared.count;
    const char *name = arena_format(emitter->arena, "%s section", w->function->name);
    emitter->functions[section->id] =
        lasting_name(emitter, "fn_", name, function_trait(emitter, w->function));
    write_text(w, "\n%svoid %s(", c_qualifiers(section, IN_EACH_UNIT), function_name(w, section));
    if (has_locals)
        write_text(w, "%s *%slocals) {\n    (void)locals;\n", locals_type(w),
                   w->function->lends_shared ? "" : "restrict ");
    else
        text_append(w->out, "void) {\n");
    write_c_body(w, section);
    text_append(w->out, "}\n");
}

static void set_in_locals(Writer *w, bool is_in_locals) {
    EACH (variable, w->function->shared)
        w->emitter->variables[variable->id].is_in_locals = is_in_locals;
}

void write_sections(Writer *w) {
    const Function *function = w->function;
    if (function->shared.count) write_locals_type(w);
    set_in_locals(w, true);
    EACH (section, function->sections)
        write_section(w, section);
    set_in_locals(w, false);
}

// From here to `close_locals`, the shared variables are named as members.
void open_locals(Writer *w) {
    const Function *function = w->function;
    if (!function->shared.count) return;
    write_line(w, "%s locals[1];", locals_type(w));
    set_in_locals(w, true);
    const VariableList given[] = {w->function->parameters, function->captures};
    for (int i = 0; i < COUNT_OF(given); i++)
        EACH (variable, given[i]) {
            if (!w->emitter->variables[variable->id].is_in_locals) continue;
            write_line(w, "%s = %s;", variable_name(w, variable),
                       w->emitter->variables[variable->id].name);
        }
}

void close_locals(Writer *w) {
    set_in_locals(w, false);
}
