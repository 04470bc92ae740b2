// Only a literal that goes straight to one of the library's loaders has a known use.
#include "driver/asset_use.h"

#include "ir/walk.h"

enum { DEEPEST_LOADER = 3 }; // in calls, from one that a program makes

static Loading loading_of(Arena *arena, const Function *function, int depth) {
    if (function->builtin && function->builtin->loads) return function->builtin->loads;
    if (!function->body || depth == DEEPEST_LOADER) return LOADS_NO_MODEL;
    IR_EACH (node, arena, function->body) {
        Loading loads = node->kind == IR_CALL ? loading_of(arena, node->function, depth + 1) : 0;
        if (loads) return loads;
    }
    return LOADS_NO_MODEL;
}

// A generic function may hand the asset back.
static AssetUse use_in_call(Arena *arena, const Ir *call) {
    if (!in_library(call->function->span) || call->function->type_arguments.count)
        return USE_UNKNOWN;
    Loading loads = loading_of(arena, call->function, 0);
    if (loads != LOADS_MODEL) return loads == LOADS_MESH ? USE_MESH : USE_NO_MODEL;
    const Ir *allow_missing = ir_operand(call, 1);
    return allow_missing->kind == IR_BOOL && !allow_missing->integer ? USE_MODEL
                                                                     : USE_PARTIAL_MODEL;
}

static void note_call(AssetUses *uses, const Ir *call) {
    if (!call->operands.count) return;
    Span span = ir_operand(call, 0)->span;
    AssetUse *use = table_find(&uses->by_span, &span, sizeof span);
    if (use && ir_operand(call, 0)->kind == IR_CONSTRUCT) *use = use_in_call(uses->arena, call);
}

AssetUses find_asset_uses(Arena *arena, const Program *program) {
    AssetUses uses = {.arena = arena};
    EACH (asset, program->assets)
        table_object(arena, &uses.by_span, &asset.span, sizeof asset.span, sizeof(AssetUse));
    EACH (asset, program->computed_assets)
        table_object(arena, &uses.by_span, &asset.span, sizeof asset.span, sizeof(AssetUse));
    EACH (function, program->functions) {
        if (!function->body) continue;
        IR_EACH (node, arena, function->body)
            if (node->kind == IR_CALL) note_call(&uses, node);
    }
    return uses;
}

AssetUse use_of_asset(const AssetUses *uses, Asset asset) {
    const AssetUse *use = table_find(&uses->by_span, &asset.span, sizeof asset.span);
    return use ? *use : USE_UNKNOWN;
}
