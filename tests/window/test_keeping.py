"""The views of a world agree, and nothing is lost."""

from pathlib import Path

from desktop import Desktop, Opener
from screen import hexarium
from test_desktop import NURSERY, at_tick_0, paused_world


def type_at_the_top(desktop: Desktop, line: str) -> None:
    desktop.click("Text", "title = .*")
    desktop.press("ctrl+Home")
    desktop.type(line)
    desktop.press("Enter")
    desktop.find(f"{line}\ntitle = .*")


def test_the_text_shows_a_value_and_a_reload_can_be_undone(window: Opener, tmp_path: Path) -> None:
    desktop = paused_world(window, tmp_path)
    desktop.click("Values")
    desktop.enter("mate cost", "-8")
    desktop.click("Text")
    desktop.find("title = .*mate_cost = -8\n.*")
    desktop.click("Change props")
    desktop.find(".*overwritten what you had set: mate_cost = -8.")
    desktop.find("title = .*mate_cost = -5\n.*")
    desktop.click("Undo")
    desktop.find("title = .*mate_cost = -8\n.*")
    assert (tmp_path / "mine.toml").read_text() == NURSERY


def test_an_error_names_a_line_that_the_editor_numbers(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1")
    desktop.click("Text", "title = .*")
    desktop.press("ctrl+a")
    for line in ["# " + "long " * 20, "critters.count = 20"]:
        desktop.type(line)
        desktop.press("Enter")
    desktop.type("oops")
    text = desktop.find(".*\noops")
    desktop.click("Reinitialize")
    desktop.find("mine.toml, line 3: .*")
    numbers = [number for number in desktop.texts(r"\d") if number.box[2] < text.box[0]]
    assert [number.text for number in numbers] == ["1", "2", "3"]
    assert abs(numbers[2].box[3] - text.box[3]) < 6, "a wrapped line has one number"

    desktop.click(".*\noops")
    desktop.press("ctrl+End")
    desktop.type("=1")
    desktop.press("Home")
    desktop.type("#")
    desktop.find(".*\n#oops=1")
    desktop.click("Reinitialize")
    desktop.find("Seed 2")
    desktop.click("About")
    assert (
        desktop.state_hash()
        == hexarium("run", "evol1", "--set", "critters.count=20", "--seed", 2, "--ticks", 0)["state_hash"]
    )


def test_a_stroke_is_undone_and_redone_by_keys(window: Opener, tmp_path: Path) -> None:
    desktop = at_tick_0(window, tmp_path, "evol1")
    before, ends = desktop.state_hash(), [desktop.cell(x, 2) for x in (1, 9)]
    desktop.click("wall")
    desktop.drag(*ends)
    desktop.gone(f"State hash {before}")
    after = desktop.state_hash()
    desktop.press("ctrl+z")
    desktop.find(f"State hash {before}")
    desktop.press("ctrl+y")
    desktop.find(f"State hash {after}")


def test_after_a_crash_it_offers_to_go_on(window: Opener, tmp_path: Path, data_folder: Path) -> None:
    desktop = paused_world(window, tmp_path)
    desktop.hurry()
    desktop.click("Decide randomly")
    desktop.run_past(200)
    tick, state = desktop.tick(), desktop.state_hash()
    for seed in range(2, 14):
        desktop.press("r")
        desktop.find(f"Seed {seed}")
    type_at_the_top(desktop, "# half done")
    desktop.until(lambda: any("# half done" in file.read_text() for file in data_folder.glob("*.kept")), "the record")
    desktop.process.kill()

    desktop = window("pond")
    desktop.find(r"Go on where you left off\?")
    desktop.click(f"mine, seed 1, at tick {tick:,} .*")
    desktop.find(f"State hash {state}")
    desktop.click("File", "Earlier runs", "mine, seed 13, .*")
    desktop.find("Seed 13")
    desktop.click("Text")
    desktop.find("# half done\n.*decide_randomly = true.*")


def test_the_starved_go_back_to_before_the_last_change(window: Opener, tmp_path: Path) -> None:
    desktop = paused_world(window, tmp_path)
    before = desktop.state_hash()
    desktop.hurry()
    desktop.click("Values")
    desktop.enter("eat reward", "0")
    desktop.enter("mating refractory", "999")
    desktop.click("About", "Run")
    desktop.find(".*it has mating refractory 3, eat reward 40.*")
    desktop.click("Go back to before the last change")
    desktop.find(f"State hash {before}")
    desktop.gone("All have starved")


def test_a_rewound_save_says_which_tick_it_holds(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "nursery", "--ticks", 50, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.click("Back")
    desktop.find("Tick 49 of 50")
    desktop.click("File", "Save the run…", ".*  Save")
    desktop.find("Saved mine-tick-49.hexsave.\nIt holds the run as it was at tick 49, .* 50.")


def test_a_breeding_is_kept_through_a_crash(window: Opener, data_folder: Path) -> None:
    desktop = window("pegs-triangle")
    generation = desktop.read(r"Generation (\d+), solved")
    wanted = f"pegs-triangle, seed 1, at generation {generation}"
    desktop.until(lambda: any(f'"{wanted}"' in file.read_text() for file in data_folder.glob("*.kept")), "the record")
    desktop.process.kill()
    desktop = window("nursery")
    desktop.click(f"{wanted} .*")
    desktop.find(f"Generation {generation}, solved")


def test_a_click_pauses_and_a_step_tells_what_the_critter_did(window: Opener, tmp_path: Path) -> None:
    crowd = (
        "base = 'evol1'\n[plants]\ncount = 0\n[critters]\ncount = 400\nrest_cost = 0\nturn_cost = 0\nbump_cost = 0\n"
    )
    (tmp_path / "mine.toml").write_text(crowd)
    desktop = window("mine.toml")
    desktop.find("Pause")
    desktop.click_at(desktop.cell(10, 3))
    desktop.find(r"Critter \d+")
    desktop.find("paused")
    desktop.click("Step")
    desktop.find(r"At its last turn it felt (\w+, ){5}\w+ .* and chose to .*")
