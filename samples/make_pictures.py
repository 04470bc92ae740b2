#!/usr/bin/python3
"""Draws the pictures of README.md, samples/README.md and the tutorial again, or those named.

Run it after a build. Each picture is drawn large and then shrunk, which smooths its edges.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

SAMPLES = Path(__file__).resolve().parent
ROOT = SAMPLES.parent
SSC = Path(os.environ.get("SSC_BUILD", ROOT / "build")).resolve() / "ssc"

# What each sample needs to reach a moment worth showing.
OPTIONS = {
    "bunnymark": ["--frames", "90", "1500"],
    "fire": ["--frames", "150"],
    "flock": ["--frames", "400"],
    "go": ["--frames", "29", "--input", str(SAMPLES / "go" / "opening.txt")],
    "particles": ["--frames", "100"],
    "raymarch": ["--time", "2500"],
    "slime": ["--frames", "300"],
    "smoke": ["--frames", "240"],
    "sprites": ["--frames", "60"],
}

# A wider picture loses its top.
SIZES = {"wave": (640, 250)}

Job = tuple[Path, Path]


def gallery() -> Iterator[Job]:
    page = (SAMPLES / "README.md").read_text(encoding="utf-8")
    for picture, source in re.findall(r"\[!\[[^]]*\]\((\S+?)\)\]\((\S+?)\)", page):
        yield SAMPLES / source, SAMPLES / picture


def illustrated(page: Path, scratch: Path) -> Iterator[Job]:
    """Each program of a page that a picture follows."""
    for program, picture in re.findall(r"```ssc\n((?:(?!```).)*)```\n\n!\[[^]]*\]\((\S+?)\)",
                                       page.read_text(encoding="utf-8"), re.DOTALL):
        source = scratch / f"{Path(picture).stem}.ssc"
        source.write_text(program, encoding="utf-8")
        yield source, page.parent / picture


def run(source: Path, *options: str) -> str:
    return subprocess.run([str(SSC), "run", str(source), *options], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def as_on_a_terminal(text: str) -> Image.Image:
    screen = Image.new("RGB", (960, 540), "#15161a")
    ImageDraw.Draw(screen).text((40, 24), text, "#ddd", ImageFont.truetype("DejaVuSansMono", 28))
    return screen


def draw(source: Path, picture: Path, scratch: Path) -> None:
    large = scratch / "large.png"
    if "render <" in source.read_text(encoding="utf-8"):
        run(source, "--headless", "--size", "960x540", "--frames", "1", "--screenshot", str(large),
            *OPTIONS.get(picture.stem, []))
    else:
        as_on_a_terminal(run(source)).save(large)
    picture.parent.mkdir(exist_ok=True)
    with Image.open(large) as drawn:
        small = ImageOps.fit(drawn.convert("RGB"), SIZES.get(picture.stem, (400, 225)),
                             Image.Resampling.LANCZOS, centering=(0.5, 1))
    if picture.suffix == ".png":
        small.quantize().save(picture, optimize=True)
    else:
        small.save(picture, quality=88, subsampling=0, optimize=True)


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        jobs = [*gallery(), *illustrated(ROOT / "README.md", Path(folder)),
                *illustrated(ROOT / "lang-spec" / "tutorial.md", Path(folder))]
        if unknown := set(names) - {picture.stem for _, picture in jobs}:
            sys.exit(f"no picture is named {', '.join(sorted(unknown))}")
        for source, picture in jobs:
            if not names or picture.stem in names:
                draw(source, picture, Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
