//! Ghost programs: prefix expressions that give each way out of a cell a score. The lowest wins.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use wide::{CmpEq, CmpGt, CmpLt, f32x8};

/// Products and quotients stay within this, so that no score is ever infinite or NaN.
const LARGEST: f32 = 1e9;

/// What a ghost knows of a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sensor {
    /// Steps from there to the nearest runner.
    Runner,
    /// Steps from there to the nearest other ghost; 0 if it is alone.
    Ghost,
    /// 1 if the ghost has just come from there, else 0.
    Back,
    /// The ways out of that cell.
    Exits,
    /// The ghost's own number in its team, from 0.
    Index,
    /// How fresh the team's trail is there.
    Pheromone,
}

impl Sensor {
    /// Pheromone is last, so that it is easily left out.
    pub const ALL: [Self; 6] = [Self::Runner, Self::Ghost, Self::Back, Self::Exits, Self::Index, Self::Pheromone];
}

/// Each sensor's reading, for all the ways out of a cell at once.
pub(crate) type Readings = [[f32; 8]; Sensor::ALL.len()];

/// A function of the language. A value is true when it is above 0, and truth is 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    Greater,
    Equal,
    And,
    Or,
    Not,
    If,
}

impl Function {
    pub const ALL: [Self; 13] = {
        use Function::*;
        [Add, Subtract, Multiply, Divide, Min, Max, Less, Greater, Equal, And, Or, Not, If]
    };

    /// `stack` ends in the arguments, the first of them last.
    fn apply(self, stack: &[f32x8]) -> f32x8 {
        let argument = |n: usize| stack[stack.len() - 1 - n];
        let is_true = |n| argument(n).cmp_gt(f32x8::ZERO);
        let truth = |mask: f32x8| mask & f32x8::ONE;
        let bounded = |value: f32x8| value.fast_min(LARGEST.into()).fast_max((-LARGEST).into());
        match self {
            Self::Add => argument(0) + argument(1),
            Self::Subtract => argument(0) - argument(1),
            Self::Multiply => bounded(argument(0) * argument(1)),
            Self::Divide => bounded(argument(1).cmp_eq(f32x8::ZERO).blend(f32x8::ONE, argument(0) / argument(1))),
            Self::Min => argument(0).fast_min(argument(1)),
            Self::Max => argument(0).fast_max(argument(1)),
            Self::Less => truth(argument(0).cmp_lt(argument(1))),
            Self::Greater => truth(argument(0).cmp_gt(argument(1))),
            Self::Equal => truth(argument(0).cmp_eq(argument(1))),
            Self::And => truth(is_true(0) & is_true(1)),
            Self::Or => truth(is_true(0) | is_true(1)),
            Self::Not => f32x8::ONE - truth(is_true(0)),
            Self::If => is_true(0).blend(argument(1), argument(2)),
        }
    }
}

/// One word of a program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Word {
    Constant(i8),
    Sensor(Sensor),
    Function(Function),
}

impl Word {
    pub fn arity(self) -> usize {
        match self {
            Self::Constant(_) | Self::Sensor(_) => 0,
            Self::Function(Function::Not) => 1,
            Self::Function(Function::If) => 3,
            Self::Function(_) => 2,
        }
    }
}

/// One whole expression of bounded size, each function before its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Program(pub(super) Vec<Word>);

impl Program {
    /// Takes the shortest path to the nearest runner.
    pub fn greedy() -> Self {
        Self(vec![Word::Sensor(Sensor::Runner)])
    }

    /// Scores all ways alike, and so walks at random.
    pub fn indifferent() -> Self {
        Self(vec![Word::Constant(0)])
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The score of each way out. `stack` is scratch space, passed in to spare an allocation.
    pub(super) fn scores(&self, readings: &Readings, stack: &mut Vec<f32x8>) -> [f32; 8] {
        stack.clear();
        for &node in self.0.iter().rev() {
            let value = match node {
                Word::Constant(value) => f32::from(value).into(),
                Word::Sensor(sensor) => readings[sensor as usize].into(),
                Word::Function(function) => function.apply(stack),
            };
            stack.truncate(stack.len() - node.arity());
            stack.push(value);
        }
        stack[0].to_array()
    }

    fn random_subtree(&self, rng: &mut impl Rng) -> std::ops::Range<usize> {
        let start = rng.random_range(0..self.0.len() as u32) as usize;
        start..start + subtree_size(&self.0[start..])
    }
}

/// The size of the expression that `nodes` start with.
pub(super) fn subtree_size(nodes: &[Word]) -> usize {
    let (mut size, mut missing) = (0, 1);
    while missing > 0 {
        missing = missing + nodes[size].arity() - 1;
        size += 1;
    }
    size
}

/// The programs that a world allows, and the ways to make new ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Language {
    pub max_nodes: usize,
    pub pheromone: bool,
}

