//! Runs one strategy on one problem, with proof checking and sample recording.

mod answer;
mod driver;
mod proof;

use crate::{Strategy, Workbench};
pub use answer::Answer;
pub(crate) use driver::{Certifier, build_unknown_result, run_to_termination};
use plica_check::{CheckError, CheckedModel, CheckedProof};
use plica_guide::{Gating, Sample, ScoringModel};
use plica_logic::{Completeness, Limits, Statistics, UnknownReason};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

/// The outcome of one search.
#[derive(Clone, Debug)]
pub enum SearchOutcome {
    /// A proof that the checker accepted.
    Proof(CheckedProof),
    /// The checker accepted a model, or a complete search saturated.
    Model,
    /// Neither a proof nor a model, for this reason.
    Unknown(UnknownReason),
    /// A bug in the prover: it panicked, or the checker rejected its proof.
    InternalError(String),
}

impl From<Result<CheckedProof, CheckError>> for SearchOutcome {
    fn from(verdict: Result<CheckedProof, CheckError>) -> Self {
        let describe = |error| Self::InternalError(format!("the checker refused a proof: {error}"));
        verdict.map_or_else(describe, Self::Proof)
    }
}

impl SearchOutcome {
    /// Whether it is a proof or a model.
    pub fn is_decisive(&self) -> bool {
        matches!(self, SearchOutcome::Proof(_) | SearchOutcome::Model)
    }

    /// The stable text of `end` in statistics and JSON.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Proof(_) => "Refuted",
            Self::Model => "Saturated",
            Self::Unknown(UnknownReason::Incomplete) => "Exhausted",
            Self::Unknown(UnknownReason::EffortLimit | UnknownReason::Suspended) => "Effort",
            Self::Unknown(UnknownReason::MemoryLimit) => "Memory",
            Self::Unknown(UnknownReason::Cancelled) => "Stopped",
            Self::InternalError(_) => "Fault",
        }
    }
}

/// The input of one search.
#[derive(Clone)]
pub struct SearchRequest<'a> {
    /// The engine and its options.
    pub strategy: Strategy,
    /// The learned scorers. The search uses that of its own engine.
    pub scoring_model: Option<&'a ScoringModel>,
    /// Indexed by statement: the k-NN premise score. May be empty.
    pub premise_scores: &'a [f32],
    /// The seed for shuffling the input. 0 keeps the input order.
    pub seed: u64,
    /// The effort, memory and time limits.
    pub limits: Limits,
    /// The heap limit for all clause forms after the first, summed over all threads.
    pub max_copy_bytes: usize,
    /// Whether a proof should yield a training sample for `scoring_model`.
    pub records_sample: bool,
}

/// The result of a [`SearchRequest`].
#[derive(Clone, Debug)]
pub struct SearchResult {
    /// The proof, the model or the termination reason.
    pub outcome: SearchOutcome,
    /// Whether the input and the search were complete, or the first cause of incompleteness.
    pub completeness: Completeness,
    /// The checked answers, in a search for answers.
    pub answers: Vec<Answer>,
    /// The engine's last candidate model. It is checked only if `outcome` is `Model`.
    pub model: Option<Arc<plica_logic::typed::Model>>,
    /// The finite models that the checker accepted. No two are isomorphic.
    pub finite_models: Vec<CheckedModel>,
    /// Whether the search excluded any further model within the bounds of a non-default
    /// [`ModelQuery`](crate::ModelQuery). The checker does not verify this.
    pub has_all_models: bool,
    /// The saturated clause set in TPTP syntax, if [`Workbench::records_saturated_set`].
    pub saturated_set: Option<String>,
    /// The ticks spent.
    pub effort: u64,
    /// The engine's counters.
    pub statistics: Statistics,
    /// The heap size of the search at its end.
    pub allocated_bytes: usize,
    /// The time spent on reconstructing, printing and checking the proof or the models.
    pub check_duration: Duration,
    /// The mean gate weights, if a learned scorer was used.
    pub gating: Option<Gating>,
    /// The training sample, if `records_sample` was set.
    pub sample: Option<Sample>,
}

impl From<SearchOutcome> for SearchResult {
    fn from(outcome: SearchOutcome) -> Self {
        Self {
            outcome,
            completeness: Completeness::Complete,
            answers: Vec::new(),
            model: None,
            finite_models: Vec::new(),
            has_all_models: false,
            saturated_set: None,
            effort: 0,
            statistics: Statistics::default(),
            allocated_bytes: 0,
            check_duration: Duration::ZERO,
            gating: None,
            sample: None,
        }
    }
}

impl From<UnknownReason> for SearchResult {
    fn from(reason: UnknownReason) -> Self {
        SearchOutcome::Unknown(reason).into()
    }
}

impl Workbench {
    /// Runs one strategy.
    pub fn run_strategy(&self, request: &SearchRequest) -> SearchResult {
        catch_panic(|| match self.problem().needs_lowering() {
            true => self.search_lowered(request),
            false => request.strategy.engine_options().as_adapter().search(self, request),
        })
    }
}

/// Converts a panic of `search` into an internal error, so that the next slice can run.
pub(crate) fn catch_panic(search: impl FnOnce() -> SearchResult) -> SearchResult {
    catch_unwind(AssertUnwindSafe(search)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        SearchOutcome::InternalError(format!(
            "the search panicked: {}",
            message.unwrap_or("no message")
        ))
        .into()
    })
}
