"""Random host programs of functions that take functions, chains of them, and short arrays that may
or may not outlive their blocks.

They are aimed at the passes `callees`, `chains` and `local_arrays`. Some functions act: they add to
a trace, or write a variable or an element, so any change of order shows. Whatever was kept is read
only at the end, when the stack has been overwritten.
"""

from collections.abc import Callable, Set
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.reals import Real

PREAMBLE = """\
type Crate = { items: Int Array };
var (trace, kept, later) = (0, array{Int Array}(), array{-> Int}());
def note(n: Int): Int = (trace = trace * 31 + n; n);
def digest(a: Int Array): Int = fold(a, count(a), fun (h: Int, x: Int) -> h * 31 + x);
def pick(a: Int Array, i: Int): Int = if (is_empty(a)) 0 else a[i % count(a)];
def poke(a: Int Array, n: Int): Int = (if (!is_empty(a)) a[n % count(a)] = n; n);
def twice(f: Int -> Int, n: Int): Int = f(f(n));
def deep(depth: Int, f: Int -> Int): Int =
  if (depth == 0) f(1) else deep(depth - 1, fun (n) -> f(n + depth));
def through(a: Int Array, f: Int -> Int): Int = sum(map(a, fun (x) -> twice(f, x)));
def postpone(f: Int -> Int, n: Int): Int = (push(later, fun () -> f(n)); n);
def total(a: Int Array): Int = (var t = 7; for (x in a) t = t * 3 + x; t + 1);
def spread(a: Int Array, f: Int -> Int): Int Array = (
  var out = array{Int}();
  for (x in a) for (k in 0..x & 1) push(out, f(x) + k);
  out
);
def same(a: Int Array): Int Array = (var b = a; b);
def inner(a: Int Array): Int Array = (def it(): Int Array = a; it());
def either(n: Int, a: Int Array, b: Int Array): Int Array = if (n & 1 == 1) a else same(b);
def keep(a: Int Array): Int Array = (push(kept, a); a);
def grown(a: Int Array, n: Int): Int Array = (for (k in 0..n & 15) push(a, k); a);
def sorted(a: Int Array, key: Int -> Int): Int Array = (var b = slice(a, 0); sort_by(b, key); b);
def scribble(depth: Int): Int =
  if (depth == 0) 0 else (var junk = array(depth, 1, 2); scribble(depth - 1) + junk[depth % 3]);
def report(seed: Int, run: -> Void) (
  (trace, kept, later) = (0, array{Int Array}(), array{-> Int}());
  run();
  scribble(40);
  for (f in slice(later, 0)) note(f());
  for (a in kept) note(digest(a));
  print(seed, "trace", trace >> 16, trace & 65535);
);
"""


@dataclass
class World:
    trace: int = 0
    kept: list[list[int]] = field(default_factory=list)
    later: list[Callable[[], int]] = field(default_factory=list)

    def note(self, number: int) -> int:
        self.trace = wrapped(self.trace * 31 + number)
        return number


Cells = dict[str, list[Any]]  # a variable's value is alone in a list, which closures share


class Code(NamedTuple):
    text: str
    run: Callable[[Cells], Any]


class Scope(NamedTuple):
    numbers: tuple[str, ...] = ()
    arrays: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()  # the numbers that may be assigned
    acts: bool = True
    in_function: bool = False  # which may be called while an array is looped over


def wrapped(number: int) -> int:
    return (number + 2 ** 31) % 2 ** 32 - 2 ** 31


def folded(items: list[int], start: int, step: Callable[[int, int], int]) -> int:
    for item in items:
        start = wrapped(step(start, item))
    return start


def digest(items: list[int]) -> int:
    return folded(items, len(items), lambda hashed, item: hashed * 31 + item)


def poke(items: list[int], number: int) -> int:
    if items:
        items[number % len(items)] = number
    return number


