"""Arguments that hold an item for each of many critters, as the plain lists that the native half takes."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping, Sized
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._arguments import LARGEST

#: The most that a cell's x or y can be, and that a strength can be.
FARTHEST, STRONGEST = 2**16 - 1, 2**31 - 1


def _wrong(name: str, value: object, wanted: str) -> ValueError:
    shown = value.tolist() if isinstance(value, np.ndarray | np.generic | pd.Series) else value
    return ValueError(f"{name} is {reprlib.repr(shown)}, but must be {wanted}")


def _array(name: str, value: Any, wanted: str) -> NDArray[Any]:
    """Sets and generators are lists too, and pandas' own kinds of number are numbers."""
    is_lazy = hasattr(value, "__next__")
    try:
        array = np.asarray(sorted(value) if isinstance(value, AbstractSet) else list(value) if is_lazy else value)
        return np.array(array.tolist()) if array.dtype == object else array
    except (TypeError, ValueError):
        raise _wrong(name, value, wanted) from None


def _wholes(name: str, value: object, most: int, wanted: str) -> NDArray[np.int64]:
    array = _array(name, value, wanted)
    if array.size and array.dtype.kind == "b":
        raise _wrong(name, value, f"{wanted}; to choose by a condition, write c.id[condition]")
    if array.size and not (
        array.dtype.kind in "iuf" and np.all((array >= 0) & (array <= most) & (array // 1 == array))
    ):
        raise _wrong(name, value, wanted)
    return array.astype(np.int64)


def _flat(name: str, array: NDArray[Any], count: int | None = None) -> list[Any]:
    """Given a `count`, a single item stands for all, and a list has one for each."""
    if array.ndim > 1:
        raise ValueError(f"{name} has the shape {array.shape}, but must have one dimension")
    if array.ndim and count not in (None, len(array)):
        raise ValueError(f"{name} has {len(array)} items, but there are {count} critters; give one value, or one each")
    return list(array.reshape(-1).tolist())


def ids(value: object) -> list[int]:
    return _flat("ids", _wholes("ids", value, LARGEST, "an id, or a list of ids"))


def cells(value: object) -> list[tuple[int, int]]:
    wanted = "a cell (x, y), or a list of cells, counted from 0"
    array = _wholes("at", value, FARTHEST, wanted)
    if array.size and not (array.ndim in (1, 2) and array.shape[-1] == 2):
        raise _wrong("at", value, wanted)
    return [(x, y) for x, y in array.reshape(-1, 2).tolist()]


def area(value: object) -> tuple[int, int, int, int]:
    wanted = "(left, top, right, bottom), counted from 0"
    array = _wholes("area", value, FARTHEST, wanted)
    if array.shape != (4,):
        raise _wrong("area", value, wanted)
    left, top, right, bottom = array.tolist()
    return left, top, right, bottom


def numbers(name: str, value: object, count: int) -> list[float]:
    wanted = "a finite number, or a list of them"
    array = _array(name, value, wanted)
    if array.size and not (array.dtype.kind in "biuf" and np.isfinite(array).all()):
        raise _wrong(name, value, wanted)
    return _flat(name, array.astype(float), count)


def by_name(name: str, value: Any) -> dict[str, Any]:
    if value is not None and not isinstance(value, Mapping | pd.DataFrame):
        raise _wrong(name, value, "a dict of names and their values")
    return {} if value is None else {str(key): item for key, item in value.items()}


def _genotypes(name: str, value: object, count: int) -> list[str]:
    wanted = 'a genotype such as "D/d", or a list of them'
    array = _array(name, value, wanted)
    if array.size and array.dtype.kind != "U":
        raise _wrong(name, value, wanted)
    return _flat(name, array, count)


def _genomes(value: object, count: int) -> list[str]:
    wanted = "the bits of a genome, as text or as 0 and 1, or a list of such genomes"
    array = _array("genome", value, wanted)
    if array.size and array.dtype.kind != "U":
        if not (array.dtype.kind in "biuf" and array.ndim in (1, 2) and np.isin(array, (0, 1)).all()):
            raise _wrong("genome", value, wanted)
        digits = np.ascontiguousarray(array.astype(np.uint8) + np.uint8(ord("0")))
        array = digits.view(f"S{array.shape[-1]}")[..., 0].astype(str)
    return ["".join(genome.split()) for genome in _flat("genome", array, count)]


@dataclass(frozen=True)
class Attributes:
    """Each list is empty to leave that as it is, has one item for all, or has one for each."""

    strength: list[int]
    genome: list[str]
    genes: dict[str, list[str]]
    values: dict[str, list[float]]

    def __bool__(self) -> bool:
        return any(vars(self).values())


def attributes(critters: Sized, strength: object, genome: object, genes: object, values: object) -> Attributes:
    count, wanted = len(critters), "a whole number from 0 up, or a list of them"
    return Attributes(
        [] if strength is None else _flat("strength", _wholes("strength", strength, STRONGEST, wanted), count),
        [] if genome is None else _genomes(genome, count),
        {gene: _genotypes(f"genes[{gene!r}]", given, count) for gene, given in by_name("genes", genes).items()},
        {key: numbers(f"values[{key!r}]", given, count) for key, given in by_name("values", values).items()},
    )
