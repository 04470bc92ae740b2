// The C emitter's parts.
#pragma once

#include "emit/emitter.h"

extern const Dialect c_dialect;

// c_units.c
typedef enum { IN_EACH_UNIT, IN_LIBRARY_UNIT, IN_USERS_UNIT, IN_DATA_UNIT, IN_FOREIGN_UNIT } Home;

// Something at the top level of the C. Each text may be NULL.
typedef struct {
    const char *name;
    Home home;               // where its body goes; IN_EACH_UNIT copies it to each that names it
    const char *declaration; // for each unit that names it, without its `;`
    const char *body;
    bool is_users;
} Definition;

bool is_worth_splitting(const Lowered *lowered);
Home home_of(const Writer *w, const Function *function);
const char *linkage(const Writer *w); // "static ", unless other units may need it
void add_definition(Emitter *emitter, Definition definition);        // it copies the texts
void add_type(Emitter *emitter, const char *name, const char *text); // with its `;`

// A variable's declaration is written by the first, and its `;` by the second.
void start_datum(Writer *w, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void end_datum(Writer *w);

// An expression for a constant of the function being written that edits elsewhere change.
const char *late_constant(Writer *w, const char *type, const char *suffix, const char *value);
void write_units(Emitter *emitter, const char *opening);

// c_type.c
const char *c_type(Writer *w, const Type *type);
const char *c_result_type(Writer *w, const Type *type);
const char *c_descriptor(Writer *w, const Type *type); // an expression: its `const SscType *`
void write_descriptors(Writer *w);

// c_structure.c gives the names of functions.
const char *c_comparer(Writer *w, const Type *type); // bool (const T *, const T *)
const char *c_hasher(Writer *w, const Type *type);   // uint64_t (uint64_t so_far, const T *)

// c_expression.c
void c_expression(Writer *w, const Ir *node);
void c_last_arguments(Writer *w, const Ir *call, bool is_first);
const char *c_placeholder(Writer *w, const Ir *node, const char *text);
void write_c_real(Writer *w, const Ir *node);
void write_string_members(Writer *w, const Ir *node);
void write_c_string(Text *out, const char *bytes, size_t length);
const char *site_text(const Writer *w, Span span);
void write_site(Writer *w, Span span);       // in a function
void write_own_site(Writer *w, Span span);   // the same, but never its caller's
void write_fixed_site(Writer *w, Span span); // in data

// c_variable.c
const char *global_name(Writer *w, const Variable *variable);
void write_variable(Writer *w, const Ir *use);
void write_globals(Writer *w, VariableList globals);
void write_address(Writer *w, const Ir *node);
void write_capture(Writer *w, Variable *variable);
const char *c_passed_type(Writer *w, const Variable *variable);
const char *c_held_type(Writer *w, const Variable *variable); // in the function being written
void write_c_let(Writer *w, const Ir *node);
void write_entry_of_parameter(Writer *w, Variable *parameter);
const char *c_parameter_name(Writer *w, Variable *parameter);

// c_function.c
bool c_statement(Writer *w, const Ir *node);
void mark_line(Writer *w, Span span);
const char *c_qualifiers(const Function *function, Home home);
const char *captures_tag(const Writer *w, const Function *function);
void write_c_body(Writer *w, const Function *function);
void write_c_signature(Writer *w, const Function *function);
void write_c_function(Writer *w, const Function *function);

// c_section.c
void write_sections(Writer *w); // of the function being written
void write_section_call(Writer *w, const Function *section);
void open_locals(Writer *w);
void close_locals(Writer *w);

// c_table.c
const char *c_table(Writer *w, const Ir *array); // an expression: the items of an `is_table` array

// c_shader.c
bool is_in_block(const Input *input);
const char *shader_part(const Writer *w, const Shader *shader, const char *part); // its name in C
const char *shader_block_address(Writer *w, const Shader *shader); // "NULL" if it has none
void write_shader_prints(Writer *w);
void write_shader_table(Writer *w, const Shader *shader);
const char *input_field_name(const Writer *w, const Input *input);

// c_bind.c
void write_refresh(Writer *w, const Ir *node);
void write_join_run(Writer *w, const Ir *node);
void write_bind(Writer *w, const Ir *node);
void write_input_field(Writer *w, const Input *input);

// c_compute.c
void write_pass_table(Writer *w, const Shader *pass);
void write_pass_functions(Writer *w, const Shader *pass, bool of_library);
const char *c_pass_type(Writer *w); // of `ssc_pass`, which each of those functions takes

// c_live.c
void write_live_site(Writer *w, Span span);
bool write_live_number(Writer *w, const Ir *literal); // false if it is to stay a literal
void write_live_round(Writer *w, const Ir *loop);     // before a `while`'s condition
void write_live_data(Writer *w);
void write_live_handover(Writer *w, const Function *function);
void write_live_module(Writer *w);

// c_profile.c
void start_profile(Emitter *emitter);
void write_profile_opening(Writer *w, const Function *function);
bool write_profiled_statement(Writer *w, const Ir *node); // false if it wrote only its note, if any
void write_profile(Writer *w);

// emit.c
const char *program_name(Emitter *emitter);
void write_program_fields(Writer *w);

// c_library.c
bool may_draw(const Compilation *compilation); // so that its host must give it GL
void write_library(Writer *w);

// c_extern.c
void write_externs(Writer *w);
