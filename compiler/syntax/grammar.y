// The grammar, for Lemon. It has no conflicts, and each action is one call into build.h.
//
// The tokens have been through context.c, which tells apart those that are spelled alike:
// PAREN and CALL, ESCAPE and INDEX, BRACE and TYPE_BRACE, QUOTE and LESS, QUOTE_END and GREATER.

%include {
#include "syntax/automaton.h"

#define NDEBUG // no tracing, which would be global state
#define YYNOERRORRECOVERY
#define Grammar_ENGINEALWAYSONSTACK
#define NONE ((NodeList){0})
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
}

%name Grammar
%token_prefix TOKEN_
%token_type {Token}
%default_type {Node *}
%extra_context {Builder *b}
%stack_size 10000 // room for MAX_TREE_DEPTH levels of the longest rule
%stack_overflow { build_too_deep(b, b->last_token); }

// Reserved words come first, led by those that start a declaration: context.c relies on it.
%token VAR DEF TYPE ENUM IMPORT EXTERN PRIVATE EXPORT BUILTIN.
%token IF ELSE WHILE FOR IN MATCH FUN RETURN BREAK CONTINUE DISCARD INOUT RENDER VERTEX FRAGMENT
    COMPUTE.
%token NAME.
// No rule takes these. ERROR stands in for a term or type that was missing or malformed.
%token BAD_CHARACTER BAD_NUMBER UNCLOSED_STRING.

%token_class open_paren PAREN|CALL.
%token_class open_brace BRACE|TYPE_BRACE.

// From loosest to tightest.
%nonassoc ARGUMENT.
%nonassoc IF.
%nonassoc ELSE.
%right ARROW WHILE FOR RETURN.
%right EQUALS UPDATE.
%left RANGE.
%left OR.
%left AND.
%left COMPARE LESS GREATER.
%left BAR.
%left CARET.
%left AMPERSAND.
%left SHIFT.
%left PLUS MINUS.
%left STAR DIVIDE.
%right TILDE.

file ::= statements(S) END. { b->statements = S; }

// ---- Statements

%type statements {NodeList}
statements(R) ::= .                                 { R = NONE; }
statements(R) ::= statement(S).                     { R = append(b, NONE, S); }
statements    ::= statements SEMICOLON.
statements(R) ::= statements(L) SEMICOLON statement(S). { R = append(b, L, S); }

statement    ::= value.
statement    ::= declaration.
statement(R) ::= PRIVATE|EXPORT(K) declaration(D).  { R = build_visibility(b, &K, D); }
statement(R) ::= IMPORT(K) string(S).               { R = build_import(b, &K, S); }
statement(R) ::= EXTERN(K) NAME(N) string(S).       { R = build_extern_directive(b, &K, &N, S); }
statement(R) ::= EXTERN(K) name COLON type(T) c_name. { R = refuse_javascript(b, &K, T); }

// Here a tuple needs no brackets of its own, so `(a, b)` is a block of one tuple.
value    ::= expression.
value(R) ::= tuple(L) optional_comma.               { R = build_tuple(b, L); }

%type tuple {NodeList}
tuple(R) ::= expression(A) COMMA expression(B).     { R = append(b, append(b, NONE, A), B); }
tuple(R) ::= tuple(L) COMMA expression(E).          { R = append(b, L, E); }

optional_comma ::= .
optional_comma ::= COMMA.

// ---- Declarations

declaration(R) ::= VAR(K) name(N) annotation(T) EQUALS value(V).
    { R = build_var(b, &K, N, T, V); }
declaration(R) ::= VAR(K) block(P) annotation(T) EQUALS value(V).
    { R = build_var_pattern(b, &K, P, T, V); }
declaration(R) ::= DEF(K) signature(S) statement(B).
    { R = build_def(b, &K, S, NULL, B); }
declaration(R) ::= DEF(K) signature(S) annotation(T) EQUALS statement(B).
    { R = build_def(b, &K, S, T, B); }
declaration(R) ::= TYPE(K) NAME(N) type_parameters(P) EQUALS type(T).
    { R = build_alias(b, &K, &N, P, T); }
declaration(R) ::= TYPE(K) NAME(N) type_parameters(P) EQUALS BRACE record_fields(F) BRACE_END(Z).
    { R = build_members(b, NODE_RECORD, &K, &N, P, F, &Z); }
