// Long bodies. A C compiler needs far more than linear time and memory for one huge function, so a
// long block of the host is cut into sections, each of which becomes a C function. The sections of
// a function share its variables through one struct.
//
// Most of the time that is left goes into optimizing, which gains little where no loop or recursion
// repeats the code. So such sections are not optimized.
#include <limits.h>

#include "analyze/analysis.h"
#include "analyze/effects.h"
#include "ir/lowered.h"
#include "ir/walk.h"
#include "opt/opt.h"

// In nodes, of which a line of source has about ten.
enum { LONGEST_BLOCK = 25000, SECTION_SIZE = 1000 };

// Cutting slows code a little, so code that is not repeated is cut this many times sooner.
enum { SELDOM_WEIGHT = 5 };

// A jump that leaves a section sets a flag, and is made again after the section's call.
static const struct {
    IrKind kind;
    const char *flag;
} jumps[] = {{IR_BREAK, "breaks"}, {IR_CONTINUE, "continues"}, {IR_RETURN, "returns"}};

typedef struct {
    Program *program;
    Function *function;
    Variable *flags[COUNT_OF(jumps)], *result; // made when they are first needed
    IrList declarations;                       // of those
    Table first_users;                         // by variable, the body that names it first
} Cutter;

typedef struct {
    Ir *body;
    int size;
    bool is_left_by[COUNT_OF(jumps)];
} Section;

static Ir *new_statement(Cutter *c, IrKind kind) {
    return ir_create(c->program, kind, c->program->types.unit, (Span){0});
}

static Ir *own_variable(Cutter *c, Variable **slot, const char *name, Type *type) {
    if (!*slot) {
        *slot = variable_create(c->program, NULL, name, type, (Span){0});
        (*slot)->home = c->function;
        Ir *zero = ir_create(c->program, IR_ZERO, type, (Span){0});
        PUSH(c->program->arena, c->declarations, ir_let(c->program, *slot, zero));
    }
    return ir_variable(c->program, *slot, (Span){0});
}

static Ir *flag_of(Cutter *c, int jump) {
    return own_variable(c, &c->flags[jump], jumps[jump].flag, c->program->types.boolean);
}

static Ir *result_of(Cutter *c) {
    return own_variable(c, &c->result, "result", c->function->result);
}

static void add_store(Cutter *c, Ir *block, Ir *place, Ir *value) {
    ir_add(c->program, block, ir_assign(c->program, place, value));
}

static void add_way_out(Cutter *c, Ir *block, const Ir *statement, int jump) {
    if (statement->operands.count) add_store(c, block, result_of(c), ir_operand(statement, 0));
    add_store(c, block, flag_of(c, jump), ir_bool(c->program, true, statement->span));
    ir_add(c->program, block, new_statement(c, IR_RETURN));
}

static Ir *resumed_jump(Cutter *c, int jump) {
    Ir *block = new_statement(c, IR_BLOCK);
    Ir *statement = new_statement(c, jumps[jump].kind);
    if (statement->kind != IR_RETURN)
        add_store(c, block, flag_of(c, jump), ir_bool(c->program, false, (Span){0}));
    else if (c->result)
        ir_add(c->program, statement, result_of(c));
    ir_add(c->program, block, statement);
    return ir_binary(c->program, IR_IF, block->type, (Span){0}, flag_of(c, jump), block);
}

// Which of `jumps` a statement leaves its section by, or -1.
static int way_out(const Ir *statement, bool in_own_loop) {
    for (int i = 0; i < COUNT_OF(jumps); i++)
        if (statement->kind == jumps[i].kind)
            return in_own_loop && jumps[i].kind != IR_RETURN ? -1 : i;
    return -1;
}

static void replace_jumps(Cutter *c, Section *section, Ir *block, bool in_own_loop) {
    IrList statements = block->operands;
    block->operands = (IrList){0};
    EACH (statement, statements) {
        EACH (operand, statement->operands) {
            if (operand->kind == IR_BLOCK)
                replace_jumps(c, section, operand, in_own_loop || ir_is_loop(statement));
        }
        int jump = way_out(statement, in_own_loop);
        if (jump < 0) {
            ir_add(c->program, block, statement);
        } else {
            section->is_left_by[jump] = true;
            add_way_out(c, block, statement, jump);
        }
    }
}

