//! One grammar for formulas and terms.

use super::TypedParser;
use crate::ReadErrorKind;
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::{Dialect, Result};
use plica_logic::Rational;
use plica_logic::typed::{Binder, Expr, ExprBank, Sort};

/// Where a unit stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// The number of open brackets directly before it. An operator may close some to reach its arguments.
    pub bracket_count: usize,
    /// Whether it follows `@`, so that a further `@` does not belong to it.
    pub is_argument: bool,
    /// The sort that its context requires, which resolves an overloaded operator.
    pub expected_sort: Option<Sort>,
    /// The sort of an undeclared symbol, if the position decides between a function and a predicate.
    pub default_sort: Option<Sort>,
}

pub(super) fn is_connective(kind: TokenKind) -> bool {
    use TokenKind::*;
    matches!(kind, And | Or | Implies | ImpliedBy | Iff | Xor | Nor | Nand)
}

pub(super) fn build_connective(bank: &mut ExprBank, kind: TokenKind, operands: &[Expr]) -> Expr {
    let formula = match kind {
        TokenKind::And | TokenKind::Nand => bank.and(operands),
        TokenKind::Or | TokenKind::Nor => bank.or(operands),
        TokenKind::Implies => bank.implies(&operands[..1], operands[1]),
        TokenKind::ImpliedBy => bank.implies(&operands[1..], operands[0]),
        _ => bank.equal(operands[0], operands[1]),
    };
    let is_negated =
        matches!(kind, TokenKind::Nand | TokenKind::Nor | TokenKind::Xor | TokenKind::Unequal);
    bank.signed(formula, !is_negated)
}

