"""`ssc emit --lib`: its files and its errors. tests/embed runs libraries inside a C program."""

import harness


class Embedding(harness.TestCase):
    def emit(self, name: str, text: str) -> harness.Result:
        self.write(name, text)
        return harness.ssc("emit", "--lib", name, "-o", "out", cwd=self.folder)

    def refuse(self, text: str, message: str) -> None:
        result = self.emit("lib.ssc", text)
        self.assertEqual(result.returncode, 1)
        self.assertIn(message, result.stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_header_stands_alone_under_an_awkward_name(self) -> None:
        self.succeed(self.emit("3 D-é.ssc", "export type Unused = { double: Float };\n"
                               "export def pair(result: Int): Int * Vec2 = (result, vec2(1));"))
        self.assertEqual(sorted(file.name for file in (self.folder / "out").iterdir()),
                         ["3 D-é.c", "3 D-é.h"])
        self.write("use.c", '#include "out/3 D-é.h"\nmy_3_D_Unused unused = {1.5};')
        for language in ("c", "c++"):
            self.succeed(harness.run("clang", "-x", language, "-fsyntax-only", "-Wall", "-Wextra",
                                     "-Werror", "use.c", cwd=self.folder))
        self.succeed(harness.run("gcc", "-std=c11", "-fsyntax-only", "-Wall", "-Wextra", "-Werror",
                                 "-I", harness.SSC_HOME / "include", "out/3 D-é.c",
                                 cwd=self.folder))

    def test_a_type_that_c_cannot_take(self) -> None:
        self.refuse("export def call(f: Int -> Int) f(1);",
                    "lib.ssc:1:17: error: `Int -> Int` cannot be exported to C")

    def test_a_name_that_is_taken(self) -> None:
        self.refuse("export def frame() 1;",
                    "lib.ssc:1:12: error: the header already has a `lib_frame`")
