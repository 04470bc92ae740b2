"""The arrays and the whole numbers of the `passes` family, for the host and for rounds alike.

An element is a tuple of its *leaves*. Every leaf holds a whole number, and one that is a float a
small one, so all results are exact in any order.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.dice import Dice
from generator.model import EDGE_INTS, number_text, wrap

Leaves = tuple[int, ...]


class Leaf(NamedTuple):
    path: str
    kind: str = "int"  # or float, or byte

    def stored(self, number: str) -> str:
        return f"({number} % 1000)" if self.kind == "float" else number

    def held(self, number: int) -> int:
        return number % {"float": 1000, "byte": 256}[self.kind] if self.kind != "int" else number


class Element(NamedTuple):
    name: str
    form: str  # makes one of its leaves
    leaves: tuple[Leaf, ...]
    is_plain: bool = True  # it holds only numbers, so a round may assign all of it

    def made(self, number: str) -> str:
        return self.form.format(*(leaf.stored(f"({number} + {i})")
                                  for i, leaf in enumerate(self.leaves)))

    def value(self, number: int) -> Leaves:
        return tuple(leaf.held(wrap(number + i)) for i, leaf in enumerate(self.leaves))


def floats(*paths: str) -> tuple[Leaf, ...]:
    return tuple(Leaf(path, "float") for path in paths)


INTS = Element("Int", "{}", (Leaf(""),))
ELEMENTS = [
    INTS, INTS, Element("Float", "{}", floats("")), Element("Float32", "{}", floats("")),
    Element("UInt8", "{}", (Leaf("", "byte"),)),
    Element("Int2", "int2({}, {})", (Leaf(".x"), Leaf(".y"))),
    Element("Vec3", "vec3({}, {}, {})", floats(".x", ".y", ".z")),
    Element("Vec4", "vec4({}, {}, {}, {})", floats(".x", ".y", ".z", ".w")),
    Element("(Int, Float)", "({}, float({}))", (Leaf(".0"), *floats(".1"))),
    Element("Body", "Body(vec2({}, {}), {}, {}, {})",
            (*floats(".at.x", ".at.y", ".mass"), Leaf(".hits"), Leaf(".team", "byte"))),
    Element("Named", 'Named("name", {}, {})', (Leaf(".score"), *floats(".weight")), False)]
TYPES = """\
type Body = { at: Vec2, mass: Float, hits: Int, team: UInt8 };
type Named = { name: String, score: Int, weight: Float32 };
"""


class Array(NamedTuple):
    name: str
    element: Element


@dataclass
class State:
    numbers: dict[str, int] = field(default_factory=dict)
    arrays: dict[str, list[Leaves]] = field(default_factory=dict)
    seen: list[int] = field(default_factory=list)  # what the program has noted

    # In a pass, by the identity of an array and an index.
    own: dict[tuple[int, int], Leaves] = field(default_factory=dict)
    contributions: list[Callable[[], None]] = field(default_factory=list)

    def element(self, array: Array, index: int) -> Leaves:
        """As a round reads it."""
        items = self.arrays[array.name]
        if (id(items), index) in self.own:
            return self.own[id(items), index]
        return items[min(max(index, 0), len(items) - 1)] if items \
            else (0,) * len(array.element.leaves)


class Number(NamedTuple):
    text: str
    value: Callable[[State], int]


class Step(NamedTuple):
    text: str
    run: Callable[[State], object]


NOTHING = Step("()", lambda state: None)
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "({} + {})": operator.add, "({} - {})": operator.sub, "({} * {})": operator.mul,
    "({} ^ {})": operator.xor, "({} & {})": operator.and_, "min({}, {})": min, "max({}, {})": max,
    "int({} < {})": operator.lt}


def with_leaf(leaves: Leaves, place: int, number: int) -> Leaves:
    return (*leaves[:place], number, *leaves[place + 1:])


def constant(number: int) -> Number:
    return Number(number_text(number), lambda state: number)


def variable(name: str) -> Number:
    return Number(name, lambda state: state.numbers[name])


def count_of(array: Array) -> Number:
    return Number(f"count({array.name})", lambda state: len(state.arrays[array.name]))


def combined(form: str, a: Number, b: Number) -> Number:
    function = OPERATORS[form]
    return Number(form.format(a.text, b.text),
                  lambda state: wrap(function(a.value(state), b.value(state))))


def plus(number: Number, offset: int) -> Number:
    return combined("({} + {})", number, constant(offset)) if offset else number


def modulo(number: Number, divisor: Number) -> Number:
    return Number(f"({number.text} % {divisor.text})",
                  lambda state: number.value(state) % divisor.value(state))


def leaf_of(array: Array, index: Number, place: int) -> Number:
    return Number(f"int({array.name}[{index.text}]{array.element.leaves[place].path})",
                  lambda state: state.element(array, index.value(state))[place])


def literal(dice: Dice) -> Number:
    return constant(dice.choice(EDGE_INTS) if dice.chance(0.15) else dice.randint(-9, 40))


def expression(dice: Dice, operand: Callable[[], Number], depth: int = 2) -> Number:
    def make() -> Number:
        if depth == 0 or dice.chance(0.3):
            return operand() if dice.chance(0.85) else literal(dice)
        return combined(dice.choice(list(OPERATORS)), expression(dice, operand, depth - 1),
                        expression(dice, operand, depth - 1))

    return dice.part(make, literal)
