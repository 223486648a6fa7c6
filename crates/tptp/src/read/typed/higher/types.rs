//! Types, type variables and declarations.

use crate::ReadErrorKind;
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::{Dialect, Result};
use crate::read::problem::unquote;
use crate::read::typed::TypedParser;
use crate::read::typed::expressions::Position;
use crate::write::format_sort;
use plica_logic::typed::{FunctionKind, MAX_TYPE_VARIABLES, Sort, SortKind};

impl<'a> TypedParser<'_, 'a> {
    /// `sort` for an error message, with the user's names for type variables.
    pub(in crate::read::typed) fn format_sort(&self, sort: Sort) -> String {
        format_sort(&self.problem.signature, sort, &self.scope.type_variables)
    }

    /// Consumes `$tType` if it is next, and binds the type variable `name`.
    pub(in crate::read::typed) fn accept_type_variable(&mut self, name: &'a str) -> Result<bool> {
        if !self.problem.needs_lowering || self.parser.token.text != "$tType" {
            return Ok(false);
        } else if self.scope.type_variables.len() == MAX_TYPE_VARIABLES {
            let message = format!("a statement has at most {MAX_TYPE_VARIABLES} type variables");
            return Err(self.parser.error_at(ReadErrorKind::Input, self.parser.token, message));
        }
        self.parser.advance();
        self.scope.type_variables.push(name);
        Ok(true)
    }

    /// Whether the tokens since `start` continue the statement's prefix. If so, it now ends here.
    pub(in crate::read::typed) fn extend_prefix(&mut self, start: Token) -> bool {
        let is_in_prefix = start.start == self.scope.prefix_end;
        if is_in_prefix {
            self.scope.prefix_end = self.parser.token.start;
        }
        is_in_prefix
    }

    /// Refuses the quantifier over types that has just been read, unless it is a universal one over the whole statement.
    pub(in crate::read::typed) fn check_type_quantifier(
        &self,
        quantifier: Token,
        is_in_prefix: bool,
    ) -> Result<()> {
        let next = self.parser.peek_tokens().find(|token| token.kind != TokenKind::CloseParen);
        let is_last = |token: Token| matches!(token.kind, TokenKind::Comma | TokenKind::Period);
        if is_in_prefix && next.is_some_and(is_last) {
            return Ok(());
        }
        let message = "a type variable must be universally quantified over the whole statement";
        Err(self.parser.error_at(ReadErrorKind::Inappropriate, quantifier, message.to_owned()))
    }

    /// Consumes the next `@` for the head at `position`, with the closing brackets before it.
    pub(super) fn accept_application(&mut self, position: &mut Position) -> bool {
        let is_closing = |token: &Token| token.kind == TokenKind::CloseParen;
        // The outermost bracket may enclose an argument, which the next `@` does not belong to.
        let closable = self.parser.peek_tokens().take(position.bracket_count.saturating_sub(1));
        let count = closable.take_while(is_closing).count();
        let has_argument = !position.is_argument
            && self.parser.dialect == Dialect::Thf
            && self.parser.peek_tokens().nth(count).is_some_and(|t| t.kind == TokenKind::Apply);
        if has_argument {
            (0..=count).for_each(|_| _ = self.parser.advance());
            position.bracket_count -= count;
        }
        has_argument
    }

    /// Reads the `arity` type arguments of `head`: after `@`s, or else between commas.
    pub(super) fn parse_type_arguments(
        &mut self,
        head: Token,
        arity: usize,
        has_brackets: bool,
        position: &mut Position,
    ) -> Result<Vec<Sort>> {
        let parse_argument = |index| match has_brackets {
            true if index == 0 || self.parser.accept(TokenKind::Comma) => {
                self.parse_nested(Self::parse_curried_type)
            }
            false if self.accept_application(position) => self.parse_type_argument(),
            _ => {
                let message = format!("`{}` takes {arity} type argument(s)", head.text);
                Err(self.parser.error_at(ReadErrorKind::Type, head, message))
            }
        };
        (0..arity).map(parse_argument).collect()
    }

    /// Reads the type after an `@`.
    pub(super) fn parse_type_argument(&mut self) -> Result<Sort> {
        let mut position = Position { is_argument: true, ..Position::default() };
        let factors = self.parse_nested(|typed| typed.parse_type_unit(&mut position))?;
        Ok(self.build_product(&factors))
    }

    pub(in crate::read::typed) fn parse_curried_type(&mut self) -> Result<Sort> {
        let first = self.parse_type_unit(&mut Position::default())?;
        self.continue_type(first).map(|factors| self.build_product(&factors))
    }

    fn build_product(&mut self, factors: &[Sort]) -> Sort {
        match *factors {
            [only] => only,
            _ => self.problem.signature_mut().intern_sort_instance(None, factors),
        }
    }

    /// Reads any `*` and `>` after `factors`. A product stays a list, since before `>` it is curried.
    fn continue_type(&mut self, mut factors: Vec<Sort>) -> Result<Vec<Sort>> {
        while self.parser.accept(TokenKind::Star) {
            factors.extend(self.parse_type_unit(&mut Position::default())?);
        }
        if !self.parser.accept(TokenKind::Arrow) {
            return Ok(factors);
        }
        let result = self.parse_nested(Self::parse_curried_type)?;
        Ok(vec![self.problem.signature_mut().intern_function_sort(&factors, result)])
    }

    fn parse_type_unit(&mut self, position: &mut Position) -> Result<Vec<Sort>> {
        if self.parser.token.kind != TokenKind::OpenParen {
            return Ok(vec![self.parse_type_atom(position)?]);
        }
        let mut position = Position::default();
        while self.parser.accept(TokenKind::OpenParen) {
            position.bracket_count += 1;
        }
        self.parse_nested_by(position.bracket_count, |typed| {
            let mut factors = vec![typed.parse_type_atom(&mut position)?];
            for _ in 0..position.bracket_count {
                factors = typed.continue_type(factors)?;
                typed.parser.expect(TokenKind::CloseParen, "`)`")?;
            }
            Ok(factors)
        })
    }

    fn parse_type_atom(&mut self, position: &mut Position) -> Result<Sort> {
        let name = self.parser.token;
        match name.kind {
            TokenKind::Variable => {
                let index = self.scope.type_variables.iter().rposition(|&known| known == name.text);
                let message = || format!("`{}` is not a type variable", name.text);
                let index = index
                    .ok_or_else(|| self.parser.error_at(ReadErrorKind::Type, name, message()))?;
                self.parser.advance();
                Ok(self.problem.signature_mut().intern_type_variables(index + 1)[index])
            }
            TokenKind::OpenBracket => {
                let components = self.parse_tuple(Self::parse_curried_type)?;
                Ok(self.problem.signature_mut().intern_sort_instance(None, &components))
            }
            TokenKind::Word | TokenKind::DollarWord => {
                let sort = self.find_sort(name).ok_or_else(|| self.describe_unknown_sort(name))?;
                self.parser.advance();
                let SortKind::Constructor(arity) = self.problem.signature[sort].kind else {
                    return Ok(sort);
                };
                let has_brackets = self.parser.accept(TokenKind::OpenParen);
                let arguments = self.parse_type_arguments(name, arity, has_brackets, position)?;
                self.parser.expect_texts(if has_brackets { &[")"] } else { &[] })?;
                Ok(self.problem.signature_mut().intern_sort_instance(Some(sort), &arguments))
            }
            _ if name.text == "!>" => {
                Err(self.parser.unsupported_feature_error(name, "higher-rank polymorphism"))
            }
            _ => Err(self.parser.unexpected_token_error("a type")),
        }
    }

    /// The sort or type constructor that the user declared as `name`, or a built-in one.
    pub(super) fn find_sort(&self, name: Token) -> Option<Sort> {
        self.problem.signature.find_sort(&match name.text {
            "$iType" => "$i".into(),
            "$oType" => "$o".into(),
            text => unquote(text),
        })
    }

    /// Reads the type after `name:`, and declares `name`.
    pub(in crate::read::typed) fn parse_curried_declaration(
        &mut self,
        name: Token,
        subrole: Option<&str>,
    ) -> Result<()> {
        if subrole.is_some() {
            let message = "datatypes are not supported together with polymorphism, functions as values or `$let`";
            return Err(self.parser.error_at(
                ReadErrorKind::Inappropriate,
                name,
                message.to_owned(),
            ));
        }
        let (text, is_object) = (unquote(name.text), name.kind == TokenKind::DistinctObject);
        let first = self.parser.peek_tokens().find(|token| token.kind != TokenKind::OpenParen);
        let is_consistent = if first.is_some_and(|token| token.text == "$tType") {
            let kind = match self.parse_kind()? {
                1 => SortKind::Uninterpreted,
                count => SortKind::Constructor(count - 1),
            };
            let (known, signature) = (self.find_sort(name), self.problem.signature_mut());
            let sort = known.unwrap_or_else(|| signature.add_sort(&text, kind.clone()));
            !is_object && signature[sort].kind == kind
        } else {
            let sort = self.parse_type_scheme()?;
            let kind = match std::mem::take(&mut self.scope.type_variables).len() {
                _ if is_object => FunctionKind::DistinctObject,
                0 => FunctionKind::Uninterpreted,
                arity => FunctionKind::Generic { arity, builtin: None },
            };
            let signature = self.problem.signature_mut();
            let function = (signature.find_function(&text))
                .unwrap_or_else(|| signature.add_function(&text, &[], sort, kind.clone()));
            let info = &signature[function];
            (info.parameters.is_empty() && info.result == sort && info.kind == kind)
                && (!is_object || signature[sort].kind == SortKind::Uninterpreted)
        };
        let message =
            || format!("`{}` has another type already, or cannot have this one", name.text);
        is_consistent
            .then_some(())
            .ok_or_else(|| self.parser.error_at(ReadErrorKind::Type, name, message()))
    }

    /// Reads `$tType`s between `*`s and `>`s, and returns their number.
    fn parse_kind(&mut self) -> Result<usize> {
        let mut count = 0;
        loop {
            if self.parser.accept(TokenKind::OpenParen) {
                count += self.parse_nested(Self::parse_kind)?;
                self.parser.expect(TokenKind::CloseParen, "`)`")?;
            } else if self.parser.token.text == "$tType" {
                count += 1;
                self.parser.advance();
            } else {
                return Err(self
                    .parser
                    .unsupported_feature_error(self.parser.token, "a dependent type"));
            }
            if !self.parser.accept(TokenKind::Star) && !self.parser.accept(TokenKind::Arrow) {
                return Ok(count);
            }
        }
    }

    /// Reads a type after any `!> [...] :`, whose variables stay in scope.
    fn parse_type_scheme(&mut self) -> Result<Sort> {
        let first = self.parser.peek_tokens().find(|token| token.kind != TokenKind::OpenParen);
        let Some(binder) = first.filter(|token| token.text == "!>") else {
            return self.parse_curried_type();
        };
        let mut bracket_count = 0;
        while self.parser.accept(TokenKind::OpenParen) {
            bracket_count += 1;
        }
        if !self.parse_variable_list()?.is_empty() {
            return Err(self.parser.unsupported_feature_error(binder, "a dependent type"));
        }
        let sort = self.parse_nested(Self::parse_type_scheme)?;
        self.parser.expect_texts(&vec![")"; bracket_count]).map(|()| sort)
    }
}
