// Follows a function in the order in which it runs, knowing which variables and loops are open.
#include "ir/verifier.h"

typedef struct {
    bool is_open;
    bool is_counter;           // of a `for` that is open
    const Function *body;      // the function or section that declares it
    const Function *has_it;    // the latest function to list it among its captures
    const Function *shares_it; // likewise, among what its sections share
} Life;

struct Scopes {
    Verifier *v;
    Life *lives; // by id
    VariableList open;
    const Function *body;
    int loops;
};

Scopes *scopes_create(Verifier *v) {
    Scopes *s = NEW(v->program->arena, Scopes);
    *s = (Scopes){.v = v, .lives = NEW_ARRAY(v->program->arena, Life, v->program->variable_count)};
    return s;
}

static void declare(Scopes *s, Variable *variable, bool is_counter) {
    Life *life = &s->lives[variable->id];
    life->is_open = true;
    life->is_counter = is_counter;
    life->body = s->body;
    PUSH(s->v->program->arena, s->open, variable);
}

static void close_from(Scopes *s, int first) {
    while (s->open.count > first)
        s->lives[s->open.items[--s->open.count]->id].is_open = false;
}

static void verify_use(Scopes *s, const Ir *node, const Variable *variable) {
    Verifier *v = s->v;
    const Life *life = &s->lives[variable->id];
    if (variable->builtin || variable->is_global || variable->is_static) return;
    bool is_own = (v->tree >= IN_HOST ? variable->home : variable->owner) == v->function;
    if (is_own)
        require(v, node, life->is_open, "it uses a variable outside its scope");
    else if (v->rules & RULE_CAPTURES)
        require(v, node, life->has_it == v->function, "it uses a variable that is not captured");
    else
        require(v, node, v->tree >= IN_HOST ? variable->home : variable->owner,
                "it uses a variable that nothing declares");
    if (is_own ? life->body != s->body : s->body != v->function)
        require(v, node, life->shares_it == v->function,
                "sections use a variable that they do not share");
}

// Only a loop's counter and a table's constant can be known to be in range.
static void verify_unchecked(Scopes *s, const Ir *element) {
    const Ir *index = ir_operand(element, 1);
    bool is_counter = index->kind == IR_VARIABLE && s->lives[index->variable->id].is_open &&
                      s->lives[index->variable->id].is_counter;
    require(s->v, element, is_counter || index->kind == IR_INT || element->is_entry,
            "nothing shows that this unchecked index is in range");
}

static void follow(Scopes *s, const Ir *node);

static void follow_section(Scopes *s, const Function *section) {
    const Function *body = s->body;
    int loops = s->loops;
    s->body = section;
    s->loops = 0;
    EACH (statement, section->body->operands)
        follow(s, statement);
    s->body = body;
    s->loops = loops;
}

static void follow_loop(Scopes *s, const Ir *loop) {
    int first = s->open.count;
    for (int i = 0; i + 1 < loop->operands.count; i++)
        follow(s, ir_operand(loop, i));
    if (ir_declares(loop)) declare(s, loop->variable, true);
    s->loops++;
    follow(s, LAST(loop->operands));
    s->loops--;
    close_from(s, first);
}

static void follow(Scopes *s, const Ir *node) {
    Verifier *v = s->v;
    int first = s->open.count;
    if (ir_is_loop(node)) {
        follow_loop(s, node);
        return;
    }
    EACH (operand, node->operands)
        follow(s, operand);
    if (node->kind == IR_BLOCK) close_from(s, first);
    if (node->kind == IR_LET) declare(s, node->variable, false);
    if (node->kind == IR_VARIABLE) verify_use(s, node, node->variable);
    if (node->kind == IR_SECTION) follow_section(s, node->function);
    if (node->kind == IR_BREAK || node->kind == IR_CONTINUE)
        require(v, node, s->loops, "it is in no loop");
    if (v->tree == IN_HOST && ir_is_element(node) && !node->is_checked) verify_unchecked(s, node);
    if (node->kind == IR_CALL || node->kind == IR_FUNCTION)
        EACH (variable, node->function->captures)
            verify_use(s, node, variable);
}

void verify_scopes(Scopes *s, const Ir *body) {
    const Function *function = s->body = s->v->function;
    EACH (variable, function->captures)
        s->lives[variable->id].has_it = function;
    EACH (variable, function->shared)
        s->lives[variable->id].shares_it = function;
    EACH (parameter, function->parameters)
        declare(s, parameter, false);
    follow(s, body);
    close_from(s, 0);
}