declaration(R) ::= ENUM(K) NAME(N) type_parameters(P) BRACE variants(V) optional_comma BRACE_END(Z).
    { R = build_members(b, NODE_ENUM, &K, &N, P, V, &Z); }

declaration(R) ::= EXTERN(X) DEF signature(S) annotation(T) c_name(C).
    { R = as_extern(build_def(b, &X, S, T, C)); }
declaration(R) ::= EXTERN(X) VAR name(N) COLON type(T) c_name(C).
    { R = as_extern(build_var(b, &X, N, T, C)); }
declaration(R) ::= EXTERN(X) TYPE NAME(N) c_name(C).
    { R = as_extern(build_opaque_type(b, &X, &N, C)); }
declaration(R) ::= EXTERN(X) TYPE NAME(N) EQUALS BRACE fields(F) BRACE_END(Z).
    { R = as_extern(build_members(b, NODE_RECORD, &X, &N, NONE, F, &Z)); }

declaration(R) ::= BUILTIN(K) signature(S) annotation(T) keys(Y).
    { R = as_builtin(build_def(b, &K, S, T, NULL), Y); }
declaration(R) ::= BUILTIN(K) signature(S) annotation(T) keys(Y) EQUALS statement(B).
    { R = as_builtin(build_def(b, &K, S, T, B), Y); }
declaration(R) ::= BUILTIN(K) VAR name(N) COLON type(T) keys(Y).
    { R = as_builtin(build_var(b, &K, N, T, NULL), Y); }
declaration(R) ::= BUILTIN(K) TYPE NAME(N) keys(Y).
    { R = as_builtin(build_opaque_type(b, &K, &N, NULL), Y); }

%type name {Name}
name(R) ::= NAME(N).                                { R = name_of(b, &N); }
name(R) ::= OPERATOR_NAME(N).                       { R = name_of(b, &N); }
name(R) ::= name(A) DOT NAME(N).                    { R = dotted_name(b, A, &N); }

signature(R) ::= name(N) type_parameters(P) open_paren fields(F) PAREN_END(Z).
    { R = build_signature(b, N, P, F, &Z); }

annotation(R) ::= .                                 { R = NULL; }
annotation(R) ::= COLON type(T).                    { R = T; }

c_name(R) ::= .                                     { R = NULL; }
c_name(R) ::= EQUALS string(S).                     { R = S; }

%type type_parameters {NodeList}
%type type_parameter_list {NodeList}
%type bounds {NodeList}
type_parameters(R) ::= .                            { R = NONE; }
type_parameters(R) ::= TYPE_BRACE type_parameter_list(L) optional_comma BRACE_END. { R = L; }
type_parameter_list(R) ::= type_parameter(P).       { R = append(b, NONE, P); }
type_parameter_list(R) ::= type_parameter_list(L) COMMA type_parameter(P). { R = append(b, L, P); }
type_parameter(R) ::= NAME(N).                      { R = build_type_parameter(b, &N, NONE); }
type_parameter(R) ::= NAME(N) COLON bounds(L).      { R = build_type_parameter(b, &N, L); }
bounds(R) ::= single_type(T).                       { R = append(b, NONE, T); }
bounds(R) ::= bounds(L) BAR single_type(T).         { R = append(b, L, T); }

%type fields {NodeList}
%type field_list {NodeList}
fields(R) ::= .                                     { R = NONE; }
fields    ::= field_list optional_comma.
field_list(R) ::= field(F).                         { R = append(b, NONE, F); }
field_list(R) ::= field_list(L) COMMA field(F).     { R = append(b, L, F); }
field(R) ::= NAME(N) COLON type(T) default(D).      { R = build_field(b, &N, T, D); }
field(R) ::= NAME(N) COLON INOUT type(T).           { R = as_inout(build_field(b, &N, T, NULL)); }
default(R) ::= .                                    { R = NULL; }
default(R) ::= EQUALS expression(E).                { R = E; }

