//! The TPTP parser and the TSTP printer.
//!
//! CNF, FOF and TFF0 are parsed and type-checked. A problem with arithmetic, datatypes or formulas
//! as terms is reparsed with the grammar in `read/typed`, and a polymorphic or higher-order one with
//! its extension in `read/typed/higher`. Other dialects are rejected with
//! [`ReadErrorKind::Inappropriate`].

mod abstraction;
mod convert;
mod error;
mod escape;
mod model_signature;
mod read;
mod source;
mod write;

pub use abstraction::wrap_typed_problem;
pub use convert::{convert_to_first_order, get_typed_problem};
pub use error::{Error, ReadErrorKind};
pub use model_signature::ModelSignature;
pub use read::{
    AnnotatedFormula, FirstOrderProof, GeneralTerm, GeneralTermKind, ParsedLoweredProof,
    ParsedProof, ParsedTypedProof, Reader, is_interpretation, parse_interpretation,
    parse_lowered_proof, parse_proof, parse_typed_proof,
};
pub use source::{MAX_INPUT_BYTES, Source};
pub use write::{
    ReadableStep, build_readable_steps, list_used_sorts, quote_name, write_clauses,
    write_interpretation, write_lowered_proof, write_model_tables, write_problem, write_proof,
    write_tuple, write_typed_proof,
};
