"""Experiments and breedings."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, cast

import numpy as np
import pandas as pd

from . import _arguments, _native, _tables
from ._arguments import Path, Values
from ._caller import Caller, Progress
from ._operators import Bits
from ._run import Run, World

Entrant: TypeAlias = Path | Run | Bits


def worlds() -> pd.DataFrame:
    """The built-in worlds: their `title`, `about` and `text`, by name."""
    return pd.DataFrame(_native.worlds(), columns=["name", "title", "about", "text"]).set_index("name")


def _conduct(kind: str, inputs: Mapping[str, World | None], keys: Values, caller: Caller) -> dict[str, Any]:
    """The fields of its command's `--json`, with its `method`, its `verdict`, and the text of any `world` it made."""
    sources = [(key, _arguments.source(key, given)) for key, given in inputs.items() if given is not None]
    with caller:
        found, method, verdict, world = _native.experiment(caller, kind, sources, json.dumps(keys, default=str))
    return {**json.loads(found), "method": method, "verdict": verdict, **({"world": world} if kind == "harden" else {})}


def _trials(set: Values | None, ticks: int, replicates: int, seed: int) -> dict[str, Any]:
    first, count = _arguments.whole("seed", seed), _arguments.whole("replicates", replicates, 2, 10**6)
    past_end = first + count - 2 - _arguments.LARGEST
    seeds = f"{first}..{first + count - 1}" if past_end < 0 else f"{first}..{_arguments.LARGEST},0..{past_end}"
    return {"set": _arguments.settings(set), "ticks": _arguments.whole("ticks", ticks, 1), "seeds": seeds}


def _table(found: dict[str, Any], rows: list[dict[str, Any]], first: list[str]) -> pd.DataFrame:
    table = _tables.of_objects(rows, first)
    table.attrs.update(found)
    return table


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
    first less the second. `mean`, `low` and `high` are the estimate and its 95% interval. Where critters are tried
    region by region, those rows are followed by each region's, which a column `region` names.

    Args:
        run: A run, a save, or `SAVE@TICK`.
        species: Only this one; by default all that have genomes.
        region: Only the critters that are there.
        arena: The world, or `WORLD@REGION`, that gives the arena its size, plants and blocks; by default their own.
        set: Changes values of the arena.
        ticks: The length of each trial.
        replicates: The number of arenas, with seeds from `seed` on.
    """
    keys = {"species": species, "region": region, **_trials(set, ticks, replicates, seed)}
    caller = Caller(progress, "trials", _arguments.threads(threads))
    rows = []
    for name, whole in _conduct("assay", {"subject": run, "arena": arena}, keys, caller)["species"].items():
        for place, part in [(None, whole), *whole.pop("regions", {}).items()]:
            where = {} if place is None else {"region": place}
            rows += [{"species": name, "contestant": who, **estimate, **where} for who, estimate in part.items()]
    return pd.DataFrame(rows)


def mutants(
    run: World,
    *,
    id: int | None = None,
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
    """What is each bit worth? Assay every one-bit mutant of a run's consensus genome, or of the critter `id`.

    Each `bit` has a row with its `effect`, and its `gain` in meals per critter-tick as `.mean`, `.low` and `.high`. The
    table's `attrs` hold the counts of `harmful`, `helpful` and `neutral`, the `parent`'s meals, and a `verdict`.

    The other arguments are those of `assay`.
    """
    parent = {"id": None if id is None else _arguments.whole("id", id), "species": species, "region": region}
    caller = Caller(progress, "trials", _arguments.threads(threads))
    keys = {**parent, **_trials(set, ticks, replicates, seed)}
    found = _conduct("mutants", {"subject": run, "arena": arena}, keys, caller)
    return _table(found, found.pop("bits"), ["bit"])


def harden(
    world: World,
    to: World | None = None,
    *,
    set: Values | None = None,
    warmup: int = 3000,
    stage: int = 1500,
    hold: int = 3500,
    seeds: Iterable[int] | int | str = range(1, 41),
    seed: int = 1,
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Search for a ladder of changes that takes a population from one world's values to another's.

    The `ladder`, a `single_jump` and a `direct_start` each have a row: how many `survived` of their `runs`, and that
    `rate` with its interval. The table's `attrs` hold the other fields of `harden --json`, a `verdict`, and as `world`
    the text of the world that climbs the ladder, which `Run` takes; it is `None` if no step was found.

    Args:
        to: The goal; by default the first world.
        set: Changes values of the goal.
        warmup: The ticks before the first change.
        stage: The ticks between changes. The search lengthens them if it has to.
        hold: The ticks for which the last values have to be survived.
        seeds: Those that confirm the result, and that the search never uses.
        seed: Picks the seeds of the search.
    """
    numbers = {"warmup": warmup, "stage": stage, "hold": hold, "seed": seed}
    keys: dict[str, Any] = {name: _arguments.whole(name, number) for name, number in numbers.items()}
    keys.update(set=_arguments.settings(set), seeds=_arguments.listed(seeds))
    found = _conduct(
        "harden", {"subject": world, "to": to}, keys, Caller(progress, "steps", _arguments.threads(threads))
    )
    rows = [{"treatment": name, **found.pop(name)} for name in ("ladder", "single_jump", "direct_start")]
    return _table(found, rows, ["treatment"])


def fitness(
    run: World,
    at: Iterable[int] | int | str | None = None,
    *,
    ancestor: int = 0,
    species: str | None = None,
    arena: World | None = None,
    set: Values | None = None,
    ticks: int = 500,
    seeds: Iterable[int] | int | str = range(1, 21),
    threads: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """Fitness through time: let the critters of each past moment compete against those of the tick `ancestor`.

    Each `species` has a row for each `tick`, with its `advantage` as `.mean`, `.low` and `.high`. Where one species
    hunts another, `attrs["hunts"]` has the meals of each tick's hunters among each tick's prey.

    Args:
        at: The ticks; by default about ten, from the whole run.
        arena: The world in which they meet; by default the run, as it is now.
        ticks: The longest that a game lasts.
    """
    keys = {
        "at": None if at is None else _arguments.listed(at),
        "ancestor": _arguments.whole("ancestor", ancestor),
        "species": species,
        "set": _arguments.settings(set),
        "ticks": _arguments.whole("ticks", ticks, 1),
        "seeds": _arguments.listed(seeds),
    }
    caller = Caller(progress, "games", _arguments.threads(threads))
    found = _conduct("fitness", {"subject": run, "arena": arena}, keys, caller)
    return _table(found, found.pop("moments"), ["species", "tick"])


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

    Each has a row, in the order given: `name`, `games`, `wins`, and `win_rate`, `share` and `advantage` with their
    `.mean`, `.low` and `.high`. The table's `attrs` hold the other fields of `compete --json`, such as `winner`, and a
    `verdict`.

    Args:
        entrants: Runs, saves, `SAVE@TICK@REGION`, arrays or files of genomes, folders, "random" or "perfect".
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
