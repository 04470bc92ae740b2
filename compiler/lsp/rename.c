// Renames a name everywhere, or refuses and says why. It never changes what a program means.
//
// Every occurrence of the old spelling must be understood, so that none is left behind. Then the
// edits are tried on a copy of the documents, which must compile with the same names bound alike.
#include <string.h>

#include "lsp/references.h"
#include "syntax/lexer.h"

static json_t *refuse(Query *query, const char *reason) {
    query->refusal = reason;
    return NULL;
}

// A name, or names joined by dots. Words that are reserved only in places are left to the trial.
static bool is_valid_name(const char *text) {
    for (Token token = {0};;) {
        token = lex(text, &token);
        bool is_name = token.kind == TOKEN_NAME || token.kind == TOKEN_BUILTIN ||
                       token.kind == TOKEN_RENDER || token.kind == TOKEN_VERTEX ||
                       token.kind == TOKEN_FRAGMENT || token.kind == TOKEN_COMPUTE;
        if (!is_name || token.follows_space) return false;
        if (text[token.end] != '.') return text[token.end] == '\0' && !same_text(text, "_");
        token.end++;
    }
}

static const char *why_not_renamable(const Query *query, Target target) {
    if (!target.path) return "there is no declared name here";
    if (find_file(query->analysis, target.path)->source->is_library)
        return arena_format(query->arena, "`%s` belongs to the library", target.name);
    if (index_is_foreign(&uses_at_cursor(query).items[0]))
        return arena_format(query->arena,
                            "`%s` is also its name in C; first give that as `= \"%s\"`",
                            target.name, target.name);
    return lex(target.name, &(Token){0}).kind > TOKEN_NAME ? "an operator cannot be renamed" : NULL;
}

json_t *answer_prepare_rename(Query *query) {
    const char *reason = why_not_renamable(query, target_at_cursor(query));
    return reason ? refuse(query, reason)
                  : json_range(query->file, uses_at_cursor(query).items[0].span);
}

// The first token that spells the name, or its last part, and that the checker did not resolve.
static Span find_unresolved(const Mentions *mentions, const char *name) {
    const Source *source = mentions->file->source;
    bool *resolved = NEW_ARRAY(mentions->analysis->arena, bool, source->length + 1);
    EACH (use, mentions->analysis->compilation->index->uses) {
        if (use.span.source == source && use.kind != NAME_MODULE)
            memset(resolved + use.span.start, true, (size_t)(use.span.end - use.span.start));
        if (use.declaration.source == source) resolved[use.declaration.start] = true;
    }
    const char *word = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    int length = (int)strlen(word);
    for (Token token = {0}; token.kind != TOKEN_END;) {
        int before = token.kind; // `source` in `extern source` is no name
        token = lex(source->text, &token);
        int start = token.start + (token.kind == TOKEN_MACRO);
        bool is_word =
            token.end - start >= length &&
            strncmp(source->text + start, word, (size_t)length) == 0 &&
            start + length + (int)strspn(source->text + start + length, "?") >= token.end;
        if (is_word && !resolved[start] && before != TOKEN_EXTERN)
            return (Span){source, start, token.end};
    }
    return (Span){0};
}

static json_t *edited_text(Arena *arena, const Mentions *mentions, const char *new_name) {
    const Source *source = mentions->file->source;
    Text text = {.arena = arena};
    int copied = 0;
    EACH (span, mentions->spans) {
        text_append_bytes(&text, source->text + copied, (size_t)(span.start - copied));
        text_append(&text, new_name);
        copied = span.end;
    }
    text_append(&text, source->text + copied);
    return json_string_nocheck(text.bytes);
}

static Target target_after(Target target, MentionsList all, const char *new_name) {
    int shift = 0;
    EACH (mentions, all)
        if (same_text(mentions.file->path, target.path))
            EACH (span, mentions.spans)
                if (span.start < target.start)
                    shift += (int)strlen(new_name) - (span.end - span.start);
    return (Target){target.path, target.start + shift, new_name};
}

static bool means_the_same(const Analysis *before, Target old, const Analysis *after, Target new) {
    if (after->compilation->diagnostics.errors.count >
        before->compilation->diagnostics.errors.count)
        return false;
    EACH (file, before->files) {
        File *edited = find_file(after, file->path);
        if (file->source->is_library) continue;
        if (!edited || mentions_in(before, file, old).spans.count !=
                           mentions_in(after, edited, new).spans.count)
            return false;
    }
    return true;
}

// The path of a program that the edits would break, or NULL.
static const char *try_edits(const Query *query, Target target, MentionsList all,
                             const char *new_name) {
    Workspace trial = *query->workspace;
    trial.by_path = json_copy(trial.by_path);
    EACH (mentions, all)
        json_object_set_new_nocheck(
            trial.by_path, mentions.file->path,
            json_pack("{so}", "text", edited_text(query->arena, &mentions, new_name)));
    Target renamed = target_after(target, all, new_name);
    const char *broken = NULL;
    EACH (mentions, all) {
        const char *path = mentions.analysis->compilation->options.path;
        if (!broken && !means_the_same(mentions.analysis, target,
                                       analyze_file(&trial, query->arena, path, true), renamed))
            broken = path;
    }
    json_decref(trial.by_path);
    return broken;
}

static json_t *json_edits(const Mentions *mentions, const char *new_name) {
    json_t *edits = json_array();
    EACH (span, mentions->spans)
        json_array_append_new(edits, json_pack("{so ss}", "range", json_range(mentions->file, span),
                                               "newText", new_name));
    return edits;
}

// With versions, the editor can tell that a document has changed since it asked.
static json_t *json_versioned_edits(const File *file, json_t *edits) {
    return json_pack("{s{ss sO?} so}", "textDocument", "uri", file->uri, "version",
                     json_object_get(file->document, "version"), "edits", edits);
}

static json_t *json_workspace_edit(const Client *client, MentionsList all, const char *new_name) {
    bool versioned = client->takes_versioned_edits;
    json_t *changes = versioned ? json_array() : json_object();
    EACH (mentions, all) {
        if (!mentions.spans.count) continue;
        json_t *edits = json_edits(&mentions, new_name);
        if (versioned)
            json_array_append_new(changes, json_versioned_edits(mentions.file, edits));
        else
            json_object_set_new(changes, mentions.file->uri, edits);
    }
    return json_pack("{so}", versioned ? "documentChanges" : "changes", changes);
}

json_t *answer_rename(Query *query) {
    Arena *arena = query->arena;
    Target target = target_at_cursor(query);
    const char *new_name = json_string_value(json_object_get(query->parameters, "newName"));
    const char *reason = why_not_renamable(query, target);
    if (reason) return refuse(query, reason);
    if (!new_name || !is_valid_name(new_name))
        return refuse(query,
                      arena_format(arena, "`%s` cannot be a name", new_name ? new_name : ""));

    MentionsList all = find_mentions(query, target, new_name);
    EACH (mentions, all) {
        Span unresolved = find_unresolved(&mentions, target.name);
        if (unresolved.source)
            return refuse(query, arena_format(arena,
                                              "it is unclear what the name at %s means: it is in "
                                              "faulty code, or in a generic that nothing uses",
                                              span_describe(arena, unresolved)));
    }
    const char *broken = try_edits(query, target, all, new_name);
    if (broken)
        return refuse(query, arena_format(arena, "`%s` would clash with another name in %s",
                                          new_name, broken));
    return json_workspace_edit(&query->workspace->client, all, new_name);
}
