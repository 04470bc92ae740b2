// A *producer* pushes elements onto a new array and returns it, as `map` and `filter` do. A
// *consumer* loops once over an array that it is given, as they and `fold` do. Where one's result
// goes straight to the other, a copy of the consumer takes the producer's parameters and loop, and
// the array between them is never made. That copy may be a producer again.
//
// The two loops then take turns, so neither may act on anything but its own variables.
#include "analyze/effects.h"
#include "ir/walk.h"
#include "opt/captures.h"
#include "opt/copies.h"
#include "opt/opt.h"

enum { LARGEST_LINK = 500 }; // in nodes

typedef struct {
    Program *program;
    FunctionList *functions;
    Table has_captures; // the set of the functions whose variables others use
    int *uses;          // by a variable's id, but not of the copies
    int variable_count;
} Pass;

typedef struct {
    const Function *function;
    const Variable *array, *alias; // a loop gives its array a second name
    const Ir *loop;                // NULL if it only hands the array on
    const Ir *reserve;             // the statement that makes room for as many elements, or NULL
} Consumer;

// Shapes

static bool is_use_of(const Ir *node, const Variable *variable) {
    return node->kind == IR_VARIABLE && node->variable == variable;
}

static int count_uses(Arena *arena, const Ir *code, const Variable *variable) {
    int uses = 0;
    IR_EACH (node, arena, code)
        uses += is_use_of(node, variable);
    return uses;
}

static const Builtin *builtin_of(const Ir *node) {
    static const Builtin none;
    return node->kind == IR_SPELLED && node->spelled.builtin ? node->spelled.builtin : &none;
}

static bool adds_to(const Ir *node, const Variable *array) {
    return (builtin_of(node)->pushes || builtin_of(node)->reserves) &&
           is_use_of(ir_operand(node, 0), array);
}

// The variable that a function returns at its end, if that starts as an empty array.
static const Variable *new_result_of(const Function *function) {
    IrList body = function->body->operands;
    if (!body.count || LAST(body)->kind != IR_RETURN || !LAST(body)->operands.count) return NULL;
    EACH (statement, body) {
        const Ir *initial = statement->kind == IR_LET && statement->operands.count
                                ? ir_operand(statement, 0)
                                : NULL;
        if (initial && initial->kind == IR_ARRAY && !initial->operands.count &&
            is_fixed_local(statement->variable) &&
            is_use_of(ir_operand(LAST(body), 0), statement->variable))
            return statement->variable;
    }
    return NULL;
}

static bool keeps_to_itself(Arena *arena, const Function *function, const Ir *statement) {
    const Variable *result = new_result_of(function);
    IR_EACH (node, arena, statement) {
        unsigned acts = own_effects(function, node) & EFFECT_ACTS;
        if (node->kind == IR_RETURN ||
            ((acts & ~(EFFECT_WRITES_OWN | EFFECT_JUMPS)) && !adds_to(node, result)))
            return false;
    }
    return true;
}

static bool may_link(const Pass *pass, const Function *function) {
    if (!function->body || table_get_for(&pass->has_captures, function) ||
        (function->effects & EFFECT_USES_GPU))
        return false;
    EACH (parameter, function->parameters)
        if (parameter->is_inout) return false;
    return ir_size(function->body, LARGEST_LINK) < LARGEST_LINK;
}

static bool is_producer(const Pass *pass, const Function *function) {
    Arena *arena = pass->program->arena;
    const Variable *result = may_link(pass, function) ? new_result_of(function) : NULL;
    if (!result || type_is_empty(result->type->element)) return false;
    int pushes = 0, reserves = 0;
    EACH (statement, function->body->operands) {
        if (statement == LAST(function->body->operands)) break;
        if (!keeps_to_itself(arena, function, statement)) return false;
        IR_EACH (node, arena, statement)
            if (adds_to(node, result)) ++*(builtin_of(node)->pushes ? &pushes : &reserves);
    }
    return pushes == 1 && count_uses(arena, function->body, result) == pushes + reserves + 1;
}

