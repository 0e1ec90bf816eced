//! Following taxa through descent: a critter is born into its parent's, and a part that has separated becomes a new one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::happenings::{CrashWatch, Happening, MOST_REPEATS};
use super::names::{self, Novelty};
use super::profile::{FoodSource, Meals, Profile};
use super::separation::{Part, Traits, breeding_parts, gaps_apart, on_gap_scale, parts_between_gaps};
use crate::config::Thing;
use crate::hex::Cell;
use crate::sim::{Event, Inheritance, Run};

/// Taxa are surveyed at the multiples of this tick.
const SURVEY_EVERY: u64 = 100;
/// A part becomes a taxon when it has been separate at every survey for this many ticks.
const LASTS: u64 = 500;
/// A part counts from this many critters, and from a hundredth of its species.
const LEAST_PART: usize = 10;
/// A part that has lasted keeps the taxon's name if it is nearer than the rest, by so many gaps, to its first members.
const CLEARLY_NEARER: f64 = 0.5;
/// When a taxon has more of its past populations than this, every other one is dropped.
const MOST_SIZES: usize = 128;
/// Colours go round in this many hues, and in shades of them when the living wear all.
const HUES: usize = 10;

/// What is kept of a taxon, living or dead. Its id is its place among them, from 1.
#[derive(Clone)]
pub(super) struct TaxonRecord {
    pub name: String,
    pub colour: usize,
    pub parent: Option<usize>,
    pub species: usize,
    pub arose_at: u64,
    pub died_at: Option<u64>,
    pub population: u32,
    pub peak: u32,
    /// Ticks and its population then, evenly spaced.
    pub sizes: Vec<(u64, u32)>,
    pub meals: Meals,
    /// At the survey at which it was most numerous.
    pub prime: Profile,
    /// The mean of each value that evolves, when it arose.
    first_values: Vec<(&'static str, f64)>,
    /// The regions that it arose in or has settled, and has not left since.
    held: BTreeSet<usize>,
    /// Each region that it has settled, as often as that was news.
    settled: Vec<usize>,
}

/// A part of a taxon that was separate at the last survey, and has not lasted long enough yet.
#[derive(Clone)]
struct Candidate {
    since: u64,
    /// They are among its taxon's too.
    meals: Meals,
}

/// Where a critter belongs, by places in the follower's lists. Offspring inherit it.
#[derive(Clone, Copy)]
struct Membership {
    taxon: u32,
    candidate: Option<u32>,
}

/// A member of a taxon, as a survey finds it.
pub(super) struct Member {
    pub id: u64,
    pub at: Cell,
}

/// Its memory grows with the living and with the taxa, and not with the ticks.
#[derive(Clone, Default)]
pub struct TaxonFollower {
    pub(super) taxa: Vec<TaxonRecord>,
    /// With their ticks, in order.
    pub(super) happenings: Vec<(u64, Happening)>,
    /// By id. Nothing depends on the map's order.
    living: FxHashMap<u64, Membership>,
    candidates: Vec<Candidate>,
    species: Vec<SpeciesWatch>,
}

#[derive(Clone, Default)]
struct SpeciesWatch {
    /// The taxon that its founders join, while that lives.
    founders_taxon: Option<usize>,
    /// Whether a mating, and a birth with one parent, has been seen since the last survey.
    births_seen: [bool; 2],
    /// Whether it only split when it last bred.
    splits: bool,
    has_eaten_its_own: bool,
    crashes: CrashWatch,
}

impl TaxonFollower {
    /// Takes in a run that [records its events](Run::record_events). Call it once at each tick from 0, after that
    /// tick's edits.
    pub fn observe(&mut self, run: &Run) {
        let known = self.taxa.len();
        if run.tick() == 0 {
            self.species = vec![SpeciesWatch::default(); run.world().species().len()];
            run.critters().for_each(|founder| self.add_founder(run, founder.id, founder.species));
        } else {
            self.follow_events(run);
        }
        if self.taxa.len() > known {
            let members = self.members(run);
            (known..self.taxa.len()).for_each(|taxon| self.announce(run, taxon, &members[taxon]));
        }
        if run.tick().is_multiple_of(SURVEY_EVERY) {
            self.survey(run);
        }
    }

