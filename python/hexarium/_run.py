"""A world, alive."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _ancestry, _arguments, _native, _tables
from ._ancestry import Ancestry
from ._arguments import Path, Values
from ._caller import Caller, Progress
from ._editing import Editing
from ._operators import Crossover, Decide, Functions, Mutate
from ._rules import Rule, interrupting_between_ticks

if TYPE_CHECKING:
    import tskit


class Run(Editing):
    """A world, alive. It can be pickled, if its operators can, and shows itself in a notebook.

    Args:
        world: A built-in world's name, the path of a world file or a save, `SAVE@TICK`, a world file's text, or a run
            to fork.
        seed: Decides all luck. A save goes on from the same state with other luck.
        set: Keys and their values, as for `--set`. `genomes` can be an array with a row for each genome.
        props: A world whose values the population is given before those, as for `--props`.
        decide: `decide(genome, felt, rng)` gives an action: 0 moves, 1 to 5 turn clockwise, and 6 rests.
            In a world with `carries`, 7 takes and 8 drops.
        crossover: `crossover(a, b, rng)` gives the genomes of two offspring.
        mutate: `mutate(genome, rng)` gives an offspring's genome.
        every: Keeps `figures()` at every multiple of this tick, and measures heredity and piles there for the charts.
        events: Keeps `events()`.

    A genome is a new array of 0 and 1 that the operator may change, `felt` is a `Felt`, and `rng` is a NumPy
    `Generator` that draws on the run's own luck. A save of a run with operators opens only with the same kinds.
    """

    def __init__(
        self,
        world: World = "nursery",
        *,
        seed: int | None = None,
        set: Values | None = None,
        props: World | None = None,
        decide: Decide | None = None,
        crossover: Crossover | None = None,
        mutate: Mutate | None = None,
        every: int | None = None,
        events: bool = False,
    ) -> None:
        functions = Functions(decide, crossover, mutate)
        self._every = None if every is None else _arguments.whole("every", every, 1)
        self._native = _native.Run(Caller(), _arguments.setup(world, props, set, seed, functions))
        if isinstance(world, Run) and functions not in (Functions(), world._functions):
            raise ValueError("a fork has the operators of its run; start a new run from its genomes")
        self._functions: Functions = world._functions if isinstance(world, Run) else functions
        self._events: list[bytes] | None = [] if events else None
        self._figures: list[bytes] = []
        self._native.keep_events(events)
        self._keep_first_figures()

    @classmethod
    def _around(cls, native: _native.Run) -> Run:
        """A run that keeps no figures or events."""
        run = object.__new__(cls)
        vars(run).update(_native=native, _every=None, _functions=Functions(), _events=None, _figures=[])
        return run

    def _like_this(self, native: _native.Run, figures: list[bytes], events: list[bytes] | None) -> Run:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _native=native, _figures=figures, _events=events, _luck=None)
        native.keep_events(events is not None)
        return other

    def _all_events(self) -> list[bytes] | None:
        waiting = self._native.waiting_events()
        return None if self._events is None else [*self._events, *([waiting] if waiting else [])]

    def _keep_first_figures(self) -> None:
        if self._every is not None:
            self._native.measure(Caller())
            self._figures.append(self._native.figures(Caller()).encode())

    def advance(
        self,
        ticks: int,
        *,
        each_tick: Callable[[Run], object] | None = None,
        every: int = 1,
        threads: int | None = None,
        progress: Progress = None,
    ) -> dict[str, Any]:
        """Run some more ticks, and give the fields of `hexarium run --json` for them.

        After Ctrl-C, or an exception in an operator or a rule, the run is at the end of its last whole tick, and can
        go on. What a rule has done before it raises stays done.

        Args:
            ticks: How many.
            each_tick: A rule of your own. It is given this run before each tick that is a multiple of `every`, and can
                `remove`, `add`, `update`, `paint`, `set` and `record`.
            threads: For a large world without a rule; all cores by default. The result is the same on any number.
            progress: Whether to show a bar, which by default a terminal or a notebook does; or a function, which is
                given the ticks done and their total about ten times a second.
        """
        ticks = _arguments.whole("ticks", ticks)
        rule = None if each_tick is None else Rule.of(each_tick, every, self)
        if rule is None and every != 1:
            raise ValueError("every= says how often each_tick is called; to keep figures, give it to Run(every=...)")
        caller = Caller(progress, "ticks", _arguments.threads(threads))
        with caller, interrupting_between_ticks(caller) if rule else nullcontext():
            summary = self._native.advance(caller, ticks, self._every, rule, self._keep)
        return dict(json.loads(summary))

    def _keep(self, figures: bytes, events: bytes) -> None:
        if figures:
            self._figures.append(figures)
        if events and self._events is not None:
            self._events.append(events)

    def set(self, values: Values | None = None, *, props: World | None = None) -> None:
        """Change values of the living world, after giving it those of the world `props`.

        A value that only a new population can have is left as it is, with a warning.
        """
        source = None if props is None else _arguments.source("props", props)
        self._native.adjust(Caller(), source, _arguments.settings(values))

    def value(self, key: str) -> Any:
        """The value that a key has now, named as for `set`."""
        text = self._native.value(Caller(), str(key))
        try:
            return json.loads(text, strict=False)
        except ValueError:
            return text

    def copy(self) -> Run:
        """An independent run that goes on exactly as this one does. `Run(run, seed=2)` goes on with other luck."""
        return self._like_this(self._native.copy(Caller()), list(self._figures), self._all_events())

    def at(self, tick: int, *, progress: Progress = None) -> Run:
        """A copy of this run as it was at an earlier tick, which takes a replay.

        Its `figures()` and `events()` begin at that tick.
        """
        with Caller(progress, "ticks") as caller:
            native = self._native.at(caller, _arguments.whole("tick", tick))
        earlier = self._like_this(native, [], None if self._events is None else [])
        earlier._keep_first_figures()
        return earlier

    def save(self, path: Path) -> None:
        """Write a `.hexsave`, which the commands and the window also open."""
        self._native.save(Caller(), _arguments.path("path", path))

    @property
    def tick(self) -> int:
        """The number of ticks that have run."""
        return self._native.tick()

    @property
    def seed(self) -> int:
        """The seed that the coming ticks draw on."""
        return self._native.seed()

    @property
    def state_hash(self) -> str:
        """A digest of the tick, every cell and every critter, as the commands print it."""
        return f"{self._native.state_hash(Caller()):016x}"

    @property
    def world(self) -> str:
        """The values as they are now, as the text of a world file."""
        return self._native.world_text(Caller())

    @property
    def things(self) -> list[str]:
        """The name of what each number of `grid()` stands for. Each colour of block has a number."""
        return self._native.things()

    def critters(self, species: str | None = None, *, detailed: bool | None = None) -> pd.DataFrame:
        """A row for each living critter, with the fields of `--dump`.

        `at` is also given as `x` and `y`, each value that evolves as `values.NAME`, and each gene as `genes.NAME`. The
        columns of `add_column` come last.

        Args:
            detailed: Whether to give `at`, `parents`, `genome`, `values` and `genes`, which take nearly all the time.
                Otherwise the table has `first_parent` and `second_parent`, with 0 for none. By default it is detailed
                except within a rule.
        """
        detailed = not self._native.rule_call() if detailed is None else detailed
        tables = [_tables.of_critters(self._native, number, detailed) for number in self._numbers_of(species)]
        tables = [table for table in tables if len(table)] or tables[:1]
        return pd.concat(tables, ignore_index=True) if len(tables) > 1 else tables[0]

    def genomes(self, species: str | None = None) -> NDArray[np.uint8]:
        """An array of 0 and 1, with a row for each row of `critters(species)`.

        The classic 336 bits reshape to 6 positions, 4 textures, 7 actions and 2 bits, the more significant first.
        """
        described, numbers = self._native.species(), self._numbers_of(species)
        numbers = [number for number in numbers if described[number][1]] or numbers[:1]
        lengths = {described[number][0]: described[number][2] for number in numbers}
        if None in lengths.values() or len({*lengths.values()}) > 1:
            has = ", ".join(f"{name} has {f'{bits} bits' if bits else 'no genome'}" for name, bits in lengths.items())
            advice = "; name one species, as in genomes(species=...)" if len(lengths) > 1 else ""
            raise ValueError(f"these critters make no array of genomes: {has}{advice}")
        return self._native.genomes(numbers)

    def grid(self) -> NDArray[np.uint8]:
        """What each cell holds, as `grid[y, x]`: 0 is empty, 1 a plant and 2 a wall. `things` names all numbers."""
        return self._native.grid()

    def history(self) -> pd.DataFrame:
        """What the charts show, from tick 0, with a row for each species at each of up to 1,025 points.

        A row is the mean over its `ticks`, of which `tick` is the last. Heredity and piles need `every`. The figures
        of `record` come last.
        """
        table, recorded = _tables.of_csv(self._native.history(Caller())), self.recorded()
        return _tables.with_recorded(table, recorded) if len(recorded) else table

    def figures(self) -> pd.DataFrame:
        """The table of `run --csv`: the exact figures at each tick that `every` has kept, and now."""
        if self._every is not None:
            self._refuse_within_rule("figures")
        now = self._native.figures(Caller())
        if not self._figures:
            return _tables.of_csv(now)
        kept = b"".join(self._figures).decode()
        table = _tables.of_csv(kept)
        return table if table["tick"].iloc[-1] == self.tick else _tables.of_csv(kept + now.partition("\n")[2])

    def events(self) -> pd.DataFrame:
        """The births, deaths and meals since this run was made or opened, with the fields of `--events`."""
        if (events := self._all_events()) is None:
            raise ValueError("this run keeps no events; make it with Run(..., events=True)")
        self._refuse_within_rule("events")
        return _tables.of_events(events)

    def _refuse_within_rule(self, table: str) -> None:
        """The rows of the ticks that are under way arrive only when `advance` returns."""
        if self._native.rule_call():
            raise RuntimeError(f"{table}() is complete only after advance(); within a rule, read critters()")

    def families(self) -> pd.DataFrame:
        """Each `[[family]]` by name, with its `share` now, `fixed_at` and `lost_at`. `history()` has its past."""
        table = pd.DataFrame(self._native.families(), columns=["name", "share", "fixed_at", "lost_at"])
        return table.astype({"share": float, "fixed_at": "Int64", "lost_at": "Int64"}).set_index("name")

    def ancestry(
        self,
        species: str | None = None,
        *,
        costs: bool = False,
        replicates: int = 20,
        ticks: int = 200,
        threads: int | None = None,
        progress: Progress = None,
    ) -> Ancestry:
        """Replay the run, and tell which founders and mutations the living of a species descend from.

        With `costs`, it measures what undoing each substitution costs, in `replicates` trials of `ticks`. An own
        `decide` is called again, and must choose as it did. An own `crossover` or `mutate` cannot be traced.
        """
        trials = (_arguments.whole("replicates", replicates), _arguments.whole("ticks", ticks)) if costs else None
        with Caller(progress, "steps", _arguments.threads(threads)) as caller:
            traced = _native.Ancestry(caller, self._native, species, trials)
        bare = self._like_this(self._native.copy(Caller()), [], None)
        return Ancestry(traced, partial(bare._trace, species))

    def _trace(self, species: str | None) -> _native.Ancestry:
        return _native.Ancestry(Caller(), self._native, species, None)

    def tree_sequence(self, species: str | None = None, *, progress: Progress = None) -> tskit.TreeSequence:
        """The genealogy of the living, by a replay: a sample for each row of `critters(species)`, and a site for each
        bit, with the states "0" and "1". Times are in ticks before now.
        """
        return self.ancestry(species, progress=progress).tree_sequence()

    def taxa(self, *, progress: Progress = None) -> pd.DataFrame:
        """The species that have arisen, living and dead, by a replay, with the fields of `hexarium chronicle --json`.

        Each value that evolves also has a column `values.NAME`.
        """
        return _ancestry.taxa(self._native, progress)

    def news(self, *, progress: Progress = None) -> pd.DataFrame:
        """What has happened, by a replay: each item's `tick`, `kind` and `text`, and the id of its `taxon`."""
        return _ancestry.news(self._native, progress)

    def rename_taxon(self, old: str, new: str) -> None:
        """Give a taxon, by its name or the start of it, another name. Saves keep it, and it changes no result."""
        _native.rename_taxon(Caller(), self._native, str(old), str(new))

    def __copy__(self) -> Run:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Run:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": self._native.to_bytes(Caller()), "_events": self._all_events(), "_luck": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Run.from_bytes(Caller(), state["_native"], state["_functions"]))
        self._native.keep_events(self._events is not None)

    def __repr__(self) -> str:
        alive = sum(population for _, population, _ in self._native.species())
        return f"<Run of {self._native.title() or 'a world'}, seed {self.seed}, at tick {self.tick}: {alive} alive>"

    def _repr_html_(self) -> str:
        return self._native.html(Caller())


World: TypeAlias = Path | Run
