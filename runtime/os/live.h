// What only live reload needs: a stream to the process that started this one, and code that is
// loaded from memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Takes the stream that an environment variable names, and hides both from child processes. Gives
// -1 if there is none.
int ssc_os_take_stream(const char *variable);

bool ssc_os_stream_is_ready(int stream, bool wait);

// Waits for all the bytes. Returns false if the stream ends first.
bool ssc_os_receive(int stream, void *bytes, size_t size);

// It is no error if the other end has gone.
void ssc_os_send(int stream, const void *bytes, size_t size);

typedef struct {
    void *library;
    int file;
    uintptr_t start, size; // of all that is mapped
} SscLoadedCode;

// Loads a shared object, and gives the address of `symbol` in it. After a failure, gives NULL and
// sets `*problem`.
void *ssc_os_load_code(SscLoadedCode *code, const char *bytes, size_t size, const char *symbol,
                       const char **problem);
void ssc_os_unload_code(const SscLoadedCode *code);
