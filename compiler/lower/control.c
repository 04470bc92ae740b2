// Blocks, branches, loops and jumps. Blocks are flattened, as every variable gets its own name.
#include "lower/split.h"

static void lower_into(Lowerer *l, const Ir *node, Target *target);

static Ir *new_statement(Lowerer *l, IrKind kind, Span span) {
    return ir_create(l->program, kind, l->program->types.unit, span);
}

static void discard_value(Lowerer *l, const Ir *node, Ir *code) {
    unsigned noticed = !on_gpu(l) ? EFFECT_ACTS | EFFECT_FAULTS : EFFECT_ACTS;
    if (code && (node->effects & noticed) && !ir_is_literal(code) && code->kind != IR_VARIABLE)
        add_statement(l, code);
}

static void set_target(Lowerer *l, const Target *target, Ir *code, Span span) {
    Ir *place = ir_variable(l->program, target->variable, span);
    place->is_written = true;
    add_assignment(l, place, code);
}

static void deliver(Lowerer *l, const Ir *node, Target *target) {
    Value value = lower_value(l, node);
    if (target->kind == TO_NOWHERE || type_is_empty(node->type)) {
        discard_value(l, node, value.code);
        return;
    }
    target->known = known_merge(l, target->known, known_to_keep(l, value, node->type), node->type);
    Ir *code = code_of(l, value);
    if (type_is_empty(code->type)) return;
    if (target->kind == TO_CALLER)
        add_return(l, code);
    else
        set_target(l, target, code, node->span);
}

static Ir *lower_branch(const Lowerer *l, const Ir *node, Target *target) {
    Lowerer inner = in_new_block(l);
    lower_into(&inner, node, target);
    // The C compiler cannot tell that a call of type Never does not return, and would warn.
    IrList statements = inner.block->operands;
    IrKind last = statements.count ? LAST(statements)->kind : IR_ZERO;
    if (target->kind == TO_VARIABLE && (last == IR_CALL || last == IR_APPLY) &&
        node->type->kind == TYPE_NEVER)
        set_target(&inner, target, zero_of(&inner, target->variable->type, node->span), node->span);
    return inner.block;
}

Ir *lower_as(Lowerer *l, const Ir *node, Type *type) {
    Ir *code = lower_code(l, node);
    return node->type->kind == TYPE_NEVER ? zero_of(l, type, node->span) : code;
}

static Ir *lower_condition(Lowerer *l, const Ir *node) {
    return lower_as(l, node, l->program->types.boolean);
}

static Ir *if_statement(Lowerer *l, Ir *condition, Ir *then, Ir *otherwise) {
    Ir *statement = ir_if(l->program, condition, then);
    if (otherwise && otherwise->operands.count) ir_add(l->program, statement, otherwise);
    return statement;
}

static Ir *lower_if(Lowerer *l, const Ir *node, Target *target) {
    Ir *condition = lower_condition(l, ir_operand(node, 0));
    Ir *then = lower_branch(l, ir_operand(node, 1), target);
    Ir *otherwise = node->operands.count > 2 ? lower_branch(l, ir_operand(node, 2), target) : NULL;
    return if_statement(l, condition, then, otherwise);
}

// As in GLSL, a round takes a choice that is none of the others for the last.
static Ir *choose_in_c(Lowerer *l, const Ir *node, Ir *choice, Target *target) {
    Ir *rest = ir_block(l->program);
    static const Builtin fault = {
        .c = "ssc_fault($site, \"this open code was made for another splice\")", .faults = true};
    if (!on_gpu(l))
        ir_add(l->program, rest,
               ir_host_call(l->program, &fault, l->program->types.never, node->span, NULL));
    for (int i = node->operands.count - 2; i > 0; i -= 2) {
        Ir *chosen = ir_spelled(l->program, "==", l->program->types.boolean, node->span, choice,
                                ir_int(l->program, ir_operand(node, i)->integer, node->span));
        if (on_gpu(l) && !rest->operands.count) chosen = ir_bool(l->program, true, node->span);
        Ir *branch =
            if_statement(l, chosen, lower_branch(l, ir_operand(node, i + 1), target), rest);
        rest = ir_unary(l->program, IR_BLOCK, l->program->types.unit, node->span, branch);
    }
    return ir_operand(rest, 0);
}

