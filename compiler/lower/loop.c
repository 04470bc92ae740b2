// `for` loops. On the host, what a loop does to `a[i]` is settled before it where that can be done:
// the bounds check, and the note that the GPU's copy of `a` is out of date. That leaves the body
// plain enough for the C compiler to vectorize.
#include "lower/lowerer.h"

// A loop that is written twice, with and without checks, must be small.
enum { LARGEST_COPIED_BODY = 200, MOST_WALKED_ARRAYS = 8 };

// A loop looks into only so many levels of inner loops, or each level would read all the others.
enum { DEEPEST_SURVEY = 4 };

// An array that a loop indexes by its own variable.
typedef struct {
    const Ir *path; // a variable from outside that never changes, or a field of one
    bool is_always_written;
    bool is_in_range, is_touched;
} WalkedArray;

struct WalkedArrays {
    const Variable *index;
    WalkedArray items[MOST_WALKED_ARRAYS];
    int count;
    int body_size;
    bool has_jump, resizes;
    const struct WalkedArrays *outer;
};

static bool is_same_path(const Ir *a, const Ir *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == IR_VARIABLE) return a->variable == b->variable;
    return a->kind == IR_FIELD && a->integer == b->integer &&
           is_same_path(ir_operand(a, 0), ir_operand(b, 0));
}

static bool is_fixed_path(const Ir *path, const Variable *index) {
    while (path->kind == IR_FIELD)
        path = ir_operand(path, 0);
    if (path->kind != IR_VARIABLE) return false;
    const Variable *root = path->variable;
    return !root->is_mutated && !root->is_inout && !root->builtin && root->facts->loop != index;
}

static int find_array(const WalkedArrays *walked, const Ir *element) {
    const Ir *index = ir_operand(element, 1);
    if (index->kind != IR_VARIABLE || index->variable != walked->index) return -1;
    int found = 0;
    while (found < walked->count &&
           !is_same_path(walked->items[found].path, ir_operand(element, 0)))
        found++;
    return found;
}

static void survey(WalkedArrays *walked, const Ir *node, bool is_conditional, int depth) {
    walked->body_size += ir_is_loop(node) ? LARGEST_COPIED_BODY : 1;
    walked->has_jump |=
        node->kind == IR_BREAK || node->kind == IR_CONTINUE || node->kind == IR_RETURN;
    if (ir_is_loop(node) && ++depth > DEEPEST_SURVEY) {
        walked->has_jump = true; // for all that is known
        return;
    }
    if (node->kind == IR_LET) node->variable->facts->loop = walked->index;
    if (ir_is_element(node) && find_array(walked, node) == walked->count &&
        walked->count < MOST_WALKED_ARRAYS && is_fixed_path(ir_operand(node, 0), walked->index))
        walked->items[walked->count++] = (WalkedArray){.path = ir_operand(node, 0)};
    EACH (operand, node->operands)
        survey(walked, operand, is_conditional || node->kind != IR_BLOCK, depth);
    if (node->kind != IR_ASSIGN || is_conditional) return;
    const Ir *root = ir_place_root(ir_operand(node, 0));
    int found = ir_is_element(root) ? find_array(walked, root) : -1;
    if (found >= 0 && found < walked->count) walked->items[found].is_always_written = true;
}

void apply_loop_facts(const Lowerer *l, const Ir *source, Ir *element) {
    element->is_checked = true;
    for (const WalkedArrays *walked = l->walked; walked; walked = walked->outer) {
        int found = find_array(walked, source);
        if (found < 0 || found == walked->count) continue;
        element->is_checked = !walked->items[found].is_in_range;
        element->is_touched = walked->items[found].is_touched;
    }
}

bool counts_fixed_loop(const Lowerer *l, const Variable *index) {
    const WalkedArrays *walked = l->walked;
    while (walked && walked->index != index)
        walked = walked->outer;
    return walked && !walked->resizes;
}

typedef struct {
    const Ir *source;
    Ir *from, *to;
    WalkedArrays walked;
} Loop;

