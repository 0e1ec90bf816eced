//! What a key can hold, and reading that from TOML or from the command line.

use std::fmt;
use std::sync::Arc;

use toml::de::DeValue;

use crate::brain::BrainKind;
use crate::config::{EVOLVABLE, Specimen, excerpt, plain};
use crate::hex::{Area, Cell, MAX_SIDE};

/// Characters that a map gives to other things, or that would not survive in a TOML string.
pub(in crate::config) const RESERVED_SYMBOLS: &str = ".#*B23456\"'\\";

pub(in crate::config) const EATERS_REWARD: &str = "eat_reward";
const REWARD: ValueKind = ValueKind::whole(-1_000_000, 1_000_000);

/// A key's type and range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ValueKind {
    Whole {
        min: i64,
        max: i64,
    },
    Real {
        min: f64,
        max: f64,
    },
    Flag,
    Choice(&'static [&'static str]),
    /// One of these, or the key of a value that can evolve.
    ChoiceOrEvolvable(&'static [&'static str]),
    /// A choice among the registered brains.
    Brain,
    Text,
    Symbol,
    Names,
    Genomes,
    /// A whole number, or [`EATERS_REWARD`].
    Reward,
    Area,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Whole(i64),
    Real(f64),
    Flag(bool),
    Text(Arc<str>),
    Names(Arc<[Arc<str>]>),
    Genomes(Arc<[Specimen]>),
    Area(Option<Area>),
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// As one would type it after `--set KEY=`, or see it in a table: text without its quotes.
    pub fn bare(&self) -> String {
        self.text().map_or_else(|| self.to_string(), str::to_owned)
    }
}

/// As TOML.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(number) => write!(f, "{number}"),
            Self::Real(number) => write!(f, "{number:?}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Text(text) => toml::Value::from(&**text).fmt(f),
            Self::Names(names) => toml::Value::from(names.iter().map(|name| &**name).collect::<Vec<_>>()).fmt(f),
            Self::Area(Some(area)) => area.fmt(f),
            Self::Area(None) => write!(f, "[]"),
            Self::Genomes(genomes) if genomes.is_empty() => write!(f, "[]"),
            Self::Genomes(genomes) => {
                writeln!(f, "[")?;
                genomes
                    .iter()
                    .try_for_each(|genome| writeln!(f, "  {},", serde_json::Value::from(genome.to_string())))?;
                write!(f, "]")
            }
        }
    }
}

/// Whether text is meant as one genome, as pasted.
pub(in crate::config) fn is_bits(text: &str) -> bool {
    let text = text.split('#').next().unwrap_or_default();
    !text.is_empty() && text.chars().all(|digit| matches!(digit, '0' | '1') || digit.is_whitespace())
}

impl ValueKind {
    pub const fn whole(min: i64, max: i64) -> Self {
        Self::Whole { min, max }
    }

    /// The names to choose among, if it is a choice.
    pub fn choices(self) -> Vec<String> {
        match self {
            Self::Choice(names) => names.iter().map(|&name| name.into()).collect(),
            Self::ChoiceOrEvolvable(names) => {
                let keys = EVOLVABLE.iter().map(|value| value.key).filter(|key| !names.contains(key));
                names.iter().copied().chain(keys).map(String::from).collect()
            }
            Self::Brain => BrainKind::all().iter().map(|brain| brain.name().into()).collect(),
            _ => Vec::new(),
        }
    }

    /// What is allowed, in words.
    pub fn allowed(self) -> String {
        match self {
            Self::Whole { min, max: 0 } => format!("a whole number from {min} to 0 (a cost is zero or negative)"),
            Self::Whole { min, max } if max == 1 << 53 => format!("a whole number from {min} to 2^53"),
            Self::Whole { min, max } => format!("a whole number from {min} to {max}"),
            Self::Real { min, max } => format!("a number from {min} to {max}"),
            Self::Flag => "true or false".into(),
            Self::Choice(_) | Self::ChoiceOrEvolvable(_) | Self::Brain => {
                format!("\"{}\"", self.choices().join("\" or \""))
            }
            Self::Text => "text in quotes".into(),
            Self::Symbol => format!("one character, other than a space and {RESERVED_SYMBOLS}"),
            Self::Names => "a list of names, as in [\"a\", \"b\"]".into(),
            Self::Reward => format!("{}, or \"{EATERS_REWARD}\"", REWARD.allowed()),
            Self::Area => "[left, top, right, bottom], counted from 0 and all included".into(),
            Self::Genomes => "a list of genomes, or the name of a file of them".into(),
        }
    }

