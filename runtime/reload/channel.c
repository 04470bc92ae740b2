#include "reload/channel.h"

#include "core/context.h"
#include "core/heap.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

int ssc_channel_open(void) {
    const char *number = getenv(SSC_LIVE_SOCKET);
    int channel = number ? (int)strtol(number, NULL, 10) : -1;
    unsetenv(SSC_LIVE_SOCKET);
    return fcntl(channel, F_SETFD, FD_CLOEXEC) == 0 ? channel : -1;
}

static void receive_all(int channel, void *bytes, size_t length) {
    if (length && recv(channel, bytes, length, MSG_WAITALL) != (ssize_t)length) ssc_exit(0, NULL);
}

bool ssc_channel_receive(int channel, bool wait, SscMessage *message, const char **body) {
    if (poll(&(struct pollfd){channel, POLLIN, 0}, 1, wait ? -1 : 0) <= 0) return false;
    receive_all(channel, message, sizeof *message);
    char *bytes = ssc_heap_allocate(message->length + 1, false, NULL);
    receive_all(channel, bytes, message->length);
    bytes[message->length] = '\0';
    *body = bytes;
    return true;
}

void ssc_channel_send_error(int channel, const char *text) {
    SscMessage message = {SSC_MESSAGE_ERRORS, 0, strlen(text)};
    send(channel, &message, sizeof message, MSG_NOSIGNAL);
    send(channel, text, message.length, MSG_NOSIGNAL);
}
