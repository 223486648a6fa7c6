//! Reading a refutation with theories back from its text. Abbreviations are unfolded here.

use super::TypedParser;
use crate::escape::unescape_names;
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::{Dialect, Parser, Result};
use crate::read::symbol_table::SymbolTable;
use crate::{ReadErrorKind, Source, quote_name};
use plica_logic::typed::{Expr, Problem, Proof, Rule, Sort, Step};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A refutation whose formulas are well sorted, and whose steps are not yet verified.
#[derive(Debug)]
pub struct ParsedTypedProof {
    /// The steps.
    pub proof: Proof,
    source: Arc<Source>,
    name_ranges: Vec<std::ops::Range<usize>>,
}

impl ParsedTypedProof {
    /// The steps, and a function that gives the name of the step with an index.
    pub fn into_parts(self) -> (Proof, impl Fn(usize) -> String) {
        let Self { proof, source, name_ranges } = self;
        (proof, move |index| {
            name_ranges.get(index).map_or("", |range| &source.text[range.clone()]).to_owned()
        })
    }
}

/// Reads a proof over the signature of `problem`. A rule that it does not know is [`ReadErrorKind::Inappropriate`].
pub fn parse_typed_proof(problem: &Problem, source: Source) -> Result<ParsedTypedProof> {
    let source = Arc::new(Source { text: unescape_names(source.text), ..source });
    let (mut symbol_table, mut stated) = (
        SymbolTable::default(),
        Problem { signature: problem.signature.clone(), ..Problem::default() },
    );
    let mut parser = Parser::new(&source, &mut symbol_table);
    parser.dialect = Dialect::Tff;
    // What `prove` printed for an SMT-LIB script starts with the response.
    if parser.token.text == "unsat" {
        parser.advance();
    }
    let typed = TypedParser {
        proof_symbols: Some(FxHashMap::default()),
        ..TypedParser::new(&mut parser, &mut stated)
    };
    let mut reader = ProofReader {
        typed,
        problem,
        steps: Vec::new(),
        indices: FxHashMap::default(),
        name_ranges: Vec::new(),
    };
    while reader.typed.parser.token.kind != TokenKind::End {
        reader.parse_line()?;
    }
    let ProofReader { steps, name_ranges, .. } = reader;
    Ok(ParsedTypedProof {
        proof: Proof { bank: stated.bank, steps },
        source: source.clone(),
        name_ranges,
    })
}

struct ProofReader<'p, 'a> {
    typed: TypedParser<'p, 'a>,
    problem: &'p Problem,
    steps: Vec<Step>,
    indices: FxHashMap<&'a str, usize>,
    name_ranges: Vec<std::ops::Range<usize>>,
}

