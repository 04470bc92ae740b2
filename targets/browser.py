"""Runs a page in the user's browser, or in a Chromium of its own that nobody sees."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Iterator
from pathlib import Path

from commands import Failure, Word, find_command
from server import Server

CHROMIUMS = ["chromium", "chromium-browser", "google-chrome"]
RELOAD_SECONDS = 2  # a page that is gone for longer has been closed
POLL_SECONDS = 0.1


def chromium_command(profile: Path) -> list[str]:
    """It draws in software, so as to be the same everywhere, and keeps off the network. Its
    sandbox does not work for root."""
    return [find_command(CHROMIUMS, "chromium"), "--headless", f"--user-data-dir={profile}",
            "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog",
            "--no-first-run", "--no-proxy-server", "--disable-background-networking",
            "--disable-component-update", "--disable-sync", "--disable-extensions",
            "--disable-quic", "--disable-breakpad",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *["--no-sandbox"] * (os.geteuid() == 0)]


@contextlib.contextmanager
def unseen_chromium(scratch: Path, address: str) -> Iterator["subprocess.Popen[bytes]"]:
    command = [*chromium_command(scratch / "profile"), "--remote-debugging-pipe", address]
    to_browser, ours = os.pipe()

    def give_pipes() -> None:
        """It ends when descriptor 3 does, and so even if this process is killed."""
        os.dup2(to_browser, 3)
        os.dup2(1, 4)

    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL, close_fds=False, preexec_fn=give_pipes,
                          env={**os.environ, "TMPDIR": str(scratch)},
                          start_new_session=True) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            os.close(to_browser)
            os.close(ours)


@contextlib.contextmanager
def opened(server: Server, is_headless: bool) -> Iterator["subprocess.Popen[bytes] | None"]:
    """Other users can read a command line, so the browser gets the address from a private file."""
    with tempfile.TemporaryDirectory(prefix="ssc-page-", ignore_cleanup_errors=True) as scratch:
        door = Path(scratch, "index.html")
        door.write_text(f'<meta http-equiv="refresh" content="0; url={server.address}">')
        if is_headless:
            with unseen_chromium(door.parent, door.as_uri()) as process:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                yield process
            return
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"ssc: the program is at {server.address}", file=sys.stderr, flush=True)
        if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            threading.Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()
        yield None


def run(page: Path, options: list[str], is_headless: bool) -> int:
    """It ends with the program, or when the page is closed."""
    server = Server(options, not is_headless)
    server.show(page.read_text("utf-8"))
    with opened(server, is_headless) as process, server.changed:
        last_seen = time.monotonic()
        while server.status is None:
            server.changed.wait(POLL_SECONDS)
            if server.viewers or not server.was_viewed:
                last_seen = time.monotonic()
            is_closed = time.monotonic() - last_seen > RELOAD_SECONDS
            if process and (is_closed or process.poll() is not None):
                raise Failure("Chromium stopped before the program did")
            if is_closed:
                return 0
        return server.status


def inputs_in(depfile: Path) -> set[Path]:
    """Each has a line of its own at the end, in Make's spelling."""
    lines = depfile.read_text("utf-8", "surrogateescape").splitlines()
    return {Path(re.sub(r"\\(.)|\$(\$)", r"\1\2", line[:-1])) for line in lines
            if line.endswith(":")}


def stamps(files: set[Path]) -> dict[Path, int]:
    found = {}
    for file in files:
        with contextlib.suppress(OSError):
            found[file] = file.stat().st_ctime_ns
    return found


def watch(build: list[Word], source: str, page: Path, options: list[str], is_headless: bool) -> int:
    """Builds again after each save. A failed build names no inputs, so then the files beside the
    source are followed too."""
    server, depfile = Server(options, not is_headless), page.with_suffix(".d")
    inputs = {Path(source)}
    with opened(server, is_headless):
        while True:
            started = time.time_ns()
            built = subprocess.run([*build, "--depfile", depfile, "--", source], text=True,
                                   errors="replace", stderr=subprocess.PIPE, check=False)
            print(built.stderr, end="", file=sys.stderr, flush=True)
            if built.returncode == 0:
                inputs = inputs_in(depfile)
                server.show(page.read_text("utf-8"))
            else:
                inputs |= {Path(source).parent, *Path(source).parent.glob("*.ssc")}
                inputs |= set(map(Path, re.findall(r"(?m)^(.+?):\d+:\d+: ", built.stderr)))
                server.show("", built.stderr)
            known = stamps(inputs)
            while stamps(inputs) == known and max(known.values(), default=0) < started:
                time.sleep(POLL_SECONDS)
