"""One experiment of each kind gives the same table in the real window, in a lesson, by its command and in Python.

Python only fills in the Rust library's public types, so its tables are the library's too. `HEXARIUM_PYTHON` names an
interpreter that has the package.
"""

import csv
import json
import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from desktop import Opener
from screen import hexarium

INTERVAL = ["mean", "low", "high"]
SHARE = ["rate", "low", "high"]
#: For each treatment, one figure and the ends of its interval.
Table = list[list[float | None]]


@dataclass
class Case:
    """An experiment on the nursery at tick 40, which is also `mine.hexsave`. The window's moments are 0..40:5."""

    tab: str
    form: dict[str, str]
    figure: str
    measurement: str
    command: str
    read_command: Callable[[Any], Table]
    python: str
    outcome: str = ""


def number(cell: str) -> float | None:
    return float(cell) if cell else None


def columns(path: str, names: list[str]) -> Table:
    return [[number(row[name]) for name in names] for row in csv.DictReader(Path(path).read_text().splitlines())]


def parts(estimates: list[Any], names: list[str] = INTERVAL) -> Table:
    return [[estimate[name] for name in names] for estimate in estimates]


def prefixed(prefix: str, names: list[str] = INTERVAL) -> list[str]:
    return [prefix + name for name in names]


CASES = [
    Case(
        tab="Repeat",
        form={"ticks": "30", "seeds": "1..4"},
        figure="meals",
        measurement="after = 40\nticks = 30\nseeds = '1..4'",
        command="sweep mine.hexsave --ticks 30 --seeds 1..4 --out s",
        read_command=lambda _: columns("s/summary.csv", prefixed("meals_")),
        python=f"hx.sweep('mine.hexsave', 30, seeds='1..4', summary=True)[{prefixed('meals_')}]",
    ),
    Case(
        tab="Replay the tape",
        form={"ticks": "30", "seeds": "1..9"},
        outcome="meals>=250",
        figure="outcome",
        measurement="after = 40\nfrom = '0..40:5'\noutcome = 'meals>=250'\nticks = 30\nseeds = '1..9'",
        command="sweep mine.hexsave --from 0..40:5 --outcome meals>=250 --ticks 30 --seeds 1..9 --out s",
        read_command=lambda _: columns("s/summary.csv", prefixed("outcome_", SHARE)),
        python="hx.sweep('mine.hexsave', 30, from_ticks='0..40:5', outcome='meals>=250', seeds='1..9', summary=True)"
        f"[{prefixed('outcome_', SHARE)}]",
    ),
    Case(
        tab="Assay",
        form={"ticks": "30", "seeds": "1..4"},
        figure="meals_per_critter_tick",
        measurement="kind = 'assay'\nafter = 40\nticks = 30\nseeds = '1..4'",
        command="assay mine.hexsave --ticks 30 --seeds 1..4",
        read_command=lambda found: parts(
            [found["species"]["critter"][name] for name in ["evolved", "founders", "random", "perfect"]]
        ),
        python=f"hx.assay('mine.hexsave', ticks=30, replicates=4).query('contestant != \"gain\"')[{INTERVAL}]",
    ),
    Case(
        tab="Contest",
        form={"ticks": "30", "seeds": "1..4"},
        figure="share",
        measurement="kind = 'contest'\nafter = 40\nentrants = ['now', 'random']\nticks = 30\nseeds = '1..4'",
        command="compete mine.hexsave random --arena mine.hexsave --ticks 30 --seeds 1..4",
        read_command=lambda found: parts([entrant["share"] for entrant in found["entrants"]]),
        python=f"hx.compete('mine.hexsave', 'random', arena='mine.hexsave', ticks=30, seeds='1..4')[{prefixed('share.')}]",
    ),
    Case(
        tab="Mutants",
        form={"ticks": "30", "seeds": "1..8"},
        figure="mutants",
        measurement="kind = 'mutants'\nafter = 40\nticks = 30\nseeds = '1..8'",
        command="genome mine.hexsave --mutants --ticks 30 --seeds 1..8",
        read_command=lambda found: [[found["mutants"][name], None, None] for name in ["harmful", "helpful", "neutral"]],
        python="[[count, None, None] for count in map("
        "hx.mutants('mine.hexsave', ticks=30, replicates=8).attrs.get, ['harmful', 'helpful', 'neutral'])]",
    ),
    Case(
        tab="Fitness through time",
        form={"ticks": "30", "seeds": "1..4"},
        figure="advantage",
        measurement="kind = 'fitness'\nafter = 40\nat = '0..40:5'\nticks = 30\nseeds = '1..4'",
        command="fitness mine.hexsave --at 0..40:5 --ticks 30 --seeds 1..4",
        read_command=lambda found: parts([moment["advantage"] for moment in found["moments"]]),
        python=f"hx.fitness('mine.hexsave', range(0, 41, 5), ticks=30, seeds='1..4')[{prefixed('advantage.')}]",
    ),
    Case(
        tab="Harden",
        form={"warm-up": "100", "stage": "50", "hold": "200", "seeds": "1..8"},
        figure="survived",
        measurement="kind = 'harden'\nto = 'desert'\nwarmup = 100\nstage = 50\nhold = 200\nseeds = '1..8'",
        command="harden nursery desert --warmup 100 --stage 50 --hold 200 --seeds 1..8 --out ladder.toml",
        read_command=lambda found: parts([found[name] for name in ["ladder", "single_jump", "direct_start"]], SHARE),
        python=f"hx.harden('nursery', 'desert', warmup=100, stage=50, hold=200, seeds='1..8')[{SHARE}]",
    ),
]


def in_window(case: Case, window: Opener) -> Table:
    desktop = window("mine.hexsave")
    desktop.click("Try this 100 times", case.tab)
    if case.outcome:
        desktop.point_at("Outcome")
        _menu, field, *_ = desktop.texts("survived")
        desktop.click_at(field.centre)
        desktop.type(case.outcome)
        desktop.find(case.outcome)
        desktop.press("Enter")
    desktop.start_experiment(**case.form)
    desktop.find("Take away")
    desktop.gone("Cancel")
    desktop.click("Take away", "Table…", ".*  Save")
    return columns(desktop.read(r"Saved (.*\.csv)\."), prefixed(f"{case.figure}_"))


def in_lesson(case: Case) -> Table:
    opening = "title = 'T'\nquestion = 'Q?'\nworld = 'nursery'\n[[step]]\ntext = 'Watch.'\n[[measurement]]\ntitle = 'M'"
    Path("lesson.toml").write_text(f"{opening}\n{case.measurement}")
    [measurement] = hexarium("lessons", "lesson.toml", "--measure")["measurements"]
    return parts([row["figures"][case.figure] for row in measurement["rows"]])


def in_python(case: Case) -> Table:
    script = f"import json, hexarium as hx, numpy as np; print(json.dumps(np.array({case.python}).tolist()))"
    return json.loads(subprocess.check_output([os.environ["HEXARIUM_PYTHON"], "-c", script]))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.tab)
def test_every_front_end_gives_the_same_table(
    case: Case, window: Opener, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    hexarium("run", "nursery", "--ticks", 40, "--save", "mine.hexsave")
    by_command = case.read_command(hexarium(*case.command.split()))
    assert len({cell for row in by_command for cell in row}) >= 3, "the table is too plain to tell anything"
    others = {"lesson": in_lesson(case), "Python": in_python(case), "window": in_window(case, window)}
    assert others == dict.fromkeys(others, by_command)
