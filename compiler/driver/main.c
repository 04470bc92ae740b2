// The `ssc` command.
#include <stdio.h>

#include "driver/configuration.h"

int main(void) {
    return puts("ssc " SSC_VERSION) < 0;
}
