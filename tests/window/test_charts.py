"""The chart under the world, and letters that the built-in font lacks."""

from pathlib import Path

from desktop import Desktop, Opener
from screen import hexarium


def opened_at(window: Opener, folder: Path, world: str, ticks: int) -> Desktop:
    hexarium("run", world, "--ticks", ticks, "--save", folder / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.state_hash()
    return desktop


def test_the_meals_axis_marks_rates_that_follow_the_values(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "ladder", 14_000)
    perfect = r"random [\d.]+, perfect ([\d.]+)"
    in_the_desert = float(desktop.read(perfect))
    assert desktop.find("perfect").centre[1] < desktop.find("random").centre[1]
    desktop.click_at((round(desktop.find("mean strength").box[0]) + 80, desktop.find("perfect").centre[1]))
    desktop.until(lambda: float(desktop.read(perfect)) > 2 * in_the_desert, "the rate of the nursery")


def test_labels_of_changes_stand_above_the_plot(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "ladder", 17_000)
    desktop.find("perfect")
    legend = desktop.find("Drag along.*").box[3]
    labels = [text for text in desktop.texts(r"[1-8]|.* = .* and 3 more") if text.box[1] > legend]
    assert [text.text for text in labels if text.text.isdigit()] == list("87654321")
    assert all(text.box[3] < legend + 24 and not text.cut for text in labels)
    assert not any(a.overlaps(b) for a in labels for b in labels if a is not b)


def test_what_a_save_lacks_is_measured_by_a_replay(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "pilers", 200)
    x, y = desktop.find("Drag along.*").centre
    desktop.move((x, y + 60))
    desktop.find(r"piles: \d+")


def test_controls_that_cannot_be_used_yet_are_there(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "nursery", 10)
    desktop.click("Heredity")
    desktop.find("diversity")
    assert all(desktop.texts(name) for name in ["To the latest tick", "Brush", "Meals"])


def test_letters_without_a_font_or_without_shaping_get_a_warning(window: Opener, tmp_path: Path) -> None:
    (tmp_path / "mine.toml").write_text('[species."سمك"]\nsymbol = "f"\n', encoding="utf-8")
    window("mine.toml").find("Some letters show as boxes.*|The window draws each letter by itself.*")


def test_a_click_on_the_cloud_opens_the_critter_of_that_dot(window: Opener, tmp_path: Path) -> None:
    hexarium("run", "wilds", "--ticks", 0, "--save", tmp_path / "mine.hexsave")
    desktop = window("mine.hexsave")
    desktop.find("Across")
    # All the founders have size 1 and diet 0.
    across = next(text for text in desktop.texts(" ?64 ?") if text.box[1] > desktop.find("Across").box[3])
    column = min(text.centre[0] for text in desktop.texts(" ?1 ?") if abs(text.centre[1] - across.centre[1]) < 3)
    row = max(text.centre[1] for text in desktop.texts(" ?0 ?") if text.centre[0] < column)
    desktop.move((column, row))
    critter = desktop.read(r"Critter (\d+): size 1, diet 0.*")
    desktop.click_at((column, row))
    desktop.find(critter)


def test_genotypes_are_counted_in_the_key_and_charted_against_hardy_weinberg(window: Opener, tmp_path: Path) -> None:
    desktop = opened_at(window, tmp_path, "mendel", 5)
    summary = hexarium("run", tmp_path / "mine.hexsave", "--ticks", 0)
    gene = summary["genes"]["coat"]
    expected = 2 * gene["alleles"]["D"] * gene["alleles"]["d"] * summary["population"]
    desktop.find(rf" ?D/d: {gene['genotypes']['D/d']} \({expected:.0f}\) ?")
    desktop.click("genotype")
    desktop.find(str(gene["genotypes"]["D/d"]))
    desktop.click("Alleles")
    desktop.find("theory")
