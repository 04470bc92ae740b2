// Repaints the open cells of a maze, with a stack of the cells still to visit.
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"

enum { WALL = -1 };

typedef struct {
    int x, y;
} Cell;

typedef struct {
    int *colors, side;
    Cell *stack; // with room for every cell
    int depth, from, to;
} Fill;

static inline void visit(Fill *fill, int x, int y) {
    if (x < 0 || y < 0 || x >= fill->side || y >= fill->side) return;
    if (fill->colors[y * fill->side + x] != fill->from) return;
    fill->colors[y * fill->side + x] = fill->to;
    fill->stack[fill->depth++] = (Cell){x, y};
}

static int flood(Fill fill) {
    int painted = 0;
    visit(&fill, 0, 0);
    for (; fill.depth > 0; painted++) {
        Cell cell = fill.stack[--fill.depth];
        visit(&fill, cell.x + 1, cell.y);
        visit(&fill, cell.x - 1, cell.y);
        visit(&fill, cell.x, cell.y + 1);
        visit(&fill, cell.x, cell.y - 1);
    }
    return painted;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "flood_fill SIDE ROUNDS");
    int side = number_argument(0), rounds = number_argument(1), cells = side * side;
    int *colors = allocate(cells, sizeof *colors);
    Cell *stack = allocate(cells, sizeof *stack);
    unsigned noise = 0;
    for (int i = 0; i < cells; i++) {
        noise = noise * 1103515245 + 12345;
        colors[i] = (noise >> 16 & 7) == 7 ? WALL : 0;
    }

    int painted = 0;
    for (int round = 0; round < rounds; round++)
        painted += flood((Fill){colors, side, stack, 0, round, round + 1});
    printf("%d\n", painted);
    free(colors);
    free(stack);
}
