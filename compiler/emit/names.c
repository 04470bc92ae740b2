// Names in generated code. A user's name is kept if C and GLSL both allow it. What the compiler
// makes starts with a prefix such as `fn_`, and a user's name that looks like that gets `my_`.
#include <string.h>

#include "emit/emitter.h"
#include "live/fingerprint.h"

enum { LONGEST_NAME = 60 };

static const char keywords[] =
    // C, up to C23, and what compilers predefine.
    "alignas alignof asm auto bool break case char const constexpr continue default defined do "
    "double else enum errno extern false float for goto if inline int linux long main nullptr "
    "offsetof register restrict return short signed sizeof static static_assert struct switch "
    "thread_local true typedef typeof typeof_unqual union unix unsigned void volatile while "
    // GLSL, up to 4.60, with its reserved words.
    "active atomic_uint attribute buffer cast centroid class coherent common demote discard "
    "external filter fixed flat half highp in inout input interface invariant layout lowp mediump "
    "namespace noinline noperspective out output packed partition patch precise precision public "
    "readonly resource row_major sample sampler shared smooth subroutine superp template this uint "
    "uniform using varying writeonly "
    // What the generated code itself uses.
    "batch captures clamp intBitsToFloat locals record site ssc state texelFetch";

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

size_t name_length(const char *text) {
    size_t length = 0;
    while (is_letter(text[length]) || is_digit(text[length]) || text[length] == '_')
        length++;
    return length;
}

// Members and placeholders cannot be hidden by a variable, so they are passed over.
static void reserve_words(Emitter *emitter, const char *text) {
    for (char before = ' '; *text; before = text[-1]) {
        size_t length = name_length(text);
        if (length && !strchr(".>$", before))
            table_entry(emitter->arena, &emitter->reserved, text, length)->value = emitter;
        text += length ? length : 1;
    }
}

void reserve_names(Emitter *emitter) {
    reserve_words(emitter, keywords);
    const Table *spellings = &emitter->lowered->spellings;
    for (int i = 0; i < spellings->capacity; i++)
        if (spellings->entries[i].key) reserve_words(emitter, spellings->entries[i].key);
}

// vec3, dmat4x4, isampler2D, imageCube and all their kin.
static bool looks_like_glsl_type(const char *name) {
    static const char *const stems[] = {"vec", "mat", "sampler", "image", "texture", "subpass"};
    for (int i = 0; i < COUNT_OF(stems); i++) {
        const char *stem = name + (strchr("bdfhiu", *name) && starts_with(name + 1, stems[i]));
        if (!starts_with(stem, stems[i])) continue;
        char next = stem[strlen(stems[i])];
        if (is_digit(next) || (i >= 2 && next >= 'A' && next <= 'Z')) return true;
    }
    return false;
}

