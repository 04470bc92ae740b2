"""Long runs of unlike draws, whose pictures must be those of -O0 in every bit.

Building is what costs, so the cases of an executable share one kit of shaders and loops, and a case
is only a short list of calls. `props.ssc` and `stage.ssc` expand those from salts.
"""

from collections.abc import Callable, Set
from pathlib import Path

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.painters import HELPERS, painter
from generator.scope import needed

PREAMBLE = "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8")
                     for name in ("props.ssc", "stage.ssc"))
FRAMES = 5
TURN = 130  # frames, mostly empty, in which the runtime may drop the programs of earlier cases
PACK = 100

MATERIALS = ["plain", "plain", "mapped", "mapped", "bumpy", "cut_out", "wire"]
FLAT = ["stamp", "stamp", "stamp", "tiled", "box", "frame", "disc", "ring", "stroke", "wedge",
        "label"]

SURFACES = ["Triangles", "Triangles", "TriangleStrip", "TriangleFan"]
LINES = ["Lines", "LineStrip", "LineLoop"]
ORDERS = ["Indices", "Indices", "Indices", "Vertices", "Vertices", "Shorts", "Words", "Triples"]
SOURCES = [*["Painted", "Opaque"] * 5, "Srgb", "Vectors", "Pairs", "Floats", "Bytes",
           *(f"Drawn(PixelFormat.{name})" for name in ("Rgba8", "R8", "Rgba16f", "R32f", "Depth"))]
SIZES = ["4, 4", "4, 4", "8, 8", "8, 8", "16, 16", "1, 1", "5, 3", "2, 16", "33, 20"]
FILTERS = ["Filter.Nearest", "Filter.Linear", "Filter.Mipmap"]
WRAPS = ["Wrap.Clamp", "Wrap.Repeat", "Wrap.Mirror"]

# Softpipe rounds what it blends only when its state changes, so other formats often need llvmpipe.
CANVASES = [*["Rgba32f, 1"] * 196, "Rgba8, 1", "Rgba8, 4", "Srgb8, 1", "Rgba16f, 1"]

# `n` is any number.
WRITES = [
    "write_element(shape_at(n).mesh.positions, n, vec3(sixteenths(n, 0).xy - 0.5, 0))",
    "write_element(shape_at(n).mesh.colors, n, sixteenths(n, 1))",
    "for (uv in shape_at(n).mesh.texcoords) uv = uv.yx + 0.25",
    "write_element(shape_at(n).marks, n, mark(sixteenths(n, 2)))",
    "reverse(shape_at(n).mesh.indices)", "reverse(shape_at(n).shorts)", "reverse(shape_at(n).ids)",
    "write_element(shape_at(n).mesh.indices, n, n % 3)", "grow(n)", "replace_shape(n)",
    *["write_picture(n)"] * 4, "replace_picture(n)", "refilter(n, Filter.Nearest)",
    "refilter(n, Filter.Mipmap)", "set_wrap(pictures[n % count(pictures)].texture, Wrap.Mirror)",
    "write_element(palettes[n % count(palettes)], n, sixteenths(n, 3))",
    "push(palettes[n % count(palettes)], sixteenths(n, 4))",
    "gain = sixteenths(n, 5).x + 0.5", "shift = sixteenths(n, 6) / 4", "view[3].x = n % 3",
    "lights[0].color = sixteenths(n, 7).rgb", "set_ambient(sixteenths(n, 8).rgb / 2)",
]
SETTINGS = [
    *["set_blend(Blend.Alpha)"] * 4, "set_blend(Blend.Add)", "set_blend(Blend.Multiply)",
    "set_blend(Blend.Premultiplied)", "set_blend(Blend.Off)", "set_depth_test(false)",
    "set_depth_write(false)", *["set_depth_compare(Compare.LessEqual)"] * 3,
    "set_depth_compare(Compare.Always)", "set_cull(Cull.Back)", "set_cull(Cull.Front)",
    "set_depth_bias(1, 2)", "set_scissor(3, 5, 40, 38)", "set_viewport(2, 1, 44, 46)",
    "clear_depth()",
]