static bool is_the_array(const Consumer *c, const Ir *node) {
    return is_use_of(node, c->array) || is_use_of(node, c->alias);
}

static bool is_its_count(const Consumer *c, const Ir *node) {
    return node->kind == IR_COUNT && is_the_array(c, ir_operand(node, 0));
}

static bool is_current_element(const Consumer *c, const Ir *node) {
    return ir_is_element(node) && is_the_array(c, ir_operand(node, 0)) &&
           is_use_of(ir_operand(node, 1), c->loop->variable);
}

static void note_statement(Consumer *c, const Ir *statement) {
    if (statement->kind == IR_LET && statement->operands.count && !c->alias &&
        is_fixed_local(statement->variable) && is_the_array(c, ir_operand(statement, 0)))
        c->alias = statement->variable;
    if (builtin_of(statement)->reserves && adds_to(statement, new_result_of(c->function)) &&
        is_its_count(c, ir_operand(statement, 1)))
        c->reserve = statement;
    if (statement->kind == IR_FOR && ir_operand(statement, 0)->kind == IR_INT &&
        ir_operand(statement, 0)->integer == 0 && is_its_count(c, ir_operand(statement, 1)))
        c->loop = statement;
}

static bool loops_once(Arena *arena, Consumer *c) {
    const Ir *body = c->function->body;
    EACH (statement, body->operands) {
        if (c->loop) break;
        if (!keeps_to_itself(arena, c->function, statement)) return false;
        note_statement(c, statement);
    }
    if (!c->loop || (c->loop->effects & EFFECT_JUMPS)) return false;
    int elements = 0;
    IR_EACH (node, arena, c->loop)
        elements += is_current_element(c, node);
    return count_uses(arena, c->loop, c->loop->variable) == elements &&
           count_uses(arena, body, c->array) + count_uses(arena, body, c->alias) ==
               elements + 1 + (c->alias != NULL) + (c->reserve != NULL);
}

static bool may_fuse(const Pass *pass, const Ir *call, int place, const Function *producer,
                     Consumer *c);

// As `sum` hands its array to `fold`.
static bool hands_on(const Pass *pass, const Consumer *c, const Function *producer) {
    IrList body = c->function->body->operands;
    if (body.count != 1 || LAST(body)->kind != IR_RETURN || !LAST(body)->operands.count ||
        count_uses(pass->program->arena, LAST(body), c->array) != 1)
        return false;
    const Ir *call = ir_operand(LAST(body), 0);
    for (int i = 0; call->kind == IR_CALL && i < call->operands.count; i++)
        if (is_use_of(ir_operand(call, i), c->array))
            return may_fuse(pass, call, i, producer, &(Consumer){0});
    return false;
}

static bool others_act(const Ir *node, int place) {
    for (int i = 0; i < node->operands.count; i++)
        if (i != place && (ir_operand(node, i)->effects & EFFECT_ACTS)) return true;
    return false;
}

// A fault in the library's code belongs to its caller, and one in the user's to its own line.
static bool may_fuse(const Pass *pass, const Ir *call, int place, const Function *producer,
                     Consumer *c) {
    const Function *function = call->function;
    if (!may_link(pass, function) || others_act(call, place) ||
        in_library(function->span) != in_library(producer->span))
        return false;
    *c = (Consumer){.function = function, .array = function->parameters.items[place]};
    return is_fixed_local(c->array) &&
           (loops_once(pass->program->arena, c) || hands_on(pass, c, producer));
}

static bool is_produced(const Pass *pass, const Ir *value) {
    return value->kind == IR_CALL && value->type->kind == TYPE_ARRAY && !others_act(value, -1) &&
           is_producer(pass, value->function);
}

// Copies

typedef struct {
    Consumer consumer;
    Copier of_consumer, of_producer; // they may be one function
    Variable *element;
} Fusion;

