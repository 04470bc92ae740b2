"""`ssc run --target`: builds the program as `ssc build` does, and runs that.

Usage: run.py TARGET KIT SSC "FLAGS OF ssc build" once|watch FILE [PROGRAM OPTIONS]
"""

import itertools
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import browser
import wine
from commands import Failure, Word

SUFFIXES = {"web": ".html", "windows": ".exe", "linux": ""}


def is_headless(options: list[str]) -> bool:
    """As the program reads them: the start of a name will do, and -- ends them."""
    return any(word.startswith("--head") and "--headless".startswith(word)
               for word in itertools.takewhile(lambda word: word != "--", options))


def start(target: str, kit: Path, program: Path, options: list[str]) -> int:
    if target == "web":
        return browser.run(program, options, is_headless(options))
    if target == "windows":
        return wine.run(kit, program, options, is_headless(options))
    return subprocess.call([program, *options])


def run(scratch: Path, words: list[str]) -> int:
    target, kit, ssc, flags, mode, source, *options = words
    name = re.sub(r'[<>:"\\|?*]', "_", Path(source).stem)  # Windows has no such names
    program = scratch / ((name or "program") + SUFFIXES[target])
    build: list[Word] = [ssc, "build", "--target", target, *flags.split(), "-o", program]
    if mode == "watch":
        return browser.watch(build, source, program, options, is_headless(options))
    return subprocess.call([*build, "--", source]) or start(target, Path(kit), program, options)


if __name__ == "__main__":
    for ending in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    try:
        with tempfile.TemporaryDirectory(prefix="ssc-run-", ignore_cleanup_errors=True) as folder:
            status = run(Path(folder), sys.argv[1:])
        sys.exit(status if status >= 0 else 128 - status)
    except (Failure, OSError) as failure:
        sys.exit(f"ssc: error: {failure}")
