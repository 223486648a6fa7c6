//! Reducing the axioms that a proof cites, for a proof assistant that must replay it.

use crate::{Prover, Source};
use plica_check::{CheckedProof, check_proof};
use plica_logic::typed::Expr;
use plica_logic::{FormulaNode, Problem, Role};
use plica_portfolio::{Outcome, SearchOutcome};
use std::cmp::Reverse;
use std::sync::Arc;

/// Bounds on the ticks of one search, which gets twice those of the slice that found the proof.
const MIN_SEARCH_EFFORT: u64 = 500_000;
const MAX_SEARCH_EFFORT: u64 = 20_000_000;

impl Prover {
    /// Replaces the proof in `outcome` by a checked proof of `problem` from a subset of its axioms
    /// and hypotheses, if searches that each omit one of them find such a proof.
    ///
    /// Returns the ticks spent, which do not count in [`Outcome::effort`]. [`time`](Self::time)
    /// limits all these searches together.
    pub fn minimize_proof(&self, problem: &Problem, outcome: &mut Outcome) -> u64 {
        let Some(report) = outcome.slices.last_mut() else { return 0 };
        let SearchOutcome::Proof(original) = &mut report.attempt.outcome else { return 0 };
        let mut strategy = report.slice.strategy;
        // SInE ranks the remaining axioms differently, and could drop a needed one.
        strategy.preprocessing.premise_selection = Default::default();
        let effort =
            report.attempt.effort.saturating_mul(2).clamp(MIN_SEARCH_EFFORT, MAX_SEARCH_EFFORT);
        let prover = Self {
            effort: Some(effort),
            strategy: Some(strategy),
            stop: self.stop.with_timeout(self.time),
            ..self.clone()
        };

        let mut candidates = original.statements().to_vec();
        candidates.retain(|&index| is_premise(problem, index));
        // Hammers list facts by decreasing relevance, and hypotheses cost them nothing.
        candidates.sort_by_key(|&index| {
            (problem.statements[index].role == Role::Hypothesis, Reverse(index))
        });
        let (mut best, mut total_effort) = (None::<CheckedProof>, 0);
        for candidate in candidates {
            let mut kept = best.as_ref().unwrap_or(original).statements().to_vec();
            let Ok(position) = kept.binary_search(&candidate) else { continue };
            if prover.stop.is_triggered() {
                break;
            }
            kept.remove(position);
            let attempt = prover.prove(restrict_premises(problem, &kept));
            total_effort += attempt.slices.iter().map(|slice| slice.attempt.effort).sum::<u64>();
            best = attempt.proof().cloned().or(best);
        }
        let recheck = |proof: CheckedProof| {
            check_proof(problem, Source::from_text("proof", proof.text())).ok()
        };
        if let Some(proof) = best.and_then(recheck) {
            *original = proof;
        }
        total_effort
    }
}

fn is_premise(problem: &Problem, index: usize) -> bool {
    matches!(problem.statements[index].role, Role::Axiom | Role::Hypothesis)
}

/// A copy of `problem` in which each premise whose index is not in the sorted `kept` is `$true`.
/// Proofs cite statements by index, so none is removed.
fn restrict_premises(problem: &Problem, kept: &[usize]) -> Problem {
    let mut restricted = problem.clone();
    let truth = restricted.context.formulas.add(FormulaNode::Constant(true));
    let is_omitted =
        |index: &usize| is_premise(problem, *index) && kept.binary_search(index).is_err();
    // The statements after a typed problem's assertions are the theory axioms of its abstraction.
    let input_count =
        problem.typed.as_ref().map_or(problem.statements.len(), |typed| typed.assertions.len());
    for index in (0..input_count).filter(is_omitted) {
        restricted.statements[index].formula = truth;
        if let Some(typed) = &mut restricted.typed {
            Arc::make_mut(typed).assertions[index].formula = Expr::TRUE;
        }
    }
    restricted
}
