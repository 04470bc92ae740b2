"""From saving an edit to the first frame that shows it: under --watch, and by running again.

Each edit is new to both ssc's cache and the GL driver's. The program proves that it has drawn a
frame by reading a pixel back, and then prints the edit's number.
"""

import functools
import itertools
import time
from collections.abc import Iterator
from pathlib import Path

from bench.measure import Row, Side, Tier, faster
from bench.programs import SOURCES, WORK, run
from harness import SSC
from watching import Watched

OPTIONS = "--headless", "--size", "320x180"
EDITS = itertools.count(time.time_ns() // 1000 % 1_000_000)


def save_edit(source: Path, changes_shader: bool) -> str:
    """Gives the line that the edited program prints."""
    number = next(EDITS)
    text = (SOURCES / "ssc/turning_cube.ssc").read_text().rstrip().removesuffix(">")
    if changes_shader:
        text = text.replace("0.5, 0.2)", f"0.5, 0.2{number:07})")
    source.write_text(f"var shown = -1;\n{text}"
                      f'if (shown != {number} && read_pixel(0, 0).a > 0) print("edit {number}");\n'
                      f"shown = {number} >\n")
    return f"edit {number}"


def by_watching(changes_shader: bool) -> Side:
    WORK.mkdir(exist_ok=True)
    source = WORK / "watched.ssc"

    def measure() -> float:
        line = save_edit(source, changes_shader)
        with Watched(source, *OPTIONS, env={"SSC_GL_DEBUG": None}) as program:
            program.expect(line)
            start = time.perf_counter()
            program.expect(save_edit(source, changes_shader))
            return 1000 * (time.perf_counter() - start)
    return Side(measure)


def by_restarting(changes_shader: bool) -> Side:
    source = WORK / "restarted.ssc"

    def measure() -> float:
        save_edit(source, changes_shader)
        return run([SSC, "run", source, *OPTIONS, "--frames", "1"]).wall_ms
    return Side(measure)


def rows() -> Iterator[Row]:
    for what, changes_shader in ("render code", False), ("a shader", True):
        sides = {"SSC": functools.partial(by_watching, changes_shader),
                 "restarting": functools.partial(by_restarting, changes_shader)}
        yield Row(f"live reload/an edit to {what}", sides, [faster(5, "restarting")], tier=Tier.QUICK)
