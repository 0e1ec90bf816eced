"""A lesson in the desktop's window: its steps, starting over, and going on from a page."""

import re
import shutil
from pathlib import Path

from desktop import Desktop, Opener
from screen import ROOT, hexarium

LESSON = """
title = 'Steps'
question = 'Will it?'
choices = ['Yes', 'No']
world = 'nursery'

[[step]]
text = 'Begin.'
restart = true
set = ['plants.count=50']
ticks = 30

[[step]]
text = 'Go on.'
set = ['mate_cost=-9']
ticks = 5

[[step]]
text = 'Go further.'
ticks = 5

[[step]]
text = 'Watch the control.'
restart = true
set = ['decide_randomly=true']
ticks = 8
"""


def committed(window: Opener, folder: Path) -> Desktop:
    (folder / "steps.toml").write_text(LESSON, encoding="utf-8")
    screen = window("steps.toml", size=(1280, 900))
    screen.click("No", "Commit to my prediction")
    return screen


def test_a_step_first_brings_about_the_state_that_it_follows(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "nursery", "--set", "plants.count=50", "--ticks", 30, "--save", tmp_path / "first.hexsave")
    due = hexarium("run", tmp_path / "first.hexsave", "--set", "mate_cost=-9", "--ticks", 10)
    screen = committed(window, tmp_path)
    screen.click("Do step 3")
    screen.find("Tick 40")
    screen.click("Do step 1")
    screen.find("Pause")
    screen.click("Do step 2")
    screen.find("mate_cost = -9")
    screen.find("Tick 35")
    screen.click("Do step 3 again")
    screen.find("Tick 40")

    screen.click("Do step 4")
    screen.find("Tick 8")
    screen.click("Conclude", "Try")
    screen.find("Tick 40, from seed 1, plants.count = 50")
    screen.find("Tick 8, from seed 1, decide_randomly = true")
    screen.click("Take along…", ".*  Save")
    screen.find("Saved steps.html.")
    first_moment = re.findall(r'#moment=[^"]+', (tmp_path / "steps.html").read_text(encoding="utf-8"))[0]
    assert hexarium("verify", first_moment)["state_hash"] == due["state_hash"]


def test_her_work_outlasts_start_over_and_goes_along_as_a_file(
    window: Opener, tmp_path: Path, data_folder: Path
) -> None:
    screen = committed(window, tmp_path)
    screen.click("Write what you noticed here")
    screen.type("They gather.")
    screen.find("They gather.")
    screen.click("Start over")
    screen.find("Commit to my prediction")
    screen.click("Undo", "Try")
    screen.find("They gather.")

    screen.click("Take along…", ".*  Save")
    screen.find("Saved steps.html.")
    screen.process.terminate()
    screen.process.wait()
    shutil.rmtree(data_folder)
    window("steps.html", size=(1280, 900)).find("They gather.")


def test_she_compares_the_species_before_she_sees_their_tree(window: Opener) -> None:
    screen = window(str(ROOT / "lessons/tree.toml"), size=(1280, 900))
    screen.click("Their genomes", "Commit to my prediction", "Do step 1")
    screen.find("Tick 5,000")
    assert not screen.texts("Branches")
    screen.click("Do step 2")
    screen.until(lambda: len(screen.texts(r"\d+%")) == 4 * 3, "the differences between four species")
    screen.click("Do step 3")
    screen.gone(r"\d+%")
    screen.find("Species up to tick 5,000: .*")
