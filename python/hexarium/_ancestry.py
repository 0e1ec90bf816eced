"""Where the living came from."""

from __future__ import annotations

import io
import json
from typing import TYPE_CHECKING

import pandas as pd

from . import _arguments, _native, _tables
from ._caller import Caller

if TYPE_CHECKING:
    import tskit


class Ancestry:
    """What `hexarium ancestry` finds of one species. `Run.ancestry()` makes one."""

    #: Those from whom any living bit descends, the largest share first: `id`, `share` and `family`.
    founders: pd.DataFrame
    #: The mutations that all the living have inherited, in the order in which they arose.
    substitutions: pd.DataFrame
    #: By bit, the latest `critter` from which all the living have it, if there is one.
    common_ancestors: pd.DataFrame

    def __init__(self, native: _native.Ancestry) -> None:
        self._native = native
        findings = json.loads(native.json(Caller()))
        self._bits: int = findings["bits"]
        self.founders = _tables.of_objects(findings["founders"], ["id", "share", "family"])
        self.substitutions = _tables.of_objects(findings["substitutions"], ["bit", "arose_at", "critter", "fixed_at"])
        ancestors = [ancestor or {} for ancestor in findings["common_ancestors"]]
        table = pd.DataFrame(ancestors, columns=["critter", "born", "ticks_ago"])
        self.common_ancestors = table.astype("Int64").rename_axis("bit")

    def newick(self, bit: int) -> str:
        """The tree of one bit, with the living's ids as leaves."""
        return self._native.newick(Caller(), _arguments.whole("bit", bit))

    def tree_sequence(self) -> tskit.TreeSequence:
        """A sample for each row of `Run.critters(species)`, and a site for each bit, with the states "0" and "1"."""
        import tskit

        texts = {name: io.StringIO(text) for name, text in self._native.tskit_tables(Caller())}
        tables = tskit.load_text(**texts, sequence_length=self._bits).dump_tables()
        tables.time_units = "ticks"
        return tables.tree_sequence()

    def __repr__(self) -> str:
        return f"<Ancestry: {len(self.founders)} founders, {len(self.substitutions)} substitutions>"
