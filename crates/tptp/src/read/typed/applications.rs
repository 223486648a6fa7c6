//! Symbols and defined words, applied to arguments in brackets.

use super::TypedParser;
use super::arithmetic::find_arithmetic_arity;
use crate::ReadErrorKind;
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::{Dialect, Result};
use crate::read::problem::unquote;
use plica_logic::typed::{Expr, Function, FunctionKind, Op, Sort};

/// Nested abbreviations can double a proof's expressions at each line, so their number is limited.
const MAX_UNFOLDED_SIZE: usize = 5_000_000;
const UNFOLDED_SIZE_PER_BYTE: usize = 20;

impl TypedParser<'_, '_> {
    /// `default_sort` is for an undeclared symbol, if the position decides between a function and a predicate.
    pub(super) fn parse_application(&mut self, default_sort: Option<Sort>) -> Result<Expr> {
        let (head, start, mut array_sort) = (self.parser.advance(), self.arguments.len(), None);
        if head.text == "$let" {
            return Err(self.parser.interpreted_symbol_error(head));
        } else if self.parser.accept(TokenKind::OpenParen) {
            if head.text == "$constant_array" {
                array_sort = Some(self.parse_sort()?);
                self.parser.expect(TokenKind::Comma, "`,`")?;
            }
            self.parse_arguments(head)?;
        }
        let mut stack = std::mem::take(&mut self.arguments);
        let result = match head.kind {
            TokenKind::DollarWord => self.apply_defined(head, &stack[start..], array_sort),
            _ => self.apply_symbol(head, &stack[start..], default_sort),
        };
        stack.truncate(start);
        self.arguments = stack;
        result
    }

    /// Reads the arguments of `head` and the closing bracket, and pushes them onto `arguments`.
    pub(super) fn parse_arguments(&mut self, head: Token) -> Result<()> {
        loop {
            let is_new_function = self.proof_symbols.is_none()
                && head.text != "$ite"
                && self.is_undeclared(self.parser.token);
            let argument = self.parse_nested(|typed| match is_new_function {
                true => typed.parse_term(),
                false => typed.parse_expression(),
            })?;
            self.arguments.push(argument);
            if !self.parser.accept(TokenKind::Comma) {
                return self.parser.expect(TokenKind::CloseParen, "`,` or `)`").map(drop);
            }
        }
    }

    fn is_undeclared(&self, token: Token) -> bool {
        token.kind == TokenKind::Word
            && !self.scope.local_symbols.contains_key(token.text)
            && self.problem.signature.find_function(&unquote(token.text)).is_none()
    }

    fn apply_symbol(
        &mut self,
        head: Token,
        arguments: &[Expr],
        default_sort: Option<Sort>,
    ) -> Result<Expr> {
        let bank = &mut self.problem.bank;
        let fits = |bank: &plica_logic::typed::ExprBank, parameters: &[Sort]| {
            arguments.iter().map(|&a| bank.sort(a)).eq(parameters.iter().copied())
        };
        if let Some(symbol) =
            self.proof_symbols.as_mut().and_then(|symbols| symbols.get_mut(head.text))
        {
            if symbol.parameters.is_empty() {
                symbol.meaning.get_or_insert_with(|| {
                    bank.intern(Op::Skolem(symbol.index), symbol.result, &[])
                });
            }
            return match symbol.meaning.filter(|_| fits(bank, &symbol.parameters)) {
                Some(body) if arguments.is_empty() => Ok(body),
                Some(body)
                    if bank.expr_count()
                        <= MAX_UNFOLDED_SIZE + UNFOLDED_SIZE_PER_BYTE * head.start =>
                {
                    Ok(bank.substitute(body, arguments))
                }
                Some(_) => {
                    let message =
                        "the abbreviations unfold past the limit for a proof of this length";
                    Err(self.parser.error_at(ReadErrorKind::Input, head, message.to_owned()))
                }
                None => Err(self.describe_mismatch(head, arguments)),
            };
        }
        let function = self.resolve_function(head, arguments.len(), default_sort)?;
        if !fits(&self.problem.bank, &self.problem.signature[function].parameters) {
            return Err(self.describe_mismatch(head, arguments));
        }
        Ok(self.problem.bank.apply(&self.problem.signature, function, arguments))
    }

