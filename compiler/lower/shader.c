// Splitting a shader quote into its GLSL functions, its table of inputs and its binder.

#include "lower/split.h"

Lowerer enter_stage(const Lowerer *outer, Split *split, const Function *quote, Stage stage) {
    Lowerer l = *outer;
    l.split = split;
    l.stage = stage;
    l.chain = NULL;
    l.frame = new_frame(&l, quote, stages[l.stage].follows ? outer->frame : NULL);
    Function *main = lowered_function_create(l.program, "main", l.program->types.unit, quote->span);
    split->shader->code[l.stage].main = main;
    l.block = main->body;
    return l;
}

static bool sets_whole_output(const Ir *block, int slot) {
    EACH (statement, block->operands) {
        if (statement->kind != IR_ASSIGN || ir_operand(statement, 0)->kind != IR_VARIABLE) continue;
        const Builtin *builtin = ir_operand(statement, 0)->variable->builtin;
        if (builtin && builtin->is_color && builtin->color_slot == slot) return true;
    }
    return false;
}

// GL leaves an output undefined until it is written; here it starts as opaque black.
static Ir *with_outputs_started(Lowerer *l, const Ir *body) {
    const Split *split = l->split;
    Ir *block = ir_block(l->program);
    split->shader->outputs |= 1;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (!(split->shader->outputs >> i & 1)) continue;
        if (split->output_uses[i] == 1 && !split->returns && sets_whole_output(body, i)) continue;
        const char *start =
            arena_format(l->program->arena, OUTPUT_PREFIX "%d = vec4(0.0, 0.0, 0.0, 1.0)", i);
        ir_add(l->program, block,
               ir_spelled(l->program, start, l->program->types.unit, body->span, NULL, NULL));
    }
    EACH (statement, body->operands)
        ir_add(l->program, block, statement);
    return block;
}

void lower_next_stage(Lowerer *l, const Ir *node) {
    assert(stages[node->function->stage].follows == l->stage);
    l->split->before = *l;
    Lowerer next = enter_stage(l, l->split, node->function, node->function->stage);
    lower_statement(&next, body_for(&next, node->function));
    Function *main = l->split->shader->code[next.stage].main;
    if (stages[next.stage].writes_colors) main->body = with_outputs_started(&next, main->body);
}

static void check_piece_type(Lowerer *l, Type *type, Span span) {
    if (has_opaque_part(l, type))
        stage_error(l, span, "let the code name it as a variable of the host",
                    "`%s` cannot be passed to or from glsl<…> code",
                    type_describe(l->program->arena, type));
}

// Code that gives a function becomes that function.
static void lower_function_piece(Lowerer *l, const Function *quote, Function *main) {
    Program *program = l->program;
    Value *operands = NEW_ARRAY(program->arena, Value, quote->result->arguments.count + 1);
    Value *next = operands;
    *next++ = lower_value(l, body_for(l, quote));
    EACH (type, quote->result->arguments) {
        check_piece_type(l, type, quote->span);
        Variable *parameter = new_variable(l, "argument", gpu_type(l, type), quote->span);
        PUSH(program->arena, main->parameters, parameter);
        *next++ = (Value){ir_variable(program, parameter, quote->span), NULL};
    }
    Ir *result = code_of(l, apply_value(l, quote->result, operands, quote->span));
    if (!type_is_empty(result->type)) add_return(l, result);
}

static void lower_piece(Lowerer *l, const Function *quote, Function *main) {
    bool gives_function = quote->result->kind == TYPE_FUNCTION;
    Type *result = gives_function ? quote->result->element : quote->result;
    check_piece_type(l, result, quote->span);
    main->result = gpu_type(l, result);
    if (gives_function)
        lower_function_piece(l, quote, main);
    else
        lower_body(l, body_for(l, quote), main);
}

Split *start_split(const Lowerer *host, const Function *quote, bool optimized) {
    Split *split = NEW(host->program->arena, Split);
    Shader *shader = split->shader = NEW(host->program->arena, Shader);
    *shader = (Shader){.source = quote, .stages = ALL_SHADER_STAGES};
    shader->is_composed = shader->is_piece = quote->stage == STAGE_SPLICED;
    shader->is_bound_once =
        !host->loop && function_facts(host->all->analysis, host->frame->source)->runs_once;
    split->optimized = optimized;
    split->host = *host;
    if (shader->is_piece) split->host.loop = NULL; // it may be joined after the loop
    split->steady_work = ir_block(host->program);
    split->draw_work = ir_block(host->program);
    return split;
}

static Split *split_shader(const Lowerer *host, const Function *quote, bool optimized) {
    Split *split = start_split(host, quote, optimized);
    const Shader *shader = split->shader;
    Lowerer l = enter_stage(host, split, quote, quote->stage);
    if (shader->is_piece)
        lower_piece(&l, quote, shader->code[l.stage].main);
    else
        lower_statement(&l, body_for(&l, quote));
    return split;
}

// The elements of short arrays may be more values than GL has room for, and flat varyings beside
// interpolated ones more slots.
static Split *split_literally(Lowerer *l, const Function *quote) {
    int errors_before = l->all->error_count;
    for (int attempt = 0;; attempt++) {
        l->all->keeps_arrays_whole = attempt >= 1;
        l->all->interpolates_all = attempt >= 2;
        Split *split = split_shader(l, quote, false);
        if (l->all->interpolates_all || l->all->error_count > errors_before ||
            !exceeded_limit(l->program->arena, split->shader))
            return split;
    }
}

// The literal split comes first: it finds the same errors at every level of optimization, and it
// stands in when moved work would take more channels than GL has.
static Function *binder_for(Lowerer *l, const Function *quote) {
    Arena *arena = l->program->arena;
    int errors_before = l->all->error_count;
    Split *split = split_literally(l, quote);
    const char *problem = exceeded_limit(arena, split->shader);
    if (problem) {
        report(l->all->diagnostics, quote->span, "%s", problem);
    } else if (!l->all->out->literal && l->all->error_count == errors_before) {
        Split *optimized = split_shader(l, quote, true);
        if (!exceeded_limit(arena, optimized->shader)) split = optimized;
    }
    build_binder(split);
    return l->all->out->on_host[quote->id] = split->shader->binder;
}

void lower_bind(Lowerer *l, const Ir *node) {
    if (on_gpu(l)) {
        stage_error(l, node->span, NULL, "a shader cannot bind another shader");
        return;
    }
    Ir *call = ir_create(l->program, IR_CALL, node->type, node->span);
    call->function = binder_for(l, node->function);
    add_statement(l, call);
    note_need(l, "gpu");
}

// The value is a closure, which joins the piece to the shader that is being bound.
Value lower_shader_code(Lowerer *l, const Ir *node) {
    if (on_gpu(l)) {
        stage_error(l, node->span, "make it on the host, and splice it with [ ]",
                    "a shader cannot make glsl<…> code");
        return zero_value(l, node->type, node->span);
    }
    Ir *closure = ir_create(l->program, IR_FUNCTION, node->type, node->span);
    closure->function = binder_for(l, node->function);
    note_need(l, "gpu");
    return (Value){closure, NULL};
}
