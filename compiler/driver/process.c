// A child gets a process group of its own, and writes to files in memory, so no pipe can fill up.
#include "driver/process.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

// Those that are ignored, as under nohup, stay without effect.
static sigset_t interrupts(void) {
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t set;
    sigemptyset(&set);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        struct sigaction action;
        sigaction(numbers[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&set, numbers[i]);
    }
    return set;
}

sigset_t hold_interrupts(void) {
    sigset_t set = interrupts(), before;
    sigaddset(&set, SIGCHLD);
    sigprocmask(SIG_BLOCK, &set, &before);
    return before;
}

void release_interrupts(const sigset_t *held) {
    sigprocmask(SIG_SETMASK, held, NULL);
}

static char **environment_with(Arena *arena, StringList settings) {
    StringList all = {0};
    add_list(arena, &all, settings);
    PUSH(arena, all, "LC_ALL=C");
    int own = all.count;
    for (char **entry = environ; *entry; entry++) {
        bool replaced = false;
        for (int i = 0; i < own; i++)
            replaced |= strncmp(*entry, all.items[i], strcspn(all.items[i], "=") + 1) == 0;
        if (!replaced) PUSH(arena, all, *entry);
    }
    return word_vector(arena, all);
}

// Returns an errno.
static int start(pid_t *child, char **command, char **environment, int output, int messages) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    int error = posix_spawnp(child, command[0], &actions, &attributes, command, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static Bytes take_captured(Arena *arena, int descriptor) {
    lseek(descriptor, 0, SEEK_SET);
    Bytes captured = read_descriptor(arena, descriptor, SIZE_MAX);
    close(descriptor);
    return captured.bytes ? captured : bytes_of_string("");
}

typedef struct {
    pid_t id;
    int output, messages;
    ProcessResult *result;
} Child;

typedef LIST(Child) ChildList;

static void collect(Arena *arena, Child child, int status) {
    ProcessResult *result = child.result;
    result->succeeded = !result->start_error && status == 0;
    result->output = take_captured(arena, child.output);
    result->messages = take_captured(arena, child.messages).bytes;
    if (WIFSIGNALED(status))
        result->messages =
            arena_format(arena, "%s%s\n", result->messages, strsignal(WTERMSIG(status)));
}

static void start_child(Arena *arena, ChildList *running, StringList command, char **environment,
                        ProcessResult *result) {
    Child child = {0, memfd_create("output", MFD_CLOEXEC), memfd_create("messages", MFD_CLOEXEC),
                   result};
    result->start_error = child.output < 0 || child.messages < 0
                              ? errno
                              : start(&child.id, word_vector(arena, command), environment,
                                      child.output, child.messages);
    if (result->start_error)
        collect(arena, child, 0);
    else
        PUSH(arena, *running, child);
}

static bool collect_any(Arena *arena, ChildList *running, int wait_options) {
    for (int i = 0, status = 0; i < running->count; i++) {
        if (waitpid(running->items[i].id, &status, wait_options) == 0) continue;
        collect(arena, running->items[i], status);
        running->items[i] = running->items[--running->count];
        return true;
    }
    return false;
}

// An interrupt ends each child's whole group, and is then left pending for release_interrupts.
// Returns false after one.
static bool wait_for_one(Arena *arena, ChildList *running) {
    sigset_t awaited = interrupts();
    sigaddset(&awaited, SIGCHLD);
    while (!collect_any(arena, running, WNOHANG)) {
        int number = sigwaitinfo(&awaited, NULL);
        if (number < 0 || number == SIGCHLD) continue;
        EACH (child, *running)
            kill(-child.id, SIGKILL);
        while (running->count)
            collect_any(arena, running, 0);
        raise(number);
        return false;
    }
    return true;
}

static int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

ProcessResult *process_run_all(Arena *arena, CommandList commands, StringList settings) {
    ProcessResult *results = NEW_ARRAY(arena, ProcessResult, commands.count);
    char **environment = environment_with(arena, settings);
    signal(SIGCHLD, SIG_DFL); // were it ignored, there would be no status to wait for
    sigset_t held = hold_interrupts();
    ChildList running = {0};
    int next = 0, cores = core_count();
    do {
        for (; next < commands.count && running.count < cores; next++)
            start_child(arena, &running, commands.items[next], environment, &results[next]);
    } while (running.count && wait_for_one(arena, &running));
    for (; next < commands.count; next++)
        results[next] = (ProcessResult){false, EINTR, bytes_of_string(""), ""};
    release_interrupts(&held);
    return results;
}

ProcessResult process_run(Arena *arena, StringList command, StringList settings) {
    return *process_run_all(arena, (CommandList){&command, 1, 1}, settings);
}

char **word_vector(Arena *arena, StringList words) {
    char **vector = NEW_ARRAY(arena, char *, words.count + 1);
    for (int i = 0; i < words.count; i++)
        vector[i] = (char *)words.items[i];
    return vector;
}

const char *find_command(Arena *arena, const char *name) {
    if (strchr(name, '/')) return name;
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        int length = (int)strcspn(folder, ":");
        const char *path = length ? arena_format(arena, "%.*s/%s", length, folder, name) : name;
        if (access(path, X_OK) == 0) return path;
        folder += length + (folder[length] == ':');
    }
    return name;
}

void add_words(Arena *arena, StringList *list, const char *const *words) {
    for (; *words; words++)
        PUSH(arena, *list, *words);
}

void add_list(Arena *arena, StringList *list, StringList more) {
    EACH (word, more)
        PUSH(arena, *list, word);
}

static const char *take_word(const char *text, Text *word) {
    for (char quote = 0; *text && (quote || !isspace((unsigned char)*text)); text++) {
        if (*text == quote) {
            quote = 0;
        } else if (!quote && (*text == '"' || *text == '\'')) {
            quote = *text;
        } else {
            bool escapes =
                *text == '\\' && text[1] && (!quote || (quote == '"' && strchr("\"\\$`", text[1])));
            text += escapes;
            text_append_bytes(word, text, 1);
        }
    }
    return text;
}

void add_split_words(Arena *arena, StringList *list, const char *text) {
    while (text && *(text += strspn(text, " \t\n\v\f\r"))) {
        Text word = {.arena = arena};
        text = take_word(text, &word);
        PUSH(arena, *list, text_string(&word));
    }
}
