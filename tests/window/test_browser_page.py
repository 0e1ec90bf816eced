"""Links, limits, and what the page says when it cannot run."""

import contextlib
import json
import queue
import subprocess
from pathlib import Path

import pytest
from browser import DIST, Browser, Files, serve
from desktop import XServer
from playwright.sync_api import Error, expect
from screen import PATIENCE, hexarium


def says(browser: Browser, words: str) -> None:
    status = browser.page.get_by_role("status")
    expect(status).to_contain_text(words, timeout=PATIENCE * 1000)
    expect(status).to_be_visible()
    browser.page.close()
    browser.faults.clear()


def test_a_link_is_read_as_it_was_meant_or_questioned(browser: Browser) -> None:
    browser.visit("World=evol1&amp;Seed=7&sead=8")
    browser.find("Seed 7")
    browser.find("Evol1.*")
    browser.find(r"This link's sead=8 is not known, and was left out. Did you mean seed\?")


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("hexarium.wasm", {"status": 404}, "hexarium.wasm could not be downloaded (the server answered 404)"),
        ("hexarium.wasm", None, "hexarium.wasm could not be downloaded"),
        ("hexarium.wasm", {"body": "<p>Please log in", "content_type": "text/html"}, "sent another page"),
        ("gl.js", {"status": 404}, "gl.js could not be loaded"),
        ("input.js", {"body": " ", "content_type": "text/csv"}, "does not send it as text/javascript"),
    ],
)
def test_a_failed_download_is_named(browser: Browser, name, answer, words) -> None:
    browser.page.route(f"**/{name}?*", lambda route: route.fulfill(**answer) if answer else route.abort())
    browser.visit("")
    says(browser, words)


def test_without_webgl_it_says_so(browser: Browser) -> None:
    browser.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    browser.visit("")
    says(browser, "Hexarium needs WebGL")


def test_any_content_type_will_do_and_a_lost_context_is_named(browser: Browser) -> None:
    program = {"path": DIST / "hexarium.wasm", "content_type": "text/plain"}
    browser.page.route("**/hexarium.wasm?*", lambda route: route.fulfill(**program))
    browser.visit("")
    browser.find("The nursery")
    browser.page.evaluate("gl.getExtension('WEBGL_lose_context').loseContext()")
    says(browser, "WebGL context was lost")


def test_only_its_own_errors_stop_the_page(browser: Browser) -> None:
    browser.visit("")
    browser.pause()
    browser.page.evaluate("""() => {
        document.body.append(Object.assign(new Image(), { src: "data:," }));
        dispatchEvent(new ErrorEvent("error", { message: "Script error." }));
    }""")
    browser.run_past(browser.tick() + 2)
    browser.page.evaluate(
        "gl.drawElementsInstanced = gl.clear = () => { throw new Error('broken') }; hexariumScreen.wake()"
    )
    says(browser, "Hexarium has stopped (broken)")


def test_a_page_at_a_path_with_two_slashes_shows_its_link(browser: Browser) -> None:
    browser.page.goto(f"{browser.address}//?lesson=random&transcript")
    browser.find("Predict")
    assert browser.page.url.startswith(f"{browser.address}//?lesson=random&transcript")
    browser.click("Worlds", "Evol1.*")
    browser.find("Put aside.*")


def test_downloads_have_a_type_and_a_save_is_known_by_its_bytes(browser: Browser) -> None:
    browser.page.add_init_script(
        "types = []; const make = URL.createObjectURL; URL.createObjectURL = (blob) => types.push(blob.type) && make(blob)"
    )
    browser.visit("world=evol1")
    browser.pause()
    state_hash, save = browser.state_hash(), browser.download("Save the run…")
    browser.download("Chart as CSV…")
    assert browser.page.evaluate("types") == ["application/octet-stream", "text/csv"]
    browser.press("r")
    browser.find("Seed 2")
    browser.upload(save.rename(save.with_name("evol1.hexsave (1).bin")))
    browser.find(f"State hash {state_hash}")


def test_a_world_is_refused_by_its_bytes(browser: Browser, tmp_path: Path) -> None:
    vast = "base = 'learners'\nworld = { width = 600, height = 600 }\ncritters = { count = 38000, hidden_units = 256 }"
    (tmp_path / "vast.toml").write_text(vast)
    browser.visit("")
    browser.pause()
    assert browser.page.locator("#chooser").get_attribute("accept") is None, "an iPad would grey out our files"
    browser.upload(tmp_path / "vast.toml")
    browser.find(r"This world is over the browser's limit of 400 MiB of memory: it needs [\d,]+ MiB.*")


def test_firefox_runs_to_the_hash_of_the_desktop(tmp_path: Path) -> None:
    """Playwright cannot drive Debian's Firefox, so the page is served with a script that posts its last texts."""
    reports: queue.Queue[list[str]] = queue.Queue()
    reporter = b"""<script>setInterval(() => {
        if (hasStopped) fetch("/", { method: "POST", body: JSON.stringify({ texts: [{ text: statusLine.textContent }] }) });
        const hasEnded = ["State hash", "All have starved"].every((text) => window.transcript?.includes(text));
        if (hasEnded) fetch("/", { method: "POST", body: transcript });
    }, 500)</script>"""

    class Reporting(Files):
        def do_GET(self) -> None:
            if not self.path.startswith("/?"):
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write((DIST / "index.html").read_bytes() + reporter)

        def do_POST(self) -> None:
            transcript = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reports.put([text["text"] for text in transcript["texts"]])
            self.send_response(204)
            self.end_headers()

    # A proxy on this machine keeps Firefox from calling home.
    server, screen = serve(Reporting), XServer((1024, 768))
    preferences = {"webgl.force-enabled": True, "network.proxy.type": 1, "browser.aboutwelcome.enabled": False}
    for scheme in ["http", "ssl"]:
        preferences |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": server.server_port}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()]
    (tmp_path / "user.js").write_text("".join(lines))
    link = f"http://127.0.0.1:{server.server_port}/?world=evol1&seed=7&transcript"
    command = ["firefox-esr", "--no-remote", "--profile", str(tmp_path), link]
    firefox = subprocess.Popen(command, env=screen.environment | {"HOME": str(tmp_path)})
    try:
        texts = reports.get(timeout=3 * PATIENCE)
    finally:
        firefox.terminate()
        firefox.wait()
        screen.stop()
        server.shutdown()
    assert "All have starved" in texts, texts
    tick = next(text for text in texts if text.startswith("Tick ")).split()[1]
    assert f"State hash {hexarium('run', 'evol1', '--seed', 7, '--ticks', tick)['state_hash']}" in texts


def test_a_killed_tab_goes_on_where_it_was(browser: Browser) -> None:
    browser.visit("")
    browser.pause()
    browser.click("wall")
    browser.drag(browser.cell(2, 2), browser.cell(6, 2))
    browser.run_past(browser.tick() + 5)
    tick, state_hash = browser.tick(), browser.state_hash()
    browser.until(lambda: f"at tick {tick}" in browser.stored(), "the record")
    with browser.page.expect_event("crash"), contextlib.suppress(Error):
        browser.page.goto("chrome://kill")

    again = browser.second_tab()
    again.visit("")
    again.click(rf"nursery, seed 1, at tick {tick} \(.*")
    again.until(lambda: again.tick() == tick and again.texts(f"State hash {state_hash}"), "the same moment")
