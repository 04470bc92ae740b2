// The state that the emitters share, and the writer of what C and GLSL spell alike.
#pragma once

#include "ir/compilation.h"
#include "ir/lowered.h"

typedef struct {
    const char *name;    // of its struct, in C and in GLSL
    const char **fields; // their names
    bool is_declared_in_c;
    const char *descriptor, *comparer, *hasher;
    uint64_t trait; // see `lasting_name`
} TypeNames;

// The GLSL of a shader as the runtime takes it, without its inputs.
typedef struct {
    const char *name; // of its table in C
    const char *stages[STAGE_COUNT];
    StringList flags; // of the built-ins in them
} ShaderText;

typedef struct {
    const char *name;
    const void *scope; // in which that name holds
    bool is_in_locals; // the function being written shares it between its sections
} VariableName;

typedef struct {
    Arena *arena;
    Compilation *compilation;
    const Lowered *lowered;
    Table reserved;    // names that a variable or field may not have
    Table file_scope;  // names in use at the top level of the C file, and for structs
    Table state_scope; // names in use in the block of setup variables
    TypeNames *types;  // by id
    VariableName *variables;
    const char **functions;
    Table interface; // the names of inputs and slots
    TypeList described;
    ShaderText *shader_texts; // by number
    struct Profile *profile;  // NULL without --profile
    bool is_split;
    Table definitions; // by name, if it is

    // Parts of the C file, which grow as the functions are written.
    Text structs, descriptors, tables, prototypes, entries;
} Emitter;

typedef struct Writer Writer;

typedef struct {
    const char *(*type)(Writer *w, const Type *type);
    void (*expression)(Writer *w, const Ir *node); // those that write_expression leaves to it
    bool (*statement)(Writer *w, const Ir *node);  // false if it is spelled as in both
    void (*last_arguments)(Writer *w, const Ir *call, bool is_first);

    // Writes `$site` or the like, which starts `text`, and returns what follows it.
    const char *(*placeholder)(Writer *w, const Ir *node, const char *text);

    // Writes what starts each round of a `while`. May be NULL.
    void (*before_condition)(Writer *w, const Ir *loop);
} Dialect;

struct Writer {
    Emitter *emitter;
    const Dialect *dialect;
    Text *out;
    int indent;
    const Function *function;
    Table locals;
    bool uses_site;
    int late_constants; // of the function, so far
    struct {
        const char *name;
        size_t start, length;    // of its declaration
    } datum;                     // that is being written
    bool notes_lines;            // for --profile
    bool marks_lines;            // for the C compiler
    const Source *marked_source; // by the last #line
    int marked_line;             // at this length of the text
    size_t marked_length;
    struct GlslStage *stage;
    const Shader *pass; // whose rounds are being written in C
};

// From loosest to tightest.
typedef enum {
    BINDS_ANYHOW,
    BINDS_LOGIC,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_UNARY,
    BINDS_POSTFIX,
} Binding;

// names.c
size_t name_length(const char *text); // of the name that it starts with, or 0
void reserve_names(Emitter *emitter);
const char *unique_name(Emitter *emitter, Table *scope, const char *prefix, const char *name);

// A name at the top level of the C. In a split program it should not depend on what else has that
// name, so it ends in `trait`: a hash of something that sets it apart, and that edits leave alone.
const char *lasting_name(Emitter *emitter, const char *prefix, const char *name, uint64_t trait);
uint64_t type_trait(Emitter *emitter, const Type *type);
uint64_t function_trait(Emitter *emitter, const Function *function);

const char *shader_name(const Writer *w, const Shader *shader);
const char *variable_name(Writer *w, const Variable *variable);
const char *name_function(Emitter *emitter, Table *scope, const char *prefix,
                          const Function *function);                  // `scope` is NULL in C
const char *function_name(const Writer *w, const Function *function); // once it has been named
const char *interface_name(const Writer *w, const void *input_or_slot);
const char *matrix_part_name(const Writer *w, const Input *input, int part);
TypeNames *type_names(Emitter *emitter, const Type *type);

// expression.c
void write_text(Writer *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
void write_expression(Writer *w, const Ir *node, Binding context);
void write_arguments(Writer *w, const Ir *node, int first);
void write_macro_argument(Writer *w, const Ir *node);
void write_real(Writer *w, double value, bool is_narrow);

// statement.c
void write_line(Writer *w, const char *format, ...) __attribute__((format(printf, 2, 3)));
void start_line(Writer *w);
void write_declaration(Writer *w, const char *type, const char *name);
void write_statement(Writer *w, const Ir *node);
void write_statements(Writer *w, const Ir *block);

// glsl.c
void emit_shader(Emitter *emitter, Shader *shader);

// glsl_choice.c
void write_choice(Writer *w, const Ir *choice);
void write_sending(Writer *w, const Shader *shader, const Ir *assignment); // to a varying
