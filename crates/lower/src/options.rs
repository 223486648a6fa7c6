//! The options of lowering. Each step reports the completeness that it loses.

use plica_options::{choice, options};

/// The topic of every lowering option.
pub const TOPIC: &str = "Lowering";

options! {
    /// How a polymorphic or higher-order problem becomes a first-order one.
    pub struct Options {
        /// Lower only this many axioms, or all if 0. Facts about type classes are always kept.
        #[option("facts", TOPIC, complete = _)]
        max_fact_count: u32 = [0, 16, 32, 64, 128, 256],
        /// How `facts` ranks the axioms.
        #[option("fact_order", TOPIC, complete = _)]
        fact_order: FactOrder = [FactOrder::Relevance, FactOrder::Position],
        /// Which definitions are unfolded.
        #[option("unfold_constants", TOPIC, complete = _)]
        unfolding: Unfolding = [Unfolding::Explicit, Unfolding::Off, Unfolding::HigherOrder, Unfolding::All],
        /// The rounds of monomorphisation. Each uses the instances of constants that the one before found.
        #[option("type_rounds", TOPIC, complete = _)]
        type_round_count: u32 = [2, 1, 3, 5],
        /// The most instances of one polymorphic axiom in each round.
        #[option("type_instances", TOPIC, complete = _)]
        max_type_instance_count: u32 = [4, 1, 2, 8, 20],
        /// How lambdas, and formulas in argument position, become terms.
        #[option("lambdas", TOPIC, complete = _)]
        lambda_encoding: LambdaEncoding = [LambdaEncoding::Subterms, LambdaEncoding::Variables, LambdaEncoding::Combinators],
        /// How many arguments a constant takes without the apply symbol.
        #[option("arities", TOPIC, complete = _)]
        arities: Arities = [Arities::Full, Arities::Minimal],
        /// What becomes of an equation between functions.
        #[option("function_equations", TOPIC, complete = _)]
        function_equations: FunctionEquations = [FunctionEquations::Both, FunctionEquations::Expand, FunctionEquations::Keep],
        /// Add the extensionality axiom for each type of functions that are arguments.
        #[option("function_axioms", TOPIC, complete = _)]
        has_extensionality_axioms: bool = [false, true],
        /// Add that each formula in argument position equals true or false.
        #[option("boolean_axioms", TOPIC, complete = _)]
        has_boolean_axioms: bool = [true, false],
        /// Candidate values for function and predicate variables: 1 for constants, projections and equations, and 2 for connectives and composition too.
        #[option("primitives", TOPIC, complete = _)]
        primitive_level: u32 = [0, 1, 2],
        /// Up to this many more candidates of each type, by abstraction over a variable or constant in a part of the goal.
        #[option("abstractions", TOPIC, complete = _)]
        max_abstraction_count: u32 = [0, 2, 6, 20, 60],
        /// Up to this many more candidates of each type, by enumeration of the smallest lambda terms.
        #[option("enumerated_lambdas", TOPIC, complete = _)]
        max_enumerated_count: u32 = [0, 5, 15, 50, 150],
        /// Substitute the candidates for the variables, in up to this many instances. If 0, candidates only get symbols, for the engine to instantiate with.
        #[option("substitutions", TOPIC, complete = _)]
        max_direct_instance_count: u32 = [0, 20, 100, 500],
    }
}

choice! {
    /// A ranking of axioms.
    pub enum FactOrder {
        /// By k-NN premise score and SInE level.
        Relevance = "relevance",
        /// As in the input, which a hammer has sorted.
        Position = "position",
    }
}

choice! {
    /// A set of definitions.
    pub enum Unfolding {
        /// None.
        Off = "off",
        /// Those of propositions, and of constants that take a function or a formula.
        HigherOrder = "higher_order",
        /// Equations between a constant and a lambda or a formula, and universal ones that rename a connective or a quantifier.
        Explicit = "explicit",
        /// Every equation that gives the value of a constant on all arguments.
        All = "all",
    }
}

choice! {
    /// The parameters of the symbol that stands for a lambda.
    pub enum LambdaEncoding {
        /// Its free variables, as in lambda lifting.
        Variables = "variables",
        /// Its maximal subterms without a bound variable, so that similar lambdas share a symbol.
        Subterms = "subterms",
        /// The lambdas of its operands, so that each symbol is a combinator for one operator.
        Combinators = "combinators",
    }
}

choice! {
    /// A treatment of partial application.
    pub enum Arities {
        /// All of them. A partial application has a symbol of its own, with a definition.
        Full = "full",
        /// The fewest that it has anywhere.
        Minimal = "minimal",
    }
}

choice! {
    /// A treatment of equations between functions.
    pub enum FunctionEquations {
        /// It becomes an equation on all arguments.
        Expand = "expand",
        /// It is kept beside its expansion.
        Both = "both",
        /// It is expanded only where it is to be proved.
        Keep = "keep",
    }
}
