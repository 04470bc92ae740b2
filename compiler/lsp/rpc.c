#include "lsp/rpc.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/source.h"

// JSON spells a byte of source in at most six.
#define MAX_MESSAGE_SIZE (6L * MAX_SOURCE_SIZE + 4096)

// The length that the next headers announce, or -1.
static long read_headers(FILE *in) {
    static const char name[] = "Content-Length:";
    long length = -1;
    char line[1024];
    while (fgets(line, sizeof line, in)) {
        if (line[strspn(line, "\r\n")] == '\0') return length;
        if (strncasecmp(line, name, strlen(name)) == 0)
            length = strtol(line + strlen(name), NULL, 10);
    }
    return -1;
}

bool rpc_read(FILE *in, json_t **message) {
    long length = read_headers(in);
    if (length < 0 || length > MAX_MESSAGE_SIZE) return false;
    char *body = malloc((size_t)length + 1);
    bool is_whole = body && fread(body, 1, (size_t)length, in) == (size_t)length;
    if (is_whole)
        *message = json_loadb(body, (size_t)length, JSON_ALLOW_NUL | JSON_DECODE_ANY, NULL);
    free(body);
    return is_whole;
}

void rpc_write(FILE *out, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (body) fprintf(out, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(out);
    free(body);
    json_decref(message);
}

void rpc_notify(FILE *out, const char *method, json_t *parameters) {
    rpc_write(out, json_pack("{ss so}", "method", method, "params", parameters));
}
