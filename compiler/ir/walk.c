#include "ir/walk.h"

#include <string.h>

IrWalk *ir_walk_start(IrWalk *walk, Arena *arena, const Ir *root) {
    walk->arena = arena;
    walk->root = (Ir *)root;
    walk->above.operands = (IrList){&walk->root, 1, 1};
    walk->path = walk->top = walk->short_path;
    walk->end = walk->path + COUNT_OF(walk->short_path);
    *walk->top = (IrStep){&walk->above, 0};
    return walk;
}

void ir_walk_grow(IrWalk *walk) {
    size_t depth = walk->end - walk->path;
    walk->path =
        memcpy(NEW_ARRAY(walk->arena, IrStep, 4 * depth), walk->path, depth * sizeof(IrStep));
    walk->top = walk->path + depth;
    walk->end = walk->path + 4 * depth;
}

Ir *ir_walk_parent(const IrWalk *walk) {
    return walk->top - 1 == walk->path ? NULL : walk->top[-1].node;
}

static bool operand_repeats(const Ir *node, int index) {
    if (node->kind == IR_WHILE) return true;
    if (node->kind == IR_FOR_EACH) return index > 0;
    return node->kind == IR_FOR && index == node->operands.count - 1;
}

bool ir_walk_is_in_loop(const IrWalk *walk) {
    for (const IrStep *step = walk->path + 1; step < walk->top; step++)
        if (operand_repeats(step->node, step->next - 1)) return true;
    return false;
}

bool ir_any(const Ir *node, bool (*test)(const Ir *node)) {
    if (test(node)) return true;
    EACH (operand, node->operands)
        if (ir_any(operand, test)) return true;
    return false;
}

int ir_size(const Ir *node, int most) {
    int size = 1;
    for (int i = 0; i < node->operands.count && size < most && !node->is_table; i++)
        size += ir_size(ir_operand(node, i), most - size);
    return size;
}

Ir *ir_copy(Program *program, const Ir *node, Ir *(*adjust)(void *context, Ir *copy),
            void *context) {
    Ir *copy = ir_copy_head(program, node);
    EACH (operand, node->operands)
        ir_add(program, copy, ir_copy(program, operand, adjust, context));
    return adjust ? adjust(context, copy) : copy;
}
