// The typed IR that every step after the parser shares.
//
// The checker builds it as a tree of expressions, in which names, overloads, generics, default
// arguments, patterns, macros and escapes are all resolved, and every conversion is explicit.
// A quote is a Function. An escape is a variable that is set just before its quote, so the only
// way in which stages meet is a function that uses a variable of another.
//
// Lowering rewrites the tree with the same nodes as statements, in the shape of C and GLSL.
// verify.c holds both forms to their rules.
#pragma once

#include <assert.h>

#include "base/text.h"
#include "ir/interval.h"
#include "ir/stage.h"
#include "ir/type.h"

typedef struct Ir Ir;
typedef struct Variable Variable;
typedef struct Function Function;
typedef LIST(Ir *) IrList;
typedef LIST(Variable *) VariableList;
typedef LIST(Function *) FunctionList;

// What running some code may do, as a set. A variable is *outer* unless the function that the code
// is in declares it for itself.
typedef enum {
    EFFECT_JUMPS = 1 << 0,      // leaves by `break` or the like; no caller can tell
    EFFECT_WRITES_OWN = 1 << 1, // nor this
    EFFECT_WRITES_OUTER = 1 << 2,
    EFFECT_WRITES_ELEMENTS = 1 << 3,
    EFFECT_READS_OUTER = 1 << 4,    // or the runtime's state
    EFFECT_READS_ELEMENTS = 1 << 5, // or an array's count
    EFFECT_IMPURE = 1 << 6,         // runs a built-in or C that may read or change anything else
    EFFECT_RESIZES = 1 << 7,        // changes the count of an array
    EFFECT_DRAWS = 1 << 8,          // binds a shader, or reads arrays for the GPU
    EFFECT_USES_GPU = 1 << 9,       // may call GL
    EFFECT_FAULTS = 1 << 10,
    EFFECT_COMPUTES = 1 << 11, // runs a pass, after which an array may be away

    EFFECT_READS = EFFECT_READS_OUTER | EFFECT_READS_ELEMENTS,
    // With any of these, order matters.
    EFFECT_ACTS = EFFECT_JUMPS | EFFECT_WRITES_OWN | EFFECT_WRITES_OUTER | EFFECT_WRITES_ELEMENTS |
                  EFFECT_IMPURE,
} Effect;

// The arithmetic that the compiler can do itself. With one operand, the first is taken as zero.
typedef enum {
    OPERATION_NONE,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_FLOOR_DIVIDE,
    OPERATION_SHIFT_LEFT,
} Operation;

// How the range of a built-in's result follows from those of its arguments.
typedef enum {
    RANGE_NO_RULE,
    RANGE_MIN,
    RANGE_MAX,
    RANGE_CLAMP,
    RANGE_ABS,
    RANGE_ROUND,
    RANGE_INT,
    RANGE_MIX,
    RANGE_POWER,
    RANGE_DOT,
    RANGE_REMAINDER,
    RANGE_AND,
    RANGE_SHIFT_RIGHT,
} RangeRule;

typedef LIST(Demand) DemandList;

// Which of the other files that a model names a built-in reads: a mesh needs no materials.
typedef enum { LOADS_NO_MODEL, LOADS_MESH, LOADS_MODEL } Loading;

// What a `builtin` or `extern` declaration says of a function or variable.
typedef struct {
    const char *name;
    const char *c;       // its spelling on the host, or NULL
    const char *c32;     // the same where Float is Float32; `c` if NULL
    const char *glsl;    // its spelling in shaders, or NULL
    const char *needs;   // the part of the runtime to link for it, or NULL
    const char *macro;   // if its C spelling is a macro, the runtime's function that it calls
    const char *flag;    // in ssc/shader.h, that tells the runtime of a shader's use of it, or NULL
    const char *instead; // what to tell a shader that calls it, if only the host has it, or NULL
    Stage only_in;       // the one shader stage that has it, or else STAGE_HOST
    Operation operation;
    RangeRule range_rule;
    DemandList ranges;    // if it has no rule: of its value, or of each part; or none
    DemandList given;     // what a shortcut asks of each argument
    StringList shortcuts; // the names of the built-ins that may stand in for it, the best first
    StringList steps;     // the C of a product that may be wrong, of its test, and of a sure one
    Loading loads;
    int color_slot; // of a variable that `is_color`
    int axis;       // of the variable that holds a pass's round, from 1 for the inner loop's
    bool is_color;  // a fragment shader's output
    bool each;      // takes vectors too, part by part
    bool pure, resizes, draws;
    bool appends;     // it only adds to its array's end, or makes room there
    bool pushes;      // it adds its second argument to its first, an array
    bool reserves;    // it only makes room in its first
    bool borrows;     // it keeps no argument that has the type of its first, an array
    bool faults;      // its C spelling takes a site
    bool smooth;      // a small change to its arguments makes only a small difference
    bool hoisted;     // in a shader, the host works it out if the arguments are the host's
    bool chains;      // it is a matrix times a matrix or a vector
    bool batched;     // it is a draw, which may join a batch
    bool sized;       // it gives a new array, whose count is its first argument
    bool logged;      // in a shader, its arguments go to the log of the probed pixel
    bool is_extern;   // the user's C function or constant, named by `c`
    bool is_variable; // declared with `var`, so `c` is never called
} Builtin;

