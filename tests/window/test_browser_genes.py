"""Genes and bodies in a browser."""

import subprocess
from pathlib import Path

import pytest
from browser import Browser, TouchScreen
from screen import HEXARIUM, hexarium


@pytest.mark.parametrize("world", ["sickle", "sons", "moths", "wilds"])
def test_a_link_replays_to_the_hash_of_the_desktop(browser: Browser, tmp_path: Path, world: str) -> None:
    save = tmp_path / "there.hexsave"
    there = hexarium("run", world, "--ticks", 400, "--save", save)
    fragment = subprocess.check_output([HEXARIUM, "link", str(save)], text=True).strip().partition("#")[2]
    browser.page.set_viewport_size({"width": 1280, "height": 1000})
    browser.page.goto(f"{browser.address}/?transcript#{fragment}")
    browser.find("Tick 400")
    assert browser.state_hash() == there["state_hash"]


def test_a_finger_catches_moths(phone: TouchScreen) -> None:
    phone.visit("world=moths")
    phone.click("Catch")
    phone.find("1/s")
    for place in [(x, y) for y in range(140, 340, 40) for x in range(40, 360, 40)]:
        phone.click_at(place)
        if phone.texts("Caught .*"):
            break
    phone.find(r"Caught \d.*")
