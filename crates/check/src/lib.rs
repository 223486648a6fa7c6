//! The proof checker. It trusts no engine, and shares only data types and the parser with them.
//!
//! It takes the proof as text, so the checked proof is exactly the printed one. Only this crate can
//! construct a [`CheckedProof`], or likewise a [`CheckedModel`].

mod budget;
mod canonical;
mod congruence;
mod distinct;
mod error;
mod grounding;
mod instances;
mod lowered;
mod model;
mod normal_forms;
mod proof_dag;
mod quantifiers;
mod signature;
mod steps;
mod typed;

use budget::{EXTRA_DEPTH, WorkBudget};
pub use error::CheckError;
use error::{CheckResult, StepError, require};
pub use model::{CheckedModel, check_interpretation};
use plica_logic::{Problem, with_stack_for};
use plica_tptp::{Source, parse_proof};
pub use typed::{check_model, check_typed, evaluate_in_model};

/// A refutation of a problem's axioms and negated conjectures, with every step verified.
#[derive(Clone, Debug)]
pub struct CheckedProof {
    text: String,
    step_count: usize,
    statements: Vec<usize>,
}

impl CheckedProof {
    /// The proof in TSTP syntax, one formula per line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of steps.
    pub fn step_count(&self) -> usize {
        self.step_count
    }

    /// The indices of the problem's statements that the proof uses, in ascending order.
    pub fn statements(&self) -> &[usize] {
        &self.statements
    }
}

/// Checks that `proof` is a valid refutation of `problem`.
pub fn check_proof(problem: &Problem, proof: Source) -> Result<CheckedProof, CheckError> {
    if problem.typed.is_some() || typed::has_typed_leaves(&proof.text) {
        return check_typed(&plica_tptp::get_typed_problem(problem), proof);
    }
    let text = proof.text.clone();
    let parsed = parse_proof(proof)?;
    let steps = proof_dag::build_proof_dag(&parsed)?;
    // Instances and unfolded definitions can nest deeper than any single formula.
    let depth = problem.nesting_depth + 3 * parsed.nesting_depth;
    let statements = with_stack_for(depth + EXTRA_DEPTH, || {
        steps::verify_steps(problem, &parsed, &steps, WorkBudget::new(text.len(), depth))
    })?;
    Ok(CheckedProof { text, step_count: steps.len(), statements })
}
