// Totals: `x += e`, `x -= e`, `x = min(x, e)` and `x = max(x, e)`, where `x` is the host's.
//
// A round makes each contribution to an array at once. Those to a variable it gathers in variables
// of its own, and the host takes in the whole when the pass has run.
#include "lower/rounds.h"

#include <string.h>

enum { MOST_COUNTED = 1 << 20 };

typedef struct {
    const Ir *place, *amount;
    TotalKind kind;
    bool subtracts;
    Origin *whole;
    bool is_element;
    int words[4]; // of each of the place's parts, in the packed whole
} Contribution;

static const Ir *unconverted(const Ir *node) {
    while (node->kind == IR_CONVERT)
        node = ir_operand(node, 0);
    return node;
}

static bool is_written_alike(const Lowerer *l, const Ir *a, const Ir *b) {
    Text keys[] = {{.arena = l->program->arena}, {.arena = l->program->arena}};
    ir_write_key(&keys[0], a);
    ir_write_key(&keys[1], unconverted(b));
    return keys[0].length == keys[1].length &&
           !memcmp(keys[0].bytes, keys[1].bytes, keys[0].length);
}

static bool match_operation(const Lowerer *l, const Ir *assignment, Contribution *found) {
    const Ir *place = ir_operand(assignment, 0), *call = unconverted(ir_operand(assignment, 1));
    const Builtin *builtin = call->kind == IR_CALL ? call->function->builtin : NULL;
    if (!builtin || call->operands.count != 2 || (place->effects & EFFECT_ACTS)) return false;
    *found = (Contribution){place, .subtracts = builtin->operation == OPERATION_SUBTRACT};
    if (builtin->range_rule == RANGE_MIN || builtin->range_rule == RANGE_MAX)
        found->kind = builtin->range_rule == RANGE_MIN ? TOTAL_LEAST : TOTAL_GREATEST;
    else if (builtin->operation != OPERATION_ADD && !found->subtracts)
        return false;
    for (int side = 0; side < 2 - found->subtracts && !found->amount; side++)
        if (is_written_alike(l, place, ir_operand(call, side)))
            found->amount = ir_operand(call, 1 - side);
    return found->amount != NULL;
}

// The host's variable or array that a place is in, or NULL.
static Origin *whole_of(Lowerer *l, const Ir *root, bool *is_element) {
    if (root->kind == IR_VARIABLE) {
        bool is_hosts = home_stage(l, root->variable) == STAGE_HOST && !root->variable->builtin;
        return is_hosts ? host_origin(l, root->variable) : NULL;
    }
    if (!ir_is_element(root)) return NULL;
    if (root->is_loop_element && !frame_of(l, ir_operand(root, 1)->variable->owner))
        return loop_element_origin(l, root);
    Lowerer aside = in_new_block(l);
    const Known *array = lower_value(&aside, ir_operand(root, 0)).known;
    *is_element = true;
    return array && array->kind == KNOWN_ORIGIN ? array->origin : NULL;
}

static int part_count(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->size : 1;
}

// Where a part of a place lies in its root, or -1 if that is not known.
static int word_of(const Ir *place, int word) {
    if (ir_place_root(place) == place) return word;
    const Ir *whole = ir_operand(place, 0);
    if (place->kind == IR_SWIZZLE) return word_of(whole, place->swizzle.parts[word]);
    if (place->kind == IR_INDEX) {
        const Ir *index = ir_operand(place, 1);
        bool is_known =
            index->kind == IR_INT && index->integer >= 0 && index->integer < whole->type->size;
        return is_known ? word_of(whole, index->integer * packed_words(place->type) + word) : -1;
    }
    for (int i = 0; i < place->integer; i++)
        word += packed_words(whole->type->fields.items[i].type);
    return word_of(whole, word);
}

