"""Reads Hexarium's outputs as a researcher would. The argument is the binary."""

import json
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

import alifedata_phyloinformatics_convert as alife
import networkx as nx
import numpy as np
import pandas as pd
from scipy import stats

BINARY = Path(sys.argv[1]).resolve()


def hexarium(arguments: str) -> Any:
    return json.loads(subprocess.check_output([BINARY, *arguments.split(), "--json"]))


def run_tables() -> None:
    summary = hexarium("run commons --ticks 25 --every 10 --csv run.csv --alleles alleles.csv")
    run, alleles = pd.read_csv("run.csv"), pd.read_csv("alleles.csv")
    assert list(run.select_dtypes(exclude="number")) == ["species"]
    assert list(run.tick.unique()) == [0, 10, 20, 25]
    assert run[run.tick == 25].meals.sum() == summary["meals"]

    evolvers = run.dropna(subset="diversity")
    shares, size = alleles.filter(like="bit_").to_numpy(), evolvers.population.to_numpy()
    np.testing.assert_allclose((2 * shares * (1 - shares)).mean(axis=1) * size / (size - 1), evolvers.diversity, 1e-6)


def sweep_tables() -> None:
    hexarium(
        "sweep nursery --ticks 500 --seeds 1..12 --vary mate_cost=-5,-20 --vary mating_refractory=3..43:20 --out s"
    )
    runs, summary = pd.read_csv("s/runs.csv", dtype={"state_hash": str}), pd.read_csv("s/summary.csv")
    assert (len(runs), len(summary), runs.survived.dtype) == (72, 6, bool)
    assert 0 < runs.survived.sum() < 72

    keys = ["critters.mate_cost", "critters.mating_refractory"]
    for values, group in runs.groupby(keys):
        row = summary.set_index(keys).loc[values]
        wilson = stats.binomtest(int(group.survived.sum()), len(group)).proportion_ci(method="wilson")
        np.testing.assert_allclose([row.survival_low, row.survival_high], wilson, atol=1e-12)
        student = stats.ttest_1samp(group.meals, 0).confidence_interval()
        np.testing.assert_allclose([row.meals_low, row.meals_high], student, rtol=1e-6)


def lineage_of_matings() -> None:
    hexarium("run nursery --ticks 150 --lineage matings.csv --save half.hexsave")
    summary = hexarium("run half.hexsave --ticks 150 --lineage matings.csv")
    graph = alife.alife_dataframe_to_networkx_digraph(pd.read_csv("matings.csv"))
    assert nx.is_directed_acyclic_graph(graph)
    assert (len(graph), graph.number_of_edges()) == (60 + summary["births"], 2 * summary["births"])


def lineage_of_splits() -> None:
    summary = hexarium("run reef --ticks 200 --lineage splits.csv")
    trees = alife.alife_dataframe_to_dendropy_trees(pd.read_csv("splits.csv"))
    assert len(trees) == 2600
    assert sum(len(tree.nodes()) for tree in trees) == 2600 + summary["births"] > 2600


for check in [run_tables, sweep_tables, lineage_of_matings, lineage_of_splits]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        check()
    print(f"{check.__name__}: ok")
