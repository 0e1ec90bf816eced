"""The browser build in Chromium, served from this machine."""

import gzip
import shutil
import threading
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest
from PIL import Image
from playwright.sync_api import Page, sync_playwright
from screen import PATIENCE, ROOT, Point, Screen, hexarium

DIST = ROOT / "web/dist"
FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


class Browser(Screen):
    def __init__(self, page: Page, address: str, folder: Path) -> None:
        self.page, self.address, self.folder = page, address, folder

    def visit(self, query: str) -> None:
        self.page.goto(f"{self.address}/?{query}&transcript")

    def transcript(self) -> Any:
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


@pytest.fixture
def browser(tmp_path: Path) -> Iterator[Browser]:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(DIST)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    faults: list[str] = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = chromium.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
        yield Browser(page, f"http://127.0.0.1:{server.server_port}", tmp_path)
    server.shutdown()
    assert faults == []


def test_it_is_at_most_5_mb_compressed() -> None:
    assert sum(len(gzip.compress(path.read_bytes())) for path in DIST.iterdir()) <= 5_000_000


def test_a_link_gives_the_same_run_as_the_desktop(browser: Browser) -> None:
    browser.visit("world=evol1&seed=7")
    browser.hurry()
    browser.find("All have starved")
    assert browser.state_hash() == hexarium("run", "evol1", "--seed", 7, "--ticks", browser.tick())["state_hash"]

    browser.click("Worlds", "The commons")
    browser.find("Every kind of life.*")
    browser.until(lambda: browser.tick() > 40, "tick 40")
    browser.pause()
    assert browser.state_hash() == hexarium("run", "commons", "--ticks", browser.tick())["state_hash"]


def test_editing_the_text_and_saves_in_both_directions(browser: Browser, tmp_path: Path) -> None:
    there = hexarium("run", "nursery", "--ticks", 500, "--save", tmp_path / "there.hexsave")
    browser.visit("world=nursry")
    browser.find(".*did you mean nursery.*")
    browser.upload(tmp_path / "there.hexsave")
    browser.find("Tick 500")
    assert browser.state_hash() == there["state_hash"]

    browser.click("Change props", "title = .*")
    browser.press("Control+a")
    browser.type("base = 'nursery'\nplants.count = 70")
    browser.find("base = 'nursery'\nplants.count = 70")
    browser.click("Change props")
    browser.find("The same critters now live with plants.count = 70.")
    browser.click("About")
    browser.run_past(505)
    save = browser.download("Save the run…")
    hexarium("verify", save)
    assert hexarium("run", save, "--ticks", 0)["state_hash"] == browser.state_hash()

    world = browser.download("Save the world as…")
    assert world.read_text() == "base = 'nursery'\nplants.count = 70\n"
    world.write_text("world = { width = 5000, height = 3 }")
    browser.upload(world)
    browser.find("This world is over the browser's limits.*")
    world.write_text("title = 'Größer'", encoding="utf-16")
    browser.upload(world)
    browser.find("Größer")


def test_pictures_and_the_report_are_downloaded(browser: Browser) -> None:
    browser.visit("world=rocks")
    browser.pause()
    assert "<svg" in browser.download("Report…").read_text()
    assert Image.open(browser.download("Chart as PNG…")).width > 1000
    shot = Image.open(browser.download("Screenshot…")).convert("RGB")
    assert shot.size == (1280, 720) and shot.getpixel((14, browser.find("Run").centre[1])) == (0x6C, 0xC0, 0xF0)


def test_breeding_worlds_run(browser: Browser) -> None:
    browser.visit("world=pegs-triangle")
    browser.find("Generation .*, solved")
