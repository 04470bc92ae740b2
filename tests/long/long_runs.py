"""Runs each sample that draws, and churn.ssc, for 2,000 and for 10,000 frames, with keys and clicks
replayed throughout. The longer run must end with no more memory and GL objects than the shorter,
within the slack that the moment of the last collection leaves.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import harness

SHORT, LONG = 2_000, 10_000
WIDTH, HEIGHT = 64, 36
MB = 1 << 20

# A figure may grow by this factor, and then by this much.
SLACK = {"heap_bytes": (1.25, MB), "resident_bytes": (1.1, 0), "gl_objects": (1.25, 16)}

# llvmpipe does all but fill pixels. GALLIUM_NOOP would be quicker, but it leaks.
MESA = {"LP_NO_RAST": "1", "LP_NUM_THREADS": "0", "MESA_SHADER_CACHE_DISABLE": "true"}


@dataclass
class Way:
    keys: str = "W A S D Left Right Up Down Space N P"
    mouse: str = "click"
    arguments: tuple[str, ...] = ()
    driver: str = "llvmpipe"


WAYS = {
    "bunnymark": Way(mouse="move", arguments=("500",)),  # a click adds bunnies
    "particles": Way(arguments=("5000",)),
    "flock": Way(arguments=("300",)),
    "composed": Way(keys="Left Right"),  # Space adds a shader to those that are kept
    "churn": Way(driver="softpipe"),  # which is quick to compile 10,000 shaders
}


def play(way: Way) -> str:
    """Holds a key and uses the mouse, twice a second."""
    dice, lines = random.Random(1), []
    for frame in range(0, LONG, 30):
        key = dice.choice(way.keys.split())
        lines += [f"{frame} key {key} down",
                  f"{frame} {way.mouse} {dice.randrange(WIDTH)} {dice.randrange(HEIGHT)}",
                  f"{frame + 25} key {key} up"]
    return "\n".join(lines)


def checked(result: harness.Result) -> list[str]:
    if result.returncode != 0:
        sys.exit(f"{' '.join(result.args)} exited with {result.returncode}\n{result.stderr}")
    return result.stderr.splitlines()


def measure(program: Path, way: Way, frames: int) -> dict[str, int]:
    events = program.with_suffix(".txt")
    events.write_text(play(way), encoding="utf-8")
    *_, stats, kilobytes = checked(harness.run(
        "/usr/bin/time", "--format=%M", program, *way.arguments, "--headless", "--size",
        f"{WIDTH}x{HEIGHT}", "--frames", str(frames), "--input", events, "--stats", timeout=3600,
        cwd=program.parent, env=MESA | {"GALLIUM_DRIVER": way.driver}))
    figures: dict[str, int] = json.loads(stats)
    if figures["frames"] != frames:
        sys.exit(f"{program.name} stopped after {figures['frames']} frames")
    return figures | {"resident_bytes": int(kilobytes) << 10}


def is_flat(name: str, source: Path) -> bool:
    with tempfile.TemporaryDirectory(prefix="ssc-long-") as folder:
        program = Path(folder) / name
        checked(harness.ssc("build", source, "-o", program))
        short, long = (measure(program, WAYS.get(name, Way()), frames) for frames in (SHORT, LONG))
    grown = [key for key, (factor, extra) in SLACK.items()
             if long[key] > factor * short[key] + extra]
    print(f"{name:10} "
          f"heap {short['heap_bytes'] / MB:4.1f} to {long['heap_bytes'] / MB:4.1f} MB, "
          f"resident {short['resident_bytes'] // MB:3} to {long['resident_bytes'] // MB:3} MB, "
          f"GL objects {short['gl_objects']:3} to {long['gl_objects']:3}: "
          + (f"{' and '.join(grown)} GREW" if grown else "flat"), flush=True)
    return not grown


def main() -> int:
    known = harness.drawing_samples() | {"churn": Path(__file__).with_name("churn.ssc")}
    parser = argparse.ArgumentParser(prog="tests/long/run", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or list(known)
    if unknown := set(names) - set(known):
        parser.error(f"there is no program {min(unknown)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda name: is_flat(name, known[name]), names))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
