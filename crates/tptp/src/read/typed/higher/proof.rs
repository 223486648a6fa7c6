//! Reading a lowered proof: lemmas in THF, and then a first-order proof from their encodings.

use crate::escape::{escape_names, unescape_names};
use crate::read::items::{ItemSpans, scan_items};
use crate::read::lexer::TokenKind;
use crate::read::parser::{Dialect, Parser, Result};
use crate::read::problem::unquote;
use crate::read::symbol_table::SymbolTable;
use crate::read::typed::TypedParser;
use crate::source::SourceSpan;
use crate::{Error, ReadErrorKind, Reader, Source, parse_typed_proof};
use plica_logic::Role;
use plica_logic::higher::{Axiom, Context, Encoding, Lemma, Rule};
use plica_logic::typed::{self, Assertion, Expr, Form, Problem, Signature, Sort, SortKind};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A lowered proof whose formulas are well sorted, and whose steps are not yet verified.
#[derive(Debug)]
pub struct ParsedLoweredProof {
    /// An extension of the problem's signature, and the expressions of the proof.
    pub context: Context,
    /// Each after its premises.
    pub lemmas: Vec<Lemma>,
    /// By lemma.
    pub lemma_names: Vec<String>,
    /// The meaning of the problem of `first_order`.
    pub encoding: Encoding,
    /// The rest of the proof.
    pub first_order: FirstOrderProof,
}

/// A first-order problem that consists of the leaves of a proof, and that proof.
#[derive(Debug)]
pub enum FirstOrderProof {
    /// In the format of the clausal engines.
    Clausal(Box<plica_logic::Problem>, Source),
    /// In the format of the instantiation engine.
    Typed(Box<Problem>, Source),
}

/// Reads a proof of a `problem` that needs lowering.
pub fn parse_lowered_proof(problem: &Problem, source: Source) -> Result<ParsedLoweredProof> {
    let source = Arc::new(Source { text: unescape_names(source.text), ..source });
    let items = scan_items(&source.text).map_err(|range| {
        Error::new(ReadErrorKind::Syntax, "expected an annotated formula".to_owned())
            .with_span(&SourceSpan { source: source.clone(), range }, "here")
    })?;
    let (signature, mut symbol_table) = (problem.signature.clone(), SymbolTable::default());
    let mut stated = Problem { signature, needs_lowering: true, ..Problem::default() };
    symbol_table.is_higher_order = true;
    let mut parser = Parser::new(&source, &mut symbol_table);
    parser.dialect = Dialect::Thf;
    let typed = TypedParser::new(&mut parser, &mut stated);
    let mut reader = LoweredProofReader { typed, problem, state: State::default() };
    for item in &items {
        match &source.text[item.keyword.clone()] {
            "thf" => reader.parse_higher_order_line(item)?,
            _ => reader.parse_first_order_line(item, &source.text)?,
        }
    }
    let mut state = reader.state;
    let first_order = state.build_first_order_proof(&stated.signature)?;
    let State { lemmas, lemma_names, encoding, .. } = state;
    let context = Context::new(Arc::unwrap_or_clone(stated.signature), stated.bank);
    Ok(ParsedLoweredProof { context, lemmas, lemma_names, encoding, first_order })
}

#[derive(Default)]
struct State<'a> {
    lemmas: Vec<Lemma>,
    lemma_names: Vec<String>,
    indices_by_name: FxHashMap<&'a str, usize>,
    encoding: Encoding,
    /// The names of the encoded sorts, in order of declaration.
    sort_names: Vec<String>,
    /// Lines of the first-order problem and of its proof.
    sort_declarations: String,
    symbol_declarations: String,
    leaves: String,
    proof_text: String,
    /// Whether the first-order proof is in the format of the instantiation engine.
    is_typed: bool,
}

struct LoweredProofReader<'p, 'a> {
    typed: TypedParser<'p, 'a>,
    problem: &'p Problem,
    state: State<'a>,
}

