// Refuses a write into a copy that nothing reads afterwards, as in `def hurt(e: Enemy) e.hp -= 1`.
//
// Each read and write gets a moment, in the order of evaluation. A write inside a loop counts from
// the loop's start, and another function may run at any moment. Branches count as following each
// other, so a lost write may be missed, but one that is read is never refused.
#include "check/lost_writes.h"

#include <limits.h>

#include "check/errors.h"
#include "check/overloads.h"
#include "ir/walk.h"

enum { WHOLE = -1, MOST_CALLS_FOLLOWED = 4 };

typedef struct {
    const Ir *initial; // NULL for a parameter
    int declared;
    int read_whole, read_any, *read_field; // the latest moments
    const Ir *copy_assigned;               // the latest copy that replaced it whole
} Life;

typedef struct {
    const Ir *place;
    Variable *variable;
    int field, moment;
} Write;

typedef struct {
    Checker *checker;
    const Function *function;
    Table lives;
    int now;
    LIST(int) loop_starts;
    LIST(Write) writes;
} Pass;

static Life *life_of(Pass *pass, const Variable *variable) {
    return table_object(pass->checker->arena, &pass->lives, &variable, sizeof(Variable *),
                        sizeof(Life));
}

// The variable that a value is a part of, and which of its own fields holds that.
static Write access_of(const Ir *place) {
    Write access = {.place = place, .field = WHOLE};
    for (; place->kind == IR_FIELD || place->kind == IR_SWIZZLE ||
           (place->kind == IR_INDEX && !ir_is_element(place));
         place = ir_operand(place, 0))
        access.field = place->kind == IR_FIELD ? place->integer : WHOLE;
    if (place->kind == IR_VARIABLE) access.variable = place->variable;
    return access;
}

static bool is_watched(const Variable *variable) {
    return variable && variable->is_mutated && !variable->is_inout && !variable->is_temporary &&
           in_users_code(variable->span) && !variable->builtin;
}

static void note_read(Pass *pass, Write read) {
    Life *life = life_of(pass, read.variable);
    int moment = read.variable->owner == pass->function ? ++pass->now : INT_MAX;
    if (read.field != WHOLE && !life->read_field)
        life->read_field = NEW_ARRAY(pass->checker->arena, int, read.variable->type->fields.count);
    int *latest = read.field == WHOLE ? &life->read_whole : &life->read_field[read.field];
    if (moment > *latest) *latest = moment;
    if (moment > life->read_any) life->read_any = moment;
}

static void note_write(Pass *pass, Write write) {
    write.moment = write.variable->owner == pass->function ? ++pass->now : 0;
    int declared = life_of(pass, write.variable)->declared;
    EACH (start, pass->loop_starts)
        if (start > declared && start < write.moment) write.moment = start;
    PUSH(pass->checker->arena, pass->writes, write);
}

static bool is_pure_call(const Ir *node) {
    return node->kind == IR_CALL && node->function->builtin && node->function->builtin->pure;
}

// Whether running it changes only the function's own variables.
static bool stays_inside(const Ir *node, const Function *function, int calls) {
    if (node->kind == IR_APPLY || node->kind >= IR_DISCARD) return false;
    if (node->kind == IR_ASSIGN) {
        const Variable *written = access_of(ir_operand(node, 0)).variable;
        if (!written || written->owner != function) return false;
    }
    if (node->kind == IR_CALL && !is_pure_call(node)) {
        const Function *callee = node->function;
        if (callee->builtin || !calls || !stays_inside(callee->body, callee, calls - 1))
            return false;
        for (int i = 0; i < node->operands.count; i++) {
            const Variable *lent = access_of(ir_operand(node, i)).variable;
            if (callee->parameters.items[i]->is_inout && (!lent || lent->owner != function))
                return false;
        }
    }
    EACH (operand, node->operands)
        if (!stays_inside(operand, function, calls)) return false;
    return true;
}

// The place that it is the node's only purpose to write, or NULL.
static const Ir *written_place(const Ir *node) {
    if (node->kind == IR_ASSIGN) return ir_operand(node, 0);
    if (node->kind != IR_CALL || node->type->kind != TYPE_VOID || node->function->builtin)
        return NULL;
    const Ir *lent = NULL;
    for (int i = 0; i < node->operands.count; i++) {
        if (!node->function->parameters.items[i]->is_inout) continue;
        if (lent) return NULL;
        lent = ir_operand(node, i);
    }
    bool is_only_purpose = lent && is_watched(access_of(lent).variable) &&
                           stays_inside(node->function->body, node->function, 1);
    return is_only_purpose ? lent : NULL;
}

static void visit(Pass *pass, const Ir *node, const Write *feeding);

static void visit_indices(Pass *pass, const Ir *place) {
    for (; place->kind != IR_VARIABLE; place = ir_operand(place, 0))
        if (place->kind == IR_INDEX) visit(pass, ir_operand(place, 1), NULL);
}

static bool is_copy(Pass *pass, const Ir *value, int calls);

static void visit_write(Pass *pass, const Ir *node, Write write) {
    visit_indices(pass, write.place);
    EACH (operand, node->operands)
        if (operand != write.place) visit(pass, operand, node->kind == IR_ASSIGN ? &write : NULL);
    Life *life = life_of(pass, write.variable);
    bool replaces = node->kind == IR_ASSIGN && write.place->kind == IR_VARIABLE;
    if (replaces && is_copy(pass, LAST(node->operands), 0))
        life->copy_assigned = LAST(node->operands);
    if (!replaces || !life->initial) note_write(pass, write);
}

