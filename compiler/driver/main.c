// The `ssc` command line. A table says what each command takes, and gives --help its text.
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/commands.h"
#include "driver/configuration.h"

typedef enum {
    TAKES_FILE = 1,
    TAKES_LEVEL = 2,
    TAKES_OUTPUT = 4, // and must have one
    TAKES_PROGRAM_OPTIONS = 8,
    TAKES_LIB = 16,
    TAKES_STDIO = 32, // which editors pass from habit, and changes nothing
    TAKES_IR = 64,    // in place of an output
    TAKES_TARGET = 128,
    TAKES_TARGET_ALONE = 256, // as its one word
} Takes;

typedef struct {
    const char *name, *synopsis, *summary;
    Takes takes;
    int (*run)(Arena *arena, const Request *request);
} Command;

static const Command commands[] = {
    {"run", "[-O0] [--watch | --profile] FILE [OPTIONS]", "compile (cached) and run",
     TAKES_FILE | TAKES_LEVEL | TAKES_TARGET | TAKES_PROGRAM_OPTIONS, command_run},
    {"build", "[-O0] [--profile] FILE -o EXE", "make an executable or a page",
     TAKES_FILE | TAKES_LEVEL | TAKES_TARGET | TAKES_OUTPUT, command_build},
    {"setup", "TARGET", "get what --target needs", TAKES_TARGET_ALONE, command_setup},
    {"emit", "[-O0] [--lib] FILE (-o DIR | --ir)", "write the C and GLSL, or the IR",
     TAKES_LIB | TAKES_IR | TAKES_FILE | TAKES_LEVEL | TAKES_OUTPUT, command_emit},
    {"check", "FILE", "report errors only", TAKES_FILE, command_check},
    {"explain", "[-O0] FILE", "what runs where, crosses and batches", TAKES_FILE | TAKES_LEVEL,
     command_explain},
    {"lsp", "", "serve an editor on standard input and output", TAKES_STDIO, command_lsp},
};

static const char options_help[] =
    "\n"
    "options:\n"
    "  -O0              translate literally: no placement, no batching\n"
    "  --watch          show each saved edit in the running program\n"
    "  --profile        when the program ends, show which lines its time went to\n"
    "  --target TARGET  run or build for " SHIPPING_TARGETS "; -o with .html or .exe implies it\n"
    "  --lib            emit a C file and a header for another program to call\n"
    "  --ir[=PASS]      with emit and no -o, print the IR after a pass, or after the last\n"
    "  -o, --output X   where build and emit write\n"
    "  --depfile FILE   with -o, also write a Make rule that names every input\n"
    "  -h, --help       show this; `ssc run FILE --help` shows the program options\n"
    "  --version        show the version\n"
    "\n"
    "environment: CC, CFLAGS, LDFLAGS, NO_COLOR, SSC_KITS, TMPDIR, XDG_CACHE_HOME\n";

static const struct option long_options[] = {
    {"output", required_argument, NULL, 'o'},
    {"depfile", required_argument, NULL, 'd'},
    {"target", required_argument, NULL, 't'},
    {"watch", no_argument, NULL, 'w'},
    {"lib", no_argument, NULL, 'l'},
    {"stdio", no_argument, NULL, 's'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'v'},
    {"ir", optional_argument, NULL, 'i'},
    {"profile", no_argument, NULL, 'p'},
    {0},
};

// Reading the command line gives an exit status, or this.
enum { PROCEED = -1 };

static int flush_output(void) {
    if (fflush(stdout) == 0) return EXIT_SUCCESS;
    fprintf(stderr, "ssc: error: cannot write the output: %s\n", strerror(errno));
    return EXIT_FAILURE;
}

static void list_commands(FILE *stream) {
    fputs("usage:\n", stream);
    for (int i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  ssc %s %-*s %s\n", commands[i].name, 46 - (int)strlen(commands[i].name),
                commands[i].synopsis, commands[i].summary);
}

static int show_help(void) {
    puts("ssc compiles one program for the CPU and the GPU.\n");
    list_commands(stdout);
    fputs(options_help, stdout);
    return flush_output();
}

static int show_version(void) {
    puts("ssc " SSC_VERSION);
    return flush_output();
}

