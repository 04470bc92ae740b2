"""Random shaders that look hard at their own numbers: through `floor`, comparisons, hashes, indices
and the usual guards, with zeros, negatives, large values and `infinity` among the inputs.

One wrong bit shows in such a shader, so each must give exactly what it gives at -O0. A few also
work one value out in two ways that the language says are the same.
"""

from collections.abc import Set

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.reals import Real
from generator.scope import needed
from generator.shaders import SIZE, Grammar

PREAMBLE = f"""\
var canvas = render_target({SIZE}, {SIZE}, PixelFormat.Rgba32f);
var corners = array(vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
var spots = array(vec3(-7.3, 0, 0.1), vec3(21.9, 0, 0.7), vec3(-7.3, 0, 29.3));
var table = array(1.0, 10.0, 100.0, 1000.0);
def hashed(x: Float): Float = fract(sin(x * 12.9898) * 43758.5453);
def exactly(x: Float): String =
  if (is_nan(x)) "-1 -1"
  else format("{{}} {{}}", floatBitsToInt(x + 0) >> 16, floatBitsToInt(x) & 65535);
def roughly(x: Float): String = if (is_nan(x)) "2" else str(if (is_infinite(x)) sign(x) else 0);
def report(seed: Int, label: String, spelled: Float -> String) print(seed, label,
  join(map(read_pixels(canvas), fun (p) -> spelled(p.x) + " " + spelled(p.y)), " "));
"""

ORDINARY = ["3.0", "37.0", "0.1", "-2.7", "5.0", "41.0", "1.7"]
AWKWARD = ["0.0", "0.0", "-1.0", "-1.0", "infinity", "1e30"]
FAR = ["1e5", "1e6", "5e6"]

# What is the same for a whole draw: a constant, a steady variable, and an argument.
LEVEL_LEAVES = {"Level": ["fixed@", "fixed@", "dial@", "dial@", "pair@.x", "pair@.y", "given", "3"],
                "Odd": ["odd@", "odd_fixed@", "odd_given"],
                "Turn": ["near@", "far@", "moved"]}
# Never `x - x`: where llvmpipe can tell that a divisor is zero, it gives stray memory.
LEVEL_FORMS = {
    "Level": ["({Level} + {Level})", "({Level} - 2 * {Level})", "({Level} * {Level})",
              "({Level} / {Level})", "sin({Level})", "cos({Level} * {Level})", "sqrt(abs({Level}))",
              "exp(sin({Level}))", "dot(pair@, vec2({Level}, 311.7))", "length(pair@ * {Level})",
              "mix({Level}, {Level}, 0.3)", "({Turn} * vec4(pair@, 0, 1)).x",
              "({Level} * dial@ + {Level} * dial@)"],
    "Odd": ["sqrt({Odd})", "({Odd} / {Odd})", "log({Odd})", "({Odd} - 2 * {Odd})",
            "({Odd} * {Odd})"],
}
VARYING_LEAVES = {"Varying": ["spot.x", "spot.y", "spot.y", "spot.z", "corner.x"]}
VARYING_FORMS = {"Varying": [
    "({Varying} + {Level})", "({Varying} + {Level})", "({Varying} * {Level})",
    "({Varying} / {Level})", "({Varying} - {Varying})", "(spot + vec3({Level})).y",
    "({Turn} * vec4(spot, 1)).z", "({Turn} * {Turn} * vec4(spot, 1)).x",
    "(sin(dial@) * {Level} + sin(dial@) * {Varying})"]}