static bool find_words(Lowerer *l, Contribution *c) {
    const Type *type = c->place->type;
    if (type->bits && type->bits < 32) {
        stage_error(l, c->place->span, "count in an Int", "a total cannot be kept in `%s`",
                    type->name);
        return false;
    }
    for (int part = 0; part < part_count(type); part++)
        if ((c->words[part] = word_of(c->place, part)) < 0) {
            stage_error(l, c->place->span, "name the part, as in `.x`, or add a whole vector",
                        "a round cannot choose which part of a vector is the total");
            return false;
        }
    return true;
}

static void refuse_rival(Lowerer *l, const Total *total, const Total *rival) {
    if (total->kind == rival->kind || total->first_word >= rival->first_word + rival->parts ||
        rival->first_word >= total->first_word + total->parts)
        return;
    Diagnostic *error = stage_error(l, total->span, "make each kind of total in a pass of its own",
                                    "`%s` would depend on the order of the rounds", total->name);
    if (in_users_code(rival->span))
        report_label(l->all->diagnostics, error, rival->span, "it is another kind of total here");
}

static Ir *part_on_host(Lowerer *l, const Ir *place, int part) {
    Lowerer host = l->split->host;
    Ir *whole = lower_place(&host, place, false).code;
    if (place->type->kind != TYPE_VECTOR) return whole;
    if (whole->kind != IR_SWIZZLE) return part_of_vector(&host, whole, part);
    return part_of_vector(&host, ir_operand(whole, 0), whole->swizzle.parts[part]);
}

static Gathered *total_for(Lowerer *l, const Contribution *c, int part, int parts, bool is_int) {
    Arena *arena = l->program->arena;
    Rounds *rounds = l->split->rounds;
    Total total = {c->whole->name, c->place->span, NULL,  c->kind,
                   is_int,         c->words[part], parts, .bits = 1};
    EACH (known, rounds->totals) {
        if (known->whole != c->whole) continue;
        refuse_rival(l, &total, &known->total);
        if (known->total.first_word == total.first_word && known->total.parts == parts)
            return known;
    }
    Gathered *made = NEW(arena, Gathered);
    *made = (Gathered){total, c->whole, .number = rounds->totals.count};
    for (int i = 0; i < parts && !c->is_element; i++)
        PUSH(arena, made->places, part_on_host(l, c->place, part + i));
    if (c->is_element) {
        StageSet used_in = c->whole->input ? c->whole->input->stages : 0;
        made->total.array = input_node(l, c->whole, INPUT_ARRAY)->input;
        made->total.array->stages = used_in;
    }
    PUSH(arena, rounds->totals, made);
    PUSH(arena, l->split->shader->compute->totals, &made->total);
    return made;
}

// In C, Floats are gathered in 64 bits.
static Ir *sum_of(Lowerer *l, Gathered *gathered, int part) {
    const Types *types = &l->program->types;
    Type *type = gathered->total.is_int ? types->integer
                 : in_glsl(l)           ? types->float32
                                        : types->real;
    while (gathered->sums.count < gathered->total.parts) {
        PUSH(types->arena, gathered->sums,
             new_variable(l, gathered->total.name, type, gathered->total.span));
        LAST(gathered->sums)->is_mutated = true;
    }
    return ir_variable(l->program, gathered->sums.items[part], gathered->total.span);
}

static Ir *combined(Lowerer *l, const Total *total, Ir *sum, Ir *amount) {
    static const char *const in_shaders[] = {"+", "min", "max"};
    const char *text =
        in_glsl(l) ? in_shaders[total->kind]
                   : arena_format(l->program->arena, "ssc_combine_%ss(%s, $1, $2)",
                                  total->is_int ? "int" : "float", total_kind_in_c(total->kind));
    table_set(l->program->arena, &l->all->out->spellings, text, NULL);
    return ir_spelled(l->program, text, sum->type, amount->span, sum, amount);
}