    /// The id and the colour of a living critter's taxon.
    pub fn taxon_of(&self, critter: u64) -> Option<(u32, usize)> {
        self.living.get(&critter).map(|one| (one.taxon + 1, self.taxa[one.taxon as usize].colour))
    }

    /// By taxon.
    pub(super) fn members(&self, run: &Run) -> Vec<Vec<Member>> {
        let mut members: Vec<Vec<Member>> = self.taxa.iter().map(|_| Vec::new()).collect();
        for critter in run.critters() {
            members[self.living[&critter.id].taxon as usize].push(Member { id: critter.id, at: critter.at });
        }
        members
    }

    fn follow_events(&mut self, run: &Run) {
        for event in run.events() {
            match *event {
                Event::Birth { who, parents: [None, _], .. } => self.add_founder(run, who.id, who.species),
                Event::Birth { who, parents: [Some(first), second], ref inheritance, .. } => {
                    self.species[who.species].births_seen[usize::from(second.is_none())] = true;
                    let takes_after_second =
                        |_: &u64| inheritance.as_ref().is_some_and(|bits| is_mostly_second(bits, run, who.species));
                    self.add(who.id, self.living[&second.filter(takes_after_second).unwrap_or(first)]);
                }
                Event::Meal { at, food, .. } if is_poison(run, food, at) => {}
                Event::Meal { who, food, prey, .. } => {
                    let eater = self.living[&who.id];
                    let food = prey.map_or(FoodSource::Plant(food), |prey| {
                        FoodSource::Taxon(self.living[&prey.id].taxon as usize)
                    });
                    self.taxa[eater.taxon as usize].meals.add(food, 1.0);
                    eater.candidate.into_iter().for_each(|part| self.candidates[part as usize].meals.add(food, 1.0));
                    if prey.is_some_and(|prey| prey.species == who.species)
                        && !std::mem::replace(&mut self.species[who.species].has_eaten_its_own, true)
                    {
                        self.happenings
                            .push((run.tick(), Happening::FirstKill { taxon: eater.taxon as usize, critter: who.id }));
                    }
                }
                _ => {}
            }
        }
        // Deaths come last, since a parent can die before its offspring are born.
        for event in run.events() {
            let Event::Death { who, .. } = event else { continue };
            let Some(taxon) = self.living.remove(&who.id).map(|dead| dead.taxon as usize) else { continue };
            self.taxa[taxon].population -= 1;
            if self.taxa[taxon].population == 0 {
                self.taxa[taxon].died_at = Some(run.tick());
                self.species[who.species].founders_taxon.take_if(|founders| *founders == taxon);
                self.happenings.push((run.tick(), Happening::DiedOut { taxon }));
            }
        }
        self.taxa.iter_mut().for_each(|taxon| taxon.peak = taxon.peak.max(taxon.population));
    }

    #[inline]
    fn add(&mut self, id: u64, membership: Membership) {
        self.living.insert(id, membership);
        self.taxa[membership.taxon as usize].population += 1;
    }

    fn add_founder(&mut self, run: &Run, id: u64, species: usize) {
        let taxon = self.species[species]
            .founders_taxon
            .unwrap_or_else(|| self.add_taxon(run, species, None, Novelty::default()));
        self.species[species].founders_taxon = Some(taxon);
        self.add(id, Membership { taxon: taxon as u32, candidate: None });
    }

    /// With nobody in it yet.
    fn add_taxon(&mut self, run: &Run, species: usize, parent: Option<usize>, novelty: Novelty) -> usize {
        let (place, parents_name) = (self.taxa.len(), parent.map(|parent| &*self.taxa[parent].name));
        let is_taken = |word: &str| {
            let has_it = |taxon: &TaxonRecord| {
                taxon.name.starts_with(word) || taxon.died_at.is_none() && taxon.name.ends_with(word)
            };
            self.taxa.iter().any(has_it)
        };
        let name = names::invent(run.origin().seed(), place as u32 + 1, parents_name, novelty, is_taken);
        let is_free = |colour: &usize| self.taxa.iter().all(|taxon| taxon.died_at.is_some() || taxon.colour != *colour);
        let colour =
            (0..).map(|nth| nth / HUES * HUES + (place + nth) % HUES).find(is_free).expect("numbers never run out");
        let (sizes, meals, prime, first_values, held, settled) = Default::default();
        let (arose_at, died_at, population, peak) = (run.tick(), None, 0, 0);
        self.taxa.push(TaxonRecord {
            name,
            colour,
            parent,
            species,
            arose_at,
            died_at,
            population,
            peak,
            sizes,
            meals,
            prime,
            first_values,
            held,
            settled,
        });
        place
    }

