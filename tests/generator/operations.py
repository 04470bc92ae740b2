"""The operators and built-in functions that programs are made of, each with its meaning as the
language reference gives it."""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from generator import reals
from generator.model import BOOL, FLOAT, INT, Type, Value, matrix, vector, wrap
from generator.reals import Real, compare, rounded, stepped


class Operation(NamedTuple):
    template: str
    operands: tuple[Type, ...]
    result: Type
    meaning: Callable[..., Value]
    divides: bool = False  # the host faults if the last operand is 0, or has a part that is


def sign(number: float) -> int:
    return (number > 0) - (number < 0)


def saturate(number: float) -> int:
    return max(-2 ** 31, min(2 ** 31 - 1, math.trunc(number)))


def round_half_away(number: float) -> int:
    return sign(number) * math.floor(abs(number) + 0.5)


def floor_divide(a: int, b: int) -> int:
    return wrap(a // b) if b else 0


def remainder(a: int, b: int) -> int:
    return a % b if b else 0


def float_remainder(a: Real, b: Real) -> Real:
    return reals.subtract(a, reals.multiply(b, reals.floor(reals.divide(a, b))))


def magnitude(a: Real) -> Real:
    return Real(abs(a.value), a.error)


def int_of_huge(a: Real) -> int:
    return stepped(lambda x: saturate(sign(x) * 1e10), a)


INT_MEANINGS: dict[str, Callable[..., int]] = {
    "({} + {})": lambda a, b: wrap(a + b),
    "({} - {})": lambda a, b: wrap(a - b),
    "({} * {})": lambda a, b: wrap(a * b),
    "({} & {})": operator.and_,
    "({} | {})": operator.or_,
    "({} ^ {})": operator.xor,
    "({} << {})": lambda a, n: wrap(a << n % 32),
    "({} >> {})": lambda a, n: int(a >> n % 32),
    "shift_unsigned({}, {})": lambda a, n: wrap(a % 2 ** 32 >> n % 32),
    "(-{})": lambda a: wrap(-a),
    "bit_not({})": operator.invert,
    "abs({})": lambda a: wrap(abs(a)),
    "sign({})": sign,
    "min({}, {})": min,
    "max({}, {})": max,
    "clamp({}, {}, {})": lambda x, low, high: int(min(max(x, low), high)),
}

FLOAT_MEANINGS: dict[str, Callable[..., Real]] = {
    "({} + {})": reals.add,
    "({} - {})": reals.subtract,
    "({} * {})": reals.multiply,
    "({} / {})": reals.divide,
    "({} % {})": float_remainder,
    "({} // {})": lambda a, b: reals.floor(reals.divide(a, b)),
    "(-{})": reals.negate,
    "abs({})": magnitude,
    "sign({})": lambda a: Real(stepped(sign, a)),
    "min({}, {})": reals.smaller,
    "max({}, {})": reals.larger,
    "clamp({}, {}, {})": lambda x, low, high: reals.smaller(reals.larger(x, low), high),
    "mix({}, {}, {})": reals.mix,
    "step({}, {})": lambda edge, x: Real(compare(x, edge) >= 0),
    "floor({})": reals.floor,
    "ceil({})": lambda a: rounded(stepped(math.ceil, a)),
    "trunc({})": lambda a: rounded(stepped(math.trunc, a)),
    "round({})": lambda a: rounded(stepped(round_half_away, a)),
    "fract({})": lambda a: reals.subtract(a, reals.floor(a)),
    "sin({})": lambda a: reals.wave(math.sin, a),
    "cos({})": lambda a: reals.wave(math.cos, a),
    "atan({})": lambda a: reals.monotonic(math.atan, a),
    "tanh({})": lambda a: reals.monotonic(math.tanh, a),
    "sqrt(abs({}))": lambda a: reals.monotonic(math.sqrt, magnitude(a)),
    "exp2(min({}, 4))": lambda a: reals.monotonic(math.exp2, reals.smaller(a, Real(4))),
    "pow({}, 3)": lambda a: reals.monotonic(lambda x: x ** 3, a),
}

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
               "==": operator.eq, "!=": operator.ne}


