// The state that the files of the checker share. Each has a header for what it offers.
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
    Symbol *option, *asset, *asset_folder, *map;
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