static bool looks_like_macro_or_typedef(const char *name) {
    return ends_with(name + 1, "_t") ||
           (strlen(name) > 3 && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz"));
}

// Drivers reserve the keywords of their extensions, such as `pervertexNV`.
static bool has_vendors_suffix(const char *name) {
    static const char *const suffixes[] = {"NV", "EXT", "ARB", "KHR", "AMD", "INTEL"};
    for (int i = 0; i < COUNT_OF(suffixes); i++)
        if (ends_with(name + 1, suffixes[i])) return true;
    return false;
}

static bool has_reserved_prefix(const char *name) {
    static const char *const prefixes[] = {"ssc_",  "Ssc",     "SSC_",      "gl_",   "GL_",
                                           "fn_",   "T_",      "u_",        "a_",    "v_",
                                           "info_", "shader_", "entry_fn_", "webgl_"};
    for (int i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(name, prefixes[i])) return true;
    return false;
}

static bool is_reserved(const Emitter *emitter, const char *name) {
    return has_reserved_prefix(name) || is_digit(*name) || table_get(&emitter->reserved, name) ||
           looks_like_glsl_type(name) || looks_like_macro_or_typedef(name) ||
           has_vendors_suffix(name);
}

// Letters and digits, with one underscore for each run of anything else between them.
static const char *identifier(char buffer[LONGEST_NAME + 2], const char *name) {
    int length = 0;
    for (bool in_gap = false; *name && length < LONGEST_NAME; name++) {
        bool is_kept = is_letter(*name) || is_digit(*name);
        if (is_kept && in_gap && length) buffer[length++] = '_';
        if (is_kept) buffer[length++] = *name;
        in_gap = !is_kept;
    }
    buffer[length] = '\0';
    return length ? buffer : "x";
}

const char *unique_name(Emitter *emitter, Table *scope, const char *prefix, const char *name) {
    char buffer[LONGEST_NAME + 2];
    name = identifier(buffer, name);
    if (!*prefix && is_reserved(emitter, name)) prefix = "my_";
    if (*prefix) name = arena_format(emitter->arena, "%s%s", prefix, name);
    int *uses = NULL;
    for (const char *candidate = name;;) {
        TableEntry *entry = table_entry(emitter->arena, scope, candidate, strlen(candidate));
        if (!entry->value) {
            entry->value = NEW(emitter->arena, int);
            return entry->key;
        }
        if (!uses) uses = entry->value;
        // A second `gl` or `shader` must not gain a reserved prefix with its number.
        bool is_prefix = !*prefix && has_reserved_prefix(arena_format(emitter->arena, "%s_", name));
        candidate = arena_format(emitter->arena, "%s%s%d", name, is_prefix ? "" : "_", ++*uses + 1);
    }
}

const char *lasting_name(Emitter *emitter, const char *prefix, const char *name, uint64_t trait) {
    if (emitter->is_split)
        name = arena_format(emitter->arena, "%.40s %06x", name, (unsigned)(trait >> 40));
    return unique_name(emitter, &emitter->file_scope, prefix, name);
}

static uint64_t with_type(Emitter *emitter, uint64_t trait, const Type *type) {
    return type ? fingerprint_number(trait, type_trait(emitter, type)) : trait;
}

uint64_t type_trait(Emitter *emitter, const Type *type) {
    TypeNames *names = &emitter->types[type->id];
    if (names->trait || !emitter->is_split) return names->trait;
    uint64_t trait = fingerprint_text(type->kind + 256U * (unsigned)type->size, type->name);
    if (!type->name) trait = with_type(emitter, trait, type->element);
    EACH (argument, type->arguments)
        trait = with_type(emitter, trait, argument);
    if (type->kind == TYPE_TUPLE)
        EACH (field, type->fields)
            trait = with_type(emitter, trait, field.type);
    return names->trait = trait;
}

uint64_t function_trait(Emitter *emitter, const Function *function) {
    if (!function || !emitter->is_split) return 0;
    const Function *source = function->source ? function->source : function;
    uint64_t trait = in_library(function->span) ? (uint64_t)function->span.start : 0;
    if (source->parent) trait = fingerprint_text(trait, source->parent->name);
    trait = with_type(emitter, fingerprint_text(trait, function->name), function->result);
    EACH (argument, source->type_arguments)
        trait = with_type(emitter, trait, argument);
    EACH (parameter, function->parameters)
        trait = with_type(emitter, trait, parameter->type);
    EACH (variable, function->captures)
        trait = fingerprint_text(trait, variable->name);
    return trait;
}

const char *shader_name(const Writer *w, const Shader *shader) {
    Emitter *emitter = w->emitter;
    const char **name = &emitter->shader_texts[shader->number].name;
    if (*name) return *name;
    if (!emitter->is_split)
        return *name = arena_format(emitter->arena, "shader_%d", shader->number);
    uint64_t trait = function_trait(emitter, shader->source);
    EACH (input, shader->inputs)
        trait = fingerprint_text(trait, interface_name(w, input));
    return *name = lasting_name(emitter, "shader_", "table", trait);
}

const char *variable_name(Writer *w, const Variable *variable) {
    Emitter *emitter = w->emitter;
    VariableName *given = &emitter->variables[variable->id];
    const void *owner =
        variable->is_global || variable->is_static ? (const void *)emitter : w->function;
    if (given->is_in_locals) return arena_format(emitter->arena, "locals->%s", given->name);
    if (given->scope == owner) return given->name;
    given->scope = owner;
    if (variable->is_static || (variable->is_global && emitter->is_split))
        return given->name = lasting_name(
                   emitter, variable->is_global ? "ssc_state_" : "u_", variable->name,
                   with_type(emitter, function_trait(emitter, variable->home), variable->type));
    Table *scope = variable->is_global ? &emitter->state_scope : &w->locals;
    return given->name = unique_name(emitter, scope, "", variable->name);
}

static const char *operator_word(const Function *function) {
    static const char *const words[][2] = {
        {"+", "add"},           {"-", "subtract"},     {"*", "multiply"}, {"/", "divide"},
        {"//", "floor_divide"}, {"%", "remainder"},    {"==", "equal"},   {"!=", "differ"},
        {"<", "less"},          {">", "greater"},      {"<=", "at_most"}, {">=", "at_least"},
        {"&", "and"},           {"|", "or"},           {"^", "xor"},      {"!", "not"},
        {"<<", "shift_left"},   {">>", "shift_right"},
    };
    if (same_text(function->name, "-") && function->parameters.count == 1) return "negate";
    for (int i = 0; i < COUNT_OF(words); i++)
        if (same_text(function->name, words[i][0])) return words[i][1];
    return NULL;
}

const char *name_function(Emitter *emitter, Table *scope, const char *prefix,
                          const Function *function) {
    const char *name = function->name;
    const char *word = operator_word(function);
    if (word) {
        const char *result = function->result->name;
        name = arena_format(emitter->arena, "%s %s", word, result ? result : "");
    }
    return emitter->functions[function->id] =
               scope ? unique_name(emitter, scope, prefix, name)
                     : lasting_name(emitter, prefix, name, function_trait(emitter, function));
}

const char *function_name(const Writer *w, const Function *function) {
    assert(w->emitter->functions[function->id]);
    return w->emitter->functions[function->id];
}

const char *interface_name(const Writer *w, const void *input_or_slot) {
    return table_get_for(&w->emitter->interface, input_or_slot);
}

const char *matrix_part_name(const Writer *w, const Input *input, int part) {
    return arena_format(w->emitter->arena, "$ssc_part%d_%s", part,
                        interface_name(w, input) + strlen("$"));
}

TypeNames *type_names(Emitter *emitter, const Type *type) {
    TypeNames *names = &emitter->types[type->id];
    if (names->name || !type_is_aggregate(type)) return names;
    names->name =
        lasting_name(emitter, "T_", type->name ? type->name : "tuple", type_trait(emitter, type));
    names->fields = NEW_ARRAY(emitter->arena, const char *, type->fields.count);
    Table scope = {0};
    for (int i = 0; i < type->fields.count; i++) {
        const char *name = type->fields.items[i].name;
        names->fields[i] = unique_name(emitter, &scope, "",
                                       name ? name : arena_format(emitter->arena, "part%d", i));
    }
    return names;
}
