// What a shader knows of a value without running: which texture, array or function it is.
#include "lower/split.h"

static Known *intern(Lowerer *l, Known known, const void *key, size_t size) {
    TableEntry *entry = table_entry(l->program->arena, &l->split->knowns, key, size);
    if (!entry->value) {
        entry->value = NEW(l->program->arena, Known);
        *(Known *)entry->value = known;
    }
    return entry->value;
}

Known *known_create(Lowerer *l, Known known) {
    uintptr_t key[] = {known.kind, (uintptr_t)known.origin, (uintptr_t)known.function,
                       (uintptr_t)known.frame, (uintptr_t)known.variable};
    return intern(l, known, key, sizeof key);
}

Known *known_fields(Lowerer *l, Known **fields, int count) {
    bool knows_any = false;
    for (int i = 0; i < count; i++)
        knows_any |= fields[i] != NULL;
    if (!knows_any) return NULL;
    uintptr_t *key = NEW_ARRAY(l->program->arena, uintptr_t, count + 1);
    key[0] = KNOWN_FIELDS;
    for (int i = 0; i < count; i++)
        key[i + 1] = (uintptr_t)fields[i];
    Known known = {.kind = KNOWN_FIELDS, .fields = fields};
    return intern(l, known, key, ((size_t)count + 1) * sizeof *key);
}

Known *known_field(Lowerer *l, Known *aggregate, int index) {
    if (!aggregate || aggregate->kind == KNOWN_LOST) return aggregate;
    if (aggregate->kind == KNOWN_FIELDS) return aggregate->fields[index];
    return origin_value(l, field_origin(l, aggregate->origin, index)).known;
}

// What both sides of a branch agree on.
Known *known_merge(Lowerer *l, Known *a, Known *b, Type *type) {
    if (!a || !b || a == b) return a ? a : b;
    if (!has_opaque_part(l, type)) return a;
    if (!type_is_aggregate(type)) return known_create(l, (Known){.kind = KNOWN_LOST});
    Known **fields = NEW_ARRAY(l->program->arena, Known *, type->fields.count);
    bool is_as_before = true;
    for (int i = 0; i < type->fields.count; i++) {
        Known *before = known_field(l, a, i);
        fields[i] = known_merge(l, before, known_field(l, b, i), type->fields.items[i].type);
        is_as_before &= fields[i] == before;
    }
    return is_as_before ? a : known_fields(l, fields, type->fields.count);
}

// Once a value is held in the shader, only its opaque parts still come from where they came from.
Known *known_to_keep(Lowerer *l, Value value, Type *type) {
    return value.known && has_opaque_part(l, type) ? value.known : NULL;
}

bool known_is_usable(Lowerer *l, const Known *known, const char *what, Span span) {
    bool is_lost = known && (known->kind == KNOWN_LOST ||
                             (known->kind == KNOWN_ORIGIN && known->origin->is_element));
    if (is_lost && in_pass(l) && *what == 'a')
        stage_error(l, span,
                    "let the host choose, as in `var row = rows[k]` before the pass; or keep the "
                    "rows in one array, and "
                    "index it as `a[y * width + x]`",
                    "a round cannot choose among arrays");
    else if (is_lost)
        stage_error(l, span,
                    arena_format(l->program->arena,
                                 "choose it on the host with %s, or use it inside each branch",
                                 stages[l->stage].to_host),
                    "a shader cannot choose a%s %s while it runs", *what == 'a' ? "n" : "", what);
    return known && !is_lost;
}
