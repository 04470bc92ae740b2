// `print` in a fragment shader or a pass. It logs its own number and then its values as packed
// words. The runtime supplies ssc_log, which does nothing but for the chosen pixel or round.
#include "lower/split.h"

static void list_numbers(Lowerer *l, Ir *value, IrList *numbers) {
    Program *program = l->program;
    Type *type = value->type;
    for (int i = 0; i < type->fields.count; i++)
        list_numbers(l, ir_field(program, value, i, value->span), numbers);
    for (int i = 0; i < type->size; i++)
        list_numbers(l, index_vector(l, value->span, value, ir_int(program, i, value->span)),
                     numbers);
    if (!type->size && !type_is_aggregate(type) && !type_is_empty(type))
        PUSH(program->arena, *numbers, value);
}

IrList numbers_in(Lowerer *l, Ir *repeatable) {
    IrList numbers = {0};
    list_numbers(l, repeatable, &numbers);
    return numbers;
}

Ir *bits_of(Lowerer *l, Ir *number) {
    const Types *types = &l->program->types;
    if (number->type != types->float32) return converted(l, number, types->integer);
    static const Builtin bits = {.glsl = "floatBitsToInt", .c = "ssc_float_bits"};
    const char *spelling = in_glsl(l) ? bits.glsl : bits.c;
    note_builtin(l, &bits, spelling);
    return ir_spelled(l->program, spelling, types->integer, number->span, number, NULL);
}

static void log_words(Lowerer *l, Ir *value) {
    const char *log = in_glsl(l) ? "ssc_log" : "ssc_log_round(&ssc_pass->span, $1)";
    IrList numbers = numbers_in(l, value);
    EACH (number, numbers)
        add_statement(l, ir_spelled(l->program, log, l->program->types.unit, number->span,
                                    bits_of(l, number), NULL));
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
    if (!in_pass(l) && !is_allowed_here(l, "print", &log, false, call->span)) return;
    Ir *values = repeatable(l, lower_code(l, ir_operand(call, 0)));
    log_words(l, ir_int(l->program, print_number(l, call), call->span));
    log_words(l, values);
    l->split->shader->prints = true;
}
