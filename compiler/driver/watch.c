// `ssc run --watch`: builds the program as a shared object after each save, and sends it to
// ssc-live, which owns the window and decides what state to keep (see runtime/reload).
//
// What an edit changed is built without optimization, to be seen at once. When the files have been
// quiet for a moment, a child process builds it again properly, and the host swaps that in
// unnoticed. An edit that leaves the C as it was, as most edits to shaders and to Floats do, is not
// built at all.
#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../runtime/reload/protocol.h"
#include "driver/commands.h"
#include "driver/embed.h"
#include "driver/home.h"
#include "driver/process.h"
#include "driver/toolchain.h"
#include "driver/watcher.h"
#include "live/fingerprint.h"

// Stamps are compared this often too, for what inotify cannot see, such as a network drive.
enum { QUIET_MILLISECONDS = 300 };

typedef struct {
    Arena *arena; // lasts for the whole session
    const Request *request;
    Watcher watcher;
    int socket;
    pid_t host, optimizer;

    Arena job_arena;
    Job *job;
    Fingerprint sent_code; // of the C of the shared object that the host has
    bool is_optimized;

    InputList used_files; // assets and C files: all that a change to means running setup again
    uint32_t file_changes;
    const char *foreign_sources, *foreign_library; // the paths of the one, built into the other
} Session;

// Ctrl-Z can cut a send short. If the host has gone, the main loop finds out.
static void send_bytes(const Session *session, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count =
            send(session->socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (count < 0) return;
        done += (size_t)count;
    }
}

static void send_message(const Session *session, SscMessageKind kind, StringList texts,
                         Bytes code) {
    Text joined = {.arena = session->job->arena};
    EACH (text, texts)
        text_append_bytes(&joined, text, strlen(text) + 1);
    SscMessage header = {kind, session->file_changes, joined.length, code.length};
    send_bytes(session, &header, sizeof header);
    send_bytes(session, joined.bytes, joined.length);
    send_bytes(session, code.bytes, code.length);
}

static void show_errors(const Session *session) {
    const char *errors = job_errors(session->job, false);
    send_message(session, SSC_MESSAGE_ERRORS, (StringList){&errors, 1, 1}, (Bytes){0});
    job_finish(session->job);
}

static const char *lasting(const Session *session, const char *text) {
    return arena_copy_text(session->arena, text, strlen(text));
}

// Notes the job's inputs from number `first` on.
static void note_used_files(Session *session, int first) {
    InputList inputs = session->job->inputs;
    for (int i = first; i < inputs.count; i++) {
        InputFile input = inputs.items[i];
        if (!has_input(session->used_files, input.path))
            PUSH(session->arena, session->used_files,
                 ((InputFile){lasting(session, input.path), lasting(session, input.stamp)}));
    }
}

// Looking inside models is slow, so it is done only for a new one. The host reports a missing asset
// when the program asks for it.
static void note_assets(Session *session) {
    Job *job = session->job;
    bool all_known = true;
    EACH (asset, job->compilation->program->assets)
        all_known = all_known && has_input(session->used_files, asset_path(job->arena, asset));
    if (all_known) return;
    find_assets(job);
    job->compilation->diagnostics.errors.count = 0;
    job->warnings = (Text){.arena = job->arena};
}

// The user's C is a library of its own, so that its static variables last as the program's do. It
// lives in memory, under a name that the linker and the host can both open.
static bool build_foreign_library(Session *session) {
    Job *job = session->job;
    BuildPlan plan;
    if (!plan_foreign_library(job, &plan)) return false;
    Text sources = {.arena = job->arena};
    EACH (source, plan.foreign.sources)
        text_format(&sources, "%s\n", source.path);
    if (!sources.length) {
        session->foreign_sources = session->foreign_library = NULL;
        return true;
    }
    if (session->foreign_sources && same_text(session->foreign_sources, sources.bytes)) return true;

    Bytes library = toolchain_build(job, &plan).binary;
    if (!library.bytes) return false;
    int descriptor = memfd_create("foreign", MFD_CLOEXEC);
    if (descriptor < 0 || !write_descriptor(descriptor, library))
        return job_fail(job, "cannot keep the compiled C: %s", strerror(errno));
    session->foreign_library = arena_format(session->arena, "/proc/%d/fd/%d", getpid(), descriptor);
    session->foreign_sources = lasting(session, sources.bytes);
    session->file_changes++;
    return true;
}

static Bytes build_module(const Session *session, bool optimized) {
    BuildPlan plan;
    if (!plan_module(session->job, &plan, optimized, session->foreign_library)) return (Bytes){0};
    return toolchain_build(session->job, &plan).binary;
}

static void send_program(const Session *session, SscMessageKind kind, Bytes code) {
    if (job_is_sound(session->job))
        send_message(session, kind, session->job->compilation->live_texts, code);
}

static void start_optimizing(Session *session) {
    session->optimizer = fork();
    if (session->optimizer != 0) return;
    signal(SIGTERM, SIG_DFL);
    Bytes module = build_module(session, true);
    cache_trim(session->job->arena);
    hold_interrupts(); // half a message would garble those that follow
    send_program(session, SSC_MESSAGE_OPTIMIZED, module);
    _exit(EXIT_SUCCESS);
}