def deep(depth: int, function: Callable[[int], int]) -> int:
    return function(1 + depth * (depth + 1) // 2)


def call(pattern: str, meaning: Callable[..., Any], *operands: Code) -> Code:
    return Code(pattern.format(*(operand.text for operand in operands)),
                lambda cells: meaning(*[operand.run(cells) for operand in operands]))


def constant(number: int) -> Code:
    return Code(str(number), lambda cells: number)


def variable(name: str) -> Code:
    return Code(name, lambda cells: cells[name][0])


def assigned(name: str, value: Code) -> Code:
    def run(cells: Cells) -> Any:
        cells[name][0] = value.run(cells)
        return cells[name][0]

    return Code(f"({name} = {value.text}; {name})", run)


def closure(names: list[str], body: Code) -> Code:
    return Code(f"fun ({', '.join(name + ': Int' for name in names)}) -> ({body.text})",
                lambda cells: lambda *given: body.run(
                    cells | {name: [value] for name, value in zip(names, given)}))


def affine(a: Code, b: Code) -> Code:
    return call("({} * 3 + {})", lambda first, second: wrapped(first * 3 + second), a, b)


def written_out(parts: list[Code]) -> Code:
    return call("array{{Int}}(" + ", ".join(["{}"] * len(parts)) + ")",
                lambda *items: list(items), *parts)


class ClosureProgram:
    def __init__(self, seed: int, pruned: Set[int]) -> None:
        self.dice = Dice(f"closures {seed}", pruned)
        self.world = World()
        self.names = 0

    def new_name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def function(self, scope: Scope, depth: int, parameters: int = 1) -> Code:
        names = [self.new_name() for _ in range(parameters)]
        inner = scope._replace(numbers=(*scope.numbers, *names, *names), in_function=True,
                               acts=scope.acts and self.dice.chance(0.35))
        return closure(names, self.number(inner, depth))

    def rivals(self, scope: Scope) -> Code:
        """A chain in which one function changes the variable that the other reads."""
        name, x, y = self.dice.choice(scope.variables), self.new_name(), self.new_name()
        read = affine(variable(name), variable(x))
        first, second = self.dice.sample([read, assigned(name, read)], 2)
        second = affine(variable(y), second)
        mapped = call("map({}, {})", lambda items, f: list(map(f, items)), self.array(scope, 0),
                      closure([x], first))
        return call("fold({}, {}, {})", folded, mapped, constant(0), closure([y, x], second))

    def act(self, scope: Scope, depth: int) -> Code:
        number, world = self.number(scope, depth), self.world

        def postpone(function: Callable[[int], int], given: int) -> int:
            world.later.append(lambda: function(given))
            return given

        options: list[Callable[[], Code]] = [
            lambda: call("note({})", world.note, number),
            lambda: call("poke({}, {})", poke, self.array(scope, 0), number),
            lambda: call("postpone({}, {})", postpone, self.function(scope, depth), number)]
        if scope.variables:
            options += [lambda: assigned(self.dice.choice(scope.variables), number),
                        lambda: self.rivals(scope)]
        return self.dice.choice(options)()

    def number(self, scope: Scope, depth: int) -> Code:
        dice, below = self.dice, depth - 1
        if depth <= 0:
            is_named = scope.numbers and dice.chance(0.8)
            return variable(dice.choice(scope.numbers)) if is_named else constant(dice.randrange(9))

        def array() -> Code:
            return self.array(scope, depth)

        def function() -> Code:
            return self.function(scope, below)

        make = dice.weighted([
            (4, lambda: affine(self.number(scope, below), self.number(scope, below))),
            (3 * scope.acts, lambda: self.act(scope, below)),
            (1, lambda: call("sum({})", lambda items: wrapped(sum(items)), array())),
            (1, lambda: call("digest({})", digest, array())),
            (1, lambda: call("total({})", lambda items: wrapped(
                folded(items, 7, lambda total, item: total * 3 + item) + 1), array())),
            (1, lambda: call("fold({}, {}, {})", folded, array(), self.number(scope, below),
                             self.function(scope, below, 2))),
            (1, lambda: call("pick({}, {})", lambda items, i: items[i % len(items)] if items else 0,
                             array(), self.number(scope, below))),
            (1, lambda: call("twice({}, {})", lambda f, n: f(f(n)), function(),
                             self.number(scope, below))),
            (0.5, lambda: call("deep({}, {})", deep, constant(dice.randrange(4)), function())),
            (0.5, lambda: call("through({}, {})", lambda items, f: wrapped(
                sum(f(f(item)) for item in items)), array(), function()))])
        return dice.part(make, lambda _: constant(1))

    def array(self, scope: Scope, depth: int) -> Code:
        dice, below = self.dice, depth - 1
        if depth <= 0 and scope.arrays and dice.chance(0.5):
            return variable(dice.choice(scope.arrays))
        if depth <= 0:
            return written_out([self.number(scope, 0) for _ in range(dice.randrange(5))])

        def array() -> Code:
            return self.array(scope, below + dice.chance(0.4))

        def function() -> Code:
            return self.function(scope, min(below, 1 + dice.chance(0.2)))

        def keep(items: list[int]) -> list[int]:
            self.world.kept.append(items)
            return items

        def grown(items: list[int], number: int) -> list[int]:
            items.extend(range(number & 15))
            return items

        make = dice.weighted([
            (2, lambda: self.array(scope, 0)),
            (3, lambda: call("map({}, {})", lambda items, f: list(map(f, items)), array(),
                             function())),
            (2, lambda: self.filtered(array(), function())),
            (1, lambda: call("generate({}, {})", lambda n, f: list(map(f, range(n))),
                             constant(dice.randrange(5)), function())),
            (1, lambda: call("spread({}, {})", lambda items, f: [
                f(item) for item in items if item & 1], array(), function())),
            (0.5, lambda: call("sorted({}, {})", lambda items, f: sorted(items, key=f), array(),
                               function())),
            (2, lambda: call(dice.choice(["same({})", "inner({})", "Crate({}).items"]),
                             lambda items: items, array())),
            (1, lambda: call("either({}, {}, {})", lambda n, a, b: a if n & 1 else b,
                             self.number(scope, 0), self.array(scope, 0), array())),
            (1 * scope.acts, lambda: call("keep({})", keep, array())),
            (1 * (not scope.in_function), lambda: call("grown({}, {})", grown, array(),
                                                       self.number(scope, 0)))])
        return dice.part(make, lambda _: written_out([]))

    @staticmethod
    def filtered(array: Code, test: Code) -> Code:
        """It takes the element as the test has left it."""
        head, _, body = test.text.partition(" -> ")
        return call("filter({}, {})",
                    lambda items, f: [items[i] for i in range(len(items)) if f(items[i]) & 2],
                    array, Code(f"{head} -> {body} & 2 != 0", test.run))

    def declaration(self, scope: Scope) -> tuple[Code, Scope]:
        name, is_array = self.new_name(), self.dice.chance(0.6)
        value = (self.array if is_array else self.number)(scope, self.dice.randrange(3))
        inner = (scope._replace(arrays=(*scope.arrays, name)) if is_array else
                 scope._replace(numbers=(*scope.numbers, name), variables=(*scope.variables, name)))
        return Code(f"var {name} = {value.text}",
                    lambda cells: cells.update({name: [value.run(cells)]})), inner

    def loop(self, scope: Scope, depth: int) -> Code:
        name = self.new_name()
        body = self.statements(scope._replace(numbers=(*scope.numbers, name)), depth)
        return Code(f"for ({name} in 0..2) {body.text}",
                    lambda cells: [body.run(cells | {name: [i]}) for i in range(2)])

    def statements(self, scope: Scope, depth: int) -> Code:
        dice, steps = self.dice, []
        for _ in range(dice.randint(2, 5)):
            kind = dice.weighted([(3, "var"), (3, "note"), (depth, "loop"),
                                  (len(scope.arrays) > 0, "assign")])
            if kind == "var":
                step, scope = self.declaration(scope)
            elif kind == "note":
                step = call("note({})", self.world.note, self.number(scope, 2))
            elif kind == "loop":
                step = self.loop(scope, depth - 1)
            else:
                step = assigned(dice.choice(scope.arrays), self.array(scope, 1))
            steps.append(step)
        steps += [call("note(digest({}))", lambda items: self.world.note(digest(items)),
                       variable(name)) for name in scope.arrays if dice.chance(0.6)]

        def run(cells: Cells) -> None:
            own = dict(cells)
            for each in steps:
                each.run(own)

        return Code(block([step.text + ";" for step in steps]), run)

    def case(self, seed: int) -> Case:
        body, world = self.statements(Scope(("v0",), variables=("v0",)), 2), self.world
        body.run({"v0": [1]})
        for function in list(world.later):
            world.note(function())
        for items in world.kept:
            world.note(digest(items))
        return Case(seed, [f"def run_{seed}(): Void = (var v0 = 1; {body.text});",
                           f"report({seed}, run_{seed});"], "", self.dice.parts,
                    {"trace": [Real(world.trace >> 16), Real(world.trace & 65535)]})


CLOSURES = Family("closures", PREAMBLE, 1,
                  lambda seed, pruned: ClosureProgram(seed, pruned).case(seed), has_oracle=True,
                  pack=20)
