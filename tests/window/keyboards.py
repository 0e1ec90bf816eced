"""What every layout must be able to do, in the browser and on the desktop. Keys are named by their US places."""

from desktop import XServer
from screen import Screen


def german(screen: Screen, keys: XServer) -> None:
    keys.use_layout("de")
    keys.strike("altgr+9")
    screen.find("20/s")
    keys.strike("altgr+8")
    screen.find("10/s")
    whole = screen.world_width()
    keys.strike("shift+0")
    screen.until(lambda: screen.world_width() > 1.9 * whole, "zooming in")
    keys.strike("0")
    screen.until(lambda: screen.world_width() == whole, "the whole world")

    screen.click("Text", "title = .*")
    for chord in ["ctrl+a", "altgr+8", "y", "[", "altgr+9"]:
        keys.strike(chord)
    screen.find(r"\[zü\]")
    keys.strike("ctrl+y")
    screen.gone(r"\[zü\]")
    screen.click("About")


def russian(screen: Screen, keys: XServer) -> None:
    keys.use_layout("ru")
    tick = screen.tick()
    keys.strike("n")
    screen.until(lambda: screen.tick() == tick + 1, "a step")
    screen.click("Text", ".*world.*\n.*= .*")
    for chord in ["ctrl+a", "l", "f"]:
        keys.strike(chord)
    screen.find("да")
