//! A genealogy for tskit: whole in a `.trees` file, and as the tables of text that `tskit.load_text` takes.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use super::kastore::Kastore;
use crate::sim::{Critter, Run, TreeSequence};

/// The names of the tables of text, which are those of `tskit.load_text`'s arguments.
pub const TEXT_TABLES: [&str; 6] = ["nodes", "edges", "sites", "mutations", "individuals", "populations"];
/// It lets tskit decode the metadata of individuals and populations.
const JSON_SCHEMA: &[u8] = br#"{"codec":"json"}"#;

/// The genealogy of one species, with what tskit wants to know round it.
pub struct TskitExport {
    tables: TreeSequence,
    /// One for each sample, in order.
    individuals: Vec<Critter>,
    /// The metadata of each: the regions, and then one more if any node lies in none.
    populations: Vec<String>,
    regions: usize,
    provenance: String,
}

impl TskitExport {
    /// The run must have kept the genealogy of this species.
    pub fn of(run: &Run, species: usize) -> Self {
        let (world, tables) = (run.world(), run.tree_sequence(species).expect("its genealogy is kept"));
        let regions = world.region_names().len();
        let is_any_outside = tables.nodes.iter().any(|node| node.region.is_none());
        let rest = is_any_outside.then_some(if regions == 0 { "world" } else { "outside the regions" });
        let mut names: Vec<String> = Vec::new();
        let describe = |region: &str| {
            // msprime wants a different identifier for each.
            let mut name: String = region.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            while name.starts_with(|letter: char| letter.is_ascii_digit()) || names.contains(&name) {
                name.insert(0, '_');
            }
            names.push(name.clone());
            json!({ "name": name, "description": region }).to_string()
        };
        let populations = world.region_names().chain(rest).map(describe).collect();
        let provenance = json!({
            "schema_version": "1.0.0",
            "software": { "name": "hexarium", "version": env!("CARGO_PKG_VERSION") },
            "parameters": {
                "command": "ancestry",
                "species": world.species()[species].name,
                "seed": run.origin().seed(),
                "tick": run.tick(),
                "state_hash": format!("{:016x}", run.state_hash()),
                "world": run.origin().to_toml(),
                "journal": run.journal(),
            },
            "environment": {},
        });
        let individuals = run.critters_of(species).collect();
        Self { tables, individuals, populations, regions, provenance: provenance.to_string() }
    }

    fn population(&self, region: Option<u8>) -> i32 {
        region.map_or(self.regions as i32, i32::from)
    }

    /// In the order of [`TEXT_TABLES`]. tskit passes over the columns `id` and `critter`. The nodes do not name their
    /// individuals, since they could then not be loaded without that table.
    pub fn text_tables(&self) -> [String; 6] {
        fn table<T>(header: &str, rows: &[T], row: impl Fn(usize, &T) -> String) -> String {
            let rows = rows.iter().enumerate().map(|(id, one)| row(id, one));
            std::iter::once(header.into()).chain(rows).map(|line: String| line.replace(' ', "\t") + "\n").collect()
        }
        let TreeSequence { nodes, samples, edges, ancestral_states, mutations } = &self.tables;
        [
            table("id is_sample time critter population", nodes, |id, node| {
                format!(
                    "{id} {} {} {} {}",
                    u8::from(id < *samples),
                    node.time,
                    node.critter,
                    self.population(node.region)
                )
            }),
            table("left right parent child", edges, |_, edge| {
                format!("{} {} {} {}", edge.left, edge.right, edge.parent, edge.child)
            }),
            table("position ancestral_state", ancestral_states, |bit, &state| format!("{bit} {}", u8::from(state))),
            table("site node derived_state parent time", mutations, |_, one| {
                let parent = one.parent.map_or(-1, i64::from);
                format!("{} {} {} {parent} {}", one.bit, one.node, u8::from(one.state), one.time)
            }),
            table("id flags location critter metadata", &self.individuals, |id, one| {
                format!("{id} 0 {},{} {} {}", one.at.x, one.at.y, one.id, BASE64_STANDARD.encode(metadata(one)))
            }),
            table("id metadata", &self.populations, |id, one| format!("{id} {}", BASE64_STANDARD.encode(one))),
        ]
    }

