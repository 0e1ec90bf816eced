"""Reads Hexarium's outputs as a researcher would. The argument is the binary."""

import json
import subprocess
import sys
import tempfile
from contextlib import ExitStack, chdir
from pathlib import Path
from typing import Any

import alifedata_phyloinformatics_convert as alife
import dendropy
import networkx as nx
import numpy as np
import pandas as pd
import tskit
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


def tree_sequence_of(world: str) -> None:
    """tskit must rebuild every living genome, and agree with the command and with its Newick tree."""
    hexarium(f"run {world} --save a.hexsave --dump dump.json")
    found = hexarium("ancestry a.hexsave --no-costs --tskit tables --tree tree.nwk --bit 100")
    living = [
        one for one in json.loads(Path("dump.json").read_text())["critters"] if one["species"] == found["species"]
    ]
    with ExitStack() as files:
        names = ["nodes", "edges", "sites", "mutations"]
        trees = tskit.load_text(**{name: files.enter_context(Path(f"tables/{name}.txt").open()) for name in names})
    assert list(trees.haplotypes()) == [critter["genome"] for critter in living], world

    critter_of = pd.read_csv("tables/nodes.txt", sep="\t").critter
    assert list(critter_of[trees.samples()]) == [critter["id"] for critter in living]
    shares = dict.fromkeys((founder["id"] for founder in found["founders"]), 0.0)
    for tree in trees.trees():
        for root in tree.roots:
            shares[critter_of[root]] += tree.span * tree.num_samples(root) / (found["bits"] * len(living))
        ancestor = found["common_ancestors"][int(tree.interval.left)]
        assert (ancestor and ancestor["critter"]) == (
            critter_of[tree.mrca(*trees.samples())] if tree.has_single_root else None
        )
    np.testing.assert_allclose(list(shares.values()), [founder["share"] for founder in found["founders"]])

    newick, tree = dendropy.Tree.get(path="tree.nwk", schema="newick", rooting="force-rooted"), trees.at(100)
    distances, taxon = newick.phylogenetic_distance_matrix(), {int(one.label): one for one in newick.taxon_namespace}
    assert sorted(taxon) == sorted(critter["id"] for critter in living)
    for sample in trees.samples()[1:]:
        ticks = found["tick"] if tree.mrca(0, sample) == tskit.NULL else tree.tmrca(0, sample)
        assert abs(distances(taxon[critter_of[0]], taxon[critter_of[sample]]) - 2 * ticks) < 0.1


def tree_sequences() -> None:
    tree_sequence_of("nursery --ticks 0")
    tree_sequence_of("nursery --ticks 200 --set crossover=uniform")
    tree_sequence_of("nursery --ticks 6000")
    tree_sequence_of("nursery --ticks 1000 --set crossover=two-point --set carries=true --set blocks.count=20")
    for world in ["valleys", "islands", "cave", "mutators", "commons", "reef"]:
        tree_sequence_of(f"{world} --ticks 400")


for check in [run_tables, sweep_tables, lineage_of_matings, lineage_of_splits, tree_sequences]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        check()
    print(f"{check.__name__}: ok")
