"""The library's results as pandas tables."""

from __future__ import annotations

import io
import json
from collections.abc import Sequence
from functools import cache
from typing import Any, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _native

#: Columns that stay text, even if they look like numbers.
TEXT = dict.fromkeys(["version", "state_hash", "species", "changes"], str)
#: Before 3.1, pandas reads the last digit of a number exactly only on request.
EXACT: dict[str, Any] = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}
PARENTS = ("first_parent", "second_parent")
CRITTER_COLUMNS = (
    *("id", "species", "at", "heading", "strength", "born", "parents", *PARENTS),
    *("matable", "genome", "load", "region", "values", "genes", "sex", "x", "y"),
)
EVENT_COLUMNS = [
    "tick",
    "event",
    "id",
    "species",
    "at",
    "parents",
    "from_second_parent",
    "flipped",
    "cause",
    "food",
    "prey",
    "genes",
    "sex",
]


def of_csv(text: str) -> pd.DataFrame:
    """Only an empty cell is missing, so that a species can be called NA."""
    return pd.DataFrame(pd.read_csv(io.StringIO(text), dtype=TEXT, keep_default_na=False, na_values=[""], **EXACT))


def of_objects(objects: list[dict[str, Any]], first: list[str]) -> pd.DataFrame:
    """Nested fields get columns such as `share.mean`. The `first` columns are there even without a row."""
    table = pd.json_normalize(objects)
    rest = [name for name in table if name not in first and f"{name}.mean" not in table]
    return table.reindex(columns=[*first, *rest])


def of_events(lines: Sequence[bytes]) -> pd.DataFrame:
    records = [record for part in lines for record in json.loads(b"[" + part.rstrip().replace(b"\n", b",") + b"]")]
    return pd.DataFrame(records, columns=EVENT_COLUMNS).astype({"tick": "int64", "id": "int64", "prey": "Int64"})


def _as_text(genomes: NDArray[np.uint8]) -> list[str]:
    return [row.tobytes().decode() for row in genomes + np.uint8(ord("0"))]


def _details(run: _native.Run, species: int, of: dict[str, Any]) -> dict[str, Any]:
    """The columns that hold a Python object for each critter, and so take most of the time."""
    _, population, bits = run.species()[species]
    parents = zip(of["first_parent"].tolist(), of["second_parent"].tolist(), strict=True)
    values, genes = of["values"], of["genes"]
    rows_of_values = np.column_stack(list(values.values())).tolist() if values else [()] * population
    genotypes = zip(*genes.values(), strict=True) if genes else [()] * population
    return {
        "at": pd.Series(np.column_stack([of["x"], of["y"]]).tolist(), dtype=object),
        "parents": pd.Series([[id for id in both if id >= 0] for both in parents], dtype=object),
        "genome": pd.Series(_as_text(run.genomes([species])) if bits else [None] * population),
        "values": pd.Series([dict(zip(values, row, strict=True)) for row in rows_of_values], dtype=object),
        "genes": pd.Series([dict(zip(genes, row, strict=True)) for row in genotypes], dtype=object),
    }


@cache
def _names(*names: str) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(list(names))


def _named(numbers: NDArray[np.int64], names: Sequence[str], detailed: bool) -> Any:
    """The number -1 has no name."""
    if detailed:
        return np.array([*names, None], dtype=object)[numbers]
    return pd.Categorical.from_codes(cast(Any, numbers), dtype=_names(*names))


def of_critters(run: _native.Run, species: int, detailed: bool) -> pd.DataFrame:
    names, of = [name for name, _, _ in run.species()], run.critters(species)
    named = _named(np.full(len(of["id"]), species), names, detailed)
    fields = {
        **{name: of[name] for name in ("id", "heading", "strength", "born", "x", "y")},
        "species": pd.Series(named, dtype=str) if detailed else named,
        "matable": of["matable"].astype(bool),
        "load": pd.arrays.IntegerArray(of["load"] + 1, mask=of["load"] < 0),
        "region": _named(of["region"], run.regions(), detailed),
        "sex": _named(of["sex"], ["female", "male"], detailed),
        **(_details(run, species, of) if detailed else {name: np.maximum(of[name], 0) for name in PARENTS}),
    }
    return pd.DataFrame(
        {
            **{name: fields[name] for name in CRITTER_COLUMNS if name in fields},
            **{f"values.{key}": column for key, column in of["values"].items()},
            **{f"genes.{gene}": column for gene, column in of["genes"].items()},
            **of["own"],
        },
        copy=detailed,
    )


def with_recorded(history: pd.DataFrame, recorded: pd.DataFrame) -> pd.DataFrame:
    """Each row of a history gets the mean of what was recorded in its ticks."""
    ends = np.unique(history["tick"])
    means = recorded.groupby(ends[np.searchsorted(ends, recorded.index)]).mean()
    return history.join(means.rename(columns=lambda name: f"own.{name}" if name in history else name), on="tick")
