// The commands of `ssc`. Each returns the exit status.
#pragma once

#include "driver/job.h"

int command_run(Arena *arena, const Request *request);
int command_watch(Arena *arena, const Request *request);
int command_build(Arena *arena, const Request *request);
int command_setup(Arena *arena, const Request *request);
int command_emit(Arena *arena, const Request *request);
int command_explain(Arena *arena, const Request *request);
int command_check(Arena *arena, const Request *request);
int command_lsp(Arena *arena, const Request *request);
