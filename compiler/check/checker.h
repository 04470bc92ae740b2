// What the files of the checker share.
//
// The checker makes one pass over the syntax tree and builds IR as it goes. Types flow up from
// operands, and an `expected` type flows down as a hint. An expected Void means that the value is
// discarded. A faulty expression gets the error type, which fits everywhere, so that no error
// follows from another.
//
// A function's body is checked when it is first named, once for each list of type arguments.
#pragma once

#include <string.h>

#include "check/check.h"
#include "check/index.h"
#include "ir/walk.h"
#include "syntax/tree.h"

enum {
    MAX_CHECK_DEPTH = 2500,   // expressions, counted through the functions that they first call
    MAX_IMPORT_DEPTH = 200,   // files in a chain of imports
    MAX_TYPE_PARAMETERS = 16, // of one declaration
    MAX_TYPE_DEPTH = 100,     // types within types
    MAX_TYPE_SIZE = 65536,    // numbers and references in one value
    MAX_INSTANCES = 50000,    // of generic functions and types, all together
    MAX_MATCH_ARMS = 1000,
    MAX_NESTED_DEFAULTS = 10000, // filled in for the calls inside one default
};

typedef struct Body Body;
typedef struct Checker Checker;
typedef struct Context Context;
typedef struct Instance Instance;
typedef struct Module Module;
typedef struct OpenQuote OpenQuote;
typedef struct OpenSplice OpenSplice;
typedef struct Quote Quote;
typedef struct Scope Scope;
typedef struct Symbol Symbol;
typedef LIST(Module *) ModuleList;
typedef LIST(Symbol *) SymbolList;

typedef enum { UNCHECKED, CHECKING, CHECKED } Progress;

// Where an expression stands.
struct Context {
    Scope *scope;
    int position; // of the statement, in that scope's block
    Body *body;
    Ir *loop;                  // that `break` would leave
    Quote *quote;              // the innermost closed quote
    OpenSplice *splice;        // the `$[…]` that `$<…>` would belong to
    OpenQuote *open_quote;     // the innermost `$<…>`
    const Context *escaped_by; // where the innermost escape was written
    const Body *default_for;   // the caller, in a default value that is being filled in
};

// Expressions of which one gives the value: branches, arms, or the elements of an array.
typedef struct {
    const Node *node;
    Context context;
    Ir *value;
} Alternative;

// A function or quote whose IR is being built.
struct Body {
    Function *function; // its result is NULL until it is known
    Type *hint;         // the result that its user would like, or NULL
    IrList returns;
    LIST(Alternative) waiting; // returns such as `return None`, until the others tell the type
    const Node *tail;          // the expression that ends its block
    Ir *fragment;
};

struct Scope {
    Scope *parent;
    int position; // of the parent's statement that holds this scope
    Module *module;
    Span span;
    Table values;         // name to Meanings
    Table types;          // name to Symbol
    Table replaced_types; // those that a later import's took the place of
};

// All that one scope declares under one name.
typedef struct {
    SymbolList variables; // by position
    SymbolList callables;
    bool is_parsed; // the library's defs are only outlined until their name is looked up
} Meanings;

struct Module {
    Tree *tree;
    Scope *scope; // its parent holds the imported names, and that one's parent the prelude's
    ModuleList imports;
    SymbolList symbols;
    Table unknown_names;   // that have been reported
    const Node *importing; // the import that is being loaded, while there is one
    Module *importer;
    int visit; // the latest walk through imports that reached it
};

typedef enum {
    SYMBOL_VARIABLE,
    SYMBOL_DEF,
    SYMBOL_RECORD,
    SYMBOL_ENUM,
    SYMBOL_VARIANT,
    SYMBOL_ALIAS, // also a handle or a type parameter
} SymbolKind;

// The built-ins that become nodes of their own.
typedef enum {
    NOT_INTRINSIC,
    INTRINSIC_ARRAY,
    INTRINSIC_COUNT,
    INTRINSIC_SWIZZLE,
    INTRINSIC_VECTOR,
    INTRINSIC_MATRIX,
} Intrinsic;

struct Symbol {
    SymbolKind kind;
    Progress progress; // of a library variable, or an alias
    Name name;
    const Declaration *declaration; // NULL for a parameter or a name in a pattern
    Node *outline;                  // a def that is not parsed yet
    Context context;                // where it is declared
    bool is_pending;                // its statement has not been passed yet

    Ir *value;             // what a variable's name stands for: a variable, or a part of an array
    const char *read_only; // why it cannot be assigned, or NULL
    bool is_parameter;

