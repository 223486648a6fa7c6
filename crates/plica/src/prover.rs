//! Proving, for programs.

use plica_guide::ScoringModel;
use plica_logic::{Problem, Stop};
use plica_portfolio::{
    Answer, AnswerSearch, Engine, Evidence, Limits, Model, ModelQuery, Outcome, ProblemClass,
    RunPlan, RunRequest, Schedule, SliceReport, Status, Strategy, StrategyConstraints, Workbench,
    run_portfolio, search_answers,
};
use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

/// Enough to decide a fifth of a sample of the TPTP.
const PRESOLVE_EFFORT: u64 = 50_000;
/// For a problem with more terms, loading the model is a small part of the time.
const MAX_PRESOLVE_TERM_COUNT: usize = 5_000;
/// The tick limit of the search for a finite model after a saturation. Like checking a proof, it
/// does not count as effort.
const WITNESS_EFFORT: u64 = 1_000_000;

/// Settings for proving. One prover can be used for many problems, from many threads.
#[derive(Clone, Debug)]
pub struct Prover {
    /// The wall-clock limit for a problem.
    pub time: Duration,
    /// The effort limit, in ticks. Under this limit alone, a run is deterministic.
    pub effort: Option<u64>,
    /// The limit on search data, in bytes. Growing buffers can reserve up to twice as much.
    pub memory: usize,
    /// The number of threads.
    pub cores: usize,
    /// Varies the order of the input, and the randomized options.
    pub seed: u64,
    /// The learned model. Without it, the standard schedule runs on hand-written heuristics.
    pub model: Option<Arc<Model>>,
    /// Whether to use only the model's schedule, and not its scorer.
    pub unguided: bool,
    /// The engine and treatment of equality that every strategy must have.
    pub binding: StrategyConstraints,
    /// One strategy to run instead of a schedule.
    pub strategy: Option<Strategy>,
    /// Cancel this, or a clone of it, to end every run of this prover with [`Status::GaveUp`].
    pub stop: Stop,
}

impl Default for Prover {
    /// With the built-in model.
    fn default() -> Self {
        Self::new(Some(Model::built_in()))
    }
}

impl Prover {
    /// The default limits, with or without a model.
    pub fn new(model: Option<Arc<Model>>) -> Self {
        Self {
            time: Duration::from_secs(60),
            effort: None,
            memory: 1 << 30,
            cores: 1,
            seed: 0,
            model,
            unguided: false,
            binding: StrategyConstraints::default(),
            strategy: None,
            stop: Stop::default(),
        }
    }

    /// Tries to decide a problem.
    pub fn prove(&self, problem: Problem) -> Outcome {
        self.prove_on(&Workbench::new(problem), &|_| {})
    }

    /// Like [`prove`](Self::prove), and caches the clause forms in `workbench` for further runs.
    /// `observe` is called when each slice ends.
    pub fn prove_on(
        &self,
        workbench: &Workbench,
        observe: &(dyn Fn(&SliceReport) + Sync),
    ) -> Outcome {
        if self.model.as_ref().is_some_and(Model::is_built_in) {
            return self.prove_with_built_in_model(workbench, observe);
        }
        let limits = self.create_limits();
        let outcome = self.run_model(workbench, self.model.as_deref(), &limits, observe);
        self.attach_finite_model(workbench, outcome, &limits)
    }

    /// Like [`prove_on`](Self::prove_on) with the built-in model instead of [`model`](Self::model).
    ///
    /// Loading that model takes longer than proving an easy goal, so it is loaded only if a short
    /// presolve slice with the default strategy fails.
    pub fn prove_with_built_in_model(
        &self,
        workbench: &Workbench,
        observe: &(dyn Fn(&SliceReport) + Sync),
    ) -> Outcome {
        let limits = self.create_limits();
        let outcome = self.run_built_in_model(workbench, limits.clone(), observe);
        self.attach_finite_model(workbench, outcome, &limits)
    }

    /// Searches for the finite models that `query` describes, with [`strategy`](Self::strategy) or
    /// the finder's default options. They are in [`Outcome::finite_models`].
    ///
    /// For a problem with theories or from SMT-LIB, any but the default query gives `GaveUp`.
    pub fn find_models(&self, problem: Problem, query: ModelQuery) -> Outcome {
        if problem.typed.is_some() && query != ModelQuery::default() {
            return Outcome { status: Status::GaveUp, slices: Vec::new() };
        }
        let mut workbench = Workbench::new(problem);
        workbench.model_query = query;
        self.run_finder(&workbench, &self.create_limits())
    }

    fn run_finder(&self, workbench: &Workbench, limits: &Limits) -> Outcome {
        let binding = StrategyConstraints { engine: Some(Engine::Finite), equality: None };
        let finder =
            Self { binding, strategy: Some(self.strategy.unwrap_or_default()), ..self.clone() };
        finder.run_model(workbench, None, limits, &|_| {})
    }

