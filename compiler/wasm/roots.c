// The stack of roots grows down. A function takes its frame from below the global `ssc_roots`, and
// sets that to its frame before each call that may collect. So nothing is undone on the way out,
// and a longjmp needs no care.
#include "wasm/roots.h"

#include "wasm/keep.h"

enum { TYPE_COUNT = 4, WIDEST = 8 }; // the four types are numbered down from WASM_I32

typedef LIST(int) Callers;

// Nodes of the call graph are the functions, and then the types of indirect calls.
typedef struct {
    Arena *arena;
    WasmModule module;
    bool *collects;
    int roots; // the global
} Pass;

// The node that a call goes to, or -1. One that never returns has no value left to keep.
static int callee_of(const Pass *pass, const Instruction *it) {
    if ((it->op != OP_CALL && it->op != OP_CALL_INDIRECT) || it[1].op == OP_UNREACHABLE) return -1;
    return it->op == OP_CALL ? it->index : pass->module.functions.count + it->index;
}

static bool note_calls(const Pass *pass, int caller, Callers *callers) {
    const WasmFunction *function = &pass->module.functions.items[caller];
    if (function->is_in_table)
        PUSH(pass->arena, callers[caller], pass->module.functions.count + function->type);
    if (!function->body.at) return true;
    Arena scratch = {.out_of_memory = pass->arena->out_of_memory};
    WasmCode code;
    bool is_known = wasm_read_code(&scratch, &pass->module, function, &code);
    for (int at = 0; is_known && at < code.instructions.count; at++) {
        int callee = callee_of(pass, &code.instructions.items[at]);
        if (callee >= 0) PUSH(pass->arena, callers[callee], caller);
    }
    arena_release(&scratch);
    return is_known;
}

// For setjmp, clang makes calls by way of the page.
static bool calls_back(const WasmFunction *function) {
    static const char prefix[] = "invoke_";
    return wasm_length(function->import_name) >= (int)strlen(prefix) &&
           memcmp(function->import_name.at, prefix, strlen(prefix)) == 0;
}

static bool find_what_collects(Pass *pass, int scanner) {
    int count = pass->module.functions.count + pass->module.types.count;
    Callers *callers = NEW_ARRAY(pass->arena, Callers, count), reached = {0};
    for (int i = 0; i < pass->module.functions.count; i++) {
        if (!note_calls(pass, i, callers)) return false;
        if (i == scanner || calls_back(&pass->module.functions.items[i]))
            PUSH(pass->arena, reached, i);
    }
    pass->collects = NEW_ARRAY(pass->arena, bool, count);
    EACH (node, reached) {
        if (pass->collects[node]) continue;
        pass->collects[node] = true;
        EACH (caller, callers[node])
            PUSH(pass->arena, reached, caller);
    }
    return true;
}

// A function gains a local for its frame, and then a spare one of each type.
typedef struct {
    const WasmCode *code;
    Text text;
    int *slots; // 1 more than each place in the frame: for the locals, and then for the operands
    int size;
} Frame;

static void write_op(Text *out, int op, int index) {
    wasm_write_byte(out, op);
    wasm_write_number(out, (uint32_t)index);
}

static void write_store(Frame *frame, int local, int type, int slot) {
    enum { WORD_ALIGNED = 2 };
    if (!frame->slots[slot]) {
        frame->slots[slot] = frame->size + 1;
        frame->size += slot == local && (type == WASM_I32 || type == WASM_F32) ? 4 : WIDEST;
    }
    write_op(&frame->text, OP_LOCAL_GET, frame->code->locals.count);
    write_op(&frame->text, OP_LOCAL_GET, local);
    write_op(&frame->text, OP_I32_STORE + WASM_I32 - type, WORD_ALIGNED);
    wasm_write_number(&frame->text, (uint32_t)frame->slots[slot] - 1);
}

static void keep_local(Frame *frame, int local) {
    write_store(frame, local, frame->code->locals.items[local], local);
}

