// Reads any bytes as an `--input` file, which must give an error or events in order.
#include <assert.h>

#include "fuzz.h"
#include "input/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    InputScript script = ssc_input_script_read((const char *)data, size);
    assert(!script.error_line || (script.count == 0 && script.error[0]));
    for (size_t i = 1; i < script.count; i++)
        assert(script.events[i - 1].frame <= script.events[i].frame);
    ssc_input_script_free(&script);
    return 0;
}
