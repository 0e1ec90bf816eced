"""A run gives what `hexarium run` gives."""

import base64
import copy
import json
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import hexarium as hx
import numpy as np
import pandas as pd
import pytest
from kit import attempt, command, read_csv, timeless


def test_the_summary_is_the_commands_and_saves_go_both_ways() -> None:
    run = hx.Run("nursery", seed=3, set={"mate_cost": -10})
    theirs = command("run nursery --seed 3 --set mate_cost=-10 --ticks 300 --save theirs.hexsave")
    ours = run.advance(300)
    assert timeless(ours) == timeless(theirs) and ours["seconds"] > 0
    run.set({"plants.count": 40}, props="evol1")
    run.save("ours.hexsave")
    assert command("verify ours.hexsave")["verified"]
    later = command("run theirs.hexsave --props evol1 --set plants.count=40 --ticks 50")
    assert timeless(command("run ours.hexsave --ticks 50")) == timeless(later) == timeless(run.advance(50))
    opened = hx.Run(Path("theirs.hexsave"), props="evol1", set={"plants": {"count": 40}})
    assert opened.advance(50)["state_hash"] == run.state_hash == later["state_hash"]


def test_a_link_opens_as_its_save() -> None:
    saved = command("run nursery --ticks 40 --save a.hexsave")
    assert hx.Run(attempt("link a.hexsave").stdout.strip()).state_hash == saved["state_hash"]


@pytest.mark.parametrize("world", ["nursery", "commons", "cave", "valleys", "pilers", "reef"])
def test_the_tables_are_the_commands(world: str) -> None:
    command(f"run {world} --ticks 45 --dump dump.json --csv figures.csv --every 10 --events events.jsonl")
    dump = json.loads(Path("dump.json").read_text())
    run = hx.Run(world, every=10, events=True)
    run.advance(13)
    run.advance(32)

    def records(table: pd.DataFrame) -> list[dict[Any, Any]]:
        return table.astype(object).where(table.notna(), None).to_dict("records")

    assert records(run.critters()[list(dump["critters"][0])]) == dump["critters"]
    pd.testing.assert_frame_equal(run.figures(), read_csv("figures.csv"))
    events = [json.loads(line) for line in Path("events.jsonl").read_text().splitlines()]
    table = run.events()
    assert {key for event in events for key in event} <= {*table.columns}
    empty = dict.fromkeys(table.columns)
    assert records(table) == [empty | event for event in events]

    named = np.array(run.things)[run.grid()]
    assert named.shape == (dump["height"], dump["width"])
    for thing, cells in {"plant": dump["plants"], "block": dump["blocks"], "wall": dump["walls"]}.items():
        assert np.argwhere(named == thing)[:, ::-1].tolist() == cells
    assert all(named[one["at"][1], one["at"][0]] == one["species"] for one in dump["critters"])


@pytest.mark.parametrize("bits", [1, 2, 3, 4])
@pytest.mark.parametrize("senses", [{}, {"carries": True, "sight": 2}])
def test_genomes_of_every_shape_are_those_of_the_dump(bits: int, senses: dict[str, Any]) -> None:
    run = hx.Run("nursery", set={"bits_per_trait": bits, **senses})
    run.save("a.hexsave")
    command("run a.hexsave --ticks 0 --dump dump.json")
    dumped = [[int(bit) for bit in one["genome"]] for one in json.loads(Path("dump.json").read_text())["critters"]]
    assert run.genomes().tolist() == dumped


def test_genomes_found_a_new_population() -> None:
    genomes = hx.Run("nursery", seed=5).genomes()
    assert sorted(hx.Run("evol1", set={"genomes": genomes}).genomes().tolist()) == sorted(genomes.tolist())
    assert (hx.Run("evol1", set={"genomes": genomes[0]}).genomes() == genomes[0]).all()


def test_species_without_genomes_are_named() -> None:
    run = hx.Run("[species.a]\ncount = 3\n[species.NA]\ncount = 2\nbrain = 'random'")
    with pytest.raises(ValueError, match="NA has no genome.*name one species"):
        run.genomes()
    assert run.genomes("a").shape == (3, 336) and len(run.critters("NA")) == 2
    assert {*run.history()["species"]} == {"a", "NA"}


def test_an_empty_world_has_empty_tables() -> None:
    run = hx.Run("nursery", set={"critters.count": 0}, events=True)
    assert not run.advance(3)["survived"]
    assert run.genomes().shape == (0, 336) and run.critters().empty and run.events().empty
    assert list(run.critters().columns) == list(hx.Run().critters().columns)
    assert "0 alive" in run._repr_html_()


