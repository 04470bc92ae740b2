// The primitive types, the interning of structural ones, and how a type is written for people.
#include "ir/type.h"

#include "base/text.h"

Type *type_declare(Types *types, TypeKind kind, const char *name) {
    Type *type = NEW(types->arena, Type);
    *type = (Type){.kind = kind, .name = name, .id = types->all.count};
    PUSH(types->arena, types->all, type);
    return type;
}

static Type *primitive(Types *types, TypeKind kind, const char *name, const char *c,
                       const char *glsl) {
    Type *type = type_declare(types, kind, name);
    type->c = c;
    type->glsl = glsl;
    table_set(types->arena, &types->interned, name, type);
    return type;
}

static void declare_stored_integers(Types *types) {
    static const struct {
        const char *name, *c;
        int bits; // 0 if it does not fit an Int
        bool is_signed;
    } integers[] = {
        {"Int8", "int8_t", 8, true},       {"UInt8", "uint8_t", 8, false},
        {"Int16", "int16_t", 16, true},    {"UInt16", "uint16_t", 16, false},
        {"UInt32", "uint32_t", 32, false}, {"Int64", "int64_t", 0, true},
        {"UInt64", "uint64_t", 0, false},  {"Size", "size_t", 0, false},
    };
    for (int i = 0; i < COUNT_OF(integers); i++) {
        Type *type = primitive(types, TYPE_STORED, integers[i].name, integers[i].c, NULL);
        type->bits = integers[i].bits;
        type->is_signed = integers[i].is_signed;
        if (type->bits) type->element = types->integer;
    }
}

static Type *declare_shape(Types *types, TypeKind kind, const char *name, const char *glsl,
                           Type *element, int size) {
    Arena *arena = types->arena;
    glsl = arena_format(arena, "%s%d", glsl, size);
    Type *type = primitive(types, kind, arena_format(arena, "%s%d", name, size),
                           arena_format(arena, "ssc_%s", glsl), glsl);
    type->element = element;
    type->size = size;
    return type;
}

static void declare_shapes(Types *types, int size) {
    Arena *arena = types->arena;
    Type *vector = declare_shape(types, TYPE_VECTOR, "Vec", "vec", types->float32, size);
    Type *matrix = declare_shape(types, TYPE_MATRIX, "Mat", "mat", vector, size);
    declare_shape(types, TYPE_VECTOR, "Int", "ivec", types->integer, size);
    table_set(arena, &types->interned, arena_format(arena, "Float%d", size), vector);
    table_set(arena, &types->interned, arena_format(arena, "Float%dx%d", size, size), matrix);
}

void types_init(Types *types, Arena *arena) {
    *types = (Types){.arena = arena};
    types->error = type_declare(types, TYPE_ERROR, "?");
    types->never = primitive(types, TYPE_NEVER, "Never", "void", "void");
    types->unit = primitive(types, TYPE_VOID, "Void", "void", "void");
    types->boolean = primitive(types, TYPE_BOOL, "Bool", "bool", "bool");
    types->integer = primitive(types, TYPE_INT, "Int", "int32_t", "int");
    types->real = primitive(types, TYPE_FLOAT, "Float", "double", NULL);
    types->string = primitive(types, TYPE_STRING, "String", "SscString", NULL);
    types->float32 = primitive(types, TYPE_STORED, "Float32", "float", "float");
    types->float32->element = types->real;
    declare_stored_integers(types);
    for (int size = 2; size <= 4; size++)
        declare_shapes(types, size);
}

Type *type_named(const Types *types, const char *name) {
    return table_get(&types->interned, name);
}

Type *type_vector(Types *types, Type *part, int size) {
    static const char *const names[2][3] = {{"Vec2", "Vec3", "Vec4"}, {"Int2", "Int3", "Int4"}};
    return size == 1 ? part : type_named(types, names[part == types->integer][size - 2]);
}

// The key holds a zero byte, so it cannot be mistaken for a name.
static Type *intern(Types *types, TypeKind kind, Type *element, TypeList arguments) {
    int short_key[16];
    int length = arguments.count + 2;
    int *key = length <= COUNT_OF(short_key) ? short_key : NEW_ARRAY(types->arena, int, length);
    key[0] = kind;
    key[1] = element ? element->id : -1;
    for (int i = 0; i < arguments.count; i++)
        key[i + 2] = arguments.items[i]->id;
    TableEntry *entry = table_entry(types->arena, &types->interned, key, length * sizeof *key);
    if (entry->value) return entry->value;

    Type *type = entry->value = type_declare(types, kind, NULL);
    type->element = element;
    EACH (argument, arguments) {
        if (kind == TYPE_TUPLE)
            PUSH(types->arena, type->fields, ((Field){.type = argument}));
        else
            PUSH(types->arena, type->arguments, argument);
    }
    return type;
}

