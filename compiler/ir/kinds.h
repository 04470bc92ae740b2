// The shape of each kind of node, for code that treats all kinds alike.
#pragma once

#include "ir/ir.h"

// Which member of a node's union is in use.
typedef enum {
    HOLDS_NOTHING,
    HOLDS_INTEGER,
    HOLDS_REAL,
    HOLDS_STRING,
    HOLDS_SWIZZLE,
    HOLDS_VARIABLE,
    HOLDS_FUNCTION,
    HOLDS_SPELLING,
    HOLDS_INPUT,
    HOLDS_VARYING,
    HOLDS_SHADER,
} Payload;

// The trees that a node may stand in, as a set.
typedef enum { IN_CHECKED = 1, IN_PLACED = 2, IN_HOST = 4, IN_SHADER = 8 } Trees;

enum { ANY_NUMBER = -1 };

typedef struct {
    const char *name;
    Payload payload;
    int fewest_operands, most_operands;
    unsigned trees;
    bool is_statement; // once it is lowered, it stands only in a block
} KindInfo;

extern const KindInfo ir_kinds[IR_KIND_COUNT];
