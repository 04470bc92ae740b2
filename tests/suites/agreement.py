"""Each operator and function that runs in every stage must give the same answer in all of them.

The cases come from the library's declarations, so a new built-in is tested as soon as it is
declared. tests/agreement.ssc holds the operands, and compares the answers.
"""

import itertools
import re
from collections.abc import Iterator

import harness
from declarations import LIBRARY, Declaration, read_module

SHARED = re.compile(r"Bool|Int[234]?|Float(32)?|(Vec|Mat)[234]")
HOST_ONLY = {"Math.random"}

# Their operands also take huge values, infinities and NaN.
ANY_FLOAT = {"int", "floor", "ceil", "trunc", "round", "roundEven", "abs", "is_nan", "is_infinite",
             "isnan", "isinf", "floatBitsToInt", "(==)", "(!=)", "(<)", "(>)", "(<=)", "(>=)"}
# Elsewhere, a host result that is not finite is outside what GLSL defines.
TOTAL = ANY_FLOAT | {"pow", "Math.pow", "(/)", "infinity", "nan"}


def signatures(declaration: Declaration) -> Iterator[list[str]]:
    """The types of the parameters and then the result, for each way to call it."""
    if declaration.kind == "var":
        yield ["Float"]
        return
    written = [*declaration.parameter_types(), declaration.result_type()]
    for choice in declaration.bounds().get("T", [""]) or ["Mat2", "Vec3"]:
        types = [choice if name == "T" else name for name in written]
        if all(map(SHARED.fullmatch, types)):
            yield types
    if "each," in declaration.keys:
        vectors = [{"Int": "Int3", "Float": "Vec3"}[name] for name in written]
        yield vectors
        if len(written) > 2:
            yield [written[0], *vectors[1:]]


def expression(declaration: Declaration, types: list[str]) -> str:
    name = declaration.name
    operands = [f"{'any_' if name in ANY_FLOAT and kind == 'Float' else ''}"
                f"{kind.lower()}_at(pick(row, {position}))" for position, kind in enumerate(types)]
    if name in ("(//)", "(%)") and types[1].startswith("Int"):
        operands[1] = f"divisor({operands[1]})"
    if name.startswith("("):
        symbol = name[1:-1]
        return symbol + operands[0] if len(types) == 1 else f" {symbol} ".join(operands)
    return name if declaration.kind == "var" else f"{name}({', '.join(operands)})"


def case(number: int, declaration: Declaration, types: list[str]) -> str:
    result = types[-1]
    size = int(result[-1]) if re.fullmatch(r"[A-Za-z]+\d", result) else 1
    parts = size * size if result.startswith("Mat") else size
    kind = ("Exact" if result == "Bool" or result.startswith("Int") else
            "Total" if declaration.name in TOTAL else "Finite")
    return f"""
def case{number}(row: Int, part: Int): Int = word({expression(declaration, types[:-1])}, part);
start({parts});
compute < for (part in 0..parts) for (row in 0..rows)
  passed[part * rows + row] = case{number}(row, part) >;
vertex <
  gl_Position = position_of(gl_VertexID);
  var early = case{number}(gl_VertexID % rows, gl_VertexID // rows);
  fragment < gl_FragColor = halves(early, case{number}(int(gl_FragCoord.x), int(gl_FragCoord.y))) >
>;
finish("{declaration.name} {' '.join(types)}", {kind}, case{number});
"""


class Agreement(harness.TestCase):
    def check(self, *files: str) -> None:
        declarations = itertools.chain(*(read_module(LIBRARY / "core" / f"{file}.ssc").declarations
                                         for file in files))
        cases = [(declaration, types) for declaration in declarations
                 if not declaration.is_private and declaration.name not in HOST_ONLY
                 for types in signatures(declaration)]
        self.assertGreater(len(cases), 20)
        program = (harness.TESTS / "agreement.ssc").read_text(encoding="utf-8") + "".join(
            case(number, *each) for number, each in enumerate(cases))
        if harness.SANITIZED:  # optimizing a hundred passes with their checks takes minutes
            self.gl = {**self.gl, "CFLAGS": "-O0"}
        output = self.succeed(self.run_source(program + "print(agreed);", "--headless",
                                              "--compute", "cpu"))
        self.assertEqual(output, f"{len(cases)}\n")

    def test_operators(self) -> None:
        self.check("operators")

    def test_mathematics(self) -> None:
        self.check("math")

    def test_vectors_and_transforms(self) -> None:
        self.check("vector", "transform")

    def test_matrices(self) -> None:
        self.check("matrix")

    def test_javascript(self) -> None:
        self.check("javascript")
