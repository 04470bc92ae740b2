// A pass: its survey, its GLSL and its C, and the host's statements that run it. See rounds.h.
#include "lower/rounds.h"

static Function *new_helper(Lowerer *l, const char *name) {
    return lowered_function_create(l->program, name, l->program->types.unit,
                                   l->split->shader->source->span);
}

static Ir *call_of(Lowerer *l, Function *function) {
    Ir *call = ir_create(l->program, IR_CALL, function->result, function->span);
    call->function = function;
    return call;
}

// The loop's body is a function, so that `continue` can return from it.
static Function *lower_round(const Lowerer *outer) {
    Lowerer l = *outer;
    Function *round = new_helper(&l, "round");
    l.block = round->body;
    lower_statement(&l, l.split->shader->source->body);
    add_helper(&l, round);
    return round;
}

static Lowerer enter_pass(const Lowerer *host, Split *split, Stage stage) {
    Lowerer l = enter_stage(host, split, split->shader->source, stage);
    l.loop = NULL;
    split->shader->code[stage].main->stage = stage;
    split->shader->code[stage].helpers.count = 0;
    split->helpers = (Table){0};
    EACH (written, split->rounds->written)
        written->element = variable_like(l.program, written->element);
    return l;
}

static void survey(const Lowerer *host, Split *split) {
    Lowerer l = enter_pass(host, split, STAGE_COMPUTE);
    split->rounds->is_survey = true;
    finish_survey(&l, lower_round(&l));
    split->rounds->is_survey = false;
    EACH (input, split->shader->inputs)
        input->stages = 0;
}

static bool has_own_element(const Written *written) {
    return is_owned(written) && !type_is_empty(written->element->type);
}

static void output_element(Lowerer *l, const Written *written, int number) {
    Span span = written->array->span;
    IrList numbers = numbers_in(l, ir_variable(l->program, written->element, span));
    for (int word = 0; word < numbers.count; word++) {
        Ir *output = ir_spelled(l->program, "ssc_output", l->program->types.unit, span,
                                ir_int(l->program, number, span), ir_int(l->program, word, span));
        ir_add(l->program, output, bits_of(l, numbers.items[word]));
        add_statement(l, output);
    }
}

static void load_round_and_store(Lowerer *l, Function *round) {
    const Rounds *rounds = l->split->rounds;
    EACH (written, rounds->written) {
        if (!has_own_element(written)) continue;
        Ir *index = index_in_stage(l, written);
        Ir *element = in_glsl(l) ? fetch_element(l, index, written->array, index)
                                 : load_element(l, written->array, index);
        add_statement(l, ir_let(l->program, written->element, element));
    }
    add_statement(l, call_of(l, round));
    int number = 0;
    EACH (written, rounds->written)
        if (has_own_element(written))
            (in_glsl(l) ? output_element : store_element)(l, written, number++);
}

static void lower_for_gpu(const Lowerer *host, Split *split) {
    Lowerer l = enter_pass(host, split, STAGE_COMPUTE);
    Function *round = lower_round(&l);
    start_sums(&l);
    load_round_and_store(&l, round);
    finish_sums(&l);
    count_contributions(&l);
}

// A call whose value is not needed is dropped after its function was made, and C compilers warn
// of a function that nothing calls.
static void drop_uncalled_helpers(Arena *arena, ShaderCode *code) {
    Table called = {0};
    FunctionList pending = {0}, kept = {0};
    PUSH(arena, pending, code->main);
    EACH (caller, pending)
        IR_EACH (node, arena, caller->body)
            if (node->kind == IR_CALL && !table_get_for(&called, node->function)) {
                table_set_for(arena, &called, node->function, node);
                PUSH(arena, pending, node->function);
            }
    EACH (helper, code->helpers)
        if (table_get_for(&called, helper)) PUSH(arena, kept, helper);
    code->helpers = kept;
}

static void lower_for_cores(const Lowerer *host, Split *split) {
    Lowerer l = enter_pass(host, split, STAGE_CORES), one = l;
    Function *round = lower_round(&l), *whole = new_helper(&l, "whole round");
    one.block = whole->body;
    load_round_and_store(&one, round);
    add_helper(&l, whole);
    start_sums(&l);
    run_span(&l, whole);
    finish_sums(&l);
    drop_uncalled_helpers(l.program->arena, &split->shader->code[STAGE_CORES]);
}

