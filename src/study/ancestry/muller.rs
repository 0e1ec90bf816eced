//! The data of a Muller plot: the share of each line of descent over time, with each line nested in the one it came from.

use std::collections::HashMap;

use crate::sim::{Event, Family, Run};

/// A run is sampled at its start and at most this many times more.
const SAMPLES: u64 = 400;
/// A founder is drawn once it has this share at a sample. One of a named family counts towards that family.
const LEAST_FOUNDER_SHARE: f64 = 1.0 / 256.0;
/// The same for a mutant line with all its offshoots, which until then counts towards the line that it came from.
const LEAST_MUTANT_SHARE: f64 = 0.1;

/// What the lines are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinesOf {
    /// Each founder's share of all bits.
    Founders,
    /// The founders' variants of one bit, and their mutants.
    Bit(usize),
    /// The founders' genomes and their mutants, where no genome is a mix of two.
    Clones,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LineStart {
    /// Its number among the named ones.
    Family(usize),
    Founder(u64),
    Mutant {
        critter: u64,
        arose_at: u64,
    },
}

#[derive(Clone, Debug)]
pub struct Line {
    /// It comes earlier in the list.
    pub parent: Option<usize>,
    pub start: LineStart,
    /// What it has at [`LinesOf::Bit`].
    pub state: bool,
    /// At each sample, without its offshoots that are lines of their own. Later samples may be left out if they are 0.
    shares: Vec<f32>,
}

#[derive(Clone, Debug)]
pub struct Muller {
    pub subject: LinesOf,
    /// Of the samples.
    pub ticks: Vec<u64>,
    pub lines: Vec<Line>,
}

impl Line {
    pub fn own_share(&self, sample: usize) -> f64 {
        self.shares.get(sample).map_or(0.0, |&share| share.into())
    }
}

impl Muller {
    fn add_line(&mut self, parent: Option<usize>, start: LineStart, state: bool) -> usize {
        self.lines.push(Line { parent, start, state, shares: Vec::new() });
        self.lines.len() - 1
    }

    fn add_share(&mut self, line: usize, share: f64) {
        let shares = &mut self.lines[line].shares;
        shares.resize(self.ticks.len(), 0.0);
        shares[self.ticks.len() - 1] += share as f32;
    }

    /// The lower and upper edge of each line at a sample, with its offshoots in its middle.
    pub fn bands(&self, sample: usize) -> Vec<[f64; 2]> {
        let mut widths: Vec<f64> = self.lines.iter().map(|line| line.own_share(sample)).collect();
        for (number, line) in self.lines.iter().enumerate().rev() {
            line.parent.into_iter().for_each(|parent| widths[parent] += widths[number]);
        }
        // Where the next offshoot of each line starts, and the next line that has no parent.
        let (mut next_within, mut next) = (vec![0.0; self.lines.len()], 0.0);
        let band = |(number, line): (usize, &Line)| {
            let start = line.parent.map_or(&mut next, |parent| &mut next_within[parent]);
            let low = std::mem::replace(start, *start + widths[number]);
            next_within[number] = low + line.own_share(sample) / 2.0;
            [low, low + widths[number]]
        };
        self.lines.iter().enumerate().map(band).collect()
    }
}

/// Gathers a [`Muller`] from a replay.
pub struct MullerRecorder {
    species: usize,
    until: u64,
    founders: FounderLines,
    /// `None` once genomes have been mixed, unless one bit is followed.
    mutants: Option<MutantLines>,
}

impl MullerRecorder {
    /// Of one `bit`; or else of the clones, if no genome turns out to be a mix of two; or else of the founders.
    pub fn new(species: usize, bit: Option<usize>, until: u64) -> Self {
        let plot = |subject| Muller { subject, ticks: Vec::new(), lines: Vec::new() };
        let founders = FounderLines { plot: plot(LinesOf::Founders), lines: HashMap::new() };
        let mutants = MutantLines {
            plot: plot(bit.map_or(LinesOf::Clones, LinesOf::Bit)),
            lines: Vec::new(),
            living: HashMap::new(),
        };
        Self { species, until, founders, mutants: Some(mutants) }
    }

    pub fn observe(&mut self, run: &Run) {
        self.mutants.take_if(|mutants| mutants.follow(run, self.species).is_none());
        if run.tick().is_multiple_of(self.until.div_ceil(SAMPLES).max(1)) || run.tick() == self.until {
            self.founders.sample(run, self.species);
            self.mutants.iter_mut().for_each(|mutants| mutants.sample(run.tick()));
        }
    }

    pub fn finish(self) -> Muller {
        let has_mutants = |plot: &Muller| plot.lines.iter().any(|line| matches!(line.start, LineStart::Mutant { .. }));
        let mutants = self.mutants.map(|mutants| mutants.plot);
        mutants.filter(|plot| plot.subject != LinesOf::Clones || has_mutants(plot)).unwrap_or(self.founders.plot)
    }
}

struct FounderLines {
    plot: Muller,
    /// The line of each named family, and of each founder that has one.
    lines: HashMap<Family, usize>,
}

