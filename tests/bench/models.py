"""Loading a model, beside a C program that calls assimp and keeps what it is given. The time is the
processor time of the whole program."""

import functools
import math
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.measure import Row, Side
from bench.programs import WORK, c_program, run, ssc_program


@functools.cache
def hills(cells: int) -> Path:
    """An OBJ file of 2 * cells * cells triangles, without normals."""
    edge = cells + 1
    vertices = (f"v {x} {math.sin(x / 5) * math.cos(z / 7):.5f} {z}\n"
                for z in range(edge) for x in range(edge))
    corners = (z * edge + x + 1 for z in range(cells) for x in range(cells))
    faces = (f"f {a} {a + edge} {a + 1}\nf {a + 1} {a + edge} {a + edge + 1}\n" for a in corners)
    path = WORK / f"hills-{cells}.obj"
    path.write_text("".join(vertices) + "".join(faces))
    return path


def side(build: Callable[[str], Path], cells: int) -> Side:
    command = [build("load_model"), hills(cells)]
    return Side(lambda: run(command).cpu_ms, lambda: run(command).output)


def rows() -> Iterator[Row]:
    for cells in 10, 500:
        sides = {"SSC": functools.partial(side, ssc_program, cells),
                 "C": functools.partial(side, c_program, cells)}
        yield Row(f"model loading/OBJ/{2 * cells * cells:,} triangles", sides, most_rounds=3)
