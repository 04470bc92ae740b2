// A walk forwards follows the operand stack. Walks backwards then find the locals that are live
// during a collection.
#include "wasm/keep.h"

// Two bits for each local: it will be read, and it will be read after a call that may collect.
typedef uint64_t *Liveness;

typedef struct {
    uint8_t type;
    int maker;
} Operand;

typedef struct {
    int opener, height;
} Label;

// An `else` or `end` has its opener as its partner. An `if` has its `else`, or failing that itself.
typedef struct {
    int partner;
    bool sets_address;
    Liveness at_label; // where a branch to this opener goes; for an `else`, at its start
} Link;

typedef struct {
    Arena *arena;
    const WasmCode *code;
    Keeping *keeping;
    Link *links;
    LIST(Operand) stack;
    LIST(Label) labels;
    int words; // in each half of a Liveness
    Liveness now;
    bool has_grown;
} Walk;

static bool opens(uint8_t op) {
    return op == OP_BLOCK || op == OP_LOOP || op == OP_IF;
}

// Gives the type of the one that may be an address, of those that `select` or a store would pass
// on. Code that cannot be reached may take more than there is.
static uint8_t take_operands(Walk *walk, int count) {
    uint8_t type = WASM_NUMBER;
    int floor = LAST(walk->labels).height;
    for (int i = 0; i < count && walk->stack.count > floor; i++) {
        Operand taken = walk->stack.items[--walk->stack.count];
        bool is_condition = i == 0 && count == 3;
        if (taken.type != WASM_NUMBER && !is_condition) type = taken.type;
    }
    return type;
}

static void keep_waiting_operands(Walk *walk) {
    for (int depth = 0; depth < walk->stack.count; depth++) {
        Operand operand = walk->stack.items[depth];
        if (operand.type == WASM_NUMBER) continue;
        walk->keeping[operand.maker].kept_type = operand.type;
        walk->keeping[operand.maker].kept_depth = depth;
    }
}

// Gives the type of the block's result, or 0.
static uint8_t close_block(Walk *walk, int at) {
    Label label = LAST(walk->labels);
    walk->stack.count = label.height;
    walk->links[at].partner = label.opener;
    if (walk->code->instructions.items[at].op == OP_ELSE) {
        walk->links[label.opener].partner = at;
        return 0;
    }
    walk->labels.count--;
    int type = walk->labels.count ? walk->code->instructions.items[label.opener].index : 0;
    return type == WASM_NO_TYPE ? 0 : (uint8_t)type;
}

// The function's own label is opened by its last `end`.
static void follow_operands(Walk *walk) {
    int count = walk->code->instructions.count;
    PUSH(walk->arena, walk->labels, ((Label){count - 1, 0}));
    for (int at = 0; at < count; at++) {
        Instruction it = walk->code->instructions.items[at];
        uint8_t taken = take_operands(walk, it.operands);
        walk->links[at] = (Link){at, taken != WASM_NUMBER, NULL};
        if (walk->keeping[at].collects) keep_waiting_operands(walk);
        if (opens(it.op)) PUSH(walk->arena, walk->labels, ((Label){at, walk->stack.count}));
        if (it.op == OP_ELSE || it.op == OP_END) it.result = close_block(walk, at);
        if (it.op == OP_SELECT || it.op == OP_LOCAL_TEE) it.result = taken;
        if (it.result) PUSH(walk->arena, walk->stack, ((Operand){it.result, at}));
    }
}

static bool has_bit(const uint64_t *bits, int index) {
    return bits[index / 64] >> index % 64 & 1;
}

// Returns whether it added any.
static bool add_bits(uint64_t *to, const uint64_t *from, int words) {
    uint64_t added = 0;
    for (int i = 0; i < words; i++) {
        added |= from[i] & ~to[i];
        to[i] |= from[i];
    }
    return added;
}

static Liveness at_label(Walk *walk, int at) {
    Link *link = &walk->links[at];
    if (!link->at_label) link->at_label = NEW_ARRAY(walk->arena, uint64_t, 2 * walk->words);
    return link->at_label;
}

static bool note_label(Walk *walk, int at) {
    return add_bits(at_label(walk, at), walk->now, 2 * walk->words);
}

static void come_from_label(Walk *walk, int at) {
    add_bits(walk->now, at_label(walk, at), 2 * walk->words);
}

static void forget_all(Walk *walk) {
    memset(walk->now, 0, 2 * sizeof *walk->now * (size_t)walk->words);
}

static void branch(Walk *walk, const Instruction *it) {
    if (it->op != OP_BR_IF) forget_all(walk);
    WasmBytes depths = {it->bytes.at + 1, it->bytes.end};
    if (it->op == OP_BR_TABLE) wasm_read_number(&depths);
    while (depths.at < depths.end) {
        int depth = (int)wasm_read_number(&depths);
        come_from_label(walk, walk->labels.items[walk->labels.count - 1 - depth].opener);
    }
}

static void set_local(Walk *walk, int at, int local) {
    uint64_t *outlives = walk->now + walk->words, bit = (uint64_t)1 << local % 64;
    walk->keeping[at].keeps_local = walk->links[at].sets_address && has_bit(outlives, local);
    walk->now[local / 64] &= ~bit;
    outlives[local / 64] &= ~bit;
}

static void step_back(Walk *walk, int at) {
    const Instruction *all = walk->code->instructions.items, *it = &all[at];
    int partner = walk->links[at].partner;
    switch (it->op) {
    case OP_END:
        PUSH(walk->arena, walk->labels, ((Label){.opener = partner}));
        if (all[partner].op != OP_LOOP) note_label(walk, partner);
        break;
    case OP_ELSE:
        note_label(walk, at);
        forget_all(walk);
        come_from_label(walk, partner);
        break;
    case OP_IF: come_from_label(walk, partner); break;
    case OP_LOOP: walk->has_grown |= note_label(walk, at); break;
    case OP_BR:
    case OP_BR_IF:
    case OP_BR_TABLE: branch(walk, it); break;
    case OP_RETURN:
    case OP_UNREACHABLE: forget_all(walk); break;
    case OP_LOCAL_GET: walk->now[it->index / 64] |= (uint64_t)1 << it->index % 64; break;
    case OP_LOCAL_SET:
    case OP_LOCAL_TEE: set_local(walk, at, it->index); break;
    default:
        if (walk->keeping[at].collects) add_bits(walk->now + walk->words, walk->now, walk->words);
    }
    if (opens(it->op)) walk->labels.count--;
}

const bool *find_what_to_keep(Arena *arena, const WasmCode *code, Keeping *keeping) {
    Walk walk = {arena, code, keeping, NEW_ARRAY(arena, Link, code->instructions.count),
                 .words = code->locals.count / 64 + 1};
    follow_operands(&walk);
    walk.now = NEW_ARRAY(arena, uint64_t, 2 * walk.words);
    do {
        walk.has_grown = false;
        walk.labels.count = 0;
        forget_all(&walk);
        for (int at = code->instructions.count - 1; at >= 0; at--)
            step_back(&walk, at);
    } while (walk.has_grown);

    bool *parameters = NEW_ARRAY(arena, bool, code->parameter_count + 1);
    for (int i = 0; i < code->parameter_count; i++)
        parameters[i] = has_bit(walk.now + walk.words, i);
    return parameters;
}