%type record_fields {NodeList}
%type record_field_list {NodeList}
record_fields(R) ::= .                              { R = NONE; }
record_fields    ::= record_field_list optional_comma.
record_field_list(R) ::= record_field(F).           { R = append(b, NONE, F); }
record_field_list(R) ::= record_field_list(L) COMMA record_field(F). { R = append(b, L, F); }
record_field    ::= field.
record_field(R) ::= PRIVATE(K) field(F).            { R = as_private(b, &K, F); }

%type variants {NodeList}
variants(R) ::= variant(V).                         { R = append(b, NONE, V); }
variants(R) ::= variants(L) COMMA variant(V).       { R = append(b, L, V); }
variant(R) ::= NAME(N).                             { R = build_variant(b, &N, NONE, &N); }
variant(R) ::= NAME(N) open_paren fields(F) PAREN_END(Z). { R = build_variant(b, &N, F, &Z); }

%type keys {NodeList}
%type key_list {NodeList}
keys(R) ::= BRACE key_list(L) optional_comma BRACE_END. { R = L; }
key_list(R) ::= key(K).                             { R = append(b, NONE, K); }
key_list(R) ::= key_list(L) COMMA key(K).           { R = append(b, L, K); }
key(R) ::= NAME(N).                                 { R = build_named(b, &N, NULL); }
key(R) ::= NAME(N) COLON string(S).                 { R = build_named(b, &N, S); }

// ---- Expressions

expression    ::= term.
expression(R) ::= term(F) terms(A).                 { R = build_juxtaposition(b, F, A); }
expression(R) ::= MACRO(M) terms(A).                { R = build_macro(b, &M, A, NULL); }
expression(R) ::= MACRO(M) CALL arguments(A) PAREN_END(Z). { R = build_macro(b, &M, A, &Z); }
expression(R) ::= MINUS|PLUS|TILDE(O) expression(E). [TILDE] { R = build_unary(b, &O, E); }

expression(R) ::= expression(A) STAR|DIVIDE(O) expression(B). { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) PLUS|MINUS(O) expression(B).  { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) SHIFT(O) expression(B).       { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) AMPERSAND(O) expression(B).   { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) CARET(O) expression(B).       { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) BAR(O) expression(B).         { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) COMPARE|LESS|GREATER(O) expression(B).
                                                              { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) AND(O) expression(B).         { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) OR(O) expression(B).          { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) RANGE(O) expression(B).       { R = build_binary(b, A, &O, B); }
expression(R) ::= expression(A) EQUALS|UPDATE(O) expression(B). { R = build_assign(b, A, &O, B); }

// `if c f x` has two branches, as IF outranks ARGUMENT, unless an `else` shows `f x` to be a call.
expression(R) ::= IF(K) term(C) expression(A).      { R = build_if(b, &K, C, A, NULL); }
expression(R) ::= IF(K) term(C) expression(A) ELSE expression(B). [ELSE]
    { R = build_if(b, &K, C, A, B); }
expression(R) ::= IF(K) term(C) term(A) term(B).    { R = build_juxtaposed_if(b, &K, C, A, B); }
expression(R) ::= IF(K) term(C) term(F) term(X) ELSE expression(B). [ELSE]
    { R = build_if(b, &K, C, build_juxtaposition(b, F, append(b, NONE, X)), B); }

expression(R) ::= WHILE(K) term(C) expression(B).   { R = build_loop(b, &K, NULL, C, B); }
expression(R) ::= FOR(K) PAREN term(P) IN expression(S) PAREN_END expression(B).
    { R = build_loop(b, &K, P, S, B); }
expression(R) ::= MATCH(K) term(S) BRACE arms(A) optional_arm_end BRACE_END(Z).
    { R = build_match(b, &K, S, A, &Z); }
expression(R) ::= BREAK(K).                         { R = build_form(b, NODE_BREAK, &K, NULL); }
expression(R) ::= CONTINUE(K).                      { R = build_form(b, NODE_CONTINUE, &K, NULL); }
expression(R) ::= DISCARD(K).                       { R = build_form(b, NODE_DISCARD, &K, NULL); }
expression(R) ::= RETURN(K).                        { R = build_form(b, NODE_RETURN, &K, NULL); }
expression(R) ::= RETURN(K) expression(E).          { R = build_form(b, NODE_RETURN, &K, E); }
expression(R) ::= RENDER(K) term(T).                { R = build_form(b, NODE_RENDER, &K, T); }
expression(R) ::= VERTEX(K) quote(Q).               { R = build_form(b, NODE_VERTEX, &K, Q); }
expression(R) ::= FRAGMENT(K) quote(Q).             { R = build_form(b, NODE_FRAGMENT, &K, Q); }
expression(R) ::= COMPUTE(K) quote(Q).              { R = build_form(b, NODE_COMPUTE, &K, Q); }
expression(R) ::= FUN(K) fun_parameters(P) ARROW expression(B). { R = build_fun(b, &K, P, B); }

