// The stages in which each line runs. A function runs wherever it is called or made.
#include "explain/notes.h"

typedef struct {
    const Function *function;
    uintptr_t runs;
} Visit;

typedef struct {
    Notes *notes;
    Table seen;
    LIST(Visit) visits;
} Search;

static Runs stage_of(const Function *function, Runs around) {
    switch (function->kind) {
    case FUNCTION_RENDER: return RUNS_IN_RENDER;
    case FUNCTION_VERTEX: return RUNS_IN_VERTEX;
    case FUNCTION_FRAGMENT: return RUNS_IN_FRAGMENT;
    case FUNCTION_SHADER_CODE: return RUNS_WHERE_SPLICED;
    default: return around;
    }
}

static void visit_later(Search *search, const Function *function, Runs around) {
    Visit visit = {function, stage_of(function, around)};
    Arena *arena = search->notes->arena;
    if (function->body && table_add(arena, &search->seen, &visit, sizeof visit))
        PUSH(arena, search->visits, visit);
}

static bool names_function(const Ir *node) {
    return node->kind == IR_CALL || node->kind == IR_FUNCTION || node->kind == IR_VERTEX ||
           node->kind == IR_FRAGMENT || node->kind == IR_SHADER_CODE;
}

static void mark_lines(Search *search, const Ir *node, Runs runs) {
    if (node->is_loop_element) return; // its operands stand at the loop's head
    bool is_work = node->kind != IR_BLOCK && node->kind != IR_ZERO && node->kind != IR_FRAGMENT;
    Line *line = is_work ? line_at(search->notes, node->span) : NULL;
    if (line) line->runs |= runs;
    if (names_function(node)) visit_later(search, node->function, runs);
    EACH (operand, node->operands)
        mark_lines(search, operand, runs);
}

void note_stages(Notes *notes) {
    Search search = {.notes = notes};
    const Program *program = notes->compilation->program;
    visit_later(&search, program->setup, RUNS_IN_SETUP);
    EACH (function, program->functions) {
        if (function->is_exported) visit_later(&search, function, RUNS_WHEN_CALLED);
    }
    EACH (visit, search.visits)
        mark_lines(&search, visit.function->body, (Runs)visit.runs);
}
