// Where a variable is in C: in the block of setup variables, in a local, or behind a pointer.
#include "emit/c.h"

static bool is_ref(const Variable *variable) {
    return variable->is_inout && variable->home && variable->home->takes_refs;
}

// Whether the function being written holds a pointer to it.
static bool is_behind_pointer(const Writer *w, const Variable *variable) {
    if (variable->is_global || variable->builtin) return false;
    bool is_shared = variable->is_mutated && variable->home != w->function;
    return variable->is_inout || variable->is_boxed || is_shared;
}

static void write_ref_use(Writer *w, const Ir *use) {
    write_text(w, "(*(%s *)ssc_ref_%s(%s, ", c_type(w, use->type),
               use->is_written ? "write" : "read", variable_name(w, use->variable));
    write_site(w, use->span);
    text_append(w->out, "))");
}

const char *global_name(Writer *w, const Variable *variable) {
    const char *name = variable_name(w, variable);
    return w->emitter->is_split ? name : arena_format(w->emitter->arena, "state.%s", name);
}

// They are one struct, unless the program is split: then a new one would change every unit. Under
// live reload each is a pointer.
void write_globals(Writer *w, VariableList globals) {
    if (!globals.count) return;
    bool is_split = w->emitter->is_split;
    if (!is_split) text_append(w->out, "\nstatic struct {\n");
    EACH (variable, globals) {
        const char *type = c_type(w, variable->type), *name = variable_name(w, variable);
        if (w->emitter->compilation->live) type = arena_format(w->emitter->arena, "%s *", type);
        if (is_split) {
            start_datum(w, name, "%s %s", type, name);
            end_datum(w);
        } else {
            text_append(w->out, "    ");
            write_declaration(w, type, name);
            text_append(w->out, ";\n");
        }
    }
    if (!is_split) text_append(w->out, "} state;\n");
}

void write_variable(Writer *w, const Ir *use) {
    Variable *variable = use->variable;
    if (variable->builtin)
        text_append(w->out, variable->builtin->c);
    else if (variable->is_global)
        write_text(w, w->emitter->compilation->live ? "(*%s)" : "%s", global_name(w, variable));
    else if (is_ref(variable))
        write_ref_use(w, use);
    else
        write_text(w, is_behind_pointer(w, variable) ? "(*%s)" : "%s", variable_name(w, variable));
}

static void write_lender(Writer *w, Ir *place) {
    const Ir *root = ir_place_root(place);
    if (root->kind == IR_INDEX)
        write_expression(w, ir_operand(root, 0), BINDS_ANYHOW);
    else if (root->kind == IR_VARIABLE && is_ref(root->variable))
        write_text(w, "%s.array", variable_name(w, root->variable));
    else
        text_append(w->out, "NULL");
}

void write_address(Writer *w, const Ir *node) {
    Ir *place = ir_operand(node, 0);
    assert(place->kind != IR_SWIZZLE); // the checker lends a copy of a vector's part
    if (node->integer) {
        text_append(w->out, "ssc_ref(");
        write_lender(w, place);
        text_append(w->out, ", ");
    }
    text_append(w->out, "&");
    write_expression(w, place, BINDS_POSTFIX);
    if (node->integer) text_append(w->out, ")");
}

// As an inner function takes it: what can change is shared through a pointer.
const char *c_passed_type(Writer *w, const Variable *variable) {
    if (is_ref(variable)) return "SscRef";
    const char *type = c_type(w, variable->type);
    if (!variable->is_inout && !variable->is_mutated) return type;
    return arena_format(w->emitter->arena, "%s *", type);
}

const char *c_held_type(Writer *w, const Variable *variable) {
    return is_behind_pointer(w, variable) ? c_passed_type(w, variable) : c_type(w, variable->type);
}

void write_capture(Writer *w, Variable *variable) {
    bool needs_address = variable->is_mutated && !is_behind_pointer(w, variable);
    write_text(w, "%s%s", needs_address ? "&" : "", variable_name(w, variable));
}

static void start_box(Writer *w, Variable *variable) {
    const char *name = variable_name(w, variable);
    const char *type =
        w->emitter->variables[variable->id].is_in_locals ? "" : c_passed_type(w, variable);
    write_line(w, "%s%s = ssc_allocate(sizeof *%s);", type, name, name);
}

static void allow_unused(Writer *w, Variable *variable) {
    // A pass's own array is a struct, so to C a write to its element is no use of it.
    bool is_local_array = w->pass && variable->type->kind == TYPE_ARRAY;
    if (!variable->is_read || is_local_array)
        write_line(w, "(void)%s;", variable_name(w, variable));
}

void write_c_let(Writer *w, const Ir *node) {
    Variable *variable = node->variable;
    if (variable->is_boxed) start_box(w, variable);
    if (variable->is_global || variable->is_static || variable->is_boxed ||
        w->emitter->variables[variable->id].is_in_locals) {
        if (!node->operands.count) return;
        Program *program = w->emitter->lowered->program;
        Ir *place = ir_variable(program, variable, node->span);
        write_statement(
            w, ir_binary(program, IR_ASSIGN, node->type, node->span, place, ir_operand(node, 0)));
    } else {
        write_statement(w, node);
        allow_unused(w, variable);
    }
}

const char *c_parameter_name(Writer *w, Variable *parameter) {
    const char *name = variable_name(w, parameter);
    return parameter->is_boxed ? arena_format(w->emitter->arena, "a_%s", name) : name;
}

void write_entry_of_parameter(Writer *w, Variable *parameter) {
    allow_unused(w, parameter);
    if (!parameter->is_boxed) return;
    start_box(w, parameter);
    write_line(w, "*%s = %s;", variable_name(w, parameter), c_parameter_name(w, parameter));
}
