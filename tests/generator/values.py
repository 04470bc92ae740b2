"""Programs that compute one value on the host, in a pass, and in a vertex and a fragment shader.

A program's inputs change at every rate: globals and a global array, arguments that differ between
three draws, and an attribute that differs between two points. That makes six samples. Each stage
boils its variables down to a hash of the integers and two sums of the floats.
"""

import itertools
from collections.abc import Callable, Set

from generator import reals
from generator.case import Case, Family
from generator.dice import Dice, block
from generator.model import (BOOL, FLOAT, INT, Code, Frame, Type, Value, cell, literal,
                             random_value, wrap)
from generator.reals import Real, Unstable
from generator.scope import Variable, needed, slots
from generator.statements import Statements, bind, sequence

DRAWS, POINTS = 3, 2
WIDEST_TOLERANCE = 0.1

PREAMBLE = """\
var results = render_target(array(texture(8, 1, PixelFormat.Rgba32f),
                                  texture(8, 1, PixelFormat.Rgba32f)));
var from_pass = filled(8, vec4(0));
def encode(hash: Int, a: Float, b: Float): Vec4 = vec4(hash >> 16 & 65535, hash & 65535, a, b);
def show(seed: Int, stage: String, sample: Int, v: Vec4)
  print(seed, stage + str(sample), v.x, v.y, v.z, v.w);
def report(seed: Int) (
  var from_vertex = read_pixels(target_texture(results, 0));
  var from_fragment = read_pixels(target_texture(results, 1));
  for (i in 0..6) show(seed, "vertex", i, from_vertex[i]);
  for (i in 0..6) show(seed, "fragment", i, from_fragment[i]);
  for (i in 0..6) show(seed, "pass", i, from_pass[i]);
  clear(vec4(-1));
);
set_depth_test(false);
"""


def leaves_text(text: str, held: Type, floats: bool) -> list[str]:
    """The expressions for a value's floats, or for its other leaves as Ints."""
    if held.kind == "scalar":
        return [f"int({text})" if held == BOOL else text] if (held == FLOAT) == floats else []
    if not held.variants:
        return [leaf for i, part in enumerate(held.parts)
                for leaf in leaves_text(text + held.member(i), part, floats)]
    arms = []
    for tag, (_, types) in enumerate(held.variants):
        names = [f"field{i}" for i in range(len(types))]
        inner = [leaf for pair in zip(names, types) for leaf in leaves_text(*pair, floats)]
        arms.append(f"{held.variant(tag, names)} -> {combine_text(tag, inner, floats)}")
    return [f"(match ({text}) {{ {', '.join(arms)} }})"]


def leaves(value: Value, held: Type, floats: bool) -> list[Value]:
    if held.kind == "scalar":
        return [value] if (held == FLOAT) == floats else []
    if not held.variants:
        return [leaf for pair in zip(value, held.parts) for leaf in leaves(*pair, floats)]
    tag, fields = value
    inner = [leaf for pair in zip(fields, held.variants[tag][1]) for leaf in leaves(*pair, floats)]
    return [combine(tag, inner, floats)]


def weight(position: int, floats: bool) -> int:
    """Leaves weigh differently, so that a swap shows."""
    return 1 + position % 4 if floats else 1021 * position + 1000003 | 1


def combine_text(start: int, terms: list[str], floats: bool) -> str:
    weighted = (f"{term} * {weight(i, floats)}" for i, term in enumerate(terms))
    return "(" + " + ".join([f"{start}.0" if floats else str(start), *weighted]) + ")"


def combine(start: int, terms: list[Value], floats: bool) -> Value:
    if not floats:
        return wrap(start + sum(term * weight(i, False) for i, term in enumerate(terms)))
    weighted = (reals.multiply(term, Real(weight(i, True))) for i, term in enumerate(terms))
    return reals.total([Real(start), *weighted])


def digest(observed: list[Variable]) -> Code:
    channels = [(observed, False), (observed[::2], True), (observed[1::2], True)]

    def channel_text(variables: list[Variable], floats: bool) -> str:
        terms = [leaf for name, held, _, count in variables
                 for text in ([f"{name}[{i}]" for i in range(count)] or [name])
                 for leaf in leaves_text(text, held, floats)]
        return combine_text(0, terms, floats)

    def channel(frame: Frame, variables: list[Variable], floats: bool) -> Value:
        terms = []
        for name, held, _, count in variables:
            whole = frame.variables[name].get()
            terms += [leaf for value in (whole if count else [whole])
                      for leaf in leaves(value, held, floats)]
        return combine(0, terms, floats)

    def run(frame: Frame) -> list[Real]:
        hashed, *sums = (channel(frame, *pair) for pair in channels)
        if any(total.error > WIDEST_TOLERANCE for total in sums):
            raise Unstable
        return [Real(hashed >> 16 & 65535, 0.25), Real(hashed & 65535, 0.25), *sums]

    return Code(f"encode({', '.join(channel_text(*pair) for pair in channels)})", run)


