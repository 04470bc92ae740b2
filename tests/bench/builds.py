"""The compiler's speed: beside Braid's, as programs grow, and beside building the same in C."""

import functools
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.measure import Row, Side, Tier, faster, within
from bench.programs import (CC, SOURCES, WORK, braid, c_program, package_flags, peak_megabytes, run)
from harness import BUILD, SSC, Word

# Twenty lines: a type, host and shader code, and a draw.
UNIT = """\
type Body{n} = {{ position: Vec3, mass: Float }};
def weigh{n}(body: Body{n}, steps: Int): Float = (
  var total = body.mass;
  for (i in 0..steps) (
    if (i % 3 == 0) total += dot(body.position, vec3(i, {n}, 1))
    else total *= 0.5;
  );
  total
);
def show{n}(points: Vec3 Array, size: Float) (
  var body = Body{n}(vec3(size), {n});
  var weight = weigh{n}(body, 4);
  vertex <
    gl_Position = projection * view * vec4(points * weight, 1);
    fragment < gl_FragColor = vec4(weigh{n}(Body{n}(points, size), 2)) >
  >;
  draw_arrays(count(points));
);
push(scenes, fun (size: Float) -> show{n}(corners, size));
sizes += {n};
"""


@functools.cache
def long_program(lines: int) -> Path:
    path = WORK / f"lines-{lines}.ssc"
    units = (UNIT.format(n=n) for n in range(lines // UNIT.count("\n")))
    path.write_text("var corners = array(vec3(0), vec3(1, 0, 0), vec3(0, 1, 0));\n"
                    "var scenes = array{Float -> Void}();\nvar sizes = 0;\n"
                    + "".join(units) + "render < for (show in scenes) show(sizes) >\n")
    return path


def emit(source: Path) -> list[Word]:
    return [SSC, "emit", source, "-o", WORK / f"emitted-{source.stem}"]


def elapsed(command: list[Word]) -> Side:
    run(command)  # so that its files are in memory
    return Side(lambda: run(command).wall_ms)


def phong_by_ssc() -> Side:
    return elapsed(emit(braid() / "dingus/examples/phong.ss"))


def phong_by_braid() -> Side:
    """Braid has no prelude: its declarations go in front of the program."""
    parts = "glrt/preamble.braid", "dingus/preamble.braid", "dingus/examples/phong.ss"
    source = WORK / "phong.braid"
    source.write_text("\n".join((braid() / part).read_text() for part in parts))
    return elapsed(["node", braid() / "build/cli/braid.js", "-cw", source])


def emit_time(lines: int) -> Side:
    return Side(lambda: run(emit(long_program(lines))).cpu_ms)


def emit_memory(lines: int) -> Side:
    return Side(lambda: peak_megabytes(emit(long_program(lines))))


def built_side(build: Callable[[], float], show: list[Word], picture: Path) -> Side:
    def result() -> Path:
        build()
        run([*show, picture])
        return picture
    return Side(build, result)


def build_by_ssc() -> Side:
    executable = WORK / "built-by-ssc"

    def build() -> float:
        with tempfile.TemporaryDirectory() as cache:
            return run([SSC, "build", SOURCES / "ssc/turning_cube.ssc", "-o", executable],
                       {"XDG_CACHE_HOME": cache}).wall_ms

    show: list[Word] = [executable, "--headless", "--frames=1", "--size=480x270", "--screenshot"]
    return built_side(build, show, WORK / "built-by-ssc.png")


def build_by_cc() -> Side:
    executable = WORK / "built-by-cc"
    glad = c_program("turning_cube").with_name("libpeer.a")
    command: list[Word] = [*CC, "-O2", "-I", BUILD / "runtime", "-I", BUILD / "runtime/glad",
                           SOURCES / "c/turning_cube.c", glad, *package_flags("sdl2", "cglm"),
                           "-lm", "-o", executable]
    return built_side(lambda: run(command).wall_ms, [executable], WORK / "built-by-cc.bmp")


def rows() -> Iterator[Row]:
    yield Row("compiler/ssc emit/the Phong program", {"SSC": phong_by_ssc, "Braid": phong_by_braid},
              tier=Tier.QUICK)
    for what, side, unit, rounds in ("time", emit_time, "ms", 3), ("memory", emit_memory, "MB", 1):
        sides = {f"{lines:,} lines": functools.partial(side, lines) for lines in (100_000, 10_000)}
        yield Row(f"compiler/ssc emit/{what} as a program grows", sides,
                  [within(12, "10,000 lines")], unit, most_rounds=rounds)
    yield Row("compiler/ssc build/nothing cached", {"SSC": build_by_ssc, "C": build_by_cc},
              [faster(2, "C")], tier=Tier.QUICK)
