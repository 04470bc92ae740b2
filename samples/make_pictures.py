#!/usr/bin/python3
"""Draws the pictures of samples/README.md and lang-spec/tutorial.md again, or only those named.

Run it after a build. Each picture is drawn large and then shrunk, which smooths its edges.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

SAMPLES = Path(__file__).resolve().parent
MANUAL = SAMPLES.parent / "lang-spec"
SSC = Path(os.environ.get("SSC_BUILD", SAMPLES.parent / "build")).resolve() / "ssc"

# What each sample needs to reach a moment worth showing.
OPTIONS = {
    "bunnymark": ["--frames", "90", "1500"],
    "fire": ["--frames", "150"],
    "go": ["--frames", "29", "--input", str(SAMPLES / "go" / "opening.txt")],
    "raymarch": ["--time", "2500"],
    "sprites": ["--frames", "60"],
}

Job = tuple[Path, Path]


def gallery() -> Iterator[Job]:
    page = (SAMPLES / "README.md").read_text(encoding="utf-8")
    for picture, source in re.findall(r"\[!\[[^]]*\]\((\S+?)\)\]\((\S+?)\)", page):
        yield SAMPLES / source, SAMPLES / picture


def tutorial(scratch: Path) -> Iterator[Job]:
    """Each program that a picture follows."""
    page = (MANUAL / "tutorial.md").read_text(encoding="utf-8")
    for program, picture in re.findall(r"```ssc\n((?:(?!```).)*)```\n\n!\[[^]]*\]\((\S+?)\)",
                                       page, re.DOTALL):
        source = scratch / f"{Path(picture).stem}.ssc"
        source.write_text(program, encoding="utf-8")
        yield source, MANUAL / picture


def draw(source: Path, picture: Path, scratch: Path) -> None:
    large = scratch / "large.png"
    subprocess.run([str(SSC), "run", str(source), "--headless", "--size", "960x540",
                    "--frames", "1", "--screenshot", str(large), *OPTIONS.get(picture.stem, [])],
                   check=True, stdout=subprocess.DEVNULL)
    picture.parent.mkdir(exist_ok=True)
    with Image.open(large) as drawn:
        small = drawn.convert("RGB").resize((400, 225), Image.Resampling.LANCZOS)
    small.save(picture, quality=88, subsampling=0, optimize=True)


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        jobs = [*gallery(), *tutorial(Path(folder))]
        if unknown := set(names) - {picture.stem for _, picture in jobs}:
            sys.exit(f"no picture is named {', '.join(sorted(unknown))}")
        for source, picture in jobs:
            if not names or picture.stem in names:
                draw(source, picture, Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