impl Language {
    pub fn random(&self, rng: &mut impl Rng) -> Program {
        loop {
            let mut nodes = Vec::new();
            self.grow(&mut nodes, rng.random_range(0..=3), rng);
            if nodes.len() <= self.max_nodes {
                return Program(nodes);
            }
        }
    }

    /// `program`, with a subtree of `donor` in the place of one of its own. It stays as it is if that
    /// would be too large.
    pub fn cross(&self, program: &Program, donor: &Program, rng: &mut impl Rng) -> Program {
        self.graft(program, &donor.0[donor.random_subtree(rng)], rng)
    }

    /// `program`, with new code in the place of a subtree, or as it is if that would be too large.
    pub fn mutate(&self, program: &Program, rng: &mut impl Rng) -> Program {
        self.graft(program, &self.random(rng).0, rng)
    }

    fn graft(&self, program: &Program, shoot: &[Word], rng: &mut impl Rng) -> Program {
        let cut = program.random_subtree(rng);
        let mut nodes = program.0.clone();
        if nodes.len() - cut.len() + shoot.len() <= self.max_nodes {
            nodes.splice(cut, shoot.iter().copied());
        }
        Program(nodes)
    }

    fn grow(&self, nodes: &mut Vec<Word>, depth: u32, rng: &mut impl Rng) {
        let sensors = &Sensor::ALL[..Sensor::ALL.len() - usize::from(!self.pheromone)];
        // Half the draws are among the two distances and plain arithmetic, from which most tactics start.
        let functions = if rng.random() { &Function::ALL[..4] } else { &Function::ALL[..] };
        let node = if depth > 0 {
            functions.choose(rng).copied().map(Word::Function)
        } else if rng.random_ratio(1, 5) {
            Some(Word::Constant(rng.random_range(0..10)))
        } else {
            let sensors = if rng.random() { &sensors[..2] } else { sensors };
            sensors.choose(rng).copied().map(Word::Sensor)
        }
        .expect("the lists are not empty");
        nodes.push(node);
        for _ in 0..node.arity() {
            self.grow(nodes, rng.random_range(0..depth), rng);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn score(program: &Program) -> f32 {
        program.scores(&[7.0, 3.0, 1.0, 4.0, 2.0, 0.0].map(|reading| [reading; 8]), &mut Vec::new())[0]
    }

    #[test]
    fn each_word_means_what_it_says() {
        for (text, value) in [
            ("(+ runner ghost)", 10.0),
            ("(- runner ghost)", 4.0),
            ("(* exits -2)", -8.0),
            ("(/ runner index)", 3.5),
            ("(/ runner pheromone)", 1.0),
            ("(min runner ghost)", 3.0),
            ("(max runner ghost)", 7.0),
            ("(< runner ghost)", 0.0),
            ("(> runner ghost)", 1.0),
            ("(= back 1)", 1.0),
            ("(and runner pheromone)", 0.0),
            ("(or runner pheromone)", 1.0),
            ("(not -3)", 1.0),
            ("(if back 5 6)", 5.0),
            ("(if (not back) 5 6)", 6.0),
        ] {
            assert_eq!(score(&text.parse().unwrap()), value, "{text}");
        }
    }

    #[test]
    fn no_score_overflows() {
        let huge = (0..40).fold("99".to_owned(), |text, _| format!("(* 99 {text})"));
        assert_eq!(score(&format!("(- {huge} {huge})").parse().unwrap()), 0.0);
    }

    #[test]
    fn bred_programs_stay_whole_small_and_within_their_language() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        for max_nodes in [1, 5, 40] {
            let language = Language { max_nodes, pheromone: false };
            let mut program = language.random(&mut rng);
            for _ in 0..2000 {
                program = language.cross(&program, &language.mutate(&program, &mut rng), &mut rng);
                assert!(program.size() <= max_nodes && score(&program).is_finite());
                assert!(!program.0.contains(&Word::Sensor(Sensor::Pheromone)));
                assert_eq!(program.to_string().parse().as_ref(), Ok(&program));
                assert_eq!(format!("{program:#}").parse().as_ref(), Ok(&program));
            }
        }
    }
}
