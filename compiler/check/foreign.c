// Declarations whose meaning lies in C or GLSL: the library's `builtin` and the user's `extern`.
#include "check/foreign.h"

#include "check/errors.h"
#include "check/keys.h"
#include "check/types.h"
#include "check/visibility.h"

static bool is_c_identifier(const char *name) {
    static const char allowed[] = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    return name[0] && !(name[0] >= '0' && name[0] <= '9') && !name[strspn(name, allowed)];
}

static const char *c_name(Checker *c, const Symbol *symbol) {
    const Node *string = symbol->declaration->value;
    bool is_renamed = string && string->kind == NODE_STRING;
    const char *name = is_renamed ? string->string.bytes : symbol->name.text;
    if (is_c_identifier(name)) return name;
    Diagnostic *error =
        error_at(c, is_renamed ? string->span : symbol->name.span, "this is not a name in C");
    report_help(c->diagnostics, error, "give the name that C knows at the end, as in `= \"cbrt\"`");
    return name;
}

void read_builtin_keys(Checker *c, Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    if (!declaration->is_builtin && !declaration->is_extern) return;
    Builtin *builtin = symbol->builtin = NEW(c->arena, Builtin);
    builtin->name = symbol->name.text;
    if (declaration->is_extern) {
        builtin->is_extern = true;
        if (symbol->kind <= SYMBOL_DEF) builtin->c = c_name(c, symbol);
        return;
    }
    read_keys(c, symbol);
}

Type *declare_handle(Checker *c, Symbol *symbol) {
    if (!symbol->builtin) return c->types->error;
    Type *type = type_declare(c->types, TYPE_HANDLE, symbol->name.text);
    type->c = symbol->builtin->is_extern ? "void *" : symbol->builtin->c;
    type->glsl = symbol->builtin->glsl;
    type->flag = symbol->builtin->flag;
    type->declaration = symbol;
    type->span = symbol->name.span;
    return type;
}

// Whether C can read it in memory as it is.
static bool has_c_layout(const Type *type) {
    if (type->kind == TYPE_RECORD) {
        EACH (field, type->fields)
            if (!has_c_layout(field.type)) return false;
        return true;
    }
    return is_error(type) || type->kind == TYPE_HANDLE ||
           (type->kind >= TYPE_BOOL && type->kind <= TYPE_MATRIX && type->kind != TYPE_STRING);
}

static void report_unpassable(Checker *c, Span span, const Type *type, const char *direction) {
    Diagnostic *error = error_at(c, span, "%s cannot be passed %s C", describe(c, type), direction);
    report_help(c->diagnostics, error,
                "C takes and gives numbers, Bool, String, `extern` types, vectors, matrices and "
                "records without strings or arrays; it also takes arrays of those");
}

static void check_from_c(Checker *c, Span span, const Type *type) {
    const Type *inner = is_option(c, type) ? type->arguments.items[0] : type;
    bool is_pointer = inner->kind == TYPE_STRING || inner->kind == TYPE_HANDLE;
    if (!is_pointer && !type_is_empty(type) && !has_c_layout(type))
        report_unpassable(c, span, type, "from");
}

void check_extern_signature(Checker *c, const Instance *instance) {
    const Declaration *declaration = instance->symbol->declaration;
    for (int i = 0; i < instance->parameters.count; i++) {
        const Node *parameter = declaration->members.items[i];
        const Type *type = instance->parameters.items[i];
        const Type *inner = type->kind == TYPE_ARRAY ? type->element : type;
        bool is_pointer = inner->kind == TYPE_STRING || (inner != type && has_c_layout(inner));
        if (is_pointer && parameter->field.is_inout)
            error_at(c, parameter->span, "C cannot replace %s, so it cannot be `inout`",
                     describe(c, type));
        else if (!is_pointer && !has_c_layout(type))
            report_unpassable(c, parameter->field.type->span, type, "to");
    }
    if (declaration->type) check_from_c(c, declaration->type->span, instance->result);
}

Variable *declare_foreign_variable(Checker *c, Symbol *symbol) {
    const Node *written = symbol->declaration->type;
    Type *type = written ? resolve_value_type(c, written) : c->types->error;
    if (!written) error_at(c, symbol->name.span, "`%s` needs a type", symbol->name.text);
    if (written && symbol->builtin->is_extern) {
        check_from_c(c, written->span, type);
        symbol->read_only = "it belongs to C; write a C function that sets it";
    }
    Variable *variable =
        variable_create(c->program, NULL, symbol->name.text, type, symbol->name.span);
    variable->builtin = symbol->builtin;
    variable->builtin->is_variable = true;
    return variable;
}

// The name goes into an #include line or a command, where these would mean something else.
static bool is_usable_name(const Foreign *foreign) {
    for (const char *at = foreign->name; *at; at++)
        if ((unsigned char)*at < ' ') return false;
    if (foreign->kind == FOREIGN_HEADER && strpbrk(foreign->name, "\"<>\\")) return false;
    return foreign->name[0] && foreign->name[0] != '-';
}

void check_extern_directive(Checker *c, const Node *node) {
    const char *keyword = node->directive.keyword.text;
    const Node *string = node->directive.string;
    if (string->kind != NODE_STRING) return;
    Foreign foreign = {FOREIGN_PACKAGE, string->string.bytes, string->span};
    if (same_text(keyword, "header")) foreign.kind = FOREIGN_HEADER;
    if (same_text(keyword, "source")) foreign.kind = FOREIGN_SOURCE;
    if (is_usable_name(&foreign))
        PUSH(c->arena, c->program->foreign, foreign);
    else
        error_at(c, string->span, "this cannot be the name of a %s", keyword);
}
