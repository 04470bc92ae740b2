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
    bool in_loop;
} IrStep;

typedef struct {
    Arena *arena; // for the path, once it outgrows `short_path`
    Ir *root;     // until it has been visited
    bool goes_up;
    IrStep *path;
    int depth, capacity;
    IrStep short_path[24];
} IrWalk;

IrWalk *ir_walk_start(IrWalk *walk, Arena *arena, const Ir *root, bool goes_up);
Ir *ir_walk_next(IrWalk *walk); // NULL at the end

#define IR_WALK(name, arena, root, goes_up)                                                        \
    for (IrWalk name##_state, *name##_walk = ir_walk_start(&name##_state, arena, root, goes_up);   \
         name##_walk; name##_walk = NULL)                                                          \
        for (Ir * name; (name = ir_walk_next(name##_walk));)

// Each node before its operands; each node after its operands, which is the order of evaluation.
#define IR_EACH(name, arena, root) IR_WALK(name, arena, root, false)
#define IR_EACH_UP(name, arena, root) IR_WALK(name, arena, root, true)

// Of the node that a walk is at: the node that holds it or NULL, and its place among the operands.
#define IR_PARENT(name) (name##_walk->depth ? name##_walk->path[name##_walk->depth - 1].node : NULL)
#define IR_PLACE(name) (name##_walk->path[name##_walk->depth - 1].next - 1)

// Whether a loop below the root repeats it.
#define IR_IN_LOOP(name) (name##_walk->path[name##_walk->depth].in_loop)

// Makes IR_EACH pass over its operands.
#define IR_SKIP(name) (name##_walk->path[name##_walk->depth].next = (name)->operands.count)

// Whether the node, or any below it, passes a test.
bool ir_any(const Ir *node, bool (*test)(const Ir *node));

// The number of nodes, but it stops counting at `most`. A table of static data counts as one.
int ir_size(const Ir *node, int most);

// `adjust`, unless it is NULL, gets each new node after its operands, and gives what takes its
// place.
Ir *ir_copy(Program *program, const Ir *node, Ir *(*adjust)(void *context, Ir *copy),
            void *context);
