"""A large program is compiled in units, and an edit compiles only those that it changes."""

import shutil
import unittest

import harness
from watching import Watched

CUBES = harness.ROOT / "samples" / "cubes"
OPTIONS = "--headless", "--frames", "2", "--size", "96x54", "--screenshot", "shot.png"

LOGS_ITS_SOURCE = 'for last; do :; done; case "$last" in *.c) cat "$last" >> compiled;; esac'

PARTS = """
extern header "./value.h"; extern source "./value.c"; extern def value(): Int;
type Step = { name: String, act: Int -> Int };
def nth(numbers: Int Array, n: Int): Int = if (n < 0) nth(numbers, n + 1) else numbers[n];
def scaling(by: Int) Step("scale", fun (x: Int) -> x * by);
var numbers = array(1, 2, 3);
var steps = array(scaling(value()));
compute < for (n in numbers) n += 10 >;
print(steps[0].act(nth(numbers, 1)), steps[0] == steps[0], steps[0].name);
print(nth(numbers, count(arguments()) * 7));
"""

COUNTER = """
def label(n: Int): String = if (n > 0) label(n - 1) else "one";
var frames = 0;
var (shown, describe) = ("", fun () -> str(label(1), " ", 0.5));
render <
  frames += 1;
  if (describe() != shown) print(describe(), frames > 1);
  shown = describe();
>
"""


class Splitting(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        compiler = self.write("logging-cc", f'{LOGS_ITS_SOURCE}; exec cc "$@"')
        self.env = {"XDG_CACHE_HOME": str(self.folder / "cache"), "CC": f"sh {compiler}"}

    def run_main(self, *options: str, **env: str) -> harness.Result:
        self.write("compiled", "")
        return harness.ssc("run", "main.ssc", *options, cwd=self.folder, env=self.env | env)

    def compiled(self) -> str:
        return (self.folder / "compiled").read_text()

    def edit(self, old: str, new: str, name: str = "main.ssc") -> None:
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def write_parts(self) -> None:
        self.env["SSC_SPLIT"] = "always"
        self.write("main.ssc", PARTS)
        self.write("value.h", "int value(void);")
        self.write("value.c", '#include "value.h"\nint value(void) { return 2; }')

    @unittest.skipIf(harness.SANITIZED, "a whole game is slow to build with sanitizers")
    def test_an_edit_to_a_game_compiles_little(self) -> None:
        shutil.copytree(CUBES, self.folder, dirs_exist_ok=True)
        self.succeed(self.run_main(*OPTIONS))
        whole, picture = len(self.compiled()), (self.folder / "shot.png").read_bytes()

        self.edit("def collect(", "\n\ndef collect(")
        self.succeed(self.run_main(*OPTIONS))
        self.assertIn("main.ssc:", self.compiled())
        self.assertNotIn(" fn_collect", self.compiled())

        self.edit("def advance(", "var visits = map{Int, (Int, Bool)}();\ndef advance(")
        self.edit("  collect(round);", "  collect(round); visits[round.score] = (1, true);")
        self.succeed(self.run_main(*OPTIONS))
        self.assertIn("state_visits", self.compiled())
        self.assertLess(len(self.compiled()), whole / 2)
        self.assertEqual((self.folder / "shot.png").read_bytes(), picture)

    def test_faults_name_the_line_of_code_that_was_not_compiled_again(self) -> None:
        self.write_parts()
        self.assertEqual(self.succeed(self.run_main()), "24 true scale\n11\n")
        self.edit("type Step", "\n\ntype Step")
        self.assertIn("main.ssc:6:80: error: index 7", self.run_main("far").stderr)
        self.assertNotIn("SSC_AT", self.compiled())

    def test_the_users_c_is_compiled_only_when_it_changes(self) -> None:
        self.write_parts()
        self.succeed(self.run_main())
        self.edit("x * by", "x - by")
        self.assertIn("10 true", self.succeed(self.run_main()))
        self.assertNotIn("return 2;", self.compiled())
        self.edit("int value(void);", "#define value other\nint other(void);", "value.h")
        self.edit("return 2", "return 3", "value.c")
        self.assertIn("9 true", self.succeed(self.run_main()))

    def test_the_c_compilers_errors_keep_their_place(self) -> None:
        self.write_parts()
        self.edit("value(void)", "value(int)", "value.h")
        self.edit("value(void)", "value(int n)", "value.c")
        self.assertRegex(self.run_main().stderr, r"main.ssc:2:\d+: error: the C compiler rejects")

    def test_a_debugger_gets_the_lines(self) -> None:
        shutil.copytree(CUBES, self.folder, dirs_exist_ok=True)
        self.write("logging-cc", f"{LOGS_ITS_SOURCE}; exit 1")
        self.run_main(CFLAGS="-ggdb")
        self.assertIn('"main.ssc"\n', self.compiled())

    def test_live_reload_keeps_state_and_closures(self) -> None:
        self.env["SSC_SPLIT"] = "always"
        source = self.write("main.ssc", COUNTER)
        with Watched(source, "--headless", "--size", "16x16", env=self.env) as game:
            game.expect("one 0.5 false")
            for old, new, shown in (('"one"', '"two"', "two 0.5 true"), ("0.5", "1.5", "1.5 true"),
                                    ("  frames +=", "  frames += int(2.5) +", None),
                                    ('" "', '"="', "two=1.5 true")):
                game.edit(old, new)
                game.expect(shown or "the state is kept")
