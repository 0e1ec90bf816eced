//! The words of `hexarium genome --mutants`.

use super::console;
use crate::brain::{ACTION_WORDS, TraitTable, Vocabulary};
use crate::study::mutants::{MutantEffect, MutantFindings};

/// How many of the most harmful, and of the most helpful, are listed.
const LISTED: usize = 5;

/// `genome` is the parent's.
pub(super) fn describe(
    method: &str,
    findings: &MutantFindings,
    genome: &TraitTable,
    vocabulary: &Vocabulary,
) -> String {
    let change = |bit: usize| {
        let (row, action) = genome.shape().trait_of(bit);
        let condition = vocabulary.condition(vocabulary.anatomy.stimuli()[row]);
        format!(
            "{} inclined to {} when {condition}",
            if genome.bit(bit) { "less" } else { "more" },
            ACTION_WORDS[action]
        )
    };
    let mut ranked: Vec<_> = findings.bits.iter().collect();
    ranked.sort_by(|a, b| b.gain.mean.abs().total_cmp(&a.gain.mean.abs()));
    let greatest = |effect| ranked.iter().filter(move |mutant| mutant.effect == effect).take(LISTED);
    let mut rows = vec![["bit", "gain in meals (95% interval)", "the mutant is"].map(String::from).to_vec()];
    for mutant in greatest(MutantEffect::Harmful).chain(greatest(MutantEffect::Helpful)) {
        rows.push(vec![mutant.bit.to_string(), format!("{:.4}", mutant.gain), change(mutant.bit)]);
    }
    let table = (rows.len() > 1).then(|| format!("\n\nThe greatest effects:\n{}", console::table(&rows, &[2])));
    format!(
        "{method} Their parent gets {:.4} meals per critter-tick.\n{}{}",
        findings.parent,
        findings.verdict(),
        table.unwrap_or_default()
    )
}
