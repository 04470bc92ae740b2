// Lets the collector see WebAssembly's locals, which are not in memory.
//
// Each function that may collect gets a frame on a stack of roots, and copies there every value
// that may be an address and is needed after such a call. This works on the linked program, so it
// covers the runtime and the user's own C as well. runtime/os/web/collector.c is the other half.
#pragma once

#include "wasm/module.h"

// Writes the changed module. Returns false if it has an instruction that the pass does not know.
bool wasm_keep_roots(WasmBytes module, Text *out);
