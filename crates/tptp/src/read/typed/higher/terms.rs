//! Constants, applications, binders and tuples.

use crate::ReadErrorKind;
use crate::read::lexer::{Token, TokenKind};
use crate::read::parser::{Dialect, Result};
use crate::read::problem::unquote;
use crate::read::typed::TypedParser;
use crate::read::typed::expressions::Position;
use plica_logic::typed::{Builtin, Expr, Function, FunctionKind, MAX_TYPE_VARIABLES, Sort};

impl TypedParser<'_, '_> {
    pub(in crate::read::typed) fn parse_curried_primary(
        &mut self,
        position: &mut Position,
    ) -> Result<Expr> {
        let (head, is_thf) = (self.parser.token, self.parser.dialect == Dialect::Thf);
        match (head.kind, head.text) {
            (TokenKind::Word | TokenKind::DistinctObject, _) => self.parse_symbol(position),
            (TokenKind::OpenBracket, _) => {
                let components = self.parse_tuple(Self::parse_expression)?;
                let sorts = Vec::from_iter(components.iter().map(|&e| self.problem.bank.sort(e)));
                Ok(self.call_builtin(Builtin::Tuple(sorts.len()), &sorts, &components))
            }
            (_, "$let") => self.parse_nested(Self::parse_let),
            (_, "^" | "@+" | "@-") if is_thf => self.parse_binder(),
            (_, "!!" | "??" | "@@+" | "@@-" | "@=") if is_thf => self.parse_operator(position),
            (TokenKind::DollarWord, name) if Builtin::parse_name(name).is_some() => {
                self.parse_symbol(position)
            }
            (TokenKind::DollarWord, _) => self.parse_operator(position),
            _ => Err(self.parser.unexpected_token_error("a formula or term")),
        }
    }

    /// Reads any `@ argument`s after `function`.
    #[inline]
    pub(in crate::read::typed) fn continue_application(
        &mut self,
        mut function: Expr,
    ) -> Result<Expr> {
        while self.parser.dialect == Dialect::Thf && self.parser.accept(TokenKind::Apply) {
            let parameters =
                self.problem.signature.array_parameters(self.problem.bank.sort(function));
            let start = self.parser.token;
            let argument = self.parse_argument(parameters.map(|[parameter, _]| parameter))?;
            function = self.apply_checked(function, argument, start)?;
        }
        Ok(function)
    }

    /// Reads the term after an `@`.
    pub(super) fn parse_argument(&mut self, expected_sort: Option<Sort>) -> Result<Expr> {
        let mut position = Position { is_argument: true, expected_sort, ..Position::default() };
        self.parse_nested(|typed| typed.parse_unit_at(&mut position))
    }

    fn apply_checked(&mut self, function: Expr, argument: Expr, start: Token) -> Result<Expr> {
        let sort = self.problem.bank.sort(function);
        let Some([parameter, _]) = self.problem.signature.array_parameters(sort) else {
            let message =
                format!("this is an argument to a term of sort {}", self.format_sort(sort));
            return Err(self.parser.error_at(ReadErrorKind::Type, start, message));
        };
        self.check_sort(argument, parameter, start)?;
        Ok(self.problem.bank.select(&self.problem.signature, function, argument))
    }

