//! Strategies, with their text form, mutation and crossover.

use crate::engines::{Engine, EngineOptions, EngineSelection};
use crate::workbench::PremiseSelection;
use plica_logic::hash_combine;
use plica_options::{OptionSpec, Options, choice, combine_options, options};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

combine_options! {
    /// The options that every engine shares.
    pub struct Preprocessing {
        /// How equality is encoded.
        equality: EqualityOptions,
        /// How formulas become clauses.
        clausification: plica_clausify::Options,
        /// Which axioms are used.
        premise_selection: PremiseSelection,
        /// How a polymorphic or higher-order problem becomes a first-order one.
        lowering: plica_lower::Options,
    }
}

options! {
    /// The option that selects the treatment of equality.
    pub struct EqualityOptions {
        /// Equality by the engine's own rules, or by added axioms. In a tableau, `builtin` is Brand's modification, after which no model is claimed.
        #[option("equality", "Engine", complete = _)]
        equality: Equality = [Equality::Builtin, Equality::Axioms],
    }
}

choice! {
    /// A treatment of equality.
    pub enum Equality {
        /// By the engine's own inference rules.
        Builtin = "builtin",
        /// As an uninterpreted predicate, with the equality axioms added.
        Axioms = "axioms",
    }
}

/// The option values that every strategy of a run must have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StrategyConstraints {
    /// The required engine, if any.
    pub engine: Option<Engine>,
    /// The required treatment of equality, if any.
    pub equality: Option<Equality>,
}

/// Shared preprocessing options, and an engine with its options. The text form lists the options
/// that differ from the defaults: `order=lpo,split=off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Strategy {
    /// The options that every engine shares.
    pub preprocessing: Preprocessing,
    selection: EngineSelection,
    /// Indexed by engine. A text may set the options of an engine that a [`StrategyConstraints`] selects later.
    options_by_engine: [EngineOptions; Engine::ALL.len()],
}

impl Default for Strategy {
    fn default() -> Self {
        let options_by_engine = std::array::from_fn(|index| EngineOptions::new(Engine::ALL[index]));
        Self { preprocessing: Default::default(), selection: Default::default(), options_by_engine }
    }
}

impl Strategy {
    /// A refutationally complete strategy under `constraints`, whose saturation implies
    /// satisfiability.
    pub fn complete(constraints: StrategyConstraints) -> Self {
        let mut strategy = Self::default().with_constraints(constraints);
        strategy.apply_complete_preset();
        strategy
    }

    fn apply_complete_preset(&mut self) {
        self.make_complete();
        self.parse_assignments(self.engine().config().complete_options)
            .expect("engine configs are tested");
        *self = self.without_guidance();
    }

    /// The selected engine.
    pub fn engine(&self) -> Engine {
        self.selection.engine
    }

    /// The options of the selected engine.
    pub fn engine_options(&self) -> &EngineOptions {
        &self.options_by_engine[self.engine() as usize]
    }

    /// Every option of every engine, with its current value.
    pub(crate) fn describe_all_engines(&self) -> impl Iterator<Item = (OptionSpec, String)> {
        let shared = self.selection.describe().into_iter().chain(self.preprocessing.describe());
        shared.chain(
            self.options_by_engine.iter().flat_map(|options| options.as_adapter().describe()),
        )
    }

    fn engine_options_mut(&mut self) -> &mut EngineOptions {
        &mut self.options_by_engine[self.engine() as usize]
    }

    /// A copy with the values of `constraints`. If they change the engine of a complete strategy,
    /// the new engine's options start from its `complete` strategy instead of their defaults.
    pub fn with_constraints(mut self, constraints: StrategyConstraints) -> Self {
        if let Some(engine) = constraints.engine.filter(|&engine| engine != self.engine()) {
            let mut completed = self;
            completed.make_complete();
            if completed.engine_options() == self.engine_options() {
                *self.engine_options_mut() = EngineOptions::new(self.engine());
                self.selection.engine = engine;
                let explicit_options = self.format_assignments();
                self.apply_complete_preset();
                self.parse_assignments(&explicit_options).expect("printed values parse");
            }
            self.selection.engine = engine;
        }
        let equality = &mut self.preprocessing.equality.equality;
        *equality = constraints.equality.unwrap_or(*equality);
        self
    }

    /// A copy with the learned scorer disabled.
    pub fn without_guidance(mut self) -> Self {
        if let Some((name, disabled)) = self.engine().config().model_option {
            self.assign(name, disabled).expect("engine configs are tested");
        }
        self
    }

