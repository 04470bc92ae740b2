// The stage split: what a shader takes from earlier stages, and by which channel.
//
// Reading a variable of an earlier stage gives only its Origin. Taking a field gives the field's.
// Nothing crosses until a number is really needed, so only the parts in use ever do.
#pragma once

#include "lower/lowerer.h"

// A value of an earlier stage, or a part of one.
struct Origin {
    Stage stage;
    Type *type; // the source's
    const char *name;
    Span span;
    Ir *code;           // in its own stage; for a vertex's element, the array
    Variable *variable; // the host variable, or the result of moved work, that it is part of
    bool is_steady;
    bool is_escape;
    bool is_moved;   // it is the result of work that was written in a later stage
    bool is_element; // of an array, at the current vertex
    int first_word;

    Origin **fields;
    Origin *element;
    Input *input;
    Ir *varying;
};

// What a shader knows of a value without running. NULL knows nothing and agrees with everything:
// it is the Known of plain data, and of the fields of other variants. Equal ones are one pointer.
struct Known {
    enum {
        KNOWN_ORIGIN,
        KNOWN_FUNCTION,    // `function`, made in `frame`
        KNOWN_PIECE,       // the function that the glsl<…> value `origin` gives
        KNOWN_LOCAL_ARRAY, // `variable`, of `frame`
        KNOWN_FIELDS,
        KNOWN_LOST, // depends on how the shader runs
    } kind;
    Origin *origin;
    Function *function;
    Frame *frame;
    Variable *variable;
    Known **fields;
};

struct Split {
    Shader *shader;
    bool optimized;
    Lowerer host;                 // at the bind
    Lowerer before;               // where the stage before this one hands over
    struct PerVertex *per_vertex; // of its values; NULL until one is handed over
    struct Rounds *rounds;        // NULL unless it is a pass
    Ir *steady_work, *draw_work;
    Table origins, knowns, helpers;
    int returns; // in the stage that writes colours
    int output_uses[OUTPUT_COUNT];
};

// Whether it is a built-in variable of the shader before this one.
static inline bool is_handed_over(const Lowerer *l, const Builtin *builtin) {
    return builtin->only_in && builtin->only_in == stages[l->stage].follows;
}

// known.c
Known *known_create(Lowerer *l, Known known);
Known *known_fields(Lowerer *l, Known **fields, int count);
Known *known_field(Lowerer *l, Known *aggregate, int index);
Known *known_merge(Lowerer *l, Known *a, Known *b, Type *type);
Known *known_to_keep(Lowerer *l, Value value, Type *type);
bool known_is_usable(Lowerer *l, const Known *known, const char *what, Span span);

// origin.c
Value origin_value(Lowerer *l, Origin *origin);
Origin **origin_slot(Lowerer *l, const void *key, size_t size);
Origin *new_origin(Lowerer *l, Origin origin);
Origin *host_origin(Lowerer *l, Variable *variable);
Origin *loop_element_origin(Lowerer *l, const Ir *node);
Origin *handed_origin(Lowerer *l, Variable *variable, Type *type);
Origin *field_origin(Lowerer *l, Origin *aggregate, int index);
Value element_at_vertex(Lowerer *l, const Ir *node, Value array);

// fixed_array.c
const FixedArray *fixed_array_of(const Lowerer *l, const Origin *array); // or NULL
bool indexes_values(Lowerer *l, const Variable *counter); // so that its loop is to be unrolled
Ir *read_without_texture(Lowerer *l, Origin *array, Ir *index); // or NULL; the index is in range

// moved.c
Value lower_moved(Lowerer *l, const Ir *work);

// matrices.c
bool is_hoisted(const Function *function, const Value *arguments);
Value call_hoisted(Lowerer *l, Function *function, const Value *arguments, Span span);
bool is_matrix_chain(const Ir *call);
Value lower_matrix_chain(Lowerer *l, const Ir *call);

// crossing.c
Ir *cross(Lowerer *l, Origin *origin);
Ir *read_on_host(const Origin *origin, bool in_steady_work);
Ir *input_node(Lowerer *l, Origin *origin, InputKind kind);

// shader.c
Split *start_split(const Lowerer *host, const Function *quote, bool optimized);
Lowerer enter_stage(const Lowerer *outer, Split *split, const Function *quote, Stage stage);

// array.c
Ir *fetch_element(Lowerer *l, const Ir *node, Origin *array, Ir *index); // from its texture

// binder.c
void add_bind(Lowerer *l, IrKind kind, Shader *shader, Ir *refresh);
void build_binder(Split *split);

// gl_limits.c: what the shader has too much of, as a message, or NULL.
const char *exceeded_limit(Arena *arena, const Shader *shader);
