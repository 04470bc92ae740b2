"""Random shaders that use each guarded operation twice: on operands whose ranges the compiler may
work out, and on the same numbers after a disguise. The two must agree in every pixel.

The operands come close to the guards from both sides: they pass through zero, overflow, run off the
ends of arrays, and become `nan` or `infinity`.
"""

import re
from collections.abc import Set

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.reals import Real
from generator.shaders import SIZE, Grammar

PREAMBLE = f"""\
var canvas = render_target({SIZE}, {SIZE}, PixelFormat.Rgba32f);
var corners = array(vec2(-1, -1), vec2(3, -1), vec2(-1, 3));
var secret = array(0, -3, 2147483647);
var (zero, dial, largest) = (secret[0], secret[1], secret[2]);
var constants = array(11.0, 12.0, 13.0, 14.0, 15.0);
var values = generate(5, fun (i) -> 11.0 + i);
var grown = map(constants, fun (x) -> x);
def hidden(n: Int): Int = n ^ zero;
def hidden(x: Float): Float = intBitsToFloat(floatBitsToInt(x) ^ zero);
def differ(a: Float, b: Float): Bool =
  if (is_nan(a) || is_nan(b)) is_nan(a) != is_nan(b)
  else a != b && !(abs(a - b) <= 1e-6 + 1e-3 * min(abs(a), abs(b)));
def lower(n: inout Int) n -= 9;
"""

LEAVES = {
    "Whole": ["i", "i", "cell.x", "cell.y", "steps", "dial", "largest", "count(constants)", "-1",
              "0", "2", "4", "5", "31", "2147483647", "1"],
    "Real": ["at.x", "at.y", "corner.x", "total", "odd", "float(i)", "(at.x - 3)", "(at.y * 1e9)",
             "-0.5", "0.0", "0.25", "2.0", "2.5", "3.0", "1e9", "1.0"],
    "Pair": ["at", "corner", "vec2(-1, 2)"],
}
FORMS = {
    "Whole": ["({Whole} + {Whole})", "({Whole} - {Whole})", "({Whole} * {Whole})", "(-{Whole})",
              "({Whole} // {Whole})", "({Whole} % {Whole})", "({Whole} & {Whole})",
              "({Whole} >> {Whole})", "({Whole} << {Whole})", "abs({Whole})", "sign({Whole})",
              "min({Whole}, {Whole})", "max({Whole}, {Whole})", "clamp({Whole}, {Whole}, {Whole})",
              "int({Real})", "int({Real})", "int2({Pair}).y", "int(cell.x < 3)", "early@({Whole})",
              "(if (cell.y < 3) ({Whole}) else ({Whole}))", "(var n = {Whole}; n * n)",
              "(var n = {Whole}; if (cell.x == 2) lower(n); n)",
              "(var n = {Whole}; def drop() n -= 9; if (cell.x == 2) drop(); n)",
              "(var n = int2({Whole}); n.x = {Whole}; n.x)"],
    "Real": ["({Real} + {Real})", "({Real} - {Real})", "({Real} * {Real})", "(-{Real})",
             "({Real} / (at.x - 3))", "({Real} / at.y)", "abs({Real})", "abs({Real})",
             "min({Real}, {Real})", "max({Real}, {Real})", "clamp({Real}, {Real}, {Real})",
             "floor({Real})", "ceil({Real})", "round({Real})", "fract({Real})", "sin({Real})",
             "sign({Real})", "step({Real}, {Real})", "mix({Real}, {Real}, {Real})", "exp({Real})",
             "float({Whole})", "length({Pair})", "dot({Pair}, {Pair})", "{Pair}.y",
             "{Pair}[{Whole} + 0]", "(var x = {Real}; x * x)", "({Real} % 3)", "pow({Real}, 3)",
             "applied@(halved@, {Real})", "halved@(1)"],
    "Pair": ["vec2({Real}, {Real})", "vec2({Real})", "{Pair}.yx", "({Pair} * {Real})",
             "max({Pair}, {Real})", "({Pair} - {Pair})"],
}

