#include "ir/walk.h"

#include <string.h>

IrWalk *ir_walk_start(IrWalk *walk, Arena *arena, const Ir *root, bool goes_up) {
    walk->arena = arena;
    walk->root = (Ir *)root;
    walk->goes_up = goes_up;
    walk->path = walk->short_path;
    walk->depth = -1;
    walk->capacity = COUNT_OF(walk->short_path);
    return walk;
}

static bool operand_repeats(const Ir *node, int index) {
    if (node->kind == IR_WHILE) return true;
    if (node->kind == IR_FOR_EACH) return index > 0;
    return node->kind == IR_FOR && index == node->operands.count - 1;
}

static void enter(IrWalk *walk, Ir *node, bool in_loop) {
    if (++walk->depth == walk->capacity) {
        IrStep *path = NEW_ARRAY(walk->arena, IrStep, 4 * (size_t)walk->capacity);
        walk->path = memcpy(path, walk->path, walk->capacity * sizeof *path);
        walk->capacity *= 4;
    }
    walk->path[walk->depth] = (IrStep){node, 0, in_loop};
}

static bool enter_next_operand(IrWalk *walk) {
    IrStep *step = &walk->path[walk->depth];
    if (step->next >= step->node->operands.count) return false;
    int index = step->next++;
    enter(walk, ir_operand(step->node, index), step->in_loop || operand_repeats(step->node, index));
    return true;
}

Ir *ir_walk_next(IrWalk *walk) {
    if (walk->root) {
        enter(walk, walk->root, false);
        walk->root = NULL;
    } else if (walk->goes_up) {
        walk->depth--;
    } else {
        while (walk->depth >= 0 && !enter_next_operand(walk))
            walk->depth--;
    }
    if (walk->depth < 0) return NULL;
    while (walk->goes_up && enter_next_operand(walk))
        continue;
    return walk->path[walk->depth].node;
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
