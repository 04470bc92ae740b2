// Opcodes are as in the WebAssembly Core Specification, 5.4.
#include "wasm/code.h"

enum { I32 = WASM_I32, I64 = WASM_I64, F32 = WASM_F32, F64 = WASM_F64, NUMBER = WASM_NUMBER };
enum { F32_CONST = 0x43, F64_CONST, PREFIX = 0xfc };

// An address may pass through a float, when it shares a union with one, but not through its
// arithmetic.
static const struct {
    uint16_t first, last; // 0x100 and more follow the prefix
    uint8_t immediates, operands, result;
} shapes[] = {
    {0x00, 0x01, 0, 0, 0},        // unreachable, nop
    {0x02, 0x03, 1, 0, 0},        // block, loop
    {0x04, 0x04, 1, 1, 0},        // if
    {0x05, 0x05, 0, 0, 0},        // else
    {0x0b, 0x0b, 0, 0, 0},        // end
    {0x0c, 0x0c, 1, 0, 0},        // br
    {0x0d, 0x0e, 1, 1, 0},        // br_if, br_table
    {0x0f, 0x0f, 0, 0, 0},        // return
    {0x10, 0x10, 1, 0, 0},        // call
    {0x11, 0x11, 2, 1, 0},        // call_indirect
    {0x1a, 0x1a, 0, 1, 0},        // drop
    {0x1b, 0x1b, 0, 3, 0},        // select
    {0x20, 0x20, 1, 0, 0},        // local.get
    {0x21, 0x22, 1, 1, 0},        // local.set, local.tee
    {0x23, 0x23, 1, 0, NUMBER},   // global.get, which is of a stack's pointer
    {0x24, 0x24, 1, 1, 0},        // global.set
    {0x28, 0x28, 2, 1, I32},      // whole loads
    {0x29, 0x29, 2, 1, I64},      //
    {0x2a, 0x2a, 2, 1, F32},      //
    {0x2b, 0x2b, 2, 1, F64},      //
    {0x2c, 0x33, 2, 1, NUMBER},   // loads of 8 and 16 bits
    {0x34, 0x35, 2, 1, I64},      // and of 32
    {0x36, 0x3e, 2, 2, 0},        // stores
    {0x3f, 0x3f, 1, 0, NUMBER},   // memory.size
    {0x40, 0x40, 1, 1, NUMBER},   // memory.grow
    {0x41, 0x42, 1, 0, NUMBER},   // constants
    {0x43, 0x44, 0, 0, NUMBER},   //
    {0x45, 0x45, 0, 1, NUMBER},   // comparisons
    {0x46, 0x4f, 0, 2, NUMBER},   //
    {0x50, 0x50, 0, 1, NUMBER},   //
    {0x51, 0x66, 0, 2, NUMBER},   //
    {0x67, 0x69, 0, 1, NUMBER},   // i32: counts of bits
    {0x6a, 0x6b, 0, 2, I32},      // add, sub
    {0x6c, 0x70, 0, 2, NUMBER},   // mul to rem
    {0x71, 0x73, 0, 2, I32},      // and, or, xor
    {0x74, 0x78, 0, 2, NUMBER},   // shifts
    {0x79, 0x7b, 0, 1, NUMBER},   // i64: likewise, but a shift may move an address
    {0x7c, 0x7d, 0, 2, I64},      //
    {0x7e, 0x82, 0, 2, NUMBER},   //
    {0x83, 0x8a, 0, 2, I64},      //
    {0x8b, 0x91, 0, 1, NUMBER},   // arithmetic of floats
    {0x92, 0x98, 0, 2, NUMBER},   //
    {0x99, 0x9f, 0, 1, NUMBER},   //
    {0xa0, 0xa6, 0, 2, NUMBER},   //
    {0xa7, 0xa7, 0, 1, I32},      // wrap
    {0xa8, 0xab, 0, 1, NUMBER},   // from floats
    {0xac, 0xad, 0, 1, I64},      // extend
    {0xae, 0xbb, 0, 1, NUMBER},   // from and to floats
    {0xbc, 0xbc, 0, 1, I32},      // reinterpret
    {0xbd, 0xbd, 0, 1, I64},      //
    {0xbe, 0xbe, 0, 1, F32},      //
    {0xbf, 0xbf, 0, 1, F64},      //
    {0xc0, 0xc3, 0, 1, NUMBER},   // extend 8 and 16 bits
    {0xc4, 0xc4, 0, 1, I64},      // and 32
    {0x100, 0x107, 0, 1, NUMBER}, // from floats, saturating
    {0x10a, 0x10a, 2, 3, 0},      // memory.copy
    {0x10b, 0x10b, 1, 3, 0},      // memory.fill
};

static void take_signature(Instruction *call, const WasmType *type) {
    call->operands += wasm_length(type->parameters);
    if (wasm_length(type->results)) call->result = *type->results.at;
}

static void finish_instruction(const WasmModule *module, const WasmCode *code, WasmBytes *bytes,
                               Instruction *it) {
    switch (it->op) {
    case F32_CONST: bytes->at += sizeof(float); break;
    case F64_CONST: bytes->at += sizeof(double); break;
    case OP_BR_TABLE:
        for (int i = 0; i <= it->index; i++)
            wasm_read_number(bytes);
        break;
    case OP_LOCAL_GET: it->result = code->locals.items[it->index]; break;
    case OP_CALL:
        take_signature(it, &module->types.items[module->functions.items[it->index].type]);
        break;
    case OP_CALL_INDIRECT: take_signature(it, &module->types.items[it->index]); break;
    default: break;
    }
    it->bytes.end = bytes->at;
}

static bool read_instruction(Arena *arena, const WasmModule *module, WasmBytes *bytes,
                             WasmCode *code) {
    Instruction it = {.bytes = *bytes, .op = *bytes->at};
    bytes->at++;
    uint32_t key = it.op == PREFIX ? 0x100 + wasm_read_number(bytes) : it.op;
    int row = 0;
    while (row < COUNT_OF(shapes) && shapes[row].last < key)
        row++;
    if (row == COUNT_OF(shapes) || key < shapes[row].first) return false;
    it.operands = shapes[row].operands;
    it.result = shapes[row].result;
    if (shapes[row].immediates > 0) it.index = (int)wasm_read_number(bytes);
    if (shapes[row].immediates > 1) wasm_read_number(bytes);
    finish_instruction(module, code, bytes, &it);
    PUSH(arena, code->instructions, it);
    return true;
}

bool wasm_read_code(Arena *arena, const WasmModule *module, const WasmFunction *function,
                    WasmCode *code) {
    WasmBytes parameters = module->types.items[function->type].parameters, bytes = function->body;
    *code = (WasmCode){.parameter_count = wasm_length(parameters)};
    for (; parameters.at < parameters.end; parameters.at++)
        PUSH(arena, code->locals, *parameters.at);
    for (uint32_t runs = wasm_read_number(&bytes); runs > 0; runs--, bytes.at++)
        for (uint32_t left = wasm_read_number(&bytes); left > 0; left--)
            PUSH(arena, code->locals, *bytes.at);
    while (bytes.at < bytes.end)
        if (!read_instruction(arena, module, &bytes, code)) return false;
    return true;
}
