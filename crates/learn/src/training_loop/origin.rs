//! The program that a verification condition came from, by what its verifier wrote into the script.
//!
//! Origins decide the validation split and the folds. No search reads them.

use super::FOLD_COUNT;
use crate::Executor;
use plica_logic::{Stop, hash_combine};
use plica_portfolio::InputLanguage;
use plica_tptp::Source;
use rayon::prelude::*;
use std::path::PathBuf;

/// Why3 writes `;; File "PATH", line 3, characters 5-6` before the goal. Its commands spell one
/// `PATH` differently, so only the file name counts.
fn parse_why3_location(line: &str) -> Option<&str> {
    let (path, _) = line.strip_prefix(";; File \"")?.rsplit_once("\", line ")?;
    path.rsplit(['/', '\\']).next()
}

/// Verus writes `;; PATH.rs:20:1: 20:15 (#0)` before each query.
fn parse_verus_span(line: &str) -> Option<&str> {
    let (path, span) = line.strip_prefix(";; ")?.rsplit_once(".rs:")?;
    span.contains(" (#").then_some(path)
}

/// Boogie writes `:qid |Sortdfy.20:1|` for a quantifier of Dafny's `Sort.dfy`.
fn parse_dafny_qid(line: &str) -> Option<&str> {
    Some(line.strip_prefix(":qid |")?.split_once("dfy.")?.0)
}

/// The source file that `script` names last, since the goal follows the axioms.
fn find_origin(script: &str) -> Option<&str> {
    script.lines().rev().map(str::trim_start).find_map(|line| {
        parse_why3_location(line).or(parse_verus_span(line)).or(parse_dafny_qid(line))
    })
}

/// A hash of the origin of each of the executor's problems, where it is known.
pub(super) fn read_origins(executor: &Executor, stop: &Stop) -> Vec<Option<u64>> {
    let read_origin = |path: &PathBuf| {
        let is_script = InputLanguage::from_path(path) == InputLanguage::SmtLib && path.is_file();
        let source = (is_script && !stop.is_triggered()).then(|| Source::open(path))?.ok()?;
        Some(find_origin(&source.text)?.bytes().map(u64::from).fold(1, hash_combine))
    };
    executor.install(|| executor.problems().par_iter().map(read_origin).collect())
}

/// A permutation of the indices of `origins` that keeps each program in one fold, except for one
/// program at each boundary between folds. It is the identity if no origin is known.
///
/// A problem's fold is its index modulo `FOLD_COUNT`.
pub(super) fn arrange_folds(origins: &[Option<u64>]) -> Vec<usize> {
    let count = origins.len();
    let mut order = Vec::from_iter(0..count);
    if origins.iter().any(Option::is_some) {
        let mut sorted = order.clone();
        sorted.sort_by_key(|&index| origins[index].unwrap_or(hash_combine(2, index as u64)));
        let slots = (0..FOLD_COUNT).flat_map(|fold| (fold..count).step_by(FOLD_COUNT));
        slots.zip(sorted).for_each(|(slot, index)| order[slot] = index);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn origin_is_the_last_source_file_that_a_verifier_names() {
        for (script, expected) in [
            (";; Goal f\r\n;; File \"../a b.mlw\", line 3, characters 5-6\r\n", Some("a b.mlw")),
            (";; File \"C:\\src\\a.mlw\", line 3, characters 5-6\n(assert p)", Some("a.mlw")),
            (";; x/a.rs:2:1: 2:9 (#0)\n;; x/b.rs:20:1: 20:15 (#0)\n(push)", Some("x/b")),
            ("(! p\n :qid |b1dfy.12:3|\n)(! q\n :qid |DafnyPreludebpl.9:1|\n)", Some("b1")),
            (";; File system axioms, as in a.rs: none\n(assert p)", None),
        ] {
            assert_eq!(find_origin(script), expected, "{script}");
        }
    }

    #[test]
    fn folds_split_only_the_programs_at_their_boundaries() {
        assert_eq!(arrange_folds(&[None; 5]), [0, 1, 2, 3, 4]);
        for seed in 0..100 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let create_origin = |_| (rng.u8(..10) > 0).then(|| hash_combine(1, rng.u64(..12)));
            let origins: Vec<Option<u64>> = (0..seed + 1).map(create_origin).collect();
            let order = arrange_folds(&origins);
            assert!(BTreeSet::from_iter(order.iter().copied()).into_iter().eq(0..origins.len()));
            let pairs: BTreeSet<(u64, usize)> = (order.iter().enumerate())
                .filter_map(|(slot, &index)| Some((origins[index]?, slot % FOLD_COUNT)))
                .collect();
            let program_count = BTreeSet::from_iter(origins.iter().flatten()).len();
            assert!(pairs.len() < program_count + FOLD_COUNT, "seed {seed}");
        }
    }
}
