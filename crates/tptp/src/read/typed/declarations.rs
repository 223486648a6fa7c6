//! Declarations of sorts, functions and datatypes.

use super::{ProofSymbol, TypedParser};
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::Result;
use crate::read::problem::unquote;
use crate::{Error, ReadErrorKind};
use plica_logic::typed::{FunctionKind, Problem, Sort, SortKind};

impl<'a> TypedParser<'_, 'a> {
    /// Reads `name: type`. `subrole` is the text after `type`.
    pub fn parse_declaration(&mut self, subrole: Option<&str>) -> Result<()> {
        if self.parser.accept(TokenKind::OpenParen) {
            self.parse_nested(|typed| typed.parse_declaration(subrole))?;
            return self.parser.expect(TokenKind::CloseParen, "`)`").map(drop);
        } else if self.parser.token.kind == TokenKind::DollarWord {
            return Err(self.parser.interpreted_symbol_error(self.parser.token));
        }
        let is_object = self.parser.token.kind == TokenKind::DistinctObject;
        let name = if is_object {
            self.parser.advance()
        } else {
            self.parser.expect(TokenKind::Word, "the name of a symbol or sort")?
        };
        self.parser.expect(TokenKind::Colon, "`:`")?;
        let subrole = subrole.map(|text| text.trim_start_matches('-').trim());
        if self.problem.needs_lowering {
            return self.parse_curried_declaration(name, subrole);
        } else if self.parser.token.text == "$tType" && matches!(subrole, None | Some("datatype")) {
            return self.declare_sort(name, subrole.is_some());
        }
        let (mut parameters, mut result) = (Vec::new(), None);
        self.parse_type(&mut parameters, &mut result)?;
        let result = result.or_else(|| parameters.pop().filter(|_| parameters.is_empty()));
        let result =
            result.ok_or_else(|| self.parser.unexpected_token_error("`>` and a result sort"))?;
        let (text, signature) = (unquote(name.text), &self.problem.signature);
        let is_datatype = matches!(signature[result].kind, SortKind::Datatype(_));
        match (
            signature.find_function(&text).map(|known| &signature[known]),
            subrole,
            &mut self.proof_symbols,
        ) {
            (Some(known), None, _)
                if (&*known.parameters, known.result) == (&parameters[..], result) => {}
            (Some(_), ..) => {
                return Err(self.parser.error_at(
                    ReadErrorKind::Type,
                    name,
                    format!("`{}` has another type already", name.text),
                ));
            }
            (_, None, Some(symbols)) if !is_object && !symbols.contains_key(name.text) => {
                let index = symbols.len() as u32;
                symbols.insert(
                    name.text,
                    ProofSymbol { parameters: parameters.into(), result, index, meaning: None },
                );
            }
            (_, None, None) if !is_object => {
                self.problem.signature_mut().add_function(
                    &text,
                    &parameters,
                    result,
                    FunctionKind::Uninterpreted,
                );
            }
            (_, None, None)
                if parameters.is_empty() && signature[result].kind == SortKind::Uninterpreted =>
            {
                self.problem.signature_mut().add_function(
                    &text,
                    &[],
                    result,
                    FunctionKind::DistinctObject,
                );
            }
            (_, Some("datatype_constructor"), None) if is_datatype && !is_object => {
                // A dollar keeps the selectors apart from the user's names.
                let names: Vec<String> =
                    (1..=parameters.len()).map(|position| format!("${text}_{position}")).collect();
                let fields: Vec<(&str, Sort)> =
                    names.iter().map(String::as_str).zip(parameters).collect();
                self.problem.signature_mut().add_constructor(result, &text, &fields);
            }
            (_, Some(subrole), _) => {
                let message = format!(
                    "`type-{subrole}` is supported only as `datatype`, and as `datatype_constructor` of one"
                );
                return Err(self.parser.error_at(ReadErrorKind::Inappropriate, name, message));
            }
            _ => {
                return Err(self.parser.error_at(
                    ReadErrorKind::Type,
                    name,
                    format!("`{}` cannot be declared so", name.text),
                ));
            }
        }
        Ok(())
    }

    fn declare_sort(&mut self, name: Token, is_datatype: bool) -> Result<()> {
        let (word, text) = (self.parser.advance(), unquote(name.text));
        match self.problem.signature.find_sort(&text) {
            _ if self.parser.token.kind == TokenKind::Arrow => {
                return Err(self.parser.interpreted_symbol_error(word));
            }
            Some(sort)
                if !is_datatype && (sort > Sort::INDIVIDUAL || self.proof_symbols.is_some()) => {}
            None if self.proof_symbols.is_none() => {
                let kind = if is_datatype {
                    SortKind::Datatype(Vec::new())
                } else {
                    SortKind::Uninterpreted
                };
                self.problem.signature_mut().add_sort(&text, kind);
            }
            _ => {
                return Err(self.parser.error_at(
                    ReadErrorKind::Type,
                    name,
                    format!("the sort `{}` cannot be declared here", name.text),
                ));
            }
        }
        Ok(())
    }

    /// Reads `sort`, `a * b` or `a * b > c`, with any brackets.
    fn parse_type(&mut self, parameters: &mut Vec<Sort>, result: &mut Option<Sort>) -> Result<()> {
        loop {
            if self.parser.accept(TokenKind::OpenParen) {
                self.parse_nested(|typed| typed.parse_type(parameters, result))?;
                self.parser.expect(TokenKind::CloseParen, "`)`")?;
            } else {
                parameters.push(self.parse_sort()?);
            }
            if result.is_some() || !self.parser.accept(TokenKind::Star) {
                break;
            }
        }
        if result.is_none() && self.parser.accept(TokenKind::Arrow) {
            *result = Some(self.parse_sort()?);
        }
        match self.parser.token.kind {
            TokenKind::Arrow | TokenKind::Star => {
                Err(self.parser.unsupported_feature_error(self.parser.token, "a higher-order type"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn parse_sort(&mut self) -> Result<Sort> {
        let name = self.parser.token;
        if self.problem.needs_lowering {
            return self.parse_curried_type();
        } else if self.parser.accept(TokenKind::OpenParen) {
            let sort = self.parse_nested(Self::parse_sort)?;
            if matches!(self.parser.token.kind, TokenKind::Arrow | TokenKind::Star) {
                return Err(self
                    .parser
                    .unsupported_feature_error(self.parser.token, "a higher-order type"));
            }
            return self.parser.expect(TokenKind::CloseParen, "`)`").map(|_| sort);
        }
        match (name.kind, self.problem.signature.find_sort(&unquote(name.text))) {
            (TokenKind::Word | TokenKind::DollarWord, Some(sort)) => {
                self.parser.advance();
                Ok(sort)
            }
            (TokenKind::Word | TokenKind::DollarWord, None) => {
                Err(self.describe_unknown_sort(name))
            }
            (TokenKind::OpenBracket, _) => {
                Err(self.parser.unsupported_feature_error(name, "a tuple type"))
            }
            _ => Err(self.parser.unexpected_token_error("a sort")),
        }
    }

    #[cold]
    pub(super) fn describe_unknown_sort(&self, name: Token) -> Error {
        if name.kind == TokenKind::DollarWord {
            return self.parser.interpreted_symbol_error(name);
        }
        let message = format!("the sort `{0}` needs a declaration first, `{0}: $tType`", name.text);
        self.parser.error_at(ReadErrorKind::Type, name, message)
    }
}

/// Refuses a datatype without values, since every sort is inhabited.
pub fn check_well_founded(problem: &Problem) -> Result<()> {
    let signature = &problem.signature;
    let is_empty = |&sort: &Sort| {
        matches!(signature[sort].kind, SortKind::Datatype(_))
            && signature.find_base_constructor(sort).is_none()
    };
    signature.sorts().find(is_empty).map_or(Ok(()), |sort| {
        let message = format!(
            "datatype `{}` is not well-founded: its constructors build no finite value",
            signature[sort].name
        );
        Err(Error::new(ReadErrorKind::Type, message))
    })
}