static void touch_written_arrays(Lowerer *l, Loop *loop) {
    bool may_upload = loop->source->effects & (EFFECT_DRAWS | EFFECT_USES_GPU);
    for (int i = 0; i < loop->walked.count && !may_upload && !loop->walked.has_jump; i++) {
        WalkedArray *array = &loop->walked.items[i];
        if (!array->is_in_range || !array->is_always_written) continue;
        Ir *touch = ir_binary(l->program, IR_TOUCH, l->program->types.unit, loop->source->span,
                              lower_code(l, array->path), loop->from);
        ir_add(l->program, touch, loop->to);
        add_statement(l, touch);
        array->is_touched = true;
    }
}

static void add_loop(Lowerer *l, Loop loop) {
    const Ir *node = loop.source;
    touch_written_arrays(l, &loop);
    Lowerer body = in_new_block(l);
    body.walked = &loop.walked;
    Ir *statement =
        ir_binary(l->program, IR_FOR, l->program->types.unit, node->span, loop.from, loop.to);
    statement->variable = declare_variable(l, node->variable, NULL)->variable;
    lower_statement(&body, LAST(node->operands));
    ir_add(l->program, statement, body.block);
    add_statement(l, statement);
}

static Ir *both(Lowerer *l, Ir *first, Ir *second) {
    return first ? ir_binary(l->program, IR_AND, second->type, second->span, first, second)
                 : second;
}

// The test under which every walked array is in range, or NULL if they are without one.
static Ir *range_test(Lowerer *l, Loop *loop) {
    Type *boolean = l->program->types.boolean;
    Span span = loop->source->span;
    Ir *test = NULL;
    for (int i = 0; i < loop->walked.count; i++) {
        WalkedArray *array = &loop->walked.items[i];
        if (array->is_in_range) continue;
        Ir *items = lower_code(l, array->path);
        test = both(l, test, spelled(l, "ssc_holds", boolean, span, items, loop->to));
        array->is_in_range = true;
    }
    if (!test || (loop->from->kind == IR_INT && loop->from->integer >= 0)) return test;
    return both(l, test, spelled(l, ">=", boolean, span, loop->from, ir_int(l->program, 0, span)));
}

static void add_copied_loop(Lowerer *l, Loop checked) {
    Loop unchecked = checked;
    Ir *test = range_test(l, &unchecked);
    if (!test) {
        add_loop(l, checked);
        return;
    }
    Lowerer fast = in_new_block(l);
    Lowerer slow = in_new_block(l);
    add_loop(&fast, unchecked);
    add_loop(&slow, checked);
    Ir *choice = ir_binary(l->program, IR_IF, l->program->types.unit, test->span, test, fast.block);
    ir_add(l->program, choice, slow.block);
    add_statement(l, choice);
}

// The array whose count is the loop's end, if it starts at 0 or above.
static const Ir *counted_array(const Loop *loop) {
    const Ir *node = loop->source;
    if (node->kind == IR_FOR_EACH) return ir_operand(node, 0);
    bool starts_inside = loop->from->kind == IR_INT && loop->from->integer >= 0;
    const Ir *to = ir_operand(node, 1);
    return starts_inside && to->kind == IR_COUNT ? ir_operand(to, 0) : NULL;
}

static void survey_loop(Loop *loop) {
    survey(&loop->walked, LAST(loop->source->operands), false, 0);
    const Ir *counted = counted_array(loop);
    for (int i = 0; counted && i < loop->walked.count; i++)
        loop->walked.items[i].is_in_range = is_same_path(loop->walked.items[i].path, counted);
}

void lower_for(Lowerer *l, const Ir *node) {
    Type *integer = l->program->types.integer;
    Loop loop = {node, .walked = {.index = node->variable, .outer = l->walked}};
    if (node->kind == IR_FOR) {
        loop.from = pinned(l, lower_as(l, ir_operand(node, 0), integer));
        loop.to = pinned(l, lower_as(l, ir_operand(node, 1), integer));
    } else {
        loop.from = ir_int(l->program, 0, node->span);
        loop.to = count_array(l, lower_value(l, ir_operand(node, 0)), node->span);
    }
    loop.walked.resizes = LAST(node->operands)->effects & EFFECT_RESIZES;
    if (l->mode == MODE_HOST && !l->all->out->literal && !loop.walked.resizes) survey_loop(&loop);
    bool may_copy = loop.walked.count && loop.walked.body_size < LARGEST_COPIED_BODY &&
                    !(node->effects & EFFECT_USES_GPU);
    (may_copy ? add_copied_loop : add_loop)(l, loop);
}
