// Types. Equal types are the same pointer: structural ones are interned here, and the checker
// makes each record, enum and handle once for each list of type arguments.
#pragma once

#include "base/source.h"
#include "base/table.h"

typedef enum {
    TYPE_ERROR, // of an expression that was reported; fits everywhere
    TYPE_NEVER, // of `break`, `return`, `fail(…)`; fits everywhere
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,  // 64 bits; lowering replaces it with Float32 in shader code
    TYPE_STORED, // C's numbers, such as Float32 and UInt8; see `element`
    TYPE_STRING,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_TUPLE,
    TYPE_RECORD,
    TYPE_ENUM, // a record of an Int `tag` and then the fields of all its variants
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_CODE,        // <T>: a closure without parameters
    TYPE_SHADER_CODE, // glsl<T>
    TYPE_OPEN_CODE,   // $<T>: at run time, the number of the quote that was chosen
    TYPE_HANDLE,      // an opaque C pointer
} TypeKind;

typedef struct Type Type;
typedef LIST(Type *) TypeList;

typedef struct {
    const char *name; // NULL in a tuple
    Type *type;
} Field;

// A variant's tag is its index.
typedef struct {
    const char *name;
    int first_field, field_count;
} Variant;

struct Type {
    TypeKind kind;
    int id; // counts from 0 in order of creation

    // Of a named type, without its arguments: "Int", "Vec3", "Spark", "Map".
    const char *name;

    // An array's element, a vector's part (Int or Float32), a matrix's column, or the result of a
    // function or code. For a stored number, what reading it gives: Int or Float, or NULL for
    // the 64-bit integers, which fit neither.
    Type *element;
    int size; // the parts of a vector, or the columns of a matrix
    int bits; // of a stored integer that reads as an Int
    bool is_signed;

    TypeList arguments; // a function's parameters, or a generic type's arguments
    LIST(Field) fields;
    LIST(Variant) variants;

    const char *c;    // how C spells a number, vector, matrix or handle
    const char *glsl; // how GLSL spells it, if it can; a texture handle's is its sampler
    const char *flag; // of a texture handle: its built-in's
    bool is_option;   // the library's Option
    bool is_map;      // the library's Map: its first two fields are the keys and the values

    const void *declaration; // the checker's own; shared by the instances of a generic type
    Span span;
};

typedef struct {
    Arena *arena;
    Table interned;
    TypeList all; // by id
    Type *error, *never, *unit, *boolean, *integer, *real, *float32, *string;
} Types;

void types_init(Types *types, Arena *arena);

// Int, Vec3, Float3, Mat4, UInt8 and the like, or NULL.
Type *type_named(const Types *types, const char *name);

// A new record, enum or handle, for the caller to fill in.
Type *type_declare(Types *types, TypeKind kind, const char *name);

// `part` is Int or Float32. A size of 1 gives the part itself.
Type *type_vector(Types *types, Type *part, int size);

Type *type_tuple(Types *types, TypeList parts);
Type *type_function(Types *types, TypeList parameters, Type *result);

// An array or one of the three kinds of code.
Type *type_of(Types *types, TypeKind kind, Type *element);

// Whether it has fields: a tuple, a record or an enum.
bool type_is_aggregate(const Type *type);

// Whether an expression of this type leaves no value behind: Void or Never.
bool type_is_empty(const Type *type);

// Whether it, or a field at any depth, is of this kind. An array's elements do not count.
bool type_holds(const Type *type, TypeKind kind);

// Whether it holds only numbers and Bools, which every stage can compute with.
bool type_is_plain_data(const Type *type);
// As a user would write it.
const char *type_describe(Arena *arena, const Type *type);

// The same, with the origin after each name for which `origin_of` gives one: `State (enemy.ssc:2)`.
typedef const char *TypeOrigin(void *context, const Type *type);
const char *type_describe_apart(Arena *arena, const Type *type, TypeOrigin *origin_of,
                                void *context);
