//! The groups of the built-in worlds, and a line on each.

/// Each group's heading, and the name and the line of each of its worlds.
pub const GROUPS: &[(&str, &[(&str, &str)])] = &[
    (
        "Start here",
        &[
            ("nursery", "Critters with random genomes evolve to find plants."),
            ("evol1", "Mating is dear, and random genomes starve before they can evolve."),
            ("desert", "Few plants and thin meals: random genomes starve."),
            ("ladder", "Small steps bring a population from the nursery into the desert."),
            ("rocks", "The nursery, with blocks to bump into."),
            ("million", "A million critters at once. Zoom in to meet one."),
        ],
    ),
    (
        "Chance, places and species",
        &[
            ("drift", "Five equal families, and by luck alone one takes over."),
            ("rivals", "A few designed foragers take over from many random ones."),
            ("valleys", "What feeds one valley poisons the other, and their diets part."),
            ("islands", "Behind a wall, one species becomes two."),
            ("cave", "Eyes evolve in the light, and not in the dark."),
            ("mutators", "The mutation rate itself evolves."),
            ("archipelago", "One ancestor settles six islands, and species arise."),
        ],
    ),
    (
        "Genes and bodies",
        &[
            ("wilds", "Grazers become hunters that nobody designed."),
            ("mendel", "One gene with two alleles follows Mendel's laws."),
            ("sickle", "A deadly allele is kept where it protects its carriers."),
            ("moths", "Birds turn pale moths dark, and back again."),
            ("resistance", "A drug selects the germs that happen to resist it."),
            ("sons", "Sons and daughters come to be equally common."),
        ],
    ),
    (
        "Learning",
        &[
            ("learners", "Each critter learns to forage within its own life."),
            ("nature-nurture", "Learners and evolvers compete for the same plants."),
        ],
    ),
    (
        "Food chains",
        &[
            ("pond", "Two sharks, three fish and a plant. Who gets whom?"),
            ("ocean", "Fish and sharks rise and fall in cycles."),
            ("reef", "Hunters and hunted both evolve, and neither wins."),
            ("commons", "Every kind of life in one world."),
        ],
    ),
    (
        "Blocks",
        &[
            ("pilers", "Bots that know nothing of piles build them."),
            ("sorters", "Bots sort three colours of blocks into heaps."),
            ("hungry-pilers", "Pilers that have to stop for meals."),
            ("yard", "Blocks that wait for a builder bred by you."),
        ],
    ),
    (
        "Breeding",
        &[
            ("foragers", "Breed a genome for one thing: meals."),
            ("builders", "Breed critters that pack blocks together."),
            ("ghosts", "Breed a team of ghosts that hunt through a maze."),
            ("pegs", "Breed a game of peg solitaire that leaves one peg."),
            ("pegs-triangle", "Peg solitaire on an easier board."),
        ],
    ),
];

#[test]
fn every_built_in_world_is_in_one_group() {
    let mut listed: Vec<_> = GROUPS.iter().flat_map(|(_, worlds)| *worlds).map(|(name, _)| name).collect();
    let mut built_in: Vec<_> = crate::config::BUILT_IN.iter().map(|(name, _)| name).collect();
    listed.sort();
    built_in.sort();
    assert_eq!(listed, built_in);
}
