//! First-order data structures: symbols, sorts, hash-consed terms, formulas and derivations.
//!
//! All objects are arena-allocated and identified by 32-bit ids, so none is freed individually and
//! no drop recurses.

mod derivation;
mod distinct;
mod engine;
mod finite_model;
mod formula;
pub mod higher;
mod limits;
mod literal;
mod problem;
mod rational;
mod sharing;
mod signature;
mod stack;
mod symbol_stats;
mod term;
pub mod typed;
mod unify;

pub use derivation::{Conclusion, Derivation, InputClause, Premise, Rule, Step, StepId};
pub use distinct::{MAX_EXPANDED_ARITY, MAX_PAIRWISE_COUNT, expand_pairwise};
pub use engine::{
    ClausalEngine, Completeness, Engine, Statistics, TerminationReason, UnknownReason,
};
pub use finite_model::{FiniteModel, MAX_MODEL_CELLS, advance_tuple};
pub use formula::{
    Binder, Connective, Formula, FormulaArena, FormulaNode, Junction, Operands, Quantifier,
};
pub use limits::{Limits, Stop};
pub use literal::Literal;
pub use problem::{LogicContext, Problem, Role, Spelling, Statement};
pub use rational::{MAX_NUMERAL_DIGITS, Rational};
pub use signature::{Signature, Sort, Symbol, SymbolInfo, SymbolKind};
pub use stack::{MAX_NESTING, with_stack_for};
pub use symbol_stats::{SymbolStats, compute_symbol_stats};
pub use term::{Term, TermBank};
pub use unify::{Instantiator, OffsetTerm, Unifier};

/// Combines `word` into `hash`. Models store these hashes, so the function must never change.
#[inline]
pub const fn hash_combine(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 29)
}
