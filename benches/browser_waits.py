"""Time what a class waits for in a browser: the first picture, 100 trials, and each lesson's measurements.

usage: browser_waits.py [FOLDER OF ANOTHER RELEASE'S SITE]

Run `web/build` first. It needs Linux or macOS, Chromium, and the packages of `.ci/requirements.txt`.
"""

from __future__ import annotations

import os
import re
import signal
import sys
import threading
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from chromium import click, find, launch, new_page, point_at, serve, shows
from measure import HEXARIUM, ROOT, build, measure, print_table, ratio
from playwright.sync_api import Browser, Page

ROUNDS = 3
MEGABITS_A_SECOND = 5
SLOWING = 4
LONGEST_WAIT = 120
NO_WORKERS = "Worker = function () { throw new Error(); }"
TRIALS = """
title = "100 trials"
question = "How long do they take?"
choices = ["Not long", "Long"]
world = "base = 'nursery'"

[[measurement]]
title = "The nursery"
ticks = 20000
seeds = "1..100"
figures = ["meals"]
"""
# A row of findings that has a figure. The legend beside the world has a line of the same form.
RESULT = r"(?!Families left)[^:\n]+: -?\d[^\n]*"


def seconds_to_first_picture(chromium: Browser, site: str) -> float:
    page = new_page(chromium)
    rate = MEGABITS_A_SECOND * 1e6 / 8
    line = {"offline": False, "latency": 40, "downloadThroughput": rate, "uploadThroughput": rate}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", line)
    start = time.perf_counter()
    page.goto(f"{site}?transcript")
    find(page, "Tick .*")
    seconds = time.perf_counter() - start
    page.close()
    return seconds


def open_measurement(page: Page, site: str, lesson: Path, number: int) -> tuple[float, float]:
    """Gives the place of the button that starts it."""
    link = measure([HEXARIUM, "link", str(lesson), f"--site={site}"]).output.strip()
    page.goto(link.replace("#", "?transcript#"))
    choice = tomllib.loads(lesson.read_text(encoding="utf-8"))["choices"][0]
    click(page, re.escape(choice), "Commit to my prediction", "Measure")
    return point_at(page, f"Run measurement {number}")


def seconds_of_trials(chromium: Browser, site: str, lesson: Path, script: str = "") -> float:
    page = new_page(chromium)
    page.add_init_script(script)
    button = open_measurement(page, site, lesson, 1)
    start = time.perf_counter()
    page.mouse.click(*button)
    find(page, "Repeat measurement 1")
    seconds = time.perf_counter() - start
    page.close()
    return seconds


@contextmanager
def slowed(chromium: Browser) -> Iterator[None]:
    """Stops the pages' processes for most of every 20 ms. Chromium's own throttling would leave the workers as they are."""
    processes = chromium.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages, is_over = [process["id"] for process in processes if process["type"] == "renderer"], threading.Event()

    def stop_and_go() -> None:
        while not is_over.is_set():
            for order, share in [(signal.SIGSTOP, 1 - 1 / SLOWING), (signal.SIGCONT, 1 / SLOWING)]:
                for page in pages:
                    with suppress(ProcessLookupError):
                        os.kill(page, order)
                time.sleep(0.02 * share)

    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def time_measurement(chromium: Browser, site: str, lesson: Path, number: int) -> list[str]:
    """The seconds until its first results, and until its last."""
    page = new_page(chromium, height=900)
    button = open_measurement(page, site, lesson, number)
    assert not shows(page, RESULT), "something else on the page looks like a result"
    seconds: dict[str, float] = {}
    awaited = [RESULT, f"Repeat measurement {number}"]
    with slowed(chromium):
        start = time.perf_counter()
        page.mouse.click(*button)
        while awaited[-1] not in seconds and time.perf_counter() < start + LONGEST_WAIT:
            page.wait_for_timeout(100)
            seconds |= {it: time.perf_counter() - start for it in awaited if it not in seconds and shows(page, it)}
    page.close()
    return [f"{seconds[it]:.1f} s" if it in seconds else f"over {LONGEST_WAIT} s" for it in awaited]


def print_first_picture(chromium: Browser, site: str) -> None:
    seconds = median(seconds_to_first_picture(chromium, site) for _ in range(ROUNDS))
    print(f"The first picture at {MEGABITS_A_SECOND} Mbit/s takes {seconds:.1f} s.\n")


def print_trials(chromium: Browser, site: str, other_site: str | None) -> None:
    lesson = ROOT / "target" / "trials.toml"
    lesson.write_text(TRIALS, encoding="utf-8")
    ways = {"in workers": (site, ""), "between frames": (site, NO_WORKERS)}
    ways |= {"in the other release": (other_site, "")} if other_site else {}
    rounds = [
        {way: seconds_of_trials(chromium, address, lesson, script) for way, (address, script) in ways.items()}
        for _ in range(ROUNDS)
    ]
    rows = [[way, f"{median(one[way] for one in rounds):.1f} s", ratio(rounds, "in workers", way)] for way in ways]
    print_table(["100 trials", "time", "the workers' time, against this"], rows)


def print_lessons(chromium: Browser, site: str) -> None:
    rows = [
        [f"`{lesson.stem}` {number}", *time_measurement(chromium, site, lesson, number)]
        for lesson in sorted((ROOT / "lessons").glob("*.toml"))
        for number, _ in enumerate(tomllib.loads(lesson.read_text(encoding="utf-8"))["measurement"], 1)
    ]
    print_table([f"measurement, slowed {SLOWING} times", "first results", "all results"], rows)


def main() -> None:
    build()
    site = serve()
    with launch() as chromium:
        print_first_picture(chromium, site)
        print_trials(chromium, site, serve(Path(sys.argv[1])) if sys.argv[1:] else None)
        print_lessons(chromium, site)


if __name__ == "__main__":
    main()