static void add_section(Cutter *c, Ir *block, Section section, bool repeats) {
    Arena *arena = c->program->arena;
    replace_jumps(c, &section, section.body, false);
    Ir *call = new_statement(c, IR_SECTION);
    call->function = lowered_function_create(c->program, c->function->name, call->type, (Span){0});
    call->function->body = section.body;
    call->function->inlining =
        repeats || ir_any(section.body, ir_is_loop) ? INLINE_NEVER : UNOPTIMIZED;
    PUSH(arena, c->function->sections, call->function);
    ir_add(c->program, block, call);
    for (int i = 0; i < COUNT_OF(jumps); i++)
        if (section.is_left_by[i]) ir_add(c->program, block, resumed_jump(c, i));
}

static int size_of(const Ir *node) {
    return ir_size(node, INT_MAX);
}

static void cut_block(Cutter *c, Ir *block, bool repeats) {
    IrList statements = block->operands;
    block->operands = (IrList){0};
    Section section = {0};
    for (int i = 0; i < statements.count; i++) {
        if (!section.body) section.body = new_statement(c, IR_BLOCK);
        ir_add(c->program, section.body, statements.items[i]);
        section.size += size_of(statements.items[i]);
        const Ir *next = i + 1 < statements.count ? statements.items[i + 1] : NULL;
        if (next && (section.size < SECTION_SIZE || next->kind == IR_CHANGED)) continue;
        add_section(c, block, section, repeats);
        section = (Section){0};
    }
}

// Cuts the innermost blocks first, and returns the weighted size of what is left.
static int cut_statement(Cutter *c, Ir *node, bool repeats) {
    int weight = repeats ? 1 : SELDOM_WEIGHT;
    if (node->kind != IR_BLOCK && node->kind != IR_IF && !ir_is_loop(node))
        return weight * size_of(node);
    int size = weight;
    EACH (operand, node->operands)
        size += cut_statement(c, operand, repeats || ir_is_loop(node));
    for (; node->kind == IR_BLOCK && size > LONGEST_BLOCK; size = weight * size_of(node))
        cut_block(c, node, repeats);
    return size;
}

static void note_use(Cutter *c, Ir *body, Variable *variable) {
    void *shared = c; // stands for "more than one body"
    if (variable->is_global || variable->builtin || variable->is_static) return;
    void *first = table_get_for(&c->first_users, variable);
    if (first == body || first == shared) return;
    table_set_for(c->program->arena, &c->first_users, variable, first ? shared : body);
    if (first) PUSH(c->program->arena, c->function->shared, variable);
}

// A closure or an array in a variable may be used in a later section, when this one's stack is
// gone.
static void keep_captures(Cutter *c, Ir *closure) {
    EACH (variable, closure->function->captures) {
        note_use(c, c->function->body, variable);
        closure->outlives = c->function->lends_shared = true;
    }
}

static void find_shared(Cutter *c, Ir *body) {
    IR_EACH (node, c->program->arena, body) {
        Ir *initial = node->kind == IR_LET && node->operands.count ? ir_operand(node, 0) : NULL;
        if (initial && initial->kind == IR_FUNCTION && !initial->outlives)
            keep_captures(c, initial);
        if (node->kind == IR_ARRAY) node->is_local = node->may_grow = false;
        if (node->kind == IR_VARIABLE || ir_declares(node)) note_use(c, body, node->variable);
        if (node->kind == IR_CALL || node->kind == IR_FUNCTION)
            EACH (variable, node->function->captures)
                note_use(c, body, variable);
    }
}

static void cut_function(Program *program, Function *function, bool repeats) {
    Cutter c = {.program = program, .function = function};
    Ir *body = function->body;
    cut_statement(&c, body, repeats);
    if (!function->sections.count) return;
    // The last section returns, but the C compiler cannot tell.
    if (c.result && LAST(body->operands)->kind != IR_RETURN)
        ir_add(program, body,
               ir_unary(program, IR_RETURN, program->types.unit, (Span){0}, result_of(&c)));
    EACH (statement, body->operands)
        PUSH(program->arena, c.declarations, statement);
    body->operands = c.declarations;

    EACH (parameter, function->parameters)
        note_use(&c, body, parameter);
    EACH (variable, function->captures)
        note_use(&c, body, variable);
    find_shared(&c, body);
    EACH (section, function->sections) {
        find_shared(&c, section->body);
        update_effects(program, function, section->body);
    }
    update_effects(program, function, body);
}

void cut_long_bodies(Compilation *compilation) {
    EACH (function, compilation->lowered->functions) {
        bool repeats = function_facts(compilation->analysis, function)->may_repeat;
        if (!function->has_site) cut_function(compilation->program, function, repeats);
    }
}
