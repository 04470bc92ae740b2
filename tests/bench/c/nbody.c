// Bodies that attract each other in pairs.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"

typedef struct {
    double x, y, z, vx, vy, vz, mass;
} Body;

static void attract(Body *restrict a, Body *restrict b) {
    double dx = a->x - b->x, dy = a->y - b->y, dz = a->z - b->z;
    double squared = dx * dx + dy * dy + dz * dz + 0.01;
    double pull = 0.001 / (squared * sqrt(squared));
    a->vx -= dx * b->mass * pull;
    a->vy -= dy * b->mass * pull;
    a->vz -= dz * b->mass * pull;
    b->vx += dx * a->mass * pull;
    b->vy += dy * a->mass * pull;
    b->vz += dz * a->mass * pull;
}

static void step(Body *bodies, int count) {
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++)
            attract(&bodies[i], &bodies[j]);
    for (Body *body = bodies; body < bodies + count; body++) {
        body->x += body->vx * 0.001;
        body->y += body->vy * 0.001;
        body->z += body->vz * 0.001;
    }
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "nbody BODIES STEPS");
    int count = number_argument(0), steps = number_argument(1);
    Body *bodies = allocate(count, sizeof *bodies);
    for (int i = 0; i < count; i++)
        bodies[i] = (Body){.x = i % 11, .y = i * 3 % 13, .z = i * 5 % 17, .mass = 1 + i % 3};
    for (int i = 0; i < steps; i++)
        step(bodies, count);

    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += fabs(bodies[i].vx) + fabs(bodies[i].vy) + fabs(bodies[i].vz);
    printf("%d\n", (int)(sum * 1000));
    free(bodies);
}
