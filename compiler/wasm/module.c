// Sections are as in the WebAssembly Core Specification, 5.5.
#include "wasm/module.h"

#include <assert.h>

enum { HEADER_SIZE = 8 };
enum { TYPES = 1, IMPORTS, FUNCTIONS, EXPORTS = 7, ELEMENTS = 9, CODE };

uint32_t wasm_read_number(WasmBytes *bytes) {
    uint32_t number = 0;
    for (int shift = 0, more = 1; more; shift += 7) {
        if (shift < 32) number |= (uint32_t)(*bytes->at & 127) << shift;
        more = *bytes->at++ & 128;
    }
    return number;
}

void wasm_write_number(Text *out, uint32_t number) {
    for (; number > 127; number >>= 7)
        wasm_write_byte(out, (int)(number & 127) | 128);
    wasm_write_byte(out, (int)number);
}

void wasm_write_signed(Text *out, int32_t number) {
    for (; number > 63 || number < -64; number >>= 7)
        wasm_write_byte(out, (number & 127) | 128);
    wasm_write_byte(out, number & 127);
}

static WasmBytes read_sized(WasmBytes *bytes) {
    uint32_t size = wasm_read_number(bytes);
    bytes->at += size;
    return (WasmBytes){bytes->at - size, bytes->at};
}

static void read_type(Arena *arena, WasmModule *module, WasmBytes *bytes) {
    bytes->at++;
    WasmBytes parameters = read_sized(bytes);
    PUSH(arena, module->types, ((WasmType){parameters, read_sized(bytes)}));
}

// A program imports nothing but functions.
static void read_import(Arena *arena, WasmModule *module, WasmBytes *bytes) {
    read_sized(bytes);
    WasmBytes name = read_sized(bytes);
    bytes->at++;
    PUSH(arena, module->functions,
         ((WasmFunction){(int)wasm_read_number(bytes), .import_name = name}));
}

static void read_export(Arena *arena, WasmModule *module, WasmBytes *bytes) {
    WasmBytes name = read_sized(bytes);
    int *index =
        table_object(arena, &module->exports, name.at, (size_t)wasm_length(name), sizeof *index);
    bytes->at++;
    *index = (int)wasm_read_number(bytes);
}

// Each segment has a kind of 0, and `i32.const N; end` for its place.
static void read_elements(WasmModule *module, WasmBytes *bytes) {
    assert(module->functions.items);
    bytes->at += 2;
    wasm_read_number(bytes);
    bytes->at++;
    for (uint32_t left = wasm_read_number(bytes); left > 0; left--)
        module->functions.items[wasm_read_number(bytes)].is_in_table = true;
}

static void read_section(Arena *arena, WasmModule *module, int id, WasmBytes bytes) {
    for (int left = (int)wasm_read_number(&bytes); left > 0; left--) {
        switch (id) {
        case TYPES: read_type(arena, module, &bytes); break;
        case IMPORTS: read_import(arena, module, &bytes); break;
        case FUNCTIONS:
            PUSH(arena, module->functions, ((WasmFunction){.type = (int)wasm_read_number(&bytes)}));
            break;
        case EXPORTS: read_export(arena, module, &bytes); break;
        case ELEMENTS: read_elements(module, &bytes); break;
        case CODE:
            if (left > module->functions.count) return;
            module->functions.items[module->functions.count - left].body = read_sized(&bytes);
            break;
        default: return;
        }
    }
}

WasmModule wasm_read_module(Arena *arena, WasmBytes bytes) {
    WasmModule module = {0};
    for (WasmBytes rest = {bytes.at + HEADER_SIZE, bytes.end}; rest.at < rest.end;) {
        const uint8_t *start = rest.at++;
        read_section(arena, &module, *start, read_sized(&rest));
        if (*start != CODE) continue;
        module.before_code = (WasmBytes){bytes.at, start};
        module.after_code = rest;
    }
    return module;
}

void wasm_write_module(Text *out, const WasmModule *module) {
    Text code = {.arena = out->arena};
    uint32_t count = 0;
    EACH (function, module->functions)
        count += function.body.at != NULL;
    wasm_write_number(&code, count);
    EACH (function, module->functions) {
        if (!function.body.at) continue;
        wasm_write_number(&code, (uint32_t)wasm_length(function.body));
        wasm_write_bytes(&code, function.body);
    }
    wasm_write_bytes(out, module->before_code);
    wasm_write_byte(out, CODE);
    wasm_write_number(out, (uint32_t)code.length);
    text_append_bytes(out, code.bytes, code.length);
    wasm_write_bytes(out, module->after_code);
}
