//! `$let(types, definitions, body)`. Its definitions are simultaneous and not recursive, and are
//! substituted while the body is read.

use crate::ReadErrorKind;
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::Result;
use crate::read::typed::TypedParser;
use plica_logic::typed::{Builtin, Expr, Sort};
use rustc_hash::FxHashMap;

/// By name, the sorts of the symbols that have no definition yet.
type Declarations<'a> = FxHashMap<&'a str, Sort>;

impl<'a> TypedParser<'_, 'a> {
    pub(super) fn parse_let(&mut self) -> Result<Expr> {
        let (keyword, mut declarations) = (self.parser.token, Declarations::default());
        self.parser.expect_texts(&["$let", "("])?;
        let has_list = self.parser.token.kind == TokenKind::OpenBracket;
        self.parse_optional_list(has_list, |typed| {
            let name = typed.parser.expect(TokenKind::Word, "the name of a symbol")?;
            typed.parser.expect(TokenKind::Colon, "`:`")?;
            match declarations.insert(name.text, typed.parse_curried_type()?) {
                Some(_) => Err(typed.describe_let_error(name, "is declared twice")),
                None => Ok(()),
            }
        })?;
        self.parser.expect(TokenKind::Comma, "`,`")?;
        // `[a, b] := term` is one definition, and `[a := s, b := t]` a list of them.
        let kinds = Vec::from_iter(self.parser.peek_tokens().take(3).map(|token| token.kind));
        let has_list = kinds[0] == TokenKind::OpenBracket
            && !matches!(kinds[1..], [TokenKind::Word, TokenKind::Comma | TokenKind::CloseBracket]);
        let mut values = Vec::new();
        self.parse_optional_list(has_list, |typed| {
            typed.parse_definition(&mut declarations).map(|defined| values.extend(defined))
        })?;
        if let Some(name) = declarations.keys().min() {
            return Err(self.describe_let_error(keyword, &format!("does not define `{name}`")));
        }
        self.parser.expect(TokenKind::Comma, "`,`")?;
        let (symbols, level) = (&mut self.scope.local_symbols, self.variable_count);
        let bind = |(name, value)| (name, symbols.insert(name, (value, level)));
        let hidden = Vec::from_iter(values.into_iter().map(bind));
        let body = self.parse_expression()?;
        for (name, outer) in hidden {
            match outer {
                Some(outer) => self.scope.local_symbols.insert(name, outer),
                None => self.scope.local_symbols.remove(name),
            };
        }
        self.parser.expect(TokenKind::CloseParen, "`)`").map(|_| body)
    }

    fn parse_optional_list(
        &mut self,
        has_list: bool,
        mut parse_item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !has_list {
            return parse_item(self);
        }
        self.parser.advance();
        self.parse_separated(TokenKind::Comma, parse_item)?;
        self.parser.expect(TokenKind::CloseBracket, "`,` or `]`").map(drop)
    }

    fn describe_let_error(&self, token: Token, message: &str) -> crate::Error {
        self.parser.error_at(ReadErrorKind::Type, token, format!("`{}` {message}", token.text))
    }

    fn parse_defined_name(&mut self, declarations: &mut Declarations) -> Result<(Token<'a>, Sort)> {
        let name = self.parser.expect(TokenKind::Word, "the name of a symbol")?;
        let message = "is not declared by this `$let`, or is defined twice";
        let sort = declarations.remove(name.text);
        Ok((name, sort.ok_or_else(|| self.describe_let_error(name, message))?))
    }

    /// Reads `f(X, Y) := term`, `f @ X @ Y := term` or `[a, b] := term`.
    fn parse_definition(
        &mut self,
        declarations: &mut Declarations,
    ) -> Result<Vec<(&'a str, Expr)>> {
        if self.parser.token.kind == TokenKind::OpenBracket {
            let names = self.parse_tuple(|typed| typed.parse_defined_name(declarations))?;
            let (length, sorts) = (names.len(), Vec::from_iter(names.iter().map(|e| e.1)));
            let sort = self.problem.signature_mut().intern_sort_instance(None, &sorts);
            self.parser.expect_texts(&[":="])?;
            let tuple = self.parse_of_sort(sort, Self::parse_expression)?;
            let project = |(position, (name, _)): (usize, (Token<'a>, Sort))| {
                let projection = Builtin::Projection { length, position };
                (name.text, self.call_builtin(projection, &sorts, &[tuple]))
            };
            return Ok(names.into_iter().enumerate().map(project).collect());
        }
        let (name, sort) = self.parse_defined_name(declarations)?;
        let parse_variable =
            |typed: &mut Self| typed.parser.expect(TokenKind::Variable, "a variable");
        let mut parameters = Vec::new();
        if self.parser.accept(TokenKind::OpenParen) {
            parameters = self.parse_separated(TokenKind::Comma, parse_variable)?;
            self.parser.expect(TokenKind::CloseParen, "`,` or `)`")?;
        } else if self.parser.accept(TokenKind::Apply) {
            parameters = self.parse_separated(TokenKind::Apply, parse_variable)?;
        }
        let (sorts, result) = self.problem.signature.split_function_sort(sort, parameters.len());
        let variables =
            Vec::from_iter(parameters.iter().map(|token| token.text).zip(sorts.clone()));
        if Declarations::from_iter(variables.clone()).len() < parameters.len() {
            return Err(self.describe_let_error(name, "has too many parameters, or repeats one"));
        }
        self.parser.expect_texts(&[":="])?;
        let body = self.parse_with_variables(&variables, |typed| {
            typed.parse_of_sort(result, Self::parse_expression)
        })?;
        Ok(vec![(name.text, self.build_lambda(&sorts, body))])
    }
}
