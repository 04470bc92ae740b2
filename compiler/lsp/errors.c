// Publishes the errors that `ssc check` would report for a document. One that lies in another file
// is shown at the place in this one that leads to it.
#include <string.h>

#include "base/path.h"
#include "lsp/features.h"
#include "lsp/rpc.h"

enum { SEVERITY_ERROR = 1 };

static Span place_in_document(const Analysis *analysis, const Diagnostic *error) {
    const Source *source = analysis->file->source;
    if (error->span.source == source) return error->span;
    EACH (label, error->labels)
        if (label.span.source == source) return label.span;

    Span place = {source, 0, 0};
    EACH (statement, file_tree(analysis, analysis->file)->body->items) {
        if (statement->kind != NODE_IMPORT || !error->span.source) continue;
        const char *name = statement->directive.string->string.bytes;
        if (same_text(path_name(name), path_name(error->span.source->path))) return statement->span;
        if (!place.end && strchr(name, '/')) place = statement->span;
    }
    return place;
}

static void add_related(const Analysis *analysis, json_t *related, Label label) {
    const File *file = file_of(analysis, label.span.source);
    if (!file) return;
    json_array_append_new(related, json_pack("{so so}", "location", json_location(file, label.span),
                                             "message", json_text(analysis->arena, label.message)));
}

static json_t *json_error(const Analysis *analysis, const Diagnostic *error) {
    Text message = {.arena = analysis->arena};
    json_t *related = json_array();
    if (error->span.source && error->span.source != analysis->file->source) {
        text_format(&message, "%s: ", span_describe(analysis->arena, error->span));
        add_related(analysis, related, (Label){error->span, error->message});
    }
    text_append(&message, error->message);
    if (error->help) text_format(&message, "\nhelp: %s", error->help);
    EACH (label, error->labels)
        add_related(analysis, related, label);

    return json_pack("{so si ss so so}", "range",
                     json_range(analysis->file, place_in_document(analysis, error)), "severity",
                     SEVERITY_ERROR, "source", "ssc", "message",
                     json_text(analysis->arena, message.bytes), "relatedInformation", related);
}

static json_t *json_errors(const Analysis *analysis) {
    json_t *errors = json_array();
    if (!analysis->file) return errors;
    EACH (error, analysis->compilation->diagnostics.errors)
        json_array_append_new(errors, json_error(analysis, error));
    return errors;
}

// A document with errors may be waiting for a file that does not exist yet, so it depends on all.
static void note_reads(json_t *document, const Analysis *analysis) {
    json_object_del(document, "reads");
    if (analysis->compilation->diagnostics.errors.count) return;
    json_t *reads = json_object();
    EACH (file, analysis->files)
        json_object_set_new_nocheck(reads, file->path, json_true());
    json_object_set_new(document, "reads", reads);
}

void publish_errors(Workspace *workspace, Arena *arena, const char *path, FILE *out) {
    json_t *document = json_object_get(workspace->documents, path);
    Analysis *analysis = analyze_file(workspace, arena, path, false);
    rpc_notify(out, "textDocument/publishDiagnostics",
               json_pack("{sO sO* so}", "uri", json_object_get(document, "uri"), "version",
                         json_object_get(document, "version"), "diagnostics",
                         json_errors(analysis)));
    note_reads(document, analysis);
}
