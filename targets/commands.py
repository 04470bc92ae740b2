"""Running other programs, for the scripts of this folder."""

import contextlib
import fcntl
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

Word = str | Path


class Failure(Exception):
    """Its text is for the user."""


def quietly(*command: Word, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Gives what it printed, which is shown only if it fails."""
    words = [str(word) for word in command]
    try:
        result = subprocess.run(words, cwd=cwd, env=env, stdin=subprocess.DEVNULL, check=False,
                                capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise Failure(f"cannot run {words[0]}: {error.strerror}") from error
    if result.returncode != 0:
        raise Failure(f"this failed: {shlex.join(words)}\n{result.stdout}{result.stderr}")
    return result.stdout


def find_command(names: list[str], packages: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise Failure(f"this needs `{names[0]}` on the path. On Debian, install: {packages}")


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    with path.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