def part_by_part() -> Iterator[Operation]:
    """Those that take vectors too."""
    for text, on_ints in INT_MEANINGS.items():
        yield Operation(text, (INT,) * text.count("{}"), INT, on_ints)
    for text, on_floats in FLOAT_MEANINGS.items():
        yield Operation(text, (FLOAT,) * text.count("{}"), FLOAT, on_floats)
    yield Operation("({} // {})", (INT, INT), INT, floor_divide, divides=True)
    yield Operation("({} % {})", (INT, INT), INT, remainder, divides=True)
    yield Operation("int({})", (FLOAT,), INT, lambda a: stepped(saturate, a))
    yield Operation("int({} * 1e20)", (FLOAT,), INT, int_of_huge)
    yield Operation("(({} % 16) / 4)", (INT,), FLOAT, lambda a: rounded(a % 16 / 4, 1e-9))
    yield Operation("(({} & 7) + {})", (INT, FLOAT), FLOAT, lambda a, b: reals.add(Real(a & 7), b))


def lifted(scalar: Operation, size: int, last_is_scalar: bool) -> Operation:
    operands = [vector(part, size) for part in scalar.operands]
    if last_is_scalar:
        operands[-1] = scalar.operands[-1]

    def meaning(*values: Value) -> Value:
        spread = [*values[:-1], (values[-1],) * size] if last_is_scalar else values
        return tuple(scalar.meaning(*parts) for parts in zip(*spread))

    return scalar._replace(operands=tuple(operands), result=vector(scalar.result, size),
                           meaning=meaning)


def comparisons(symbol: str) -> Iterator[Operation]:
    holds, text = COMPARISONS[symbol], f"({{}} {symbol} {{}})"
    yield Operation(text, (INT, INT), BOOL, holds)
    yield Operation(text, (FLOAT, FLOAT), BOOL, lambda a, b: holds(compare(a, b), 0))


def transposed(columns: Value) -> Value:
    return tuple(zip(*columns))


def apply(columns: Value, column: Value) -> Value:
    return tuple(reals.dot(row, column) for row in transposed(columns))


def linear_algebra(size: int) -> Iterator[Operation]:
    vec, mat = vector(FLOAT, size), matrix(size)
    yield Operation("dot({}, {})", (vec, vec), FLOAT, reals.dot)
    yield Operation("length({})", (vec,), FLOAT,
                    lambda v: reals.monotonic(math.sqrt, reals.dot(v, v)))
    for _ in range(4):  # placement regroups these, so they are wanted more often
        yield Operation("({} * {})", (mat, vec), vec, apply)
    yield Operation("({} * {})", (vec, mat), vec, lambda v, m: apply(transposed(m), v))
    yield Operation("({} * {})", (mat, mat), mat, lambda a, b: tuple(apply(a, c) for c in b))
    yield Operation("transpose({})", (mat,), mat, transposed)
    yield Operation("({} - {})", (mat, mat), mat,
                    lambda a, b: tuple(tuple(map(reals.subtract, *pair)) for pair in zip(a, b)))
    yield Operation("({} * {})", (mat, FLOAT), mat,
                    lambda m, s: tuple(tuple(reals.multiply(x, s) for x in c) for c in m))
    for part in INT, FLOAT:
        name = vector(part, size).name.lower()
        yield Operation(name + "({})", (part,), vector(part, size), lambda x: (x,) * size)
        if size > 2:
            yield Operation(name + "({}, {})", (part, vector(part, size - 1)), vector(part, size),
                            lambda x, rest: (x, *rest))


def all_operations() -> Iterator[Operation]:
    for scalar in part_by_part():
        yield scalar
        for size in 2, 3, 4:
            yield lifted(scalar, size, False)
            if len(scalar.operands) > 1:
                yield lifted(scalar, size, True)
    for symbol in COMPARISONS:
        yield from comparisons(symbol)
    for size in 2, 3, 4:
        yield from linear_algebra(size)
    yield Operation("(!{})", (BOOL,), BOOL, operator.not_)
    yield Operation("int({})", (BOOL,), INT, int)
    yield Operation("float({})", (BOOL,), FLOAT, lambda truth: Real(int(truth)))


GIVING: dict[Type, list[Operation]] = defaultdict(list)
for operation in all_operations():
    GIVING[operation.result].append(operation)


def equal(compared: Type, a: Value, b: Value) -> bool:
    if compared == FLOAT:
        return compare(a, b) == 0
    if compared.variants:
        types = compared.variants[a[0]][1]
        return a[0] == b[0] and all(map(equal, types, a[1], b[1]))
    return all(map(equal, compared.parts, a, b)) if compared.parts else bool(a == b)
