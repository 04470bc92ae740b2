// Compiles a plan's sources on all cores, unless the cache has their objects.
#pragma once

#include "driver/cache.h"
#include "driver/plan.h"
#include "driver/process.h"

typedef struct {
    Job *job;
    const BuildPlan *plan;
    const char *folder; // for scratch files
    StringList objects;
    Product product;
    Table files_read; // the product's, as a set
} Build;

// Fills in `objects`. Returns false after an error.
bool make_objects(Build *build);

// Scratch files and repeats are left out.
void note_file_read(Build *build, const char *path);

StringList compiler_settings(const Build *build);

// Reports why the C compiler failed on generated code.
void report_compiler_failure(Job *job, const BuildPlan *plan, ProcessResult result);
