// Loads a program's files, links their scopes, and checks the user's into the setup function.
//
// A module sees its own names, then those of the files that it imports, then the prelude's. The
// user's modules run once each, imports first. Library modules only declare, so they may import
// each other in a cycle, and nothing in them is checked until it is named. Only they pass on the
// names that they import.
#include "check/modules.h"

#include "base/path.h"
#include "check/blocks.h"
#include "check/calls.h"
#include "check/convert.h"
#include "check/errors.h"
#include "check/indexing.h"
#include "check/lost_writes.h"
#include "check/overflow.h"
#include "check/pass_functions.h"
#include "check/scope.h"
#include "check/unknown_names.h"
#include "check/unused_generics.h"
#include "syntax/parser.h"

static Module *load_module(Checker *c, const char *path, bool is_library, Module *importer);

static FileContents read_file(Checker *c, const char *path) {
    const CompileOptions *options = &c->compilation->options;
    return options->read_file(options->reader, c->arena, path);
}

static const char *library_path(Checker *c, const char *name) {
    return arena_format(c->arena, "%s/%s.ssc", c->compilation->options.library_folder, name);
}

static bool is_file_import(const char *name) {
    return path_is_relative_to_file(name) || name[0] == '/';
}

static const char *path_beside(Checker *c, const char *file, const char *name) {
    if (name[0] == '/') return name;
    while (starts_with(name, "./"))
        name += 2;
    return arena_format(c->arena, "%.*s%s", (int)(path_name(file) - file), file, name);
}

// Those that are outside the prelude. None is loaded here, as most will not be needed.
static StringList optional_modules(Checker *c) {
    const char *path = library_path(c, "core/modules");
    FileContents file = read_file(c, path);
    StringList names = {0};
    if (!file.text) return names;
    Tree *tree =
        parse(c->arena, source_create(c->arena, path, file.text, (int)file.length), c->diagnostics);
    EACH (statement, tree->body->items)
        if (statement->kind == NODE_IMPORT)
            PUSH(c->arena, names, statement->directive.string->string.bytes);
    return names;
}

static bool declares_in_public(const Node *statement, const char *name) {
    if (!is_declaration(statement)) return false;
    const Declaration *declaration = statement->declaration;
    return declaration->name.text && same_text(declaration->name.text, name) &&
           !declaration->is_private;
}

// Adds a module and, if it is the library's, all that it imports, unless this walk has them.
static void visit_exports(Checker *c, Module *module, ModuleList *found) {
    if (module->visit == c->visit_count) return;
    module->visit = c->visit_count;
    PUSH(c->arena, *found, module);
    if (!module->tree->source->is_library) return;
    EACH (imported, module->imports)
        visit_exports(c, imported, found);
}

static ModuleList exports_of(Checker *c, Module *module) {
    ModuleList found = {0};
    c->visit_count++;
    visit_exports(c, module, &found);
    return found;
}

const char *library_module_with(Checker *c, const char *name) {
    StringList modules = optional_modules(c);
    EACH (module, modules) {
        const char *path = library_path(c, module);
        Module *loaded = read_file(c, path).text ? load_module(c, path, true, NULL) : NULL;
        ModuleList parts = loaded ? exports_of(c, loaded) : (ModuleList){0};
        EACH (part, parts)
            EACH (statement, part->tree->body->items)
                if (declares_in_public(statement, name)) return module;
    }
    return NULL;
}

static void report_unreadable(Checker *c, const char *path, const char *problem,
                              const Module *importer) {
    Span span = importer ? importer->importing->directive.string->span : (Span){0};
    const char *name = importer ? importer->importing->directive.string->string.bytes : NULL;
    if (!name || is_file_import(name)) {
        error_at(c, span, "cannot read %s: %s", path, problem);
        return;
    }
    Diagnostic *error = error_at(c, span, "the library has no module \"%s\"", name);
    Suggestion suggestion = {.wanted = name};
    StringList modules = c->prelude ? optional_modules(c) : (StringList){0};
    EACH (module, modules)
        suggestion_offer(&suggestion, module);
    if (!suggestion_help(c, error, &suggestion))
        report_help(c->diagnostics, error, "a file of your own is imported as \"./%s%s\"", name,
                    strchr(name, '.') ? "" : ".ssc");
}

