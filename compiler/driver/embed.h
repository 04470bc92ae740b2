// The files that string literals name as assets, and those that they in turn refer to.
#pragma once

#include "driver/job.h"

// Their paths, as the runtime will ask for them. Reports each that cannot be read.
StringList find_assets(Job *job);

// C that defines the runtime's `ssc_embedded_files` as these files.
const char *embed_assets(Job *job, StringList paths);
