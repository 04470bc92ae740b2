"""Large scenes beside C that only culls, and picks beside testing each triangle or node."""

import functools
from collections.abc import Iterator
from pathlib import Path

from bench.draws import ALL, DEFAULT, QUICK, Sides, host_cost, mesh, ssc
from bench.measure import Row, Side, faster, within
from bench.programs import run, ssc_program
from harness import BUILD

# What the programs call it, and the row.
HAPPENINGS = {"resting": "still nodes and camera", "still": "still nodes",
              "shadows": "still nodes with shadows", "replaced": "ten nodes replaced",
              "some": "100 nodes moving", "moving": "every node moving"}


@functools.cache
def crates_in_c() -> Path:
    target = "tests/bench/scenery/c-crates"
    run(["ninja", "-C", BUILD, target])
    return BUILD / target


def crate_rows() -> Iterator[Row]:
    for seen in "few", "all":
        for happening, name in HAPPENINGS.items():
            large = QUICK if (seen, happening) == ("few", "still") else DEFAULT
            for count, tier in {1000: ALL, 100_000: large}.items():
                sides: Sides = {"SSC": [ssc("crates"), count, seen, happening], **{
                    f"{way} C": [crates_in_c, way, count, seen, happening, mesh("cube")]
                    for way in ("tuned", "instanced")}}
                has_target = seen == "few" and happening != "moving"
                peers = ["tuned C", "instanced C"] if has_target else []
                yield host_cost(f"{name}, {seen} in view", count, sides,
                                [within(1, peer) for peer in peers], tier)


def picking_side(things: str, count: int, way: str) -> Side:
    rays = 20_000 if way == "tree" else max(10_000_000 // count, 1)

    def lines() -> list[str]:
        return run([ssc_program("picking"), things, str(count), way, str(rays)]).output.splitlines()

    return Side(lambda: 1000 * float(lines()[1]), lambda: lines()[0])


def picking_rows() -> Iterator[Row]:
    for things, small, large in ("triangles", 5000, 500_000), ("nodes", 1000, 100_000):
        for count, tier in {small: ALL, large: DEFAULT}.items():
            sides = {"SSC": functools.partial(picking_side, things, count, "tree"),
                     "testing each": functools.partial(picking_side, things, count, "each")}
            yield Row(f"host code/a pick/{count:,} {things}", sides,
                      [faster(100, "testing each")] if count == large else [], unit="µs",
                      tier=tier, most_rounds=3)


def rows() -> Iterator[Row]:
    yield from crate_rows()
    yield from picking_rows()
