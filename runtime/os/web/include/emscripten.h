// Boehm GC is built as for Emscripten, from which it wants these. ../collector.c defines them.
#pragma once

void emscripten_scan_stack(void (*scan)(void *start, void *end));
void emscripten_scan_registers(void (*scan)(void *start, void *end));
