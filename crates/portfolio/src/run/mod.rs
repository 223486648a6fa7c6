//! Runs a schedule on one or more threads until the problem is decided or a limit is reached.

mod dispatcher;
mod outcome;
mod pass;

use crate::finder_slices::FinderSlices;
use crate::slice_generator::{ProblemSize, SliceGenerator};
use crate::{Schedule, SearchRequest, Slice, Strategy, StrategyConstraints, Workbench};
use dispatcher::Dispatcher;
pub use outcome::{Evidence, Outcome, SliceReport, Status};
use pass::build_first_pass;
use plica_guide::ScoringModel;
use plica_logic::{Stop, hash_combine};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The resource limits of a run.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The tick limit. With one, the result does not depend on the number of cores or their load.
    pub effort: Option<u64>,
    /// The heap limit in bytes, summed over all concurrent searches.
    pub memory: usize,
    /// The number of threads.
    pub cores: usize,
    /// The deadline and the cancellation token.
    pub stop: Stop,
}

/// The strategies of a run.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a run has one plan, which must be `Copy`")]
pub enum RunPlan<'a> {
    /// One strategy, until a limit is reached.
    Single(Strategy),
    /// Repeated passes over a schedule and a complete strategy, with increasing effort and new
    /// seeds. Unless it is bound to an engine, slices of the finite model finder are interleaved.
    Schedule(&'a Schedule),
}

/// The input of a run, apart from the problem and the limits.
#[derive(Clone, Copy)]
pub struct RunRequest<'a> {
    /// The strategies.
    pub plan: RunPlan<'a>,
    /// The learned scorers. Each slice uses that of its own engine.
    pub scoring_model: Option<&'a ScoringModel>,
    /// The first slice's seed, from which the other seeds are derived.
    pub seed: u64,
    /// Whether a proof should yield a training sample for `scoring_model`.
    pub records_sample: bool,
    /// Called when a slice ends, on the thread that ran it.
    pub on_slice_end: &'a (dyn Fn(&SliceReport) + Sync),
}

/// Runs a plan until the problem is decided or a limit is reached.
pub fn run_portfolio(workbench: &Workbench, request: RunRequest, limits: &Limits) -> Outcome {
    let (RunRequest { plan, scoring_model, .. }, stop) = (request, &limits.stop);
    let engine = match plan {
        RunPlan::Single(strategy) => Some(strategy.engine()),
        RunPlan::Schedule(schedule) => schedule.constraints.engine,
    };
    // The k-NN features and the problem's class and size are computed from its clause form.
    let reads_clauses = engine.is_none_or(|engine| engine.config().reads_clauses);
    let selects_by_knn = matches!(plan, RunPlan::Single(strategy) if strategy.preprocessing.premise_selection.max_axiom_count > 0);
    let knn_model = scoring_model.filter(|_| reads_clauses || selects_by_knn);
    let knn_prediction = workbench.predict_with_knn(knn_model, stop);
    let slice_generator = match plan {
        RunPlan::Single(strategy) => {
            let pass = vec![Slice { strategy, effort: u64::MAX }];
            SliceGenerator::new(pass, StrategyConstraints::default(), ProblemSize::default())
        }
        RunPlan::Schedule(schedule) if !reads_clauses => SliceGenerator::new(
            build_first_pass(schedule, None, &[], None),
            schedule.constraints,
            ProblemSize::default(),
        ),
        RunPlan::Schedule(schedule) => {
            let Some((class, size)) =
                workbench.compute_class(stop).zip(workbench.compute_size(stop))
            else {
                return Outcome { status: Status::from_stop(stop), slices: Vec::new() };
            };
            // A scorer that was trained on first-order problems guides lowered ones well.
            let guided_schedule = (class.needs_lowering() && !schedule.covers_class(class))
                .then(|| Schedule::build_guided(class, schedule.constraints));
            let schedule = guided_schedule.as_ref().unwrap_or(schedule);
            let is_out_of_distribution = scoring_model
                .is_some_and(|scoring_model| workbench.is_out_of_distribution(scoring_model, stop));
            let fallback_schedule = is_out_of_distribution
                .then(|| Schedule::standard().with_constraints(schedule.constraints));
            let pass = build_first_pass(
                schedule,
                Some(class),
                &knn_prediction.neighbor_slices,
                fallback_schedule.as_deref(),
            );
            let mut slice_generator = SliceGenerator::new(pass, schedule.constraints, size);
            slice_generator.finder_slices = (engine.is_none()
                && workbench.get_model_signature().is_some())
            .then(|| FinderSlices::new(workbench.problem(), schedule.constraints));
            slice_generator
        }
    };
    run_slices(workbench, slice_generator, &knn_prediction.premise_scores, request, limits)
}

/// Runs the slices of `slice_generator` on `limits.cores` threads.
pub(crate) fn run_slices(
    workbench: &Workbench,
    slice_generator: SliceGenerator,
    premise_scores: &[f32],
    RunRequest { plan, scoring_model, seed, records_sample, on_slice_end }: RunRequest,
    limits: &Limits,
) -> Outcome {
    let cores = if matches!(plan, RunPlan::Single(_)) { 1 } else { limits.cores.max(1) };
    let dispatcher = Mutex::new(Dispatcher::new(
        slice_generator,
        limits.effort,
        cores,
        workbench.max_answer_count(),
    ));
    let lock =
        || -> MutexGuard<Dispatcher> { dispatcher.lock().unwrap_or_else(PoisonError::into_inner) };
    let run_worker = || {
        while let Some((mut slice, index, stop)) = { lock().start_next_slice(&limits.stop) } {
            if workbench.max_answer_count() > 0 {
                // Mutation can change the options that answers require.
                slice.strategy = slice.strategy.with_answer_options().unwrap_or(slice.strategy);
            }
            let position = lock().count_scheduled_before(index);
            let seed = if position == 0 { seed } else { hash_combine(seed, position as u64) };
            let slice_limits =
                plica_logic::Limits { effort: slice.effort, memory: limits.memory / cores, stop };
            let attempt = workbench.run_strategy(&SearchRequest {
                strategy: slice.strategy,
                scoring_model,
                premise_scores,
                max_copy_bytes: limits.memory / 2,
                seed,
                limits: slice_limits,
                records_sample,
            });
            let report = SliceReport { slice, seed, attempt };
            on_slice_end(&report);
            lock().record_report(index, report);
        }
    };
    std::thread::scope(|scope| {
        // A failure to spawn a thread only reduces the parallelism.
        (1..cores).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, run_worker)));
        run_worker();
    });

    let dispatcher = dispatcher.into_inner().unwrap_or_else(PoisonError::into_inner);
    dispatcher.into_outcome(workbench.problem(), &limits.stop)
}
