"""One random pass, and what it means: rounds that see only their own writes, and totals that wait
for its end."""

import itertools
import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.dice import Dice, block
from generator.elements import (NOTHING, Array, Leaf, Leaves, Number, State, Step, combined,
                                constant, count_of, expression, leaf_of, modulo, plus, variable,
                                with_leaf)
from generator.model import Jump, wrap

HELPERS = """\
def add_to(number: inout Int, more: Int) = number += more;
def times(n: Int, action: Int -> Void) = for (k in 0..n) action(k);
"""

# How a total of each kind may be written, and what that does.
TOTALS: list[list[tuple[str, Callable[[int, int], int]]]] = [
    [("{0} += {1}", operator.add), ("{0} -= {1}", operator.sub)],
    [("{0} = min({0}, {1})", min), ("{0} = min({1}, {0})", min)],
    [("{0} = max({0}, {1})", max)]]


class Axis(NamedTuple):
    counter: str
    start: Number
    end: Number


class Owned(NamedTuple):
    array: Array
    at: Number
    text: str  # of the element


def in_turn(steps: Sequence[Step]) -> Step:
    return Step(block([step.text + ";" for step in steps]),
                lambda state: [step.run(state) for step in steps])


class Pass:
    """`arrays` are all different. `aliases` are further names for some of them."""

    def __init__(self, dice: Dice, arrays: list[Array], aliases: list[Array], inputs: list[str],
                 total_variables: list[Leaf]) -> None:
        self.dice, self.readable = dice, arrays + aliases
        self.names = list(inputs)
        self.total_variables = total_variables
        self.total_kinds: dict[str, int] = {}
        self.locals = 0
        arrays = dice.sample(arrays, len(arrays))
        written = arrays[:dice.weighted([(1, 0), (5, 1), (2, 2)])]
        self.gathered = [array for array in arrays if array not in written]
        self.owned: list[Owned] = []
        self.axes: list[Axis] = []
        self.head = dice.choice([self.over_elements, self.over_range, self.over_range,
                                 self.over_grid])(written, arrays[0])

    def own(self, array: Array, index: Number) -> None:
        self.owned.append(Owned(array, index, f"{array.name}[{index.text}]"))

    def over(self, *axes: Axis) -> str:
        self.axes = list(axes)
        self.names += [axis.counter for axis in axes] * 2
        return " ".join(f"for ({axis.counter} in {axis.start.text}..{axis.end.text})"
                        for axis in axes)

    def over_elements(self, written: list[Array], first: Array) -> str:
        self.axes = [Axis("x", constant(0), count_of(first))]
        self.owned = [Owned(first, variable("x"), "x")]
        self.gathered = [array for array in self.gathered if array != first]
        return f"for (x in {first.name})"

    def over_range(self, written: list[Array], first: Array) -> str:
        dice, i = self.dice, variable("i")
        for array in written:
            self.own(array, dice.weighted([
                (5, i), (1, plus(i, dice.randint(-2, 3))),
                (1, plus(combined("({} * {})", constant(dice.randint(2, 3)), i), 1)),
                (1, combined("({} - {})", plus(count_of(array), -1), i))]))
        end = dice.weighted([(5, count_of(first)), (2, plus(count_of(first), dice.randint(-2, 2))),
                             (1, constant(dice.randint(0, 9)))])
        return self.over(Axis("i", constant(dice.choice([0, 0, 0, 1, -2])), end))

    def over_grid(self, written: list[Array], first: Array) -> str:
        dice, width = self.dice, variable("width@")
        height = Number(f"({count_of(first).text} // width@)",
                        lambda state: len(state.arrays[first.name]) // width.value(state))
        for array in written:
            row = dice.choice([variable("y"), combined("({} - {})", height, variable("y"))])
            self.own(array, combined("({} + {})", combined("({} * {})", row, width), variable("x")))
        border = dice.choice([0, 0, 1])
        axes = [Axis("y", constant(border), plus(height, dice.randint(-1, 1))),
                Axis("x", constant(border), plus(width, -border))]
        return self.over(*dice.sample(axes, 2))

    def index(self, array: Array) -> Number:
        near = [owned.at for owned in self.owned if owned.text != "x"]
        if near and self.dice.chance(0.6):
            return plus(self.dice.choice(near), self.dice.choice([0, 0, -1, 1, 5]))
        return self.scattered(array)

    def scattered(self, array: Array) -> Number:
        """An index that is no round's own, and now and then out of range."""
        return plus(modulo(self.number(1), plus(count_of(array), 2)), -1)

    def operand(self) -> Number:
        dice = self.dice
        if self.owned and dice.chance(0.3):
            owned = dice.choice(self.owned)
            place = dice.randrange(len(owned.array.element.leaves))
            return Number(f"int({owned.text}{owned.array.element.leaves[place].path})",
                          leaf_of(owned.array, owned.at, place).value)
        if dice.chance(0.45):
            array = dice.choice(self.readable)
            return leaf_of(array, self.index(array), dice.randrange(len(array.element.leaves)))
        name = dice.choice(self.names)
        return Number(f"int({name})", variable(name).value) if "total" in name else variable(name)

    def number(self, depth: int = 2) -> Number:
        return expression(self.dice, self.operand, depth)

    @staticmethod
    def writing(owned: Owned, text: str, new: Callable[[State, Leaves], Leaves]) -> Step:
        def run(state: State) -> None:
            items, index = state.arrays[owned.array.name], owned.at.value(state)
            state.own[id(items), index] = new(state, state.element(owned.array, index))

        return Step(text, run)

    def write(self) -> Step:
        dice, owned = self.dice, self.dice.choice(self.owned)
        element, number = owned.array.element, self.number()
        if element.is_plain and dice.chance(0.15):
            other = self.index(owned.array)
            return self.writing(owned, f"{owned.text} = {owned.array.name}[{other.text}]",
                                lambda state, old: state.element(owned.array, other.value(state)))
        if element.is_plain and dice.chance(0.2):
            return self.writing(owned, f"{owned.text} = {element.made(number.text)}",
                                lambda state, old: element.value(number.value(state)))
        place = dice.randrange(len(element.leaves))
        leaf = element.leaves[place]
        form, kept = dice.choice([("{} = {}", 0), ("{} += {}", 1), ("add_to({}, {})", 1)]
                                 [:{"float": 1, "byte": 2, "int": 3}[leaf.kind]])
        return self.writing(owned, form.format(owned.text + leaf.path, leaf.stored(number.text)),
                            lambda state, old: with_leaf(old, place, leaf.held(
                                wrap(kept * old[place] + number.value(state)))))

    def contribution(self, key: str, leaf: Leaf) -> tuple[str, Callable[[int, int], int], Number]:
        kind = self.total_kinds.setdefault(key, self.dice.weighted([(3, 0), (1, 1), (1, 2)]))
        form, function = self.dice.choice(TOTALS[kind])
        number = self.number()
        if leaf.kind == "float" or self.dice.chance(0.3):
            number = modulo(number, constant(1000 if kind else 4))
        return form, lambda total, more: wrap(function(total, more)), number

    def total_in_variable(self) -> Step:
        leaf = self.dice.choice(self.total_variables)
        form, function, number = self.contribution(leaf.path, leaf)

        def run(state: State) -> None:
            more = number.value(state)
            state.contributions.append(lambda: state.numbers.update(
                {leaf.path: function(state.numbers[leaf.path], more)}))

        return Step(form.format(leaf.path, number.text), run)

    def total_in_element(self) -> Step:
        array = self.dice.choice(self.gathered)
        place = self.dice.randrange(len(array.element.leaves))
        leaf, index, name = array.element.leaves[place], self.scattered(array), self.new_name()
        if leaf.kind == "byte":
            return self.total_in_variable()
        form, function, number = self.contribution(array.name + leaf.path, leaf)

        def run(state: State) -> None:
            items, at, more = state.arrays[array.name], index.value(state), number.value(state)
            if 0 <= at < len(items):
                state.contributions.append(lambda: operator.setitem(
                    items, at, with_leaf(items[at], place, function(items[at][place], more))))

        return Step(f"(var {name} = {index.text}; "
                    f"{form.format(f'{array.name}[{name}]{leaf.path}', number.text)})", run)

    def new_name(self) -> str:
        self.locals += 1
        return f"k{self.locals}"

    def with_name(self, name: str, may_continue: bool) -> Step:
        self.names.append(name)
        body = self.statements(may_continue, 2)
        self.names.pop()
        return body

    def naming(self, may_continue: bool) -> Step:
        name, number = self.new_name(), self.number()
        body = self.with_name(name, may_continue)
        return Step(f"(var {name} = {number.text}; {body.text})", lambda state: (
            operator.setitem(state.numbers, name, number.value(state)), body.run(state)))

    def choice(self, may_continue: bool) -> Step:
        test = modulo(self.number(), constant(3))

        def go_on(state: State) -> None:
            raise Jump("continue")

        first = Step("continue", go_on) if may_continue and self.dice.chance(0.3) \
            else self.statements(may_continue, 2)
        second = self.statements(may_continue, 1) if self.dice.chance(0.4) else NOTHING
        return Step(f"if ({test.text} == 0) ({first.text};) else ({second.text};)",
                    lambda state: (second if test.value(state) else first).run(state))

    def loop(self) -> Step:
        name = self.new_name()
        times = self.dice.choice([constant(2), modulo(self.number(1), constant(3))])
        body = self.with_name(name, False)

        def run(state: State) -> None:
            for state.numbers[name] in range(times.value(state)):
                body.run(state)

        form = self.dice.choice(["(var _not_a_grid = 0; for ({0} in 0..{1}) {2})",
                                 "times({1}, fun ({0}) -> {2})"])
        return Step(form.format(name, times.text, body.text), run)

    def statement(self, may_continue: bool) -> Step:
        nesting = 2 if self.locals < 3 else 0
        makers: list[tuple[float, Callable[[], Step]]] = [
            (9 * bool(self.owned), self.write), (1.5, self.total_in_variable),
            (2.5 * bool(self.gathered), self.total_in_element), (nesting / 2, self.loop),
            (nesting, lambda: self.naming(may_continue)),
            (nesting, lambda: (self.new_name(), self.choice(may_continue))[1])]
        return self.dice.part(self.dice.weighted(makers), lambda dice: NOTHING)

    def statements(self, may_continue: bool, most: int) -> Step:
        return in_turn([self.statement(may_continue) for _ in range(self.dice.randint(1, most))])

    def step(self) -> Step:
        body = self.statements(True, 3)

        def run(state: State) -> None:
            written: dict[tuple[int, int], Leaves] = {}
            for counters in itertools.product(*(
                    range(axis.start.value(state), axis.end.value(state)) for axis in self.axes)):
                state.numbers.update(zip((axis.counter for axis in self.axes), counters))
                try:
                    body.run(state)
                except Jump:
                    pass
                written.update(state.own)
                state.own.clear()
            arrays = {id(items): items for items in state.arrays.values()}
            for (identity, index), leaves in written.items():
                if 0 <= index < len(arrays[identity]):
                    arrays[identity][index] = leaves
            for contribute in state.contributions:
                contribute()
            state.contributions.clear()

        return Step(f"{self.head} {body.text}", run)
