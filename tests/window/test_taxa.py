"""The tree of life, the news and the field guide."""

from pathlib import Path

from desktop import Opener
from screen import hexarium


def test_a_saves_species_are_the_commands_and_lead_to_their_moments(window: Opener, tmp_path: Path) -> None:
    save = tmp_path / "mine.hexsave"
    hexarium(
        "run", "islands", "--set", "mutation_rate=0.01", "--set", "mate_within=0.2", "--ticks", 1300, "--save", save
    )
    old, new = hexarium("chronicle", save)["taxa"][:2]
    desktop = window("mine.hexsave", size=(1400, 900))
    desktop.click("Tree of life")
    desktop.find(r"Species up to tick 1,300: .*")
    desktop.find(old["name"])
    desktop.point_at(new["name"])
    desktop.find(f"{new['name']}, {new['description']}.*")

    desktop.click("News", f"Tick {new['arose_at']:,}")
    desktop.find(f"Tick {new['arose_at']:,} of 1,300.*")
    desktop.find(f"{new['name']} arose from {old['name']}.*")

    desktop.click("Field guide", new["name"])
    desktop.type("Nibblers")
    desktop.press("Return")
    desktop.click("Food web")
    desktop.find("Nibblers")
    assert desktop.tick() == 1300
