// Particles that fall and bounce, in 32-bit vectors.
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"

typedef struct {
    float position[3], velocity[3];
} Particle;

static void step(Particle *particles, int count) {
    for (Particle *p = particles; p < particles + count; p++) {
        p->velocity[1] -= 0.125f;
        p->position[0] += p->velocity[0] * 0.015625f;
        p->position[1] += p->velocity[1] * 0.015625f;
        p->position[2] += p->velocity[2] * 0.015625f;
        if (p->position[1] < 0) {
            p->position[1] = 0;
            p->velocity[1] = -p->velocity[1];
        }
    }
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "particles PARTICLES STEPS");
    int count = number_argument(0), steps = number_argument(1);
    Particle *particles = allocate(count, sizeof *particles);
    for (int i = 0; i < count; i++)
        particles[i] = (Particle){{0, (float)(i % 10), 0},
                                  {(float)(i % 7 - 3), (float)(i % 13), (float)(i % 5 - 2)}};
    for (int i = 0; i < steps; i++)
        step(particles, count);

    double sum = 0;
    for (Particle *p = particles; p < particles + count; p++)
        sum += (double)p->position[0] + p->position[1] + p->position[2];
    printf("%d\n", (int)sum);
    free(particles);
}
