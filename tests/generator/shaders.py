"""Random shader pairs whose pictures are the same, within rounding, however their work is placed.

Corners land exactly on the pixel grid, colours are continuous in every float, and only integers
and truth values choose between branches. The expressions mix values of every rate (globals, array
elements, arguments, attributes, varyings) in the shapes that placement likes to move.
"""

import re
from collections.abc import Sequence

from generator.dice import Dice, block

SIZE = 8
PARAMETERS = "at: Int, size: Float, tint: Vec4, model: Mat4, k: Int, flag: Bool, look: Look, " \
    "image: Texture, colors: Vec4 Array"

# {Type} stands for an expression, and @ for the suffix of a program's own names.
HOST_LEAVES = {
    "Float": ["gain@", "style@.weight", "weights@[{Int} % 3]", "time()", "0.5", "1.25"],
    "Vec4": ["shift@", "style@.color", "palette@[{Int} % 3]", "palette@[1]", "vec4(1, 0.5, 0, 2)"],
    "Mat4": ["turn@", "view", "mat4()"],
    "Int": ["level@", "style@.steps", "count(palette@)", "frame_count()", "1", "3"],
    "Bool": ["lit@", "true", "false"],
    "Look": ["style@"],
    "Texture": ["pattern@", "stripes@", "chosen@"],
    "Colors": ["palette@", "spare@", "current@"],
    "Kit": ["kit@"],
}
HOST_FORMS = {
    "Float": ["({Float} + {Float})", "({Float} - {Float})", "({Float} * {Float})", "sin({Float})",
              "({Float} / 4)", "({Float} / (abs({Float}) + 1))", "max({Float}, {Float})",
              "{Vec4}.y", "({Int} % 4 * 0.5)", "(dot({Vec4}, {Vec4}) / 4)", "boost@({Float})",
              "mix({Float}, {Float}, 0.25)", "(if ({Bool}) ({Float}) else ({Float}))",
              "{Look}.weight", "amplify@({Float})"],
    "Vec4": ["({Vec4} + {Vec4})", "({Vec4} - {Vec4})", "({Vec4} * {Vec4})", "({Vec4} * {Float})",
             "({Mat4} * {Vec4})", "({Mat4} * {Mat4} * {Vec4})", "({Vec4} * {Mat4})", "(-{Vec4})",
             "{Vec4}.wxyz", "vec4({Float}, {Float}, {Vec4}.zw)", "vec4({Vec4}.xyz, 1)",
             "abs({Vec4})", "mix({Vec4}, {Vec4}, sin({Float}))", "({Float} / (abs({Vec4}) + 1))",
             "(if ({Bool}) ({Vec4}) else ({Vec4}))", "{Look}.color", "{Mat4}[2]"],
    "Mat4": ["({Mat4} * {Mat4})", "transpose({Mat4})", "rotation_z({Float})",
             "translation(sin({Vec4}).xyz)", "(if ({Bool}) ({Mat4}) else ({Mat4}))"],
    "Int": ["({Int} + {Int})", "({Int} * {Int})", "({Int} ^ {Int})", "({Int} // 2)", "int({Bool})"],
    "Bool": ["({Int} % 3 == 0)", "({Int} < {Int})", "(!{Bool})", "({Bool} && {Bool})"],
    "Look": ["Look({Vec4}, {Float}, {Int})"],
}
VERTEX_LEAVES = {
    "Float": ["size", "size", "corner.x", "corner.y", "(gl_VertexID * 0.25)"],
    "Vec4": ["tint", "tint", "vec4(corner, 0, 1)", "vec4(corner, 0, 1)", "shade", "shade",
             "colors[{Int} % 3]", "colors[k]", "sum_of(colors)", "sum_of(few@)",
             "(kit@.colors + 0)"],
    "Mat4": ["model", "model"],
    "Int": ["k", "k", "at", "count(colors)"],
    "Bool": ["flag", "flag"],
    "Look": ["look", "look"],
}
FRAGMENT_LEAVES = {
    "Float": ["(gl_FragCoord.x / 8)", "float(gl_FrontFacing)"],
    "Vec4": ["texture(image, corner)", "texture(chosen@, corner.yx)",
             "texelFetch(image, int2({Int} % 2, 1))", "texture(kit@.image, corner)",
             "texture(({Kit}).image, corner)", "({Kit}).colors[k]",
             "(match (extra@) { Some(kit) -> texture(kit.image, corner) * kit.colors[1], "
             "None -> tint })"],
    "Kit": ["Kit(colors, image, size)", "(var own = kit@; own.weight = size; own)",
            "if (flag) (kit@) else (Kit(kit@.colors, kit@.image, size))"],
}
SHADER_FORMS = {
    "Int": ["(7 // {Int})", "(if (k != 0) (9 % k) else 2)"],
    "Float": ["({Float} / (corner.x + 0.5))"],
    "Vec4": ["({Vec4} / (shade + 1.5))"],
}


