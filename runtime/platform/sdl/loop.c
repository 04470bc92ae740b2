// Presenting a frame is what waits, so the loop need not.
#include "platform/loop.h"

int ssc_platform_loop(bool (*next_frame)(void), int (*finish)(void)) {
    while (next_frame())
        continue;
    return finish();
}
