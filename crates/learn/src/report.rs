//! The statistics of a training run, and their text.

use std::f64::consts::LN_2;
use std::fmt;
use std::path::PathBuf;

/// The new model against the starting model, on held-out problems.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Validation {
    /// The number of problems that both models attempted.
    pub problem_count: usize,
    /// The tick limit per problem.
    pub effort: u64,
    /// Solved by both models.
    pub solved_by_both: usize,
    /// Solved only by the new model.
    pub gained_count: usize,
    /// Solved only by the starting model.
    pub lost_count: usize,
    /// The starting model's ticks on the problems that both solve.
    pub baseline_ticks: u64,
    /// The new model's ticks on those problems.
    pub model_ticks: u64,
    /// The sum of log2(speedup) over those problems, with ticks clamped below at `effort / 100`.
    pub log2_speedup_sum: f64,
    /// The number of programs that were held out whole. Only verifiers' scripts name their program.
    pub program_count: usize,
    /// The number of those programs' problems that both models attempted.
    pub program_problem_count: usize,
    /// The number of those problems that the starting model solves.
    pub program_baseline_solved_count: usize,
    /// The number of those problems that the new model solves.
    pub program_model_solved_count: usize,
    /// The number of those programs of which the new model solves more problems.
    pub improved_program_count: usize,
    /// The number of those programs of which it solves fewer.
    pub regressed_program_count: usize,
}

/// On few problems the counts are noisy, so speed counts too: this `log2_speedup_sum` equals one problem.
const LOG2_SPEEDUP_PER_PROBLEM: f64 = 12.0;

impl Validation {
    /// Whether the new model solves at least as many problems, and wins on count and speed combined.
    pub fn is_better(&self) -> bool {
        self.gained_count.checked_sub(self.lost_count).is_some_and(|net_gain| {
            LOG2_SPEEDUP_PER_PROBLEM * net_gain as f64 + self.log2_speedup_sum > 0.0
        })
    }
}

/// The p-value of the two-sided sign test on `gained` against `lost`.
pub fn compute_sign_test_p_value(gained: usize, lost: usize) -> f64 {
    // In log space, because the binomial coefficients overflow beyond about 1,000 trials.
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let trial_count = gained + lost;
    let compute_probability = |success_count: usize| {
        let log_binomial = log_factorial(trial_count)
            - log_factorial(success_count)
            - log_factorial(trial_count - success_count);
        libm::exp(log_binomial - trial_count as f64 * LN_2)
    };
    (2.0 * (0..=gained.min(lost)).map(compute_probability).sum::<f64>()).min(1.0)
}

/// The result of a training run, including the runs that it resumed.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The number of problem files given.
    pub problem_count: usize,
    /// The number of problems that were attempted for training.
    pub training_count: usize,
    /// The number of those that were proved.
    pub proved_count: usize,
    /// The number of training problems that were solved by showing them satisfiable.
    pub satisfiable_count: usize,
    /// The number of problems that the budget left no time to attempt.
    pub unused_count: usize,
    /// The number of completed rounds.
    pub round_count: usize,
    /// `None` if the run was interrupted, or had no held-out problems or no time for them.
    pub validation: Option<Validation>,
    /// Whether the new model was rejected, so that the result has the starting model's search.
    pub keeps_starting_model: bool,
    /// Whether the run was cancelled before its end.
    pub was_interrupted: bool,
    /// The skipped problems, each with the reason.
    pub skipped: Vec<(PathBuf, String)>,
    /// The prover's internal errors, each with its problem.
    pub internal_errors: Vec<(PathBuf, String)>,
}

impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            problem_count,
            effort,
            solved_by_both,
            gained_count: gained,
            lost_count: lost,
            ..
        } = *self;
        let seconds = effort as f64 / plica_portfolio::TICKS_PER_SECOND as f64;
        writeln!(
            f,
            "On {problem_count} held-out problems, with an effort of {effort} (about {seconds:.2} s) for each:"
        )?;
        writeln!(f, "  the starting model solves {}", solved_by_both + lost)?;
        let solved_count = solved_by_both + gained;
        writeln!(f, "  the new model solves      {solved_count}: {gained} gained, {lost} lost")?;
        if self.baseline_ticks > 0 {
            let percent = 100.0 * self.model_ticks as f64 / self.baseline_ticks as f64;
            writeln!(
                f,
                "  on those that both solve, the new model takes {percent:.0}% of the effort"
            )?;
        }
        if self.program_count > 0 {
            writeln!(
                f,
                "{} of them are from {} programs that were held out whole:\n  \
                 the starting model solves {}\n  \
                 the new model solves      {}: more in {} programs, fewer in {}",
                self.program_problem_count,
                self.program_count,
                self.program_baseline_solved_count,
                self.program_model_solved_count,
                self.improved_program_count,
                self.regressed_program_count,
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { problem_count, training_count, proved_count, round_count, .. } = self;
        writeln!(
            f,
            "Learned from {training_count} of {problem_count} problems in {round_count} rounds, and proved {proved_count} of them."
        )?;
        if self.satisfiable_count > 0 {
            writeln!(f, "It showed {} more to be satisfiable.", self.satisfiable_count)?;
        }
        for (count, reason) in [
            (self.unused_count, "there was no time for them; a larger budget uses more"),
            (self.skipped.len(), "they are unreadable or crash the prover"),
        ] {
            if count > 0 {
                writeln!(f, "{count} problems were not used, because {reason}.")?;
            }
        }
        match self.validation {
            Some(validation) => write!(f, "{validation}")?,
            None if self.was_interrupted => {
                writeln!(f, "The model was not validated, because learning was interrupted.")?
            }
            None => writeln!(
                f,
                "The model was not validated, because there were too few unrelated problems or too little time."
            )?,
        }
        match self.validation.map(|validation| {
            compute_sign_test_p_value(validation.gained_count, validation.lost_count)
        }) {
            _ if self.keeps_starting_model => {
                writeln!(f, "Learning found nothing better than the starting model.")
            }
            Some(p_value) if p_value > 0.05 => {
                writeln!(f, "The difference is not significant (sign test, p = {p_value:.2}).")
            }
            Some(p_value) => {
                writeln!(f, "The difference is significant (sign test, p = {p_value:.1e}).")
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sign_test_matches_exact_binomial_sums() {
        for (gained, lost, expected) in [
            (0, 0, 1.0),
            (6, 0, 2.0 / 64.0),
            (2, 8, 2.0 * 56.0 / 1024.0),
            (700, 500, 8.535366081034e-09),
            (100_000, 100_000, 1.0),
        ] {
            let p_value = compute_sign_test_p_value(gained, lost);
            assert!((p_value / expected - 1.0).abs() < 1e-9, "{gained}, {lost}: {p_value}");
        }
    }

    #[test]
    fn speed_does_not_outweigh_a_net_loss() {
        let is_better = |gained, lost, log2_speedup_sum| {
            Validation {
                gained_count: gained,
                lost_count: lost,
                log2_speedup_sum,
                ..Validation::default()
            }
            .is_better()
        };
        assert!(is_better(1, 0, -11.0) && is_better(2, 2, 0.1));
        assert!(!is_better(0, 1, 100.0) && !is_better(0, 0, 0.0) && !is_better(1, 0, -13.0));
    }
}
