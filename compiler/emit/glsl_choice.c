// Open code that the host chooses among. Each choice is a macro, which the runtime defines.
#include "emit/emitter.h"
#include "ir/walk.h"

static const char *macro_of(const Writer *w, const Ir *choice) {
    return interface_name(w, ir_operand(choice, 0)->input);
}

void write_choice(Writer *w, const Ir *choice) {
    int count = choice->operands.count;
    for (int i = 1; i < count; i += 2) {
        if (i + 2 < count)
            write_text(w, "#%s %s == %d\n", i == 1 ? "if" : "elif", macro_of(w, choice),
                       ir_operand(choice, i)->integer);
        else if (i > 1)
            text_append(w->out, "#else\n");
        write_statements(w, ir_operand(choice, i + 1));
    }
    if (count > 3) text_append(w->out, "#endif\n");
}

// What must hold for the node that a walk is at to be compiled. Empty if it always is.
static const char *test_for(const Writer *w, const IrWalk *walk) {
    Text test = {.arena = w->emitter->arena};
    for (const IrStep *step = walk->path + 1; step < walk->top; step++) {
        if (step->node->kind != IR_CHOOSE) continue;
        int branch = step->next - 1;
        bool is_last = step->next == step->node->operands.count;
        for (int i = is_last ? 1 : branch - 1; i < branch - is_last; i += 2)
            text_format(&test, "%s%s %s %d", test.length ? " && " : "", macro_of(w, step->node),
                        is_last ? "!=" : "==", ir_operand(step->node, i)->integer);
    }
    return text_string(&test);
}

// Returns false at a read that no choice guards.
static bool add_tests(const Writer *w, const Function *reader, const Varying *varying,
                      StringList *tests) {
    IR_EACH (node, w->emitter->arena, reader->body) {
        if (node->kind != IR_VARYING || node->varying != varying) continue;
        const char *test = test_for(w, node_walk);
        if (!*test) return false;
        if (!strings_contain(*tests, test)) PUSH(w->emitter->arena, *tests, test);
    }
    return true;
}

// One of these must hold for the varying to be read. There are none if it always is.
static StringList tests_for_reading(const Writer *w, const Shader *shader, const Varying *varying) {
    const ShaderCode *code = &shader->code[STAGE_FRAGMENT];
    StringList tests = {0};
    bool is_guarded = false;
    EACH (input, shader->inputs)
        is_guarded |= input->kind == INPUT_CHOICE;
    is_guarded = is_guarded && add_tests(w, code->main, varying, &tests);
    EACH (helper, code->helpers)
        is_guarded = is_guarded && add_tests(w, helper, varying, &tests);
    return is_guarded ? tests : (StringList){0};
}

// An array that only unchosen code names may be too short. Not every driver sees that it is unused.
void write_sending(Writer *w, const Shader *shader, const Ir *assignment) {
    StringList tests = tests_for_reading(w, shader, ir_operand(assignment, 0)->varying);
    for (int i = 0; i < tests.count; i++)
        write_text(w, "%s%s%s", i ? " || " : "#if ", tests.items[i],
                   i + 1 < tests.count ? "" : "\n");
    write_statement(w, assignment);
    if (tests.count) text_append(w->out, "#endif\n");
}
