// The shape of syntax trees, shown as S-expressions, and the library's outlines.
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "syntax/parser.h"

#include <cmocka.h> // after the headers that it needs

static Arena arena;
static Diagnostics diagnostics;

static const char *const kind_names[] = {
    [NODE_MEMBER] = "member",
    [NODE_PART] = "part",
    [NODE_INDEX] = "index",
    [NODE_CALL] = "call",
    [NODE_TUPLE] = "tuple",
    [NODE_BLOCK] = "block",
    [NODE_IF] = "if",
    [NODE_WHILE] = "while",
    [NODE_FOR] = "for",
    [NODE_MATCH] = "match",
    [NODE_ARM] = "arm",
    [NODE_BREAK] = "break",
    [NODE_CONTINUE] = "continue",
    [NODE_DISCARD] = "discard",
    [NODE_RETURN] = "return",
    [NODE_FUN] = "fun",
    [NODE_QUOTE] = "quote",
    [NODE_ESCAPE] = "escape",
    [NODE_MACRO] = "macro",
    [NODE_RENDER] = "render",
    [NODE_VERTEX] = "vertex",
    [NODE_FRAGMENT] = "fragment",
    [NODE_COMPUTE] = "compute",
    [NODE_VAR] = "var",
    [NODE_DEF] = "def",
    [NODE_RECORD] = "record",
    [NODE_ENUM] = "enum",
    [NODE_ALIAS] = "alias",
    [NODE_IMPORT] = "import",
    [NODE_EXTERN] = "extern",
    [NODE_NAMED] = "named",
    [NODE_FIELD] = "field",
    [NODE_VARIANT] = "variant",
    [NODE_TYPE_PARAMETER] = "generic",
    [NODE_TYPE_TUPLE] = "*",
    [NODE_TYPE_FUNCTION] = "->",
    [NODE_TYPE_CODE] = "code",
};

static const char *head(const Node *node) {
    if (node->kind == NODE_TYPE_NAME) return node->type_name.name.text;
    return kind_names[node->kind] ? kind_names[node->kind] : node->operation.symbol.text;
}

static void show(void *out, Node *node) {
    switch (node->kind) {
    case NODE_ERROR: text_append(out, " ?"); return;
    case NODE_INT: text_format(out, " %d", node->integer); return;
    case NODE_FLOAT: text_format(out, " %gf", node->real); return;
    case NODE_BOOL: text_append(out, node->boolean ? " true" : " false"); return;
    case NODE_STRING: text_format(out, " '%s'", node->string.bytes); return;
    case NODE_NAME: text_format(out, " %s", node->name.text); return;
    default:
        text_format(out, " (%s", head(node));
        node_each_child(node, show, out);
        text_append(out, ")");
    }
}

static const char *shape(const Tree *tree) {
    Text out = {.arena = &arena};
    node_each_child(tree->body, show, &out);
    return out.length ? out.bytes + 1 : "";
}

static Source *source_of(const char *text) {
    diagnostics = (Diagnostics){.arena = &arena};
    return source_create(&arena, "test.ssc", text, (int)strlen(text));
}

static Tree *parse_text(const char *text) {
    return parse(&arena, source_of(text), &diagnostics);
}

#define PARSES(text, expected)                                                                     \
    (assert_string_equal(shape(parse_text(text)), expected),                                       \
     assert_int_equal(diagnostics.errors.count, 0))
#define RECOVERS(text, expected)                                                                   \
    (assert_string_equal(shape(parse_text(text)), expected),                                       \
     assert_int_equal(diagnostics.errors.count, 1))
#define TEST(name) static void name(void **state __attribute__((unused)))

TEST(literals) {
    PARSES("-2147483648; 0xffffffff; 1_000; 007", "-2147483648 -1 1000 7");
    PARSES("1e3; 1.5e-3; .5; 2. + 1", "1000f 0.0015f 0.5f (+ 2f 1)");
    PARSES("\"\\\"\\\\\\t\\u{e9}\\u{1F600}#\"", "'\"\\\t\xc3\xa9\xf0\x9f\x98\x80#'");
    PARSES("2.", "2f"); // with no line break after it
    PARSES("t.0.1; (t).0; 0..n; 1..2", "(part (part t)) (part t) (.. 0 n) (.. 1 2)");
    PARSES("n!=0; go!(); ok?(x); true!=b", "(!= n 0) (call go!) (call ok? x) (!= true b)");
}

TEST(precedence) {
    PARSES("a = b .. c || d && e == f | g ^ h & i << j + k * -l.m",
           "(= a (.. b (|| c (&& d (== e (| f (^ g (& h (<< i (+ j (* k (- (member l)))))))))))))");
    PARSES("1 - 2 - 3; a = b += c; a -1", "(- (- 1 2) 3) (= a (+ b c)) (- a 1)");
    PARSES("!qf 3; !f(x); -f x; -1.abs()",
           "(call (! qf) 3) (! (call f x)) (- (call f x)) (- (call (member 1)))");
    PARSES("@m a b + @m(c, d)", "(+ (macro m a b) (macro m c d))");
}

TEST(branches) {
    PARSES("if c a b + 1; if (c)(a) (b)", "(+ (if c a b) 1) (if c a b)");
    PARSES("if (c) f x else n * g(n)", "(if c (call f x) (* n (call g n)))");
    PARSES("if (a) if (b) x = 1 else return", "(if a (if b (= x 1) (return)))");
    PARSES("if (c) -1 else 1", "(if c -1 1)");
    PARSES("if c\n  a\n  b", "(if c a b)");
    PARSES("return\n  a; if (c) return\nelse b", "(return a) (if c (return) b)");
    RECOVERS("if (done) return\nstep()", "(if done (return)) (call step)");
    RECOVERS("return\nwhile (c) a", "(return) (while c a)");
    PARSES("match (s){ A(x) -> 1, _ -> (a; b); }",
           "(match s (arm (call A x) 1) (arm _ (block a b)))");
}

