"""The image files that every side of the mixed frames loads."""

import colorsys
import functools
from pathlib import Path

from PIL import Image, ImageDraw

from bench.programs import WORK, run, ssc_program

ICONS, SKINS = 8, 12


def hue(turns: float, brightness: float = 1) -> tuple[int, ...]:
    return (*(round(255 * part) for part in colorsys.hsv_to_rgb(turns, 0.7, brightness)), 255)


def icon(kind: int) -> Image.Image:
    image = Image.new("RGBA", (8, 8))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, 7, 7), fill=hue(kind / ICONS), outline=(255, 255, 255, 140))
    pen.point((2 + kind % 4, 2 + kind // 4), fill=(0, 0, 0, 255))
    return image


def skin(kind: int) -> Image.Image:
    """It is the same upside down, since the sides count rows from different ends."""
    image = Image.new("RGBA", (32, 32), hue(kind / SKINS))
    ImageDraw.Draw(image).rectangle((8, 8, 23, 23), fill=hue(kind / SKINS, 0.5))
    return image


@functools.cache
def image_folder() -> Path:
    folder = WORK / "images"
    folder.mkdir(parents=True, exist_ok=True)
    sheet = Image.new("RGBA", (8 * ICONS, 8))
    for kind in range(ICONS):
        icon(kind).save(folder / f"icon{kind}.png")
        sheet.paste(icon(kind), (8 * kind, 0))
    sheet.save(folder / "icons.png")
    for kind in range(SKINS):
        skin(kind).save(folder / f"skin{kind}.png")
    run([ssc_program("export_digits"), folder / "digits.png", "--headless"])
    return folder