    /// An error says what was found, as `typed`, and what is allowed.
    pub(in crate::config) fn read(self, found: &DeValue, typed: &str) -> Result<Value, String> {
        let refused = || self.refuse(typed);
        match (self, found) {
            (Self::Whole { min, max }, _) => whole(found).filter(|n| (min..=max).contains(n)).map(Value::Whole),
            // Adding 0 turns -0 into 0.
            (Self::Real { min, max }, _) => {
                real(found).filter(|x| (min..=max).contains(x)).map(|x| Value::Real(x + 0.0))
            }
            (Self::Reward, DeValue::Integer(_) | DeValue::Float(_)) => REWARD.read(found, typed).ok(),
            (Self::Area, DeValue::Array(items)) if items.is_empty() => Some(Value::Area(None)),
            (Self::Area, _) => area(found).map(|area| Value::Area(Some(area))),
            (Self::Flag, DeValue::Boolean(flag)) => Some(Value::Flag(*flag)),
            (Self::Names, DeValue::Array(items)) => {
                items.iter().map(|item| item.get_ref().as_str().map(Arc::from)).collect::<Option<_>>().map(Value::Names)
            }
            (Self::Genomes, DeValue::Array(items)) => {
                let genome = |item: &DeValue| {
                    item.as_str().ok_or_else(refused)?.parse().map_err(|error| format!("is wrong: {error}"))
                };
                Some(Value::Genomes(items.iter().map(|item| genome(item.get_ref())).collect::<Result<_, _>>()?))
            }
            (Self::Names, DeValue::String(name)) => Some(Value::Names([Arc::from(&**name)].into())),
            (_, DeValue::String(text)) => self.read_text(text),
            _ => None,
        }
        .ok_or_else(refused)
    }

    fn read_text(self, text: &str) -> Option<Value> {
        let is_symbol =
            |symbol: char| !(symbol.is_whitespace() || symbol.is_control() || RESERVED_SYMBOLS.contains(symbol));
        match self {
            Self::Text => Some(Value::Text(text.into())),
            Self::Reward => (plain(text) == plain(EATERS_REWARD)).then(|| Value::Text(EATERS_REWARD.into())),
            Self::Symbol => {
                (text.chars().count() == 1 && text.chars().all(is_symbol)).then(|| Value::Text(text.into()))
            }
            _ => {
                self.choices().into_iter().find(|name| plain(name) == plain(text)).map(|name| Value::Text(name.into()))
            }
        }
    }

    /// Reads a value from the command line, where text needs no quotes.
    pub fn parse(self, typed: &str) -> Result<Value, String> {
        let typed = typed.trim();
        let lowered = typed.to_lowercase();
        let quoted = typed.starts_with(['"', '\'']) || typed.starts_with('[') && self != Self::Text;
        let toml = match self {
            Self::Flag => lowered,
            // TOML wants a digit before the point.
            Self::Real { .. } if typed.starts_with('.') => format!("0{typed}"),
            Self::Genomes if is_bits(typed) => Value::Names([typed.into()].into()).to_string(),
            Self::Whole { .. } | Self::Real { .. } | Self::Genomes => typed.into(),
            Self::Reward if !typed.starts_with(char::is_alphabetic) => typed.into(),
            Self::Area if !quoted => format!("[{typed}]"),
            _ if quoted => typed.into(),
            Self::Names => {
                return Ok(Value::Names(
                    typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(Arc::from).collect(),
                ));
            }
            _ => return self.read_text(typed).ok_or_else(|| self.refuse(typed)),
        };
        self.read(DeValue::parse(&toml).map_err(|_| self.refuse(typed))?.get_ref(), typed)
    }

    pub(in crate::config) fn refuse(self, typed: &str) -> String {
        let is_quoted =
            matches!(self, Self::Whole { .. } | Self::Real { .. } | Self::Flag) && typed.starts_with(['"', '\'']);
        let hint = match has_comma(typed) && self != Self::Area {
            true => COMMA_ADVICE,
            false if is_quoted => " Write it without quotes.",
            false => "",
        };
        let found = if typed.is_empty() { "empty".into() } else { excerpt(typed) };
        format!("is {found}, but must be {}.{hint}", self.allowed())
    }
}

const COMMA_ADVICE: &str = " Write a point, not a decimal comma (0.5), and nothing between thousands (1000).";

fn has_comma(typed: &str) -> bool {
    typed.contains(',') && typed.chars().all(|letter| letter.is_ascii_digit() || ",.+-\"".contains(letter))
}

/// A list of coordinates.
pub(in crate::config) fn coordinates(found: &DeValue) -> Option<Vec<u16>> {
    let coordinate = |item: &DeValue| u16::try_from(whole(item)?).ok().filter(|&n| n < MAX_SIDE);
    found.as_array()?.iter().map(|item| coordinate(item.get_ref())).collect()
}

pub(in crate::config) fn area(found: &DeValue) -> Option<Area> {
    let [left, top, right, bottom] = coordinates(found)?[..] else { return None };
    (left <= right && top <= bottom).then_some(Area { first: Cell::new(left, top), last: Cell::new(right, bottom) })
}

fn real(found: &DeValue) -> Option<f64> {
    match found {
        DeValue::Float(number) => number.as_str().parse().ok(),
        DeValue::Integer(_) => whole(found).map(|number| number as f64),
        _ => None,
    }
}

fn whole(found: &DeValue) -> Option<i64> {
    match found {
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok(),
        DeValue::Float(_) => real(found).filter(|number| number.fract() == 0.0).map(|number| number as i64),
        _ => None,
    }
}