static Ir *lower_choice(Lowerer *l, const Ir *node, Target *target) {
    if (!on_gpu(l)) return choose_in_c(l, node, lower_code(l, ir_operand(node, 0)), target);
    Value choice = lower_value(l, ir_operand(node, 0));
    Ir *statement = new_statement(l, IR_CHOOSE, node->span);
    if (choice.code) {
        stage_error(l, node->span, NULL, "open code in a shader must be chosen on the host");
        return statement;
    }
    Ir *input = input_node(l, choice.known->origin, INPUT_CHOICE);
    if (!in_glsl(l)) return choose_in_c(l, node, input, target);
    ir_add(l->program, statement, input);
    for (int i = 1; i < node->operands.count; i += 2) {
        ir_add(l->program, statement, ir_operand(node, i));
        ir_add(l->program, statement, lower_branch(l, ir_operand(node, i + 1), target));
    }
    return statement;
}

static Ir *lower_branching(Lowerer *l, const Ir *node, Target *target) {
    Target nowhere = {.kind = TO_NOWHERE};
    if (node->type->kind == TYPE_VOID) target = &nowhere;
    l->all->depth++;
    Ir *statement = (node->kind == IR_IF ? lower_if : lower_choice)(l, node, target);
    l->all->depth--;
    return statement;
}

// Lowers a block but for the operand that gives its value, which it returns if there is one.
static const Ir *lower_up_to_value(Lowerer *l, const Ir *block) {
    int count = block->operands.count;
    bool has_value = count > 0 && !type_is_empty(block->type);
    for (int i = 0; i < count - has_value; i++)
        lower_statement(l, ir_operand(block, i));
    return has_value ? LAST(block->operands) : NULL;
}

static void lower_into(Lowerer *l, const Ir *node, Target *target) {
    while (node && node->kind == IR_BLOCK)
        node = lower_up_to_value(l, node);
    if (node && (node->kind == IR_IF || node->kind == IR_CHOOSE))
        add_statement(l, lower_branching(l, node, target));
    else if (node)
        deliver(l, node, target);
}

void lower_statement(Lowerer *l, const Ir *node) {
    lower_into(l, node, &(Target){.kind = TO_NOWHERE});
}

static bool only_sets(const Ir *block, const Variable *variable) {
    if (block->operands.count != 1 || ir_operand(block, 0)->kind != IR_ASSIGN) return false;
    const Ir *place = ir_operand(ir_operand(block, 0), 0);
    return place->kind == IR_VARIABLE && place->variable == variable;
}

// `condition ? a : b`, if the statement does no more than that.
static Ir *as_conditional(Lowerer *l, const Ir *statement, const Variable *result);

static Ir *branch_value(Lowerer *l, const Ir *block, const Variable *result) {
    if (only_sets(block, result)) return ir_operand(ir_operand(block, 0), 1);
    return block->operands.count == 1 ? as_conditional(l, ir_operand(block, 0), result) : NULL;
}

static Ir *as_conditional(Lowerer *l, const Ir *statement, const Variable *result) {
    if (statement->kind != IR_IF || statement->operands.count != 3) return NULL;
    if (on_gpu(l) && type_is_aggregate(result->type)) return NULL; // WebGL has no ?: of structs
    Ir *then = branch_value(l, ir_operand(statement, 1), result);
    Ir *otherwise = then ? branch_value(l, ir_operand(statement, 2), result) : NULL;
    if (!otherwise) return NULL;
    Ir *conditional =
        ir_binary(l->program, IR_IF, result->type, statement->span, ir_operand(statement, 0), then);
    ir_add(l->program, conditional, otherwise);
    return conditional;
}

static void declare_unset(Lowerer *l, Variable *variable, Span span) {
    Ir *declaration = new_statement(l, IR_LET, span);
    declaration->variable = variable;
    add_statement(l, declaration);
}

// In a shader, an array or function that a branch gives goes on using the branch's variables.
static void declare_ahead(Lowerer *l, Ir *node) {
    IrList operands = node->operands;
    node->operands = (IrList){0};
    EACH (operand, operands) {
        if (operand->kind == IR_BLOCK || operand->kind == IR_IF || operand->kind == IR_CHOOSE)
            declare_ahead(l, operand);
        if (operand->kind != IR_LET) {
            ir_add(l->program, node, operand);
            continue;
        }
        declare_unset(l, operand->variable, operand->span);
        if (!operand->operands.count) continue;
        Ir *place = ir_variable(l->program, operand->variable, operand->span);
        ir_add(l->program, node,
               ir_binary(l->program, IR_ASSIGN, operand->type, operand->span, place,
                         ir_operand(operand, 0)));
    }
}

