#include "reload/channel.h"

#include "core/context.h"
#include "core/heap.h"
#include "os/live.h"

#include <string.h>

int ssc_channel_open(void) {
    return ssc_os_take_stream(SSC_LIVE_SOCKET);
}

static void *receive(int channel, size_t length) {
    char *bytes = ssc_heap_allocate(length, false, NULL);
    if (!ssc_os_receive(channel, bytes, length)) ssc_exit(0, NULL);
    return bytes;
}

bool ssc_channel_receive(int channel, bool wait, SscReceived *message) {
    if (!ssc_os_stream_is_ready(channel, wait)) return false;
    message->header = *(SscMessage *)receive(channel, sizeof message->header);
    message->texts = receive(channel, message->header.texts_length);
    message->code = receive(channel, message->header.code_length);
    return true;
}

void ssc_channel_send_error(int channel, const char *text) {
    SscMessage header = {SSC_MESSAGE_ERRORS, .texts_length = strlen(text) + 1};
    ssc_os_send(channel, &header, sizeof header);
    ssc_os_send(channel, text, header.texts_length);
}