class Kit:
    """What the cases of an executable share. Few casts mean few programs for the driver to link."""

    def __init__(self, dice: Dice, number: int) -> None:
        self.dice = dice
        self.common, self.pointed, self.deep = (
            [f"{sort}{i}_{number}" for i in range(count)]
            for sort, count in (("common", 8), ("pointed", 3), ("deep", 3)))
        self.own = self.common + self.pointed + self.deep
        self.declarations = HELPERS + [
            (name, painter(dice, name, name in self.pointed, name in self.deep))
            for name in self.own]
        self.declarations += [(f"write{i}", f"def write{i}(n: Int) ({write};);")
                              for i, write in enumerate(WRITES)]
        self.casts = {f"cycle{i}_{number}": self.cast() for i in range(8)}
        self.declarations += [(name, self.cycle(name, cast)) for name, cast in self.casts.items()]

    def cast(self) -> list[str]:
        """Mostly of painters whose draws can merge with each other."""
        pool = self.dice.weighted([
            (4, self.common), (1, self.pointed), (1, self.deep), (1, FLAT), (1, MATERIALS),
            (1.5, self.common + MATERIALS), (1.5, self.common + FLAT),
            (1, [*self.own, *FLAT, *MATERIALS, "glass", "glass"])])
        return self.dice.sample(pool, min(self.dice.choice([1, 2, 2, 3, 3, 4, 6, 10]), len(pool)))

    def cycle(self, name: str, cast: list[str]) -> str:
        """A loop whose binds and draws the compiler can see."""
        calls = [self.dice.part(lambda: f"{each}(item(s, i * {len(cast)} + {turn}));",
                                lambda dice: "") for turn, each in enumerate(cast)]
        return f"def {name}(s: Stretch) for (i in 0..s.draws // {len(cast)}) {block(calls)};"


