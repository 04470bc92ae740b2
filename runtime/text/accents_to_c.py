"""Writes what text needs to know of accents as C, from Python's copy of the Unicode database.

Usage: accents_to_c.py OUT.h
"""

import sys
import unicodedata
from pathlib import Path

# Canonical combining classes.
SIDES = {230: "ACCENT_ABOVE", 220: "ACCENT_BELOW"}

TEMPLATE = """\
// Generated from Unicode {version}. Both tables are sorted.
static const Pair pairs[] = {{{pairs}}};
static const Accent accents[] = {{{accents}}};
"""


def pairs(characters: list[str]) -> set[tuple[str, str, str]]:
    """Each letter and accent that make one character, whichever of its accents comes last."""
    found = set()
    for whole in filter(unicodedata.decomposition, characters):
        parts = unicodedata.normalize("NFD", whole)
        for i in range(1, len(parts)):
            letter = unicodedata.normalize("NFC", parts[:i] + parts[i + 1:])
            if len(letter) == 1 and unicodedata.normalize("NFC", letter + parts[i]) == whole:
                found.add((letter, parts[i], whole))
    return found


def main(output: Path) -> None:
    characters = [chr(code) for code in range(0x20000)]
    output.write_text(TEMPLATE.format(
        version=unicodedata.unidata_version,
        pairs=",\n".join("{" + ", ".join(hex(ord(each)) for each in pair) + "}"
                         for pair in sorted(pairs(characters))),
        accents=",\n".join(f"{{{ord(each):#x}, {SIDES[unicodedata.combining(each)]}}}"
                           for each in characters if unicodedata.combining(each) in SIDES),
    ), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
