// See context.h. `context_peek` applies the rules, and `context_push` keeps what they need to know.
#include "syntax/context.h"

// ---- Kinds of token

bool is_keyword(int kind) {
    return kind >= TOKEN_VAR && kind < TOKEN_NAME;
}

bool starts_declaration(int kind) {
    return kind >= TOKEN_VAR && kind <= TOKEN_BUILTIN;
}

int closer_of(int kind) {
    switch (kind) {
    case TOKEN_PAREN:
    case TOKEN_CALL: return TOKEN_PAREN_END;
    case TOKEN_ESCAPE:
    case TOKEN_INDEX: return TOKEN_SQUARE_END;
    case TOKEN_BRACE:
    case TOKEN_TYPE_BRACE: return TOKEN_BRACE_END;
    case TOKEN_QUOTE: return TOKEN_QUOTE_END;
    case 0: return TOKEN_END;
    default: return 0;
    }
}

bool is_closer(int kind) {
    return kind == TOKEN_PAREN_END || kind == TOKEN_SQUARE_END || kind == TOKEN_BRACE_END ||
           kind == TOKEN_QUOTE_END || kind == TOKEN_END;
}

static bool is_atom(int kind) {
    return kind == TOKEN_NAME || kind == TOKEN_INT || kind == TOKEN_FLOAT || kind == TOKEN_STRING ||
           kind == TOKEN_BOOL || kind == TOKEN_OPERATOR_NAME || kind == TOKEN_ERROR;
}

static bool starts_term(int kind) {
    return is_atom(kind) || kind == TOKEN_PAREN || kind == TOKEN_ESCAPE || kind == TOKEN_QUOTE ||
           kind == TOKEN_BANG;
}

static bool ends_operand(int kind) {
    return is_atom(kind) || is_closer(kind) || kind == TOKEN_PART || kind == TOKEN_QUESTION;
}

// The same as `starts_term`, for a token that these rules have not seen yet.
static bool may_start_term(int kind) {
    return starts_term(kind) || kind == TOKEN_INDEX || kind == TOKEN_PART || kind == TOKEN_VERTEX ||
           kind == TOKEN_FRAGMENT || kind == TOKEN_RENDER || kind == TOKEN_COMPUTE ||
           kind == TOKEN_BUILTIN;
}

// ---- Looking around

static char first_byte(const Context *c, const Token *token) {
    return *spelling(c->builder, token);
}

static Token after(const Context *c, const Token *token) {
    return lex(c->builder->source->text, token);
}

static bool touches_operand(const Context *c, const Token *token) {
    return c->follows_operand && !token->follows_space;
}

static bool may_open_quote(const Context *c, const Token *token) {
    return token->kind == TOKEN_QUOTE || token->kind == TOKEN_LESS ||
           (token->kind == TOKEN_SHIFT && first_byte(c, token) == '<');
}

static Token as(Token token, int kind) {
    token.kind = (unsigned char)kind;
    return token;
}

// The rest of `<<`, `>>` or `>=` will be lexed again.
static Token first_byte_as(Token token, int kind) {
    token.end = token.start + 1;
    return as(token, kind);
}

// ---- The rules

// Whether a `>` that cannot compare ends the expression, as in `f < 1 >;`. The search gives up at
// the next `<`, so all searches together read the file at most once.
static bool has_own_closer(const Context *c, Token token) {
    if (LAST(c->brackets).opener.kind == TOKEN_QUOTE) return false;
    for (int depth = 0;;) {
        token = after(c, &token);
        if (closer_of(token.kind)) depth++;
        if (is_closer(token.kind)) depth--;
        if (depth < 0 || token.kind == TOKEN_END || may_open_quote(c, &token)) return false;
        if (depth > 0) continue;
        if (token.kind == TOKEN_SEMICOLON) return false;
        if (token.kind == TOKEN_GREATER) break;
    }
    int next = after(c, &token).kind;
    return is_closer(next) || next == TOKEN_SEMICOLON || next == TOKEN_COMMA;
}

// `<` opens a quote where no operand precedes it, first on a line, or spaced like `f <x>`.
static bool opens_quote(const Context *c, const Token *token) {
    if (!c->follows_operand || token->starts_line) return true;
    if (!token->follows_space) return false;
    return !after(c, token).follows_space || has_own_closer(c, *token);
}

// Directly inside a quote, `>` compares only with even spacing and more of an expression after it
// on the line. A quote does not count as more, and in a type nothing compares.
static bool closes_quote(const Context *c, const Token *token) {
    if (LAST(c->brackets).opener.kind != TOKEN_QUOTE) return false;
    if (!automaton_accepts(c->automaton, token->kind)) return true;
    if (token->kind == TOKEN_COMPARE || token->kind == TOKEN_UPDATE) return false;

    Token next = after(c, token);
    bool is_operand = (may_start_term(next.kind) && next.kind != TOKEN_QUOTE) ||
                      next.kind == TOKEN_MINUS || next.kind == TOKEN_TILDE ||
                      next.kind == TOKEN_MACRO || next.kind == TOKEN_IF || next.kind == TOKEN_MATCH;
    return next.follows_space != token->follows_space || next.starts_line || !is_operand;
}

