// What the checker learned about each name, for editors. It is recorded only with
// `index_for_editors`, and only for the files that the user wrote.
#pragma once

#include "ir/ir.h"
#include "syntax/tree.h"

typedef enum {
    NAME_VARIABLE,
    NAME_PARAMETER,
    NAME_FUNCTION,
    NAME_TYPE,
    NAME_FIELD,
    NAME_VARIANT,
    NAME_MODULE,
} NameKind;

// One use or declaration of a name. A generic function gives one for each of its instances.
typedef struct {
    NameKind kind;
    const char *name;
    Span span;
    Span declaration;          // the declared name; no source for `Int` or a swizzle
    const char *signature;     // "var x: Int", "def f(a: Int): Float"
    const char *documentation; // or NULL
    Type *type;                // of the value, or the type that it names; may be NULL
    Variable *variable;        // or NULL; its owner tells the stage where it lives
    Function *function;        // that it names, or NULL
    Function *user;            // the function or quote that the name stands in, or NULL
    struct Symbol *symbol;     // the checker's own
} NameUse;

typedef LIST(NameUse) NameUseList;

// `object.name`, even if the name is empty or unknown.
typedef struct {
    Span name;
    Type *object;
} MemberUse;

typedef struct NameIndex {
    NameUseList uses; // in no particular order
    LIST(MemberUse) members;

    struct Checker *checker;
    LIST(struct Scope *) scopes;
} NameIndex;

// Adds the names in code that is checked only where it is used: generics and default values.
// Call it once compiling is over. It reports nothing.
void index_unused_code(NameIndex *index);

// Every name that can be used at an offset, innermost first, the library's too. Overloads are
// listed one by one, and dotted names whole: "mat4.translate", "Shape.Circle".
NameUseList index_visible(const NameIndex *index, const Source *source, int offset);

// The fields of a record, or the parts of a vector, that a file can name.
NameUseList index_members(const NameIndex *index, const Type *type, const Source *from);

// Whether it names a def, a record or a variant, and if so its parameters or fields.
bool index_is_callable(const NameUse *use);
NodeList index_parameters(const NameUse *use);

// Whether `object.name(…)` could call it.
bool index_is_method(const NameIndex *index, const NameUse *use, Type *object);

// Whether it is an `extern` that goes by the same name in C.
bool index_is_foreign(const NameUse *use);
