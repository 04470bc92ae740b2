"""What the suites share: running ssc as a user would, and comparing text and pictures.

Tests run on several threads at once, so they must not change the working folder or os.environ:
pass `cwd` and `env` instead.
"""

import contextlib
import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from PIL import Image, ImageChops

ROOT = Path(__file__).resolve().parent.parent
TESTS = ROOT / "tests"
BUILD = Path(os.environ.get("SSC_BUILD", ROOT / "build")).resolve()
SSC = BUILD / "ssc"
SSC_HOME = BUILD / "ssc-home"
BLESS = os.environ.get("SSC_BLESS") == "1"
TARGET = os.environ.get("SSC_TEST_TARGET", "")  # where `ssc run` runs programs, if not here
KITS = Path(os.environ.get("SSC_KITS", BUILD / "kits"))
SANITIZED = "-fsanitize" in (BUILD / "compiler" / "driver" / "configuration.h").read_text()

SANITIZER_STATUS = 99
TIMEOUT_SECONDS = 120

# Two pictures match when at most this share of pixels differs by more than this in a channel.
PIXEL_SHARE = 0.01
CHANNEL_TOLERANCE = 16
ES_PIXEL_SHARE = 0.001
ES_CHANNEL_TOLERANCE = 2

# Against the picture drawn here. Wine draws through the same Mesa. Chromium draws through
# SwiftShader, which puts corners on a coarser grid, and so covers other pixels at edges.
TARGET_TOLERANCES = {"linux": (ES_PIXEL_SHARE, ES_CHANNEL_TOLERANCE),
                     "windows": (ES_PIXEL_SHARE, ES_CHANNEL_TOLERANCE),
                     "web": (0.025, CHANNEL_TOLERANCE)}

# Mesa then draws nothing, so a long replay is quick. That driver leaks, and with its thread it
# overruns its own records in glBufferSubData.
NO_PIXELS = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}

# Mesa then offers OpenGL ES 3.0 with float colour buffers, and as little else as it can.
BEYOND_THE_FLOOR = """EXT_float_blend OES_texture_float_linear EXT_sRGB_write_control
    EXT_draw_buffers_indexed OES_draw_buffers_indexed""".split()


def es_with(*extensions: str) -> dict[str, str]:
    """The environment for that, with some more extensions."""
    return {"SSC_GL": "es3", "MESA_GLES_VERSION_OVERRIDE": "3.0", "MESA_EXTENSION_MAX_YEAR": "2015",
            "MESA_EXTENSION_OVERRIDE": " ".join(
                f"-GL_{name}" for name in BEYOND_THE_FLOOR if name not in extensions)}


ES = es_with()

Word = str | Path
Result = subprocess.CompletedProcess[str]
Changes = Mapping[str, str | None]
Test = TypeVar("Test", bound=Callable[..., object])


def environment(changes: Changes | None = None, find_leaks: bool = False) -> dict[str, str]:
    """The environment of a test's processes. A change to None removes a variable.

    Leaks are sought only in the compiler: LeakSanitizer cannot see into a program's collected heap.
    """
    merged: dict[str, str | None] = {
        **os.environ,
        "DISPLAY": os.environ.get("SSC_TEST_DISPLAY"),  # Wine's
        "WAYLAND_DISPLAY": None,
        "SDL_AUDIODRIVER": "dummy",
        "XDG_CACHE_HOME": str(BUILD / "test-cache"),
        "SSC_KITS": str(KITS),
        "SSC_GL_DEBUG": "1",
        "SSC_VERIFY": "1",
        # The collector must find every local variable on the real stack.
        "ASAN_OPTIONS": f"detect_stack_use_after_return=0:exitcode={SANITIZER_STATUS}"
        f":detect_leaks={int(find_leaks)}:allocator_may_return_null=1",
        "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:exitcode={SANITIZER_STATUS}",
        "TSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
        **(changes or {}),
    }
    return {name: value for name, value in merged.items() if value is not None}


def run(*command: Word, cwd: Path | None = None, env: Changes | None = None, stdin: str = "",
        timeout: float = TIMEOUT_SECONDS) -> Result:
    """Runs a command to its end. A sanitizer's report fails the test, whatever it expected."""
    words = [str(word) for word in command]
    compiles_only = words[0] == str(SSC) and words[1:2] != ["run"]
    result = subprocess.run(words, cwd=cwd, env=environment(env, compiles_only), input=stdin,
                            capture_output=True, encoding="utf-8", errors="replace",
                            timeout=timeout, check=False)
    if result.returncode == SANITIZER_STATUS:
        raise AssertionError(f"{shlex.join(words)}\n{result.stderr}")
    return result


