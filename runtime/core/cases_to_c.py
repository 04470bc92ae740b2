"""Writes the simple mappings between cases as C, from Python's copy of the Unicode database.

Usage: cases_to_c.py OUT.h
"""

import sys
import unicodedata
from collections.abc import Callable
from pathlib import Path


def upper(letter: str) -> str:
    """Python gives the full mapping. Where that is longer, the simple one is the title case."""
    return next(each for each in (letter.upper(), letter.title(), letter) if len(each) == 1)


def lower(letter: str) -> str:
    return letter.lower()[0]


def table(name: str, change: Callable[[str], str]) -> str:
    runs: list[tuple[int, int, int, int]] = []
    for code in range(0x20000):
        shift = ord(change(chr(code))) - code
        first, last, step, last_shift = runs[-1] if runs else (0, 0, 1, 0)
        if shift and shift == last_shift and code - last in ((1, 2) if first == last else (step,)):
            runs[-1] = (first, code, code - last, shift)
        elif shift:
            runs.append((code, code, 1, shift))
    rows = ",\n".join("{%#x, %#x, %d, %d}" % run for run in runs)
    return f"static const Run {name}[] = {{{rows}}};\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(f"// Generated from Unicode {unicodedata.unidata_version}.\n"
                                 + table("to_upper", upper) + table("to_lower", lower))