    /// The bytes of a `.trees` file, in version 12.7 of that format. The same run gives the same bytes.
    pub fn trees_file(&self) -> Vec<u8> {
        let mut store = Kastore::default();
        store.put("format/name", b"tskit.trees".map(|letter| letter as i8));
        store.put("format/version", [12u32, 7]);
        store.put("sequence_length", [self.tables.ancestral_states.len() as f64]);
        store.put("time_units", b"ticks".map(|letter| letter as i8));
        let digest = format!("{:032x}", xxh3_128(self.provenance.as_bytes()));
        let uuid = [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digest[part]).join("-");
        store.put("uuid", uuid.bytes().map(|letter| letter as i8));
        store.put_rows("provenances/record", [self.provenance.as_bytes()]);
        store.put_rows("provenances/timestamp", [b""]);
        self.put_critters(&mut store);
        self.put_edges(&mut store);
        self.put_mutations(&mut store);
        ["left", "right", "time"].iter().for_each(|name| store.put::<f64>(&format!("migrations/{name}"), []));
        ["node", "source", "dest"].iter().for_each(|name| store.put::<i32>(&format!("migrations/{name}"), []));
        store.into_bytes()
    }

    fn put_critters(&self, store: &mut Kastore) {
        let (nodes, individuals) = (&self.tables.nodes, &self.individuals);
        let is_sample = |node: usize| node < self.tables.samples;
        store.put("nodes/flags", (0..nodes.len()).map(|node| u32::from(is_sample(node))));
        store.put("nodes/time", nodes.iter().map(|node| node.time));
        store.put("nodes/population", nodes.iter().map(|node| self.population(node.region)));
        store.put("nodes/individual", (0..nodes.len()).map(|node| if is_sample(node) { node as i32 } else { -1 }));
        store.put_rows("nodes/metadata", nodes.iter().map(|node| json!({ "critter": node.critter }).to_string()));
        store.put("individuals/flags", individuals.iter().map(|_| 0u32));
        store.put_rows("individuals/location", individuals.iter().map(|one| [one.at.x, one.at.y].map(f64::from)));
        store.put_rows("individuals/metadata", individuals.iter().map(metadata));
        store.put_rows::<u8, _>("populations/metadata", &self.populations);
        for table in ["nodes", "individuals", "populations"] {
            store.put(&format!("{table}/metadata_schema"), JSON_SCHEMA.iter().copied());
        }
    }

    /// With the orders in which edges enter and leave the trees along the genome, without which tskit loads no trees.
    fn put_edges(&self, store: &mut Kastore) {
        let edges = &self.tables.edges;
        store.put("edges/left", edges.iter().map(|edge| f64::from(edge.left)));
        store.put("edges/right", edges.iter().map(|edge| f64::from(edge.right)));
        store.put("edges/parent", edges.iter().map(|edge| edge.parent as i32));
        store.put("edges/child", edges.iter().map(|edge| edge.child as i32));
        let mut order: Vec<i32> = (0..edges.len() as i32).collect();
        order.sort_unstable_by_key(|&edge| (edges[edge as usize].left, edge));
        store.put("indexes/edge_insertion_order", order.iter().copied());
        order.sort_unstable_by_key(|&edge| (edges[edge as usize].right, -edge));
        store.put("indexes/edge_removal_order", order);
    }

    fn put_mutations(&self, store: &mut Kastore) {
        let (states, mutations) = (&self.tables.ancestral_states, &self.tables.mutations);
        let digit = |state: bool| [b'0' + u8::from(state)];
        store.put("sites/position", (0..states.len()).map(|bit| bit as f64));
        store.put_rows("sites/ancestral_state", states.iter().copied().map(digit));
        store.put_rows("sites/metadata", states.iter().map(|_| b""));
        store.put("mutations/site", mutations.iter().map(|one| i32::from(one.bit)));
        store.put("mutations/node", mutations.iter().map(|one| one.node as i32));
        store.put("mutations/parent", mutations.iter().map(|one| one.parent.map_or(-1, |row| row as i32)));
        store.put("mutations/time", mutations.iter().map(|one| one.time));
        store.put_rows("mutations/derived_state", mutations.iter().map(|one| digit(one.state)));
        store.put_rows("mutations/metadata", mutations.iter().map(|_| b""));
    }
}

fn metadata(critter: &Critter) -> String {
    json!({ "id": critter.id, "born": critter.born }).to_string()
}
