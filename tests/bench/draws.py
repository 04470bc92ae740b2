"""Drawing, beside C, raylib and LÖVE.

Host cost is the time of a frame on Mesa's driver that draws nothing. Frame time is that on the real
driver, waiting for the frame to finish. Either way, the pictures are compared on the real driver.
"""

import functools
import hashlib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from bench.measure import Row, Side, Target, Tier, faster, within
from bench.programs import SOURCES, WORK, c_program, love, raylib_program, run, ssc_program
from harness import Changes, Word

QUICK, DEFAULT, ALL = Tier.QUICK, Tier.DEFAULT, Tier.ALL
COMMON_OPTIONS = ("--headless", "--stats")
SAMPLE_MILLISECONDS = 100
LEAST_FRAMES = 7  # so that the median is past the first frames, which compile shaders and warm up
HUGE = 100_000

# A command line with parts that are built only when it is used.
Recipe = Sequence[Word | int | Callable[[], Word]]
Sides = Mapping[str, Recipe]


@functools.cache
def picture(command: tuple[str, ...], frames: int) -> Path:
    digest = hashlib.sha256(repr(command).encode()).hexdigest()[:8]
    path = WORK / f"{Path(command[0]).name}-{digest}.png"
    run([*command, "--frames", str(frames), "--screenshot", path], {"GALLIUM_NOOP": None})
    return path


def side(recipe: Recipe, env: Changes, count: int, size: str = "1280x720") -> Side:
    words = (str(part() if callable(part) else part) for part in recipe)
    command = (*words, *COMMON_OPTIONS, "--size", size)
    frames = LEAST_FRAMES

    def sample() -> float:
        """A first run that turns out too short is taken again with more frames."""
        nonlocal frames
        milliseconds = run([*command, "--frames", str(frames)], env).statistic("frame_ms")
        if frames == LEAST_FRAMES and milliseconds * frames < SAMPLE_MILLISECONDS:
            frames = min(1 + math.ceil(SAMPLE_MILLISECONDS / milliseconds), 5000)
            return sample()
        return milliseconds

    return Side(sample, lambda: picture(command, 3 if count < HUGE else 1))


def host_cost(scene: str, count: int, sides: Sides, targets: Sequence[Target], tier: Tier) -> Row:
    return Row(f"host cost/{scene}/{count:,}", prepared(sides, "1", count), targets, tier=tier)


def frame_time(scene: str, count: int, sides: Sides, targets: Sequence[Target], tier: Tier) -> Row:
    return Row(f"frame time/{scene}/{count:,}", prepared(sides, None, count), targets, tier=tier,
               most_rounds=3)


def prepared(sides: Sides, noop: str | None, count: int) -> dict[str, Callable[[], Side]]:
    return {name: functools.partial(side, recipe, {"GALLIUM_NOOP": noop}, count)
            for name, recipe in sides.items()}


def ssc(name: str) -> Callable[[], Path]:
    return functools.partial(ssc_program, name)


def c(name: str) -> Callable[[], Path]:
    return functools.partial(c_program, name)


def raylib(name: str) -> Callable[[], Path]:
    return functools.partial(raylib_program, name)


@functools.cache
def export_mesh(name: str) -> Path:
    path = WORK / f"{name}.mesh"
    path.write_text(run([ssc_program("export_mesh"), name]).output)
    return path


def mesh(name: str) -> Callable[[], Path]:
    return functools.partial(export_mesh, name)


@functools.cache
def sprite_image() -> Path:
    image = Image.new("RGBA", (16, 16))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, 15, 15), fill=(255, 200, 60, 255), outline=(200, 40, 20, 160), width=2)
    pen.rectangle((4, 3, 7, 6), fill=(20, 60, 220, 255))
    image.save(WORK / "sprite.png")
    return WORK / "sprite.png"


def lit_sides(program: str, motion: str, shape: str, count: int, peers: Sequence[str]) -> Sides:
    scene: Recipe = [motion, count, mesh(shape)]
    known: Sides = {"raylib": [raylib("lit"), "plain", *scene],
                    "instanced raylib": [raylib("lit"), "instanced", *scene],
                    **{f"{way} C": [c("lit"), way, *scene]
                       for way in ("literal", "tuned", "instanced")}}
    return {"SSC": [ssc(program), count, shape], **{peer: known[peer] for peer in peers}}


BY_HAND = ("tuned C", "instanced C")
EVERY_PEER = ("literal C", *BY_HAND, "raylib", "instanced raylib")

# The scene, its SSC program, the peers' motion, the mesh, and the tier of each count.
MERGING_SCENES = [
    ("sliding cubes", "sliding", "sliding", "cube",
     {10: DEFAULT, 100: ALL, 1000: DEFAULT, 27_000: QUICK, 200_000: ALL, 1_000_000: DEFAULT}),
    ("spinning cubes", "spinning", "spinning", "cube",
     {10: ALL, 1000: ALL, 27_000: QUICK, 1_000_000: ALL}),
    ("spinning bunnies", "spinning", "spinning", "bunny", {10: ALL, 512: DEFAULT}),
    ("cubes through closures", "closures", "sliding", "cube",
     {10: ALL, 1000: ALL, 27_000: DEFAULT, 1_000_000: ALL}),
    ("cubes in Braid's style", "braid_style", "sliding", "cube", {1000: ALL, 27_000: DEFAULT}),
    ("blended cubes", "blended", "blended", "cube",
     {10: ALL, 1000: ALL, 27_000: DEFAULT, 1_000_000: ALL}),
]


