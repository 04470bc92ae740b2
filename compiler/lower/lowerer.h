// The state that lowering's files share.
//
// One walk serves every stage. It appends statements to the current block and returns what is left
// of an expression. In a shader it also follows what GLSL cannot hold in a variable, such as which
// texture or function a name stands for, and makes a copy of a function for each such argument.
#pragma once

#include "analyze/analysis.h"
#include "ir/lowered.h"
#include "ir/walk.h"
#include "lower/lower.h"

typedef struct Known Known;
typedef struct Origin Origin;
typedef struct Split Split;

// A loop that is being lowered.
typedef struct OpenLoop {
    const Variable *index; // NULL in a `while`
    bool resizes;          // its body may change an array's count
    const struct OpenLoop *outer;
    const Ir *lowered; // a `for`, as yet without its body
} OpenLoop;

// `code` is NULL for a value of an earlier stage that has not had to cross yet.
typedef struct {
    Ir *code;
    Known *known;
} Value;

// Where the value of a block or branch goes.
typedef struct {
    enum { TO_NOWHERE, TO_VARIABLE, TO_CALLER } kind;
    Variable *variable;
    Known *known; // what all the values so far agree on
} Target;

// One lowering of a function's body. On the host a variable stands for itself, with no binding.
typedef struct Frame {
    const Function *source;
    struct Frame *parent; // of the function around it, if that runs in the shader too
    Stage stage;
    Value *bindings; // by the variable's index
    Target result;
    int copies; // of the code at hand, by the loops around it that are unrolled
} Frame;

typedef struct CallChain {
    const struct CallChain *caller;
    const Function *callee;
    Span span;
} CallChain;

typedef struct {
    const Function *source;
    const CallChain *chain;
} PendingFunction;

typedef struct {
    Lowered *out;
    Diagnostics *diagnostics;
    const Analysis *analysis;
    const Placement *placement; // NULL at -O0
    LIST(PendingFunction) pending;
    Table host_helpers; // lifted functions and externs
    Table gpu_types;
    Table prints;
    Table gpu_elements; // the set of the element types of arrays that the GPU may have a copy of
    Table late_writes;  // by an array's type, what `may_be_written_late` gives
    Table passes;       // the set of those that have been lowered
    bool has_passes;
    bool keeps_arrays_whole; // in the shader at hand, which has no room for their elements
    bool interpolates_all;   // likewise, as it has no slot to spare for flat Floats
    Type *array_sampler;
    int depth, error_count;
} Lowering;

typedef struct {
    Lowering *all;
    Program *program;
    Stage stage;
    Frame *frame;
    Ir *block;
    Split *split;   // NULL on the host
    bool is_narrow; // on the host, for a part of a vector, which has 32 bits
    const OpenLoop *loop;
    const CallChain *chain;
} Lowerer;

static inline bool on_gpu(const Lowerer *l) {
    return l->stage != STAGE_HOST;
}

// Otherwise the code is for C: the host's, or a shader's meaning in C's shape.
static inline bool in_glsl(const Lowerer *l) {
    return on_gpu(l) && l->stage != STAGE_CORES;
}

static inline bool in_pass(const Lowerer *l) {
    return stages[l->stage].is_pass;
}

static inline const VariableFacts *facts_of(const Lowerer *l, const Variable *variable) {
    return variable_facts(l->all->analysis, variable);
}

// build.c: making lowered nodes.
Variable *new_variable(Lowerer *l, const char *name, Type *type, Span span);
Lowerer in_new_block(const Lowerer *l);
Ir *new_parameter(Lowerer *l, Function *function, const char *name, Type *type);
void add_statement(Lowerer *l, Ir *statement);
void add_assignment(Lowerer *l, Ir *place, Ir *value);
void add_return(Lowerer *l, Ir *value);
Ir *zero_of(Lowerer *l, Type *lowered_type, Span span);
Ir *converted(Lowerer *l, Ir *code, Type *type);
Ir *part_of_vector(Lowerer *l, Ir *vector, int index);
Ir *stored(Lowerer *l, const char *name, Ir *code);
Ir *pinned(Lowerer *l, Ir *code);     // so that later side effects leave it alone
Ir *repeatable(Lowerer *l, Ir *code); // so that it can be written twice
void note_builtin(Lowerer *l, const Builtin *builtin, const char *spelling);
void note_need(Lowerer *l, const char *part);
void note_gpu_array(Lowerer *l, const Type *array);

// gpu_type.c: types as a stage holds them.
Type *lowered_type(Lowerer *l, Type *type);
Type *gpu_type(Lowerer *l, Type *type);
bool has_opaque_part(Lowerer *l, Type *type);

// expression.c
Value lower_value(Lowerer *l, const Ir *node);
Ir *lower_code(Lowerer *l, const Ir *node);
Value *lower_operands(Lowerer *l, const Ir *node, const Function *callee);
Value zero_value(Lowerer *l, Type *type, Span span);
Ir *code_of(Lowerer *l, Value value);
Value field_of(Lowerer *l, Value aggregate, int index, Span span);

