// A name as editors show it: its kind, signature and documentation.
#include "check/name_use.h"

#include "check/blocks.h"
#include "check/errors.h"

static void describe_variable(Checker *c, const Symbol *symbol, NameUse *use) {
    const Node *written = symbol->declaration ? symbol->declaration->type : NULL;
    const char *type = written ? source_text(c, written->span) : NULL;
    if (symbol->value) {
        use->type = symbol->value->type;
        if (symbol->value->kind == IR_VARIABLE) use->variable = symbol->value->variable;
        type = type_describe(c->arena, use->type);
    }
    bool is_parameter = symbol->is_parameter;
    use->kind = is_parameter ? NAME_PARAMETER : NAME_VARIABLE;
    use->signature = arena_format(c->arena, "%s%s%s%s", is_parameter ? "" : "var ", use->name,
                                  type ? ": " : "", type ? type : "");
}

// An overload without documentation shares that of the one above it.
static const char *shared_documentation(Checker *c, const Symbol *symbol) {
    const Meanings *meanings = table_get(&symbol->context.scope->values, symbol->name.text);
    const char *documentation = NULL;
    EACH (overload, meanings->callables) {
        if (overload == symbol) break;
        finish_parsing(c, overload);
        if (overload->declaration->documentation)
            documentation = overload->declaration->documentation;
    }
    return documentation;
}

static void describe_def(Checker *c, const Symbol *symbol, const Instance *instance, NameUse *use) {
    bool is_inferred = instance && instance->result && !symbol->declaration->type;
    use->kind = NAME_FUNCTION;
    use->signature =
        arena_format(c->arena, "def %s%s%s", describe_symbol(c, symbol), is_inferred ? ": " : "",
                     is_inferred ? type_describe(c->arena, instance->result) : "");
    if (!use->documentation) use->documentation = shared_documentation(c, symbol);
    if (instance) use->function = instance->function;
    if (instance && instance->result)
        use->type = type_function(c->types, instance->parameters, instance->result);
}

static const char *describe_type_symbol(Checker *c, const Symbol *symbol) {
    const Declaration *declaration = symbol->declaration;
    if (symbol->kind == SYMBOL_RECORD)
        return arena_format(c->arena, "type %s", describe_symbol(c, symbol));
    if (symbol->kind == SYMBOL_ENUM) return arena_format(c->arena, "enum %s", symbol->name.text);
    if (!declaration || !declaration->type)
        return arena_format(c->arena, "type %s", symbol->name.text);
    return arena_format(c->arena, "type %s = %s", symbol->name.text,
                        source_text(c, declaration->type->span));
}

NameUse use_of(Checker *c, const Symbol *symbol, const Instance *instance) {
    NameUse use = {.kind = NAME_TYPE,
                   .name = symbol->name.text,
                   .span = symbol->name.span,
                   .declaration = symbol->name.span,
                   .symbol = (Symbol *)symbol};
    if (symbol->kind == SYMBOL_VARIABLE) {
        describe_variable(c, symbol, &use);
    } else if (symbol->kind == SYMBOL_DEF) {
        describe_def(c, symbol, instance, &use);
    } else if (symbol->kind == SYMBOL_VARIANT) {
        use.kind = NAME_VARIANT;
        use.type = instance ? instance->result : NULL;
        use.signature =
            arena_format(c->arena, "%s.%s", symbol->owner->name.text, describe_symbol(c, symbol));
    } else {
        use.type = instance ? instance->result : symbol->type;
        use.signature = describe_type_symbol(c, symbol);
    }
    if (symbol->declaration && !use.documentation)
        use.documentation = symbol->declaration->documentation;
    return use;
}

NameUse primitive_use(Checker *c, const char *name, Type *type) {
    return (NameUse){.kind = NAME_TYPE,
                     .name = name,
                     .type = type,
                     .signature = arena_format(c->arena, "type %s", type_describe(c->arena, type))};
}

NameUse field_use(Checker *c, const char *name, const Node *field, Type *type) {
    NameUse use = {.kind = NAME_FIELD,
                   .name = name,
                   .type = type,
                   .signature =
                       arena_format(c->arena, "%s: %s", name, type_describe(c->arena, type))};
    if (field) {
        use.span = use.declaration = field->field.name.span;
        use.documentation = field->field.documentation;
    }
    return use;
}

const Node *field_node(const Type *record, int index) {
    const Symbol *symbol = record->declaration;
    return index >= 0 ? symbol->declaration->members.items[index] : NULL;
}
