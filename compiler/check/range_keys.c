#include "check/range_keys.h"

#include <stdlib.h>
#include <string.h>

StringList split_list(Arena *arena, const char *text) {
    StringList items = {0};
    while (*text) {
        size_t length = strcspn(text, ",");
        PUSH(arena, items, arena_format(arena, "%.*s", (int)length, text));
        text += length + strspn(text + length, ", ");
    }
    return items;
}

// Dividing by a power of two is exact, short of the ends of a Float's range.
static bool read_demand(Demand *demand, const char *text) {
    *demand = (Demand){.within = any_number};
    if (same_text(text, "any")) return true;
    if (same_text(text, "2^n")) {
        *demand = (Demand){{0x1p-16, 0x1p16, false}, true};
        return true;
    }
    char *rest;
    demand->within.low = strtod(text, &rest);
    if (!starts_with(rest, " to ")) return false;
    demand->within.high = strtod(rest + strlen(" to "), &rest);
    demand->within.may_be_nan = same_text(rest, " or nan");
    return demand->within.may_be_nan || !*rest;
}

bool read_demands(Arena *arena, DemandList *demands, const char *text) {
    StringList items = split_list(arena, text);
    EACH (item, items) {
        Demand demand;
        if (!read_demand(&demand, item)) return false;
        PUSH(arena, *demands, demand);
    }
    return true;
}

bool read_range(Arena *arena, Builtin *builtin, const char *text) {
    static const char *const rules[] = {"min", "max", "clamp", "abs", "round", "int",
                                        "mix", "pow", "dot",   "%",   "&",     ">>"};
    for (int i = 0; i < COUNT_OF(rules); i++)
        if (same_text(rules[i], text)) builtin->range_rule = i + 1;
    return builtin->range_rule || read_demands(arena, &builtin->ranges, text);
}
