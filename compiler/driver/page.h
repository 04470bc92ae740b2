// From the linker's WebAssembly to one web page.
#pragma once

#include "driver/job.h"

// It works in the folder `scratch`. Gives no bytes after an error.
Bytes make_page(Job *job, Bytes module, const char *scratch);