# By kind: how its numbers are compared, and what it may work out.
SCENES = {
    "steps": ("exactly", ["floor({Varying})", "fract({Varying})", "float({Varying} >= {Level})",
                          "step({Level}, {Varying})", "table[int({Varying})]", "sign({Varying})",
                          "({Varying} % 1)", "(var kept = {Varying}; ceil(kept))",
                          "(var kept = {Level}; kept * 0.5 + floor(kept * 4096))"]),
    "hashes": ("exactly", ["hashed({Level})", "hashed({Level} + floor(gl_FragCoord.x))",
                           "hashed({Varying})", "float(floatBitsToInt({Level}) & 255)"]),
    "guards": ("exactly", ["max(0, {Odd})", "min(1, {Odd})", "max({Odd}, 0)", "clamp({Odd}, 0, 1)",
                           "float({Odd} < 1)"]),
    "infinities": ("roughly", ["(corner.x / {Odd})", "(corner.x * {Odd})", "(spot.y + {Odd})",
                               "({Odd} * sin(dial@))", "(1 / clamp(corner.x / {Odd}, 0, 1))"]),
    "twins": ("exactly", [
        "(hashed(dial@) - hashed(dial@ + floor(gl_FragCoord.x / 99)))",
        "(hashed(fixed@) - hashed(fixed@ + floor(gl_FragCoord.x / 99)))"]),
    "brackets": ("exactly", [
        "(near@ * (far@ * moved) * vec4(spot, 1) - near@ * joined * vec4(spot, 1)).x",
        "((far@ * moved) * vec4(spot, 1) - joined * vec4(spot, 1)).z",
        "(var product = far@ * moved; product * vec4(spot, 1) - joined * vec4(spot, 1)).x"]),
}
ALWAYS_ZERO = ("twins", "brackets")


class EdgeGrammar(Grammar):
    def simplest(self, wanted: str) -> str:
        return self.leaves[wanted][-1]


def declarations(dice: Dice, far: str) -> list[tuple[str, str]]:
    values = {"fixed@": dice.choice(ORDINARY), "odd_fixed@": dice.choice(AWKWARD),
              "dial@": f"array({dice.choice(ORDINARY)})[0]",
              "odd@": f"array({dice.choice(AWKWARD)})[0]",
              "pair@": f"vec2({dice.choice(ORDINARY)}, {dice.choice(ORDINARY)})",
              "near@": "rotation_y(0.3)", "far@": f"translation(-{far}, 0, -{far})"}
    return [(name, f"var {name} = {value};") for name, value in values.items()]


def scene(grammar: Grammar, kind: str) -> str:
    """Its corners have different w, so that interpolation rounds."""
    dice = grammar.dice
    first, second = (dice.part(lambda: grammar.fill(dice.choice(SCENES[kind][1]), 3),
                               lambda dice: "0") for _ in range(2))
    return f"def {kind}@(given: Float, odd_given: Float, moved: Mat4) " + block([
        "var joined = far@ * moved;",
        "vertex < " + block([
            "var (corner, spot) = (corners, spots);",
            "gl_Position = vec4(corner, 0, 1) * (2.3 + corner.x * 0.7 + corner.y * 0.3);",
            f"fragment < gl_FragColor = vec4({first}, {second}, 0, 1) >"]) + " >;",
        "draw_arrays(3);"]) + ";"


def generate(seed: int, pruned: Set[int]) -> Case:
    def own(text: str) -> str:
        return text.replace("@", f"_{seed}")

    dice = Dice(f"edges {seed}", pruned)
    grammar = EdgeGrammar(dice, LEVEL_LEAVES | VARYING_LEAVES, LEVEL_FORMS | VARYING_FORMS)
    kind, far = dice.choice([*SCENES, "steps", "steps"]), dice.choice(FAR)
    arguments = f"{dice.choice(ORDINARY)} * i, {dice.choice(AWKWARD)}, translation({far}, i, {far})"
    declared = [*declarations(dice, far), (f"{kind}@", scene(grammar, kind))]
    frame = own("draw_to(canvas, < set_depth_test(false); "
                f"for (i in -1..2) {kind}@({arguments}) >);"
                f' report({seed}, "{kind}", {SCENES[kind][0]});')
    expected = {kind: [Real(0)] * 4 * SIZE * SIZE} if kind in ALWAYS_ZERO else {}
    used = needed([(own(name), own(text)) for name, text in declared], frame)
    return Case(seed, used, frame, dice.parts, expected)


EDGES = Family("edges", PREAMBLE, 1, generate, has_oracle=False, tolerance=0, needs_llvmpipe=True)