# `$` marks an operand, which the second way disguises.
CHECKS = [
    "$m // $n", "$m % $n", "$m // 3", "$m % 4", "(int2($m, $n) % 3).y", "int($x)", "int($x)",
    "int2($x, $y).y", "pow($x, $y)", "pow($x, $y)", "pow(vec2($x, $y), 3).y", "$x % $y",
    "mod($x, $y)", "$x // $y", "vec3(1, 2, 3)[$m]", "array(1, 2, 3, 4)[$m]", "constants[$m]",
    "constants[$m]", "values[$m]", "values[$i]", "grown[$i]", "constants[$i]",
]
OPERANDS = {"m": "Whole", "n": "Whole", "x": "Real", "y": "Real"}
DIVISORS = ["2.0", "0.25", "-4.0", "3.0", "(if (cell.x < 3) 2.0 else 41.0)", "41.0"]


class RangeGrammar(Grammar):
    def simplest(self, wanted: str) -> str:
        return self.leaves[wanted][-1]


def operands(grammar: Grammar, check: str) -> list[str]:
    """A Float is divided only while it is moderate, and where a quotient is exact."""
    dice = grammar.dice
    made = {name: grammar.expression(kind, dice.randint(0, 3)) for name, kind in OPERANDS.items()
            if f"${name}" in check}
    if "$y" in check and re.search("%|mod|//", check):
        made = {"x": "hidden(41.0) * (cell.x + 8 * cell.y - 9)", "y": dice.choice(DIVISORS)}
    return [f"var {name} = {value};" for name, value in made.items()]


def comparison(grammar: Grammar) -> str:
    check = grammar.dice.choice(CHECKS)
    plain, disguised = check.replace("$", ""), re.sub(r"\$(\w)", r"hidden(\1)", check)
    if "values[" in check or "constants[" in check:
        disguised = re.sub(r"^\w+", "grown", disguised)
    test = f"({plain}) != ({disguised})"
    if "pow" in check:  # what it makes of `nan` and `infinity` is the driver's choice
        test = f"abs(x) + abs(y) < 1e30 && differ({plain}, {disguised})"
    return block([*operands(grammar, check), f"if ({test}) wrong += 1;"]) + ";"


def generate(seed: int, pruned: Set[int]) -> Case:
    dice = Dice(f"ranges {seed}", pruned)
    grammar = RangeGrammar(dice, LEAVES, FORMS)
    checks = [dice.part(lambda: comparison(grammar), lambda dice: "") for _ in range(8)]
    ends = dice.choice(["5", "6", "count(grown)", "count(grown) + 1", "count(values)", "cell.x"])
    scene = "def scene@() " + block(["vertex < " + block([
        "var corner: Vec2 = corners;", "gl_Position = vec4(corner, 0, 1);",
        "fragment < " + block([
            "var at = gl_FragCoord.xy;", "var cell = int2(at);", "var wrong = 0;",
            "var steps = 2;", "var total = 1.0;",
            "var odd = if (cell.x < 4) hidden(nan) else hidden(infinity);",
            f"for (i in {dice.choice([-1, 0, 0, 1])}..{ends}) " + block([
                *checks, f"steps += {dice.choice([-1, 1])};",
                f"total += {dice.choice([-1, 0.5])};"]) + ";",
            "gl_FragColor = vec4(wrong + 1)"]) + " >"]) + " >;", "draw_arrays(3);"]) + ";"
    declarations = ["def early@(n: Int): Int = (if (n == 3) return -2; n);",
                    "def halved@(x: Float): Float = x / 2;",
                    "def applied@(f: Float -> Float, x: Float): Float = f(x);", scene]
    frame = (f'draw_to(canvas, < set_depth_test(false); scene@() >); print({seed}, "disagreements",'
             ' join(map(read_pixels(canvas), fun (p) -> str(p.x - 1)), " "));')
    return Case(seed, [text.replace("@", f"_{seed}") for text in declarations],
                frame.replace("@", f"_{seed}"), dice.parts,
                {"disagreements": [Real(0)] * SIZE * SIZE})


RANGES = Family("ranges", PREAMBLE, 1, generate, has_oracle=True, needs_llvmpipe=True)
