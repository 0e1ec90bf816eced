use std::collections::BTreeMap;

use rayon::prelude::*;

use super::*;
use crate::config::{Edit, Thing, World};
use crate::sim::{Event, Run};

/// Two kinds whose genomes differ in half their bits, in a world of `keys`.
fn two_kinds(keys: &str) -> Run {
    let (one, other) = ("0".repeat(336), "01".repeat(168));
    let world = format!(
        "world = {{ width = 14, height = 14 }}\n[critters]\ncount = 40\ngenomes = ['{one}', '{other}']\n{keys}"
    );
    Run::new(world.parse::<World>().unwrap()).unwrap()
}

const STERILE: &str = "mate_within = 0.1\nmating_refractory = 100000";

fn chronicle_after(run: &mut Run, ticks: u64) -> Chronicle {
    run.advance(ticks);
    Chronicle::of(run, &()).unwrap()
}

#[test]
fn a_part_that_cannot_breed_with_the_rest_is_named_once_it_has_lasted_and_dies_with_its_last_member() {
    let mut run = two_kinds(STERILE);
    assert_eq!(chronicle_after(&mut run, 499).taxa.len(), 1);
    let named = chronicle_after(&mut run, 1);
    let [old, new] = &named.taxa[..] else { panic!("{named:?}") };
    assert_eq!((old.population, new.population, new.parent, new.arose_at, old.peak), (20, 20, Some(1), 500, 40));
    assert_eq!(old.name[..4], new.name[..4]);
    let members: Vec<_> = new.members.iter().map(|&id| run.critter(id).unwrap()).collect();
    assert!(members.iter().all(|one| one.genome == members[0].genome));
    assert_eq!(named.taxon_named(&new.name[..6].to_uppercase()).unwrap().id, 2);
    assert!(named.taxon_named(&new.name[..4]).unwrap_err().to_string().contains("several"));

    run.advance(23);
    let cells = new.members.iter().map(|&id| run.critter(id).unwrap().at).collect();
    run.edit(Edit::Paint { cells, brush: Thing::Empty }).unwrap();
    let later = chronicle_after(&mut run, 10);
    assert_eq!((later.taxa[1].died_at, later.taxa[1].population), (Some(523), 0));
    let news: Vec<_> = later.news.iter().map(|item| (item.tick, item.kind, item.taxon)).collect();
    assert_eq!(
        news,
        [(0, "arose", Some(1)), (500, "arose", Some(2)), (523, "change", None), (523, "died_out", Some(2))]
    );

    assert_eq!(chronicle_after(&mut two_kinds("mate_within = 0.5\nmating_refractory = 100000"), 600).taxa.len(), 1);
}

#[test]
fn among_splitters_a_new_taxon_descends_from_its_parent_and_the_counts_are_the_runs() {
    let small = ["width=30", "height=30", "plants.count=360", "species.fish.count=200", "species.shark.count=10"];
    let mut run = Run::new(World::built_in("reef").unwrap().set(small).unwrap()).unwrap();
    run.record_events(true);
    // By critter: the taxon that it, or else its parent, was last seen in.
    let (mut follower, mut before) = (TaxonFollower::default(), BTreeMap::new());
    while run.tick() <= 1200 {
        follower.observe(&run);
        for event in run.events() {
            if let Event::Birth { who, parents: [Some(parent), None], .. } = event {
                before.insert(who.id, before[parent]);
            }
        }
        for id in run.critters().map(|critter| critter.id) {
            let now = follower.taxon_of(id).unwrap().0;
            if let Some(earlier) = before.insert(id, now).filter(|&earlier| earlier != now) {
                let taxon = &follower.taxa[now as usize - 1];
                assert_eq!((taxon.parent, taxon.arose_at), (Some(earlier as usize - 1), run.tick()));
            }
        }
        assert_eq!(follower.taxa.iter().map(|taxon| taxon.population).sum::<u32>(), run.census().total().population);
        run.step();
    }
    assert!(follower.taxa.iter().any(|taxon| taxon.parent.is_some()));
}

