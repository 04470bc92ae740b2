"""Random programs that mix passes of `compute` with the host's reads and writes, the library's
functions and draws, on the same few arrays. The generator keeps lists beside them."""

import itertools
import operator
from collections.abc import Callable, Set

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.elements import (ELEMENTS, INTS, NOTHING, TYPES, Array, Leaf, Leaves, Number, State,
                                Step, constant, count_of, expression, leaf_of, modulo, variable,
                                with_leaf)
from generator.model import wrap
from generator.reals import Real
from generator.rounds import HELPERS, Pass, in_turn

FRAMES = 2
PIXELS = 8  # each draw of a frame adds up its points in one of them
INPUTS = ["first@", "second@"]
TOTAL_VARIABLES = [Leaf("total_int@"), Leaf("total_float@", "float")]

PREAMBLE = f"""\
import "compute";
{TYPES}{HELPERS}\
var row = render_target({PIXELS}, 1, PixelFormat.Rgba32f);
def spot(at: Int): Vec4 = vec4((at + 0.5) * 2 / {PIXELS} - 1, 0, 0, 1);
def note(seen: Int Array, number: Int) = (push(seen, number >> 16); push(seen, number & 65535));
def begin() = (set_target(row); clear(vec4(0)));
def note_row(seen: Int Array) = for (pixel in read_pixels(row)) push(seen, int(pixel.r));
def report(seed: Int, seen: Int Array) =
  print(seed, "seen", join(map(seen, fun (n) -> str(n)), " "));
set_blend(Blend.Add);
set_depth_test(false);
"""


def note(state: State, number: int) -> None:
    state.seen += [number >> 16, number & 65535]


def note_of(total: Leaf) -> Step:
    return Step(f"note(seen@, int({total.path}))",
                lambda state: note(state, state.numbers[total.path]))


def hash_of(array: Array) -> Step:
    leaves = " ".join(f"hash = hash * 31 + int(x{leaf.path});" for leaf in array.element.leaves)

    def run(state: State) -> None:
        items = state.arrays[array.name]
        result = len(items)
        for number in itertools.chain(*items):
            result = wrap(result * 31 + number)
        note(state, result)

    return Step(f"(var hash = count({array.name}); for (x in {array.name}) ({leaves}); "
                "note(seen@, hash))", run)


