// What a `for` on the host does to `a[i]` is settled before it, where that can be done: the bounds
// check, and the note that the GPU's copy of `a` is out of date. That leaves the body plain enough
// for the C compiler to vectorize.
#include "analyze/effects.h"
#include "ir/lowered.h"
#include "ir/walk.h"
#include "opt/opt.h"

// A loop that is written twice, with and without checks, must be small.
enum { LARGEST_COPIED_BODY = 250, MOST_WALKED_ARRAYS = 8 };

// A loop looks into only so many levels of inner loops, or each level would read all the others.
enum { DEEPEST_SURVEY = 4 };

// An array that a loop indexes by its own variable.
typedef struct {
    Ir *path; // a variable from outside that never changes, or a field of one
    IrList elements;
    bool is_always_written; // and watched
    bool may_be_away;
} WalkedArray;

typedef struct {
    Ir *loop;
    WalkedArray arrays[MOST_WALKED_ARRAYS];
    int count;
} Survey;

typedef struct {
    Program *program;
    const Ir **declared_in; // by a variable's id, the latest loop that was seen to declare it
    bool has_changed;
} Hoister;

static bool is_same_path(const Ir *a, const Ir *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == IR_VARIABLE) return a->variable == b->variable;
    return a->kind == IR_FIELD && a->integer == b->integer &&
           is_same_path(ir_operand(a, 0), ir_operand(b, 0));
}

static bool is_fixed_path(const Hoister *h, const Ir *path, const Ir *loop) {
    while (path->kind == IR_FIELD)
        path = ir_operand(path, 0);
    if (path->kind != IR_VARIABLE) return false;
    const Variable *root = path->variable;
    return !root->is_mutated && !root->is_inout && !root->builtin &&
           h->declared_in[root->id] != loop;
}

// NULL unless it is `a[i]` of an array that the survey has room for.
static WalkedArray *array_of(const Hoister *h, Survey *survey, const Ir *node) {
    if (!ir_is_element(node)) return NULL;
    Ir *path = ir_operand(node, 0), *index = ir_operand(node, 1);
    if (index->kind != IR_VARIABLE || index->variable != survey->loop->variable) return NULL;
    for (int i = 0; i < survey->count; i++)
        if (is_same_path(survey->arrays[i].path, path)) return &survey->arrays[i];
    if (survey->count == MOST_WALKED_ARRAYS || !is_fixed_path(h, path, survey->loop)) return NULL;
    survey->arrays[survey->count] = (WalkedArray){.path = path};
    return &survey->arrays[survey->count++];
}

static void survey_code(Hoister *h, Survey *survey, const Ir *code, int depth) {
    IR_EACH (node, h->program->arena, code) {
        if (node->kind == IR_LET) h->declared_in[node->variable->id] = survey->loop;
        WalkedArray *array = array_of(h, survey, node);
        if (array) PUSH(h->program->arena, array->elements, node);
        if (array) array->may_be_away |= node->may_be_away;
        if (!ir_is_loop(node) || node == code) continue;
        if (depth < DEEPEST_SURVEY) survey_code(h, survey, node, depth + 1);
        IR_SKIP(node);
    }
}

static Survey survey_loop(Hoister *h, Ir *loop) {
    Survey survey = {.loop = loop};
    survey_code(h, &survey, LAST(loop->operands), 0);
    EACH (statement, LAST(loop->operands)->operands) {
        const Ir *root =
            statement->kind == IR_ASSIGN ? ir_place_root(ir_operand(statement, 0)) : NULL;
        WalkedArray *array = root && root->is_watched ? array_of(h, &survey, root) : NULL;
        if (array) array->is_always_written = true;
    }
    return survey;
}

// Adds to the block what must come before the loop, now that the array is known to be long enough.
static void settle(Hoister *h, Ir *block, const Ir *loop, const WalkedArray *array) {
    bool may_upload_or_leave = loop->effects & (EFFECT_DRAWS | EFFECT_USES_GPU | EFFECT_JUMPS);
    assert(!(LAST(loop->operands)->effects & EFFECT_RESIZES));
    bool is_brought = array->may_be_away && !(loop->effects & EFFECT_COMPUTES);
    bool is_touched = array->is_always_written && !may_upload_or_leave;
    EACH (element, array->elements) {
        element->is_checked = false;
        element->is_watched &= !is_touched;
        element->may_be_away &= !is_brought;
    }
    h->has_changed = true;
    if (is_brought)
        ir_add(h->program, block,
               ir_host_call(h->program, &bring_array, h->program->types.unit, loop->span,
                            array->path));
    if (!is_touched) return;
    Ir *touch = ir_binary(h->program, IR_TOUCH, h->program->types.unit, loop->span, array->path,
                          ir_operand(loop, 0));
    ir_add(h->program, touch, ir_operand(loop, 1));
    ir_add(h->program, block, touch);
}

