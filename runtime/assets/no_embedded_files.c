// The table of a program that embeds nothing. It is alone in this file, so that the linker leaves
// it out when `ssc build` supplies another.
#include "ssc/assets.h"

const SscEmbeddedFile ssc_embedded_files[] = {{NULL, NULL, 0}};