class PassProgram:
    def __init__(self, seed: int, pruned: Set[int]) -> None:
        self.dice = Dice(f"passes {seed}", pruned)
        self.arrays = [Array(f"{name}@", self.dice.choice(ELEMENTS))
                       for name in "abc"[:self.dice.randint(1, 3)]]
        self.alias = Array("alias@", self.dice.choice(self.arrays).element)
        self.draws = 0

    def any_array(self) -> Array:
        return self.dice.choice([*self.arrays, self.alias])

    def number(self) -> Number:
        return expression(self.dice, lambda: self.dice.choice(
            [*map(variable, [*INPUTS, "total_int@"]), count_of(self.any_array())]), 1)

    def fresh(self, array: Array) -> Step:
        """Some are long enough for several workers, and to be read back in parts."""
        dice, element = self.dice, array.element
        size = dice.randint(*dice.weighted([(10, (0, 12)), (9, (130, 400)), (1, (4200, 5000))]))
        factor = dice.choice([1, 7, 40503, 506952113])
        return Step(f"{array.name} = generate{{{element.name}}}({size}, fun (i) -> "
                    f"{element.made(f'i * {factor}')})",
                    lambda state: operator.setitem(state.arrays, array.name, [
                        element.value(wrap(i * factor)) for i in range(size)]))

    def passes(self) -> Step:
        steps = [Pass(self.dice, self.arrays, [self.alias],
                      [*INPUTS, *(leaf.path for leaf in TOTAL_VARIABLES)], TOTAL_VARIABLES).step()
                 for _ in range(self.dice.choice([1, 1, 2]))]
        return Step(f"compute < {'; '.join(step.text for step in steps)} >", in_turn(steps).run)

    def at_an_element(self) -> Step:
        dice, array = self.dice, self.any_array()
        name, element, number = array.name, array.element, self.number()
        index, other = (modulo(self.number(), count_of(array)) for _ in range(2))
        place = dice.randrange(len(element.leaves))
        leaf, read = element.leaves[place], leaf_of(array, index, place)
        kept = int(leaf.kind != "float" and dice.chance(0.5))

        def write(state: State, items: list[Leaves], at: int) -> None:
            items[at] = with_leaf(items[at], place, leaf.held(
                wrap(kept * items[at][place] + number.value(state))))

        def swap(state: State, items: list[Leaves], at: int) -> None:
            to = other.value(state)
            items[at], items[to] = items[to], items[at]

        actions: list[tuple[str, Callable[[State, list[Leaves], int], object]]] = [
            *2 * [(f"note(seen@, {read.text})", lambda s, items, at: note(s, items[at][place]))],
            (f"{name}[{index.text}]{leaf.path} {'+' * kept}= {leaf.stored(number.text)}", write),
            (f"{name}[{index.text}] = {element.made(number.text)}",
             lambda s, items, at: operator.setitem(items, at, element.value(number.value(s)))),
            (f"swap({name}[{index.text}], {name}[{other.text}])", swap),
            (f"insert({name}, {index.text}, {element.made(number.text)})",
             lambda s, items, at: items.insert(at, element.value(number.value(s)))),
            (f"remove({name}, {index.text})", lambda s, items, at: items.pop(at)),
            (f"pop({name})", lambda s, items, at: items.pop())]
        text, act = dice.choice(actions)
        return Step(f"if (count({name}) > 0) ({text};)", lambda state: state.arrays[name] and act(
            state, state.arrays[name], index.value(state)))

    def on_a_whole_array(self) -> Step:
        dice, array = self.dice, self.any_array()
        name, made, change = array.name, array.element.made("5"), dice.randint(-6, 40)
        value = array.element.value(5)
        like = dice.choice([other for other in self.arrays if other.element == self.alias.element])

        def resize(state: State) -> None:
            items = state.arrays[name]
            items[:] = (items + [value] * change)[:max(len(items) + change, 0)]

        return dice.choice([
            Step(f"push({name}, {made})", lambda state: state.arrays[name].append(value)),
            Step(f"resize({name}, max(count({name}) + {constant(change).text}, 0), {made})",
                 resize),
            Step(f"reverse({name})", lambda state: state.arrays[name].reverse()),
            Step(f"{name} = copy({name})",
                 lambda state: state.arrays.update({name: list(state.arrays[name])})),
            Step(f"alias@ = {like.name}",
                 lambda state: state.arrays.update({"alias@": state.arrays[like.name]})),
            hash_of(array), self.fresh(array)])

    def by_the_library(self) -> Step:
        array = self.any_array()
        name, place = array.name, self.dice.randrange(len(array.element.leaves))
        key = f"int(x{array.element.leaves[place].path})"

        def replace(new: Callable[[list[Leaves]], list[Leaves]]) -> Callable[[State], None]:
            return lambda state: operator.setitem(state.arrays[name], slice(None),
                                                  new(state.arrays[name]))

        if array.element == INTS and self.dice.chance(0.5):
            return Step(f"prefix_sums({name})", replace(lambda items: [
                (wrap(total),) for total in itertools.accumulate(item[0] for item in items)]))
        if not array.element.is_plain:
            return NOTHING
        return self.dice.choice([
            Step(f"parallel_sort_by({name}, fun (x) -> {key} % 50)",
                 replace(lambda items: sorted(items, key=lambda item: item[place] % 50))),
            Step(f"parallel_remove_if({name}, fun (x) -> {key} % 4 == 0)",
                 replace(lambda items: [item for item in items if item[place] % 4]))])

    def assignment(self) -> Step:
        name, number = self.dice.choice([*INPUTS, "total_int@"]), self.number()
        return Step(f"{name} = {number.text}",
                    lambda state: state.numbers.update({name: number.value(state)}))

    def draw(self) -> Step:
        """Its array is an attribute, is indexed in either shader, or is shown by a texture."""
        dice, array = self.dice, self.any_array()
        name, place = array.name, dice.randrange(len(array.element.leaves))
        path, pixel = array.element.leaves[place].path, self.draws % PIXELS
        self.draws += 1
        ways = [("", f"int({name}[gl_VertexID]{path})", "n"),
                ("", "gl_VertexID", f"int({name}[n]{path})")]
        if array.element.name in ("Float", "Float32", "Vec3", "Vec4"):
            ways += [("", f"int({name}{path} + 0.0)", "n"),
                     (f"var shown = texture({name}, count({name}), 1); ", "gl_VertexID",
                      f"int(texelFetch(shown, int2(n, 0)){path or '.x'})")]
        before, in_vertex, in_fragment = dice.choice(ways)
        most = 2048 if before else 1 << 20

        def run(state: State) -> None:
            if len(items := state.arrays[name]) <= most:
                state.numbers[f"pixel{pixel}"] += sum(item[place] % 16 for item in items)

        return Step(f"if (count({name}) > 0 && count({name}) <= {most}) ({before}"
                    f"vertex < gl_Position = spot({pixel}); var n = {in_vertex}; "
                    f"fragment < gl_FragColor = vec4({in_fragment} % 16, 0, 0, 1) > >; "
                    f"draw_points(count({name})))", run)

    def steps(self, least: int, most: int, draws: float) -> Step:
        makers: list[tuple[float, Callable[[], Step]]] = [
            (5, self.passes), (4, self.at_an_element), (2, self.on_a_whole_array),
            (0.5, self.by_the_library), (1, self.assignment), (draws, self.draw)]
        return in_turn([self.dice.part(self.dice.weighted(makers), lambda dice: NOTHING)
                        for _ in range(self.dice.randint(least, most))])

    def start(self, state: State) -> list[str]:
        state.numbers = {name: self.dice.randint(2, 17) for name in
                         ["width@", *INPUTS, *(leaf.path for leaf in TOTAL_VARIABLES)]}
        lines = [f"var {name}: {'Float' if 'float' in name else 'Int'} = {number};"
                 for name, number in state.numbers.items()]
        for step in map(self.fresh, self.arrays):
            lines.append(f"var {step.text};")
            step.run(state)
        like = next(array for array in self.arrays if array.element == self.alias.element)
        state.arrays["alias@"] = state.arrays[like.name]
        return [*lines, f"var alias@ = {like.name};", "var seen@ = array{Int}();"]

    def case(self, seed: int) -> Case:
        state = State()
        declarations = self.start(state)
        setup, frame = self.steps(1, 3, 0), self.steps(3, 7, 3)
        ending = in_turn([*map(hash_of, [*self.arrays, self.alias]),
                          *map(note_of, TOTAL_VARIABLES)])
        setup.run(state)
        for _ in range(FRAMES):
            state.numbers.update({f"pixel{pixel}": 0 for pixel in range(PIXELS)})
            frame.run(state)
            state.seen += [state.numbers[f"pixel{pixel}"] for pixel in range(PIXELS)]
        ending.run(state)
        declarations += [f"{setup.text};", "def frame@() = " + block([
            "begin();", f"{frame.text};", "note_row(seen@);",
            f"if (frame_count() == {FRAMES - 1}) ({ending.text}; report({seed}, seen@));"]) + ";"]
        return Case(seed, [line.replace("@", f"_{seed}") for line in declarations],
                    f"frame_{seed}();", self.dice.parts, {"seen": list(map(Real, state.seen))})


PASSES = Family("passes", PREAMBLE, FRAMES,
                lambda seed, pruned: PassProgram(seed, pruned).case(seed), has_oracle=True, pack=20,
                prefers_softpipe=True, computes=True)
