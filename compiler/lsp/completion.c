// Completion: the names in scope, or after a dot the members, swizzles and functions of the value
// before it, or the rest of a dotted name. The editor filters the list by what has been typed.
#include <string.h>

#include "lsp/cursor.h"
#include "syntax/lexer.h"

// The protocol's CompletionItemKind.
enum {
    METHOD = 2,
    FUNCTION = 3,
    CONSTRUCTOR = 4,
    FIELD = 5,
    VARIABLE = 6,
    CLASS = 7,
    MODULE = 9,
    KEYWORD = 14,
    VARIANT = 20,
    TYPE = 22
};

typedef struct {
    const Query *query;
    json_t *items;
    Table labels; // of overloads and shadowed names, only the first is offered
} Offers;

static int kind_for(const Client *client, int kind) {
    if (client->takes_any_completion_kind || kind < VARIANT) return kind;
    return kind == VARIANT ? CONSTRUCTOR : CLASS;
}

static void offer(Offers *offers, const char *label, int kind, const NameUse *about) {
    Arena *arena = offers->query->arena;
    const Client *client = &offers->query->workspace->client;
    if (!table_add(arena, &offers->labels, label, strlen(label))) return;
    json_t *item = json_pack(
        "{ss si ss so* so*}", "label", label, "kind", kind_for(client, kind), "sortText",
        arena_format(arena, "%06d", offers->labels.count), "detail",
        about ? json_text(arena, about->signature) : NULL, "documentation",
        about ? json_markup(arena, client->completion_markup, about->documentation) : NULL);
    json_array_append_new(offers->items, item);
}

static bool is_operator(const char *name) {
    return lex(name, &(Token){0}).kind > TOKEN_NAME;
}

// Of "mat4.translate", this offers "mat4" if the prefix is "", and "translate" if it is "mat4.".
static void offer_names(Offers *offers, NameUseList names, const char *prefix) {
    static const int kinds[] = {
        [NAME_VARIABLE] = VARIABLE, [NAME_PARAMETER] = VARIABLE, [NAME_FUNCTION] = FUNCTION,
        [NAME_TYPE] = TYPE,         [NAME_FIELD] = FIELD,        [NAME_VARIANT] = VARIANT,
        [NAME_MODULE] = MODULE,
    };
    StringList namespaces = {0};
    EACH (use, names) {
        if (!starts_with(use.name, prefix) || is_operator(use.name)) continue;
        const char *rest = use.name + strlen(prefix);
        size_t length = strcspn(rest, ".");
        if (rest[length])
            PUSH(offers->query->arena, namespaces,
                 arena_copy_text(offers->query->arena, rest, length));
        else
            offer(offers, rest, kinds[use.kind], &use);
    }
    EACH (name, namespaces)
        offer(offers, name, MODULE, NULL);
}

static void offer_keywords(Offers *offers) {
    static const char *const keywords[] = {
        "break",   "compute", "continue", "def",  "discard", "else",   "enum",   "export", "extern",
        "false",   "for",     "fragment", "fun",  "if",      "import", "in",     "inout",  "match",
        "private", "render",  "return",   "true", "type",    "var",    "vertex", "while"};
    for (int i = 0; i < COUNT_OF(keywords); i++)
        offer(offers, keywords[i], KEYWORD, NULL);
}

static void offer_swizzle(Offers *offers, const Type *vector, const char *letters) {
    Types *types = &offers->query->analysis->compilation->program->types;
    Arena *arena = offers->query->arena;
    int size = (int)strlen(letters);
    Type *type = size == 1 ? vector->element->element : type_vector(types, vector->element, size);
    NameUse about = {.signature =
                         arena_format(arena, "%s: %s", letters,
                                      type_describe(arena, type ? type : vector->element))};
    offer(offers, letters, FIELD, &about);
}

