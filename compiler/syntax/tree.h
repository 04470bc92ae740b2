// The syntax tree: the program as it was written, with no names resolved.
//
// Expressions, declarations, patterns and types are all Nodes, and a node's kind says which member
// of its union is in use. Brackets around a single term leave no node, except that `(var x = 1)`
// stays a block. Patterns are parsed as expressions (names, `_`, literals, tuples, calls and
// members); the checker refuses the rest.
//
// A tree is at most MAX_TREE_DEPTH deep, not counting the left operands of a chain such as
// `a + b + c + …`, which may have any length. Walk those with a loop.
#pragma once

#include <stdint.h>

#include "base/diagnostic.h"

enum { MAX_TREE_DEPTH = 1000 };
enum { MAX_NAME_DOTS = 4 };

typedef struct Node Node;
typedef LIST(Node *) NodeList;

// An absent name has a NULL text.
typedef struct {
    const char *text;
    Span span;
} Name;

typedef enum {
    NODE_ERROR, // what could not be parsed; it has been reported

    NODE_INT,    // integer. `-5` is one literal, and 0xffffffff is -1.
    NODE_FLOAT,  // real
    NODE_BOOL,   // boolean
    NODE_STRING, // string
    NODE_NAME,   // name, with no dots: `Math.PI` is a member. `_` is a name too.

    NODE_MEMBER, // member: `e.x`. In unfinished code, `e.` has the name "".
    NODE_PART,   // part: `t.0`
    NODE_INDEX,  // index: `a[i]`
    NODE_CALL,   // call: `f(a, b: c)`, `f{T}(a)`, `f a b`
    NODE_UNARY,  // operation, with no `left`: - + ! ~
    NODE_BINARY, // operation, including && || and ..
    NODE_ASSIGN, // operation. The symbol is "=", or "+" for `+=` and so on.
    NODE_TUPLE,  // items: two or more
    NODE_BLOCK,  // items: `(a; b)`, `()`, and every file. The last item gives the value, with or
                 // without a `;` after it.

    NODE_IF,       // branch
    NODE_WHILE,    // loop, with no `pattern`
    NODE_FOR,      // loop
    NODE_MATCH,    // match
    NODE_ARM,      // arm
    NODE_BREAK,    //
    NODE_CONTINUE, //
    NODE_DISCARD,  //
    NODE_RETURN,   // operand, or NULL
    NODE_FUN,      // fun

    NODE_QUOTE,    // quote: `<e>`, `glsl<e>`, `$<e>`
    NODE_ESCAPE,   // escape: `[e]`, `%2[e]`, `$[e]`
    NODE_MACRO,    // call: `@m a b`, `@m(a, b)`. The callee is a NODE_NAME.
    NODE_RENDER,   // operand: any term
    NODE_VERTEX,   // operand: a quote
    NODE_FRAGMENT, // operand: a quote
    NODE_COMPUTE,  // operand: a quote

    // These stand only in a block.
    NODE_VAR,    // declaration: name or pattern, type, value
    NODE_DEF,    // declaration: name, type_parameters, members (parameters), type (result), value
    NODE_RECORD, // declaration: name, type_parameters, members (fields)
    NODE_ENUM,   // declaration: name, type_parameters, members (variants)
    NODE_ALIAS,  // declaration: name, type_parameters, type. `extern type FILE` and
                 // `builtin type Texture {…}` have no type.
    NODE_IMPORT, // directive, with no `keyword`
    NODE_EXTERN, // directive: `extern header "zlib.h"`

    NODE_NAMED,          // named: the argument `x: 1`, or a built-in's key
    NODE_FIELD,          // field: a parameter, or a field of a record or variant
    NODE_VARIANT,        // declaration: name, members (fields)
    NODE_TYPE_PARAMETER, // type_parameter

    NODE_TYPE_NAME,     // type_name: `Int`, `Map{K, V}`, `Int Array`; `Int?` is `Option{Int}`
    NODE_TYPE_TUPLE,    // items: `A * B`, `(A, B)`
    NODE_TYPE_FUNCTION, // function_type: `A B -> C`, `-> C`
    NODE_TYPE_CODE,     // quote: `<T>`, `$glsl<T>`
} NodeKind;

