// Refuses a constant that wraps as an Int and then becomes a wider number, which could have held
// it: `var ms: Float = 30 * 24 * 60 * 60 * 1000`. Where it stays an Int, wrapping may be meant.
#include "check/overflow.h"

#include <math.h>

#include "check/convert.h"
#include "check/errors.h"
#include "check/visibility.h"

// What is known of an Int.
typedef struct {
    bool is_constant;
    int32_t wrapped;
    double exact;
    const Ir *overflow; // where it, or a constant that it is worked out from, went wrong
} Reckoning;

typedef struct {
    Checker *checker;
    Table variables; // to their Reckoning
} Pass;

static Reckoning constant(const Ir *node, uint32_t wrapped, double exact) {
    return (Reckoning){true, (int32_t)wrapped, exact, (int32_t)wrapped == exact ? NULL : node};
}

static Reckoning divided(const Ir *node, Reckoning a, Reckoning b) {
    if (!b.wrapped || !b.exact) return (Reckoning){0};
    return constant(node, (uint32_t)(int64_t)floor((double)a.wrapped / b.wrapped),
                    floor(a.exact / b.exact));
}

static Reckoning operate(const Ir *node, Reckoning a, Reckoning b) {
    uint32_t x = (uint32_t)a.wrapped, y = (uint32_t)b.wrapped;
    switch (node->function->builtin->operation) {
    case OPERATION_ADD: return constant(node, x + y, a.exact + b.exact);
    case OPERATION_SUBTRACT: return constant(node, x - y, a.exact - b.exact);
    case OPERATION_MULTIPLY: return constant(node, x * y, a.exact * b.exact);
    case OPERATION_SHIFT_LEFT: return constant(node, x << (y & 31), ldexp(a.exact, b.wrapped));
    default: return divided(node, a, b);
    }
}

// The other operators work on bits, or take a remainder, as hashes do.
static bool is_arithmetic(const Ir *node) {
    const Builtin *builtin = node->kind == IR_CALL ? node->function->builtin : NULL;
    return builtin && builtin->operation && node->type->kind == TYPE_INT;
}

static Reckoning reckon_arithmetic(const Ir *node, Reckoning a, Reckoning b) {
    const Ir *earlier = a.overflow ? a.overflow : b.overflow;
    if (!a.is_constant || !b.is_constant) return (Reckoning){.overflow = earlier};
    Reckoning result = operate(node, a, b);
    if (result.overflow && earlier) result.overflow = earlier;
    return result;
}

static void report_overflow(Checker *c, const Ir *conversion, const Ir *overflow) {
    const Type *type = type_when_read(conversion->type);
    Diagnostic *error =
        error_at(c, overflow->span, "this constant overflows an Int before it becomes %s",
                 type == c->types->real ? "a Float" : describe(c, type));
    if (!same_span(conversion->span, overflow->span))
        report_label(c->diagnostics, error, conversion->span, "it is converted here");
    if (type != c->types->real)
        report_help(c->diagnostics, error,
                    "an Int has 32 bits; declare a larger constant in C, with `extern var`");
    else if (overflow->kind == IR_INT)
        report_help(c->diagnostics, error, "as an Int it is %d; the Float is written `%u.0`",
                    overflow->integer, (uint32_t)overflow->integer);
    else if (overflow->function->builtin->operation == OPERATION_SHIFT_LEFT)
        report_help(c->diagnostics, error, "write a large power of two as `pow(2, n)`");
    else
        report_help(c->diagnostics, error,
                    "write its first number as a Float, as in `30.0 * 24`; if it is meant to wrap, "
                    "say so with `(…) | 0`");
}

static bool is_wider_than_int(const Type *type) {
    return type->kind == TYPE_FLOAT ||
           (type->kind == TYPE_STORED && (!type->element || type->element->kind == TYPE_FLOAT));
}

static Reckoning reckon(Pass *pass, const Ir *node) {
    Reckoning before = constant(node, 0, 0), last = before;
    EACH (operand, node->operands) {
        before = last;
        last = reckon(pass, operand);
    }
    if (is_arithmetic(node)) return reckon_arithmetic(node, before, last);
    if (node->kind == IR_INT)
        return constant(node, (uint32_t)node->integer,
                        node->is_wrapped ? (double)(uint32_t)node->integer : node->integer);
    if (node->kind == IR_CONVERT && last.overflow && is_wider_than_int(node->type))
        report_overflow(pass->checker, node, last.overflow);
    if (node->kind == IR_LET && node->variable->type->kind == TYPE_INT) {
        last.is_constant &= !node->variable->is_mutated;
        if (last.is_constant)
            *(Reckoning *)table_object(pass->checker->arena, &pass->variables, &node->variable,
                                       sizeof(Variable *), sizeof last) = last;
    }
    if (node->type->kind != TYPE_INT) return (Reckoning){0};
    if (node->kind == IR_BLOCK) return last;
    if (node->kind == IR_IF)
        return (Reckoning){.overflow = before.overflow ? before.overflow : last.overflow};
    const Reckoning *known = node->kind == IR_VARIABLE
                                 ? table_find(&pass->variables, &node->variable, sizeof(Variable *))
                                 : NULL;
    return known ? *known : (Reckoning){0};
}

// A function stands after those whose variables it sees.
void refuse_overflowing_constants(Checker *c) {
    Pass pass = {.checker = c};
    EACH (function, c->program->functions)
        if (function->body && in_users_code(function->span)) reckon(&pass, function->body);
}
