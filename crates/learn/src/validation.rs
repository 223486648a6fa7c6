//! Hold-out validation of the trained model against the starting model.

use crate::job::{BatchConfig, Job, JobResult};
use crate::{TrainingState, Validation};
use plica_logic::{Stop, hash_combine};
use plica_portfolio::Model;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

const MAX_VALIDATION_SIZE: usize = 400;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct ValidationSet {
    /// The held-out problems.
    pub problems: Vec<usize>,
    /// Those that the starting model attempted in time, with the ticks of its solution if it found one.
    baseline_results: Vec<(usize, Option<u64>)>,
    /// The tick limit per problem.
    effort: u64,
    /// The wall-clock time of the baseline evaluation.
    pub baseline_duration: Duration,
}

/// A quarter of a small problem set, and a tenth of a large one.
fn compute_target_size(total_size: usize) -> usize {
    (total_size / 4).min(100).max(total_size / 10).min(MAX_VALIDATION_SIZE)
}

impl ValidationSet {
    /// Holds out whole `groups`.
    /// Content hashes decide which, so that a later run on the same problems holds out the same.
    pub fn select(groups: &[Vec<usize>], get_content_hash: impl Fn(usize) -> u64) -> Self {
        let total_size: usize = groups.iter().map(Vec::len).sum();
        let target_size = compute_target_size(total_size);
        let mut groups: Vec<&Vec<usize>> = groups.iter().collect();
        // The minimum is hashed again, or large groups would come first.
        groups.sort_by_cached_key(|group| {
            group
                .iter()
                .map(|&problem| get_content_hash(problem))
                .min()
                .map(|hash| hash_combine(hash, 1))
        });
        let (mut problems, mut oversized_groups) = (Vec::new(), Vec::new());
        for group in groups {
            if problems.len() + group.len() <= target_size {
                problems.extend(group);
            } else {
                oversized_groups.push(group);
            }
        }
        if 2 * problems.len() < target_size
            && let Some(group) = oversized_groups.into_iter().min_by_key(|group| group.len())
            && 2 * (problems.len() + group.len()) <= total_size
        {
            problems.extend(group);
        }
        Self { problems, ..Self::default() }
    }

    /// Whether it has under half of the target size for a set of `total_size` problems.
    pub fn is_undersized(&self, total_size: usize) -> bool {
        2 * self.problems.len() < compute_target_size(total_size)
    }

    /// The number of held-out problems that have a baseline result.
    pub fn baseline_count(&self) -> usize {
        self.baseline_results.len()
    }

    /// For each of `problems` that is attempted in time, the ticks of its solution if there is one.
    fn run_model(
        &self,
        problems: impl Iterator<Item = usize>,
        state: &mut TrainingState,
        Model { schedule, scoring_model, fallback, .. }: &Model,
        stop: &Stop,
    ) -> Vec<Option<Option<u64>>> {
        let jobs: Vec<Job> =
            problems.map(|problem| Job { problem, strategy: None, seed: 0 }).collect();
        let config = BatchConfig {
            schedule,
            scoring_models: std::slice::from_ref(scoring_model),
            fallback: fallback.as_ref(),
            effort: self.effort,
            records_samples: false,
        };
        let results = state.executor.run_batch(&jobs, config, stop);
        let get_solution_effort = |(job, result): (&Job, JobResult)| {
            let record_error = |error| state.problems[job.problem].error = Some(error);
            Some(result?.map_err(record_error).ok()?.solution_effort)
        };
        jobs.iter().zip(results).map(get_solution_effort).collect()
    }

    /// Runs the starting model with `effort` ticks per problem, unless all those results are known.
    pub fn evaluate_baseline(
        &mut self,
        state: &mut TrainingState,
        baseline: &Model,
        effort: u64,
        stop: &Stop,
    ) {
        if effort == self.effort && self.baseline_count() == self.problems.len() {
            return;
        }
        let start = Instant::now();
        self.effort = effort;
        let results = self.run_model(self.problems.iter().copied(), state, baseline, stop);
        let pairs = self.problems.iter().zip(results);
        self.baseline_results =
            pairs.filter_map(|(&problem, result)| Some((problem, result?))).collect();
        self.baseline_duration = start.elapsed();
    }

    /// Compares `model` with the baseline. `None` if no problem has both results.
    /// `get_unseen_origin` gives a problem's program, if no training problem is from it.
    pub fn evaluate_model(
        &self,
        state: &mut TrainingState,
        model: &Model,
        get_unseen_origin: impl Fn(usize) -> Option<u64>,
        stop: &Stop,
    ) -> Option<Validation> {
        let problems = self.baseline_results.iter().map(|&(problem, _)| problem);
        let results = self.run_model(problems, state, model, stop);
        let mut validation = Validation { effort: self.effort, ..Validation::default() };
        let mut net_gains = FxHashMap::<u64, isize>::default();
        for (&(problem, baseline_result), result) in self.baseline_results.iter().zip(results) {
            let Some(result) = result else { continue };
            validation.problem_count += 1;
            if let Some(origin) = get_unseen_origin(problem) {
                validation.program_problem_count += 1;
                validation.program_baseline_solved_count += usize::from(baseline_result.is_some());
                validation.program_model_solved_count += usize::from(result.is_some());
                *net_gains.entry(origin).or_default() +=
                    isize::from(result.is_some()) - isize::from(baseline_result.is_some());
            }
            match (baseline_result, result) {
                (Some(baseline_ticks), Some(model_ticks)) => {
                    let [old, new] = [baseline_ticks, model_ticks]
                        .map(|ticks| ticks.max(self.effort / 100).max(1) as f64);
                    validation.solved_by_both += 1;
                    validation.log2_speedup_sum += libm::log2(old / new);
                    validation.baseline_ticks += baseline_ticks;
                    validation.model_ticks += model_ticks;
                }
                (None, Some(_)) => validation.gained_count += 1,
                (Some(_), None) => validation.lost_count += 1,
                (None, None) => {}
            }
        }
        validation.program_count = net_gains.len();
        validation.improved_program_count = net_gains.values().filter(|&&gain| gain > 0).count();
        validation.regressed_program_count = net_gains.values().filter(|&&gain| gain < 0).count();
        (validation.problem_count > 0).then_some(validation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn select_from_sizes(sizes: &[usize], seed: u64) -> (Vec<Vec<usize>>, Vec<usize>) {
        let mut indices = 0..;
        let groups: Vec<Vec<usize>> =
            sizes.iter().map(|&size| indices.by_ref().take(size).collect()).collect();
        let set = ValidationSet::select(&groups, |problem| hash_combine(seed, problem as u64));
        (groups, set.problems)
    }

    #[test]
    fn split_holds_out_whole_groups_and_at_most_half_of_the_problems() {
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let sizes: Vec<usize> = (0..rng.usize(4..30)).map(|_| rng.usize(1..40)).collect();
            let (groups, held_out) = select_from_sizes(&sizes, seed);
            assert!(!held_out.is_empty() && 2 * held_out.len() <= sizes.iter().sum());
            for group in groups {
                let count = group.iter().filter(|problem| held_out.contains(problem)).count();
                assert!(count == 0 || count == group.len(), "seed {seed}");
            }
        }
    }

    #[test]
    fn split_size_follows_the_problem_count() {
        let get_size = |sizes: &[usize]| select_from_sizes(sizes, 0).1.len();
        assert_eq!([&[1; 40][..], &[1; 2000], &[20; 3], &[60]].map(get_size), [10, 200, 20, 0]);
    }
}
