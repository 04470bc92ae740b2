#include "os/ticker.h"

#include <stdatomic.h>
#include <windows.h>

static struct {
    HANDLE thread;
    atomic_bool is_stopping;
    void (*tick)(void *state);
} ticker;

static DWORD WINAPI keep_ticking(void *state) {
    while (!ticker.is_stopping) {
        Sleep(1);
        ticker.tick(state);
    }
    return 0;
}

bool ssc_os_start_ticker(void (*tick)(void *state), void *state) {
    ticker.tick = tick;
    ticker.thread = CreateThread(NULL, 0, keep_ticking, state, 0, NULL);
    return ticker.thread;
}

void ssc_os_stop_ticker(void) {
    ticker.is_stopping = true;
    WaitForSingleObject(ticker.thread, INFINITE);
    CloseHandle(ticker.thread);
}
