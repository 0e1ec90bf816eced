"""Families, ancestry and tree sequences are the commands'."""

import pickle
from pathlib import Path

import hexarium as hx
import numpy as np
import pandas as pd
import pytest
import tskit
from kit import command, crossover, decide, mutate


def test_families_are_those_of_the_summary_and_have_a_history() -> None:
    run = hx.Run("[[family]]\nname = 'best'\ngenomes = 'perfect'\n[[family]]\nname = 'rest'\ngenomes = 'random'")
    assert run.families()["share"].to_dict() == {"best": 0.5, "rest": 0.5}
    summary = run.advance(300)
    assert run.families().to_dict("index") == summary["families"]
    assert run.history()["family.best.share"].iloc[-1] == pytest.approx(summary["families"]["best"]["share"])
    assert hx.Run().families().empty


def test_ancestry_is_the_commands() -> None:
    run = hx.Run(set={"critters.count": 20, "width": 10, "height": 10, "plants.count": 25, "mutation_rate": 0.001})
    run.advance(1200)
    run.save("a.hexsave")
    found = command("ancestry a.hexsave --bit 14 --tree tree.nwk --tskit tables --replicates 2 --ticks 5")
    ancestry = run.ancestry(costs=True, replicates=2, ticks=5)
    assert ancestry.founders.to_dict("records") == found["founders"]
    columns = ["bit", "arose_at", "critter", "fixed_at", "trait", "cost.mean"]
    pd.testing.assert_frame_equal(ancestry.substitutions[columns], pd.json_normalize(found["substitutions"])[columns])
    assert ancestry.common_ancestors["critter"].to_dict() == {
        bit: ancestor and ancestor["critter"] for bit, ancestor in enumerate(found["common_ancestors"])
    }
    assert ancestry.newick(14) == Path("tree.nwk").read_text()
    with pytest.raises(ValueError, match="bits 0 to 335"):
        ancestry.newick(336)
    with pytest.raises(ValueError, match="each bit has a tree of its own"):
        ancestry.newick()
    assert ancestry.tree_sequence() == tskit.load("tables/genealogy.trees")


def test_an_ancestry_pickles_and_stays_that_of_its_tick() -> None:
    run = hx.Run("drift")
    run.advance(100)
    ancestry = run.ancestry()
    run.advance(50)
    copy = pickle.loads(pickle.dumps(ancestry))
    pd.testing.assert_frame_equal(copy.founders, ancestry.founders)
    assert copy.newick() == ancestry.newick(7) and copy.newick().count(";") == len(copy.founders)
    assert copy.tree_sequence() == ancestry.tree_sequence()


@pytest.mark.parametrize("ticks", [0, 150])
@pytest.mark.parametrize("own", [None, decide])
def test_a_tree_sequences_genotypes_are_the_genomes(ticks: int, own: None) -> None:
    run = hx.Run(decide=own)
    run.advance(ticks)
    trees = run.tree_sequence()
    assert isinstance(trees, tskit.TreeSequence) and (trees.sequence_length, trees.time_units) == (336, "ticks")
    assert np.array_equal(trees.genotype_matrix(alleles=("0", "1")).T, run.genomes())
    places = {one.metadata["id"]: list(one.location) for one in trees.individuals()}
    assert places == dict(zip(run.critters()["id"], run.critters()["at"], strict=True))
    assert (trees.num_trees > 1) == (ticks > 0)


def test_what_cannot_be_traced_says_why() -> None:
    for run, why in [
        (hx.Run(crossover=crossover), "own crossover"),
        (hx.Run(mutate=mutate), "own mutate"),
        (hx.Run("pilers"), "has a genome"),
    ]:
        with pytest.raises(ValueError, match=why):
            run.tree_sequence()


def test_taxa_and_news_are_the_commands_and_keep_a_given_name() -> None:
    run = hx.Run("islands", set={"mutation_rate": 0.01, "mate_within": 0.2, "evolves": ["sight"]})
    run.advance(1500)
    run.rename_taxon(run.taxa()["name"][1].split()[0], "Nibblers")
    run.save("a.hexsave")
    found, taxa = command("chronicle a.hexsave"), run.taxa()
    assert taxa[list(found["taxa"][0])].to_dict("records") == found["taxa"]
    assert (taxa["name"][1], taxa["values.sight"][1]) == ("Nibblers", found["taxa"][1]["values"]["sight"])
    assert run.news().to_dict("records") == found["news"]
    with pytest.raises(ValueError, match="no taxon is named"):
        run.rename_taxon("Xx", "Yy")
