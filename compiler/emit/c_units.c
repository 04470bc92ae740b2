// Deals a large program's definitions into *units*, which a C compiler takes one at a time.
//
// An edit should leave most units as they were, byte for byte. So a definition's unit is chosen by
// its name, and a unit holds only the declarations that it needs, in the order of its own needs.
// Sites move with every new line, so they are data, as are the indices of live reload.
#include <stdlib.h>

#include "emit/c.h"
#include "ir/walk.h"
#include "live/fingerprint.h"

enum { LARGEST_WHOLE = 3000 }; // in nodes

enum { MANY_UNITS = 32, MOST_UNITS = 256 }; // of one home

// In bytes of C. The user's code is what changes, so its units are the smallest.
static const size_t unit_sizes[] = {[IN_LIBRARY_UNIT] = 40000,
                                    [IN_USERS_UNIT] = 6000,
                                    [IN_DATA_UNIT] = 250000,
                                    [IN_FOREIGN_UNIT] = SIZE_MAX};

typedef struct Node Node;
typedef LIST(Node *) NodeList;

struct Node {
    Definition definition;
    NodeList declaration_needs, body_needs;
    size_t size;
    int last_unit; // that declared it
};

bool is_worth_splitting(const Lowered *lowered) {
    int size = 0;
    EACH (function, lowered->functions)
        if ((size += ir_size(function->body, LARGEST_WHOLE + 1)) > LARGEST_WHOLE) return true;
    return false;
}

Home home_of(const Writer *w, const Function *function) {
    if (!w->emitter->is_split || w->pass || function->is_light) return IN_EACH_UNIT;
    if (function->builtin && function->builtin->is_extern) return IN_FOREIGN_UNIT;
    return in_library(function->span) ? IN_LIBRARY_UNIT : IN_USERS_UNIT;
}

const char *linkage(const Writer *w) {
    return w->emitter->is_split ? "" : "static ";
}

void add_definition(Emitter *emitter, Definition definition) {
    if (!emitter->is_split) return;
    Arena *arena = emitter->arena;
    Node *node = table_object(arena, &emitter->definitions, definition.name,
                              strlen(definition.name), sizeof *node);
    assert(!node->definition.name);
    node->definition = definition;
    node->definition.declaration =
        definition.declaration
            ? arena_format(arena, "%s%s;\n", definition.home == IN_EACH_UNIT ? "" : "SSC_SHARED ",
                           definition.declaration)
            : "";
    node->definition.body = arena_format(arena, "%s", definition.body ? definition.body : "");
}

void add_type(Emitter *emitter, const char *name, const char *text) {
    if (!emitter->is_split) return;
    const char *declaration =
        arena_copy_text(emitter->arena, text, (size_t)(strrchr(text, ';') - text));
    add_definition(emitter, (Definition){name, IN_EACH_UNIT, .declaration = declaration});
}

void start_datum(Writer *w, const char *name, const char *format, ...) {
    text_append(w->out, linkage(w));
    size_t start = w->out->length;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(w->out, format, arguments);
    va_end(arguments);
    w->datum.name = name;
    w->datum.start = start;
    w->datum.length = w->out->length - start;
}

void end_datum(Writer *w) {
    text_append(w->out, ";\n");
    const char *body = w->out->bytes + w->datum.start;
    add_definition(w->emitter, (Definition){w->datum.name, IN_DATA_UNIT, .body = body,
                                            .declaration = arena_copy_text(w->emitter->arena, body,
                                                                           w->datum.length)});
}

const char *late_constant(Writer *w, const char *type, const char *suffix, const char *value) {
    Emitter *emitter = w->emitter;
    if (!emitter->is_split) return value;
    const char *name = arena_format(emitter->arena, "ssc_late%d_%s", ++w->late_constants,
                                    function_name(w, w->function));
    Writer data = {.emitter = emitter, .out = &emitter->tables};
    start_datum(&data, name, "const %s %s%s", type, name, suffix);
    write_text(&data, " = %s", value);
    end_datum(&data);
    return name;
}

