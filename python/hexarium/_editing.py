"""The part of a run that a rule of one's own acts through."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _arguments, _batches, _native, _tables

#: One value, or a list, an array or a pandas column with one for each critter.
Batch: TypeAlias = Any


class Editing:
    """Every change is an edit in the run's journal, so a save replays without the code that made it.

    A call with wrong input raises `ValueError`, and changes nothing.
    """

    _native: _native.Run
    #: The generator of `rng`, with the moment that it is for.
    _luck: tuple[tuple[int, int, int], np.random.Generator] | None = None

    @property
    def species(self) -> list[str]:
        """Their names."""
        return [name for name, _, _ in self._native.species()]

    def _numbers_of(self, species: str | None) -> list[int]:
        names = self.species
        if species is not None and species not in names:
            raise ValueError(f"there is no species {species!r}; there are: {', '.join(names)}")
        return [number for number, name in enumerate(names) if species in (None, name)]

    @property
    def rng(self) -> np.random.Generator:
        """Luck for a rule. It follows from the seed and the tick, so a seed gives one run, across a save too.

        Ask the run for it in each call, rather than keeping it.
        """
        moment = seed, tick, call = self._native.seed(), self._native.tick(), self._native.rule_call()
        if self._luck is None or self._luck[0] != moment:
            self._luck = moment, np.random.default_rng([seed, tick, call > 0])
        return self._luck[1]

    def neighbours(self, species: str | None = None) -> NDArray[np.int64]:
        """For each row of `critters(species)`, the ids on its six sides: east first, then clockwise. 0 is nobody."""
        return self._native.neighbours(self._numbers_of(species))

    def remove(self, ids: Batch) -> None:
        """End these lives. It is a death, so a fixed population is restocked in the next tick."""
        _native.remove(self._native, _batches.ids(ids))

    def add(
        self,
        at: Batch,
        species: str | None = None,
        genome: Batch = None,
        genes: Mapping[str, Batch] | None = None,
        values: Mapping[str, Batch] | None = None,
        strength: Batch = None,
    ) -> NDArray[np.int64]:
        """Put new critters on the cells `at`, which are empty or hold plants, and give their ids.

        They are founders of `species`, which can be left out if there is only one. What the other arguments do not
        give them, they get as any founder does. Those are as for `update`.
        """
        numbers, cells = self._numbers_of(species), _batches.cells(at)
        if len(numbers) > 1:
            raise ValueError(f"say which species to add, with species=; there are: {', '.join(self.species)}")
        given = _batches.attributes(cells, strength, genome, genes, values)
        return _native.add(self._native, numbers[0], cells, given) + np.arange(len(cells))

    def update(
        self,
        ids: Batch,
        *,
        strength: Batch = None,
        genome: Batch = None,
        genes: Mapping[str, Batch] | None = None,
        values: Mapping[str, Batch] | None = None,
        columns: Mapping[str, Batch] | None = None,
    ) -> None:
        """Change living critters. Each argument is one value for all of them, or has one for each, in order.

        Args:
            strength: A critter gets no more than it can have.
            genome: Bits, as text or as 0 and 1.
            genes: Genotypes by gene, as in `{"coat": "D/d"}`.
            values: Those that evolve or are inherited, as in `{"size": 2.0}`.
            columns: Numbers for those of `add_column`, as in `{"infected": 1}`.
        """
        chosen, known = _batches.ids(ids), _native.column_names(self._native)
        given = _batches.attributes(chosen, strength, genome, genes, values)
        own = _batches.by_name("columns", columns)
        own = {name: _batches.numbers(f"columns[{name!r}]", numbers, len(chosen)) for name, numbers in own.items()}
        if unknown := [name for name in own if name not in known]:
            raise ValueError(f"there is no column {unknown[0]!r}; make it with add_column({unknown[0]!r})")
        if given:
            _native.update(self._native, chosen, given)
        for name, numbers in own.items():
            _native.set_column(self._native, name, chosen, numbers)

    def paint(
        self,
        what: str | None = None,
        *,
        area: Batch = None,
        at: Batch = None,
        region: str | None = None,
        colour: int | None = None,
    ) -> None:
        """Paint an `area` of (left, top, right, bottom), or the cells `at`, as a world file's `[[change]]` does.

        Args:
            what: "wall", "plant", "block", a food or a species. "empty" erases.
            region: Puts the cells into this region instead.
            colour: Of a block, from 1.
        """
        if (what is None) == (region is None) or (area is None) == (at is None):
            raise ValueError("give either what or region=, and either area= or at=")
        if colour is not None and what != "block":
            raise ValueError('colour= is only for "block"')
        _native.paint(
            self._native,
            str(region if what is None else what),
            what is None,
            None if colour is None else _arguments.whole("colour", colour, 1, 255),
            _batches.cells(at) if area is None else _batches.area(area),
        )

    def add_column(self, name: str, default: float = 0, *, inherited: bool = False) -> None:
        """Keep a number of your own for each critter, which `critters()` shows and `update` sets.

        A newborn has the `default`, or if the column is `inherited`, the number of one of its parents. Adding a column
        again does nothing, so a rule can begin with it. A save keeps the numbers, but a replay does not bring them back.
        """
        _check_name("column", name, _tables.CRITTER_COLUMNS)
        _native.add_column(self._native, name, _figure("default", default), bool(inherited))

    def record(self, figures: Mapping[str, float] | None = None, /, **more: float) -> None:
        """Record figures of your own for this tick, as in `record(infected=0.3)`. A NaN leaves a gap.

        They appear in `recorded()`, in `history()` and in the run's charts. A sweep has the last of each.
        """
        given = {
            name: _figure(name, figure) for name, figure in {**_batches.by_name("figures", figures), **more}.items()
        }
        for name in given:
            _check_name("figure", name, ("tick",))
        for name, figure in given.items():
            if not math.isnan(figure):
                _native.record(self._native, name, figure)

    def recorded(self) -> pd.DataFrame:
        """The figures of `record`, with a column for each, by tick."""
        columns = {name: pd.Series(dict(points)) for name, points in _native.recorded(self._native).items()}
        return pd.DataFrame(columns).sort_index().rename_axis("tick")


def _check_name(kind: str, name: object, taken: tuple[str, ...]) -> None:
    if not (isinstance(name, str) and name) or name in taken or name.startswith(("values.", "genes.")):
        raise ValueError(f"a {kind} of your own cannot be called {name!r}")


def _figure(name: str, value: Any) -> float:
    if value is pd.NA:
        return math.nan
    if np.ndim(value):
        raise ValueError(f"{name} has {np.size(value)} values, but must be one number, such as their mean")
    if not isinstance(value, Real | np.bool_) or math.isinf(value):
        raise ValueError(f"{name} is {value!r}, but must be a finite number")
    return float(value)
