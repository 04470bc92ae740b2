"""Keys, mouse, gamepads and fixed steps, replayed with --input and from a real X server."""

import re
import subprocess

import harness

LIBRARY = harness.ROOT / "runtime" / "library" / "graphics" / "input.ssc"

WATCH = """render <
  def show(name: String, happened: Bool) if (happened) print(frame_count(), name);
  show("pressed", key_pressed(Key.Space));
  show("down", key_down(Key.Space));
  show("repeated", key_repeated(Key.Space) && !key_pressed(Key.Space));
  show("released", key_released(Key.Space));
  show(str("at ", mouse_position(), " by ", mouse_delta()), mouse_delta() != vec2(0));
  show(str("click ", mouse_position()), mouse_pressed(MouseButton.Left));
  show("right", mouse_down(MouseButton.Right));
  show(str("wheel ", mouse_wheel()), mouse_wheel() != 0);
  show("typed " + typed_text(), typed_text() != "");
  show("pad", gamepad_pressed(GamepadButton.Start, 1) && gamepad_connected(1)
    && !gamepad_connected(2));
  show("pad up", gamepad_released(GamepadButton.Start, 1));
  show(str("move ", move_direction()), move_direction() != vec2(0));
>"""

EVENTS = """# A comment.
1 key Space down
2 key space down   # a repeat
3 key SPACE up
4 key Space

5 move 10 20
5 move 14 17
6 click 14 17
6 mouse Right down
7 mouse Right up
7 wheel -1.5
8 text "the quick brown fox jumps over ünïcödé # "dogs""
9 pad 1 Start
9 pad 0 LeftX 0.1
10 pad 0 LeftY -1
11 pad 0 LeftY 0
11 quit
12 key Space
"""
SEEN = """1 pressed
1 down
2 down
2 repeated
3 released
4 pressed
4 released
5 at vec2(14, 17) by vec2(4, -3)
6 click vec2(14, 17)
6 right
7 wheel -1.5
8 typed the quick brown fox jumps over ünïcödé # "dogs"
9 pad
9 pad up
10 move vec2(0, -1)
"""


def variants_of(enum: str) -> list[str]:
    body = re.search(rf"enum {enum} {{(.*?)}}", LIBRARY.read_text(encoding="utf-8"), re.DOTALL)
    assert body
    return re.findall(r"\w+", body[1])


