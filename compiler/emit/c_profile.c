// For --profile, the user's statements note their lines as they run. See ssc/profile.h.
//
// What notes nothing counts for the line that called it: the library, and code so small that the
// notes would take longer, or keep the C compiler from vectorizing it.
#include "emit/c.h"
#include "ir/walk.h"

enum { TINY_FUNCTION = 25, TINY_LOOP = 60 }; // in nodes
enum { LONGEST_TEXT = 72 };                  // in bytes

typedef struct {
    const Source *source;
    intptr_t number;
} LineKey;

typedef struct {
    LineKey key;
    const Function *function; // NULL at the top level
    int number;               // in the table
} Line;

struct Profile {
    Table lines_by_key;
    LIST(Line *) lines;
};

static Line *line_of(Emitter *emitter, Span span) {
    LineKey key = {span.source, source_line(span.source, span.start)};
    Line *line = table_object(emitter->arena, &emitter->profile->lines_by_key, &key, sizeof key,
                              sizeof *line);
    if (!line->number) {
        PUSH(emitter->arena, emitter->profile->lines, line);
        *line = (Line){key, NULL, emitter->profile->lines.count};
    }
    return line;
}

// A `fun` or a quote counts for the function that it is written in.
static const Function *named_function(const Function *function) {
    while (function->parent && function->kind != FUNCTION_DEF && function->kind != FUNCTION_RENDER)
        function = function->parent;
    return function;
}

// Lowered code may have been copied into another function, so the checked code says whose it is.
void start_profile(Emitter *emitter) {
    emitter->profile = NEW(emitter->arena, struct Profile);
    EACH (function, emitter->lowered->program->functions) {
        if (function->is_lowered || !function->body || !in_users_code(function->span)) continue;
        const Function *owner = named_function(function);
        if (owner->kind == FUNCTION_SETUP) continue;
        IR_EACH (node, emitter->arena, function->body)
            if (in_users_code(node->span)) line_of(emitter, node->span)->function = owner;
    }
}

static bool is_users(const Ir *node) {
    return in_users_code(node->span);
}

static bool may_take_long(const Ir *node) {
    return ir_is_loop(node) || node->kind == IR_APPLY ||
           (node->kind == IR_CALL && node->function->inlining != INLINE_ALWAYS);
}

static bool is_tiny(const Ir *code, int size) {
    return ir_size(code, size) < size && !ir_any(code, may_take_long);
}

void write_profile_opening(Writer *w, const Function *function) {
    if (!w->emitter->profile) return;
    bool is_setup = function == w->emitter->lowered->setup;
    if (is_setup) write_line(w, "ssc_profile_start(&ssc_profile);");
    w->notes_lines = !w->pass && function->kind != FUNCTION_BINDER &&
                     ir_any(function->body, is_users) &&
                     (is_setup || function->is_value || !is_tiny(function->body, TINY_FUNCTION));
    if (w->notes_lines) write_line(w, "SSC_PROFILED(ssc_profile);");
}

bool write_profiled_statement(Writer *w, const Ir *node) {
    if (!w->notes_lines) return false;
    if (is_users(node)) {
        const char *number =
            arena_format(w->emitter->arena, "%d", line_of(w->emitter, node->span)->number);
        write_line(w, "*ssc_line = %s;", late_constant(w, "int", "", number));
    }
    if (!ir_is_loop(node) || !is_tiny(LAST(node->operands), TINY_LOOP)) return false;
    w->notes_lines = false;
    if (!c_statement(w, node)) write_statement(w, node);
    return w->notes_lines = true;
}

static void write_place(Writer *w, const Source *source, int line) {
    const char *place = arena_format(w->emitter->arena, "%s:%d", source->path, line);
    write_c_string(w->out, place, strlen(place));
}

static void write_text_of(Writer *w, LineKey key) {
    const char *text = key.source->text + key.source->line_starts.items[key.number - 1];
    text += strspn(text, " \t");
    size_t length = strcspn(text, "\r\n");
    bool is_cut = length > LONGEST_TEXT;
    if (is_cut)
        for (length = LONGEST_TEXT; (text[length] & 0xc0) == 0x80;)
            length--;
    text = arena_format(w->emitter->arena, "%.*s%s", (int)length, text, is_cut ? "…" : "");
    write_c_string(w->out, text, strlen(text));
}

static void write_functions(Writer *w, FunctionList functions) {
    text_append(w->out, "    .functions = (const SscSourceFunction[]){\n");
    EACH (function, functions) {
        const char *name = !function                           ? "(the top level)"
                           : function->kind == FUNCTION_RENDER ? "render"
                                                               : function->name;
        text_append(w->out, "        {");
        if (function)
            write_place(w, function->span.source,
                        source_line(function->span.source, function->span.start));
        text_append(w->out, function ? ", " : "\"\", ");
        write_c_string(w->out, name, strlen(name));
        text_append(w->out, "},\n");
    }
    write_text(w, "    },\n    .function_count = %d,\n", functions.count);
}

void write_profile(Writer *w) {
    Emitter *emitter = w->emitter;
    FunctionList functions = {0};
    PUSH(emitter->arena, functions, NULL);
    int *numbers = NEW_ARRAY(emitter->arena, int, emitter->lowered->program->function_count);
    text_append(w->out, "\n");
    start_datum(w, "ssc_profile", "SscProfile ssc_profile");
    text_append(w->out, " = {\n    .lines = (const SscSourceLine[]){\n        {0},\n");
    EACH (line, emitter->profile->lines) {
        if (line->function && !numbers[line->function->id]) {
            numbers[line->function->id] = functions.count;
            PUSH(emitter->arena, functions, (Function *)line->function);
        }
        text_append(w->out, "        {");
        write_place(w, line->key.source, (int)line->key.number);
        text_append(w->out, ", ");
        write_text_of(w, line->key);
        write_text(w, ", %d},\n", line->function ? numbers[line->function->id] : 0);
    }
    write_text(w, "    },\n    .line_count = %d,\n", emitter->profile->lines.count + 1);
    write_functions(w, functions);
    text_append(w->out, "}");
    end_datum(w);
}
