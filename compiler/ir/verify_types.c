// What each kind of node asks of the types of its operands. Nothing converts by itself.
#include "ir/verifier.h"

// A value that never arrives fits anywhere.
static bool fits(const Ir *value, const Type *type) {
    return value->type == type || value->type->kind == TYPE_NEVER ||
           (type_is_empty(type) && type_is_empty(value->type));
}

static bool is_c(const Verifier *v) {
    return v->tree == IN_HOST || v->function->stage == STAGE_CORES;
}

static void require_type(Verifier *v, const Ir *node, int operand, const Type *type) {
    require(v, node, fits(ir_operand(node, operand), type), "an operand has the wrong type");
}

static bool is_place(const Ir *node) {
    const Ir *root = ir_place_root(node);
    return root->kind == IR_VARIABLE || root->kind == IR_INDEX || root->kind == IR_INPUT ||
           root->kind == IR_VARYING;
}

static void verify_write(Verifier *v, const Ir *node, const Ir *place) {
    const Variable *variable = ir_place_variable(place);
    require(v, node, is_place(place), "what it writes is no place");
    require(v, node, !variable || !variable->owner || variable->is_mutated,
            "it writes a variable that is not marked as mutated");
}

static void verify_call(Verifier *v, const Ir *node) {
    const Function *callee = node->function;
    if (!require(v, node, node->operands.count == callee->parameters.count,
                 "it has not one argument for each parameter") ||
        !require(v, node, callee->is_lowered == (v->tree >= IN_HOST),
                 "it calls a function of the other form"))
        return;
    bool may_lift = !callee->is_lowered && callee->builtin && callee->builtin->each;
    for (int i = 0; i < node->operands.count; i++) {
        const Ir *argument = ir_operand(node, i);
        const Variable *parameter = callee->parameters.items[i];
        if (!may_lift || argument->type->kind != TYPE_VECTOR)
            require_type(v, node, i, parameter->type);
        if (ir_writes_operand(node, i)) verify_write(v, node, argument);
        if (v->tree == IN_SHADER)
            require(v, node, !parameter->is_inout, "a shader's function has an inout parameter");
    }
}

static void verify_construction(Verifier *v, const Ir *node) {
    const Type *type = node->type;
    if (type_is_aggregate(type)) {
        if (!require(v, node, node->operands.count == type->fields.count,
                     "it has not one operand for each field"))
            return;
        for (int i = 0; i < type->fields.count; i++)
            require_type(v, node, i, type->fields.items[i].type);
        return;
    }
    EACH (part, node->operands)
        require(v, node,
                fits(part, type->element) ||
                    (type->kind == TYPE_VECTOR && part->type->element == type->element),
                "an operand has the wrong type");
    require(v, node, !is_c(v) || node->operands.count == type->size,
            "C builds a vector from single parts");
}

static void verify_part(Verifier *v, const Ir *node) {
    const Type *whole = ir_operand(node, 0)->type;
    if (whole->kind == TYPE_NEVER) return;
    if (node->kind == IR_FIELD) {
        require(v, node,
                node->integer >= 0 && node->integer < whole->fields.count &&
                    whole->fields.items[node->integer].type == node->type,
                "its operand has no such field");
    } else if (node->kind == IR_INDEX) {
        require(v, node, whole->element == node->type, "its operand has no such element");
        require_type(v, node, 1, v->program->types.integer);
    } else {
        for (int i = 0; i < node->swizzle.count; i++)
            require(v, node, node->swizzle.parts[i] < whole->size, "its operand has no such part");
        require(v, node, !is_c(v) || node->swizzle.count == 1,
                "a swizzle in C takes a single part");
    }
}

static void verify_branch(Verifier *v, const Ir *node) {
    require_type(v, node, 0, v->program->types.boolean);
    if (node->kind != IR_IF || type_is_empty(node->type)) return;
    if (!require(v, node, node->operands.count == 3, "it gives a value, but has no else")) return;
    require_type(v, node, 1, node->type);
    require_type(v, node, 2, node->type);
}

// Operand 0 is not an input. A run need not have the value of one that cannot have changed.
static void verify_inputs(Verifier *v, const Ir *node) {
    int next = 1;
    EACH (input, node->shader->inputs) {
        if (input->is_steady) continue;
        if (next++ >= node->operands.count) break;
        const Ir *value = ir_operand(node, next - 1);
        require_type(v, node, next - 1, input->value->type);
        require(v, node, value->kind == IR_VARIABLE || value->is_unchanging,
                "an input's value is not in a variable");
    }
    require(v, node, next == node->operands.count,
            "it has not one value for each input that is not steady");
}

// Its function has captures only once `closures` has run.
static void verify_captured(Verifier *v, const Ir *node) {
    VariableList captures = node->function->captures;
    int place = ir_operand(node, 1)->integer;
    require(v, node, node->function->is_value, "its function is never a closure");
    if (v->rules & RULE_CAPTURES)
        require(v, node,
                place < captures.count && captures.items[place]->type == node->type &&
                    !captures.items[place]->is_mutated,
                "its closure holds no such value");
}

void verify_types(Verifier *v, const Ir *node) {
    const Types *types = &v->program->types;
    if (v->tree == IN_SHADER && v->function->stage != STAGE_CORES)
        require(v, node, node->type != types->real, "a shader has no 64-bit Float");
    switch (node->kind) {
    case IR_VARIABLE:
        require(v, node, node->type == node->variable->type || node->variable->builtin,
                "it has another type than its variable");
        break;
    case IR_CALL: verify_call(v, node); break;
    case IR_CAPTURED: verify_captured(v, node); break;
    case IR_CONSTRUCT: verify_construction(v, node); break;
    case IR_ARRAY:
        for (int i = 0; i < node->operands.count; i++)
            require_type(v, node, i, node->type->element);
        break;
    case IR_FIELD:
    case IR_SWIZZLE:
    case IR_INDEX: verify_part(v, node); break;
    case IR_AND:
    case IR_OR:
        require_type(v, node, 0, types->boolean);
        require_type(v, node, 1, types->boolean);
        break;
    case IR_LET:
        if (node->operands.count) require_type(v, node, 0, node->variable->type);
        break;
    case IR_ASSIGN:
        require_type(v, node, 1, ir_operand(node, 0)->type);
        verify_write(v, node, ir_operand(node, 0));
        break;
    case IR_ADDRESS: verify_write(v, node, ir_operand(node, 0)); break;
    case IR_IF:
    case IR_WHILE: verify_branch(v, node); break;
    case IR_FOR:
        require_type(v, node, 0, types->integer);
        require_type(v, node, 1, types->integer);
        break;
    case IR_RETURN:
        if (node->operands.count && !type_is_empty(v->function->result))
            require_type(v, node, 0, v->function->result);
        break;
    case IR_BIND:
    case IR_COMPUTE:
    case IR_JOIN_RUN: verify_inputs(v, node); break;
    default: break;
    }
}
