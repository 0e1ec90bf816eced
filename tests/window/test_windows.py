"""The build for Windows, under Wine. `.ci/windows` sets that up."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from desktop import Desktop, Opener
from screen import PATIENCE, Point, hexarium

BUILD = Path(os.environ.get("HEXARIUM_WINDOWS", "target/windows")).resolve()


def wine(*arguments: object, folder: Path | None = None) -> None:
    """Runs a program without a display, and waits until Wine has stopped, so that the next may have one."""
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    subprocess.run(["wine", *map(str, arguments)], cwd=folder, env=environment, check=True, timeout=PATIENCE)
    subprocess.run(["wineserver", "--wait"], check=True, timeout=PATIENCE)


class WineDesktop(Desktop):
    program = ("wine", str(BUILD / "hexarium.exe"))

    def resize(self, size: Point) -> None:
        """The window stays where the program has put it."""
        self.window.set_input_focus(2, 0)
        self.display.sync()

    def send_move(self, to: Point) -> None:
        corner = self.window.get_geometry()
        super().send_move((corner.x + to[0], corner.y + to[1]))

    def send_click(self, at: Point) -> None:
        self.xdotool("click", "--delay", 0, 1)


@pytest.fixture
def wine_window(tmp_path: Path) -> Iterator[Opener]:
    opened = []

    def opener(*arguments: str, size: Point, dots_per_inch: int = 96) -> Desktop:
        wine(
            "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots_per_inch, "/f"
        )
        opened.append(WineDesktop(tmp_path, *arguments, size=size))
        return opened[-1]

    yield opener
    subprocess.run(["wineserver", "--kill"], check=False)
    for desktop in opened:
        desktop.stop()


def test_the_window_runs_paints_copies_and_saves(wine_window: Opener, tmp_path: Path) -> None:
    desktop = wine_window("nursery", size=(1600, 1000))
    desktop.pause()
    assert desktop.state()["size"] == [1280, 720]
    assert desktop.state_hash() == hexarium("run", "nursery", "--ticks", desktop.tick())["state_hash"]

    desktop.click("wall")
    desktop.move(desktop.cell(10, 2))
    desktop.button(True)
    desktop.move((1350, desktop.cell(10, 2)[1]))
    desktop.button(False)
    desktop.move(desktop.cell(3, 15))

    xclip = ["xclip", "-selection", "clipboard"]
    subprocess.run(xclip, input=b"my essay", env=desktop.environment, check=True)
    desktop.xdotool("keydown", "ctrl+c")
    desktop.stand_back()
    desktop.xdotool("keyup", "ctrl+c")
    assert subprocess.check_output([*xclip, "-out"], env=desktop.environment) == b"my essay"

    desktop.press("ctrl+s")
    desktop.click(".*  Save")
    desktop.find("Saved nursery.hexsave.")
    assert hexarium("verify", tmp_path / "nursery.hexsave")["verified"]
    hexarium("run", tmp_path / "nursery.hexsave", "--ticks", 0, "--dump", tmp_path / "dump.json")
    walls = json.loads((tmp_path / "dump.json").read_text())["walls"]
    assert len(walls) > 3 and all(x >= 10 and y == 2 for x, y in walls), "the drag ended outside the window"


def test_at_150_percent_the_window_fits_a_laptops_screen(wine_window: Opener) -> None:
    desktop = wine_window("nursery", size=(1920, 1080), dots_per_inch=144)
    desktop.until(lambda: desktop.state()["size"][0] > 1800, "a large window")
    place = desktop.window.get_geometry()
    assert 0 <= place.x <= 1920 - place.width and 0 <= place.y <= 1080 - place.height
    assert desktop.find("Reinitialize").size > 19


def test_closing_the_console_saves_the_run(tmp_path: Path) -> None:
    command = "hexarium.exe run nursery --ticks 1000000000 --save run.hexsave --csv run.csv"
    wine(BUILD / "close_console.exe", "run.csv", command, folder=tmp_path)
    assert hexarium("verify", tmp_path / "run.hexsave")["verified"]
