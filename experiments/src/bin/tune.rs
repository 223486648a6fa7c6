//! Tunes the standard schedule, which `--no-model` runs:
//!
//! ```text
//! cargo run --release -p experiments --bin tune -- DIRECTORY... --budget 30m --evidence FILE > new.txt
//! ```

use anyhow::Context;
use clap::Parser;
use plica::{Engine, Model, Schedule, Slice, Stop, Strategy, StrategyConstraints, find_problems};
use plica_learn::{Executor, RunResult, SuccessiveHalving, TrainingState};
use plica_portfolio::{ProblemClass, write_atomically};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// Tunes strategies by successive halving for each problem class, and prints the resulting greedy
/// schedule.
#[derive(Parser)]
struct Arguments {
    /// Training problems, and directories of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Wall-clock limit
    #[arg(long)]
    budget: humantime::Duration,
    /// The performance matrix: read if it exists, and rewritten after each tuning run
    #[arg(long = "evidence")]
    results_path: PathBuf,
    /// The tick limit of an attempt
    #[arg(long, default_value_t = 10_000_000)]
    effort: u64,
    /// The ticks of one pass over the schedule
    #[arg(long, default_value_t = 150_000_000)]
    horizon: u64,
    /// Tune the schedule of this engine alone, with one list of slices for all problem classes
    #[arg(long)]
    engine: Option<Engine>,
    /// A strategy to run on all problems before tuning. May be repeated
    #[arg(long = "candidate")]
    candidates: Vec<Strategy>,
    /// Run the strategies with the scorer of the built-in model, which lowered problems get
    #[arg(long)]
    guided: bool,
    /// Threads [default: all cores]
    #[arg(long)]
    jobs: Option<usize>,
}

fn main() -> anyhow::Result<()> {
    let Arguments {
        paths,
        budget,
        results_path,
        effort,
        horizon,
        engine,
        candidates,
        guided,
        jobs,
    } = Arguments::parse();
    let constraints = StrategyConstraints { engine, equality: None };
    let thread_count = jobs.unwrap_or(std::thread::available_parallelism()?.get());
    let executor = Executor::new(
        find_problems(&paths)?,
        std::env::var_os("TPTP").map(PathBuf::from),
        thread_count,
        None,
    )?;
    let mut state = TrainingState::new(
        executor,
        Schedule::standard().with_constraints(constraints).into_owned(),
        0,
    );
    state.scoring_models.extend(guided.then(|| Model::built_in().scoring_model.clone()));
    // One tick of effort suffices to compute each problem's class.
    let probes: Vec<_> = (0..state.problems.len())
        .map(|problem| (Some(Strategy::complete(constraints)), problem))
        .collect();
    state.run_attempts(&probes, 1, &Stop::default());
    if results_path.exists() {
        load_results(&mut state, &results_path)?;
    }
    state.rng.seed(state.performance.iter().count() as u64);
    let mut classes: BTreeMap<String, (Option<ProblemClass>, Vec<usize>)> = BTreeMap::new();
    for (problem, class) in state
        .problems
        .iter()
        .enumerate()
        .filter_map(|(problem, problem_state)| Some((problem, problem_state.class?)))
    {
        let class = Some(class).filter(|_| engine.is_none());
        classes
            .entry(class.map(|class| class.to_string()).unwrap_or_default())
            .or_insert((class, Vec::new()))
            .1
            .push(problem);
    }
    let build_schedule = |state: &TrainingState| {
        let slices = |(class, problems): &(Option<ProblemClass>, Vec<usize>)| {
            state
                .performance
                .build_greedy_schedule(problems, horizon)
                .into_iter()
                .map(|slice| {
                    (*class, Slice { strategy: slice.strategy.without_guidance(), ..slice })
                })
                .collect::<Vec<_>>()
        };
        Schedule {
            slices: classes.values().flat_map(slices).collect(),
            constraints,
            knn_candidates: Vec::new(),
        }
    };

    let (stop, standard) =
        (Stop::default().with_timeout(*budget), Schedule::standard().with_constraints(constraints));
    for strategy in candidates {
        let pairs = (0..state.problems.len()).map(|problem| (strategy, problem));
        state.evaluate_pairs(pairs, effort, &stop);
        save_results(&state, &results_path)?;
    }
    for (class, problems) in classes.values() {
        let unattempted = problems.iter().copied().filter(|&problem| {
            !state.problems[problem].is_proved() && state.problems[problem].failure_count < 3
        });
        let attempts: Vec<_> = unattempted.map(|problem| (None, problem)).collect();
        state.run_attempts(&attempts, 2 * effort, &stop);
        eprintln!("{class:?}: {} problems", problems.len());
    }
    // Each class gets effort in proportion to the square root of its size.
    let mut weighted_ticks = vec![0.0_f64; classes.len()];
    while !stop.is_triggered() {
        let group_index = (0..weighted_ticks.len())
            .min_by(|&a, &b| weighted_ticks[a].total_cmp(&weighted_ticks[b]))
            .context("there are no problems")?;
        let (class, problems) =
            classes.values().nth(group_index).context("there are no problems")?;
        let seed_strategies = [&build_schedule(&state), &standard]
            .map(|schedule| schedule.collect_seed_strategies(*class))
            .concat();
        let previous_ticks = state.total_ticks;
        SuccessiveHalving {
            problems,
            seed_strategies: &seed_strategies,
            constraints,
            effort,
            horizon,
        }
        .run(&mut state, &stop);
        weighted_ticks[group_index] +=
            (state.total_ticks - previous_ticks + effort) as f64 / (problems.len() as f64).sqrt();
        let solved =
            problems.iter().filter(|&&problem| state.problems[problem].is_proved()).count();
        eprintln!("{class:?}: {solved} of {} solved", problems.len());
        for (problem, message) in std::mem::take(&mut state.internal_errors) {
            eprintln!(
                "internal error on {}: {message}",
                state.executor.problems()[problem].display()
            );
        }
        save_results(&state, &results_path)?;
    }
    print!(
        "# Written by `cargo run --release -p experiments --bin tune`. Each line: class, thousands of ticks, strategy.\n{}",
        build_schedule(&state)
    );
    Ok(())
}

/// For each strategy, the results by file name.
type StoredResults = BTreeMap<String, BTreeMap<String, (bool, u64)>>;

fn get_file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn load_results(state: &mut TrainingState, path: &Path) -> anyhow::Result<()> {
    let index: HashMap<String, usize> =
        state.executor.problems().iter().map(|path| get_file_name(path)).zip(0..).collect();
    for (strategy, results) in serde_json::from_slice::<StoredResults>(&std::fs::read(path)?)? {
        let strategy: Strategy = strategy.parse().map_err(anyhow::Error::msg)?;
        for (file, (solved, effort)) in results {
            let problem = *index.get(&file).with_context(|| {
                format!("--evidence has results for {file}, which is not among the problems")
            })?;
            state.record_result(strategy, problem, RunResult { solved, effort });
        }
    }
    Ok(())
}

fn save_results(state: &TrainingState, path: &Path) -> anyhow::Result<()> {
    let mut rows: HashMap<Strategy, BTreeMap<String, (bool, u64)>> = HashMap::new();
    for (strategy, problem, RunResult { solved, effort }) in state.performance.iter() {
        rows.entry(strategy)
            .or_default()
            .insert(get_file_name(&state.executor.problems()[problem]), (solved, effort));
    }
    let stored: StoredResults =
        rows.into_iter().map(|(strategy, results)| (strategy.to_string(), results)).collect();
    Ok(write_atomically(path, &serde_json::to_vec(&stored)?)?)
}
