// The spelling of every token, for re2c. See lexer.h.
#include "syntax/lexer.h"

#include <stddef.h>

typedef const unsigned char *Cursor;

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:sentinel = 0;

    newline = "\r\n" | [\r\n];
    blank = [ \t\v\f];
    in_line = [^\r\n\x00];
    word = [A-Za-z_] [A-Za-z_0-9]*;
    digits = [0-9]+ ("_" [0-9]+)*;
    hex = [0-9a-fA-F]+;
    exponent = [eE] [+-]? [0-9]+;
    number = digits ("." digits)? exponent?;
    string_body = (in_line \ ["\\] | "\\" in_line)*;
    arithmetic = [-+*/%&|^] | "//" | "<<" | ">>";
*/

static int indent_width(Cursor cursor) {
    int width = 0;
    for (; *cursor == ' ' || *cursor == '\t'; cursor++)
        width += *cursor == ' ' ? 1 : 8 - width % 8;
    return width;
}

// Skips space and comments, and notes in `token` what they say about it.
static Cursor skip_space(Cursor cursor, Token *token) {
    Cursor line = cursor;
    Cursor documentation = NULL;
    bool line_documents = false;
    for (;;) {
        Cursor start = cursor;
        /*!re2c
            blank+ { continue; }
            newline {
                if (!line_documents) documentation = NULL;
                line_documents = false;
                token->starts_line = true;
                line = cursor;
                continue;
            }
            "#" in_line* {
                line_documents = token->starts_line && start[1] == '#' && start[2] != '#';
                if (line_documents && !documentation) documentation = start;
                continue;
            }
            * {
                if (token->starts_line) token->indent = indent_width(line);
                if (documentation) token->documentation = (int)(start - documentation);
                return start;
            }
        */
    }
}

#define FOUND(kind) return *end = cursor, TOKEN_##kind

static unsigned char scan(Cursor cursor, Cursor *end) {
    Cursor marker = cursor;
    /*!re2c
        "\x00"      { cursor--; FOUND(END); }

        "break"     { FOUND(BREAK); }
        "builtin"   { FOUND(BUILTIN); }
        "compute"   { FOUND(COMPUTE); }
        "continue"  { FOUND(CONTINUE); }
        "def"       { FOUND(DEF); }
        "discard"   { FOUND(DISCARD); }
        "else"      { FOUND(ELSE); }
        "enum"      { FOUND(ENUM); }
        "export"    { FOUND(EXPORT); }
        "extern"    { FOUND(EXTERN); }
        "for"       { FOUND(FOR); }
        "fragment"  { FOUND(FRAGMENT); }
        "fun"       { FOUND(FUN); }
        "if"        { FOUND(IF); }
        "import"    { FOUND(IMPORT); }
        "in"        { FOUND(IN); }
        "inout"     { FOUND(INOUT); }
        "match"     { FOUND(MATCH); }
        "private"   { FOUND(PRIVATE); }
        "render"    { FOUND(RENDER); }
        "return"    { FOUND(RETURN); }
        "type"      { FOUND(TYPE); }
        "var"       { FOUND(VAR); }
        "vertex"    { FOUND(VERTEX); }
        "while"     { FOUND(WHILE); }
        "true" | "false" { FOUND(BOOL); }

        // A name may end in `!`, but `n!=0` compares, and so does `true!=b`.
        ("true" | "false") / "!=" { FOUND(BOOL); }
        word [?!]* / "!="         { FOUND(NAME); }
        word [?!]*                { FOUND(NAME); }
        "@" word ("." word)* [?!]* { FOUND(MACRO); }
        "(" (arithmetic | [<>!~] | [<>=!] "=") ")" { FOUND(OPERATOR_NAME); }

        digits | "0" [xX] hex ("_" hex)* { FOUND(INT); }
        number                           { FOUND(FLOAT); }
        digits "." / [^.A-Za-z_0-9]      { FOUND(FLOAT); }
        "." [0-9]+                       { FOUND(PART); }
        "." digits exponent?             { FOUND(FLOAT); }
        number [A-Za-z_] [A-Za-z_0-9]*   { FOUND(BAD_NUMBER); }
        ["] string_body ["]              { FOUND(STRING); }
        ["] string_body                  { FOUND(UNCLOSED_STRING); }

        "("                              { FOUND(PAREN); }
        ")"                              { FOUND(PAREN_END); }
        "{"                              { FOUND(BRACE); }
        "}"                              { FOUND(BRACE_END); }
        "["                              { FOUND(INDEX); }
        [%$]? [0-9]* "["                 { FOUND(ESCAPE); }
        "]" [0-9]*                       { FOUND(SQUARE_END); }
        ("$" | "$"? ("js" | "glsl")) "<" { FOUND(QUOTE); }

        "<"                       { FOUND(LESS); }
        ">"                       { FOUND(GREATER); }
        "<<" | ">>"               { FOUND(SHIFT); }
        [<>=!] "="                { FOUND(COMPARE); }
        arithmetic "="            { FOUND(UPDATE); }
        "/" | "//" | "%"          { FOUND(DIVIDE); }
        "*"                       { FOUND(STAR); }
        "+"                       { FOUND(PLUS); }
        "-"                       { FOUND(MINUS); }
        "&"                       { FOUND(AMPERSAND); }
        "^"                       { FOUND(CARET); }
        "|"                       { FOUND(BAR); }
        "&&"                      { FOUND(AND); }
        "||"                      { FOUND(OR); }
        "!"                       { FOUND(BANG); }
        "~"                       { FOUND(TILDE); }
        "="                       { FOUND(EQUALS); }
        ".."                      { FOUND(RANGE); }
        "."                       { FOUND(DOT); }
        "->"                      { FOUND(ARROW); }
        ","                       { FOUND(COMMA); }
        ":"                       { FOUND(COLON); }
        ";"                       { FOUND(SEMICOLON); }
        "?"                       { FOUND(QUESTION); }

        [\xc0-\xff] [\x80-\xbf]*  { FOUND(BAD_CHARACTER); }
        *                         { FOUND(BAD_CHARACTER); }
    */
}

Token lex(const char *text, const Token *previous) {
    Cursor base = (Cursor)text;
    Token token = {.starts_line = previous->end == 0, .indent = previous->indent};
    Cursor start = skip_space(base + previous->end, &token);
    Cursor end;
    token.kind = scan(start, &end);
    token.start = (int)(start - base);
    token.end = (int)(end - base);
    token.follows_space = token.start > previous->end;
    return token;
}