def merging_rows() -> Iterator[Row]:
    for scene, program, motion, shape, counts in MERGING_SCENES:
        for count, tier in counts.items():
            peers = EVERY_PEER if count < HUGE and motion != "blended" else BY_HAND
            targets = [faster(5, "tuned C"), within(1.5, "instanced C")]
            targets += [faster(20, "raylib")] if "raylib" in peers else []
            yield host_cost(scene, count, lit_sides(program, motion, shape, count, peers),
                            targets if count > 10 else [], tier)


def switching_rows() -> Iterator[Row]:
    usual = {10: ALL, 1000: ALL, 27_000: DEFAULT}
    for scene, program, counts in [
        ("alternating meshes", "meshes", usual),
        ("alternating shaders", "shaders", {10: DEFAULT, 1000: ALL, 27_000: QUICK}),
        ("many textures", "textures", usual),
        ("render targets", "targets", {10: ALL, 125: DEFAULT, 1000: ALL}),
    ]:
        for count, tier in counts.items():
            sides: Sides = {"SSC": [ssc(program), count],
                            "tuned C": [c("unmerged"), program, count, mesh("cube"), mesh("ball")]}
            yield host_cost(scene, count, sides, [within(1.1, "tuned C")], tier)


def sprite_sides(count: int) -> Sides:
    return {"SSC": [ssc("sprites"), count, sprite_image],
            "instanced C": [c("sprites"), count, sprite_image],
            "raylib": [raylib("sprites"), count, sprite_image],
            "plain LÖVE": [love, SOURCES / "love", count, sprite_image, "plain"],
            "LÖVE": [love, SOURCES / "love", count, sprite_image, "batch"]}


def sprite_rows() -> Iterator[Row]:
    for count, tier in {10: ALL, 1000: DEFAULT, 100_000: QUICK, 1_000_000: ALL}.items():
        targets = [faster(4, "raylib"), faster(10, "LÖVE")]
        yield host_cost("sprites", count, sprite_sides(count), targets, tier)


def text_rows() -> Iterator[Row]:
    for count, tier in {10: DEFAULT, 160: ALL, 10_000: DEFAULT}.items():
        sides: Sides = {"SSC": [ssc("text"), count], "instanced C": [c("text"), count]}
        yield host_cost("lines of text", count, sides, [], tier)


def frame_time_rows() -> Iterator[Row]:
    in_order, literal = within(1.05, *BY_HAND), faster(2, "literal C")
    for scene, motion, shape, count, targets, tier in [
        ("sliding cubes", "sliding", "cube", 1000, [in_order], ALL),
        ("sliding cubes", "sliding", "cube", 27_000, [in_order, literal], ALL),
        ("spinning cubes", "spinning", "cube", 27_000, [in_order, literal], QUICK),
        ("spinning bunnies", "spinning", "bunny", 512, [in_order], DEFAULT),
        ("blended cubes", "blended", "cube", 27_000, [in_order], ALL),
    ]:
        peers = BY_HAND if motion == "blended" else EVERY_PEER
        sides = lit_sides(motion, motion, shape, count, peers)
        yield frame_time(scene, count, sides, targets, tier)
    yield frame_time("sprites", 100_000, sprite_sides(100_000), [], ALL)


def scene_graph_rows() -> Iterator[Row]:
    for scene, shape, count, tier in [("cubes", "cube", 1000, ALL),
                                      ("cubes", "cube", 27_000, QUICK),
                                      ("bunnies", "bunny", 512, DEFAULT)]:
        sides = lit_sides("scene", "sliding", shape, count, ["raylib", "instanced raylib"])
        yield frame_time(f"scene graph of {scene}", count, sides, [faster(2, "raylib")], tier)
        yield host_cost(f"scene graph of {scene}", count, sides, [], max(tier, DEFAULT))


def changing_array_rows() -> Iterator[Row]:
    """Uploads cost nothing on the driver that draws nothing, so these are frame times."""
    for change in "row", "column", "all":
        for edge, tier in {32: DEFAULT if change == "all" else ALL, 1000: DEFAULT}.items():
            sides: Sides = {"SSC": [ssc("terrain"), change, edge],
                            "tuned C": [c("terrain"), change, edge]}
            part = "everywhere" if change == "all" else f"in one {change}"
            targets = [within(1.2, "tuned C")] if change == "column" else []
            yield frame_time(f"array changed {part}", edge * edge, sides, targets, tier)


def rows() -> Iterator[Row]:
    every = [*merging_rows(), *switching_rows(), *sprite_rows(), *text_rows(),
             *frame_time_rows(), *scene_graph_rows(), *changing_array_rows()]
    yield from sorted(every, key=lambda row: row.name.startswith("frame time"))
