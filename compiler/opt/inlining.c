// The C compiler's own estimates are wrong for generated code in several ways, each put right here.
#include "analyze/analysis.h"
#include "ir/lowered.h"
#include "ir/walk.h"
#include "opt/opt.h"

// In nodes. It keeps functions on matrices out of line, where their arguments cost more than their
// work.
enum { SMALL_FUNCTION = 150 };

// Small functions that call small functions add up. These count all that goes in line, and are for
// a function that may, one that must, and one that must and draws: its caller's defaults fold away.
enum { LIGHT_FUNCTION = 150, LIGHT_INLINED = 400, LIGHT_DRAW = 5000 };

// Nor does it unroll a loop of a few rounds, as over a cell's neighbours.
enum { LARGEST_UNROLLED = 400 };

// gcc takes quadratic time to copy a chain of calls in line.
enum { LONGEST_INLINED_CHAIN = 100 };

// Optimizing gains little where no loop or recursion repeats the code, and takes long if there is
// much. A tiny function is quickest when it is copied in line.
enum { MOST_SELDOM_CODE = 50000, TINY_FUNCTION = 20 };

static Inlining inlining_of(const Function *function, const FunctionFacts *facts) {
    if (function->inlining) return function->inlining;
    if (facts->may_recurse || function->kind == FUNCTION_SETUP) return INLINE_UNSAID;
    if (facts->height % LONGEST_INLINED_CHAIN == LONGEST_INLINED_CHAIN - 1) return INLINE_NEVER;
    bool is_small = ir_size(function->body, SMALL_FUNCTION) < SMALL_FUNCTION &&
                    !function->sections.count && !ir_any(function->body, ir_is_loop);
    return is_small && in_library(function->span) ? INLINE_ALWAYS : INLINE_MAYBE;
}

// Gives the nodes that a call of it may bring in line. A heavy function need not go there.
static int weigh(Arena *arena, int *weights, Function *function) {
    if (weights[function->id]) return function->is_light ? weights[function->id] : 0;
    bool must = function->inlining == INLINE_ALWAYS;
    if ((!must && function->inlining != INLINE_MAYBE) || function->sections.count) return 0;
    int limit = !must                                 ? LIGHT_FUNCTION
                : function->effects & EFFECT_USES_GPU ? LIGHT_DRAW
                                                      : LIGHT_INLINED;
    int *weight = &weights[function->id];
    *weight = ir_size(function->body, limit);
    IR_EACH (node, arena, function->body)
        if (*weight < limit && node->kind == IR_CALL)
            *weight += weigh(arena, weights, node->function);
    function->is_light = *weight < limit;
    if (!function->is_light) function->inlining = INLINE_MAYBE;
    return function->is_light ? *weight : 0;
}

static void leave_seldom_functions_unoptimized(const Lowered *lowered, const Analysis *analysis) {
    FunctionList seldom = {0};
    int size = 0;
    EACH (function, lowered->functions) {
        if (function_facts(analysis, function)->may_repeat || in_library(function->span) ||
            ir_any(function->body, ir_is_loop))
            continue;
        int own_size = ir_size(function->body, MOST_SELDOM_CODE + 1);
        if (own_size < TINY_FUNCTION) continue;
        PUSH(lowered->program->arena, seldom, function);
        size += own_size;
    }
    if (size <= MOST_SELDOM_CODE) return;
    EACH (function, seldom)
        function->inlining = UNOPTIMIZED;
}

// Gives the size of the code once its short loops are unrolled.
static int unroll_short_loops(Ir *node) {
    int size = 1;
    EACH (operand, node->operands)
        size += unroll_short_loops(operand);
    if (node->kind != IR_FOR || ir_operand(node, 0)->kind != IR_INT ||
        ir_operand(node, 1)->kind != IR_INT)
        return size;
    int64_t rounds = (int64_t)ir_operand(node, 1)->integer - ir_operand(node, 0)->integer;
    node->is_unrolled = rounds > 1 && rounds <= 4 && rounds * size <= LARGEST_UNROLLED &&
                        !(node->effects & EFFECT_USES_GPU);
    return node->is_unrolled ? (int)rounds * size : size;
}

void choose_inlining(Compilation *compilation) {
    const Lowered *lowered = compilation->lowered;
    EACH (function, lowered->functions)
        function->inlining = inlining_of(function, function_facts(compilation->analysis, function));
    EACH (function, lowered->externs)
        function->inlining = INLINE_UNSAID;
    leave_seldom_functions_unoptimized(lowered, compilation->analysis);
    int *weights = NEW_ARRAY(compilation->arena, int, lowered->program->function_count);
    EACH (function, lowered->functions)
        weigh(compilation->arena, weights, function);
    EACH (function, lowered->functions)
        if (!compilation->options.live) unroll_short_loops(function->body);
}