class Mixture:
    def __init__(self, dice: Dice, kit: Kit, seed: int) -> None:
        """Neighbouring seeds have the same cast, and so can use each other's programs."""
        self.dice, self.kit, self.seed = dice, kit, seed
        cycles = sorted(kit.casts)
        self.cycles = [cycles[seed % PACK * len(cycles) // PACK]]
        self.cycles += [dice.choice(cycles)] * dice.chance(0.15)
        self.primitives = self.choose_primitives()
        self.shapes: list[int] = []  # the size of each group of like ones
        self.pictures: list[int] = []

    def choose_primitives(self) -> list[str]:
        cast = set(self.kit.casts[self.cycles[0]])
        return self.dice.weighted([
            (8, SURFACES), (2 * cast.isdisjoint(FLAT), LINES), (1, [*SURFACES, *LINES, "Points"]),
            (8 * cast.issubset(self.kit.pointed), ["Points"])])

    def optional(self, statement: str) -> str:
        return self.dice.part(lambda: statement, lambda dice: "")

    def simplified(self, value: object, simplest: object) -> str:
        return str(self.dice.part(lambda: value, lambda dice: simplest))

    def salt(self) -> int:
        return self.dice.randrange(10_000)

    def add_shapes(self) -> str:
        dice = self.dice
        least, most = dice.weighted([(6, (3, 6)), (3, (4, 16)), (0.5, (20, 70))])
        primitive = dice.choice(self.primitives)
        self.shapes.append(dice.choice([1, 2, 3, 6, 20]))
        return (f"add_shapes({self.simplified(self.shapes[-1], 1)}, {least}, {most}, "
                f"Primitive.{self.simplified(primitive, 'Triangles')}, "
                f"{self.simplified(dice.choice(ORDERS), 'Indices')}, "
                f"{str(dice.chance(0.7)).lower()}, {self.salt()});")

    def add_pictures(self) -> str:
        dice = self.dice
        self.pictures.append(min(dice.choice([1, 1, 2, 4, 9, 20, 36]), 40 - sum(self.pictures)))
        return (f"add_pictures({self.simplified(self.pictures[-1], 1)}, "
                f"{self.simplified(dice.choice(SOURCES), 'Opaque')}, int2({dice.choice(SIZES)}), "
                f"{self.simplified(dice.choice(FILTERS), FILTERS[0])}, {dice.choice(WRAPS)}, "
                f"{self.salt()});")

    def setup(self) -> str:
        dice = self.dice
        steps = [f"set_scene(PixelFormat.{self.simplified(dice.choice(CANVASES), CANVASES[0])});",
                 self.optional("starts_apart = true;" * dice.chance(0.9)),
                 f"add_arrays(4, {self.salt()});"]
        steps += [self.add_shapes() for _ in range(dice.randint(1, 3))]
        steps += [self.optional(f"add_relative({self.salt()}, {self.salt()});")
                  for _ in range(dice.choice([0, 0, 2]))]
        for _ in range(dice.randint(1, 5)):
            steps += [self.add_pictures()] if sum(self.pictures) < 40 else []
        return block(steps)

    def some_of(self, groups: list[int]) -> str:
        """The first and the count of one group, or else of all of them and any that follow."""
        which = self.dice.randrange(len(groups))
        one, every = f"{sum(groups[:which])}, {groups[which]}", f"0, {sum(groups) + 2}"
        return f"int2({self.simplified(one if self.dice.chance(0.4) else every, '0, 1')})"

    def by_frame(self, usual: int, other: int) -> str:
        """Mostly the same from one frame to the next, so that what the runtime keeps is used."""
        frame = self.dice.randrange(1, FRAMES)
        return self.simplified(self.dice.choice([
            usual, usual, f"if (phase == {frame}) {other} else {usual}",
            f"if (phase >= {frame}) {other} else {usual}", f"{usual} + phase"]), usual)

    def stretch(self, draws: int, cycle: str) -> str:
        dice = self.dice
        is_flat = any(name in FLAT for name in self.kit.casts[cycle])
        length = self.simplified(self.by_frame(draws, draws + dice.randint(-15, 15)), 24)
        varying = self.by_frame(dice.choice([127, 127, 2, dice.randrange(128)]), 127)
        extras = [text for chance, text in [
            (0.3, ", arrays: 4"), (0.25, f", repeats: {dice.choice([2, 3, 7, 25])}"),
            (0.5, ", levels: 3"), (0.25, ", has_ranges: true"),
            (0.9 if is_flat else 0.15, f", overlays: {dice.choice([1] + [8] * 7)}")]
            if dice.chance(chance)]
        return (f"Stretch({length}, {self.by_frame(self.salt(), self.salt())}, "
                f"{self.by_frame(self.salt(), self.salt())}, {varying}, "
                f"{self.some_of(self.shapes)}, {self.some_of(self.pictures)}"
                f"{''.join(map(self.optional, extras))})")

    def painters(self, cycle: str) -> str:
        first, *others = self.dice.sample(self.kit.casts[cycle], len(self.kit.casts[cycle]))
        return f"array{{Painter}}({first}{''.join(self.optional(', ' + name) for name in others)})"

    def run(self, draws: int) -> str:
        cycle = self.dice.choice(self.cycles)
        stretch = self.stretch(draws, cycle)
        if self.dice.chance(0.35):
            return f"{cycle}({stretch});"
        aside = f", {self.dice.choice([5, 19, 37])}, write{self.dice.randrange(len(WRITES))}"
        aside = self.optional(aside) if self.dice.chance(0.2) else ""
        return f"shuffled({stretch}, {self.painters(cycle)}{aside});"

    def large_draw(self) -> str:
        """Its mesh is made and dropped within the frame."""
        vertices = self.dice.choice([150, 400, 1200])
        stretch = "Stretch(1, 0, 0, 0, int2(count(shapes) - 1, 1), int2(0, 1))"
        return (f"(add_shapes(1, {vertices}, {vertices}, Primitive.Triangles, Indices, false, 1); "
                f"shuffled({stretch}, {self.painters(self.cycles[0])}); pop(shapes););")

    def side_pass(self) -> str:
        shown = "draw_sprite(sprite(target_texture(side)), vec2(edge() / 2), tint: vec4(0.5));"
        return f"(draw_to(side, < {self.run(40)} >); {shown});"

    def interruption(self) -> str:
        dice = self.dice
        makers: list[tuple[float, Callable[[], str]]] = [
            (6, lambda: f"write{dice.randrange(len(WRITES))}({self.salt()} + phase);"),
            (2, lambda: dice.choice(SETTINGS) + ";"), (0.3, self.large_draw), (0.4, self.side_pass)]
        guard = dice.choice(["", f"if (phase == {dice.randrange(1, FRAMES)}) "])
        return self.optional(guard + dice.weighted(makers)())

    def frame(self) -> str:
        dice = self.dice
        steps = [f"phase = frame_count() % {TURN};", f"if (phase >= {FRAMES}) return;",
                 f"if (phase == 0) {self.setup()};",
                 f"begin({self.simplified(dice.choice([0, 0, 0.004]), 0)});"]
        steps += [self.optional(dice.choice(SETTINGS) + ";") for _ in range(dice.randrange(3))]
        for _ in range(dice.choice([1, 1, 2, 3])):
            steps += [self.interruption() for _ in range(dice.randrange(3))]
            steps.append(self.optional(self.run(dice.choice([40, 40, 50, 60, 90, 200]))))
        steps += [self.interruption() for _ in range(dice.randrange(2))]
        has_side = any("draw_to(side" in step for step in steps)
        return block([*steps, f"finish({self.seed}, {str(has_side).lower()});"])


def generate(seed: int, pruned: Set[int]) -> Case:
    """The kit's parts are numbered after the case's, so shrinking tries them last."""
    dice = Dice(f"mixtures {seed}", pruned)
    whole_kit = Kit(Dice(f"kit {seed // PACK}"), seed // PACK)
    frame = f"def frame_{seed}() {Mixture(dice, whole_kit, seed).frame()};"
    kit = Kit(Dice(f"kit {seed // PACK}", {part - dice.parts for part in pruned}), seed // PACK)
    return Case(seed, [*needed(kit.declarations, frame), frame], f"frame_{seed}();",
                dice.parts + kit.dice.parts)


MIXTURES = Family("mixtures", PREAMBLE, TURN, generate, has_oracle=False, pack=PACK, tolerance=0,
                  takes_turns=True, prefers_softpipe=True)
