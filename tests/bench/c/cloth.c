// Lets a cloth of points and links fall, by Verlet steps.
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"
#include "list.h"

typedef struct {
    float at[3], was[3];
    bool is_pinned;
} Point;

typedef struct {
    int from, to;
} Link;

static void fall(Point *point) {
    for (int k = 0; k < 3; k++) {
        float at = point->at[k];
        point->at[k] = at + (at - point->was[k]) - (k == 1 ? 1.0F / 1024 : 0);
        point->was[k] = at;
    }
}

static void pull(Point *from, Point *to) {
    float gap[3];
    for (int k = 0; k < 3; k++)
        gap[k] = to->at[k] - from->at[k];
    float share = (float)(0.5 - 0.5 / sqrtf(gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2]));
    for (int k = 0; k < 3 && !from->is_pinned; k++)
        from->at[k] += gap[k] * share;
    for (int k = 0; k < 3 && !to->is_pinned; k++)
        to->at[k] -= gap[k] * share;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "cloth SIDE ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    int count = size * size;
    Point *points = allocate(count, sizeof *points);
    LIST(Link) links = {0};
    for (int i = 0; i < count; i++) {
        int column = i % size, row = i / size;
        points[i] = (Point){{(float)column, 0, (float)row}, {(float)column, 0, (float)row}, !row};
        if (column) PUSH(links, ((Link){i - 1, i}));
        if (row) PUSH(links, ((Link){i - size, i}));
    }
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < count; i++)
            if (!points[i].is_pinned) fall(&points[i]);
        for (int i = 0; i < links.count; i++)
            pull(&points[links.items[i].from], &points[links.items[i].to]);
    }
    printf("%d\n", (int)(points[count - 1].at[1] * 100.0));
    free(points);
    free(links.items);
}
