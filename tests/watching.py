"""Drives `ssc run --watch` from outside, for its tests and its benchmark."""

import os
import queue
import subprocess
import threading
from collections.abc import Sequence
from pathlib import Path

import harness


class Watched:
    """A program under --watch. Its two output streams are read as one."""

    def __init__(self, source: Path, *options: harness.Word,
                 env: harness.Changes | None = None, flags: Sequence[str] = ()) -> None:
        self.source = source
        self.seen: list[str] = []
        self.lines: queue.Queue[str | None] = queue.Queue()
        self.process = subprocess.Popen(
            [harness.SSC, "run", *flags, "--watch", source.name, *options], cwd=source.parent,
            env=harness.environment(env), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            text=True)
        self.reader = threading.Thread(target=self.read_lines, daemon=True)
        self.reader.start()

    def __enter__(self) -> "Watched":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait()

    def read_lines(self) -> None:
        assert self.process.stdout
        with self.process.stdout as output:
            for line in output:
                self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def expect(self, text: str) -> str:
        """Reads on to the next line that holds `text`."""
        try:
            while (line := self.lines.get(timeout=harness.TIMEOUT_SECONDS)) is not None:
                self.seen.append(line)
                if text in line:
                    return line
        except queue.Empty:
            pass
        raise AssertionError(f"no line holds {text!r}:\n" + "\n".join(self.seen[-30:]))

    def edit(self, old: str, new: str, file: Path | None = None, by_rename: bool = False) -> None:
        file = file or self.source
        text = file.read_text()
        assert old in text, f"{file} lacks {old!r}"
        written = file.with_suffix(".new") if by_rename else file
        written.write_text(text.replace(old, new))
        os.replace(written, file)

    def host(self) -> Path:
        """The /proc folder of the process that runs the program."""
        pid = self.process.pid
        return Path("/proc", Path(f"/proc/{pid}/task/{pid}/children").read_text().split()[0])
