// Types and functions may refer to themselves, so each has a fingerprint of its own parts, and the
// whole is those of everything that it reaches, in the order of a walk that visits each once.
#include "live/fingerprint.h"

#include "ir/walk.h"

#include <string.h>

// FNV-1a
Fingerprint fingerprint_bytes(Fingerprint so_far, const void *bytes, size_t length) {
    so_far ^= 0xcbf29ce484222325;
    for (size_t i = 0; i < length; i++)
        so_far = (so_far ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
    return so_far;
}

Fingerprint fingerprint_text(Fingerprint so_far, const char *text) {
    return text ? fingerprint_bytes(so_far, text, strlen(text) + 1) : so_far;
}

Fingerprint fingerprint_number(Fingerprint so_far, uint64_t number) {
    unsigned char bytes[sizeof number];
    memcpy(bytes, &number, sizeof bytes);
    return fingerprint_bytes(so_far, bytes, sizeof bytes);
}

typedef struct {
    Fingerprinter *printer;
    Table positions; // of each type in `reached`
    LIST(const Type *) reached;
    Fingerprint sum;
} TypeWalk;

static void reach_type(TypeWalk *walk, const Type *type) {
    if (!type) return;
    Arena *arena = walk->printer->arena;
    TableEntry *entry = table_entry(arena, &walk->positions, &type, sizeof type);
    if (!entry->value) {
        int *position = entry->value = NEW(arena, int);
        *position = walk->reached.count;
        PUSH(arena, walk->reached, type);
    }
    walk->sum = fingerprint_number(walk->sum, *(int *)entry->value);
}

static void add_type(TypeWalk *walk, const Type *type) {
    int shape[] = {type->kind, type->size, type->arguments.count, type->fields.count};
    for (int i = 0; i < COUNT_OF(shape); i++)
        walk->sum = fingerprint_number(walk->sum, shape[i]);
    walk->sum = fingerprint_text(walk->sum, type->name);
    reach_type(walk, type->element);
    EACH (argument, type->arguments)
        reach_type(walk, argument);
    EACH (field, type->fields) {
        walk->sum = fingerprint_text(walk->sum, field.name);
        reach_type(walk, field.type);
    }
    EACH (variant, type->variants)
        walk->sum =
            fingerprint_number(fingerprint_text(walk->sum, variant.name), variant.field_count);
}

Fingerprint fingerprint_type(Fingerprinter *printer, const Type *type) {
    TableEntry *entry = table_entry(printer->arena, &printer->types, &type, sizeof type);
    if (!entry->value) {
        TypeWalk walk = {.printer = printer};
        reach_type(&walk, type);
        EACH (reached, walk.reached)
            add_type(&walk, reached);
        *(Fingerprint *)(entry->value = NEW(printer->arena, Fingerprint)) = walk.sum;
    }
    return *(Fingerprint *)entry->value;
}

typedef struct {
    Fingerprint own;
    FunctionList runs, makes;
    int last_walk, position;
} Summary;

// The nodes around a local's name decide which variable of that name it is.
static Fingerprint mix_variable(Fingerprinter *printer, Fingerprint sum, const Variable *variable) {
    sum = fingerprint_number(fingerprint_text(sum, variable->name), variable->is_inout);
    const Fingerprint *global = table_get_for(&printer->globals, variable);
    if (global) sum = fingerprint_number(sum, *global);
    if (variable->builtin) sum = fingerprint_text(sum, variable->builtin->c);
    return fingerprint_number(sum, fingerprint_type(printer, variable->type));
}

static void add_payload(Fingerprinter *printer, Summary *summary, const Ir *node) {
    Fingerprint *sum = &summary->own;
    switch (node->kind) {
    case IR_INT:
    case IR_BOOL:
    case IR_FIELD: *sum = fingerprint_number(*sum, node->integer); break;
    case IR_FLOAT: *sum = fingerprint_bytes(*sum, &node->real, sizeof node->real); break;
    case IR_STRING: *sum = fingerprint_bytes(*sum, node->string.bytes, node->string.length); break;
    case IR_SWIZZLE:
        *sum = fingerprint_bytes(*sum, node->swizzle.parts, node->swizzle.count);
        break;
    case IR_VARIABLE:
    case IR_LET:
    case IR_FOR:
    case IR_FOR_EACH: *sum = mix_variable(printer, *sum, node->variable); break;
    case IR_CALL:
    case IR_SHADER:
    case IR_PASS:
    case IR_NEXT_STAGE: PUSH(printer->arena, summary->runs, node->function); break;
    case IR_FUNCTION:
    case IR_SHADER_CODE: PUSH(printer->arena, summary->makes, node->function); break;
    default: break;
    }
}

static void add_body(Fingerprinter *printer, Summary *summary, const Ir *body) {
    IR_EACH (node, printer->arena, body) {
        uint64_t shape[] = {node->kind, node->operands.count, node->is_bracketed,
                            fingerprint_type(printer, node->type)};
        for (int i = 0; i < COUNT_OF(shape); i++)
            summary->own = fingerprint_number(summary->own, shape[i]);
        add_payload(printer, summary, node);
    }
}

static Summary *summary_of(Fingerprinter *printer, const Function *function) {
    TableEntry *entry =
        table_entry(printer->arena, &printer->functions, &function, sizeof function);
    if (entry->value) return entry->value;
    Summary *summary = entry->value = NEW(printer->arena, Summary);
    summary->own = fingerprint_text(0, function->name);
    if (function->builtin) summary->own = fingerprint_text(summary->own, function->builtin->c);
    EACH (parameter, function->parameters)
        summary->own = mix_variable(printer, summary->own, parameter);
    if (function->body) add_body(printer, summary, function->body);
    // A shader's function values are no values at run time: they are compiled into it.
    while (function->kind == FUNCTION_SHADER && summary->makes.count)
        PUSH(printer->arena, summary->runs, summary->makes.items[--summary->makes.count]);
    return summary;
}

typedef LIST(Summary *) SummaryList;

static int reach_function(Fingerprinter *printer, SummaryList *reached, const Function *function) {
    Summary *summary = summary_of(printer, function);
    if (summary->last_walk != printer->walks) {
        summary->last_walk = printer->walks;
        summary->position = reached->count;
        PUSH(printer->arena, *reached, summary);
    }
    return summary->position;
}

Fingerprint fingerprint_function(Fingerprinter *printer, Function *function, FunctionList *values) {
    SummaryList reached = {0};
    printer->walks++;
    Fingerprint sum = reach_function(printer, &reached, function);
    EACH (summary, reached) {
        sum = fingerprint_number(sum, summary->own);
        EACH (callee, summary->runs)
            sum = fingerprint_number(sum, reach_function(printer, &reached, callee));
        EACH (value, summary->makes)
            if (values) PUSH(printer->arena, *values, value);
    }
    return sum;
}