class Input(harness.TestCase):
    def replay(self, program: str, events: str | bytes, frames: int = 20) -> harness.Result:
        self.write("events.txt", events)
        return self.run_source(program, "--headless", "--size", "32x32", "--frames", str(frames),
                               "--input", "events.txt")

    def test_replay_however_it_was_saved(self) -> None:
        windows = EVENTS.replace("\n", "\r\n")
        for saved in [EVENTS.encode(), windows.encode("utf-8-sig"), windows.encode("utf-16"),
                      EVENTS.replace(" key ", "\tkey\t").strip().encode()]:
            self.assertEqual(self.succeed(self.replay(WATCH, saved)), SEEN)

    def test_fingers_are_listed_and_the_first_is_the_mouse(self) -> None:
        program = """render <
            for (t in touches()) print(frame_count(), t.id, t.position, t.pressed, t.released);
            if (mouse_down(MouseButton.Left)) print(frame_count(), "mouse", mouse_position()) >"""
        events = "1 touch 5 1 2\n2 touch 0 8 9\n2 touch 5 3 4\n3 touch 5 3 4 up\n4 touch 0 7 7 up\n"
        self.assertEqual(self.succeed(self.replay(program, events)).splitlines(), [
            "1 1 vec2(1, 2) true false", "1 mouse vec2(1, 2)",
            "2 1 vec2(3, 4) false false", "2 2 vec2(8, 9) true false", "2 mouse vec2(3, 4)",
            "3 1 vec2(3, 4) false true", "3 2 vec2(8, 9) false false",
            "4 2 vec2(7, 7) false true"])

    def test_a_replay_in_another_encoding_is_refused(self) -> None:
        result = self.replay(WATCH, '1 key A\n2 text "é"\n'.encode("cp1252"))
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertRegex(result.stderr, "^events.txt: error: .* line 2 is not UTF-8")

    def test_mistakes_name_their_line(self) -> None:
        for line, message in {
                "key W": "expected a frame's number, but found `key`",
                "5.5 quit": "expected a frame's number, but found `5.5`",
                "4 quit": "frame 4 comes after frame 5; put the lines in order",
                "5 jump": "expected key, move, mouse, click, wheel, text, touch, pad or quit, but",
                "5 key Spaec": "expected the name of a key, such as `W`, `Space` or `Digit1`",
                "5 key W held": "expected `down` or `up`, but found `held`",
                "5 move 3": "expected y in whole pixels, but the line ends",
                "5 wheel 1,5": "expected a number of notches, but found `1,5`",
                "5 pad 8 A": "expected a gamepad's number, from 0 to 7, but found `8`",
                "5 pad 7 LeftX 2": "expected a number from -1 to 1, but found `2`",
                "5 pad 7 LeftTrigger -1": "expected a number from 0 to 1, but found `-1`",
                '5 text "open': "expected text between double quotes",
                "5 quit now": "expected the end of the line, but found `now`"}.items():
            result = self.replay(WATCH, f"5 key A\n{line}\n")
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(f"events.txt:2: error: {message}", result.stderr)

    def test_each_name_of_the_library_is_the_same_in_a_replay(self) -> None:
        kinds = [("Key", "key {}", "key_pressed({})"),
                 ("MouseButton", "mouse {}", "mouse_pressed({})"),
                 ("GamepadButton", "pad 0 {}", "gamepad_pressed({})"),
                 ("GamepadAxis", "pad 0 {} 1", "gamepad_axis({}) == 1")]
        program, events, names = "set_escape_quits(false); render <", "", list[str]()
        for enum, command, query in kinds:
            program += "for (x in array({})) if ({}) print(x);\n".format(
                ", ".join(f"{enum}.{name}" for name in variants_of(enum)), query.format("x"))
            for name in variants_of(enum):
                events += f"{len(names)} {command.format(name)}\n"
                names.append(name)
                if enum == "GamepadAxis":
                    events += f"{len(names)} pad 0 {name} 0\n"
        self.assertEqual(self.succeed(self.replay(program + ">", events, len(names))).split(),
                         names)

    def test_each_fixed_update_sees_each_press_once(self) -> None:
        program = """
            var (steps, presses) = (array(0, 0, 0), array(0, 0, 0));
            render <
              for (i in 0..3) fixed_update(1 / array(7, 60, 250)[i], <
                steps[i] += 1;
                if (key_pressed(Key.A)) presses[i] += 1
              >);
              if (frame_count() == 119) print(steps, presses, round(step_fraction(0.8) * 100))
            >"""
        self.assertEqual(self.succeed(self.replay(program, "0 key A\n31 key A\n70 key A\n", 120)),
                         "[14, 120, 500] [3, 3, 3] 50\n")

    def test_each_fixed_update_gets_all_text_and_motion_once(self) -> None:
        program = """
            var (typed, moved, turned) = (filled(4, ""), filled(4, vec2(0)), filled(4, 0.0));
            def add(i: Int) (
              typed[i] += typed_text(); moved[i] += mouse_delta(); turned[i] += mouse_wheel();
            );
            render <
              for (i in 0..3) fixed_update(array(0.9, 1 / 7, 1 / 250)[i], < add(i) >);
              add(3);
              if (frame_count() == 119) for (i in 0..4) print(typed[i], moved[i], turned[i]);
            >"""
        events = "".join(f'{i} text "{i % 10}"\n{i} move {i} {2 * i}\n{i} wheel 0.5\n'
                         for i in range(70))
        self.assertEqual(self.succeed(self.replay(program, events, 120)),
                         f"{'0123456789' * 7} vec2(69, 138) 35\n" * 4)

    def test_a_replay_turns_the_default_camera(self) -> None:
        output = self.succeed(self.replay("render < print(eye(view).x < -1) >",
                                          "1 move 9 9\n1 mouse Left down\n1 move 15 9\n", 2))
        self.assertEqual(output, "false\ntrue\n")

    def test_part_of_a_notch_zooms_the_default_camera(self) -> None:
        output = self.replay("render < print(round(length(eye(view)))) >", "1 wheel 0.5\n", 2)
        self.assertEqual(self.succeed(output), "32\n30\n")

    @harness.not_on("web windows linux", "it opens a native window")
    def test_a_real_keyboard_and_mouse(self) -> None:
        source = self.write("main.ssc", """
            set_window_size(1280, 800);
            var typed = "";
            render <
              if (frame_count() == 2) print("ready");
              typed += typed_text();
              if (mouse_pressed(MouseButton.Right)) print(mouse_position());
              if (key_pressed(Key.Enter)) (print(typed); quit())
            >""")
        with harness.virtual_display() as display, subprocess.Popen(
                ["timeout", "60", harness.SSC, "run", source], stdout=subprocess.PIPE, text=True,
                env=harness.environment({"DISPLAY": display})) as game:
            assert game.stdout
            self.assertEqual(game.stdout.readline(), "ready\n")
            self.succeed(harness.run("xdotool", "mousemove", "300", "200", "sleep", "0.3", "click",
                                     "3",
                                     "key", "H", "i", "Return", env={"DISPLAY": display}))
            self.assertEqual(game.stdout.read(), "vec2(300, 200)\nHi\n")

    @harness.not_on("web windows", "it calls SDL itself")
    def test_text_input_is_on_only_while_the_program_reads_text(self) -> None:
        output = self.succeed(self.replay("""
            extern header "SDL.h"; extern package "sdl2";
            extern def SDL_IsTextInputActive(): Int;
            var was_on = 0;
            render <
              if (SDL_IsTextInputActive() != was_on) print(frame_count() // 10, was_on == 0);
              was_on = SDL_IsTextInputActive();
              if (frame_count() >= 20 && frame_count() < 50) fixed_update(0.1, < typed_text(); >);
            >""", "", 100))
        self.assertEqual(output, "2 true\n8 false\n")

    def test_a_replayed_gamepad_is_there_during_setup(self) -> None:
        output = self.replay("print(generate(3, fun (i) -> gamepad_connected(i))); render < () >",
                             "0 pad 0 A\n0 pad 2 LeftX 0\n1 pad 1 A\n")
        self.assertEqual(self.succeed(output), "[true, false, true]\n")

    @harness.not_on("web windows", "it calls SDL itself")
    def test_a_gamepad_that_was_plugged_in_before_is_there_at_once(self) -> None:
        source = self.write("main.ssc", """
            extern header "SDL.h"; extern package "sdl2";
            extern var SDL_INIT_JOYSTICK: Int;
            extern var SDL_JOYSTICK_TYPE_GAMECONTROLLER: Int;
            extern def SDL_Init(parts: Int): Int;
            extern def SDL_JoystickAttachVirtual(kind: Int, axes: Int, keys: Int, hats: Int): Int;
            SDL_Init(SDL_INIT_JOYSTICK);
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
            print(gamepad_connected(0), gamepad_connected(1));
            render < print(gamepad_connected(0), gamepad_connected(1)) >""")
        self.assertEqual(self.succeed(harness.ssc("run", source, "--frames", "2", "--size", "8x8",
                                                  env={"SDL_VIDEODRIVER": "offscreen"})),
                         "true false\n" * 3)

    @harness.not_on("web windows", "it calls SDL itself")
    def test_a_gamepad_that_sdl_reports(self) -> None:
        self.write("pad.c", """#include <SDL.h>
            void act(int frame) {
                static SDL_Joystick *pad;
                if (frame == 0) pad = SDL_JoystickOpen(
                    SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0));
                if (frame == 1) SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, 1);
                if (frame == 2) SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -32768);
                if (frame == 3) SDL_JoystickDetachVirtual(0);
            }""")
        source = self.write("main.ssc", """
            extern source "./pad.c"; extern package "sdl2"; extern def act(frame: Int): Void;
            render <
              print(gamepad_connected(), gamepad_down(GamepadButton.Y), move_direction().x);
              if (gamepad_released(GamepadButton.Y)) print("released");
              act(frame_count())
            >""")
        output = self.succeed(harness.ssc("run", source, "--frames", "5", "--size", "8x8", env={
            "SDL_VIDEODRIVER": "offscreen", "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1"}))
        self.assertEqual(output.splitlines(), [
            "false false 0", "true false 0", "true true 0", "true true -1", "false false 0",
            "released"])
