// The one way to visit every node of a tree, and the one way to copy a tree.
//
//     IR_EACH (node, arena, function->body)
//         if (node->kind == IR_CALL && IR_IN_LOOP(node)) …
//
// A walk keeps its own stack, and reads a node's operands only as it comes to them. So IR_EACH may
// change the node that it is at, and IR_EACH_UP that node and all below it.
#pragma once

#include "ir/ir.h"

typedef struct {
    Ir *node;
    int next; // of its operands
} IrStep;

// The path starts at `above`, whose one operand is the root.
typedef struct {
    Arena *arena; // for the path, once it outgrows `short_path`
    IrStep *path, *top, *end;
    Ir above, *root;
    IrStep short_path[32];
} IrWalk;

IrWalk *ir_walk_start(IrWalk *walk, Arena *arena, const Ir *root);
void ir_walk_grow(IrWalk *walk);
Ir *ir_walk_parent(const IrWalk *walk);
bool ir_walk_is_in_loop(const IrWalk *walk);

static inline bool ir_step_is_done(const IrStep *step) {
    return step->next >= step->node->operands.count;
}

static inline Ir *ir_walk_enter(IrWalk *walk) {
    Ir *node = walk->top->node->operands.items[walk->top->next++];
    if (++walk->top == walk->end) ir_walk_grow(walk);
    *walk->top = (IrStep){node, 0};
    return node;
}

// These give the next node, or NULL at the end.
static inline Ir *ir_walk_down(IrWalk *walk) {
    for (; ir_step_is_done(walk->top); walk->top--)
        if (walk->top == walk->path) return NULL;
    return ir_walk_enter(walk);
}

static inline Ir *ir_walk_up(IrWalk *walk) {
    if (walk->top != walk->path) walk->top--;
    while (!ir_step_is_done(walk->top))
        ir_walk_enter(walk);
    return walk->top == walk->path ? NULL : walk->top->node;
}

#define IR_WALK(name, arena, root, next)                                                           \
    for (IrWalk name##_state, *name##_walk = ir_walk_start(&name##_state, arena, root);            \
         name##_walk; name##_walk = NULL)                                                          \
        for (__typeof__(Ir *) name; ((name) = next(name##_walk));)

// Each node before its operands; each node after its operands, which is the order of evaluation.
#define IR_EACH(name, arena, root) IR_WALK(name, arena, root, ir_walk_down)
#define IR_EACH_UP(name, arena, root) IR_WALK(name, arena, root, ir_walk_up)

// Of the node that a walk is at: the node that holds it or NULL, and its place among the operands.
#define IR_PARENT(name) ir_walk_parent(name##_walk)
#define IR_PLACE(name) (name##_walk->top[-1].next - 1)

// Whether a loop below the root repeats it.
#define IR_IN_LOOP(name) ir_walk_is_in_loop(name##_walk)

// Makes IR_EACH pass over its operands.
#define IR_SKIP(name) (name##_walk->top->next = (name)->operands.count)

// Whether the node, or any below it, passes a test.
bool ir_any(const Ir *node, bool (*test)(const Ir *node));

// The number of nodes, but it stops counting at `most`. A table of static data counts as one.
int ir_size(const Ir *node, int most);

// `adjust`, unless it is NULL, gets each new node after its operands, and gives what takes its
// place.
Ir *ir_copy(Program *program, const Ir *node, Ir *(*adjust)(void *context, Ir *copy),
            void *context);