__attribute__((format(printf, 2, 3))) static int wrong_usage(const Command *command,
                                                             const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("ssc: error: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    if (command)
        fprintf(stderr, "usage: ssc %s %s\n", command->name, command->synopsis);
    else
        list_commands(stderr);
    return EXIT_USAGE;
}

static int take_pass(const Command *command, Request *request) {
    char names[200] = "";
    for (int i = 0; pass_name(i); i++) {
        if (!optarg || same_text(optarg, pass_name(i))) request->ir_after = pass_name(i);
        snprintf(names + strlen(names), sizeof names - strlen(names), " %s", pass_name(i));
    }
    return request->ir_after
               ? PROCEED
               : wrong_usage(command, "there is no pass `%s`; they are:%s", optarg, names);
}

static int take_target(const Command *command, Request *request) {
    request->target = target_named(optarg);
    return request->target ? PROCEED
                           : wrong_usage(command, "there is no target `%s`; it may be %s", optarg,
                                         SHIPPING_TARGETS);
}

static int take_option(const Command *command, int letter, const char *word, Request *request) {
    if (letter == 'h') return show_help();
    if (letter == 'v') return show_version();
    if (letter == ':' || (optarg && !*optarg))
        return wrong_usage(command, "%s needs a value", word);

    if (letter == 1 && !request->path && command->takes & TAKES_FILE)
        request->path = optarg;
    else if ((letter == 't' && command->takes & TAKES_TARGET) ||
             (letter == 1 && !request->target && command->takes & TAKES_TARGET_ALONE))
        return take_target(command, request);
    else if (letter == 'O' && same_text(word, "-O0") && command->takes & TAKES_LEVEL)
        request->literal = true;
    else if (letter == 'w' && command->takes & TAKES_PROGRAM_OPTIONS)
        request->watch = true;
    else if (letter == 'p' && command->takes & TAKES_TARGET)
        request->profile = true;
    else if (letter == 'l' && command->takes & TAKES_LIB)
        request->as_library = true;
    else if (letter == 'i' && command->takes & TAKES_IR)
        return take_pass(command, request);
    else if (letter == 'o' && command->takes & TAKES_OUTPUT)
        request->output = optarg;
    else if (letter == 'd' && command->takes & TAKES_OUTPUT)
        request->depfile = optarg;
    else if (letter != 's' || !(command->takes & TAKES_STDIO))
        return wrong_usage(command, "`ssc %s` does not take `%s`%s", command->name, word,
                           command->takes & TAKES_PROGRAM_OPTIONS ? " before FILE" : "");
    return PROCEED;
}

static int settle_target(const Command *command, Request *request) {
    bool is_implied = request->output && command->takes & TAKES_TARGET;
    const BuildTarget *implied = is_implied ? target_of_output(request->output) : &native_target;
    if (!request->target && command->takes & TAKES_TARGET_ALONE)
        return wrong_usage(command, "TARGET is missing; it may be " SHIPPING_TARGETS);
    if (!request->target) request->target = implied;
    if (implied->name && implied != request->target)
        return wrong_usage(command, "a file that ends in %s is for `%s`, not `%s`",
                           implied->executable_suffix, implied->name, request->target->name);
    if (request->watch && request->target->name && !request->target->is_page)
        return wrong_usage(command, "--watch is for this machine and the web");
    if (request->profile && request->watch)
        return wrong_usage(command, "--profile times one version, so it does not go with --watch");
    if (request->profile && request->target->is_page)
        return wrong_usage(command,
                           "a page has no thread for --profile; use the browser's profiler");
    return PROCEED;
}

// `argv` starts at the command's name. getopt gives each word that is no option as letter 1.
static int read_request(Arena *arena, const Command *command, int argc, char **argv,
                        Request *request) {
    bool passes_on = command->takes & TAKES_PROGRAM_OPTIONS, options_ended = false;
    int status = PROCEED;
    while (status == PROCEED && optind < argc && !(passes_on && request->path)) {
        const char *word = argv[optind];
        int letter = 1;
        if (options_ended)
            optarg = argv[optind++];
        else
            letter = getopt_long(argc, argv, "-:hO::o:", long_options, NULL);
        options_ended |= letter == -1;
        if (letter != -1) status = take_option(command, letter, word, request);
    }
    if (status != PROCEED) return status;
    if (command->takes & TAKES_FILE && !request->path)
        return wrong_usage(command, "FILE is missing");
    if (request->ir_after && (request->output || request->depfile))
        return wrong_usage(command, "--ir prints, so it takes no -o or --depfile");
    if (command->takes & TAKES_OUTPUT && !request->output && !request->ir_after)
        return wrong_usage(command, "-o is missing");

    PUSH(arena, request->program_arguments, request->path);
    for (int i = optind; i < argc; i++)
        PUSH(arena, request->program_arguments, argv[i]);
    return settle_target(command, request);
}

static int dispatch(Arena *arena, int argc, char **argv) {
    if (argc < 1) return wrong_usage(NULL, "a command is missing");
    const char *name = argv[0];
    if (same_text(name, "--help") || same_text(name, "-h")) return show_help();
    if (same_text(name, "--version")) return show_version();
    for (int i = 0; i < COUNT_OF(commands); i++) {
        if (!same_text(name, commands[i].name)) continue;
        Request request = {0};
        int status = read_request(arena, &commands[i], argc, argv, &request);
        return status == PROCEED ? commands[i].run(arena, &request) : status;
    }
    return wrong_usage(NULL, "there is no command `%s`", name);
}

int main(int argc, char **argv) {
    jmp_buf out_of_memory;
    Arena arena = {.out_of_memory = &out_of_memory};
    if (setjmp(out_of_memory)) {
        fputs("ssc: error: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    int status = dispatch(&arena, argc - 1, argv + 1);
    arena_release(&arena);
    return status;
}
