// A C function that compares a type's values, and one that hashes them. Each is written when it is
// first used. What may be deep or cyclic is left to the runtime.
#include "emit/c.h"

// What sets the two apart. A place is written as what follows `(*a)`.
typedef struct {
    const char *word, *signature; // the format takes the name, and the type twice
    void (*write_part)(Writer *w, const Type *type, const char *place);
    const char *result, *if_empty;
} Recipe;

static bool is_plain_aggregate(const Type *type) {
    return type_is_aggregate(type) && !type->is_map;
}

static bool is_real(const Type *type) {
    return type->kind == TYPE_FLOAT ||
           (type->kind == TYPE_STORED && type->element && type->element->kind == TYPE_FLOAT);
}

static bool is_word(const Type *type) {
    return (type->kind >= TYPE_BOOL && type->kind <= TYPE_STORED) || type->kind == TYPE_OPEN_CODE ||
           type->kind == TYPE_HANDLE;
}

static void write_comparison(Writer *w, const Type *type, const char *place) {
    if (is_word(type))
        write_line(w, "if ((*a)%s != (*b)%s) return false;", place, place);
    else if (type->kind == TYPE_STRING)
        write_line(w, "if (!ssc_string_equal((*a)%s, (*b)%s)) return false;", place, place);
    else if (is_plain_aggregate(type))
        write_line(w, "if (!%s(&(*a)%s, &(*b)%s)) return false;", c_comparer(w, type), place,
                   place);
    else
        write_line(w, "if (!ssc_deep_equal(%s, &(*a)%s, &(*b)%s)) return false;",
                   c_descriptor(w, type), place, place);
}

static void write_hash_step(Writer *w, const Type *type, const char *place) {
    if (is_real(type))
        write_line(w, "hash = ssc_hash_step(hash, ssc_bits_to_hash((*a)%s));", place);
    else if (is_word(type))
        write_line(w, "hash = ssc_hash_step(hash, (uint64_t)%s(*a)%s);",
                   type->kind == TYPE_HANDLE ? "(uintptr_t)" : "", place);
    else if (type->kind == TYPE_STRING)
        write_line(w, "hash = ssc_hash_step(hash, (uint64_t)ssc_string_hash((*a)%s));", place);
    else if (is_plain_aggregate(type))
        write_line(w, "hash = %s(hash, &(*a)%s);", c_hasher(w, type), place);
    else
        write_line(w, "hash = ssc_hash_step(hash, (uint64_t)ssc_deep_hash(%s, &(*a)%s));",
                   c_descriptor(w, type), place);
}

static const Recipe comparing = {"equal", "static inline bool %s(%s const *a, %s const *b)",
                                 write_comparison, "true", "    (void)a, (void)b;\n"};
static const Recipe hashing = {"hash", "static inline uint64_t %s(uint64_t hash, %s const *a)",
                               write_hash_step, "hash", "    (void)a;\n"};

static void write_value(Writer *w, const Recipe *recipe, const Type *type, const char *place) {
    Arena *arena = w->emitter->arena;
    if (type->kind == TYPE_VECTOR)
        for (int i = 0; i < type->size; i++)
            write_value(w, recipe, type->element, arena_format(arena, "%s.%c", place, "xyzw"[i]));
    else if (!type_is_empty(type))
        recipe->write_part(w, type, place);
}

static void write_fields(Writer *w, const Recipe *recipe, const Type *type, int first, int count) {
    for (int i = first; i < first + count; i++)
        write_value(
            w, recipe, type->fields.items[i].type,
            arena_format(w->emitter->arena, ".%s", type_names(w->emitter, type)->fields[i]));
}

static void write_variants(Writer *w, const Recipe *recipe, const Type *type) {
    write_fields(w, recipe, type, 0, 1);
    if (type->fields.count == 1) return;
    write_line(w, "switch (a->%s) {", type_names(w->emitter, type)->fields[0]);
    for (int tag = 0; tag < type->variants.count; tag++) {
        Variant variant = type->variants.items[tag];
        if (!variant.field_count) continue;
        write_line(w, "case %d:", tag);
        w->indent++;
        write_fields(w, recipe, type, variant.first_field, variant.field_count);
        write_line(w, "break;");
        w->indent--;
    }
    write_line(w, "}");
}

static const char *define(Emitter *emitter, const Recipe *recipe, const Type *type) {
    Text text = {.arena = emitter->arena};
    Writer w = {.emitter = emitter, .out = &text, .indent = 1};
    const char *name = lasting_name(
        emitter, "fn_",
        arena_format(emitter->arena, "%s %s", recipe->word, type->name ? type->name : "value"),
        type_trait(emitter, type));
    const char *signature =
        arena_format(emitter->arena, recipe->signature, name, c_type(&w, type), c_type(&w, type));
    write_text(&w, "\n%s {\n", signature);
    size_t opening = text.length;
    if (type->kind == TYPE_ENUM)
        write_variants(&w, recipe, type);
    else if (is_plain_aggregate(type))
        write_fields(&w, recipe, type, 0, type->fields.count);
    else
        write_value(&w, recipe, type, "");
    if (text.length == opening) text_append(&text, recipe->if_empty);
    write_text(&w, "    return %s;\n}\n", recipe->result);
    text_append(&emitter->tables, text.bytes);
    add_definition(emitter, (Definition){name, IN_EACH_UNIT, signature, .body = text.bytes});
    return name;
}

const char *c_comparer(Writer *w, const Type *type) {
    TypeNames *names = type_names(w->emitter, type);
    return names->comparer ? names->comparer
                           : (names->comparer = define(w->emitter, &comparing, type));
}

const char *c_hasher(Writer *w, const Type *type) {
    TypeNames *names = type_names(w->emitter, type);
    return names->hasher ? names->hasher : (names->hasher = define(w->emitter, &hashing, type));
}