static Token classify_angle(const Context *c, Token token) {
    if (may_open_quote(c, &token) && opens_quote(c, &token))
        return first_byte_as(token, TOKEN_QUOTE);
    if (first_byte(c, &token) == '>' && closes_quote(c, &token))
        return first_byte_as(token, TOKEN_QUOTE_END);
    return token;
}

// `render`, `vertex` and `fragment` are names unless they start a statement and code follows, so
// `while (vertex < n)` compares and `render()` calls.
static bool is_stage_keyword(const Context *c, const Token *token) {
    Token next = after(c, token);
    if (next.kind == TOKEN_QUOTE) return true;
    if (!c->starts_statement) return false;
    if (may_open_quote(c, &next)) return true;
    if (token->kind != TOKEN_RENDER || !may_start_term(next.kind)) return false;
    if (next.follows_space) return true;
    Token inside = after(c, &next);
    return next.kind == TOKEN_ESCAPE || (next.kind == TOKEN_PAREN && may_open_quote(c, &inside));
}

// `compute` is a name wherever `compute < …` could compare.
static bool is_compute_keyword(const Context *c, const Token *token) {
    Token opener = after(c, token);
    int first = after(c, &opener).kind;
    return opener.kind == TOKEN_LESS &&
           (first == TOKEN_FOR || first == TOKEN_WHILE || first == TOKEN_VAR || first == TOKEN_DEF);
}

static bool touches_dot(const Context *c, const Token *token) {
    return c->previous.kind == TOKEN_DOT && !token->follows_space;
}

// In `a.js<3` the lexer took a member's name for part of a quote's opener.
static Token classify_quote(const Context *c, Token token) {
    if (!touches_dot(c, &token) || first_byte(c, &token) == '$') return token;
    token.end--;
    return as(token, TOKEN_NAME);
}

// Any word can name a member: `tile.type`, `Tile(type: 1)`.
static bool is_plain_name(const Context *c, const Token *token) {
    if (touches_dot(c, token) || c->builder->source->text[token->end] == ':') return true;
    switch (token->kind) {
    case TOKEN_BUILTIN: return !c->builder->source->is_library;
    case TOKEN_RENDER:
    case TOKEN_VERTEX:
    case TOKEN_FRAGMENT: return !is_stage_keyword(c, token);
    case TOKEN_COMPUTE: return !is_compute_keyword(c, token);
    default: return false;
    }
}

// A sign is part of its number, so that -2147483648 can be written. `-1.abs()` negates last.
static Token classify_minus(const Context *c, Token token) {
    if (c->follows_operand) return token;
    Token number = after(c, &token);
    if (number.follows_space || (number.kind != TOKEN_INT && number.kind != TOKEN_FLOAT))
        return token;
    if (after(c, &number).kind == TOKEN_DOT) return token;
    token.end = number.end;
    return as(token, number.kind);
}

// In `enum Pair{T} { … }` the first braces hold type parameters, but not in `enum Side{ A, B }`.
static bool opens_variants(const Context *c, Token token) {
    do
        token = after(c, &token);
    while (token.kind == TOKEN_NAME || token.kind == TOKEN_COMMA);
    if (token.kind == TOKEN_BRACE_END) return after(c, &token).kind != TOKEN_BRACE;
    return token.kind == TOKEN_PAREN;
}

static Token classify_brace(const Context *c, Token token) {
    bool after_name = c->previous.kind == TOKEN_NAME || c->previous.kind == TOKEN_OPERATOR_NAME;
    if (!after_name || token.follows_space) return token;
    return LAST(c->brackets).awaits_variants && opens_variants(c, token)
               ? token
               : as(token, TOKEN_TYPE_BRACE);
}

Token context_peek(const Context *c) {
    Token token = c->ahead;
    switch (token.kind) {
    case TOKEN_PAREN:
        if (c->previous.kind == TOKEN_MACRO && !token.follows_space) return as(token, TOKEN_CALL);
        return touches_operand(c, &token) ? as(token, TOKEN_CALL) : token;
    case TOKEN_INDEX: return touches_operand(c, &token) ? token : as(token, TOKEN_ESCAPE);
    case TOKEN_PART: return touches_operand(c, &token) ? token : as(token, TOKEN_FLOAT);
    case TOKEN_BRACE: return classify_brace(c, token);
    case TOKEN_MINUS: return classify_minus(c, token);
    case TOKEN_QUOTE: return classify_quote(c, token);
    case TOKEN_BOOL: return is_plain_name(c, &token) ? as(token, TOKEN_NAME) : token;
    case TOKEN_LESS:
    case TOKEN_GREATER:
    case TOKEN_SHIFT:
    case TOKEN_COMPARE:
    case TOKEN_UPDATE: return classify_angle(c, token);
    default:
        return is_keyword(token.kind) && is_plain_name(c, &token) ? as(token, TOKEN_NAME) : token;
    }
}

