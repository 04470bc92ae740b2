"""A real window, on an X server of the test's own."""

import contextlib
import ctypes
import re
import subprocess
import time
from collections.abc import Callable, Iterator

from PIL import ImageGrab

import harness
from suites.reference import FOLDER as REFERENCE

OLD_DESKTOP_GL = {"MESA_GL_VERSION_OVERRIDE": "3.2"}

# Writes what it sees to a file.
WATCHER = """
set_window_title("watcher é");
set_window_size(200, 100);
var last = "";
render <
  var from = eye(view);
  var seen = str(screen_width(), "x", screen_height(), " aspect ",
                 round(projection[1].y / projection[0].x), " side ", sign(round(from.x)),
                 " near ", length(from) < 30);
  if (seen != last) write_file("seen", seen);
  last = seen;
>"""


def press_close_button(display: str, window: int) -> None:
    """Sends what a window manager would."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xlib.XOpenDisplay(display.encode()))
    protocols = xlib.XInternAtom(connection, b"WM_PROTOCOLS", 0)
    delete = xlib.XInternAtom(connection, b"WM_DELETE_WINDOW", 0)
    client_message = 33
    event = (ctypes.c_long * 24)(client_message, 0, 0, 0, window, protocols, 32, delete)
    xlib.XSendEvent(connection, ctypes.c_ulong(window), 0, ctypes.c_long(0), event)
    xlib.XCloseDisplay(connection)


class Window(harness.TestCase):
    display = ""

    def xdotool(self, *words: str) -> str:
        return self.succeed(harness.run("xdotool", *words, env={"DISPLAY": self.display}))

    def start_window_manager(self) -> None:
        settings = self.write("jwmrc", """<JWM><FocusModel>click</FocusModel>
            <StartupCommand>echo started</StartupCommand></JWM>""")
        manager = self.enterContext(subprocess.Popen(
            ["jwm", "-f", settings], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            env=harness.environment({"DISPLAY": self.display})))
        self.addCleanup(manager.kill)
        assert manager.stdout
        self.assertEqual(manager.stdout.readline(), b"started\n")

    @contextlib.contextmanager
    def opened(self, source: harness.Word, title: str, *options: harness.Word,
               managed: bool = False) -> Iterator[str]:
        """Runs a program and gives its window. The program must have been told to end by then."""
        self.display = self.enterContext(harness.virtual_display("640x480"))
        if managed:
            self.start_window_manager()
        command = [str(word) for word in (harness.SSC, "run", source, *options)]
        output = self.enterContext((self.folder / "output").open("w"))
        with subprocess.Popen(command, cwd=self.folder, stdout=output,
                              env=harness.environment({"DISPLAY": self.display})) as program:
            try:
                yield self.xdotool("search", "--sync", "--onlyvisible", "--name", title).strip()
                self.assertEqual(program.wait(harness.TIMEOUT_SECONDS), 0)
            finally:
                program.kill()

    def await_that(self, look: Callable[[], object], expected: object) -> None:
        deadline = time.monotonic() + 30
        while (actual := look()) != expected:
            self.assertLess(time.monotonic(), deadline, actual)
            time.sleep(0.01)

    def await_sight(self, expected: str) -> None:
        seen = self.folder / "seen"
        self.await_that(lambda: seen.exists() and seen.read_text(), expected)

    def drag(self, window: str) -> None:
        self.xdotool("mousemove", "--window", window, "50", "50", "sleep", "0.1", "mousedown", "1",
                     "mousemove", "--window", window, "80", "50", "mouseup", "1")

    def test_orbit_resize_and_escape(self) -> None:
        with self.opened(self.write("main.ssc", WATCHER), "watcher") as window:
            self.await_sight("200x100 aspect 2 side 0 near false")
            self.drag(window)
            self.await_sight("200x100 aspect 2 side -1 near false")
            self.xdotool("click", "4")
            self.await_sight("200x100 aspect 2 side -1 near true")
            self.xdotool("windowsize", window, "1", "1")
            self.await_sight("1x1 aspect 1 side -1 near true")
            self.xdotool("windowunmap", "--sync", window, "windowsize", window, "300", "100")
            self.xdotool("windowmap", "--sync", window)
            self.await_sight("300x100 aspect 3 side -1 near true")
            self.xdotool("windowfocus", "--sync", window, "key", "Escape")

    def test_full_screen_and_back(self) -> None:
        source = self.write("main.ssc", """
            var on_a_pixel = true;
            render <
              if (key_pressed(Key.F)) set_fullscreen(!is_fullscreen());
              if (fract(mouse_position()) != vec2(0)) on_a_pixel = false;
              write_file("seen", str(screen_size(), " ", is_fullscreen(), " ", on_a_pixel));
            >""")
        with self.opened(source, "main", "--size", "80x60", managed=True) as window:
            self.xdotool("windowactivate", "--sync", window, "mousemove", "--window", window, "11",
                         "21")
            self.await_sight("vec2(80, 60) false true")
            self.xdotool("key", "f")
            self.await_sight("vec2(640, 480) true true")
            self.xdotool("key", "f")
            self.await_sight("vec2(80, 60) false true")
            press_close_button(self.display, int(window))

    def test_minimizing_lets_go_of_what_is_held_and_frames_go_on(self) -> None:
        source = self.write("main.ssc", """
            var released = 0;
            render <
              if (key_released(Key.W)) released += 1;
              if (mouse_released(MouseButton.Left)) released += 1;
              write_file("seen", str(key_down(Key.W), " ", mouse_down(MouseButton.Left), " ",
                                     released, " ", screen_size()));
              clear(rgb(0xff6600));
            >""")
        with self.opened(source, "main", "--size", "80x60", managed=True) as window:
            self.xdotool("windowactivate", "--sync", window, "mousemove", "--window", window, "10",
                         "20", "keydown", "w")
            self.await_sight("true false 0 vec2(80, 60)")
            self.xdotool("sleep", "0.05", "mousedown", "1")  # SDL drops a click that gives focus
            self.await_sight("true true 0 vec2(80, 60)")
            self.xdotool("windowminimize", "--sync", window)
            self.await_sight("false false 2 vec2(80, 60)")
            self.xdotool("keyup", "w", "mouseup", "1")
            (self.folder / "seen").unlink()
            self.await_sight("false false 2 vec2(80, 60)")
            self.xdotool("windowactivate", "--sync", window, "keydown", "w")
            self.await_sight("true false 2 vec2(80, 60)")
            x, y = map(int, re.findall(r"\d+", self.xdotool("getmouselocation"))[:2])
            self.await_that(lambda: ImageGrab.grab(xdisplay=self.display).getpixel((x, y)),
                            (255, 102, 0))
            self.xdotool("keyup", "w", "key", "Escape")

    def test_a_captured_mouse_meets_no_edge(self) -> None:
        source = self.write("main.ssc", """
            capture_mouse(true);
            set_vsync(false);
            var travelled = 0.0;
            render <
              travelled += mouse_delta().x;
              if (frame_count() == 2) write_file("seen", "ready");
              if (travelled > 1000) quit();
            >""")
        with self.opened(source, "main", "--size", "80x60") as window:
            self.xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, "9", "9")
            self.await_sight("ready")
            self.xdotool(*"sleep 0.05 mousemove_relative 30 0".split() * 60)

    def test_the_window_shows_the_picture_and_closes(self) -> None:
        source = self.write("main.ssc", """
            set_antialiasing(4);
            set_srgb_screen(true);
            render <
              set_scissor(0, 0, 40, 10);
              clear(vec3(1, 0.1329, 0));
              if (frame_count() == 2) write_file("seen", "drawn");
            >""")
        with self.opened(source, "main", "--size", "80x60", "--screenshot", "last.png") as window:
            self.await_sight("drawn")
            self.xdotool("windowmove", "--sync", window, "0", "0", "sleep", "0.2")
            ImageGrab.grab((0, 0, 80, 60), xdisplay=self.display).save(self.folder / "shown.png")
            press_close_button(self.display, int(window))
        self.assertEqual(harness.load_picture(self.folder / "shown.png").getpixel((5, 55)),
                         (255, 102, 0))
        self.assert_same_picture(self.folder / "shown.png", self.folder / "last.png", 0, 0)

    def check_orbits(self, name: str) -> None:
        """A real drag gives the picture of a replayed one, and not that of none."""
        if not REFERENCE.is_dir():
            self.skipTest(f"the reference programs are not in {REFERENCE}")
        source = REFERENCE / f"{name}.ssc"
        # Real time is lost in rounding beside so late a clock, which holds the animations still.
        options = ["--size", "160x120", "--time", "1e25"]
        with self.opened(source, name, *options, "--screenshot", "turned.png") as window:
            self.xdotool("windowfocus", "--sync", window)
            self.drag(window)
            self.xdotool("key", "Escape")
        turned = self.folder / "turned.png"
        events = self.write("drag.txt", "0 move 50 50\n0 mouse Left down\n0 move 80 50\n")
        self.assert_same_picture(turned, self.screenshot(source, *options, "--input", events))
        self.assertGreater(harness.differing_share(turned, self.screenshot(source, *options)), 0.03)

    def test_reference_bunny_orbits(self) -> None:
        self.check_orbits("bunny")

    def test_reference_phong_orbits(self) -> None:
        self.check_orbits("phong")

    def test_reference_rotate_orbits(self) -> None:
        self.check_orbits("rotate")

    def test_a_click_makes_a_shader_print(self) -> None:
        source = self.write("main.ssc", """var corner = array(vec2(-1), vec2(3, -1), vec2(-1, 3));
            render <
              vertex < gl_Position = vec4(corner, 0, 1); fragment < print(gl_FragCoord.xy) > >;
              draw_arrays(3);
              if (mouse_released(MouseButton.Left)) quit();
            >""")
        with self.opened(source.name, "main", "--size", "80x60") as window:
            self.xdotool("windowfocus", "--sync", window, "mousemove", "--window", window, "10",
                         "20", "sleep", "0.1", "click", "1")
        self.assertEqual((self.folder / "output").read_text(), "main.ssc:3: vec2(10.5, 39.5)\n")

    def test_frames_are_paced_where_the_driver_does_not_wait(self) -> None:
        """Only the least time is checked, which a busy machine cannot spoil."""
        source = self.write("main.ssc", "render < if (frame_count() == 40) print(time() > 0.5) >")
        with harness.virtual_display() as display:
            self.assertEqual(self.succeed(harness.ssc("run", source, "--frames", "41", "--size",
                                                      "8x8", env={"DISPLAY": display})), "true\n")

    def test_no_display(self) -> None:
        result = self.run_source("render < 1 >")
        self.assertIn("there is no display", result.stderr)
        self.assertIn("--headless", result.stderr)
        self.assertEqual(result.returncode, 1)

    def test_gl_too_old(self) -> None:
        result = harness.ssc("run", self.write("main.ssc", "render < 1 >"), "--headless",
                             env={**OLD_DESKTOP_GL, "MESA_GLES_VERSION_OVERRIDE": "2.0"})
        self.assertIn("cannot start OpenGL 3.3 or OpenGL ES 3.0", result.stderr)
        self.assertEqual(result.returncode, 1)

    def test_which_context_is_made(self) -> None:
        self.write("context.c", """#include <string.h>
            const char *(*ssc_platform_gl_function(const char *name))(unsigned);
            int made(void) {
                enum { VERSION = 0x1F02 };
                const char *version = ssc_platform_gl_function("glGetString")(VERSION);
                return strncmp(version, "OpenGL ES 3", 11) == 0;
            }""")
        source = self.write("main.ssc", """
            extern source "context.c"; extern def made(): Int;
            set_vsync(true);
            read_pixel(0, 0);
            print(made())""")
        display = self.enterContext(harness.virtual_display())
        cases: list[tuple[harness.Changes, int]] = [
            ({"SSC_GL": None}, 0), ({"SSC_GL": ""}, 0), ({"SSC_GL": "gl33"}, 0),
            ({"SSC_GL": "es3"}, 1), ({**OLD_DESKTOP_GL, "SSC_GL": None}, 1)]
        for changes, is_es in cases:
            for options in [], ["--headless"]:
                result = harness.ssc("run", source, *options, env={**changes, "DISPLAY": display})
                self.assertEqual(self.succeed(result), f"{is_es}\n", (changes, options))

    def test_an_unknown_kind_of_context(self) -> None:
        result = harness.ssc("run", self.write("main.ssc", "render < 1 >"), "--headless",
                             env={"SSC_GL": "es2"})
        self.assertIn('error: SSC_GL must be gl33 or es3, not "es2"', result.stderr)
        self.assertEqual(result.returncode, 1)
