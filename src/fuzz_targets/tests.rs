//! The fuzzer's samples, damaged in seeded ways.

use std::path::Path;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use crate::config::keys;

const NUMBERS: &str =
    "0 1 2 3 5 17 255 256 16385 65536 1000000 4294967295 9007199254740992 18446744073709551615 0.5 1e308 nan";
const WORDS: &[&str] =
    &["\n", "\"", "'", "[", "]", "=", ",", ".", "..", ":", "-", "(", ")", "é", "\0", "\\", " ", "true", "null"];

fn samples(folder: &str) -> Vec<Vec<u8>> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    files.sort();
    files.iter().map(|file| std::fs::read(file).unwrap()).collect()
}

fn damage(bytes: &mut Vec<u8>, samples: &[Vec<u8>], rng: &mut Pcg64Mcg) {
    let at = rng.random_range(0..=bytes.len());
    let next =
        |from: usize, wanted: fn(&u8) -> bool| from + bytes[from..].iter().take_while(|byte| !wanted(byte)).count();
    let number = *NUMBERS.split(' ').collect::<Vec<_>>().choose(rng).unwrap();
    let (digit, line) = (next(at, u8::is_ascii_digit), next(at, |&byte| byte == b'\n'));
    let (gone, new): (_, Vec<u8>) = match rng.random_range(0..9) {
        0..3 => (digit..next(digit, |byte| !byte.is_ascii_digit()), number.into()),
        3 => (at..at, (*WORDS.choose(rng).unwrap()).into()),
        4 => (at..bytes.len().min(at + rng.random_range(1..9)), Vec::new()),
        5 => (at..bytes.len().min(at + 1), vec![rng.random()]),
        6 => (line..line, format!("\n{} = {number}", keys().collect::<Vec<_>>().choose(rng).unwrap().name).into()),
        _ => {
            let lines: Vec<_> = samples.choose(rng).unwrap().split(|&byte| byte == b'\n').collect();
            (line..line, [b"\n", *lines.choose(rng).unwrap()].concat())
        }
    };
    bytes.splice(gone, new);
}

#[track_caller]
fn withstands(target: fn(&[u8]) -> bool, samples: &[Vec<u8>], cases: u64) {
    assert!(samples.iter().all(|sample| target(sample)), "a sample is refused");
    let accepted = (0..cases).into_par_iter().filter(|&case| {
        let rng = &mut Pcg64Mcg::seed_from_u64(case);
        let mut bytes = samples.choose(rng).unwrap().clone();
        (0..rng.random_range(1..3)).for_each(|_| damage(&mut bytes, samples, rng));
        std::panic::catch_unwind(|| target(&bytes)).unwrap_or_else(|_| panic!("case {case}:\n{}", super::text(&bytes)))
    });
    let accepted = accepted.count() as u64;
    assert!(accepted > cases / 100 && accepted < cases, "{accepted} of {cases} were accepted");
}

#[test]
fn world_files() {
    withstands(super::world, &[samples("worlds"), samples("tests/samples/world")].concat(), 3000);
}

#[test]
fn maps() {
    withstands(super::map, &samples("tests/samples/map"), 1000);
}

#[test]
fn settings() {
    withstands(super::set, &samples("tests/samples/set"), 600);
}

#[test]
fn varied_values() {
    withstands(super::vary, &samples("tests/samples/vary"), 400);
    withstands(super::design, &samples("tests/samples/design"), 600);
}

#[test]
fn genomes_and_programs() {
    withstands(super::genome, &samples("tests/samples/genome"), 1000);
    withstands(super::program, &samples("tests/samples/program"), 3000);
}

#[test]
fn saves_behind_their_checksums() {
    let body = |file: &Vec<u8>| file[if file[12] == 1 { 40 } else { 32 }..file.len() - 8].to_vec();
    withstands(super::save, &samples("tests/saves").iter().map(body).collect::<Vec<_>>(), 2500);
}

#[test]
fn links_before_and_behind_their_checksums() {
    let links = samples("tests/saves/links");
    let unpacked = links.iter().map(|link| crate::files::Link::read(&super::text(link)).unwrap().text.into_bytes());
    withstands(super::link, &unpacked.chain(links.clone()).collect::<Vec<_>>(), 500);
}