#[test]
fn the_name_stays_with_the_part_that_is_as_the_taxon_began_even_if_that_is_the_smaller() {
    let family = |name: &str, count: u32, diet: f64| {
        format!("[[family]]\nname = '{name}'\ncount = {count}\ngenomes = ['{} # diet = {diet}']\n", "0".repeat(336))
    };
    let world = "world = { width = 20, height = 20 }\nplants.count = 0\n[critters]\ncount = 75\npopulation = 'open'\n\
        evolves = ['diet']\nstep_rate = 0.0\nmutation_rate = 0.0\nmate_cost = -1000\nmove_cost = 0\nturn_cost = 0\n\
        rest_cost = 0\nbump_cost = 0\nsplit_at = 100\n";
    let world = format!("{world}{}{}", family("grazers", 60, 0.0), family("hunters", 15, 1.0));
    let mut run = Run::new(world.parse::<World>().unwrap()).unwrap();
    // Most grazers go before the first search that sees splitting, so the hunters are the main part.
    run.advance(50);
    let grazers = run.critters().map(|critter| critter.at).filter(|&at| run.own_values_at(at)[0].1 == 0.0);
    let cells = grazers.skip(12).collect();
    run.edit(Edit::Paint { cells, brush: Thing::Empty }).unwrap();
    let chronicle = chronicle_after(&mut run, 550);
    let taxa: Vec<_> = chronicle.taxa.iter().map(|taxon| (taxon.population, taxon.values["diet"])).collect();
    assert_eq!(taxa, [(12, 0.0), (30, 1.0)]);
    assert!(chronicle.taxa[1].name.ends_with("rapax"), "{chronicle:?}");
}

/// How many taxa the wilds have named by tick 20,000, and the share of the living whose taxon agrees, nine in ten, on
/// being hunters or grazers. Last comes the number of the surveys at which most of the founders' taxon were hunters.
fn names_and_agreement_in_the_wilds(seed: u64) -> (usize, f64, usize) {
    let (mut run, mut follower) =
        (Run::new(World::built_in("wilds").unwrap().with_seed(seed)).unwrap(), TaxonFollower::default());
    run.record_events(true);
    follower.observe(&run);
    let hunters_among = |members: &[follower::Member], run: &Run| {
        let hunts = |at| run.own_values_at(at).iter().any(|&(key, value)| key == "diet" && value > 0.5);
        members.iter().filter(|member| hunts(member.at)).count()
    };
    let mut misnamed = 0;
    for _ in 0..200 {
        for _ in 0..100 {
            run.step();
            follower.observe(&run);
        }
        let founders = &follower.members(&run)[0];
        misnamed += usize::from(2 * hunters_among(founders, &run) > founders.len());
    }
    let members = follower.members(&run);
    let agreeing = members.iter().filter(|members| {
        let hunters = hunters_among(members, &run);
        10 * hunters.min(members.len() - hunters) <= members.len()
    });
    let share = agreeing.map(Vec::len).sum::<usize>() as f64 / f64::from(run.census().total().population.max(1));
    (members.len(), share, misnamed)
}

#[test]
#[ignore = "run by .ci/worlds"]
fn in_the_wilds_taxa_tell_hunters_from_grazers_and_names_last() {
    let mut found: Vec<_> = (1..=20).into_par_iter().map(names_and_agreement_in_the_wilds).collect();
    found.sort_by_key(|&(names, ..)| names);
    println!("{found:.2?}");
    assert!(found[9].0 >= 5 && found[10].0 <= 100, "{found:?}");
    assert!(found.iter().map(|&(_, share, _)| share).sum::<f64>() / 20.0 >= 0.9, "{found:?}");
    assert!(found.iter().all(|&(.., misnamed)| misnamed <= 10), "{found:?}");
}
