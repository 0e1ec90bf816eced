//! Trees in Newick, the text that phylogenetic tools read.

use std::fmt::Write;

use crate::sim::Tree;

/// One line for the tree under `root`. `children` are by node, and `ending` gives what follows a node's children: its
/// name and the length of its branch.
pub fn line(root: usize, children: &[Vec<usize>], ending: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    // Each open node, and how many of its children are written. A stack, since a tree can be as deep as it has leaves.
    let mut open = vec![(root, 0)];
    while let Some((node, written)) = open.pop() {
        match children[node].get(written) {
            Some(&child) => {
                text.push(if written == 0 { '(' } else { ',' });
                open.extend([(node, written + 1), (child, 0)]);
            }
            None => _ = write!(text, "{}{}", if written > 0 { ")" } else { "" }, ending(node)),
        }
    }
    text + ";\n"
}

/// A line for each founder that has heirs. The leaves are the living, named by their ids, and branches are as long as
/// their ticks.
pub fn of_living(tree: &Tree, now: u64) -> String {
    let children = tree.children();
    let tick_of = |node: usize| if node < tree.leaves { now } else { tree.nodes[node].born };
    let of_founder = |founder: usize| {
        // A tree starts where its lines meet, or else it is the one branch from the founder to its only heir.
        let root = match children[founder][..] {
            [only] if only >= tree.leaves => only,
            _ => founder,
        };
        line(root, &children, |node| match tree.nodes[node].parent.filter(|_| node != root) {
            Some(parent) if node < tree.leaves => format!("{}:{}", tree.nodes[node].critter, now - tick_of(parent)),
            Some(parent) => format!(":{}", tick_of(node) - tick_of(parent)),
            None => String::new(),
        })
    };
    tree.roots().map(of_founder).collect()
}
