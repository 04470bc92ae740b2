#include "driver/depfile.h"

#include <string.h>

static void append_path(Text *rule, const char *path) {
    for (; *path; path++) {
        if (strchr(" \t#:", *path)) text_append(rule, "\\");
        if (*path == '$') text_append(rule, "$");
        text_append_bytes(rule, path, 1);
    }
}

const char *depfile_format(Arena *arena, const char *target, InputList inputs) {
    Text rule = {.arena = arena};
    append_path(&rule, target);
    text_append(&rule, ":");
    EACH (input, inputs) {
        text_append(&rule, " \\\n  ");
        append_path(&rule, input.path);
    }
    text_append(&rule, "\n");
    // An empty rule for each input lets Make go on after one has been deleted or renamed.
    EACH (input, inputs) {
        append_path(&rule, input.path);
        text_append(&rule, ":\n");
    }
    return text_string(&rule);
}

bool is_depfile(const char *text) {
    const char *end = strchr(text, '\n');
    if (!end || end - text < 3 || !starts_with(end - 3, ": \\\n")) return false;
    while (end && end[-1] == '\\')
        end = strchr(end + 1, '\n');
    // Only the empty rules may follow.
    while (end && end[1] && (end = strchr(end + 1, '\n')))
        if (end[-1] != ':') return false;
    return ends_with(text, ":\n");
}

static bool is_escape(const char *at) {
    return (at[0] == '\\' && at[1] && strchr(" \t#", at[1])) || (at[0] == '$' && at[1] == '$');
}

StringList depfile_parse(Arena *arena, const char *rule) {
    StringList inputs = {0};
    for (const char *at = strchr(rule, ':'); at && *at && *at != '\n';) {
        Text path = {.arena = arena};
        for (at++; *at && *at != ' ' && *at != '\n'; at++) {
            if (at[0] == '\\' && at[1] == '\n') {
                at++;
                continue;
            }
            if (is_escape(at)) at++;
            text_append_bytes(&path, at, 1);
        }
        if (path.length) PUSH(arena, inputs, path.bytes);
    }
    return inputs;
}
