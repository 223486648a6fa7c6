//! The warm start of training, and the baseline for validation.

use crate::{LearnError, Learner};
use plica_guide::{FoldingNetwork, GatingModel, ScoredItem, ScoringModel};
use plica_portfolio::{Engine, Model, ProblemClass, Schedule, Strategy, StrategyConstraints};
use std::sync::Arc;

pub(crate) struct Initialization<'a> {
    learner: &'a Learner,
    /// The standard schedule under the run's constraints.
    pub standard_schedule: Schedule,
    /// The starting model: `starting_model`, else the built-in model if it has the same network
    /// configuration, else an untrained one.
    pub baseline: Arc<Model>,
    /// The model of a [`PartialRun`](crate::PartialRun). Fits start from it, but it is not the baseline.
    pub partial_model: Option<Model>,
    /// The built-in network, if it is the baseline, without its symbol and axiom embeddings.
    pretrained_network: Option<FoldingNetwork>,
}

impl<'a> Initialization<'a> {
    pub fn new(learner: &'a Learner) -> Result<Self, LearnError> {
        let Learner { starting_model, constraints, method, .. } = learner;
        let constraints = match starting_model {
            Some(model) => model.schedule.constraints,
            None => StrategyConstraints {
                engine: constraints.engine.or(method.default_engine()),
                ..*constraints
            },
        };
        let get_network_config =
            |scoring_model: &ScoringModel| scoring_model.network().map(|network| network.config);
        let untrained = create_untrained_scoring_model(learner, 0);
        let network_config = get_network_config(
            starting_model.as_ref().map_or(&untrained, |model| &model.scoring_model),
        );
        let rates =
            network_config.map_or(ScoredItem::Clauses, |network_config| network_config.scored_item);
        let is_compatible = match rates {
            ScoredItem::Clauses => constraints.engine != Some(Engine::Tableau),
            ScoredItem::Steps | ScoredItem::States => constraints.engine == Some(Engine::Tableau),
            ScoredItem::Instances => {
                matches!(constraints.engine, None | Some(Engine::Instantiation))
            }
        };
        if !is_compatible {
            let engine = constraints.engine.unwrap_or(Engine::Saturation);
            return Err(LearnError::IncompatibleEngine { rates, engine });
        }
        let built_in = (starting_model.is_none() && learner.uses_built_in)
            .then(Model::built_in)
            .filter(|model| {
                model.scoring_model.panel == untrained.panel
                    && get_network_config(&model.scoring_model) == network_config
            });
        let pretrained_network = built_in.as_ref().and_then(|model| {
            model.scoring_model.network().map(FoldingNetwork::without_symbol_embeddings)
        });
        let standard_schedule = Schedule::standard().with_constraints(constraints).into_owned();
        let baseline = match (starting_model, built_in) {
            (Some(model), _) => Arc::new(model.clone()),
            (None, Some(model)) if constraints == StrategyConstraints::default() => model,
            (None, Some(model)) => {
                let schedule = model.schedule.with_constraints(constraints).into_owned();
                Arc::new(Model::new(schedule, model.scoring_model.clone()))
            }
            (None, None) => Arc::new(Model::new(standard_schedule.clone(), untrained)),
        };
        Ok(Self { learner, standard_schedule, baseline, partial_model: None, pretrained_network })
    }

    /// The model that finds the first proofs.
    pub fn initial_model(&self) -> &Model {
        self.partial_model.as_ref().unwrap_or(&self.baseline)
    }

    /// The initial model's strategies for `classes`, and the standard ones.
    pub fn collect_seed_strategies(&self, classes: &[ProblemClass]) -> Vec<Strategy> {
        let slices = classes
            .iter()
            .flat_map(|&class| self.initial_model().schedule.get_slices_for_class(class));
        let standard_strategies =
            self.standard_schedule.collect_seed_strategies(classes.first().copied());
        slices.map(|slice| slice.strategy).chain(standard_strategies).collect()
    }

    /// The weights that each fit starts from.
    pub fn create_initial_scoring_model(&self, seed: u64) -> ScoringModel {
        match (
            self.partial_model.as_ref().or(self.learner.starting_model.as_ref()),
            &self.pretrained_network,
        ) {
            (Some(model), _) => model.scoring_model.clone(),
            (None, Some(network)) => ScoringModel::from_scorer(
                GatingModel::Network(network.clone()),
                self.learner.panel.clone(),
            ),
            (None, None) => create_untrained_scoring_model(self.learner, seed),
        }
    }
}

fn create_untrained_scoring_model(learner: &Learner, seed: u64) -> ScoringModel {
    let network_config =
        learner.network_config.or(learner.method.get_network_config(learner.constraints.engine));
    ScoringModel::new(network_config, learner.panel.clone(), seed)
}
