//! Schedules: for each problem class, a list of strategies with their efforts.

use crate::{Engine, ProblemClass, Strategy, StrategyConstraints};
use plica_options::Options;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// A strategy with an effort limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    /// The engine and its options.
    pub strategy: Strategy,
    /// The tick limit.
    pub effort: u64,
}

/// The slices of each problem class. In text form, each line has a class or `any`, an effort in
/// thousands of ticks, and a strategy. The lines `engine VALUE` and `equality VALUE` state the
/// constraints.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// Each slice with its problem class. `None` applies to every class without slices of its own.
    pub slices: Vec<(Option<ProblemClass>, Slice)>,
    /// The candidates of k-NN strategy selection. Their lines start with `pool`.
    pub knn_candidates: Vec<Slice>,
    /// The constraints that all slices satisfy, including mutated ones.
    pub constraints: StrategyConstraints,
}

impl Schedule {
    /// The schedule that is used without a model.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Schedule> = LazyLock::new(|| {
            include_str!("../schedule.txt").parse().expect("the standard schedule is tested")
        });
        &STANDARD
    }

    /// The standard schedule of `engine`. If it has its own, no other schedule is parsed.
    pub fn for_engine(engine: Engine) -> Self {
        match engine.config().schedule {
            Some(text) => text.parse().expect("the standard schedules are tested"),
            None => Self::standard()
                .with_constraints(StrategyConstraints { engine: Some(engine), equality: None })
                .into_owned(),
        }
    }

    /// The standard slices of `class`, with the learned scorer enabled.
    pub(crate) fn build_guided(class: ProblemClass, constraints: StrategyConstraints) -> Self {
        let slices = Self::standard().with_constraints(constraints).get_slices_for_class(class);
        let guide = |slice: Slice| {
            (Some(class), Slice { strategy: slice.strategy.with_guidance(), ..slice })
        };
        Self {
            slices: slices.into_iter().map(guide).collect(),
            knn_candidates: Vec::new(),
            constraints,
        }
    }

    /// Whether it was made with the problems of `class` in mind.
    pub fn covers_class(&self, class: ProblemClass) -> bool {
        match self.constraints.engine {
            Some(engine) if class == ProblemClass::Theories => engine == Engine::Instantiation,
            _ => self.slices.iter().any(|(slice_class, _)| {
                *slice_class == Some(class)
                    || (slice_class.is_none() && self.constraints.engine.is_some())
            }),
        }
    }

    /// The initial population for tuning on problems of `class`. For a first-order class, it has the
    /// strategies of all classes without lowering and, unless the schedule is constrained to one
    /// engine, those of each engine's own schedule.
    pub fn collect_seed_strategies(&self, class: Option<ProblemClass>) -> Vec<Strategy> {
        if class.is_some_and(|class| !class.is_first_order()) {
            return self
                .get_slices_for_class(class)
                .into_iter()
                .map(|slice| slice.strategy)
                .collect();
        }
        let mut slices = self.slices.clone();
        slices.retain(|(class, _)| class.is_none_or(|class| !class.needs_lowering()));
        for &engine in Engine::ALL {
            if self.constraints.engine.is_none() && engine.config().schedule.is_some() {
                let constraints = StrategyConstraints { engine: Some(engine), ..self.constraints };
                slices.extend(&Self::standard().with_constraints(constraints).slices);
            }
        }
        slices.into_iter().map(|(_, slice)| slice.strategy).collect()
    }

    /// The schedule under the additional constraints `requested`. A change of engine selects that
    /// engine's standard slices if it has its own, or if this schedule is constrained to another.
    pub fn with_constraints(&self, requested: StrategyConstraints) -> Cow<'_, Self> {
        if [requested, self.constraints] == [StrategyConstraints::default(); 2] {
            return Cow::Borrowed(self);
        }
        let new_engine = requested.engine.filter(|&engine| Some(engine) != self.constraints.engine);
        let mut schedule = match new_engine.map(|engine| engine.config().schedule) {
            Some(Some(text)) => text.parse().expect("the standard schedules are tested"),
            Some(None) if self.constraints.engine.is_some() => Self::standard().clone(),
            _ => self.clone(),
        };
        let constraints = StrategyConstraints {
            engine: requested.engine.or(schedule.constraints.engine),
            equality: requested.equality.or(schedule.constraints.equality),
        };
        schedule.slices.retain(|(_, slice)| {
            constraints.engine.is_none_or(|engine| engine == slice.strategy.engine())
        });
        for (_, slice) in &mut schedule.slices {
            slice.strategy = slice.strategy.with_constraints(constraints);
        }
        Cow::Owned(Self { constraints, ..schedule })
    }

    /// The slices for `class` in order, or those for `any` if it has none.
    pub fn get_slices_for_class(&self, class: impl Into<Option<ProblemClass>>) -> Vec<Slice> {
        let effective_class = class.into().filter(|&class| {
            self.slices.iter().any(|(slice_class, _)| *slice_class == Some(class))
        });
        self.slices
            .iter()
            .filter(|(slice_class, _)| *slice_class == effective_class)
            .map(|&(_, slice)| slice)
            .collect()
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.constraints.engine.iter().try_for_each(|engine| writeln!(f, "engine {engine}"))?;
        self.constraints
            .equality
            .iter()
            .try_for_each(|equality| writeln!(f, "equality {equality}"))?;
        let class_lines = self.slices.iter().map(|(class, slice)| {
            (class.map_or("any".to_owned(), |class| class.to_string()), slice)
        });
        let mut lines =
            class_lines.chain(self.knn_candidates.iter().map(|slice| ("pool".to_owned(), slice)));
        lines.try_for_each(|(keyword, Slice { strategy, effort })| {
            writeln!(f, "{keyword} {} {strategy}", effort.div_ceil(1000))
        })
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse_with(text, str::parse)
    }
}

