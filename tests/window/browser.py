"""The browser build, served from this machine, with a mouse or with fingers."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page
from screen import PATIENCE, ROOT, Point, Screen

DIST = ROOT / "web/dist"
CHROMIUM = shutil.which("chromium")
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def serve(handler: type[Files] = Files) -> ThreadingHTTPServer:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(DIST)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


class Browser(Screen):
    def __init__(self, page: Page, address: str, folder: Path) -> None:
        self.page, self.address, self.folder = page, address, folder
        self.faults: list[str] = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", lambda message: self.faults.append(message.text) if message.type == "error" else None)

    def visit(self, query: str) -> None:
        self.page.goto(f"{self.address}/?{query}&transcript")

    def second_tab(self) -> "Browser":
        """Another page on the same storage."""
        return type(self)(self.page.context.new_page(), self.address, self.folder)

    def stored(self) -> str:
        """All that the site keeps, as one text."""
        return str(self.page.evaluate("JSON.stringify(localStorage)"))

    def transcript(self) -> Any:
        assert self.faults == []
        return self.page.evaluate("window.transcript && JSON.parse(window.transcript)")

    def send_move(self, to: Point) -> None:
        self.page.mouse.move(*to)

    def send_button(self, down: bool) -> None:
        (self.page.mouse.down if down else self.page.mouse.up)()

    def send_click(self, at: Point) -> None:
        self.page.mouse.click(*at)

    def press(self, key: str) -> None:
        self.page.keyboard.press(key)

    def type(self, text: str) -> None:
        self.page.keyboard.type(text)

    def download(self, entry: str) -> Path:
        with self.page.expect_download() as download:
            self.click("File", entry)
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def upload(self, path: Path) -> None:
        with self.page.expect_file_chooser() as chooser:
            self.click("File", "Open…")
        chooser.value.set_files(path)


class TouchScreen(Browser):
    """It has no mouse: a click is a tap."""

    def __init__(self, page: Page, address: str, folder: Path) -> None:
        super().__init__(page, address, folder)
        self.devtools = page.context.new_cdp_session(page)

    def touch(self, *steps: list[Point], seconds: float = 0.2) -> None:
        """Each step gives the place of every finger. They rest for `seconds` before they lift."""
        start = self.page.evaluate("Date.now() / 1000")
        events = [("touchStart", steps[0], start), *[("touchMove", step, start) for step in steps[1:]]]
        for kind, fingers, when in [*events, ("touchEnd", [], start + seconds)]:
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when})
        self.until(lambda: self.state()["pointer"] is None, "the fingers' end")

    def swipe(self, start: Point, by: Point) -> None:
        self.touch(*[[(start[0] + by[0] * step // 4, start[1] + by[1] * step // 4)] for step in range(5)])

    def scroll_to(self, pattern: str) -> None:
        """Swipes up along the open panel until a text shows."""
        self.until(lambda: self.texts(pattern) or self.swipe((20, 700), (0, -60)), pattern)

    def move(self, to: Point) -> None:
        """A finger does not hover, but a new menu needs a few frames to find its place."""
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def send_click(self, at: Point) -> None:
        self.touch([at])

    def has_keyboard(self) -> bool:
        """A phone shows its keyboard while a field has the focus."""
        return bool(self.page.evaluate("document.activeElement.matches('textarea')"))