def ssc(*arguments: Word, cwd: Path | None = None, env: Changes | None = None, stdin: str = "",
        timeout: float = TIMEOUT_SECONDS, target: str = TARGET) -> Result:
    """A page that is not headless would wait for someone to open it."""
    if target and arguments[:1] == ("run",):
        source = next(i for i, word in enumerate(arguments) if i and not str(word).startswith("-"))
        arguments = ("run", "--target", target, *arguments[1:source + 1],
                     *["--headless"] * (target == "web"), *arguments[source + 1:])
        env = {"LDFLAGS": os.environ.get("SSC_TEST_LDFLAGS"), **(env or {})}
    return run(SSC, *arguments, cwd=cwd, env=env, stdin=stdin, timeout=timeout)


def not_on(targets: str, reason: str) -> Callable[[Test], Test]:
    """Decorates a test that cannot be made on some targets."""
    return unittest.skipIf(TARGET in targets.split(), reason)


@contextlib.contextmanager
def virtual_display(size: str = "1280x800") -> Iterator[str]:
    """Starts an X server of the test's own, and gives its value for DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            assert server.stdout
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def load_picture(path: Path) -> Image.Image:
    with Image.open(path) as picture:
        return picture.convert("RGB")


def differing_share(first: Path, second: Path, tolerance: int = CHANNEL_TOLERANCE) -> float:
    """The share of pixels at which some channel differs by more than `tolerance`."""
    one, other = load_picture(first), load_picture(second)
    if one.size != other.size:
        raise AssertionError(f"{first} is {one.size}, but {second} is {other.size}")
    red, green, blue = ImageChops.difference(one, other).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return float(sum(counts[tolerance + 1:]) / sum(counts))


def directives(source: Path, name: str) -> list[tuple[int, str]]:
    """The line number and text of each `# name: text` comment."""
    pattern = re.compile(rf"# {name}:(?: (.*))?$")
    lines = source.read_text(encoding="utf-8", errors="replace").split("\n")
    return [(number, found[1] or "") for number, line in enumerate(lines, 1)
            if (found := pattern.search(line))]


def directive_words(source: Path, name: str) -> list[str]:
    return [word for _, text in directives(source, name) for word in shlex.split(text)]


def files_of(source: Path) -> list[Path]:
    """A source file, and those that it imports by path, directly or not."""
    files = [source]
    for file in files:
        text = file.read_text(encoding="utf-8", errors="replace")
        for name in re.findall(r'import "(\.[^"]*)"', text):
            imported = Path(os.path.normpath(file.parent / name))
            if imported.is_file() and imported not in files:
                files.append(imported)
    return files


def programs_in(folder: Path) -> list[Path]:
    """The .ssc files that are no other's module. The first file of an import cycle counts."""
    reached = {source: files_of(source) for source in sorted(folder.rglob("*.ssc"))}
    return [source for source, own in reached.items()
            if not any(source in files and (other not in own or other < source)
                       for other, files in reached.items())]


def drawing_samples() -> dict[str, Path]:
    """The samples that have frames, by name."""
    found = {source.stem: source for source in ROOT.glob("samples/*.ssc")}
    found |= {source.parent.name: source for source in ROOT.glob("samples/*/main.ssc")}
    return {name: source for name, source in sorted(found.items())
            if "render <" in source.read_text(encoding="utf-8")}


def on_es_too(case: type["TestCase"]) -> type["TestCase"]:
    """Decorates a class, so that each test runs again with `gl` set for OpenGL ES. It keeps the
    path of its folder, so the second run finds its programs in ssc's cache."""
    def twice(test: Callable[[TestCase], None]) -> Callable[[TestCase], None]:
        def run_both(self: TestCase) -> None:
            test(self)
            shutil.rmtree(self.folder)
            self.folder.mkdir()
            self.gl = ES
            with self.subTest("on OpenGL ES"):
                test(self)
        return run_both

    for name, test in list(vars(case).items()):
        if name.startswith("test_") and not TARGET:
            setattr(case, name, twice(test))
    return case


