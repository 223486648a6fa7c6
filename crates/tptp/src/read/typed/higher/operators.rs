//! Connectives and defined words as terms. They are overloaded, so their arguments are read with
//! them, and one that lacks some becomes a lambda.

use crate::ReadErrorKind;
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::{Dialect, Result};
use crate::read::problem::unquote;
use crate::read::typed::TypedParser;
use crate::read::typed::arithmetic::find_arithmetic_arity;
use crate::read::typed::expressions::{Position, build_connective, is_connective};
use plica_logic::typed::{Builtin, Expr, Sort};

fn is_boolean_operator(kind: TokenKind) -> bool {
    is_connective(kind) || kind == TokenKind::Not
}

fn find_arity(operator: Token) -> Option<usize> {
    match operator.text {
        "$true" | "$false" => Some(0),
        "~" | "!!" | "??" | "@@+" | "@@-" => Some(1),
        "$ite" => Some(3),
        "$distinct" => Some(usize::MAX),
        name if operator.kind == TokenKind::DollarWord => find_arithmetic_arity(name),
        _ => Some(2),
    }
}

impl TypedParser<'_, '_> {
    /// Whether a connective is next, alone in brackets.
    #[inline]
    pub(in crate::read::typed) fn is_connective_term(&self, position: &Position) -> bool {
        let kind = self.parser.token.kind;
        self.parser.dialect == Dialect::Thf
            && position.bracket_count > 0
            && (is_boolean_operator(kind) || matches!(kind, TokenKind::Equal | TokenKind::Unequal))
            && self.parser.peek_tokens().nth(1).is_some_and(|t| t.kind == TokenKind::CloseParen)
    }

    pub(in crate::read::typed) fn parse_operator(
        &mut self,
        position: &mut Position,
    ) -> Result<Expr> {
        let operator = self.parser.advance();
        let arity =
            find_arity(operator).ok_or_else(|| self.parser.interpreted_symbol_error(operator))?;
        let (start, mut operand_sort) = (self.arguments.len(), None);
        if operator.kind == TokenKind::DollarWord && self.parser.accept(TokenKind::OpenParen) {
            self.parse_arguments(operator)?;
        }
        let mut arguments = self.arguments.split_off(start);
        // TH1 gives these a type argument, and TH0 does not.
        let mut may_take_type = operator.kind == TokenKind::HigherOrderPunctuation;
        while arguments.len() < arity && self.accept_application(position) {
            if std::mem::take(&mut may_take_type) && self.is_type_next() {
                let (sort, signature) = (self.parse_type_argument()?, self.problem.signature_mut());
                let predicate = signature.intern_arrow_sort(sort, Sort::BOOL);
                operand_sort = Some(if arity == 1 { predicate } else { sort });
            } else {
                let (start, argument) = (self.parser.token, self.parse_argument(operand_sort)?);
                operand_sort.map_or(Ok(()), |sort| self.check_sort(argument, sort, start))?;
                arguments.push(argument);
            }
        }
        if arguments.len() >= arity || arity == usize::MAX || self.parser.dialect != Dialect::Thf {
            return self.apply_operator(operator, &arguments);
        }
        let operand_sort = operand_sort
            .or_else(|| self.infer_operand_sort(operator, &arguments, position.expected_sort))
            .ok_or_else(|| {
                let message = format!("the sort of `{}` is ambiguous: apply it", operator.text);
                self.parser.error_at(ReadErrorKind::Type, operator, message)
            })?;
        let get_sort =
            |index| if (operator.text, index) == ("$ite", 0) { Sort::BOOL } else { operand_sort };
        let (sorts, bank) =
            (Vec::from_iter((arguments.len()..arity).map(get_sort)), &mut self.problem.bank);
        arguments
            .iter_mut()
            .for_each(|argument| *argument = bank.shift(*argument, sorts.len() as u32));
        arguments.extend(bank.variables(&sorts));
        let body = self.apply_operator(operator, &arguments)?;
        Ok(self.build_lambda(&sorts, body))
    }

    fn is_type_next(&self) -> bool {
        let is_opening = |kind| matches!(kind, TokenKind::OpenParen | TokenKind::OpenBracket);
        self.parser.peek_tokens().find(|token| !is_opening(token.kind)).is_some_and(|name| {
            let is_term = self.variables.contains_key(name.text)
                || self.scope.local_symbols.contains_key(name.text)
                || self.problem.signature.find_function(&unquote(name.text)).is_some();
            !is_term && (name.kind == TokenKind::Variable || self.find_sort(name).is_some())
        })
    }

    /// `expected_sort` is that of `operator` applied to `arguments`.
    fn infer_operand_sort(
        &self,
        operator: Token,
        arguments: &[Expr],
        expected_sort: Option<Sort>,
    ) -> Option<Sort> {
        let index = usize::from(operator.text == "$ite");
        if is_boolean_operator(operator.kind) {
            return Some(Sort::BOOL);
        } else if let Some(&operand) = arguments.get(index) {
            return Some(self.problem.bank.sort(operand));
        }
        let (parameters, _) = self.problem.signature.split_function_sort(expected_sort?, 2);
        parameters.get(index - arguments.len()).copied()
    }

    fn apply_operator(&mut self, operator: Token, arguments: &[Expr]) -> Result<Expr> {
        if operator.kind == TokenKind::DollarWord {
            return self.apply_defined(operator, arguments, None);
        }
        let (signature, bank) = self.problem.parts_mut();
        let sort = bank.sort(arguments[0]);
        let is_well_sorted = arguments.iter().all(|&argument| bank.sort(argument) == sort)
            && (sort == Sort::BOOL || !is_boolean_operator(operator.kind));
        match (operator.text, arguments, signature.array_parameters(sort)) {
            _ if !is_well_sorted => Err(self.describe_mismatch(operator, arguments)),
            ("~", &[formula], _) => Ok(bank.not(formula)),
            (_, [_, _], _) => Ok(build_connective(bank, operator.kind, arguments)),
            ("!!" | "??", &[predicate], Some([domain, Sort::BOOL])) => {
                let body = bank.call_on_variables(signature, predicate, &[domain]);
                Ok(self.quantify(operator.text == "!!", &[("", domain)], body))
            }
            (name, _, Some([domain, Sort::BOOL]))
                if let Some(builtin) = Builtin::parse_name(name) =>
            {
                Ok(self.call_builtin(builtin, &[domain], arguments))
            }
            _ => Err(self.describe_mismatch(operator, arguments)),
        }
    }
}
