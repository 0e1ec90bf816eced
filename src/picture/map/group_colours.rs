//! Colours for breeding groups that stay the same from one moment to the next.
//!
//! Groups have no names, and between two frames all their members may have been replaced. So a colour remembers the
//! consensus genome that last wore it, and goes to the group that is most like that.

use std::collections::HashMap;

use crate::brain::TraitTable;
use crate::picture::graphics::palette::GROUP_HUES;
use crate::sim::{Critter, LARGE_GROUP, Run};

/// Any further groups have no colour.
const MOST_COLOURS: usize = 4 * GROUP_HUES;

#[derive(Clone, Default)]
pub struct GroupColours {
    /// By colour.
    wearers: Vec<Wearer>,
    /// Counts the calls of [`Self::follow`].
    moment: u64,
    /// The colour of each critter that was counted, by its cell.
    by_cell: HashMap<[u16; 2], Option<usize>>,
    pub key: GroupKey,
}

/// The groups of the moment, for a legend.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupKey {
    /// The colour and size of each that has a colour, in order of colour.
    pub coloured: Vec<(usize, u32)>,
    /// The critters in all others.
    pub others: u32,
    pub is_sampled: bool,
}

#[derive(Clone)]
struct Wearer {
    species: usize,
    consensus: TraitTable,
    last_moment: u64,
}

impl GroupColours {
    pub fn follow(&mut self, run: &Run) {
        (self.moment, self.key) = (self.moment + 1, GroupKey::default());
        self.by_cell.clear();
        for species in (0..run.world().species().len()).filter(|&species| run.world().has_breeding_groups(species)) {
            let groups = run.breeding_groups(species);
            self.key.is_sampled |=
                groups.iter().map(Vec::len).sum::<usize>() < run.census().species[species].population as usize;
            let large = groups.iter().take_while(|group| group.len() >= LARGE_GROUP);
            let colours =
                self.deal(run, species, large.filter_map(|group| run.consensus_at(group.iter().copied())).collect());
            for (group, colour) in groups.iter().zip(colours.into_iter().chain(std::iter::repeat(None))) {
                self.by_cell.extend(group.iter().map(|&cell| (cell.into(), colour)));
                match colour {
                    Some(colour) => self.key.coloured.push((colour, group.len() as u32)),
                    None => self.key.others += group.len() as u32,
                }
            }
        }
        self.key.coloured.sort_unstable();
    }

    /// `groups` are consensus genomes, that of the largest group first. So when a group splits, the larger part keeps
    /// its colour. The other takes a colour that such a group wore before, or else a free one.
    fn deal(&mut self, run: &Run, species: usize, groups: Vec<TraitTable>) -> Vec<Option<usize>> {
        let before = self.moment - 1;
        let forebears: Vec<_> =
            groups.iter().map(|group| self.nearest(species, group, |wearer| wearer.last_moment == before)).collect();
        let mut colours = vec![None; groups.len()];
        for (number, forebear) in forebears.into_iter().enumerate() {
            let kept = forebear.map(|(_, colour)| colour).filter(|&colour| self.wearers[colour].last_moment == before);
            colours[number] = kept.map(|colour| self.give(colour, species, &groups[number]));
        }
        let values = &run.world().species()[species];
        let alike = values.mate_within * values.genome_shape().bits() as f64;
        for (colour, group) in colours.iter_mut().zip(&groups).filter(|(colour, _)| colour.is_none()) {
            let former = self.nearest(species, group, |wearer| wearer.last_moment < self.moment);
            let former = former.filter(|&(differences, _)| f64::from(differences) <= alike).map(|(_, colour)| colour);
            *colour = former.or_else(|| self.free_colour()).map(|colour| self.give(colour, species, group));
        }
        colours
    }

    /// The differences in bits, and the colour.
    fn nearest(&self, species: usize, genome: &TraitTable, admits: impl Fn(&Wearer) -> bool) -> Option<(u32, usize)> {
        let wearers = self.wearers.iter().enumerate().filter(|(_, wearer)| wearer.species == species && admits(wearer));
        wearers.filter_map(|(colour, wearer)| Some((wearer.consensus.differences(genome)?, colour))).min()
    }

    /// Full hues before shades, and among those the one that has been out of use for longest.
    fn free_colour(&self) -> Option<usize> {
        let last_worn = |colour: usize| self.wearers.get(colour).map_or(0, |wearer| wearer.last_moment);
        let free = (0..MOST_COLOURS).filter(|&colour| last_worn(colour) < self.moment);
        free.min_by_key(|&colour| (colour / GROUP_HUES, last_worn(colour)))
    }

    fn give(&mut self, colour: usize, species: usize, consensus: &TraitTable) -> usize {
        let wearer = Wearer { species, consensus: consensus.clone(), last_moment: self.moment };
        match self.wearers.get_mut(colour) {
            Some(old) => *old = wearer,
            None => self.wearers.push(wearer),
        }
        colour
    }

    /// A critter that a sample left out has the colour of the group that it is most like.
    pub fn colour_of(&self, run: &Run, critter: &Critter) -> Option<usize> {
        self.by_cell.get(&<[u16; 2]>::from(critter.at)).copied().unwrap_or_else(|| {
            let genome = run.genome_at(critter.at)?;
            Some(self.nearest(critter.species, &genome, |wearer| wearer.last_moment == self.moment)?.1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each kind has a genome that is all zeros but for a stretch of its own, too long for it to breed with another.
    fn colours_by_kind(colours: &mut GroupColours, counts: [usize; 3]) -> [Vec<Option<usize>>; 3] {
        let genome = |kind: usize| "0".repeat(100 * kind) + &"1".repeat(100) + &"0".repeat(236 - 100 * kind);
        let genomes: Vec<_> = (0..3).flat_map(|kind| vec![genome(kind); counts[kind]]).collect();
        let world = format!(
            "world = {{ width = 50, height = 50 }}\n[critters]\nmate_within = 0.1\ncount = {}\ngenomes = {genomes:?}",
            genomes.len()
        );
        let run = Run::new(world.parse().unwrap()).unwrap();
        colours.follow(&run);
        [0, 1, 2].map(|kind| {
            let members = run.critters().filter(|critter| critter.genome.as_ref().unwrap().to_string() == genome(kind));
            let mut found: Vec<_> = members.map(|critter| colours.colour_of(&run, &critter)).collect();
            found.dedup();
            found
        })
    }

    #[test]
    fn a_group_keeps_its_colour_when_others_overtake_it_or_come_and_go() {
        let colours = &mut GroupColours::default();
        assert_eq!(colours_by_kind(colours, [20, 10, 2]), [[Some(0)], [Some(1)], [None]]);
        assert_eq!(colours.key, GroupKey { coloured: vec![(0, 20), (1, 10)], others: 2, is_sampled: false });
        assert_eq!(colours_by_kind(colours, [8, 30, 6]), [[Some(0)], [Some(1)], [Some(2)]]);
        assert_eq!(colours_by_kind(colours, [1, 9, 40]), [[None], [Some(1)], [Some(2)]]);
        assert_eq!(colours_by_kind(colours, [7, 9, 40]), [[Some(0)], [Some(1)], [Some(2)]]);
    }

    #[test]
    fn those_that_a_sample_leaves_out_have_their_groups_colour() {
        let colours = &mut GroupColours::default();
        assert_eq!(colours_by_kind(colours, [700, 400, 200]), [[Some(0)], [Some(1)], [Some(2)]]);
        assert!(colours.key.is_sampled);
    }
}
