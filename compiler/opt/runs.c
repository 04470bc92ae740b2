// Runs of draws. Take a loop whose only use of the GPU is one bind and one draw. Once a round has
// joined an open batch, the later rounds need not check again whatever the loop leaves alone:
//
//     if (the run goes on) { work out the values; joined = store those that vary; }
//     if (!joined) { end the run; the bind and draw as written; start a run if a batch is open; }
//
// The first part is a copy of the second, which sees through its calls and has no other effect.
#include "analyze/effects.h"
#include "ir/walk.h"
#include "opt/announce.h"
#include "opt/captures.h"
#include "opt/flatten.h"
#include "opt/obstacles.h"
#include "opt/opt.h"

enum { GPU_EFFECTS = EFFECT_DRAWS | EFFECT_USES_GPU };

typedef struct {
    Program *program;
    const Analysis *analysis;
    const bool *is_refreshed_from; // by a variable's id
    Table arrays_of_shaders;
    Type *state_type;
    Function *function;
    DrawLoops *loops;
} Pass;

typedef struct {
    const Pass *pass;
    Ir *loop;
    DrawLoop *decided;
    Table inner; // the loop's variables: each one's only value, or `changing`
    Ir changing;
    bool is_at_draw; // the code being judged runs with nothing between it and the draw
} Run;

static void set_inner(Run *run, const Variable *variable, Ir *value) {
    table_set_for(run->pass->program->arena, &run->inner, variable, value);
}

static bool is_unchanging_variable(Run *run, Variable *variable) {
    const Ir *inner = table_get_for(&run->inner, variable);
    if (inner) return inner != &run->changing;
    if (variable->is_static) return true;
    if (!variable->is_mutated && !variable->is_inout && !variable->builtin) return true;
    // A copy made earlier in the round would miss a change that the batch has already seen.
    if (!run->is_at_draw || !is_steady_everywhere(run->pass->analysis, variable)) return false;
    PUSH(run->pass->program->arena, run->decided->assumed_steady, variable);
    return true;
}

// Whether it gives the same for the same operands.
static bool is_closed(const Run *run, const Ir *node) {
    if (node->kind == IR_COUNT) return !(run->loop->effects & EFFECT_RESIZES);
    if (node->kind == IR_ARRAY || node->kind == IR_FUNCTION || node->kind == IR_APPLY) return false;
    if ((node->kind == IR_CALL || node->kind == IR_SPELLED) && !type_is_plain_data(node->type))
        return false;
    return !(own_effects(run->pass->function, node) & ~EFFECT_FAULTS);
}

static bool is_unchanging(Run *run, const Ir *value) {
    IR_EACH (node, run->pass->program->arena, value)
        if (node->kind == IR_VARIABLE ? !is_unchanging_variable(run, node->variable)
                                      : !is_closed(run, node))
            return false;
    return true;
}

// Lowering's own variables may be assigned without being marked as mutated.
static void find_assigned(Run *run, const Ir *code) {
    IR_EACH (node, run->pass->program->arena, code) {
        const Variable *assigned = node->kind == IR_FOR      ? node->variable
                                   : node->kind == IR_ASSIGN ? ir_written_variable(node)
                                                             : NULL;
        if (assigned) set_inner(run, assigned, &run->changing);
    }
}

static void find_declared(Run *run, const Ir *code) {
    IR_EACH_UP (node, run->pass->program->arena, code) {
        if (node->kind != IR_LET || table_get_for(&run->inner, node->variable)) continue;
        bool is_fixed = node->operands.count && !node->variable->is_mutated &&
                        is_unchanging(run, ir_operand(node, 0));
        set_inner(run, node->variable, is_fixed ? node : &run->changing);
    }
}

// The statements of a block from `first` to `last` hold all its uses of the GPU.
typedef struct {
    Ir *block;
    int first, last;
} Stretch;

