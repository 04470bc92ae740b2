"""Random shader pairs for the `mixtures` family. Each is a function that draws one `Item`, `d`."""

import functools
from typing import NamedTuple

from generator.dice import Dice, block

# Every term is a Vec4 of about 0 to 1.
VALUES = [
    "d.tint", "d.tint", "d.tint * gain", "d.tint.wzyx * d.mark.color + shift", "vec4(d.n / 16)",
    "vec4(d.turn * d.tint.xy, d.turn[1])", "(if (d.is_set) d.tint else shift + 0.5)",
    "vec4(d.mark.cell / 16, d.mark.weight, if (d.mark.is_set) 1 else 0)", "shown(d.mood)",
    "view[3] / 32 + 0.5", "vec4(vec2(texture_size(d.picture)) / 32, 0.5, 1)",
]
ARRAY_READS = [
    "d.palette[d.n]", "d.palette[int(uv.x * 4)]", "vec4(count(d.palette) / 8)", "mean(d.palette)",
    "d.ledger[d.n & 1].color", "shared_palette[1]", "d.shape.mesh.colors[d.n]",
]
ATTRIBUTES = [
    "d.shape.mesh.colors", "d.shape.mesh.colors", "vec4(d.shape.mesh.normals, 1)",
    "vec4(d.shape.weights)", "vec4(d.shape.ids & 15, d.shape.ids >> 28 & 15, 4, 8) / 16",
    "vec4(d.shape.cells + 8, 8) / 16", "vec4(if (d.shape.flags) 0.75 else 0.25)",
    "vec4(d.shape.turns * uv, uv)", "vec4(d.shape.frames * d.tint.xyz, 1)", "d.shape.marks.color",
    "vec4(d.shape.marks.cell / 16, d.shape.marks.weight, 1)", "shown(d.shape.moods)",
    "vec4(d.shape.pairs.0, d.shape.pairs.1 / 16, 1)", "vec4(int(d.shape.bytes) / 256)",
]
TEXTURE_READS = [
    "textureLod(d.picture, uv, d.mark.weight * 3)", "textureLod(d.other, uv, 0)",
    "texture(d.picture, uv)",
]
# Not for the vertex stage, where softpipe takes one vertex's level for those of four.
TEXEL_READS = [
    "texelFetch(d.picture, int2(uv * 6), d.level)", "texelFetch(d.other, int2(d.n, 1))",
    "vec4(vec2(textureSize(d.picture, 0)) / 16, uv)",
]
FILTERED_READS = [
    *["texture(d.picture, uv)"] * 6, "texture(d.other, uv * 3)", "texture(d.picture, uv.yx / 4)",
    "textureGrad(d.picture, uv, vec2(d.mark.weight, 0), vec2(0, 0.125))",
]
RARE_READS = ["texture(d.cube, vec3(uv - 0.5, d.tint.x - 0.5))"]
VERTEX_ONLY = ["vec4(gl_VertexID % 5, gl_VertexID % 3, gl_VertexID & 1, 2) / 4"]
FRAGMENT_ONLY = [
    "vec4(if (gl_FrontFacing) 0.875 else 0.125)", "fract(gl_FragCoord / 8)",
    "vec4(abs(dFdx(uv)), fwidth(uv))", "(if (d.is_points) gl_PointCoord.xyxy else vec4(0.5))",
]
POSITIONS = [
    *["projection * view * d.model * vec4(d.shape.mesh.positions, 1)"] * 2,
    *["projection * view * vec4(d.at + d.shape.mesh.positions * vec3(9, 9, 4), 1)"] * 3,
    "projection * view * vec4(d.at + vec3(gl_VertexID * 3 % 7 - 3, gl_VertexID * 2 % 5 - 2, 0), 1)",
    "projection * view * vec4(d.at + d.shape.mesh.positions[gl_VertexID] * vec3(9, 9, 4), 1)",
]
COORDINATES = [*["d.shape.mesh.texcoords"] * 3, "vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1)"]
DISCARDS = ["fract(uv.x * 2) < 0.25", "color.g > 0.625", "d.n % 4 == 0", "!gl_FrontFacing"]
DEPTHS = ["gl_FragCoord.z", "0.5 - d.n / 64", "0.4375 + fract(uv.y) / 8"]

