"""Each sample in its steady state: whether its memory is flat, and its longest collection.

The samples run on the driver that draws nothing, so that thousands of frames take seconds. That
driver leaks memory of its own, so the figures are the runtime's and not the process's.
"""

import functools
import re
from collections.abc import Iterator
from pathlib import Path

from bench.measure import Row, Side, at_most
from bench.programs import Finished, built, run, ssc_program
from harness import ROOT

NOOP = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}  # its thread crashes on some partial uploads
SETTLED, LATER = 1000, 3000


def samples() -> dict[str, Path]:
    """Those that have frames."""
    folder = ROOT / "samples"
    found = {**{source.stem: source for source in folder.glob("*.ssc")},
             **{source.parent.name: source for source in folder.glob("*/main.ssc")}}
    return {name: source for name, source in sorted(found.items())
            if re.search(r"\brender\s*<", source.read_text(encoding="utf-8"))}


@functools.cache
def played(source: Path, frames: int) -> Finished:
    """That driver cannot run passes."""
    return run([built(source), "--headless", "--stats", "--compute=cpu", "--frames", str(frames)],
               NOOP)


def growth(source: Path, figure: str, unit: float) -> Side:
    return Side(lambda: (played(source, LATER).statistic(figure)
                         - played(source, SETTLED).statistic(figure)) / unit)


def longest_collection(source: Path) -> Side:
    return Side(lambda: played(source, LATER).statistic("collection_ms_max"))


def among_entities(count: int) -> Side:
    program, options = ssc_program("crowd"), ["--headless", "--stats", "--frames", "900"]
    return Side(lambda: run([program, *options, str(count)], NOOP).statistic("collection_ms_max"))


def rows() -> Iterator[Row]:
    for count, most in (200_000, 2), (1_000_000, 4):
        yield Row(f"longest collection/{count:,} entities",
                  {"SSC": functools.partial(among_entities, count)}, [at_most(most)], most_rounds=1)
    for name, source in samples().items():
        for what, side, limit, unit in [
            ("heap growth", functools.partial(growth, source, "heap_bytes", 2 ** 20), 0.5, "MB"),
            ("GL object growth", functools.partial(growth, source, "gl_objects", 1), 0, "objects"),
            ("longest collection", functools.partial(longest_collection, source), 2, "ms"),
        ]:
            yield Row(f"steady frames/{name}/{what}", {"SSC": side}, [at_most(limit)], unit,
                      most_rounds=1)
