// What `ssc run --watch` and its host, ssc-live, say to each other over a stream socket. Each
// message is this header and then `length` bytes.
#pragma once

#include <stdint.h>

// Names the host's end of the socket.
#define SSC_LIVE_SOCKET "SSC_LIVE_SOCKET"

typedef enum {
    SSC_MESSAGE_PROGRAM,   // a shared object that defines `ssc_live_module`
    SSC_MESSAGE_OPTIMIZED, // the last program again, from a slower build
    SSC_MESSAGE_ERRORS,    // text to show; from the host, why a program cannot be loaded
} SscMessageKind;

typedef struct {
    SscMessageKind kind;
    uint32_t file_changes; // counts changes to assets and C files, after which setup runs again
    uint64_t length;
} SscMessage;
