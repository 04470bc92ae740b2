// Finds the cheapest way across a rough field by A*, with a binary heap.
#include <stdio.h>
#include <stdlib.h>

#include "dice.h"
#include "frames.h"
#include "list.h"

typedef struct {
    int estimate, x, y;
} Open;

typedef LIST(Open) Heap;

static void add(Heap *heap, Open item) {
    int at = heap->count;
    PUSH(*heap, item);
    for (; at > 0 && heap->items[(at - 1) / 2].estimate > item.estimate; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
}

static Open take_least(Heap *heap) {
    Open *items = heap->items, least = items[0], item = items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count && items[child + 1].estimate < items[child].estimate) child++;
        if (items[child].estimate >= item.estimate) break;
        items[at] = items[child];
    }
    items[at] = item;
    return least;
}

static int cheapest(const int *costs, int side, int goal_x, int goal_y) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int *best = allocate((long)side * side, sizeof *best), here;
    for (int i = 1; i < side * side; i++)
        best[i] = 1000000000;
    Heap heap = {0};
    add(&heap, (Open){0});
    for (;;) {
        Open cell = take_least(&heap);
        here = best[cell.y * side + cell.x];
        if (cell.x == goal_x && cell.y == goal_y) break;
        for (int k = 0; k < 4; k++) {
            int x = cell.x + steps[k][0], y = cell.y + steps[k][1], i = y * side + x;
            if (x < 0 || y < 0 || x >= side || y >= side || here + costs[i] >= best[i]) continue;
            best[i] = here + costs[i];
            add(&heap, (Open){best[i] + abs(goal_x - x) + abs(goal_y - y), x, y});
        }
    }
    free(best);
    free(heap.items);
    return here;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "path_finding SIDE ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    int *costs = allocate((long)size * size, sizeof *costs), total = 0;
    for (int i = 0; i < size * size; i++)
        costs[i] = 1 + roll(9);
    for (int round = 0; round < rounds; round++)
        total += cheapest(costs, size, size - 1, roll(size));
    printf("%d\n", total);
    free(costs);
}
