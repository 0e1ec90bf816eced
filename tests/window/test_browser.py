"""The browser build in Chromium, served from this machine."""

import gzip
from pathlib import Path

from browser import DIST, Browser
from PIL import Image
from screen import hexarium


def test_it_is_at_most_5_mb_compressed() -> None:
    assert sum(len(gzip.compress(path.read_bytes())) for path in DIST.iterdir()) <= 5_000_000


def test_a_link_gives_the_same_run_as_the_desktop(browser: Browser) -> None:
    browser.visit("world=evol1&seed=7")
    browser.hurry()
    browser.find("All have starved")
    assert browser.state_hash() == hexarium("run", "evol1", "--seed", 7, "--ticks", browser.tick())["state_hash"]

    browser.click("Worlds", "Food chains", "The commons")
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
    assert world.read_text() == "base = 'nursery'\nplants.count = 70"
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
