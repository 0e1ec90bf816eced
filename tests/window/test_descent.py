"""Families, a trait's story and the tree of the living."""

from pathlib import Path

from desktop import Opener
from screen import hexarium
from test_desktop import at_tick_0, click_critter, saved


def test_sixty_families_become_a_few_and_come_back_on_rewinding(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    desktop.find("Families left: 60")
    desktop.click("Families")
    desktop.hurry()
    desktop.run_past(600)
    assert int(desktop.read(r"Families left: (\d+)")) < 15
    assert desktop.state_hash() == hexarium("run", "nursery", "--ticks", desktop.tick())["state_hash"]
    left, y = round(desktop.find("A band is .*").box[0]), round(desktop.find("Drag along.*").box[3]) + 40
    desktop.drag((left + 200, y), (left + 100, y), (left, y))
    desktop.find("Tick 0 of .*")
    desktop.find("Families left: 60")


def test_a_save_tells_a_traits_story_and_its_tree_leads_to_a_critter(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "nursery", "--ticks", 400, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave", size=(1400, 900))
    desktop.find(r"Families left: \d+")
    critter = saved(desktop, tmp_path)["critters"][0]
    click_critter(desktop, critter)
    desktop.click("Ancestors")
    desktop.find("Click a trait for its story.")
    # The key under the circle view gives its place and scale.
    empty, hard = desktop.find("empty"), desktop.find("hard")
    unit = (hard.box[0] - empty.box[0]) / 4.26
    desktop.click_at((round(empty.box[0] + 1.81 * unit), round(hard.centre[1] - 5.85 * unit)))
    story = desktop.find(r"Bit 12, worth 2, comes from founder \d+, who had [01]\..*").text
    last_state = story.split(" in critter")[-2][-1] if "mutated" in story else story.split("had ")[1][0]
    assert last_state == critter["genome"][12]

    desktop.click("Tree of bit 12")
    x, y = desktop.find("A full tip .*").centre
    desktop.move((x, y + 150))
    tip = desktop.read(r"(Critter \d+) has a [01]\..*")
    desktop.click_at((x, y + 150))
    desktop.find(tip)


def test_a_large_world_says_that_descent_is_off(window: Opener, tmp_path: Path) -> None:
    sizes = ["--set", "world.width=200", "--set", "world.height=200", "--set", "critters.count=30001"]
    at_tick_0(window, tmp_path, "nursery", *sizes).find("Descent is off: .* up to 30,000 critters.*")
