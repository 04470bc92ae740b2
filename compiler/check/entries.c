// The entries of a map as places: `m[k]`, and the value in `for ((key, value) in m)`.
//
// An entry is an element of the map's values, and a removal moves it. So a place that is held while
// other code runs keeps the map's own key too, and each use finds it again. library/core/map.ssc
// has the functions that are called here.
#include "check/entries.h"

#include "check/calls.h"
#include "check/control.h"
#include "check/convert.h"
#include "check/expressions.h"
#include "check/members.h"
#include "check/patterns.h"
#include "check/places.h"

enum { KEYS, VALUES };

static Ir *field_of_map(Checker *c, const Ir *map, int field) {
    return ir_field(c->program, duplicate(c, map), field, map->span);
}

static Ir *call_on_copies(Checker *c, const char *name, Span span, Ir **values, int count) {
    Ir **copies = NEW_ARRAY(c->arena, Ir *, count);
    for (int i = 0; i < count; i++)
        copies[i] = duplicate(c, values[i]);
    return without_reading(call_prelude(c, name, span, copies, count));
}

Ir *map_entry(Checker *c, Ir *map, const Node *node) {
    IrList before = {0};
    Ir *key = check_as(c, node->index.index, map->type->arguments.items[0]);
    if (!is_plain(map) || !is_plain(key)) map = hold(c, &before, "map", map);
    Ir *operands[] = {duplicate(c, map), key};
    Ir *index = call_prelude(c, "map_index", node->span, operands, 2);
    if (index->kind == IR_CALL) index->function->name = "map[key]"; // as errors should call it
    Ir *entry = element_of(c, ir_field(c->program, map, VALUES, node->span), index, node->span);
    entry->is_entry = true;
    return read_stored(c, after(c, before, entry));
}

void hold_entry(Checker *c, Ir *entry, IrList *before) {
    if (entry->operands.count > ENTRY_INDEX_NOW) return;
    Ir *map = hold(c, before, "map", ir_operand(ir_operand(entry, 0), 0));
    Ir *index = hold(c, before, "index", ir_operand(entry, 1));
    Ir *key = hold(c, before, "key",
                   element_of(c, field_of_map(c, map, KEYS), duplicate(c, index), entry->span));
    entry->operands.items[0] = field_of_map(c, map, VALUES);
    entry->operands.items[1] = index;
    ir_add(c->program, entry,
           call_on_copies(c, "index_now", entry->span, (Ir *[]){map, key, index}, 3));
}

// `(key, value)` names the entry itself. Any other pattern gets a copy of both.
static void bind_entry(Checker *c, const Node *pattern, Ir *key, Ir *value, IrList *copies) {
    bool is_pair = pattern->kind == NODE_TUPLE && pattern->items.count == 2;
    // A change to the map's own key would lose the entry.
    if (type_holds(key->type, TYPE_ARRAY) && !(is_pair && is_wildcard(pattern->items.items[0])))
        key = hold(c, copies, "key", call_prelude(c, "copy", pattern->span, &key, 1));
    if (is_pair) {
        bind_pattern(c, pattern->items.items[0], key, copies,
                     "a key stays as it is; remove the entry and set another");
        bind_pattern(c, pattern->items.items[1], value, NULL, NULL);
        return;
    }
    Type *parts[] = {key->type, value->type};
    Ir *entry = ir_binary(c->program, IR_CONSTRUCT, type_tuple(c->types, (TypeList){parts, 2, 2}),
                          pattern->span, key, value);
    bind_pattern(c, pattern, hold(c, copies, "entry", entry), NULL,
                 "it is a copy; write `for ((key, value) in …)` to change the value");
}

static void add_walk(Checker *c, Ir *loop, Ir *map) {
    IrList begin = {0};
    Ir *walk = hold(c, &begin, "walk", call_on_copies(c, "begin_walk", loop->span, &map, 1));
    ir_add(c->program, loop, begin.items[0]);
    ir_add(c->program, loop, call_on_copies(c, "walk_on", loop->span, (Ir *[]){map, walk}, 2));
    ir_add(c->program, loop, call_on_copies(c, "end_walk", loop->span, (Ir *[]){map, walk}, 2));
}

void begin_map_loop(Checker *c, const Node *pattern, Ir *subject, Ir *loop, IrList *before,
                    IrList *copies) {
    Span span = pattern->span;
    Ir *map = hold(c, before, "map", subject);
    Ir *keys = hold(c, before, "keys", field_of_map(c, map, KEYS));
    Ir *values = hold(c, before, "values", field_of_map(c, map, VALUES));
    ir_add(c->program, loop, keys);
    add_walk(c, loop, map);

    Ir *key = hold(c, copies, "key", current_element(c, loop, keys));
    Ir *value = current_element(c, loop, values);
    Ir *found_by[] = {map, key, ir_operand(value, 1)};
    value->is_entry = true;
    ir_add(c->program, value, call_on_copies(c, "index_now", span, found_by, 3));
    ir_add(c->program, value, call_on_copies(c, "value_now", span, found_by, 3));
    bind_entry(c, pattern, key, value, copies);
}
