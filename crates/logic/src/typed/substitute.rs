//! Rebuilding expressions: substitution, shifting of de Bruijn indices, and copying between banks.

use super::{Binder, Expr, ExprBank, Op, Sort, with_stack_guard};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// Smaller expressions are rebuilt faster than they are looked up.
const MIN_CACHED_SIZE: u32 = 12;

/// A map from the expressions of one bank to their copies in another.
pub type ExprMap = FxHashMap<Expr, Expr>;

/// How [`ExprBank::import`] copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Unchanged.
    Exact,
    /// As a proof states it: without triggers and weights, and with sums of two terms each.
    Proof,
}

/// Results by expression and by the number of variables bound above it.
type Cache = FxHashMap<(Expr, u32), Expr>;

impl ExprBank {
    /// Replaces the innermost free variables by `values`, given in order of declaration.
    pub fn substitute(&mut self, expr: Expr, values: &[Expr]) -> Expr {
        let count = values.len() as u32;
        self.map_variables(expr, 0, &mut Cache::default(), &|bank, variable, index, depth| {
            match count.checked_sub(index + 1) {
                Some(position) => bank.shift(values[position as usize], depth),
                None => bank.variable((index - count + depth) as usize, bank.sort(variable)),
            }
        })
    }

    /// The same expression, as it is written under `amount` further variables.
    #[inline]
    pub fn shift(&mut self, expr: Expr, amount: u32) -> Expr {
        if amount == 0 || self.is_closed(expr) {
            return expr;
        }
        self.map_variables(expr, 0, &mut Cache::default(), &|bank, variable, index, depth| {
            bank.variable((index + depth + amount) as usize, bank.sort(variable))
        })
    }

    /// Replaces each free variable by what `replace` returns for its de Bruijn index and sort.
    pub fn replace_variables(
        &mut self,
        expr: Expr,
        replace: impl Fn(&mut Self, u32, Sort) -> Expr,
    ) -> Expr {
        self.map_variables(expr, 0, &mut Cache::default(), &|bank, variable, index, depth| {
            let value = replace(bank, index, bank.sort(variable));
            bank.shift(value, depth)
        })
    }

    /// Calls `visit` with the de Bruijn index and the sort of each free variable, at least once.
    pub fn for_each_free_variable(&self, expr: Expr, mut visit: impl FnMut(u32, Sort)) {
        let (mut pending, mut seen) = (vec![(expr, 0)], FxHashSet::default());
        while let Some((expr, depth)) = pending.pop() {
            if self.free_variable_bound(expr) <= depth
                || (self.size(expr) >= MIN_CACHED_SIZE && !seen.insert((expr, depth)))
            {
                continue;
            } else if let Op::Variable(index) = self.op(expr) {
                visit(index - depth, self.sort(expr));
            }
            let inner_depth = depth + self.bound_sorts(expr).len() as u32;
            pending.extend(self.arguments(expr).iter().map(|&argument| (argument, inner_depth)));
        }
    }

    /// The sorts of the free variables, by de Bruijn index.
    pub fn collect_free_variables(&self, expr: Expr) -> BTreeMap<u32, Sort> {
        let mut variables = BTreeMap::new();
        self.for_each_free_variable(expr, |index, sort| _ = variables.insert(index, sort));
        variables
    }

    /// The distinct subexpressions of `expr` that are not in `seen`, in preorder. Adds them to `seen`.
    pub fn list_subexpressions(&self, expr: Expr, seen: &mut FxHashSet<Expr>) -> Vec<Expr> {
        let (mut pending, mut found) = (vec![expr], Vec::new());
        while let Some(expr) = pending.pop() {
            if seen.insert(expr) {
                found.push(expr);
                pending.extend(self.arguments(expr).iter().rev());
            }
        }
        found
    }

    /// `replace` gets each free variable, its index at the root, and the number of variables bound between.
    fn map_variables(
        &mut self,
        expr: Expr,
        depth: u32,
        cache: &mut Cache,
        replace: &impl Fn(&mut Self, Expr, u32, u32) -> Expr,
    ) -> Expr {
        if self.free_variable_bound(expr) <= depth {
            return expr;
        }
        if self.is_reducing {
            self.reduction_work += 1;
            if self.is_reduction_limit_reached() {
                // Each reduction in progress discards its result.
                return expr;
            }
        }
        if let Op::Variable(index) = self.op(expr) {
            return replace(self, expr, index - depth, depth);
        }
        let is_cached = self.size(expr) >= MIN_CACHED_SIZE;
        if is_cached && let Some(&result) = cache.get(&(expr, depth)) {
            return result;
        }
        let (start, inner_depth) =
            (self.scratch.len(), depth + self.bound_sorts(expr).len() as u32);
        with_stack_guard(|| {
            for position in 0..self.arguments(expr).len() {
                let argument = self.arguments(expr)[position];
                let argument = self.map_variables(argument, inner_depth, cache, replace);
                self.scratch.push(argument);
            }
        });
        let result = self.intern_scratch(self.op(expr), self.sort(expr), start);
        if is_cached {
            cache.insert((expr, depth), result);
        }
        result
    }

    /// Interns an expression whose arguments are `scratch[start..]`, and removes those.
    #[inline]
    fn intern_scratch(&mut self, op: Op, sort: Sort, start: usize) -> Expr {
        let mut scratch = std::mem::take(&mut self.scratch);
        let expr = self.intern(op, sort, &scratch[start..]);
        scratch.truncate(start);
        self.scratch = scratch;
        expr
    }

    fn add_balanced(&mut self, terms: &[Expr]) -> Expr {
        if let [only] = *terms {
            return only;
        }
        let (left, right) = terms.split_at(terms.len().div_ceil(2));
        let halves = [self.add_balanced(left), self.add_balanced(right)];
        self.add(&halves)
    }

    /// Copies an expression from the bank `source`.
    pub fn import(
        &mut self,
        source: &ExprBank,
        expr: Expr,
        form: Form,
        copies: &mut ExprMap,
    ) -> Expr {
        if let Some(value) = source.as_number(expr) {
            return self.number(value.clone(), source.sort(expr));
        }
        let is_cached = source.size(expr) >= MIN_CACHED_SIZE;
        if is_cached && let Some(&copy) = copies.get(&expr) {
            return copy;
        }
        let start = self.scratch.len();
        with_stack_guard(|| {
            for &argument in source.arguments(expr) {
                if form == Form::Exact || source.op(argument) != Op::Pattern {
                    let copy = self.import(source, argument, form, copies);
                    self.scratch.push(copy);
                }
            }
        });
        let copy = if let Op::Forall(id) = source.op(expr) {
            let mut binder = source.binder(id).clone();
            binder.weight =
                if form == Form::Exact { binder.weight } else { Binder::DEFAULT_WEIGHT };
            let arguments = self.scratch.split_off(start);
            self.forall(binder, arguments[0], &arguments[1..])
        } else if source.op(expr) == Op::Add && form == Form::Proof {
            let terms = self.scratch.split_off(start);
            self.add_balanced(&terms)
        } else {
            self.intern_scratch(source.op(expr), source.sort(expr), start)
        };
        if is_cached {
            copies.insert(expr, copy);
        }
        copy
    }
}
