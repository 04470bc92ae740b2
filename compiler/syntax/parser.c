// Parses a file, whole or in outline.
//
// Every compilation reads the prelude, and parsing all of it would take most of the time. So an
// outline cuts a library file into chunks by its layout, reading only the start of each line: a
// chunk begins where a declaration starts in the first column. Functions are parsed on demand.
#include "syntax/parser.h"

#include <ctype.h>

#include "syntax/complaint.h"
#include "syntax/recovery.h"

// The comment that opens a file, after any `#!` line, up to its first `##` or other line.
static const char *find_description(Builder *b) {
    const Source *source = b->source;
    int first = starts_with(source->text, "#!");
    int line = first;
    for (; line < source->line_starts.count; line++) {
        const char *text = source->text + source->line_starts.items[line];
        if (text[0] != '#' || text[1] == '#') break;
    }
    if (line == first) return NULL;
    return comment_text(b, source->line_starts.items[first], source_line_end(source, line));
}

static Tree *parse_with(NodeList (*read)(Builder *), Builder b) {
    int errors_before = b.diagnostics->errors.count;
    bool is_text = check_text(&b);
    Tree *tree = NEW(b.arena, Tree);
    tree->source = b.source;
    tree->description = is_text ? find_description(&b) : NULL;
    tree->body = build_file(&b, is_text ? read(&b) : (NodeList){0});
    tree->has_errors = b.diagnostics->errors.count > errors_before;
    return tree;
}

static NodeList read_whole(Builder *b) {
    return parse_statements(b, 0, b->source->length);
}

Tree *parse(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    return parse_with(read_whole, (Builder){arena, source, .diagnostics = diagnostics});
}

// The outline of the function that starts with this token, or NULL if it starts something else.
static Node *outline_function(Builder *b, Token token, Span chunk) {
    const char *text = b->source->text;
    bool is_private = token.kind == TOKEN_PRIVATE;
    if (is_private) token = lex(text, &token);
    bool is_builtin = token.kind == TOKEN_BUILTIN;
    if (!is_builtin && token.kind != TOKEN_DEF) return NULL;

    token = lex(text, &token);
    if (token.kind != TOKEN_NAME && token.kind != TOKEN_OPERATOR_NAME) return NULL;
    Name name = name_of(b, &token);
    while (text[token.end] == '.') {
        token = lex(text, &(Token){.end = token.end + 1});
        name = dotted_name(b, name, &token);
    }
    Node *node = start_declaration(b, NODE_DEF, name, chunk.end);
    node->span = chunk;
    node->declaration->is_private = is_private;
    node->declaration->is_builtin = is_builtin;
    node->declaration->deferred = b->diagnostics;
    return node;
}

static NodeList append_chunk(Builder *b, NodeList statements, Token first, Span chunk) {
    Node *function = outline_function(b, first, chunk);
    if (function) return append(b, statements, function);
    NodeList parsed = parse_statements(b, chunk.start, chunk.end);
    EACH (statement, parsed)
        statements = append(b, statements, statement);
    return statements;
}

static NodeList read_outline(Builder *b) {
    const Source *source = b->source;
    NodeList statements = {0};
    Span chunk = {source, 0, 0};
    Token first = {0};
    int comments = -1; // where the comment lines just above begin
    EACH (line, source->line_starts) {
        char byte = source->text[line];
        Token token =
            islower((unsigned char)byte) ? lex(source->text, &(Token){.end = line}) : (Token){0};
        if (starts_declaration(token.kind)) {
            chunk.end = comments >= 0 ? comments : line;
            statements = append_chunk(b, statements, first, chunk);
            chunk.start = chunk.end;
            first = token;
        }
        if (byte != '#')
            comments = -1;
        else if (comments < 0)
            comments = line;
    }
    chunk.end = source->length;
    return append_chunk(b, statements, first, chunk);
}

Tree *parse_outline(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    return parse_with(read_outline, (Builder){arena, source, .diagnostics = diagnostics});
}

void parse_deferred(Node *declaration) {
    Diagnostics *diagnostics = declaration->declaration->deferred;
    if (!diagnostics) return;
    Span chunk = declaration->span;
    Builder b = {diagnostics->arena, chunk.source, .diagnostics = diagnostics};
    NodeList parsed = parse_statements(&b, chunk.start, chunk.end);
    if (parsed.count > 1)
        report(diagnostics, parsed.items[1]->span,
               "in the library, a declaration starts in the first column");

    if (parsed.count && parsed.items[0]->kind == NODE_DEF) {
        *declaration->declaration = *parsed.items[0]->declaration;
        declaration->span = parsed.items[0]->span;
    } else {
        declaration->declaration->deferred = NULL;
        declaration->declaration->value = start_node(&b, NODE_ERROR, chunk.start, chunk.end);
    }
}
