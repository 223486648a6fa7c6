//! Problem classes, which select a schedule. They depend only on syntax.

use crate::{Engine, StrategyConstraints};
use plica_clausify::ClausifiedProblem;
use plica_logic::{InputClause, Literal, typed};

plica_options::choice! {
    /// A problem class. The first variant that matches applies.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum ProblemClass {
        /// More than 1,000 clauses, and not EPR.
        Large = "large",
        /// Only unit equations (UEQ).
        UnitEquality = "unit_equality",
        /// Effectively propositional (Bernays-Schönfinkel): all function symbols are constants.
        Epr = "finite",
        /// Horn clauses without equality.
        Horn = "horn",
        /// Non-Horn clauses without equality.
        Relational = "relational",
        /// Pure equality: no other predicate.
        Equational = "equational",
        /// At most 100 clauses.
        Small = "small",
        /// All other first-order problems.
        Medium = "medium",
        /// SMT-LIB input, and TPTP input with arithmetic or datatypes and no function variable.
        Theories = "theories",
        /// Other problems with polymorphic constants.
        Polymorphic = "polymorphic",
        /// Other higher-order problems with at most 100 statements.
        HigherOrder = "higher_order",
        /// Other higher-order problems.
        LargeHigherOrder = "large_higher_order",
    }
}

impl ProblemClass {
    /// `constraints` for the default and the complete strategy of this class.
    pub fn add_default_engine(self, constraints: StrategyConstraints) -> StrategyConstraints {
        let default_engine = (self == Self::Theories).then_some(Engine::Instantiation);
        StrategyConstraints { engine: constraints.engine.or(default_engine), ..constraints }
    }

    pub(crate) fn is_first_order(self) -> bool {
        self != Self::Theories && !self.needs_lowering()
    }

    /// Whether all its problems are polymorphic or higher-order.
    pub fn needs_lowering(self) -> bool {
        matches!(self, Self::Polymorphic | Self::HigherOrder | Self::LargeHigherOrder)
    }

    pub(crate) fn classify_typed(problem: &typed::Problem) -> Self {
        let typed::Problem { signature, bank, assertions, .. } = problem;
        let mut bound_sorts = bank.exprs().flat_map(|expr| bank.bound_sorts(expr));
        let is_instance = |function| {
            !signature.split_instance(function).1.is_empty()
                && signature.find_builtin(function).is_none()
        };
        match assertions.len() {
            _ if !problem.needs_lowering => Self::Theories,
            _ if problem.has_arithmetic()
                && !bound_sorts.any(|&sort| signature.is_function_sort(sort)) =>
            {
                Self::Theories
            }
            _ if signature.functions().any(is_instance) => Self::Polymorphic,
            ..=100 => Self::HigherOrder,
            _ => Self::LargeHigherOrder,
        }
    }

    pub(crate) fn classify(
        ClausifiedProblem { derivation, clauses, .. }: &ClausifiedProblem,
    ) -> Self {
        let signature = &derivation.context.signature;
        let all_literals = |predicate: fn(&Literal) -> bool| {
            clauses.iter().all(|clause| clause.literals.iter().all(predicate))
        };
        let is_horn = |clause: &InputClause| {
            clause.literals.iter().filter(|literal| literal.is_positive()).count() <= 1
        };
        let is_epr = signature
            .symbols()
            .all(|symbol| signature[symbol].is_predicate() || signature[symbol].arity() == 0);
        match (
            all_literals(|literal| literal.is_equation()),
            all_literals(|literal| !literal.is_equation()),
        ) {
            _ if clauses.len() > 1000 && !is_epr => Self::Large,
            (true, _) if clauses.iter().all(|clause| clause.literals.len() == 1) => {
                Self::UnitEquality
            }
            _ if is_epr => Self::Epr,
            (_, true) if clauses.iter().all(is_horn) => Self::Horn,
            (_, true) => Self::Relational,
            (true, _) => Self::Equational,
            _ if clauses.len() <= 100 => Self::Small,
            _ => Self::Medium,
        }
    }
}
