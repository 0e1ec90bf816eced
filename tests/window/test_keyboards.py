"""Keyboards and the clipboard on the desktop."""

import subprocess
from functools import partial
from pathlib import Path

import keyboards
import pytest
from desktop import Opener
from screen import ROOT


def test_other_layouts(window: Opener) -> None:
    desktop = window("nursery")
    desktop.pause()
    keyboards.german(desktop, desktop)
    desktop.use_layout("fr")
    desktop.strike("shift+4")
    desktop.find("Consensus")
    keyboards.russian(desktop, desktop)
    desktop.use_layout("us", "intl")
    desktop.strike("shift+'")
    desktop.find("That key typed nothing.*hold AltGr.*")
    for chord in ["altgr+'", "altgr+shift+'"]:
        desktop.strike(chord)
    desktop.find("да'\"")


def test_a_typed_value_counts_at_the_keypads_enter_and_at_the_next_button(window: Opener) -> None:
    desktop = window("nursery")
    desktop.pause()
    desktop.click("Values")
    desktop.click_at(desktop.point_at("mate cost", lambda _: desktop.beside("mate cost").centre))
    desktop.type("-7")
    desktop.strike("keypad enter")
    desktop.find("mate_cost = -7")
    desktop.click("Critters", "Size and map")
    desktop.click_at(desktop.point_at("width", lambda _: desktop.beside("width").centre))
    desktop.type("60")
    desktop.send_click(desktop.find("Reinitialize").centre)
    desktop.find("Seed 2")
    left, top, right, bottom = desktop.state()["cells"]
    assert (right - left) / (bottom - top) > 3


def test_pasted_windows_line_ends_are_saved_once(window: Opener, tmp_path: Path) -> None:
    world = tmp_path / "mine.toml"
    world.write_bytes((ROOT / "worlds/nursery.toml").read_bytes().replace(b"\n", b"\r\n"))
    desktop, text = window("mine.toml"), b"[plants]\r\ncount = 70\r\n"
    desktop.pause()
    subprocess.run(["xclip", "-selection", "clipboard"], input=text, env=desktop.environment, check=True)
    desktop.click("Text", "title = .*")
    for chord in ["ctrl+a", "ctrl+v"]:
        desktop.strike(chord)
    desktop.find(r"\[plants\]\ncount = 70\n")
    desktop.click("Save and change props")
    desktop.until(lambda: world.read_bytes() == text, "the file")


def test_a_copy_outlasts_keys_that_are_held_for_many_frames(window: Opener) -> None:
    desktop = window("nursery")
    desktop.pause()
    desktop.click("Text", "title = .*")
    desktop.strike("ctrl+a")
    desktop.xdotool("keydown", "ctrl+c")
    desktop.stand_back()
    desktop.xdotool("keyup", "ctrl+c")
    desktop.stand_back()
    pasted = subprocess.check_output(["xclip", "-out", "-selection", "clipboard"], env=desktop.environment)
    assert pasted.startswith(b"title = ")


@pytest.mark.parametrize(("kind", "content"), [("UTF8_STRING", b"my essay"), ("image/png", b"\x89PNG\r\n\x1a\n")])
def test_copying_nothing_leaves_what_another_program_has_copied(window: Opener, kind: str, content: bytes) -> None:
    desktop, xclip = window("nursery"), ["xclip", "-selection", "clipboard", "-target", kind]
    desktop.pause()
    subprocess.run(xclip, input=content, env=desktop.environment, check=True)
    for action, key in [("keydown", "ctrl"), ("key", "c"), ("keyup", "ctrl")]:
        desktop.xdotool(action, key)
        desktop.stand_back()
    paste = partial(subprocess.run, [*xclip, "-out"], env=desktop.environment, capture_output=True)
    desktop.until(lambda: paste().stdout == content, "what was copied")


def test_a_tooltip_leaves_its_menu_in_view(window: Opener) -> None:
    desktop = window("nursery")
    desktop.click("File")
    desktop.point_at("Open…")
    assert desktop.find("Open a world or .*").box[0] > desktop.find(r"Ctrl\+O").box[2]