    /// Reads a symbol with its type arguments, and any term arguments in brackets.
    fn parse_symbol(&mut self, position: &mut Position) -> Result<Expr> {
        let head = self.parser.advance();
        let local = self.scope.local_symbols.get(head.text).copied();
        let known = match head.kind {
            _ if local.is_some() => None,
            TokenKind::Word => self.problem.signature.find_function(&unquote(head.text)),
            _ => Builtin::parse_name(head.text)
                .map(|builtin| self.problem.signature_mut().intern_builtin(builtin)),
        };
        let type_arity = match known.map(|function| &self.problem.signature[function].kind) {
            Some(&FunctionKind::Generic { arity, .. }) => arity,
            _ => 0,
        };
        let (has_brackets, start) =
            (self.parser.accept(TokenKind::OpenParen), self.arguments.len());
        let types = self.parse_type_arguments(head, type_arity, has_brackets, position)?;
        if has_brackets && (type_arity == 0 || self.parser.accept(TokenKind::Comma)) {
            self.parse_arguments(head)?;
        } else if has_brackets {
            self.parser.expect(TokenKind::CloseParen, "`,` or `)`")?;
        }
        let arguments = self.arguments.split_off(start);
        let constant = match (local, known) {
            (Some((value, level)), _) => {
                self.problem.bank.shift(value, (self.variable_count - level) as u32)
            }
            (_, Some(generic)) if type_arity > 0 => self.build_constant(generic, &types),
            _ => {
                let function =
                    self.resolve_function(head, arguments.len(), position.default_sort)?;
                self.build_constant(function, &[])
            }
        };
        let sort = self.problem.bank.sort(constant);
        let (parameters, result) =
            self.problem.signature.split_function_sort(sort, arguments.len());
        let is_partial = self.problem.signature.is_function_sort(result);
        if !arguments.iter().map(|&argument| self.problem.bank.sort(argument)).eq(parameters)
            || (is_partial && self.parser.dialect != Dialect::Thf)
        {
            return Err(self.describe_mismatch(head, &arguments));
        }
        Ok(self.problem.bank.call(&self.problem.signature, constant, &arguments))
    }

    /// An arithmetic operator that is partly unspecified has parameters, and becomes a lambda.
    fn build_constant(&mut self, function: Function, type_arguments: &[Sort]) -> Expr {
        let (signature, bank) = self.problem.parts_mut();
        let instance = signature.intern_function_instance(function, type_arguments);
        let sorts = signature[instance].parameters.clone();
        let variables = bank.variables(&sorts);
        let body = bank.apply(signature, instance, &variables);
        bank.lambda(signature, &sorts, body)
    }

    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        type_arguments: &[Sort],
        arguments: &[Expr],
    ) -> Expr {
        let (signature, bank) = self.problem.parts_mut();
        bank.call_builtin(signature, builtin, type_arguments, arguments)
    }

    pub(super) fn build_lambda(&mut self, sorts: &[Sort], body: Expr) -> Expr {
        let (signature, bank) = self.problem.parts_mut();
        bank.lambda(signature, sorts, body)
    }

    /// Reads a lambda, a choice or a description.
    fn parse_binder(&mut self) -> Result<Expr> {
        let (binder, type_variable_count) = (self.parser.token, self.scope.type_variables.len());
        let variables = self.parse_variable_list()?;
        if self.scope.type_variables.len() > type_variable_count {
            return Err(self.parser.unsupported_feature_error(binder, "abstraction over types"));
        }
        let (start, sorts) = (self.parser.token, Vec::from_iter(variables.iter().map(|e| e.1)));
        let body =
            self.parse_with_variables(&variables, |typed| typed.parse_nested(Self::parse_unit))?;
        let function = self.build_lambda(&sorts, body);
        if binder.text == "^" {
            return Ok(function);
        } else if sorts.len() > 1 {
            let message = format!("`{}` binds exactly one variable", binder.text);
            return Err(self.parser.error_at(ReadErrorKind::Type, binder, message));
        }
        self.check_sort(body, Sort::BOOL, start)?;
        let builtin = if binder.text == "@+" { Builtin::Choice } else { Builtin::Description };
        Ok(self.call_builtin(builtin, &sorts, &[function]))
    }

    /// Reads `[item, ...]`.
    pub(super) fn parse_tuple<T>(
        &mut self,
        parse_item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let opening = self.parser.expect(TokenKind::OpenBracket, "`[`")?;
        let items =
            self.parse_nested(|typed| typed.parse_separated(TokenKind::Comma, parse_item))?;
        if items.len() > MAX_TYPE_VARIABLES {
            let message = format!("a tuple has at most {MAX_TYPE_VARIABLES} components");
            return Err(self.parser.error_at(ReadErrorKind::Input, opening, message));
        }
        self.parser.expect(TokenKind::CloseBracket, "`,` or `]`").map(|_| items)
    }
}
