// The language server: LSP over a pair of streams, answered by the compiler library.
#pragma once

#include <stdio.h>

// Serves one client until it says `exit` or closes `in`, and returns the exit code.
// `library_folder` holds prelude.ssc, as in CompileOptions.
int lsp_serve(FILE *in, FILE *out, const char *library_folder);
