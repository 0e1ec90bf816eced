"""Where the living came from, and the species that have arisen."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from . import _arguments, _native, _tables
from ._caller import Caller, Progress

if TYPE_CHECKING:
    import tskit

TAXON_COLUMNS = ["id", "name", "parent", "species", "arose_at", "died_at", "population", "peak", "values", "members"]
TAXON_COLUMNS += ["description", "range", "eats"]


class Ancestry:
    """What `hexarium ancestry` finds of one species. `Run.ancestry()` makes one.

    It can be pickled, if its run can. The copy replays the run when it is first asked for a tree.
    """

    #: Those from whom any living bit descends, the largest share first: `id`, `share` and `family`.
    founders: pd.DataFrame
    #: The mutations that all the living have inherited, in the order in which they arose.
    substitutions: pd.DataFrame
    #: By bit, the latest `critter` from which all the living have it, if there is one.
    common_ancestors: pd.DataFrame

    def __init__(self, native: _native.Ancestry, trace_again: Callable[[], _native.Ancestry]) -> None:
        self._traced, self._trace_again = native, trace_again
        findings = json.loads(native.json(Caller()))
        self.founders = _tables.of_objects(findings["founders"], ["id", "share", "family"])
        self.substitutions = _tables.of_objects(findings["substitutions"], ["bit", "arose_at", "critter", "fixed_at"])
        ancestors = [ancestor or {} for ancestor in findings["common_ancestors"]]
        table = pd.DataFrame(ancestors, columns=["critter", "born", "ticks_ago"])
        self.common_ancestors = table.astype("Int64").rename_axis("bit")

    @cached_property
    def _traced(self) -> _native.Ancestry:
        return self._trace_again()

    def newick(self, bit: int | None = None) -> str:
        """The trees of one bit, a line for each founder, with the living's ids as leaves.

        In a run without crossover all bits have the same trees, and none need be named.
        """
        return self._traced.newick(Caller(), None if bit is None else _arguments.whole("bit", bit))

    def tree_sequence(self) -> tskit.TreeSequence:
        """A sample for each row of `Run.critters(species)`, and a site for each bit, with the states "0" and "1".

        Each sample has an individual, with its id and its place, and the regions are the populations.
        """
        import tskit

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "genealogy.trees")
            path.write_bytes(self._traced.trees_file(Caller()))
            return tskit.load(path)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_traced"}

    def __repr__(self) -> str:
        return f"<Ancestry: {len(self.founders)} founders, {len(self.substitutions)} substitutions>"


def _chronicle(run: _native.Run, progress: Progress) -> Any:
    with Caller(progress, "ticks") as caller:
        return json.loads(_native.chronicle(caller, run))


def taxa(run: _native.Run, progress: Progress) -> pd.DataFrame:
    """The table of `Run.taxa()`."""
    rows = _chronicle(run, progress)["taxa"]
    table = pd.DataFrame(rows, columns=TAXON_COLUMNS).astype({"parent": "Int64", "died_at": "Int64"})
    return table.join(pd.DataFrame([row["values"] for row in rows]).add_prefix("values."))


def news(run: _native.Run, progress: Progress) -> pd.DataFrame:
    """The table of `Run.news()`."""
    table = pd.DataFrame(_chronicle(run, progress)["news"], columns=["tick", "kind", "text", "taxon"])
    return table.astype({"taxon": "Int64"})
