"""Small programs in which a few numbers change among binds and draws: at every moment, and by every
route. The generator works out what each draw must see.

They test what the optimizer skips: steady and derived values, and whatever a run of draws takes to
be unchanging. So they write seldom, and half of them run in setup, where even a loop leaves a
variable steady.
"""

from collections.abc import Set
from dataclasses import replace

from generator import points, writes
from generator.case import Case, Family
from generator.dice import Dice
from generator.holders import ARRAY, HOLDERS, MATRIX, NUMBER, Variable, constant, held_in
from generator.model import Code, Frame, Jump, cell, named
from generator.reals import Real, Unstable
from generator.routes import Context, Maker, Routes
from generator.scope import needed, reader_of
from generator.statements import NOTHING, Statement, bind, count_through, goes_on, sequence

PACK = 8
FRAMES = 2
SCENES = 3  # and one for each camera variable

PREAMBLE = points.PREAMBLE + """\
type Box = { tag: Int, size: Vec2 };
def raise(number: inout Float) number += 1;
def call(action: -> Void) action();
def each(n: Int, action: Int -> Void) (for (i in 0..n) action(i););
"""


def may_use(seed: int, shared: str) -> bool:
    """The compiler keeps one set of facts for `view`, one for `projection` and one for all function
    values. So that no program masks another, each goes to just one program of an executable."""
    return Dice(f"{shared} {seed // PACK}").randrange(PACK) == seed % PACK


