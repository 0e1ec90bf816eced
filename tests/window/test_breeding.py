"""Breeding worlds in the real window."""

from pathlib import Path

from desktop import Opener
from screen import hexarium


def test_ghosts_breed_as_on_the_command_line_and_can_be_watched_and_edited(window: Opener, tmp_path: Path) -> None:
    world = ["ghosts", "--set", "generations=3", "--set", "islands=2", "--set", "held_out=5"]
    headless = hexarium("breed", *world)
    desktop = window(*world)
    desktop.find(f".* makes {headless['held_out']['champion']:.2f} catches a game.*")
    save = desktop.save_as("Save the run…", tmp_path / "ghosts.hexsave")
    assert hexarium("verify", save)["replayed_hash"] == headless["state_hash"]

    desktop.click("Island 2")
    desktop.find("Best of island 2 in generation 3")
    x, y = desktop.find("Ghost 0").centre
    desktop.click_at((x + 200, y + 24))
    desktop.press("ctrl+a")
    desktop.type("pacman")
    desktop.find("found `pacman`.*")
    desktop.click("One generation")
    desktop.find("Generation 4 of 4")


def test_pegs_jump_step_by_step_and_back(window: Opener) -> None:
    desktop = window("pegs-triangle")
    desktop.find("The champion")
    desktop.find("Pegs left: 1")
    desktop.click("Back", "Back")
    desktop.find("Pegs left: 3")
    desktop.click("Step")
    desktop.find("Pegs left: 2")
    desktop.click("Values for Reinitialize")
    desktop.enter("islands", "2")
    desktop.click("Reinitialize")
    desktop.find("seed 2")
    desktop.find("Island 2")


def test_the_champion_forager_founds_a_critter_world(window: Opener, tmp_path: Path) -> None:
    world = ["foragers", "--set", "generations=2", "--set", "held_out=2"]
    desktop = window(*world)
    desktop.click("Seed a world", "Evol1.*")
    desktop.tick()
    saved = desktop.save_as("Save the run…", tmp_path / "seeded.hexsave")
    assert hexarium("check", saved)["critters"]["genomes"] == [hexarium("breed", *world)["genome"]]