impl<'a> ProofReader<'_, 'a> {
    fn expect_texts(&mut self, texts: &[&str]) -> Result<()> {
        self.typed.parser.expect_texts(texts)
    }

    fn error_at(&self, token: Token, message: &str) -> crate::Error {
        self.typed.parser.error_at(
            ReadErrorKind::Input,
            token,
            format!("`{}` {message}", token.text),
        )
    }

    fn parse_line(&mut self) -> Result<()> {
        self.expect_texts(&["tff", "("])?;
        let name = self.typed.parser.expect(TokenKind::Word, "a name")?;
        self.expect_texts(&[","])?;
        let role = self.typed.parser.expect(TokenKind::Word, "a role")?;
        self.expect_texts(&[","])?;
        match role.text {
            "type" => self.typed.parse_declaration(None)?,
            "definition" => self.parse_abbreviation()?,
            _ => {
                let mut clause =
                    self.typed.parse_separated(TokenKind::Or, TypedParser::parse_unit_formula)?;
                clause.retain(|&literal| literal != Expr::FALSE);
                self.expect_texts(&[","])?;
                let (rule, premises) = self.parse_source()?;
                if self.indices.insert(name.text, self.steps.len()).is_some() {
                    return Err(self.error_at(name, "is the name of an earlier step"));
                }
                self.steps.push(Step { clause, rule, premises });
                self.name_ranges.push(name.span());
            }
        }
        self.typed.parser.skip_to_close()?;
        self.expect_texts(&[")", "."])
    }

    /// Reads `name = body` or `! [Xs] : (name(Xs) = body)`, with `<=>` for a formula.
    fn parse_abbreviation(&mut self) -> Result<()> {
        let has_parameters = self.typed.parser.token.kind == TokenKind::Forall;
        let variables = if has_parameters { self.typed.parse_variable_list()? } else { Vec::new() };
        self.expect_texts(if has_parameters { &["("] } else { &[] })?;
        let name = self.typed.parser.expect(TokenKind::Word, "the symbol to define")?;
        for (position, &(variable, _)) in variables.iter().enumerate() {
            self.expect_texts(&[if position == 0 { "(" } else { "," }, variable])?;
        }
        self.expect_texts(if has_parameters { &[")"] } else { &[] })?;
        if !self.typed.parser.accept(TokenKind::Iff) {
            self.expect_texts(&["="])?;
        }
        let body = self.typed.parse_with_variables(&variables, TypedParser::parse_expression)?;
        self.expect_texts(if has_parameters { &[")"] } else { &[] })?;
        let (sort, sorts) =
            (self.typed.problem.bank.sort(body), variables.iter().map(|&(_, sort)| sort));
        match self.typed.proof_symbols.as_mut().and_then(|symbols| symbols.get_mut(name.text)) {
            Some(symbol)
                if symbol.meaning.is_none()
                    && symbol.result == sort
                    && sorts.eq(symbol.parameters.iter().copied()) =>
            {
                symbol.meaning = Some(body);
                Ok(())
            }
            _ => Err(self.error_at(name, "is not a new symbol of that type")),
        }
    }

    fn parse_source(&mut self) -> Result<(Rule, Vec<usize>)> {
        let kind = self.typed.parser.advance();
        self.expect_texts(&["("])?;
        let rule = match kind.text {
            "file" => {
                return Ok((Rule::Input(self.typed.parse_input_source(self.problem)?), Vec::new()));
            }
            "introduced" => {
                self.expect_texts(&["axiom", ",", "[", "theory", "("])?;
                let sort: Sort = self.typed.parse_sort()?;
                self.expect_texts(&[")"]).map(|()| Rule::TheoryAxiom(sort))?
            }
            "inference" => self.parse_inference()?,
            _ => {
                return Err(self
                    .typed
                    .parser
                    .unsupported_feature_error(kind, "another prover's proofs"));
            }
        };
        self.expect_texts(&["]", ",", "["])?;
        let premises = self.typed.parse_premises(&self.indices)?;
        self.expect_texts(&[")"]).map(|()| (rule, premises))
    }

    /// Reads an inference's rule and details, up to the `]` that ends them.
    fn parse_inference(&mut self) -> Result<Rule> {
        let name = self.typed.parser.advance();
        let (status, opening): (_, &[&str]) = match name.text {
            "negated_conjecture" => ("cth", &[]),
            "unit_propagation" | "connective" | "congruence" | "induction" => ("thm", &[]),
            "instantiation" => ("thm", &[",", "terms", "("]),
            "farkas" => ("thm", &[",", "coefficients", "("]),
            "skolemize" => ("esa", &[",", "new_symbols", "(", "skolem", ",", "["]),
            _ => {
                return Err(self
                    .typed
                    .parser
                    .unsupported_feature_error(name, "another prover's proofs"));
            }
        };
        self.expect_texts(&[",", "[", "status", "(", status, ")"])?;
        self.expect_texts(opening)?;
        let parse_term = |typed: &mut TypedParser| {
            typed.parser.expect(TokenKind::DollarWord, "`$fot`")?;
            typed.parser.expect(TokenKind::OpenParen, "`(`")?;
            let term = typed.parse_expression()?;
            typed.parser.expect(TokenKind::CloseParen, "`)`").map(|_| term)
        };
        let (rule, closing): (_, &[&str]) = match name.text {
            "negated_conjecture" => (Rule::NegatedConjecture, &[]),
            "unit_propagation" => (Rule::UnitPropagation, &[]),
            "connective" => (Rule::Connective, &[]),
            "induction" => (Rule::Induction, &[]),
            "congruence" => (Rule::Congruence, &[]),
            "instantiation" => (
                Rule::Instantiation(self.typed.parse_separated(TokenKind::Comma, parse_term)?),
                &[")"],
            ),
            "farkas" => (
                Rule::Farkas(
                    self.typed.parse_separated(TokenKind::Comma, TypedParser::parse_rational)?,
                ),
                &[")"],
            ),
            _ => (
                Rule::Skolemization(
                    self.typed.parse_separated(TokenKind::Comma, TypedParser::parse_expression)?,
                ),
                &["]", ")"],
            ),
        };
        self.expect_texts(closing).map(|()| rule)
    }
}

impl TypedParser<'_, '_> {
    /// Reads `PATH, name), [statement(N)]`, and returns the index of that assertion of `problem`.
    pub(super) fn parse_input_source(&mut self, problem: &Problem) -> Result<usize> {
        self.parser.advance();
        self.parser.expect_texts(&[","])?;
        let name = self.parser.advance();
        self.parser.expect_texts(&[")", ",", "[", "statement", "("])?;
        let number = self.parse_rational()?.to_i64();
        self.parser.expect_texts(&[")", "]"])?;
        let has_name = |&index: &usize| {
            problem
                .assertions
                .get(index)
                .is_some_and(|stated| quote_name(&stated.name) == name.text)
        };
        let index = number.and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
        index.filter(has_name).ok_or_else(|| {
            let message = "is not the name of the problem's statement with that number";
            self.parser.error_at(ReadErrorKind::Input, name, format!("`{}` {message}", name.text))
        })
    }

    /// Reads step names up to `]`, and returns their entries in `indices`.
    pub(super) fn parse_premises(
        &mut self,
        indices: &FxHashMap<&str, usize>,
    ) -> Result<Vec<usize>> {
        let mut premises = Vec::new();
        while !self.parser.accept(TokenKind::CloseBracket) {
            let name = self.parser.advance();
            premises.push(*indices.get(name.text).ok_or_else(|| {
                let message = format!("`{}` is not an earlier step", name.text);
                self.parser.error_at(ReadErrorKind::Input, name, message)
            })?);
            self.parser.accept(TokenKind::Comma);
        }
        Ok(premises)
    }
}