static void stop_optimizing(Session *session) {
    int status = -1;
    if (session->optimizer > 0 && kill(session->optimizer, SIGTERM) == 0)
        waitpid(session->optimizer, &status, 0);
    session->optimizer = 0;
    session->is_optimized |= status == 0;
}

// #line directives only move with the source, and change no machine code.
static Fingerprint fingerprint_code(const Session *session) {
    Fingerprint sum = session->file_changes;
    EACH (unit, session->job->compilation->units) {
        char *rest = arena_copy_text(session->job->arena, unit, strlen(unit));
        for (const char *line; (line = strsep(&rest, "\n"));)
            if (!starts_with(line, "#line ")) sum = fingerprint_text(sum, line);
    }
    return sum;
}

// A file that has changed again may have been read half written. Another build will follow.
static void build_and_send(Session *session, bool optimized) {
    Fingerprint code = fingerprint_code(session);
    Bytes module = code == session->sent_code ? (Bytes){0} : build_module(session, optimized);
    if (any_changed(session->job->inputs)) return;
    if (module.bytes) {
        session->sent_code = code;
        session->is_optimized = optimized;
    }
    send_program(session, SSC_MESSAGE_PROGRAM, module);
}

static Job *start_next_job(Session *session) {
    stop_optimizing(session);
    if (any_changed(session->used_files)) {
        session->file_changes++;
        session->used_files.count = 0;
        session->foreign_sources = NULL;
    }
    arena_release(&session->job_arena);
    session->job_arena.out_of_memory = session->arena->out_of_memory;
    return job_start(
        &session->job_arena, session->request,
        (CompileOptions){.live = true, .split = splitting_to_run(&session->job_arena)});
}

static void rebuild(Session *session) {
    bool is_first = !session->job;
    Job *job = session->job = start_next_job(session);
    int source_count = job->inputs.count;
    watcher_add(session->watcher, job->inputs);
    if (job_is_sound(job) && build_foreign_library(session)) build_and_send(session, is_first);
    if (job_is_sound(job))
        note_assets(session);
    else
        show_errors(session);

    note_used_files(session, source_count);
    watcher_add(session->watcher, session->used_files);
    EACH (file, session->used_files)
        if (!has_input(job->inputs, file.path)) PUSH(job->arena, job->inputs, file);
}

// The host says only why it could not load a program. Returns false once it has ended.
static bool hear_host(Session *session) {
    SscMessage header;
    if (recv(session->socket, &header, sizeof header, MSG_WAITALL) != sizeof header) return false;
    char *reason = arena_allocate(session->job->arena, header.texts_length + 1);
    if (recv(session->socket, reason, header.texts_length, MSG_WAITALL) < 0) return false;
    if (!job_is_sound(session->job)) return true; // it is about an earlier edit
    if (!foreign_explain(session->job, reason))
        job_fail(session->job, "cannot load the program: %s", reason);
    session->sent_code = 0;
    stop_optimizing(session);
    show_errors(session);
    return true;
}

static void follow_files(Session *session) {
    rebuild(session);
    for (;;) {
        struct pollfd awaited[] = {{session->socket, POLLIN, 0},
                                   {session->watcher.events, POLLIN, 0}};
        poll(awaited, COUNT_OF(awaited), QUIET_MILLISECONDS);
        if (awaited[0].revents) {
            if (!hear_host(session)) return;
        } else if (watcher_saw_save(session->watcher, session->job->inputs) ||
                   (!awaited[1].revents && any_changed(session->job->inputs))) {
            rebuild(session);
        } else if (!session->is_optimized && !session->optimizer && job_is_sound(session->job)) {
            start_optimizing(session);
        }
    }
}

static bool start_host(Session *session) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
    session->socket = ends[0];
    session->host = fork();
    if (session->host == 0) {
        const char *host = path_join(session->arena, find_home(session->arena), "ssc-live");
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        setenv(SSC_LIVE_SOCKET, arena_format(session->arena, "%d", dup(ends[1])), true);
        execv(host, word_vector(session->arena, session->request->program_arguments));
        fprintf(stderr, "ssc: error: cannot run %s: %s\n", host, strerror(errno));
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    return session->host > 0;
}

static int exit_status_of(pid_t host) {
    int status = 0;
    waitpid(host, &status, 0);
    if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
    fprintf(stderr, "ssc: the program was ended by a signal: %s\n", strsignal(WTERMSIG(status)));
    return 128 + WTERMSIG(status);
}

int command_watch(Arena *arena, const Request *request) {
    Session session = {.arena = arena, .request = request, .watcher = watcher_open()};
    if (access(request->path, R_OK) != 0) return command_check(arena, request);
    if (!start_host(&session)) {
        fprintf(stderr, "ssc: error: cannot start the program: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    follow_files(&session);
    stop_optimizing(&session);
    arena_release(&session.job_arena);
    return exit_status_of(session.host);
}
