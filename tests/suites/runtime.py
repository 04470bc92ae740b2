"""A built program as its user meets it: faults, options, files and standard streams."""

import json
import math
import random
import stat
from decimal import Decimal
from pathlib import Path

import harness

PREAMBLE = """\
var which = arguments()[0];
var a = array(1, 2, 3);
var zero = count(a) - 3;
def endless(n: Int): Int = 1 + endless(n + 1);
def tail(n: Int): Int = tail(n + 1);
def empty_then_set(x: inout Int): Void = (clear(a); x = 1);
"""

# The code, and its message. Each must be reported on its own line, unless a line is given.
FAULTS = [
    ("a[3]", "index 3 is out of bounds for an array of 3 elements"),
    ("a[zero - 1] = 0", "index -1 is out of bounds"),
    ("for (x in a) (clear(a); print(x))", "index 0 is out of bounds for an array of 0 elements"),
    ("empty_then_set(a[2])", "6: index 2 is out of bounds"),
    ("print(vec3(1)[zero + 3])", "index 3 is out of bounds for a vector or matrix of size 3"),
    ("print(7 // zero)", "integer division by zero: 7 // 0"),
    ("print(int2(1, -7) % int2(1, zero))", "integer division by zero: -7 % 0"),
    ("print(endless(0))", "4: stack overflow"),
    ("print(tail(0))", "5: stack overflow"),
    ("pop(slice(a, 3))", "cannot pop an empty array"),
    ("insert(a, 4, 0)", "index 4 is out of bounds"),
    ("set(a, 4, 0)", "index 4 is out of bounds"),
    ("slice(a, 2, 1)", "the range 2..1 is out of bounds for an array of 3 elements"),
    ("filled(-1, 0)", "an array cannot have -1 elements"),
    ("filled(2147483647, (mat4(), mat4(), mat4(), mat4()))", "out of memory"),
    ('print(map{String, Int}()["k"])', 'the map has no key "k"'),
    ('print(slice("é", 0, 2))', "the range 0..2 is out of bounds for a string of 1 character"),
    ('print(code_at("é", 1))', "position 1 is out of bounds"),
    ("print(character(0xd800))", "55296 is not the code point of a character"),
    ('print(repeat("ab", 1 << 30))', "a string cannot have 2147483648 bytes"),
    ('format("{} {}", 1)', "the pattern has 2 placeholders, but was given 1 value"),
    ('format("{x}", 1)', "`{x}` is not a placeholder"),
    ('format("{:.101}", 1)', "a placeholder has a width of at most 100000, and at most 100"),
    ('format("{:100001}", 1)', "a placeholder has a width of at most 100000"),
    ('expect(parse_int("x"))', "expected a value, but found None"),
    ("random_int(3, 3)", "cannot pick a number from the empty range 3..3"),
    ('assert(zero > 0, "100% %s")', "100% %s"),
    ('fail(repeat("é", 5000))', "ééé"),
    ("exit(256)", "exit status 256 is not from 0 to 255"),
    ('read_file(".")', 'cannot read ".": Is a directory'),
    ('write_file("no/such", "")', 'cannot write "no/such": No such file or directory'),
]


