// The keys of a `builtin` declaration. All that they say, or that a spelling implies, becomes a
// field here, so that no later step reads their text. compiler/README.md lists them.
#include "check/keys.h"

#include <stddef.h>
#include <stdlib.h>

#include "check/errors.h"
#include "check/range_keys.h"
#include "ir/lowered.h"

typedef struct {
    const char *name;
    size_t offset;
} Key;

#define KEY(field)                                                                                 \
    { #field, offsetof(Builtin, field) }

static const Key flags[] = {KEY(each),     KEY(pure),    KEY(resizes), KEY(appends), KEY(pushes),
                            KEY(reserves), KEY(borrows), KEY(draws),   KEY(smooth),  KEY(hoisted),
                            KEY(chains),   KEY(batched), KEY(logged),  KEY(sized)};
static const Key texts[] = {KEY(c),     KEY(c32),  KEY(glsl),   KEY(needs),
                            KEY(macro), KEY(flag), KEY(instead)};

static void *field_for(Builtin *builtin, const Key *keys, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (same_text(keys[i].name, name)) return (char *)builtin + keys[i].offset;
    return NULL;
}

// The number of a word among the choices, from 1, or else 0.
static int choice(const char *word, const char *const *choices, int count) {
    for (int i = 0; i < count; i++)
        if (same_text(choices[i], word)) return i + 1;
    return 0;
}

static bool read_flag(Symbol *symbol, const char *name) {
    bool *flag = field_for(symbol->builtin, flags, COUNT_OF(flags), name);
    if (same_text(name, "variadic")) flag = &symbol->is_variadic;
    if (same_text(name, "host")) flag = &symbol->is_host_only;
    if (flag) return *flag = true;
    if (same_text(name, "readonly")) return (symbol->read_only = "the system sets it");
    return false;
}

static bool read_color(Checker *c, Builtin *builtin, const char *slot) {
    builtin->is_color = true;
    builtin->color_slot = (int)strtol(slot, NULL, 10);
    builtin->glsl = arena_format(c->arena, OUTPUT_PREFIX "%d", builtin->color_slot);
    return builtin->color_slot >= 0 && builtin->color_slot < OUTPUT_COUNT;
}

static bool read_value(Checker *c, Symbol *symbol, const char *name, const char *value) {
    static const char *const operations[] = {"+", "-", "*", "/", "//", "<<"};
    static const char *const loadings[] = {"mesh", "model"};
    static const char *const intrinsics[] = {"array", "count", "swizzle", "vector", "matrix"};
    Builtin *builtin = symbol->builtin;
    const char **text = field_for(builtin, texts, COUNT_OF(texts), name);
    if (text) return (*text = value);
    if (same_text(name, "color")) return read_color(c, builtin, value);
    if (same_text(name, "range")) return read_range(c->arena, builtin, value);
    if (same_text(name, "given")) return read_demands(c->arena, &builtin->given, value);
    if (same_text(name, "shortcuts"))
        return (builtin->shortcuts = split_list(c->arena, value)).count;
    if (same_text(name, "steps")) return (builtin->steps = split_list(c->arena, value)).count == 3;
    if (same_text(name, "stage")) return (builtin->only_in = stage_named(value));
    if (same_text(name, "op"))
        return (builtin->operation = choice(value, operations, COUNT_OF(operations)));
    if (same_text(name, "loads"))
        return (builtin->loads = choice(value, loadings, COUNT_OF(loadings)));
    if (same_text(name, "intrinsic"))
        return (symbol->intrinsic = choice(value, intrinsics, COUNT_OF(intrinsics)));
    return false;
}

void read_keys(Checker *c, Symbol *symbol) {
    EACH (key, symbol->declaration->keys) {
        const char *name = key->named.name.text;
        const Node *value = key->named.value;
        bool is_known =
            !value ? read_flag(symbol, name)
                   : value->kind == NODE_STRING && read_value(c, symbol, name, value->string.bytes);
        if (!is_known)
            error_at(c, key->span, "a built-in has no key `%s`", source_text(c, key->span));
    }
    Builtin *builtin = symbol->builtin;
    builtin->faults = builtin->c && strstr(builtin->c, "$site");
}
