// Counts the close pairs of wandering points, through a map from cells to lists.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "dice.h"
#include "frames.h"

typedef struct {
    int x, y;
} Point;

typedef struct {
    Point key;
    int count, capacity, *members;
} Cell;

// The table has a power of two of cells, and at least twice as many as there are points.
static Cell *find(Cell *cells, unsigned mask, int x, int y) {
    unsigned at = ((unsigned)x * 0x9e3779b1U ^ (unsigned)y * 0x85ebca6bU) * 0xc2b2ae35U >> 8;
    for (;; at++) {
        Cell *cell = &cells[at & mask];
        if (!cell->members || (cell->key.x == x && cell->key.y == y)) return cell;
    }
}

static void add(Cell *cell, Point key, int member) {
    cell->key = key;
    if (cell->count == cell->capacity) {
        cell->capacity = 2 * cell->capacity + 4;
        int *members = realloc(cell->members, cell->capacity * sizeof *members);
        if (!members) die("realloc", "out of memory");
        cell->members = members;
    }
    cell->members[cell->count++] = member;
}

static int count_near(Cell *cells, unsigned mask, const Point *points, Point point) {
    int near = 0;
    for (int y = -1; y < 2; y++)
        for (int x = -1; x < 2; x++) {
            const Cell *cell = find(cells, mask, (point.x >> 3) + x, (point.y >> 3) + y);
            for (int i = 0; i < cell->count; i++) {
                int across = points[cell->members[i]].x - point.x;
                int up = points[cell->members[i]].y - point.y;
                near += across * across + up * up < 64;
            }
        }
    return near;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "spatial_hash POINTS ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    int side = (int)sqrt(size * 40.0), pairs = 0;
    unsigned mask = 1;
    while (mask < 2U * size)
        mask = 2 * mask + 1;
    Point *points = allocate(size, sizeof *points);
    for (int i = 0; i < size; i++)
        points[i].x = roll(side), points[i].y = roll(side);
    for (int round = 0; round < rounds; round++) {
        Cell *cells = allocate(mask + 1L, sizeof *cells);
        for (int i = 0; i < size; i++) {
            points[i].x += roll(3) - 1, points[i].y += roll(3) - 1;
            Point key = {points[i].x >> 3, points[i].y >> 3};
            add(find(cells, mask, key.x, key.y), key, i);
        }
        for (int i = 0; i < size; i++)
            pairs += count_near(cells, mask, points, points[i]);
        for (unsigned i = 0; i <= mask; i++)
            free(cells[i].members);
        free(cells);
    }
    printf("%d\n", pairs);
    free(points);
}
