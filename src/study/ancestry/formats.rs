//! A genealogy as text for other tools: a tree in Newick, and tskit's tables.

use std::io::{self, Write};

use crate::sim::{Tree, TreeSequence};

/// The leaves are the living, named by their ids, and branches are as long as their ticks. Where the living descend
/// from several founders, those trees are joined at tick 0.
pub fn write_newick(out: &mut dyn Write, tree: &Tree, now: u64) -> io::Result<()> {
    enum Step {
        /// A node, and the tick at which its branch starts.
        Open(usize, u64),
        Text(String),
    }
    let children = tree.children();
    let tick_of = |node: usize| if node < tree.leaves { now } else { tree.nodes[node].born };
    // Newick tools do not expect a node with one child, which a founder can be.
    let top = |root: usize| if let [only] = children[root][..] { only } else { root };
    let tops: Vec<usize> = tree.roots().map(top).collect();
    let list = |steps: &mut Vec<Step>, nodes: &[usize], from: u64, ending: String| {
        steps.push(Step::Text(format!("){ending}")));
        for (nth, &node) in nodes.iter().enumerate().rev() {
            steps.extend([Step::Open(node, from), Step::Text(if nth == 0 { "(" } else { "," }.into())]);
        }
    };
    // A stack, since a tree can be as deep as it has leaves.
    let mut steps = vec![Step::Text(";\n".into())];
    match tops[..] {
        [] => {}
        [only] if only >= tree.leaves => list(&mut steps, &children[only], tick_of(only), String::new()),
        _ => list(&mut steps, &tops, 0, String::new()),
    }
    while let Some(step) = steps.pop() {
        match step {
            Step::Text(text) => out.write_all(text.as_bytes())?,
            Step::Open(leaf, from) if leaf < tree.leaves => write!(out, "{}:{}", tree.nodes[leaf].critter, now - from)?,
            Step::Open(node, from) => {
                list(&mut steps, &children[node], tick_of(node), format!(":{}", tick_of(node) - from))
            }
        }
    }
    Ok(())
}

pub type WriteTable = fn(&mut dyn Write, &TreeSequence) -> io::Result<()>;

/// The tables that `tskit.load_text` takes, by the names of its arguments.
pub const TSKIT_TABLES: [(&str, WriteTable); 4] =
    [("nodes", write_nodes), ("edges", write_edges), ("sites", write_sites), ("mutations", write_mutations)];

/// tskit passes over the last column.
fn write_nodes(out: &mut dyn Write, tables: &TreeSequence) -> io::Result<()> {
    writeln!(out, "id\tis_sample\ttime\tcritter")?;
    let mut nodes = tables.nodes.iter().enumerate();
    nodes.try_for_each(|(id, node)| {
        writeln!(out, "{id}\t{}\t{}\t{}", u8::from(id < tables.samples), node.time, node.critter)
    })
}

fn write_edges(out: &mut dyn Write, tables: &TreeSequence) -> io::Result<()> {
    writeln!(out, "left\tright\tparent\tchild")?;
    tables
        .edges
        .iter()
        .try_for_each(|edge| writeln!(out, "{}\t{}\t{}\t{}", edge.left, edge.right, edge.parent, edge.child))
}

fn write_sites(out: &mut dyn Write, tables: &TreeSequence) -> io::Result<()> {
    writeln!(out, "position\tancestral_state")?;
    tables.ancestral_states.iter().enumerate().try_for_each(|(bit, &state)| writeln!(out, "{bit}\t{}", u8::from(state)))
}

fn write_mutations(out: &mut dyn Write, tables: &TreeSequence) -> io::Result<()> {
    writeln!(out, "site\tnode\tderived_state\tparent")?;
    tables.mutations.iter().try_for_each(|one| {
        writeln!(out, "{}\t{}\t{}\t{}", one.bit, one.node, u8::from(one.state), one.parent.map_or(-1, i64::from))
    })
}