static Ir *with_element(void *fusion, Ir *node) {
    const Fusion *f = fusion;
    if (!is_current_element(&f->consumer, node)) return node;
    return ir_variable(f->of_consumer.program, f->element, node->span);
}

static void add_round(Fusion *f, Ir *block, Ir *value) {
    Program *program = f->of_consumer.program;
    const Ir *loop = f->consumer.loop;
    f->element = variable_create(program, NULL, loop->variable->name, value->type, loop->span);
    ir_add(program, block, ir_let(program, f->element, value));
    const Ir *round = ir_copy(program, LAST(loop->operands), with_element, f);
    EACH (statement, round->operands)
        ir_add(program, block, copy_code(&f->of_consumer, statement));
}

static Ir with_rounds_for_pushes(Fusion *f, const Ir *block, const Variable *array) {
    Program *program = f->of_producer.program;
    Ir changed = *block;
    changed.operands = (IrList){0};
    EACH (statement, block->operands) {
        if (!adds_to(statement, array)) {
            ir_add(program, &changed, statement);
        } else if (builtin_of(statement)->pushes) {
            add_round(f, &changed, ir_operand(statement, 1));
        } else if (f->consumer.reserve) {
            Ir *reserve = copy_code(&f->of_consumer, f->consumer.reserve);
            LAST(reserve->operands) = ir_operand(statement, 1);
            ir_add(program, &changed, reserve);
        }
    }
    return changed;
}

static void add_production(Fusion *f, Ir *block, const Function *producer) {
    Program *program = f->of_producer.program;
    Ir *body = copy_code(&f->of_producer, producer->body);
    const Variable *array = ir_operand(LAST(body->operands), 0)->variable;
    IrList blocks = {0};
    IR_EACH_UP (inner, program->arena, body)
        if (inner->kind == IR_BLOCK) PUSH(program->arena, blocks, inner);
    EACH (inner, blocks)
        *inner = with_rounds_for_pushes(f, inner, array);
    EACH (statement, body->operands)
        if (statement->kind != IR_RETURN && ir_written_variable(statement) != array)
            ir_add(program, block, statement);
}

// The call and the copy get the producer's arguments and parameters in place of the array.
static void splice_parameters(Fusion *f, Function *fused, Ir *call, int place) {
    Program *program = f->of_consumer.program;
    Ir *given = ir_operand(call, place), *inside = ir_copy_head(program, given);
    IrList arguments = call->operands;
    call->operands = (IrList){0};
    for (int i = 0; i < arguments.count; i++) {
        if (i == place) continue;
        ir_add(program, call, arguments.items[i]);
        PUSH(program->arena, fused->parameters,
             copy_variable(&f->of_consumer, call->function->parameters.items[i]));
    }
    for (int i = 0; i < given->operands.count; i++) {
        ir_add(program, call, ir_operand(given, i));
        PUSH(program->arena, fused->parameters,
             copy_variable(&f->of_producer, given->function->parameters.items[i]));
        ir_add(program, inside, ir_variable(program, LAST(fused->parameters), given->span));
    }
    table_set_for(program->arena, &f->of_consumer.values, f->consumer.array, inside);
}

static void fuse_in(Pass *pass, Function *function);

static void fuse(Pass *pass, Ir *call, int place, Consumer consumer) {
    Program *program = pass->program;
    const Function *producer = ir_operand(call, place)->function;
    Fusion f = {consumer, {.program = program}, {.program = program}, NULL};
    Function *fused = lowered_function_like(program, consumer.function);
    fused->has_site |= producer->has_site;
    fused->effects |= producer->effects;
    fused->body = ir_block(program);
    splice_parameters(&f, fused, call, place);
    copy_declared(&f.of_consumer, consumer.function->body);
    copy_declared(&f.of_producer, producer->body);
    EACH (statement, consumer.function->body->operands) {
        if (statement == consumer.loop)
            add_production(&f, fused->body, producer);
        else if (statement != consumer.reserve &&
                 !(consumer.alias && ir_written_variable(statement) == consumer.alias))
            ir_add(program, fused->body, copy_code(&f.of_consumer, statement));
    }
    claim_variables(program->arena, fused);
    update_effects(program, fused, fused->body);
    if (!consumer.loop) fuse_in(pass, fused);
    PUSH(program->arena, *pass->functions, fused);
    call->function = fused;
}

