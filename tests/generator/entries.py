"""Random programs that change a map while one of its entries is in use: in `+=`, as an `inout`
argument, and in loops. The generator keeps a dictionary beside it.

No result depends on the order of a map's entries. A loop that removes must visit each entry that
stays exactly once, and see each under its own key.
"""

from collections.abc import Callable, Set

from generator.case import Case, Family
from generator.dice import Dice, block
from generator.reals import Real

KEYS = 12

PREAMBLE = """\
type Stock = { amount: Int, spare: Int2 = int2(0) };
def bump(n: inout Int, before: -> Void, after: -> Void) (before(); n += 1; after(); n += 10);
def bump_within(n: inout Int, before: -> Void, after: -> Void) =
  (before(); bump(n, after, fun () -> ()));
"""

# A type, and how the key with the number `#` is written.
KEY_TYPES = [("Int", "(# * 7)"), ("String", '("key" + str(#))'), ("(Int, Bool)", "(#, true)"),
             ("Int Array", "array(#, 1)"), ("Vec2", "vec2(#, 0.5)")]
# A type, how a value is made of the number `#`, and where that number is in it.
VALUE_TYPES = [("Int", "#", ""), ("Stock", "Stock(#)", ".amount"), ("Int3", "int3(#)", ".y"),
               ("(String, Int)", '("value", #)', ".1")]

Step = tuple[str, Callable[[dict[int, int]], object]]
NOTHING: Step = ("()", lambda model: None)


def together(steps: list[Step]) -> Step:
    return (block([text + ";" for text, _ in steps]),
            lambda model: [run(model) for _, run in steps])


class EntryProgram:
    """Each step is made against `keys`, the keys that are sure to be there when it runs."""

    def __init__(self, seed: int, pruned: Set[int]) -> None:
        self.dice = Dice(f"entries {seed}", pruned)
        self.key_type, self.key_form = self.dice.choice(KEY_TYPES)
        self.value_type, self.value_form, self.part = self.dice.choice(VALUE_TYPES)

    def key(self, number: object) -> str:
        return self.key_form.replace("#", str(number))

    def store(self, key: int) -> Step:
        amount = self.dice.randrange(100)
        return (f"m@[{self.key(key)}] = {self.value_form.replace('#', str(amount))}",
                lambda model: model.update({key: amount}))

    def removal(self, key: int) -> Step:
        return f"remove(m@, {self.key(key)})", lambda model: model.pop(key, None)

    def changes(self, keys: list[int], may_store: bool = True) -> Step:
        def change() -> Step:
            make = self.store if may_store and self.dice.chance(0.35) else self.removal
            return make(self.dice.choice(keys))

        return together([self.dice.part(change, lambda dice: NOTHING)
                         for _ in range(self.dice.randint(1, 4))])

    def held_entry(self) -> Step:
        key = self.dice.randrange(KEYS)
        others = [other for other in range(KEYS) if other != key]
        place = f"m@[{self.key(key)}]{self.part}"
        first, second = self.changes(others), self.changes(others)
        callee = self.dice.choice(["bump", "bump_within"])
        text, kept, added = self.dice.choice([
            (f"{place} += ({first[0]}; {second[0]}; 11)", 1, 11),
            (f"{place} = ({first[0]}; {second[0]}; 5)", 0, 5),
            (f"{callee}({place}, fun () -> {first[0]}, fun () -> {second[0]})", 1, 11)])
        held: Step = (text, lambda model: model.update({key: kept * model[key] + added}))
        return together([self.store(key), ("()", first[1]), ("()", second[1]), held])

    def loop(self) -> Step:
        """Entries pay as they leave. Its first round, whichever entry that has, removes others."""
        anchor, *rest = self.dice.sample(range(KEYS), KEYS)
        leaving, doomed = rest[:self.dice.randint(0, 6)], rest[6:]
        removals = self.changes(doomed, may_store=False)
        is_leaving = " || ".join(["false", *(f"key == {self.key(key)}" for key in leaving)])
        inner = self.dice.choice(["", "for ((other, _) in m@) if (other == key) break;",
                                  "for ((_, _) in m@) remove(m@, " + self.key(KEYS) + ");"])
        text = "(var is_first = true; for ((key, value) in m@) " + block([
            f"if (is_first) {removals[0]};", "is_first = false;", inner,
            f"if ({is_leaving}) (remove(m@, key); paid@ += value{self.part})",
            f"else if (has(m@, key)) value{self.part} += 100;"]) + ")"

        def run(model: dict[int, int]) -> None:
            removals[1](model)
            paid = model.pop(-1) + sum(model.pop(key, 0) for key in leaving)
            model.update({key: value + 100 for key, value in model.items()} | {-1: paid})

        return together([self.store(anchor), (text, run)])

    def case(self, seed: int) -> Case:
        start = [self.store(key) for key in self.dice.sample(range(KEYS), KEYS)]
        steps = [self.dice.part(self.dice.choice([self.held_entry, self.loop]),
                                lambda dice: NOTHING) for _ in range(self.dice.randint(1, 3))]
        text, run = together(start + steps)
        model = {-1: 0}  # what was paid stands beside the entries
        run(model)
        report = (f'print({seed}, "entries", paid@, join(generate({KEYS}, fun (i) -> str('
                  f'if (has(m@, {self.key("i")})) m@[{self.key("i")}]{self.part} else -1)), " "));')
        declarations = [f"var m@ = map{{{self.key_type}, {self.value_type}}}();", "var paid@ = 0;",
                        f"{text};", report]
        expected = [Real(model.get(key, -1)) for key in range(-1, KEYS)]
        return Case(seed, [line.replace("@", f"_{seed}") for line in declarations], "",
                    self.dice.parts, {"entries": expected})


ENTRIES = Family("entries", PREAMBLE, 1, lambda seed, pruned: EntryProgram(seed, pruned).case(seed),
                 has_oracle=True)