%type terms {NodeList}
terms(R) ::= term(T). [ARGUMENT]                    { R = append(b, NONE, T); }
terms(R) ::= terms(L) term(T).                      { R = append(b, L, T); }

%type arms {NodeList}
arms(R) ::= arm(A).                                 { R = append(b, NONE, A); }
arms(R) ::= arms(L) COMMA|SEMICOLON arm(A).         { R = append(b, L, A); }
arm(R) ::= expression(P) ARROW expression(B).       { R = build_arm(b, P, B); }
optional_arm_end ::= .
optional_arm_end ::= COMMA|SEMICOLON.

%type fun_parameters {NodeList}
%type bare_parameters {NodeList}
%type listed_parameters {NodeList}
fun_parameters    ::= bare_parameters.
fun_parameters(R) ::= PAREN PAREN_END.              { R = NONE; }
fun_parameters(R) ::= PAREN listed_parameters(L) optional_comma PAREN_END. { R = L; }
bare_parameters(R) ::= .                            { R = NONE; }
bare_parameters(R) ::= bare_parameters(L) NAME(N). { R = append_bare_word(b, L, &N); }
bare_parameters(R) ::= bare_parameters(L) QUESTION(N). { R = append_bare_word(b, L, &N); }
bare_parameters(R) ::= bare_parameters(L) NAME(N) COLON type_term(T).
    { R = append(b, L, build_field(b, &N, build_applied_type(b, append_type(b, NONE, T)), NULL)); }
listed_parameters(R) ::= listed_parameter(P).       { R = append(b, NONE, P); }
listed_parameters(R) ::= listed_parameters(L) COMMA listed_parameter(P). { R = append(b, L, P); }
listed_parameter    ::= field.
listed_parameter(R) ::= NAME(N).                    { R = build_field(b, &N, NULL, NULL); }

// ---- Terms: what can be an argument without brackets

term    ::= primary.
term(R) ::= BANG(O) term(T).                        { R = build_unary(b, &O, T); }

primary    ::= block.
primary    ::= quote.
primary    ::= string.
primary(R) ::= INT(T).                              { R = build_int(b, &T); }
primary(R) ::= FLOAT(T).                            { R = build_float(b, &T); }
primary(R) ::= BOOL(T).                             { R = build_bool(b, &T); }
primary(R) ::= NAME(T).                             { R = build_name(b, &T); }
primary(R) ::= OPERATOR_NAME(T).                    { R = build_name(b, &T); }
primary(R) ::= ERROR(T).                            { R = build_error(b, &T); }
primary(R) ::= ESCAPE(A) statements(S) SQUARE_END(Z). { R = build_escape(b, &A, S, &Z); }
primary(R) ::= primary(P) DOT NAME(N).              { R = build_member(b, P, &N); }
primary(R) ::= primary(P) PART(N).                  { R = build_part(b, P, &N); }
primary(R) ::= primary(P) INDEX expression(I) SQUARE_END(Z). { R = build_index(b, P, I, &Z); }
primary(R) ::= primary(F) CALL arguments(A) PAREN_END(Z). { R = build_call(b, F, NONE, A, &Z); }
primary(R) ::= primary(F) TYPE_BRACE types(T) optional_comma BRACE_END
               CALL arguments(A) PAREN_END(Z).      { R = build_call(b, F, T, A, &Z); }

block(R)  ::= PAREN(A) statements(S) PAREN_END(Z).  { R = build_block(b, &A, S, &Z); }
quote(R)  ::= QUOTE(A) statements(S) QUOTE_END(Z).  { R = build_quote(b, &A, S, &Z); }
string(R) ::= STRING(T).                            { R = build_string(b, &T); }

