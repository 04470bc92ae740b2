#include "os/ticker.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { NANOSECONDS_BETWEEN = 200000 };

static struct {
    pthread_t thread;
    atomic_bool is_stopping;
    void (*tick)(void *state);
} ticker;

static void *keep_ticking(void *state) {
    while (!ticker.is_stopping) {
        nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN}, NULL);
        ticker.tick(state);
    }
    return NULL;
}

bool ssc_os_start_ticker(void (*tick)(void *state), void *state) {
    ticker.tick = tick;
    return pthread_create(&ticker.thread, NULL, keep_ticking, state) == 0;
}

void ssc_os_stop_ticker(void) {
    ticker.is_stopping = true;
    pthread_join(ticker.thread, NULL);
}
