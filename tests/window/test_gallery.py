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


def test_the_gallery_is_searched_by_any_words_of_a_world(window: Opener) -> None:
    desktop = window("evol1")
    desktop.click("Worlds", "Search")
    desktop.type("SOLITAIRE easier")
    desktop.find("What can a breeder achieve\\?")
    desktop.gone("Breed a game of peg solitaire.*")
    desktop.type("x")
    desktop.find("No world or lesson speaks of all these words.")
    for key in ["BackSpace", "Enter", "Enter"]:
        desktop.press(key)
    desktop.find("Generation .*, solved")


def test_the_first_screen_offers_three_ways_on_beside_the_running_nursery(window: Opener) -> None:
    desktop = window()
    ways = [desktop.find(name) for name in ["The original experiment", "The wilds", "The lessons"]]
    assert desktop.texts("Pause") and all(way.box[3] < desktop.cell(0, 0)[1] for way in ways)
    desktop.click("The lessons")
    desktop.find(r"1\. .*")
    desktop.press("Escape")
    desktop.click("The original experiment")
    desktop.find("Evol1.*")
    desktop.gone("The lessons")
