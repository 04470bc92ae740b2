// Running other programs, never through a shell, and surviving Ctrl-C long enough to clean up.
#pragma once

#include <signal.h>

#include "disk/files.h"

// Between these two, a signal that would end ssc waits, and only stops the running commands.
sigset_t hold_interrupts(void);
void release_interrupts(const sigset_t *held);

typedef struct {
    bool succeeded;
    int start_error; // the errno, if it could not be started
    Bytes output;
    const char *messages; // its standard error, and the signal that ended it, if one did
} ProcessResult;

// Runs a command to its end, with messages in English and `settings` ("NAME=value") added to its
// environment.
ProcessResult process_run(Arena *arena, StringList command, StringList settings);

// The same for several, as many at a time as there are cores. Gives a result for each.
typedef LIST(StringList) CommandList;
ProcessResult *process_run_all(Arena *arena, CommandList commands, StringList settings);

// The words as an argv.
char **word_vector(Arena *arena, StringList words);

// The file that a command's first word stands for, or the word itself if PATH has none.
const char *find_command(Arena *arena, const char *name);

#define ADD_WORDS(arena, list, ...) add_words(arena, list, (const char *[]){__VA_ARGS__, NULL})
void add_words(Arena *arena, StringList *list, const char *const *words);
void add_list(Arena *arena, StringList *list, StringList more);

// Adds the words of `text`, which may be NULL. Quotes and backslashes work as in a shell.
void add_split_words(Arena *arena, StringList *list, const char *text);
