"""Time how fast Chromium replays a link, against the command, and print the table.

Run `web/build` first. It needs Chromium, and the packages of `.ci/requirements.txt`.
"""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

from chromium import find, launch, new_page, serve
from measure import HEXARIUM, build, meadow, measure, print_table, ratio
from playwright.sync_api import Browser

ROUNDS = 5
SIZES = {"small": (meadow(20, 60, 100), 1_500_000), "medium": (meadow(258, 10_000, 16_667), 9_000)}


def seconds_to_open(chromium: Browser, link: str, ticks: int) -> float:
    page, start = new_page(chromium), time.perf_counter()
    page.goto(link.replace("#", "?transcript#"))
    find(page, f"Tick {ticks:,}")
    seconds = time.perf_counter() - start
    page.close()
    return seconds


def one_round(chromium: Browser, site: str, world: list[str], ticks: int, save: Path) -> dict[str, float]:
    """Ticks a second. Loading the page is left out, by the time of a link to tick 0."""

    def seconds(length: int) -> dict[str, float]:
        run = measure([HEXARIUM, "run", *world, f"--ticks={length}", "--threads=1", f"--save={save}", "--json"])
        link = measure([HEXARIUM, "link", str(save), f"--site={site}"]).output.strip()
        return {"command": run.figure("seconds"), "browser": seconds_to_open(chromium, link, length)}

    loading, whole = seconds(0), seconds(ticks)
    return {name: ticks / (whole[name] - loading[name]) for name in whole}


def main() -> None:
    build()
    site, rows = serve(), []
    with launch() as chromium, tempfile.TemporaryDirectory() as folder:
        for name, (world, ticks) in SIZES.items():
            rounds = [one_round(chromium, site, world, ticks, Path(folder) / "run.hexsave") for _ in range(ROUNDS)]
            rows.append([name, ratio(rounds, "browser", "command")])
    print_table(["size", "rate in Chromium, against the command's"], rows)


if __name__ == "__main__":
    main()
