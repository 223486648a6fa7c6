//! The phases of a training run: first proofs, rounds with cross-fitting, the final fit, validation.
//!
//! A network memorises its training problems, so its results on them would bias the schedule. Each
//! round therefore fits one network per fold, on the other folds. Only the final fit uses all.

mod origin;
mod plan;
mod result;
mod resume;

use crate::checkpoint::RunIdentity;
use crate::fit::fit_scoring_model;
use crate::initialization::Initialization;
use crate::problem_digest::{ProblemDigest, compute_digests, sort_problems_by_content};
use crate::round::Round;
use crate::schedule::HORIZON_TICKS;
use crate::schedule_group::ScheduleGroup;
use crate::similarity::find_related_groups;
use crate::time_budget::TimeBudget;
use crate::validation::ValidationSet;
use crate::{
    Budget, Executor, LearnError, Learner, ProblemState, Progress, Report, SuccessiveHalving,
    TrainingState,
};
use origin::{arrange_folds, read_origins};
use plan::BudgetPlan;
use plica_guide::ScoringModel;
use plica_portfolio::Model;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::{Duration, Instant};

const FOLD_COUNT: usize = 3;

/// The loop's own part of a checkpoint.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct LoopState {
    /// Set once the first proofs under its budget are found.
    plan: Option<BudgetPlan>,
    /// The wall-clock time up to the last checkpoint.
    elapsed: Duration,
    completed_rounds: usize,
    /// Whether a round has evaluated strategies with fitted weights.
    has_guided_results: bool,
    /// The wall-clock time of the latest fit.
    fit_duration: Duration,
    training_problems: Vec<usize>,
    validation_set: ValidationSet,
    /// After each round, the ticks spent and the number of training problems solved.
    learning_curve: Vec<(u64, usize)>,
}

pub(crate) struct TrainingLoop<'a> {
    learner: &'a Learner,
    on_progress: &'a mut dyn FnMut(Progress),
    initialization: Initialization<'a>,
    identity: RunIdentity,
    /// For a prefix of the problems: those that were parsed in time. `None` for an unreadable one.
    digests: Vec<Option<ProblemDigest>>,
    /// For each problem, a hash of the program that it came from, if that is known.
    origins: Vec<Option<u64>>,
    state: TrainingState,
    loop_state: LoopState,
    start: Instant,
    /// The wall-clock time of the runs that this one resumes.
    resumed_time: Duration,
}

impl<'a> TrainingLoop<'a> {
    pub fn new(
        learner: &'a Learner,
        problems: Vec<PathBuf>,
        on_progress: &'a mut dyn FnMut(Progress),
    ) -> Result<Self, LearnError> {
        let (start, initialization) = (Instant::now(), Initialization::new(learner)?);
        on_progress(Progress::Phase("reading the problems"));
        let Learner { include_directory, job_count, cluster, seed, stop, .. } = learner;
        let mut executor =
            Executor::new(problems, include_directory.clone(), *job_count, cluster.clone())?;
        let baseline = &initialization.baseline;
        let identity = RunIdentity {
            problem_file_hash: sort_problems_by_content(&mut executor, stop),
            baseline_fingerprint: baseline.compute_fingerprint(),
            seed: *seed,
        };
        let origins = read_origins(&executor, stop);
        let order = arrange_folds(&origins);
        executor.problems = order.iter().map(|&index| executor.problems[index].clone()).collect();
        let origins = order.iter().map(|&index| origins[index]).collect();
        let mut state = TrainingState::new(executor, baseline.schedule.clone(), *seed);
        state.scoring_models = vec![baseline.scoring_model.clone()];
        let (digests, loop_state, resumed_time) = Default::default();
        Ok(Self {
            learner,
            on_progress,
            initialization,
            identity,
            digests,
            origins,
            state,
            loop_state,
            start,
            resumed_time,
        })
    }

