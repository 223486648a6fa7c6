//! The model and the report of a training run.

use super::TrainingLoop;
use crate::attribution::record_attributions;
use crate::schedule::build_schedule;
use crate::time_budget::TimeBudget;
use crate::{LearnError, ProblemState, Progress, Report};
use plica_guide::{KnnIndex, ScoringModel};
use plica_portfolio::{Fallback, Model, Slice, TrainingDistribution, TrainingMetadata};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

impl TrainingLoop<'_> {
    /// Validates the final model, and returns it or the starting model.
    pub(super) fn finish(mut self, time: TimeBudget) -> Result<(Model, Report), LearnError> {
        let learner = self.learner;
        if self.count_problems(ProblemState::is_solved) == 0 {
            // Without samples it holds no work, and resuming from it would fail again at once.
            if let Some(path) = learner.checkpoint.as_ref().filter(|_| !learner.stop.is_triggered())
            {
                std::fs::remove_file(path).ok();
            }
            return Err(LearnError::NoProofs(Box::new(self.build_report())));
        }
        (self.on_progress)(Progress::Phase("evaluating the new model on the held-out problems"));
        let (mut model, validation_set) = (self.build_model(), &self.loop_state.validation_set);
        let training_origins: FxHashSet<u64> =
            self.loop_state.training_problems.iter().filter_map(|&p| self.origins[p]).collect();
        let get_unseen_origin = |problem: usize| {
            self.origins[problem].filter(|origin| !training_origins.contains(origin))
        };
        let stop = time.to_stop(&learner.stop);
        let validation =
            validation_set.evaluate_model(&mut self.state, &model, get_unseen_origin, &stop);
        self.state.executor.check_cluster()?;

        let mut report = self.build_report();
        if !report.was_interrupted {
            report.validation = validation;
            let validated_count = validation.map_or(0, |validation| validation.problem_count);
            report.unused_count += validation_set.baseline_count() - validated_count;
            // A trained model is not replaced by one that there was no time to compare with it.
            let requires_validation =
                learner.starting_model.is_some() && !validation_set.problems.is_empty();
            report.keeps_starting_model =
                validation.map_or(requires_validation, |validation| !validation.is_better());
        }
        if !report.keeps_starting_model {
            record_attributions(&self.state, &model.scoring_model, &mut model.metadata);
        } else if let Some(starting_model) = &learner.starting_model {
            return Ok((starting_model.clone(), report));
        } else {
            model =
                Model { metadata: model.metadata, ..Model::clone(&self.initialization.baseline) };
        }
        model.summary = report.to_string();
        Ok((model, report))
    }

    pub(super) fn build_report(&self) -> Report {
        let (problems, paths) = (&self.state.problems, self.state.executor.problems());
        let errors = problems.iter().zip(paths);
        let mut skipped: Vec<(PathBuf, String)> = errors
            .filter_map(|(problem, path)| Some((path.clone(), problem.error.as_ref()?.to_string())))
            .collect();
        skipped.sort();
        let unattempted = problems.iter().filter(|p| p.class.is_none() && p.error.is_none());
        let validation_set = &self.loop_state.validation_set;
        let internal_errors = self.state.internal_errors.iter();
        Report {
            problem_count: problems.len(),
            training_count: self.loop_state.training_problems.len(),
            proved_count: self.count_problems(ProblemState::is_proved),
            satisfiable_count: self.count_problems(|problem| problem.is_satisfiable),
            unused_count: unattempted.count().saturating_sub(validation_set.baseline_count()),
            round_count: self.loop_state.completed_rounds,
            validation: None,
            keeps_starting_model: false,
            was_interrupted: self.learner.stop.is_triggered(),
            skipped,
            internal_errors: internal_errors
                .map(|(problem, message)| (paths[*problem].clone(), message.clone()))
                .collect(),
        }
    }

    pub(super) fn build_model(&self) -> Model {
        let standard_schedule = &self.initialization.standard_schedule;
        let mut schedule = build_schedule(
            &self.state.performance,
            &self.find_schedule_groups(),
            standard_schedule,
        );
        let scoring_model = self.add_knn_entries(
            self.state.scoring_models[0].clone(),
            |_| true,
            &schedule.knn_candidates,
        );
        if scoring_model.knn_index.is_empty() {
            schedule.knn_candidates.clear();
        }
        let describe_problem = |&problem: &usize| {
            Some((&self.digests[problem].as_ref()?.sketch, self.state.problems[problem].features?))
        };
        let problems: Vec<_> =
            self.loop_state.training_problems.iter().filter_map(describe_problem).collect();
        let distribution = TrainingDistribution::new(&problems);
        let metadata = TrainingMetadata {
            problem_directory: describe_common_directory(self.state.executor.problems()),
            learning_curve: self.loop_state.learning_curve.clone(),
            ..TrainingMetadata::default()
        };
        Model {
            schedule,
            scoring_model,
            fallback: Some(Fallback::new(distribution, &self.initialization.baseline)),
            summary: self.build_report().to_string(),
            metadata,
        }
    }

    /// Adds the proved problems that pass `filter` to the k-NN index, before its present entries.
    pub(super) fn add_knn_entries(
        &self,
        mut scoring_model: ScoringModel,
        filter: impl Fn(usize) -> bool,
        knn_candidates: &[Slice],
    ) -> ScoringModel {
        let entries = (self.loop_state.training_problems.iter())
            .filter(|&&problem| scoring_model.uses_knn() && filter(problem))
            .filter_map(|&problem| self.state.build_knn_entry(problem, knn_candidates));
        scoring_model.knn_index = KnnIndex::new(entries, &scoring_model.knn_index);
        scoring_model
    }
}

/// Only the last two components are kept, since a model may be published and the rest is private.
fn describe_common_directory(problems: &[PathBuf]) -> String {
    let mut ancestors = problems.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    let directory = ancestors
        .find(|ancestor| problems.iter().all(|problem| problem.starts_with(ancestor)))
        .unwrap_or(Path::new(""));
    let components = directory.iter();
    let suffix: PathBuf = components.clone().skip(components.count().saturating_sub(2)).collect();
    if suffix.as_os_str().is_empty() {
        "the working directory".to_owned()
    } else {
        suffix.display().to_string()
    }
}
