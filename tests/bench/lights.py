"""Many lights in one array, beside the same program giving each draw only those that reach it."""

from collections.abc import Iterator

from bench.draws import ALL, DEFAULT, Recipe, Sides, frame_time, host_cost, ssc
from bench.measure import Row, within

SCENES: dict[str, list[str]] = {"still": [], "moving": ["moving"],
                                "uneven": ["uneven", "moving"]}


def rows() -> Iterator[Row]:
    for timing in host_cost, frame_time:
        for scene, words in SCENES.items():
            for count, tier in {30: ALL, 1000: DEFAULT}.items():
                plain: Recipe = [ssc("lights"), count, *words]
                sides: Sides = {"SSC": plain, "culled by hand": [*plain, "culled"]}
                yield timing(f"{scene} lights", count, sides, [within(1.2, "culled by hand")], tier)
