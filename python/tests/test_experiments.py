"""Sweeps, assays, contests and breedings give what their commands give."""

from pathlib import Path
from typing import Any

import hexarium as hx
import numpy as np
import pandas as pd
import pytest
from kit import command, read_csv, timeless
from pandas.testing import assert_frame_equal


def test_a_sweep_is_runs_csv_or_summary_csv() -> None:
    command(
        "sweep nursery --ticks 60 --seeds 1..3 --vary mutation_rate=0,0.005 --vary decide_randomly=true,false --out s"
    )
    vary = {"mutation_rate": np.array([0, 0.005], dtype=np.float32), "decide_randomly": [True, False]}
    for threads in [1, 3]:
        runs = hx.sweep("nursery", ticks=60, seeds=range(1, 4), vary=vary, threads=threads)
        assert_frame_equal(runs, read_csv("s/runs.csv"))
    assert_frame_equal(hx.sweep("nursery", 60, seeds="1..3", vary=vary, summary=True), read_csv("s/summary.csv"))


def test_a_design_is_a_table_or_a_file() -> None:
    Path("design.csv").write_text("mate_cost,regrow\n-5,0.25\n-20,1\n")
    command("sweep nursery --ticks 30 --seeds 4 --design design.csv --figure agreement --out s")
    table = pd.DataFrame(np.array([[-5, 0.25], [-20, 1]]), columns=["mate_cost", "regrow"])
    for runs in [hx.sweep("nursery", 30, seeds=4, design=one, figures=["agreement"]) for one in (table, "design.csv")]:
        assert_frame_equal(runs, read_csv("s/runs.csv"))


def test_a_run_is_forked_as_its_save_is_and_the_command_finishes_in_its_folder() -> None:
    run = hx.Run("nursery")
    run.advance(40)
    run.save("a.hexsave")
    runs = hx.sweep(run, 20, seeds=[2, 7], vary={"plants.count": range(40, 9, -30)}, out="s")
    assert command("sweep a.hexsave --ticks 20 --seeds 2,7 --vary plants.count=40,10 --out s")["performed"] == 0
    assert_frame_equal(runs, read_csv("s/runs.csv"))
    assert run.tick == 40 and {*runs["tick"]} == {60}


def test_an_assay_is_the_commands() -> None:
    command("run nursery --ticks 200 --save a.hexsave")
    found = command("assay a.hexsave --arena desert --set plants.count=30 --ticks 40 --replicates 3 --seed 5")
    table = hx.assay("a.hexsave", arena="desert", set={"plants.count": 30}, ticks=40, replicates=3, seed=5)
    assert table.set_index("contestant")[["mean", "low", "high"]].to_dict("index") == found["species"]["critter"]


def test_a_breeding_is_the_commands_and_goes_on_from_its_save() -> None:
    summary = command("breed pegs --seed 2 --set population=20 --generations 5 --csv all.csv --champion best.txt")
    first = hx.breed("pegs", 3, seed=2, set={"population": 20}, save="b.hexsave")
    rest = hx.breed("b.hexsave", 2)
    assert_frame_equal(pd.concat([first, rest], ignore_index=True), read_csv("all.csv"))
    assert timeless(rest.attrs) == {**timeless(summary), "champion": Path("best.txt").read_text()}
    with pytest.raises(ValueError, match="cannot write"):
        hx.breed("ghosts", 10**6, save="no/folder.hexsave")


def test_a_contest_is_the_commands_whatever_form_its_entrants_have() -> None:
    run = hx.Run("nursery")
    run.advance(200)
    run.save("a.hexsave")
    found = command("compete a.hexsave random --arena evol1 --seeds 1..4 --ticks 150 --set plants.count=120")
    entrants = pd.json_normalize(found.pop("entrants"))
    terms: dict[str, Any] = {"arena": "evol1", "seeds": range(1, 5), "ticks": 150, "set": {"plants.count": 120}}
    for table in [
        hx.compete("a.hexsave", "random", **terms),
        hx.compete(["a.hexsave", "random"], **terms),
        hx.compete({"a": run, "random": "random"}, **terms),
        hx.compete({"a": run.genomes()}, "random", **terms),
    ]:
        assert_frame_equal(table, entrants)
        assert table.attrs == {**found, "verdict": table.attrs["verdict"]}


