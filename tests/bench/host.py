"""Host code, with its checks on, beside the same in C. Each program takes a size and a number of
rounds, and prints a checksum. The time is the processor time of the whole program."""

import functools
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from bench.measure import Row, Side, Tier, within
from bench.programs import WORK, c_program, cpp_program, run, ssc_program


class Workload(NamedTuple):
    name: str
    things: str  # that its size counts
    small: tuple[int, int]  # a size and its rounds
    large: tuple[int, int]
    limit: float = 1.15
    peer: str = "C"


WORKLOADS = [
    Workload("nbody", "bodies", (5, 2_000_000), (1000, 50)),
    Workload("particles", "particles", (1000, 100_000), (1_000_000, 80)),
    Workload("flood_fill", "cells a side", (32, 30_000), (1000, 20)),
    Workload("int_map", "keys", (1000, 8000), (1_000_000, 3)),
    Workload("string_map", "keys", (1000, 4000), (1_000_000, 1)),
    Workload("strings", "strings", (100, 30_000), (1_000_000, 2)),
    Workload("path_finding", "cells a side", (32, 2000), (700, 2)),
    Workload("parser", "terms", (100, 20_000), (100_000, 20)),
    Workload("cloth", "points a side", (16, 10_000), (300, 40)),
    Workload("inventory", "bags", (10, 100_000), (20_000, 50)),
    Workload("edit_distance", "letters", (30, 50_000), (2000, 10)),
    Workload("life", "cells a side", (32, 4000), (1000, 4)),
    Workload("trees", "leaves", (100, 20_000), (100_000, 20), 1.5),
    Workload("chains", "orders", (1000, 80_000), (1_000_000, 60), 1.5),
    Workload("spatial_hash", "points", (500, 1000), (100_000, 4), 1.5),
    Workload("table", "rows", (100, 4000), (400_000, 1), 1.5),
    Workload("float_text", "numbers", (1000, 1000), (1_000_000, 2), 1.5, "std::to_chars"),
    Workload("sort_records", "records", (1000, 2000), (1_000_000, 1), 0.5, "std::sort"),
]


@functools.cache
def table_of(rows: int) -> Path:
    dice, path = random.Random(rows), WORK / f"table-{rows}.csv"
    path.write_text("".join(
        f'item {i},{dice.uniform(0, 999):.2f},"Smith, {dice.choice("ABC")}.",{dice.randrange(99)}\n'
        for i in range(rows)), encoding="utf-8")
    return path


def side(build: Callable[[str], Path], name: str, size: int, rounds: int) -> Side:
    command = [str(build(name)), str(table_of(size) if name == "table" else size), str(rounds)]
    return Side(lambda: run(command).cpu_ms, lambda: run(command).output)


def rows() -> Iterator[Row]:
    for name, things, small, large, limit, peer in WORKLOADS:
        builders = {"SSC": ssc_program, peer: c_program if peer == "C" else cpp_program}
        for (size, rounds), tier in (small, Tier.QUICK), (large, Tier.DEFAULT):
            sides = {label: functools.partial(side, build, name, size, rounds)
                     for label, build in builders.items()}
            yield Row(f"host code/{name.replace('_', ' ')}/{size:,} {things}", sides,
                      [within(limit, peer)], tier=tier)
