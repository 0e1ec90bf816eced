"""Experiments and replays in Web Workers, and between frames where none can start."""

from pathlib import Path

import pytest
from browser import Browser
from screen import hexarium
from test_browser_lessons import link

TWO_CORES = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 })"
OBSTACLES = {
    "none": "",
    "refused": "Worker = function () { throw new DOMException('refused', 'SecurityError'); }",
    "crashing": """{
        const Real = Worker;
        Worker = function () { return new Real(URL.createObjectURL(new Blob(['throw new Error()']))); };
    }""",
}
# A hidden tab gets no frames until it is shown again.
HIDE = """() => {
    const [request, held] = [requestAnimationFrame, []];
    requestAnimationFrame = (frame) => held.push(frame);
    window.show = () => { requestAnimationFrame = request; held.forEach((frame) => request(frame)); };
}"""


def start_sweep(browser: Browser, ticks: int, seeds: str) -> None:
    browser.page.add_init_script(TWO_CORES)
    browser.visit("world=nursery")
    browser.pause()
    browser.click("Try this 100 times")
    browser.start_experiment(ticks=str(ticks), seeds=seeds)


def count_workers(browser: Browser) -> int:
    browser.page.evaluate("0")  # Playwright hears of workers only during a call.
    return len(browser.page.workers)


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_measurement_gives_the_commands_figures(browser: Browser, obstacle: str) -> None:
    started: list[object] = []
    browser.page.on("worker", started.append)
    browser.page.add_init_script(f"{TWO_CORES}; {OBSTACLES[obstacle]}")
    browser.page.goto(link(browser, "lessons", "random", "--link"))
    browser.click("Far below both", "Commit to my prediction", "Measure", "Run measurement 1")
    browser.find("Repeat measurement 1")
    meals = hexarium("lessons", "random", "--measure")["measurements"][0]["rows"][2]["figures"]["meals"]
    browser.find(rf"Designed genome: {meals['mean']:.0f} \({meals['low']:.0f} to {meals['high']:.0f}\)")
    assert obstacle != "none" or len(started) == 2


def test_cancelling_ends_the_workers(browser: Browser) -> None:
    start_sweep(browser, 1_000_000_000, "1..9")
    browser.until(lambda: count_workers(browser) == 2, "two workers")
    browser.click("Cancel")
    browser.find("Cancelled before any result.")
    browser.until(lambda: count_workers(browser) == 0, "the workers' end")


def test_an_experiment_goes_on_without_frames(browser: Browser) -> None:
    start_sweep(browser, 20_000, "1..60")
    browser.find("Cancel")
    browser.page.evaluate(HIDE)
    assert count_workers(browser) > 0
    browser.until(lambda: count_workers(browser) == 0, "the last run")
    assert browser.texts("Cancel")
    browser.page.evaluate("show()")
    browser.gone("Cancel")
    browser.find(r".*: \d+ of 60 .*")


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_link_reaches_its_moment(browser: Browser, tmp_path: Path, obstacle: str) -> None:
    started: list[object] = []
    browser.page.on("worker", started.append)
    browser.page.add_init_script(OBSTACLES[obstacle])
    there = hexarium("run", "nursery", "--ticks", 300, "--save", tmp_path / "there.hexsave")
    browser.page.goto(link(browser, "link", tmp_path / "there.hexsave"))
    browser.find("Tick 300")
    assert browser.state_hash() == there["state_hash"]
    assert obstacle != "none" or len(started) == 1
