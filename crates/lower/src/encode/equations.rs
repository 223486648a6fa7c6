//! Equations between functions, expanded by extensionality according to their polarity.

use crate::FunctionEquations;
use plica_logic::higher::Context;
use plica_logic::typed::{Expr, Op};
use rustc_hash::FxHashMap;

/// Whether a subformula is asserted or denied, or `None` if it is both.
pub type Polarity = Option<bool>;

pub struct EquationExpander {
    treatment: FunctionEquations,
    cache: FxHashMap<(Expr, Polarity), Expr>,
}

impl EquationExpander {
    pub fn new(treatment: FunctionEquations) -> Self {
        Self { treatment, cache: FxHashMap::default() }
    }

    /// An equivalent formula with the same canonical form. It leaves the arguments of atoms as they are.
    pub fn expand(&mut self, context: &mut Context, formula: Expr, polarity: Polarity) -> Expr {
        let op = context.bank.op(formula);
        if !matches!(op, Op::Not | Op::And | Op::Or | Op::Forall(_) | Op::Equal | Op::Ite) {
            return formula;
        } else if let Some(&known) = self.cache.get(&(formula, polarity)) {
            return known;
        }
        let operand_sort = context.bank.sort(context.bank.arguments(formula)[0]);
        let result = if context.signature.is_function_sort(operand_sort) {
            self.expand_equation(context, formula, polarity)
        } else {
            let inner_polarity = match op {
                Op::Not => polarity.map(|is_positive| !is_positive),
                Op::Equal | Op::Ite => None,
                _ => polarity,
            };
            let operands = context.map_arguments(formula, |context, inner| {
                self.expand(context, inner, inner_polarity)
            });
            context.rebuild(formula, &operands)
        };
        self.cache.insert((formula, polarity), result);
        result
    }

    fn expand_equation(
        &mut self,
        context: &mut Context,
        equation: Expr,
        polarity: Polarity,
    ) -> Expr {
        if self.treatment == FunctionEquations::Keep && polarity != Some(false) {
            return equation;
        }
        let expansion = context.expand_equation(equation);
        let expansion = context.simplify(expansion);
        let expansion = self.expand(context, expansion, polarity);
        match polarity.filter(|_| self.treatment != FunctionEquations::Expand) {
            Some(true) => context.bank.and(&[equation, expansion]),
            Some(false) => context.bank.or(&[equation, expansion]),
            None => expansion,
        }
    }
}
