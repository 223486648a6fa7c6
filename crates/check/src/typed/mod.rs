//! Checking refutations and models of problems with theories, in exact arithmetic.

mod congruence;
mod connectives;
mod evaluate;
mod farkas;
mod steps;
mod values;

use crate::{CheckError, CheckedProof};
pub use evaluate::{check_model, evaluate_in_model};
use plica_logic::typed::{Expr, Problem};
use plica_tptp::{Source, parse_typed_proof};
pub(crate) use steps::{StepResult, require};

/// Whether a text is in the instantiation engine's format, which can also prove a first-order problem.
pub fn has_typed_leaves(text: &str) -> bool {
    text.contains("), [statement(")
}

/// Checks that a text is a refutation of a problem with theories.
pub fn check_typed(problem: &Problem, proof: Source) -> Result<CheckedProof, CheckError> {
    if problem.needs_lowering {
        return crate::lowered::check_lowered(problem, proof);
    }
    let text = proof.text.clone();
    let parsed = parse_typed_proof(problem, proof).map_err(CheckError::from_parse_error)?;
    let (proof, find_name) = parsed.into_parts();
    if !proof.steps.last().is_some_and(|last| last.clause.is_empty()) {
        return Err(CheckError::NoRefutation);
    }
    let step_count = proof.steps.len();
    match steps::verify_steps(problem, proof) {
        Ok(statements) => Ok(CheckedProof { text, step_count, statements }),
        Err((index, reason)) => {
            Err(CheckError::Invalid { step: find_name(index), reason: reason.to_owned() })
        }
    }
}

/// An atom with the truth value that a step assumes for it.
type Hypothesis = (Expr, bool);

/// A table by expression that is emptied in constant time.
struct ScratchTable<T> {
    entries: Vec<(u64, T)>,
    epoch: u64,
}

impl<T> Default for ScratchTable<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), epoch: 1 }
    }
}

impl<T: Copy> ScratchTable<T> {
    fn clear(&mut self) {
        self.epoch += 1;
    }

    #[inline]
    fn get(&self, expr: Expr) -> Option<T> {
        self.entries
            .get(expr.index())
            .filter(|(epoch, _)| *epoch == self.epoch)
            .map(|&(_, value)| value)
    }

    #[inline]
    fn insert(&mut self, expr: Expr, value: T) {
        if self.entries.len() <= expr.index() {
            self.entries.resize(2 * expr.index() + 1, (0, value));
        }
        self.entries[expr.index()] = (self.epoch, value);
    }
}
