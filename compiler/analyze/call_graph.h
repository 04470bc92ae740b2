// Who calls whom, in either form of the IR.
#pragma once

#include "ir/lowered.h"

typedef struct {
    Function *callee;
    bool in_loop;
} CallEdge;

typedef struct {
    LIST(CallEdge) calls;
    FunctionList callers; // one for each call
} CallNode;

typedef struct {
    Program *program;
    FunctionList functions; // with `any_value`
    CallNode *nodes;        // by id
    Function *any_value;    // is called by each IR_APPLY, and calls each function that is a value
    FunctionList frames;    // what `render` may be given, and the exports
} CallGraph;

CallGraph build_call_graph(Program *program, FunctionList functions);
CallGraph host_call_graph(const Lowered *lowered);
