// Tells the kinds of file that ssc writes from all others, by their contents.
#pragma once

#include "disk/files.h"

typedef enum {
    FILE_OTHER,
    FILE_EXECUTABLE,
    FILE_EMITTED_C,
    FILE_SHADER,
    FILE_DEPFILE,
    FILE_PAGE
} FileKind;

FileKind file_kind(Bytes contents);

// Such as "an executable".
const char *file_kind_name(FileKind kind);