    /// The function called `head`. An undeclared one is added, with `arity` parameters.
    pub(super) fn resolve_function(
        &mut self,
        head: Token,
        arity: usize,
        default_sort: Option<Sort>,
    ) -> Result<Function> {
        let name = unquote(head.text);
        let needs_declaration = self.parser.dialect == Dialect::Thf && head.kind == TokenKind::Word;
        let function = match self.problem.signature.find_function(&name) {
            Some(function) => function,
            None if self.proof_symbols.is_some() || needs_declaration => {
                return Err(self.parser.error_at(
                    ReadErrorKind::Type,
                    head,
                    format!("`{}` is not declared", head.text),
                ));
            }
            // Without a declaration, a symbol works on `$i`.
            None => {
                let is_object = head.kind == TokenKind::DistinctObject;
                let is_term = is_object
                    || matches!(self.parser.token.kind, TokenKind::Equal | TokenKind::Unequal);
                let result =
                    default_sort.unwrap_or(if is_term { Sort::INDIVIDUAL } else { Sort::BOOL });
                let (arity, kind) = if is_object {
                    (0, FunctionKind::DistinctObject)
                } else {
                    (arity, FunctionKind::Uninterpreted)
                };
                let (parameters, is_curried) =
                    (vec![Sort::INDIVIDUAL; arity], self.problem.needs_lowering);
                let signature = self.problem.signature_mut();
                let (parameters, curried) = parameters.split_at(if is_curried { 0 } else { arity });
                let result = signature.intern_function_sort(curried, result);
                signature.add_function(&name, parameters, result, kind)
            }
        };
        // A proof quotes the objects that it cannot spell, but in a problem `'"a"'` is not `"a"`.
        let is_object = self.problem.signature[function].kind == FunctionKind::DistinctObject;
        if self.proof_symbols.is_none() && is_object != (head.kind == TokenKind::DistinctObject) {
            let message = format!("{name} is both a distinct object and a quoted name");
            return Err(self.parser.error_at(ReadErrorKind::Inappropriate, head, message));
        }
        Ok(function)
    }

    #[cold]
    pub(super) fn describe_mismatch(&self, head: Token, arguments: &[Expr]) -> crate::Error {
        let format_sort = |&argument: &Expr| self.format_sort(self.problem.bank.sort(argument));
        let sorts = Vec::from_iter(arguments.iter().map(format_sort));
        self.parser.error_at(
            ReadErrorKind::Type,
            head,
            format!("`{}` does not take arguments of the sorts ({})", head.text, sorts.join(" * ")),
        )
    }

    /// Applies a word that starts with `$`.
    pub(super) fn apply_defined(
        &mut self,
        head: Token,
        arguments: &[Expr],
        array_sort: Option<Sort>,
    ) -> Result<Expr> {
        let (signature, bank) = (&self.problem.signature, &mut self.problem.bank);
        let sorts: Vec<Sort> = arguments.iter().map(|&argument| bank.sort(argument)).collect();
        let array =
            array_sort.or(sorts.first().copied()).and_then(|sort| signature.array_parameters(sort));
        let is_uniform = !sorts.is_empty() && sorts.iter().all(|&sort| sort == sorts[0]);
        let result = match (head.text, arguments, array) {
            ("$true" | "$false", [], _) => Some(Expr::from(head.text == "$true")),
            ("$ite", &[condition, then, otherwise], _) => (sorts[0] == Sort::BOOL
                && sorts[1] == sorts[2])
                .then(|| bank.ite(condition, then, otherwise)),
            ("$distinct", ..) => is_uniform.then(|| bank.distinct(arguments)),
            ("$select", &[array, index], Some(expected)) => {
                (sorts[1] == expected[0]).then(|| bank.select(signature, array, index))
            }
            ("$store", &[array, index, element], Some(expected)) => {
                (sorts[1..] == expected).then(|| bank.store(array, index, element))
            }
            ("$constant_array", [_], Some(expected)) => array_sort
                .filter(|_| sorts[0] == expected[1])
                .map(|sort| bank.intern(Op::ConstantArray, sort, arguments)),
            (name, ..) if find_arithmetic_arity(name).is_none() => {
                return Err(self.parser.interpreted_symbol_error(head));
            }
            (name, ..) => (is_uniform && sorts[0].is_numeric())
                .then(|| self.apply_arithmetic(name, arguments))
                .flatten(),
        };
        result.ok_or_else(|| self.describe_mismatch(head, arguments))
    }
}