    Symbol *owner; // a variant's enum
    int variant;
    Type *type; // of a handle, a type parameter or a plain alias

    Instance *instance; // of a callable without type parameters
    Table instances;    // type arguments to Instance
    Table types;        // type arguments to Type
    TypeList *bounds;   // for each type parameter
    Builtin *builtin;
    Intrinsic intrinsic;
    bool is_variadic, is_host_only;
    bool has_checked_body; // for some list of type arguments
    bool is_indexed;       // by `index_unused_code`
};

// A def, record or variant with its type arguments filled in.
struct Instance {
    Symbol *symbol;
    Context context; // in which the type parameters are bound
    TypeList type_arguments, parameters;
    Type *result;       // NULL until the body tells
    Function *function; // NULL until it is first named
    IrList early_calls; // made from its own body, before the result was known
};

typedef struct {
    int depth;  // when written out; 0 until measured
    int levels; // of records, enums and tuples within each other
    int size;
    Progress progress;
} TypeMeasure;

typedef struct {
    Symbol *symbol;
    Node *statement;
} Generic;

struct Checker {
    Compilation *compilation;
    Arena *arena;
    Diagnostics *diagnostics;
    Program *program;
    Types *types;
    NameIndex *index; // or NULL

    Context at;
    int depth;
    Span user_site;     // the user's latest use of a library name that is being checked
    bool is_over_limit; // a limit was reported; what follows from it is not

    Table modules; // by identity
    ModuleList load_order;
    int import_depth, visit_count;
    Scope *prelude, *library_prelude; // the second holds private names too
    Symbol *option, *asset, *map;
    Body setup;
    IrList library_setup; // declares the library variables that were reached
    Table namespaces;     // what stands before the first dot of any declared name
    Table pending;        // name to the number of pending symbols that have it

    LIST(Generic) generics; // the user's
    int instance_count, open_quote_count;
    int *nested_defaults; // the count for the outermost default that is being checked
    int type_nesting;
    TypeList unfilled; // records and enums whose fields are not resolved yet
    LIST(TypeMeasure) measures;
    bool has_render;
};

static inline bool is_error(const Type *type) {
    return type->kind == TYPE_ERROR;
}

static inline bool is_declaration(const Node *node) {
    return node->kind >= NODE_VAR && node->kind <= NODE_ALIAS;
}

static inline bool is_code(const Type *type) {
    return type->kind >= TYPE_CODE && type->kind <= TYPE_OPEN_CODE;
}

// errors.c

// An error inside a library function is reported at the user's call.
Diagnostic *error_at(Checker *c, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4), returns_nonnull));
// Reports only the first limit that a program passes.
void error_over_limit(Checker *c, Span span, const char *message, const char *help);
Ir *error_value(Checker *c, Span span);
const char *source_text(Checker *c, Span span);
const char *describe_symbol(Checker *c, const Symbol *symbol);
const char *plural(int count);
void report_duplicate(Checker *c, Name name, Span first);
void sort_errors(Checker *c);

// unknown_names.c
void report_unknown_name(Checker *c, Name name, bool is_type);
void excuse_unknown_name(Checker *c, const char *name); // another error explains it

// The nearest of the names that are offered to it.
typedef struct {
    const char *wanted, *best;
    int distance;
} Suggestion;
void suggestion_offer(Suggestion *suggestion, const char *name);
bool suggestion_help(Checker *c, Diagnostic *error, const Suggestion *suggestion);

// overflow.c and lost_writes.c, which read the finished IR
void refuse_overflowing_constants(Checker *c);
void refuse_lost_writes(Checker *c);

// unused_generics.c
void check_unused_generics(Checker *c);

// modules.c

// The library module, outside the prelude, that has this public name, or NULL.
const char *library_module_with(Checker *c, const char *name);

// scope.c

// A walk outwards through the scopes that declare a name.
typedef struct {
    const char *name;
    const Scope *next;
    int position;
    const Meanings *meanings; // of the scope that was found last
    Symbol *variable;         // the one of them that is visible, or NULL
    Symbol *later;            // the innermost variable that is declared only further on
} Search;

Scope *scope_create(Checker *c, Scope *parent, Module *module, Span span);
void scope_enter(Checker *c, Span span); // to leave it, restore `c->at`
void scope_add(Checker *c, Scope *scope, Symbol *symbol);
Symbol *symbol_create(Checker *c, SymbolKind kind, Name name, const Declaration *declaration);
Search search_from(const Context *context, const char *name);
bool search_next(Checker *c, Search *search);
Symbol *find_value(Checker *c, const Context *context,
                   const char *name); // a variable, or a first overload
