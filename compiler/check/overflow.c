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
    Table known; // variables, and functions whose results overflow, to their Reckoning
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
    const Type *type =
        conversion->type->kind == TYPE_VECTOR ? c->types->real : type_when_read(conversion->type);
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
    if (type->kind == TYPE_VECTOR) type = type->element;
    return type->kind == TYPE_FLOAT ||
           (type->kind == TYPE_STORED && (!type->element || type->element->kind == TYPE_FLOAT));
}

static void remember(Pass *pass, const void *thing, Reckoning value) {
    *(Reckoning *)table_object(pass->checker->arena, &pass->known, &thing, sizeof thing,
                               sizeof value) = value;
}

static Reckoning recall(const Pass *pass, const void *thing) {
    const Reckoning *known = table_get_for(&pass->known, thing);
    return known ? *known : (Reckoning){0};
}

static Reckoning reckon(Pass *pass, const Ir *node) {
    Reckoning before = constant(node, 0, 0), last = before;
    const Ir *overflow = NULL;
    EACH (operand, node->operands) {
        before = last;
        last = reckon(pass, operand);
        if (last.overflow) overflow = last.overflow;
    }
    if (is_arithmetic(node)) return reckon_arithmetic(node, before, last);
    if (node->kind == IR_CONVERT && overflow && is_wider_than_int(node->type))
        report_overflow(pass->checker, node, overflow);
    if (node->kind == IR_LET && last.is_constant && !node->variable->is_mutated)
        remember(pass, node->variable, last);
    if (node->type->kind == TYPE_VECTOR && node->kind == IR_CONSTRUCT)
        return (Reckoning){.overflow = overflow};
    if (node->type->kind != TYPE_INT) return (Reckoning){0};
    switch (node->kind) {
    case IR_INT:
        return constant(node, (uint32_t)node->integer,
                        node->is_wrapped ? (double)(uint32_t)node->integer : node->integer);
    case IR_BLOCK: return last;
    case IR_IF: return (Reckoning){.overflow = overflow};
    case IR_VARIABLE: return recall(pass, node->variable);
    case IR_CALL: return recall(pass, node->function);
    default: return (Reckoning){0};
    }
}

// A function stands after those whose variables it sees. Tells whether any result overflows.
static bool reckon_all(Pass *pass) {
    bool has_result = false;
    EACH (function, pass->checker->program->functions) {
        if (!function->body || !in_users_code(function->span)) continue;
        Reckoning result = reckon(pass, function->body);
        if (!result.is_constant || !result.overflow) continue;
        remember(pass, function, result);
        has_result = true;
    }
    return has_result;
}

void refuse_overflowing_constants(Checker *c) {
    Pass pass = {.checker = c};
    if (reckon_all(&pass)) reckon_all(&pass); // for the calls that came before their functions
}