// Calls

static void fuse_arguments(Pass *pass, Ir *call) {
    for (int i = 0; i < call->operands.count; i++) {
        Consumer consumer;
        const Ir *argument = ir_operand(call, i);
        if (!is_produced(pass, argument) || !may_fuse(pass, call, i, argument->function, &consumer))
            continue;
        fuse(pass, call, i, consumer);
        return;
    }
}

static bool is_always_run(const Ir *node, int place) {
    bool chooses = node->kind == IR_IF || node->kind == IR_AND || node->kind == IR_OR;
    return !ir_is_loop(node) && (!chooses || place == 0);
}

// Puts a stored call in place of its variable, if that is used in `node` before anything acts.
static bool move_to_use(const Pass *pass, const Ir *let, Ir *node) {
    for (int i = 0; i < node->operands.count; i++) {
        if (!is_always_run(node, i) || (node->kind != IR_IF && others_act(node, i))) continue;
        if (move_to_use(pass, let, ir_operand(node, i))) return true;
        if (node->kind != IR_CALL || !is_use_of(ir_operand(node, i), let->variable)) continue;
        if (!may_fuse(pass, node, i, ir_operand(let, 0)->function, &(Consumer){0})) return false;
        node->operands.items[i] = ir_operand(let, 0);
        return true;
    }
    return false;
}

static bool stores_link(const Pass *pass, const Ir *statement) {
    return statement->kind == IR_LET && statement->operands.count &&
           is_fixed_local(statement->variable) && statement->variable->id < pass->variable_count &&
           pass->uses[statement->variable->id] == 1 && is_produced(pass, ir_operand(statement, 0));
}

static void fuse_in_statement(Pass *pass, Ir *node) {
    EACH (operand, node->operands)
        if (operand->kind != IR_BLOCK) fuse_in_statement(pass, operand);
    if (node->kind == IR_CALL) fuse_arguments(pass, node);
}

static void fuse_in(Pass *pass, Function *function) {
    IR_EACH_UP (block, pass->program->arena, function->body) {
        if (block->kind != IR_BLOCK || !(block->effects & EFFECT_RESIZES)) continue;
        IrList statements = block->operands, *kept = &block->operands;
        *kept = (IrList){0};
        EACH (statement, statements) {
            if (kept->count && stores_link(pass, LAST(*kept)) &&
                move_to_use(pass, LAST(*kept), statement))
                kept->count--;
            fuse_in_statement(pass, statement);
            ir_add(pass->program, block, statement);
        }
    }
}

void fuse_chains(Compilation *compilation) {
    Program *program = compilation->program;
    if (compilation->options.live) return;
    Lowered *lowered = NEW(program->arena, Lowered);
    *lowered = *compilation->lowered;
    FunctionList functions = lowered->functions;
    Pass pass = {program, &lowered->functions, .variable_count = program->variable_count};
    pass.uses = NEW_ARRAY(program->arena, int, program->variable_count);
    find_captures(program, functions);
    EACH (function, functions) {
        EACH (variable, function->captures)
            table_set_for(program->arena, &pass.has_captures, variable->home, variable);
        IR_EACH (node, program->arena, function->body)
            if (node->kind == IR_VARIABLE) pass.uses[node->variable->id]++;
    }
    EACH (function, functions)
        fuse_in(&pass, function);
    if (lowered->functions.count == functions.count) return;
    drop_unreached_functions(lowered);
    find_captures(program, lowered->functions);
    find_host_effects(lowered);
    compilation->lowered = lowered;
}
