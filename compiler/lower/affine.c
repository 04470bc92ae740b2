#include "lower/affine.h"

#include "lower/split.h"

enum { LARGEST_KEPT = 64 }; // in nodes

// An input, a part of one, or an array's count.
static bool is_same_factor(const Ir *a, const Ir *b) {
    if (!a || !b || a->kind != b->kind) return a == b;
    if (a->kind == IR_INPUT) return a->input == b->input;
    return (a->kind != IR_SWIZZLE || a->swizzle.parts[0] == b->swizzle.parts[0]) &&
           is_same_factor(ir_operand(a, 0), ir_operand(b, 0));
}

static int occurrences(const Term *term, const Ir *factor) {
    int count = 0;
    for (int i = 0; i < AFFINE_FACTORS; i++)
        count += is_same_factor(term->factors[i], factor);
    return count;
}

static bool are_alike(const Term *a, const Term *b) {
    for (int i = 0; i < AFFINE_FACTORS; i++)
        if (occurrences(a, a->factors[i]) != occurrences(b, a->factors[i])) return false;
    return a->axis == b->axis;
}

static int32_t wrapped(int64_t number) {
    return (int32_t)(uint32_t)number;
}

static bool add_term(Affine *sum, Term term) {
    for (Term *known = sum->terms; known < sum->terms + sum->count; known++) {
        if (!are_alike(known, &term)) continue;
        known->times = wrapped((int64_t)known->times + term.times);
        if (!known->times) *known = sum->terms[--sum->count];
        return true;
    }
    if (sum->count == AFFINE_TERMS) return false;
    if (term.times) sum->terms[sum->count++] = term;
    return true;
}

static bool multiply_by(Term *product, const Term *other) {
    if (product->axis && other->axis) return false;
    product->axis += other->axis;
    product->times = wrapped((int64_t)product->times * other->times);
    int count = AFFINE_FACTORS - occurrences(product, NULL);
    for (int i = 0; i < AFFINE_FACTORS && other->factors[i]; i++) {
        if (count == AFFINE_FACTORS) return false;
        product->factors[count++] = other->factors[i];
    }
    return true;
}

static bool add_product(Affine *sum, const Affine *a, const Affine *b) {
    for (int i = 0; i < a->count; i++) {
        for (int k = 0; k < b->count; k++) {
            Term product = a->terms[i];
            if (!multiply_by(&product, &b->terms[k]) || !add_term(sum, product)) return false;
        }
    }
    return true;
}

static bool add_times(Affine *sum, const Affine *more, int32_t times) {
    return add_product(sum, more, &(Affine){{{.times = times}}, 1});
}

// A constant reaches a shader as a literal in some places, and as an input in others.
static const Ir *constant_in(const Lowerer *l, const Ir *code) {
    if (code->kind == IR_INPUT) code = code->input->value;
    if (code->kind == IR_VARIABLE) code = facts_of(l, code->variable)->constant;
    return code && code->kind == IR_INT ? code : NULL;
}

static bool add_operation(const Lowerer *l, const Ir *code, Affine *sum) {
    Operation operation = code->spelled.builtin ? code->spelled.builtin->operation : OPERATION_NONE;
    Affine left = {0}, right;
    if (operation < OPERATION_ADD || operation > OPERATION_MULTIPLY ||
        (code->operands.count == 2 && !affine_of(l, ir_operand(code, 0), &left)) ||
        !affine_of(l, LAST(code->operands), &right))
        return false;
    if (operation == OPERATION_MULTIPLY) return add_product(sum, &left, &right);
    *sum = left;
    return add_times(sum, &right, operation == OPERATION_ADD ? 1 : -1);
}

bool affine_of(const Lowerer *l, const Ir *code, Affine *affine) {
    affine->count = 0;
    if (code->type != l->program->types.integer || ir_size(code, LARGEST_KEPT) >= LARGEST_KEPT)
        return false;
    if (code->kind == IR_SPELLED) return add_operation(l, code, affine);
    const Ir *constant = constant_in(l, code);
    if (constant) return add_term(affine, (Term){.times = constant->integer});
    if (code->kind == IR_VARIABLE) {
        int axis = code->variable->builtin ? code->variable->builtin->axis : NO_AXIS;
        return axis && add_term(affine, (Term){1, .axis = axis});
    }
    const Ir *input =
        code->kind == IR_COUNT || code->kind == IR_SWIZZLE ? ir_operand(code, 0) : code;
    return input->kind == IR_INPUT && add_term(affine, (Term){1, .factors = {code}});
}

