"""Seeded choices, and the pruning that shrinks a failing program.

Every part of a program is generated whether it is pruned or not, and is only then replaced. So
pruning one part changes no other, and the program stays well typed.
"""

import random
from collections.abc import Callable, Sequence, Set
from typing import TypeVar

T = TypeVar("T")


class Dice(random.Random):
    def __init__(self, seed: int | str, pruned: Set[int] = frozenset()) -> None:
        super().__init__(seed)
        self.pruned = pruned
        self.parts = 0

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, options: Sequence[tuple[float, T]]) -> T:
        return self.choices([item for _, item in options], [weight for weight, _ in options])[0]

    def part(self, make: Callable[[], T], replace: Callable[["Dice"], T]) -> T:
        """Parts are numbered outermost first."""
        number = self.parts
        self.parts += 1
        made = make()
        return replace(Dice(number)) if number in self.pruned else made


def block(statements: Sequence[str]) -> str:
    """Brackets and indents statements, each of which brings its own `;` if it has one."""
    lines = [line for statement in statements for line in statement.splitlines()]
    return "(\n" + "".join(f"  {line}\n" for line in lines) + ")" if lines else "()"