def test_history_has_the_changes_and_with_every_heredity() -> None:
    run = hx.Run("nursery", every=5)
    run.advance(10)
    run.set({"plants.count": np.int64(7)})
    summary = run.advance(10)
    history = run.history().set_index("tick")
    assert history.loc[10, "changes"] == "plants.count = 7" and run.value("plants.count") == 7
    assert history.loc[20, "mean_strength"] == summary["mean_strength"]
    assert history["diversity"].dropna().index.tolist() == [0, 5, 10, 15, 20]


@pytest.mark.parametrize("twin_of", [hx.Run.copy, copy.copy, copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))])
def test_a_copy_goes_on_alike_and_apart(twin_of: Callable[[hx.Run], hx.Run]) -> None:
    run = hx.Run("nursery", every=10, events=True)
    run.advance(50)
    twin, events = twin_of(run), len(run.events())
    summary = twin.advance(50)
    assert (run.tick, len(run.events())) == (50, events)
    assert timeless(run.advance(50)) == timeless(summary)
    assert run.events().equals(twin.events()) and run.figures().equals(twin.figures())
    assert hx.Run(run, seed=9).advance(20)["state_hash"] != run.advance(20)["state_hash"]


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: hx.Run("nursary"), "run nursary --ticks 1"),
        (lambda: hx.Run("gone.hexsave"), "run gone.hexsave --ticks 1"),
        (lambda: hx.Run("ghosts"), "run ghosts --ticks 1"),
        (lambda: hx.Run(set={"mate_kost": -1}), "run nursery --ticks 1 --set mate_kost=-1"),
        (lambda: hx.Run().set({"mate_cost": 5}), "run nursery --ticks 1 --set mate_cost=5"),
        (lambda: hx.Run(set={"regrow": float("nan")}), "run nursery --ticks 1 --set regrow=nan"),
        (lambda: hx.sweep("nursery"), "sweep nursery --out s"),
        (lambda: hx.sweep("nursery", 1, vary={"regrow": [1, 1]}), "sweep nursery --ticks 1 --vary regrow=1,1 --out s"),
        (lambda: hx.assay("pilers"), "assay pilers"),
        (lambda: hx.breed("nursery"), "breed nursery"),
    ],
)
def test_wrong_input_raises_the_commands_message(call: Callable[[], object], arguments: str) -> None:
    with pytest.raises(ValueError) as raised:
        call()
    done = attempt(arguments)
    in_pythons_terms = re.sub(r"--(\w+)", r"\1=", re.sub(r"--(\w+):", r"\1=...:", done.stderr))
    assert done.returncode == 2 and f"error: {raised.value}\n" == in_pythons_terms


@pytest.mark.parametrize("wrong", [-1, 1.5, "3", None, True, float("nan"), float("inf"), 2**64])
def test_a_wrong_number_is_a_value_error(wrong: Any) -> None:
    with pytest.raises(ValueError, match="ticks is .* whole number"):
        hx.Run().advance(wrong)


def test_a_save_overwrites_nothing_else() -> None:
    Path("mine.toml").write_text("seed = 4")
    for path in ["mine.toml", "no/folder.hexsave"]:
        with pytest.raises(ValueError, match=path):
            hx.Run("mine.toml").save(path)
    assert Path("mine.toml").read_text() == "seed = 4"


def test_a_warning_points_at_the_users_line() -> None:
    with pytest.warns(UserWarning, match="waits for a new population: world.width") as caught:
        hx.Run().set({"width": 30})
    assert caught[0].filename == __file__


def test_a_run_shows_its_world_circles_and_chart_and_its_title_stays_text() -> None:
    run = hx.Run("nursery", set={"title": "<script>"})
    run.advance(20)
    html = run._repr_html_()
    world, circles, chart = (base64.b64decode(data) for data in re.findall('base64,([^"]*)"', html))
    assert world.startswith(b"\x89PNG") and circles.count(b"<circle") > 168 and b"Mean strength" in chart
    assert "<script>" not in html and "at tick 20: 60 alive" in repr(run)


def test_every_listed_world_can_be_opened_by_its_text() -> None:
    worlds = hx.worlds()
    assert list(worlds.index) == [world["name"] for world in command("worlds")]
    assert hx.Run(str(worlds.loc["pond", "text"])).state_hash == hx.Run("pond").state_hash
