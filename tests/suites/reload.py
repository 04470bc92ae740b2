"""`ssc run --watch`, driven by editing files as a user would."""

import json
import re
import unittest

from PIL import Image

import harness
from watching import Watched

KEPT = "ssc: reloaded; the state is kept"
AGAIN = "ssc: reloaded; setup runs again"

# It prints a line whenever what it shows changes: a label, the frames since setup, and a pixel.
GAME = """
type Score = { frames: Int, notes: String Array };
def first() 0;
def label() "one";
var score = Score(first(), array("start"));
var tint = glsl< vec3(1, 0, 0) >;
var corners = array(vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
var shown = "";
print("setup");
render <
  score.frames += 1;
  vertex < gl_Position = vec4(corners, 0, 1); fragment < gl_FragColor = vec4([tint].rgb, 1) > >;
  draw_arrays(3);
  var now = str(label(), " ", read_pixel(0, 0).rgb);
  if (now != shown) print(now, "frames", score.frames, "clock", int(Date.now()));
  shown = now;
  # more
>
"""


def number_after(word: str, line: str) -> int:
    return int(line.split(word)[1].split()[0])


class Reload(harness.TestCase):
    def watch(self, text: str = GAME, *options: harness.Word) -> Watched:
        source = self.write("main.ssc", text)
        return self.enterContext(Watched(source, "--headless", "--size", "160x120", *options))

    def finish(self, game: Watched) -> None:
        game.edit("# more", "quit()")
        self.assertEqual(game.process.wait(harness.TIMEOUT_SECONDS), 0)

    def test_render_and_shader_edits_keep_the_state(self) -> None:
        game = self.watch()
        game.expect("one vec3(1, 0, 0) frames 1 ")
        frames = 1
        for old, new, shown, by_rename in (
            ('"one"', '"two"', "two vec3(1, 0, 0)", False),
            ("vec3(1, 0, 0)", "vec3(0, 1, 0)", "two vec3(0, 1, 0)", True),
            ("[tint].rgb", "[tint].rbg", "two vec3(0, 0, 1)", True),
            ('def label() "two"', '# moved down\n\ndef label() "three"', "three", False),
        ):
            game.edit(old, new, by_rename=by_rename)
            game.expect(KEPT)
            earlier, frames = frames, number_after("frames", game.expect(shown))
            self.assertGreater(frames, earlier)
        self.assertEqual(game.seen.count("setup"), 1)

    def test_an_array_keeps_what_a_pass_wrote(self) -> None:
        the_pass = "compute < for (c in colors) c = vec3(0, 1, 0) >"
        for place in "gpu", "cpu":
            game = self.watch(GAME.replace("score.frames += 1", the_pass)
                              .replace("var shown", "var colors = array(vec3(1, 0, 0)); var shown")
                              .replace("[tint].rgb", "colors[0]"), "--compute", place)
            game.expect("one vec3(0, 1, 0)")
            game.edit("c = vec3(0, 1, 0)", "c.z = 1")
            game.expect(KEPT)
            game.expect("one vec3(0, 1, 1)")
            game.edit("compute < for (c in colors) c.z = 1 >", "colors[0].x = colors[0].z")
            game.expect(KEPT)
            game.expect("one vec3(1, 1, 1)")
            self.finish(game)

    def test_an_array_keeps_what_an_earlier_version_wrote(self) -> None:
        game = self.watch(GAME.replace("[tint].rgb", "colors[count(colors) - 1]")
                          .replace("var shown", "var colors = array(vec3(1, 0, 0)); var shown")
                          .replace("score.frames += 1", "push(colors, vec3(0, 1, 0))"))
        game.expect("one vec3(0, 1, 0)")
        game.edit("push(colors, vec3(0, 1, 0))", 'shown = ""')
        game.expect(KEPT)
        game.edit('"one"', '"two"')
        game.expect("two vec3(0, 1, 0)")

    def test_setup_and_type_edits_run_setup_again(self) -> None:
        game = self.watch()
        clock = number_after("clock", game.expect("frames 1 "))
        for old, new, frames in (('"start"', '"begin"', 1), ("first() 0", "first() 70", 71),
                                 ("Array };", "Array, lives: Int = 3 };", 71)):
            game.edit(old, new)
            game.expect(AGAIN)
            earlier, clock = clock, number_after("clock", game.expect(f"frames {frames} "))
            self.assertGreater(clock, earlier)

    def test_function_value_that_setup_called(self) -> None:
        game = self.watch("var f = fun () -> 1; var n = f(); print(n); render < n += 0 >")
        game.expect("1")
        game.edit("-> 1", "-> 77")
        game.expect(AGAIN)
        game.expect("77")

    def test_values_from_replaced_code_stay_valid(self) -> None:
        game = self.watch("""
            type Note = { text: String };
            var kept = array{Note Array}();
            var calls = array{-> String}();
            render <
              if (count(kept) == 0) (
                var n = count(kept);
                push(kept, array(Note("v0")));
                push(calls, fun () -> str(n, "v0"));
                print(kept, calls[0]())
              )
            >""")
        game.expect("0v0")
        for number in range(1, 6):
            game.edit(f'== {number - 1}) (', f'== {number}) (')
            game.expect("0v")
        game.edit('"v0"', '"v1"')
        game.edit("== 5", "== 6")
        line = game.expect('"v1"')
        self.assertEqual(re.findall(r"v\d", line), ["v0"] * 6 + ["v1", "v1"])

    def test_stored_functions_are_not_taken_for_their_neighbours(self) -> None:
        game = self.watch("var calls = array{-> String}();" + GAME.replace(
            'label() "one"', """label() (
              # first
              if (is_empty(calls)) append(calls, array(fun () -> "hit", fun () -> "die"));
              str(1, calls[0](), calls[1]())
            )"""))
        game.expect("1hitdie")
        for number, (old, new, shown) in enumerate((
            ("# first", 'if (count(calls) > 9) push(calls, fun () -> "new");', "hitdie"),
            ('"hit"', '"HIT"', "HITdie"),
            ('fun () -> "HIT", ', "", "HITdie"),
            ('"die"', '"DIE"', "HITDIE"),
            ("array(fun", 'array(fun () -> "HIT", fun', "HITDIE"),
            ('"HIT"', '"back"', "backDIE"),
        ), 2):
            text = game.source.read_text().replace(f"str({number - 1},", f"str({number},")
            game.source.write_text(text.replace(old, new))
            self.assertIn(f"{number}{shown} ", game.expect(f"{number}{shown[0]}"))
        self.assertEqual(game.seen.count("setup"), 1)

    def test_a_stored_function_equals_its_new_version(self) -> None:
        game = self.watch("def menu() 1; def play() 2; var modes = array(menu, play);"
                          'var names = map{-> Int, String}(); names[play] = "play";' + GAME.replace(
                              '"one"', 'str("one", index_of(modes, play), get(names, play))'))
        game.expect('oneSome(1)Some("play")')
        game.edit('"one"', '"two"')
        self.assertIn('twoSome(1)Some("play")', game.expect("two"))

    def test_setup_runs_again_when_a_name_means_another_variable(self) -> None:
        game = self.watch('var x = 1; def f() x; var x = 2; print("got", f()); render < () >')
        game.expect("got 1")
        game.edit("def f() x; var x = 2;", "var x = 2; def f() x;")
        game.expect("got 2")

    def test_an_edit_ends_an_endless_loop(self) -> None:
        game = self.watch()
        game.expect("one")
        game.edit("# more", "while (score.frames > 0) ()")
        game.expect(KEPT)
        game.edit("while (score.frames > 0) ()", 'print("free")')
        self.assertIn("main.ssc:17:3: ", game.expect("this loop was still running"))
        game.expect("free")
        self.assertEqual(game.seen.count("setup"), 1)

    def test_what_setup_set_goes_with_it(self) -> None:
        sets = "view = mat4(2); projection = mat4(3); set_srgb_screen(true);"
        label = "str(view[3].w, projection[3].w, target_is_linear())"
        game = self.watch(sets + GAME.replace('"one"', label))
        game.expect("23true")
        game.edit(sets, "();")
        game.expect("10false")
        game.edit("();\ntype", sets + 'fail("in setup");\ntype')
        game.expect("in setup")
        game.source.write_text("();" + GAME.replace('"one"', f'"back" + {label}'))
        self.assertIn("back10false", game.expect("back1"))

    def test_a_fault_inside_the_librarys_passes_keeps_the_state(self) -> None:
        game = self.watch('import "camera"; import "lighting"; import "post";'
                          "push(lights, directional_light(vec3(1), shadows: true));"
                          + GAME.replace('"one"', 'str("one", eye(view).z > 20)')
                          .replace("# more", """
            with_effects(Effects(), < with_camera(Camera(), <
              cast_shadows(< assert(true) >) >) >)"""))
        game.expect("onetrue")
        game.edit("assert(true)", "assert(false)")
        game.expect("assertion failed")
        game.source.write_text(game.source.read_text().replace("(false)", "(true)")
                               .replace('"one"', '"two"'))
        self.assertIn("twotrue", game.expect("two"))
        self.assertEqual(game.seen.count("setup"), 1)

    def test_first_use_of_a_library_variable_keeps_the_state(self) -> None:
        game = self.watch()
        game.expect("one")
        game.edit('label() "one"', "label() mesh_size(teapot)")
        game.expect(KEPT)
        game.expect("2976 ")

    def test_imports_and_assets_are_followed(self) -> None:
        module = self.write("parts/label.ssc", 'def label() "one";')
        Image.new("RGB", (1, 1), "red").save(self.folder / "dot.png")
        game = self.watch(GAME.replace('def label() "one";', 'import "./parts/label.ssc";')
                          .replace("var tint = glsl< vec3(1, 0, 0) >;",
                                   'var dot = load_texture("dot.png");'
                                   "var tint = glsl< texture(dot, vec2(0)).rgb >;"))
        game.expect("one vec3(1, 0, 0)")
        game.edit('"one"', '"two"', module, by_rename=True)
        game.expect(KEPT)
        game.expect("two")
        Image.new("RGB", (1, 1), "blue").save(self.folder / "dot.png")
        game.expect(AGAIN)
        game.expect("two vec3(0, 0, 1)")

    def test_c_keeps_its_own_state_until_it_changes(self) -> None:
        c = self.write("c.c",
                       "static int n; void put(int x) { n = x; } int got(void) { return n; }")
        game = self.watch('extern source "./c.c"; extern def put(x: Int): Void; put(40);'
                          "extern def got(): Int;" + GAME.replace('"one"', "got() + 1"))
        game.expect("41 ")
        game.edit("got() + 1", "got() + 2")
        game.expect("42 ")
        game.edit("n = x", "n = 2 * x", c)
        game.expect(AGAIN)
        game.expect("82 ")
        game.edit("def got(): Int;", 'def got(): Int = "absent";')
        self.assertIn("main.ssc:1:", game.expect("defines `absent`"))

    def test_c_file_that_is_no_longer_named(self) -> None:
        self.write("c.c", "int got(void) { return 5; }")
        game = self.watch('extern source "./c.c"; extern def got(): Int; print("got", got())')
        game.expect("got 5")
        game.edit('extern source "./c.c";', 'print("again");')
        self.assertIn("defines `got`", game.expect("got"))

    @unittest.skipIf(harness.SANITIZED, "sanitizers cannot load a library with its own names first")
    def test_c_function_named_like_one_of_the_hosts(self) -> None:
        self.write("c.c", "int step(void) { return 5; } int compress(void) { return 6; }")
        self.watch('extern source "./c.c"; extern def step(): Int; extern def compress(): Int;'
                   'print("got", step(), compress())').expect("got 5 6")

    def test_shader_prints(self) -> None:
        game = self.watch(GAME.replace("fragment < ", 'fragment < print("in", [tint].g); '),
                          "--probe", "0,0")
        self.assertIn("main.ssc:12:", game.expect("in 0"))
        game.edit("vec3(1, 0, 0)", "vec3(0, 1, 0)")
        game.expect(KEPT)

    def test_faulty_edits_leave_the_last_good_program_running(self) -> None:
        game = self.watch()
        game.expect("one")
        for old, new, message in (('"one"', "nothing", "main.ssc:4:13: error: "),
                                  ('"one"', "score.notes[5]", "index 5 is out of bounds"),
                                  ('print("setup")', 'fail("in setup")', "error: in setup")):
            game.edit(old, new)
            game.expect(message)
            game.edit(new, old)
            game.expect(KEPT)
        game.edit('"one"', '"two"')
        self.assertGreater(number_after("frames", game.expect("two")), 3)

    def last_picture(self, faulty_label: str) -> Image.Image:
        """The program quits soon after a file appears, with no edit."""
        stop = self.folder / "stop"
        stop.unlink(missing_ok=True)
        ending = 'if (read_file("stop") != None) left -= 1; if (left == 0) quit()'
        game = self.watch("var left = 3;" + GAME.replace("# more", ending),
                          "--size", "480x240", "--screenshot", "last.png")
        game.expect("one")
        game.edit('"one"', faulty_label)
        game.expect("error: ")
        stop.touch()
        self.assertEqual(game.process.wait(harness.TIMEOUT_SECONDS), 0)
        return harness.load_picture(self.folder / "last.png")

    def test_errors_are_shown_over_the_picture(self) -> None:
        for label in ("nothing", "score.notes[5]"):
            picture = self.last_picture(label)
            self.assertEqual(picture.getpixel((479, 239)), (255, 0, 0))
            self.assertLess(picture.getpixel((1, 1))[0], 100)
            self.assertGreater(picture.getchannel("G").getextrema()[1], 150)

    def test_shader_that_setup_bound_stays_bound(self) -> None:
        bind = GAME[GAME.index("  vertex"):GAME.index("  draw_arrays")]
        game = self.watch(GAME.replace(bind, "").replace("render <", bind + "render <"))
        game.expect("one vec3(1, 0, 0)")
        game.edit('"one"', "nothing")
        game.expect("error: ")
        game.edit("nothing", '"two"')
        game.expect(KEPT)
        game.expect("two vec3(1, 0, 0)")
        game.edit("vec3(1, 0, 0)", "vec3(0, 1, 0)")
        game.expect(AGAIN)
        game.expect("two vec3(0, 1, 0)")

    def test_the_values_of_a_shader_that_was_bound_once_stay(self) -> None:
        bind = """vertex < gl_Position = vec4(corners, 0, 1);
                           fragment < gl_FragColor = texture(paint, vec2(0)) * light > >;"""
        for in_setup, in_frame in ((bind, ""), ("", f"if (score.frames == 1) ({bind});")):
            frames = GAME[:GAME.index("  vertex")] + in_frame + GAME[GAME.index("  draw_arrays"):]
            game = self.watch(frames.replace("render <", """
                var (paint, light) = (texture(image(1, 1, vec4(1))), vec4(0, 1, 0, 1));
                """ + in_setup + "render <"))
            game.expect("one vec3(0, 1, 0)")
            game.edit('"one"', '"two"')
            self.assertIn("vec3(0, 1, 0)", game.expect("two "))
            good = game.source.read_text()
            game.edit('print("setup")', 'fail("in setup")')
            game.expect("back to the last good program")
            game.source.write_text(good.replace('"two"', '"three"'))
            self.assertIn("vec3(0, 1, 0)", game.expect("three "))
            self.assertEqual(game.seen.count("setup"), 1)
            self.finish(game)

    def test_floats_and_shaders_need_no_c_compiler(self) -> None:
        compiler = self.write("cc", 'exec cc "$@"')
        source = self.write("main.ssc", GAME.replace('"one"', "1.25"))
        game = self.enterContext(Watched(source, "--headless", "--size", "16x16",
                                         env={"CC": f"sh {compiler}"}))
        game.expect("1.25 ")
        compiler.write_text("exit 1")
        game.edit("def label() 1.25", "\ndef label() 0.1")
        game.expect("0.1 ")
        game.edit("[tint].rgb", "[tint].gbr")
        game.expect("0.1 vec3(0, 0, 1)")

    def test_array_written_while_no_shader_reads_it(self) -> None:
        game = self.watch("var paint = array(vec3(1, 0, 0));"
                          + GAME.replace("[tint].rgb", "paint[0]"))
        game.expect("one vec3(1, 0, 0)")
        hidden = "%2[(paint[0] = vec3(0, 0, 1); vec3(0, 1, 0))]"
        game.edit("paint[0]", hidden)
        game.expect("one vec3(0, 1, 0)")
        game.edit(hidden, "paint[0]")
        game.expect(KEPT)
        self.assertIn("vec3(0, 0, 1)", game.expect("one "))

    def test_number_that_a_frame_starts_to_change(self) -> None:
        game = self.watch("var lives = 3;" + GAME.replace('"one"', "lives"))
        game.expect("3 ")
        game.edit("# more", "lives = 9")
        game.expect(KEPT)
        game.expect("9 ")
        game.edit("lives = 9", "")
        game.edit("label() lives", "label() lives + 1")
        game.expect("10 ")

    def test_window_and_camera_are_kept(self) -> None:
        display: dict[str, str | None] = {"DISPLAY": self.enterContext(harness.virtual_display())}
        source = self.write("main.ssc", "set_orbit(vec3(0, 0, 5), vec3(0));"
                            + GAME.replace('"one"', 'if (eye(view).x < -1) "turned" else "ahead"'))
        game = self.enterContext(Watched(source, "--size", "320x240", env=display))
        game.expect("ahead")
        find = "xdotool", "search", "--sync", "--onlyvisible", "--name", "main"
        window = self.succeed(harness.run(*find, env=display)).strip()
        self.succeed(harness.run("xdotool", "mousemove", "--window", window, "100", "100", "sleep",
                                 "0.2", "mousedown", "1", "sleep", "0.2", "mousemove_relative",
                                 "80", "0", "sleep", "0.2", "mouseup", "1", env=display))
        game.expect("turned")
        game.edit('"start"', '"begin"')
        game.expect(AGAIN)
        self.assertIn("turned", game.expect("frames 1 "))
        self.assertEqual(self.succeed(harness.run(*find, env=display)).strip(), window)

    def test_program_without_a_window(self) -> None:
        game = self.watch("print(nothing)")
        game.expect("error: ")
        for old, new, shown in (("nothing", "6 * 7", "42"), ("6 * 7", "1 // 0", "by zero"),
                                ("1 // 0", "5 * 5", "25")):
            game.edit(old, new)
            game.expect(shown)

    def test_host_ends_with_ssc(self) -> None:
        game = self.watch()
        game.expect("one")
        game.process.kill()
        game.reader.join(harness.TIMEOUT_SECONDS)
        self.assertFalse(game.reader.is_alive(), "the host still holds its output open")

    def reload_often(self, game: Watched, numbers: range) -> tuple[int, int]:
        """Every fourth edit runs setup again. Gives the host's open files and resident KiB."""
        for number in numbers:
            text = GAME.replace('"one"', f'"v{number}"').replace("() 0", f"() {number // 4}")
            game.source.write_text(text)
            game.expect(f"v{number} ")
        status = (game.host() / "status").read_text()
        return len(list((game.host() / "fd").iterdir())), number_after("RssAnon:", status)

    def test_200_reloads_leave_memory_flat(self) -> None:
        game = self.watch(GAME, "--stats")
        game.expect("one")
        files, memory = self.reload_often(game, range(40))
        later_files, later_memory = self.reload_often(game, range(40, 200))
        self.assertLessEqual(later_files, files + 4)
        if not harness.SANITIZED:  # which holds freed memory back
            self.assertLess(later_memory, memory + 4096)
        self.finish(game)
        self.assertLess(json.loads(game.expect("gl_objects"))["gl_objects"], 30)
