// Plants in the result of each pass the kind of fault that the pass could make, and expects the
// verifier to blame that pass.
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "compile.h"
#include "disk/files.h"
#include "ir/lowered.h"
#include "ir/walk.h"

#include <cmocka.h> // after the headers that it needs

static const char source[] = "var corner = array(vec2(0), vec2(1, 0), vec2(0, 1));\n"
                             "var tint = vec3(1);\n"
                             "def depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1;\n"
                             "def total(items: Vec2 Array, scale: Float): Float = (\n"
                             "  var sum = 0.0;\n"
                             "  def add(x: Float) sum += x * scale;\n"
                             "  for (i in 0..3) (if (i > 1) break; add(items[i].x));\n"
                             "  sum + items[depth(1)].y\n"
                             ");\n"
                             "def drawer(n: Int): Int -> Void = fun (i) -> draw_arrays(n);\n"
                             "var drawn = drawer(3);\n"
                             "var lengths = sum(map(corner, fun (v) -> length(v)));\n"
                             "render <\n"
                             "  drawn(0);\n"
                             "  tint.x = total(corner, time());\n"
                             "  for (i in 0..9) (\n"
                             "    vertex <\n"
                             "      gl_Position = vec4(corner + i, pow(corner.x, 0), 1);\n"
                             "      fragment < gl_FragColor = vec4(sin(tint) * cos(tint), 1) >\n"
                             "    >;\n"
                             "    draw_arrays(3);\n"
                             "  )\n"
                             ">;\n"
                             "var long = (var first = random(); %s first);\n";

typedef struct {
    const char *pass;
    IrKind kind;
    bool is_planted;
    // Gives false to be tried on the next node of the kind.
    bool (*plant)(Program *program, Function *function, Ir *node);
    const char *complaint;
} Fault;

static void replace_with_nothing(Program *program, Ir *node) {
    *node = *ir_create(program, IR_ZERO, program->types.unit, node->span);
}

#define UNUSED __attribute__((unused))
#define PLANTER(name)                                                                              \
    static bool name(UNUSED Program *program, UNUSED Function *function, UNUSED Ir *node)

PLANTER(drop_operand) {
    return node->operands.count && node->operands.count--;
}

PLANTER(skip_conversion) {
    *node = *ir_operand(node, 0);
    return true;
}

PLANTER(forget_mutation) {
    Variable *variable = ir_written_variable(node);
    if (!variable || !variable->owner) return false;
    variable->is_mutated = false;
    return true;
}

PLANTER(forget_effects) {
    if (!node->function->effects) return false;
    node->effects = 0;
    return true;
}

PLANTER(drop_needed_guard) {
    if (!same_text(node->function->name, "pow")) return false;
    node->shortcut = 1;
    return true;
}

PLANTER(misread_closure) {
    node->function = lowered_function_like(program, node->function);
    return true;
}

PLANTER(move_an_act) {
    node->effects |= EFFECT_WRITES_OUTER;
    return true;
}

PLANTER(drop_declaration) {
    if (!same_text(node->variable->name, "sum")) return false;
    replace_with_nothing(program, node);
    return true;
}

PLANTER(drop_copied_declaration) {
    if (!same_text(node->variable->name, "joined")) return false;
    replace_with_nothing(program, node);
    return true;
}

PLANTER(drop_element) {
    if (!same_text(function->name, "fold") || !same_text(node->variable->name, "x")) return false;
    replace_with_nothing(program, node);
    return true;
}

PLANTER(keep_global_local) {
    if (!node->variable->is_global || ir_operand(node, 0)->kind != IR_ARRAY) return false;
    ir_operand(node, 0)->is_local = true;
    return true;
}

PLANTER(nest_statement) {
    node->operands.items[1] = ir_assign(program, ir_operand(node, 0), ir_operand(node, 1));
    return true;
}

PLANTER(widen_in_shader) {
    if (!same_text(function->name, "main")) return false;
    node->type = program->types.real;
    return true;
}

PLANTER(remove_loop) {
    *node = *ir_if(program, ir_bool(program, true, node->span), LAST(node->operands));
    node->effects = LAST(node->operands)->effects;
    return true;
}

PLANTER(skip_check) {
    if (ir_operand(node, 1)->kind != IR_CALL) return false;
    node->is_checked = false;
    return true;
}

PLANTER(drop_statement) {
    replace_with_nothing(program, node);
    return true;
}

PLANTER(forget_capture) {
    return node->function->captures.count && node->function->captures.count--;
}

PLANTER(forget_sharing) {
    function->shared.count = 0;
    return true;
}

PLANTER(inline_recursion) {
    if (node->function != function) return false;
    function->inlining = INLINE_ALWAYS;
    return true;
}

