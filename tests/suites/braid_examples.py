"""Braid's graphics examples, unchanged, from a checkout of cucapra/braid named by $SSC_BRAID.

Its repository lacks most of their assets, so this makes stand-ins of the same scale and layout. The
blessed pictures are our own, drawn with those.
"""

import math
import os
import re
import shutil
import struct
import unittest
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

import harness

CHECKOUT = os.environ.get("SSC_BRAID", "")
DINGUS = Path(CHECKOUT, "dingus")
BLESSED = harness.TESTS / "samples" / "braid"
DRAWING = ["array", "couch", "dynamic", "environment", "head", "multitexture", "normcolor",
           "objects", "phong", "shadow", "texture"]

Point = tuple[float, float, float]
Color = tuple[int, int, int]

SKY: dict[str, Color] = {"posx": (220, 90, 70), "negx": (70, 190, 200), "posy": (150, 190, 255),
                         "negy": (90, 70, 50), "posz": (230, 200, 90), "negz": (90, 170, 100)}
COLORS: dict[str, Color] = {**SKY, "T_Leather_D": (150, 80, 40), "lambertian": (200, 140, 110),
                            "wood1": (170, 120, 60), "cornell-logo": (190, 30, 40)}
PLAIN: dict[str, Color] = {"T_Couch_AO": (255, 0, 0), "T_Couch_Mask": (255, 0, 0),
                           "T_Couch_N": (128, 128, 255), "T_Leather_N": (128, 128, 255),
                           "T_Leather_S": (128, 128, 128), "bump-lowRes": (128, 128, 128)}


def stand_in_image(name: str) -> Image.Image:
    """Plain data for the maps, and otherwise a letter F, which shows any flip or turn."""
    if name in PLAIN:
        return Image.new("RGB", (4, 4), PLAIN[name])
    image = Image.new("RGB", (64, 64), "black" if name == "checker" else COLORS.get(name, "teal"))
    boxes = [(16, 10, 25, 54), (16, 10, 48, 19), (16, 28, 40, 36)]
    for box in [(0, 0, 31, 31), (32, 32, 63, 63)] if name == "checker" else boxes:
        ImageDraw.Draw(image).rectangle(box, fill="white")
    return image


def moved_obj(name: str, move: Callable[[float, float, float], Point]) -> str:
    text = (harness.ROOT / "runtime" / "mesh" / "data" / name).read_text(encoding="utf-8")
    return re.sub(r"^v (.*)$", lambda v: "v %f %f %f" % move(*map(float, v[1].split())), text,
                  flags=re.MULTILINE)


def sphere(radius: float, steps: int = 24) -> list[tuple[float, ...]]:
    """Three vertices for each triangle: position, normal, tangent and texture coordinate."""
    def vertex(u: float, v: float) -> tuple[float, ...]:
        around, ring = math.tau * u, math.sin(math.pi * v)
        normal = (-ring * math.sin(around), -math.cos(math.pi * v), -ring * math.cos(around))
        return (*(radius * n for n in normal), *normal, -math.cos(around), 0, math.sin(around), u,
                v)
    return [vertex((x + right) / steps, (y + up) / steps) for x in range(steps)
            for y in range(steps)
            for right, up in [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]]


def sphere_obj(radius: float) -> str:
    vertices = sphere(radius)
    lines = "v %f %f %f\nvn %f %f %f\nvt %f %f\n"
    return "".join(lines % (*v[:6], *v[9:]) for v in vertices) + "".join(
        "f " + " ".join(f"{n}/{n}/{n}" for n in range(first, first + 3)) + "\n"
        for first in range(1, len(vertices), 3))


MESHES: dict[str, Callable[[], str | bytes]] = {
    "teapot.obj": lambda: moved_obj("teapot.obj", lambda x, y, z: (x, -z, y + 7.875)),
    "bunny.obj": lambda: moved_obj("bunny.obj", lambda x, y, z: (x / 7, y / 7, z / 7)),
    "head.obj": lambda: sphere_obj(0.2),
    "couch.vtx.raw": lambda: b"".join(struct.pack("<11f", *vertex) for vertex in sphere(30)),
}


@unittest.skipUnless(CHECKOUT, "$SSC_BRAID does not name a checkout of Braid")
class BraidExamples(harness.TestCase):
    def supply(self, asset: str) -> None:
        path = self.write(asset, b"")
        if path.name in MESHES:
            self.write(asset, MESHES[path.name]())
        elif path.suffix == ".obj":
            shutil.copy(DINGUS / "assets" / asset, path)
        else:
            stand_in_image(path.stem).save(path)

    def check(self, name: str) -> None:
        source = Path(shutil.copy(DINGUS / "examples" / f"{name}.ss", self.folder))
        for asset in re.findall(r'load_\w+\("([^"]*)"\)', source.read_text(encoding="utf-8")):
            self.supply(asset)
        self.assert_draws(source, BLESSED / f"{name}.png", "--time", "1000")

    def test_no_drawing_example_is_left_out(self) -> None:
        self.assertEqual(DRAWING, sorted(source.stem for source in DINGUS.glob("examples/*.ss")
                                         if "# mode: webgl" in source.read_text(encoding="utf-8")))


for each in DRAWING:
    setattr(BraidExamples, f"test_{each}", lambda self, name=each: self.check(name))
