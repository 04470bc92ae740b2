#pragma once

#include "check/infer.h"

typedef struct {
    const Node *node; // NULL if only the value is given
    Ir *value;        // NULL until it is checked
    Name name;
} Argument;

typedef struct {
    Name name;
    Span span;
    Context names;   // where the name is looked up
    SymbolList only; // takes the place of the lookup
    LIST(Argument) arguments;
    TypeList type_arguments;
    Type *expected;
    bool is_operator, is_macro, is_juxtaposed;
    bool is_implied; // the name is not written
} Call;

int parameter_index(const Symbol *symbol, const Call *call, int argument); // or -1
int argument_index(const Symbol *symbol, const Call *call, int parameter); // or -1
bool is_missing(const Symbol *symbol, const Call *call, int parameter);
Instance *instance_for(Checker *c, const Call *call, Symbol *symbol, bool may_take_element);
bool accepts_shape(const Symbol *symbol, const Call *call);
void infer_arguments(Checker *c, const Call *call, Inference *inference);
Type *lifted_parameter(Checker *c, const Instance *instance, int parameter, Type *argument);
int argument_cost(Checker *c, const Instance *instance, int parameter, Ir *value,
                  bool may_take_element);
SymbolList all_candidates(Checker *c, const Call *call);
Type *argument_hint(Checker *c, const Call *call, int argument, bool must_choose);
Instance *choose_overload(Checker *c, const Call *call); // reports, and gives NULL, if none fits