static void report_cycle(Checker *c, const Module *module, const Module *importer) {
    Diagnostic *error =
        error_at(c, importer->importing->span, "%s imports itself%s", module->tree->source->path,
                 module == importer ? "" : " through other files");
    for (const Module *link = importer; link != module && link->importer; link = link->importer)
        report_label(c->diagnostics, error, link->importer->importing->span, "%s is imported here",
                     link->tree->source->path);
    report_help(c->diagnostics, error, "move what the files share into one that imports neither");
}

static void load_import(Checker *c, Module *module, const Node *import) {
    const Source *source = module->tree->source;
    const Node *string = import->directive.string;
    if (string->kind != NODE_STRING) return;
    const char *name = string->string.bytes;
    module->importing = import;
    Module *imported = is_file_import(name) ? load_module(c, path_beside(c, source->path, name),
                                                          source->is_library, module)
                                            : load_module(c, library_path(c, name), true, module);
    module->importing = NULL;
    if (!imported || imported->tree->has_errors) module->tree->has_errors = true;
    if (!imported) return;
    PUSH(c->arena, module->imports, imported);
    index_module(c, string->span, imported);
}

static Module *create_module(Checker *c, const char *path, FileContents file, bool is_library) {
    Source *source = source_create(c->arena, path, file.text, (int)file.length);
    source->is_library = is_library;
    PUSH(c->arena, c->compilation->sources, source);
    Module *module = NEW(c->arena, Module);
    bool is_outlined = is_library && !same_text(path, c->compilation->options.path);
    module->tree = (is_outlined ? parse_outline : parse)(c->arena, source, c->diagnostics);
    Scope *imported = scope_create(c, NULL, module, (Span){0});
    module->scope = scope_create(c, imported, module, (Span){source, 0, source->length});
    table_set(c->arena, &c->modules, file.identity, module);
    return module;
}

static Module *load_module(Checker *c, const char *path, bool is_library, Module *importer) {
    FileContents file = read_file(c, path);
    if (!file.text) {
        report_unreadable(c, path, file.problem, importer);
        return NULL;
    }
    Module *module = table_get(&c->modules, file.identity);
    if (module && importer && module->importing && !module->tree->source->is_library) {
        report_cycle(c, module, importer);
        return NULL;
    }
    if (module) return module;
    if (importer && c->import_depth > MAX_IMPORT_DEPTH) {
        error_at(c, importer->importing->span, "imports are nested more than %d files deep",
                 MAX_IMPORT_DEPTH);
        return NULL;
    }
    module = create_module(c, path, file, is_library);
    module->importer = importer;
    c->import_depth++;
    EACH (statement, module->tree->body->items)
        if (statement->kind == NODE_IMPORT) load_import(c, module, statement);
    c->import_depth--;
    PUSH(c->arena, c->load_order, module);
    return module;
}

static void enter_module(Checker *c, Module *module) {
    c->at = (Context){.scope = module->scope, .body = &c->setup};
}

static void import_names(Checker *c, Scope *scope, const Module *from, bool with_private) {
    EACH (symbol, from->symbols) {
        const Symbol *declared = symbol->owner ? symbol->owner : symbol;
        if (with_private || !declared->declaration->is_private) scope_add(c, scope, symbol);
    }
}

static Scope *link_prelude(Checker *c, Module *prelude, bool with_private) {
    Scope *scope = scope_create(c, NULL, prelude, (Span){0});
    ModuleList parts = exports_of(c, prelude);
    EACH (part, parts)
        import_names(c, scope, part, with_private);
    return scope;
}

