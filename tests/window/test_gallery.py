"""The gallery, and how a world opens."""

from pathlib import Path

from desktop import Opener


def test_a_world_is_picked_by_keyboard_and_opens_as_it_says(window: Opener) -> None:
    desktop = window()
    desktop.find("10/s")
    desktop.press("w")
    desktop.find("Critters with random genomes evolve to find plants.")
    desktop.press("Escape")
    desktop.gone("Start here")
    desktop.press("w")
    desktop.find("Start here")
    for key in ["Right", "Enter"]:
        desktop.press(key)
    desktop.find("Mating is dear and slow here.*")
    desktop.click("Worlds", "Blocks", "Sorters")
    desktop.find("1,000/s")
    desktop.find("largest pile")


def test_a_world_file_states_its_opening(window: Opener, tmp_path: Path) -> None:
    opening = "speed = 2\nview = [0, 0, 9, 9]\ncolouring = 'age'\nchart = 'heredity'"
    (tmp_path / "mine.toml").write_text(f"base = 'nursery'\n[opening]\n{opening}")
    desktop = window("mine.toml")
    for words in ["2/s", "young", "diversity"]:
        desktop.find(words)
    near = desktop.world_width()
    desktop.click("Whole world")
    desktop.until(lambda: desktop.world_width() < 0.6 * near, "the whole world")
