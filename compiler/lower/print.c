// `print` in a fragment shader. It logs its own number and then its values as packed words. The
// runtime supplies ssc_log, which does nothing unless a pixel is being probed.
#include "lower/split.h"

static void log_words(Lowerer *l, Ir *value) {
    Program *program = l->program;
    Type *type = value->type;
    for (int i = 0; i < type->fields.count; i++)
        log_words(l, ir_field(program, value, i, value->span));
    for (int i = 0; i < type->size; i++)
        log_words(l, index_vector(l, value->span, value, ir_int(program, i, value->span)));
    if (type->size || type_is_aggregate(type) || type_is_empty(type)) return;
    Ir *word = type == program->types.float32
                   ? ir_spelled(l->program, "floatBitsToInt", program->types.integer, value->span,
                                value, NULL)
                   : converted(l, value, program->types.integer);
    add_statement(l,
                  ir_spelled(l->program, "ssc_log", program->types.unit, value->span, word, NULL));
}

// The arguments as the host will print them: zeros to be filled from the log, and quoted text.
static Ir *blank_arguments(Lowerer *l, const Ir *arguments) {
    Ir *blank = ir_create(l->program, IR_CONSTRUCT, NULL, arguments->span);
    TypeList types = {0};
    for (int i = 0; i < arguments->type->fields.count; i++) {
        Type *type = arguments->type->fields.items[i].type;
        Ir *written = arguments->kind == IR_CONSTRUCT ? ir_operand(arguments, i) : NULL;
        bool is_text = written && written->kind == IR_STRING;
        Ir *part = is_text ? written : zero_of(l, gpu_type(l, type), arguments->span);
        if (type_is_empty(part->type) && !type_is_empty(type))
            stage_error(l, written ? written->span : arguments->span,
                        "it can print numbers, what is made of them, and text in quotes",
                        "a shader cannot print `%s`", type_describe(l->program->arena, type));
        ir_add(l->program, blank, part);
        PUSH(l->program->arena, types, part->type);
    }
    blank->type = type_tuple(&l->program->types, types);
    return blank;
}

// A function that is lowered many times keeps one number for each print and type of arguments.
static int print_number(Lowerer *l, const Ir *call) {
    Lowered *out = l->all->out;
    const void *key[] = {call->span.source, call->span.source->text + call->span.start,
                         call->function};
    TableEntry *entry = table_entry(l->program->arena, &l->all->prints, key, sizeof key);
    if (!entry->value) {
        int *number = entry->value = NEW(l->program->arena, int);
        *number = out->prints.count;
        Ir *blank = blank_arguments(l, ir_operand(call, 0));
        blank->span = call->span;
        PUSH(l->program->arena, out->prints, blank);
    }
    return *(int *)entry->value;
}

void lower_shader_print(Lowerer *l, const Ir *call) {
    static const Builtin log = {.glsl = "ssc_log", .only_in = STAGE_FRAGMENT};
    if (!stages[l->stage].may_print) {
        stage_error(
            l, call->span, "put the value in a variable, and print that in `fragment < … >`",
            "`print` works in the fragment stage and on the host, not %s", stages[l->stage].where);
        return;
    }
    if (!is_allowed_here(l, "print", &log, false, call->span)) return;
    note_builtin(l, &log, "floatBitsToInt");
    Ir *values = repeatable(l, lower_code(l, ir_operand(call, 0)));
    log_words(l, ir_int(l->program, print_number(l, call), call->span));
    log_words(l, values);
    l->split->shader->prints = true;
}
