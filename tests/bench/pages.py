"""Pages in Chromium, beside three.js and PixiJS."""

import contextlib
import functools
import gzip
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.measure import Absent, Row, Side, faster, within
from bench.programs import SOURCES, WORK, run
from chromium import Chromium
from harness import KITS, ROOT, SSC

WARMING_FRAMES, TIMED_FRAMES = 60, 60

# A page draws its first frame at once, and each later one only when `advance` lets it.
GATE = """const ask = requestAnimationFrame;
window.requestAnimationFrame = frame => window.waiting = frame;
async function advance(frames) {
  for (let i = 0; i < frames; i++)
    await new Promise(done => ask(time => done(waiting(time))));
}"""

# Each draw is cut to a triangle. That costs the main thread the same, and spares a software GPU.
FEW_PIXELS = """const gl = WebGL2RenderingContext.prototype;
const {drawArrays, drawElements} = gl;
gl.drawArrays = gl.drawArraysInstanced = function (mode, first) {
  drawArrays.call(this, mode, first, 3);
};
gl.drawElements = gl.drawElementsInstanced = function (mode, count, type, offset) {
  drawElements.call(this, mode, 3, type, offset);
};"""


def ssc_page(source: Path) -> Path:
    if not (KITS / "web").exists():
        raise Absent("the web is not set up; `tests/run --target web` does that")
    run([SSC, "setup", "web"])
    page = WORK / f"{source.stem}.html"
    run([SSC, "build", source, "-o", page])
    return page


def peer_page(name: str) -> Path:
    modules = Path(os.environ.get("SSC_NPM", "/absent"))
    if not (modules / "node_modules/esbuild").exists():
        raise Absent("three.js and PixiJS: set SSC_NPM to where npm installed them and esbuild")
    script = run([modules / "node_modules/.bin/esbuild", SOURCES / "web" / f"{name}.js", "--bundle",
                  "--minify"], {"NODE_PATH": str(modules / "node_modules")}).output
    page = WORK / f"peer_{name}.html"
    page.write_text('<!DOCTYPE html><body style="margin: 0; overflow: hidden">'
                    f"<script>{script}</script>", "utf-8")
    return page


@contextlib.contextmanager
def opened(address: str, script: str = "") -> Iterator[Chromium]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, \
            Chromium(Path(folder)) as browser:
        browser.resize(640, 480)
        browser.prepare_pages(GATE + script)
        browser.open(address)
        browser.wait_for("window.waiting !== undefined")
        yield browser


def main_thread_ms(address: str) -> float:
    def script_seconds(frames: int) -> float:
        browser.evaluate(f"advance({frames})")
        return next(float(metric["value"]) for metric in browser.send(
            "Performance.getMetrics")["metrics"] if metric["name"] == "ScriptDuration")

    with opened(address, FEW_PIXELS) as browser:
        browser.send("Performance.enable", timeDomain="threadTicks")
        before = script_seconds(WARMING_FRAMES)
        return 1000 * (script_seconds(TIMED_FRAMES) - before) / TIMED_FRAMES


def timed(build: Callable[[], Path], way: str = "") -> Side:
    page = build()
    address, picture = f"{page.as_uri()}#{way}", page.with_name(f"{page.stem}{way}.png")

    def draw() -> Path:
        with opened(address) as browser:
            browser.evaluate("advance(2)")
            browser.picture().save(picture)
        return picture

    return Side(lambda: main_thread_ms(address), draw)


def frame_row(name: str, count: str, ways: dict[str, float]) -> Row:
    """`ways` has the peer's plain way and then its fastest, each with the factor to beat."""
    own = functools.partial(ssc_page, SOURCES / "ssc" / f"page_{name}.ssc")
    peer, (plain, fastest) = functools.partial(peer_page, name), ways
    return Row(f"in a browser/{name}/{count}",
               {"SSC": lambda: timed(own), plain: lambda: timed(peer),
                fastest: lambda: timed(peer, "fastest")},
               [faster(factor, way) for way, factor in ways.items()], most_rounds=3)


def size_of(page: Path) -> Side:
    return Side(lambda: len(gzip.compress(page.read_bytes())) / 1000)


def readme_page() -> Path:
    source = WORK / "wave.ssc"
    source.write_text(re.findall(r"```ssc\n(.*?)```", (ROOT / "README.md").read_text("utf-8"),
                                 re.DOTALL)[0], "utf-8")
    return ssc_page(source)


def rows() -> Iterator[Row]:
    yield frame_row("cubes", "27,000", {"three.js Mesh": 30, "InstancedMesh": 2})
    yield frame_row("sprites", "100,000", {"PixiJS Sprite": 15, "ParticleContainer": 2})
    yield Row("in a browser/the README's program/gzipped",
              {"SSC": lambda: size_of(readme_page()),
               "three.js": lambda: size_of(peer_page("cubes"))},
              [within(0.5, "three.js")], "KB", most_rounds=1)
