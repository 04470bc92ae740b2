"""The `ssc` command: usage, exit codes, and what it writes."""

import os
import pty
import re
import shutil
import subprocess

from PIL import Image

import harness


class Usage(harness.TestCase):
    def test_help_and_version(self) -> None:
        for arguments in (["--help"], ["-h"], ["build", "--help"]):
            self.assertIn("ssc build [-O0] [--profile] FILE", self.succeed(harness.ssc(*arguments)))
        self.assertRegex(self.succeed(harness.ssc("--version")), r"^ssc \d+\.\d+\.\d+\n$")

    def test_wrong_usage(self) -> None:
        for line, message in {
            "": "a command is missing",
            "frob a.ssc": "there is no command `frob`",
            "run": "FILE is missing",
            "run --frames 1 a.ssc": "does not take `--frames` before FILE",
            "build a.ssc": "-o is missing",
            "build a.ssc -o": "-o needs a value",
            "build -O2 a.ssc -o a": "does not take `-O2`",
            "check a.ssc b.ssc": "does not take `b.ssc`",
            "check a.ssc -o a": "does not take `-o`",
        }.items():
            with self.subTest(line):
                result = harness.ssc(*line.split(), cwd=self.folder)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(message, result.stderr)
                self.assertIn("usage:", result.stderr)

    def test_unreadable_source(self) -> None:
        os.truncate(self.write("huge", ""), (64 << 20) + 1)
        for path, reason in (("absent.ssc", "No such file"), (".", "Is a directory"),
                             ("huge", "at most 64 MiB")):
            result = harness.ssc("check", path, cwd=self.folder)
            self.assertEqual(result.returncode, 1)
            self.assertIn(reason, result.stderr)

    def test_largest_source(self) -> None:
        self.assertEqual(self.succeed(self.run_source("6 * 7 #".ljust(64 << 20))), "42\n")

    def test_source_from_a_pipe(self) -> None:
        self.assertEqual(self.succeed(harness.ssc("run", "/dev/stdin", stdin="6 * 7")), "42\n")

    def test_any_file_name(self) -> None:
        for name in ("no extension", "-é \"q\" %s $(x) ??/a*/\\.SSC", "@file.ssc"):
            with self.subTest(name):
                self.write(name, "print(1); fail(\"stop\")")
                result = harness.ssc("run", "--", name, cwd=self.folder)
                self.assertEqual((result.returncode, result.stdout), (1, "1\n"))
                self.assertIn(f"{name}:1:", result.stderr)

    def test_options_after_the_file_are_the_programs(self) -> None:
        self.assertIn("--screenshot", self.succeed(self.run_source("1", "--help")))

    def errors_on_a_terminal(self, no_colour: str | None) -> bytes:
        reader, terminal = pty.openpty()
        with open(reader, "rb", buffering=0) as screen, open(terminal, "wb") as errors:
            subprocess.run([harness.SSC, "check", self.write("bad.ssc", "nothing")], stderr=errors,
                           env=harness.environment({"NO_COLOR": no_colour, "TERM": "xterm"}),
                           check=False)
            return screen.read(4096)

    def test_colour(self) -> None:
        self.assertIn(b"\x1b[", self.errors_on_a_terminal(None))
        self.assertNotIn(b"\x1b[", self.errors_on_a_terminal("1"))