struct Variable {
    int id;           // counts from 0 in order of creation, for the tables of each step
    const char *name; // for readers; need not be unique
    Type *type;
    Span span;
    Function *owner;  // NULL for a built-in, and for what lowering makes
    Builtin *builtin; // gl_Position, view, …
    int index;        // among its owner's variables
    bool is_global;   // declared by a top-level statement of a module
    bool is_inout;
    bool is_temporary; // the checker's own, with no name in the source
    bool is_escape;    // it carries the value of an escape
    bool is_mutated;   // it, or a part that is not behind an array, is assigned or passed as inout

    // Of the lowered IR.
    Function *home; // that declares it
    bool is_static; // keeps a steady value from one bind to the next
    bool is_read;   // set by `closures`
    bool is_boxed;  // lives on the heap, for a closure that outlives it; set by `closures`
};

typedef enum {
    FUNCTION_SETUP,  // the top level of all modules
    FUNCTION_DEF,    // `def`, `builtin` or `extern def`
    FUNCTION_LAMBDA, // `fun`
    FUNCTION_QUOTE,  // <…>
    FUNCTION_RENDER, // the quote written after `render`
    FUNCTION_SHADER, // the quote of a `stage`; if that follows another, its parent is that one's
    FUNCTION_BINDER, // lowered: what binds or joins a shader, or refreshes its steady inputs
} FunctionKind;

// What the C compiler is told.
typedef enum { INLINE_MAYBE, INLINE_ALWAYS, INLINE_NEVER, INLINE_UNSAID, UNOPTIMIZED } Inlining;

// A generic function gives one Function for each list of type arguments.
struct Function {
    int id; // counts from 0 in order of creation, lowered functions too
    FunctionKind kind;
    Stage stage; // of a FUNCTION_SHADER, or of a lowered function of a pass
    int axes;    // of a pass's round: 2 in a grid, and otherwise 1
    const char *name;
    Span span;
    Function *parent; // the function whose body declares it; setup, for a module's own
    TypeList type_arguments;
    VariableList parameters;
    int variable_count;
    Type *result;
    Ir *body;               // gives the result; NULL in a built-in that has only spellings
    Builtin *builtin;       // a spelling, where there is one, takes the body's place
    FunctionList shortcuts; // those that its built-in names
    bool is_exported;
    unsigned effects; // of a call; set by analysis

    // Of the lowered IR.
    bool is_lowered;
    const Function *source; // the checked function that it is on the host, or NULL
    bool has_site;          // takes its caller's site, so that its faults name the user's code
    bool takes_refs; // its inout parameters are SscRefs, since their arrays may move or be sent
    bool is_value;   // needs an entry that takes its captures as one pointer
    VariableList captures; // others' variables, as further parameters; set by `closures`
    FunctionList sections; // that its long blocks were cut into, each before its caller
    VariableList shared;   // the variables that its sections share
    bool lends_shared;     // pointers to those may pass from one section to another
    Inlining inlining;
    bool is_light; // may go in line, and is small with all that goes in line in it
};

