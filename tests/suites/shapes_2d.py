"""Which pixels 2D shapes fill, against the same shapes worked out here with whole numbers."""

import math
import random
from fractions import Fraction

import harness

WIDTH, HEIGHT, CELL = 320, 240, 40
Pixels = set[tuple[int, int]]


def line(x0: int, y0: int, x1: int, y1: int) -> Pixels:
    if abs(y1 - y0) > abs(x1 - x0):
        return {(x, y) for y, x in line(y0, x0, y1, x1)}
    slope = Fraction(y1 - y0, x1 - x0 or 1)
    return {(x, math.floor(y0 + slope * (x - x0) + Fraction(1, 2)))
            for x in range(min(x0, x1), max(x0, x1) + 1)}


def disc(x: int, y: int, r: int) -> Pixels:
    return {(x + a, y + b) for a in range(-r, r + 1) for b in range(-r, r + 1)
            if a * a + b * b <= r * r + r}


def box(x: int, y: int, width: int, height: int) -> Pixels:
    return {(x + a, y + b) for a in range(width) for b in range(height)}


def shapes() -> list[tuple[str, Pixels]]:
    """Calls, each with what it fills within a cell of its own."""
    chance = random.Random(1)
    ends = [(5, 5, 5, 5), (2, 9, 30, 9), (9, 30, 9, 2), (2, 2, 30, 30), (2, 2, 30, 16),
            (30, 2, 2, 16)]
    ends += [(a, b, c, d) for a, b, c, d in (chance.choices(range(40), k=4) for _ in range(26))]
    return [
        *(("draw_line(vec2({}, {}), vec2({}, {}), ink)".format(*e), line(*e)) for e in ends),
        *((f"draw_circle(vec2(20.9, 20), {r}, ink)", disc(20, 20, r)) for r in [0, 1, 2, 7, 19]),
        ("draw_circle_outline(vec2(20), 15, ink)", disc(20, 20, 15) - disc(20, 20, 14)),
        ("draw_circle_outline(vec2(20), 15, ink, 4)", disc(20, 20, 15) - disc(20, 20, 11)),
        ("draw_line(vec2(4, 9), vec2(30, 9), ink, 3)", box(4, 8, 27, 3)),
        ("draw_pixel(vec2(3.7, 4.2), ink)", {(3, 4)}),
        ("draw_rectangle(vec2(3, 4), vec2(20, 9), ink)", box(3, 4, 20, 9)),
        ("draw_rectangle_outline(vec2(3, 4), vec2(20, 9), ink, 2)",
         box(3, 4, 20, 9) - box(5, 6, 16, 5)),
        ("draw_rectangle_outline(vec2(23, 7), vec2(-20, -3), ink, 2)", box(3, 4, 20, 3)),
        ("draw_sprite(sprite(image(5, 4, ink)), vec2(9, 9))", box(7, 7, 5, 4)),
        ("draw_sprite(sprite(image(5, 4, ink), vec2(0)), vec2(19, 9), pi / 2, 2)",
         box(11, 9, 8, 10)),
    ]


@harness.on_es_too
class Shapes2d(harness.TestCase):
    def test_each_pixel_is_filled_once(self) -> None:
        calls, expected = "", Pixels()
        for i, (call, pixels) in enumerate(shapes()):
            top, left = (CELL * part for part in divmod(i, WIDTH // CELL))
            calls += f"draw_through(Camera2D(-vec2({left}, {top})), < {call} >);\n"
            expected |= {(left + x, top + y) for x, y in pixels}
        source = self.write("main.ssc",
                            f'import "draw2d"; var ink = vec4(1, 1, 1, 0.4); render < {calls} >')
        for flags in [["-O0"], []]:
            picture = harness.load_picture(
                self.screenshot(source, "--size", f"{WIDTH}x{HEIGHT}", flags=flags))
            self.assertEqual({xy for xy in box(0, 0, WIDTH, HEIGHT) if picture.getpixel(xy)[0]},
                             expected)
            self.assertEqual(set(picture.getdata()), {(0, 0, 0), (102, 102, 102)})
