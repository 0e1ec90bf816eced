//! Names for taxa. They come from the seed, can be pronounced, and show who is related.

use crate::brain::Luck;

const CONSONANTS: &[u8] = b"bdfglmnprstvz";
const VOWELS: &[u8] = b"aeiou";
/// Second words that say nothing about the taxon.
const EPITHETS: [&str; 16] = [
    "alata", "bella", "calma", "clara", "docta", "fida", "grata", "laeta", "lepida", "mira", "nota", "placida", "pura",
    "serena", "vaga", "viva",
];

/// How a new taxon differs from its parent.
#[derive(Clone, Copy, Default)]
pub struct Novelty {
    pub hunts: bool,
    /// Whether one of the two hunts and the other does not.
    pub has_other_food: bool,
    /// Its size over its parent's, where size evolves.
    pub size_ratio: Option<f64>,
}

/// A name such as "Velora minor", of words that are not `is_taken`, if it can be. The first has three syllables. It shares the first
/// two with its parent's, or only the first if it lives on other food. The second word tells of a clear novelty.
pub fn invent(seed: u64, id: u32, parent: Option<&str>, novelty: Novelty, is_taken: impl Fn(&str) -> bool) -> String {
    let luck = &mut Luck::new(seed ^ u64::from(id).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mut attempt = |nth: usize| {
        // A large family of names runs out of endings, and then shares less.
        let shared = (if novelty.has_other_food { 1 } else { 2usize }).saturating_sub(nth / 40);
        let mut word: Vec<u8> = parent.map_or(&[][..], |name| &name.as_bytes()[..2 * shared]).into();
        while word.len() < 6 + 2 * (nth / 400) {
            word.extend([CONSONANTS, VOWELS].map(|letters| letters[luck.index(letters.len())]));
        }
        word[0].make_ascii_uppercase();
        word.into_iter().map(char::from).collect::<String>()
    };
    let word = (0..).map(&mut attempt).find(|word| !is_taken(word)).expect("longer words never run out");
    let epithet = match novelty {
        Novelty { hunts: true, has_other_food: true, .. } => "rapax",
        Novelty { size_ratio: Some(1.5..), .. } => "major",
        Novelty { size_ratio: Some(..0.67), .. } => "minor",
        _ => {
            let free: Vec<_> = EPITHETS.into_iter().filter(|epithet| !is_taken(epithet)).collect();
            luck.choose(&free).unwrap_or(EPITHETS[id as usize % EPITHETS.len()])
        }
    };
    format!("{word} {epithet}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn daughters_sound_like_their_parent_and_no_first_word_comes_twice() {
        let mut names = vec![invent(7, 1, None, Novelty::default(), |_| false)];
        for id in 2..300 {
            let is_taken = |word: &str| names.iter().any(|name| name.starts_with(word));
            names.push(invent(7, id, Some(&names[0]), Novelty::default(), is_taken));
        }
        assert!(names[..30].iter().all(|name| name[..4] == names[0][..4]), "{names:?}");
        assert_eq!(names.iter().map(|name| &name[..6]).collect::<std::collections::BTreeSet<_>>().len(), names.len());
        assert_ne!(invent(8, 1, None, Novelty::default(), |_| false), names[0]);
    }
}
