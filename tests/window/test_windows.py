"""The build for Windows, under Wine. `.ci/windows` sets that up."""

import json
import os
import shlex
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from desktop import Desktop, Opener
from screen import HEXARIUM, PATIENCE, ROOT, Point, hexarium
from Xlib import X

BUILD = Path(os.environ.get("HEXARIUM_WINDOWS", "target/windows")).resolve()


def stop_wine() -> None:
    subprocess.run(["wineserver", "--kill"], check=False)
    subprocess.run(["wineserver", "--wait"], check=True, timeout=PATIENCE)


def wine(*arguments: object, folder: Path | None = None) -> bytes:
    """Runs a program without a display, and gives what it prints."""
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    # A pipe would stay open for as long as Wine's services run, which inherit it.
    with tempfile.TemporaryFile() as printed:
        command = ["wine", *map(str, arguments)]
        subprocess.run(command, cwd=folder, env=environment, stdout=printed, check=True, timeout=3 * PATIENCE)
        printed.seek(0)
        return printed.read()


def on_windows(command: str, folder: Path) -> Any:
    """What a command prints with `--json`."""
    return json.loads(wine(BUILD / "hexarium.exe", *shlex.split(command), "--json", folder=folder))


@pytest.fixture
def running_wine() -> Iterator[None]:
    """Keeps Wine from starting up again for each command."""
    Path(os.environ["WINEPREFIX"]).mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], check=True)
    wine(BUILD / "hexarium.exe", "--version")
    yield
    stop_wine()


@pytest.mark.usefixtures("running_wine")
@pytest.mark.parametrize("file", ["built_in", "small", "large"])
def test_the_released_hashes_hold(file: str, tmp_path: Path) -> None:
    def check(name: str) -> None:
        folder = tmp_path / name
        folder.mkdir()
        for text in {"world", "props"} & cases[name].keys():
            (folder / f"{text}.toml").write_text(cases[name][text])
        for command, released in cases[name]["commands"]:
            # A later tick's hash depends on this one, and starting a program under Wine is slow.
            if not command.endswith("--ticks 0"):
                assert on_windows(command, folder)["state_hash"] == released.split()[0], f"{name}: {command}"

    cases = tomllib.loads((ROOT / f"tests/released/{file}.toml").read_text())
    with ThreadPoolExecutor(2) as threads:
        assert len(list(threads.map(check, cases))) >= 19


@pytest.mark.usefixtures("running_wine")
def test_a_resumed_run_and_a_sweep_write_what_they_do_on_linux(tmp_path: Path) -> None:
    records = "--save run.hexsave --csv run.csv --events run.jsonl --lineage lineage.csv"
    sweep = "sweep nursery --vary mate_cost=-5,-20 --seeds 1..2 --ticks 200 --out sweep"
    windows, linux = tmp_path / "Größe mit Leerzeichen", tmp_path / "linux"
    for folder in [windows, linux]:
        folder.mkdir()
    for command in [f"run nursery --ticks 200 {records}", f"run run.hexsave --ticks 200 {records}", sweep, sweep]:
        on_windows(command, windows)
        subprocess.run([HEXARIUM, *shlex.split(command)], cwd=linux, check=True)
    for name in ["run.csv", "run.jsonl", "lineage.csv", "sweep/runs.csv"]:
        assert (windows / name).read_bytes() == (linux / name).read_bytes(), name
    assert hexarium("verify", windows / "run.hexsave")["verified"]


class WineDesktop(Desktop):
    program = ("wine", str(BUILD / "hexarium.exe"))

    def resize(self, size: Point) -> None:
        """The window stays where the program has put it. This finds the corner of what is within its frame."""
        self.until(lambda: self.tick() > 3, "the first frames")
        self.window.set_input_focus(X.RevertToParent, X.CurrentTime)
        self.display.sync()
        x, y = size[0] // 2, size[1] // 2
        for step in [0, 1]:
            before = self.state()["pointer"]
            self.xdotool("mousemove", x - 50 + 50 * step, y)
            self.until(lambda before=before: self.state()["pointer"] != before, "the pointer")
        across, down = self.state()["pointer"]
        self.corner = round(x - across), round(y - down)

    def send_move(self, to: Point) -> None:
        super().send_move((self.corner[0] + to[0], self.corner[1] + to[1]))

    def send_click(self, at: Point) -> None:
        self.xdotool("click", "--delay", 0, 1)


@pytest.fixture
def wine_window(tmp_path: Path) -> Iterator[Opener]:
    opened = []

    def opener(*arguments: str, size: Point, dots_per_inch: int = 96) -> Desktop:
        wine(
            "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots_per_inch, "/f"
        )
        stop_wine()
        opened.append(WineDesktop(tmp_path, *arguments, size=size))
        return opened[-1]

    yield opener
    stop_wine()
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
    desktop.find(".* data")
    # Under Wine the dialog has been seen to miss a first click.
    for _ in range(3):
        if desktop.texts(".*  Save"):
            desktop.click(".*  Save")
            desktop.stand_back()
    desktop.until((tmp_path / "nursery.hexsave").exists, "the save")
    assert hexarium("verify", tmp_path / "nursery.hexsave")["verified"]
    hexarium("run", tmp_path / "nursery.hexsave", "--ticks", 0, "--dump", tmp_path / "dump.json")
    walls = json.loads((tmp_path / "dump.json").read_text())["walls"]
    assert len(walls) > 3 and all(x >= 10 and y == 2 for x, y in walls), "the drag ended outside the window"


def test_at_150_percent_the_window_fits_a_laptops_screen(wine_window: Opener) -> None:
    desktop = wine_window("nursery", size=(1920, 1080), dots_per_inch=144)
    desktop.until(lambda: desktop.state()["size"][0] > 1800, "a large window")
    (left, top), (width, height) = desktop.corner, desktop.state()["size"]
    assert 0 <= left <= 1920 - width and 0 <= top <= 1080 - height
    assert desktop.find("Reinitialize").size > 19


@pytest.mark.usefixtures("running_wine")
def test_closing_the_console_saves_the_run(tmp_path: Path) -> None:
    command = "hexarium.exe run nursery --ticks 1000000000 --save run.hexsave --csv run.csv"
    wine(BUILD / "close_console.exe", "run.csv", command, folder=tmp_path)
    assert hexarium("verify", tmp_path / "run.hexsave")["verified"]
