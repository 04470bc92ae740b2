// Complaints are traced to declarations by the file and line, or the symbol, that they name.
#include "driver/foreign.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/process.h"

static Diagnostics *diagnostics_of(Job *job) {
    return &job->compilation->diagnostics;
}

static const char *find_file(Job *job, const Foreign *foreign) {
    const char *folder = path_folder(job->arena, foreign->span.source->path);
    const char *path = path_join(job->arena, folder, foreign->name);
    // The C compiler would take a leading - or @ for an option.
    if (strchr("-@", path[0])) path = path_join(job->arena, ".", path);
    job_add_input(job, path);
    if (access(path, R_OK) != 0)
        report(diagnostics_of(job), foreign->span, "cannot read %s: %s", path, strerror(errno));
    return path;
}

static bool ask_pkg_config(Job *job, const Foreign *package, const char *option,
                           StringList *flags) {
    StringList command = {0};
    ADD_WORDS(job->arena, &command, "pkg-config", option, "--", package->name);
    ProcessResult result = process_run(job->arena, command, (StringList){0});
    add_split_words(job->arena, flags, result.output.bytes);
    if (result.succeeded) return true;

    Diagnostics *diagnostics = diagnostics_of(job);
    Diagnostic *error =
        report(diagnostics, package->span, "cannot find the C package `%s`", package->name);
    if (result.start_error)
        report_help(diagnostics, error, "install pkg-config: %s", strerror(result.start_error));
    else
        report_help(diagnostics, error,
                    "install its development files, or add the folder of %s.pc to PKG_CONFIG_PATH",
                    package->name);
    return false;
}

static void add_package(Job *job, const Foreign *package, ForeignCode *code) {
    if (!job->target->has_packages) {
        Diagnostic *error =
            report(diagnostics_of(job), package->span,
                   "a program for `%s` cannot use this machine's C packages", job->target->name);
        report_help(diagnostics_of(job), error,
                    "build the library into it instead: `extern source \"./file.c\";`");
    } else if (ask_pkg_config(job, package, "--cflags", &code->compile_flags)) {
        ask_pkg_config(job, package, "--libs", &code->link_flags);
    }
}

static void add_source(Job *job, const Foreign *foreign, ForeignCode *code) {
    const char *path = find_file(job, foreign);
    EACH (source, code->sources)
        if (same_file(source.path, path)) return;
    PUSH(job->arena, code->sources, ((ForeignSource){path, foreign->span}));
}

bool foreign_find(Job *job, ForeignCode *code) {
    EACH (foreign, job->compilation->program->foreign) {
        switch (foreign.kind) {
        case FOREIGN_HEADER:
            if (path_is_relative_to_file(foreign.name)) find_file(job, &foreign);
            break;
        case FOREIGN_SOURCE: add_source(job, &foreign, code); break;
        case FOREIGN_PACKAGE: add_package(job, &foreign, code); break;
        }
    }
    return job_is_sound(job);
}

static bool is_on_line(Span span, const char *path, int line) {
    return span.source && same_text(span.source->path, path) &&
           source_line(span.source, span.start) == line;
}

static bool is_extern(const Function *function) {
    return function->builtin && function->builtin->is_extern;
}

// Failing a declaration, the whole line: an `extern var` is named where it is used.
static Span span_on_line(const Program *program, const Source *source, int line) {
    EACH (foreign, program->foreign)
        if (is_on_line(foreign.span, source->path, line)) return foreign.span;
    EACH (function, program->functions)
        if (is_extern(function) && is_on_line(function->span, source->path, line))
            return function->span;
    if (line > source->line_starts.count) line = source->line_starts.count;
    const char *start = source->text + source->line_starts.items[line - 1];
    start += strspn(start, " \t");
    int offset = (int)(start - source->text);
    return (Span){source, offset, offset + (int)strcspn(start, "\r\n")};
}

// The emitter's #line directives make C's messages name SSC's files: "FILE:LINE:…", perhaps
// after "In file included from".
static Span span_named_by(const Job *job, const char *message) {
    const char *from = strstr(message, " from ");
    const char *places[] = {message, from ? from + strlen(" from ") : message};
    EACH (source, job->compilation->sources) {
        size_t length = strlen(source->path);
        for (int i = 0; i < COUNT_OF(places); i++)
            if (strncmp(places[i], source->path, length) == 0 && places[i][length] == ':') {
                int line = (int)strtol(places[i] + length + 1, NULL, 10);
                if (line > 0) return span_on_line(job->compilation->program, source, line);
            }
    }
    return (Span){0};
}

// `place` is the last place in SSC that a message named, which an error inside a header lacks.
static void explain_compiler_line(Job *job, const char *line, Span *place) {
    Span own = span_named_by(job, line);
    if (own.source) *place = own;
    const char *error = strstr(line, "error: ");
    if (!error || !in_users_code(*place)) return;
    const char *text = own.source ? error + strlen("error: ") : line;
    const char *option = strstr(text, " [-W");
    int length = option ? (int)(option - text) : (int)strlen(text);
    report(diagnostics_of(job), *place, "the C compiler rejects this: %.*s", length, text);
    *place = (Span){0};
}

static Span span_of_symbol(const Program *program, const char *name) {
    EACH (function, program->functions)
        if (is_extern(function) && same_text(function->builtin->c, name)) return function->span;
    bool is_ours = starts_with(name, "ssc_");
    return program->foreign.count && !is_ours ? program->foreign.items[0].span : (Span){0};
}

// The linkers of binutils say the first, and lld and mold the second.
static bool explain_linker_line(Job *job, const char *line) {
    static const char *const phrases[] = {"undefined reference to ", "undefined symbol: "};
    for (int i = 0; i < COUNT_OF(phrases); i++) {
        const char *name = strstr(line, phrases[i]);
        if (!name) continue;
        name += strlen(phrases[i]);
        name += strspn(name, "`'");
        name = arena_copy_text(job->arena, name, strcspn(name, "'"));
        Span span = span_of_symbol(job->compilation->program, name);
        if (!span.source) return true;
        Diagnostic *error =
            report(diagnostics_of(job), span, "no C source or library defines `%s`", name);
        report_help(diagnostics_of(job), error,
                    "name the one that does: `extern source \"./file.c\";` or "
                    "`extern package \"name\";`");
        return true;
    }
    return false;
}

bool calls_c(const Program *program) {
    EACH (function, program->functions)
        if (is_extern(function)) return true;
    return program->foreign.count > 0;
}

bool foreign_explain(Job *job, const char *messages) {
    if (!calls_c(job->compilation->program)) return false;
    char *rest = arena_copy_text(job->arena, messages, strlen(messages));
    Span place = {0};
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (!explain_linker_line(job, line)) explain_compiler_line(job, line, &place);
    return !job_is_sound(job);
}
