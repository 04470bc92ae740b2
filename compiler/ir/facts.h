// What the steps after the checker learn about functions and variables, in the order they learn it.
#pragma once

#include "ir/ir.h"

typedef struct {
    Function *callee;
    bool in_loop;
} CallEdge;

typedef struct FunctionFacts {
    // Analysis.
    LIST(CallEdge) calls;
    FunctionList callers;
    unsigned effects;
    bool may_recurse;
    bool runs_in_frame;
    bool is_hot;     // may run many times in a frame
    bool may_repeat; // by a loop or recursion, in a frame or not
    int height;      // of the longest chain of calls below it, short of recursion
    int waiting;     // edges not yet peeled off, in the search for recursion

    // Placement.
    Ir *shader_body;   // the body as shaders run it, or NULL if that is `body`
    int move_cost;     // of a call that can run on the host instead; -1 if none can; 0 if not known
    bool reads_steady; // such a call also depends on steady variables
    enum { SMOOTHNESS_UNKNOWN, SMOOTH, STEPPED } smoothness;

    // Lowering, of a checked function.
    Function *on_host;

    // Lowering, of a lowered function.
    bool has_site;   // takes its caller's site, so that its faults name the user's code
    bool takes_refs; // its inout parameters are SscRefs, since their arrays may move or be sent
    bool is_reached; // from setup, an export or a shader's main function
    bool is_value;   // needs an entry that takes its captures as one pointer
    enum { INLINE_MAYBE, INLINE_ALWAYS, INLINE_NEVER, UNOPTIMIZED } inlining;
    VariableList captures; // the variables of other functions that it uses, as further parameters
    bool runs_seldom;      // no loop or recursion repeats it
    FunctionList sections; // that its long blocks were cut into, each before the one that calls it
    VariableList shared;   // the variables that its sections share
    bool lends_shared;     // pointers to those may pass from one section to another

    // Emission.
    const char *emitted_name;
} FunctionFacts;

typedef struct VariableFacts {
    // Analysis.
    Ir *initial;              // its value, if it is declared by IR_LET and never changes
    Ir *constant;             // the same as a literal, if that can be worked out
    Function *fixed_function; // the function that `initial` names, if it names one
    int uses;
    bool is_restless; // may change many times in a frame, or without the compiler seeing it
    const Function *derived_for; // the quote for which `initial` is as good as steady

    // Placement, of a shader's own variable.
    Ir *placed; // `initial`, as shaders run it, if it is the same for a whole draw
    int unseen_uses;

    // Lowering.
    const Variable *loop; // the index of the loop that it was last seen to be declared in
    Function *home;       // the lowered function that declares it
    bool feeds_steady;    // see rely_on_steady
    bool is_static;       // keeps a steady value from one bind to the next
    bool is_read;
    bool escapes;  // the function value in it may outlive the call that passed it
    bool is_boxed; // lives on the heap, for a closure that escapes

    // Emission.
    const char *emitted_name;
    const void *named_in; // the scope in which that name holds
    bool is_in_locals;    // the function being written shares it between its sections
} VariableFacts;