def test_regions_are_entrants_and_arenas() -> None:
    command("run valleys --ticks 5 --save v.hexsave")
    found = command("compete v.hexsave@west v.hexsave@east --arena valleys@west --seeds 1,2 --ticks 20")
    table = hx.compete("v.hexsave@west", "v.hexsave@east", arena="valleys@west", seeds=[1, 2], ticks=20)
    assert_frame_equal(table, pd.json_normalize(found["entrants"]))
    found = command("assay v.hexsave@west --arena valleys@east --ticks 10 --replicates 2")
    table = hx.assay("v.hexsave", region="west", arena="valleys@east", ticks=10, replicates=2)
    assert table["mean"].tolist() == [one["mean"] for one in found["species"]["critter"].values()]


def test_a_hardening_is_the_commands_and_its_ladder_runs() -> None:
    found = command("harden nursery evol1 --set eat_reward=30 --warmup 9 --stage 9 --hold 9 --seeds 1..3 --out h.toml")
    table = hx.harden("nursery", "evol1", set={"eat_reward": 30}, warmup=9, stage=9, hold=9, seeds=range(1, 4))
    assert table.set_index("treatment").to_dict("index") == {name: found[name] for name in table["treatment"]}
    assert table.attrs["changes"] == found["changes"] != []
    assert hx.Run(table.attrs["world"]).advance(30)["state_hash"] == command("run h.toml --ticks 30")["state_hash"]


def test_mutants_are_the_commands() -> None:
    found = command("genome nursery --id 3 --mutants --ticks 3 --replicates 2")["mutants"]
    table = hx.mutants(hx.Run("nursery"), id=3, ticks=3, replicates=2)
    assert_frame_equal(table, pd.json_normalize(found["bits"]))
    assert table.attrs["parent"] == found["parent"]


def test_the_past_of_a_run_is_that_of_its_save() -> None:
    run = hx.Run("nursery", every=10)
    run.advance(60)
    run.save("a.hexsave")
    then = command("run nursery --ticks 20")["state_hash"]
    assert run.at(20).state_hash == hx.Run("a.hexsave@20").state_hash == then
    assert run.at(20).figures()["tick"].tolist() == [20] and run.tick == 60
    with pytest.raises(ValueError, match="past the end"):
        run.at(61)
    found = command("fitness a.hexsave --at 30,60 --ticks 30 --seeds 1..3")
    assert_frame_equal(hx.fitness(run, [30, 60], ticks=30, seeds="1..3"), pd.json_normalize(found["moments"]))
    command("sweep a.hexsave --from 0..60:30 --ticks 10 --seeds 1,2 --outcome meals>20 --out s")
    runs = hx.sweep(run, 10, seeds=[1, 2], from_ticks=range(0, 61, 30), outcome="meals>20")
    assert_frame_equal(runs, read_csv("s/runs.csv"))


def test_an_assay_has_a_row_for_each_region() -> None:
    found = command("assay valleys --ticks 5 --replicates 2")["species"]["critter"]
    table = hx.assay("valleys", ticks=5, replicates=2)
    assert table[table["region"] == "west"]["mean"].tolist() == [
        one["mean"] for one in found["regions"]["west"].values()
    ]
    assert table["mean"].iloc[0] == found["evolved"]["mean"]


def test_mistakes_are_named_in_pythons_own_terms() -> None:
    with pytest.raises(ValueError, match="^set=.*mate_cots") as raised:
        hx.Run("nursery", set={"mate_cots": 1})
    assert "--" not in str(raised.value)
    with pytest.warns(UserWarning, match="^set= critters.learning_rate has no effect"):
        hx.Run("nursery", set={"learning_rate": 0.5})
    with pytest.raises(ValueError, match="design=.*listed twice"):
        hx.sweep("nursery", 1, design=pd.DataFrame([[-5, -9]], columns=["mate_cost", "mate_cost"]))


def test_a_design_may_have_remarks_or_come_from_numpy() -> None:
    np.savetxt("design.txt", [[-5, 0.005], [-9, 0.1]], header="mate_cost mutation_rate")
    table = pd.DataFrame({"mate_cost": [-5, -9], "mutation_rate": [0.005, 0.1], "notes": ["the control", None]})
    assert_frame_equal(*(hx.sweep("nursery", 20, seeds=1, design=design) for design in (table, "design.txt")))


def test_critters_have_their_genes_and_sexes() -> None:
    run = hx.Run("mendel", set={"sexes": True}, events=True)
    genotypes = run.advance(5)["genes"]["coat"]["genotypes"]
    critters, births = run.critters(), run.events().query("event == 'birth'")
    assert critters["genes.coat"].value_counts().to_dict() == genotypes
    assert critters["genes"][0] == {"coat": critters["genes.coat"][0]}
    assert {*critters["sex"]} == {*births["sex"]} == {"female", "male"}