bool is_kept_as_written(const Lowerer *l, const Ir *code) {
    Affine affine;
    return in_pass(l) && affine_of(l, code, &affine);
}

bool affine_step(const Affine *affine, int axis, int32_t *step) {
    *step = 0;
    for (const Term *term = affine->terms; term < affine->terms + affine->count; term++) {
        if (term->axis != axis) continue;
        if (term->factors[0]) return false;
        *step = term->times;
    }
    return true;
}

bool affine_gap(const Affine *a, const Affine *b, int32_t *gap) {
    Affine difference = *a;
    return add_times(&difference, b, -1) && affine_step(&difference, NO_AXIS, gap) &&
           difference.count == (*gap != 0);
}

bool affine_equal(const Affine *a, const Affine *b) {
    int32_t gap;
    return affine_gap(a, b, &gap) && gap == 0;
}

static Ir *input_as_its_value(void *context, Ir *node) {
    (void)context;
    return node->kind == IR_INPUT ? node->input->value : node;
}

static Ir *combined(Lowerer *host, const char *spelling, Ir *a, Ir *b) {
    return a ? ir_spelled(host->program, spelling, b->type, b->span, a, b) : b;
}

Ir *affine_step_on_host(Lowerer *host, const Affine *affine, int axis, Span span) {
    Ir *sum = NULL;
    for (const Term *term = affine->terms; term < affine->terms + affine->count; term++) {
        if (term->axis != axis) continue;
        bool is_bare = term->times == 1 && term->factors[0];
        Ir *product = is_bare ? NULL : ir_int(host->program, term->times, span);
        for (int i = 0; i < AFFINE_FACTORS && term->factors[i]; i++)
            product = combined(host, "ssc_multiply", product,
                               ir_copy(host->program, term->factors[i], input_as_its_value, NULL));
        sum = combined(host, "ssc_add", sum, product);
    }
    return sum ? sum : ir_int(host->program, 0, span);
}

// Factors

static bool is_on_an_axis(const Affine *affine) {
    for (int i = 0; i < affine->count; i++)
        if (affine->terms[i].axis) return true;
    return false;
}

static bool divides(const Builtin *builtin) {
    return builtin->operation == OPERATION_FLOOR_DIVIDE || builtin->range_rule == RANGE_REMAINDER;
}

static bool may_make_factor(const Lowerer *l, const Ir *call) {
    const Builtin *builtin = call->function->builtin;
    if (!builtin || (builtin->faults && !divides(builtin))) return false;
    EACH (operand, call->operands)
        if (operand->type != l->program->types.integer) return false;
    return call->type == l->program->types.integer &&
           (builtin->operation > OPERATION_MULTIPLY || builtin->range_rule);
}

// To divide by 0 gives 0, as it would in the round.
static Ir *call_as_a_round_would(Lowerer *host, const Ir *call, Value *arguments) {
    Program *program = host->program;
    Ir *result = call_function(host, call->function, arguments, call->span).code;
    if (!divides(call->function->builtin)) return result;
    Ir *zero = ir_int(program, 0, call->span);
    Ir *test = ir_spelled(program, "!=", program->types.boolean, call->span,
                          ir_copy(program, arguments[1].code, NULL, NULL), zero);
    Ir *choice = ir_binary(program, IR_IF, call->type, call->span, test, result);
    ir_add(program, choice, ir_copy(program, zero, NULL, NULL));
    return choice;
}

Origin *as_factor(Lowerer *l, const Ir *call, const Value *arguments) {
    if (!in_pass(l) || !may_make_factor(l, call)) return NULL;
    Lowerer host = l->split->host;
    Value *on_host = NEW_ARRAY(l->program->arena, Value, call->operands.count);
    Text key = {.arena = l->program->arena};
    text_append_bytes(&key, (const char *)&call->function, sizeof(Function *));
    for (int i = 0; i < call->operands.count; i++) {
        Affine affine;
        if (!affine_of(l, code_of(l, arguments[i]), &affine) || is_on_an_axis(&affine)) return NULL;
        on_host[i].code = affine_step_on_host(&host, &affine, NO_AXIS, call->span);
        ir_write_key(&key, on_host[i].code);
    }
    Origin **slot = origin_slot(l, key.bytes, key.length);
    if (!*slot)
        *slot = new_origin(l, (Origin){.stage = STAGE_HOST,
                                       .type = call->type,
                                       .name = call->function->name,
                                       .span = call->span,
                                       .code = call_as_a_round_would(&host, call, on_host),
                                       .is_moved = true});
    return *slot;
}