// Operands are evaluated left to right. A *place* is a variable, an array's element, or a field,
// swizzle or index of a place.
typedef enum {
    IR_INT,      // `integer`; also the type of open code, with the number of its quote
    IR_FLOAT,    // `real`
    IR_BOOL,     // `integer`
    IR_STRING,   // `string`
    IR_ZERO,     // all bits zero: `()`, or a field of another variant
    IR_VARIABLE, // `variable`
    IR_FUNCTION, // `function` as a value: a def, a lambda or a host quote

    // `function`(operands…). An inout argument is a place. A built-in marked `each` may be given
    // vectors of one size for any of its scalars, and then the node's type is a vector too.
    IR_CALL,
    IR_APPLY, // operand 0(the others…): calls a function value, or runs or splices closed code

    // An aggregate from one operand for each field. A vector from one scalar, or from scalars and
    // vectors with exactly its number of parts, all with its type of part. A matrix from columns.
    IR_CONSTRUCT,
    IR_ARRAY,          // array(operands…)
    IR_FIELD,          // field number `integer` of operand 0
    IR_SWIZZLE,        // `swizzle` of operand 0; of a single part it is an Int or a Float32
    IR_INDEX,          // operand 0[operand 1], of an array, a vector or a matrix
    IR_COUNT,          // of the array operand 0
    IR_VERTEX_ELEMENT, // the current vertex's element of the array operand 0

    // Operand 0 as this type: between any two of Int, Float and the stored numbers, from Bool to
    // those, or from an Int vector to a Float vector. Never from a float to an integer.
    IR_CONVERT,
    IR_AND,
    IR_OR,

    IR_LET,    // declares `variable` as operand 0
    IR_ASSIGN, // place operand 0 = operand 1
    IR_BLOCK,  // its value is the last operand's, unless its own type is Void

    // Condition, then, and perhaps else. Unless the node is Void, each branch has its type or
    // Never.
    IR_IF,
    IR_WHILE, // condition, body
    IR_FOR,   // `variable` from operand 0 up to operand 1, which is evaluated once; body

    // `variable` over the indices of the array in operand 0, an unchanging variable; body. The body
    // names the element as an IR_INDEX of those two variables, with `is_loop_element` set.
    // Over a map, the array is its keys, and the WALK operands stand before the body.
    IR_FOR_EACH,
    IR_BREAK,
    IR_CONTINUE,
    IR_RETURN, // perhaps operand 0
    IR_DISCARD,

    // A splice of open code. Operand 0 is the variable that holds the choice. Then come pairs: a
    // quote's number, and its body. Bodies belong to the function that holds this node.
    IR_CHOOSE,
    IR_RENDER,      // makes the code operand 0 the frame's
    IR_SHADER,      // binds the shaders that start with `function`
    IR_NEXT_STAGE,  // hands over to `function`; at most once in a shader, and unconditional
    IR_SHADER_CODE, // `function` as a glsl<…> value

    // Runs `function` for each round of a pass. The operands are the range of each axis, from and
    // to, the outer first.
    IR_PASS,

    // Added by placement: operand 0, the same for a whole draw, worked out in the stage before.
    IR_MOVED,

    // Added by lowering and the passes after it, and described in lowered.h.
    IR_SPELLED,
    IR_ADDRESS,
    IR_CHANGED,
    IR_TOUCH,
    IR_INPUT,
    IR_VARYING,
    IR_REFRESH,
    IR_BIND,
    IR_COMPUTE,
    IR_CAPTURED,
    IR_JOIN_RUN,
    IR_SECTION,
} IrKind;

enum { IR_KIND_COUNT = IR_SECTION + 1 };

// A removal moves a map's entries. So an IR_INDEX with `is_entry` that is held while other code
// runs has a further operand, the call `index_now(map, key, index)`, and in a loop one that reads
// it.
enum { ENTRY_INDEX_NOW = 2, ENTRY_VALUE_NOW };

// For a loop that may remove entries: what tells the map of it, gives each index, and ends it.
enum { WALK_BEGIN = 1, WALK_NEXT, WALK_END };

struct Ir {
    IrKind kind : 8;
    unsigned effects : 12; // of this node and all below it; set by analysis
    bool is_loop_element : 1;
    bool is_entry : 1;              // an element of a map's values
    bool is_bracketed : 1;          // an operation that the source has in brackets
    bool is_wrapped : 1;            // an Int that is written as 2^31 or more
    bool is_literal_in_shaders : 1; // a use of a constant; set by analysis
    bool is_unseen : 1;             // by any step; set by placement
    bool is_checked : 1;            // lowered: an index that may be out of range
    bool is_written : 1;            // lowered: the root of a place that is assigned or lent
    bool is_watched : 1;    // lowered: a written element, of which the GPU's copy must be told
    bool may_be_away : 1;   // lowered: an element that a pass may have left on the GPU
    bool is_replaced : 1;   // lowered: such an element, all of which is assigned
    bool is_unchanging : 1; // lowered: the same in each round of its loop
    bool outlives : 1;      // lowered: a function value that may outlive its statement
    bool is_table : 1;      // lowered: an array whose operands can be static data
    bool is_local : 1;      // lowered: a new array that is not used after its block
    bool may_grow : 1;      // lowered: a new array that is given room for more
    bool is_unrolled : 1;   // lowered: a `for` of up to four rounds
    unsigned shortcut : 3;  // of a call: which of the function's serves in shaders, from 1; or 0
    Type *type;
    Span span;
    IrList operands;
    union {
        int32_t integer;
        int32_t bound; // of IR_INDEX, unless it is 0: in shaders, 0 <= the index < this
        double real;
        struct {
            const char *bytes;
            int length;
        } string;
        struct {
            uint8_t parts[4];
            int count;
        } swizzle;
        Variable *variable;
        Function *function;
        struct {
            const char *text;
            const Builtin *builtin; // NULL for plain arithmetic that lowering writes itself
            Type *type_argument;
        } spelled;
        unsigned applied_effects; // of IR_APPLY: those of any function that it may call
        struct Input *input;
        struct Varying *varying;
        struct Shader *shader;
    };
};

