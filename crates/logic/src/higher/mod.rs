//! The calculus of polymorphic higher-order logic, in which lowering derives its lemmas.
//!
//! Lowering applies [`Context::infer`] to build a lemma, and the checker applies it again to the
//! premises that it reads from the proof's text.

mod axioms;
mod definition;
mod normalize;
mod rules;

use crate::typed::{Expr, ExprBank, ExprMap, Op, Signature, Sort, with_stack_guard};
pub use axioms::Axiom;
pub use definition::{Definition, Definitions};
pub use rules::{Lemma, Rule};
use rustc_hash::FxHashMap;

/// How a first-order problem states lemmas: an interpretation of its signature.
#[derive(Clone, Debug, Default)]
pub struct Encoding {
    /// By the unquoted name of a first-order sort, the monomorphic type that it stands for.
    pub sorts: FxHashMap<String, Sort>,
    /// By the unquoted name of a first-order symbol, the closed curried term that it stands for.
    pub symbols: FxHashMap<String, Expr>,
    /// By first-order statement, the index of the lemma that it states, or `None` if it is valid.
    pub lemma_indices: Vec<Option<usize>>,
}

/// A signature and expressions over it, with caches.
#[derive(Clone, Debug)]
pub struct Context {
    /// The sorts and constants.
    pub signature: Signature,
    /// The expressions.
    pub bank: ExprBank,
    /// For each kind of normal form, by expression.
    normal_forms: [Vec<Option<Expr>>; 2],
    /// By expression, for a prefix of the bank.
    type_variables: Vec<u64>,
}

impl Context {
    /// A context with empty caches.
    pub fn new(signature: Signature, bank: ExprBank) -> Self {
        Self { signature, bank, normal_forms: Default::default(), type_variables: Vec::new() }
    }

    /// `body` as a curried function of the innermost variables, which have `sorts`.
    pub fn lambda(&mut self, sorts: &[Sort], body: Expr) -> Expr {
        self.bank.lambda(&mut self.signature, sorts, body)
    }

    /// `function` applied to each of `arguments` in turn.
    pub fn call(&mut self, function: Expr, arguments: &[Expr]) -> Expr {
        self.bank.call(&self.signature, function, arguments)
    }

    /// `function`, shifted under new variables of `sorts` and applied to them.
    pub fn call_on_variables(&mut self, function: Expr, sorts: &[Sort]) -> Expr {
        self.bank.call_on_variables(&self.signature, function, sorts)
    }

    /// The sorts of all arguments that `expr` can take, and the sort of its value on them.
    pub fn split_sort(&self, expr: Expr) -> (Vec<Sort>, Sort) {
        self.signature.split_function_sort(self.bank.sort(expr), usize::MAX)
    }

    /// The arguments of `expr`, each replaced by what `map` returns for it.
    pub fn map_arguments(
        &mut self,
        expr: Expr,
        mut map: impl FnMut(&mut Self, Expr) -> Expr,
    ) -> Vec<Expr> {
        let mut arguments = self.bank.arguments(expr).to_vec();
        with_stack_guard(|| {
            arguments.iter_mut().for_each(|argument| *argument = map(self, *argument))
        });
        arguments
    }

    /// `expr` with other arguments of the same sorts.
    pub fn rebuild(&mut self, expr: Expr, arguments: &[Expr]) -> Expr {
        if arguments == self.bank.arguments(expr) {
            return expr;
        }
        self.bank.intern(self.bank.op(expr), self.bank.sort(expr), arguments)
    }

    /// The bit set of the type variables in `expr`.
    pub fn collect_type_variables(&mut self, expr: Expr) -> u64 {
        let Self { signature, bank, type_variables, .. } = self;
        for next in (type_variables.len()..=expr.index()).map(Expr::from_index) {
            let sorts = match bank.op(next) {
                Op::Apply(function) => signature.split_instance(function).1,
                _ => bank.bound_sorts(next),
            };
            let in_sorts = sorts.iter().map(|&sort| signature[sort].type_variables);
            let in_arguments = bank.arguments(next).iter().map(|e| type_variables[e.index()]);
            let in_result = signature[bank.sort(next)].type_variables;
            let all = in_sorts.chain(in_arguments).fold(in_result, |all, some| all | some);
            type_variables.push(all);
        }
        type_variables[expr.index()]
    }

    /// One more than the greatest index of a type variable in `expr`, or 0.
    pub fn compute_type_variable_bound(&mut self, expr: Expr) -> usize {
        (u64::BITS - self.collect_type_variables(expr).leading_zeros()) as usize
    }

    /// Replaces each type variable by the entry of `values` with its index.
    pub fn instantiate_types(&mut self, expr: Expr, values: &[Sort]) -> Expr {
        self.substitute_types(expr, values, &mut ExprMap::default())
    }

    fn substitute_types(&mut self, expr: Expr, values: &[Sort], cache: &mut ExprMap) -> Expr {
        if self.collect_type_variables(expr) == 0 {
            return expr;
        } else if let Some(&result) = cache.get(&expr) {
            return result;
        }
        let arguments =
            self.map_arguments(expr, |this, inner| this.substitute_types(inner, values, cache));
        let Self { signature, bank, .. } = self;
        let (op, mut sorts) = match bank.op(expr) {
            Op::Apply(function) => {
                let (generic, type_arguments) = signature.split_instance(function);
                (Op::Apply(generic), type_arguments.to_vec())
            }
            op => (op, bank.bound_sorts(expr).to_vec()),
        };
        sorts.iter_mut().for_each(|sort| *sort = signature.substitute_sort(*sort, values));
        let result = match op {
            Op::Apply(generic) => {
                let instance = signature.intern_function_instance(generic, &sorts);
                bank.apply(signature, instance, &arguments)
            }
            Op::Forall(_) => bank.bind_variables(&sorts, arguments[0]),
            Op::Lambda(_) => bank.lambda(signature, &sorts, arguments[0]),
            Op::Select => bank.select(signature, arguments[0], arguments[1]),
            _ => bank.intern(op, signature.substitute_sort(bank.sort(expr), values), &arguments),
        };
        cache.insert(expr, result);
        result
    }
}
