// Feeds tokens to the automaton, and recovers from errors.
//
// After an error, the parser drops tokens that do not fit. At a token that is too telling to drop,
// such as `;` or a bracket, it instead completes what came before with closers and ERROR terms,
// so the tree of unfinished code keeps its shape. Until that statement and its line end, it
// reports no more.
#include "syntax/recovery.h"

#include <alloca.h>
#include <limits.h>

#include "syntax/complaint.h"

// Text that needs more repairs than this is not a program with mistakes in it.
enum { MAX_REPAIRS = 10000 };

typedef struct {
    Context context;
    int quiet_depth; // after an error, how many brackets were open; otherwise 0
    int filled_at;   // the stack's depth at the last ERROR term put before this token
    int quiet_until; // the end of the last error's line
    int repairs;
} Parser;

static bool accepts(const Parser *p, int kind) {
    return automaton_accepts(p->context.automaton, kind);
}

static void push(Parser *p, const Token *token) {
    context_push(&p->context, token);
    if (token->kind == TOKEN_SEMICOLON && p->context.brackets.count <= p->quiet_depth)
        p->quiet_depth = 0;
}

static void skip(Parser *p, const Token *token) {
    context_skip(&p->context, token);
    p->filled_at = INT_MAX;
}

static void take_as(Parser *p, Token token, int kind) {
    token.kind = (unsigned char)kind;
    push(p, &token);
    skip(p, &token);
}

// A missing closer goes as late as it can, so that the cursor of an editor is inside the brackets.
static void insert(Parser *p, int kind) {
    const Context *c = &p->context;
    int at = is_closer(kind) ? c->ahead.start : c->previous.end;
    push(p, &(Token){(unsigned char)kind, .start = at, .end = at, .indent = c->previous.indent});
}

// Notes an error, and says whether to report it.
static bool is_fresh_error(Parser *p) {
    p->repairs++;
    if (p->quiet_depth) return false;
    const Source *source = p->context.builder->source;
    int at = p->context.ahead.starts_line ? p->context.previous.end : p->context.ahead.start;
    bool is_fresh = p->repairs == 1 || p->context.ahead.start > p->quiet_until;
    p->quiet_depth = p->context.brackets.count;
    p->quiet_until = source_line_end(source, source_line(source, at));
    return is_fresh;
}

// Takes one step toward a state that accepts the token. Within one bracket, each ERROR term goes
// lower on the stack than the last, so this ends, at worst with the whole statement dropped.
static void make_way(Parser *p, const Token *token) {
    Context *c = &p->context;
    int closer = closer_of(LAST(c->brackets).opener.kind);
    int depth = automaton_depth(c->automaton);
    if (!is_closer(token->kind) && accepts(p, TOKEN_SEMICOLON)) {
        context_push(c,
                     &(Token){TOKEN_SEMICOLON, .start = c->previous.end, .end = c->previous.end});
    } else if (closer != TOKEN_END && accepts(p, closer)) {
        insert(p, closer);
        p->filled_at = INT_MAX;
    } else if (depth < p->filled_at && accepts(p, TOKEN_ERROR)) {
        p->filled_at = depth;
        insert(p, TOKEN_ERROR);
    } else {
        context_pop(c);
    }
}

static bool starts_statement(const Token *token) {
    if (starts_declaration(token->kind)) return true;
    return token->starts_line && token->kind != TOKEN_ELSE && token->kind != TOKEN_IN &&
           token->kind != TOKEN_INOUT && (is_keyword(token->kind) || token->kind == TOKEN_MACRO);
}

static bool must_be_kept(const Parser *p, const Token *token) {
    if (is_closer(token->kind)) return is_awaited(&p->context, token->kind);
    return token->kind == TOKEN_SEMICOLON || closer_of(token->kind) ||
           (token->starts_line && starts_statement(token));
}

static void repair(Parser *p, const Token *token) {
    const Token *opener = &LAST(p->context.brackets).opener;
    bool in_braces = opener->kind == TOKEN_PAREN && *spelling(p->context.builder, opener) == '{';
    bool is_malformed = token->kind == TOKEN_BAD_NUMBER || token->kind == TOKEN_UNCLOSED_STRING;
    if (is_malformed && accepts(p, TOKEN_ERROR))
        take_as(p, *token, TOKEN_ERROR);
    else if (closer_of(token->kind) == TOKEN_BRACE_END && accepts(p, TOKEN_PAREN))
        take_as(p, *token, TOKEN_PAREN); // a block in the style of C
    else if (token->kind == TOKEN_BRACE_END && in_braces && accepts(p, TOKEN_PAREN_END))
        take_as(p, *token, TOKEN_PAREN_END);
    else if (token->kind == TOKEN_GREATER && token->starts_line &&
             is_awaited(&p->context, TOKEN_QUOTE_END))
        make_way(p, &(Token){.kind = TOKEN_QUOTE_END});
    else if (must_be_kept(p, token))
        make_way(p, token);
    else
        skip(p, token);
}

// The `;` or `,` that seems to be missing before a token, or 0.
static int missing_separator(const Parser *p, const Token *token, bool fits) {
    bool ends_row = context_ends_row(&p->context, token);
    if (!ends_row && (fits || !starts_statement(token))) return 0;
    if (p->context.previous.kind == TOKEN_SEMICOLON) return 0;
    if (accepts(p, TOKEN_SEMICOLON)) return TOKEN_SEMICOLON;
    return ends_row && accepts(p, TOKEN_COMMA) ? TOKEN_COMMA : 0;
}

static void step(Parser *p) {
    Context *c = &p->context;
    Token token = context_peek(c);
    bool fits = accepts(p, token.kind);
    int separator = missing_separator(p, &token, fits);
    if (c->previous.kind == TOKEN_DOT && (!fits || token.starts_line)) {
        if (is_fresh_error(p)) complain_about_member(c);
        insert(p, TOKEN_NAME);
    } else if (separator) {
        if (is_fresh_error(p)) complain_about_separator(c, separator, &token);
        insert(p, separator);
    } else if (fits) {
        push(p, &token);
        skip(p, &token);
    } else {
        if (is_fresh_error(p)) complain_about_token(c, &token);
        repair(p, &token);
    }
}

NodeList parse_statements(Builder *b, int start, int end) {
    // The automaton's stack is large, and seldom touched past its first page.
    Automaton *automaton = automaton_create(alloca(automaton_size()), b);
    Parser parser = {context_create(b, automaton, start, end), .filled_at = INT_MAX};
    b->statements = (NodeList){0};
    while (parser.context.previous.kind != TOKEN_END && !b->is_too_deep &&
           parser.repairs < MAX_REPAIRS)
        step(&parser);
    return b->is_too_deep ? (NodeList){0} : b->statements;
}