static void contribute_in_glsl(Lowerer *l, const Gathered *gathered, Ir *element, Ir **amounts) {
    Program *program = l->program;
    Span span = gathered->total.span;
    Ir *bits = ir_create(program, IR_CONSTRUCT,
                         type_vector(&program->types, program->types.integer, 4), span);
    for (int part = 0; part < 4; part++)
        ir_add(program, bits,
               part < gathered->total.parts ? bits_of(l, amounts[part]) : ir_int(program, 0, span));
    Ir *call = ir_spelled(program, "ssc_total", program->types.unit, span,
                          ir_int(program, gathered->number, span), element);
    ir_add(program, call, bits);
    add_statement(l, call);
    table_set_for(program->arena, &l->split->rounds->contributions, call, (void *)gathered);
}

static void contribute_in_c(Lowerer *l, const Gathered *gathered, Ir *element, Ir **amounts) {
    const Total *total = &gathered->total;
    Program *program = l->program;
    Lowerer then = total->array ? in_new_block(l) : *l;
    for (int part = 0; part < total->parts; part++) {
        const char *text =
            arena_format(program->arena,
                         "ssc_contribute_%s(ssc_pass->span.sums[%d], (size_t)$1 * %d + %d, %s, $2)",
                         total->is_int ? "int" : "float", gathered->number, total->parts, part,
                         total_kind_in_c(total->kind));
        add_statement(&then, ir_spelled(program, text, program->types.unit, total->span, element,
                                        amounts[part]));
    }
    if (!total->array) return;
    Ir *is_inside = ir_spelled(program, "ssc_view_has", program->types.boolean, total->span,
                               view_of(l, gathered->whole), element);
    add_statement(l, ir_if(program, is_inside, then.block));
}

static void contribute(Lowerer *l, const Gathered *gathered, Ir *element, Ir **amounts) {
    (in_glsl(l) ? contribute_in_glsl : contribute_in_c)(l, gathered, element, amounts);
}

static int bits_in(const Ir *amount) {
    if (amount->kind != IR_INT || amount->integer < 0) return 32;
    return amount->integer ? 32 - __builtin_clz((unsigned)amount->integer) : 1;
}

static Ir *amount_of(Lowerer *l, const Contribution *c, Ir *amount, int part, bool is_int) {
    if (amount->type->kind == TYPE_VECTOR) amount = part_of_vector(l, amount, part);
    const char *minus = is_int && !in_glsl(l) ? "ssc_negate" : "-";
    return c->subtracts ? ir_spelled(l->program, minus, amount->type, amount->span, amount, NULL)
                        : amount;
}

// A vector of Floats whose parts lie in a row is one total. Any other is one for each part.
static void lower_parts(Lowerer *l, const Contribution *c, Ir *element, Ir *amount) {
    Type *type = gpu_type(l, c->place->type);
    bool is_int = (type->kind == TYPE_VECTOR ? type->element : type)->kind == TYPE_INT;
    int count = part_count(type), parts = is_int ? 1 : count;
    for (int part = 1; part < count; part++)
        if (c->words[part] != c->words[0] + part) parts = 1;
    for (int first = 0; first < count; first += parts) {
        Gathered *gathered = total_for(l, c, first, parts, is_int);
        Ir *amounts[4];
        for (int part = 0; part < parts; part++)
            amounts[part] = amount_of(l, c, amount, first + part, is_int);
        int bits = element ? bits_in(amounts[0]) : 32;
        if (bits > gathered->total.bits) gathered->total.bits = bits;
        if (element) contribute(l, gathered, element, amounts);
        for (int part = 0; part < parts && !element; part++)
            add_assignment(l, sum_of(l, gathered, part),
                           combined(l, &gathered->total, sum_of(l, gathered, part), amounts[part]));
    }
}

bool lower_contribution(Lowerer *l, const Ir *assignment) {
    Contribution c;
    const Ir *root = ir_place_root(ir_operand(assignment, 0));
    if (!match_operation(l, assignment, &c) || !(c.whole = whole_of(l, root, &c.is_element)))
        return false;
    Written *written = c.is_element ? written_array(l, c.whole) : NULL;
    if (l->split->rounds->is_survey) {
        stored(l, "amount", lower_code(l, c.amount)); // so that the survey meets its reads
        if (written) survey_contribution(l, root, written);
        return true;
    }
    if (written && is_owned(written)) return false;
    if (!find_words(l, &c)) return true;
    Ir *element = written ? pinned(l, lower_code(l, ir_operand(root, 1))) : NULL;
    lower_parts(l, &c, element, pinned(l, lower_code(l, c.amount)));
    return true;
}