bool context_ends_row(const Context *c, const Token *token) {
    if (!token->starts_line) return false;
    if (c->previous.kind == TOKEN_RETURN)
        return token->indent <= c->previous.indent &&
               (starts_term(token->kind) || token->kind == TOKEN_MACRO ||
                (is_keyword(token->kind) && token->kind != TOKEN_ELSE));
    return c->follows_operand && starts_term(token->kind) &&
           token->indent <= LAST(c->brackets).expression_indent;
}

// ---- Keeping track

Context context_create(Builder *builder, Automaton *automaton, int start, int end) {
    Context context = {builder, automaton, end, .starts_statement = true};
    PUSH(builder->arena, context.brackets, (Bracket){0});
    context_skip(&context, &(Token){.end = start ? start - 1 : 0}); // from the line break
    return context;
}

void context_skip(Context *c, const Token *token) {
    c->ahead = after(c, token);
    if (c->ahead.start >= c->end) c->ahead = (Token){TOKEN_END, .start = c->end, .end = c->end};
}

static void open_bracket(Context *c, const Token *token) {
    Bracket *outer = &LAST(c->brackets);
    Bracket bracket = {*token, automaton_depth(c->automaton), .expression_indent = token->indent};
    if (closer_of(token->kind) == TOKEN_PAREN_END) {
        int before = c->previous.kind;
        if (before == TOKEN_IF || before == TOKEN_WHILE || before == TOKEN_FOR ||
            before == TOKEN_MATCH)
            bracket.heads = c->previous.kind;
        if (outer->awaits_parameters) bracket.heads = TOKEN_DEF;
        outer->awaits_parameters = false;
    }
    outer->awaits_variants = false;
    c->starts_statement =
        !bracket.heads &&
        (token->kind == TOKEN_PAREN || token->kind == TOKEN_QUOTE || token->kind == TOKEN_ESCAPE);
    if (c->brackets.count > MAX_TREE_DEPTH) build_too_deep(c->builder, span_of(c->builder, token));
    PUSH(c->builder->arena, c->brackets, bracket);
}

// The `)` of a header ends no operand: `if (c)(a)` is no call, and `def f() < 1 >` no comparison.
static void close_bracket(Context *c, const Token *token) {
    Bracket bracket = c->brackets.items[--c->brackets.count];
    if (token->starts_line && token->indent < bracket.opener.indent && !c->suspect.kind)
        c->suspect = bracket.opener;
    if (!bracket.heads) return;
    c->follows_operand = false;
    c->starts_statement = true;
    c->continues_row = bracket.heads == TOKEN_IF;
    if (bracket.heads == TOKEN_DEF) LAST(c->brackets).awaits_body = true;
}

static void note_token(Context *c, const Token *token) {
    Bracket *bracket = &LAST(c->brackets);
    switch (token->kind) {
    case TOKEN_DEF: bracket->awaits_parameters = true; break;
    case TOKEN_ENUM: bracket->awaits_variants = true; break;
    case TOKEN_IF:
    case TOKEN_MACRO:
    case TOKEN_BANG:
    case TOKEN_DOT: c->continues_row = true; break;
    case TOKEN_ELSE:
    case TOKEN_ARROW: c->starts_statement = true; break;
    case TOKEN_EQUALS:
    case TOKEN_SEMICOLON:
        c->starts_statement = bracket->awaits_body || token->kind == TOKEN_SEMICOLON;
        bracket->awaits_body = bracket->awaits_parameters = bracket->awaits_variants = false;
        break;
    case TOKEN_END: break;
    default:
        if (is_closer(token->kind))
            close_bracket(c, token);
        else if (closer_of(token->kind))
            open_bracket(c, token);
    }
}

// A `>` is plainly meant to close at the start of a line, or before a line that is outside it.
static bool might_have_compared(const Context *c, const Token *token) {
    if (token->kind != TOKEN_QUOTE_END || !c->follows_operand || token->starts_line) return false;
    Token next = after(c, token);
    if (next.kind == TOKEN_QUOTE || !(may_start_term(next.kind) || next.kind == TOKEN_MINUS))
        return false;
    if (!next.starts_line || next.kind == TOKEN_INT || next.kind == TOKEN_FLOAT) return true;
    int outside = LAST(c->brackets).opener.indent;
    return token->indent > outside && next.indent > outside;
}

void context_push(Context *c, const Token *token) {
    if (might_have_compared(c, token)) c->early_end = *token;
    c->builder->last_token = span_of(c->builder, token);
    automaton_push(c->automaton, token);
    if (token->kind == TOKEN_IF || (!c->follows_operand && !c->continues_row))
        LAST(c->brackets).expression_indent = token->indent;
    c->follows_operand = ends_operand(token->kind);
    c->starts_statement = c->continues_row = false;
    note_token(c, token);
    c->previous = *token;
}

// A closer takes its opener with it, as `brackets` no longer holds that.
void context_pop(Context *c) {
    int kind = automaton_pop(c->automaton);
    while (is_closer(kind) && closer_of(automaton_pop(c->automaton)) != kind)
        continue;
    if (automaton_depth(c->automaton) < LAST(c->brackets).stack_depth) c->brackets.count--;
    c->previous.kind = 0;
    c->follows_operand = false;
}
