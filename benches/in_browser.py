"""Time how fast Chromium replays a link, against the command, and print the table.

Run `web/build` first. It needs Chromium, and the packages of `.ci/requirements.txt`.
"""

from __future__ import annotations

import shutil
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from measure import HEXARIUM, ROOT, build, meadow, measure, print_table, ratio
from playwright.sync_api import Browser, sync_playwright

DIST = ROOT / "web" / "dist"
ROUNDS = 5
SIZES = {"small": (meadow(20, 60, 100), 1_500_000), "medium": (meadow(258, 10_000, 16_667), 9_000)}
# Adds up the time that the page spends in its frames, and so leaves out the waits between them.
COUNT_BUSY_TIME = """
window.busy = 0;
const request = window.requestAnimationFrame.bind(window);
window.requestAnimationFrame = (frame) => request((time) => {
    const start = performance.now();
    frame(time);
    window.busy += (performance.now() - start) / 1000;
});
"""


def seconds_to_open(chromium: Browser, link: str, ticks: int) -> dict[str, float]:
    # The window is small, since without a graphics card drawing takes from the same cores.
    page = chromium.new_page(viewport={"width": 700, "height": 480})
    page.add_init_script(COUNT_BUSY_TIME)
    start = time.perf_counter()
    page.goto(link.replace("#", "?transcript#"))
    page.wait_for_function("text => window.transcript?.includes(text)", arg=f'"Tick {ticks:,}"', polling=50)
    seconds = {"clock": time.perf_counter() - start, "frames": page.evaluate("window.busy")}
    page.close()
    return seconds


def one_round(chromium: Browser, site: str, world: list[str], ticks: int, save: Path) -> dict[str, float]:
    """Ticks a second. Loading the page is left out, by the time of a link to tick 0."""

    def seconds(length: int) -> dict[str, float]:
        run = measure([HEXARIUM, "run", *world, f"--ticks={length}", "--threads=1", f"--save={save}", "--json"])
        link = measure([HEXARIUM, "link", str(save), f"--site={site}"]).output.strip()
        return {"native": run.figure("seconds"), **seconds_to_open(chromium, link, length)}

    loading, whole = seconds(0), seconds(ticks)
    return {name: ticks / (whole[name] - loading[name]) for name in whole}


def main() -> None:
    build()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=str(DIST)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site, rows = f"http://127.0.0.1:{server.server_port}/", []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for name, (world, ticks) in SIZES.items():
            rounds = [one_round(chromium, site, world, ticks, Path(folder) / "run.hexsave") for _ in range(ROUNDS)]
            rows.append([name, ratio(rounds, "frames", "native"), ratio(rounds, "clock", "native")])
    print_table(["size", "rate in Chromium's frames, against the command's", "by the clock"], rows)


if __name__ == "__main__":
    main()
