#include "driver/page.h"

#include <errno.h>

#include "driver/kit.h"
#include "driver/output.h"
#include "driver/process.h"
#include "wasm/roots.h"

static Bytes filter(Job *job, const char *command, Bytes input, const char *scratch) {
    Output file = {path_join(job->arena, scratch, "filtered"), input, false};
    if (!input.bytes) return input;
    if (write_whole(job->arena, (OutputList){&file, 1, 1})) {
        job_fail(job, "cannot write %s: %s", file.path, strerror(errno));
        return (Bytes){0};
    }
    StringList words = {0};
    add_split_words(job->arena, &words, command);
    PUSH(job->arena, words, file.path);
    ProcessResult result = process_run(job->arena, words, (StringList){0});
    if (result.succeeded) return result.output;
    job_fail(job, "%s failed: %s", words.items[0],
             result.start_error ? strerror(result.start_error) : result.messages);
    return (Bytes){0};
}

static const char *as_html(Arena *arena, const char *plain) {
    Text html = {.arena = arena};
    for (; *plain; plain++)
        text_format(&html, strchr("&<", *plain) ? "&#%d;" : "%c", *plain);
    return text_string(&html);
}

// Writes the template up to a mark, and the text in its place. Gives the rest.
static const char *fill(Text *page, const char *template, const char *mark, const char *text) {
    const char *place = strstr(template, mark);
    if (!place) return template;
    text_append_bytes(page, template, (size_t)(place - template));
    text_append(page, text);
    return place + strlen(mark);
}

Bytes make_page(Job *job, Bytes module, const char *scratch) {
    Arena *arena = job->arena;
    const uint8_t *start = (const uint8_t *)module.bytes;
    Text rooted = {.arena = arena}, page = {.arena = arena};
    if (!wasm_keep_roots((WasmBytes){start, start + module.length}, &rooted)) {
        job_fail(job, "a page cannot hold WebAssembly's vectors, threads or exceptions; take what "
                      "asks for them out of CFLAGS");
        return (Bytes){0};
    }
    Bytes small = filter(job, "gzip -9cn", (Bytes){rooted.bytes, rooted.length}, scratch);
    Bytes text = filter(job, "base64 -w0", small, scratch);
    if (!text.bytes) return text;
    const char *rest = kit_text(job, "page.html");
    rest = fill(&page, rest, "@TITLE@", as_html(arena, path_stem(arena, job->request->path)));
    text_append(&page, fill(&page, rest, "@PROGRAM@", text.bytes));
    return (Bytes){page.bytes, page.length};
}