Type *type_tuple(Types *types, TypeList parts) {
    return intern(types, TYPE_TUPLE, NULL, parts);
}

Type *type_function(Types *types, TypeList parameters, Type *result) {
    return intern(types, TYPE_FUNCTION, result, parameters);
}

Type *type_of(Types *types, TypeKind kind, Type *element) {
    return intern(types, kind, element, (TypeList){0});
}

bool type_is_aggregate(const Type *type) {
    return type->kind == TYPE_TUPLE || type->kind == TYPE_RECORD || type->kind == TYPE_ENUM;
}

bool type_is_empty(const Type *type) {
    return type->kind == TYPE_VOID || type->kind == TYPE_NEVER;
}

bool type_holds(const Type *type, TypeKind kind) {
    EACH (field, type->fields) {
        if (type_holds(field.type, kind)) return true;
    }
    return type->kind == kind;
}

bool type_is_plain_data(const Type *type) {
    EACH (field, type->fields) {
        if (!type_is_plain_data(field.type)) return false;
    }
    return type_is_aggregate(type) || type->kind == TYPE_FLOAT || type->kind == TYPE_VOID ||
           (type->glsl && type->kind != TYPE_HANDLE);
}

// Types that share their parts can be exponentially long when written out.
enum { LONGEST_DESCRIPTION = 400 };

typedef struct {
    Text text;
    TypeOrigin *origin_of;
    void *context;
} Description;

static void describe(Description *out, const Type *type);

static void describe_between(Description *out, const char *open, const Type *type,
                             const char *close) {
    text_append(&out->text, open);
    describe(out, type);
    text_append(&out->text, close);
}

static void describe_term(Description *out, const Type *type, const char *after) {
    bool is_loose = type->kind == TYPE_FUNCTION || type->kind == TYPE_TUPLE;
    describe_between(out, is_loose ? "(" : "", type, is_loose ? ")" : "");
    text_append(&out->text, after);
}

static void describe_function(Description *out, const Type *type) {
    EACH (parameter, type->arguments) {
        bool is_one_word = parameter->name && !parameter->arguments.count;
        describe_between(out, is_one_word ? "" : "(", parameter, is_one_word ? " " : ") ");
    }
    text_append(&out->text, "-> ");
    describe_term(out, type->element, "");
}

static void describe_named(Description *out, const Type *type) {
    if (type->is_option) {
        describe_term(out, type->arguments.items[0], "?");
        return;
    }
    if (type->arguments.count == 1) describe_term(out, type->arguments.items[0], " ");
    text_append(&out->text, type->name);
    for (int i = 0; type->arguments.count > 1 && i < type->arguments.count; i++)
        describe_between(out, i ? ", " : "{", type->arguments.items[i],
                         i + 1 < type->arguments.count ? "" : "}");
    const char *origin = out->origin_of ? out->origin_of(out->context, type) : NULL;
    if (origin) text_format(&out->text, " (%s)", origin);
}

static void describe(Description *out, const Type *type) {
    if (out->text.length > LONGEST_DESCRIPTION) {
        text_append(&out->text, "…");
        return;
    }
    switch (type->kind) {
    case TYPE_TUPLE:
        for (int i = 0; i < type->fields.count; i++)
            describe_term(out, type->fields.items[i].type, i + 1 < type->fields.count ? " * " : "");
        break;
    case TYPE_ARRAY: describe_term(out, type->element, " Array"); break;
    case TYPE_FUNCTION: describe_function(out, type); break;
    case TYPE_CODE: describe_between(out, "<", type->element, ">"); break;
    case TYPE_SHADER_CODE: describe_between(out, "glsl<", type->element, ">"); break;
    case TYPE_OPEN_CODE: describe_between(out, "$<", type->element, ">"); break;
    default: describe_named(out, type);
    }
}

const char *type_describe_apart(Arena *arena, const Type *type, TypeOrigin *origin_of,
                                void *context) {
    Description out = {{.arena = arena}, origin_of, context};
    describe(&out, type);
    return text_string(&out.text);
}

const char *type_describe(Arena *arena, const Type *type) {
    return type_describe_apart(arena, type, NULL, NULL);
}
