"""Frames that mix meshes, textures and shaders, written the plain way.

Each is timed beside the same program regrouped by hand, and four of them beside C and raylib, which
draw in the plain order.
"""

import functools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bench.draws import ALL, DEFAULT, QUICK, Recipe, Sides, c, frame_time, mesh, raylib, side, ssc
from bench.images import image_folder
from bench.measure import Row, Side, Tier, at_most, faster, within
from bench.programs import literal_ssc_program, run, ssc_program
from harness import NO_PIXELS

LAST_CHANGE = 30  # the frame by which late_changes.ssc has made all its changes


class Scene(NamedTuple):
    name: str
    program: str
    small: int
    large: int
    peer: str = ""  # the program in C, and that for raylib
    tier: Tier = DEFAULT  # of its host cost at the large size


SCENES = [
    Scene("soldiers of three parts", "squads", 100, 5000, "field", QUICK),
    Scene("props in no order", "props", 100, 5000, "field"),
    Scene("sprites, shapes and text", "markers", 50, 2000, "flat"),
    Scene("sprites from eight files", "swarm", 200, 10_000, "flat"),
    Scene("strategy game", "strategy", 144, 2500),
    Scene("widgets", "widgets", 60, 720),
    Scene("voxel world", "voxels", 16, 400),
]


def sides_of(scene: Scene, count: int) -> Sides:
    plain: Recipe = [ssc(scene.program), count, image_folder]
    sides = {"SSC": plain, "regrouped": [*plain, "regrouped"]}
    if not scene.peer:
        return sides
    meshes = [mesh(scene.program)] if scene.peer == "field" else []
    arguments: Recipe = [scene.program, count, *meshes, image_folder]
    return {**sides, "tuned C": [c(scene.peer), *arguments],
            "raylib": [raylib(scene.peer), *arguments]}


def host_cost_rows(scene: Scene) -> Iterator[Row]:
    """Without the driver's thread, raylib's 2D draws need not be dropped."""
    targets = [within(2, "regrouped")]
    targets += [faster(10, "tuned C"), faster(10, "raylib")] if scene.peer else []
    for count, tier in (scene.small, ALL), (scene.large, scene.tier):
        sides = {name: functools.partial(side, recipe, NO_PIXELS, count)
                 for name, recipe in sides_of(scene, count).items()}
        yield Row(f"host cost/{scene.name}/{count:,}", sides, targets, tier=tier)


def frame_time_rows(scene: Scene) -> Iterator[Row]:
    literal = functools.partial(literal_ssc_program, scene.program)
    for count, tier in (scene.small, ALL), (scene.large, DEFAULT):
        sides: Sides = {**sides_of(scene, count), "-O0": [literal, count, image_folder]}
        yield frame_time(scene.name, count, sides, [within(1.5, "regrouped"), within(1, "-O0")],
                         tier)


def links_within(frames: int, count: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        run([ssc_program("late_changes"), str(count), "--headless", "--frames", str(frames)],
            {**NO_PIXELS, "SSC_DUMP_SHADERS": folder})
        return len(list(Path(folder).glob("*.vert")))


def late_links(count: int) -> Side:
    return Side(lambda: links_within(LAST_CHANGE, count) - links_within(1, count))


def rows() -> Iterator[Row]:
    for rows_of in host_cost_rows, frame_time_rows:
        for scene in SCENES:
            yield from rows_of(scene)
    for count in 2, 1000:
        yield Row(f"stalls/values that start to differ/{count:,}",
                  {"SSC": functools.partial(late_links, count)}, [at_most(1)], "links",
                  most_rounds=1)
