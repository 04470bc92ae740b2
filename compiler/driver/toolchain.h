// From generated C to machine code, by the user's C compiler.
#pragma once

#include "driver/cache.h"
#include "driver/plan.h"

// Works in a private temporary folder, which is gone afterwards, even after Ctrl-C.
Product toolchain_build(Job *job, const BuildPlan *plan);

CacheEntry executable_entry(const Job *job, const BuildPlan *plan);
