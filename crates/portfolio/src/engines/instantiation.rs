//! The adapter of the instantiation engine, and its incremental use in a session.

use super::{EngineAdapter, EngineConfig};
use crate::search::{catch_panic, run_to_termination};
use crate::{
    Engine, EngineOptions, Schedule, SearchOutcome, SearchRequest, SearchResult, Slice, Strategy,
    StrategyConstraints, Workbench,
};
use plica_check::{check_model, check_typed};
use plica_guide::{
    InstanceContext, NetworkInstanceScorer, Sample, ScoredItem, ScoringModel,
    collect_instance_sample,
};
use plica_instantiate::{InstanceScorer, Options, Search, Solver};
use plica_logic::typed::Problem;
use plica_logic::{Completeness, Limits};
use plica_tptp::{Source, write_typed_proof};
use std::cell::LazyCell;
use std::sync::Arc;
use std::time::Instant;

/// The tick limit for instantiating a scope's own assertions before an inner scope is opened.
const SCOPE_SATURATION_TICKS: u64 = 1_000_000;
/// Without quantifiers the strategies differ little, and starting again would lose the learned clauses.
const QUANTIFIER_FREE_TICKS: u64 = 400_000_000;

impl EngineAdapter for Options {
    fn config(&self) -> &'static EngineConfig {
        &EngineConfig {
            reads_clauses: false,
            model_option: Some(("instance_model", "0")),
            fixed_options: &["equality", "naming", "miniscope", "name_goal_terms"],
            complete_options: "default",
            answer_options: None,
            schedule: Some(include_str!("../../instantiation.txt")),
        }
    }

    fn search(&self, workbench: &Workbench, request: &SearchRequest) -> SearchResult {
        let (problem, model) = (workbench.get_typed_problem(), request.scoring_model);
        let network = model.and_then(ScoringModel::instantiation_network);
        let selection = LazyCell::new(|| workbench.select_statements(request));
        let context = LazyCell::new(|| InstanceContext::new(problem, &selection.sine_levels));
        let scorer = network.filter(|_| self.model_percent > 0).map(|network| {
            Box::new(NetworkInstanceScorer::new(&context, network)) as Box<dyn InstanceScorer>
        });
        let mut solver = Solver::new(*self, request.seed, scorer);
        if request.strategy.preprocessing.premise_selection.is_enabled() {
            solver.select_assertions(selection.is_selected.clone());
        }
        if self.max_relevance_cost > 0 {
            let to_cost = |level: &u32| level.saturating_sub(1).min(self.max_relevance_cost);
            solver.generations = selection.sine_levels.iter().map(to_cost).collect();
        }
        // A sample trains the primary scorer, which may be another engine's.
        let trained_config = (model.and_then(ScoringModel::network).map(|network| network.config))
            .filter(|config| request.records_sample && config.scored_item == ScoredItem::Instances);
        if trained_config.is_some() {
            solver.record_candidates();
        }
        let allows_model = workbench.problem().subroles.is_empty();
        let mut result =
            run_and_certify(&mut solver, problem, request.limits.clone(), allows_model);
        if let (Some(config), SearchOutcome::Proof(_)) = (trained_config, &result.outcome) {
            let sample = collect_instance_sample(&context, solver.label_candidates(), config);
            result.sample = sample.map(Sample::Ranking);
        }
        result
    }
}

/// Runs one satisfiability check, and checks its proof or model against the whole problem.
pub(super) fn run_and_certify(
    solver: &mut Solver,
    problem: &Problem,
    limits: Limits,
    allows_model: bool,
) -> SearchResult {
    let mut search = Search::new(solver, problem, limits);
    let (_, mut result) = run_to_termination(&mut search, Completeness::Complete);
    let start = Instant::now();
    result.model = search.take_model().map(Arc::new);
    if let Some(proof) = search.build_proof() {
        let text = write_typed_proof(problem, &proof);
        result.outcome = check_typed(problem, Source::from_text("proof", text)).into();
    } else if allows_model
        && result.model.as_ref().is_some_and(|model| check_model(problem, model).is_ok())
    {
        result.outcome = SearchOutcome::Model;
    }
    SearchResult { check_duration: start.elapsed(), ..result }
}

/// A solver that keeps its state from one check of a script to the next.
pub struct IncrementalSolver {
    slice: Slice,
    seed: u64,
    solver: Solver<'static>,
}

impl IncrementalSolver {
    /// Runs `strategy` without an effort limit, or else the first slice of the engine's schedule.
    pub fn new(strategy: Option<Strategy>, seed: u64) -> Self {
        let constraints =
            StrategyConstraints { engine: Some(Engine::Instantiation), equality: None };
        let slice = match strategy {
            Some(strategy) => {
                Slice { strategy: strategy.with_constraints(constraints), effort: u64::MAX }
            }
            None => Schedule::for_engine(Engine::Instantiation).get_slices_for_class(None)[0],
        };
        Self { slice, seed, solver: Self::create_solver(slice, seed) }
    }

    fn get_options(slice: Slice) -> Options {
        let EngineOptions::Instantiation(options) = *slice.strategy.engine_options() else {
            unreachable!("the strategy is bound to this engine")
        };
        options
    }

    fn create_solver(slice: Slice, seed: u64) -> Solver<'static> {
        Solver::new(Self::get_options(slice), seed, None)
    }

    /// Its strategy, and the effort that a check of `problem` gets before other strategies take over.
    /// `None` for a strategy that needs an analysis of the whole problem.
    pub fn get_slice(&self, problem: &Problem) -> Option<Slice> {
        let Slice { strategy, effort } = self.slice;
        let reads_sine_levels = strategy.preprocessing.premise_selection.is_enabled()
            || Self::get_options(self.slice).max_relevance_cost > 0;
        let min_effort = if problem.bank.has_quantifiers() { 0 } else { QUANTIFIER_FREE_TICKS };
        (!reads_sine_levels).then_some(Slice { strategy, effort: effort.max(min_effort) })
    }

    /// Makes later checks end once E-matching has saturated, or lifts that.
    pub fn restrict_to_matches(&mut self, uses_matches_only: bool) {
        self.solver.uses_matches_only = uses_matches_only;
    }

    /// Retracts scopes and assertions until at most `scope_count` and `assertion_count` remain.
    pub fn retract(&mut self, scope_count: usize, assertion_count: usize) {
        while self.solver.scope_count() > scope_count
            || self.solver.assertion_count() > assertion_count
        {
            match self.solver.scope_count() {
                0 => self.solver = Self::create_solver(self.slice, self.seed),
                _ => self.solver.pop(),
            }
        }
    }

    /// Checks `problem`. `scope_starts` has the number of assertions before each open scope.
    pub fn check(
        &mut self,
        problem: &Problem,
        scope_starts: impl Iterator<Item = usize>,
        limits: Limits,
        allows_model: bool,
    ) -> SearchResult {
        let result = catch_panic(|| {
            for start in scope_starts.skip(self.solver.scope_count()) {
                self.solver.assert_up_to(problem, start);
                self.solver.saturate_scope(SCOPE_SATURATION_TICKS);
                self.solver.push();
            }
            run_and_certify(&mut self.solver, problem, limits, allows_model)
        });
        // After an internal error or a memory limit, the solver state may be inconsistent or very
        // large.
        if matches!(
            result.outcome,
            SearchOutcome::InternalError(_)
                | SearchOutcome::Unknown(plica_logic::UnknownReason::MemoryLimit)
        ) {
            self.solver = Self::create_solver(self.slice, self.seed);
        }
        result
    }
}
