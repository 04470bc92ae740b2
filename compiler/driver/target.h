// All that a build must know of the kind of machine that its program is for.
#pragma once

#include <stdbool.h>

// What `needs: "part"` on a built-in adds to the link.
typedef struct {
    const char *name, *link_flags;
} RuntimePart;

// Flags are words with spaces between them. A target with a name is one that programs are shipped
// to, and its kit has the runtime and the rest of the flags.
typedef struct {
    const char *name;
    const char *compiler; // for this machine, unless CC names another
    const char *compile_flags;
    const char *link_flags;   // for an executable and a shared object alike
    const RuntimePart *parts; // ends with a NULL name
    const char *executable_flags;
    const char *executable_suffix; // which also chooses the target in -o

    bool has_packages; // for `extern package`, and for assimp
    bool is_page;
} BuildTarget;

// The machine that ssc runs on.
extern const BuildTarget native_target;

#define SHIPPING_TARGETS "web, windows or linux"

// Gives NULL if there is none.
const BuildTarget *target_named(const char *name);

// By the end of a file's name, in any case.
const BuildTarget *target_of_output(const char *path);
