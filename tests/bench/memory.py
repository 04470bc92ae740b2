"""Each sample in its steady state: whether its memory is flat, and its longest collection.

The samples run on the driver that draws nothing, so that thousands of frames take seconds.
"""

import functools
import re
from collections.abc import Iterator
from pathlib import Path

from bench.measure import Row, Side, at_most
from bench.programs import Command, built, peak_megabytes, run
from harness import ROOT

NOOP = {"GALLIUM_NOOP": "1"}
SETTLED, LATER = 500, 2000


def samples() -> dict[str, Path]:
    """Those that have frames."""
    folder = ROOT / "samples"
    found = {**{source.stem: source for source in folder.glob("*.ssc")},
             **{source.parent.name: source for source in folder.glob("*/main.ssc")}}
    return {name: source for name, source in sorted(found.items())
            if re.search(r"\brender\s*<", source.read_text(encoding="utf-8"))}


def playing(source: Path, frames: int) -> Command:
    return [built(source), "--headless", "--stats", "--frames", str(frames)]


def growth(source: Path) -> Side:
    early, late = playing(source, SETTLED), playing(source, LATER)
    return Side(lambda: max(0, peak_megabytes(late, NOOP) - peak_megabytes(early, NOOP)))


def longest_collection(source: Path) -> Side:
    command = playing(source, LATER)
    return Side(lambda: run(command, NOOP).statistic("collection_ms_max"))


def rows() -> Iterator[Row]:
    for name, source in samples().items():
        yield Row(f"steady frames/{name}/growth from frame {SETTLED} to {LATER:,}",
                  {"SSC": functools.partial(growth, source)}, [at_most(1)], "MB", most_rounds=1)
        yield Row(f"steady frames/{name}/longest collection",
                  {"SSC": functools.partial(longest_collection, source)}, [at_most(2)],
                  most_rounds=1)