TEST(brackets) {
    PARSES("f(a, b); f (a, b); a[i]; a [i]",
           "(call f a b) (call f (tuple a b)) (index a i) (call a (escape i))");
    PARSES("a < b; a<b; a << b; f <b>", "(< a b) (< a b) (<< a b) (call f (quote (block b)))");
    PARSES("f < 1 >; f js<9>", "(call f (quote (block 1))) (call f (quote (block 9)))");
    PARSES("<<4>>", "(quote (block (quote (block 4))))");
    PARSES("< a > -1; a >> 2; a >= b >", "(quote (block (> a -1) (>> a 2) (>= a b)))");
    PARSES("def f() < 1 >", "(def (quote (block 1)))");
    PARSES("var c: <Int>= x", "(var (code (Int)) x)");
    assert_int_equal(parse_text("[x]2")->body->items.items[0]->escape.levels, 2);
    assert_int_equal(parse_text("%3[x]")->body->items.items[0]->escape.levels, 3);
}

TEST(stage_words_are_also_names) {
    PARSES("render < vertex < fragment <> > >",
           "(render (quote (block (vertex (quote (block (fragment (quote (block)))))))))");
    PARSES("render frame; render(); render = 1", "(render frame) (call render) (= render 1)");
    PARSES("while (vertex < n) ok = vertex < 2", "(while (< vertex n) (= ok (< vertex 2)))");
    PARSES("def f(): Void = vertex <>", "(def (Void) (vertex (quote (block))))");
    PARSES("Tile(type: builtin).type", "(member (call Tile (named builtin)))");
    PARSES("T(true: false).true; a.js<3", "(member (call T (named false))) (< (member a) 3)");
}

TEST(types) {
    PARSES("type T = Int Array? * Map{A, B}", "(alias (* (Option (Array (Int))) (Map (A) (B))))");
    PARSES("type T = (A, B) -> (A * B) -> -> C", "(alias (-> (A) (B) (-> (* (A) (B)) (-> (C)))))");
    PARSES("fun a:Int Array t:$<Int> -> a", "(fun (field (Array (Int))) (field (code (Int))) a)");
    PARSES("enum E{ A, B }; enum O{T} { N, }",
           "(enum (variant) (variant)) (enum (generic) (variant))");
    PARSES("def f(x: Int) var z = x", "(def (field (Int)) (block (var x)))");
}

TEST(unfinished_code_keeps_its_shape) {
    RECOVERS("var a = ; b", "(var ?) b");
    RECOVERS("f(a, p.", "(call f a (member p))");
    RECOVERS("p.\nvar x = 1", "(member p) (var 1)");
    RECOVERS("render < for (x in xs) (f(x", "(render (quote (block (for x xs (call f x)))))");
    RECOVERS("match (a) (b); c", "c");
    RECOVERS("def f(a: ", "(def (field ?) ?)");
}

TEST(comments) {
    Tree *tree =
        parse_text("#!/bin/ssc\n# About\n# it\n## Lost\n\n## One\r\n##  two\nprivate def f() 1");
    assert_string_equal(tree->description, "About\nit");
    assert_string_equal(tree->body->items.items[0]->declaration->documentation, "One\n two");
}

TEST(positions_in_a_long_line) {
    Text text = {.arena = &arena};
    text_append(&text, "\xef\xbb\xbf"
                       "a\r\nb\rc\n");
    for (int i = 0; i < 1000; i++)
        text_append(&text, "\xf0\x9f\x98\x80"
                           "x");
    const Source *source = source_of(text.bytes);
    assert_string_equal(span_describe(&arena, (Span){source, 7 + 5 * 700, 0}), "test.ssc:4:1401");
    assert_int_equal(source_count(source, 7 + 5 * 100, 7 + 5 * 700).utf16_units, 1800);
    assert_int_equal(source_line_end(source, 1), 1);
}

static Source *read_library_file(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    Text text = {.arena = &arena};
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, file)) > 0;)
        text_append_bytes(&text, block, length);
    fclose(file);
    Source *source = source_of(text_string(&text));
    source->path = path;
    source->is_library = true;
    return source;
}

// An outline relies on the library's layout, so this also catches a file that is laid out wrongly.
TEST(outlines_complete_to_the_whole_tree) {
    glob_t files;
    assert_int_equal(glob(LIBRARY_FOLDER "/*.ssc", 0, NULL, &files), 0);
    assert_int_equal(glob(LIBRARY_FOLDER "/*/*.ssc", GLOB_APPEND, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const Source *source = read_library_file(files.gl_pathv[i]);
        Tree *outline = parse_outline(&arena, source, &diagnostics);
        EACH (statement, outline->body->items)
            if (statement->kind == NODE_DEF) parse_deferred(statement);
        const char *whole = shape(parse(&arena, source, &diagnostics));

        Text errors = {.arena = &arena};
        diagnostics_render(&diagnostics, false, &errors);
        assert_string_equal(text_string(&errors), "");
        assert_string_equal(shape(outline), whole);
    }
    globfree(&files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals),
        cmocka_unit_test(precedence),
        cmocka_unit_test(branches),
        cmocka_unit_test(brackets),
        cmocka_unit_test(stage_words_are_also_names),
        cmocka_unit_test(types),
        cmocka_unit_test(unfinished_code_keeps_its_shape),
        cmocka_unit_test(comments),
        cmocka_unit_test(positions_in_a_long_line),
        cmocka_unit_test(outlines_complete_to_the_whole_tree),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&arena);
    return failures;
}