void start_sums(Lowerer *l) {
    EACH (gathered, l->split->rounds->totals) {
        const Total *total = &gathered->total;
        double most = total->is_int ? INT32_MAX : __builtin_inf();
        double empty = total->kind == TOTAL_SUM ? 0 : total->kind == TOTAL_LEAST ? most : -most - 1;
        EACH (sum, gathered->sums) {
            Ir *start = total->is_int
                            ? ir_int(l->program, (int32_t)empty, total->span)
                            : converted(l, ir_float(l->program, empty, total->span), sum->type);
            add_statement(l, ir_let(l->program, sum, start));
        }
    }
}

void finish_sums(Lowerer *l) {
    EACH (gathered, l->split->rounds->totals) {
        Ir *amounts[4] = {0};
        for (int part = 0; part < gathered->sums.count; part++)
            amounts[part] = sum_of(l, gathered, part);
        if (gathered->sums.count)
            contribute(l, gathered, ir_int(l->program, 0, gathered->total.span), amounts);
        gathered->sums.count = 0;
    }
}

typedef struct {
    const Rounds *rounds;
    const Gathered *gathered;
    Arena *arena;
    Table calls;
} Counter;

// How often the code contributes at most, up to MOST_COUNTED.
static int64_t count_in(Counter *counter, const Ir *node) {
    int64_t count = table_get_for(&counter->rounds->contributions, node) == counter->gathered,
            branch = 0;
    for (int i = 0; i < node->operands.count; i++) {
        int64_t own = count_in(counter, ir_operand(node, i));
        if (i == 0 || (node->kind != IR_IF && node->kind != IR_CHOOSE))
            count += own;
        else if (own > branch)
            branch = own;
    }
    count += branch;
    if (node->kind == IR_CALL) {
        int64_t *known = table_object(counter->arena, &counter->calls, &node->function,
                                      sizeof(Function *), sizeof *known);
        if (!*known) *known = 1 + count_in(counter, node->function->body);
        count += *known - 1;
    }
    if (count && ir_is_loop(node)) {
        const Ir *from = ir_operand(node, 0), *to = ir_operand(node, 1);
        bool is_known = node->kind == IR_FOR && from->kind == IR_INT && to->kind == IR_INT;
        count *= is_known && to->integer > from->integer ? (int64_t)to->integer - from->integer
                                                         : MOST_COUNTED;
    }
    return count < MOST_COUNTED ? count : MOST_COUNTED;
}

void count_contributions(Lowerer *l) {
    const Rounds *rounds = l->split->rounds;
    EACH (gathered, rounds->totals) {
        Counter counter = {rounds, gathered, .arena = l->program->arena};
        int64_t most = count_in(&counter, l->split->shader->code[l->stage].main->body);
        gathered->total.most = most < MOST_COUNTED ? (int)most : 0;
    }
}

void add_totals_to_variables(Lowerer *host, const Rounds *rounds) {
    static const Builtin of_int = {.c = "ssc_int_total"}, of_float = {.c = "ssc_float_total"};
    Program *program = host->program;
    EACH (gathered, rounds->totals) {
        const Total *total = &gathered->total;
        for (int part = 0; part < gathered->places.count; part++) {
            Ir *place = gathered->places.items[part];
            Type *type = total->is_int ? program->types.integer : program->types.real;
            Ir *before = ir_copy(program, place, NULL, NULL);
            ir_place_root(before)->is_written = false;
            Ir *call = ir_host_call(program, total->is_int ? &of_int : &of_float, type, total->span,
                                    converted(host, before, type));
            ir_add(program, call, ir_int(program, gathered->number, total->span));
            if (!total->is_int) ir_add(program, call, ir_int(program, part, total->span));
            add_assignment(host, place, converted(host, call, place->type));
        }
    }
}
