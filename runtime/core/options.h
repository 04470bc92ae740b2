// The command line that every built program takes.
#pragma once

#include "core/context.h"

typedef enum { SSC_OPTIONS_RUN, SSC_OPTIONS_HELPED, SSC_OPTIONS_WRONG } SscOptionsResult;

// Prints the help, or what is wrong. Gathers the program's own arguments at the front of `argv`.
SscOptionsResult ssc_options_read(SscOptions *options, const char *name, int argc, char **argv);
