// The life of a session, the editor's documents, and a table of the requests that are answered.
// Messages are handled one at a time, each with an arena of its own.
#include "lsp/server.h"

#include <stdlib.h>

#include "lsp/features.h"
#include "lsp/rpc.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMETERS = -32602,
    INTERNAL_ERROR = -32603,
    NOT_INITIALIZED = -32002,
    REQUEST_FAILED = -32803,
};

typedef struct {
    FILE *out;
    Workspace workspace;
    Arena arena;
    enum { STARTING, RUNNING, SHUT_DOWN } state;
} Server;

static const struct {
    const char *method;
    json_t *(*answer)(Query *query);
} requests[] = {
    {"textDocument/hover", answer_hover},
    {"textDocument/definition", answer_definition},
    {"textDocument/references", answer_references},
    {"textDocument/documentHighlight", answer_highlights},
    {"textDocument/prepareRename", answer_prepare_rename},
    {"textDocument/rename", answer_rename},
    {"textDocument/completion", answer_completion},
    {"textDocument/signatureHelp", answer_signature},
    {"textDocument/documentSymbol", answer_symbols},
};

static const char capabilities[] =
    "{\"serverInfo\": {\"name\": \"ssc\"}, \"capabilities\": {"
    "\"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true}," // whole texts
    "\"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true,"
    "\"documentHighlightProvider\": true, \"documentSymbolProvider\": true,"
    "\"renameProvider\": {\"prepareProvider\": true},"
    "\"completionProvider\": {\"triggerCharacters\": [\".\"]},"
    "\"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]}}}";

static void respond(const Server *server, json_t *id, json_t *result) {
    rpc_write(server->out, json_pack("{sO so?}", "id", id, "result", result));
}

static void refuse(Server *server, json_t *id, int code, const char *message) {
    rpc_write(server->out, json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message",
                                     json_text(&server->arena, message)));
}

static const char *document_path(Server *server, const json_t *parameters) {
    const char *uri =
        json_string_value(json_object_get(json_object_get(parameters, "textDocument"), "uri"));
    return uri ? path_of_uri(&server->arena, uri) : NULL;
}

// ---- Notifications

// Republishes every document that the one at `path` can affect.
static void document_changed(Server *server, const char *path) {
    const char *other;
    json_t *document;
    json_object_foreach(server->workspace.documents, other, document) {
        json_t *reads = json_object_get(document, "reads");
        if (!reads || json_object_get(reads, path) || same_text(other, path))
            publish_errors(&server->workspace, &server->arena, other, server->out);
    }
}

static void set_text(Server *server, const char *path, const json_t *about, json_t *text) {
    if (!json_is_string(text)) return;
    json_t *document = json_pack("{sO sO sO*}", "uri", json_object_get(about, "uri"), "text", text,
                                 "version", json_object_get(about, "version"));
    json_object_set_new_nocheck(server->workspace.documents, path, document);
    document_changed(server, path);
}

static void close_document(Server *server, const char *path, const json_t *about) {
    json_object_del(server->workspace.documents, path);
    rpc_notify(server->out, "textDocument/publishDiagnostics",
               json_pack("{sO s[]}", "uri", json_object_get(about, "uri"), "diagnostics"));
    document_changed(server, path);
}

static void handle_notification(Server *server, const char *method, const json_t *parameters) {
    const char *path = document_path(server, parameters);
    if (server->state != RUNNING || !path) return;
    const json_t *about = json_object_get(parameters, "textDocument");
    const json_t *changes = json_object_get(parameters, "contentChanges");
    const json_t *last_change = json_array_get(changes, json_array_size(changes) - 1);

    if (same_text(method, "textDocument/didOpen"))
        set_text(server, path, about, json_object_get(about, "text"));
    else if (same_text(method, "textDocument/didChange"))
        set_text(server, path, about, json_object_get(last_change, "text"));
    else if (same_text(method, "textDocument/didSave"))
        document_changed(server, path);
    else if (same_text(method, "textDocument/didClose"))
        close_document(server, path, about);
}

// ---- Requests