    /// Notes that a taxon has arisen, and what it is like.
    fn announce(&mut self, run: &Run, taxon: usize, members: &[Member]) {
        let record = &mut self.taxa[taxon];
        record.prime = Profile::of(run, members.iter().map(|member| member.at), record.meals.clone());
        record.first_values.clone_from(&record.prime.values);
        record.held = (0..record.prime.regions.len()).filter(|&region| record.prime.regions[region] > 0).collect();
        (record.peak, record.sizes) = (record.population, vec![(run.tick(), record.population)]);
        self.happenings.push((run.tick(), Happening::Arose { taxon, profile: record.prime.clone() }));
    }

    fn survey(&mut self, run: &Run) {
        for (species, watch) in self.species.iter_mut().enumerate() {
            let [has_mated, has_split] = std::mem::take(&mut watch.births_seen);
            watch.splits = !has_mated && (has_split || watch.splits);
            self.happenings.extend(watch.crashes.survey(run, species).map(|crash| (run.tick(), crash)));
        }
        let earlier = std::mem::take(&mut self.candidates);
        for (taxon, members) in self.members(run).into_iter().enumerate().filter(|(_, members)| !members.is_empty()) {
            let staying = self.divide(run, taxon, members, &earlier);
            self.take_stock(run, taxon, &staying);
        }
    }

    fn parts_of(&self, run: &Run, species: usize, members: &[Member]) -> Vec<Part> {
        let (values, splits) = (&run.world().species()[species], self.species[species].splits);
        let least = LEAST_PART.max(run.census().species[species].population as usize / 100);
        if !values.has_genome() || members.len() < 2 * least || !splits && values.mate_within >= 1.0 {
            return Vec::new();
        }
        let traits = |member: &Member| {
            let values =
                if splits { run.own_values_at(member.at).into_iter().map(on_gap_scale).collect() } else { Vec::new() };
            Some(Traits { genome: run.genome_at(member.at)?, values })
        };
        let traits: Vec<Traits> = members.iter().filter_map(traits).collect();
        if splits { parts_between_gaps(&traits, least) } else { breeding_parts(&traits, values, least) }
    }

    /// Finds a taxon's separate parts. One is its main part, and each other is a candidate. A part has lasted since the
    /// last survey if most of it descends from a candidate of then, one of `earlier`. When it has lasted long enough,
    /// either it or the main part becomes a new taxon. Returns the members that stay.
    fn divide(&mut self, run: &Run, taxon: usize, members: Vec<Member>, earlier: &[Candidate]) -> Vec<Member> {
        let mut parts = self.parts_of(run, self.taxa[taxon].species, &members);
        let was_in: Vec<Option<u32>> =
            members.iter().map(|one| self.living.get_mut(&one.id).and_then(|one| one.candidate.take())).collect();
        parts.sort_by_key(|part| Reverse(part.len()));
        let outside_candidates = |part: &Part| part.iter().filter(|&&one| was_in[one].is_none()).count();
        let Some(main) = (0..parts.len()).min_by_key(|&part| Reverse(outside_candidates(&parts[part]))) else {
            return members;
        };
        let members_of = |part: Part| part.into_iter().map(|one| Member { ..members[one] }).collect::<Vec<_>>();
        let mut main = (members_of(parts.remove(main)), self.taxa[taxon].meals.clone());
        let (mut continued, mut lasted) = (BTreeSet::new(), Vec::new());
        for part in parts {
            let mut counts = BTreeMap::new();
            part.iter().filter_map(|&one| was_in[one]).for_each(|candidate| *counts.entry(candidate).or_insert(0) += 1);
            let source = counts.into_iter().find(|&(source, count)| 2 * count > part.len() && continued.insert(source));
            let new = Candidate { since: run.tick(), meals: Meals::default() };
            let mut candidate = source.map_or(new, |(source, _)| earlier[source as usize].clone());
            main.1.subtract(&candidate.meals);
            if run.tick() - candidate.since >= LASTS {
                lasted.push((members_of(part), candidate.meals));
            } else {
                let membership = Membership { taxon: taxon as u32, candidate: Some(self.candidates.len() as u32) };
                self.living.extend(part.into_iter().map(|one| (members[one].id, membership)));
                candidate.meals.fade();
                self.candidates.push(candidate);
            }
        }
        for mut leaving in lasted {
            if self.change_in(run, taxon, &leaving.0) + CLEARLY_NEARER < self.change_in(run, taxon, &main.0) {
                std::mem::swap(&mut leaving, &mut main);
            }
            self.branch_off(run, taxon, &members, &leaving.0, leaving.1);
        }
        members.into_iter().filter(|one| self.living[&one.id].taxon as usize == taxon).collect()
    }