class Grammar:
    def __init__(self, dice: Dice, leaves: dict[str, list[str]],
                 forms: dict[str, list[str]]) -> None:
        self.dice, self.leaves, self.forms = dice, leaves, forms

    def extended(self, leaves: dict[str, list[str]],
                 forms: dict[str, list[str]] | None = None) -> "Grammar":
        return Grammar(self.dice,
                       {key: own + leaves.get(key, []) for key, own in self.leaves.items()},
                       {key: own + (forms or {}).get(key, []) for key, own in self.forms.items()})

    def fill(self, template: str, depth: int) -> str:
        return re.sub(r"\{(\w+)\}", lambda hole: self.expression(hole[1], depth), template)

    def expression(self, wanted: str, depth: int) -> str:
        def make() -> str:
            deeper = wanted in self.forms and depth > 0 and self.dice.chance(0.75)
            return self.fill(self.dice.choice((self.forms if deeper else self.leaves)[wanted]),
                             depth - 1)
        return self.dice.part(make, lambda dice: self.simplest(wanted))

    def simplest(self, wanted: str) -> str:
        return HOST_LEAVES[wanted][-1]


LOCALS = [
    "var {name} = {Vec4};",
    "var {name} = {Vec4};",
    "var {name} = {Vec4}; {name}.xz *= {Float};",
    "var {name} = {Vec4}; if ({Bool}) {name} += {Vec4};",
    "var {name} = {Vec4}; for (j in 0..{Int} % 3) {name} = {name} * 0.5 + {Vec4} * j;",
]
POSITIONS = [
    "gl_Position = place(corner, at);",
    "gl_Position = projection * view * translation(vec3(0, at % 2 / 4, 0)) * place(corner, at);",
    "gl_Position = place(corner, at) * (1 + corner.x);",  # so that interpolation is perspective
]


def with_locals(grammar: Grammar, stem: str) -> tuple[list[str], Grammar]:
    lines = []
    for i in range(grammar.dice.randint(0, 2)):
        name = f"{stem}{i}"
        lines.append(grammar.fill(grammar.dice.choice(LOCALS).replace("{name}", name), 2))
        grammar = grammar.extended({"Vec4": [name] * 4})
    return lines, grammar


def shader_pair(host: Grammar, vector_forms: Sequence[str] = ()) -> str:
    dice = host.dice
    vertex = host.extended(VERTEX_LEAVES, SHADER_FORMS).extended({}, {"Vec4": [*vector_forms]})
    early, vertex = with_locals(vertex, "early")
    if dice.chance(0.15):  # seldom, since composed shaders take none of the fast paths
        vertex = vertex.extended({}, {"Vec4": ["([effect@]({Vec4}))"] * 6})
    if dice.chance(0.2):
        early.append(host.fill("var carried = %[tint * {Vec4}];", 1))
        vertex = vertex.extended({"Vec4": ["carried"] * 4})
    late, fragment = with_locals(vertex.extended(FRAGMENT_LEAVES), "late")
    if dice.chance(0.1):
        late.append(fragment.fill("if (int(gl_FragCoord.x) == {Int} % 8) discard;", 1))
    color = fragment.fill("gl_FragColor = sin({Vec4} + {Vec4}) * 0.5 + 0.5;", 3)
    if not late and dice.chance(0.3):
        color = vertex.fill("gl_FragColor = tint * 0.25 + dFdx(sin(shade) * {Float});", 0)
    return "vertex < " + block([
        "var corner: Vec2 = corners@;", "var shade: Vec4 = shades@;", dice.choice(POSITIONS),
        *early, f"fragment < {block([*late, color])} >"]) + " >;"
