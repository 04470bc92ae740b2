// The host's end of the socket to `ssc run --watch`. When that closes, the program exits.
#pragma once

#include "reload/protocol.h"

#include <stdbool.h>

// Gives -1 unless ssc started this process.
int ssc_channel_open(void);

typedef struct {
    SscMessage header;
    const char *texts, *code;
} SscReceived;

// Returns false if there is no message yet and it is not to wait.
bool ssc_channel_receive(int channel, bool wait, SscReceived *message);
void ssc_channel_send_error(int channel, const char *text);