Symbol *find_type(const Context *context, const char *name);
Context prelude_context(const Checker *c);
Symbol *bind_name(Checker *c, Name name, Ir *value);
Symbol *bind_variable(Checker *c, Name name, Ir *value, IrList *block);
bool is_top_level(const Context *context);
// The declared name that `a` or `a.b.c` spells, or one with no text.
Name spelled_name(Checker *c, const Node *node);

// blocks.c
void declare_statements(Checker *c, NodeList statements);
void check_statements(Checker *c, NodeList statements, Type *expected, Ir *block);
Ir *check_block(Checker *c, NodeList statements, Span span, Type *expected);
Ir *use_variable(Checker *c, Symbol *symbol, Span span);
void check_declared(Checker *c, Symbol *symbol);
void finish_parsing(Checker *c, Symbol *symbol);
void settle_symbol(Checker *c, Symbol *symbol);

// types.c
Type *resolve_type(Checker *c, const Node *node);
NodeList function_type_parameters(Checker *c, const Context *context, const Node *node);
Type *resolve_value_type(Checker *c, const Node *node); // refuses Void
Type *declared_type(Checker *c, Symbol *symbol, TypeList arguments, Span span);

Type *option_of(Checker *c, Type *type, Span span);
bool is_option(const Checker *c, const Type *type);
Type *without_option(const Checker *c, Type *type); // the `T` of `T?`, or else what it is given
TypeKind code_kind(const Node *type);               // of a NODE_TYPE_CODE
bool is_array_name(const char *name);
NodeList type_parameters_of(const Symbol *symbol);
Context bind_type_parameters(Checker *c, const Symbol *symbol, TypeList arguments);
TypeList bounds_of(Checker *c, Symbol *symbol, int parameter);
bool meets_bound(Checker *c, Symbol *symbol, int parameter, const Type *type);

// type_limits.c
Type *limited_type(Checker *c, Type *type, Span span); // the error type, if it is too large
bool count_instance(Checker *c, Span span);
void report_too_deep(Checker *c, Span span);

// infer.c

typedef enum {
    BOUND_NOT,
    BOUND_WISHED,  // by the expected result; any argument may overrule it
    BOUND_LOOSELY, // by an argument, which can still be converted
    BOUND_EXACTLY,
} Firmness;

// The type arguments of one generic callable, as far as they are known.
typedef struct {
    Symbol *symbol;
    Type *types[MAX_TYPE_PARAMETERS];
    uint8_t firmness[MAX_TYPE_PARAMETERS];
} Inference;

int type_parameter_index(const Symbol *symbol, const Node *type); // -1 if it is not one
void infer_from(Checker *c, Inference *inference, const Node *pattern, Type *type,
                Firmness firmness);
void infer_from_result(Checker *c, Inference *inference, Type *expected);
bool infer_bound(Checker *c, Inference *inference, int index, bool may_take_element);
bool infer_bounds(Checker *c, Inference *inference, bool may_take_element);
// A pattern's type so far, or NULL. The error type stands for a result that is not known yet.
Type *inferred_type(Checker *c, const Inference *inference, const Node *pattern);

// convert.c

enum { NO_CONVERSION = -1 };

// Where an array may stand for the current vertex's element.
typedef enum { ELEMENTS_NEVER, ELEMENTS_AS_LAST_RESORT, ELEMENTS_FREELY } ElementRule;

ElementRule element_rule(const Checker *c);
bool stands_for_element(const Checker *c, const Ir *value);
Ir *vertex_element(Checker *c, Ir *array);
int conversion_cost(Checker *c, Type *from, Type *to, bool may_take_element);
bool converts(Checker *c, Type *from, Type *to);
Ir *coerce(Checker *c, Ir *value, Type *type); // reports a value that does not convert
Diagnostic *report_mismatch(Checker *c, const Ir *value, Type *type);
void help_with_mismatch(Checker *c, Diagnostic *error, Type *found, Type *wanted);
Type *common_type(Checker *c, Type *a, Type *b); // or NULL
Type *type_when_read(Type *type);
Type *vector_part(const Checker *c, Type *number); // Int or Float32, or NULL
Ir *read_stored(Checker *c, Ir *value);
Ir *without_reading(Ir *value);

