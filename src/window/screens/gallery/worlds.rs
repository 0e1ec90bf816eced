//! The groups of the built-in worlds, and a line on each.

pub struct WorldGroup {
    /// A word or two, for its button.
    pub name: &'static str,
    /// The question that its worlds answer.
    pub question: &'static str,
    /// The name and the line of each.
    pub worlds: &'static [(&'static str, &'static str)],
}

pub const GROUPS: &[WorldGroup] = &[
    WorldGroup {
        name: "Start here",
        question: "Start here",
        worlds: &[
            ("nursery", "Critters with random genomes evolve to find plants."),
            ("evol1", "Mating is dear, and random genomes starve before they can evolve."),
            ("wilds", "Hunters and new species arise from small grazers, all alike."),
        ],
    },
    WorldGroup {
        name: "Selection",
        question: "How does a population adapt?",
        worlds: &[
            ("moths", "Soot blackens the ground, and the birds turn the moths dark."),
            ("resistance", "A drug selects the germs that happen to resist it."),
            ("desert", "Few plants and thin meals: random genomes starve."),
            ("ladder", "Small steps bring a population from the nursery into the desert."),
            ("rocks", "The nursery, with blocks to bump into."),
            ("rivals", "A few designed foragers take over from many random ones."),
            ("cave", "Eyes evolve in the light, and not in the dark."),
            ("million", "A million critters at once. Zoom in to meet one."),
        ],
    },
    WorldGroup {
        name: "Heredity",
        question: "What do heredity and chance do?",
        worlds: &[
            ("mendel", "A dominant allele hides a recessive one, and neither spreads."),
            ("sickle", "A deadly allele lasts, because its carriers are spared malaria."),
            ("sons", "The rarer sex has more offspring, so the sexes even out."),
            ("drift", "Five equal families, and by luck alone one takes over."),
            ("mutators", "The mutation rate itself evolves."),
        ],
    },
    WorldGroup {
        name: "Species",
        question: "Where do species come from?",
        worlds: &[
            ("valleys", "What feeds one valley poisons the other, and their diets part."),
            ("islands", "Behind a wall, one species becomes two."),
            ("archipelago", "One ancestor settles six islands, and species arise."),
        ],
    },
    WorldGroup {
        name: "Food chains",
        question: "How do hunters and hunted shape each other?",
        worlds: &[
            ("pond", "Two sharks, three fish and a plant. Who gets whom?"),
            ("ocean", "Fish and sharks rise and fall in cycles."),
            ("reef", "Hunters and hunted both evolve, and neither wins."),
            ("commons", "Every kind of life in one world."),
        ],
    },
    WorldGroup {
        name: "Learning",
        question: "Is it better to learn or to inherit?",
        worlds: &[
            ("learners", "Each critter learns to forage within its own life."),
            ("nature-nurture", "Learners and evolvers compete for the same plants."),
        ],
    },
    WorldGroup {
        name: "Blocks",
        question: "Can order arise without a plan?",
        worlds: &[
            ("pilers", "Bots that know nothing of piles build them."),
            ("sorters", "Bots sort three colours of blocks into heaps."),
            ("hungry-pilers", "Pilers that have to stop for meals."),
            ("yard", "Blocks that wait for a builder bred by you."),
        ],
    },
    WorldGroup {
        name: "Breeding",
        question: "What can a breeder achieve?",
        worlds: &[
            ("foragers", "Breed a genome for one thing: meals."),
            ("builders", "Breed critters that pack blocks together."),
            ("ghosts", "Breed a team of ghosts that hunt through a maze."),
            ("pegs", "Breed a game of peg solitaire that leaves one peg."),
            ("pegs-triangle", "Peg solitaire on an easier board."),
        ],
    },
];

#[test]
fn every_built_in_world_is_in_one_group() {
    let mut listed: Vec<_> = GROUPS.iter().flat_map(|group| group.worlds).map(|(name, _)| name).collect();
    let mut built_in: Vec<_> = crate::config::BUILT_IN.iter().map(|(name, _)| name).collect();
    listed.sort();
    built_in.sort();
    assert_eq!(listed, built_in);
}
