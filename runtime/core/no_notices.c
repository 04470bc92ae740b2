#include "ssc/program.h"

const char *const ssc_notices =
    "This program uses the system's libraries. One that is built with --target holds its own,\n"
    "and lists their terms here.\n";