// A file that a string literal names where an Asset is wanted, or a folder for an AssetFolder.
typedef struct {
    const char *folder, *path;
    Span span;
    bool is_folder;
} Asset;

// `extern header "…"`, `extern source "…"` or `extern package "…"`.
typedef struct {
    enum { FOREIGN_HEADER, FOREIGN_SOURCE, FOREIGN_PACKAGE } kind;
    const char *name; // as written; a name that starts with "./" or "../" is beside the source
    Span span;
} Foreign;

typedef struct {
    Arena *arena;
    Types types;
    Function *setup;                    // is Void: it ends by printing the program's final value
    FunctionList functions;             // all that were checked, setup too
    int function_count, variable_count; // the next ids
    TypeList exported_types;
    LIST(Asset) assets;
    LIST(Asset) computed_assets; // any other strings that became one; only the span is set
    LIST(Foreign) foreign;
} Program;

// What placement makes of the checked IR, by id. Each entry may be NULL.
typedef struct {
    Ir **bodies; // of functions, as shaders run them
    Ir **values; // of a shader's variables that are the same for a whole draw
} Placement;

Program *program_create(Arena *arena);
Function *function_create(Program *program, FunctionKind kind, const char *name, Function *parent,
                          Span span);
Function *lowered_function_create(Program *program, const char *name, Type *result, Span span);
Variable *variable_create(Program *program, Function *owner, const char *name, Type *type,
                          Span span);

Ir *ir_create(Program *program, IrKind kind, Type *type, Span span);
Ir *ir_unary(Program *program, IrKind kind, Type *type, Span span, Ir *operand);
Ir *ir_binary(Program *program, IrKind kind, Type *type, Span span, Ir *first, Ir *second);
void ir_add(Program *program, Ir *node, Ir *operand);

// The same node with a list of operands of its own, which starts empty.
Ir *ir_copy_head(Program *program, const Ir *node);

Ir *ir_int(Program *program, int32_t value, Span span);
Ir *ir_float(Program *program, double value, Span span);
Ir *ir_bool(Program *program, bool value, Span span);
Ir *ir_variable(Program *program, Variable *variable, Span span);
Ir *ir_let(Program *program, Variable *variable, Ir *value);
Ir *ir_field(Program *program, Ir *aggregate, int index, Span span);
Ir *ir_block(Program *program);                       // empty, and Void
Ir *ir_if(Program *program, Ir *condition, Ir *then); // a statement
Ir *ir_assign(Program *program, Ir *place, Ir *value);
Ir *ir_spelled(Program *program, const char *text, Type *type, Span span, Ir *first, Ir *second);
Ir *ir_host_call(Program *program, const Builtin *builtin, Type *type, Span span, Ir *argument);

// Declares a new variable at the end of a lowered block, and gives a use of it.
Ir *ir_stored(Program *program, Ir *block, const char *name, Ir *value);

static inline Ir *ir_operand(const Ir *node, int index) {
    assert(index < node->operands.count);
    return node->operands.items[index];
}

// The variable or array element that a place is part of. Any other expression gives itself.
Ir *ir_place_root(const Ir *place);

// The variable that a place is part of, or NULL.
Variable *ir_place_variable(const Ir *place);

// The variable that a node declares with IR_LET, assigns or lends the address of, or NULL.
Variable *ir_written_variable(const Ir *node);

// Whether a node writes its operand: it assigns to it, or lends it to an inout parameter.
bool ir_writes_operand(const Ir *node, int index);

// The array whose element a node writes as that operand, or NULL.
Ir *ir_written_array(const Ir *node, int index);

// Appends bytes that are equal for expressions that are written alike.
void ir_write_key(Text *key, const Ir *node);

bool ir_is_literal(const Ir *node);
bool ir_is_element(const Ir *node); // an index of an array
bool ir_is_loop(const Ir *node);
bool function_is_inside(const Function *function, const Function *outer); // or is it
bool ir_declares(const Ir *node);                                         // its `variable`
