"""What generated code may name at one point of a program."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from generator.dice import Dice
from generator.model import (BOOL, FLOAT, INT, Type, declaration, matrix, option, tuple_of, vector)

# Fine names in SSC that C, GLSL or the emitters have uses for.
AWKWARD_NAMES = ["input", "output", "half", "sample", "uniform", "main", "double", "y1", "a__b",
                 "gl_x", "out", "flat", "static", "errno", "ssc", "ssc_main", "NULL", "t1", "ok?",
                 "captures", "result", "_Bool", "unix", "active", "int32_t"]


class Variable(NamedTuple):
    name: str
    type: Type  # of an element, if this is an array
    writable: bool = False
    length: int = 0  # if this is an array


class Parameter(NamedTuple):
    name: str
    type: Type
    inout: bool = False


class Function(NamedTuple):
    name: str
    parameters: Sequence[Parameter]
    result: Type
    takes_function: bool = False  # after the parameters comes one of type Int -> Int


@dataclass
class Visible:
    variables: list[Variable] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    counters: tuple[tuple[str, int], ...] = ()  # of loops from 0, each with its end
    in_loop: bool = False
    returns: Type | None = None


class Scope:
    def __init__(self, dice: Dice, suffix: str) -> None:
        self.dice, self.suffix = dice, suffix
        self.visible = Visible()
        self.types = [INT] * 5 + [FLOAT] * 2 + [BOOL] * 2
        self.declarations: list[tuple[str, str]] = []
        self.names = 0
        self.awkward = dice.sample(AWKWARD_NAMES, 3)
        size = dice.randint(2, 4)
        self.types += [vector(FLOAT, size), vector(INT, dice.randint(2, 4))]
        self.types += [matrix(size)] if dice.chance(0.3) else []
        for _ in range(dice.randint(1, 3)):
            self.types += [self.new_type()] * 2

    def name(self) -> str:
        self.names += 1
        return self.awkward.pop() if self.awkward and self.dice.chance(0.2) else f"v{self.names}"

    def global_name(self, stem: str) -> str:
        """One that no other program in the same file has."""
        self.names += 1
        return f"{stem}{self.names}_{self.suffix}"

    def any_type(self) -> Type:
        return self.dice.choice(self.types)

    def some_types(self, least: int, most: int) -> tuple[Type, ...]:
        small = [known for known in self.types if slots(known) <= 4]
        return tuple(self.dice.choices(small, k=self.dice.randint(least, most)))

    def new_type(self) -> Type:
        kind = self.dice.choice(["tuple", "record", "record", "enum", "enum", "option"])
        if kind == "tuple":
            return tuple_of(self.some_types(2, 3))
        if kind == "option":
            return option(self.some_types(1, 1)[0])
        if kind == "record":
            made = Type(kind, self.global_name("Record"), self.some_types(1, 3))
        else:
            variants = [(self.global_name("Variant"), self.some_types(0, 2))
                        for _ in range(self.dice.randint(2, 3))]
            made = Type(kind, self.global_name("Enum"), variants=tuple(variants))
        self.declarations.append(("", declaration(made)))
        return made

    @contextlib.contextmanager
    def nested(self, *variables: Variable) -> Iterator[Visible]:
        outer = self.visible
        self.visible = replace(outer, variables=[*outer.variables, *variables],
                               functions=[*outer.functions])
        yield self.visible
        self.visible = outer


def slots(measured: Type) -> int:
    """How many attributes or varyings a value may need."""
    if measured.kind in ("scalar", "vector"):
        return 1
    parts = [*measured.parts, *(part for _, types in measured.variants for part in types)]
    return bool(measured.variants) + sum(map(slots, parts))


def mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?![\w?])", text) is not None


def reader_of(name: str) -> str:
    """A function that is never called, so that no write to a copy is refused as lost."""
    return f"def read_{name}() {name}"


def needed(declarations: Sequence[tuple[str, str]], user: str) -> list[str]:
    """Leaves out each named declaration that nothing after it mentions."""
    kept: list[str] = []
    for name, text in reversed(declarations):
        if not name or mentions(user, name):
            kept.insert(0, text)
            user += "\n" + text
    return kept