static void keep_result(Frame *frame, Keeping keeping) {
    int first_spare = frame->code->locals.count + 1;
    int spare = first_spare + WASM_I32 - keeping.kept_type;
    write_op(&frame->text, OP_LOCAL_TEE, spare);
    write_store(frame, spare, keeping.kept_type, first_spare + TYPE_COUNT + keeping.kept_depth);
}

static void write_instructions(const Pass *pass, Frame *frame, const Keeping *keeping) {
    for (int at = 0; at < frame->code->instructions.count; at++) {
        const Instruction *it = &frame->code->instructions.items[at];
        if (keeping[at].collects) {
            write_op(&frame->text, OP_LOCAL_GET, frame->code->locals.count);
            write_op(&frame->text, OP_GLOBAL_SET, pass->roots);
        }
        wasm_write_bytes(&frame->text, it->bytes);
        if (keeping[at].keeps_local) keep_local(frame, it->index);
        if (keeping[at].kept_type) keep_result(frame, keeping[at]);
    }
}

static void write_start(const Pass *pass, const Frame *frame, WasmBytes body, Text *out) {
    wasm_write_number(out, wasm_read_number(&body) + TYPE_COUNT);
    wasm_write_bytes(out, (WasmBytes){body.at, frame->code->instructions.items[0].bytes.at});
    for (int i = 0; i < TYPE_COUNT; i++) {
        wasm_write_number(out, i == 0 ? 2 : 1);
        wasm_write_byte(out, WASM_I32 - i);
    }
    write_op(out, OP_GLOBAL_GET, pass->roots);
    wasm_write_byte(out, OP_I32_CONST);
    wasm_write_signed(out, frame->size);
    wasm_write_byte(out, OP_I32_SUB);
    write_op(out, OP_LOCAL_SET, frame->code->locals.count);
}

static void add_frame(const Pass *pass, Arena *scratch, WasmFunction *function) {
    WasmCode code;
    wasm_read_code(scratch, &pass->module, function, &code);
    Keeping *keeping = NEW_ARRAY(scratch, Keeping, code.instructions.count);
    for (int at = 0; at < code.instructions.count; at++) {
        int callee = callee_of(pass, &code.instructions.items[at]);
        keeping[at].collects = callee >= 0 && pass->collects[callee];
    }
    const bool *parameters = find_what_to_keep(scratch, &code, keeping);

    int slot_count = code.locals.count + 1 + TYPE_COUNT + code.instructions.count;
    Frame frame = {&code, {.arena = scratch}, NEW_ARRAY(scratch, int, slot_count), 0};
    for (int i = 0; i < code.parameter_count; i++)
        if (parameters[i]) keep_local(&frame, i);
    write_instructions(pass, &frame, keeping);

    Text body = {.arena = pass->arena};
    write_start(pass, &frame, function->body, &body);
    text_append_bytes(&body, frame.text.bytes, frame.text.length);
    function->body = (WasmBytes){(uint8_t *)body.bytes, (uint8_t *)body.bytes + body.length};
}

bool wasm_keep_roots(WasmBytes module, Text *out) {
    Pass pass = {out->arena, wasm_read_module(out->arena, module), NULL, 0};
    const int *roots = table_get(&pass.module.exports, "ssc_roots");
    const int *scanner = table_get(&pass.module.exports, "ssc_newest_root");
    if (!roots || !scanner || !find_what_collects(&pass, *scanner)) return false;
    pass.roots = *roots;
    for (int i = 0; i < pass.module.functions.count; i++) {
        if (!pass.collects[i] || !pass.module.functions.items[i].body.at) continue;
        Arena scratch = {.out_of_memory = pass.arena->out_of_memory};
        add_frame(&pass, &scratch, &pass.module.functions.items[i]);
        arena_release(&scratch);
    }
    wasm_write_module(out, &pass.module);
    return true;
}
