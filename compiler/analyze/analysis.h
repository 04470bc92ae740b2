// What analysis finds out about the checked IR. Effects are written on the IR itself.
#pragma once

#include "ir/ir.h"

enum { CANNOT_MOVE = -1 };

typedef struct {
    bool may_recurse;
    bool runs_in_frame;
    bool is_hot;     // may run many times in a frame
    bool may_repeat; // by a loop or recursion, in a frame or not
    bool runs_once;  // at most, in setup or in each frame
    int height;      // of the longest chain of calls below it, short of recursion
    int cost;        // of a call, as `move_cost` gives it
} FunctionFacts;

enum { SHORT_ARRAY = 32 }; // in elements: drivers unroll loops of up to this many rounds

// An array that nothing can resize.
typedef struct {
    int count;
    bool is_written;
    const Ir *literal; // an IR_ARRAY of literals that it always equals, if it is short; or NULL
} FixedArray;

typedef struct {
    Ir *initial;              // its value, if it is declared by IR_LET and never changes
    Ir *constant;             // the same as a literal, if that can be worked out
    Function *fixed_function; // the function that `initial` names, if it names one
    const FixedArray *array;  // that it always holds, if that has a fixed count
    VariableList indexed; // the arrays that it indexes, if it counts a loop that can be unrolled
    int uses;
    bool is_steady;              // it changes seldom, and only where that can be announced
    const Function *derived_for; // the quote for which `initial` is as good as steady
} VariableFacts;

typedef struct Analysis {
    Program *program;
    FunctionFacts *functions; // by id
    VariableFacts *variables;
    int function_count, variable_count;
} Analysis;

// A lowered function has the facts of its source. Nothing is known of what else was made later.
const FunctionFacts *function_facts(const Analysis *analysis, const Function *function);
const VariableFacts *variable_facts(const Analysis *analysis, const Variable *variable);

// Whether it is steady, and the same variable wherever it is named: a global or a built-in.
bool is_steady_everywhere(const Analysis *analysis, const Variable *variable);

// Whether it is steady as `function` names it. Another function's local may have many instances.
bool is_steady_in(const Analysis *analysis, const Variable *variable, const Function *function);

// What a node costs without its operands, in rough multiplications, or CANNOT_MOVE. What can move
// is pure, reads no variable that is not steady, and cannot fault or run for long.
int move_cost(const Analysis *analysis, const Ir *node);