impl FounderLines {
    fn sample(&mut self, run: &Run, species: usize) {
        let Self { plot, lines } = self;
        plot.ticks.push(run.tick());
        let mut founders = run.families().map(|families| families.founders()).unwrap_or_default();
        founders.sort_by_key(|founder| (founder.family, founder.id));
        for founder in founders.into_iter().filter(|founder| founder.species == species) {
            let start = match founder.family {
                Family::Named(number) => LineStart::Family(number),
                Family::Founder(id) if founder.share >= LEAST_FOUNDER_SHARE => LineStart::Founder(id),
                Family::Founder(id) if lines.contains_key(&founder.family) => LineStart::Founder(id),
                Family::Founder(_) => continue,
            };
            let line = *lines.entry(founder.family).or_insert_with(|| plot.add_line(None, start, false));
            plot.add_share(line, founder.share);
        }
    }
}

struct MutantLines {
    plot: Muller,
    /// All that may yet be drawn, parents first.
    lines: Vec<LiveLine>,
    /// Each one's place in `lines`.
    living: HashMap<u64, usize>,
}

#[derive(Clone, Copy)]
struct LiveLine {
    parent: Option<usize>,
    start: LineStart,
    state: bool,
    /// Its place in the plot, once it has one.
    drawn: Option<usize>,
}

impl MutantLines {
    fn bit(&self) -> Option<usize> {
        if let LinesOf::Bit(bit) = self.plot.subject { Some(bit) } else { None }
    }

    fn start_line(&mut self, id: u64, parent: Option<usize>, start: LineStart, state: bool) {
        self.lines.push(LiveLine { parent, start, state, drawn: None });
        self.living.insert(id, self.lines.len() - 1);
    }

    fn add_founder(&mut self, run: &Run, species: usize, id: u64) {
        let story = self.bit().and_then(|bit| run.genealogy(species)?.story(id, bit));
        self.start_line(id, None, LineStart::Founder(id), story.is_some_and(|story| story.first == 1));
    }

    fn inherit(&mut self, id: u64, parent: u64, mut flipped: impl Iterator<Item = usize>, tick: u64) {
        let Some(&line) = self.living.get(&parent) else { return };
        match flipped.any(|bit| self.bit().is_none_or(|followed| bit == followed)) {
            true => self.start_line(
                id,
                Some(line),
                LineStart::Mutant { critter: id, arose_at: tick },
                !self.lines[line].state,
            ),
            false => _ = self.living.insert(id, line),
        }
    }

    /// `None` if clones are followed, and a genome is a mix of two.
    fn follow(&mut self, run: &Run, species: usize) -> Option<()> {
        if run.tick() == 0 {
            run.critters_of(species).for_each(|founder| self.add_founder(run, species, founder.id));
        }
        let length = run.genealogy(species)?.length();
        for event in run.events() {
            match event {
                Event::Birth { who, .. } | Event::GenomeEdit { who, .. } if who.species != species => {}
                Event::Birth { tick, who, parents, inheritance: Some(inheritance), .. } => {
                    let mut stretches = inheritance.stretches(length as u16);
                    let is_whole_subject = |bits: &std::ops::Range<u16>| match self.bit() {
                        Some(bit) => bits.contains(&(bit as u16)),
                        None => bits.len() == length,
                    };
                    let (parent, _) = stretches.find(|(_, bits)| is_whole_subject(bits))?;
                    self.inherit(who.id, parents[parent]?, inheritance.flipped(), *tick);
                }
                Event::Birth { who, .. } => self.add_founder(run, species, who.id),
                Event::GenomeEdit { tick, who, flipped } => {
                    self.inherit(who.id, who.id, flipped.iter().copied(), *tick)
                }
                _ => {}
            }
        }
        for event in run.events() {
            if let Event::Death { who, .. } = event {
                self.living.remove(&who.id);
            }
        }
        Some(())
    }

    /// Notes the shares, and forgets the lines that can no longer be drawn.
    fn sample(&mut self, tick: u64) {
        self.plot.ticks.push(tick);
        let (mut members, mut living_offshoots) = (vec![0u32; self.lines.len()], vec![0u32; self.lines.len()]);
        self.living.values().for_each(|&line| members[line] += 1);
        let mut totals = members.clone();
        for (number, line) in self.lines.iter().enumerate().rev() {
            if let Some(parent) = line.parent.filter(|_| totals[number] > 0) {
                totals[parent] += totals[number];
                living_offshoots[parent] += 1;
            }
        }
        let share = |count: u32| f64::from(count) / self.living.len() as f64;
        // By old place: the new place, and that in the plot, of the line itself or else of the nearest above it with one.
        let (mut places, mut kept) = (vec![(None, None); self.lines.len()], Vec::new());
        for (number, mut line) in self.lines.iter().copied().enumerate().filter(|&(number, _)| totals[number] > 0) {
            let (parent, drawn_in) = line.parent.map_or((None, None), |parent| places[parent]);
            let is_only_a_link = members[number] == 0 && living_offshoots[number] == 1 && line.parent.is_some();
            let least = if line.parent.is_some() { LEAST_MUTANT_SHARE } else { LEAST_FOUNDER_SHARE };
            if line.drawn.is_none() && !is_only_a_link && share(totals[number]) >= least {
                line.drawn = Some(self.plot.add_line(drawn_in, line.start, line.state));
            }
            let is_kept = line.drawn.is_some() || !is_only_a_link;
            places[number] = (if is_kept { Some(kept.len()) } else { parent }, line.drawn.or(drawn_in));
            kept.extend(is_kept.then_some(LiveLine { parent, ..line }));
            if let Some(drawn) = places[number].1.filter(|_| members[number] > 0) {
                self.plot.add_share(drawn, share(members[number]));
            }
        }
        self.living.values_mut().for_each(|line| *line = places[*line].0.expect("a line with members is kept"));
        self.lines = kept;
    }
}
