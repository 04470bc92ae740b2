// The shape of each node comes first, so that the other rules can rely on it.
#include "ir/verifier.h"
#include "ir/walk.h"

bool require(Verifier *v, const Ir *node, bool holds, const char *rule) {
    if (!holds && !v->breach) {
        v->culprit = node;
        v->breach = rule;
    }
    return holds;
}

static bool has_payload(const Ir *node) {
    switch (ir_kinds[node->kind].payload) {
    case HOLDS_VARIABLE: return node->variable;
    case HOLDS_FUNCTION: return node->function;
    case HOLDS_SPELLING: return node->spelled.text;
    case HOLDS_INPUT: return node->input;
    case HOLDS_VARYING: return node->varying;
    case HOLDS_SHADER: return node->shader;
    default: return true;
    }
}

static bool has_shape(Verifier *v, const Ir *node) {
    const KindInfo *kind = &ir_kinds[node->kind];
    int count = node->operands.count;
    bool is_whole = has_payload(node);
    EACH (operand, node->operands)
        is_whole &= operand != NULL;
    return require(v, node, kind->trees & v->tree, "this kind cannot stand in this form") &&
           require(v, node, is_whole, "a part of it is missing") &&
           require(v, node, node->type && node->type->kind != TYPE_ERROR, "it has no type") &&
           require(v, node,
                   count >= kind->fewest_operands &&
                       (count <= kind->most_operands || kind->most_operands == ANY_NUMBER),
                   "it has the wrong number of operands");
}

static bool is_statement(const Ir *node) {
    return ir_kinds[node->kind].is_statement ||
           (node->kind == IR_IF && node->type->kind == TYPE_VOID);
}

static bool is_body(const Ir *parent, int place) {
    if (parent->kind == IR_CHOOSE) return place > 0 && place % 2 == 0;
    if (parent->kind == IR_IF) return place > 0 && is_statement(parent);
    return ir_is_loop(parent) && place == parent->operands.count - 1;
}

static void verify_lowered_place(Verifier *v, const Ir *node, const Ir *parent, int place) {
    require(v, node, (node->kind == IR_BLOCK) == (!parent || is_body(parent, place)),
            "the bodies of functions, branches and loops are blocks, and nothing else is");
    require(v, node, !is_statement(node) || (parent && parent->kind == IR_BLOCK),
            "a statement stands in an expression");
}

// Only the first step of its way can be judged without finding the fates again.
static void verify_local_array(Verifier *v, const Ir *node, const Ir *parent) {
    bool is_kept = parent->kind == IR_ASSIGN || parent->kind == IR_RETURN ||
                   parent->kind == IR_CONSTRUCT || parent->kind == IR_ARRAY ||
                   (parent->kind == IR_LET && parent->variable->is_global);
    require(v, node, !is_kept, "an array on the stack outlives its block");
}

static void verify_effects(Verifier *v, const Ir *node) {
    unsigned below = node->kind == IR_CALL ? node->function->effects : 0;
    EACH (operand, node->operands)
        below |= operand->effects;
    require(v, node, !(below & ~node->effects), "it lacks an effect of its operands or its callee");
}

// Only a literal can be judged without finding the ranges again.
static bool may_meet(const Ir *value, Demand demand) {
    while (value->kind == IR_CONVERT)
        value = ir_operand(value, 0);
    if (value->kind != IR_INT && value->kind != IR_FLOAT) return true;
    double number = value->kind == IR_INT ? value->integer : value->real;
    return interval_meets((Interval){number, number, false}, demand);
}

static void verify_dropped_guard(Verifier *v, const Ir *node) {
    if (node->kind == IR_INDEX && node->bound)
        require(v, node,
                may_meet(ir_operand(node, 1), (Demand){.within = {0, node->bound - 1, false}}),
                "its index is not within its bound");
    if (!node->shortcut ||
        !require(v, node,
                 node->kind == IR_CALL && node->shortcut <= node->function->shortcuts.count,
                 "it has no such shortcut"))
        return;
    const Builtin *shortcut = node->function->shortcuts.items[node->shortcut - 1]->builtin;
    for (int i = 0; i < node->operands.count; i++)
        require(v, node, may_meet(ir_operand(node, i), shortcut->given.items[i]),
                "an argument is not what its shortcut must be given");
}

static void verify_node(Verifier *v, const Ir *node) {
    verify_types(v, node);
    verify_dropped_guard(v, node);
    if ((v->rules & RULE_EFFECTS) && v->tree != IN_SHADER) verify_effects(v, node);
    if (node->kind == IR_MOVED)
        require(v, node, stages[v->function->stage].follows && !(node->effects & EFFECT_ACTS),
                "only work that does not act can move, and only to a shader before its own");
    if ((v->rules & RULE_INLINING) && node->kind == IR_CALL && node->function == v->function)
        require(v, node, v->function->inlining != INLINE_ALWAYS,
                "a function that calls itself cannot always be copied in line");
}

static void verify_nodes(Verifier *v, const Ir *body) {
    IR_EACH (node, v->program->arena, body) {
        if (!has_shape(v, node)) return;
        const Ir *parent = IR_PARENT(node);
        if (v->tree >= IN_HOST) verify_lowered_place(v, node, parent, parent ? IR_PLACE(node) : 0);
        if (node->is_local && parent) verify_local_array(v, node, parent);
    }
    IR_EACH_UP (node, v->program->arena, body)
        if (!v->breach) verify_node(v, node);
}

static void verify_function(Verifier *v, Scopes *scopes, const Function *function, const Ir *body,
                            Trees tree) {
    if (!body || v->breach) return;
    v->function = function;
    v->tree = tree;
    verify_nodes(v, body);
    EACH (section, function->sections)
        if (!v->breach) verify_nodes(v, section->body);
    if (!v->breach) verify_scopes(scopes, body);
}

static void verify_checked(Verifier *v, Scopes *scopes, const Placement *placement) {
    EACH (function, v->program->functions) {
        verify_function(v, scopes, function, function->body, IN_CHECKED);
        if (placement)
            verify_function(v, scopes, function, placement->bodies[function->id], IN_PLACED);
    }
}

static void verify_lowered(Verifier *v, Scopes *scopes, const Lowered *lowered) {
    FunctionList functions = all_lowered_functions(lowered);
    for (int i = 0; i < functions.count; i++)
        verify_function(v, scopes, functions.items[i], functions.items[i]->body,
                        i < lowered->functions.count ? IN_HOST : IN_SHADER);
    if (!v->breach && (v->rules & RULE_ANNOUNCEMENTS)) verify_announcements(v, lowered);
}

bool ir_verify(Compilation *compilation, const char *pass, unsigned rules) {
    Verifier v = {.program = compilation->program, .rules = rules};
    if (compilation->lowered)
        verify_lowered(&v, scopes_create(&v), compilation->lowered);
    else
        verify_checked(&v, scopes_create(&v), compilation->placement);
    if (!v.breach) return true;
    Span span = v.culprit->span.source ? v.culprit->span : v.function->span;
    Diagnostic *error =
        report(&compilation->diagnostics, span, "the pass `%s` left a faulty `%s` in `%s`: %s",
               pass, ir_kinds[v.culprit->kind].name, v.function->name, v.breach);
    report_help(&compilation->diagnostics, error,
                "this is a fault in the compiler; `ssc emit --ir=%s` shows what it made", pass);
    return false;
}
