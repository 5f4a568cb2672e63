//! The fuzz targets' checks, on their seeds with seeded damage.

use std::panic::catch_unwind;

use fastrand::Rng;

use crate::{analysis, dumps, evaluation, links, pastes, sharing, yaml};

/// Tries 30 damaged seeds, or as many as `MORPHSCOPE_MUTATIONS` says.
fn try_sample(seeds: &[String], check: fn(&[u8])) {
    let rounds = std::env::var("MORPHSCOPE_MUTATIONS").map_or(30, |count| count.parse().unwrap());
    let seeds: Vec<&[u8]> = seeds.iter().map(String::as_bytes).filter(|it| it.len() <= crate::LONGEST_SEED).collect();
    assert!(seeds.len() >= 10);
    let breaks = |round: &u64| {
        let bytes = damaged(&seeds, &mut Rng::with_seed(*round));
        let failed = catch_unwind(|| check(&bytes)).is_err();
        if failed {
            eprintln!("round {round}: {:?}", String::from_utf8_lossy(&bytes));
        }
        failed
    };
    assert_eq!((0..rounds).filter(breaks).collect::<Vec<u64>>(), [0; 0], "these rounds fail");
}

/// A seed that is cut off, lacks pieces, or has pieces of another or a wide character in it.
fn damaged(seeds: &[&[u8]], random: &mut Rng) -> Vec<u8> {
    let piece = |random: &mut Rng, length: usize| {
        let start = random.usize(..=length);
        start..length.min(start + random.usize(..40))
    };
    let mut bytes = random.choice(seeds).unwrap().to_vec();
    for _ in 0..random.usize(1..4) {
        let (place, other) = (piece(random, bytes.len()), random.choice(seeds).unwrap());
        match random.u8(..7) {
            0 => bytes.truncate(place.start),
            1 | 2 => drop(bytes.drain(place)),
            3 | 4 => drop(bytes.splice(place.start..place.start, "…".bytes())),
            _ => drop(bytes.splice(place, other[piece(random, other.len())].iter().copied())),
        }
    }
    bytes
}

#[test]
fn damaged_documents() {
    try_sample(&yaml::seeds(), yaml::check);
}

#[test]
fn damaged_dumps() {
    try_sample(&dumps::seeds(), dumps::check);
}

#[test]
fn damaged_links() {
    try_sample(&links::seeds(), links::check);
}

#[test]
fn damaged_pastes() {
    try_sample(&pastes::seeds(), pastes::check);
}

#[test]
fn damaged_configurations() {
    try_sample(&evaluation::seeds(), evaluation::check);
}

#[test]
fn damaged_scenarios() {
    try_sample(&analysis::seeds(), analysis::check);
}

#[test]
fn damaged_scenarios_passed_on() {
    try_sample(&sharing::seeds(), sharing::check);
}