// A word in a string may be taken for a name too, which only costs a declaration.
static NodeList named_in(Emitter *emitter, const char *text) {
    NodeList named = {0};
    while (*text) {
        size_t length = name_length(text);
        Node *node = length > 2 && memchr(text, '_', length)
                         ? table_find(&emitter->definitions, text, length)
                         : NULL;
        if (node && !(named.count && LAST(named) == node)) PUSH(emitter->arena, named, node);
        text += length ? length : 1;
    }
    return named;
}

// Counts in what is copied for it. So a library function that holds one of the user's closures is
// the user's too, as it changes with that.
static void measure(Node *node) {
    enum { LARGEST_COUNTED = 1 << 20 };
    if (node->size) return;
    node->size = strlen(node->definition.body) + 1;
    EACH (need, node->body_needs) {
        if (need->definition.home != IN_EACH_UNIT || need == node) continue;
        measure(need);
        if (node->size < LARGEST_COUNTED) node->size += need->size - 1;
        node->definition.is_users |= need->definition.is_users;
    }
}

static int by_name(const void *first, const void *second) {
    return strcmp((*(Node *const *)first)->definition.name,
                  (*(Node *const *)second)->definition.name);
}

static NodeList link_definitions(Emitter *emitter) {
    NodeList all = {0};
    for (int i = 0; i < emitter->definitions.capacity; i++) {
        Node *node = emitter->definitions.entries[i].value;
        if (!node) continue;
        node->declaration_needs = named_in(emitter, node->definition.declaration);
        node->body_needs = named_in(emitter, node->definition.body);
        PUSH(emitter->arena, all, node);
    }
    EACH (node, all) {
        measure(node);
        if (node->definition.home == IN_LIBRARY_UNIT && node->definition.is_users)
            node->definition.home = IN_USERS_UNIT;
    }
    if (all.count) qsort(all.items, (size_t)all.count, sizeof(Node *), by_name);
    return all;
}

typedef struct {
    int number;
    Text text;
    NodeList bodies;
} Unit;

static void declare(Unit *unit, Node *node) {
    if (node->last_unit == unit->number) return;
    node->last_unit = unit->number;
    EACH (need, node->declaration_needs)
        declare(unit, need);
    text_append(&unit->text, node->definition.declaration);
    if (node->definition.home == IN_EACH_UNIT) PUSH(unit->text.arena, unit->bodies, node);
}

static void write_unit(Emitter *emitter, const char *opening, NodeList members) {
    StringList *units = &emitter->compilation->units;
    Unit unit = {units->count + 1, {.arena = emitter->arena}, members};
    text_append(&unit.text, opening);
    for (int i = 0; i < unit.bodies.count; i++) {
        Node *node = unit.bodies.items[i];
        declare(&unit, node);
        EACH (need, node->body_needs)
            declare(&unit, need);
    }
    EACH (node, unit.bodies)
        text_append(&unit.text, node->definition.body);
    PUSH(emitter->arena, *units, unit.text.bytes);
}

// The count is a power of two, so that it seldom changes. Where there are many, each is larger,
// since each starts a C compiler.
static void write_units_of(Emitter *emitter, const char *opening, NodeList all, Home home) {
    size_t size = 0, count = 1;
    EACH (node, all)
        if (node->definition.home == home) size += node->size;
    while (count < MOST_UNITS && size / count / (1 + count / MANY_UNITS) > unit_sizes[home])
        count *= 2;
    NodeList *members = NEW_ARRAY(emitter->arena, NodeList, (int)count);
    EACH (node, all) {
        if (node->definition.home != home || !*node->definition.body) continue;
        size_t chosen = (fingerprint_text(0, node->definition.name) >> 32) % count;
        PUSH(emitter->arena, members[chosen], node);
    }
    for (size_t i = 0; i < count; i++)
        if (members[i].count) write_unit(emitter, opening, members[i]);
}

void write_units(Emitter *emitter, const char *opening) {
    NodeList all = link_definitions(emitter);
    for (Home home = IN_LIBRARY_UNIT; home <= IN_FOREIGN_UNIT; home++)
        write_units_of(emitter, opening, all, home);
}
