"""The tests of the targets that programs are shipped to: `tests/run --target NAME`."""

import contextlib
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import harness
import wine
from run import SUFFIXES

HERE = Path(__file__).resolve().parent
GAME = HERE / "game.ssc"
START = "import run, sys; _, target, kit, program, *options = sys.argv; " \
    "sys.exit(run.start(target, run.Path(kit), run.Path(program), options))"


class Shipped(harness.TestCase):
    def build(self, source: Path | str, *flags: str, env: harness.Changes | None = None) -> Path:
        """Builds a file or a program's text, into a folder that has nothing else."""
        file = source if isinstance(source, Path) else self.write("main.ssc", source)
        built = self.write(f"shipped/{file.stem}/{file.stem}{SUFFIXES[harness.TARGET]}", "")
        self.succeed(harness.ssc("build", "--target", harness.TARGET, *flags, file.name, "-o",
                                 built, cwd=file.parent, env=env))
        return built

    def start(self, built: Path, *options: harness.Word) -> harness.Result:
        """Runs it in its folder. What it saves goes to the test's, but for under Wine."""
        return harness.run(sys.executable, "-c", START, harness.TARGET,
                           harness.KITS / harness.TARGET, built, "--headless", *options,
                           cwd=built.parent, env={"XDG_DATA_HOME": str(self.folder / "data")})


def wine_settings() -> dict[str, str]:
    return wine.environment(harness.KITS / "windows")


@contextlib.contextmanager
def wine_desktop() -> Iterator[None]:
    """One display serves all the tests, and an idle program keeps Wine from starting for each."""
    wine.stop_random_addresses()
    with harness.virtual_display() as display:
        os.environ["SSC_TEST_DISPLAY"] = display
        settings = harness.environment(wine_settings())
        quiet = subprocess.DEVNULL
        wine.end_desktop(settings)
        subprocess.run(["wine", "wineboot"], env=settings, stdout=quiet, stderr=quiet, check=True)
        with subprocess.Popen(["wine", "notepad"], env=settings, stdout=quiet, stderr=quiet):
            try:
                harness.run("xdotool", "search", "--sync", "--name", "Notepad").check_returncode()
                yield
            finally:
                wine.end_desktop(settings)


def collect_often() -> None:
    """In each page that `ssc run` builds from here on."""
    helper = harness.BUILD / "collect_often.o"
    subprocess.run(["clang-14", f"@{harness.KITS / 'web' / 'compile.flags'}", "-c",
                    HERE / "collect_often.c", "-o", helper], check=True)
    os.environ["SSC_TEST_LDFLAGS"] = shlex.join(
        [str(helper), "-Wl,--wrap=GC_malloc,--wrap=GC_malloc_atomic,--wrap=GC_malloc_many"])


@contextlib.contextmanager
def prepared(target: str) -> Iterator[None]:
    subprocess.run([harness.ROOT / "targets" / "install-packages", f"run-{target}"], check=True)
    subprocess.run([harness.SSC, "setup", target], env=harness.environment(), check=True)
    if target == "web":
        collect_often()
    with wine_desktop() if target == "windows" else contextlib.nullcontext():
        yield
