"""Using the window as a person does: reading what it says, pointing, clicking and typing.

The window publishes a transcript of every text and its place. Each wait here is for something in
that transcript, never for a length of time.
"""

import json
import os
import re
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
HEXARIUM = os.environ.get("HEXARIUM", str(ROOT / "target/debug/hexarium"))
PATIENCE = 90

T = TypeVar("T")
Point = tuple[int, int]


def hexarium(*arguments: object) -> Any:
    """What a command prints with `--json`."""
    return json.loads(subprocess.check_output([HEXARIUM, *map(str, arguments), "--json"]))


@dataclass(frozen=True)
class Text:
    text: str
    box: list[float]
    cut: bool
    size: float

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return round((left + right) / 2), round((top + bottom) / 2)

    def overlaps(self, other: "Text") -> bool:
        return all(min(self.box[k + 2], other.box[k + 2]) - max(self.box[k], other.box[k]) > 1 for k in (0, 1))


class Screen(ABC):
    @abstractmethod
    def transcript(self) -> Any:
        """The latest, or None while there is none."""

    @abstractmethod
    def send_move(self, to: Point) -> None: ...

    @abstractmethod
    def send_button(self, down: bool) -> None: ...

    @abstractmethod
    def send_click(self, at: Point) -> None:
        """Down and up at once: on a slow machine, a click that waited would be a long press."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def type(self, text: str) -> None: ...

    def until(self, condition: Callable[[], T | None], what: str) -> T:
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"{what} never came; the window says {[t.text for t in self.texts()]}"
            time.sleep(0.02)
        return found

    def state(self) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (state := self.transcript()):
            assert time.monotonic() < deadline, "the window never opened"
            time.sleep(0.005)
        return state

    def texts(self, pattern: str = ".*") -> list[Text]:
        """From back to front."""
        return [Text(**text) for text in self.state()["texts"] if re.fullmatch(pattern, text["text"], re.DOTALL)]

    def find(self, pattern: str) -> Text:
        return self.until(lambda: self.texts(pattern), pattern)[-1]

    def read(self, pattern: str) -> str:
        """The first group of `pattern`, once a text matches it."""
        return re.sub(f"^{pattern}$", r"\1", self.find(pattern).text, flags=re.DOTALL)

    def gone(self, pattern: str) -> None:
        self.until(lambda: not self.texts(pattern), f"the end of {pattern}")

    def move(self, to: Point) -> None:
        self.send_move(to)
        self.until(lambda: self.state()["pointer"] == list(to), f"the pointer at {to}")

    def stand_back(self) -> None:
        """Takes the pointer off all controls, and waits until that is on the screen."""
        for x in range(400, 403):
            self.move((x, 10))

    def button(self, down: bool) -> None:
        self.send_button(down)
        self.until(lambda: self.state()["down"] == down, "the button")

    def click_at(self, place: Point) -> None:
        self.move(place)
        before = self.state()["releases"]
        self.send_click(place)
        self.until(lambda: self.state()["releases"] > before, "the click")

    def point_at(self, pattern: str, where: Callable[[Text], Point] = lambda text: text.centre) -> Point:
        """Follows a text until it has come to rest under the pointer."""

        def resting_place() -> Point | None:
            place = where(self.find(pattern))
            self.move((place[0] + 1, place[1]))
            self.move(place)
            return place if where(self.find(pattern)) == place else None

        return self.until(resting_place, f"the rest of {pattern}")

    def click(self, *patterns: str) -> None:
        for pattern in patterns:
            self.click_at(self.point_at(pattern))

    def drag(self, *path: Point) -> None:
        self.move(path[0])
        self.button(True)
        for place in path[1:]:
            self.move(place)
        self.button(False)

    def beside(self, label: str) -> Text:
        """The next text to the right of a label."""
        left = self.find(label)
        row = [t for t in self.texts() if abs(t.centre[1] - left.centre[1]) < 8 and t.box[0] > left.box[2]]
        return min(row, key=lambda text: text.box[0])

    def enter(self, label: str, value: str) -> None:
        """Types over the value beside a label."""
        self.click_at(self.point_at(label, lambda _: self.beside(label).centre))
        self.type(value)
        self.until(lambda: self.beside(label).text == value, value)
        self.press("Enter")

    def start_experiment(self, **fields: str) -> None:
        """Fills in fields of the laboratory's form, as in `ticks="60"`, and starts it."""
        for label, text in fields.items():
            self.enter(label.capitalize(), text)
        self.click("Start")

    def cell(self, x: int, y: int, columns: int = 20) -> Point:
        """The centre of a cell of the world."""
        left, top, right, _ = self.until(lambda: self.state()["cells"], "the world")
        width = (right - left) / (columns + 0.5)
        return round(left + width * (x + 0.5 + y % 2 / 2)), round(top + width * (0.577 + 0.866 * y))

    def world_width(self) -> float:
        left, _, right, _ = self.until(lambda: self.state()["cells"], "the world")
        return float(right - left)

    def tick(self) -> int:
        return int(self.read(r"Tick ([\d,]+)(?: of .*)?").replace(",", ""))

    def state_hash(self) -> str:
        return self.read(r"State hash (\w+)")

    def pause(self) -> None:
        self.click("Pause")
        self.state_hash()

    def run_past(self, tick: int) -> None:
        """From a pause, to a pause."""
        self.click("Run")
        self.gone("State hash .*")
        self.until(lambda: self.tick() > tick, f"tick {tick}")
        self.pause()

    def hurry(self) -> None:
        self.find("10/s")
        for speed in ["20", "50", "100", "200"]:
            self.press("]")
            self.find(f"{speed}/s")