    /// A copy with the learned scorer enabled.
    pub fn with_guidance(mut self) -> Self {
        let model_option = self.engine().config().model_option;
        for (spec, value) in self.engine_options().as_adapter().describe() {
            if model_option == Some((spec.name, &value)) {
                self.assign(spec.name, &spec.values[0]).expect("declared values parse");
            }
        }
        self
    }

    /// A copy with the options that question answering requires, or `None` if the engine has no
    /// answer literals.
    pub(crate) fn with_answer_options(mut self) -> Option<Self> {
        self.parse_assignments(self.engine().config().answer_options?)
            .expect("engine configs are tested");
        Some(self)
    }

    /// Uniform crossover: takes each option from `other` with probability 0.5, if the engines are
    /// equal.
    pub fn cross_over(mut self, other: &Self, rng: &mut fastrand::Rng) -> Self {
        let has_same_engine = self.engine() == other.engine();
        for (spec, value) in other.describe().into_iter().filter(|_| has_same_engine && rng.bool())
        {
            self.assign(spec.name, &value).expect("printed values parse");
        }
        self
    }

    /// A copy in which each option is resampled with `probability`, except for the engine and the
    /// options that it fixes. Lowering options have no effect on most problems, so they are
    /// resampled only in a strategy that sets one.
    pub fn mutate(self, probability: f64, rng: &mut fastrand::Rng) -> Self {
        self.mutate_except(None, probability, rng)
    }

    /// Like [`mutate`](Self::mutate), but the option that enables the learned scorer is fixed too.
    pub(crate) fn mutate_keeping_guidance(self, probability: f64, rng: &mut fastrand::Rng) -> Self {
        let model_option = self.engine().config().model_option;
        self.mutate_except(model_option.map(|(name, _)| name), probability, rng)
    }

    fn mutate_except(
        mut self,
        fixed_name: Option<&str>,
        probability: f64,
        rng: &mut fastrand::Rng,
    ) -> Self {
        let (seed, fixed_options) = (rng.u64(..), self.engine().config().fixed_options);
        let sets_lowering_options = self.preprocessing.lowering != plica_lower::Options::default();
        for (OptionSpec { name, values, topic, .. }, _) in self.describe() {
            // Each option has its own generator, so that declaring another changes no sample.
            let mut rng =
                fastrand::Rng::with_seed(name.bytes().map(u64::from).fold(seed, hash_combine));
            let is_fixed = name == "engine"
                || fixed_options.contains(&name)
                || fixed_name == Some(name)
                || (topic == plica_lower::TOPIC && !sets_lowering_options);
            if !is_fixed && rng.f64() < probability {
                self.assign(name, &values[rng.usize(..values.len())])
                    .expect("declared values parse");
            }
        }
        self
    }
}

impl Options for Strategy {
    /// Only the options that affect the selected engine.
    fn describe(&self) -> Vec<(OptionSpec, String)> {
        let groups: [&dyn Options; _] =
            [&self.selection, &self.preprocessing, self.engine_options().as_adapter()];
        groups.into_iter().flat_map(Options::describe).collect()
    }

    fn set(&mut self, name: &str, value: &str) -> Option<bool> {
        let shared_result =
            self.selection.set(name, value).or_else(|| self.preprocessing.set(name, value));
        let mut engines = self.options_by_engine.iter_mut();
        shared_result
            .or_else(|| engines.find_map(|options| options.as_adapter_mut().set(name, value)))
    }

    fn find_incomplete_option(&self) -> Option<&'static str> {
        let engine_options = self.engine_options().as_adapter();
        self.preprocessing.find_incomplete_option().or(engine_options.find_incomplete_option())
    }

    fn make_complete(&mut self) {
        self.preprocessing.make_complete();
        self.engine_options_mut().as_adapter_mut().make_complete();
    }

    /// Includes the options of the other engines.
    fn format_assignments(&self) -> String {
        plica_options::format_assignments(self.describe_all_engines())
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format_assignments())
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let overrides = text.trim_start().strip_prefix("complete");
        let mut strategy = Self::default();
        strategy.parse_assignments(overrides.unwrap_or(text))?;
        if let Some(overrides) = overrides {
            strategy = Self::complete(StrategyConstraints {
                engine: Some(strategy.engine()),
                equality: None,
            });
            strategy.parse_assignments(overrides)?;
        }
        Ok(strategy)
    }
}

impl From<Strategy> for String {
    fn from(strategy: Strategy) -> Self {
        strategy.format_assignments()
    }
}

impl TryFrom<String> for Strategy {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
