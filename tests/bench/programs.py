"""Builds and runs the programs on each side, and finds the peers that are not ours."""

import functools
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Absent, Failure
from harness import BUILD, SSC, Changes, Word, environment

SOURCES = Path(__file__).resolve().parent
WORK = BUILD / "bench"  # executables, inputs, and the pictures of the last run
CC = shlex.split(os.environ.get("CC", "cc"))
UNCHECKED: Changes = {"SSC_GL_DEBUG": None, "SSC_VERIFY": None}  # as users run it
CXX = shlex.split(os.environ.get("CXX", "c++"))

Command = Sequence[Word]


@dataclass
class Finished:
    output: str
    errors: str
    wall_ms: float
    cpu_ms: float

    def statistic(self, name: str) -> float:
        """A figure from the line of JSON that `--stats` prints."""
        return float(json.loads(self.errors.splitlines()[-1])[name])


def run(command: Command, env: Changes | None = None) -> Finished:
    WORK.mkdir(exist_ok=True)
    words = [str(word) for word in command]
    changes: Changes = {**UNCHECKED, "SDL_VIDEODRIVER": "offscreen", **(env or {})}
    settings = environment(changes)
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(words, env=settings, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise Failure(f"{shlex.join(words)} exited with {process.returncode}\n"
                          f"{errors.read() or output.read()}")
        return Finished(output.read(), errors.read(), 1000 * wall,
                        1000 * (usage.ru_utime + usage.ru_stime))


def peak_megabytes(command: Command) -> float:
    """Asks GNU time, since a child's own figure starts at the size of this interpreter."""
    finished = run(["/usr/bin/time", "--format=%M", *command])
    return int(finished.errors.splitlines()[-1]) / 1024


def package_flags(*packages: str) -> list[str]:
    return shlex.split(run(["pkg-config", "--cflags", "--libs", *packages]).output)


@functools.cache
def built(source: Path, *flags: str) -> Path:
    executable = WORK / f"ssc-{source.parent.name}-{source.stem}{''.join(flags)}"
    run([SSC, "build", *flags, source, "-o", executable])
    return executable


def ssc_program(name: str) -> Path:
    return built(SOURCES / "ssc" / f"{name}.ssc")


def literal_ssc_program(name: str) -> Path:
    return built(SOURCES / "ssc" / f"{name}.ssc", "-O0")


@functools.cache
def c_program(name: str) -> Path:
    target = f"tests/bench/c-{name}"
    run(["ninja", "-C", BUILD, target])
    return BUILD / target


@functools.cache
def cpp_program(name: str) -> Path:
    executable = WORK / f"cpp-{name}"
    run([*CXX, "-std=c++17", "-O3", SOURCES / "c" / f"{name}.cc", "-o", executable])
    return executable


def peer_folder(variable: str, needed: str, peer: str) -> Path:
    folder = Path(os.environ.get(variable, ""))
    if variable not in os.environ or not (folder / needed).exists():
        raise Absent(f"{peer}: set {variable} to a checkout in which {needed} is built")
    return folder.resolve()


@functools.cache
def raylib_program(name: str) -> Path:
    library = peer_folder("SSC_RAYLIB", "src/libraylib.a", "raylib") / "src"
    executable = WORK / f"raylib-{name}"
    run([*CC, "-O3", "-isystem", library, "-I", SOURCES / "c", SOURCES / "raylib" / f"{name}.c",
         SOURCES / "raylib/window.c", SOURCES / "c/frames.c", SOURCES / "c/mesh.c",
         library / "libraylib.a", *package_flags("sdl2", "gl"), "-lm", "-o", executable])
    return executable


def love() -> str:
    found = shutil.which(os.environ.get("SSC_LOVE", "love"))
    if not found:
        raise Absent("LÖVE: install `love`, or set SSC_LOVE to its executable")
    return found


def braid() -> Path:
    if not shutil.which("node"):
        raise Absent("Braid: install Node.js")
    return peer_folder("SSC_BRAID", "build/cli/braid.js", "Braid")
