// The typed IR that every step after the parser shares.
//
// The checker builds it as a tree of expressions, in which names, overloads, generics, default
// arguments, patterns, macros and escapes are all resolved, and every conversion is explicit.
// A quote is a Function. An escape is a variable that is set just before its quote, so the only
// way in which stages meet is a function that uses a variable of another.
//
// Lowering rewrites the tree with the same nodes as statements, in the shape of C and GLSL.
#pragma once

#include "base/text.h"
#include "ir/type.h"

typedef struct Ir Ir;
typedef struct Variable Variable;
typedef struct Function Function;
typedef LIST(Ir *) IrList;
typedef LIST(Variable *) VariableList;
typedef LIST(Function *) FunctionList;

typedef enum { STAGE_HOST = 1, STAGE_VERTEX = 2, STAGE_FRAGMENT = 4 } Stage;

// What running some code may do, as a set.
typedef enum {
    EFFECT_ACTS = 1,    // changes something, or leaves by `break` or the like: order matters
    EFFECT_RESIZES = 2, // changes the count of an array
    EFFECT_DRAWS = 4,   // binds a shader, or reads arrays for the GPU
    EFFECT_FAULTS = 8,
    EFFECT_USES_GPU = 16, // may call GL
} Effect;

// What a `builtin` or `extern` declaration says of a function or variable.
typedef struct {
    const char *c;     // its spelling on the host, or NULL
    const char *c32;   // the same where Float is Float32; `c` if NULL
    const char *glsl;  // its spelling in shaders, or NULL
    const char *needs; // the part of the runtime to link for it, or NULL
    Stage only_in;     // STAGE_VERTEX or STAGE_FRAGMENT, or 0
    bool each;         // takes vectors too, part by part
    bool pure, resizes, draws;
    bool smooth;      // a small change to its arguments, or to it, makes only a small difference
    bool hoisted;     // in a shader, the host works it out if the arguments are the host's
    bool chains;      // it is a matrix times a matrix or a vector
    bool batched;     // it is a draw, which may join a batch
    bool logged;      // in a shader, its arguments go to the log of the probed pixel
    bool is_extern;   // the user's C function or constant, named by `c`
    bool is_variable; // declared with `var`, so `c` is never called
} Builtin;

struct Variable {
    const char *name; // for readers; need not be unique
    Type *type;
    Span span;
    Function *owner;  // NULL for a built-in
    Builtin *builtin; // gl_Position, view, …
    int index;        // among its owner's variables
    bool is_global;   // declared by a top-level statement of a module
    bool is_inout;
    bool is_temporary; // the checker's own, with no name in the source
    bool is_mutated;   // it, or a part that is not behind an array, is assigned or passed as inout

    struct VariableFacts *facts; // what the steps after the checker work out
};

typedef enum {
    FUNCTION_SETUP,       // the top level of all modules
    FUNCTION_DEF,         // `def`, `builtin` or `extern def`
    FUNCTION_LAMBDA,      // `fun`
    FUNCTION_QUOTE,       // <…>
    FUNCTION_RENDER,      // the quote written after `render`
    FUNCTION_VERTEX,      // the quote after `vertex`
    FUNCTION_FRAGMENT,    // the quote after `fragment`; its parent is the vertex function
    FUNCTION_SHADER_CODE, // any other glsl<…>
} FunctionKind;

// A generic function gives one Function for each list of type arguments.
struct Function {
    FunctionKind kind;
    const char *name;
    Span span;
    Function *parent; // the function whose body declares it; setup, for a module's own
    TypeList type_arguments;
    VariableList parameters;
    int variable_count;
    Type *result;
    Ir *body;         // gives the result; NULL in a built-in that has only spellings
    Builtin *builtin; // a spelling, where there is one, takes the body's place
    bool is_exported;

    struct FunctionFacts *facts; // what the steps after the checker work out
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
    IR_VERTEX,      // binds the shaders of `function`
    IR_FRAGMENT,    // hands over to `function`; once in a vertex function, and unconditional
    IR_SHADER_CODE, // `function` as a glsl<…> value

    // Added by placement: operand 0, the same for a whole draw, worked out in the vertex stage.
    IR_MOVED,

    // Added by lowering, and described in lower/lowered.h.
    IR_SPELLED,
    IR_ADDRESS,
    IR_CHANGED,
    IR_TOUCH,
    IR_INPUT,
    IR_VARYING,
    IR_REFRESH,
    IR_BIND,
    IR_STAGE,
    IR_SECTION,
} IrKind;

// A removal moves a map's entries. So an IR_INDEX with `is_entry` that is held while other code
// runs has a further operand, the call `index_now(map, key, index)`, and in a loop one that reads
// it.
enum { ENTRY_INDEX_NOW = 2, ENTRY_VALUE_NOW };

// For a loop that may remove entries: what tells the map of it, gives each index, and ends it.
enum { WALK_BEGIN = 1, WALK_NEXT, WALK_END };

struct Ir {
    IrKind kind : 8;
    unsigned effects : 5; // of this node and all below it; set by analysis
    bool is_loop_element : 1;
    bool is_entry : 1;              // an element of a map's values
    bool is_bracketed : 1;          // an operation that the source has in brackets
    bool is_wrapped : 1;            // an Int that is written as 2^31 or more
    bool is_literal_in_shaders : 1; // a use of a constant; set by analysis
    bool is_unseen : 1;             // by any step; set by placement
    bool is_checked : 1;            // lowered: an index that may be out of range
    bool is_written : 1;            // lowered: the root of a place that is assigned or lent
    bool is_touched : 1;            // lowered: an element whose writing its loop has already noted
    bool is_closed : 1;             // lowered: a call whose result depends on its operands alone
    bool is_draw : 1;               // lowered: the built-in that draws
    bool is_unchanging : 1;         // lowered: the same in each round of its loop
    bool escapes : 1;               // lowered: a function value that may outlive its statement
    bool is_table : 1;              // lowered: an array whose operands can be static data
    Type *type;
    Span span;
    IrList operands;
    union {
        int32_t integer;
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
            Type *type_argument;
        } spelled;
        struct Input *input;
        struct Varying *varying;
        struct Shader *shader;
    };
};

// A file that a string literal names where an Asset is wanted.
typedef struct {
    const char *folder, *path;
    Span span;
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
    Function *setup;        // is Void: it ends by printing the program's final value
    FunctionList functions; // all that were checked, setup too
    Function *any_value;    // stands for every function that is used as a value; set by analysis
    TypeList exported_types;
    LIST(Asset) assets;
    LIST(Foreign) foreign;
} Program;

Program *program_create(Arena *arena);
Function *function_create(Program *program, FunctionKind kind, const char *name, Function *parent,
                          Span span);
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

static inline Ir *ir_operand(const Ir *node, int index) {
    return node->operands.items[index];
}

// The variable or array element that a place is part of. Any other expression gives itself.
Ir *ir_place_root(Ir *place);

// Appends bytes that are equal for expressions that are written alike.
void ir_write_key(Text *key, const Ir *node);

bool ir_is_literal(const Ir *node);
bool ir_is_element(const Ir *node); // an index of an array
bool ir_is_loop(const Ir *node);
bool function_is_inside(const Function *function, const Function *outer); // or is it
bool function_is_shader_quote(const Function *function);

// Whether a built-in's C spelling takes a site, which is what lets it fault.
bool builtin_faults(const Builtin *builtin);
