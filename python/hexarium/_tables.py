"""The library's results as pandas tables."""

from __future__ import annotations

import io
import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _native

#: Columns that stay text, even if they look like numbers.
TEXT = dict.fromkeys(["version", "state_hash", "species", "changes"], str)
#: Before 3.1, pandas reads the last digit of a number exactly only on request.
EXACT: dict[str, Any] = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}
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


def of_critters(run: _native.Run, species: int) -> pd.DataFrame:
    name, population, bits = run.species()[species]
    of: dict[str, Any] = run.critters(species)
    parents = zip(of["first_parent"].tolist(), of["second_parent"].tolist(), strict=True)
    values: dict[str, NDArray[np.float64]] = of["values"]
    rows_of_values = np.column_stack(list(values.values())).tolist() if values else [()] * population
    genes: dict[str, list[str]] = of["genes"]
    genotypes = zip(*genes.values(), strict=True) if genes else [()] * population
    return pd.DataFrame(
        {
            "id": of["id"],
            "species": pd.Series([name] * population, dtype=str),
            "at": pd.Series(np.column_stack([of["x"], of["y"]]).tolist(), dtype=object),
            "heading": of["heading"],
            "strength": of["strength"],
            "born": of["born"],
            "parents": pd.Series([[id for id in both if id >= 0] for both in parents], dtype=object),
            "matable": of["matable"].astype(bool),
            "genome": pd.Series(_as_text(run.genomes([species])) if bits else [None] * population),
            "load": pd.arrays.IntegerArray(of["load"] + 1, mask=of["load"] < 0),
            "region": np.array([*run.regions(), None], dtype=object)[of["region"]],
            "values": pd.Series([dict(zip(values, row, strict=True)) for row in rows_of_values], dtype=object),
            "genes": pd.Series([dict(zip(genes, row, strict=True)) for row in genotypes], dtype=object),
            "sex": np.array(["female", "male", None], dtype=object)[of["sex"]],
            "x": of["x"],
            "y": of["y"],
            **{f"values.{key}": column for key, column in values.items()},
            **{f"genes.{gene}": column for gene, column in genes.items()},
        }
    )
