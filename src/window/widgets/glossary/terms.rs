//! The terms of the glossary, and finding them in a text.

use std::ops::Range;

pub struct Term {
    /// In lower case. Each is also found with an `s` at its end.
    spellings: &'static [&'static str],
    pub meaning: &'static str,
    /// Whether it is underlined. The words that stand on every screen are not.
    pub is_technical: bool,
}

const fn common(spellings: &'static [&'static str], meaning: &'static str) -> Term {
    Term { spellings, meaning, is_technical: false }
}

const fn technical(spellings: &'static [&'static str], meaning: &'static str) -> Term {
    Term { spellings, meaning, is_technical: true }
}

#[rustfmt::skip]
const TERMS: &[Term] = &[
    common(&["bit"], "A bit is one letter of a genome, 0 or 1."),
    common(&["the control", "control)"], "A control repeats an experiment without the supposed cause, to show what would have happened anyway."),
    common(&["critter"], "A critter is one of the creatures that live here."),
    common(&["family", "families"], "A family is a founder, or a named group of founders, with all that descends from it."),
    common(&["founder"], "A founder is a critter without parents, such as one of the first population."),
    common(&["gene"], "A gene is a named part of what a critter inherits. It comes in versions, called alleles."),
    common(&["generation"], "A generation is the time in which offspring replace a whole population."),
    common(&["genome"], "A genome is the string of bits that a critter inherits. It says what to do about each thing that the critter feels."),
    common(&["mutation", "mutant", "mutate"], "A mutation is a chance error in copying from parent to offspring. One who has it is a mutant."),
    common(&["region"], "A region is a part of the map with values of its own."),
    common(&["seed"], "The seed is the number that decides all luck. The same world and seed always give the same run."),
    common(&["selection"], "Selection is at work when those with some inherited trait leave more offspring than the others."),
    common(&["shade"], "Shade runs from 0, which is white, to 1, which is black."),
    common(&["state hash"], "The state hash is a fingerprint of the whole world. Two runs that have the same one agree in everything."),
    common(&["strength"], "Strength is a critter's store of energy. Eating adds to it, and acting uses it up."),
    common(&["tick"], "A tick is one step of time, in which every critter acts once."),
    common(&["trait"], "A trait is something inherited. In a genome, it is a number that says how much one sensation speaks for one action."),
    technical(&["95% interval"], "A 95% interval shows how far luck may have moved a result. About 19 in 20 such intervals hold the true value."),
    technical(&["agreement"], "Agreement is how often the population's commonest genome does what the perfect one would, from 0 to 1."),
    technical(&["allele"], "An allele is one version of a gene, such as the one for a dark coat."),
    technical(&["arena"], "An arena is a fresh world in which genomes are tried out."),
    technical(&["assay"], "An assay measures how well some genomes forage, in a fresh world where nobody breeds."),
    technical(&["breeding group"], "A breeding group is a set of critters that are linked by pairs that could have offspring. Two groups cannot mix."),
    technical(&["camouflage"], "Camouflage is the chance that a hunter misses a critter which has just the shade of the ground."),
    technical(&["carrier"], "A carrier has one copy of an allele that takes two copies to show."),
    technical(&["champion"], "The champion is the best that a breeding has found so far."),
    technical(&["consensus"], "The consensus is a genome in which each bit has the value that most of the population has."),
    technical(&["convergence"], "Convergence is when species come to look alike because they live alike, and not because they are kin."),
    technical(&["critter-tick"], "A critter-tick is one tick in the life of one critter. At 0.2 meals per critter-tick, a critter eats once in five ticks."),
    technical(&["crossover"], "Crossover gives an offspring part of one parent's genome, and the rest of the other's."),
    technical(&["dispersal"], "Dispersal is how many cells from its parents an offspring may appear. At 0 it may appear anywhere."),
    technical(&["diversity"], "Diversity is the share of bits in which two critters differ, on average. It is 0 if all are alike."),
    technical(&["dominant"], "A dominant allele shows even in a critter that has only one copy of it."),
    technical(&["drift"], "Drift is a change in what is common that comes from luck alone, in who happens to breed."),
    technical(&["f_st"], "F_ST measures how much the genomes of regions differ. It is about 0 if they are well mixed, and 1 if each region has its own."),
    technical(&["fitness", "fitter", "fittest"], "Fitness is success in leaving offspring. In a breeding, it is the score by which parents are chosen."),
    technical(&["fixation"], "Fixation is when one allele or family has replaced all others."),
    technical(&["genotype"], "A genotype is the alleles that one critter has of a gene, such as D/d."),
    technical(&["hardy-weinberg"], "The rule of Hardy and Weinberg gives the genotypes' shares if mating is random: p × p, 2 × p × q and q × q, where p and q are the alleles' shares."),
    technical(&["held-out"], "Held-out mazes or arenas are never used for breeding, so they are a fair test."),
    technical(&["heterozygote", "heterozygous"], "A heterozygote has two different alleles of a gene."),
    technical(&["homozygote", "homozygous"], "A homozygote has two copies of the same allele."),
    technical(&["inbreeding"], "Inbreeding is mating among kin. It is measured as the share that is missing of the critters expected to have two different alleles."),
    technical(&["kinship"], "Kinship is how much of their genomes two critters share."),
    technical(&["logarithmic"], "On a logarithmic axis, each step multiplies by the same factor."),
    technical(&["median"], "The median is the middle value: half lie below it, and half above."),
    technical(&["omnivore"], "An omnivore lives on both plants and meat."),
    technical(&["punnett square"], "A Punnett square is a table of the genotypes that two parents can give an offspring. Each square is equally likely."),
    technical(&["recessive"], "A recessive allele shows only in a critter that has two copies of it."),
    technical(&["refractory"], "The refractory time is the ticks that a critter must wait, after its birth or a mating, before it can mate."),
    technical(&["reinforcement"], "Reinforcement is the strength that an action gains or costs. A learner learns from it."),
    technical(&["selection coefficient"], "A selection coefficient says how much faster one kind multiplies than the rest. At 0.1 it gains about 10% a generation."),
    technical(&["taxon", "taxa"], "A taxon is a species that has arisen in this run. The plural is taxa."),
    technical(&["texture"], "A texture is how a cell feels to a critter: empty, soft for food, hard for a mate, or else fuzzy."),
    technical(&["viability"], "Viability is the chance that an offspring lives."),
];