    /// Adds a checked finite model to a verdict that has none, if a short search finds one.
    fn attach_finite_model(
        &self,
        workbench: &Workbench,
        mut outcome: Outcome,
        limits: &Limits,
    ) -> Outcome {
        let is_unconstrained = self.strategy.is_none() && self.binding.engine.is_none();
        if is_unconstrained
            && outcome.evidence() == Some(Evidence::Saturation)
            && outcome.saturated_set().is_none()
            && let Some(report) = outcome.slices.last_mut()
        {
            let limits = Limits { effort: Some(WITNESS_EFFORT), ..limits.clone() };
            if let Some(finder_report) = self.run_finder(workbench, &limits).slices.pop() {
                report.attempt.finite_models = finder_report.attempt.finite_models;
                report.attempt.check_duration += finder_report.attempt.check_duration;
            }
        }
        outcome
    }

    fn run_built_in_model(
        &self,
        workbench: &Workbench,
        mut limits: Limits,
        observe: &(dyn Fn(&SliceReport) + Sync),
    ) -> Outcome {
        let mut presolve_slices = Vec::new();
        if workbench.get_typed_class() == Some(ProblemClass::Theories) {
            // The built-in model was trained without theories.
            return self.run_model(workbench, None, &limits, observe);
        }
        let term_count = workbench.problem().context.terms.term_count();
        if self.strategy.is_none() && term_count <= MAX_PRESOLVE_TERM_COUNT {
            let effort = self.effort.unwrap_or(u64::MAX).min(PRESOLVE_EFFORT);
            let engine = workbench.problem().needs_lowering().then_some(Engine::Instantiation);
            let strategy = Strategy::default()
                .with_constraints(StrategyConstraints { engine, equality: None });
            let presolver = Self { strategy: Some(strategy), ..self.clone() };
            let presolve_limits = Limits { effort: Some(effort), ..limits.clone() };
            let outcome = presolver.run_model(workbench, None, &presolve_limits, observe);
            if outcome.slices.iter().any(|report| report.attempt.outcome.is_decisive()) {
                return outcome;
            }
            presolve_slices = outcome.slices;
            limits.effort = limits.effort.map(|total_effort| total_effort - effort);
        }
        let mut outcome = self.run_model(workbench, Some(&Model::built_in()), &limits, observe);
        outcome.slices.splice(..0, presolve_slices);
        outcome
    }

    /// Up to `max_count` answers, each with a checked derivation, if the problem's one conjecture
    /// is a `question` that starts with existential variables.
    pub fn answers(&self, problem: &Problem, max_count: usize) -> Vec<Answer> {
        self.search_answers(problem, max_count).answers
    }

    /// Like [`answers`](Self::answers), with the slices that ran.
    pub fn search_answers(&self, problem: &Problem, max_count: usize) -> AnswerSearch {
        if !problem.conjectures().any(|conjecture| conjecture.is_question) {
            return AnswerSearch::default();
        }
        let limits = self.create_limits();
        // The copy of the problem is freed before the search, which makes its own.
        let model = (self.model.as_ref())
            .map(|model| model.select_for_problem(&Workbench::new(problem.clone()), &limits.stop));
        let (schedule, scoring_model) = (self.get_schedule(model), self.get_scoring_model(model));
        search_answers(problem, max_count, &schedule, scoring_model, self.seed, &limits)
            .unwrap_or_default()
    }

    fn run_model(
        &self,
        workbench: &Workbench,
        model: Option<&Model>,
        limits: &Limits,
        observe: &(dyn Fn(&SliceReport) + Sync),
    ) -> Outcome {
        let has_theories = workbench.get_typed_class() == Some(ProblemClass::Theories);
        let model = model.map(|model| model.select_for_problem(workbench, &limits.stop));
        let model = model
            .filter(|model| !has_theories || model.schedule.covers_class(ProblemClass::Theories));
        let schedule;
        let plan = match self.strategy {
            Some(strategy) if has_theories => {
                let constraints = ProblemClass::Theories.add_default_engine(self.binding);
                RunPlan::Single(strategy.with_constraints(constraints))
            }
            Some(strategy) => RunPlan::Single(strategy.with_constraints(self.binding)),
            None => {
                schedule = self.get_schedule(model);
                RunPlan::Schedule(&schedule)
            }
        };
        let scoring_model = self.get_scoring_model(model);
        run_portfolio(
            workbench,
            RunRequest {
                plan,
                scoring_model,
                seed: self.seed,
                records_sample: false,
                on_slice_end: observe,
            },
            limits,
        )
    }

    fn get_schedule<'a>(&self, model: Option<&'a Model>) -> Cow<'a, Schedule> {
        match model {
            Some(model) => model.schedule.with_constraints(self.binding),
            None => match self.binding.engine {
                Some(engine) => Cow::Owned(
                    Schedule::for_engine(engine).with_constraints(self.binding).into_owned(),
                ),
                None => Schedule::standard().with_constraints(self.binding),
            },
        }
    }

    fn get_scoring_model<'a>(&self, model: Option<&'a Model>) -> Option<&'a ScoringModel> {
        model.filter(|_| !self.unguided).map(|model| &model.scoring_model)
    }

    fn create_limits(&self) -> Limits {
        Limits {
            effort: self.effort,
            memory: self.memory,
            cores: self.cores,
            stop: self.stop.with_timeout(self.time),
        }
    }
}
