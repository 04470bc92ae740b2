"""Floats with a bound on how far any right implementation can be from them.

The bound covers 32 and 64 bits, GLSL's loose functions, and a driver that regroups sums. Small
multiples of 1/256 stay exact under + - and *, so that ties can be tested too. Where a decision
could go either way within the bound, the sample is unstable, and is not compared.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

EXACT_BELOW = 4096
RELATIVE_ERROR = 2.0 ** -21
LEAST_ERROR = 2.0 ** -12  # the rounding of a sum that has been regrouped with exact terms
FUNCTION_ERROR = 2.0 ** -10
LARGEST = 1e6


class Unstable(Exception):
    pass


class Real(NamedTuple):
    value: float
    error: float = 0


def rounded(value: float, error: float = 0, size: float = 0) -> Real:
    if abs(value) + error > LARGEST:
        raise Unstable
    if error == 0 and abs(value) < EXACT_BELOW and float(value * 256).is_integer():
        return Real(value)
    return Real(value, error + LEAST_ERROR + RELATIVE_ERROR * max(size, abs(value)))


def add(a: Real, b: Real) -> Real:
    return rounded(a.value + b.value, a.error + b.error, abs(a.value) + abs(b.value))


def negate(a: Real) -> Real:
    return Real(-a.value, a.error)


def subtract(a: Real, b: Real) -> Real:
    return add(a, negate(b))


def multiply(a: Real, b: Real) -> Real:
    return rounded(a.value * b.value,
                   abs(a.value) * b.error + abs(b.value) * a.error + a.error * b.error)


def divide(a: Real, b: Real) -> Real:
    if abs(b.value) <= 2 * b.error:
        raise Unstable
    quotient = a.value / b.value
    spread = (a.error + abs(quotient) * b.error) / (abs(b.value) - b.error)
    return rounded(quotient, spread + LEAST_ERROR)


def monotonic(function: Callable[[float], float], a: Real) -> Real:
    try:
        value = function(a.value)
        spread = max(abs(function(a.value + side) - value) for side in (-a.error, a.error))
    except (ValueError, OverflowError) as error:
        raise Unstable from error
    return rounded(value, spread + FUNCTION_ERROR * max(1, abs(value)))


def wave(function: Callable[[float], float], a: Real) -> Real:
    return rounded(function(a.value), a.error + FUNCTION_ERROR * (1 + abs(a.value)))


def stepped(function: Callable[[float], int], a: Real) -> int:
    """Applies a function that rises in steps, such as floor."""
    if function(a.value - a.error) != function(a.value + a.error):
        raise Unstable
    return function(a.value)


def compare(a: Real, b: Real) -> int:
    return stepped(lambda x: (x > 0) - (x < 0), Real(a.value - b.value, a.error + b.error))


def floor(a: Real) -> Real:
    return rounded(stepped(math.floor, a))


def smaller(a: Real, b: Real) -> Real:
    return Real(min(a.value, b.value), max(a.error, b.error))


def larger(a: Real, b: Real) -> Real:
    return Real(max(a.value, b.value), max(a.error, b.error))


def total(terms: list[Real]) -> Real:
    result = Real(0)
    for term in terms:
        result = add(result, term)
    return result


def dot(a: tuple[Real, ...], b: tuple[Real, ...]) -> Real:
    return total([multiply(x, y) for x, y in zip(a, b)])


def mix(a: Real, b: Real, t: Real) -> Real:
    """Implementations differ in which of two formulas they use."""
    one = add(a, multiply(subtract(b, a), t))
    other = add(multiply(a, subtract(Real(1), t)), multiply(b, t))
    return Real(one.value, max(one.error, other.error))
