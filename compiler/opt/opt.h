// The passes over the lowered IR, in the order in which they run. Each changes it in place, and
// leaves its effects up to date.
#pragma once

#include "ir/compilation.h"

// Makes calls of function values direct, where the function can be told. That changes
// which functions there are and which may recurse, so it replaces `lowered` and `analysis`.
void resolve_callees(Compilation *compilation);

// Makes one loop of a chain such as `fold(filter(map(…)))`. It replaces `lowered`.
void fuse_chains(Compilation *compilation);

// Keeps on the stack the short arrays that nothing uses after their block.
void keep_arrays_local(Compilation *compilation);

// Makes later rounds of a loop of draws store only what varies. Fills in `draw_loops`.
void find_runs(Compilation *compilation);

// Checks the bounds of `a[i]`, and notes that the GPU's copy is stale, once before a `for`.
void hoist_bounds_checks(Compilation *compilation);

// Follows each write to a steady variable that something relies on with an IR_CHANGED.
void announce_changes(Compilation *compilation);

// Gives inner functions the variables that they use, on the stack unless they may outlive it.
void convert_closures(Compilation *compilation);

// Cuts long blocks of the host into sections, for the C compiler's sake.
void cut_long_bodies(Compilation *compilation);

// Tells the C compiler what to copy in line, and what not to optimize.
void choose_inlining(Compilation *compilation);
