//! Name resolution: the symbol table, default typing and sort checking.

use super::formula::Argument;
use super::lexer::{Token, TokenKind};
use super::number::Number;
use super::parser::{Dialect, Parser, Result};
use crate::source::SourceSpan;
use crate::{Error, ReadErrorKind};
use plica_logic::{LogicContext, Sort, Symbol, SymbolKind, Term};
use rustc_hash::FxHashMap;

/// The symbols, terms and formulas parsed so far, across files.
#[derive(Clone, Default)]
pub(super) struct SymbolTable {
    pub context: LogicContext,
    /// Present if the input has theories, in which case the other fields are unused.
    pub typed: Option<Box<plica_logic::typed::Problem>>,
    /// Whether `typed` is read in the polymorphic higher-order language.
    pub is_higher_order: bool,
    /// The maximum nesting depth so far.
    pub max_nesting_depth: usize,
    /// Whether numerals are constants of sort `$i` in typed formulas too. The proof of an untyped
    /// problem is typed if it introduces a sort.
    pub has_untyped_numerals: bool,
    /// The location of each symbol's declaration or first use.
    declaration_spans: Vec<(Symbol, SourceSpan)>,
    /// The symbol and source notation of each numeric value.
    pub numerals: FxHashMap<String, (Symbol, &'static str)>,
}

const ARITHMETIC_PREFIXES: &[&str] = &[
    "$int",
    "$rat",
    "$real",
    "$less",
    "$greater",
    "$uminus",
    "$sum",
    "$difference",
    "$product",
    "$quotient",
    "$remainder",
    "$floor",
    "$ceiling",
    "$truncate",
    "$round",
    "$is_",
    "$to_",
    "$abs",
];

impl Parser<'_> {
    pub fn declare_symbol(
        &mut self,
        name: Token,
        arguments: &[Sort],
        result: Sort,
        kind: SymbolKind,
    ) -> Symbol {
        let symbol = self.symbol_table.context.signature.add(name.text, arguments, result, kind);
        self.symbol_table.declaration_spans.push((symbol, self.get_source_span(name)));
        symbol
    }

    /// Applies `head` to `self.arguments[start..]`. An undeclared symbol gets the default type over
    /// `$i`.
    pub fn build_application(
        &mut self,
        head: Token,
        start: usize,
        is_atom: bool,
    ) -> Result<(Term, Sort)> {
        let arity = self.arguments.len() - start;
        let symbol = self.symbol_table.context.signature.find(head.text).unwrap_or_else(|| {
            let result = if is_atom { Sort::BOOLEAN } else { Sort::INDIVIDUAL };
            self.declare_symbol(head, &vec![Sort::INDIVIDUAL; arity], result, SymbolKind::User)
        });
        let info = &self.symbol_table.context.signature[symbol];
        if info.is_predicate() != is_atom {
            let is_formula_as_term = self.dialect == Dialect::Tff && !is_atom;
            let kind = if is_formula_as_term {
                ReadErrorKind::Inappropriate
            } else {
                ReadErrorKind::Input
            };
            return Err(self.conflicting_use_error(
                kind,
                head,
                symbol,
                "is used both as a predicate and as a function",
            ));
        }
        if info.arity() != arity {
            let description =
                format!("has {arity} argument(s) here and {} elsewhere", info.arity());
            return Err(self.conflicting_use_error(
                ReadErrorKind::Input,
                head,
                symbol,
                &description,
            ));
        }
        let actual_arguments = &self.arguments[start..];
        for (index, (&argument, &sort)) in actual_arguments.iter().zip(&*info.arguments).enumerate()
        {
            self.check_sort(argument, sort, || {
                format!("argument {} of `{}`", index + 1, head.text)
            })?;
        }
        let result = info.result;
        let term = self
            .symbol_table
            .context
            .terms
            .build_application(symbol, arity, |_, index| actual_arguments[index].0);
        self.arguments.truncate(start);
        Ok((term, result))
    }

    #[inline]
    pub fn check_sort(
        &self,
        argument: Argument,
        expected_sort: Sort,
        describe_position: impl Fn() -> String,
    ) -> Result<()> {
        let (_, sort, token) = argument;
        if sort == expected_sort {
            return Ok(());
        }
        let [actual_name, expected_name] =
            [sort, expected_sort].map(|sort| self.symbol_table.context.signature.sort_name(sort));
        let message = format!(
            "`{}` has sort {actual_name}, but {} has sort {expected_name}",
            token.text,
            describe_position()
        );
        Err(self.error_at(ReadErrorKind::Type, token, message))
    }

    /// Returns the constant for a distinct object or an untyped numeral, and its sort.
    pub fn resolve_distinct_constant(&mut self, token: Token) -> Result<(Term, Sort)> {
        let is_typed =
            self.dialect == Dialect::Tff || self.symbol_table.context.signature.is_typed();
        if token.kind == TokenKind::Number && is_typed && !self.symbol_table.has_untyped_numerals {
            return Err(self.unsupported_feature_error(token, "arithmetic"));
        }
        let symbol = match self.symbol_table.context.signature.find(token.text) {
            Some(symbol) => symbol,
            None if token.kind == TokenKind::Number => self.resolve_numeral(token)?,
            None => self.declare_symbol(token, &[], Sort::INDIVIDUAL, SymbolKind::Distinct),
        };
        let context = &mut self.symbol_table.context;
        Ok((context.terms.apply(symbol, &[]), context.signature[symbol].result))
    }

    fn resolve_numeral(&mut self, token: Token) -> Result<Symbol> {
        let Some(Number { value, notation }) = Number::parse(token.text) else {
            return Err(self.error_at(
                ReadErrorKind::Input,
                token,
                format!("`{}` is out of range", token.text),
            ));
        };
        match self.symbol_table.numerals.get(&value) {
            Some(&(symbol, previous_notation)) if previous_notation == notation => Ok(symbol),
            // Whether `1` and `1.0` are equal depends on an arithmetic theory.
            Some(&(symbol, previous_notation)) => {
                let description =
                    format!("is written as {previous_notation} too; write each value one way");
                Err(self.conflicting_use_error(
                    ReadErrorKind::Inappropriate,
                    token,
                    symbol,
                    &description,
                ))
            }
            None => {
                let symbol =
                    self.declare_symbol(token, &[], Sort::INDIVIDUAL, SymbolKind::Distinct);
                self.symbol_table.numerals.insert(value, (symbol, notation));
                Ok(symbol)
            }
        }
    }

    #[cold]
    pub fn conflicting_use_error(
        &self,
        kind: ReadErrorKind,
        name: Token,
        symbol: Symbol,
        description: &str,
    ) -> Error {
        let error = self.error_at(kind, name, format!("`{}` {description}", name.text));
        let declaration_spans =
            self.symbol_table.declaration_spans.iter().filter(|(other, _)| *other == symbol);
        declaration_spans.fold(error, |error, (_, span)| error.with_span(span, "first seen"))
    }

    /// The error for an unsupported `$` word.
    #[cold]
    pub fn interpreted_symbol_error(&self, word: Token) -> Error {
        let feature = match word.text {
            "$tType" => "polymorphism",
            "$ite" | "$let" | "$true" | "$false" => {
                "the extended typed dialect (formulas as terms)"
            }
            text if ARITHMETIC_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) => {
                "arithmetic"
            }
            _ => "an interpreted theory",
        };
        self.unsupported_feature_error(word, feature)
    }
}