impl Schedule {
    /// Parses a stored schedule, whose strategies list their differences from `base_assignments`.
    pub(crate) fn parse_relative(text: &str, base_assignments: &str) -> Result<Self, String> {
        let base: Strategy = base_assignments.parse()?;
        Self::parse_with(text, |assignments| {
            let mut strategy = base;
            strategy.parse_assignments(assignments).map(|()| strategy)
        })
    }

    fn parse_with(
        text: &str,
        parse_strategy: impl Fn(&str) -> Result<Strategy, String>,
    ) -> Result<Self, String> {
        // Memoised, because start-up parses a model's schedule, in which most strategies recur.
        let (mut schedule, mut seen) = (Self::default(), FxHashMap::<&str, Strategy>::default());
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
                [""] => {}
                ["engine", engine] => schedule.constraints.engine = Some(engine.parse()?),
                ["equality", equality] => schedule.constraints.equality = Some(equality.parse()?),
                [class, kiloticks, strategy] => {
                    let kiloticks: u32 =
                        kiloticks.parse().ok().filter(|&n| n > 0).ok_or_else(|| {
                            format!("invalid effort `{kiloticks}`: expected a positive integer")
                        })?;
                    let strategy = match seen.entry(strategy) {
                        Entry::Occupied(known) => *known.get(),
                        Entry::Vacant(new) => *new.insert(parse_strategy(strategy)?),
                    };
                    let slice = Slice { strategy, effort: 1000 * u64::from(kiloticks) };
                    match class {
                        "pool" => schedule.knn_candidates.push(slice),
                        "any" => schedule.slices.push((None, slice)),
                        _ => schedule.slices.push((Some(class.parse()?), slice)),
                    }
                }
                _ => {
                    return Err(format!(
                        "invalid schedule line `{line}`: expected CLASS EFFORT STRATEGY"
                    ));
                }
            }
        }
        Ok(schedule)
    }
}