typedef enum { ANNOTATION_NONE, ANNOTATION_JS, ANNOTATION_GLSL } Annotation;
typedef enum { ESCAPE_SPLICE, ESCAPE_PERSIST, ESCAPE_OPEN } EscapeKind; // [e] %[e] $[e]

// What is not listed beside a kind above, or was left out of the source, is NULL or empty.
typedef struct {
    Name name;     // may be dotted ("mat4.translate") or an operator ("+")
    Node *pattern; // the tuple in `var (a, b) = e`
    NodeList type_parameters;
    NodeList members;
    Node *type;
    Node *value;               // a def's body. For `extern def f(…) = "name"`, that string.
    const char *documentation; // its `##` lines without the marks, joined by newlines
    NodeList keys;             // a built-in's `{ pure, c: "sin" }`, as NODE_NAMED
    bool is_private, is_export, is_extern, is_builtin;
    Diagnostics *deferred; // while only its outline is parsed, where its errors will go
} Declaration;

struct Node {
    NodeKind kind;
    short depth;       // of the tree below, for the parser's limit
    bool is_bracketed; // it stood alone in brackets, which its span includes
    bool is_wrapped;   // a hexadecimal Int with its top bit set
    Span span;
    union {
        int32_t integer;
        double real;
        bool boolean;
        struct {
            const char *bytes; // with escapes decoded; terminated, and with no NUL inside
            int length;
        } string;
        Name name;
        NodeList items;
        Node *operand;
        Declaration *declaration;

        struct {
            Node *object;
            Name name;
        } member;
        struct {
            Node *tuple;
            int index;
        } part;
        struct {
            Node *object, *index;
        } index;
        struct {
            Node *callee;
            NodeList arguments; // named ones are NODE_NAMED
            NodeList type_arguments;
            bool is_juxtaposed; // `f a b`
        } call;
        struct {
            Node *left, *right;
            Name symbol;
        } operation;

        struct {
            Node *condition, *then, *otherwise; // `otherwise` may be NULL
            bool is_juxtaposed;                 // `if c a b`, with no `else`
        } branch;
        struct {
            Node *pattern;
            Node *subject; // the condition, or what is iterated: `a..b` is a NODE_BINARY
            Node *body;
        } loop;
        struct {
            Node *subject;
            NodeList arms;
        } match;
        struct {
            Node *pattern, *body;
        } arm;
        struct {
            NodeList parameters;
            Node *body;
        } fun;

        struct {
            Node *body; // always a NODE_BLOCK, or in NODE_TYPE_CODE a type
            Annotation annotation;
            bool is_open;
        } quote;
        struct {
            Node *body;
            EscapeKind kind;
            int levels; // at least 1
        } escape;

        struct {
            Name keyword; // "header", "source" or "package"
            Node *string;
        } directive;
        struct {
            Name name;
            Node *value; // NULL for a bare key such as `pure`
        } named;
        struct {
            Name name;
            Node *type;          // NULL only in `fun (x) -> …`
            Node *default_value; // or NULL
            const char *documentation;
            bool is_inout, is_private;
        } field;
        struct {
            Name name;
            NodeList bounds; // `T: Int | Float`
        } type_parameter;

        struct {
            Name name;
            NodeList arguments;
        } type_name;
        struct {
            // As written: only the checker can tell `Int Array -> B` from `Int Float -> B`. The
            // bare name of a generic type applies to the type before it. `?` is the name Option.
            NodeList parameters;
            Node *result;
        } function_type;
    };
};

typedef struct {
    const Source *source;
    Node *body;              // a NODE_BLOCK that spans the file
    const char *description; // the `#` comment that opens the file, without the marks, or NULL
    bool has_errors;
} Tree;

// Calls `visit` on each direct child of a node, in source order.
void node_each_child(const Node *node, void (*visit)(void *context, Node *child), void *context);
