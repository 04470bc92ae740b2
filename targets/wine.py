"""Runs a Windows program under Wine, in a prefix that belongs to the kit."""

import contextlib
import ctypes
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from commands import Failure, find_command, locked


def environment(kit: Path) -> dict[str, str]:
    """Wine is to add nothing to the user's menus, and to ask for no downloads."""
    return {"WINEPREFIX": str(kit / "wine"), "LC_ALL": "C.UTF-8",
            "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}


@contextlib.contextmanager
def unseen_display() -> Iterator[str]:
    """Windows has no OpenGL without a desktop."""
    command = [find_command(["Xvfb"], "xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen",
               "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            assert server.stdout
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def stop_random_addresses() -> None:
    """For this process's children. Debian's Wine cannot start when its heap falls on the page that
    Windows keeps at 0x7ffe0000, which is once in some thousand times."""
    addr_no_randomize = 0x40000
    ctypes.CDLL(None).personality(addr_no_randomize)


def start_desktop(wine: str, kit: Path, settings: dict[str, str]) -> None:
    """Wine's own processes outlive a program, and would hold its output open."""
    with locked(kit / "wine.lock"):
        if subprocess.call([wine, "winepath", "."], env=settings, stdin=subprocess.DEVNULL,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            raise Failure(f"Wine cannot start in {settings['WINEPREFIX']}")


def end_desktop(settings: dict[str, str]) -> None:
    """Otherwise it lingers, and the next program looks for it on a display that is gone."""
    for option in "--kill", "--wait":
        subprocess.call([find_command(["wineserver"], "wine"), option], env=settings)


def run(kit: Path, program: Path, options: list[str], is_headless: bool) -> int:
    wine, settings = find_command(["wine"], "wine wine64"), {**os.environ, **environment(kit)}
    stop_random_addresses()
    with contextlib.ExitStack() as cleanup:
        if is_headless and not settings.get("DISPLAY"):
            cleanup.enter_context(locked(kit / "display.lock"))  # a prefix has one desktop
            settings["DISPLAY"] = cleanup.enter_context(unseen_display())
            cleanup.callback(end_desktop, settings)
        start_desktop(wine, kit, settings)
        status = subprocess.call([wine, program, *options], env=settings)
    return status
