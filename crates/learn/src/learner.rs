//! The settings of training, and its public entry point.

use crate::job::{catch_panic, read_problem};
use crate::training_loop::TrainingLoop;
use crate::{Cluster, Method, Report};
use plica_guide::{NetworkConfig, Panel, ScoredItem};
use plica_logic::Stop;
use plica_portfolio::{Engine, Model, ProblemClass, StrategyConstraints, Workbench};
use serde::{Deserialize, Serialize};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// The resource limit of a training run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Budget {
    /// Total wall-clock time, including that of the runs which this one resumes.
    Time(Duration),
    /// A fixed amount of work, which makes the model deterministic.
    Effort {
        /// The tick limit of an attempt.
        ticks: u64,
        /// The number of rounds of fitting and attempting.
        rounds: usize,
    },
}

/// An interrupted run of which only the model is left, as in a format-1 checkpoint.
#[derive(Clone, Debug)]
pub struct PartialRun {
    /// The model after the last completed round.
    pub model: Model,
    /// The wall-clock time spent.
    pub elapsed: Duration,
    /// The number of completed rounds.
    pub round_count: usize,
}

/// Settings for training.
#[derive(Clone, Debug)]
pub struct Learner {
    /// The resource limit.
    pub budget: Budget,
    /// The number of threads, or of a cluster's tasks.
    pub job_count: usize,
    /// Runs the attempts instead of local threads. Fitting stays local. Custom experts are not supported.
    pub cluster: Option<Arc<dyn Cluster>>,
    /// Seeds every random choice except the validation split.
    pub seed: u64,
    /// Where includes are looked for, after the including file's directory.
    pub include_directory: Option<PathBuf>,
    /// The scorer's architecture and loss.
    pub method: Method,
    /// Overrides the method's network configuration.
    pub network_config: Option<NetworkConfig>,
    /// Options that every strategy must have. The model stores them.
    pub constraints: StrategyConstraints,
    /// The heuristic experts of the mixture.
    pub panel: Panel,
    /// The model to start from and to validate against. Its method, panel and constraints apply.
    pub starting_model: Option<Model>,
    /// Without `starting_model`, whether to start from the built-in model if it has the same network configuration.
    pub uses_built_in: bool,
    /// A file for the whole training state, written after each round. A run with the same problem
    /// contents and settings resumes from it, under any budget. Any other run renames it first.
    /// Delete it once the model is saved. Concurrent runs must not share it.
    pub checkpoint: Option<PathBuf>,
    /// A run to continue if `checkpoint` has none.
    pub partial_run: Option<PartialRun>,
    /// Cancel this to end early, with the current model.
    pub stop: Stop,
}

/// An event of a training run.
#[derive(Debug)]
pub enum Progress<'a> {
    /// A phase has begun.
    Phase(&'static str),
    /// The run continues an interrupted one.
    Resumed {
        /// The rounds that were already completed.
        round_count: usize,
    },
    /// A round has ended.
    Round {
        /// The current counts.
        report: &'a Report,
        /// The current model.
        model: &'a Model,
    },
    /// A checkpoint could not be resumed or updated, and the run continues.
    Warning(String),
}

/// Why training returned no model.
#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    /// Threads could not be started, or the cluster failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The checkpoint could not be read, or not be written at the start.
    #[error("cannot use the checkpoint {}", path.display())]
    Checkpoint {
        /// The checkpoint file.
        path: PathBuf,
        /// The failed operation's error.
        source: io::Error,
    },
    /// The scorer cannot guide the engine.
    #[error(
        "`rates={rates}` is incompatible with `engine={engine}`: `saturation` requires `rates=clauses`, \
         `tableau` requires a network with `rates=steps` or `rates=states`, and `instantiation` one with \
         `rates=instances`"
    )]
    IncompatibleEngine {
        /// What the scorer scores.
        rates: ScoredItem,
        /// The requested engine.
        engine: Engine,
    },
    /// No attempt found a proof. The report lists the skipped problems.
    #[error("{}", if .0.was_interrupted { "interrupted before any training" } else {
        "no problem was proved, so there are no training samples; add easier problems or increase the budget" })]
    NoProofs(Box<Report>),
}

impl Default for Learner {
    fn default() -> Self {
        Self {
            budget: Budget::Time(Duration::from_mins(30)),
            job_count: std::thread::available_parallelism().map_or(1, usize::from),
            cluster: None,
            seed: 0,
            include_directory: None,
            method: Method::Auto,
            network_config: None,
            constraints: StrategyConstraints::default(),
            panel: Panel::default(),
            starting_model: None,
            uses_built_in: true,
            checkpoint: None,
            partial_run: None,
            stop: Stop::default(),
        }
    }
}

impl Learner {
    /// Trains a model on problem files, and validates it on held-out ones. If it is no better than
    /// the starting model, the result has the starting model's search.
    pub fn learn(
        &self,
        problems: Vec<PathBuf>,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<(Model, Report), LearnError> {
        let scores_instances = self.network_config.is_none()
            && self.method == Method::Auto
            && self.constraints.engine.is_none()
            && self.has_mostly_theories(&problems);
        let network_config = self.method.get_network_config(Some(Engine::Instantiation));
        let network_config = network_config.filter(|_| scores_instances).or(self.network_config);
        TrainingLoop::new(&Self { network_config, ..self.clone() }, problems, &mut on_progress)?
            .run()
    }

    /// Judges by a sample, since parsing all of `problems` can take much of a budget.
    fn has_mostly_theories(&self, problems: &[PathBuf]) -> bool {
        const SAMPLE_SIZE: usize = 5;
        let mut paths = Vec::from_iter(problems);
        paths.sort();
        let read =
            |path: &&PathBuf| catch_panic(|| read_problem(path, self.include_directory.as_deref()));
        let sample = paths.iter().step_by(paths.len().div_ceil(SAMPLE_SIZE).max(1)).flat_map(read);
        let has_theories =
            |problem| Workbench::new(problem).get_typed_class() == Some(ProblemClass::Theories);
        sample.map(|problem| if has_theories(problem) { 1 } else { -1 }).sum::<i32>() > 0
    }
}
