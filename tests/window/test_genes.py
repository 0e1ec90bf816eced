"""Named genes and bodies on the world's screen."""

import json
from pathlib import Path
from typing import Any

from desktop import Opener
from screen import hexarium
from test_desktop import at_tick_0, click_critter, genomes, saved

SMALL = ["--set", "width=20", "--set", "height=20", "--set", "critters.count=60"]


def dump_of(folder: Path, *run: object) -> Any:
    """Leaves the run in `mine.hexsave`."""
    hexarium("run", *run, "--save", folder / "mine.hexsave", "--dump", folder / "first.json")
    return json.loads((folder / "first.json").read_text())


def test_a_critters_window_tells_which_copy_came_from_which_parent(window: Opener, tmp_path: Path) -> None:
    critters = dump_of(tmp_path, "mendel", *SMALL, "--set", "sexes=true", "--ticks", 12)["critters"]
    coats = {critter["id"]: critter["genes"]["coat"] for critter in critters}
    child = next(
        critter
        for critter in critters
        if coats[critter["id"]] == "D/d"
        and critter["parents"]
        and "d/d" in map(coats.get, critter["parents"])
        and all(parent in coats for parent in critter["parents"])
    )
    desktop = window("mine.hexsave")
    click_critter(desktop, child)
    desktop.find("coat: D/d, dark")
    desktop.find("This form has shade 0.9.")
    desktop.find(f".*\n{child['sex']} critter at .*")
    pale = next(parent for parent in child["parents"] if coats[parent] == "d/d")
    desktop.find(f"It has (.* )?d from {pale}[,.].*")
    desktop.find(f"parent {child['parents'][0]}")


def test_a_critters_window_tells_its_size_and_diet(window: Opener, tmp_path: Path) -> None:
    body = ["--set", "size=3", "--set", "diet=0.75"]
    first = dump_of(tmp_path, "evol1", *body, "--ticks", 0)["critters"][0]
    desktop = window("mine.hexsave")
    click_critter(desktop, first)
    desktop.find(".*\nSize 3\nDiet 0.75: mostly meat")


def test_a_gene_and_its_forms_are_added_without_toml_and_a_genotype_is_painted(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    assert not desktop.texts("Catch")
    desktop.click("Values", "Critters", "Add a gene…", "Add")
    desktop.enter("share of C", "1")
    desktop.until(lambda: desktop.beside("share of c").text == "0", "the other share")
    desktop.click("Add a form…")
    desktop.type("pale")
    desktop.press("Enter")
    desktop.find("Form pale: ")
    desktop.click("Differs in…", "viability")
    desktop.gone("death rate")
    desktop.enter("viability", "0.5")
    desktop.click("Start it")
    desktop.find("Seed 2")
    desktop.gone("Start it")
    desktop.click("Erase")
    desktop.click_at(desktop.cell(4, 14))
    desktop.click("Text")
    desktop.find(r'.*\[genes.coat.forms.pale\]\ngenotypes = \["c/c"\]\nviability = 0.5\n.*')
    desktop.click("critter", "c/c")
    desktop.click_at(desktop.cell(4, 14))
    coats = {tuple(critter["at"]): critter["genes"]["coat"] for critter in saved(desktop, tmp_path)["critters"]}
    assert coats.pop((4, 14)) == "c/c" and set(coats.values()) == {"C/C"}


def test_on_a_phone_a_tap_catches_a_critter_and_the_survivors_restock_the_world(window: Opener, tmp_path: Path) -> None:
    critters = dump_of(tmp_path, "mendel", *SMALL, "--ticks", 0)["critters"]
    prey = min(critters, key=lambda critter: abs(critter["at"][0] - 10) + abs(critter["at"][1] - 10))
    desktop = window("mine.hexsave", size=(1280, 800))
    desktop.resize((390, 800))
    desktop.find("Controls")
    whole = desktop.world_width()
    desktop.click("Catch")
    desktop.find("1/s")
    desktop.click("Pause")
    desktop.find("paused")
    while tick := desktop.tick():
        desktop.click("Back")
        desktop.find(f"Tick {tick - 1} of .*")
    assert desktop.world_width() / 20.5 >= 27.9, "a cell is large enough for a finger"
    desktop.click_at(desktop.cell(*prey["at"]))
    desktop.find(rf"Caught 1 \({'d/d' if prey['genes']['coat'] == 'd/d' else 'dark'} 1\)")
    desktop.click("Step", "Catch")
    desktop.find("20/s")
    assert desktop.world_width() == whole
    desktop.resize((1280, 800))
    desktop.gone("Controls")
    living = genomes(saved(desktop, tmp_path))
    assert len(living) == 60 and prey["id"] not in living
