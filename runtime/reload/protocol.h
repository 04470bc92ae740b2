// What `ssc run --watch` and its host, ssc-live, say to each other over a stream socket. Each
// message is a header, then texts that each end in a zero, and then a shared object.
#pragma once

#include <stdint.h>

// Names the host's end of the socket.
#define SSC_LIVE_SOCKET "SSC_LIVE_SOCKET"

typedef enum {
    SSC_MESSAGE_PROGRAM,   // see ssc/live.h; without a shared object, it uses the last one again
    SSC_MESSAGE_OPTIMIZED, // the last program again, from a slower build
    SSC_MESSAGE_ERRORS,    // one text to show; from the host, why a program cannot be loaded
} SscMessageKind;

typedef struct {
    SscMessageKind kind;
    uint32_t file_changes; // counts changes to assets and C files, after which setup runs again
    uint64_t texts_length, code_length;
} SscMessage;
