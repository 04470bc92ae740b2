"""Host code, with its checks on, beside the same in C. Each program takes a size and a number of
rounds, and prints a checksum. The time is the processor time of the whole program."""

import functools
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.measure import Row, Side, Tier, within
from bench.programs import c_program, run, ssc_program

# The program, what its size counts, and a small and a large size with their rounds.
WORKLOADS = [
    ("nbody", "bodies", (5, 2_000_000), (1000, 50)),
    ("particles", "particles", (1000, 100_000), (1_000_000, 80)),
    ("flood_fill", "cells a side", (32, 30_000), (1000, 20)),
    ("int_map", "keys", (1000, 8000), (1_000_000, 3)),
    ("string_map", "keys", (1000, 4000), (1_000_000, 1)),
    ("strings", "strings", (100, 30_000), (1_000_000, 2)),
]


def side(build: Callable[[str], Path], name: str, size: int, rounds: int) -> Side:
    command = [str(build(name)), str(size), str(rounds)]
    return Side(lambda: run(command).cpu_ms, lambda: run(command).output)


def rows() -> Iterator[Row]:
    for name, things, small, large in WORKLOADS:
        for (size, rounds), tier in (small, Tier.QUICK), (large, Tier.DEFAULT):
            sides = {"SSC": functools.partial(side, ssc_program, name, size, rounds),
                     "C": functools.partial(side, c_program, name, size, rounds)}
            yield Row(f"host code/{name.replace('_', ' ')}/{size:,} {things}", sides,
                      [within(1.15, "C")], tier=tier)