    pub fn run(mut self) -> Result<(Model, Report), LearnError> {
        let Learner { budget, stop, .. } = self.learner;
        self.resume()?;
        let limit = match budget {
            Budget::Time(time) => Some(time.saturating_sub(self.resumed_time)),
            Budget::Effort { .. } => None,
        };
        let total_time = TimeBudget::new(self.start, limit);
        let plan = match self.loop_state.plan {
            Some(plan) if plan.budget == *budget => plan,
            _ => self.prepare_rounds(total_time)?,
        };

        // Validation takes about as long as the baseline's did.
        let validation_reserve = self.loop_state.validation_set.baseline_duration.mul_f64(1.25);
        let training_time = total_time.take_fraction(0.99).with_reserve(validation_reserve);
        while self.loop_state.completed_rounds < plan.round_count
            && !(stop.is_triggered() || training_time.is_exhausted())
        {
            let completed_rounds = self.loop_state.completed_rounds;
            // The extra 0.2 of a round is for the final fit.
            let fraction = 1.0 / ((plan.round_count - completed_rounds) as f64 + 0.2);
            let effort = plan.compute_round_effort(completed_rounds);
            self.run_round(effort, training_time.take_fraction(fraction));
            self.update_checkpoint()?;
            if !stop.is_triggered() {
                let (report, model) = (&self.build_report(), &self.build_model());
                (self.on_progress)(Progress::Round { report, model });
            }
        }

        // The minima let a run that resumes with no time left still fit and validate.
        (self.on_progress)(Progress::Phase("fitting the final model"));
        let fit_time = training_time.with_minimum(self.loop_state.fit_duration);
        if let Some(scoring_model) = self.fit_on(|_| true, fit_time) {
            self.state.scoring_models = vec![scoring_model];
        }
        self.finish(total_time.with_minimum(validation_reserve))
    }

    /// Splits the problems, evaluates the baseline and finds first proofs. After a change of the
    /// budget, it extends what the checkpoint has. Problems that it has no time for are not used.
    fn prepare_rounds(&mut self, total_time: TimeBudget) -> Result<BudgetPlan, LearnError> {
        let stop = &self.learner.stop;
        let unread = self.digests.len()..self.state.problems.len();
        let read_stop = total_time.take_fraction(0.15).to_stop(stop);
        for result in compute_digests(&self.state.executor, unread, &read_stop) {
            let error = &mut self.state.problems[self.digests.len()].error;
            self.digests.push(result.map_err(|cause| *error = Some(cause)).ok());
        }
        let mut candidates = self.split_problems();
        let plan = BudgetPlan::new(self.learner, candidates.len(), &self.loop_state);

        (self.on_progress)(Progress::Phase(
            "evaluating the starting model on the held-out problems",
        ));
        let previous_duration = self.loop_state.validation_set.baseline_duration;
        self.loop_state.validation_set.evaluate_baseline(
            &mut self.state,
            &self.initialization.baseline,
            plan.validation_effort,
            &total_time.take_fraction(0.1).with_minimum(previous_duration).to_stop(stop),
        );

        (self.on_progress)(Progress::Phase("finding first proofs"));
        candidates.retain(|&problem| self.state.problems[problem].class.is_none());
        self.state.rng.shuffle(&mut candidates);
        let attempts: Vec<_> = candidates.iter().map(|&problem| (None, problem)).collect();
        let attempt_stop = total_time.take_fraction(0.18).to_stop(stop);
        self.state.run_attempts(&attempts, 2 * plan.attempt_effort, &attempt_stop);
        let problems = &self.state.problems;
        candidates
            .retain(|&index| problems[index].class.is_some() && problems[index].error.is_none());
        if !candidates.is_empty() {
            self.loop_state.training_problems.extend(candidates);
            self.extend_learning_curve();
        }
        self.loop_state.plan = Some(plan);
        self.update_checkpoint()?;
        Ok(plan)
    }

