// JSON messages on a stream, each after a Content-Length header.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

// Returns false when the stream has ended or its framing is broken. Otherwise `*message` is the
// caller's, or NULL if it was not JSON.
bool rpc_read(FILE *in, json_t **message);

// Takes the reference to `message`.
void rpc_write(FILE *out, json_t *message);
void rpc_notify(FILE *out, const char *method, json_t *parameters);
