"""Passes of `compute`, beside C with OpenMP and compute shaders by hand."""

import functools
from collections.abc import Iterator

from bench.draws import COMMON_OPTIONS, Recipe, c, frame_time, side, ssc
from bench.measure import Row, Side, Tier, faster, within
from bench.programs import run
from harness import Changes

# A small and a large count for each kind of work, with the steps that a frame takes on the CPU.
WORKLOADS = {"map": [(4096, 400), (4_194_304, 1)], "stencil": [(4096, 1000), (4_194_304, 1)],
             "bodies": [(256, 40), (8192, 1)], "histogram": [(4096, 800), (4_194_304, 2)],
             "sort": [(4096, 100), (1_048_576, 1)]}

# The peer, its program, the target, and what chooses the driver.
PLACES: dict[str, tuple[str, str, float, Changes]] = {
    "cpu": ("C with OpenMP", "passes_openmp", 1, {"GALLIUM_NOOP": "1"}),
    "gpu": ("compute shader", "passes_gl", 1.1, {"GALLIUM_NOOP": None})}


def stepping(recipe: Recipe, env: Changes, steps: int) -> Side:
    """A sample is one step."""
    command = [*(str(part() if callable(part) else part) for part in recipe), str(steps)]
    frames = side(command, env, 1, "8x8")
    return Side(lambda: frames.measure() / steps,
                lambda: run([*command, *COMMON_OPTIONS, "--size=8x8", "--frames=3"], env).output)


def rows() -> Iterator[Row]:
    for place, (peer, program, limit, env) in PLACES.items():
        for kind, sizes in WORKLOADS.items():
            for count, steps in sizes:
                recipes: dict[str, Recipe] = {
                    "SSC": [ssc("passes"), f"--compute={place}", kind, count],
                    peer: [c(program), kind, count]}
                steps = steps if place == "cpu" else 1 + steps // 20
                yield Row(f"pass on the {place.upper()}/{kind}/{count:,}",
                          {name: functools.partial(stepping, recipe, env, steps)
                           for name, recipe in recipes.items()}, [within(limit, peer)])
    yield frame_time("sparks, moved and drawn", 1_000_000,
                     {"SSC": [ssc("sparks"), 1_000_000, "compute"],
                      "a plain loop": [ssc("sparks"), 1_000_000, "plain"]},
                     [faster(10, "a plain loop")], Tier.DEFAULT)