impl<'a> LoweredProofReader<'_, 'a> {
    fn parse_higher_order_line(&mut self, item: &ItemSpans) -> Result<()> {
        let typed = &mut self.typed;
        typed.parser.seek(item.fields[0].start);
        let name = typed.parser.expect(TokenKind::Word, "a name")?;
        typed.parser.expect_texts(&[","])?;
        let role = typed.parser.expect(TokenKind::Word, "a role")?;
        typed.parser.expect_texts(&[","])?;
        match role.text {
            "type" => typed.parse_declaration(None)?,
            "definition" => {
                let symbol = typed.parser.expect(TokenKind::Word, "the symbol to define")?;
                if !typed.parser.accept(TokenKind::Iff) {
                    typed.parser.expect_texts(&["="])?;
                }
                let value = typed.parse_unit()?;
                typed.scope.local_symbols.insert(symbol.text, (value, 0));
            }
            _ => {
                let formula = typed.parse_closed_formula()?;
                typed.parser.expect_texts(&[","])?;
                let (rule, premises) = self.parse_source()?;
                self.state.indices_by_name.insert(name.text, self.state.lemmas.len());
                self.state.lemmas.push(Lemma { formula, rule, premises });
                self.state.lemma_names.push(name.text.to_owned());
            }
        }
        let is_at_field_end =
            item.fields.iter().any(|field| field.end == self.typed.parser.token.start);
        is_at_field_end
            .then_some(())
            .ok_or_else(|| self.typed.parser.unexpected_token_error("`,` or `)`"))
    }

    fn parse_source(&mut self) -> Result<(Rule, Vec<usize>)> {
        let (typed, unknown) = (&mut self.typed, "another prover's proofs");
        let kind = typed.parser.advance();
        typed.parser.expect_texts(&["("])?;
        let rule = match kind.text {
            "file" => {
                return Ok((Rule::Input(typed.parse_input_source(self.problem)?), Vec::new()));
            }
            "introduced" => {
                typed.parser.expect_texts(&["axiom", ",", "[", "theory", "("])?;
                let name = typed.parser.advance();
                typed.parser.expect_texts(&[")"])?;
                Axiom::parse_name(&unquote(name.text)).map(Rule::Axiom)
            }
            "inference" => self.parse_inference()?,
            _ => None,
        };
        let typed = &mut self.typed;
        let rule = rule.ok_or_else(|| typed.parser.unsupported_feature_error(kind, unknown))?;
        typed.parser.expect_texts(&["]", ",", "["])?;
        let premises = typed.parse_premises(&self.state.indices_by_name)?;
        typed.parser.expect_texts(&[")"]).map(|()| (rule, premises))
    }

    /// Reads a rule's name and details, up to the `]` that ends them. `None` for an unknown rule.
    fn parse_inference(&mut self) -> Result<Option<Rule>> {
        let typed = &mut self.typed;
        let name = typed.parser.advance();
        typed.parser.expect_texts(&[",", "[", "status", "("])?;
        let status = typed.parser.advance();
        typed.parser.expect_texts(&[")"])?;
        let (mut path, mut types, mut terms) = (Vec::new(), Vec::new(), Vec::new());
        while typed.parser.accept(TokenKind::Comma) {
            let detail = typed.parser.advance();
            typed.parser.expect_texts(&["("])?;
            match detail.text {
                "path" => {
                    path = typed.parse_separated(TokenKind::Comma, TypedParser::parse_index)?
                }
                "types" => types = typed.parse_embedded_list(TypedParser::parse_curried_type)?,
                "terms" => terms = typed.parse_embedded_list(TypedParser::parse_expression)?,
                "new_symbols" => {
                    typed.parser.expect_texts(&["skolem", ",", "["])?;
                    terms = typed.parse_separated(TokenKind::Comma, TypedParser::parse_unit)?;
                    typed.parser.expect_texts(&["]"])?;
                }
                _ => return Ok(None),
            }
            typed.parser.expect_texts(&[")"])?;
        }
        Ok(match (name.text, status.text, &path[..], &terms[..]) {
            ("negated_conjecture", "cth", [], []) => Some(Rule::NegatedConjecture(types)),
            ("type_instantiation", "thm", [], []) => Some(Rule::TypeInstantiation(types)),
            ("instantiation", "thm", _, &[term]) => Some(Rule::Instantiation { path, term }),
            ("skolemize", "esa", [], _) => Some(Rule::Skolemization(terms)),
            ("conjunct", "thm", &[index], []) => Some(Rule::Conjunct(index)),
            ("unfold", "thm", [], []) => Some(Rule::Unfolding),
            _ => None,
        })
    }

    /// Reads the meaning of a declaration or the premise of a leaf, and copies the line.
    fn parse_first_order_line(&mut self, item: &ItemSpans, text: &str) -> Result<()> {
        let Self { typed, state, .. } = self;
        typed.parser.seek(item.fields.get(3).map_or(text.len(), |source| source.start));
        let opening = Vec::from_iter(typed.parser.peek_tokens().take(3).map(|token| token.text));
        let line = match opening[..] {
            ["introduced", "(", "encoding"] => {
                typed.parser.expect_texts(&[
                    "introduced",
                    "(",
                    "encoding",
                    ",",
                    "[",
                    "$thf",
                    "(",
                ])?;
                let name = unquote(item.find_first_token(text, 2)).into_owned();
                let line = item.format_with(text, "type", "");
                if item.is_sort_declaration(text) {
                    state.encoding.sorts.insert(name.clone(), typed.parse_curried_type()?);
                    state.sort_names.push(name);
                    state.sort_declarations.push_str(&line);
                } else {
                    state.encoding.symbols.insert(name, typed.parse_expression()?);
                    state.symbol_declarations.push_str(&line);
                }
                typed.parser.expect_texts(&[")", "]"]).map(|()| line)?
            }
            ["inference", "(", "lower"] => {
                typed.parser.expect_texts(&["inference", "(", "lower", ",", "[", "status", "("])?;
                typed.parser.expect_texts(&["thm", ")", "]", ",", "["])?;
                let premises = typed.parse_premises(&state.indices_by_name)?;
                state.encoding.lemma_indices.push(premises.first().copied());
                state.is_typed |= item.fields.len() > 4;
                state.leaves.push_str(&item.format_with(text, "axiom", ""));
                let (name, number) =
                    (item.find_first_token(text, 0), state.encoding.lemma_indices.len());
                let source = match state.is_typed {
                    true => format!(", file(lowered, leaf), [statement({number})]"),
                    false => format!(", file(lowered, {name})"),
                };
                item.format_with(text, "axiom", &source)
            }
            _ => item.format(text),
        };
        state.proof_text.push_str(&line);
        Ok(())
    }
}

