// The process, its memory and its stack.
#pragma once

#include "ssc/program.h"

// For a process that is SSC's own: gives it all three standard streams, and as much of this stack
// as it may have.
void ssc_os_prepare_process(size_t stack_size);

// All of memory, if the system cannot tell.
SscStack ssc_os_thread_stack(void);

// The machine's memory, in bytes.
size_t ssc_os_memory_size(void);

// Makes malloc slow to give memory back to the system.
void ssc_os_keep_freed_memory(void);

// Different in every run, or 0 if the system has no such thing.
uint64_t ssc_os_random_seed(void);

// For a process that is SSC's own, before the collector starts: tells it where the program's
// variables are, and so to leave out those of the system, of which a GL driver alone has megabytes.
void ssc_os_prepare_collector(void);

// Shows a fault, which has gone to standard error, to someone who may not see that.
void ssc_os_show_fault(const char *message);

// For embedding: keeps the collector's library loaded after the code that brought it in has gone.
void ssc_os_pin_collector(void);