class ValueProgram(Statements):
    def __init__(self, seed: int, pruned: Set[int]) -> None:
        super().__init__(Dice(f"values {seed}", pruned), str(seed))
        self.case_seed = seed
        self.globals = Frame()
        self.assignments: list[tuple[str, str]] = []
        self.starts: list[Callable[[Frame], None]] = []
        self.global_variables = [self.add_global(INT),
                                 self.add_global(self.dice.choice([FLOAT, self.any_type()]))]
        self.visible.variables += self.global_variables
        self.table = self.add_array("table", self.any_type(), self.dice.randint(1, 5))
        self.visible.variables.append(self.table)
        self.helpers = [self.definition(self.global_name("helper"), 2)
                        for _ in range(self.dice.randint(0, 2))]

        self.arguments = [Variable(self.name(), held) for held in (INT, FLOAT, self.any_type())]
        small = [known for known in self.types if slots(known) <= 4]
        self.attribute = self.add_array("points", self.dice.choice(small), POINTS)
        self.element = Variable(self.name(), self.attribute.type)
        self.visible.variables += [*self.arguments, self.element]
        self.draws = [[random_value(self.dice, argument.type) for argument in self.arguments]
                      for _ in range(DRAWS)]
        self.draws[1][-1] = self.draws[0][-1]  # so that it starts to vary in mid-batch
        self.computation = self.compute()

    def add_global(self, wanted: Type) -> Variable:
        """Half of them are assigned in the frame, so that they are no constants."""
        name = self.global_name("global")
        value = self.constant(wanted, self.dice.randrange(3))
        self.declarations.append((name, f"var {name} = {value.text};"))
        if self.dice.chance(0.5):
            value = literal(self.dice, wanted)
            self.assignments.append((name, f"{name} = {value.text};"))
        self.starts.append(bind(name, value))
        return Variable(name, wanted)

    def add_array(self, stem: str, element: Type, count: int) -> Variable:
        name = self.global_name(stem)
        items = [random_value(self.dice, element) for _ in range(count)]
        self.declarations.append((name, f"var {name} = array({', '.join(t for t, _ in items)});"))
        self.globals.variables[name] = cell([value for _, value in items])
        return Variable(name, element, length=count)

    def compute(self) -> Code:
        first = len(self.visible.variables)
        statements = [self.variable(2), self.variable(1),
                      *self.statements(self.dice.randint(2, 4), 2), self.variable(3)]
        numbers = [known for known in self.global_variables if known.type.kind == "scalar"]
        observed = [variable for variable in [*numbers, *self.visible.variables[first:]]
                    if self.dice.part(lambda: True, lambda dice: False)]
        return sequence(statements, digest(observed))

    def evaluate(self, draw: int, point: int) -> tuple[list[Real], bool]:
        """Gives the result, and whether the host can run this sample without a fault."""
        frame = Frame(dict(self.globals.variables))
        for start in self.starts:
            start(frame)
        for helper in self.helpers:
            helper.code.run(frame)
        for argument, (_, value) in zip(self.arguments, self.draws[draw]):
            frame.variables[argument.name] = cell(value)
        frame.variables[self.element.name] = cell(frame.variables[self.attribute.name].get()[point])
        return self.computation.run(frame), not frame.host_faults

    def functions(self) -> list[str]:
        """In most programs each stage has the code itself; in the rest they call the host's def."""
        seed, element = self.case_seed, self.element
        parameters = ", ".join(f"{name}: {held.name}" for name, held, _, _ in self.arguments)
        names = ", ".join(variable.name for variable in (*self.arguments, element))
        computed = f"compute_{seed}({names})" if seed % 4 == 0 else self.computation.text
        fragment = block(["gl_FragColor = from_vertex;", f"gl_FragColor1 = {computed};"])
        vertex = block([f"var {element.name}: {element.type.name} = {self.attribute.name};",
                        "gl_Position = vec4((slot + gl_VertexID + 0.5) / 4 - 1, 0, 0, 1);",
                        f"var from_vertex = {computed};", f"fragment < {fragment} >"])
        one_round = block([f"var {element.name} = {self.attribute.name}[own_point];",
                           f"from_pass[slot + own_point] = {computed};"])
        return [f"def compute_{seed}({parameters}, {element.name}: {element.type.name}): Vec4 = "
                f"{self.computation.text};",
                f"def draw_{seed}(slot: Int, {parameters}) "
                + block([f"compute < for (own_point in 0..{POINTS}) {one_round} >;",
                         f"vertex < {vertex} >;", f"draw_points({POINTS});"]) + ";"]

    def case(self) -> Case:
        seed, expected, on_host = self.case_seed, {}, []
        listed = [", ".join(text for text, _ in arguments) for arguments in self.draws]
        for sample, (draw, point) in enumerate(itertools.product(range(DRAWS), range(POINTS))):
            try:
                result, host_can = self.evaluate(draw, point)
            except Unstable:
                continue
            stages = ["vertex", "fragment", "pass"] + ["host"] * host_can
            expected.update({f"{stage}{sample}": result for stage in stages})
            call = f"compute_{seed}({listed[draw]}, {self.attribute.name}[{point}])"
            on_host += [f'show({seed}, "host", {sample}, {call});'] * host_can

        helpers = [(helper.declares, helper.code.text + ";") for helper in self.helpers]
        functions = self.functions()
        used = needed(self.declarations + helpers, "\n".join(functions))
        draws = [f"draw_{seed}({POINTS * draw}, {listed[draw]});" for draw in range(DRAWS)]
        frame = [*needed(self.assignments, "\n".join(used)), *on_host, "set_target(results);",
                 *draws, f"report({seed});"]
        return Case(seed, [*used, *functions, f"def frame_{seed}() {block(frame)};"],
                    f"frame_{seed}();", self.dice.parts, expected)


VALUES = Family("values", PREAMBLE, 1, lambda seed, pruned: ValueProgram(seed, pruned).case(), True)
