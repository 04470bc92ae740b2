// Refreshes and runs keep what they read from steady variables until the *epoch* ends. That is safe
// by one rule, which this pass makes true: each write to such a variable is followed at once by an
// IR_CHANGED, which starts a new epoch and closes the open batch. The runtime does the same for the
// built-ins that it writes.
#include "opt/announce.h"

#include "analyze/effects.h"
#include "ir/walk.h"
#include "opt/draw_loops.h"
#include "opt/opt.h"

bool *read_by_refreshes(const Lowered *lowered, const Analysis *analysis) {
    const Program *program = lowered->program;
    bool *is_read = NEW_ARRAY(program->arena, bool, program->variable_count);
    bool *is_listed = NEW_ARRAY(program->arena, bool, program->function_count);
    FunctionList readers = {0};
    EACH (shader, lowered->shaders)
        if (shader->refresh) PUSH(program->arena, readers, shader->refresh);
    EACH (reader, readers) {
        IR_EACH (node, program->arena, reader->body) {
            if (!(node->effects & EFFECT_READS_OUTER)) IR_SKIP(node);
            if (node->kind == IR_VARIABLE && node->effects)
                is_read[node->variable->id] = variable_facts(analysis, node->variable)->is_steady;
            if (node->kind != IR_CALL || !node->function->body || is_listed[node->function->id])
                continue;
            is_listed[node->function->id] = true;
            PUSH(program->arena, readers, node->function);
        }
    }
    return is_read;
}

typedef struct {
    Program *program;
    const bool *is_relied_on; // by id
    int count;                // of announcements
} Announcer;

static void announce(Announcer *a, Ir *block, Variable *variable) {
    if (!variable || !a->is_relied_on[variable->id]) return;
    Ir *changed = ir_create(a->program, IR_CHANGED, a->program->types.unit, (Span){0});
    changed->variable = variable;
    ir_add(a->program, block, changed);
    a->count++;
}

static void add_with_announcements(Announcer *a, Ir *block, Ir *statement) {
    ir_add(a->program, block, statement);
    IR_EACH (node, a->program->arena, statement) {
        announce(a, block, ir_written_variable(node));
        if (node->kind == IR_BLOCK || !(node->effects & EFFECT_ACTS)) IR_SKIP(node);
    }
}

static void announce_in(Announcer *a, const Function *function) {
    IR_EACH_UP (block, a->program->arena, function->body) {
        if (block->kind != IR_BLOCK) continue;
        IrList statements = block->operands;
        block->operands = (IrList){0};
        for (int i = 0; block == function->body && i < function->parameters.count; i++)
            announce(a, block, function->parameters.items[i]);
        EACH (statement, statements)
            add_with_announcements(a, block, statement);
    }
}

void announce_changes(Compilation *compilation) {
    const Lowered *lowered = compilation->lowered;
    if (!lowered->shaders.count) return;
    assert(compilation->draw_loops); // a run that came later would rely on more
    bool *is_relied_on = read_by_refreshes(lowered, compilation->analysis);
    EACH (loop, compilation->draw_loops->all)
        EACH (variable, loop->assumed_steady)
            is_relied_on[variable->id] = true;
    EACH (function, lowered->functions) {
        Announcer announcer = {.program = lowered->program, .is_relied_on = is_relied_on};
        announce_in(&announcer, function);
        if (announcer.count) update_effects(lowered->program, function, function->body);
    }
}
