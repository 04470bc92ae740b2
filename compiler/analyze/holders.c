// Arrays are followed through variables, parameters and results. All that goes anywhere else, such
// as into a record, is in one *pool* for its type. From what a pass writes, the search goes back to
// where that may have come from, and then on to wherever those arrays go.
#include "analyze/holders.h"

#include "ir/walk.h"

typedef struct Holder Holder;
typedef LIST(Holder *) HolderList;

struct Holder {
    HolderList sources, takers;
    bool is_source, is_written;
};

struct Holders {
    Arena *arena;
    Table all;  // by a variable, a function for its result, a type for its pool, or a field's code
    Table made; // by a variable that never changes, the tuple or record that it is made as
    HolderList written;
};

static Holder *holder_of(Holders *h, const void *key) {
    return table_object(h->arena, &h->all, &key, sizeof key, sizeof(Holder));
}

static bool is_new_array(const Ir *value) {
    const Function *called = value->kind == IR_CALL ? value->function->source : NULL;
    const Builtin *builtin = value->kind == IR_SPELLED ? value->spelled.builtin
                             : called                  ? called->builtin
                                                       : NULL;
    return value->kind == IR_ARRAY || value->kind == IR_ZERO || (builtin && builtin->sized);
}

// For a field of such a variable, as in `var (a, b) = (x, y)`, the code that gave it. Or NULL.
static const Ir *maker_of(const Holders *h, const Ir *value) {
    if (value->kind != IR_FIELD || ir_operand(value, 0)->kind != IR_VARIABLE) return NULL;
    const Ir *made = table_get_for(&h->made, ir_operand(value, 0)->variable);
    return made ? ir_operand(made, value->integer) : NULL;
}

// NULL for an array that nothing else holds yet.
static Holder *source_of(Holders *h, const Ir *value) {
    if (is_new_array(value)) return NULL;
    if (value->kind == IR_VARIABLE) return holder_of(h, value->variable);
    if (maker_of(h, value)) return holder_of(h, maker_of(h, value));
    bool is_result = value->kind == IR_CALL && value->function->body;
    return holder_of(h, is_result ? (const void *)value->function : value->type);
}

static void add_flow(Holders *h, Holder *from, Holder *to) {
    if (!from || !to) return;
    PUSH(h->arena, from->takers, to);
    PUSH(h->arena, to->sources, from);
}

static void share_with_pool(Holders *h, const void *key, const Type *type) {
    if (type->kind != TYPE_ARRAY) return;
    add_flow(h, holder_of(h, key), holder_of(h, type));
    add_flow(h, holder_of(h, type), holder_of(h, key));
}

static bool only_uses_first(const Builtin *builtin) {
    return builtin && (builtin->resizes || builtin->batched);
}

// Where an operand goes, or NULL if it is only used.
static Holder *taker_of(Holders *h, const Function *function, const Ir *user, int place) {
    const Ir *first = ir_operand(user, 0);
    switch (user->kind) {
    case IR_LET: return holder_of(h, user->variable);
    case IR_RETURN: return holder_of(h, function);
    case IR_ASSIGN: return place ? source_of(h, first) : NULL;
    case IR_CALL: return holder_of(h, user->function->parameters.items[place]);
    case IR_CONSTRUCT: {
        const Ir *field = ir_operand(user, place);
        add_flow(h, holder_of(h, field), holder_of(h, field->type));
        return holder_of(h, field);
    }
    case IR_BLOCK:
    case IR_INDEX:
    case IR_COUNT:
    case IR_BIND:
    case IR_COMPUTE: return NULL;
    default:
        if (user->kind == IR_SPELLED && !place && only_uses_first(user->spelled.builtin))
            return NULL;
        return holder_of(h, ir_operand(user, place)->type);
    }
}

static void note_written(Holders *h, const Ir *pass, const Input *array) {
    for (int i = 0; i < pass->shader->inputs.count; i++)
        if (pass->shader->inputs.items[i] == array)
            PUSH(h->arena, h->written, source_of(h, ir_operand(pass, 1 + i)));
}

static void note_pass(Holders *h, const Ir *pass) {
    EACH (owned, pass->shader->compute->owned)
        note_written(h, pass, owned.array);
    EACH (total, pass->shader->compute->totals)
        note_written(h, pass, total->array);
}

static void note_made(Holders *h, const Ir *let) {
    Ir *value = let->operands.count ? ir_operand(let, 0) : NULL;
    if (value && value->kind == IR_CONSTRUCT && let->variable->owner &&
        !let->variable->is_mutated && value->operands.count == value->type->fields.count)
        table_set_for(h->arena, &h->made, let->variable, value);
}

static void follow_function(Holders *h, const Function *function) {
    bool is_open = function->is_value || function->is_exported;
    if (is_open) share_with_pool(h, function, function->result);
    EACH (parameter, function->parameters)
        if (is_open || parameter->is_inout) share_with_pool(h, parameter, parameter->type);
    IR_EACH (node, h->arena, function->body) {
        const Ir *user = IR_PARENT(node);
        if (node->kind == IR_COMPUTE) note_pass(h, node);
        if (node->kind == IR_LET) note_made(h, node);
        if (node->type->kind != TYPE_ARRAY || !user) continue;
        add_flow(h, source_of(h, node), taker_of(h, function, user, IR_PLACE(node)));
        if (user->kind == IR_ADDRESS && node->kind == IR_VARIABLE)
            share_with_pool(h, node->variable, node->type);
    }
}

static void spread(Holders *h) {
    EACH (holder, h->written) {
        if (holder->is_source) continue;
        holder->is_source = true;
        EACH (source, holder->sources)
            PUSH(h->arena, h->written, source);
    }
    EACH (holder, h->written) {
        if (holder->is_written) continue;
        holder->is_written = true;
        EACH (taker, holder->takers)
            PUSH(h->arena, h->written, taker);
    }
}

Holders *find_holders_of_written(const Lowered *lowered) {
    if (!strings_contain(lowered->needs, "compute")) return NULL;
    Holders *h = NEW(lowered->program->arena, Holders);
    h->arena = lowered->program->arena;
    EACH (function, lowered->functions)
        follow_function(h, function);
    spread(h);
    return h;
}

bool may_hold_written(Holders *holders, const Ir *array) {
    const Holder *source =
        holders && array->type->kind == TYPE_ARRAY ? source_of(holders, array) : NULL;
    return source && source->is_written;
}
