"""What a row of the benchmark is, and how one is measured.

A topic is a module with `rows() -> Iterator[Row]`. A row's sides are prepared only if it is chosen.
Their results are compared first; then they take turns, so that a change in the machine's load falls
on all of them.
"""

import enum
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness import PIXEL_SHARE, differing_share, load_picture

DRAWN_SHARE = 0.03  # rounding alone changes nearly 2% of a million cubes


class Absent(Exception):
    """A peer is not on this machine. The row goes on without it."""


class Failure(Exception):
    """A side did not build or run, or the sides disagree. The row has no figures."""


class Tier(enum.IntEnum):
    QUICK = 0
    DEFAULT = 1
    ALL = 2


@dataclass
class Side:
    measure: Callable[[], float]  # one sample; less is better
    result: Callable[[], Path | str] | None = None  # a picture or a text that all sides must share


@dataclass
class Target:
    """The first side is at most `limit` times the best of `peers`, or `limit` if there are none."""

    limit: float
    peers: tuple[str, ...] = ()


def faster(factor: float, peer: str) -> Target:
    return Target(1 / factor, (peer,))


def within(factor: float, *peers: str) -> Target:
    return Target(factor, peers)


def at_most(limit: float) -> Target:
    return Target(limit)


@dataclass
class Row:
    name: str  # such as "host cost/sliding cubes/27,000"; filters match it
    sides: Mapping[str, Callable[[], Side]]  # SSC's comes first
    targets: Sequence[Target] = ()
    unit: str = "ms"
    tier: Tier = Tier.DEFAULT
    most_rounds: int = 99


@dataclass
class Outcome:
    row: Row
    samples: dict[str, list[float]] = field(default_factory=dict)
    absent: dict[str, str] = field(default_factory=dict)
    failure: str = ""

    def median(self, side: str) -> float:
        return statistics.median(self.samples[side])


def check_picture(name: str, picture: Path, expected: Path) -> None:
    """The tolerance is also a share of what was drawn, or ten sprites would agree with none."""
    brightness = load_picture(expected).convert("L").histogram()
    drawn = 1 - brightness[0] / sum(brightness)
    if drawn == 0:
        raise Failure(f"{expected} is black")
    differing = differing_share(picture, expected) / drawn
    if differing > DRAWN_SHARE or differing * drawn > PIXEL_SHARE:
        raise Failure(f"{name}'s {picture} differs from {expected} in {differing:.1%} of the area")


def check_agreement(sides: Mapping[str, Side]) -> None:
    results = [(name, side.result()) for name, side in sides.items() if side.result]
    for name, result in results[1:]:
        expected = results[0][1]
        if isinstance(result, Path) and isinstance(expected, Path):
            check_picture(name, result, expected)
        elif result != expected:
            raise Failure(f"{name} gives {result!r}, not {expected!r}")


def prepare(outcome: Outcome) -> dict[str, Side]:
    sides = {}
    for name, make in outcome.row.sides.items():
        try:
            sides[name] = make()
        except Absent as reason:
            outcome.absent[name] = str(reason)
            if not sides:
                break
    return sides


def measure(row: Row, rounds: int) -> Outcome:
    """With no rounds, this only builds the sides and compares their results."""
    outcome = Outcome(row)
    try:
        sides = prepare(outcome)
        check_agreement(sides)
        for _ in range(min(rounds, row.most_rounds)):
            for name, side in sides.items():
                outcome.samples.setdefault(name, []).append(side.measure())
    except Failure as failure:
        outcome.failure = str(failure)
    return outcome
