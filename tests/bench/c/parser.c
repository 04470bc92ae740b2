// Cuts a long formula into tokens, and works it out by recursive descent.
#include <stdio.h>
#include <stdlib.h>

#include "dice.h"
#include "frames.h"
#include "list.h"

typedef struct {
    enum { NUMBER, MARK } kind;
    int value;
} Token;

typedef struct {
    LIST(Token) tokens;
    int at;
} Parser;

static void tokenize(Parser *parser, const char *text) {
    while (*text) {
        Token token = {NUMBER, 0};
        if (*text < '0' || *text > '9')
            token = (Token){MARK, *text++};
        else
            while (*text >= '0' && *text <= '9')
                token.value = token.value * 10 + (*text++ - '0');
        if (token.kind == NUMBER || token.value != ' ') PUSH(parser->tokens, token);
    }
}

static int takes(Parser *parser, int code) {
    if (parser->at == parser->tokens.count) return 0;
    Token next = parser->tokens.items[parser->at];
    return next.kind == MARK && next.value == code && ++parser->at;
}

static unsigned total(Parser *parser);

static unsigned factor(Parser *parser) {
    if (parser->at >= parser->tokens.count) die("parser", "the formula ends too soon");
    Token token = parser->tokens.items[parser->at++];
    if (token.kind == NUMBER) return token.value;
    unsigned inside = total(parser);
    parser->at++;
    return inside;
}

static unsigned total(Parser *parser) {
    unsigned sum = 0;
    do {
        unsigned product = factor(parser);
        while (takes(parser, '*'))
            product *= factor(parser);
        sum += product;
    } while (takes(parser, '+'));
    return sum;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "parser TERMS ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    enum { LONGEST_TERM = 32 };
    char *text = allocate(size + 1L, LONGEST_TERM), *end = text;
    *end++ = '1';
    for (int i = 0; i < size; i++) {
        int first = roll(1000), second = roll(10), third = roll(100000);
        end += snprintf(end, LONGEST_TERM, " + %d * (%d + %d)", first, second, third);
    }
    unsigned sum = 0;
    for (int round = 0; round < rounds; round++) {
        Parser parser = {0};
        tokenize(&parser, text);
        if (parser.tokens.items) sum += total(&parser);
        free(parser.tokens.items);
    }
    printf("%d\n", (int)sum);
    free(text);
}
