// A function's body as a list of instructions.
#pragma once

#include "wasm/module.h"

// clang-format off
enum {
    OP_UNREACHABLE = 0x00, OP_BLOCK = 0x02, OP_LOOP, OP_IF, OP_ELSE, OP_END = 0x0b, OP_BR, OP_BR_IF,
    OP_BR_TABLE, OP_RETURN, OP_CALL, OP_CALL_INDIRECT, OP_SELECT = 0x1b, OP_LOCAL_GET = 0x20,
    OP_LOCAL_SET, OP_LOCAL_TEE, OP_GLOBAL_GET, OP_GLOBAL_SET, OP_I32_STORE = 0x36,
    OP_I32_CONST = 0x41, OP_I32_SUB = 0x6b,
};
// clang-format on

// A result that cannot be an address, or part of one. Its type does not matter.
enum { WASM_NUMBER = 1 };

typedef struct {
    WasmBytes bytes;
    uint8_t op;
    uint8_t result; // 0 for none, WASM_NUMBER, or a type; not set for `select` and `local.tee`
    int operands;
    int index; // the first immediate: a local, a label, a function, or the type of a call or block
} Instruction;

typedef struct {
    LIST(uint8_t) locals; // their types, with the parameters first
    int parameter_count;
    LIST(Instruction) instructions;
} WasmCode;

// Returns false at an instruction that clang uses only when asked to, as for vectors or exceptions.
bool wasm_read_code(Arena *arena, const WasmModule *module, const WasmFunction *function,
                    WasmCode *code);
