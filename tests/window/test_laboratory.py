"""Experiments in the real window."""

import csv
import shlex
import subprocess
from pathlib import Path

from desktop import Desktop, Opener
from screen import HEXARIUM, hexarium
from test_desktop import at_tick_0


def take_away(desktop: Desktop, entry: str, path: Path) -> Path:
    desktop.click("Take away", entry, ".*  Save")
    desktop.find(f"Saved {path.name}.")
    return path


def rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_command_that_is_shown_gives_the_table_that_is_taken_away(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1")
    desktop.click("Try this 100 times", "nothing", "plants.count")
    desktop.start_experiment(ticks="60", seeds="1..5")
    desktop.find(r"plants.count = 200: \d of 5 .*")
    desktop.gone("Cancel")
    table = rows(take_away(desktop, "Table…", tmp_path / "mine-at-0-summary.csv"))
    take_away(desktop, "Its start…", tmp_path / "mine-at-0.hexsave")
    report = take_away(desktop, "Report…", tmp_path / "mine-at-0-experiment.html").read_text()
    command = report.split('<pre class="command">')[1].split("</pre>")[0]
    subprocess.run([HEXARIUM, *shlex.split(command)[1:]], cwd=tmp_path, check=True)
    columns = ["runs", "meals_mean", "meals_low", "meals_high", "late_mean_strength_mean"]
    theirs = rows(tmp_path / shlex.split(command)[-1] / "summary.csv")
    assert len(table) == 3
    assert [[row[name] for name in columns] for row in table] == [[row[name] for name in columns] for row in theirs]

    desktop.click("Apply a row", "plants.count = 200")
    desktop.gone("Laboratory")
    desktop.click("Try this 100 times", "Decide randomly")
    desktop.find("These results are out of date: the world has been changed since.")


def test_an_assay_gives_its_commands_figures(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "nursery", "--ticks", 200, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.click("Try this 100 times", "Assay")
    desktop.start_experiment(ticks="40", seeds="1..3")
    desktop.find(r"perfect genome: \d.*")
    desktop.gone("Cancel")
    table = rows(take_away(desktop, "Table…", tmp_path / "mine-at-200-summary.csv"))
    found = hexarium("assay", tmp_path / "mine.hexsave", "--ticks", 40, "--seeds", "1..3")["species"]["critter"]
    theirs = [found[name]["mean"] for name in ["evolved", "founders", "random", "perfect"]]
    assert [float(row["meals_per_critter_tick_mean"]) for row in table] == theirs


def test_a_hardening_shows_its_controls_while_it_searches(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    desktop.click("Try this 100 times", "Harden")
    desktop.start_experiment(stage="100000000", seeds="1..2")
    desktop.find(r"a direct start: \d of 2 .*")
    desktop.click("Cancel")
    desktop.find("Cancelled after .*")


def test_long_work_is_cancelled_and_a_mistake_is_named(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    desktop.click("Try this 100 times")
    desktop.start_experiment(ticks="1000000000")
    desktop.find("Each run lasts 1000000000 ticks .*")
    desktop.click("Cancel")
    desktop.find("Cancelled before any result.")
    desktop.start_experiment(seeds="some")
    desktop.find("seeds: .*some.*")


def test_running_to_a_tick(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    desktop.click("Try this 100 times")
    for tick in [300, 120]:
        desktop.enter("Run to tick", str(tick))
        desktop.click("Go")
        desktop.find(f"State hash {hexarium('run', 'nursery', '--ticks', tick)['state_hash']}")


def test_by_keyboard_alone(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    desktop.press("t")
    desktop.find("Each run lasts 1000 ticks .*")
    desktop.press("shift+Tab")
    # The focus moves back a frame later.
    desktop.stand_back()
    desktop.type("4,5")
    for key in ["Tab", "Enter"]:
        desktop.press(key)
    desktop.find("As it is: 2 of 2 .*")
    for key in ["Tab", "Enter"]:
        desktop.press(key)
    desktop.find("Table…")


def test_a_contest_from_the_freezer(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "nursery", "--ticks", 1000, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.click("File", "Freezer", "Freeze the population")
    desktop.find("60 critters from .*")
    desktop.click("Start a contest…", "the living", "random genomes")
    desktop.start_experiment(ticks="300", seeds="1..8")
    desktop.find("mine at 1,000 wins: it won 8 of its 8 games.*")
    genomes = take_away(desktop, "mine at 1,000…", tmp_path / "1-mine-at-1-000.txt")
    table = rows(take_away(desktop, "Table…", tmp_path / "mine-at-1000-summary.csv"))
    terms = ["--arena", tmp_path / "mine.hexsave", "--ticks", 300, "--seeds", "1..8"]
    entrants = hexarium("compete", "random", genomes, *terms)["entrants"]
    assert [entrant["wins"] for entrant in entrants] == [0, 8]
    assert float(table[1]["advantage_mean"]) == entrants[1]["advantage"]["mean"]


def test_two_frozen_sharks_meet_as_sharks(window: Opener, tmp_path: Path) -> None:
    small = "world = { width = 30, height = 30 }\nplants.count = 360\n"
    small += "species.fish.count = 180\nspecies.shark.count = 50"
    (tmp_path / "mine.toml").write_text(f"base = 'reef'\nopening.speed = 1\n{small}")
    desktop = window("mine.toml")
    desktop.pause()
    desktop.click("File", "Freezer", "Freeze.*shark.*")
    desktop.find("shark at .*")
    desktop.click("Step", "Freeze.*shark.*", "Start a contest…")
    desktop.start_experiment(ticks="20", seeds="1..2")
    desktop.find("2 games of 20 ticks, from 25 founders of each entrant.*")


def test_the_past_is_measured_and_replayed(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "drift", "--ticks", 100, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.click("Try this 100 times")
    for kind, title in [
        ("Fitness through time", "Advantage over tick 0"),
        ("Replay the tape", "The chance of family.amber.share>=1, from each tick"),
    ]:
        desktop.click(kind)
        desktop.start_experiment(ticks="50", seeds="1..4")
        desktop.find(title)
        desktop.gone("Cancel")
    table = rows(take_away(desktop, "Table…", tmp_path / "mine-at-100-summary.csv"))
    assert [row["treatment"] for row in table] == [f"from tick {tick}" for tick in range(0, 101, 10)]
