// The lowered IR: functions of plain statements, and the table of each shader.
//
// Lowered IR differs from the checker's in these ways.
//  - Blocks, loops, IR_LET, IR_ASSIGN and jumps are statements and never stand in an expression.
//    An IR_IF with a value is `?:`. IR_LET may lack a value. IR_FOR tests its bound in each round.
//  - Operands may be evaluated in any order.
//  - In shaders, Float is Float32, and what GLSL cannot hold in a variable
//    (arrays, textures, functions) is Void: lowering has followed it to its use.
//  - Code for C builds vectors from single parts, and a swizzle there takes a single part.
//  - A shader's functions have no inout parameters: they capture the variables that they change.
//  - IR_SPELLED is a built-in, by the spelling chosen for its stage.
//  - IR_ADDRESS lends the place operand 0 on the host: as an SscRef if `integer` is set.
//  - IR_CHANGED follows each write to a steady `variable` that something relies on.
//  - IR_TOUCH notes that the array operand 0 is about to change, from operand 1 up to operand 2.
//  - IR_INPUT is an `input`: on the host, its field in the shader's block. A shader may apply
//    IR_COUNT to a whole array, and IR_APPLY to code.
//  - IR_VARYING is a `varying`.
//  - IR_REFRESH makes the call operand 0 if a steady variable changed since `shader` last did so.
//  - IR_BIND binds or joins `shader`. Operand 0 is its IR_REFRESH, or a zero if it needs none here,
//    and the others are the values of the remaining inputs, in the table's order.
//  - IR_COMPUTE runs the pass `shader`, and has the operands of a bind.
//  - IR_CAPTURED is capture number operand 1 of operand 0, which is a closure of `function`.
//  - IR_JOIN_RUN adds a draw to the run operand 0, given the same values, and tells whether it
//  could.
//  - IR_SECTION runs the body of `function`, which was cut out of the function around it and goes
//    on using that one's variables. In it, IR_RETURN leaves only the section.
//  - IR_CHOOSE, in a shader, picks a block with #if. Its operand 0 is an IR_INPUT.
#pragma once

#include "../../runtime/device/gl_limits.h"
#include "../../runtime/gpu/declare.h"
#include "ir/ir.h"

typedef struct Shader Shader;

// The GLSL spelling of a fragment output is this and its number.
#define OUTPUT_PREFIX SSC_GLSL_COLOR
enum { OUTPUT_COUNT = SSC_GL_COLOR_SLOTS };

typedef enum {
    INPUT_VALUE = SSC_INPUT_VALUE,
    INPUT_ATTRIBUTE = SSC_INPUT_ATTRIBUTE,
    INPUT_ARRAY = SSC_INPUT_ARRAY,
    INPUT_TEXTURE = SSC_INPUT_TEXTURE,
    INPUT_CHOICE = SSC_INPUT_CHOICE,
    INPUT_CODE = SSC_INPUT_CODE,
} InputKind;

// Its first three columns, its translation, and its last number.
enum { MATRIX_PARTS = 3 };

// Something that goes from the host to a shader.
typedef struct Input {
    Shader *shader;
    InputKind kind;
    const char *name; // made from the source's names; need not be unique
    Span span;        // of the variable, or of the moved work, that it comes from
    Type *type;       // as the shader sees it
    Ir *value;        // on the host; an attribute's is its array
    int first_word;   // of an attribute, in the packed element
    StageSet stages;  // that use it; none in a piece
    bool is_steady;
    bool is_shared;  // an array, of which rounds read more than their own elements
    bool is_split;   // a Mat4 that is sent as MATRIX_PARTS, each of which may vary by itself
    bool is_unnamed; // it is an escape or moved work, which its span tells better than its name
} Input;

// A scalar or vector that goes from the vertex stage to the fragment stage, as part of a slot.
typedef struct Varying {
    const char *name;
    Span span;
    Type *type;
    struct Slot *slot;
    int first_part;
    int column; // of a matrix, from 1; or 0
    bool is_unnamed;
} Varying;

