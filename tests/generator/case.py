"""A generated program, and how many of them share one source file."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.dice import block
from generator.reals import Real

# A program prints lines of its seed, a label and numbers.
Printed = dict[str, list[float]]


@dataclass
class Case:
    """Its own names end in its seed. A declaration that several cases have is made once."""

    seed: int
    declarations: list[str]
    frame: str
    parts: int  # how many can be pruned
    expected: dict[str, list[Real]] = field(default_factory=dict)


class Family(NamedTuple):
    name: str
    preamble: str
    frames: int
    generate: Callable[[int, Set[int]], Case]
    has_oracle: bool  # otherwise -O0 says what is expected
    pack: int = 40  # executables hold the seeds from one multiple of this up to the next
    tolerance: float = 0.004  # against -O0, as a share of 1 plus the value
    needs_llvmpipe: bool = False  # softpipe computes as the host does, which hides a difference
    takes_turns: bool = False  # each case has its frames to itself
    prefers_softpipe: bool = False  # llvmpipe would spend ten times as long, compiling shaders
    computes: bool = False  # its passes run on the GPU, on the CPU and at -O0

    def frames_for(self, cases: Sequence[Case]) -> int:
        return self.frames * len(cases) if self.takes_turns else self.frames


def source(family: Family, cases: Sequence[Case]) -> str:
    declarations = "\n".join(dict.fromkeys(text for case in cases for text in case.declarations))
    frame = block([f"if (frame_count() // {family.frames} == {turn}) " * family.takes_turns
                   + case.frame for turn, case in enumerate(cases)])
    return f"{family.preamble}\n{declarations}\nrender < {frame} >\n"
