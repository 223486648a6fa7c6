//! Many-sorted logic with theories, in which formulas are terms of sort `Bool`.
//!
//! This is the language of SMT-LIB and of TPTP's TXF. Readers expand derived operators by their
//! definitions, so that engines and the checker handle only the few in [`Op`].
//!
//! Polymorphic and higher-order problems use the same expressions: a function type is an array sort,
//! and application is [`Op::Select`]. Engines see them only after [lowering](crate::higher).

mod axioms;
mod bank;
mod build;
mod induction;
mod lambda;
mod model;
mod polymorphism;
mod problem;
mod proof;
mod signature;
mod substitute;

pub use axioms::Axiom;
pub use bank::{BankMark, Binder, BinderId, Expr, ExprBank, NumberId, Op};
pub use model::{Interpretation, Model, Value};
pub use polymorphism::{Builtin, MAX_TYPE_VARIABLES};
pub use problem::{Assertion, Problem};
pub use proof::{Proof, Rule, Step};
pub use signature::{
    Function, FunctionInfo, FunctionKind, Signature, SignatureMark, Sort, SortInfo, SortKind,
};
pub use substitute::{ExprMap, Form};

/// Calls `recurse` on a stack with room for one more level of any recursion over expressions.
#[inline]
pub fn with_stack_guard<T>(recurse: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 10, 1 << 20, recurse)
}
