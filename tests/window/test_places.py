"""Regions, foods and wide genomes in the window."""

from pathlib import Path

from desktop import Opener
from screen import hexarium


def test_a_painted_region_is_counted_undone_and_saved(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "valleys", "--ticks", 5, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave", size=(1280, 800))
    before = desktop.state_hash()
    desktop.click("no region")
    desktop.drag(desktop.cell(3, 4, 60), desktop.cell(20, 4, 60))
    desktop.until(lambda: desktop.state_hash() != before, "the stroke")
    painted = desktop.state_hash()
    desktop.find(r"\[20, 4\](:.*)?")
    desktop.press("ctrl+z")
    desktop.until(lambda: desktop.state_hash() == before, "the undo")
    desktop.find(r"\[20, 4\] in west.*")
    desktop.press("ctrl+y")
    desktop.until(lambda: desktop.state_hash() == painted, "the redo")
    desktop.click("Text")
    desktop.find(r".*\[regions\.west\].*map = .*x x x \. \. \..*")


def test_a_wide_genome_has_its_panels_and_habits(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "valleys", "--ticks", 0, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave", size=(1280, 900))
    desktop.state_hash()
    desktop.click("Genes")
    desktop.find("Facing berry, it always eats.")


def test_the_nursery_shows_none_of_it(window: Opener) -> None:
    desktop = window("nursery", size=(1280, 1000))
    desktop.click("Values")
    desktop.find("mate cost")
    assert not desktop.texts("dispersal|reward|group|Groups|Regions|no region|can see")
