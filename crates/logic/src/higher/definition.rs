//! Equations that give the value of a constant, and unfolding them.

use super::Context;
use crate::typed::{Expr, ExprMap, Function, FunctionKind, Op, Sort, SortKind};
use rustc_hash::FxHashMap;

/// The value of a constant, or of every instance of a polymorphic one.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The defined constant.
    pub constant: Function,
    /// A closed term.
    pub value: Expr,
    /// For each type argument of the constant, the index of the type variable that it is in `value`.
    type_parameters: Vec<usize>,
}

/// Definitions by their constant.
pub type Definitions = FxHashMap<Function, Definition>;

impl Context {
    /// The definition that `formula` states, as `c x1 ... xn = t` in either direction for all
    /// distinct variables `xi`, or as a literal.
    pub fn extract_definition(&mut self, formula: Expr) -> Option<Definition> {
        let is_universal = matches!(self.bank.op(formula), Op::Forall(_));
        let body = if is_universal { self.bank.arguments(formula)[0] } else { formula };
        if self.bank.op(body) == Op::Equal {
            let [left, right] = self.bank.operands(body);
            return self.solve_equation(left, right).or_else(|| self.solve_equation(right, left));
        }
        let (atom, is_positive) = self.bank.strip_negation(body);
        self.solve_equation(atom, Expr::from(is_positive))
    }

    fn solve_equation(&mut self, left: Expr, right: Expr) -> Option<Definition> {
        let (head, arguments) = self.bank.split_call(left);
        let Op::Apply(function) = self.bank.op(head) else { return None };
        let (constant, type_arguments) = self.signature.split_instance(function);
        let is_uninterpreted = matches!(
            self.signature[constant].kind,
            FunctionKind::Uninterpreted | FunctionKind::Generic { builtin: None, .. }
        );
        (is_uninterpreted && self.bank.arguments(head).is_empty()).then_some(())?;
        let (mut type_parameters, mut type_variables) = (Vec::new(), 0_u64);
        for &sort in type_arguments {
            let SortKind::Variable(index) = self.signature[sort].kind else { return None };
            type_parameters.push(index);
            type_variables |= 1 << index;
        }
        // By de Bruijn index in the equation, the index under the lambdas.
        let mut new_indices = FxHashMap::default();
        for (new_index, &argument) in arguments.iter().rev().enumerate() {
            let Op::Variable(index) = self.bank.op(argument) else { return None };
            new_indices.insert(index, new_index);
        }
        let mut is_solvable = new_indices.len() == arguments.len()
            && type_variables.count_ones() as usize == type_parameters.len()
            && self.collect_type_variables(right) & !type_variables == 0;
        is_solvable.then_some(())?;
        let check_variable = |index, _| is_solvable &= new_indices.contains_key(&index);
        self.bank.for_each_free_variable(right, check_variable);
        is_solvable.then_some(())?;
        let body = (self.bank)
            .replace_variables(right, |bank, index, sort| bank.variable(new_indices[&index], sort));
        let sorts = Vec::from_iter(arguments.iter().map(|&argument| self.bank.sort(argument)));
        Some(Definition { constant, value: self.lambda(&sorts, body), type_parameters })
    }

    /// Replaces each defined constant by its value, once. `cache` belongs to `definitions`.
    pub(super) fn unfold(
        &mut self,
        expr: Expr,
        definitions: &Definitions,
        cache: &mut ExprMap,
    ) -> Expr {
        if let Some(&result) = cache.get(&expr) {
            return result;
        }
        let result = if let Op::Apply(function) = self.bank.op(expr)
            && let (constant, type_arguments) = self.signature.split_instance(function)
            && let Some(Definition { value, type_parameters, .. }) = definitions.get(&constant)
        {
            let mut types =
                vec![Sort::INDIVIDUAL; type_parameters.iter().max().map_or(0, |i| i + 1)];
            type_parameters.iter().zip(type_arguments).for_each(|(&i, &sort)| types[i] = sort);
            self.instantiate_types(*value, &types)
        } else {
            let arguments =
                self.map_arguments(expr, |this, inner| this.unfold(inner, definitions, cache));
            self.rebuild(expr, &arguments)
        };
        cache.insert(expr, result);
        result
    }
}