static Fault faults[] = {
    {"check", IR_CALL, .plant = drop_operand, .complaint = "one argument for each parameter"},
    {"check", IR_CONVERT, .plant = skip_conversion, .complaint = "wrong type"},
    {"check", IR_ASSIGN, .plant = forget_mutation, .complaint = "not marked as mutated"},
    {"analyze", IR_CALL, .plant = forget_effects, .complaint = "lacks an effect"},
    {"ranges", IR_CALL, .plant = drop_needed_guard, .complaint = "shortcut must be given"},
    {"place", IR_MOVED, .plant = move_an_act, .complaint = "only work that does not act can move"},
    {"lower", IR_LET, .plant = drop_declaration, .complaint = "outside its scope"},
    {"lower", IR_ASSIGN, .plant = nest_statement,
     .complaint = "a statement stands in an expression"},
    {"lower", IR_FLOAT, .plant = widen_in_shader, .complaint = "no 64-bit Float"},
    {"lower", IR_BIND, .plant = drop_operand, .complaint = "one value for each input"},
    {"callees", IR_CAPTURED, .plant = misread_closure, .complaint = "never a closure"},
    {"chains", IR_LET, .plant = drop_element, .complaint = "outside its scope"},
    {"local_arrays", IR_LET, .plant = keep_global_local, .complaint = "outlives its block"},
    {"runs", IR_JOIN_RUN, .plant = drop_operand, .complaint = "one value for each input"},
    {"runs", IR_LET, .plant = drop_copied_declaration, .complaint = "outside its scope"},
    {"bounds", IR_INDEX, .plant = skip_check, .complaint = "unchecked index"},
    {"bounds", IR_FOR, .plant = remove_loop, .complaint = "outside its scope"},
    {"announce", IR_CHANGED, .plant = drop_statement, .complaint = "no announcement follows"},
    {"closures", IR_CALL, .plant = forget_capture, .complaint = "not captured"},
    {"sections", IR_SECTION, .plant = forget_sharing, .complaint = "do not share"},
    {"inlining", IR_CALL, .plant = inline_recursion, .complaint = "calls itself"},
};

static void plant_in(Fault *fault, Program *program, Function *function, Ir *body) {
    if (!body) return;
    IR_EACH (node, program->arena, body)
        if (!fault->is_planted && node->kind == fault->kind)
            fault->is_planted = fault->plant(program, function, node);
}

static void plant(void *observer, Compilation *compilation, const char *pass) {
    Fault *fault = observer;
    if (!same_text(pass, fault->pass)) return;
    const Lowered *lowered = compilation->lowered;
    FunctionList functions =
        lowered ? all_lowered_functions(lowered) : compilation->program->functions;
    EACH (function, functions) {
        bool is_placed = !lowered && compilation->placement;
        plant_in(fault, compilation->program, function,
                 is_placed ? compilation->placement->bodies[function->id] : function->body);
        EACH (section, function->sections)
            plant_in(fault, compilation->program, function, section->body);
    }
}

// It ends in enough statements to be cut into sections.
static FileContents read_program(void *reader, Arena *arena, const char *path) {
    if (!same_text(path, "main.ssc")) return read_source_file(reader, arena, path);
    Text statements = {.arena = arena};
    for (int i = 0; i < 1500; i++)
        text_append(&statements, "first += random();");
    const char *text = arena_format(arena, source, statements.bytes);
    return (FileContents){text, strlen(text), path, NULL};
}

static Diagnostics errors_with(Arena *arena, Fault *fault) {
    CompileOptions options = {"main.ssc",
                              LIBRARY_FOLDER,
                              read_program,
                              .verify = true,
                              .after_pass = fault ? plant : NULL,
                              .observer = fault};
    return compile(arena, options)->diagnostics;
}

static void the_program_is_sound(void **state) {
    (void)state;
    Arena arena = {0};
    assert_int_equal(errors_with(&arena, NULL).errors.count, 0);
    arena_release(&arena);
}

static void each_fault_is_caught(void **state) {
    (void)state;
    for (Fault *fault = faults; fault < faults + COUNT_OF(faults); fault++) {
        Arena arena = {0};
        Diagnostics found = errors_with(&arena, fault);
        const char *message = found.errors.count ? found.errors.items[0]->message : "nothing";
        if (!fault->is_planted || !strstr(message, fault->complaint) ||
            !starts_with(message, arena_format(&arena, "the pass `%s` ", fault->pass)))
            fail_msg("after `%s`, expected \"%s\", but got: %s", fault->pass, fault->complaint,
                     message);
        arena_release(&arena);
    }
}

static void each_pass_has_a_fault(void **state) {
    (void)state;
    for (int pass = 0; pass_name(pass); pass++) {
        int i = 0;
        while (i < COUNT_OF(faults) && !same_text(faults[i].pass, pass_name(pass)))
            i++;
        assert_true(i < COUNT_OF(faults));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_is_sound),
        cmocka_unit_test(each_fault_is_caught),
        cmocka_unit_test(each_pass_has_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