// vector.c
Ir *construct_vector(Lowerer *l, const Ir *node, Value *operands);
Ir *swizzle_vector(Lowerer *l, const Ir *node, Ir *vector);
Ir *convert_vector(Lowerer *l, Ir *vector, Type *type);
Ir *index_vector(Lowerer *l, Span span, Ir *vector, Ir *index);
Ir *index_as_written(Lowerer *l, const Ir *node, Ir *vector, Ir *index); // for an IR_INDEX
Ir *index_below(Lowerer *l, const Ir *node, Ir *index, int count);       // in a shader

// array.c
Value lower_array(Lowerer *l, const Ir *node, Value *operands);
Ir *start_local_array(Lowerer *l, Type *element, int count, Span span); // without its operands
Value lower_table(Lowerer *l, const Ir *node); // a long array literal, on the host
Value index_array(Lowerer *l, const Ir *node, Value array, Ir *index);
Ir *count_array(Lowerer *l, Value array, Span span);

// variable.c
Value read_variable(Lowerer *l, const Ir *node);
Ir *declare_variable(Lowerer *l, Variable *variable, Known *known);
void lower_let(Lowerer *l, const Ir *node);
Frame *frame_of(const Lowerer *l, const Function *function);

// assign.c
Value lower_place(Lowerer *l, const Ir *node, bool pin);
Stage home_stage(const Lowerer *l, const Variable *variable);
void lower_assignment(Lowerer *l, const Ir *node);

// control.c
void lower_statement(Lowerer *l, const Ir *node);
Ir *lower_as(Lowerer *l, const Ir *node, Type *type); // a zero of `type` if it never gives a value
Value lower_control(Lowerer *l, const Ir *node);
void lower_body(Lowerer *l, const Ir *body, Function *output);

// entries.c
bool entry_may_move(const Lowerer *l, const Ir *node);
Ir *lower_moving_entry(Lowerer *l, const Ir *node, bool is_written);
Ir *lend_moving_entry(Lowerer *l, Ir *address);
bool is_removing_walk(const Lowerer *l, const Ir *loop);
void lower_walk(Lowerer *l, const Ir *loop);

// loop.c
bool counts_fixed_loop(const Lowerer *l, const Variable *index);       // one that resizes no array
bool counts_below(const Lowerer *l, const Ir *index, const Ir *count); // both lowered, in a shader
void lower_for(Lowerer *l, const Ir *node);

// call.c
Value lower_call(Lowerer *l, const Ir *node);
Value lower_apply(Lowerer *l, const Ir *node);
Value apply_value(Lowerer *l, const Type *type, Value *operands, Span span);
Value call_function(Lowerer *l, Function *function, Value *arguments, Span span);
Value finish_call(Lowerer *l, Ir *call, Known *known);
Ir *read_extern(Lowerer *l, Variable *variable, Span span);

// instance.c
Function *host_function(Lowerer *l, Function *source, Span span);
Value call_instance(Lowerer *l, const Function *source, Frame *around, Value *arguments, Span span);
Frame *new_host_frame(Lowerer *l, const Function *source); // without bindings
Frame *new_frame(Lowerer *l, const Function *source, Frame *parent);
const Ir *body_for(const Lowerer *l, const Function *source);
Function **helper_slot(Lowerer *l, const void *key, size_t size);
void add_helper(Lowerer *l, Function *helper);

// lift.c
Value call_for_each_part(Lowerer *l, const Ir *node, Value *arguments);

// products.c
bool is_long_product(const Ir *call);
Value lower_long_product(Lowerer *l, const Ir *call); // on the host

// print.c
Ir *bits_of(Lowerer *l, Ir *number);           // in a shader: as a word of a packed element
IrList numbers_in(Lowerer *l, Ir *repeatable); // in the order of those words
void lower_shader_print(Lowerer *l, const Ir *call);

// shader.c
void lower_bind(Lowerer *l, const Ir *node);
void lower_next_stage(Lowerer *l, const Ir *node);
Value lower_shader_code(Lowerer *l, const Ir *node);

// pass.c
void lower_pass(Lowerer *l, const Ir *node);

// away.c: marks the host's uses of elements that a pass may have left on the GPU.
void mark_away_elements(Lowered *lowered, bool is_live);

// gather.c: fills in the lists of `Lowered`, from what setup and the exports reach.
void gather_reached_code(Lowering *all, bool is_live);

// stage_error.c. Each shows the chain of calls, and points into the user's code.
__attribute__((format(printf, 4, 5), returns_nonnull)) Diagnostic *
stage_error(Lowerer *l, Span span, const char *help, const char *format, ...);
bool is_allowed_here(Lowerer *l, const char *name, const Builtin *builtin, bool has_body,
                     Span span);
