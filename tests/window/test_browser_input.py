"""Pointers and keyboards. A headless browser has no menu, no outside and no layouts, so some tests use a real window."""

import json
from collections.abc import Iterator
from pathlib import Path

import keyboards
import pytest
from browser import CHROMIUM, FLAGS, Browser
from desktop import XServer
from playwright.sync_api import Playwright
from screen import Point, hexarium


class Headed(Browser):
    """Its pointer is the X server's."""

    def start(self, server: XServer, query: str) -> None:
        self.server = server
        self.visit(query)
        self.find("File")
        self.page.evaluate(
            "addEventListener('mousemove', e => corner = [e.screenX - e.clientX, e.screenY - e.clientY])"
        )
        self.until(lambda: server.xdotool("mousemove", 500, 400, "mousemove", 501, 400) or self.corner(), "the pointer")

    def corner(self) -> Point:
        return self.page.evaluate("window.corner")

    def send_move(self, to: Point) -> None:
        self.server.xdotool("mousemove", *[along + edge for along, edge in zip(to, self.corner(), strict=True)])

    def send_button(self, down: bool) -> None:
        self.server.xdotool("mousedown" if down else "mouseup", 1)

    def send_click(self, at: Point) -> None:
        self.server.xdotool("click", "--delay", 0, 1)


@pytest.fixture
def headed(playwright: Playwright, address: str, tmp_path: Path) -> Iterator[Headed]:
    server = XServer((1300, 900))
    flags = [*FLAGS, "--window-position=0,0", "--window-size=1100,800"]
    chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=flags, headless=False, env=server.environment)
    try:
        browser = Headed(chromium.new_page(no_viewport=True), address, tmp_path)
        browser.start(server, "world=nursery")
        browser.pause()
        yield browser
    finally:
        chromium.close()
        server.stop()


def test_a_right_click_and_a_release_outside_leave_no_button_stuck(headed: Headed, tmp_path: Path) -> None:
    headed.move(headed.cell(5, 5))
    releases = headed.state()["releases"]
    headed.server.xdotool("click", 3)
    headed.until(lambda: headed.state()["releases"] > releases, "the right button's release")
    # The browser's menu, had it opened, would swallow this click.
    headed.click("wall")
    headed.move(headed.cell(10, 2))
    headed.button(True)
    headed.move(headed.cell(19, 2))
    headed.send_move((1250, headed.cell(19, 2)[1]))
    headed.button(False)
    for cell in [(15, 10), (3, 15)]:
        headed.move(headed.cell(*cell))
    hexarium("run", headed.download("Save the run…"), "--ticks", 0, "--dump", tmp_path / "dump.json")
    walls = json.loads((tmp_path / "dump.json").read_text())["walls"]
    assert len(walls) > 3 and all(x >= 10 and y == 2 for x, y in walls)


def test_other_layouts_and_the_browsers_own_keys(headed: Headed) -> None:
    keys = headed.server
    keyboards.german(headed, keys)
    keys.use_layout("fr")
    keys.strike("4")
    headed.find("Consensus")
    keyboards.russian(headed, keys)
    keys.use_layout("us", "intl")
    for chord in ["shift+'", "space", "'", "e", "shift+'", "space"]:
        keys.strike(chord)
    headed.find('да"é"')

    headed.click("About")
    width = headed.find("Reinitialize").size
    keys.strike("ctrl+=")
    headed.until(lambda: headed.find("Reinitialize").size == pytest.approx(1.1 * width), "the browser's zoom")
    headed.page.on("dialog", lambda dialog: dialog.accept())
    with headed.page.expect_event("load"):
        keys.xdotool("key", "F5")


def test_meta_commands_and_tab_leaves_the_shortcuts_working(browser: Browser) -> None:
    browser.visit("")
    browser.find("Pause")
    for key in ["Tab", "Space"]:
        browser.press(key)
    browser.state_hash()
    tick = browser.tick()
    for key in ["Meta+d", "Alt+d", "Meta+r", "Alt+r", "n"]:
        browser.press(key)
    browser.until(lambda: browser.tick() == tick + 1, "a step")
    with browser.page.expect_download() as download:
        browser.press("Meta+s")
    saved = hexarium("run", download.value.path().rename(browser.folder / "a.hexsave"), "--ticks", 0)
    assert saved["state_hash"] == hexarium("run", "nursery", "--ticks", tick + 1)["state_hash"]


def test_korean_is_typed_as_it_was_composed(browser: Browser) -> None:
    browser.visit("")
    browser.pause()
    browser.click("Text", "title = .*")
    browser.press("Control+a")
    # The key that ends a syllable begins the next, before any timer can run.
    browser.page.evaluate("""async (keys) => {
        const field = document.activeElement;
        const send = (type) => field.dispatchEvent(new CompositionEvent(type));
        let composed = "";
        function compose(text) {
            // As in a browser, a field that a script has rewritten no longer holds what was being composed.
            const kept = composed && field.value.endsWith(composed) ? field.value.slice(0, -1) : field.value;
            field.value = kept + (composed = text);
            field.dispatchEvent(new InputEvent("input", { isComposing: true }));
        }
        send("compositionstart");
        for (const [syllable, next] of keys) {
            compose(syllable);
            if (next) send("compositionend"), send("compositionstart"), (composed = ""), compose(next);
            await new Promise((resolve) => setTimeout(resolve, 5));
        }
        send("compositionend");
    }""", ["ㅈ", "지", "진", "진ㅎ", "호", "화", "활", "화로", "론"])  # fmt: skip
    browser.find("진화론")


def test_typed_values_and_the_clipboard(browser: Browser) -> None:
    browser.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    browser.visit("")
    browser.pause()
    browser.click("Values")
    for value, ending in [("-7", "NumpadEnter"), ("-9", "Escape")]:
        browser.click_at(browser.point_at("mate cost", lambda _: browser.beside("mate cost").centre))
        browser.type(value)
        browser.find(value)
        browser.press(ending)
        browser.until(lambda: browser.beside("mate cost").text == "-7" and browser.texts("mate_cost = -7"), "-7")

    browser.click_at(browser.point_at("mate cost", lambda _: browser.beside("mate cost").centre))
    browser.type("-11")
    with browser.page.expect_download() as download:
        browser.press("Control+s")
    save = download.value.path().rename(browser.folder / "typed.hexsave")
    assert hexarium("check", save)["critters"]["mate_cost"] == -11

    browser.click("Text", "title = .*")
    browser.press("Meta+a")
    browser.press("Meta+c")
    browser.until(lambda: browser.page.evaluate("navigator.clipboard.readText()").startswith("title = "), "the copy")
    browser.page.evaluate(r"navigator.clipboard.writeText('# one\r\n# two\r\n')")
    browser.press("Control+v")
    browser.find("# one\n# two\n")
