// C's types, and the descriptors through which the runtime prints, compares and packs values.
// Each is written when it is first used.
#include <string.h>

#include "emit/c.h"

static const char *define_struct(Emitter *emitter, const char *name, const char *members) {
    size_t start = emitter->structs.length;
    text_format(&emitter->structs, "\ntypedef struct {\n%s} %s;\n", members, name);
    add_type(emitter, name, emitter->structs.bytes + start);
    return name;
}

static const char *struct_type(Writer *w, const Type *type) {
    Emitter *emitter = w->emitter;
    TypeNames *names = type_names(emitter, type);
    if (names->is_declared_in_c) return names->name;
    names->is_declared_in_c = true;
    Text text = {.arena = emitter->arena};
    Writer fields = {.emitter = emitter, .out = &text};
    for (int i = 0; i < type->fields.count; i++) {
        text_append(&text, "    ");
        write_declaration(&fields, c_type(w, type->fields.items[i].type), names->fields[i]);
        text_append(&text, ";\n");
    }
    return define_struct(emitter, names->name, text.bytes ? text.bytes : "    char nothing;\n");
}

// A round's own array is in a struct, so that C can pass it.
static const char *local_array_type(Writer *w, const Type *type) {
    Emitter *emitter = w->emitter;
    TypeNames *names = type_names(emitter, type);
    if (names->name) return names->name;
    names->name = lasting_name(emitter, "T_", "items", type_trait(emitter, type));
    return define_struct(
        emitter, names->name,
        arena_format(emitter->arena, "    %s items[%d];\n", c_type(w, type->element), type->size));
}

// Void may be held in a variable or a field, which C's void cannot.
const char *c_type(Writer *w, const Type *type) {
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_NEVER: return "char";
    case TYPE_ARRAY: return type->size ? local_array_type(w, type) : "SscArray *";
    case TYPE_FUNCTION:
    case TYPE_CODE:
    case TYPE_SHADER_CODE: return "SscClosure";
    case TYPE_OPEN_CODE: return "int32_t";
    default: return type_is_aggregate(type) ? struct_type(w, type) : type->c;
    }
}

const char *c_result_type(Writer *w, const Type *type) {
    return type_is_empty(type) ? "void" : c_type(w, type);
}

const char *c_descriptor(Writer *w, const Type *type) {
    Emitter *emitter = w->emitter;
    TypeNames *names = type_names(emitter, type);
    if (names->descriptor) return names->descriptor;
    if (type_is_empty(type)) return "&ssc_type_Void";
    if (type->kind == TYPE_OPEN_CODE) return "&ssc_type_Int";
    if (type->c && type->kind != TYPE_HANDLE)
        return names->descriptor = arena_format(emitter->arena, "&ssc_type_%s", type->name);
    const char *name = type->kind == TYPE_TUPLE ? "tuple" : type_describe(emitter->arena, type);
    name = lasting_name(emitter, "info_", name, type_trait(emitter, type));
    text_format(&emitter->descriptors, "static const SscType %s;\n", name);
    PUSH(emitter->arena, emitter->described, (Type *)type);
    return names->descriptor = arena_format(emitter->arena, "&%s", name);
}

static bool has_pointers(const Type *type) {
    EACH (field, type->fields) {
        if (has_pointers(field.type)) return true;
    }
    return type->kind == TYPE_STRING || (type->kind >= TYPE_ARRAY && type->kind != TYPE_OPEN_CODE);
}

static const char *kind_name(const Type *type) {
    switch (type->kind) {
    case TYPE_TUPLE: return "TUPLE";
    case TYPE_RECORD: return type->is_map ? "MAP" : "RECORD";
    case TYPE_ENUM: return "ENUM";
    case TYPE_ARRAY: return "ARRAY";
    case TYPE_FUNCTION: return "FUNCTION";
    case TYPE_HANDLE: return "HANDLE";
    default: return "CODE";
    }
}

static void write_name(Writer *w, const char *name) {
    if (name)
        write_c_string(w->out, name, strlen(name));
    else
        text_append(w->out, "NULL");
}

static void write_fields(Writer *w, const Type *type) {
    const TypeNames *names = type_names(w->emitter, type);
    write_text(w, "    .count = %d,\n    .fields = (const SscField[]){\n", type->fields.count);
    for (int i = 0; i < type->fields.count; i++) {
        text_append(w->out, "        {");
        write_name(w, type->fields.items[i].name);
        write_text(w, ", offsetof(%s, %s), %s},\n", names->name, names->fields[i],
                   c_descriptor(w, type->fields.items[i].type));
    }
    text_append(w->out, "    },\n");
}

static void write_variants(Writer *w, const Type *type) {
    write_text(w, "    .variant_count = %d,\n    .variants = (const SscVariant[]){\n",
               type->variants.count);
    EACH (variant, type->variants) {
        text_append(w->out, "        {");
        write_name(w, variant.name);
        write_text(w, ", %d, %d},\n", variant.first_field, variant.field_count);
    }
    text_append(w->out, "    },\n");
}

void write_descriptors(Writer *w) {
    EACH (type, w->emitter->described) {
        const char *name = c_descriptor(w, type) + strlen("&");
        text_append(w->out, "\n");
        start_datum(w, name, "const SscType %s", name);
        write_text(w, " = {\n    .kind = SSC_KIND_%s,\n    .name = ", kind_name(type));
        write_name(w, type->name ? type->name : type_describe(w->emitter->arena, type));
        write_text(w, ",\n    .size = sizeof(%s),\n", c_type(w, type));
        if (has_pointers(type)) text_append(w->out, "    .has_pointers = true,\n");
        if (type->kind == TYPE_ARRAY)
            write_text(w, "    .element = %s,\n", c_descriptor(w, type->element));
        if (type->fields.count) write_fields(w, type);
        if (type->variants.count) write_variants(w, type);
        text_append(w->out, "}");
        end_datum(w);
    }
}
