"""Many runs of one world, over seeds and over values of its keys."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

import pandas as pd

from . import _arguments, _native, _swept_rules, _tables
from ._arguments import Path, Values
from ._caller import Caller, Progress, QuietCaller
from ._operators import Crossover, Decide, Functions, Mutate
from ._run import Run, World


def _design(design: pd.DataFrame | Values | Sequence[Values] | Path | None) -> str | _arguments.Text | None:
    if design is None:
        return None
    if isinstance(design, str | os.PathLike):
        return _arguments.path("design", design)
    table = pd.DataFrame(dict(design) if isinstance(design, Mapping) else design)
    # A column that is there twice stays so, for the library to refuse.
    columns = [
        column.to_numpy(dtype=object, na_value="") if column.hasnans else column.to_numpy()
        for _, column in table.items()
    ]
    cells = [[_arguments.text(value) for value in column] for column in columns]
    return _arguments.Text(pd.DataFrame(dict(enumerate(cells))).to_csv(index=False, header=list(map(str, table))))


def sweep(
    world: World,
    ticks: int | None = None,
    *,
    seeds: Iterable[int] | int | str = range(1, 31),
    vary: Values | None = None,
    design: pd.DataFrame | Values | Sequence[Values] | Path | None = None,
    set: Values | None = None,
    props: World | None = None,
    figures: Iterable[str] = (),
    from_ticks: Iterable[int] | int | str | None = None,
    outcome: str | None = None,
    each_tick: Callable[[Run], object] | None = None,
    every: int = 1,
    decide: Decide | None = None,
    crossover: Crossover | None = None,
    mutate: Mutate | None = None,
    summary: bool = False,
    out: Path | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Run a world over many seeds and values, and give `runs.csv`: a row for each run, seeds changing fastest.

    Args:
        world: As for `Run`. A run or a save is forked, and a breeding world is bred.
        ticks: The length of each run. A breeding world takes none.
        seeds: Those of each combination.
        vary: For each key, its values. Every combination of them is run.
        design: Values that vary together: a table or a CSV file, with a column for each key and a row for each
            combination.
        figures: Lines of the charts to record as well, such as `agreement`.
        from_ticks: Forks from each of these ticks of a run's past. The tables gain `from_tick`.
        outcome: A figure past a threshold, such as `family.amber.share>=1`. The tables gain `outcome`.
        each_tick: A rule, as for `Run.advance`. Each run gets a copy of it, in a process for each core, so it can
            report only through `record`. The tables gain the last value of each recorded figure.
        summary: Gives `summary.csv` instead: a row for each combination, with 95% intervals.
        out: A folder that also keeps the tables and a report. The same sweep goes on from what is there,
            unless it has a rule, whose code the folder cannot check.

    The other arguments are those of `Run` and `Run.advance`. With own operators the runs take turns on one thread.
    """
    rule = None if each_tick is None else _swept_rules.PackedRule.of(each_tick, every, Run._around)
    if rule is None and every != 1:
        raise ValueError("every= says how often each_tick is called, and there is no each_tick")
    # Functions and runs can be sent to another process, but not the native half of a run.
    setup = partial(_arguments.setup, world, props, set, None, Functions(decide, crossover, mutate))
    plan = (
        None if ticks is None else _arguments.whole("ticks", ticks),
        _arguments.listed(seeds),
        _arguments.axes(vary),
        _design(design),
        [figures] if isinstance(figures, str) else list(figures),
        None if from_ticks is None else _arguments.listed(from_ticks),
        outcome,
    )
    folder = None if out is None else _arguments.path("out", out)
    with Caller(progress, "runs", _arguments.threads(threads)) as caller:
        if rule is None or _swept_rules.cores(caller.threads) == 1:
            runs, combinations = _native.sweep(caller, setup(), *plan, rule, folder, None)
        else:
            with tempfile.TemporaryDirectory() as scratch:
                folder = folder or scratch
                _swept_rules.in_processes(
                    lambda shard: _native.sweep(QuietCaller(), setup(), *plan, rule, folder, shard), caller
                )
                runs, combinations = _native.sweep(caller, setup(), *plan, rule, folder, None)
    return _tables.of_csv(combinations if summary else runs)
