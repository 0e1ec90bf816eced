"""Rules of one's own change a run through its journal, and leave it as exact as any other."""

import os
import pickle
import signal
from typing import Any

import hexarium as hx
import numpy as np
import pandas as pd
import pytest
from kit import attempt, command


def old_age(run: hx.Run) -> None:
    c = run.critters()
    run.remove(c.id[run.tick - c.born > 20])


def meddle(run: hx.Run) -> None:
    c = run.critters()
    chosen = run.rng.permutation(c.id)
    run.remove(chosen[:2])
    run.update(chosen[2:5], strength=run.rng.integers(10, 90, 3), genes={"coat": ["D/D", "d/D", "d/d"]})
    run.update(chosen[5], genome=run.rng.integers(0, 2, 336))
    y, x = np.nonzero(run.grid() == 0)
    run.add(at=[(x[0], y[0])], genes={"coat": "d/d"})
    run.paint("plant", at=(x[1], y[1]))


def test_a_rule_is_called_before_every_kth_tick() -> None:
    run, ticks = hx.Run(), list[int]()
    run.advance(7, each_tick=lambda run: ticks.append(run.tick), every=3)
    run.advance(3, each_tick=lambda run: ticks.append(run.tick), every=3)
    idle = hx.Run()
    assert ticks == [0, 3, 6, 9] and run.state_hash == idle.advance(10)["state_hash"]


def test_the_old_die_and_are_restocked() -> None:
    run = hx.Run(set={"mate_cost": -1000}, events=True)
    assert run.advance(50, each_tick=old_age)["population"] == 60
    assert (run.tick - run.critters().born).max() <= 21
    deaths = run.events().query("event == 'death'")
    assert set(deaths.cause) == {"removed"} and len(deaths) == 120 and run.events().tick.is_monotonic_increasing


def test_a_save_replays_without_the_rule_and_says_when_it_goes_on_without_it() -> None:
    run = hx.Run("mendel", set={"critters.count": 100})
    run.advance(40, each_tick=meddle)
    run.save("ruled.hexsave")
    assert attempt("verify ruled.hexsave").returncode == 0
    assert command("run ruled.hexsave --ticks 0")["state_hash"] == run.state_hash
    assert run.tree_sequence().num_samples == len(run.critters())
    assert attempt("run ruled.hexsave --ticks 0").stdout.count("meddle") == 1
    with pytest.warns(UserWarning, match="goes on without that rule"):
        hx.Run("ruled.hexsave").advance(1)


def test_a_seed_gives_one_run_across_saves_copies_and_pickles() -> None:
    whole, half = hx.Run("mendel"), hx.Run("mendel")
    whole.advance(20, each_tick=meddle)
    half.advance(10, each_tick=meddle)
    half.rng.random()
    half.save("half.hexsave")
    for run in [hx.Run("half.hexsave"), half.copy(), pickle.loads(pickle.dumps(half)), whole.at(9), half]:
        if run.tick == 9:
            # A past tick has the edits that were made at it.
            run.advance(1, each_tick=lambda run: None)
        assert run.advance(10, each_tick=meddle)["state_hash"] == whole.state_hash
    assert hx.Run(seed=2).rng.random() != hx.Run(seed=3).rng.random()


def test_neighbours_are_mutual_and_in_the_order_of_the_critters() -> None:
    run = hx.Run(set={"critters.count": 0, "plants.count": 0})
    west, east, alone = run.add(at=np.array([[3, 4], [4, 4], [9, 9]]), strength=[5, 6, 7])
    around = dict(zip(run.critters().id, run.neighbours().tolist(), strict=True))
    assert around == {west: [east, 0, 0, 0, 0, 0], east: [0, 0, 0, west, 0, 0], alone: [0] * 6}
    assert run.critters().set_index("id").strength[[west, east, alone]].tolist() == [5, 6, 7]


def test_painting_takes_an_area_or_cells() -> None:
    run = hx.Run("valleys")
    population = len(run.critters())
    run.paint("wall", area=(3, 0, 3, 9))
    run.paint("wall", at=[(5, 5), (6, 5)])
    run.paint(region="east", area=np.array([0, 0, 2, 9]))
    critters = run.critters()
    assert (run.grid()[:10, 3] == 2).all() and (run.grid()[5, 5:7] == 2).all() and len(critters) == population
    assert set(critters.query("x <= 2 and y <= 9").region) == {"east"}


