// The host function that binds a shader. It stands inside the function that holds the quote, and
// so it gets the variables that it needs as any inner function does.
#include "lower/split.h"

enum { MOST_PER_DRAW = 64 }; // the bits of SscDrawKind.varying

static void put_per_draw_values_first(Arena *arena, Shader *shader) {
    LIST(Input *) others = {0};
    EACH (input, shader->inputs) {
        if (input->kind == INPUT_VALUE && !input->is_steady &&
            shader->per_draw_count < MOST_PER_DRAW)
            shader->inputs.items[shader->per_draw_count++] = input;
        else
            PUSH(arena, others, input);
    }
    for (int i = 0; i < others.count; i++)
        shader->inputs.items[shader->per_draw_count + i] = others.items[i];
}

// Things are often only moved, so the rest of their matrices need not be sent for each draw.
static void split_matrices(Shader *shader) {
    int spare_bits = MOST_PER_DRAW - shader->per_draw_count;
    for (int i = 0; i < shader->per_draw_count; i++) {
        Input *input = shader->inputs.items[i];
        input->is_split = input->type->kind == TYPE_MATRIX && input->type->size == 4 &&
                          spare_bits >= MATRIX_PARTS - 1;
        if (input->is_split) spare_bits -= MATRIX_PARTS - 1;
    }
}

// The statement that works out the steady inputs if anything that they are made from has changed.
static Ir *refresh_statement(Split *split) {
    Lowerer l = split->host;
    Span span = split->shader->source->span;
    Function *refresh = lowered_function_create(l.program, "refresh", l.program->types.unit, span);
    refresh->kind = FUNCTION_BINDER;
    refresh->inlining = INLINE_NEVER;
    refresh->body = l.block = split->steady_work;
    EACH (input, split->shader->inputs) {
        if (!input->is_steady) continue;
        Ir *field = ir_create(l.program, IR_INPUT, input->value->type, span);
        field->input = input;
        add_assignment(&l, field, input->value);
    }
    if (!refresh->body->operands.count) return zero_of(&l, refresh->result, span);
    Ir *call = ir_create(l.program, IR_CALL, refresh->result, span);
    call->function = split->shader->refresh = refresh;
    Ir *statement = ir_unary(l.program, IR_REFRESH, refresh->result, span, call);
    statement->shader = split->shader;
    return statement;
}

void add_bind(Lowerer *l, IrKind kind, Shader *shader, Ir *refresh) {
    Ir *bind = ir_unary(l->program, kind, l->program->types.unit, shader->source->span, refresh);
    bind->shader = shader;
    EACH (input, shader->inputs) {
        if (!input->is_steady) ir_add(l->program, bind, stored(l, input->name, input->value));
    }
    add_statement(l, bind);
}

void build_binder(Split *split) {
    Shader *shader = split->shader;
    Lowerer l = split->host;
    Span span = shader->source->span;
    put_per_draw_values_first(l.program->arena, shader);
    shader->binder = lowered_function_create(l.program, shader->is_piece ? "join" : "bind",
                                             l.program->types.unit, span);
    shader->binder->kind = FUNCTION_BINDER;
    shader->is_batched = !shader->is_composed && !l.all->out->literal;
    if (shader->is_batched) split_matrices(shader);
    l.block = shader->binder->body;

    // Work for each draw may use steady work, which must then be fresh before it.
    Ir *refresh = refresh_statement(split);
    if (split->draw_work->operands.count && refresh->kind == IR_REFRESH) {
        add_statement(&l, refresh);
        refresh = zero_of(&l, refresh->type, span);
    }
    EACH (statement, split->draw_work->operands)
        add_statement(&l, statement);
    add_bind(&l, IR_BIND, shader, refresh);
}
