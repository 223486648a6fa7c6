//! Lowering: from a polymorphic or higher-order problem to a first-order one.
//!
//! It first derives monomorphic lemmas in the [calculus](plica_logic::higher), and then encodes them.
//! Nothing here is trusted, since the checker verifies both the lemmas and the [`Encoding`].

mod candidates;
mod decompose;
mod derivation;
mod encode;
mod instantiate;
mod monomorphize;
mod options;
mod unfold;

use derivation::Derivation;
pub use encode::Target;
pub use options::{
    Arities, FactOrder, FunctionEquations, LambdaEncoding, Options, TOPIC, Unfolding,
};
use plica_logic::higher::{Context, Encoding, Lemma};
use plica_logic::typed::{Expr, Problem};
use plica_logic::{Completeness, Stop};

/// A first-order problem, with what relates it to the original.
pub struct Lowering {
    /// The signature and the expressions of `lemmas` and `encoding`.
    pub context: Context,
    /// Each after its premises.
    pub lemmas: Vec<Lemma>,
    /// The meaning of the first-order problem.
    pub encoding: Encoding,
    /// By first-order assertion, the index of the original one that it comes from, if any.
    pub origins: Vec<Option<usize>>,
    /// Whether a model of the first-order problem shows that the original has one.
    pub completeness: Completeness,
}

/// Lowers the assertions of `problem` that `is_selected` marks, and its goal and type class facts.
/// The assertions of the result are named `l` and their index. `None` if `stop` fires.
pub fn lower(
    problem: &Problem,
    is_selected: &[bool],
    options: Options,
    target: Target,
    stop: &Stop,
) -> Option<(Problem, Lowering)> {
    let mut derivation = Derivation::new(problem, is_selected);
    let continues = || (!stop.is_triggered()).then_some(());
    derivation.unfold_definitions(options.unfolding);
    let goals: Vec<Expr> = derivation.list_goal_formulas();
    derivation.decompose_goals();
    continues()?;
    derivation.monomorphize(options);
    continues()?;
    let mut candidates = derivation.generate_candidates(&goals, options);
    if options.max_direct_instance_count > 0 {
        derivation
            .add_instances(&std::mem::take(&mut candidates), options.max_direct_instance_count);
    }
    derivation.add_choice_instances();
    continues()?;
    Some(encode::encode(derivation, &candidates, options, target))
}
