"""The site within another, on a slow line, offline, and after a new release."""

import re
import threading
from collections.abc import Callable, Iterator
from typing import Any

import pytest
from browser import DIST, Browser, Files, serve

Host = Callable[[Browser, type[Files]], Any]


class Site(Files):
    """As GitHub Pages does, it lets any page fetch its files."""

    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def send_page(self, page: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.encode())


@pytest.fixture
def host() -> Iterator[Host]:
    """Gives a browser a server of its own."""
    servers = []

    def start(browser: Browser, handler: type[Files]) -> Any:
        servers.append(serve(handler))
        browser.address = f"http://127.0.0.1:{servers[-1].server_port}"
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()


class Framed(Browser):
    """A course site shows the page in a sandboxed frame, which fills the screen."""

    def transcript(self) -> Any:
        return self.page.frames[-1].evaluate("window.transcript && JSON.parse(window.transcript)")


def framed(browser: Browser, host: Host, allowed: str) -> Framed:
    class Course(Site):
        def do_GET(self) -> None:
            style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
            self.send_page(
                f'<iframe sandbox="allow-scripts {allowed}" style="{style}" src="{site}/?transcript"></iframe>'
            )

    host(browser, Site)
    site = browser.address
    host(browser, Course)
    frame = Framed(browser.page.context.new_page(), browser.address, browser.folder)
    frame.page.goto(frame.address)
    frame.pause()
    frame.click("Step")
    return frame


@pytest.mark.parametrize("allowed", ["", "allow-same-origin"])
def test_in_a_sandbox_a_link_is_copied_or_shown_and_a_blocked_save_is_no_save(
    browser: Browser, host: Host, allowed: str
) -> None:
    frame = framed(browser, host, allowed)
    frame.click("File", "Save the run…")
    frame.find("nursery.hexsave may not have been saved.*")
    is_guarded = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert frame.page.frames[-1].evaluate(is_guarded)

    frame.click("File", "Copy link")
    frame.find("Copied a link.*")
    frame.page.context.grant_permissions(["clipboard-read"])
    link = frame.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(r"http://127.0.0.1:\d+/#.+", link)

    frame.page.context.clear_permissions()
    frame.page.frames[-1].evaluate("document.execCommand = () => false")
    frame.click("File", "Copy link")
    frame.find("Nothing was copied.*")
    assert frame.texts("Copied a link.*") == []
    assert frame.page.frames[-1].get_by_label("The text to copy").input_value() == link


def test_in_a_frame_that_allows_downloads_a_save_counts(browser: Browser, host: Host) -> None:
    frame = framed(browser, host, "allow-same-origin allow-downloads")
    assert frame.download("Save the run…").stat().st_size > 1000
    frame.find("(Saved|Sent) nursery.hexsave.*")


def test_the_bar_shows_how_much_has_come(browser: Browser, host: Host) -> None:
    program, may_go_on = (DIST / "hexarium.wasm").read_bytes(), threading.Event()

    class Slow(Files):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            if "hexarium.wasm" in self.path:
                outputfile.write(source.read(len(program) // 2))
                may_go_on.wait()
            super().copyfile(source, outputfile)

    host(browser, Slow)
    browser.visit("")
    try:
        browser.page.wait_for_function("Math.abs(progressBar.position - 0.5) < 0.01")
        assert browser.page.get_by_role("progressbar").is_visible()
    finally:
        may_go_on.set()
    browser.find("The nursery")
    assert not browser.page.get_by_role("progressbar").is_visible()


def test_a_second_visit_needs_no_network_and_a_new_release_is_picked_up(browser: Browser, host: Host) -> None:
    page, asked = (DIST / "index.html").read_text(), []
    first = release = re.findall(r'RELEASE = "(.+)"', page)[0]

    class Releasing(Site):
        def do_GET(self) -> None:
            asked.append(self.path)
            if self.path.split("?")[0] != "/":
                return super().do_GET()
            self.send_page(page.replace(first, release))

    def visit() -> str:
        """Gives the release that runs, once the copy is of that alone."""
        browser.visit("world=evol1")
        browser.find("Evol1.*")
        running = str(browser.page.evaluate("RELEASE"))
        copy = """caches.open(`hexarium ${origin}/`).then(async (cache) => (await cache.keys()).map((it) =>
            new URL(it.url).searchParams.get("release")))"""
        browser.until(lambda: set(browser.page.evaluate(copy)) == {None, running}, "the copy")
        browser.page.evaluate("navigator.serviceWorker.ready")
        return running

    browser.page.on("dialog", lambda dialog: dialog.accept())
    server = host(browser, Releasing)
    assert visit() == first
    asked.clear()
    assert visit() == first and not any("release=" in path for path in asked)
    release = "next"
    assert visit() == "next"
    server.shutdown()
    server.server_close()
    assert visit() == "next"
    browser.click("Try this 100 times")
    browser.start_experiment(ticks="1000000000")
    browser.find(r"0 of \d+ runs")
    assert browser.page.workers
