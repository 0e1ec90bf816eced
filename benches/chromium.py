"""What the browser's benchmarks share: serving a site, and using its page by the texts that it shows."""

from __future__ import annotations

import gzip
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path

from measure import ROOT
from playwright.sync_api import Browser, Page, sync_playwright

DIST = ROOT / "web" / "dist"
FIND = """pattern => window.transcript
    && JSON.parse(window.transcript).texts.findLast(({ text }) => new RegExp(`^(${pattern})$`, "s").test(text))"""


def serve(folder: Path = DIST) -> str:
    """Gives the site's address. Its files are sent compressed, as most hosts send them."""
    files = {path.name: gzip.compress(path.read_bytes()) for path in folder.iterdir() if path.is_file()}

    class Site(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = self.path.partition("?")[0].removeprefix("/") or "index.html"
            if name not in files:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", guess_type(name)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(files[name])

        def log_message(self, format: str, *_: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


@contextmanager
def launch() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


def new_page(chromium: Browser, height: int = 480) -> Page:
    """It has storage of its own. It is small, since without a graphics card drawing takes from the same cores."""
    page = chromium.new_page(viewport={"width": 700, "height": height})
    page.set_default_timeout(300_000)
    return page


def find(page: Page, pattern: str) -> tuple[float, float]:
    """Waits for a text, and gives its centre."""
    left, top, right, bottom = page.wait_for_function(FIND, arg=pattern, polling=50).json_value()["box"]
    return (left + right) / 2, (top + bottom) / 2


def shows(page: Page, pattern: str) -> bool:
    return bool(page.evaluate(FIND, pattern))


def point_at(page: Page, pattern: str) -> tuple[float, float]:
    """Follows a text until it has come to rest under the pointer."""
    place = None
    while place != (place := find(page, pattern)):
        page.mouse.move(*place)
        page.wait_for_timeout(200)
    return place


def click(page: Page, *patterns: str) -> None:
    for pattern in patterns:
        page.mouse.click(*point_at(page, pattern))
