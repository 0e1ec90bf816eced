"""Fingers, and screens from a phone's to a projector's."""

import json
import time
from itertools import combinations
from pathlib import Path

import pytest
from browser import PHONE, Browser, TouchScreen
from screen import hexarium


def faults(browser: Browser) -> list[str]:
    """What would be too small to read or to hit on a phone, or is cut off."""
    small = [f"{text.text} is {text.size} px" for text in browser.texts(r".*\S.*") if text.size < 14]
    cut = [f"{text.text} is cut off" for text in browser.texts() if text.cut]
    boxes = [box for box in browser.state()["targets"] if min(box[2] - box[0], box[3] - box[1]) < 39.5]
    # A scroll bar can be clicked too, but fingers swipe the panel itself.
    return small + cut + [f"the target at {box}" for box in boxes if box[2] - box[0] > 14]


def open_tab(phone: Browser, name: str, words: str) -> None:
    phone.click(name)
    phone.find(words)
    assert faults(phone) == [], name


def test_a_phone_shows_the_world_first_and_one_panel_at_a_time(phone: TouchScreen) -> None:
    phone.visit("")
    assert phone.find("The wilds").box[1] > phone.cell(0, 19)[1] + 20
    phone.pause()
    phone.gone("The wilds")
    assert phone.world_width() > 370 and faults(phone) == []
    for name, words in [
        ("Values", "count"),
        ("Text", "title = .*"),
        ("Genes", "Consensus"),
        ("Chart", "mean strength"),
        ("Legend", "can mate"),
        ("Controls", "Reinitialize"),
        ("Try this 100 times", "Run to tick"),
        ("File", "Open…"),
    ]:
        open_tab(phone, name, words)
        assert phone.texts("The nursery") == []


def test_an_earlier_run_can_be_reached_on_a_phone(phone: TouchScreen) -> None:
    phone.visit("")
    phone.click("Controls", "Reinitialize")
    phone.find("Seed 2")
    phone.click("File", "Earlier runs", "nursery, seed 1, .*")
    phone.find("Seed 1")


def test_a_phone_shows_a_breeding(phone: TouchScreen) -> None:
    phone.visit("world=pegs-triangle")
    phone.find("Generation .*, solved")
    assert faults(phone) == []
    open_tab(phone, "Chart", ".*best.*")
    phone.click("Player")
    phone.gone("Islands")
    assert faults(phone) == []


def test_swipes_scroll_and_a_typed_value_counts_at_the_next_tap(phone: TouchScreen) -> None:
    phone.visit("")
    phone.pause()
    phone.click("Values")
    before = phone.beside("regrow")
    for _ in range(2):
        y = phone.find("regrow").centre[1]
        phone.swipe((200, y), (12, -20))
        assert phone.find("regrow").centre[1] == pytest.approx(y - 20, abs=2)
    assert phone.beside("regrow").text == before.text

    assert not phone.has_keyboard()
    phone.send_click(phone.beside("strength").centre)
    assert phone.has_keyboard(), "within the tap itself, as an iPhone demands"
    phone.page.set_viewport_size({"width": 390, "height": 480})
    # As an Android keyboard types: no keys, but a word that changes.
    for word in ["9", "7", "77"]:
        phone.devtools.send("Input.imeSetComposition", {"text": word, "selectionStart": 1, "selectionEnd": 1})
    phone.devtools.send("Input.insertText", {"text": "77"})
    phone.find("77")
    phone.click("Step")
    assert not phone.has_keyboard()
    phone.page.set_viewport_size(PHONE["viewport"])
    phone.click("Chart")
    phone.find("strength = 77")


def test_a_resting_finger_shows_a_tooltip_and_presses_nothing(phone: TouchScreen) -> None:
    phone.visit("")
    phone.pause()
    state_hash, (x, y), start = phone.state_hash(), phone.find("Step").centre, time.time()
    touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}], "timestamp": start}
    phone.devtools.send("Input.dispatchTouchEvent", touch)
    phone.find("Pause, and go one tick on.*")
    phone.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": start + 1})
    phone.gone("Pause, and go one tick on.*")
    phone.click("Genes", "About")
    assert phone.state_hash() == state_hash


def test_a_pinch_zooms_about_the_fingers_and_a_tap_picks_a_critter(phone: TouchScreen, tmp_path: Path) -> None:
    save, dump = tmp_path / "a.hexsave", tmp_path / "dump.json"
    hexarium("run", "nursery", "--ticks", 0, "--save", save, "--dump", dump)
    critter = next(c for c in json.loads(dump.read_text())["critters"] if all(6 < along < 14 for along in c["at"]))
    phone.visit("")
    phone.upload(save)
    phone.find("Tick 0")
    whole, (x, y) = phone.world_width(), phone.cell(*critter["at"])
    phone.touch(*[[(x - apart, y), (x + apart, y)] for apart in (30, 40, 50, 60)])
    assert phone.world_width() == pytest.approx(2 * whole, rel=0.03)
    assert phone.cell(*critter["at"]) == pytest.approx((x, y), abs=4)
    phone.swipe((x, y), (0, 40))
    assert phone.cell(*critter["at"]) == pytest.approx((x, y + 40), abs=4)
    phone.send_click((x, y + 40))
    phone.find("Follow")
    assert phone.texts(f"Critter {critter['id']}") and faults(phone) == []
    phone.click("Close")
    phone.gone(f"Critter {critter['id']}")


def test_the_world_gets_the_room_and_windows_come_back(browser: Browser) -> None:
    browser.visit("")
    browser.pause()
    browser.click("×")
    browser.gone("The wilds")

    def resize(width: int, height: int) -> None:
        browser.page.set_viewport_size({"width": width, "height": height})
        browser.until(lambda: browser.state()["size"] == [width, height], "the new size")

    for size, least in [((1920, 1080), 1100), ((1024, 768), 560), ((1280, 720), 650)]:
        resize(*size)
        browser.until(lambda least=least: browser.world_width() > least, f"a world {least} wide")
        browser.stand_back()
        assert [(a.text, b.text) for a, b in combinations(browser.texts(), 2) if a.overlaps(b)] == []

    browser.click("Show strengths")
    title = browser.point_at("Strengths")
    browser.drag(title, (title[0] + 20, title[1]), (1000, title[1]))
    place = browser.point_at("Strengths"), browser.find("A bar for each critter").box
    for small in [(700, 450), (390, 400)]:
        resize(*small)
        browser.point_at("View")
    resize(1280, 720)
    browser.until(lambda: (browser.find("Strengths").centre, browser.find("A bar .*").box) == place, "its old place")


def test_it_follows_a_change_of_screen(browser: Browser) -> None:
    browser.visit("")
    browser.pause()
    metrics = {"width": 1280, "height": 720, "deviceScaleFactor": 1.5, "mobile": False}
    browser.page.context.new_cdp_session(browser.page).send("Emulation.setDeviceMetricsOverride", metrics)
    browser.until(lambda: browser.state()["size"] == [1920, 1080] and browser.find("File").size == 21, "finer pixels")
    browser.send_click((round(browser.find("Genes").centre[0] / 1.5), round(browser.find("Genes").centre[1] / 1.5)))
    browser.find("Consensus")
