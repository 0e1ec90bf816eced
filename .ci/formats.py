"""Reads Hexarium's outputs as a researcher would. The argument is the binary."""

import json
import subprocess
import sys
import tempfile
import warnings
from contextlib import ExitStack, chdir
from pathlib import Path
from typing import Any

import alifedata_phyloinformatics_convert as alife
import dendropy
import msprime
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


def load_text(names: str) -> tskit.TreeSequence:
    with ExitStack() as files:
        texts: dict[str, Any] = {name: files.enter_context(Path(f"tables/{name}.txt").open()) for name in names.split()}
        return tskit.load_text(**texts)


def tree_sequence_of(world: str) -> None:
    """tskit must rebuild every living genome, and agree with the command and with its Newick tree."""
    hexarium(f"run {world} --save a.hexsave --dump dump.json")
    found = hexarium("ancestry a.hexsave --no-costs --tskit tables --tree tree.nwk --bit 100")
    living = [
        one for one in json.loads(Path("dump.json").read_text())["critters"] if one["species"] == found["species"]
    ]
    trees = tskit.load("tables/genealogy.trees")
    assert list(load_text("nodes edges sites mutations").haplotypes()) == list(trees.haplotypes())
    as_text = load_text("nodes edges sites mutations individuals populations")
    assert as_text.tables.edges == trees.tables.edges and as_text.num_populations == trees.num_populations
    np.testing.assert_array_equal(as_text.mutations_time, trees.mutations_time)
    np.testing.assert_array_equal(as_text.individuals_location, trees.individuals_location)
    for sample, critter in zip(trees.samples(), living, strict=True):
        individual, population = (
            trees.individual(trees.node(sample).individual),
            trees.population(trees.node(sample).population),
        )
        assert (individual.metadata["id"], list(individual.location)) == (critter["id"], critter["at"])
        assert population.metadata["description"] == (critter["region"] or "world")
    for one in found["substitutions"]:
        times = [mutation.time for mutation in trees.site(one["bit"]).mutations]
        assert min(abs(found["tick"] - one["arose_at"] - time) for time in times) < 0.1
    provenance = json.loads(trees.provenance(0).record)
    tskit.validate_provenance(provenance)
    assert (trees.time_units, provenance["parameters"]["tick"]) == ("ticks", found["tick"])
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

    newicks, tree = dendropy.TreeList.get(path="tree.nwk", schema="newick", rooting="force-rooted"), trees.at(100)
    sample_of = {critter_of[sample]: sample for sample in trees.samples()}
    clades = [[sample_of[int(leaf.taxon.label)] for leaf in newick.leaf_nodes()] for newick in newicks]
    assert sorted(map(sorted, clades)) == sorted(sorted(tree.samples(root)) for root in tree.roots)
    for newick, (first, *others) in zip(newicks, clades, strict=True):
        distances, leaves = newick.phylogenetic_distance_matrix(), newick.leaf_nodes()
        for leaf, sample in zip(leaves[1:], others, strict=True):
            assert abs(distances(leaves[0].taxon, leaf.taxon) - 2 * tree.tmrca(first, sample)) < 0.1


def recapitation() -> None:
    """msprime must carry the lines on past the founders, and add mutations; and Hudson's Fst must be ours."""
    warnings.simplefilter("ignore", msprime.TimeUnitsMismatchWarning)
    for world in ["nursery", "islands"]:
        summary = hexarium(f"run {world} --ticks 300 --save {world}.hexsave")
        hexarium(f"ancestry {world}.hexsave --no-costs --tskit tables")
        for trees in [load_text("nodes edges sites mutations"), tskit.load("tables/genealogy.trees")]:
            demography = msprime.Demography.from_tree_sequence(trees, initial_size=500)
            demography.migration_matrix = 0.01 * (1 - np.eye(trees.num_populations))
            whole = msprime.sim_ancestry(initial_state=trees, demography=demography, ploidy=1, random_seed=1)
            assert not trees.first().has_single_root and all(tree.has_single_root for tree in whole.trees())
            assert list(whole.haplotypes()) == list(trees.haplotypes())
            mutated = msprime.sim_mutations(whole, rate=1e-4, model=msprime.BinaryMutationModel(), random_seed=1)
            assert mutated.num_mutations > whole.num_mutations
    assert [population.name for population in demography.populations] == ["east", "west"]
    sets = [trees.samples(population) for population in range(2)]
    np.testing.assert_allclose(1 - trees.diversity(sets).mean() / trees.divergence(sets), summary["fst"])
    assert trees.Fst(sets) < summary["fst"] - 0.01


def taxa() -> None:
    """DendroPy and the ALife tools must find the chronicle's taxa, with their parents and their ticks."""
    hexarium("run reef --ticks 1500 --save a.hexsave")
    found = hexarium("chronicle a.hexsave --tree taxa.nwk --csv taxa.csv")
    by_id = {taxon["id"]: taxon for taxon in found["taxa"]}
    end_of = {taxon["name"]: taxon["died_at"] or found["tick"] for taxon in by_id.values()}
    trees = dendropy.TreeList.get(path="taxa.nwk", schema="newick", rooting="force-rooted")
    assert {leaf.taxon.label: leaf.distance_from_root() for tree in trees for leaf in tree.leaf_nodes()} == end_of
    daughters = [taxon for taxon in by_id.values() if taxon["parent"]]
    assert len(trees) == 2 and len(daughters) > 2
    for taxon in daughters:
        [tree] = [tree for tree in trees if tree.find_node_with_taxon_label(taxon["name"])]
        fork = tree.mrca(taxon_labels=[taxon["name"], by_id[taxon["parent"]]["name"]])
        assert fork.distance_from_root() == taxon["arose_at"]
    graph = alife.alife_dataframe_to_networkx_digraph(pd.read_csv("taxa.csv"))
    assert set(graph) == set(by_id)
    assert set(map(frozenset, graph.edges)) == {frozenset([taxon["id"], taxon["parent"]]) for taxon in daughters}


def tree_sequences() -> None:
    tree_sequence_of("nursery --ticks 0")
    tree_sequence_of("nursery --ticks 200 --set crossover=uniform")
    tree_sequence_of("nursery --ticks 6000")
    tree_sequence_of("nursery --ticks 1000 --set crossover=two-point --set carries=true --set blocks.count=20")
    for world in ["valleys", "islands", "cave", "mutators", "commons", "reef"]:
        tree_sequence_of(f"{world} --ticks 400")


for check in [run_tables, sweep_tables, lineage_of_matings, lineage_of_splits, tree_sequences, recapitation, taxa]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        check()
    print(f"{check.__name__}: ok")
