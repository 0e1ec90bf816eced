"""Breeding worlds in the real window."""

import subprocess
from pathlib import Path

from desktop import Desktop, Opener
from PIL import Image
from screen import HEXARIUM, PATIENCE, hexarium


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
    desktop.find("Your edit of the best of island 2 in generation 3")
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
    desktop.find("In arenas it was never bred on.*")
    desktop.click("Seed a world", "Evol1.*")
    desktop.tick()
    saved = desktop.save_as("Save the run…", tmp_path / "seeded.hexsave")
    assert hexarium("check", saved)["critters"]["genomes"] == [hexarium("breed", *world)["genome"]]


SMALL_GHOSTS = ["ghosts", "--set", "islands=2", "--set", "population=6", "--set", "held_out=5"]


def type_program(desktop: Desktop, text: str) -> None:
    x, y = desktop.find("Ghost 0").centre
    desktop.click_at((x + 100, y + 24))
    desktop.press("ctrl+a")
    desktop.type(text)


def test_an_unfinished_save_opens_paused_with_its_champion(window: Opener, tmp_path: Path) -> None:
    desktop = window(*SMALL_GHOSTS, "--set", "generations=9999")
    desktop.find(r"Best of generation \d+")
    desktop.click("Pause")
    verdict, generation = desktop.read("(In mazes .*)"), desktop.read(r"(Generation \d+ of 9,999)")
    save = desktop.save_as("Save the run…", tmp_path / "ghosts.hexsave")
    desktop.process.terminate()
    desktop.process.wait()
    desktop = window(save.name)
    assert desktop.read("(In mazes .*)") == verdict
    assert desktop.texts(generation) and desktop.texts("Breed")


def test_the_viewer_keeps_up_with_the_breeding_but_never_takes_an_edit_away(window: Opener) -> None:
    # A game of this length lasts longer than the test waits.
    desktop = window(*SMALL_GHOSTS, "--set", "generations=9999", "--set", "steps=1000", "--set", "games=1")
    first = int(desktop.read(r"Best of generation (\d+)"))
    desktop.until(lambda: int(desktop.read(r"Best of generation (\d+)")) > first, "a later generation")
    for text in ["best, in the same 16 mazes", "greedy", "random"]:
        desktop.find(text)

    type_program(desktop, "(+ runner 77)")
    desktop.find(r"\(\+ runner 77\)")
    title = desktop.read("(Your edit of the best of .*)")
    desktop.click("Pause")
    desktop.find("In mazes .*")
    assert desktop.texts(title) and not desktop.texts("The champion")
    desktop.click("Watch the champion")
    desktop.find("The champion")
    desktop.click(title)
    desktop.find(r"\(\+ runner 77\)")

    desktop.click("Copy programs")
    type_program(desktop, "x")
    desktop.press("ctrl+v")
    desktop.find(r"xGhost 0: \(\+ runner 77\)\nGhost 1: .*")
    desktop.click("Restore")
    desktop.find(r"Best of generation \d+")
    desktop.click("Edit", "Undo.*")
    desktop.find(r"xGhost 0: .*")


def test_a_board_with_a_typo_stays_and_is_not_bred_as_the_old_one(window: Opener) -> None:
    desktop = window("pegs-triangle", size=(1280, 1200))
    desktop.click("About this world", "Values for Reinitialize", "board", r"[-o. \n]{20,}")
    desktop.press("ctrl+a")
    desktop.type("o o x")
    desktop.find("o o x")
    desktop.click("Reinitialize")
    desktop.find(".*has 'x' at .*")
    assert desktop.texts("o o x") and desktop.texts("seed 1") and desktop.texts("Correct or discard .*board first.")
    desktop.click("o o x")
    desktop.press("ctrl+a")
    desktop.type("o o .")
    desktop.click("Champion")
    desktop.gone("Correct or discard .*")
    desktop.click("Reinitialize")
    desktop.find("Solved: 1 jumps? leaves? one peg.")


def test_a_small_light_screen_has_no_black_bar(window: Opener) -> None:
    desktop = window("foragers", "--set", "generations=1", "--set", "held_out=2", size=(800, 700))
    desktop.find("The champion")
    desktop.click("View", "Light", "About this world", "Values for Reinitialize")
    desktop.find("tournament")
    desktop.stand_back()
    picture = desktop.picture().convert("L")
    # No text or drawing has a column of black as long as this.
    black = picture.point(lambda value: 255 * (value < 8)).resize(
        (picture.width, picture.height // 30), Image.Resampling.BOX
    )
    assert black.getextrema()[1] < 255


def test_an_edited_program_is_kept_through_a_crash(window: Opener, data_folder: Path) -> None:
    desktop = window(*SMALL_GHOSTS, "--set", "generations=1")
    desktop.find("The champion")
    type_program(desktop, "(+ runner 77)")
    desktop.until(lambda: any("runner 77)" in file.read_text() for file in data_folder.glob("*.kept")), "the record")
    desktop.process.kill()
    desktop = window("nursery")
    desktop.click("ghosts, seed 1, at generation 1 .*")
    desktop.find("Your edit of the champion")
    desktop.find(r"\(\+ runner 77\)")


def test_an_edited_program_is_in_the_save(window: Opener, tmp_path: Path) -> None:
    desktop = window(*SMALL_GHOSTS, "--set", "generations=1")
    desktop.find("The champion")
    type_program(desktop, "(+ runner 77)")
    desktop.find(r"\(\+ runner 77\)")
    save = desktop.save_as("Save the run…", tmp_path / "ghosts.hexsave")
    desktop.ask_to_close()
    assert desktop.process.wait(PATIENCE) == 0, "nothing is left unsaved"
    assert hexarium("verify", save)["verified"]
    for path in [save.name, subprocess.check_output([HEXARIUM, "link", save], text=True).strip()]:
        desktop = window(path)
        desktop.find("Your edit of the champion")
        desktop.find(r"\(\+ runner 77\)")