class TestCase(unittest.TestCase):
    """Gives each test an empty `folder` of its own."""

    maxDiff = None
    gl: Changes = {}  # the environment in which `run_source` and `screenshot` draw

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="ssc-test-")))

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def succeed(self, result: Result) -> str:
        """Checks that a command exited with 0, and gives its output."""
        if result.returncode != 0:
            self.fail(f"{shlex.join(result.args)} exited with {result.returncode}\n"
                      f"{result.stdout}{result.stderr}")
        return result.stdout

    def stats(self, result: Result) -> dict[str, float]:
        """Checks that a program run with --stats succeeded, and gives its figures."""
        self.succeed(result)
        return dict(json.loads(result.stderr.splitlines()[-1]))

    def run_source(self, text: str, *options: Word, flags: Sequence[str] = ()) -> Result:
        """Runs `text` as main.ssc. `flags` are for ssc, and `options` for the program."""
        self.write("main.ssc", text)
        return ssc("run", *flags, "main.ssc", *options, cwd=self.folder, env=self.gl)

    def runner_of(self, source: Path) -> list[Word]:
        """The start of a command that runs a program, which is built just once where it can be."""
        if TARGET:
            return [SSC, "run", "--target", TARGET, source.name]
        self.succeed(ssc("build", source.name, "-o", source.stem, cwd=source.parent))
        return [source.with_suffix("")]

    def screenshot(self, source: Path, *options: Word, flags: Sequence[str] = (),
                   target: str = TARGET) -> Path:
        """Runs a program without a display, for one small frame unless `options` say more."""
        picture = self.folder / f"{source.stem}-{len(list(self.folder.iterdir()))}.png"
        self.succeed(ssc("run", *flags, source.name, "--headless", "--frames", "1", "--size",
                         "160x120", *options, "--screenshot", picture, cwd=source.parent,
                         env=self.gl, target=target))
        return picture

    def assert_same_picture(self, actual: Path, expected: Path, share: float = PIXEL_SHARE,
                            tolerance: int = CHANNEL_TOLERANCE) -> None:
        differing = differing_share(actual, expected, tolerance)
        if differing > share:
            kept = BUILD / "failed-pictures" / actual.name
            kept.parent.mkdir(exist_ok=True)
            kept.write_bytes(actual.read_bytes())
            self.fail(f"{differing:.2%} of the pixels of {kept} differ from {expected}")

    def assert_draws(self, source: Path, blessed: Path, *options: Word) -> None:
        """Checks that a program draws the blessed picture, at -O0, by default and on OpenGL ES.
        On a target, that it draws what it does here."""
        if TARGET:
            self.assert_same_picture(self.screenshot(source, *options),
                                     self.screenshot(source, *options, target=""),
                                     *TARGET_TOLERANCES[TARGET])
            return
        literal = self.screenshot(source, *options, flags=["-O0"])
        if BLESS and not (blessed.exists()
                          and load_picture(blessed) == load_picture(literal)):
            load_picture(literal).save(blessed, optimize=True)
        self.require_blessed(blessed)
        self.assert_same_picture(literal, blessed)
        on_desktop = self.screenshot(source, *options)
        self.assert_same_picture(on_desktop, blessed)
        self.assert_same_on_es(on_desktop, source, *options)

    def assert_same_on_es(self, on_desktop: Path, source: Path, *options: Word) -> None:
        """Both are Mesa's pictures, so they must be far closer than a blessed one need be."""
        before, self.gl = self.gl, es_with(*directive_words(source, "needs"))
        on_es = self.screenshot(source, *options)
        self.gl = before
        self.assert_same_picture(on_es, on_desktop, ES_PIXEL_SHARE, ES_CHANNEL_TOLERANCE)

    def assert_blessed_text(self, actual: str, blessed: Path) -> None:
        actual = actual.replace(f"{SSC_HOME}/", "")
        if BLESS:
            blessed.write_text(actual, encoding="utf-8")
        self.require_blessed(blessed)
        difference = "".join(difflib.unified_diff(
            blessed.read_bytes().decode().splitlines(True), actual.splitlines(True),
            str(blessed), "actual"))
        if difference:
            self.fail(f"if this change is right, run tests/run --bless\n{difference}")

    def require_blessed(self, blessed: Path) -> None:
        if not blessed.exists():
            self.fail(f"{blessed} is missing: run tests/run --bless, and look at the result")


def for_each_program(folder: Path) -> Callable[[type[TestCase]], type[TestCase]]:
    """Decorates a class, giving it one test for each program, which calls its `check(source)`."""
    def add_tests(case: type[TestCase]) -> type[TestCase]:
        for source in programs_in(folder):
            name = source.relative_to(folder).with_suffix("")
            setattr(case, f"test_{name}", lambda self, source=source: self.check(source))
        return case
    return add_tests