impl TypedParser<'_, '_> {
    fn parse_index(&mut self) -> Result<usize> {
        let index = self.parser.token.text.parse();
        let index = index.map_err(|_| self.parser.unexpected_token_error("an index"))?;
        self.parser.advance();
        Ok(index)
    }

    /// Reads `$thf(item), ...`.
    fn parse_embedded_list<T>(&mut self, parse: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.parse_separated(TokenKind::Comma, |typed| {
            typed.parser.expect_texts(&["$thf", "("])?;
            let item = parse(typed)?;
            typed.parser.expect_texts(&[")"]).map(|()| item)
        })
    }
}

impl State<'_> {
    fn build_first_order_proof(&mut self, signature: &Signature) -> Result<FirstOrderProof> {
        let proof_text = escape_names(std::mem::take(&mut self.proof_text));
        let create_source = || Source::from_text("the first-order steps", proof_text.clone());
        if !self.is_typed {
            let text = [&*self.sort_declarations, &self.symbol_declarations, &self.leaves].concat();
            let source = Source::from_text("the first-order leaves", text);
            let problem = Reader::default().read(source)?.finish();
            return Ok(FirstOrderProof::Clausal(Box::new(problem), create_source()));
        }
        let mut problem = self.build_typed_signature(signature)?;
        let (name, file): (Arc<str>, Arc<str>) = ("leaf".into(), "lowered".into());
        let placeholder = Assertion { name, file, role: Role::Axiom, formula: Expr::TRUE };
        problem.assertions = vec![placeholder; self.encoding.lemma_indices.len()];
        // A leaf may use the proof's abbreviations, so it is taken from the parsed proof.
        let (mut proof, mut copies) =
            (parse_typed_proof(&problem, create_source())?.proof, typed::ExprMap::default());
        for step in &proof.steps {
            if let typed::Rule::Input(index) = step.rule {
                let formula = proof.bank.or(&step.clause);
                problem.assertions[index].formula =
                    problem.bank.import(&proof.bank, formula, Form::Exact, &mut copies);
            }
        }
        Ok(FirstOrderProof::Typed(Box::new(problem), create_source()))
    }

    /// A sort that stands for a function type is an array sort, if the types of its parts are encoded.
    fn build_typed_signature(&self, signature: &Signature) -> Result<Problem> {
        let mut problem = Problem::default();
        let mut encoded =
            FxHashMap::<Sort, Sort>::from_iter(problem.signature.sorts().map(|s| (s, s)));
        for name in &self.sort_names {
            let meaning = self.encoding.sorts[name];
            let kind = match signature
                .array_parameters(meaning)
                .map(|parts| parts.map(|p| encoded.get(&p)))
            {
                Some([Some(&index), Some(&element)]) => SortKind::Array { index, element },
                _ => SortKind::Uninterpreted,
            };
            encoded.insert(meaning, problem.signature_mut().add_sort(name, kind));
        }
        let source =
            Arc::new(Source::from_text("the first-order symbols", &*self.symbol_declarations));
        let mut symbol_table = SymbolTable::default();
        symbol_table.typed = Some(Box::new(problem));
        let mut parser = Parser::new(&source, &mut symbol_table);
        while parser.parse_item(|_| true)?.is_some() {}
        Ok(*symbol_table.typed.expect("the parser puts the problem back"))
    }
}
