"""Sweeps, assays, contests and breedings."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, cast

import numpy as np
import pandas as pd

from . import _arguments, _native, _tables
from ._arguments import Path, Values
from ._caller import Caller, Progress
from ._operators import Bits, Crossover, Decide, Functions, Mutate
from ._run import Run, World

Entrant: TypeAlias = Path | Run | Bits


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
    region: str | None = None,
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
        region: Only the critters that are there.
        arena: The world, or `WORLD@REGION`, that gives the arena its size, plants and blocks; by default their own.
        set: Changes values of the arena.
        ticks: The length of each trial.
        replicates: The number of arenas, with seeds from `seed` on.
    """
    with Caller(progress, "trials", _arguments.threads(threads)) as caller:
        findings = _native.assay(
            caller,
            (run if isinstance(run, Run) else Run(run))._native,
            species,
            region,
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


def _entrant(entrant: Entrant) -> _arguments.Source:
    if isinstance(entrant, np.ndarray):
        return _arguments.Text("\n".join(_arguments.text(genome) for genome in np.atleast_2d(entrant)))
    return _arguments.source("an entrant", entrant)


def compete(
    *entrants: Entrant | Sequence[Entrant] | Mapping[str, Entrant],
    arena: World = "nursery",
    seeds: Iterable[int] | int | str = range(1, 101),
    ticks: int = 2000,
    set: Values | None = None,
    round_robin: bool = False,
    species: str | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Who leaves more descendants? Put entrants into one arena in equal numbers, on many seeds.

    Each has a row, in the order given: `name`, `games`, `wins`, and `win_rate` and `share` with their `.mean`, `.low`
    and `.high`. The table's `attrs` hold the other fields of `compete --json`, such as `undecided`, and a `verdict`.

    Args:
        entrants: Runs, saves, `SAVE@REGION`, arrays or files of genomes, folders of files, "random" or "perfect".
            They can also be in a list, or in a dict that names them. Only their genomes and evolved values enter.
        arena: A world, `WORLD@REGION`, or a run's present values and operators.
        set: Changes values of the arena. Entrants breed true, unless it gives a `mutation_rate` or `crossover_rate`.
        round_robin: Each pair meets by itself, rather than all at once.
        species: Chooses, if several have genomes.
    """
    named: list[tuple[str | None, _arguments.Source]] = []
    for given in entrants:
        if isinstance(given, Mapping):
            named += [(str(name), _entrant(one)) for name, one in given.items()]
        else:
            is_list = isinstance(given, list | tuple)
            named += [(None, _entrant(one)) for one in cast(Sequence[Entrant], given if is_list else [given])]
    with Caller(progress, "games", _arguments.threads(threads)) as caller:
        found, verdict = _native.compete(
            caller,
            named,
            _arguments.source("arena", arena),
            _arguments.settings(set),
            _arguments.listed(seeds),
            _arguments.whole("ticks", ticks, 1),
            bool(round_robin),
            species,
        )
    standings = json.loads(found)
    table = _tables.of_objects(standings.pop("entrants"), ["name"])
    table.attrs.update(standings, verdict=verdict)
    return table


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
