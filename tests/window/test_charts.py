"""The chart under the world, and letters that the built-in font lacks."""

from pathlib import Path

from desktop import Desktop, Opener
from screen import hexarium


def opened_at(window: Opener, folder: Path, world: str, ticks: int) -> Desktop:
    hexarium("run", world, "--ticks", ticks, "--save", folder / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.state_hash()
    return desktop


def test_the_meals_axis_marks_rates_that_follow_the_values(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "ladder", 14_000)
    perfect = r"random [\d.]+, perfect ([\d.]+)"
    in_the_desert = float(desktop.read(perfect))
    assert desktop.find("perfect").centre[1] < desktop.find("random").centre[1]
    desktop.click_at((round(desktop.find("mean strength").box[0]) + 80, desktop.find("perfect").centre[1]))
    desktop.until(lambda: float(desktop.read(perfect)) > 2 * in_the_desert, "the rate of the nursery")


def test_labels_of_changes_stand_above_the_plot(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "ladder", 17_000)
    desktop.find("perfect")
    legend = desktop.find("Drag along.*").box[3]
    labels = [text for text in desktop.texts(r"[1-8]|.* = .* and 3 more") if text.box[1] > legend]
    assert [text.text for text in labels if text.text.isdigit()] == list("87654321")
    assert all(text.box[3] < legend + 24 and not text.cut for text in labels)
    assert not any(a.overlaps(b) for a in labels for b in labels if a is not b)


def test_what_was_not_measured_says_so(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "pilers", 500)
    x, y = desktop.find("Drag along.*").centre
    desktop.move((x, y + 60))
    desktop.find("piles: not measured")


def test_controls_that_cannot_be_used_yet_are_there(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "nursery", 10)
    desktop.click("Heredity")
    desktop.find("diversity")
    assert all(desktop.texts(name) for name in ["To the latest tick", "Brush", "Meals"])


def test_letters_without_a_font_or_without_shaping_get_a_warning(window: Opener, tmp_path: Path) -> None:
    (tmp_path / "mine.toml").write_text('[species."سمك"]\nsymbol = "f"\n', encoding="utf-8")
    window("mine.toml").find("Some letters show as boxes.*|The window draws each letter by itself.*")