%type arguments {NodeList}
%type argument_list {NodeList}
arguments(R) ::= .                                  { R = NONE; }
arguments    ::= argument_list optional_comma.
argument_list(R) ::= argument(A).                   { R = append(b, NONE, A); }
argument_list(R) ::= argument_list(L) COMMA argument(A). { R = append(b, L, A); }
argument    ::= expression.
argument(R) ::= NAME(N) COLON expression(E).        { R = build_named(b, &N, E); }

// ---- Types

type    ::= single_type.
type(R) ::= type BAR(O) single_type.                { R = refuse_union(b, &O); }

single_type(R) ::= type_terms(L).                   { R = build_applied_type(b, L); }
single_type(R) ::= product(L).                      { R = build_product_type(b, L); }
single_type(R) ::= ARROW(A) single_type(T).         { R = build_thunk_type(b, &A, T); }
single_type(R) ::= PAREN(A) PAREN_END ARROW single_type(T). { R = build_thunk_type(b, &A, T); }
single_type(R) ::= type_terms(L) ARROW single_type(T). { R = build_function_type(b, L, T); }

%type product {NodeList}
product(R) ::= type_terms(A) STAR type_terms(B).
    { R = append(b, append(b, NONE, build_applied_type(b, A)), build_applied_type(b, B)); }
product(R) ::= product(L) STAR type_terms(T).       { R = append(b, L, build_applied_type(b, T)); }

%type type_terms {NodeList}
type_terms(R) ::= type_term(T).                     { R = append_type(b, NONE, T); }
type_terms(R) ::= type_terms(L) type_term(T).       { R = append_type(b, L, T); }
type_terms(R) ::= type_terms(L) QUESTION(Q).        { R = append_option(b, L, &Q); }

type_term(R) ::= NAME(N).                           { R = build_type_name(b, &N, NONE, &N); }
type_term(R) ::= NAME(N) TYPE_BRACE types(L) optional_comma BRACE_END(Z).
                                                    { R = build_type_name(b, &N, L, &Z); }
type_term(R) ::= PAREN(A) types(L) optional_comma PAREN_END(Z).
                                                    { R = build_bracketed_type(b, &A, L, &Z); }
type_term(R) ::= QUOTE(A) type(T) QUOTE_END(Z).     { R = build_code_type(b, &A, T, &Z); }
type_term(R) ::= ERROR(T).                          { R = build_error(b, &T); }

%type types {NodeList}
types(R) ::= type(T).                               { R = append(b, NONE, T); }
types(R) ::= types(L) COMMA type(T).                { R = append(b, L, T); }

%code {
size_t automaton_size(void) {
    return sizeof(Automaton);
}

Automaton *automaton_create(void *memory, Builder *builder) {
    GrammarInit(memory, builder);
    return memory;
}

// Follows the reductions that the token would cause, without their actions. The states that they
// would push go on `pushed`, above what is left of the real stack. Only empty rules make it grow.
bool automaton_accepts(const Automaton *automaton, int token_kind) {
    const yyStackEntry *top = automaton->yytos;
    YYACTIONTYPE pushed[8];
    int count = 0;
    YYACTIONTYPE action = top->stateno;
    while ((action = yy_find_shift_action((YYCODETYPE)token_kind, action)) >= YY_MIN_REDUCE) {
        int rule = action - YY_MIN_REDUCE;
        count += yyRuleInfoNRhs[rule]; // which is negated
        if (count < 0) {
            top += count;
            count = 0;
        }
        action = yy_find_reduce_action(count ? pushed[count - 1] : top->stateno, yyRuleInfoLhs[rule]);
        pushed[count++] = action;
    }
    return action != YY_ERROR_ACTION;
}

void automaton_push(Automaton *automaton, const Token *token) {
    Grammar(automaton, token->kind, *token);
    if (token->kind == TOKEN_END) Grammar(automaton, 0, *token);
}

int automaton_depth(const Automaton *automaton) {
    return (int)(automaton->yytos - automaton->yystack);
}

int automaton_pop(Automaton *automaton) {
    int symbol = automaton->yytos->major;
    yy_pop_parser_stack(automaton);
    return symbol < YYNTOKEN ? symbol : TOKEN_ERROR;
}
}