// There are hundreds, so this offers the usual ones, and each way to go on from what is typed.
static void offer_swizzles(Offers *offers, const Type *vector, const char *typed) {
    static const char *const alphabets[] = {"xyzw", "rgba"};
    Arena *arena = offers->query->arena;
    for (int i = 0; i < COUNT_OF(alphabets); i++) {
        const char *letters = arena_copy_text(arena, alphabets[i], (size_t)vector->size);
        for (int part = 0; part < vector->size; part++)
            offer_swizzle(offers, vector, arena_copy_text(arena, letters + part, 1));
        for (int size = 2; size <= vector->size; size++)
            offer_swizzle(offers, vector, arena_copy_text(arena, letters, (size_t)size));
        if (!*typed || strlen(typed) > 4 || typed[strspn(typed, letters)]) continue;
        offer_swizzle(offers, vector, typed);
        for (int part = 0; strlen(typed) < 4 && part < vector->size; part++)
            offer_swizzle(offers, vector, arena_format(arena, "%s%c", typed, letters[part]));
    }
}

static void offer_members(Offers *offers, Type *object, const char *typed, NameUseList visible) {
    const NameIndex *index = offers->query->analysis->compilation->index;
    Arena *arena = offers->query->arena;
    offer_names(offers, index_members(index, object, offers->query->file->source), "");
    if (object->kind == TYPE_VECTOR) offer_swizzles(offers, object, typed);
    for (int i = 0; object->kind == TYPE_TUPLE && i < object->fields.count; i++)
        offer(offers, arena_format(arena, "%d", i), FIELD,
              &(NameUse){.signature = type_describe(arena, object->fields.items[i].type)});
    EACH (use, visible)
        if (!strchr(use.name, '.') && !is_operator(use.name) &&
            index_is_method(index, &use, object))
            offer(offers, use.name, METHOD, &use);
}

// Returns whether the list depends on what has been typed.
static bool offer_after_dot(Offers *offers, const Node *member, NameUseList visible) {
    const Query *query = offers->query;
    const char *namespace = dotted_spelling(query->arena, member->member.object);
    if (namespace) offer_names(offers, visible, arena_format(query->arena, "%s.", namespace));
    EACH (use, query->analysis->compilation->index->members) {
        if (!is_on(query, use.name) || use.object->kind == TYPE_ERROR) continue;
        offer_members(offers, use.object, member->member.name.text, visible);
        return use.object->kind == TYPE_VECTOR;
    }
    return false;
}

// In a comment, a string or a number, and after `..`, which only looks like a trigger.
static bool is_no_place_for_names(const Query *query) {
    const Source *source = query->file->source;
    Token token = {.end = source->line_starts.items[source_line(source, query->offset) - 1]};
    while (token.end < query->offset && token.kind != TOKEN_END) {
        int gap = token.end;
        token = lex(source->text, &token);
        if (token.start >= query->offset)
            return memchr(source->text + gap, '#', (size_t)(query->offset - gap));
    }
    if (token.kind == TOKEN_STRING) return query->offset < token.end;
    if (token.kind == TOKEN_RANGE)
        return json_object_get(json_object_get(query->parameters, "context"), "triggerCharacter");
    return token.kind == TOKEN_UNCLOSED_STRING || token.kind == TOKEN_INT ||
           token.kind == TOKEN_FLOAT;
}

static const Node *member_at_cursor(const Query *query) {
    NodeList path = nodes_at_cursor(query);
    const Node *node = LAST(path);
    return node->kind == NODE_MEMBER && is_on(query, node->member.name.span) ? node : NULL;
}

json_t *answer_completion(Query *query) {
    if (is_no_place_for_names(query)) return NULL;
    Offers offers = {query, .items = json_array()};
    NameUseList visible =
        index_visible(query->analysis->compilation->index, query->file->source, query->offset);
    const Node *member = member_at_cursor(query);
    bool is_incomplete = false;
    if (member) {
        is_incomplete = offer_after_dot(&offers, member, visible);
    } else {
        offer_names(&offers, visible, "");
        offer_keywords(&offers);
    }
    return json_pack("{sb so}", "isIncomplete", is_incomplete, "items", offers.items);
}