// expressions.c
Ir *check_expression(Checker *c, const Node *node, Type *expected);
Ir *check_value(Checker *c, const Node *node, Type *expected); // refuses Void
Ir *check_as(Checker *c, const Node *node, Type *type);
Ir *require_value(Checker *c, Ir *value);
Ir *check_object(Checker *c, const Node *member); // what stands before the dot
bool needs_expected_type(Checker *c, const Node *node);
Ir *discarded(Checker *c, Ir *value);
Ir *unit_value(Checker *c, Span span);
Ir *string_value(Checker *c, const char *bytes, int length, Span span);
Ir *hold(Checker *c, IrList *before, const char *name, Ir *value); // in a new variable
const char *name_for(const Ir *value, const char *otherwise);
Ir *after(Checker *c, IrList before, Ir *value);
Ir *duplicate(Checker *c, const Ir *value);

// functions.c
Instance *instance_of(Checker *c, Symbol *symbol, TypeList type_arguments, Span span);
Function *function_of(Checker *c, Instance *instance, Span span);
void check_body(Checker *c, Body *body, const Node *node);
void enter_body(Checker *c, Body *body, Span span);
void add_parameter(Checker *c, Name name, Type *type, bool is_inout);
Type *hint_from_returns(Checker *c); // or NULL
Ir *check_return(Checker *c, const Node *node);
void report_unknown_result(Checker *c, const Instance *instance, Span span);

// function_values.c
Ir *check_lambda(Checker *c, const Node *node, Type *expected);
Ir *function_value(Checker *c, Name name, Type *expected);

// keys.c
void read_keys(Checker *c, Symbol *symbol);

// foreign.c
void read_builtin_keys(Checker *c, Symbol *symbol);
Type *declare_handle(Checker *c, Symbol *symbol);
Variable *declare_foreign_variable(Checker *c, Symbol *symbol);
void check_extern_signature(Checker *c, const Instance *instance);
void check_extern_directive(Checker *c, const Node *node);

// overloads.c

typedef struct {
    const Node *node; // NULL if only the value is given
    Ir *value;        // NULL until it is checked
    Name name;
} Argument;

typedef struct {
    Name name;
    Span span;
    Context names;   // where the name is looked up
    SymbolList only; // takes the place of the lookup
    LIST(Argument) arguments;
    TypeList type_arguments;
    Type *expected;
    bool is_operator, is_macro, is_juxtaposed;
    bool is_implied; // the name is not written
} Call;

int parameter_index(const Symbol *symbol, const Call *call, int argument); // or -1
int argument_index(const Symbol *symbol, const Call *call, int parameter); // or -1
bool is_missing(const Symbol *symbol, const Call *call, int parameter);
Instance *instance_for(Checker *c, const Call *call, Symbol *symbol, bool may_take_element);
bool accepts_shape(const Symbol *symbol, const Call *call);
void infer_arguments(Checker *c, const Call *call, Inference *inference);
Type *lifted_parameter(Checker *c, const Instance *instance, int parameter, Type *argument);
int argument_cost(Checker *c, const Instance *instance, int parameter, Ir *value,
                  bool may_take_element);
SymbolList all_candidates(Checker *c, const Call *call);
Type *argument_hint(Checker *c, const Call *call, int argument, bool must_choose);
Instance *choose_overload(Checker *c, const Call *call); // reports, and gives NULL, if none fits

// visibility.c. Each `refuse` tells whether it reported an error.
bool is_hidden_field(const Node *field, const Source *from);
bool refuse_hidden_field(Checker *c, const Symbol *record, int index, Span span);
bool refuse_hidden_constructor(Checker *c, const Call *call, const Symbol *symbol);
bool are_rival_imports(const Checker *c, const Symbol *first, const Symbol *second);
void report_rival_imports(Checker *c, Name name, const Symbol *first, const Symbol *second);
bool refuse_rival_variable(Checker *c, const Symbol *symbol, Span span);
bool refuse_rival_type(Checker *c, Name name, const Symbol *symbol);
const char *describe(Checker *c, const Type *type); // with its origin, if the name is not enough

// call_errors.c
void report_no_overload(Checker *c, const Call *call);
void report_ambiguous(Checker *c, const Call *call, const Instance *first, const Instance *second);

// calls.c
Ir *check_call(Checker *c, const Node *node, Type *expected);
Ir *resolve_call(Checker *c, Call *call);
Symbol *find_callee(Checker *c, const char *name);
Ir *call_prelude(Checker *c, const char *name, Span span, Ir **values, int count);

// widen.c