static Stretch find_stretch(Ir *block) {
    Stretch stretch = {block, -1, -1};
    for (int i = 0; i < block->operands.count; i++) {
        if (!(ir_operand(block, i)->effects & GPU_EFFECTS)) continue;
        if (stretch.first < 0) stretch.first = i;
        stretch.last = i;
    }
    if (stretch.first < 0 || stretch.first != stretch.last) return stretch;
    const Ir *only = ir_operand(block, stretch.first);
    bool is_guarded = only->kind == IR_IF && only->operands.count == 2 &&
                      !(ir_operand(only, 0)->effects & GPU_EFFECTS);
    return is_guarded ? find_stretch(ir_operand(only, 1)) : stretch;
}

// What follows the stretch could not see a variable that it declares in a branch.
static bool declares_for_later(Stretch stretch) {
    if (stretch.last == stretch.block->operands.count - 1) return false;
    for (int i = stretch.first; i <= stretch.last; i++)
        if (ir_operand(stretch.block, i)->kind == IR_LET) return true;
    return false;
}

// The runtime's side of a run is in ssc/generated.h.
static const Builtin goes_on = {.c = "ssc_run_goes_on(&$1)"}, end_run = {.c = "ssc_run_end"},
                     start_run = {.c = "ssc_run_start"};

static Ir *run_call(Program *program, const Builtin *builtin, Type *type, Ir *state) {
    return ir_host_call(program, builtin, type, (Span){0}, state);
}

// Drops what only the draw's arguments and the unchanging inputs were made from.
static void drop_unused_work(const Pass *pass, Ir *block) {
    Arena *arena = pass->program->arena;
    Ir **items = block->operands.items;
    int first = block->operands.count;
    Table used = {0};
    update_effects(pass->program, pass->function, block);
    for (int i = first - 1; i >= 0; i--) {
        Ir *statement = items[i];
        bool is_unused = statement->kind == IR_LET && !table_get_for(&used, statement->variable);
        if (is_unused && !(statement->effects & ~EFFECT_READS)) continue;
        IR_EACH (node, arena, statement)
            if (node->kind == IR_VARIABLE) table_set_for(arena, &used, node->variable, node);
        items[--first] = statement;
    }
    block->operands = (IrList){items + first, block->operands.count - first, 0};
}

static Ir *join_of(Run *run, const Flattened *flat, Ir *state, Type *bool_type) {
    Program *program = run->pass->program;
    Ir *join = ir_unary(program, IR_JOIN_RUN, bool_type, (Span){0}, state);
    join->shader = flat->bind->shader;
    assert(join->shader->is_batched);
    int next = 0;
    for (int i = 0; i < join->shader->inputs.count; i++) {
        if (join->shader->inputs.items[i]->is_steady) continue;
        Ir *value = ir_operand(flat->bind, next++);
        bool is_same = is_unchanging(run, value);
        if (is_same && i >= join->shader->per_draw_count)
            value = ir_create(program, IR_ZERO, value->type, value->span);
        value->is_unchanging = is_same;
        ir_add(program, join, value);
    }
    return join;
}

static Ir *fast_part(Run *run, const Flattened *flat, Ir *state, Ir *joined, Ir *join) {
    Program *program = run->pass->program;
    ir_add(program, flat->work, ir_assign(program, joined, join));
    drop_unused_work(run->pass, flat->work);
    return ir_if(program, run_call(program, &goes_on, joined->type, state), flat->work);
}

static Ir *slow_part(Program *program, Stretch stretch, Ir *state, Ir *joined, bool mixes) {
    Ir *slow = ir_block(program);
    ir_add(program, slow, run_call(program, &end_run, program->types.unit, state));
    for (int i = stretch.first; i <= stretch.last; i++)
        ir_add(program, slow, ir_operand(stretch.block, i));
    ir_add(
        program, slow,
        ir_assign(program, state,
                  run_call(program, &start_run, state->type, ir_bool(program, mixes, (Span){0}))));
    return ir_if(program, ir_spelled(program, "!", joined->type, (Span){0}, joined, NULL), slow);
}

