//! TPTP's typed language with arithmetic, datatypes, `$ite` and formulas as terms, read as [`Expr`]s.

mod applications;
mod arithmetic;
mod declarations;
mod expressions;
mod higher;
mod proof;

use super::parser::{Parser, Result};
use crate::ReadErrorKind;
pub(super) use declarations::check_well_founded;
pub use higher::{FirstOrderProof, ParsedLoweredProof, parse_lowered_proof};
use plica_logic::MAX_NESTING;
use plica_logic::typed::{Expr, Problem, Sort, with_stack_guard};
pub use proof::{ParsedTypedProof, parse_typed_proof};
use rustc_hash::FxHashMap;

/// A symbol that a proof declares: an abbreviation, or else a Skolem constant.
#[derive(Clone, Debug)]
struct ProofSymbol {
    parameters: Box<[Sort]>,
    result: Sort,
    /// Its position among the declarations.
    index: u32,
    /// What it stands for, with its parameters as free variables. Fixed by its definition or first use.
    meaning: Option<Expr>,
}

/// The grammar of typed formulas, on the tokens of a [`Parser`].
pub(super) struct TypedParser<'p, 'a> {
    parser: &'p mut Parser<'a>,
    problem: &'p mut Problem,
    /// Present while reading a proof, which cannot add to the problem's signature.
    proof_symbols: Option<FxHashMap<&'a str, ProofSymbol>>,
    /// By name, how many variables are bound above each, and its sort.
    variables: FxHashMap<&'a str, (usize, Sort)>,
    variable_count: usize,
    /// The arguments read so far of every open application.
    arguments: Vec<Expr>,
    depth: usize,
    /// Used only if the problem needs lowering.
    scope: higher::Scope<'a>,
}

impl<'p, 'a> TypedParser<'p, 'a> {
    pub fn new(parser: &'p mut Parser<'a>, problem: &'p mut Problem) -> Self {
        let (variables, arguments) = Default::default();
        Self {
            parser,
            problem,
            proof_symbols: None,
            variables,
            variable_count: 0,
            arguments,
            depth: 0,
            scope: higher::Scope::default(),
        }
    }

    /// Reads something one level deeper.
    #[inline]
    fn parse_nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.parse_nested_by(1, parse)
    }

    #[inline]
    fn parse_nested_by<T>(
        &mut self,
        level_count: usize,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth + level_count > MAX_NESTING {
            let message = format!("nesting is over the limit of {MAX_NESTING} levels");
            return Err(self.parser.error_at(ReadErrorKind::Input, self.parser.token, message));
        }
        self.depth += level_count;
        let result = with_stack_guard(|| parse(self));
        self.depth -= level_count;
        result
    }

    /// Reads one or more items between `separator`s.
    fn parse_separated<T>(
        &mut self,
        separator: super::lexer::TokenKind,
        mut parse_item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![parse_item(self)?];
        while self.parser.accept(separator) {
            items.push(parse_item(self)?);
        }
        Ok(items)
    }
}