class Runtime(harness.TestCase):
    def build(self, text: str) -> Path:
        self.write("main.ssc", text)
        self.succeed(harness.ssc("build", "main.ssc", "-o", "main", cwd=self.folder))
        return self.folder / "main"

    def shell(self, command: str) -> harness.Result:
        return harness.run("bash", "-c", command, cwd=self.folder)

    def test_faults_say_where_and_what(self) -> None:
        program = self.build(PREAMBLE + "".join(f'if (which == "{number}") ({code}; ());\n'
                                                for number, (code, _) in enumerate(FAULTS)))
        for number, (code, message) in enumerate(FAULTS):
            line = str(PREAMBLE.count("\n") + number + 1)
            if message[1:3] == ": ":
                line, message = message.split(": ", 1)
            with self.subTest(code):
                result = harness.run(program, str(number), cwd=self.folder)
                self.assertRegex(result.stderr, rf"^main\.ssc:{line}:\d+: error: ")
                self.assertIn(f": error: {message}", result.stderr)
                self.assertNotIn("\ufffd", result.stderr)
                self.assertEqual((result.returncode, result.stdout), (1, ""))

    def test_recursion_is_stopped_with_room_for_a_large_frame(self) -> None:
        self.write("large.c", "int large(void) { volatile char all[2 << 20]; return *all = 1; }")
        result = self.run_source('extern source "./large.c"; extern def large(): Int;'
                                 "def endless(): Int = large() + endless(); endless()")
        self.assertIn("error: stack overflow", result.stderr)

    def test_options_and_arguments(self) -> None:
        program = self.build("print(arguments(), Date.now()); exit(count(arguments()))")
        result = harness.run(program, "a b", "--time=2.5", "-5", "--size", "16384x1", "--probe",
                             "0,7", "--stats", "--", "--frames", "é")
        self.assertEqual(result.stdout, '["a b", "-5", "--frames", "é"] 2.5\n')
        self.assertEqual(result.returncode, 4)
        self.assertEqual(json.loads(result.stderr)["frames"], 0)
        self.assertIn("--screenshot saved nothing", harness.run(program, "--screenshot=a").stderr)
        self.assertIn("--record saved nothing", harness.run(program, "--record=a").stderr)
        self.assertIn("--screenshot FILE.png", self.succeed(harness.run(program, "--help")))
        for wrong in ["--framez", "--frames", "--frames=0", "--frames=2x", "--size=16385x1",
                      "--size=0x9", "--size=64", "--time=nan", "--probe=1", "--screenshot="]:
            with self.subTest(wrong):
                result = harness.run(program, wrong)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(wrong.partition("=")[0], result.stderr)

    def test_an_option_may_be_cut_short_while_it_stays_unique(self) -> None:
        program = self.build("print(Date.now())")
        self.assertEqual(self.succeed(harness.run(program, "--head", "--ti", "-5")), "-5\n")
        for wrong in ["--he", "--=1", "--headless=1"]:
            self.assertIn(f"unknown option {wrong};", harness.run(program, wrong).stderr)

    def test_lines_of_every_length_are_read_whole(self) -> None:
        program = self.build("for (i in 0..600) print(count(expect(read_line())))")
        result = harness.run(program, stdin="".join("x" * i + "\n" for i in range(600)))
        self.assertEqual(self.succeed(result).split(), [str(i) for i in range(600)])

    def test_shaders_see_each_frames_count_when_nothing_else_changes(self) -> None:
        """The default camera's writes would start a new epoch too, so the program takes it over."""
        result = self.run_source("""
            view = mat4(); projection = mat4();
            var corner = array(vec2(-1), vec2(3, -1), vec2(-1, 3));
            render <
              vertex <
                gl_Position = vec4(corner, 0, 1);
                fragment < gl_FragColor = vec4(vec3(frame_count() / 2.0), 1) >
              >;
              draw_arrays(3);
              print(round(read_pixel(0, 0).x * 2));
            >""", "--headless", "--size", "1x1", "--frames", "3")
        self.assertEqual(self.succeed(result), "0\n1\n2\n")

    def test_random_numbers_repeat_only_when_asked(self) -> None:
        program = self.build("print(random()); random.seed(); print(random())")
        first, second, headless = (self.succeed(harness.run(program, *options)).split()
                                   for options in map(str.split, ["", "", "--headless"]))
        self.assertNotEqual(first[0], second[0])
        splitmix_of_zero = str((0xe220a8397b1dcdaf >> 11) / 2**53)
        self.assertEqual({first[1], second[1], *headless}, {splitmix_of_zero})

    def test_text_is_read_however_it_was_saved(self) -> None:
        program = self.build("for (path in arguments()) print(read_file(path));\n"
                             "print(read_line(), read_line(), read_line())")
        encodings = ["utf-8", "utf-16-le", "utf-16-be"]
        for encoding in encodings:
            self.write(encoding, "\ufeffé😀\r\nb\r".encode(encoding))
        self.write("zeros", "a\0b\0c")
        result = harness.run(program, *encodings, "zeros", "none", cwd=self.folder, stdin="x\r\ny")
        self.assertEqual(self.succeed(result), 'Some("é😀\\nb\\n")\n' * 3 +
                         'Some("a\\u{0}b\\u{0}c")\nNone\nSome("x") Some("y") None\n')

    def test_text_in_another_encoding_is_refused_with_its_line(self) -> None:
        program = self.build("""import "csv"; var path = arguments()[1];
            match (arguments()[0]) {
              "read_file" -> print(expect(read_file(path))),
              "load_text" -> print(load_text(path)),
              _ -> print(load_csv(path)[0][0]),
            }""")
        text = "city\r\n\rZürich\n"
        for reader in ("read_file", "load_text", "load_csv"):
            for saved, line in [(text.encode("cp1252"), 3), (text.encode()[:9], 3),
                                (text.encode("utf-16")[:-1], 3), (b"\n\xc0\x80", 2),
                                ("a\n\ud800b".encode("utf-16", "surrogatepass"), 2),
                                *(("city\n".encode(name), 1) for name in
                                  ("utf-16-le", "utf-16-be", "utf-32", "utf-32-be"))]:
                with self.subTest(reader=reader, saved=saved):
                    self.write("saved", saved)
                    result = harness.run(program, reader, "saved", cwd=self.folder)
                    self.assertEqual((result.returncode, result.stdout), (1, ""))
                    self.assertRegex(result.stderr,
                                     rf'^main.ssc:\d+:\d+: .*"saved": line {line} is not UTF-8')
            for encoding in ("utf-8", "utf-16"):
                meant = self.write("saved", "\ufffd".encode(encoding))
                self.assertEqual(self.succeed(harness.run(program, reader, meant)), "\ufffd\n")

    def test_input_in_another_encoding_is_refused_with_its_line(self) -> None:
        self.build("while (true) print(expect(read_line()))")
        result = self.shell(r"printf '\xef\xbb\xbfa\nZ\xfcrich\n' | ./main")
        self.assertEqual((result.returncode, result.stdout), (1, "a\n"))
        self.assertIn("standard input: line 2 is not UTF-8", result.stderr)

    def test_a_built_game_keeps_its_level_and_finds_its_score(self) -> None:
        level = self.write("level.txt", "ok")
        game = self.folder / "game"
        self.succeed(harness.ssc("build", "-o", game, self.write("main.ssc", """
            var path = save_path("my game/score");
            write_file(path, value_or(read_file(path), "") + load_text("level.txt"));""")))
        level.unlink()
        for data in ["", "relative", self.folder / "data", game]:
            result = harness.run("env", f"HOME={self.folder}", f"XDG_DATA_HOME={data}", game)
        self.assertEqual((self.folder / ".local/share/my game/score").read_text(), "okok")
        self.assertEqual((self.folder / "data/my game/score").read_text(), "ok")
        self.assertIn(f'2:24: error: cannot make the folder of "{game}/my game/', result.stderr)

    def test_a_write_is_whole_or_not_at_all(self) -> None:
        self.build('print(try_write_file("link", repeat("new", 1000)))')
        saved = self.write("saved", "old")
        saved.chmod(0o640)
        (self.folder / "link").symlink_to("saved")
        before = sorted(self.folder.iterdir())
        self.assertEqual(self.succeed(self.shell("trap '' XFSZ; ulimit -f 1; ./main")), "false\n")
        self.assertEqual(saved.read_text(), "old")
        self.assertEqual(self.succeed(self.shell("./main")), "true\n")
        self.assertEqual(saved.read_text(), "new" * 1000)
        self.assertEqual(stat.S_IMODE(saved.stat().st_mode), 0o640)
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_a_write_leaves_links_and_logs_in_place(self) -> None:
        self.build('print("a"); for (path in arguments()) write_file(path, "b\\n"); print("c")')
        log = self.write("log", "old\n")
        (self.folder / "saves").mkdir()
        (self.folder / "saves/link").symlink_to("new")
        self.succeed(self.shell("./main /dev/stderr /dev/stdout saves/link >>log 2>&1"))
        self.assertEqual(log.read_text(), "old\na\nb\nb\nc\n")
        self.assertEqual((self.folder / "saves/new").read_text(), "b\n")

    def test_a_signal_in_mid_write_leaves_no_draft(self) -> None:
        self.build('write_file("saved", repeat("new", 1000))')
        before = sorted(self.folder.iterdir())
        self.assertNotEqual(self.shell("ulimit -c 0 -f 1; ./main").returncode, 0)
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_a_prompt_shows_through_pipes(self) -> None:
        self.build('print("name?"); print(read_line())')
        talk = r"coproc ./main; exec <&${COPROC[0]}; read -t 60 && echo $'a\rb' >&${COPROC[1]}"
        self.assertEqual(self.succeed(self.shell(talk + " && cat")), 'Some("a\\rb")\n')

    def test_lost_output_is_an_error(self) -> None:
        self.build('print("once"); while (count(arguments()) > 0) print("again")')
        for command in ["./main >/dev/full", "./main >&-", "./main forever >/dev/full"]:
            with self.subTest(command):
                result = self.shell(command)
                self.assertEqual(result.returncode, 1)
                self.assertIn("error: cannot write to standard output", result.stderr)
        self.assertEqual(self.shell("./main forever | head -n 1").stdout, "once\n")

    def test_garbage_leaves_the_heap_flat(self) -> None:
        program = self.build("for (i in 0..2000) filled(20000, str(i))")
        self.assertLess(self.stats(harness.run(program, "--stats"))["heap_bytes"], 32 << 20)

    def test_what_was_popped_is_collected(self) -> None:
        program = self.build("""
            var stacks = generate(200, fun (i) -> array{Int Array}());
            for (stack in stacks) (push(stack, filled(250000, 0)); pop(stack));
            print(count(stacks))""")
        self.assertLess(self.stats(harness.run(program, "--stats"))["heap_bytes"], 32 << 20)

    def test_floats_are_read_and_then_printed_in_their_fewest_digits(self) -> None:
        dice = random.Random(1)
        numbers = [math.ldexp(part, power) for power in range(-1074, 1024)
                   for part in (1, 1 + 2 ** -52, 1 - 2 ** -53, 1 + dice.random())]
        numbers += [round(dice.uniform(-1e6, 1e6), dice.randrange(10)) for _ in range(5000)]
        self.write("numbers.txt", "\n".join(map(repr, numbers)))
        printed = self.succeed(self.run_source(
            'for (w in words(expect(read_file("numbers.txt")))) print(expect(parse_float(w)))'))
        self.assertEqual([Decimal(word) for word in printed.split()],
                         [Decimal(repr(number)) for number in numbers])

    def test_a_decimal_comma_changes_nothing(self) -> None:
        self.succeed(harness.run("localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "comma"))
        program = self.build("""
            extern header "locale.h";
            extern var LC_ALL: Int;
            extern def setlocale(category: Int, name: String): String;
            print(setlocale(LC_ALL, "comma"), 2.5, 1.5e-9, format("{:.2}", 0.25),
                  parse_float("1.5"))
        """)
        result = harness.run(program, "--stats", env={"LOCPATH": str(self.folder)})
        self.assertEqual(result.stdout, "comma 2.5 1.5e-9 0.25 Some(1.5)\n")
        self.assertEqual(self.stats(result)["frame_ms"], 0)
