// Records names for editors as the checker meets them, and lists what is visible afterwards.
#include "check/checker.h"

static bool is_indexed(const Checker *c, Span span) {
    return c->index && span.source &&
           (!span.source->is_library || same_text(span.source->path, c->compilation->options.path));
}

static void record(Checker *c, NameUse use, Span span) {
    use.span = span;
    use.user = c->at.body ? c->at.body->function : NULL;
    PUSH(c->arena, c->index->uses, use);
}

static void describe_variable(Checker *c, const Symbol *symbol, NameUse *use) {
    const Node *written = symbol->declaration ? symbol->declaration->type : NULL;
    const char *type = written ? source_text(c, written->span) : NULL;
    if (symbol->value) {
        use->type = symbol->value->type;
        if (symbol->value->kind == IR_VARIABLE) use->variable = symbol->value->variable;
        type = describe(c, use->type);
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
                     is_inferred ? describe(c, instance->result) : "");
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

static NameUse use_of(Checker *c, const Symbol *symbol, const Instance *instance) {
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

static NameUse primitive_use(Checker *c, const char *name, Type *type) {
    return (NameUse){.kind = NAME_TYPE,
                     .name = name,
                     .type = type,
                     .signature = arena_format(c->arena, "type %s", describe(c, type))};
}

void index_type(Checker *c, Name name, const Symbol *symbol, Type *type) {
    if (!is_indexed(c, name.span) || is_error(type)) return;
    NameUse use = symbol ? use_of(c, symbol, NULL) : primitive_use(c, name.text, type);
    use.type = type;
    record(c, use, name.span);
}

static NameUse field_use(Checker *c, const char *name, const Node *field, Type *type) {
    NameUse use = {.kind = NAME_FIELD,
                   .name = name,
                   .type = type,
                   .signature = arena_format(c->arena, "%s: %s", name, describe(c, type))};
    if (field) {
        use.span = use.declaration = field->field.name.span;
        use.documentation = field->field.documentation;
    }
    return use;
}

void index_field(Checker *c, Span span, NameKind kind, const Node *field, Type *type) {
    if (!is_indexed(c, span)) return;
    NameUse use = field_use(c, field->field.name.text, field, type);
    use.kind = kind;
    record(c, use, span);
}

static const Node *field_node(const Type *record, int index) {
    const Symbol *symbol = record->declaration;
    return index >= 0 ? symbol->declaration->members.items[index] : NULL;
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
    if (symbol->kind == SYMBOL_DEF && !symbol->is_intrinsic) function_of(c, instance, span);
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

NameUseList index_members(const NameIndex *index, const Type *type) {
    static const char *const parts[] = {"x", "y", "z", "w"};
    Checker *c = index->checker;
    NameUseList members = {0};
    for (int i = 0; type->kind == TYPE_VECTOR && i < type->size; i++)
        PUSH(c->arena, members, field_use(c, parts[i], NULL, type_when_read(type->element)));
    for (int i = 0; type->kind == TYPE_RECORD && !type->is_map && i < type->fields.count; i++) {
        Field field = type->fields.items[i];
        PUSH(c->arena, members, field_use(c, field.name, field_node(type, i), field.type));
    }
    return members;
}

static const Scope *innermost_scope(const NameIndex *index, const Source *source, int offset) {
    const Scope *best = NULL;
    EACH (scope, index->scopes) {
        Span span = scope->span;
        if (span.source != source || offset < span.start || offset > span.end) continue;
        if (!best || span.end - span.start <= best->span.end - best->span.start) best = scope;
    }
    return best;
}

static void list_values(Checker *c, const Scope *scope, Span cursor, NameUseList *names) {
    for (int i = 0; i < scope->values.capacity; i++) {
        const Meanings *meanings = scope->values.entries[i].value;
        if (!meanings) continue;
        const Symbol *latest = NULL;
        EACH (variable, meanings->variables)
            if (variable->name.span.source != cursor.source ||
                variable->name.span.end < cursor.start)
                latest = variable;
        if (latest) PUSH(c->arena, *names, use_of(c, latest, NULL));
        EACH (callable, meanings->callables) {
            if (callable->kind == SYMBOL_RECORD) continue; // listed as a type
            finish_parsing(c, callable);
            PUSH(c->arena, *names, use_of(c, callable, callable->instance));
            LAST(*names).name = scope->values.entries[i].key;
        }
    }
}

NameUseList index_visible(const NameIndex *index, const Source *source, int offset) {
    Checker *c = index->checker;
    NameUseList names = {0};
    for (const Scope *scope = innermost_scope(index, source, offset); scope;
         scope = scope->parent) {
        list_values(c, scope, (Span){source, offset, offset}, &names);
        for (int i = 0; i < scope->types.capacity; i++)
            if (scope->types.entries[i].value)
                PUSH(c->arena, names, use_of(c, scope->types.entries[i].value, NULL));
    }
    EACH (type, c->types->all)
        if (type->name && !type->declaration && !is_error(type))
            PUSH(c->arena, names, primitive_use(c, type->name, type));
    return names;
}

bool index_is_callable(const NameUse *use) {
    const Symbol *symbol = use->symbol;
    return symbol && (symbol->kind == SYMBOL_DEF || symbol->kind == SYMBOL_RECORD ||
                      symbol->kind == SYMBOL_VARIANT);
}

NodeList index_parameters(const NameUse *use) {
    return use->symbol->declaration->members;
}

bool index_is_method(const NameIndex *index, const NameUse *use, Type *object) {
    if (use->kind != NAME_FUNCTION || !index_parameters(use).count) return false;
    Checker *c = index->checker;
    const Node *first = index_parameters(use).items[0]->field.type;
    bool is_lifted =
        use->symbol->builtin && use->symbol->builtin->each && object->kind == TYPE_VECTOR;
    if (is_lifted) object = type_when_read(object->element);

    Inference inference = {.symbol = use->symbol};
    infer_from(c, &inference, first, object, BOUND_LOOSELY);
    for (int i = 0; i < type_parameters_of(use->symbol).count; i++)
        if (inference.types[i] && !infer_bound(c, &inference, i, false)) return false;
    Type *wanted = inferred_type(c, &inference, first);
    // Anything converts to an optional, which would make this list a poor hint.
    return wanted && !is_error(wanted) && is_option(c, wanted) == is_option(c, object) &&
           converts(c, object, wanted);
}

bool index_is_foreign(const NameUse *use) {
    const Declaration *declaration = use->symbol ? use->symbol->declaration : NULL;
    return declaration && declaration->is_extern && !declaration->value && use->kind != NAME_TYPE;
}
