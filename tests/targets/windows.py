"""One .exe, under Wine."""

import re
import subprocess
import uuid
from pathlib import Path

import harness
from targets import Shipped, wine_settings

SYSTEM_DLLS = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "setupapi",
               "shell32", "user32", "version", "winmm"}


class Windows(Shipped):
    def headers(self, built: Path) -> str:
        return self.succeed(harness.run("x86_64-w64-mingw32-objdump", "-p", built))

    def test_only_a_program_that_draws_has_no_console(self) -> None:
        self.assertIn("(Windows CUI)", self.headers(self.build("1")))
        self.assertIn("(Windows GUI)", self.headers(self.build("render < () >")))

    def test_a_game_needs_only_the_systems_libraries_and_sees_every_pixel(self) -> None:
        built = self.build(harness.TESTS / "targets" / "game.ssc")
        names = set(re.findall(r"dll name: (\w+)", self.headers(built).lower()))
        self.assertIn("user32", names)
        self.assertLessEqual(names, SYSTEM_DLLS)
        self.assertIn(b"PerMonitorV2", built.read_bytes())

    def test_output_reaches_the_terminal_that_started_it(self) -> None:
        built = self.build('render < print("héllo") >')
        command = "wine cmd /c start /b /wait main.exe --headless --frames 1"
        shown = self.succeed(harness.run("script", "-qec", command, "/dev/null", cwd=built.parent,
                                         env=wine_settings()))
        self.assertIn("héllo", re.sub(r"\x1b\[[?\d]*\w", "", shown))

    def test_saved_files_are_in_the_roaming_folder(self) -> None:
        name = f"ssc-test/{uuid.uuid4()}/ж.txt"
        self.succeed(self.start(self.build(f'write_file(save_path("{name}"), "7\\n")')))
        users = Path(wine_settings()["WINEPREFIX"], "drive_c/users")
        self.assertEqual([file.read_bytes() for file in users.glob(f"*/AppData/Roaming/{name}")],
                         [b"7\n"])

    def test_a_write_that_fails_leaves_nothing(self) -> None:
        built = self.build('write_file("taken", "new")')
        kept = self.write("shipped/main/taken/kept", "old")
        self.assertRegex(self.start(built).stderr, '^main.ssc:1:1: error: cannot write "taken"')
        self.assertEqual(set(built.parent.rglob("*")), {built, kept.parent, kept})

    def test_a_window_takes_real_keys_and_clicks(self) -> None:
        built = self.build("""set_window_title("Keys é");
            render <
              if (frame_count() == 2) print("ready");
              if (mouse_pressed(MouseButton.Left)) print(mouse_position());
              if (key_pressed(Key.W)) print("W");
            >""")
        command = ["timeout", str(harness.TIMEOUT_SECONDS), "wine", str(built), "--size", "200x150"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                              env=harness.environment(wine_settings())) as process:
            assert process.stdout
            self.assertEqual(process.stdout.readline(), "ready\n")
            window = self.succeed(harness.run("xdotool", "search", "--name", "Keys")).split()[0]
            self.succeed(harness.run("xdotool", "windowraise", window, "windowfocus", "--sync",
                                     window, "mousemove", "--window", window, "30", "40",
                                     "click", "1"))
            self.assertEqual(process.stdout.readline(), "vec2(30, 40)\n")
            self.succeed(harness.run("xdotool", "key", "w"))
            self.assertEqual(process.stdout.readline(), "W\n")
            self.succeed(harness.run("xdotool", "key", "Escape"))
            self.assertEqual(process.wait(harness.TIMEOUT_SECONDS), 0)
