// As much of a linked WebAssembly module as the pass for roots needs. The linker made it, so it is
// taken to be valid.
#pragma once

#include <stdint.h>

#include "base/list.h"
#include "base/table.h"
#include "base/text.h"

enum { WASM_I32 = 0x7f, WASM_I64 = 0x7e, WASM_F32 = 0x7d, WASM_F64 = 0x7c, WASM_NO_TYPE = 0x40 };

typedef struct {
    const uint8_t *at, *end;
} WasmBytes;

typedef struct {
    WasmBytes parameters, results; // a byte for each
} WasmType;

typedef struct {
    int type;
    WasmBytes import_name; // empty unless it is imported
    WasmBytes body;        // empty if it is
    bool is_in_table;      // so an indirect call may reach it
} WasmFunction;

typedef struct {
    LIST(WasmType) types;
    LIST(WasmFunction) functions;
    Table exports;                     // of int: the index of a function or a global
    WasmBytes before_code, after_code; // the other sections
} WasmModule;

WasmModule wasm_read_module(Arena *arena, WasmBytes bytes);

// The module, with a new body for each function that has one.
void wasm_write_module(Text *out, const WasmModule *module);

// Numbers are in LEB128. Of one that needs more than 32 bits, only those are given.
uint32_t wasm_read_number(WasmBytes *bytes);
void wasm_write_number(Text *out, uint32_t number);
void wasm_write_signed(Text *out, int32_t number);

static inline int wasm_length(WasmBytes bytes) {
    return (int)(bytes.end - bytes.at);
}

static inline void wasm_write_byte(Text *out, int byte) {
    text_append_bytes(out, &(char){(char)byte}, 1);
}

static inline void wasm_write_bytes(Text *out, WasmBytes bytes) {
    text_append_bytes(out, (const char *)bytes.at, (size_t)wasm_length(bytes));
}
