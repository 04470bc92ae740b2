"""Random statements and functions. Every loop is short, and no function calls itself."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.dice import block
from generator.expressions import Expressions, evaluate, is_literal, part_of, perform, texts
from generator.model import BOOL, INT, Code, Frame, Jump, Reference, Type, Value, cell, element_of
from generator.operations import GIVING
from generator.scope import Function, Parameter, Variable, needed, reader_of

COMPOUND = [f"({{}} {symbol} {{}})" for symbol in ("+", "-", "*")]
COPIED = ("record", "tuple")


class Statement(NamedTuple):
    code: Code
    declares: str = ""  # the statement can go if nothing mentions this name


NOTHING = Statement(Code("", lambda frame: None))


def sequence(statements: Sequence[Statement], last: Code = NOTHING.code) -> Code:
    def run(frame: Frame) -> Value:
        for statement in statements:
            statement.code.run(frame)
        return last.run(frame)

    lines = [(made.declares, made.code.text + ";") for made in statements if made.code.text]
    return Code(block([*needed(lines, last.text), last.text]), run)


def bind(name: str, value: Code) -> Callable[[Frame], None]:
    return lambda frame: frame.variables.__setitem__(name, cell(value.run(frame)))


def store(place: Code, value: Code) -> Code:
    return Code(f"{place.text} = {value.text}",
                lambda frame: place.run(frame).set(value.run(frame)))


def goes_on(body: Code, frame: Frame) -> bool:
    """Runs one round of a loop."""
    try:
        body.run(frame)
    except Jump as jump:
        if jump.word == "return":
            raise
        return jump.word == "continue"
    return True


def count_through(name: str, numbers: range, body: Code, frame: Frame) -> None:
    for number in numbers:
        frame.variables[name] = cell(number)
        if not goes_on(body, frame):
            break


def closure(names: Sequence[str], body: Code, outer: Frame) -> Callable[..., Value]:
    def call(*arguments: Reference) -> Value:
        try:
            return body.run(Frame({**outer.variables, **dict(zip(names, arguments))},
                                  outer.host_faults))
        except Jump as jump:
            return jump.value
    return call


class Statements(Expressions):
    def statements(self, count: int, depth: int) -> list[Statement]:
        return [self.statement(depth) for _ in range(count)]

    def statement(self, depth: int) -> Statement:
        declarations = [(5, self.variable), (1, self.array), (1.5, self.local_function)]
        if self.dice.chance(0.3):
            return self.dice.weighted(declarations if depth > 0 else declarations[:1])(depth)
        return Statement(self.dice.part(lambda: self.action(depth), lambda dice: NOTHING.code))

    def action(self, depth: int) -> Code:
        makers: list[tuple[float, Callable[[int], Code | None]]] = [
            (5, self.assignment), (4, self.update), (1, self.swizzle_assignment), (2, self.jump),
            (2, self.lone_call)]
        if depth > 0:
            makers += [(2, self.branch), (2, self.count_loop), (1, self.while_loop),
                       (2, self.element_loop), (2, self.index_loop)]
        for _ in range(4):
            if made := self.dice.weighted(makers)(depth - 1):
                return made
        return NOTHING.code

    def block_value(self, wanted: Type, depth: int) -> Code:
        with self.nested():
            return sequence(self.statements(self.dice.randint(1, 2), depth),
                            self.expression(wanted, depth))

    def body(self, depth: int, *variables: Variable, loops: bool = False) -> Code:
        with self.nested(*variables) as visible:
            visible.in_loop |= loops
            return sequence(self.statements(self.dice.randint(1, 3), depth))

    def variable(self, depth: int) -> Statement:
        name, declared = self.name(), self.any_type()
        value = self.expression(declared, depth)
        self.visible.variables.append(Variable(name, declared, self.dice.chance(0.75)))
        reader = f"; {reader_of(name)}" if declared.kind in COPIED else ""
        return Statement(Code(f"var {name} = {value.text}{reader}", bind(name, value)),
                         name if is_literal(value) else "")

    def array(self, depth: int) -> Statement:
        name, element = self.name(), self.any_type()
        items = self.operands([element] * self.dice.randint(1, 4), 0)
        value = Code(f"array({', '.join(texts(items))})",
                     lambda frame: list(evaluate(items, frame)))
        self.visible.variables.append(Variable(name, element, True, len(items)))
        return Statement(Code(f"var {name} = {value.text}", bind(name, value)),
                         name if all(map(is_literal, items)) else "")

    def function_body(self, parameters: Sequence[Parameter], result: Type, depth: int,
                      callback: str = "") -> Code:
        """Its code gives the function as a value."""
        with self.nested(*(Variable(*parameter) for parameter in parameters)) as visible:
            visible.in_loop, visible.returns = False, result
            if callback:
                visible.functions += [Function(callback, [Parameter("", INT)], INT)] * 3
            body = self.block_value(result, depth)
        names = [parameter.name for parameter in parameters] + [callback]
        readers = [reader_of(name) + ";" for name, held, _ in parameters if held.kind in COPIED]
        text = block([*readers, body.text]) if readers else body.text
        return Code(text, lambda frame: closure(names, body, frame))

    def lambda_of(self, parameters: Sequence[Parameter], result: Type, depth: int) -> Code:
        body = self.function_body(parameters, result, depth - 1)
        listed = ", ".join(f"{parameter.name}: {parameter.type.name}" for parameter in parameters)
        return Code(f"fun ({listed}) -> {body.text}", body.run)

    def definition(self, name: str, depth: int) -> Statement:
        parameters = [Parameter(self.name(), self.any_type(), self.dice.chance(0.35))
                      for _ in range(self.dice.randint(0, 3))]
        result, callback = self.any_type(), self.name() if self.dice.chance(0.3) else ""
        body = self.function_body(parameters, result, depth, callback)
        listed = [f"{own}: {'inout ' * inout}{held.name}" for own, held, inout in parameters]
        listed += [f"{callback}: Int -> Int"] if callback else []
        self.visible.functions.append(Function(name, parameters, result, bool(callback)))
        return Statement(Code(f"def {name}({', '.join(listed)}): {result.name} = {body.text}",
                              bind(name, body)), name)

    def local_function(self, depth: int) -> Statement:
        name = self.name()
        if self.dice.chance(0.5):
            return self.definition(name, depth - 1)
        parameters = [Parameter(self.name(), held) for held in self.some_types(0, 2)]
        result = self.any_type()
        if self.dice.chance(0.4):  # so that it can be passed on
            parameters, result = [Parameter(self.name(), INT)], INT
        value = self.lambda_of(parameters, result, depth)
        self.visible.functions.append(Function(name, parameters, result))
        return Statement(Code(f"var {name} = {value.text}", bind(name, value)), name)

    def lone_call(self, depth: int) -> Code | None:
        known = self.visible.functions
        return self.call_of(self.dice.choice(known), depth) if known else None

    def assignment(self, depth: int) -> Code | None:
        assigned = self.any_type()
        place = self.place(assigned, depth, to_write=True)
        return place and store(place, self.expression(assigned, depth + 1))

    def update(self, depth: int) -> Code | None:
        """The place is read before the right side runs."""
        updated = self.any_type()
        fitting = [known for known in GIVING[updated]
                   if known.template in COMPOUND and known.operands[0] == updated]
        place = self.place(updated, depth, to_write=True)
        if not fitting or not place:
            return None
        chosen = self.dice.choice(fitting)
        value, locate = self.expression(chosen.operands[1], depth + 1), place.run

        def run(frame: Frame) -> None:
            target = locate(frame)
            target.set(perform(chosen, frame, target.get(), value.run(frame)))

        return Code(f"{place.text} {chosen.template[4]}= {value.text}", run)

    def swizzle_assignment(self, depth: int) -> Code | None:
        whole = self.dice.choice([known for known in self.types if known.kind == "vector"])
        place = self.place(whole, depth, to_write=True)
        if not place:
            return None
        order = self.dice.sample(range(len(whole.parts)), len(whole.parts))
        locate_whole = place.run

        def locate(frame: Frame) -> Reference:
            target = locate_whole(frame)
            parts = [part_of(target, index) for index in order]

            def store(values: Value) -> None:
                for part, value in zip(parts, values):
                    part.set(value)

            return Reference(lambda: tuple(part.get() for part in parts), store)

        letters = "".join("xyzw"[index] for index in order)
        itself = Code(place.text, lambda frame: locate_whole(frame).get())
        value = itself if self.dice.chance(0.4) else self.expression(whole, depth + 1)
        return store(Code(f"{place.text}.{letters}", locate), value)

    def jump(self, depth: int) -> Code | None:
        returns = self.visible.returns
        words = ["break", "continue"] * self.visible.in_loop + ["return"] * bool(returns)
        if not words:
            return None
        word, test = self.dice.choice(words), self.expression(BOOL, 1)
        value = self.expression(returns, depth) if returns and word == "return" else NOTHING.code

        def run(frame: Frame) -> None:
            if test.run(frame):
                raise Jump(word, value.run(frame))

        return Code(f"if ({test.text}) {word} {value.text}".rstrip(), run)

    def branch(self, depth: int) -> Code:
        test, then = self.expression(BOOL, depth + 1), self.body(depth)
        otherwise = self.body(depth) if self.dice.chance(0.4) else NOTHING.code
        ending = f" else {otherwise.text}" if otherwise.text else ""
        return Code(f"if ({test.text}) {then.text}{ending}",
                    lambda frame: (then if test.run(frame) else otherwise).run(frame))

    def loop_header(self, wanted: Type, depth: int) -> Code:
        """No `break` stands here, where it would be unclear which loop it leaves."""
        with self.nested() as visible:
            visible.in_loop = False
            return self.expression(wanted, depth)

    def count_loop(self, depth: int) -> Code:
        name, first, last = self.name(), self.dice.randint(-1, 1), self.loop_header(INT, depth)
        body = self.body(depth, Variable(name, INT), loops=True)

        def run(frame: Frame) -> None:
            count_through(name, range(first, last.run(frame) % 4 + 1), body, frame)

        return Code(f"for ({name} in {first}..{last.text} % 4 + 1) {body.text}", run)

    def while_loop(self, depth: int) -> Code:
        fuel, test = self.name(), self.loop_header(BOOL, depth + 1)
        body = self.body(depth, Variable(fuel, INT), loops=True)

        def run(frame: Frame) -> None:
            for left in 2, 1, 0:
                frame.variables[fuel] = cell(left)
                if not test.run(frame) or not goes_on(body, frame):
                    break

        loop = f"while (({fuel} -= 1; {fuel} >= 0) && {test.text}) {body.text};"
        return Code(block([f"var {fuel} = 3;", loop]), run)

    def element_loop(self, depth: int) -> Code | None:
        arrays = [variable for variable in self.visible.variables if variable.length]
        if not arrays:
            return None
        array, name = self.dice.choice(arrays), self.name()
        body = self.body(depth, Variable(name, array.type, array.writable), loops=True)

        def run(frame: Frame) -> None:
            for index in range(array.length):
                frame.variables[name] = element_of(frame.variables[array.name].get(), index)
                if not goes_on(body, frame):
                    break

        return Code(f"for ({name} in {array.name}) {body.text}", run)

    def index_loop(self, depth: int) -> Code:
        """The kind of loop whose bounds checks the compiler settles before it starts."""
        array = self.dice.choice([known for known in self.visible.variables if known.length][-2:])
        name = self.name()
        with self.nested(Variable(name, INT)) as visible:
            visible.counters += ((name, array.length),)
            body = self.body(depth, array, array, loops=True)

        def run(frame: Frame) -> None:
            count_through(name, range(array.length), body, frame)

        end = self.dice.choice([f"count({array.name})", str(array.length)])
        return Code(f"for ({name} in 0..{end}) {body.text}", run)