    /// How far the mean values of a part of a taxon are from those of its first members, in gaps.
    fn change_in(&self, run: &Run, taxon: usize, part: &[Member]) -> f64 {
        let now = Profile::of(run, part.iter().map(|one| one.at), Meals::default());
        gaps_apart(&self.taxa[taxon].first_values, &now.values)
    }

    /// Makes a taxon of a `part` of the `members` of `parent`.
    fn branch_off(&mut self, run: &Run, parent: usize, members: &[Member], part: &[Member], meals: Meals) {
        self.taxa[parent].meals.subtract(&meals);
        let leaving: BTreeSet<u64> = part.iter().map(|one| one.id).collect();
        let rest = members.iter().filter(|one| !leaving.contains(&one.id)).map(|one| one.at);
        let old = Profile::of(run, rest, self.taxa[parent].meals.clone());
        let new = Profile::of(run, part.iter().map(|one| one.at), meals.clone());
        let novelty = Novelty {
            hunts: new.hunts() == Some(true),
            has_other_food: new.hunts().zip(old.hunts()).is_some_and(|(new, old)| new != old),
            size_ratio: new.value("size").zip(old.value("size")).map(|(new, old)| new / old),
        };
        let taxon = self.add_taxon(run, self.taxa[parent].species, Some(parent), novelty);
        part.iter().for_each(|one| self.add(one.id, Membership { taxon: taxon as u32, candidate: None }));
        self.taxa[parent].population -= part.len() as u32;
        self.taxa[taxon].meals = meals;
        self.announce(run, taxon, part);
    }

    /// Notes a living taxon's population, and any region that it has settled.
    fn take_stock(&mut self, run: &Run, taxon: usize, members: &[Member]) {
        let record = &mut self.taxa[taxon];
        let profile = Profile::of(run, members.iter().map(|member| member.at), record.meals.clone());
        for (region, &critters) in profile.regions.iter().enumerate() {
            if critters == 0 {
                record.held.remove(&region);
            } else if critters as usize >= LEAST_PART
                && record.held.insert(region)
                && record.settled.iter().filter(|&&earlier| earlier == region).count() < MOST_REPEATS
            {
                record.settled.push(region);
                self.happenings.push((run.tick(), Happening::Settled { taxon, region, critters }));
            }
        }
        if profile.population >= record.prime.population || record.prime.meals.0.is_empty() {
            record.prime = profile;
        }
        record.meals.fade();
        let spacing = if let [.., (before, _), (last, _)] = record.sizes[..] { last - before } else { 1 };
        if record.sizes.last().is_none_or(|&(last, _)| run.tick() >= last + spacing) {
            record.sizes.push((run.tick(), record.population));
        }
        if record.sizes.len() > MOST_SIZES {
            record.sizes = record.sizes.iter().copied().step_by(2).collect();
        }
    }
}

fn is_poison(run: &Run, food: Thing, at: Cell) -> bool {
    let zone = run.region_at(at).map_or(0, |region| region + 1);
    food.food().and_then(|food| run.world().reward(food, zone)).is_some_and(|reward| reward < 0)
}

/// Whether an offspring has most of its bits from its second parent.
fn is_mostly_second(inheritance: &Inheritance, run: &Run, species: usize) -> bool {
    let from_second: usize = inheritance.from_second_parent().map(|bits| bits.len()).sum();
    2 * from_second > run.world().species()[species].genome_shape().bits()
}
