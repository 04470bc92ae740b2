// What editors ask once checking is over: the names that are visible at a place, and their kinds.
#include "check/blocks.h"
#include "check/convert.h"
#include "check/infer.h"
#include "check/name_use.h"
#include "check/types.h"
#include "check/visibility.h"

NameUseList index_members(const NameIndex *index, const Type *type, const Source *from) {
    static const char *const parts[] = {"x", "y", "z", "w"};
    Checker *c = index->checker;
    NameUseList members = {0};
    for (int i = 0; type->kind == TYPE_VECTOR && i < type->size; i++)
        PUSH(c->arena, members, field_use(c, parts[i], NULL, type_when_read(type->element)));
    for (int i = 0; type->kind == TYPE_RECORD && i < type->fields.count; i++) {
        if (is_hidden_field(field_node(type, i), from)) continue;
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