/// Each term in a text of lower-case ASCII, with its place. Where two begin at one place, it is the longer.
pub fn find(text: &[u8]) -> Vec<(Range<usize>, &'static Term)> {
    let is_letter = |place: usize| text.get(place).is_some_and(u8::is_ascii_alphanumeric);
    let end_of = |start: usize, spelling: &str| {
        let end = text[start..].starts_with(spelling.as_bytes()).then_some(start + spelling.len())?;
        Some(end + usize::from(text.get(end) == Some(&b's'))).filter(|&end| !is_letter(end))
    };
    let mut found: Vec<(Range<usize>, &Term)> = Vec::new();
    for start in (0..text.len()).filter(|&place| is_letter(place) && (place == 0 || !is_letter(place - 1))) {
        if found.last().is_none_or(|(last, _)| last.end <= start) {
            let spelled = TERMS.iter().flat_map(|term| term.spellings.iter().map(move |spelling| (spelling, term)));
            let matches = spelled.filter_map(|(spelling, term)| Some((start..end_of(start, spelling)?, term)));
            found.extend(matches.max_by_key(|(place, _)| place.end));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_a_whole_word_and_the_longest_that_fits() {
        let text = "f_st of alleles per critter-tick; a ticket, a rabbit, a critter's mutation_rate";
        let found: Vec<_> = find(text.as_bytes()).into_iter().map(|(place, _)| &text[place]).collect();
        assert_eq!(found, ["f_st", "alleles", "critter-tick", "critter", "mutation"]);
    }
}
