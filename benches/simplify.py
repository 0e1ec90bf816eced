"""Set `ancestry` beside tskit's `simplify` of the same births, and check that both keep the same edges. It needs tskit."""

from __future__ import annotations

import json
import sys
import tempfile
import time
from contextlib import chdir
from pathlib import Path

import tskit
from descent import CROWD, hexarium
from measure import build, print_table

CRITTERS, BITS, TICKS = 10_000, 336, 500


def recorded(events: Path) -> tuple[tskit.TableCollection, list[int]]:
    """A node for every critter that ever lived, numbered one below its id, and the nodes of the living."""
    tables, living = tskit.TableCollection(BITS), set(range(CRITTERS))
    for node in range(CRITTERS):
        tables.nodes.add_row(time=-node)
    with events.open() as lines:
        for event in (json.loads(line) for line in lines if '"meal"' not in line):
            if event["event"] == "death":
                living.remove(event["id"] - 1)
                continue
            child = tables.nodes.add_row(time=-len(tables.nodes))
            living.add(child)
            cuts = [0, *(end for bits in event["from_second_parent"] for end in bits), BITS]
            for nth in range(len(cuts) - 1):
                if cuts[nth] < cuts[nth + 1]:
                    tables.edges.add_row(cuts[nth], cuts[nth + 1], event["parents"][nth % 2] - 1, child)
    return tables, sorted(living)


def main() -> None:
    """An argument is a binary to measure, in place of a new build."""
    if not sys.argv[1:]:
        build()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        run = ["run", "nursery", *CROWD, f"--ticks={TICKS}"]
        hexarium(*run, "--save=a.hexsave", "--events=events.jsonl")
        hexarium("ancestry", "a.hexsave", "--no-costs", "--tskit=ours")
        added = hexarium("ancestry", "a.hexsave", "--no-costs").seconds - hexarium(*run).seconds
        tables, living = recorded(Path("events.jsonl"))
        births, start = len(tables.nodes) - CRITTERS, time.perf_counter()
        tables.sort()
        sorted_at = time.perf_counter()
        tables.simplify(living, keep_input_roots=True)
        seconds = [added, sorted_at - start, time.perf_counter() - sorted_at]
        # tskit leaves some edges to the founders in pieces.
        tables.edges.squash()
        # Our export has one more edge for each of the living, from its birth to the present.
        assert len(tables.edges) == tskit.load("ours/genealogy.trees").num_edges - CRITTERS
    heads = ["births", "edges kept", "`ancestry`, beyond the run", "tskit's `sort`", "tskit's `simplify`"]
    print_table(heads, [[f"{births:,}", f"{len(tables.edges):,}", *(f"{one:.2f} s" for one in seconds)]])


if __name__ == "__main__":
    main()
