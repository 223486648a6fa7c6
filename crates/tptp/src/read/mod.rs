//! Parsing problems and proofs.

mod annotation;
mod declaration;
mod formula;
mod interpretation;
mod items;
mod lexer;
mod number;
mod parser;
mod problem;
mod proof;
mod spelling;
mod symbol_table;
mod typed;

pub use annotation::{GeneralTerm, GeneralTermKind};
pub use interpretation::{is_interpretation, parse_interpretation};
pub(crate) use items::scan_items;
pub(crate) use lexer::is_lower_word;
pub use problem::Reader;
pub(crate) use problem::unquote;
pub use proof::{AnnotatedFormula, ParsedProof, parse_proof};
pub use typed::{
    FirstOrderProof, ParsedLoweredProof, ParsedTypedProof, parse_lowered_proof, parse_typed_proof,
};
