"""The real window, on an X server of its own."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from PIL import Image, ImageGrab
from screen import HEXARIUM, Point, Screen
from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.ext.xtest import fake_input
from Xlib.protocol.event import ClientMessage

ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm"}
KEY_CODES = {key: first + place for first, row in ROWS.items() for place, key in enumerate(row)}
KEY_CODES |= {"ctrl": 37, "shift": 50, "alt": 64, "altgr": 108, "space": 65, "keypad enter": 104}


class XServer:
    """A screen, a keyboard and a pointer that nothing else uses."""

    def __init__(self, size: Point) -> None:
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", f"{size[0]}x{size[1]}x24"]
        self.server = subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True)
        assert self.server.stdout
        self.name = f":{self.server.stdout.readline().strip()}"
        self.display = Display(self.name)
        self.environment = os.environ | {"DISPLAY": self.name}

    def stop(self) -> None:
        self.display.close()
        # Xvfb misses a signal that comes just as it begins to wait for its clients.
        while self.server.poll() is None:
            self.server.terminate()
            time.sleep(0.02)

    def xdotool(self, *arguments: object) -> None:
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def use_layout(self, *layout: str) -> None:
        # X copies the layout of a keyboard at its first keystroke, over the one that has been set.
        self.xdotool("key", "Shift_L")
        subprocess.run(["setxkbmap", *layout], env=self.environment, check=True)

    def strike(self, chord: str) -> None:
        """Presses keys by their places on a US keyboard, whatever the layout: `altgr+9`."""
        codes = [KEY_CODES[key] for key in chord.split("+")]
        for kind, order in [(X.KeyPress, codes), (X.KeyRelease, codes[::-1])]:
            for code in order:
                fake_input(self.display, kind, code)
        self.display.sync()

    def picture(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.name)


class Desktop(XServer, Screen):
    program: tuple[str, ...] = (HEXARIUM,)

    def __init__(self, folder: Path, *arguments: str, size: Point = (1280, 720), scale: float = 1) -> None:
        super().__init__(size)
        root = self.display.screen().root
        root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, f"Xft.dpi: {96 * scale:.0f}\n".encode())
        self.display.sync()
        self.path = folder / f"transcript{self.name[1:]}.json"
        self.path.unlink(missing_ok=True)
        self.environment["HEXARIUM_TRANSCRIPT"] = str(self.path)
        self.process = subprocess.Popen([*self.program, *arguments], cwd=folder, env=self.environment)
        with ExitStack() as on_failure:
            on_failure.callback(self.stop)
            self.find("File")
            self.window = next(w for w in root.query_tree().children if w.get_wm_name() == "Hexarium")
            self.resize(size)
            on_failure.pop_all()

    def resize(self, size: Point) -> None:
        self.window.configure(x=0, y=0, width=size[0], height=size[1])
        self.display.sync()
        self.until(lambda: self.state()["size"] == list(size), "the window's size")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()
        super().stop()

    def transcript(self) -> Any:
        assert self.process.poll() is None, "the window has gone"
        try:
            return json.loads(self.path.read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def send_move(self, to: Point) -> None:
        self.xdotool("mousemove", *to)

    def send_button(self, down: bool) -> None:
        self.xdotool("mousedown" if down else "mouseup", 1)

    def send_click(self, at: Point) -> None:
        self.xdotool("mousemove", *at, "click", "--delay", 0, 1)

    def press(self, key: str) -> None:
        self.xdotool("key", {"Enter": "Return", "]": "bracketright"}.get(key, key))

    def type(self, text: str) -> None:
        self.xdotool("type", "--", text)

    def ask_to_close(self) -> None:
        """As a window manager does."""
        protocols, delete = map(self.display.intern_atom, ["WM_PROTOCOLS", "WM_DELETE_WINDOW"])
        message = ClientMessage(window=self.window, client_type=protocols, data=(32, [delete, X.CurrentTime, 0, 0, 0]))
        self.window.send_event(message)
        self.display.sync()

    def save_as(self, entry: str, path: Path) -> Path:
        """Picks an entry of the File menu, and takes the name that the dialog offers."""
        self.click("File", entry, ".*  Save")
        self.until(path.exists, path.name)
        self.find(f"Saved {path.name}.")
        self.press("Escape")
        self.gone("Saved .*")
        return path


Opener = Callable[..., Desktop]
