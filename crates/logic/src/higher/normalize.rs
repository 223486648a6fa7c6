//! Normal forms beyond βη-reduction. Each is equal to its expression in every model.

use super::Context;
use crate::typed::{Binder, Expr, Op, Sort, with_stack_guard};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq)]
enum NormalForm {
    Simplified,
    Canonical,
}

impl Context {
    /// Evaluates truth constants and `t = t`, flattens junctions and quantifiers, and removes
    /// repeated operands and unused variables.
    pub fn simplify(&mut self, expr: Expr) -> Expr {
        self.normalize(expr, NormalForm::Simplified)
    }

    /// Simplifies, and also expands equations between functions and conditional formulas.
    pub fn canonicalize(&mut self, expr: Expr) -> Expr {
        let simplified = self.simplify(expr);
        self.normalize(simplified, NormalForm::Canonical)
    }

    /// That the sides of `equation` agree on all arguments.
    pub fn expand_equation(&mut self, equation: Expr) -> Expr {
        let sides: [Expr; 2] = self.bank.operands(equation);
        let (sorts, _) = self.split_sort(sides[0]);
        let [left, right] = sides.map(|side| self.call_on_variables(side, &sorts));
        let body = self.bank.equal(left, right);
        self.bank.bind_variables(&sorts, body)
    }

    /// An if-then-else of formulas, as two implications.
    pub fn expand_conditional(&mut self, formula: Expr) -> Expr {
        let [condition, then, otherwise] = self.bank.operands(formula);
        let cases = [self.bank.implies(&[condition], then), self.bank.or(&[condition, otherwise])];
        self.bank.and(&cases)
    }

    fn normalize(&mut self, expr: Expr, form: NormalForm) -> Expr {
        if self.bank.arguments(expr).is_empty() {
            return expr;
        } else if let Some(&Some(known)) = self.normal_forms[form as usize].get(expr.index()) {
            return known;
        }
        let rewritten = with_stack_guard(|| self.rewrite(expr, form));
        let result = match rewritten == expr {
            true => expr,
            false => with_stack_guard(|| self.normalize(rewritten, form)),
        };
        let cache = &mut self.normal_forms[form as usize];
        cache.resize(self.bank.expr_count(), None);
        cache[expr.index()] = Some(result);
        result
    }

    /// Normalizes the arguments, or if they are normal, applies a rule at the root.
    fn rewrite(&mut self, expr: Expr, form: NormalForm) -> Expr {
        let op = self.bank.op(expr);
        if matches!(op, Op::And | Op::Or) {
            return self.flatten_junction(expr, form);
        }
        let arguments = self.map_arguments(expr, |this, argument| this.normalize(argument, form));
        let rebuilt = self.rebuild(expr, &arguments);
        let is_canonical = form == NormalForm::Canonical;
        match (op, &arguments[..]) {
            _ if rebuilt != expr => rebuilt,
            (Op::Equal, &[left, right]) if left == right => Expr::TRUE,
            (Op::Equal, &[side @ (Expr::FALSE | Expr::TRUE), other])
            | (Op::Equal, &[other, side @ (Expr::FALSE | Expr::TRUE)]) => {
                self.bank.signed(other, side == Expr::TRUE)
            }
            (Op::Equal, &[left, _])
                if is_canonical && self.signature.is_function_sort(self.bank.sort(left)) =>
            {
                self.expand_equation(expr)
            }
            (Op::Ite, &[Expr::TRUE, branch, _] | &[Expr::FALSE, _, branch]) => branch,
            (Op::Ite, _) if is_canonical && self.bank.sort(expr) == Sort::BOOL => {
                self.expand_conditional(expr)
            }
            (Op::Forall(_), _) => self.simplify_quantifier(expr),
            _ => expr,
        }
    }

    /// Works from the root down, so that a long chain of junctions takes linear time.
    fn flatten_junction(&mut self, junction: Expr, form: NormalForm) -> Expr {
        let op = self.bank.op(junction);
        let (mut pending, mut operands) = (vec![junction], Vec::new());
        let (mut seen, identity) = (FxHashSet::default(), Expr::from(op == Op::And));
        while let Some(mut next) = pending.pop() {
            if self.bank.op(next) != op {
                next = self.normalize(next, form);
            }
            if next == identity || !seen.insert(next) {
                continue;
            } else if self.bank.op(next) == op {
                pending.extend(self.bank.arguments(next).iter().rev());
            } else if next == Expr::from(op == Op::Or) {
                return next;
            } else {
                operands.push(next);
            }
        }
        if op == Op::And { self.bank.and(&operands) } else { self.bank.or(&operands) }
    }

    fn simplify_quantifier(&mut self, quantifier: Expr) -> Expr {
        let bank = &mut self.bank;
        let (sorts, [body]) = (bank.bound_sorts(quantifier).to_vec(), bank.operands(quantifier));
        let mut is_used = vec![false; sorts.len()];
        bank.for_each_free_variable(body, |index, _| {
            is_used.get_mut(index as usize).into_iter().for_each(|flag| *flag = true)
        });
        if !is_used.contains(&false) {
            let binder = Binder { sorts: sorts.into(), weight: Binder::DEFAULT_WEIGHT };
            return bank.quantify(true, binder, body, &[]);
        }
        let unused_indices = Vec::from_iter((0..).zip(&is_used).filter(|e| !e.1).map(|e| e.0));
        let body = bank.replace_variables(body, |bank, index, sort| {
            let removed_count = unused_indices.partition_point(|&unused: &u32| unused < index);
            bank.variable(index as usize - removed_count, sort)
        });
        let used_sorts = sorts.iter().zip(is_used.iter().rev()).filter(|e| *e.1).map(|e| *e.0);
        bank.bind_variables(&Vec::from_iter(used_sorts), body)
    }
}
