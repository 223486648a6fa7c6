//! Exact conversions between first-order formulas and typed expressions.

mod to_first_order;
mod to_typed;

pub use to_first_order::convert_to_first_order;
pub use to_typed::get_typed_problem;
