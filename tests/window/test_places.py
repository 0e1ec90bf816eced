"""Regions, foods and wide genomes in the window."""

from pathlib import Path

from desktop import Opener
from screen import Text, hexarium


def test_a_painted_region_is_undone_redone_saved_and_written_into_the_text(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "valleys", "--ticks", 5, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    before = desktop.state_hash()
    desktop.move((100, 620))
    desktop.xdotool("click", "--repeat", 20, "--delay", 20, 5)

    def in_the_legend() -> list[Text]:
        return [text for text in desktop.texts("east") if text.box[0] < 100]

    desktop.until(in_the_legend, "the end of the legend")
    desktop.click_at(desktop.point_at("east", lambda _: in_the_legend()[0].centre))
    desktop.drag(desktop.cell(3, 4, 60), desktop.cell(20, 4, 60))
    desktop.find(r"\[20, 4\] in east.*")
    desktop.until(lambda: desktop.state_hash() != before, "the stroke")
    painted = desktop.state_hash()
    desktop.press("ctrl+z")
    desktop.until(lambda: desktop.state_hash() == before, "the undo")
    desktop.find(r"\[20, 4\] in west.*")
    desktop.press("ctrl+y")
    desktop.until(lambda: desktop.state_hash() == painted, "the redo")
    (tmp_path / "mine.hexsave").unlink()
    saved = desktop.save_as("Save the run.*", tmp_path / "mine.hexsave")
    assert hexarium("run", saved, "--ticks", 0)["state_hash"] == painted
    hexarium("verify", saved)
    for key, tick in [("n", 6), ("b", 5)]:
        desktop.press(key)
        desktop.find(f"Tick {tick}( of 6)?")
    assert desktop.state_hash() == painted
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