class ChangeProgram(Routes):
    def __init__(self, seed: int, pruned: Set[int]) -> None:
        super().__init__(Dice(f"changes {seed}", pruned), seed, may_use(seed, "function values"))
        self.globals.variables.update(frame=cell(0), row=cell(None))
        self.textures: dict[Variable, str] = {}  # by the array that each shows
        self.subjects = [self.add_holder() for _ in range(SCENES)]
        for camera in "view", "projection":
            if may_use(seed, camera):
                self.declarations.append(("", f"{camera} = mat4(2);"))
                self.globals.variables[camera] = cell(2)
                self.subjects.append(Variable(camera, MATRIX))

    def add_holder(self) -> Variable:
        holder = self.dice.choice(HOLDERS)
        name = self.add_global("global", held_in(holder, constant(self.dice.randrange(6))))
        if holder == ARRAY:
            self.textures[Variable(name, holder)] = self.add_global(
                "picture", named(name, f"texture({name}, 2, 1)"))
        return Variable(name, holder)

    def getter(self, at: Context) -> Code:
        """A shader's call reads the variables as the bind took them, so it runs in that frame."""
        name, number = self.name("get"), at.number(1)
        self.declarations.append((name, f"def {name}(): Float = {number.text};"))
        return number._replace(text=f"{name}()")

    def write(self, at: Context) -> Code:
        if at.indices:
            return writes.indices_write(at)
        shown = [self.textures[alias] for alias in at.aliases if alias in self.textures]
        if shown and self.dice.chance(0.5):
            last_name = replace(at, aliases=at.aliases[-1:])
            return sequence([Statement(writes.readback(shown[0])),
                             Statement(writes.write(last_name))])
        return writes.write(at)

    def jump(self, at: Context) -> Code:
        if not at.jumps or not at.counters:
            return NOTHING.code
        word = self.dice.choice(at.jumps)

        def run(frame: Frame) -> None:
            raise Jump(word)

        return self.sometimes(Code(word, run), at)

    def sometimes(self, code: Code, at: Context, often: bool = False) -> Code:
        """In one round of four, or in the other three."""
        if not at.counters:
            return code
        counter, chosen = at.counter(), self.dice.choice([0, 1, 2, 3, 3])
        return Code(f"if ({counter.text} % 4 {'!=' if often else '=='} {chosen}) ({code.text};)",
                    lambda frame: (counter.run(frame) % 4 == chosen) != often and code.run(frame))

    def change(self, at: Context) -> Code:
        write = self.routed(self.write, at, in_place=0.4)
        return self.sometimes(write, at) if self.dice.chance(0.9) else write

    def local(self, at: Context, through_def: float = 0.1) -> Statement:
        """A copy of what is watched, which is watched from here on."""
        holder = self.dice.choice([NUMBER, (at.watched or at.subject()).holder])
        name, value = self.name("local"), at.value(holder, self.dice.randrange(2))
        at.watch(Variable(name, holder))
        text = f"var {name} = {value.text}"
        if self.dice.chance(through_def):
            text = f"var in_{name} = {value.text}; def from_{name}() array(in_{name})[0]; " \
                f"var {name} = from_{name}()"
        text += f"; {reader_of(name)}" if holder not in (NUMBER, ARRAY) else ""
        return Statement(Code(text, bind(name, value)), name if self.dice.chance(0.2) else "")

    def locals(self, at: Context) -> list[Statement]:
        return [self.local(at) for _ in range(self.dice.choice([0, 0, 0, 0, 1, 1, 2]))]

    def statement(self, make: Maker, at: Context) -> Statement:
        return Statement(self.dice.part(lambda: make(at), lambda dice: NOTHING.code))

    def asides(self, at: Context) -> list[Statement]:
        """Mostly none, since one change would hide another."""
        make = self.dice.choice([self.change, self.jump, self.jump])
        return [self.statement(make, at)] if self.dice.chance(0.1) else []

    def with_locals(self, make: Maker, at: Context) -> Code:
        made = self.locals(at)
        if made and self.dice.chance(0.2):
            made.append(self.statement(self.change, at))
        return sequence([*made, Statement(make(at))])

    def shader(self, at: Context) -> Code:
        return points.shader(at, self.textures, at.fills_batch or self.dice.chance(0.02))

    def bind_and_draw(self, outer: Context) -> Code:
        """In some, only the draw's arguments show the subject."""
        at, is_blind = replace(outer, variables=[*outer.variables]), self.dice.chance(0.25)
        made = [Statement(self.shader(replace(at, watched=None, variables=[])) if is_blind
                          else self.routed(self.shader, at, in_place=0.7))]
        made += [self.local(at, through_def=0.5)] if self.dice.chance(0.2) else []
        made += [self.statement(self.change, at)] if at.interrupts else []
        draw = points.dependent_draw if is_blind else points.fixed_draw
        return sequence([*made, Statement(points.indexed_draw(at, at.indices) if at.indices
                                          else draw(at))])

    def round(self, at: Context) -> Code:
        """One change, before the draws, among them or after them."""
        moment = self.dice.choice(["before", "before", "among", "after"])
        made = [*self.locals(at), *self.asides(at)]
        if moment == "before":
            made += [self.local(at)] if self.dice.chance(0.4) else []
            made.append(self.statement(self.change, at))
        nests = at.depth > 1 and self.dice.chance(0.1)
        drawing = self.routed(self.loop if nests else self.bind_and_draw,
                              replace(at, interrupts=moment == "among"), in_place=0.6)
        if self.dice.chance(0.15):
            drawing = self.sometimes(drawing, at, often=True)
        made += [Statement(drawing), *self.asides(at)]
        return sequence(made + ([self.statement(self.change, at)] if moment == "after" else []))

    def loop(self, outer: Context) -> Code:
        """48 rounds outlast the batcher's patience with a steady value that has varied, and 1,200
        fill a batch."""
        is_outermost = "break" not in outer.jumps and outer.depth > 2
        counter, rounds = self.name("i"), self.dice.weighted(
            [(4, 5), (12, 8), (3 * is_outermost, 48), (0.3 * is_outermost, 1200)])
        at = replace(outer.nested(counter), jumps=[*outer.jumps, "break", "continue"])
        at.watched = at.subject() if self.dice.chance(0.85) else at.watched
        if rounds > 8:
            at = replace(at, fills_batch=rounds > 1000, depth=1)
        if self.has_function_values and self.dice.chance(0.25):
            body = self.round(replace(at, jumps=()))
            header = f"each({rounds}, fun ({counter}: Int) -> {body.text})"
        elif rounds < 10 and self.dice.chance(0.25):
            return self.element_loop(at, rounds)
        else:
            body = self.round(at)
            header = self.dice.choice([f"for ({counter} in 0..{rounds}) {body.text}"] * 3 + [
                f"(var left = {rounds}; while (left > 0) "
                f"(var {counter} = {rounds} - left; left -= 1; {body.text}))"])
        return Code(header, lambda frame: count_through(counter, range(rounds), body, frame))

    def element_loop(self, at: Context, rounds: int) -> Code:
        item, counter = Variable(self.name("item"), NUMBER), at.counters[-1]
        at.variables.append(item)
        body = self.round(at)

        def run(frame: Frame) -> None:
            for number in range(rounds):
                frame.variables.update({item.name: cell(number), counter: cell(number)})
                if not goes_on(body, frame):
                    break

        listed = ", ".join(f"{number}.0" for number in range(rounds))
        return Code(f"for ({item.name} in array({listed})) "
                    f"(var {counter} = int({item.name}); {body.text})", run)

    def scene(self, subject: Variable) -> Code:
        at = Context(self.dice, [subject], others=[named("frame", "float(frame_count())")],
                     watched=subject, aliases=[subject])
        if self.dice.chance(0.1):
            at.indices = self.add_global("indices", Code("array(1)", lambda frame: [1]))
        at.readers[subject] = [self.getter(at)]
        made = []
        if self.dice.chance(0.15):  # a local variable is the subject instead
            made.append(self.local(at))
            at.aliases = at.variables[-1:]
        if self.dice.chance(0.9):
            made.append(self.statement(lambda at: self.routed(self.loop, at), at))
        else:  # outside a loop, a change leaves its variable steady even in a frame
            made.append(self.statement(self.repeated, at))
        if self.dice.chance(0.3):
            made.append(self.statement(points.fixed_draw, at))
        return sequence(made)

    def repeated(self, at: Context) -> Code:
        """Three draws are enough to open a batch and use it."""
        drawing = Statement(self.procedure(self.bind_and_draw, at))
        return sequence([drawing, drawing, drawing, self.statement(self.change, at)] * 2)

    def play(self) -> Code:
        return sequence([Statement(self.scene(subject)) for subject in self.subjects])

    def expect(self, play: Code, labels: list[str]) -> dict[str, list[Real]]:
        expected = {}
        for number, label in enumerate(labels):
            row = points.Row()
            self.globals.variables["row"].set(row)
            self.globals.variables["frame"].set(number)
            try:
                play.run(Frame({**self.globals.variables}))
            except Unstable:
                return {}
            expected[label] = [Real(total, 0.25) for total in row.sums]
        return expected

    def case(self) -> Case:
        in_setup, play = self.dice.chance(0.5), self.play()
        label = '"setup"' if in_setup else '"frame" + str(frame_count())'
        text = f"begin();\n{play.text};\nreport({self.seed}, {label});"
        used = needed(self.declarations, text)
        labels = ["setup"] if in_setup else [f"frame{number}" for number in range(FRAMES)]
        return Case(self.seed, [*used, text] if in_setup else used, "" if in_setup else text,
                    self.dice.parts, self.expect(play, labels))


CHANGES = Family("changes", PREAMBLE, FRAMES,
                 lambda seed, pruned: ChangeProgram(seed, pruned).case(),
                 has_oracle=True, pack=PACK)
