"""Python functions as the engine's operators."""

import pickle
import threading
import traceback
from typing import Any

import hexarium as hx
import numpy as np
import pytest
from kit import LARGE, Bits, attempt, crossover, decide, mutate

OWN: dict[str, Any] = {"decide": decide, "crossover": crossover, "mutate": mutate}


def test_they_evolve_foragers_and_without_selection_they_do_not() -> None:
    small = {"width": 14, "height": 14, "critters.count": 30, "plants.count": 50}
    runs = hx.sweep("nursery", 700, seeds=range(3), set=small, vary={"replace": ["weakest", "random"]}, **OWN)
    rate = runs.groupby("critters.replace")["late_meal_rate"].mean()
    assert rate["weakest"] > 1.5 * rate["random"], rate


def test_their_luck_comes_from_the_seed_however_the_run_is_cut_up() -> None:
    whole = hx.Run(seed=3, **OWN).advance(60)
    assert whole["births"] > 0 and whole["state_hash"] != hx.Run(seed=4, **OWN).advance(60)["state_hash"]
    run = hx.Run(seed=3, **OWN)
    run.advance(20)
    run.save("a.hexsave")
    run._repr_html_()
    for twin in [run.copy(), pickle.loads(pickle.dumps(run)), hx.Run("a.hexsave", **OWN), hx.Run(run), run]:
        assert twin.advance(40)["state_hash"] == whole["state_hash"]
    assert hx.sweep("nursery", 60, seeds=3, **OWN)["state_hash"][0] == whole["state_hash"]


def test_the_generator_draws_uniformly_and_anew_for_every_call() -> None:
    draws = []

    def drawing(genome: Bits, felt: hx.Felt, rng: np.random.Generator) -> int:
        draws.append([rng.random(), rng.integers(1000) / 1000, rng.integers(2**40) / 2**40, rng.normal()])
        return 6

    hx.Run(decide=drawing).advance(50)
    assert len({draw[0] for draw in draws}) == 3000
    np.testing.assert_allclose(np.mean(draws, axis=0), [0.5, 0.5, 0.5, 0], atol=0.05)
    np.testing.assert_allclose(np.std(draws, axis=0), [0.289, 0.289, 0.289, 1], atol=0.05)


def test_decide_is_given_the_critters_genome_and_what_it_feels() -> None:
    seen = []

    def spoiling(genome: Bits, felt: hx.Felt, rng: np.random.Generator) -> int:
        seen.append((genome.tolist(), felt, felt.rows))
        genome[:] = 0
        return 0

    row = "[[place]]\nwhat = 'critter'\nat = [5, 5]\nheading = 0\n[[place]]\nwhat = 'plant'\nat = [6, 5]"
    run = hx.Run(f"critters.count = 1\nplants.count = 0\nblocks.count = 0\n{row}", decide=spoiling)
    assert run.advance(1)["meals"] == 1
    assert seen == [(run.genomes()[0].tolist(), (1, 0, 0, 0, 0, 0), (1, 4, 8, 12, 16, 20))]


def test_offspring_have_the_genomes_that_were_returned_in_any_kind_of_sequence() -> None:
    pattern = [1, 1, 0] * 112
    run = hx.Run(
        crossover=lambda a, b, rng: (pattern, np.array(pattern, dtype=float)),
        mutate=lambda genome, rng: genome[::-1] == 1,
        set={"crossover_rate": 1},
    )
    run.advance(100)
    young = run.genomes()[run.critters()["born"] > 0]
    assert len(young) > 10 and (young == pattern[::-1]).all()


def test_a_large_world_calls_them_in_order_on_the_callers_thread() -> None:
    threads = set()

    def noting(genome: Bits, felt: hx.Felt, rng: np.random.Generator) -> int:
        threads.add(threading.get_ident())
        return 0

    hx.Run(set=LARGE, decide=noting).advance(1, threads=2)
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize("name", OWN)
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_reaches_the_caller_and_leaves_the_last_whole_tick(name: str, kind: type[BaseException]) -> None:
    calls = 0

    def failing_once(*arguments: Any) -> Any:
        nonlocal calls
        calls += 1
        if calls == (1000 if name == "decide" else 9):
            raise kind("mine")
        return OWN[name](*arguments)

    failing: dict[str, Any] = {**OWN, name: failing_once}
    run, control = hx.Run(events=True, **failing), hx.Run(events=True, **OWN)
    with pytest.raises(kind, match="mine") as raised:
        run.advance(200)
    assert traceback.extract_tb(raised.tb)[-1].name == "failing_once"
    assert run.tick > 0 and control.advance(run.tick)["state_hash"] == run.state_hash
    assert run.advance(10)["state_hash"] == control.advance(10)["state_hash"]
    assert run.events().equals(control.events()) and run.history().equals(control.history())


@pytest.mark.parametrize(
    ("name", "result", "words"),
    [
        ("decide", 7, "7, but must return an action: a whole number from 0 to 6"),
        ("decide", -1, "-1"),
        ("decide", 2.0, "2.0"),
        ("decide", True, "True"),
        ("decide", None, "None.*lack a return"),
        ("crossover", np.zeros(336), r"an array of shape \(336,\), but must return two genomes"),
        ("crossover", ([0] * 336, [0] * 335), r"an array of shape \(335,\).*two genomes of 336 bits"),
        ("mutate", np.full(336, 2, dtype=np.uint8), "a genome whose bit 0 is 2"),
        ("mutate", [0] * 335 + [0.5], "a genome whose bit 335 is 0.5"),
        ("mutate", [[0], [0, 1]], r"\[\[0\]"),
        ("mutate", "0" * 336, "'000"),
        ("mutate", None, "None.*lack a return"),
    ],
)
def test_a_wrong_result_names_its_operator(name: str, result: object, words: str) -> None:
    wrong: dict[str, Any] = {name: lambda *_: result}
    run = hx.Run(**wrong)
    with pytest.raises(ValueError, match=f"^{name} returned {words}"):
        run.advance(500)
    assert run.history()["tick"].iloc[-1] == run.tick < 500


def test_an_operator_cannot_see_half_a_tick() -> None:
    run: hx.Run = hx.Run(decide=lambda genome, felt, rng: len(run.critters()))
    with pytest.raises(RuntimeError, match="busy"):
        run.advance(1)
    assert len(run.critters()) == 60


def test_a_save_says_that_it_needs_them() -> None:
    hx.Run(decide=decide, mutate=mutate).save("own.hexsave")
    for arguments in ["verify own.hexsave", "ancestry own.hexsave", "run own.hexsave --ticks 1"]:
        done = attempt(arguments)
        assert done.returncode == 2 and "needs a program's own decide and mutate" in done.stderr
    with pytest.raises(ValueError, match="needs a program's own mutate"):
        hx.Run("own.hexsave", decide=decide)
    with pytest.raises(ValueError, match="began with the built-in crossover"):
        hx.Run("own.hexsave", **OWN)


def test_an_assays_controls_do_not_use_them() -> None:
    own = hx.assay(hx.Run(decide=lambda *_: 6), ticks=20, replicates=2).set_index("contestant")["mean"]
    plain = hx.assay("nursery", ticks=20, replicates=2).set_index("contestant")["mean"]
    assert own["evolved"] == 0 < plain["evolved"]
    assert own[["random", "perfect"]].equals(plain[["random", "perfect"]])
