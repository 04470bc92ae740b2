// The stages in which each line runs. A function runs wherever it is called or made.
#include "explain/notes.h"
#include "ir/kinds.h"
#include "ir/walk.h"

typedef struct {
    const Function *function;
    uintptr_t runs;
} Visit;

typedef struct {
    Notes *notes;
    Table seen;
    LIST(Visit) visits;
} Search;

static unsigned stage_of(const Function *function, unsigned around) {
    if (function->kind == FUNCTION_SHADER) return stage_set(function->stage);
    return function->kind == FUNCTION_RENDER ? RUNS_IN_RENDER : around;
}

static void visit_later(Search *search, const Function *function, unsigned around) {
    Visit visit = {function, stage_of(function, around)};
    Arena *arena = search->notes->arena;
    if (function->body && table_add(arena, &search->seen, &visit, sizeof visit))
        PUSH(arena, search->visits, visit);
}

static void mark_lines(Search *search, const Ir *body, unsigned runs) {
    IR_EACH (node, search->notes->arena, body) {
        if (node->is_loop_element) IR_SKIP(node); // its operands stand at the loop's head
        bool is_work = node->kind != IR_BLOCK && node->kind != IR_ZERO &&
                       node->kind != IR_NEXT_STAGE && !node->is_loop_element;
        Line *line = is_work ? line_at(search->notes, node->span) : NULL;
        if (line) line->runs |= runs;
        if (ir_kinds[node->kind].payload == HOLDS_FUNCTION)
            visit_later(search, node->function, runs);
    }
}

void note_stages(Notes *notes) {
    Search search = {.notes = notes};
    const Program *program = notes->compilation->program;
    visit_later(&search, program->setup, RUNS_IN_SETUP);
    EACH (function, program->functions) {
        if (function->is_exported) visit_later(&search, function, RUNS_WHEN_CALLED);
    }
    EACH (visit, search.visits)
        mark_lines(&search, visit.function->body, (unsigned)visit.runs);
}
