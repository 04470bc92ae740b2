// By OpenMP. A C compiler without it, as for the web, makes a plain loop.
#include "os/cores.h"

#include <stdatomic.h>

#ifdef _OPENMP
int omp_get_max_threads(void);

int ssc_os_core_count(void) {
    return omp_get_max_threads();
}

// ThreadSanitizer cannot see into OpenMP. Passing the job in an atomic, where a plain variable
// would do, shows it when the workers start and end.
typedef struct {
    void (*work)(void *job, int worker);
    void *job;
    int workers;
    atomic_int finished;
} Shared;

static Shared *_Atomic running;

void ssc_os_share_work(int workers, void (*work)(void *job, int worker), void *job) {
    if (workers == 1) {
        work(job, 0);
        return;
    }
    Shared shared = {work, job, workers, 0};
    running = &shared;
#pragma omp parallel
    {
        Shared *given = running;
#pragma omp for schedule(static, 1) nowait
        for (int worker = 0; worker < given->workers; worker++)
            given->work(given->job, worker);
        given->finished++;
    }
    atomic_load(&shared.finished);
    running = 0;
}
#else
int ssc_os_core_count(void) {
    return 1;
}

void ssc_os_share_work(int workers, void (*work)(void *job, int worker), void *job) {
    for (int worker = 0; worker < workers; worker++)
        work(job, worker);
}
#endif
