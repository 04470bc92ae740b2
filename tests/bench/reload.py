"""From saving an edit to the first frame that shows it: under --watch, and by running again.

Each edit is new to both ssc's cache and the GL driver's. The program shows that it has drawn a
frame by reading a pixel back, and then prints the edit's number.
"""

import functools
import itertools
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.measure import Row, Side, faster
from bench.programs import SOURCES, WORK, run
from harness import ROOT, SSC
from watching import Watched

OPTIONS = "--headless", "--size", "320x180"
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

    def __post_init__(self) -> None:
        copy = WORK / "edited"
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
        with Watched(edits.source, *OPTIONS, env={"SSC_GL_DEBUG": None}) as program:
            program.expect(line)
            start = time.perf_counter()
            program.expect(edits.save())
            return 1000 * (time.perf_counter() - start)
    return Side(measure)


def by_restarting(source: Path, kind: str) -> Side:
    edits = Edits(source, kind)

    def measure() -> float:
        edits.save()
        return run([SSC, "run", edits.source, *OPTIONS, "--frames", "1"]).wall_ms
    return Side(measure)


def rows() -> Iterator[Row]:
    for (name, source), kind in itertools.product(PROGRAMS.items(),
                                                  ("a Float", "a shader", "host code")):
        sides = {"SSC": functools.partial(by_watching, source, kind),
                 "restarting": functools.partial(by_restarting, source, kind)}
        yield Row(f"live reload/{name}/an edit to {kind}", sides, [faster(5, "restarting")])
