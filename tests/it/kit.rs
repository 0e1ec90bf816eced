//! What the tests share: an empty folder in which to type commands.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;

use hexarium::{Run, World};
use rayon::prelude::*;
use serde_json::Value;

/// A file of the repository.
pub fn repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn world(name: &str, settings: &[&str]) -> World {
    World::built_in(name).unwrap().set(settings).unwrap()
}

/// A built-in world at tick 0, with the seed that it states.
pub fn own_seed(name: &str, settings: &[&str]) -> Run {
    Run::new(world(name, settings)).unwrap()
}

/// Each species' meals per critter-tick over some more ticks.
pub fn meal_rates(run: &mut Run, ticks: u64) -> Vec<f64> {
    let (before, after) = (run.advance(0).species, run.advance(ticks).species);
    after.iter().map(|(name, after)| (after.meals - before[name].meals) as f64 / after.critter_steps as f64).collect()
}

/// What `measure` makes of a fresh run of `world` with each seed.
pub fn over_seeds<T: Send>(world: &World, seeds: RangeInclusive<u64>, measure: impl Fn(Run) -> T + Sync) -> Vec<T> {
    let run = |seed| Run::new(world.set([format!("seed={seed}")]).unwrap()).unwrap();
    seeds.into_par_iter().map(|seed| measure(run(seed))).collect()
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

/// How a command ended, and what it printed.
#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ended {
    fn from(output: std::process::Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }
}

/// Sends a process a signal, such as `-INT`.
#[cfg(unix)]
pub fn signal(process: u32, signal: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill {signal} {process}")]).status().unwrap().success());
}

/// Waits for a process to bring something about, for a minute at most.
#[track_caller]
pub fn wait_until(happened: impl Fn() -> bool) {
    let pause = std::time::Duration::from_millis(10);
    assert!((0..6000).inspect(|_| std::thread::sleep(pause)).any(|_| happened()), "it never happened");
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The rows of a CSV file, each with its cells by column.
    pub fn table(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// `hexarium` with these arguments, quoted as for a shell, and with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexarium"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// A script for bash, which stops at its first failure and finds `hexarium` on its path.
    #[cfg(unix)]
    pub fn script(&self, script: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_hexarium")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("bash");
        shell.args(["-eo", "pipefail", "-c", script]).current_dir(self.0.path()).env("PATH", path);
        shell.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        shell
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ended {
        self.script(script).output().unwrap().into()
    }

    /// The standard error of a command that has to succeed.
    #[track_caller]
    pub fn warnings(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.err);
        outcome.err
    }

    pub fn run(&self, arguments: &str) -> Ended {
        self.command(arguments).output().unwrap().into()
    }

    /// The standard output of a command that has to succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.err);
        outcome.out
    }

    /// What a command prints when `--json` is added.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    /// The message of a command that has to be refused as wrong input.
    #[track_caller]
    pub fn refused(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!((outcome.status, &*outcome.out), (Some(2), ""), "{arguments}: {}", outcome.err);
        outcome.err
    }
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// By region: each food's share of the meals over some more ticks.
pub fn diets(run: &mut Run, ticks: u64) -> BTreeMap<String, BTreeMap<String, f64>> {
    let (before, after) = (run.advance(0).regions, run.advance(ticks).regions);
    let diet = |region: &String| {
        let meals = || after[region].meals.iter().map(|(food, meals)| (food, meals - before[region].meals[food]));
        let all = meals().map(|(_, meals)| meals).sum::<u64>().max(1);
        meals().map(|(food, meals)| (food.clone(), meals as f64 / all as f64)).collect()
    };
    after.keys().map(|region| (region.clone(), diet(region))).collect()
}

/// The genotypes of a gene among those who have it, in a region or everywhere.
pub fn genotypes(run: &Run, gene: &str, region: Option<&str>) -> Vec<String> {
    let region = region.map(|name| run.world().region_names().position(|known| known == name).unwrap());
    let there = run.critters().filter(|critter| region.is_none() || run.region_at(critter.at) == region);
    there.filter_map(|critter| run.genes_at(critter.at).remove(gene)).collect()
}

/// An allele's share of the copies in some genotypes.
pub fn allele_share(genotypes: &[String], allele: &str) -> f64 {
    mean(genotypes.iter().flat_map(|genotype| genotype.split('/')).map(|copy| f64::from(copy == allele)))
}

/// The mean of a figure, taken after each of some stretches of so many ticks.
pub fn sampled(run: &mut Run, times: usize, ticks: u64, figure: impl Fn(&Run) -> f64) -> f64 {
    mean((0..times).map(|_| {
        (0..ticks).for_each(|_| run.step());
        figure(run)
    }))
}
