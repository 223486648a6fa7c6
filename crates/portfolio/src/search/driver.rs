//! The driver shared by all engines: runs the search, checks its proof and answers, and records a
//! sample.

use super::answer::check_answer;
use super::proof::{check_refutation, extract_derivation, find_used_statements};
use crate::{SearchOutcome, SearchRequest, SearchResult, Workbench};
use plica_guide::Sample;
use plica_logic::{
    ClausalEngine, Completeness, Derivation, Engine, TerminationReason, UnknownReason,
    with_stack_for,
};
use std::time::Instant;

/// Converts an engine's refutation into a [`SearchOutcome`].
#[derive(Clone, Copy)]
pub(crate) enum Certifier<'a> {
    /// The proof checker. The derivation has the steps that the engine's input refers to.
    Checker(&'a Derivation),
    /// A further search, if the engine's input was an unsound abstraction of the problem.
    Refinement(&'a dyn Fn(&mut dyn ClausalEngine, &mut SearchResult)),
}

/// Runs `engine`, and returns its termination reason and a result whose outcome is still `Unknown`.
pub(crate) fn run_to_termination(
    engine: &mut impl Engine,
    input_completeness: Completeness,
) -> (TerminationReason, SearchResult) {
    let reason = engine.run(u64::MAX);
    (reason, build_unknown_result(engine, reason, input_completeness))
}

/// The result of `engine`, which terminated for `reason`, with an outcome that is still `Unknown`.
pub(crate) fn build_unknown_result(
    engine: &impl Engine,
    reason: TerminationReason,
    input_completeness: Completeness,
) -> SearchResult {
    let unknown_reason = if let TerminationReason::Unknown(reason) = reason {
        reason
    } else {
        UnknownReason::Incomplete
    };
    SearchResult {
        effort: engine.effort(),
        statistics: engine.statistics(),
        allocated_bytes: engine.allocated_bytes(),
        completeness: input_completeness.and(engine.completeness()),
        ..unknown_reason.into()
    }
}

impl Workbench {
    /// Runs `engine` until it terminates. `input_completeness` says whether a model of its input is
    /// a model of the problem. `collect_sample` is called after a checked proof, if
    /// `request.records_sample`.
    pub(crate) fn run_engine<E: ClausalEngine>(
        &self,
        engine: &mut E,
        request: &SearchRequest,
        input_completeness: Completeness,
        certifier: Certifier,
        collect_sample: impl FnOnce(&mut E) -> Option<Sample>,
    ) -> SearchResult {
        let (reason, mut result) = run_to_termination(engine, input_completeness);
        let depth = self.problem().nesting_depth + engine.depth_bound();
        match reason {
            TerminationReason::Refutation => with_stack_for(depth, || {
                match certifier {
                    Certifier::Checker(base) if self.problem().typed.is_some() => {
                        let is_used = find_used_statements(self.problem(), base, engine);
                        self.replay_in_theories(&is_used, request, &mut result)
                    }
                    Certifier::Checker(base) => self.check_proof(engine, base, &mut result),
                    Certifier::Refinement(refine) => refine(engine, &mut result),
                }
                if request.records_sample && result.outcome.is_decisive() {
                    result.sample = collect_sample(engine);
                }
            }),
            TerminationReason::Saturation if result.completeness.is_complete() => {
                result.outcome = SearchOutcome::Model
            }
            TerminationReason::Saturation | TerminationReason::Unknown(_) => {}
        }
        if let (Certifier::Checker(base), 1..) = (certifier, engine.answer_count()) {
            with_stack_for(depth, || self.check_answers(engine, base, &mut result));
        }
        result
    }

    fn check_proof(
        &self,
        engine: &mut dyn ClausalEngine,
        base: &Derivation,
        result: &mut SearchResult,
    ) {
        let start = Instant::now();
        let (derivation, last) =
            extract_derivation(base, |derivation| engine.reconstruct_proof(derivation));
        result.outcome = check_refutation(self.problem(), &derivation, last).into();
        result.check_duration = start.elapsed();
    }

    fn check_answers(
        &self,
        engine: &mut dyn ClausalEngine,
        base: &Derivation,
        result: &mut SearchResult,
    ) {
        for index in 0..engine.answer_count() {
            let (derivation, last) =
                extract_derivation(base, |derivation| engine.reconstruct_answer(index, derivation));
            match check_answer(self.problem(), derivation, last) {
                Ok(answer) => result.answers.push(answer),
                Err(error) => {
                    result.outcome = SearchOutcome::InternalError(format!(
                        "the checker refused an answer: {error}"
                    ))
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use plica_logic::{Conclusion, Limits, Rule, Statistics, StepId, Stop};
    use plica_tptp::{Reader, Source};

    /// Claims the empty clause without premises, as a refutation or as an answer.
    struct UnsoundEngine {
        reason: TerminationReason,
        answer_count: usize,
    }

    impl Engine for UnsoundEngine {
        fn run(&mut self, _: u64) -> TerminationReason {
            self.reason
        }

        fn completeness(&self) -> Completeness {
            Completeness::Complete
        }

        fn effort(&self) -> u64 {
            0
        }

        fn allocated_bytes(&self) -> usize {
            0
        }

        fn statistics(&self) -> Statistics {
            Statistics::default()
        }
    }

    impl ClausalEngine for UnsoundEngine {
        fn reconstruct_proof(&mut self, derivation: &mut Derivation) -> StepId {
            derivation.add(
                Conclusion::Clause(Vec::new()),
                Rule::Instances("resolution"),
                Vec::new(),
            )
        }

        fn answer_count(&self) -> usize {
            self.answer_count
        }

        fn reconstruct_answer(&mut self, _: usize, derivation: &mut Derivation) -> StepId {
            self.reconstruct_proof(derivation)
        }

        fn depth_bound(&self) -> usize {
            0
        }
    }

    #[test]
    fn rejected_proofs_and_answers_are_internal_errors() {
        let source = Source::from_text("test", "fof(a, axiom, ! [X] : ~ p(X)).");
        let workbench = Workbench::new(Reader::default().read(source).unwrap().finish());
        let base = Derivation { context: workbench.problem().context.clone(), steps: Vec::new() };
        let limits = Limits { effort: 1, memory: 1, stop: Stop::default() };
        let (strategy, premise_scores) = Default::default();
        let request = SearchRequest {
            strategy,
            scoring_model: None,
            premise_scores,
            seed: 0,
            limits,
            max_copy_bytes: 0,
            records_sample: true,
        };
        for (reason, answer_count, expected_prefix) in [
            (TerminationReason::Refutation, 0, "the checker refused a proof"),
            (TerminationReason::Saturation, 1, "the checker refused an answer"),
        ] {
            let (engine, certifier) =
                (&mut UnsoundEngine { reason, answer_count }, Certifier::Checker(&base));
            let collect_sample = |_: &mut _| panic!("a refused proof must give no sample");
            let result = workbench.run_engine(
                engine,
                &request,
                Completeness::Complete,
                certifier,
                collect_sample,
            );
            let SearchOutcome::InternalError(message) = result.outcome else {
                panic!("{:?}", result.outcome)
            };
            assert!(message.starts_with(expected_prefix) && result.answers.is_empty(), "{message}");
        }
    }
}
