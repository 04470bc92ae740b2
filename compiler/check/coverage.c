// The usefulness algorithm of Maranget's "Warnings for pattern matching": a row of patterns is
// useful if some value matches it and none of the rows above. The problem is NP-hard, hence the
// budget.
#include "check/coverage.h"

#include <string.h>

#include "base/text.h"

enum { DEEPEST_SEARCH = 2000 };

typedef struct Row {
    const Pattern *first;
    const struct Row *rest;
} Row;

typedef LIST(const Row *) Rows;

typedef struct {
    Arena *arena;
    int budget, depth;
} Search;

static const Pattern anything = {.kind = PATTERN_ANY};

static const Row *prepend(Search *search, const Pattern *first, const Row *rest) {
    Row *row = NEW(search->arena, Row);
    *row = (Row){first, rest};
    search->budget--;
    return row;
}

static int variant_count(const Type *type) {
    if (type->kind == TYPE_BOOL) return 2;
    return type->kind == TYPE_ENUM ? type->variants.count : 1;
}

static Pattern *any_of_variant(Search *search, const Type *type, int variant) {
    Pattern *pattern = NEW(search->arena, Pattern);
    *pattern = (Pattern){.kind = PATTERN_VARIANT, .type = type, .variant = variant};
    int count =
        type->kind == TYPE_ENUM ? type->variants.items[variant].field_count : type->fields.count;
    for (int i = 0; i < count; i++)
        PUSH(search->arena, pattern->parts, &anything);
    return pattern;
}

static bool is_same_test(const Pattern *a, const Pattern *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == PATTERN_VARIANT) return a->variant == b->variant;
    const Ir *x = a->literal, *y = b->literal;
    if (x->kind == IR_STRING) return same_text(x->string.bytes, y->string.bytes);
    return x->kind == IR_INT ? x->integer == y->integer : x->real == y->real;
}

// The row with its first pattern replaced by that pattern's parts.
static const Row *open_first(Search *search, const Row *row, int part_count) {
    const Pattern *first = row->first;
    row = row->rest;
    for (int i = part_count - 1; i >= 0; i--)
        row = prepend(search, first->kind == PATTERN_ANY ? &anything : first->parts.items[i], row);
    return row;
}

// The rows that remain if the first value passes `test`; if that is ANY, those that test nothing.
static Rows narrow(Search *search, Rows rows, const Pattern *test) {
    Rows remaining = {0};
    search->budget -= rows.count;
    EACH (row, rows)
        if (row->first->kind == PATTERN_ANY || is_same_test(row->first, test))
            PUSH(search->arena, remaining, open_first(search, row, test->parts.count));
    return remaining;
}

static bool is_useful(Search *search, Rows rows, const Row *row, const Row **example);

static bool is_useful_as(Search *search, Rows rows, const Row *row, const Pattern *test,
                         const Pattern *shown, const Row **example) {
    if (!is_useful(search, narrow(search, rows, test), open_first(search, row, test->parts.count),
                   example))
        return false;
    Pattern *found = NEW(search->arena, Pattern);
    *found = *shown;
    if (test->parts.count) memset(&found->parts, 0, sizeof found->parts);
    for (int i = 0; i < test->parts.count; i++, *example = (*example)->rest)
        PUSH(search->arena, found->parts, (*example)->first);
    *example = prepend(search, found, *example);
    return true;
}

// A variant that no row starts with, or -1.
static int absent_variant(Search *search, Rows rows, const Type *type) {
    bool *is_present = NEW_ARRAY(search->arena, bool, variant_count(type));
    search->budget -= variant_count(type);
    EACH (row, rows)
        if (row->first->kind == PATTERN_VARIANT) is_present[row->first->variant] = true;
    for (int i = 0; i < variant_count(type); i++)
        if (!is_present[i]) return i;
    return -1;
}

static bool is_any_useful(Search *search, Rows rows, const Row *row, const Row **example) {
    const Type *type = NULL;
    EACH (other, rows)
        if (other->first->kind == PATTERN_VARIANT) type = other->first->type;
    if (!type) return is_useful_as(search, rows, row, &anything, &anything, example);
    int absent = absent_variant(search, rows, type);
    if (absent >= 0)
        return is_useful_as(search, rows, row, &anything, any_of_variant(search, type, absent),
                            example);
    for (int i = 0; i < variant_count(type); i++) {
        const Pattern *test = any_of_variant(search, type, i);
        if (is_useful_as(search, rows, row, test, test, example)) return true;
    }
    return false;
}

static bool is_useful(Search *search, Rows rows, const Row *row, const Row **example) {
    *example = row;
    if (!rows.count) return true;
    if (search->depth > DEEPEST_SEARCH) search->budget = -1;
    if (!row || search->budget < 0) return false;
    search->depth++;
    bool found = row->first->kind == PATTERN_ANY
                     ? is_any_useful(search, rows, row, example)
                     : is_useful_as(search, rows, row, row->first, row->first, example);
    search->depth--;
    return found;
}

static void describe(Text *out, const Pattern *pattern) {
    if (pattern->kind != PATTERN_VARIANT) {
        text_append(out, "_");
        return;
    }
    const Type *type = pattern->type;
    if (type->kind == TYPE_BOOL) text_append(out, pattern->variant ? "true" : "false");
    if (type->kind == TYPE_ENUM) text_append(out, type->variants.items[pattern->variant].name);
    if (type->kind == TYPE_RECORD) text_append(out, type->name);
    for (int i = 0; i < pattern->parts.count; i++) {
        text_append(out, i ? ", " : "(");
        describe(out, pattern->parts.items[i]);
    }
    if (pattern->parts.count) text_append(out, ")");
}

Coverage pattern_coverage(Arena *arena, PatternList earlier, const Pattern *pattern, int *budget,
                          const char **example) {
    Search search = {.arena = arena, .budget = *budget};
    Rows rows = {0};
    EACH (other, earlier)
        if (other->kind == PATTERN_ANY || pattern->kind == PATTERN_ANY ||
            is_same_test(other, pattern))
            PUSH(arena, rows, prepend(&search, other, NULL));
    const Row *missed = NULL;
    bool found = is_useful(&search, rows, prepend(&search, pattern, NULL), &missed);
    *budget = search.budget;
    if (search.budget < 0) return TOO_COMPLEX;
    if (found && example) {
        Text text = {.arena = arena};
        describe(&text, missed->first);
        *example = text_string(&text);
    }
    return found ? NOT_COVERED : COVERED;
}
