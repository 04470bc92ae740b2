// Records names for editors as the checker meets them, and then those in code that nothing uses.
#include "check/indexing.h"

#include "check/expressions.h"
#include "check/functions.h"
#include "check/members.h"
#include "check/name_use.h"
#include "check/types.h"

static bool is_indexed(const Checker *c, Span span) {
    return c->index && span.source &&
           (!span.source->is_library || same_text(span.source->path, c->compilation->options.path));
}

static void record(Checker *c, NameUse use, Span span) {
    use.span = span;
    use.user = c->at.body ? c->at.body->function : NULL;
    PUSH(c->arena, c->index->uses, use);
}

// `Shape.Circle` names both the enum and its variant.
static void record_symbol(Checker *c, Span span, const Symbol *symbol, const Instance *instance) {
    if (symbol->kind == SYMBOL_VARIANT &&
        memchr(span.source->text + span.start, '.', (size_t)(span.end - span.start))) {
        Span owner = {span.source, span.start, span.start + (int)strlen(symbol->owner->name.text)};
        record(c, use_of(c, symbol->owner, NULL), owner);
        span.start = span.end - (int)strlen(symbol->name.text);
    }
    record(c, use_of(c, symbol, instance), span);
}

void index_symbol(Checker *c, Span span, const Symbol *symbol, const Instance *instance) {
    if (!is_indexed(c, span)) return;
    record_symbol(c, span, symbol, instance);
    if (symbol->kind != SYMBOL_ENUM) return;
    for (int i = 0; i < symbol->declaration->members.count; i++)
        index_variant(c, symbol->declaration->members.items[i]->declaration->name.span, symbol, i);
}

void index_variant(Checker *c, Span span, const Symbol *owner, int variant) {
    if (!is_indexed(c, span)) return;
    const Declaration *declaration = owner->declaration->members.items[variant]->declaration;
    const Meanings *meanings = table_get(&owner->context.scope->values, declaration->name.text);
    EACH (symbol, meanings->callables)
        if (symbol->declaration == declaration) record_symbol(c, span, symbol, NULL);
}

void index_type(Checker *c, Name name, const Symbol *symbol, Type *type) {
    if (!is_indexed(c, name.span) || is_error(type)) return;
    NameUse use = symbol ? use_of(c, symbol, NULL) : primitive_use(c, name.text, type);
    use.type = type;
    record(c, use, name.span);
}

void index_field(Checker *c, Span span, NameKind kind, const Node *field, Type *type) {
    if (!is_indexed(c, span)) return;
    NameUse use = field_use(c, field->field.name.text, field, type);
    use.kind = kind;
    record(c, use, span);
}

// `type` is NULL if the object has no such member.
void index_member(Checker *c, Name name, Type *object, Type *type) {
    if (!is_indexed(c, name.span)) return;
    PUSH(c->arena, c->index->members, ((MemberUse){name.span, object}));
    if (type)
        record(c, field_use(c, name.text, field_node(object, field_index(object, name.text)), type),
               name.span);
}

// A field that a pattern names. `field` counts within the variant.
void index_part(Checker *c, Name name, const Type *type, int variant, int field) {
    if (type->kind == TYPE_RECORD) {
        index_field(c, name.span, NAME_FIELD, field_node(type, field),
                    type->fields.items[field].type);
    } else if (type->kind == TYPE_ENUM) {
        const Node *node = field_node(type, variant)->declaration->members.items[field];
        field += type->variants.items[variant].first_field;
        index_field(c, name.span, NAME_FIELD, node, type->fields.items[field].type);
    }
}

void index_module(Checker *c, Span span, const Module *module) {
    if (!is_indexed(c, span)) return;
    const Source *source = module->tree->source;
    record(c,
           (NameUse){.kind = NAME_MODULE,
                     .name = source->path,
                     .declaration = {source, 0, 0},
                     .signature = source->path,
                     .documentation = module->tree->description},
           span);
}

// Each type parameter stands for its first bound, or for a type that nothing is known about.
static TypeList placeholders(Checker *c, Symbol *symbol) {
    NodeList parameters = type_parameters_of(symbol);
    TypeList types = {0};
    for (int i = 0; i < parameters.count; i++) {
        TypeList bounds = bounds_of(c, symbol, i);
        const char *name = parameters.items[i]->type_parameter.name.text;
        PUSH(c->arena, types,
             bounds.count ? bounds.items[0] : type_declare(c->types, TYPE_HANDLE, name));
    }
    return types;
}

static void index_defaults(Checker *c, const Instance *instance) {
    NodeList fields = instance->symbol->declaration->members;
    for (int i = 0; i < fields.count; i++) {
        c->at = instance->context;
        const Node *value = fields.items[i]->field.default_value;
        if (value) check_expression(c, value, instance->parameters.items[i]);
    }
}

static void index_declaration(Checker *c, Symbol *symbol) {
    Span span = symbol->name.span;
    c->at = symbol->context;
    TypeList arguments = placeholders(c, symbol);
    bool is_unused = arguments.count && !symbol->instances.count && !symbol->types.count;
    if (symbol->kind == SYMBOL_ENUM || symbol->kind == SYMBOL_ALIAS) {
        if (is_unused) declared_type(c, symbol, arguments, span);
        return;
    }
    // A generic that is in use keeps to its real instances, so that hover shows no made-up types.
    if (arguments.count && !is_unused) return;
    Instance *instance = instance_of(c, symbol, arguments, span);
    if (!instance) return;
    if (symbol->kind == SYMBOL_DEF && !symbol->intrinsic) function_of(c, instance, span);
    index_defaults(c, instance);
}

void index_unused_code(NameIndex *index) {
    Checker *c = index->checker;
    Diagnostics *real = c->diagnostics;
    c->diagnostics = NEW(c->arena, Diagnostics);
    c->diagnostics->arena = c->arena;
    EACH (use, index->uses) {
        bool declares =
            use.span.source == use.declaration.source && use.span.start == use.declaration.start;
        if (declares && use.symbol && use.symbol->declaration &&
            use.symbol->kind != SYMBOL_VARIABLE && !use.symbol->is_indexed) {
            use.symbol->is_indexed = true;
            index_declaration(c, use.symbol);
        }
    }
    c->diagnostics = real;
}