@pytest.mark.parametrize(
    "form", [list, tuple, set, iter, np.array, pd.Series, lambda ids: pd.array(ids, dtype="Int64")]
)
def test_any_kind_of_list_will_do(form: Any) -> None:
    run = hx.Run("wilds")
    run.update(form([3, 4]), strength=form([7, 8]), values={"size": form([2, 3]), "diet": np.float32(0.5)})
    run.remove(form([1, 2]))
    run.remove(np.int64(5))
    run.remove(form([]))
    critters = run.critters().set_index("id")
    assert critters.loc[[3, 4], ["strength", "values.size", "values.diet"]].to_numpy().tolist() == [
        [7, 2, 0.5],
        [8, 3, 0.5],
    ]
    assert len(critters) == 197


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda run: run.remove([1, 9999]), "9999 is not alive"),
        (lambda run: run.remove(run.critters().strength > 5), "c.id"),
        (lambda run: run.remove([1.5]), "a list of ids"),
        (lambda run: run.remove("12"), "a list of ids"),
        (lambda run: run.update([1, 1], strength=5), "named twice"),
        (lambda run: run.update([1, 2], strength=[5]), "1 items, but there are 2"),
        (lambda run: run.update([1, 2], strength=[5, -1]), "from 0 up"),
        (lambda run: run.update([1, 2], strength=5, genes={"coat": ["D/D", "D/x"]}), "x"),
        (lambda run: run.update([1], strength=5, values={"size": 2}), "no size of its own"),
        (lambda run: run.update([1], strength=5, columns={"tag": 2}), "add_column"),
        (lambda run: run.update([1], genome="0101"), "4 bits"),
        (lambda run: run.update([1], genome=[2] * 336), "0 and 1"),
        (lambda run: run.add(at=run.critters()["at"][:1]), "not free"),
        (lambda run: run.add(at=[(500, 1)]), "outside"),
        (lambda run: run.add(at=[(1, 2, 3)]), "a cell"),
        (lambda run: run.paint("lava", area=(0, 0, 1, 1)), "lava"),
        (lambda run: run.paint("wall", area=(0, 0, 1, 500)), "area"),
        (lambda run: run.paint("wall"), "either"),
        (lambda run: run.add_column("strength"), "cannot be called"),
        (lambda run: run.record(a=1, b="x"), "finite number"),
        (lambda run: run.advance(5, each_tick=3), "a function"),
        (lambda run: run.advance(5, each_tick=old_age, every=0), "from 1"),
        (lambda run: hx.sweep(run, 5, every=2), "no each_tick"),
    ],
)
def test_wrong_input_changes_nothing(call: Any, words: str) -> None:
    run = hx.Run("mendel")
    before = pickle.dumps(run)
    with pytest.raises(ValueError, match=words) as raised:
        call(run)
    assert "--" not in str(raised.value) and pickle.dumps(run) == before


def test_an_exception_or_ctrl_c_leaves_a_whole_tick() -> None:
    def fail(run: hx.Run) -> None:
        if run.tick == 5:
            raise KeyError("mine")
        meddle(run)

    def interrupt(run: hx.Run) -> None:
        if run.tick == 5:
            os.kill(os.getpid(), signal.SIGINT)
        meddle(run)

    for rule, raised in [(fail, KeyError), (interrupt, KeyboardInterrupt)]:
        run, whole = hx.Run("mendel"), hx.Run("mendel")
        with pytest.raises(raised):
            run.advance(10**6, each_tick=rule)
        run.advance(3, each_tick=meddle)
        assert run.tick >= 8 and whole.advance(run.tick, each_tick=meddle)["state_hash"] == run.state_hash
    with pytest.raises(RuntimeError, match="cannot advance its own run"):
        run.advance(1, each_tick=lambda run: run.advance(1))


@pytest.mark.parametrize("table", [hx.Run.events, hx.Run.figures])
def test_a_rule_gets_no_table_that_lacks_the_latest_ticks(table: Any) -> None:
    with pytest.raises(RuntimeError, match="only after advance"):
        hx.Run(every=1, events=True).advance(3, each_tick=table)


def test_own_columns_follow_births_and_deaths() -> None:
    run = hx.Run("drift")
    run.add_column("founder", inherited=True)
    run.add_column("tag", default=-1)
    ids = run.critters().id
    run.update(ids, columns={"founder": ids, "tag": 1})
    run.advance(8)
    critters = pickle.loads(pickle.dumps(run)).critters()
    assert critters.founder.isin(ids).all() and 0 < (critters.born > 0).sum() < len(critters)
    assert critters.tag.tolist() == np.where(critters.id.isin(ids), 1, -1).tolist()
    first_born = critters[critters.parents.map(lambda parents: bool(parents) and max(parents) <= ids.max())]
    assert all(founder in parents for founder, parents in zip(first_born.founder, first_born.parents, strict=True))


def test_own_figures_are_in_the_history_and_the_charts() -> None:
    run, plain = hx.Run(), hx.Run()
    run.advance(3000, each_tick=lambda run: run.record({"<twice>": 2 * run.tick}, meals=1, gap=np.nan))
    plain.advance(3000)
    history = run.history().iloc[:-1]
    assert np.allclose(history["<twice>"], 2 * history.tick - history.ticks + 1) and "gap" not in history
    assert len(run.recorded()) == 3000 and len(run._repr_html_()) > len(plain._repr_html_())


def test_a_sweep_with_a_rule_gives_the_runs_that_advance_gives_on_any_number_of_cores() -> None:
    calls = []

    def rule(run: hx.Run) -> None:
        calls.append(run.tick)
        run.remove(run.rng.choice(run.critters().id, 1))
        run.record(calls=len(calls))

    arguments: dict[str, Any] = {"seeds": range(1, 4), "vary": {"mate_cost": [-5, -10]}, "each_tick": rule, "every": 2}
    alone, shared = (hx.sweep("nursery", 20, threads=threads, **arguments) for threads in (1, 2))
    pd.testing.assert_frame_equal(alone, shared)
    assert set(alone.calls) == {10}
    assert alone.state_hash[2] == hx.Run(seed=3).advance(20, each_tick=rule, every=2)["state_hash"]
    with pytest.raises(ZeroDivisionError):
        hx.sweep(hx.Run(), 5, each_tick=lambda run: 1 / 0, threads=2)

    hx.sweep("nursery", 5, seeds=1, each_tick=old_age, out="kept", threads=1)
    with pytest.raises(ValueError, match="another rule"):
        hx.sweep("nursery", 5, seeds=1, out="kept")