static void rewrite_stretch(Run *run, Stretch stretch, const Flattened *flat, Ir *state) {
    Program *program = run->pass->program;
    Ir *block = ir_block(program);
    for (int i = 0; i < stretch.first; i++)
        ir_add(program, block, ir_operand(stretch.block, i));
    Ir *joined = ir_stored(program, block, "joined", ir_bool(program, false, (Span){0}));
    joined->variable->home = run->pass->function;
    Ir *join = join_of(run, flat, state, joined->type);
    ir_add(program, block, fast_part(run, flat, state, joined, join));
    ir_add(program, block, slow_part(program, stretch, state, joined, run_mixes(join)));
    for (int i = stretch.last + 1; i < stretch.block->operands.count; i++)
        ir_add(program, block, ir_operand(stretch.block, i));
    stretch.block->operands = block->operands;
}

static bool is_return(const Ir *node) {
    return node->kind == IR_RETURN;
}

static bool flatten_stretch(Run *run, Stretch stretch, Flattened *flat) {
    if (stretch.first < 0 || declares_for_later(stretch)) return false;
    for (int i = stretch.first; i <= stretch.last; i++)
        if (!flatten(flat, ir_operand(stretch.block, i))) return false;
    if (!flat->draw || ir_any(run->loop, is_return)) return false;
    find_assigned(run, run->loop);
    find_assigned(run, flat->work);
    find_declared(run, run->loop);
    run->is_at_draw = true;
    find_declared(run, flat->work);
    EACH (argument, flat->draw->operands)
        if (!is_unchanging(run, argument)) return false;
    return true;
}

static DrawLoop *begin_decision(const Pass *pass, const Ir *loop) {
    Arena *arena = pass->program->arena;
    DrawLoop *decided = NEW(arena, DrawLoop);
    decided->obstacle = find_obstacle(arena, &pass->arrays_of_shaders, loop);
    table_set_for(arena, &pass->loops->by_node, loop, decided);
    PUSH(arena, pass->loops->all, decided);
    return decided;
}

// Adds a loop to a block, as a run if it can be one.
static void add_loop(const Pass *pass, Ir *block, Ir *loop) {
    Program *program = pass->program;
    Run run = {.pass = pass, .loop = loop, .decided = begin_decision(pass, loop)};
    Flattened flat = {pass->analysis, pass->is_refreshed_from, pass->function,
                      .work = ir_block(program)};
    Stretch stretch = find_stretch(LAST(loop->operands));
    bool head_uses_gpu = ir_operand(loop, 0)->effects & GPU_EFFECTS;
    if (run.decided->obstacle.is_certain || head_uses_gpu ||
        !flatten_stretch(&run, stretch, &flat)) {
        run.decided->assumed_steady.count = 0;
        ir_add(program, block, loop);
        return;
    }
    run.decided->is_run = true;
    Ir *state =
        ir_stored(program, block, "run",
                  ir_spelled(program, "((SscRun){0})", pass->state_type, (Span){0}, NULL, NULL));
    state->variable->home = pass->function;
    rewrite_stretch(&run, stretch, &flat, state);
    ir_add(program, block, loop);
    ir_add(program, block, run_call(program, &end_run, program->types.unit, state));
}

static void find_runs_in(const Pass *pass) {
    IR_EACH_UP (block, pass->program->arena, pass->function->body) {
        if (block->kind != IR_BLOCK || !(block->effects & EFFECT_DRAWS)) continue;
        IrList statements = block->operands;
        block->operands = (IrList){0};
        EACH (statement, statements) {
            if (ir_is_loop(statement) && (statement->effects & EFFECT_DRAWS))
                add_loop(pass, block, statement);
            else
                ir_add(pass->program, block, statement);
        }
    }
    update_effects(pass->program, pass->function, pass->function->body);
}

void find_runs(Compilation *compilation) {
    const Lowered *lowered = compilation->lowered;
    Program *program = compilation->program;
    Pass pass = {program,
                 compilation->analysis,
                 read_by_refreshes(lowered, compilation->analysis),
                 arrays_of_shaders(lowered),
                 type_declare(&program->types, TYPE_HANDLE, "Run"),
                 .loops = NEW(program->arena, DrawLoops)};
    pass.state_type->c = "SscRun";
    if (lowered->shaders.count) find_captures(program, lowered->functions);
    EACH (function, lowered->functions) {
        pass.function = function;
        if (function->effects & EFFECT_DRAWS) find_runs_in(&pass);
    }
    compilation->draw_loops = pass.loops;
}