static Value lower_branching_value(Lowerer *l, const Ir *node) {
    Value value = zero_value(l, node->type, node->span);
    Target target = {.kind = TO_VARIABLE};
    target.variable = new_variable(l, "result", value.code->type, node->span);
    Ir *statement = lower_branching(l, node, &target);
    value.known = target.known;
    if (!type_is_empty(value.code->type)) {
        value.code = as_conditional(l, statement, target.variable);
        if (value.code) return value;
        declare_unset(l, target.variable, node->span);
        value.code = ir_variable(l->program, target.variable, node->span);
    }
    if (value.known) declare_ahead(l, statement);
    add_statement(l, statement);
    return value;
}

static Ir *negated(Lowerer *l, Ir *condition) {
    return ir_spelled(l->program, "!", condition->type, condition->span, condition, NULL);
}

static Ir *lower_logic(Lowerer *l, const Ir *node) {
    Ir *left = lower_condition(l, ir_operand(node, 0));
    Lowerer later = in_new_block(l);
    Ir *right = lower_condition(&later, ir_operand(node, 1));
    if (!later.block->operands.count)
        return ir_binary(l->program, node->kind, left->type, node->span, left, right);
    Ir *result = stored(l, "result", left);
    add_assignment(&later, result, right);
    Ir *goes_on = node->kind == IR_AND ? result : negated(l, result);
    add_statement(l, if_statement(l, goes_on, later.block, NULL));
    return result;
}

static void lower_while(Lowerer *l, const Ir *node) {
    Lowerer body = in_new_block(l);
    body.loop = &(OpenLoop){.outer = l->loop};
    Ir *condition = lower_condition(&body, ir_operand(node, 0));
    if (body.block->operands.count) {
        Ir *leave = ir_block(l->program);
        ir_add(l->program, leave, new_statement(l, IR_BREAK, condition->span));
        add_statement(&body, if_statement(l, negated(l, condition), leave, NULL));
        condition = ir_bool(l->program, true, node->span);
    }
    lower_statement(&body, ir_operand(node, 1));
    add_statement(l, ir_binary(l->program, IR_WHILE, l->program->types.unit, node->span, condition,
                               body.block));
}

static void lower_return(Lowerer *l, const Ir *node) {
    if (node->operands.count) lower_into(l, ir_operand(node, 0), &l->frame->result);
    if (type_is_empty(lowered_type(l, l->frame->source->result)))
        add_statement(l, new_statement(l, IR_RETURN, node->span));
    if (stages[l->stage].writes_colors) l->split->returns++;
}

Value lower_control(Lowerer *l, const Ir *node) {
    static const Builtin discard = {.glsl = "discard", .only_in = STAGE_FRAGMENT};
    switch (node->kind) {
    case IR_BLOCK: {
        const Ir *last = lower_up_to_value(l, node);
        if (last && last->type->kind != TYPE_NEVER) return lower_value(l, last);
        if (last) lower_statement(l, last);
        break;
    }
    case IR_IF:
    case IR_CHOOSE: return lower_branching_value(l, node);
    case IR_AND:
    case IR_OR: return (Value){lower_logic(l, node), NULL};
    case IR_WHILE: lower_while(l, node); break;
    case IR_FOR:
    case IR_FOR_EACH: (is_removing_walk(l, node) ? lower_walk : lower_for)(l, node); break;
    case IR_RETURN: lower_return(l, node); break;
    default:
        if (node->kind == IR_DISCARD) is_allowed_here(l, "discard", &discard, false, node->span);
        add_statement(l, new_statement(l, node->kind, node->span));
    }
    return zero_value(l, node->type, node->span);
}

static bool always_returns(const Ir *block) {
    if (!block->operands.count) return false;
    const Ir *last = LAST(block->operands);
    if (last->kind != IR_IF || last->type->kind != TYPE_VOID) return last->kind == IR_RETURN;
    return last->operands.count == 3 && always_returns(ir_operand(last, 1)) &&
           always_returns(ir_operand(last, 2));
}

void lower_body(Lowerer *l, const Ir *body, Function *output) {
    lower_into(l, body, &l->frame->result);
    // The end cannot be reached, but C and GLSL compilers cannot always tell.
    if (!type_is_empty(output->result) && !always_returns(l->block))
        add_return(l, zero_of(l, output->result, (Span){0}));
}
