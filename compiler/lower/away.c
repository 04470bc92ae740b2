// After a pass, an array's newest elements may be on the GPU alone. So the host looks before it
// uses an element of one that a pass may write, and may then have to wait.
#include "analyze/effects.h"
#include "analyze/holders.h"
#include "lower/lowerer.h"

typedef struct {
    Lowered *lowered;
    Holders *holders;
    Table waiting; // by one of the library's functions: whether a call may wait
} Search;

// C may come to the place first. The old element would then count as replaced before it is read.
static bool note_replacements(Program *program, Function *function, Ir *block) {
    IrList statements = block->operands;
    block->operands = (IrList){0};
    EACH (statement, statements) {
        Ir *place = statement->kind == IR_ASSIGN ? ir_operand(statement, 0) : NULL;
        if (place && place->may_be_away) {
            place->is_replaced = true;
            Ir **value = &statement->operands.items[1];
            if ((*value)->effects & (EFFECT_READS_ELEMENTS | EFFECT_FAULTS)) {
                *value = ir_stored(program, block, "value", *value);
                (*value)->variable->home = function;
            }
        }
        ir_add(program, block, statement);
    }
    return block->operands.count > statements.count;
}

static const Ir *awaited_in(Search *s, const Ir *node, const Ir *user);

// Those that have passes of their own leave their arrays where they are.
static bool call_may_wait(Search *s, const Function *callee) {
    Arena *arena = s->lowered->program->arena;
    if (!callee->body) return true;
    if (!in_library(callee->span) || (callee->effects & EFFECT_COMPUTES)) return false;
    const bool *known = table_get_for(&s->waiting, callee);
    if (known) return *known;
    bool *waits = NEW(arena, bool);
    table_set_for(arena, &s->waiting, callee, waits);
    IR_EACH (node, arena, callee->body)
        *waits = *waits || awaited_in(s, node, IR_PARENT(node));
    return *waits;
}

// The array that a node may wait for where it stands, or NULL.
static const Ir *awaited_in(Search *s, const Ir *node, const Ir *user) {
    if (ir_is_element(node) && may_hold_written(s->holders, ir_operand(node, 0)) &&
        !node->is_replaced)
        return ir_operand(node, 0);
    if (!user) return NULL;
    if (node->kind == IR_CONSTRUCT && node->type->kind == TYPE_TUPLE) // as for `print`
        EACH (field, node->operands)
            if (user->kind != IR_LET && may_hold_written(s->holders, field)) return field;
    if (!may_hold_written(s->holders, node)) return NULL;
    if (user->kind == IR_CALL) return call_may_wait(s, user->function) ? node : NULL;
    const Builtin *builtin = user->kind == IR_SPELLED ? user->spelled.builtin : NULL;
    bool leaves_it = !builtin || (builtin->draws && !builtin->batched) || builtin->appends;
    return leaves_it ? NULL : node;
}

static void list_waits(Search *s, const Function *function) {
    Arena *arena = s->lowered->program->arena;
    IR_EACH (node, arena, function->body) {
        const Ir *array = in_users_code(node->span) ? awaited_in(s, node, IR_PARENT(node)) : NULL;
        if (array)
            PUSH(arena, s->lowered->waits,
                 ((Wait){node->span, array->kind == IR_VARIABLE ? array->variable->name : NULL}));
    }
}

// Under live reload, another version of the program may have a pass that writes any array.
void mark_away_elements(Lowered *lowered, bool is_live) {
    Program *program = lowered->program;
    Search s = {lowered, .holders = find_holders_of_written(lowered)};
    if (!s.holders && !is_live) return;
    EACH (function, lowered->functions) {
        bool has_changed = false;
        IR_EACH_UP (node, program->arena, function->body) {
            if (ir_is_element(node))
                node->may_be_away = is_live ? packed_words(node->type) > 0
                                            : may_hold_written(s.holders, ir_operand(node, 0));
            if (node->kind == IR_BLOCK) has_changed |= note_replacements(program, function, node);
        }
        if (has_changed) update_effects(program, function, function->body);
    }
    EACH (function, lowered->functions)
        list_waits(&s, function);
}
