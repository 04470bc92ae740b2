// What a program does with the file that a literal names, so that a build refuses only what would
// stop a run.
#pragma once

#include "base/table.h"
#include "ir/ir.h"

typedef enum {
    USE_UNKNOWN,       // it is stored, or given to a function of the program's own
    USE_IN_FOLDER,     // it may never be loaded, or be no model
    USE_NO_MODEL,      // such as `load_text`
    USE_MESH,          // this and the rest are models; its materials are not read
    USE_MODEL,         // a missing .mtl or texture is a fault
    USE_PARTIAL_MODEL, // one may be allowed
} AssetUse;

typedef struct {
    Arena *arena;
    Table by_span;
} AssetUses;

AssetUses find_asset_uses(Arena *arena, const Program *program);
AssetUse use_of_asset(const AssetUses *uses, Asset asset);