class ShellHelp(harness.TestCase):
    FOLDER = harness.ROOT / "compiler" / "driver" / "shell"

    def words_of_help(self) -> set[str]:
        """Every command and option that ssc and its programs say that they take."""
        text = self.succeed(harness.ssc("--help")) + self.succeed(self.run_source("1", "--help"))
        return set(re.findall(r"--[a-z]+|(?<=^  ssc )[a-z]+", text, re.MULTILINE))

    def complete(self, line: str) -> list[str]:
        script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _ssc "$1"; echo "${COMPREPLY[@]}" """
        return self.succeed(harness.run("bash", "-c", script, "bash", self.FOLDER / "ssc.bash",
                                        harness.SSC, *line.split(" "), cwd=self.folder)).split()

    def test_man_page_and_manual_name_everything(self) -> None:
        page = harness.run("man", "--warnings", "--no-hyphenation", "-l", self.FOLDER / "ssc.1",
                           env={"LC_ALL": "C"})
        self.assertEqual(page.stderr, "")
        for text in self.succeed(page), (harness.ROOT / "lang-spec" / "tools.md").read_text():
            self.assertEqual([word for word in self.words_of_help() if word not in text], [])

    def test_completion(self) -> None:
        for name in ("game.ssc", "game.png", "gallery/x"):
            self.write(name, "")
        self.assertEqual(self.complete("bu"), ["build"])
        self.assertEqual(self.complete("run -O0 ga"), ["game.ssc", "gallery"])
        self.assertEqual(self.complete("run --"), ["--watch", "--profile", "--target", "--help"])
        self.assertEqual(self.complete("build --target w"), ["web", "windows"])
        self.assertEqual(self.complete("run game.ssc --s"), ["--size", "--screenshot", "--stats"])
        offered = {word for line in ("", "run -", "emit -", "run a.ssc -")
                   for word in self.complete(line)}
        self.assertEqual(self.words_of_help() - offered, set())


class Ir(harness.TestCase):
    def listing(self, *options: str) -> harness.Result:
        return harness.ssc("emit", "triangle.ssc", *options, cwd=harness.TESTS / "golden")

    def test_each_form_is_printed(self) -> None:
        for option, name in ("--ir=check", "checked"), ("--ir", "lowered"):
            self.assert_blessed_text(self.succeed(self.listing(option)),
                                     harness.TESTS / "golden" / "ir" / f"{name}.txt")

    def test_a_pass_shows_its_own_work(self) -> None:
        self.assertNotIn("changed pulse", self.succeed(self.listing("--ir=bounds")))
        self.assertIn("changed pulse", self.succeed(self.listing("--ir=announce")))

    def test_wrong_use(self) -> None:
        self.assertIn("they are: check analyze", self.listing("--ir=optimize").stderr)
        self.assertIn("takes no -o", self.listing("--ir", "-o", str(self.folder)).stderr)


class Outputs(harness.TestCase):
    def ssc(self, line: str) -> harness.Result:
        return harness.ssc(*line.split(), cwd=self.folder)

    def test_faulty_program_writes_nothing(self) -> None:
        self.write("bad.ssc", "nothing")
        for line in ("build bad.ssc -o out", "emit bad.ssc -o out"):
            result = self.ssc(line)
            self.assertEqual(result.returncode, 1)
            self.assertTrue(result.stderr.startswith("bad.ssc:1:1: error: "), result.stderr)
        self.assertEqual(os.listdir(self.folder), ["bad.ssc"])

    def test_sources_are_never_overwritten(self) -> None:
        files = {"main": 'import "./module.txt"; 1', "module.txt": ""}
        for name, text in files.items():
            self.write(name, text)
        (self.folder / "link").symlink_to("main")
        for line in ("build main -o ./main", "build main -o link", "build main -o module.txt",
                     "emit main -o out --depfile main"):
            with self.subTest(line):
                result = self.ssc(line)
                self.assertEqual(result.returncode, 1)
                self.assertIn("which is a source file", result.stderr)
        self.assertEqual({name: (self.folder / name).read_text() for name in files}, files)

    def test_files_of_another_kind_are_never_overwritten(self) -> None:
        self.write("a.ssc", "vertex < gl_Position = vec4(1); fragment < gl_FragColor = vec4(1) > >")
        self.succeed(self.ssc("build a.ssc -o game --depfile a.d"))
        self.succeed(self.ssc("emit a.ssc -o made"))
        for name, text in {"other.SSC": "2", "notes": "text", "script": "#!/bin/sh\n",
                           "Makefile": "all: \\\n  game\n\t./game\nclean:\n",
                           "joined.mk": (self.folder / "a.d").read_text() + "CC = cc\nall:\n",
                           "c/a.c": "int written_by_hand;", "h/a.h": "int written_by_hand;",
                           "glsl/shader1.frag": "#version 330 core\n"}.items():
            self.write(name, text)
        self.succeed(harness.run("cc", "-c", "c/a.c", "-o", "a.o", cwd=self.folder))
        (self.folder / "link").symlink_to("notes")

        def files() -> dict[str, bytes]:
            return {str(path): path.read_bytes() for path in self.folder.rglob("*")
                    if path.is_file()}
        before = files()
        for line in (*(f"build a.ssc -o {name}" for name in
                       ("other.SSC", "link", "script", "a.o", "a.d", "made/a.c")),
                     *(f"emit a.ssc -o made --depfile {name}" for name in
                       ("Makefile", "joined.mk", "notes", "game", "made/a.c")),
                     "emit a.ssc -o c", "emit --lib a.ssc -o h", "emit a.ssc -o glsl",
                     "build a.ssc -o new --depfile ./new"):
            with self.subTest(line):
                result = self.ssc(line)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, "(will not|would) overwrite")
                self.assertEqual(files(), before)
        self.write("empty", "")
        for line in ("build a.ssc -o empty --depfile a.d", "emit -O0 a.ssc -o made --depfile a.d",
                     "build a.ssc -o /dev/null --depfile /dev/null"):
            self.succeed(self.ssc(line))

    def test_own_outputs_are_replaced(self) -> None:
        for number in ("1234", "5678"):
            self.write("a.ssc", number)
            self.succeed(self.ssc("emit a.ssc -o new/folder"))
            self.assertIn(number, (self.folder / "new/folder/a.c").read_text())
            self.succeed(self.ssc("build a.ssc -o a"))
            self.assertEqual(self.succeed(harness.run(self.folder / "a")), number + "\n")

    def test_unchanged_output_is_newer_than_its_source(self) -> None:
        source = self.write("a.ssc", "1")
        self.succeed(self.ssc("emit a.ssc -o ."))
        os.utime(self.folder / "a.c", (1, 1))
        self.succeed(self.ssc("emit a.ssc -o ."))
        self.assertGreaterEqual((self.folder / "a.c").stat().st_mtime, source.stat().st_mtime)

    def test_unwritable_output(self) -> None:
        self.write("a.ssc", "1")
        for target, reason in (("absent/a", "No such file"), (".", "Is a directory")):
            result = self.ssc(f"build a.ssc -o {target}")
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"cannot write {target}: {reason}", result.stderr)

    def test_failed_write_keeps_the_old_output(self) -> None:
        self.write("a.ssc", "1")
        self.succeed(self.ssc("emit a.ssc -o out"))
        before = (self.folder / "out/a.c").read_text()
        self.write("a.ssc", "2")
        result = harness.run("prlimit", "--fsize=50", harness.SSC, "emit", "a.ssc", "-o", "out",
                             cwd=self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write out/a.c: File too large", result.stderr)
        self.assertEqual(os.listdir(self.folder / "out"), ["a.c"])
        self.assertEqual((self.folder / "out/a.c").read_text(), before)

    def test_depfile(self) -> None:
        self.write("a.ssc", 'import "./my #1 $.ssc"; 1')
        self.write("my #1 $.ssc", "")
        self.succeed(self.ssc("emit a.ssc -o out --depfile a.d"))
        rule = (self.folder / "a.d").read_text()
        self.assertTrue(rule.startswith("out/a.c:"), rule)
        for name in (" a.ssc", r"my\ \#1\ $$.ssc", "/prelude.ssc"):
            self.assertIn(name, rule)

    def test_make_goes_on_after_an_import_is_deleted(self) -> None:
        self.write("Makefile", f"out/a.c:\n\t'{harness.SSC}' emit a.ssc -o out --depfile a.d\n"
                               "-include a.d\n")
        self.write("a.ssc", 'import "./b:c.ssc"; 1')
        imported = self.write("b:c.ssc", "")
        self.succeed(harness.run("make", cwd=self.folder))
        self.write("a.ssc", "2")
        imported.unlink()
        self.succeed(harness.run("make", cwd=self.folder))
        self.assertNotIn(":c.ssc", (self.folder / "a.d").read_text())

    def test_a_signal_ends_a_wait_for_a_pipe(self) -> None:
        self.write("a.ssc", "1")
        os.mkfifo(self.folder / "pipe")
        result = harness.run("timeout", "--kill-after=20", "0.5", harness.SSC, "emit", "a.ssc",
                             "-o", "out", "--depfile", "pipe", cwd=self.folder)
        self.assertEqual((result.returncode, list(self.folder.glob("out/*"))), (124, []))

    def test_a_build_refuses_the_models_that_a_run_would(self) -> None:
        triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"
        self.write("a.obj", "mtllib paint.mtl\n" + triangle)
        self.write("paint.mtl", "newmtl m\nmap_Kd gone.png\nnewmtl n\nmap_Kd gone.png\n")
        self.write("b.obj", "mtllib gone.mtl\n" + triangle)
        self.write("level.xml", "<level/>")
        texture = 'cannot load the texture "./gone.png" of "./a.obj": No such file or directory'
        for source, status, expected in (
                ('load_model("a.obj")', 1, [f"a.ssc:1:12: error: {texture}"]),
                ('load_model("b.obj")', 1, ["a.ssc:1:12: error: cannot load the materials"]),
                ('load_model("a.obj", true)', 0, [f"a.ssc:1:12: warning: {texture}"]),
                ('for (f in array{Asset}("a.obj")) load_mesh(f)', 0, ["a.ssc:1:24: warning: "]),
                ('load_mesh("a.obj"); load_text("level.xml")', 0, [])):
            self.write("a.ssc", source + "; 1")
            result = self.ssc("emit --lib a.ssc -o out")
            messages = re.findall("^a.ssc.*", result.stderr, re.MULTILINE)
            self.assertEqual((result.returncode, len(messages)), (status, len(expected)), messages)
            for message, start in zip(messages, expected):
                self.assertIn(start, message)

    def test_assets_of_any_name_are_embedded(self) -> None:
        name = 'é "q" \\ %s ??= */;#.PNG'
        literal = name.replace("\\", "\\\\").replace('"', '\\"')
        source = self.write("my game/a.ssc", f'\ntexture_size(load_texture("{literal}"))')
        missing = harness.ssc("build", "my game/a.ssc", "-o", "a", cwd=self.folder)
        self.assertEqual(missing.returncode, 1)
        self.assertIn(f"my game/a.ssc:2:27: error: cannot read my game/{name}", missing.stderr)

        Image.new("RGB", (3, 2)).save(self.write(f"my game/{name}", ""))
        self.succeed(harness.ssc("build", "my game/a.ssc", "-o", "a", cwd=self.folder))
        shutil.rmtree(source.parent)
        self.assertEqual(self.succeed(harness.run(self.folder / "a", "--headless")), "int2(3, 2)\n")

    def test_console_program_links_no_graphics(self) -> None:
        self.write("a.ssc", "1")
        self.succeed(self.ssc("build a.ssc -o a"))
        needed = self.succeed(harness.run("readelf", "-d", self.folder / "a"))
        self.assertIn("libgc", needed)
        self.assertNotRegex(needed, "SDL|assimp|freetype|libGL")


class SampleRunner(harness.TestCase):
    RUN = harness.ROOT / "samples" / "run"

    def test_without_a_display_it_saves_a_picture(self) -> None:
        output = self.succeed(harness.run(self.RUN, "bunny", "--size", "64x48", "--frames", "1",
                                          cwd=self.folder, env={"SDL_VIDEODRIVER": None}))
        picture = harness.load_picture(harness.BUILD / "bunny.png")
        self.assertIn(str(harness.BUILD / "bunny.png"), output)
        self.assertEqual(picture.size, (64, 48))
        self.assertNotEqual(picture.getpixel((32, 24)), picture.getpixel((0, 0)))

    def test_unknown_name_lists_the_samples(self) -> None:
        result = harness.run(self.RUN, "absent")
        self.assertEqual(result.returncode, 2)
        self.assertRegex(result.stderr, r"bunny .* go ")
