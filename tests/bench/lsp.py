"""The language server's answers on a file of 2,000 lines: wall time, up to the parsed reply."""

import functools
import time
from collections.abc import Callable, Iterator

from bench.measure import Failure, Row, Side, at_most
from bench.programs import WORK
from lsp_client import Client, Json, position

LINES = 2000
LIMIT_MS = 50
PATH = WORK / "lsp" / "main.ssc"

PART = """\
## One kind of thing in the world.
type Thing{n} = {{ place: Vec3, speed: Vec3, heat: Float }};
var things{n} = array{{Thing{n}}}();
def step{n}(thing: inout Thing{n}, dt: Float) (
  thing.speed += gravity * dt;
  thing.place += thing.speed * dt;
  if (thing.place.y < 0) thing.speed.y = abs(thing.speed.y) * 0.9;
  thing.heat = clamp(thing.heat - dt, 0, 1)
);
def show{n}() for (thing in things{n}) (
  step{n}(thing, 1 / 60);
  vertex <
    gl_Position = projection * view * vec4(thing.place + corner, 1);
    fragment < gl_FragColor = vec4(normalize(corner) * thing.heat + gravity, 1) >
  >;
  draw_mesh(faces, count(faces))
);
"""


def program() -> str:
    """Every function is called, and one line in eighteen holds a shader."""
    count = LINES // (PART.count("\n") + 1)
    return ("var gravity = vec3(0, -9.8, 0);\nvar corner = array(vec3(0), vec3(1), vec3(2));\n"
            "var faces = array(0, 1, 2);\n" + "".join(PART.format(n=n) for n in range(count))
            + "render <\n" + "".join(f"  show{n}();\n" for n in range(count)) + ">\n")


@functools.cache
def session() -> Client:
    PATH.parent.mkdir(parents=True, exist_ok=True)
    client = Client()
    client.initialize(PATH.parent)
    if errors := client.edit(PATH, program()):
        raise Failure(errors[0]["message"])
    return client


def timed(action: Callable[[], Json]) -> Side:
    def measure() -> float:
        start = time.perf_counter()
        action()
        return 1000 * (time.perf_counter() - start)
    return Side(measure)


def edit_side() -> Side:
    return timed(functools.partial(session().edit, PATH, program()))


def request_side(what: str, before_cursor: str) -> Side:
    text = program()
    place = position(text, text.rindex(before_cursor) + len(before_cursor))
    ask = functools.partial(session().ask, what, PATH, place, newName="pull")
    if not ask():
        raise Failure(f"{what} gives no answer")
    return timed(ask)


def rows() -> Iterator[Row]:
    yield Row("tools/lsp/errors after an edit", {"SSC": edit_side}, [at_most(LIMIT_MS)])
    for name, what, before_cursor in (
            ("hover", "hover", "grav"), ("definition", "definition", "grav"),
            ("references", "references", "grav"), ("rename", "rename", "grav"),
            ("completion", "completion", "heat + "), ("members", "completion", "thing.place."),
            ("signatures", "signatureHelp", "clamp("), ("symbols", "documentSymbol", "")):
        side = functools.partial(request_side, what, before_cursor)
        yield Row(f"tools/lsp/{name}", {"SSC": side}, [at_most(LIMIT_MS)])
