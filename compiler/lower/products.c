// `a * b * c` of matrices, on the host. A product has a quick form, which leaves out the zeros that
// the C compiler can see, and a test of whether that was right. The compiler sees no zeros past a
// test, so there is just one, at the end.
#include "lower/lowerer.h"

enum { QUICK_PRODUCT, TEST, SURE_PRODUCT };
enum { MOST_FACTORS = 8 };

static bool goes_on(const Ir *product) {
    const Ir *left = ir_operand(product, 0);
    if (left->kind != IR_CALL || left->function != product->function) return false;
    return ir_operand(left, 0)->type == left->type && ir_operand(left, 1)->type == left->type;
}

bool is_long_product(const Ir *call) {
    return call->function->builtin && call->function->builtin->steps.count && goes_on(call);
}

static void list_factors(Program *program, const Ir *product, Ir *factors, int room) {
    if (room > 2 && goes_on(product))
        list_factors(program, ir_operand(product, 0), factors, room - 1);
    else
        ir_add(program, factors, ir_operand(product, 0));
    ir_add(program, factors, ir_operand(product, 1));
}

static Ir *step(Lowerer *l, const Ir *call, int which, Ir *first, Ir *second) {
    const Builtin *builtin = call->function->builtin;
    note_builtin(l, builtin, builtin->steps.items[which]);
    Type *type = which == TEST ? l->program->types.boolean : call->type;
    return ir_spelled(l->program, builtin->steps.items[which], type, call->span, first, second);
}

Value lower_long_product(Lowerer *l, const Ir *call) {
    Ir *factors = ir_copy_head(l->program, call);
    list_factors(l->program, call, factors, MOST_FACTORS);
    Value *values = lower_operands(l, factors, NULL);
    Ir *quick = repeatable(l, values[0].code), *sure = quick;
    for (int i = 1; i < factors->operands.count; i++) {
        Ir *factor = repeatable(l, values[i].code);
        quick = step(l, call, QUICK_PRODUCT, quick, factor);
        sure = step(l, call, SURE_PRODUCT, sure, factor);
    }
    quick = stored(l, "product", quick);
    Ir *choice = ir_binary(l->program, IR_IF, call->type, call->span,
                           step(l, call, TEST, quick, NULL), quick);
    ir_add(l->program, choice, sure);
    return (Value){choice, NULL};
}