    /// Selects the validation set unless a checkpoint had one, and returns the readable problems
    /// that are not related to any of its members.
    fn split_problems(&mut self) -> Vec<usize> {
        let (problems, digests): (Vec<usize>, Vec<&ProblemDigest>) =
            (0..).zip(&self.digests).filter_map(|(i, digest)| Some((i, digest.as_ref()?))).unzip();
        let select_groups = |origins: &[Option<u64>]| {
            let mut groups = find_related_groups(&digests, origins);
            groups.iter_mut().flatten().for_each(|index| *index = problems[*index]);
            let validation_set = ValidationSet::select(&groups, |problem| {
                self.digests[problem].as_ref().map_or(0, |digest| digest.content_hash)
            });
            (groups, validation_set)
        };
        let origins: Vec<_> = problems.iter().map(|&problem| self.origins[problem]).collect();
        let (mut groups, mut validation_set) = select_groups(&origins);
        // A program that has most of the problems cannot be held out whole.
        if validation_set.is_undersized(problems.len()) && origins.iter().any(Option::is_some) {
            (groups, validation_set) = select_groups(&vec![None; problems.len()]);
        }
        if self.loop_state.plan.is_none() {
            self.loop_state.validation_set = validation_set;
        }
        let held_out = FxHashSet::from_iter(&self.loop_state.validation_set.problems);
        groups.retain(|group| !group.iter().any(|problem| held_out.contains(problem)));
        groups.concat()
    }

    fn run_round(&mut self, effort: u64, time: TimeBudget) {
        (self.on_progress)(Progress::Phase("fitting"));
        let fit_time = time.take_fraction(0.3);
        let fit_fold = |fold| {
            let fraction = 1.0 / (FOLD_COUNT - fold) as f64;
            self.fit_on(|problem| problem % FOLD_COUNT != fold, fit_time.take_fraction(fraction))
        };
        let Some(fold_models) = (0..FOLD_COUNT).map(fit_fold).collect() else { return };
        self.state.scoring_models = fold_models;

        let stop = &self.learner.stop;
        let mut remaining_count = self.loop_state.training_problems.len();
        for ScheduleGroup { classes, problems } in &self.find_schedule_groups() {
            let tuner = SuccessiveHalving {
                problems,
                seed_strategies: &self.initialization.collect_seed_strategies(classes),
                constraints: self.initialization.standard_schedule.constraints,
                effort,
                horizon: HORIZON_TICKS,
            };
            let time = time.take_fraction(problems.len() as f64 / remaining_count as f64);
            Round { tuner, time, stop, is_first: !self.loop_state.has_guided_results }
                .run(&mut self.state, self.on_progress);
            remaining_count -= problems.len();
        }
        self.extend_learning_curve();
        self.loop_state.has_guided_results = true;
        self.loop_state.completed_rounds += usize::from(!stop.is_triggered());
    }

    /// Fits weights to the problems that pass `filter`. `None` if the run was cancelled.
    fn fit_on(&mut self, filter: impl Fn(usize) -> bool, time: TimeBudget) -> Option<ScoringModel> {
        let start = Instant::now();
        let initial_scoring_model =
            self.initialization.create_initial_scoring_model(self.state.rng.u64(..));
        let scoring_model = fit_scoring_model(
            &mut self.state,
            &filter,
            initial_scoring_model,
            time,
            &self.learner.stop,
        )?;
        self.loop_state.fit_duration = start.elapsed();
        Some(self.add_knn_entries(scoring_model, filter, &[]))
    }

    fn find_schedule_groups(&self) -> Vec<ScheduleGroup> {
        ScheduleGroup::partition(&self.loop_state.training_problems, &self.state.problems)
    }

    fn extend_learning_curve(&mut self) {
        let point = (self.state.total_ticks, self.count_problems(ProblemState::is_solved));
        self.loop_state.learning_curve.push(point);
    }

    /// The number of training problems that pass `filter`.
    fn count_problems(&self, filter: fn(&ProblemState) -> bool) -> usize {
        let problems = self.loop_state.training_problems.iter();
        problems.filter(|&&problem| filter(&self.state.problems[problem])).count()
    }
}
