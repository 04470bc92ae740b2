"""The ways in which a statement of the `changes` family is reached: in place, or through a def, an
inner function, a quote or a closure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from generator.dice import Dice
from generator.expressions import invoke, texts
from generator.holders import ARRAY, COUNTER, NUMBER, Numbers, Variable
from generator.model import Code, Frame, cell
from generator.scope import reader_of
from generator.statements import Statement, bind, closure, sequence


@dataclass
class Context(Numbers):
    """A fault shows only if what is written is also read. So every write is to the scene's subject,
    and what is watched is the subject or a copy of it."""

    aliases: Sequence[Variable] = ()  # the subject's names here
    indices: str = ""  # an array of indices that takes the subject's place
    interrupts: bool = False  # a change comes between the bind and the draw
    fills_batch: bool = False  # the loop is long, and its draws should have many values
    jumps: Sequence[str] = ()
    depth: int = 4  # how many more loops and calls may nest

    def nested(self, counter: str = "") -> "Context":
        return replace(self, variables=[*self.variables], depth=self.depth - 1,
                       counters=[*self.counters, counter] if counter else self.counters)

    def watch(self, variable: Variable) -> None:
        self.variables.append(variable)
        self.watched = variable

    def subject(self) -> Variable:
        return self.dice.choice(self.aliases)


Maker = Callable[[Context], Code]


def by_value(value: Code) -> Code:
    return Code(value.text, lambda frame: cell(value.run(frame)))


def call(name: str, arguments: Sequence[Code]) -> Code:
    return Code(f"{name}({', '.join(texts(arguments))})",
                lambda frame: invoke(name, arguments, frame))


class Routes:
    def __init__(self, dice: Dice, seed: int, has_function_values: bool) -> None:
        self.dice, self.seed, self.has_function_values = dice, seed, has_function_values
        self.globals = Frame()
        self.declarations: list[tuple[str, str]] = []
        self.names = 0

    def with_locals(self, make: Maker, at: Context) -> Code:
        raise NotImplementedError

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}_{self.seed}"

    def add_global(self, stem: str, value: Code) -> str:
        name = self.name(stem)
        self.declarations.append((name, f"var {name} = {value.text};"))
        bind(name, value)(self.globals)
        return name

    def routed(self, make: Maker, at: Context, in_place: float = 0.5) -> Code:
        if at.depth <= 0 or self.dice.chance(in_place):
            return make(at)
        sees_subject = bool(self.outside(at).aliases)
        routes: list[tuple[float, Callable[[Maker, Context], Code]]] = [
            (3, self.procedure), (1, self.inner_function),
            (1.5 * (self.has_function_values and sees_subject), self.two_closures)]
        return self.dice.weighted(routes)(make, at)

    def outside(self, at: Context) -> Context:
        """What a def at the top level can see of `at`."""
        def shared(variables: Sequence[Variable]) -> list[Variable]:
            return [variable for variable in variables if variable.name in self.globals.variables]

        aliases = shared(at.aliases)
        return replace(at, variables=shared(at.variables), aliases=aliases, counters=(),
                       watched=aliases[0] if aliases else None, jumps=["return"])

    def procedure(self, make: Maker, at: Context) -> Code:
        name, counter = self.name("act"), self.name("at")
        inside = self.outside(at).nested(counter)
        passed = {Variable(counter, COUNTER): by_value(at.counter())}
        if not inside.aliases or self.dice.chance(0.6 if at.subject().holder == ARRAY else 0.3):
            passed |= self.lend(at, inside)
        if self.dice.chance(0.3 if at.watched in at.aliases else 0.9):
            holder = self.dice.choice([NUMBER, at.subject().holder])
            inside.watch(given := Variable(self.name("given"), holder))
            passed[given] = by_value(at.value(holder, self.dice.randrange(2)))
        body = self.with_locals(make, inside)
        listed = ", ".join(f"{own}: {'inout ' * is_lent}{holder.type}"
                           for own, holder, is_lent in passed)
        readers = "".join(f"{reader_of(own)}; " for own, holder, is_lent in passed
                          if holder not in (COUNTER, NUMBER, ARRAY) and not is_lent)
        self.declarations.append((name, f"def {name}({listed}): Void = ({readers}{body.text});"))
        names = [parameter.name for parameter in passed]
        self.globals.variables[name] = cell(closure(names, body, self.globals))
        return call(name, [*passed.values()])

    def lend(self, at: Context, inside: Context) -> dict[Variable, Code]:
        """The whole subject, or only its number."""
        subject, is_whole = at.subject(), self.dice.chance(0.5)
        lent = Variable(self.name("lent"), subject.holder if is_whole else NUMBER, is_lent=True)
        inside.aliases = [*inside.aliases, lent]
        inside.variables.append(lent)
        inside.watched = inside.subject()
        return {lent: subject.whole() if is_whole else subject.place()}

    def inner_function(self, make: Maker, at: Context) -> Code:
        name, body = self.name("inner"), self.with_locals(make, replace(at.nested(), jumps=()))
        forms = ["(def {0}() {1}; {0}())", "(var {0} = fun () -> {1}; {0}())", "!< {1} >"]
        if self.has_function_values:
            forms += ["call(fun () -> {1})", "(var {0} = fun () -> {1}; call({0}))"] * 2
        return body._replace(text=self.dice.choice(forms).format(name, body.text))

    def two_closures(self, make: Maker, at: Context) -> Code:
        """They share their code, but each has a variable of its own."""
        maker, counter, own = self.name("make"), self.name("at"), Variable(self.name("own"), NUMBER)
        inside = self.outside(at).nested(counter)
        inside.watch(own)
        body = self.with_locals(make, inside)
        self.declarations.append((maker, f"def {maker}({own.name}: Float): Int -> Void = "
                                         f"fun ({counter}: Int) -> {body.text};"))

        def instance(start: int) -> Code:
            outer = Frame({**self.globals.variables, own.name: cell(start)})
            return Code(f"{maker}({start})", lambda frame: closure([counter], body, outer))

        names = [self.add_global("closure", instance(start)) for start in (3, 12)]
        return sequence([Statement(call(name, [by_value(at.counter())])) for name in names])
