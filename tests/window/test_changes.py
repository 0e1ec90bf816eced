"""What the user types and paints on the world's screen is kept, and can be undone."""

from pathlib import Path

from desktop import Desktop, Opener
from screen import hexarium
from test_desktop import at_tick_0, click_critter, genomes, saved


def type_over(desktop: Desktop, label: str, value: str) -> None:
    """As `enter`, but it leaves the field with the focus."""
    desktop.click_at(desktop.point_at(label, lambda _: desktop.beside(label).centre))
    desktop.type(value)
    desktop.until(lambda: desktop.beside(label).text == value, value)


def test_a_value_that_is_still_being_typed_is_saved_and_a_wrong_one_holds_up_reinitialize(
    window: Opener, tmp_path: Path
) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1")
    (tmp_path / "mine.hexsave").unlink()
    desktop.click("Values")
    type_over(desktop, "mate cost", "-11")
    desktop.press("ctrl+s")
    desktop.click(".*  Save")
    desktop.find("Saved mine.hexsave.")
    changes = hexarium("verify", tmp_path / "mine.hexsave")["journal"]
    assert [change["what"] for change in changes] == ["set critters.mate_cost = -11"]

    type_over(desktop, "mate cost", "5")
    desktop.click("Reinitialize")
    desktop.find("Reinitialize waits until this is mended.*mate_cost is 5.*")
    assert desktop.beside("mate cost").text == "5" and desktop.texts("Seed 1")
    type_over(desktop, "mate cost", "-5")
    desktop.click("Reinitialize")
    desktop.find("Seed 2")
    desktop.click("Text")
    desktop.find(".*mate_cost = -5\n.*")


def test_undo_brings_back_reverted_typing_before_it_takes_the_run_back(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1")
    desktop.click("Decide randomly", "Step", "Text", "title = .*")
    desktop.press("ctrl+a")
    desktop.type("# my notes")
    desktop.find("# my notes")
    desktop.click("Revert")
    desktop.gone("# my notes")
    desktop.press("ctrl+z")
    desktop.find("# my notes")
    assert desktop.tick() == 1
    desktop.press("ctrl+z")
    desktop.find("Undone, at tick 0: Decide randomly on.")
    desktop.press("ctrl+y")
    desktop.find("The change is back.")
    assert not desktop.texts("Undone.*")
    desktop.find("Tick 1")
    desktop.press("ctrl+y")
    desktop.gone("# my notes")


def test_going_back_undoes_all_that_the_chart_counts_as_one_change(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "nursery")
    before = desktop.state_hash()
    desktop.click("Values")
    for label, value in [("eat reward", "0"), ("move cost", "-9"), ("turn cost", "-9")]:
        desktop.enter(label, value)
    desktop.hurry()
    desktop.click("Run", "Go back to before the last change")
    desktop.find("Undone, at tick 0: .*eat_reward.*move_cost.*turn_cost.*")
    desktop.until(lambda: desktop.beside("eat reward").text == "40", "the first of the values")
    desktop.click("About")
    assert desktop.state_hash() == before


def test_a_wall_closes_over_critters_and_the_eraser_has_its_own_size(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1", "--set", "critters.count=150")
    assert any(critter["at"][1] == 4 for critter in saved(desktop, tmp_path)["critters"])
    desktop.click("wall")
    desktop.drag(desktop.cell(0, 4), desktop.cell(19, 4))
    brush = desktop.find("Brush")
    desktop.click_at((round(brush.box[2]) + 60, brush.centre[1]))
    desktop.click("Erase")
    desktop.click_at(desktop.cell(9, 4))
    dump = saved(desktop, tmp_path)
    assert (dump["walls"], len(dump["critters"])) == ([[x, 4] for x in range(20) if x != 9], 150)


def test_perfect_genomes_take_over_from_deciding_randomly(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1")
    desktop.click("Decide randomly", "Reinitialize")
    desktop.find("Seed 2")
    desktop.click("Perfect genomes")
    desktop.find("Decide randomly is now off.*")
    desktop.click("Reinitialize", "Text")
    desktop.find("Seed 3")
    desktop.find(".*decide_randomly = false\nperfect_genomes = true.*")


def test_a_key_opens_a_critter_and_a_pasted_genome_replaces_the_offered_one(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1", "--set", "critters.count=2")
    first, second = saved(desktop, tmp_path)["critters"]
    desktop.move(desktop.cell(*first["at"]))
    desktop.press("i")
    desktop.find(f"Critter {first['id']}")
    desktop.click("Copy genome")
    click_critter(desktop, second)
    desktop.click("Paste genome…")
    desktop.find("Give it this")
    desktop.press("ctrl+v")
    desktop.click("Give it this")
    desktop.gone("Give it this")
    assert set(genomes(saved(desktop, tmp_path)).values()) == {first["genome"]}


def test_on_a_phone_about_leads_to_the_chart(window: Opener) -> None:
    desktop = window("nursery", size=(390, 800))
    desktop.click("Watch the chart")
    desktop.find("mean strength")
