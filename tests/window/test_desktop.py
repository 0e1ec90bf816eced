"""The main paths through the real window."""

import csv
import json
import os
import subprocess
import time
from itertools import combinations
from pathlib import Path
from typing import Any

import pytest
from desktop import Desktop, Opener
from PIL import Image
from screen import HEXARIUM, ROOT, hexarium

NURSERY = (ROOT / "worlds/nursery.toml").read_text()


def paused_world(window: Opener, folder: Path, text: str = NURSERY, **options: Any) -> Desktop:
    (folder / "mine.toml").write_text(text)
    desktop = window("mine.toml", **options)
    desktop.pause()
    return desktop


def at_tick_0(window: Opener, folder: Path, *world: str) -> Desktop:
    """A save opens paused."""
    hexarium("run", *world, "--ticks", 0, "--save", folder / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.state_hash()
    return desktop


def saved(desktop: Desktop, folder: Path) -> Any:
    """Saves the run, has `verify` confirm it, and gives its dump."""
    save = folder / "mine.hexsave"
    save.unlink(missing_ok=True)
    desktop.save_as("Save the run…", save)
    hexarium("verify", save)
    hexarium("run", save, "--ticks", 0, "--dump", folder / "dump.json")
    return json.loads((folder / "dump.json").read_text())


def genomes(dump: Any) -> dict[int, str]:
    return {critter["id"]: critter["genome"] for critter in dump["critters"]}


def click_critter(desktop: Desktop, critter: Any) -> None:
    desktop.click_at(desktop.cell(*critter["at"]))
    desktop.find(f"Critter {critter['id']}")


def test_the_main_path(window: Opener, tmp_path: Path) -> None:
    (tmp_path / "mine.toml").write_text(NURSERY)
    desktop = window("pond")
    desktop.click("File", "Open…", ".* mine.toml", ".*  Open")
    desktop.find("The nursery")
    desktop.pause()
    desktop.hurry()
    desktop.run_past(300)
    assert desktop.state_hash() == hexarium("run", "nursery", "--ticks", desktop.tick())["state_hash"]

    for state in ["true", "false"]:
        desktop.click("Decide randomly", "Text")
        desktop.find(f"title = .*decide_randomly = {state}\n.*")
        desktop.click("About")
        desktop.run_past(desktop.tick() + 30)
    before = saved(desktop, tmp_path)
    click_critter(desktop, before["critters"][0])
    desktop.find("As things stand, it would .*|A tie.*")

    (tmp_path / "mine.toml").write_text(NURSERY.replace("move_cost = -1", "move_cost = 1"))
    desktop.click("Change props")
    desktop.find("mine.toml, line .*move_cost is 1.*")
    dear = NURSERY.replace("_cost = -1", "_cost = -9").replace("-3", "-9").replace("-5", "-100")
    (tmp_path / "mine.toml").write_text(dear.replace("width = 20", "width = 24").replace("= 40", "= 0"))
    desktop.click("Change props")
    desktop.find("The same critters now live with .*move_cost = -9.*")
    desktop.find("Waiting for Reinitialize: world.width.")
    desktop.click("Step")
    desktop.find(f"Tick {before['tick'] + 1:,}")
    after = saved(desktop, tmp_path)
    assert genomes(after) == genomes(before)
    strengths = {critter["id"]: critter["strength"] for critter in before["critters"]}
    assert {strengths[critter["id"]] - critter["strength"] for critter in after["critters"]} - {0} == {9}

    desktop.click("Perfect genomes", "Reinitialize")
    desktop.find("Seed 2")
    fresh = saved(desktop, tmp_path)
    assert (fresh["tick"], fresh["width"], len(set(genomes(fresh).values()))) == (0, 24, 1)
    desktop.click("Genes")
    desktop.find("It agrees with the perfect genome 100% of the time.")
    desktop.click("File", "Earlier runs", "mine, seed 1, .*")
    assert desktop.find("Seed 1") and desktop.tick() == after["tick"]


def test_clicks_land_on_the_right_cell_at_a_display_scale_of_150_percent(window: Opener, tmp_path: Path) -> None:
    desktop = paused_world(window, tmp_path, size=(1920, 1080), scale=1.5)
    assert desktop.find("Reinitialize").box[2] > 1000, "the text is scaled too"
    for cell in [(0, 0), (19, 0), (7, 11), (0, 19), (16, 19)]:
        desktop.move(desktop.cell(*cell))
        desktop.find(rf"\[{cell[0]}, {cell[1]}\].*")
    click_critter(
        desktop, max(saved(desktop, tmp_path)["critters"], key=lambda critter: critter["at"][0] - critter["at"][1])
    )


def test_painting_dragging_and_genomes_go_through_the_journal(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1", "--set", "plants.count=0", "--set", "critters.count=0")
    at = {cell: desktop.cell(*cell) for cell in [(1, 2), (3, 2), (6, 2), (2, 4), (4, 4), (6, 4), (8, 4), (9, 6)]}
    desktop.click("wall")
    desktop.drag(at[1, 2], at[6, 2])
    for brush, cell in [("Erase", (3, 2)), ("plant", (2, 4)), ("block", (4, 4)), ("critter", (6, 4))]:
        desktop.click(brush)
        desktop.click_at(at[cell])
    desktop.click_at(at[8, 4])
    desktop.click("Move")
    desktop.drag(at[8, 4], at[9, 6])
    desktop.click("Look")
    first = saved(desktop, tmp_path)
    assert first["walls"] == [[x, 2] for x in [1, 2, 4, 5, 6]]
    assert (first["plants"], first["blocks"]) == ([[2, 4]], [[4, 4]])
    assert [critter["at"] for critter in first["critters"]] == [[6, 4], [9, 6]]

    click_critter(desktop, first["critters"][0])
    desktop.click("Copy genome")
    # The key under the circle view gives its place and scale.
    empty, hard = desktop.find("empty"), desktop.find("hard")
    unit = (hard.box[0] - empty.box[0]) / 4.26
    circle = round(empty.box[0] + 1.81 * unit), round(hard.centre[1] - 5.85 * unit)
    desktop.move(circle)
    desktop.find("When it is empty ahead: rest.*")
    desktop.click_at(circle)
    click_critter(desktop, first["critters"][1])
    desktop.click("Paste genome…", "Give it this")
    desktop.gone("Give it this")
    was, now = genomes(first), genomes(saved(desktop, tmp_path))
    assert now[2] == was[1]
    assert 1 <= sum(old != new for old, new in zip(was[1], now[1], strict=True)) <= 2


def test_a_followed_critter_that_is_replaced_says_so(window: Opener, tmp_path: Path) -> None:
    desktop = paused_world(window, tmp_path)
    critter = saved(desktop, tmp_path)["critters"][0]
    click_critter(desktop, critter)
    desktop.click("Follow")
    desktop.find("Whole world")
    desktop.hurry()
    desktop.click("Run")
    desktop.find("It was replaced.*")
    desktop.find(f"Critter {critter['id']}")


def test_values_apply_at_once_and_are_saved_with_the_comments(window: Opener, tmp_path: Path) -> None:
    text = NURSERY.replace("mate_cost = -5", "# mine\nmateCost = -5  # cheap")
    desktop = paused_world(window, tmp_path, text)
    desktop.click("Values")
    desktop.enter("mate cost", "-8")
    desktop.find("mate_cost = -8")
    desktop.click("Run")
    x, y = round(desktop.beside("eat reward").box[0]) - 55, desktop.find("eat reward").centre[1]
    desktop.drag((x, y), (x + 10, y), (x + 20, y), (x + 30, y))
    reward = desktop.read(r"eat_reward = (\d+)")
    desktop.click("Pause", "Critters", "Size and map")
    desktop.enter("width", "30")
    desktop.find("Waits for Reinitialize.")
    desktop.click("Save to the file")
    desktop.find("Saved mine.toml.")
    wanted = text.replace("-5 ", "-8 ").replace("= 40", f"= {reward}").replace("width = 20", "width = 30")
    assert (tmp_path / "mine.toml").read_text() == wanted
    with desktop.save_as("Chart as CSV…", tmp_path / "mine-chart.csv").open() as table:
        assert "".join(row["changes"] for row in csv.DictReader(table)).count("eat_reward") == 1

    desktop.click("Apply the file when it is saved")
    (tmp_path / "mine.toml").write_text(wanted[: wanted.index("[critters]")])
    desktop.find(".*may be half-written.*")
    (tmp_path / "mine.toml").write_text(wanted.replace("-8 ", "-6 "))
    desktop.find("The same critters now live with mate_cost = -6.")


def test_the_text_is_edited_with_the_usual_keys(window: Opener, tmp_path: Path) -> None:
    desktop = paused_world(window, tmp_path)
    desktop.click("Text", "title = .*")
    desktop.press("ctrl+a")
    desktop.type("plants.count = 7")
    desktop.find("plants.count = 7")
    for key in ["ctrl+a", "ctrl+x"]:
        desktop.press(key)
    desktop.gone("plants.count = 7")
    desktop.press("ctrl+v")
    desktop.find("plants.count = 7")
    desktop.type("0")
    desktop.click("Save and change props")
    desktop.find("The same critters now live with .*plants.count = 70.*")
    assert (tmp_path / "mine.toml").read_text() == "plants.count = 70"


def test_rewinding_is_exact_and_a_change_forks(window: Opener, tmp_path: Path) -> None:
    desktop = paused_world(window, tmp_path)
    desktop.hurry()
    desktop.run_past(400)
    latest, y = desktop.tick(), round(desktop.find("Drag along.*").box[3]) + 40
    left = round(desktop.find("mean strength").box[0])
    desktop.drag((left + 200, y), (left + 150, y), (left + 90, y))
    desktop.find("Change anything now.*")
    desktop.until(lambda: desktop.tick() < latest / 2 and desktop.state_hash(), "the past")
    past = desktop.tick()
    assert desktop.state_hash() == hexarium("run", "nursery", "--ticks", past)["state_hash"]
    desktop.click("Decide randomly")
    desktop.gone("Change anything now.*")
    desktop.run_past(past + 20)
    assert saved(desktop, tmp_path)["tick"] == desktop.tick()


def test_a_built_in_world_offers_a_copy_and_work_can_be_taken_away(window: Opener, tmp_path: Path) -> None:
    desktop = window("evol1")
    desktop.hurry()
    desktop.find("All have starved")
    desktop.click("Change props", "Save a copy…", ".*  Save")
    desktop.find("Saved evol1.toml.")
    assert (tmp_path / "evol1.toml").read_text() == (ROOT / "worlds/evol1.toml").read_text()
    assert "Evol1" in desktop.save_as("Report…", tmp_path / "evol1-report.html").read_text()
    assert Image.open(desktop.save_as("Chart as PNG…", tmp_path / "evol1-chart.png")).width > 1000
    shot = Image.open(desktop.save_as("Screenshot…", tmp_path / "evol1-screenshot.png")).convert("RGB")
    desktop.stand_back()
    button = (14, desktop.find("Run").centre[1])
    assert shot.size == (1280, 720) and shot.getpixel(button) == desktop.picture().getpixel(button) != (0, 0, 0)

    desktop.ask_to_close()
    desktop.click("Stay")
    desktop.gone("Stay")
    desktop.ask_to_close()
    desktop.click("Save and close")
    desktop.send_click(desktop.point_at(".*  Save"))
    assert desktop.process.wait(90) == 0
    hexarium("verify", tmp_path / "evol1.hexsave")


def test_a_breeding_is_shown_and_saved(window: Opener, tmp_path: Path) -> None:
    desktop = window("pegs-triangle")
    desktop.find("Generation .*, solved")
    hexarium("verify", desktop.save_as("Save the run…", tmp_path / "pegs-triangle.hexsave"))


def test_a_million_critters_can_be_clicked_and_cannot_be_rewound(window: Opener) -> None:
    desktop = window("million")
    desktop.find("This world is too large to rewind")
    desktop.click_at((700, 300))
    desktop.find(r"Critter \d+")
    desktop.click("Show strengths")
    desktop.find("critter: all 1,000,000, by strength")


@pytest.mark.parametrize("world", ["nursery", "commons"])
def test_nothing_overlaps_or_is_cut_off_at_1024_by_640(window: Opener, world: str) -> None:
    desktop = window(world, size=(1024, 640))
    desktop.pause()
    for tab in ["Values", "Text", "Genes", "About"]:
        desktop.click(tab)
        desktop.stand_back()
        texts = desktop.texts()
        assert [text.text for text in texts if text.cut] == []
        assert [(a.text, b.text) for a, b in combinations(texts, 2) if a.overlaps(b)] == []


def test_paused_it_makes_no_frames(window: Opener) -> None:
    desktop = window("nursery")
    desktop.pause()
    desktop.stand_back()

    def is_still() -> bool:
        written = desktop.path.stat().st_mtime_ns
        time.sleep(2)
        return desktop.path.stat().st_mtime_ns == written

    desktop.until(is_still, "two seconds without a frame")
    desktop.run_past(desktop.tick())


def test_without_a_display_it_says_what_to_run() -> None:
    done = subprocess.run([HEXARIUM], env=os.environ | {"DISPLAY": ""}, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "hexarium run nursery" in done.stderr and "panicked" not in done.stderr
