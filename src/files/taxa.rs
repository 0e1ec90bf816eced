//! The taxa of a run for other tools: their tree in Newick, and a table in the ALife Data Standard.

use std::io::{self, Write};

use super::run_csv::text_cell;
use crate::measure::taxa::{Chronicle, Taxon};
use crate::study::ancestry::newick;

const COLUMNS: [&str; 9] =
    ["id", "ancestor_list", "origin_time", "destruction_time", "name", "species", "population", "peak", "description"];

/// A line for each taxon of founders. Every taxon is a leaf, at its death or now, and lengths are in ticks.
pub fn newick(chronicle: &Chronicle) -> String {
    // Each taxon has two nodes: its leaf, and after all the leaves, the fork at which it left its parent.
    let (taxa, count) = (&chronicle.taxa, chronicle.taxa.len());
    let tick_of = |node: usize| match taxa.get(node) {
        Some(leaf) => leaf.died_at.unwrap_or(chronicle.tick),
        None => taxa[node - count].arose_at,
    };
    // By taxon: its earliest node so far. Going back in time, each daughter puts her fork above it.
    let mut tops: Vec<usize> = (0..count).collect();
    let (mut children, mut starts) = (vec![Vec::new(); 2 * count], vec![0; 2 * count]);
    for (place, taxon) in taxa.iter().enumerate().rev() {
        children[count + place].push(tops[place]);
        if let Some(parent) = taxon.parent.map(|id| id as usize - 1) {
            children[count + place].insert(0, std::mem::replace(&mut tops[parent], count + place));
        }
        children[count + place].iter().for_each(|&child| starts[child] = taxon.arose_at);
    }
    let tree = |root: usize| {
        newick::line(root, &children, |node| match taxa.get(node) {
            Some(leaf) => format!("'{}':{}", leaf.name.replace('\'', "''"), tick_of(node) - starts[node]),
            None if node == root => String::new(),
            None => format!(":{}", tick_of(node) - starts[node]),
        })
    };
    (0..count).filter(|&place| taxa[place].parent.is_none()).map(|place| tree(count + place)).collect()
}

pub fn write_table(out: &mut dyn Write, chronicle: &Chronicle) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(COLUMNS)?;
    for Taxon { id, parent, arose_at, died_at, name, species, population, peak, description, .. } in &chronicle.taxa {
        let ancestors = parent.map_or("[none]".into(), |parent| format!("[{parent}]"));
        table.serialize((
            id,
            ancestors,
            arose_at,
            died_at,
            text_cell(name),
            text_cell(species),
            population,
            peak,
            description,
        ))?;
    }
    table.flush()
}
