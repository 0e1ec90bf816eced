//! Ghost programs as text, such as `(- runner (min ghost 4))`.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use super::program::{Function, Program, Sensor, Word, subtree_size};
use crate::config::Breed;

/// With `{:#}`, a larger expression has a line for each argument.
const NODES_A_LINE: usize = 8;

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Constant(value) => return write!(f, "{value}"),
            Self::Sensor(Sensor::Runner) => "runner",
            Self::Sensor(Sensor::Ghost) => "ghost",
            Self::Sensor(Sensor::Back) => "back",
            Self::Sensor(Sensor::Exits) => "exits",
            Self::Sensor(Sensor::Index) => "index",
            Self::Sensor(Sensor::Pheromone) => "pheromone",
            Self::Function(Function::Add) => "+",
            Self::Function(Function::Subtract) => "-",
            Self::Function(Function::Multiply) => "*",
            Self::Function(Function::Divide) => "/",
            Self::Function(Function::Min) => "min",
            Self::Function(Function::Max) => "max",
            Self::Function(Function::Less) => "<",
            Self::Function(Function::Greater) => ">",
            Self::Function(Function::Equal) => "=",
            Self::Function(Function::And) => "and",
            Self::Function(Function::Or) => "or",
            Self::Function(Function::Not) => "not",
            Self::Function(Function::If) => "if",
        })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_expression(f, &self.0, 0)
    }
}

fn write_expression(f: &mut fmt::Formatter, nodes: &[Word], indent: usize) -> fmt::Result {
    let (head, mut rest) = (nodes[0], &nodes[1..]);
    if rest.is_empty() {
        return write!(f, "{head}");
    }
    let opening = format!("({head} ");
    f.write_str(&opening)?;
    let indent = indent + opening.len();
    loop {
        let (argument, after) = rest.split_at(subtree_size(rest));
        write_expression(f, argument, indent)?;
        rest = after;
        match rest {
            [] => return f.write_str(")"),
            _ if f.alternate() && nodes.len() > NODES_A_LINE => write!(f, "\n{:indent$}", "")?,
            _ => f.write_str(" ")?,
        }
    }
}

impl FromStr for Program {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let spaced = text.replace('(', " ( ").replace(')', " ) ");
        let mut words = spaced.split_whitespace().peekable();
        let mut nodes = Vec::new();
        read_expression(&mut words, &mut nodes)?;
        match words.next() {
            None => Ok(Self(nodes)),
            Some(word) => Err(format!("`{word:.20}` comes after the end of the program")),
        }
    }
}

/// Each call adds a node before it recurses, so the limit on nodes bounds the depth too.
fn read_expression<'a>(
    words: &mut Peekable<impl Iterator<Item = &'a str>>,
    nodes: &mut Vec<Word>,
) -> Result<(), String> {
    if nodes.len() == Breed::MAX_NODES {
        return Err(format!("a program has at most {} words and numbers", Breed::MAX_NODES));
    }
    let is_call = words.next_if_eq(&"(").is_some();
    let word = words.next().ok_or("the program ends too early")?;
    if !is_call {
        let constant = word.parse().map(Word::Constant);
        nodes.push(constant.or_else(|_| {
            named(word, &Sensor::ALL.map(Word::Sensor), "a whole number from -128 to 127, `(`, or a sensor")
        })?);
        return Ok(());
    }
    let function = named(word, &Function::ALL.map(Word::Function), "a function")?;
    nodes.push(function);
    let mut arguments = 0;
    while words.next_if_eq(&")").is_none() {
        read_expression(words, nodes)?;
        arguments += 1;
    }
    if arguments != function.arity() {
        return Err(format!("`{function}` takes {} arguments, not {arguments}", function.arity()));
    }
    Ok(())
}

fn named(word: &str, nodes: &[Word], kind: &str) -> Result<Word, String> {
    let names = nodes.iter().map(Word::to_string);
    match names.clone().position(|name| name.eq_ignore_ascii_case(word)) {
        Some(index) => Ok(nodes[index]),
        None => Err(format!("found `{word:.20}`; expected {kind}: {}", names.collect::<Vec<_>>().join(" "))),
    }
}

impl From<Program> for String {
    fn from(program: Program) -> Self {
        program.to_string()
    }
}

impl TryFrom<String> for Program {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn a_long_program_is_laid_out_with_arguments_below_each_other() {
        let program: Program = "(IF (< runner 3) runner (- runner (min ghost 4)))".parse().unwrap();
        assert_eq!(format!("{program:#}"), "(if (< runner 3)\n    runner\n    (- runner (min ghost 4)))");
    }

    #[test]
    fn wrong_text_is_explained() {
        let deep = "(not ".repeat(1_000_000);
        for (text, words) in [
            ("", "ends too early"),
            ("(+ runner", "ends too early"),
            ("(+ 1)", "`+` takes 2 arguments, not 1"),
            ("(runner)", "found `runner`; expected a function: + - *"),
            ("pacman", "or a sensor: runner ghost"),
            ("1000", "from -128 to 127"),
            ("runner )", "`)` comes after the end"),
            (&deep, "at most 200"),
        ] {
            let message = text.parse::<Program>().unwrap_err();
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn any_text_is_refused_or_gives_a_program_that_runs() {
        let words = ["(", ")", ")", "(+", "(if", "(not", "runner", "back", "3", "-", "é", "\0", "1e9"];
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let mut accepted = 0;
        for _ in 0..50_000 {
            let text: Vec<_> = (0..rng.random_range(2..9)).map(|_| *words.choose(&mut rng).unwrap()).collect();
            if let Ok(program) = text.join(" ").parse::<Program>() {
                assert!(program.scores(&Default::default(), &mut Vec::new())[0].is_finite());
                assert_eq!(program.to_string().parse(), Ok(program));
                accepted += 1;
            }
        }
        assert!(accepted > 10, "{accepted}");
    }
}
