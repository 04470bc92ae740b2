"""Drives a headless Chromium by its DevTools protocol, for the tests and the benchmark.

Keys, pointers and fingers come as the browser's own events, just as a person's do.
"""

import base64
import io
import itertools
import json
import os
import select
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

import browser
import harness

KEY_NUMBERS = {"Space": 32, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Chromium:
    """It has one tab. What pages write to the console is gathered in `printed`."""

    def __init__(self, folder: Path, *flags: str) -> None:
        self.printed: list[str] = []
        self.unread = b""
        self.numbers = itertools.count(1)
        self.session = ""
        (its_input, self.requests), (self.answers, its_output) = os.pipe(), os.pipe()
        self.process = subprocess.Popen(
            ["bash", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "-",
             *browser.chromium_command(folder / "profile"), "--remote-debugging-pipe", *flags],
            stdin=its_input, stdout=its_output, env=harness.environment({"TMPDIR": str(folder)}),
            start_new_session=True)
        os.close(its_input)
        os.close(its_output)
        self.tab = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.send("Target.attachToTarget", targetId=self.tab,
                                 flatten=True)["sessionId"]
        self.send("Runtime.enable")
        self.send("Page.enable")
        self.resize(200, 150)

    def __enter__(self) -> "Chromium":
        return self

    def __exit__(self, *_: object) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.requests)
        os.close(self.answers)

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            is_ready = select.select([self.answers], [], [], harness.TIMEOUT_SECONDS)[0]
            if not (more := is_ready and os.read(self.answers, 1 << 20)):
                raise AssertionError("Chromium does not answer")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message: dict[str, Any] = json.loads(text)
        if message.get("method") == "Runtime.consoleAPICalled":
            self.printed += str(message["params"]["args"][0].get("value")).split("\n")
        if message.get("method") == "Runtime.exceptionThrown":
            raise AssertionError(f"the page threw: {message['params']['exceptionDetails']}")
        return message

    def send(self, method: str, **values: object) -> dict[str, Any]:
        request = {"id": next(self.numbers), "method": method, "params": values}
        if self.session:
            request["sessionId"] = self.session
        os.write(self.requests, json.dumps(request).encode() + b"\0")
        while (answer := self.receive()).get("id") != request["id"]:
            pass
        if "error" in answer:
            raise ConnectionError(f"{method}: {answer['error']}")
        return dict(answer["result"])

    def evaluate(self, script: str) -> Any:
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise AssertionError(f"{script}: {answer['exceptionDetails']}")
        return answer["result"].get("value")

    def prepare_pages(self, script: str) -> None:
        """It runs in each later page, before the page's own."""
        self.send("Page.addScriptToEvaluateOnNewDocument", source=script)

    def open(self, page: Path | str) -> None:
        self.printed.clear()
        self.send("Page.navigate", url=page.as_uri() if isinstance(page, Path) else page)

    def wait_until(self, holds: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + harness.TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            try:
                self.evaluate("0")
                if holds():
                    return
            except ConnectionError:  # between two pages
                pass
            time.sleep(0.02)
        raise AssertionError(f"waited in vain for {what}, after {self.printed[-20:]}")

    def wait_for(self, script: str) -> None:
        self.wait_until(lambda: self.evaluate(script), script)

    def expect(self, start: str) -> str:
        """Reads on to the next printed line that starts so."""
        self.wait_until(lambda: any(line.startswith(start) for line in self.printed), start)
        while not (line := self.printed.pop(0)).startswith(start):
            pass
        return line

    def message(self) -> str:
        """Waits for what a program's page shows over its picture."""
        self.wait_for("document.getElementById('message')?.checkVisibility()")
        return str(self.evaluate("document.getElementById('message').textContent"))

    def resize(self, width: int, height: int, density: float = 1) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=density, mobile=False)

    def key(self, code: str, *moves: str, text: str = "") -> None:
        """Its moves are Down and Up, and both by default."""
        for move in moves or ("Down", "Up"):
            self.send("Input.dispatchKeyEvent", type="key" + move, code=code, key=text or code,
                      text=text * (move == "Down"), windowsVirtualKeyCode=KEY_NUMBERS.get(code, 0))

    def mouse(self, move: str, x: float, y: float, **values: object) -> None:
        self.send("Input.dispatchMouseEvent", type="mouse" + move, x=x, y=y, **values)

    def click(self, x: float, y: float, button: str = "left") -> None:
        self.mouse("Moved", x, y)
        for move in "Pressed", "Released":
            self.mouse(move, x, y, button=button, clickCount=1)

    def touch(self, move: str, *fingers: tuple[float, float]) -> None:
        self.send("Input.dispatchTouchEvent", type="touch" + move,
                  touchPoints=[{"id": i, "x": x, "y": y} for i, (x, y) in enumerate(fingers)])

    def picture(self) -> Image.Image:
        data = base64.b64decode(self.send("Page.captureScreenshot")["data"])
        return Image.open(io.BytesIO(data)).convert("RGB")
