//! Lambda abstraction and curried application. Expressions are kept in βη-normal form.

use super::{Builtin, Expr, ExprBank, Op, Signature, Sort};

/// β-normal forms can be non-elementarily large, so a bank stops reducing after visiting this many nodes.
const MAX_REDUCTION_WORK: u64 = 10_000_000;

impl ExprBank {
    /// `body` as a curried function of the innermost variables, which have `sorts`.
    pub fn lambda(&mut self, signature: &mut Signature, sorts: &[Sort], body: Expr) -> Expr {
        sorts.iter().rev().fold(body, |body, &parameter| {
            let sort = signature.intern_arrow_sort(parameter, self.sort(body));
            self.intern(Op::Lambda(parameter), sort, &[body])
        })
    }

    /// `function` applied to each of `arguments` in turn.
    pub fn call(&mut self, signature: &Signature, function: Expr, arguments: &[Expr]) -> Expr {
        arguments.iter().fold(function, |head, &argument| self.select(signature, head, argument))
    }

    /// `function`, shifted under new variables of `sorts` and applied to them.
    pub fn call_on_variables(
        &mut self,
        signature: &Signature,
        function: Expr,
        sorts: &[Sort],
    ) -> Expr {
        let (function, variables) =
            (self.shift(function, sorts.len() as u32), self.variables(sorts));
        self.call(signature, function, &variables)
    }

    /// `builtin` at `type_arguments`, applied to `arguments`.
    pub fn call_builtin(
        &mut self,
        signature: &mut Signature,
        builtin: Builtin,
        type_arguments: &[Sort],
        arguments: &[Expr],
    ) -> Expr {
        let generic = signature.intern_builtin(builtin);
        let instance = signature.intern_function_instance(generic, type_arguments);
        let constant = self.apply(signature, instance, &[]);
        self.call(signature, constant, arguments)
    }

    /// The head of a curried application, and its arguments.
    pub fn split_call(&self, mut expr: Expr) -> (Expr, Vec<Expr>) {
        let mut arguments = Vec::new();
        while self.op(expr) == Op::Select {
            let [function, argument] = self.operands(expr);
            arguments.push(argument);
            expr = function;
        }
        arguments.reverse();
        (expr, arguments)
    }

    /// Whether β-reduction has reached its limit. Later expressions may then have redexes.
    pub fn is_reduction_limit_reached(&self) -> bool {
        self.reduction_work > MAX_REDUCTION_WORK
    }

    pub(super) fn reduce_beta(&mut self, function: Expr, argument: Expr) -> Option<Expr> {
        let [body] = self.operands(function);
        let was_reducing = std::mem::replace(&mut self.is_reducing, true);
        let result = self.substitute(body, &[argument]);
        self.is_reducing = was_reducing;
        (!self.is_reduction_limit_reached()).then_some(result)
    }

    /// `f`, if `body` is `f x` for the innermost variable `x`, and `x` is not free in `f`.
    pub(super) fn reduce_eta(&mut self, body: Expr) -> Option<Expr> {
        let [function, argument] = self.operands(body);
        let mut is_redex = self.op(argument) == Op::Variable(0);
        if is_redex {
            self.for_each_free_variable(function, |index, _| is_redex &= index != 0);
        }
        is_redex.then(|| self.substitute(function, &[argument]))
    }
}