bool is_wider_code(Checker *c, const Type *wide, const Type *narrow);
// Makes the quotes that a value chooses among give the wider type. False if it is other code.
bool widen_quotes(Checker *c, Ir *value, Type *type);
// In `fold(floats, 0, fun (a, b) -> a + b)`, it converts the 0 and checks the `fun` again.
Ir *check_waiting_argument(Checker *c, Call *call, int argument, Type *hint);

// habits.c. Each gives NULL if it has nothing to say.
const char *advice_for_name(Checker *c, const char *name);
const char *advice_for_type(Checker *c, const char *name);
const char *advice_for_operator(Checker *c, const char *symbol, Type *left, Type *right);
const char *advice_for_call(Checker *c, const Call *call);

// arguments.c
Ir *build_chosen_call(Checker *c, const Call *call, Instance *instance);
Ir *construct(Checker *c, Type *type, int variant, IrList fields, Span span);

// operators.c
Ir *check_unary(Checker *c, const Node *node);
Ir *check_binary(Checker *c, const Node *node);
Ir *apply_operator(Checker *c, Name symbol, Span span, Argument left, Argument right);

// intrinsics.c
Ir *check_array(Checker *c, const Call *call);
Ir *build_intrinsic(Checker *c, const Call *call, const Instance *instance);

// members.c
int field_index(const Type *type, const char *name); // of a record, or -1
Ir *member_of(Checker *c, Ir *object, Name name, Span span);
Ir *swizzle_of(Checker *c, Ir *vector, Name letters, Span span);
Ir *check_part(Checker *c, const Node *node);
Ir *index_of(Checker *c, Ir *object, const Node *node);
Ir *element_of(Checker *c, Ir *array, Ir *index, Span span);

// entries.c
Ir *map_entry(Checker *c, Ir *map, const Node *node);
void hold_entry(Checker *c, Ir *entry, IrList *before); // so that it stays its key's
void begin_map_loop(Checker *c, const Node *pattern, Ir *subject, Ir *loop, IrList *before,
                    IrList *copies);

// places.c

// Makes a value fit to be written, or reports why it is not and gives NULL. What must run first
// goes to `before`. With `is_reused`, the place can be duplicated and still mean the same.
Ir *writable_place(Checker *c, Ir *value, const Node *node, IrList *before, bool is_reused);
Symbol *root_variable(Checker *c, const Node *place);
bool is_plain(const Ir *value); // a constant, or a variable or a field of one
Ir *check_assignment(Checker *c, const Node *node);

// control.c

Type *check_alternatives(Checker *c, Alternative *items, int count, Type *expected,
                         const char *what);
Ir *check_if(Checker *c, const Node *node, Type *expected);
Ir *check_while(Checker *c, const Node *node);
Ir *check_for(Checker *c, const Node *node);
Ir *current_element(Checker *c, const Ir *loop, const Ir *array);
Ir *check_jump(Checker *c, const Node *node);

// patterns.c

// Binds the names of a pattern that cannot fail: to copies that are declared in `copies`, or, if
// that is NULL, to the parts of the subject itself.
void bind_pattern(Checker *c, const Node *node, Ir *subject, IrList *copies, const char *read_only);
bool is_wildcard(const Node *pattern);
Ir *check_match(Checker *c, const Node *node, Type *expected);

// quotes.c
Ir *check_quote(Checker *c, const Node *node, Type *expected);
Ir *quote_argument(Checker *c, const Node *node, Type *parameter);
Ir *check_stage(Checker *c, const Node *node);

// escapes.c
Ir *check_escape(Checker *c, const Node *node, Type *expected);
Ir *check_macro(Checker *c, const Node *node);
Ir *run_code(Checker *c, Ir *code, Span span);

// name_use.c
NameUse use_of(Checker *c, const Symbol *symbol, const Instance *instance);
NameUse primitive_use(Checker *c, const char *name, Type *type);
NameUse field_use(Checker *c, const char *name, const Node *field, Type *type);
const Node *field_node(const Type *record, int index); // NULL for -1

// index.c
void index_symbol(Checker *c, Span span, const Symbol *symbol, const Instance *instance);
void index_type(Checker *c, Name name, const Symbol *symbol, Type *type);
void index_field(Checker *c, Span span, NameKind kind, const Node *field, Type *type);
void index_member(Checker *c, Name name, Type *object, Type *type);
void index_part(Checker *c, Name name, const Type *type, int variant, int field);
void index_variant(Checker *c, Span span, const Symbol *owner, int variant);
void index_module(Checker *c, Span span, const Module *module);