// A read that only feeds a write to the same field, as in `+=`, keeps nothing alive.
static void visit(Pass *pass, const Ir *node, const Write *feeding) {
    Write read = access_of(node);
    if (read.variable) {
        visit_indices(pass, node);
        bool is_own = feeding && feeding->variable == read.variable && feeding->field == read.field;
        if (is_watched(read.variable) && !is_own) note_read(pass, read);
        return;
    }
    const Ir *place = written_place(node);
    if (place && is_watched(access_of(place).variable)) {
        visit_write(pass, node, access_of(place));
        return;
    }
    if (ir_is_loop(node)) PUSH(pass->checker->arena, pass->loop_starts, ++pass->now);
    EACH (operand, node->operands)
        visit(pass, operand, is_pure_call(node) || node->kind == IR_CONVERT ? feeding : NULL);
    if (ir_is_loop(node)) pass->loop_starts.count--;
    if (node->kind == IR_LET) life_of(pass, node->variable)->declared = ++pass->now;
}

// Whether there is an original, which a write may have been meant for.
static bool is_copy(Pass *pass, const Ir *value, int calls) {
    const Ir *whole = value->kind == IR_FIELD ? ir_operand(value, 0) : value;
    if (whole != value && whole->kind == IR_VARIABLE && whole->variable->is_temporary) {
        const Ir *built = life_of(pass, whole->variable)->initial; // as in `var (a, b) = (x, y)`
        if (built->kind == IR_CONSTRUCT)
            return is_copy(pass, ir_operand(built, value->integer), calls);
    }
    while (value->kind == IR_FIELD || (value->kind == IR_BLOCK && value->operands.count))
        value = LAST(value->operands);
    if (value->kind == IR_IF) {
        for (int i = 1; i < value->operands.count; i++)
            if (!type_is_empty(ir_operand(value, i)->type))
                return is_copy(pass, ir_operand(value, i), calls);
    }
    if (value->kind == IR_CALL)
        return value->function->body && calls < MOST_CALLS_FOLLOWED &&
               is_copy(pass, value->function->body, calls + 1);
    if (value->kind != IR_VARIABLE) return value->kind == IR_INDEX;
    const Variable *variable = value->variable;
    const Ir *initial = life_of(pass, variable)->initial;
    bool has_ended = variable->is_temporary || (calls && !variable->is_global);
    return !initial || !has_ended || is_copy(pass, initial, calls);
}

static void find_initial_values(Pass *pass, const Ir *body) {
    IR_EACH (node, pass->checker->arena, body)
        if (node->kind == IR_LET) life_of(pass, node->variable)->initial = ir_operand(node, 0);
}

static bool is_read_afterwards(const Life *life, Write write) {
    if (write.field == WHOLE) return life->read_any > write.moment;
    return life->read_whole > write.moment ||
           (life->read_field && life->read_field[write.field] > write.moment);
}

// Shaders and the functions that they call bend vectors as they go, and leave some of that unused.
static bool is_meant_to_last(const Variable *variable, const Ir *original) {
    const Function *owner = variable->owner;
    TypeKind kind = variable->type->kind;
    if (kind == TYPE_RECORD || kind == TYPE_TUPLE) return true;
    return (kind == TYPE_VECTOR || kind == TYPE_MATRIX) && owner->result->kind == TYPE_VOID &&
           owner->kind != FUNCTION_SHADER && (!original || original->kind != IR_VARIABLE);
}

static void report_lost_write(Checker *c, Write write, const Ir *original) {
    const Variable *variable = write.variable;
    Diagnostic *error = error_at(c, write.place->span,
                                 "this changes only the copy `%s`, and nothing reads it afterwards",
                                 variable->name);
    report_label(c->diagnostics, error, original ? original->span : variable->span,
                 original ? "copied here" : "parameters are copies");
    if (original)
        report_help(c->diagnostics, error,
                    "change the original, or store `%s` back when you have changed it",
                    variable->name);
    else if (variable->owner->kind == FUNCTION_DEF)
        report_help(c->diagnostics, error, "to change the caller's, declare `%s: inout %s`",
                    variable->name, type_describe(c->arena, variable->type));
    else
        report_help(c->diagnostics, error,
                    "give the changed `%s` as the result, or change elements in a `for` loop",
                    variable->name);
}

static void judge(Pass *pass, Write write) {
    const Life *life = life_of(pass, write.variable);
    if (is_read_afterwards(life, write)) return;
    const Ir *original = life->initial;
    if (original && !is_copy(pass, original, 0)) original = life->copy_assigned;
    if ((original || !life->initial) && is_meant_to_last(write.variable, original))
        report_lost_write(pass->checker, write, original);
}

void refuse_lost_writes(Checker *c) {
    Pass pass = {.checker = c};
    EACH (function, c->program->functions)
        if (function->body) find_initial_values(&pass, function->body);
    EACH (function, c->program->functions) {
        pass.function = function;
        if (function->body && in_users_code(function->span)) visit(&pass, function->body, NULL);
    }
    EACH (write, pass.writes)
        judge(&pass, write);
}