static bool starts_inside(const Ir *loop) {
    return ir_operand(loop, 0)->kind == IR_INT && ir_operand(loop, 0)->integer >= 0;
}

// Whether the loop ends at the array's count, which it may have stored in the statement before.
static bool is_counted(const Ir *loop, const Ir *before, const WalkedArray *array) {
    const Ir *to = ir_operand(loop, 1);
    if (to->kind == IR_VARIABLE && before && before->kind == IR_LET &&
        before->variable == to->variable && before->operands.count)
        to = ir_operand(before, 0);
    return starts_inside(loop) && to->kind == IR_COUNT &&
           is_same_path(ir_operand(to, 0), array->path);
}

static Ir *both(Program *program, Ir *first, Ir *second) {
    return first ? ir_binary(program, IR_AND, second->type, second->span, first, second) : second;
}

// The test under which every walked array is in range, or NULL if they are without one.
static Ir *range_test(Program *program, const Survey *survey, const Ir *before) {
    const Ir *loop = survey->loop;
    Type *boolean = program->types.boolean;
    Ir *test = NULL;
    for (const WalkedArray *array = survey->arrays; array < survey->arrays + survey->count; array++)
        if (!is_counted(loop, before, array))
            test = both(program, test,
                        ir_spelled(program, array->may_be_away ? "ssc_holds_here" : "ssc_holds",
                                   boolean, loop->span, array->path, ir_operand(loop, 1)));
    if (!test || starts_inside(loop)) return test;
    return both(program, test,
                ir_spelled(program, ">=", boolean, loop->span, ir_operand(loop, 0),
                           ir_int(program, 0, loop->span)));
}

static Ir *unchecked_copy(Hoister *h, const Ir *loop) {
    Ir *block = ir_block(h->program);
    Survey survey = survey_loop(h, ir_copy(h->program, loop, NULL, NULL));
    for (int i = 0; i < survey.count; i++)
        settle(h, block, loop, &survey.arrays[i]);
    ir_add(h->program, block, survey.loop);
    return block;
}

static bool may_copy(const Ir *loop) {
    const Ir *body = LAST(loop->operands);
    return !(loop->effects & EFFECT_USES_GPU) &&
           ir_size(body, LARGEST_COPIED_BODY) < LARGEST_COPIED_BODY && !ir_any(body, ir_is_loop);
}

static void add_loop(Hoister *h, Ir *block, Ir *loop) {
    const Ir *before = block->operands.count ? LAST(block->operands) : NULL;
    Survey survey = survey_loop(h, loop);
    Ir *test = may_copy(loop) ? range_test(h->program, &survey, before) : NULL;
    if (test) {
        Ir *choice = ir_if(h->program, test, unchecked_copy(h, loop));
        ir_add(h->program, block, choice);
        block = ir_block(h->program);
        ir_add(h->program, choice, block);
    }
    for (int i = 0; i < survey.count; i++)
        if (is_counted(loop, before, &survey.arrays[i])) settle(h, block, loop, &survey.arrays[i]);
    ir_add(h->program, block, loop);
}

static bool keeps_counts(const Ir *statement) {
    return statement->kind == IR_FOR && !(LAST(statement->operands)->effects & EFFECT_RESIZES);
}

// Inner loops come first, so that no copy is met again. An outer loop then settles both copies.
static void hoist_in(Hoister *h, const Function *function) {
    IR_EACH_UP (block, h->program->arena, function->body) {
        if (block->kind != IR_BLOCK) continue;
        IrList statements = block->operands;
        block->operands = (IrList){0};
        EACH (statement, statements) {
            if (keeps_counts(statement))
                add_loop(h, block, statement);
            else
                ir_add(h->program, block, statement);
        }
    }
}

void hoist_bounds_checks(Compilation *compilation) {
    Program *program = compilation->program;
    Hoister h = {program, NEW_ARRAY(program->arena, const Ir *, program->variable_count), false};
    EACH (function, compilation->lowered->functions) {
        h.has_changed = false;
        if (function->effects & EFFECT_READS_ELEMENTS) hoist_in(&h, function);
        if (h.has_changed) update_effects(program, function, function->body);
    }
}
