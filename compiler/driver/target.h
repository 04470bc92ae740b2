// All that a build must know of the kind of machine that its program is for.
#pragma once

// What `needs: "part"` on a built-in adds to the link.
typedef struct {
    const char *name, *link_flags;
} RuntimePart;

// Flags are words with spaces between them.
typedef struct {
    const char *compiler; // unless CC names another
    const char *compile_flags;
    const char *link_flags; // for an executable and a shared object alike
    const char *pkg_config; // finds an `extern package`

    // An executable links these three, in this order.
    const char *runtime_archive; // in ssc's home
    const RuntimePart *parts;    // ends with a NULL name
    const char *executable_flags;

    const char *executable_suffix;
} BuildTarget;

// The machine that ssc runs on.
extern const BuildTarget native_target;
