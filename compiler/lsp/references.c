// Definitions, references and highlights. Importers are found by compiling each program of the
// workspace whose text holds the name, whether or not it is open.
#include "lsp/references.h"

#include <stdlib.h>
#include <string.h>

Target target_at_cursor(const Query *query) {
    NameUseList uses = uses_at_cursor(query);
    if (!uses.count || uses.items[0].kind == NAME_MODULE) return (Target){0};
    Span declared = uses.items[0].declaration;
    const File *file = file_of(query->analysis, declared.source);
    return file ? (Target){file->path, declared.start, uses.items[0].name} : (Target){0};
}

static int compare_spans(const void *a, const void *b) {
    return ((const Span *)a)->start - ((const Span *)b)->start;
}

static SpanList in_order(SpanList spans) {
    if (!spans.count) return spans;
    qsort(spans.items, (size_t)spans.count, sizeof *spans.items, compare_spans);
    int kept = 1;
    for (int i = 1; i < spans.count; i++)
        if (spans.items[i].start != spans.items[kept - 1].start)
            spans.items[kept++] = spans.items[i];
    spans.count = kept;
    return spans;
}

Mentions mentions_in(const Analysis *analysis, File *file, Target target) {
    const File *home = find_file(analysis, target.path);
    SpanList spans = {0};
    if (!home) return (Mentions){analysis, file, spans};
    EACH (use, analysis->compilation->index->uses) {
        if (use.declaration.source != home->source || use.declaration.start != target.start ||
            use.kind == NAME_MODULE)
            continue;
        if (use.span.source == file->source) PUSH(analysis->arena, spans, use.span);
        if (file == home) PUSH(analysis->arena, spans, use.declaration);
    }
    return (Mentions){analysis, file, in_order(spans)};
}

static bool holds_either(const char *text, const char *one, const char *other) {
    return text && (strstr(text, one) || strstr(text, other));
}

// Each program gives its own view of a file: it may use a generic function that the others do not.
static void add_mentions(MentionsList *all, const Analysis *analysis, Target target,
                         const char *other_name) {
    if (!find_file(analysis, target.path)) return;
    EACH (file, analysis->files) {
        if (file->source->is_library && !same_text(file->path, target.path)) continue;
        if (!holds_either(file->source->text, target.name, other_name)) continue;
        Mentions found = mentions_in(analysis, file, target);
        int i = 0;
        while (i < all->count && !same_text(all->items[i].file->path, file->path))
            i++;
        if (i == all->count)
            PUSH(analysis->arena, *all, found);
        else if (found.spans.count > all->items[i].spans.count)
            all->items[i] = found;
    }
}

static bool is_local(const Query *query) {
    const NameUse *use = &uses_at_cursor(query).items[0];
    return use->kind == NAME_VARIABLE && use->variable && use->variable->owner &&
           !use->variable->is_global;
}

MentionsList find_mentions(const Query *query, Target target, const char *other_name) {
    MentionsList all = {0};
    add_mentions(&all, query->analysis, target, other_name);
    if (is_local(query)) return all;
    StringList programs = workspace_programs(query->workspace, query->arena, query->file->path);
    EACH (path, programs) {
        if (same_text(path, query->file->path)) continue;
        const char *text = workspace_read(query->workspace, query->arena, path).text;
        if (holds_either(text, target.name, other_name))
            add_mentions(&all, analyze_file(query->workspace, query->arena, path, true), target,
                         other_name);
    }
    return all;
}

json_t *answer_definition(Query *query) {
    NameUseList uses = meanings_at_cursor(query);
    json_t *locations = json_array();
    Table seen = {0};
    EACH (use, uses) {
        const File *file = file_of(query->analysis, use.declaration.source);
        if (file && table_add(query->arena, &seen, &use.declaration, sizeof use.declaration))
            json_array_append_new(locations, json_location(file, use.declaration));
    }
    return locations;
}

json_t *answer_references(Query *query) {
    Target target = target_at_cursor(query);
    if (!target.path) return NULL;
    const json_t *context = json_object_get(query->parameters, "context");
    bool with_declaration = json_is_true(json_object_get(context, "includeDeclaration"));
    json_t *locations = json_array();
    MentionsList all = find_mentions(query, target, target.name);
    EACH (mentions, all) {
        bool is_home = same_text(mentions.file->path, target.path);
        EACH (span, mentions.spans)
            if (with_declaration || !is_home || span.start != target.start)
                json_array_append_new(locations, json_location(mentions.file, span));
    }
    return locations;
}

json_t *answer_highlights(Query *query) {
    Target target = target_at_cursor(query);
    if (!target.path) return NULL;
    json_t *highlights = json_array();
    SpanList spans = mentions_in(query->analysis, query->file, target).spans;
    EACH (span, spans)
        json_array_append_new(highlights,
                              json_pack("{so}", "range", json_range(query->file, span)));
    return highlights;
}
