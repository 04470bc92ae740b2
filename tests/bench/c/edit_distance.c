// Finds how many edits lie between two strands, in a table of rows.
#include <stdio.h>
#include <stdlib.h>

#include "dice.h"
#include "frames.h"

static int least(int a, int b) {
    return a < b ? a : b;
}

static int distance(const int *a, const int *b, int size) {
    int **table = allocate(size + 1L, sizeof *table);
    for (int i = 0; i <= size; i++) {
        table[i] = allocate(size + 1L, sizeof **table);
        table[i][0] = table[0][i] = i;
    }
    for (int i = 1; i <= size; i++)
        for (int j = 1; j <= size; j++)
            table[i][j] = least(least(table[i - 1][j], table[i][j - 1]) + 1,
                                table[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
    int edits = table[size][size];
    for (int i = 0; i <= size; i++)
        free(table[i]);
    free(table);
    return edits;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "edit_distance LENGTH ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    int *strands = allocate(2L * size, sizeof *strands), total = 0;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < 2 * size; i++)
            strands[i] = roll(4);
        total += distance(strands, strands + size, size);
    }
    printf("%d\n", total);
    free(strands);
}