static void link_imports(Checker *c, Module *module) {
    bool is_library = module->tree->source->is_library;
    Scope *scope = module->scope->parent;
    ModuleList found = {0};
    scope->parent = is_library ? c->library_prelude : c->prelude;
    if (!module->imports.count) return;
    exports_of(c, c->prelude->module); // so that the walk below passes over them
    EACH (imported, module->imports)
        visit_exports(c, imported, &found);
    EACH (part, found)
        import_names(c, scope, part, is_library && part->tree->source->is_library);
}

static void declare_modules(Checker *c, int first) {
    for (int i = first; i < c->load_order.count; i++) {
        enter_module(c, c->load_order.items[i]);
        declare_statements(c, c->at.scope->module->tree->body->items);
    }
}

static bool load_prelude(Checker *c) {
    Module *prelude = load_module(c, library_path(c, "prelude"), true, NULL);
    if (!prelude) return false;
    declare_modules(c, 0);
    c->prelude = link_prelude(c, prelude, false);
    c->library_prelude = link_prelude(c, prelude, true);
    Context names = prelude_context(c);
    c->option = find_type(&names, "Option");
    c->asset = find_type(&names, "Asset");
    c->asset_folder = find_type(&names, "AssetFolder");
    c->map = find_type(&names, "Map");
    return true;
}

static void print_final_value(Checker *c, Ir *statements) {
    if (c->has_render || !statements->operands.count) return;
    Ir *value = without_reading(LAST(statements->operands));
    if (!type_is_empty(statements->type))
        LAST(statements->operands) = call_prelude(c, "print_result", value->span, &value, 1);
}

// A library file that is itself the program is checked whole, for the sake of its author.
static void run_module(Checker *c, Module *module, bool is_main, Ir *statements) {
    enter_module(c, module);
    if (!module->tree->source->is_library) {
        Type *expected = is_main ? NULL : c->types->unit;
        check_statements(c, module->tree->body->items, expected, statements);
        if (is_main) print_final_value(c, statements);
        return;
    }
    if (is_main)
        EACH (symbol, module->symbols)
            check_declared(c, symbol);
}

static void build_setup(Checker *c, Module *main) {
    Ir *statements = ir_create(c->program, IR_BLOCK, c->types->unit, main->tree->body->span);
    EACH (module, c->load_order)
        run_module(c, module, module == main, statements);
    Ir *body = ir_create(c->program, IR_BLOCK, c->types->unit, statements->span);
    body->operands = c->library_setup;
    EACH (statement, statements->operands)
        ir_add(c->program, body, statement);
    c->setup.function->span = body->span;
    c->setup.function->body = body;
}

static Checker *create_checker(Compilation *compilation) {
    Checker *c = NEW(compilation->arena, Checker);
    *c = (Checker){.compilation = compilation,
                   .arena = compilation->arena,
                   .diagnostics = &compilation->diagnostics,
                   .program = compilation->program,
                   .types = &compilation->program->types};
    if (compilation->options.index_for_editors) {
        c->index = compilation->index = NEW(c->arena, NameIndex);
        c->index->checker = c;
    }
    c->setup.function = function_create(c->program, FUNCTION_SETUP, "setup", NULL, (Span){0});
    c->setup.function->result = c->types->unit;
    c->program->setup = c->setup.function;
    return c;
}

void check_program(Compilation *compilation) {
    Checker *c = create_checker(compilation);
    const char *path = compilation->options.path;
    if (!load_prelude(c)) return;
    int prelude_count = c->load_order.count;
    const char *folder = arena_format(c->arena, "%s/", compilation->options.library_folder);
    Module *main = load_module(c, path, starts_with(path, folder), NULL);
    if (!main || (c->diagnostics->errors.count && !c->index)) return;
    declare_modules(c, prelude_count);
    EACH (module, c->load_order)
        link_imports(c, module);
    build_setup(c, main);
    if (!c->diagnostics->errors.count) {
        refuse_overflowing_constants(c);
        refuse_lost_writes(c);
    }
    check_unused_generics(c);
    sort_errors(c);
    if (!c->diagnostics->errors.count) give_passes_their_functions(c->program);
}
