//! Searches on polymorphic and higher-order problems: each runs on a cached lowering, which has a
//! workbench of its own.

use super::PremiseSelection;
use crate::{Engine, SearchOutcome, SearchRequest, SearchResult, Workbench};
use plica_check::check_proof;
use plica_logic::{Stop, UnknownReason};
use plica_lower::{FactOrder, Lowering, Options, Target, lower};
use plica_tptp::{Source, convert_to_first_order, wrap_typed_problem, write_lowered_proof};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

const MAX_CACHED_COUNT: usize = 32;
/// A lowering with its first-order problem and clause forms, by the size of its expressions.
const BYTES_PER_EXPRESSION_BYTE: usize = 12;

pub(super) struct LoweredProblem {
    /// With the selected assertions.
    key: (Options, Target, Vec<bool>),
    lowering: Lowering,
    pub workbench: Workbench,
}

#[derive(Default)]
pub(super) struct LoweringCache {
    /// The most recently used is last.
    problems: Mutex<VecDeque<Arc<LoweredProblem>>>,
    has_arithmetic: OnceLock<bool>,
}

impl Workbench {
    /// Runs `request` on a lowering, and checks a proof again as one of the original problem.
    pub(crate) fn search_lowered(&self, request: &SearchRequest) -> SearchResult {
        let (options, engine) =
            (request.strategy.preprocessing.lowering, request.strategy.engine());
        if engine == Engine::Finite {
            return UnknownReason::Incomplete.into();
        }
        let is_selected = self.select_facts(options, request.premise_scores);
        let key = (options, self.choose_target(engine), is_selected);
        let Some(lowered) = self.get_or_lower(key, request.max_copy_bytes, &request.limits.stop)
        else {
            return UnknownReason::Cancelled.into();
        };
        let LoweredProblem { lowering, workbench, .. } = &*lowered;
        let get_score = |index: usize| request.premise_scores.get((*lowering.origins.get(index)?)?);
        let indices =
            (0..workbench.problem.statements.len()).filter(|_| !request.premise_scores.is_empty());
        let premise_scores = Vec::from_iter(indices.map(|index| *get_score(index).unwrap_or(&0.0)));
        let mut result = workbench
            .run_strategy(&SearchRequest { premise_scores: &premise_scores, ..request.clone() });
        result.completeness = lowering.completeness.and(result.completeness);
        if let SearchOutcome::Proof(proof) = &result.outcome {
            let (start, problem) = (Instant::now(), self.get_typed_problem());
            let Lowering { context, lemmas, encoding, .. } = lowering;
            let text = write_lowered_proof(problem, context, lemmas, encoding, proof.text());
            result.outcome = check_proof(&self.problem, Source::from_text("proof", text)).into();
            result.check_duration += start.elapsed();
        }
        result
    }

    /// The lowering under the default options, for the clausal engines.
    pub(super) fn get_default_lowering(&self, stop: &Stop) -> Option<Arc<LoweredProblem>> {
        let is_selected = self.select_facts(Options::default(), &[]);
        let key = (Options::default(), self.choose_target(Engine::Saturation), is_selected);
        self.get_or_lower(key, usize::MAX, stop)
    }

    fn choose_target(&self, engine: Engine) -> Target {
        let has_arithmetic = || self.get_typed_problem().has_arithmetic();
        match engine == Engine::Instantiation
            || *self.lowering_cache.has_arithmetic.get_or_init(has_arithmetic)
        {
            true => Target::Theories,
            false => Target::Plain,
        }
    }

    fn select_facts(&self, options: Options, premise_scores: &[f32]) -> Vec<bool> {
        let (count, max_axiom_count) = (self.problem.statements.len(), options.max_fact_count);
        if max_axiom_count == 0 || options.fact_order == FactOrder::Position {
            return (0..count as u32)
                .map(|index| max_axiom_count == 0 || index < max_axiom_count)
                .collect();
        }
        let selection = PremiseSelection { max_axiom_count, ..PremiseSelection::default() };
        let levels = self.get_sine_index().compute_levels(selection.sine_tolerance_percent);
        selection.select(levels, premise_scores).is_selected
    }

    fn get_or_lower(
        &self,
        key: (Options, Target, Vec<bool>),
        max_bytes: usize,
        stop: &Stop,
    ) -> Option<Arc<LoweredProblem>> {
        let mut cache = self.lowering_cache.problems.lock().unwrap_or_else(PoisonError::into_inner);
        let index = cache.iter().position(|lowered| lowered.key == key);
        let lowered = index.and_then(|index| cache.remove(index)).or_else(|| {
            let estimate_bytes = |lowered: &Arc<LoweredProblem>| {
                BYTES_PER_EXPRESSION_BYTE * lowered.lowering.context.bank.allocated_bytes()
            };
            while cache.len() >= MAX_CACHED_COUNT
                || cache.iter().map(estimate_bytes).sum::<usize>() > max_bytes / 2
            {
                cache.pop_front();
            }
            let (options, target, is_selected) = &key;
            let (problem, lowering) =
                lower(self.get_typed_problem(), is_selected, *options, *target, stop)?;
            let mut problem = match target {
                Target::Plain => convert_to_first_order(&problem),
                Target::Theories => wrap_typed_problem(Arc::new(problem)),
            };
            // As with a subrole, a model would show nothing, so no engine looks for one.
            if !lowering.completeness.is_complete() || !self.problem.subroles.is_empty() {
                problem.subroles.insert(0, "".into());
            }
            let workbench = Workbench::new(problem);
            Some(Arc::new(LoweredProblem { key, lowering, workbench }))
        })?;
        cache.push_back(lowered.clone());
        Some(lowered)
    }
}
