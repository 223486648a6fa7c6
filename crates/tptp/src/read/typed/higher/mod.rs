//! What TF1, TXF's `$let` and tuples, TH0 and TH1 add to the typed grammar. Constants are curried here.

mod local_definitions;
mod operators;
mod proof;
mod terms;
mod types;

use plica_logic::typed::Expr;
pub use proof::{FirstOrderProof, ParsedLoweredProof, parse_lowered_proof};
use rustc_hash::FxHashMap;

/// The names that a statement binds, other than its term variables.
#[derive(Default)]
pub struct Scope<'a> {
    /// By index.
    pub type_variables: Vec<&'a str>,
    /// The value of each symbol of a `$let`, and the number of variables bound above that.
    pub local_symbols: FxHashMap<&'a str, (Expr, usize)>,
    /// The offset up to which the statement has only opening brackets and universal quantifiers.
    pub prefix_end: usize,
}
