"""Sweeps, assays and breedings."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from . import _arguments, _native, _tables
from ._arguments import Path, Values
from ._caller import Caller, Progress
from ._operators import Crossover, Decide, Functions, Mutate
from ._run import Run, World


def worlds() -> pd.DataFrame:
    """The built-in worlds: their `title`, `about` and `text`, by name."""
    return pd.DataFrame(_native.worlds(), columns=["name", "title", "about", "text"]).set_index("name")


def _design(design: pd.DataFrame | Values | Sequence[Values] | Path | None) -> str | _arguments.Text | None:
    if design is None:
        return None
    if isinstance(design, str | os.PathLike):
        return _arguments.path("design", design)
    table = pd.DataFrame(dict(design) if isinstance(design, Mapping) else design)
    cells = {key: [_arguments.text(value) for value in column.to_numpy()] for key, column in table.items()}
    return _arguments.Text(pd.DataFrame(cells).to_csv(index=False))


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
        summary: Gives `summary.csv` instead: a row for each combination, with 95% intervals.
        out: A folder that also keeps the tables and a report. The same sweep goes on from what is there.

    The other arguments are those of `Run` and `Run.advance`. With own operators the runs take turns on one thread.
    """
    setup = _arguments.setup(world, props, set, None, Functions(decide, crossover, mutate))
    with Caller(progress, "runs", _arguments.threads(threads)) as caller:
        runs, combinations = _native.sweep(
            caller,
            setup,
            None if ticks is None else _arguments.whole("ticks", ticks),
            _arguments.listed(seeds),
            _arguments.axes(vary),
            _design(design),
            [figures] if isinstance(figures, str) else list(figures),
            None if out is None else _arguments.path("out", out),
        )
    return _tables.of_csv(combinations if summary else runs)


def assay(
    run: World,
    *,
    species: str | None = None,
    arena: World | None = None,
    set: Values | None = None,
    ticks: int = 500,
    replicates: int = 20,
    seed: int = 1,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Did they get better? Compare the meals per critter-tick of a run's genomes with those of three controls.

    Each `species` has a row for each `contestant`: `evolved`, `founders`, `random`, `perfect`, and `gain`, which is the
    first less the second. `mean`, `low` and `high` are the estimate and its 95% interval.

    Args:
        run: A run or a save.
        species: Only this one; by default all that have genomes.
        arena: The world that gives the arena its size, plants and blocks; by default the run's own.
        set: Changes values of the arena.
        ticks: The length of each trial.
        replicates: The number of arenas, with seeds from `seed` on.
    """
    with Caller(progress, "trials", _arguments.threads(threads)) as caller:
        findings = _native.assay(
            caller,
            (run if isinstance(run, Run) else Run(run))._native,
            species,
            None if arena is None else _arguments.source("arena", arena),
            _arguments.settings(set),
            _arguments.whole("ticks", ticks, 1),
            _arguments.whole("replicates", replicates),
            _arguments.whole("seed", seed),
        )
    return pd.DataFrame(
        {"species": name, "contestant": contestant, **estimate}
        for name, of_species in json.loads(findings).items()
        for contestant, estimate in of_species.items()
    )


def breed(
    world: Path,
    generations: int | None = None,
    *,
    seed: int | None = None,
    set: Values | None = None,
    save: Path | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Breed by generations, and give the table of `breed --csv`: a row for each generation.

    Its `attrs` hold the fields of `breed --json`, and as `champion` the text of `breed --champion`.

    Args:
        world: A breeding world, such as `ghosts`, `pegs` or `foragers`, or a saved breeding.
        generations: How many more; by default up to the world's `generations`.
        save: A `.hexsave` to go on from. It is also written after Ctrl-C.
    """
    with Caller(progress, "generations", _arguments.threads(threads)) as caller:
        rows, summary, champion = _native.breed(
            caller,
            _arguments.setup(world, None, set, seed),
            None if generations is None else _arguments.whole("generations", generations),
            None if save is None else _arguments.path("save", save),
        )
    table = _tables.of_csv(rows)
    table.attrs.update(json.loads(summary), champion=champion)
    return table
