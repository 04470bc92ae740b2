// Presenting a frame is what waits, so the loop need not.
#include "platform/loop.h"

void ssc_platform_loop(bool (*next_frame)(void)) {
    while (next_frame())
        continue;
}
