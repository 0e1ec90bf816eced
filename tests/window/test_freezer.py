"""The freezer keeps critters between sittings, and gives them back to worlds and files."""

from pathlib import Path

from desktop import Opener
from screen import hexarium
from test_desktop import at_tick_0, click_critter, genomes, saved


def test_what_is_frozen_is_painted_in_the_next_sitting_and_exported(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    first = saved(desktop, tmp_path)
    desktop.click("File", "Freezer", "Freeze the population")
    desktop.find("60 critters from mine, seed 1, tick 0")
    critter = max(first["critters"], key=lambda critter: critter["at"][0])
    click_critter(desktop, critter)
    desktop.click("Freeze")
    desktop.find("1 critter from mine, seed 1, tick 0")
    desktop.process.kill()

    desktop = at_tick_0(window, tmp_path, "evol1", "--set", "critters.count=0")
    desktop.press("f")
    desktop.find(f"critter {critter['id']}")
    # The last of each button is that of the oldest entry.
    desktop.click("Export…", ".*  Save")
    desktop.find("Saved mine at 0.txt.")
    (tmp_path / "other.toml").write_text("critters.genomes = 'mine at 0.txt'")
    assert sorted(hexarium("check", tmp_path / "other.toml")["critters"]["genomes"]) == sorted(genomes(first).values())

    desktop.click("Discard")
    desktop.gone("60 critters .*")
    desktop.click("Paint")
    desktop.drag(desktop.cell(10, 12), desktop.cell(13, 12))
    assert list(genomes(saved(desktop, tmp_path)).values()) == 4 * [critter["genome"]]
    desktop.click("Import…", ".* mine at 0.txt", ".*  Open")
    desktop.find("60 critters from mine at 0.txt")


def test_discards_and_reinitialize_are_undone_in_order_by_one_undo(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    bare = desktop.state_hash()
    desktop.click("wall")
    desktop.drag(desktop.cell(12, 12), desktop.cell(16, 12))
    desktop.gone(f"State hash {bare}")
    desktop.click("File", "Freezer", "Freeze the population", "Freeze the population")
    desktop.find(r"mine at 0 \(2\)")
    desktop.click("Discard", "Discard")
    desktop.press("r")

    def shows(seed: int, entries: int, has_wall: bool) -> None:
        def state() -> tuple[bool, int, bool]:
            return bool(desktop.texts(f"Seed {seed}")), len(desktop.texts("Discard")), desktop.state_hash() != bare

        desktop.until(lambda: state() == (True, entries, has_wall), f"seed {seed} and {entries} entries")

    states = [(2, 0, True), (1, 0, True), (1, 1, True), (1, 2, True), (1, 2, False)]
    shows(*states[0])
    for key, order in [("ctrl+z", states[1:]), ("ctrl+y", states[-2::-1])]:
        for state in order:
            desktop.press(key)
            shows(*state)


def test_two_windows_follow_each_others_freezer_and_runs(window: Opener) -> None:
    one, other = window("nursery"), window("evol1")
    for desktop in [one, other]:
        desktop.pause()
        desktop.press("f")
    one.click("Freeze the population")
    other.find("60 critters from nursery.*")
    other.click("Discard")
    one.find("The freezer is empty.*")
    other.click("File", "Earlier runs")
    one.click("Step")
    other.find(rf"nursery, seed 1, at tick {one.tick()} \(just now\)")


def test_frozen_sharks_are_painted_as_sharks(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "reef", "--set", "species.fish.count=0", "--set", "species.shark.count=3")
    desktop.click("File", "Freezer", "Freeze each shark", "Paint as shark")
    before = desktop.state_hash()
    desktop.drag(desktop.cell(10, 6), desktop.cell(12, 6))
    desktop.gone(f"State hash {before}")
    critters = saved(desktop, tmp_path)["critters"]
    assert len(critters) > 3 and {critter["species"] for critter in critters} == {"shark"}


def test_genes_and_bodies_go_through_the_freezer(window: Opener, tmp_path: Path) -> None:
    gene = "[genes.coat]\nalleles = { D = %d, d = %d }\n"
    body = "base = 'nursery'\n[critters]\nevolves = ['size']\ncount = %d\nsize = %d\n"
    (tmp_path / "giants.toml").write_text(body % (1, 5) + gene % (1, 0))
    desktop = at_tick_0(window, tmp_path, str(tmp_path / "giants.toml"))
    desktop.click("File", "Freezer", "Freeze the population")
    desktop.find("1 critter from .*")
    desktop.process.kill()

    (tmp_path / "dwarfs.toml").write_text(body % (0, 1) + gene % (0, 1))
    desktop = at_tick_0(window, tmp_path, str(tmp_path / "dwarfs.toml"))
    desktop.click("File", "Freezer", "Paint")
    desktop.drag(desktop.cell(10, 12), desktop.cell(12, 12))
    painted = [(critter["genes"], critter["values"]) for critter in saved(desktop, tmp_path)["critters"]]
    assert painted == 3 * [({"coat": "D/D"}, {"size": 5})]
