"""From saving an edit to the first frame that shows it: under --watch, and by running again.

Each edit is new to both ssc's cache and the GL driver's. The program shows that it has drawn a
frame by reading a pixel back, and then prints the edit's number.
"""

import functools
import itertools
import os
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Absent, Row, Side, faster
from bench.programs import SOURCES, UNCHECKED, WORK, run
from harness import ROOT, SSC
from watching import Watched

OPTIONS = "--headless", "--size", "320x180"
EARLIER = "version 0.2.0"
NUMBERS = itertools.count(time.time_ns() // 1000 % 1_000_000)
PROGRAMS = {"a small program": SOURCES / "ssc/turning_cube.ssc",
            "the go sample": ROOT / "samples/go/main.ssc"}

# It goes last in the program's render code. Only a change to `fixed`, an Int, changes the C.
PROBE = """;
  vertex < gl_Position = vec4(gl_VertexID - 1, gl_VertexID % 2, 0, 1);
           fragment < gl_FragColor = vec4(0.5{shader}) > >;
  draw_arrays(3);
  if (shown != {number}.5 && read_pixel(0, 0).a > -{fixed} % 2 - 2) print("edit", {number}.5);
  shown = {number}.5
>
"""


@dataclass
class Edits:
    source: Path
    kind: str
    folder: str = "edited"

    def __post_init__(self) -> None:
        copy = WORK / self.folder
        shutil.copytree(self.source.parent, copy, dirs_exist_ok=True)
        self.text = "var shown = 0.0;\n" + self.source.read_text().rstrip("\n; >")
        self.source = copy / self.source.name

    def save(self) -> str:
        """Gives the line that the edited program prints."""
        number = next(NUMBERS)
        self.source.write_text(self.text + PROBE.format(
            number=number, shader=number if self.kind == "a shader" else 0,
            fixed=number if self.kind == "host code" else 0))
        return f"edit {number}.5"


def by_watching(source: Path, kind: str) -> Side:
    edits = Edits(source, kind)

    def measure() -> float:
        line = edits.save()
        with Watched(edits.source, *OPTIONS, env=UNCHECKED) as program:
            program.expect(line)
            start = time.perf_counter()
            program.expect(edits.save())
            return 1000 * (time.perf_counter() - start)
    return Side(measure)


def release(is_earlier: bool) -> tuple[Path, Path]:
    """Its `ssc`, and its sources, whose samples it can run."""
    if not is_earlier:
        return SSC, ROOT
    if not (folder := os.environ.get("SSC_BEFORE")):
        raise Absent("$SSC_BEFORE does not name a built checkout of version 0.2.0")
    return Path(folder) / "build/ssc", Path(folder)


def by_restarting(source: Path, kind: str, is_earlier: bool = False) -> Side:
    ssc, root = release(is_earlier)
    edits = Edits(root / source.relative_to(ROOT), kind, "earlier" if is_earlier else "edited")

    def measure() -> float:
        edits.save()
        return run([ssc, "run", edits.source, *OPTIONS, "--frames", "1"]).wall_ms
    measure()
    return Side(measure)


def after_editing(number_in_game: str, is_earlier: bool = False) -> Side:
    """A little is added to one of the game's numbers."""
    ssc, root = release(is_earlier)
    copy = WORK / ("earlier" if is_earlier else "edited") / "cubes"
    shutil.copytree(root / "samples/cubes", copy, dirs_exist_ok=True)
    text = (copy / "main.ssc").read_text()
    assert number_in_game in text

    def measure() -> float:
        (copy / "main.ssc").write_text(
            text.replace(number_in_game, f"{number_in_game} + {next(NUMBERS)}e-6"))
        return run([ssc, "run", copy / "main.ssc", *OPTIONS, "--frames", "1"]).wall_ms
    measure()
    return Side(measure)


def starting(is_cold: bool, is_earlier: bool = False) -> Side:
    """A cold start has neither ssc's cache nor the GL driver's."""
    ssc, root = release(is_earlier)
    cache = WORK / ("earlier" if is_earlier else "edited") / "cache"

    def measure() -> float:
        if is_cold:
            shutil.rmtree(cache, ignore_errors=True)
        return run([ssc, "run", root / "samples/cubes/main.ssc", *OPTIONS, "--frames", "1"],
                   {"XDG_CACHE_HOME": str(cache)}).wall_ms
    measure()
    return Side(measure)


def rows() -> Iterator[Row]:
    for (name, source), kind in itertools.product(PROGRAMS.items(),
                                                  ("a Float", "a shader", "host code")):
        sides = {"SSC": functools.partial(by_watching, source, kind),
                 "restarting": functools.partial(by_restarting, source, kind),
                 EARLIER: functools.partial(by_restarting, source, kind, True)}
        yield Row(f"live reload/{name}/an edit to {kind}", sides,
                  [faster(10 if kind == "host code" else 5, EARLIER)])
    for function, number in ("collect", "round.at) < 1.1"), ("pose", "round.speed * 0.012"), \
                            ("render", "round.at + vec3(0, 1.6"):
        sides = {"SSC": functools.partial(after_editing, number),
                 EARLIER: functools.partial(after_editing, number, True)}
        yield Row(f"running cubes/after an edit to {function}", sides, [faster(5, EARLIER)])
    for is_cold in True, False:
        sides = {"SSC": functools.partial(starting, is_cold),
                 EARLIER: functools.partial(starting, is_cold, True)}
        yield Row(f"running cubes/{'cold' if is_cold else 'warm'}", sides, most_rounds=3)