// Up to four parts that are interpolated alike.
typedef struct Slot {
    LIST(Varying *) varyings;
    Type *type;
    bool is_flat;
} Slot;

typedef struct {
    Function *main;       // NULL for a stage that the shader lacks
    FunctionList helpers; // each before its callers
} ShaderCode;

// Work that runs in an earlier stage than the one that it is written in.
typedef struct {
    Span span;
    Stage stage;
    bool is_steady;
} Move;

// An array of which each round may write one element. ssc/compute.h has these three as tables.
typedef struct {
    Input *array;
    Input *index; // how it follows from the round
} Owned;

typedef enum { TOTAL_SUM, TOTAL_LEAST, TOTAL_GREATEST } TotalKind;

static inline const char *total_kind_in_c(TotalKind kind) {
    return kind == TOTAL_SUM ? "SSC_SUM" : kind == TOTAL_LEAST ? "SSC_LEAST" : "SSC_GREATEST";
}

typedef struct {
    const char *name;
    Span span;    // of a contribution
    Input *array; // NULL for a variable
    TotalKind kind;
    bool is_int;
    int first_word, parts;
    int bits; // that no contribution to an Int exceeds
    int most; // contributions from one round, or 0 if that is not known
} Total;

typedef struct {
    Input *from, *to;
    LIST(Owned) owned;
    LIST(Total *) totals;
    bool has_loops;
    const Input *needs_gl; // a texture or a piece, for which it has no code in STAGE_CORES; or NULL
} Compute;

// A pair of shaders, a pass, or a piece: a closed glsl<…> value, whose one stage is STAGE_SPLICED.
struct Shader {
    const Function *source;
    Function *binder;  // the host function that binds or joins it
    Function *refresh; // that works out its steady inputs, or NULL
    int number;        // from 1
    Compute *compute;  // NULL unless it is a pass
    bool is_piece;
    bool is_composed;   // is a piece, or has one spliced in
    bool is_bound_once; // in setup or in each frame, so its draws merge with no others
    bool is_batched;    // its draws may join a batch
    StageSet stages;    // that a piece can run in
    ShaderCode code[STAGE_COUNT];
    LIST(Input *) inputs; // the values for each draw come first
    int per_draw_count;
    LIST(Slot *) slots;
    unsigned outputs; // bit N stands for ssc_colorN
    bool prints;
    LIST(Move) moves;
};

// A place in the user's code where the host may wait for what a pass wrote.
typedef struct {
    Span span;
    const char *name; // of the array, or NULL
} Wait;

typedef struct Lowered {
    Program *program;
    bool literal;
    bool renders;
    Function **on_host; // by the id of a checked function: its lowered one or its binder, or NULL
    Function *setup;
    FunctionList functions; // of the host: all that setup or an export reaches
    FunctionList externs;   // the user's C functions and constants, as functions without bodies
    VariableList globals;   // the block of setup variables
    VariableList statics;
    LIST(Shader *) shaders;
    IrList prints; // of shaders, by number: a tuple of zeros and strings, at the call
    LIST(Wait) waits;
    StringList needs;
    Table spellings; // every spelling in use, so that names can keep clear of them
} Lowered;

// What a function that may recurse calls first.
extern const Builtin stack_check;

// What brings back all of an array that may be away.
extern const Builtin bring_array;

// A new function like this one, but without parameters or a body, and neither a value nor exported.
Function *lowered_function_like(Program *program, const Function *function);
Variable *variable_like(Program *program, const Variable *variable);

// How many 32-bit words a value of a source type takes on the GPU.
int packed_words(const Type *type);

// The functions of the host and then those of each shader.
FunctionList all_lowered_functions(const Lowered *lowered);

// Makes a function the `home` of its parameters and of all that its body declares.
void claim_variables(Arena *arena, Function *function);

// Whether it keeps its first value, and lasts only to the end of its block.
bool is_fixed_local(const Variable *variable);
