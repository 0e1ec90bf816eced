"""The notebooks run, and the assignment's checks tell right from wrong."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def read(name: str) -> Any:
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)  # type: ignore[no-untyped-call]


def executed(name: str) -> dict[str, str]:
    """The text that each cell gives, by its id."""
    cells = NotebookClient(read(name), timeout=900).execute().cells
    return {
        cell.id: "".join(
            out.get("text") or out["data"]["text/plain"] for out in cell.outputs if out.get("name") != "stderr"
        )
        for cell in cells
        if cell.cell_type == "code"
    }


def rows(table: str, labels: list[str]) -> list[list[float]]:
    lines = {line.split()[0]: line.split()[1:] for line in table.splitlines() if line.strip()}
    return [[float(cell) for cell in lines[label]] for label in labels]


def test_the_assignment_runs_with_its_blanks_and_its_solution_evolves() -> None:
    shown = executed("assignment")
    for name in ["decide", "crossover", "mutate"]:
        assert shown[name] == f"{name} is not right: it is not written yet.\n"
        assert f"{name} is right." in shown["solution"]
    control, selected = np.mean(rows(shown["result"], ["1", "2", "3"]), axis=0)
    assert selected > 1.5 * control


def test_the_study_runs_and_finds_that_mutation_matters_most() -> None:
    shown = executed("study")
    mutation, crossover, cost = rows(shown["indices"], ["log_mutation_rate", "crossover_rate", "mate_cost"])
    assert mutation[0] > max(crossover[0], cost[0])
    selected, control = rows(shown["ancestry"], ["weakest", "random"])
    assert selected[0] > control[0] and selected[2] > control[2], "the closing words of the notebook say so"


def test_the_three_rules_find_what_their_notebook_says() -> None:
    shown = executed("rules")
    short, middling, control = rows(shown["old-age"], ["5", "20", "1500"])
    assert short[0] < middling[0] < control[0]
    matching, control = rows(shown["disease"], ["matching", "control"])
    assert matching[0] > control[0]
    (response, predicted), control = rows(shown["breeder"], ["selected", "control"])
    assert abs(response - predicted) < 0.1 * predicted and abs(control[0]) < 0.1 * response


def swapped_through_views(a: Any, b: Any, rng: Any) -> Any:
    cut = rng.integers(1, 336)
    a[cut:], b[cut:] = b[cut:], a[cut:]
    return a, b


def sums(genome: Any, felt: Any, weights: list[int]) -> Any:
    return (genome.reshape(6, 4, 7, 2)[range(6), felt] @ weights).sum(axis=0)


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("decide", lambda genome, felt, rng: None, "returned None"),
        ("decide", lambda genome, felt, rng: genome[999], "raised IndexError"),
        ("decide", lambda genome, felt, rng: sums(genome, felt, [1, 2]).argmax(), "it chose action"),
        ("decide", lambda genome, felt, rng: sums(genome, felt, [2, 1]).argmax(), "equally likely"),
        ("crossover", swapped_through_views, "the other should have it from b"),
        ("crossover", lambda a, b, rng: (a, b), "not 0 times"),
        ("crossover", lambda a, b, rng: (np.r_[a[:9], b[9:]], np.r_[b[:9], a[9:]]), "only 1 places"),
        ("mutate", lambda genome, rng: genome | (rng.random(336) < 0.005), "a 1 should flip"),
        ("mutate", lambda genome, rng: genome + (rng.random(336) < 0.005), "only 0 and 1"),
        ("mutate", lambda genome, rng: [bit ^ (random.random() < 0.005) for bit in genome], "other than rng"),
    ],
)
def test_the_checks_say_what_is_wrong(name: str, function: Callable[..., Any], words: str) -> None:
    names: dict[str, Any] = {}
    exec("\n".join(cell.source for cell in read("assignment").cells if cell.id in ("imports", "checks")), names)  # noqa: S102
    random.seed(1)
    assert words in names["fault"](name, function)


def test_the_manuals_examples_run() -> None:
    page = (NOTEBOOKS.parent.parent / "docs" / "python.md").read_text()
    names: dict[str, Any] = {}
    exec("".join(block.split("```")[0] for block in page.split("```python")[1:]), names)  # noqa: S102
    assert len(names["runs"]) == 10