static Ir *int_vector(Lowerer *host, Ir **parts, int count) {
    Types *types = &host->program->types;
    Ir *vector = ir_create(host->program, IR_CONSTRUCT, type_vector(types, types->integer, count),
                           parts[0]->span);
    for (int i = 0; i < count; i++)
        ir_add(host->program, vector, parts[i]);
    return vector;
}

static void describe_range(Lowerer *l, const Ir *node, Ir **bounds) {
    Compute *compute = l->split->shader->compute;
    bool is_grid = node->function->axes == 2;
    Input **inputs[] = {&compute->from, &compute->to};
    for (int end = 0; end < 2; end++) {
        Ir *parts[] = {bounds[2 * is_grid + end],
                       is_grid ? bounds[end] : ir_int(l->program, end, node->span)};
        *inputs[end] = pass_input(l, end ? "pass to" : "pass from", int_vector(l, parts, 2));
    }
}

static void describe_owned(Lowerer *l) {
    Arena *arena = l->program->arena;
    EACH (written, l->split->rounds->written) {
        if (!has_own_element(written)) continue;
        Ir *steps[3];
        for (int i = 0; i < 3; i++)
            steps[i] = affine_step_on_host(&l->split->host, &written->place, (i + 1) % 3,
                                           written->array->span);
        Input *index = pass_input(l, arena_format(arena, "%s index", written->array->name),
                                  int_vector(l, steps, 3));
        PUSH(arena, l->split->shader->compute->owned, ((Owned){written->array->input, index}));
    }
}

static void describe_needs(Shader *shader) {
    Compute *compute = shader->compute;
    EACH (input, shader->inputs)
        if (input->kind == INPUT_TEXTURE || input->kind == INPUT_CODE) compute->needs_gl = input;
    EACH (helper, shader->code[STAGE_COMPUTE].helpers)
        compute->has_loops |= ir_any(helper->body, ir_is_loop);
}

// Gives false after an error.
static bool lower_rounds(Lowerer *host, Split *split) {
    int errors_before = host->all->error_count;
    survey(host, split);
    if (host->all->error_count == errors_before) lower_for_gpu(host, split);
    if (host->all->error_count > errors_before) return false;
    const char *problem = exceeded_limit(host->program->arena, split->shader);
    if (problem) report(host->all->diagnostics, split->shader->source->span, "%s", problem);
    describe_needs(split->shader);
    if (!split->shader->compute->needs_gl) lower_for_cores(host, split);
    return !problem;
}

void lower_pass(Lowerer *l, const Ir *node) {
    if (on_gpu(l)) {
        stage_error(l, node->span, "run it from the host, before this; a plain `for` will do here",
                    "`compute` cannot run %s", stages[l->stage].where);
        return;
    }
    IrList bounds = {0};
    EACH (bound, node->operands) {
        Ir *code = pinned(l, lower_as(l, bound, l->program->types.integer));
        PUSH(l->program->arena, bounds, code);
    }
    assert(bounds.count == 2 * node->function->axes && bounds.items);
    Split *split = start_split(l, node->function, false);
    split->rounds = NEW(l->program->arena, Rounds);
    split->shader->compute = NEW(l->program->arena, Compute);
    split->shader->is_bound_once = true;
    table_set_for(l->program->arena, &l->all->passes, node->function, split);
    if (!lower_rounds(l, split)) return;

    Lowerer inside = *l;
    inside.split = split;
    inside.stage = STAGE_COMPUTE;
    describe_range(&inside, node, bounds.items);
    describe_owned(&inside);
    EACH (statement, split->draw_work->operands)
        add_statement(l, statement);
    add_bind(l, IR_COMPUTE, split->shader, zero_of(l, l->program->types.unit, node->span));
    add_totals_to_variables(l, split->rounds);
    note_need(l, "compute");
    if (split->shader->compute->needs_gl) note_need(l, "gpu");
}