HELPERS = [
    ("shown", "def shown(mood: Mood): Vec4 = match (mood) "
     "{ Calm -> vec4(0.5), Tinted(by) -> vec4(by, 1), Counted(times) -> vec4(times / 16) };"),
    ("mean", "def mean(items: Vec4 Array): Vec4 = "
     "(var sum = vec4(0); for (c in items) sum += c / 4; sum);"),
    ("shared_palette", "var shared_palette = colors(3, 1);"),
]


class Traits(NamedTuple):
    """How likely each kind of term is. Most painters are plain, as most shaders are."""

    textures: float
    arrays: float
    oddities: float


def term(dice: Dice, traits: Traits, in_fragment: bool) -> str:
    textures = FILTERED_READS + TEXEL_READS + TEXTURE_READS if in_fragment else TEXTURE_READS
    kinds = [(2, VALUES), (1 if in_fragment else 3, ATTRIBUTES), (traits.arrays, ARRAY_READS),
             (traits.textures * (1 if in_fragment else 0.2), textures),
             (traits.oddities * in_fragment * 0.2, RARE_READS),
             (0.3 + traits.oddities, FRAGMENT_ONLY if in_fragment else VERTEX_ONLY)]
    return dice.part(lambda: dice.choice(dice.weighted(kinds)), lambda dice: "vec4(0.5)")


def sometimes(dice: Dice, probability: float, statement: str) -> list[str]:
    return dice.part(lambda: [statement], lambda dice: []) if dice.chance(probability) else []


def fragment_stage(dice: Dice, traits: Traits, varyings: list[str], sets_depth: bool) -> str:
    """A discard comes after every read, since derivatives are undefined from there on. A driver
    would like to regroup the sum, and to share work among the mixes."""
    terms = varyings + [term(dice, traits, True) for _ in range(dice.randint(1, 3))]
    mean = functools.reduce(lambda so_far, more: f"mix({so_far}, {more}, 0.375)", terms)
    if dice.chance(0.5):
        mean = f"({' + '.join(terms)}) / {len(terms)}"
    color = f"fract(4 * {mean})" if dice.chance(0.3) else mean
    return block([f"var color = {color};",
                  *sometimes(dice, 0.2, f"if ({dice.choice(DISCARDS)}) discard;"),
                  *sometimes(dice, sets_depth, f"gl_FragDepth = {dice.choice(DEPTHS)};"),
                  "gl_FragColor = vec4(color.rgb, 0.25 + color.a / 2);"])


def varying(dice: Dice, traits: Traits, name: str) -> tuple[str, str]:
    """Its declaration, and the term that reads it. One of Ints is flat."""
    value = term(dice, traits, False)
    if dice.chance(0.35):
        return f"var {name} = int4(({value}) * 16);", f"{name} / 16"
    return f"var {name} = {value};", name


def painter(dice: Dice, name: str, sizes_points: bool, sets_depth: bool) -> str:
    traits = Traits(dice.choice([0, 3, 6]), dice.choice([0, 0, 0, 2]), dice.choice([0, 0, 1]))
    varyings = [varying(dice, traits, f"passed{i}") for i in range(dice.choice([0, 1, 1, 2, 3]))]
    fragment = fragment_stage(dice, traits, [read for _, read in varyings], sets_depth)
    stages = block([
        f"gl_Position = {dice.choice(POSITIONS)};",
        *["gl_PointSize = 2 + (d.n & 1);"] * sizes_points,
        f"var uv = {dice.choice(COORDINATES)};", *(declared for declared, _ in varyings),
        f"fragment < {fragment} >"])
    draws = [f"draw_shape(d, {str(sizes_points).lower()});"] * dice.choice([1] * 9 + [2])
    return f"def {name}(d: Item) {block([f'vertex < {stages} >;', *draws])};"
