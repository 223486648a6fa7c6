//! Polymorphic and higher-order problems: reading, lowering and checking.

mod input;
mod proofs;
mod random;

use plica::{Outcome, Problem, Prover, ReadError, Reader, Source};

fn read_problem(text: &str) -> Result<Problem, ReadError> {
    Ok(Reader::default().read(Source::from_text("test", text))?.finish())
}

/// Runs `strategy`, or the standard schedule if it is empty.
fn prove_problem(problem: &Problem, strategy: &str, effort: u64) -> Outcome {
    let strategy = (!strategy.is_empty()).then(|| strategy.parse().unwrap());
    Prover { effort: Some(effort), strategy, ..Prover::new(None) }.prove(problem.clone())
}