impl<'a> TypedParser<'_, 'a> {
    /// Reads a statement's formula. A clause gets the quantifiers that it implies.
    pub fn parse_closed_formula(&mut self) -> Result<Expr> {
        let mut variables = Vec::new();
        if self.parser.dialect == Dialect::Cnf {
            let mut open_count = 0_isize;
            let formula = self.parser.peek_tokens().take_while(|token| {
                open_count += isize::from(token.kind == TokenKind::OpenParen)
                    - isize::from(token.kind == TokenKind::CloseParen);
                open_count > 0 || (open_count == 0 && token.kind != TokenKind::Comma)
            });
            variables.extend(
                formula
                    .filter(|token| token.kind == TokenKind::Variable)
                    .map(|token| (token.text, Sort::INDIVIDUAL)),
            );
            variables.sort_unstable();
            variables.dedup();
        }
        let start = self.parser.token;
        self.scope.prefix_end = start.start;
        let body = self.parse_with_variables(&variables, |typed| {
            typed.parse_of_sort(Sort::BOOL, Self::parse_expression)
        })?;
        self.scope.type_variables.clear();
        if self.problem.bank.is_reduction_limit_reached() {
            let message = "β-reduction of the formulas exceeds the work limit".to_owned();
            return Err(self.parser.error_at(ReadErrorKind::Input, start, message));
        }
        Ok(self.quantify(true, &variables, body))
    }

    pub(super) fn parse_of_sort(
        &mut self,
        expected: Sort,
        parse: fn(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let (start, expr) = (self.parser.token, parse(self)?);
        self.check_sort(expr, expected, start).map(|()| expr)
    }

    #[inline]
    pub(super) fn check_sort(&self, expr: Expr, expected: Sort, start: Token) -> Result<()> {
        if self.problem.bank.sort(expr) == expected {
            return Ok(());
        }
        let [actual, expected] =
            [self.problem.bank.sort(expr), expected].map(|sort| self.format_sort(sort));
        Err(self.parser.error_at(
            ReadErrorKind::Type,
            start,
            format!("this has sort {actual}, where {expected} is expected"),
        ))
    }

    pub(super) fn parse_unit_formula(&mut self) -> Result<Expr> {
        self.parse_of_sort(Sort::BOOL, Self::parse_unit)
    }

    /// Reads a formula or a term.
    pub(super) fn parse_expression(&mut self) -> Result<Expr> {
        let (start, left) = (self.parser.token, self.parse_unit()?);
        self.continue_expression(left, start)
    }

    /// Reads the applications and connectives that follow the unit `left`, which began at `start`.
    fn continue_expression(&mut self, left: Expr, start: Token) -> Result<Expr> {
        let (left, connective) = (self.continue_application(left)?, self.parser.token);
        if !is_connective(connective.kind) {
            return Ok(left);
        }
        self.check_sort(left, Sort::BOOL, start)?;
        let (mut operands, is_associative) =
            (vec![left], matches!(connective.kind, TokenKind::And | TokenKind::Or));
        while (is_associative || operands.len() == 1) && self.parser.accept(connective.kind) {
            operands.push(self.parse_of_sort(Sort::BOOL, |typed| {
                typed.parse_unit().and_then(|unit| typed.continue_application(unit))
            })?);
        }
        if is_connective(self.parser.token.kind) {
            let message =
                format!("`{}` after `{}` needs brackets", self.parser.token.text, connective.text);
            return Err(self.parser.error_at(ReadErrorKind::Syntax, self.parser.token, message));
        }
        Ok(build_connective(&mut self.problem.bank, connective.kind, &operands))
    }

    pub(super) fn parse_unit(&mut self) -> Result<Expr> {
        self.parse_unit_at(&mut Position::default())
    }

    pub(super) fn parse_unit_at(&mut self, position: &mut Position) -> Result<Expr> {
        let start = self.parser.token;
        match start.kind {
            _ if self.is_connective_term(position) => self.parse_operator(position),
            TokenKind::Not => {
                self.parser.advance();
                let operand = self.parse_nested(Self::parse_unit_formula)?;
                Ok(self.problem.bank.not(operand))
            }
            kind @ (TokenKind::Forall | TokenKind::Exists) => {
                let type_variable_count = self.scope.type_variables.len();
                let variables = self.parse_variable_list()?;
                let binds_types = self.scope.type_variables.len() > type_variable_count;
                let is_in_prefix = kind == TokenKind::Forall && self.extend_prefix(start);
                let body = self.parse_with_variables(&variables, |typed| {
                    typed.parse_nested(Self::parse_unit_formula)
                })?;
                if binds_types {
                    self.check_type_quantifier(start, is_in_prefix)?;
                }
                Ok(self.quantify(kind == TokenKind::Forall, &variables, body))
            }
            _ => self.parse_primary(position).and_then(|left| self.continue_equation(left)),
        }
    }

    fn continue_equation(&mut self, left: Expr) -> Result<Expr> {
        let (relation, sort) = (self.parser.token.kind, self.problem.bank.sort(left));
        if !matches!(relation, TokenKind::Equal | TokenKind::Unequal) {
            return Ok(left);
        }
        self.parser.advance();
        let (expected_sort, default_sort) = (Some(sort), Some(Sort::INDIVIDUAL));
        let mut position = Position { expected_sort, default_sort, ..Position::default() };
        let (start, right) = (self.parser.token, self.parse_primary(&mut position)?);
        self.check_sort(right, sort, start)?;
        Ok(build_connective(&mut self.problem.bank, relation, &[left, right]))
    }

    /// Reads a primary expression, in which an undeclared symbol is a function.
    pub(super) fn parse_term(&mut self) -> Result<Expr> {
        let default_sort = Some(Sort::INDIVIDUAL);
        self.parse_primary(&mut Position { default_sort, ..Position::default() })
    }

    /// Reads all adjacent opening brackets, and up to the bracket that closes the first.
    fn parse_bracketed(&mut self, expected_sort: Option<Sort>) -> Result<Expr> {
        let (opening, mut position) =
            (self.parser.token, Position { expected_sort, ..Position::default() });
        while self.parser.accept(TokenKind::OpenParen) {
            position.bracket_count += 1;
        }
        self.extend_prefix(opening);
        self.parse_nested_by(position.bracket_count, |typed| {
            let (start, mut expr) = (typed.parser.token, typed.parse_unit_at(&mut position)?);
            for open_count in (0..position.bracket_count).rev() {
                expr = typed.continue_expression(expr, start)?;
                typed.parser.expect(TokenKind::CloseParen, "a connective or `)`")?;
                expr = if open_count > 0 { typed.continue_equation(expr)? } else { expr };
            }
            Ok(expr)
        })
    }

    /// Reads `! [X: sort, ...] :`, with either quantifier.
    pub(super) fn parse_variable_list(&mut self) -> Result<Vec<(&'a str, Sort)>> {
        self.parser.advance();
        self.parser.expect(TokenKind::OpenBracket, "`[`")?;
        let variables = self.parse_separated(TokenKind::Comma, |typed| {
            let name = typed
                .parser
                .expect(TokenKind::Variable, "a variable, which starts in upper case")?
                .text;
            let sort = match typed.parser.accept(TokenKind::Colon) {
                true if typed.accept_type_variable(name)? => return Ok(None),
                true => typed.parse_sort()?,
                false => Sort::INDIVIDUAL,
            };
            Ok(Some((name, sort)))
        })?;
        self.parser.expect(TokenKind::CloseBracket, "`,` or `]`")?;
        self.parser.expect(TokenKind::Colon, "`:`")?;
        Ok(variables.into_iter().flatten().collect())
    }

    pub(super) fn parse_with_variables(
        &mut self,
        variables: &[(&'a str, Sort)],
        parse: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let bind = |(level, &(name, sort))| (name, self.variables.insert(name, (level, sort)));
        let hidden: Vec<_> = (self.variable_count..).zip(variables).map(bind).collect();
        self.variable_count += variables.len();
        let body = parse(self)?;
        self.variable_count -= variables.len();
        for (name, outer) in hidden.into_iter().rev() {
            match outer {
                Some(outer) => self.variables.insert(name, outer),
                None => self.variables.remove(name),
            };
        }
        Ok(body)
    }

    pub(super) fn quantify(
        &mut self,
        is_universal: bool,
        variables: &[(&str, Sort)],
        body: Expr,
    ) -> Expr {
        let binder = Binder {
            sorts: variables.iter().map(|&(_, sort)| sort).collect(),
            weight: Binder::DEFAULT_WEIGHT,
        };
        match self.proof_symbols {
            _ if variables.is_empty() => body,
            // A proof's instances depend on how its quantifiers are grouped.
            Some(_) if is_universal => self.problem.bank.forall(binder, body, &[]),
            _ => self.problem.bank.quantify(is_universal, binder, body, &[]),
        }
    }

    fn parse_primary(&mut self, position: &mut Position) -> Result<Expr> {
        let head = self.parser.token;
        match head.kind {
            TokenKind::OpenParen => self.parse_bracketed(position.expected_sort),
            TokenKind::Variable => {
                self.parser.advance();
                let unbound = || {
                    self.parser.error_at(
                        ReadErrorKind::Input,
                        head,
                        format!("no quantifier binds `{}`", head.text),
                    )
                };
                let &(level, sort) = self.variables.get(head.text).ok_or_else(unbound)?;
                Ok(self.problem.bank.variable(self.variable_count - 1 - level, sort))
            }
            TokenKind::Number if self.parser.dialect < Dialect::Tff => {
                Err(self.parser.unsupported_feature_error(head, "untyped arithmetic"))
            }
            TokenKind::Number => {
                let sort = if head.text.contains('/') {
                    Sort::RAT
                } else if head.text.contains(['.', 'e', 'E']) {
                    Sort::REAL
                } else {
                    Sort::INT
                };
                let value = self.parse_rational()?;
                Ok(self.problem.bank.number(value, sort))
            }
            _ if self.problem.needs_lowering => self.parse_curried_primary(position),
            TokenKind::Word | TokenKind::DollarWord | TokenKind::DistinctObject => {
                self.parse_application(position.default_sort)
            }
            TokenKind::OpenBracket => {
                Err(self.parser.unsupported_feature_error(head, "a dialect with tuples"))
            }
            _ => Err(self.parser.unexpected_token_error("a formula or term")),
        }
    }

    pub(super) fn parse_rational(&mut self) -> Result<Rational> {
        let token = self.parser.expect(TokenKind::Number, "a number")?;
        Rational::parse(token.text).ok_or_else(|| {
            self.parser.error_at(
                ReadErrorKind::Input,
                token,
                "this number is out of range".to_owned(),
            )
        })
    }
}
