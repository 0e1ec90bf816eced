//! What the window is told of descent: the families, watched critters' ancestors, a trait's story and a tree.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::timeline::Timeline;
use super::watch::Watch;
use crate::sim::{Families, Family, Founder, Run, Shares, Story, Tree};

/// The views that need the genealogy.
#[derive(Clone, Default, PartialEq)]
pub struct DescentWants {
    /// A species and a bit.
    pub tree: Option<(usize, usize)>,
    /// A critter's id and the bits of one of its traits.
    pub story: Option<(u64, Range<usize>)>,
}

#[derive(Default)]
pub struct Descent {
    /// Why it is off, if it is.
    pub obstacle: Option<String>,
    /// How far the replay that finds it has come, while there is one.
    pub traced_to: Option<u64>,
    /// Those with living descendants, the largest first.
    pub families: Vec<LivingFamily>,
    /// The name and species of each named family, up to the furthest tick.
    pub named: Vec<(String, usize)>,
    /// Those of this very tick, which the history may lack.
    pub shares: Option<Shares>,
    /// By the id of each watched critter that is alive: the stretches of its genome, and their founders.
    pub ancestors: BTreeMap<u64, Vec<(Range<usize>, Founder)>>,
    /// Each bit of the trait that is wanted, and its story.
    pub stories: Vec<(usize, Story)>,
    pub tree: Option<LivingTree>,
}

pub struct LivingFamily {
    pub family: Family,
    pub species: usize,
    pub share: f64,
}

pub struct LivingTree {
    pub tree: Tree,
    /// By leaf: the family from which it has the bit.
    pub families: Vec<Family>,
}

impl Descent {
    pub fn name_of(&self, family: Family) -> String {
        match family {
            Family::Named(number) => self.named.get(number).map_or("a later family".into(), |(name, _)| name.clone()),
            Family::Founder(id) => format!("founder {id}"),
        }
    }

    /// What to say in place of a view that has nothing to show.
    pub fn excuse(&self, tick: u64) -> String {
        let done = 100 * self.traced_to.unwrap_or(0) / tick.max(1);
        self.obstacle.clone().unwrap_or_else(|| format!("Replaying the run to find its descent: {done}%."))
    }

    pub(super) fn of(timeline: &Timeline, wants: &DescentWants, watches: &[Watch]) -> Self {
        let (run, tracing) = (timeline.run(), &timeline.tracing);
        let state = Descent { obstacle: tracing.obstacle.clone(), traced_to: tracing.progress(), ..Descent::default() };
        let Some(families) = run.families() else { return state };
        let furthest = timeline.latest().and_then(Run::families).unwrap_or(families);
        let alive = watches.iter().filter(|watch| watch.missed.is_none()).map(|watch| watch.critter.id);
        Descent {
            families: living(families),
            named: furthest.named().enumerate().map(|(n, (name, _))| (name.into(), furthest.species_of(n))).collect(),
            shares: Some(Shares::of(families)),
            ancestors: alive.map(|id| (id, families.founders_of(id).collect())).collect(),
            stories: wants.story.clone().and_then(|(id, bits)| stories(run, id, bits)).unwrap_or_default(),
            tree: wants.tree.and_then(|(species, bit)| tree(run, species, bit)),
            ..state
        }
    }
}

fn living(families: &Families) -> Vec<LivingFamily> {
    let mut shares = BTreeMap::new();
    for Founder { family, species, share, .. } in families.founders() {
        shares.entry(family).or_insert(LivingFamily { family, species, share: 0.0 }).share += share;
    }
    let mut living: Vec<_> = shares.into_values().collect();
    living.sort_by_key(|one| Reverse((one.share * 1e9).round() as u64));
    living
}

fn stories(run: &Run, id: u64, bits: Range<usize>) -> Option<Vec<(usize, Story)>> {
    let genealogy = run.genealogy(run.critter(id)?.species)?;
    bits.map(|bit| Some((bit, genealogy.story(id, bit)?))).collect()
}

fn tree(run: &Run, species: usize, bit: usize) -> Option<LivingTree> {
    let (tree, families) = (run.genealogy(species).filter(|one| bit < one.length())?.tree(bit), run.families()?);
    let family_of = |id| families.founders_of(id).find(|(bits, _)| bits.contains(&bit)).map(|(_, one)| one.family);
    let families = tree.nodes[..tree.leaves].iter().map(|leaf| family_of(leaf.critter)).collect::<Option<_>>()?;
    Some(LivingTree { tree, families })
}
