"""Source text at its edges: encodings, line breaks and limits. See also tests/errors/syntax."""

import harness

MAX_DEPTH = 1000
MAX_SIZE = 64 * 1024 * 1024


class Syntax(harness.TestCase):
    def check(self, contents: str | bytes) -> harness.Result:
        self.write("main.ssc", contents)
        return harness.ssc("check", "main.ssc", cwd=self.folder, env={"LC_ALL": "C"})

    def assert_refused(self, contents: str | bytes, message: str) -> str:
        result = self.check(contents)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(message, result.stderr)
        self.assertEqual(result.stderr.count(": error: "), 1, result.stderr)
        return result.stderr

    def test_byte_order_mark_and_line_breaks_change_nothing(self) -> None:
        text = 'var a = 1; # one\nprint("é",\n      a +);\n'
        plain = self.assert_refused(text, "main.ssc:3:10: error: expected an expression")
        for variant in ("\ufeff" + text, text.replace("\n", "\r\n"), text.replace("\n", "\r")):
            self.assertEqual(self.check(variant).stderr, plain)

    def test_other_encodings_are_named(self) -> None:
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            self.assert_refused("print(1)".encode(encoding), "1:1: error: this file is UTF-16")
        self.assert_refused('1;\n"café"'.encode("latin-1"), "2:5: error: the byte 0xE9 is not")
        self.assert_refused(b'"\xed\xa0\x80"', "1:2: error: the byte 0xED is not")
        self.assert_refused(b'"\xc0\xa2"', "1:2: error: the byte 0xC0 is not")
        self.assert_refused(b"print(1);\0print(2)", "1:10: error: this file holds a NUL byte")

    def test_control_characters_do_not_reach_the_terminal(self) -> None:
        self.assertNotIn("\x1b", self.assert_refused("1 \x1b[2J]", "U+001B"))

    def test_carets_count_wide_characters_in_any_locale(self) -> None:
        report = self.assert_refused('"世界e\u0301" )', "1:8: error")
        self.assertEqual(report.splitlines()[2], "     | " + " " * 8 + "^")

    def test_a_long_line_is_shown_in_part(self) -> None:
        report = self.assert_refused("1;" * 500_000 + ")" + ";1" * 500_000, "1:1000001: error")
        _, line, caret = report.splitlines()
        self.assertLess(len(line), 200)
        self.assertEqual(line[caret.index("^")], ")")

    def test_depth_limit(self) -> None:
        nests = (lambda n: "(" * n + "1" + ")" * n, lambda n: "~" * n + "true",
                 lambda n: "if (false) 1 else " * n + "2", lambda n: "vec2(1)" + ".xy" * (n - 1))
        for nest in nests:
            self.succeed(self.check(nest(MAX_DEPTH)))
            for depth in (MAX_DEPTH + 1, 100 * MAX_DEPTH):
                self.assert_refused(nest(depth), "nested more than 1000 deep")

    def test_a_chain_of_operators_has_no_limit(self) -> None:
        self.succeed(self.check("var x = 1; x" + " + x" * 100_000))

    def test_size_limit(self) -> None:
        self.succeed(self.check("#" * MAX_SIZE))
        self.assert_refused("#" * (MAX_SIZE + 1), "64 MiB")

    def test_noise_gives_a_bounded_report(self) -> None:
        result = self.check("var = ) ;\n" * 100_000)
        self.assertEqual(result.returncode, 1)
        self.assertTrue(result.stderr.endswith("stopped after 50 errors\n"), result.stderr[-200:])