static void add_folder(Server *server, json_t *uri) {
    if (json_is_string(uri) && starts_with(json_string_value(uri), "file:"))
        json_array_append(server->workspace.folders, uri);
}

static void initialize(Server *server, json_t *id, const json_t *parameters) {
    const json_t *folders = json_object_get(parameters, "workspaceFolders");
    for (size_t i = 0; i < json_array_size(folders); i++)
        add_folder(server, json_object_get(json_array_get(folders, i), "uri"));
    if (!json_array_size(folders)) add_folder(server, json_object_get(parameters, "rootUri"));
    server->state = RUNNING;
    respond(server, id, json_loads(capabilities, 0, NULL));
}

static void answer_query(Server *server, json_t *id, json_t *parameters,
                         json_t *(*answer)(Query *)) {
    const char *path = document_path(server, parameters);
    if (!path) {
        refuse(server, id, INVALID_PARAMETERS, "textDocument.uri is missing");
        return;
    }
    Analysis *analysis = analyze_file(&server->workspace, &server->arena, path, true);
    Query query = {&server->workspace, &server->arena, parameters, analysis,
                   .file = analysis->file};
    json_t *result = NULL;
    if (query.file && analysis->compilation->index) {
        query.offset = offset_of_position(query.file, json_object_get(parameters, "position"));
        result = answer(&query);
    }
    if (query.refusal)
        refuse(server, id, REQUEST_FAILED, query.refusal);
    else
        respond(server, id, result);
}

static void handle_query(Server *server, json_t *id, const char *method, json_t *parameters) {
    for (int i = 0; i < COUNT_OF(requests); i++) {
        if (!same_text(method, requests[i].method)) continue;
        answer_query(server, id, parameters, requests[i].answer);
        return;
    }
    refuse(server, id, METHOD_NOT_FOUND,
           arena_format(&server->arena, "there is no method %s", method));
}

static void handle_request(Server *server, json_t *id, const char *method, json_t *parameters) {
    bool initializes = same_text(method, "initialize");
    if (server->state == STARTING && initializes) {
        initialize(server, id, parameters);
    } else if (server->state == STARTING) {
        refuse(server, id, NOT_INITIALIZED, "the first request must be `initialize`");
    } else if (server->state == SHUT_DOWN || initializes) {
        refuse(server, id, INVALID_REQUEST, "it is too late in the session for this request");
    } else if (same_text(method, "shutdown")) {
        server->state = SHUT_DOWN;
        respond(server, id, NULL);
    } else {
        handle_query(server, id, method, parameters);
    }
}

static const char *method_of(const json_t *message) {
    return json_string_value(json_object_get(message, "method"));
}

static void handle(Server *server, const json_t *message) {
    json_t *id = json_object_get(message, "id");
    json_t *parameters = json_object_get(message, "params");
    if (!message)
        refuse(server, NULL, PARSE_ERROR, "the message is not JSON");
    else if (!method_of(message))
        refuse(server, id, INVALID_REQUEST, "the message has no method");
    else if (id)
        handle_request(server, id, method_of(message), parameters);
    else
        handle_notification(server, method_of(message), parameters);
}

static void handle_in_arena(Server *server, const json_t *message) {
    jmp_buf out_of_memory;
    server->arena.out_of_memory = &out_of_memory;
    if (setjmp(out_of_memory))
        refuse(server, json_object_get(message, "id"), INTERNAL_ERROR, "out of memory");
    else
        handle(server, message);
    arena_release(&server->arena);
}

int lsp_serve(FILE *in, FILE *out, const char *library_folder) {
    Server server = {out, {library_folder, json_object(), json_array()}, .state = STARTING};
    bool exits = false;
    for (json_t *message; !exits && rpc_read(in, &message); json_decref(message)) {
        exits = method_of(message) && same_text(method_of(message), "exit");
        if (!exits) handle_in_arena(&server, message);
    }
    json_decref(server.workspace.documents);
    json_decref(server.workspace.folders);
    return server.state == SHUT_DOWN ? EXIT_SUCCESS : EXIT_FAILURE;
}
