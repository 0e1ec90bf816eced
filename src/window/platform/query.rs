//! What a link's query asks for: `?world=evol1&seed=7`.

use crate::config::nearest;
use crate::error::{Error, Result};

const NAMES: [&str; 4] = ["world", "seed", "lesson", "transcript"];

#[derive(Debug, Default, PartialEq)]
pub struct Query {
    pub world: Option<String>,
    pub seed: Option<String>,
    pub lesson: Option<String>,
    pub transcript: Option<String>,
    /// A sentence on each name that means nothing here.
    pub warnings: Vec<String>,
}

impl Query {
    /// From its decoded names and values. Names may be in any case.
    pub fn read(pairs: &[(String, String)]) -> Result<Self> {
        let mut query = Self::default();
        for (given, value) in pairs {
            // A link that was copied out of HTML has `&amp;` for `&`.
            let name = given.trim().to_lowercase().replace("amp;", "");
            let slot = match name.as_str() {
                "world" => &mut query.world,
                "seed" => &mut query.seed,
                "lesson" => &mut query.lesson,
                "transcript" => &mut query.transcript,
                // Mail programs and social sites add such names to any link.
                _ if name.is_empty() || name.starts_with("utm_") || name.ends_with("clid") => continue,
                _ => {
                    let advice = match nearest(&name, NAMES) {
                        Some(known) => format!("Did you mean {known}?"),
                        None => "A link can name a world and a seed, or a lesson.".into(),
                    };
                    query
                        .warnings
                        .push(format!("This link's {given}={value} is not known, and was left out. {advice}"));
                    continue;
                }
            };
            if let Some(earlier) = slot.replace(value.trim().into()).filter(|earlier| earlier != value.trim()) {
                return Err(Error::input(format!("it gives {name} twice, as {earlier} and as {value}")));
            }
        }
        Ok(query)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(query: &str) -> Result<Query> {
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        Query::read(&pairs.map(|(name, value)| (name.into(), value.into())).collect::<Vec<_>>())
    }

    #[test]
    fn a_link_as_people_pass_it_on_means_the_same() {
        let clean = Query { world: Some("evol1".into()), seed: Some("7".into()), ..Default::default() };
        for query in
            ["World=evol1&Seed=7", "world=evol1&amp;seed=7", "world=evol1&seed=7 &seed=7&utm_source=a&fbclid=b"]
        {
            assert_eq!(read(query).unwrap(), clean, "{query}");
        }
    }

    #[test]
    fn what_cannot_be_followed_is_named() {
        let warnings = read("world=evol1&sead=7").unwrap().warnings;
        assert_eq!(warnings, ["This link's sead=7 is not known, and was left out. Did you mean seed?"]);
        assert_eq!(read("seed=1&Seed=2").unwrap_err().to_string(), "it gives seed twice, as 1 and as 2");
    }
}
