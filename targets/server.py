"""Serves a page to a browser on this machine, and does for it what bridge.js asks.

It listens only on the loopback address. Since it reads and writes the user's files, it answers
only under a secret path.
"""

import errno
import hmac
import json
import os
import secrets
import select
import sys
import threading
import urllib.parse
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SAVES = "/ssc-saves/"
BRIDGE = Path(__file__).with_name("bridge.js").read_text("utf-8")


def on_disk(path: str, makes_folders: bool = False) -> Path:
    """Saved files go where the program's would on Linux."""
    if not path.startswith(SAVES):
        return Path(path or "\0")
    data = Path(os.environ.get("XDG_DATA_HOME", ""))
    saved = (data if data.is_absolute() else Path.home() / ".local/share") / path[len(SAVES):]
    if makes_folders:
        saved.parent.mkdir(0o700, parents=True, exist_ok=True)
    return saved


def write_whole(path: Path, contents: bytes) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(contents)
        return
    path = path.resolve()
    draft = path.with_name(".ssc-" + secrets.token_hex(8))
    try:
        draft.write_bytes(contents)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Server(ThreadingHTTPServer):
    def __init__(self, options: list[str], is_seen: bool) -> None:
        super().__init__(("127.0.0.1", 0), Request)
        self.secret = secrets.token_urlsafe()
        self.address = f"http://127.0.0.1:{self.server_address[1]}/{self.secret}/"
        self.setting = {"words": options, "isSeen": is_seen,
                        "environment": [f"{name}={value}" for name, value in os.environ.items()
                                        if name.startswith("SSC_")]}
        self.page = ""
        self.errors = ""  # of the last build
        self.edits = 0
        self.page_edits = 0  # as of the last build without any
        self.viewers = 0
        self.was_viewed = False
        self.status: int | None = None
        self.changed = threading.Condition()

    def show(self, page: str, errors: str = "") -> None:
        """With errors, the last good page goes on running under them."""
        with self.changed:
            self.edits += 1
            self.errors = errors
            if page:
                self.page, self.page_edits = page, self.edits
            self.changed.notify_all()

    def html(self) -> str:
        setting = json.dumps({**self.setting, "edits": self.page_edits}).replace("<", "\\u003c")
        script = f"<script>\nwindow.sscSetting = {setting};\n{BRIDGE}</script>\n"
        start, mark, rest = self.page.partition("<noscript>")
        return (start or '<!DOCTYPE html><meta charset="utf-8"><pre id="message"></pre>') \
            + script + mark + rest

    def perform(self, operation: str, path: str, body: bytes) -> bytes:
        match operation:
            case "write":
                stream = sys.stdout if path == "1" else sys.stderr
                stream.buffer.write(body)
                stream.buffer.flush()
            case "read":
                return os.read(0, 1 << 16)
            case "exit":
                with self.changed:
                    self.status = int(path)
                    self.changed.notify_all()
            case "readFile":
                return on_disk(path).read_bytes()
            case "writeFile":
                write_whole(on_disk(path, makes_folders=True), body)
            case "removeFile":
                on_disk(path).unlink()
            case "makeFolder":
                if not on_disk(path).exists():
                    on_disk(path).mkdir()
            case "listFolder":
                return b"".join(os.fsencode(name) + b"\0" for name in os.listdir(on_disk(path)))
        return b""

    def handle_error(self, request: object, client_address: object) -> None:
        """A page may be closed at any moment."""
        if not isinstance(sys.exc_info()[1], ConnectionError):
            raise


class Request(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, format: str, *args: object) -> None:
        pass

    def answer(self, body: bytes, kind: str = "text/plain", status: int = HTTPStatus.OK) -> None:
        self.send_response(status)
        for name, value in [("Content-Type", kind), ("Content-Length", str(len(body))),
                            ("Cache-Control", "no-store"), ("Referrer-Policy", "no-referrer")]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def operation(self) -> tuple[str, str] | None:
        """Its name and its one argument. A stranger is turned away."""
        path, _, argument = self.path.partition("?")
        folder, _, name = path.rpartition("/")
        if hmac.compare_digest(folder.encode(), f"/{self.server.secret}".encode()):
            return name, urllib.parse.unquote(argument)
        self.send_error(HTTPStatus.NOT_FOUND)
        return None

    def wait_for_edit(self, known: str) -> None:
        server = self.server
        with server.changed:
            server.viewers += 1
            server.was_viewed = True
            while str(server.edits) == known and not select.select([self.connection], [], [], 0)[0]:
                server.changed.wait(0.2)
            server.viewers -= 1
            news = {"edits": server.edits, "errors": server.errors}
        self.answer(json.dumps(news).encode(), "application/json")

    def do_GET(self) -> None:
        match self.operation():
            case ("wait", known):
                self.wait_for_edit(known)
            case (_, _):
                self.answer(self.server.html().encode(), "text/html; charset=utf-8")

    def do_POST(self) -> None:
        """The first byte of an answer keeps the browser from taking the next for a byte order
        mark."""
        if not (operation := self.operation()):
            return
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            self.answer(b"." + self.server.perform(*operation, body))
        except (OSError, ValueError) as error:
            number = error.errno if isinstance(error, OSError) else errno.ENOENT
            name = errno.errorcode.get(number or 0, "EIO")
            self.answer(name.encode(), status=HTTPStatus.CONFLICT)
