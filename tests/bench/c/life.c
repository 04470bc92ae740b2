// Runs Conway's Life on a field that wraps round.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "dice.h"
#include "frames.h"

static bool is_alive(const bool *cells, int side, int x, int y) {
    return cells[(y + side) % side * side + (x + side) % side];
}

static bool *step(const bool *cells, int side) {
    bool *next = allocate((long)side * side, sizeof *next);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            int around = 0;
            for (int dy = -1; dy < 2; dy++)
                for (int dx = -1; dx < 2; dx++)
                    around += is_alive(cells, side, x + dx, y + dy);
            next[y * side + x] = around == 3 || (around == 4 && is_alive(cells, side, x, y));
        }
    return next;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "life SIDE ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    bool *cells = allocate((long)size * size, sizeof *cells);
    for (int i = 0; i < size * size; i++)
        cells[i] = roll(3) == 0;
    for (int round = 0; round < rounds; round++) {
        bool *next = step(cells, size);
        free(cells);
        cells = next;
    }
    int alive = 0;
    for (int i = 0; i < size * size; i++)
        alive += cells[i];
    printf("%d\n", alive);
    free(cells);
}
