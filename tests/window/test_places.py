"""Regions, foods and wide genomes in the window."""

from pathlib import Path

from desktop import Desktop, Opener
from screen import Text, hexarium


def in_the_legend(desktop: Desktop, name: str) -> Text:
    """The map has a region's name too."""
    top = desktop.find("Regions .*")
    return min(desktop.texts(name), key=lambda text: abs(text.box[0] - top.box[0]) + abs(text.box[1] - top.box[1]))


def test_a_painted_region_is_undone_redone_saved_and_written_into_the_text(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "valleys", "--ticks", 5, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    before = desktop.state_hash()
    desktop.click_at(desktop.point_at("east", lambda _: in_the_legend(desktop, "east").centre))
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


def test_a_new_region_is_painted_into_a_living_world_and_given_a_value(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "nursery", "--ticks", 5, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.click("Values", "Critters", "Add a region…")
    desktop.find("marsh")
    desktop.type("bog")
    desktop.press("Enter")
    desktop.find("Regions .*")
    desktop.drag(desktop.cell(3, 10), desktop.cell(9, 10))
    desktop.find(r"\[9, 10\] in bog.*")
    desktop.click("Region: bog", "Give it its own…", "plant reward")
    desktop.find("40")
    desktop.enter("plant reward", "-7")
    (tmp_path / "mine.hexsave").unlink()
    save = desktop.save_as("Save the run…", tmp_path / "mine.hexsave")
    assert "regions.bog.plants.reward = -7" in hexarium("verify", save)["journal"][-1]["what"]
    assert hexarium("run", save, "--ticks", 0)["regions"]["bog"]["population"] > 0
    desktop.click("Reinitialize")
    desktop.find("Seed 2")
    desktop.move(desktop.cell(5, 11))
    desktop.find(r"\[5, 11\] in bog.*")


def test_a_starved_valley_is_reported_with_what_helps(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "valleys", "--set", "perfect_genomes=false", "--ticks", 1000, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.find("All in east have starved")
    desktop.find(".*it has mate cost -5, mating refractory 3.*Perfect genomes.*")
    desktop.click("Watch on")
    desktop.gone("All in east have starved")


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
    assert not desktop.texts("dispersal|reward|group|Groups|Regions|Regions .*|Catch|Tree of life|sexes|size|can see")
