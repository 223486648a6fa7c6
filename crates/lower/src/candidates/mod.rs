//! Candidate values for function and predicate variables, which no encoding of the problem's own terms supplies.

mod abstraction;
mod enumeration;
mod primitives;

use crate::Options;
use crate::derivation::Derivation;
use indexmap::IndexSet;
use plica_logic::higher::Context;
use plica_logic::typed::{Expr, Op, Sort};
use rustc_hash::{FxBuildHasher, FxHashSet};

/// Only so many types get candidates, those of the goal's variables first.
const MAX_SORT_COUNT: usize = 8;
/// Types with more parameters get none.
const MAX_PARAMETER_COUNT: usize = 5;

/// A family of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Candidate {
    /// A closed term, from `parameter_count` arbitrary arguments to a value of `sort`.
    pub term: Expr,
    pub parameter_count: usize,
    pub sort: Sort,
}

impl Candidate {
    /// `value`, with each of its free variables as a parameter.
    fn close(context: &mut Context, value: Expr) -> Self {
        let value = context.simplify(value);
        let (term, parameters) = crate::encode::abstract_free_variables(context, value);
        Self { term, parameter_count: parameters.len(), sort: context.bank.sort(value) }
    }
}

/// What candidates are made from.
struct Vocabulary {
    /// The types of the universal function variables.
    sorts: IndexSet<Sort, FxBuildHasher>,
    /// The constants of a function type, the goal's first.
    constants: Vec<Expr>,
    /// The types of all function variables and function constants.
    function_sorts: IndexSet<Sort, FxBuildHasher>,
}

impl Derivation {
    /// The candidates of each type, the three kinds in turns. `goals` are the formulas to abstract from.
    pub fn generate_candidates(&mut self, goals: &[Expr], options: Options) -> Vec<Candidate> {
        let Options { primitive_level, max_abstraction_count, max_enumerated_count, .. } = options;
        if primitive_level + max_abstraction_count + max_enumerated_count == 0 {
            return Vec::new();
        }
        let (vocabulary, mut candidates) = (self.collect_vocabulary(), IndexSet::<_>::default());
        let mut formulas = goals.to_vec();
        formulas.retain(|&goal| self.context.collect_type_variables(goal) == 0);
        formulas.extend(self.facts.iter().rev().map(|&fact| self.get_formula(fact)));
        let context = &mut self.context;
        for &sort in vocabulary.sorts.iter().take(MAX_SORT_COUNT) {
            let lists = [
                abstraction::abstract_subterms(
                    context,
                    &formulas,
                    sort,
                    max_abstraction_count as usize,
                ),
                primitives::list_primitives(context, &vocabulary, sort, primitive_level),
                enumeration::enumerate_lambdas(
                    context,
                    &vocabulary,
                    sort,
                    max_enumerated_count as usize,
                ),
            ];
            for index in 0..lists.iter().map(Vec::len).max().unwrap_or(0) {
                candidates.extend(lists.iter().filter_map(|list| list.get(index).copied()));
            }
        }
        candidates.into_iter().collect()
    }

    fn collect_vocabulary(&self) -> Vocabulary {
        let (Context { signature, bank, .. }, mut seen) = (&self.context, FxHashSet::default());
        let (sorts, constants, function_sorts) = Default::default();
        let mut vocabulary = Vocabulary { sorts, constants, function_sorts };
        let mut pending =
            Vec::from_iter(self.facts.iter().map(|&fact| (self.get_formula(fact), true)));
        while let Some((expr, is_positive)) = pending.pop() {
            if !seen.insert((expr, is_positive)) {
                continue;
            }
            let (op, sort) = (bank.op(expr), bank.sort(expr));
            match op {
                Op::Forall(_) if is_positive => {
                    let has_candidates = |&&sort: &&Sort| {
                        let (parameters, _) = signature.split_function_sort(sort, usize::MAX);
                        (1..=MAX_PARAMETER_COUNT).contains(&parameters.len())
                    };
                    vocabulary.sorts.extend(bank.bound_sorts(expr).iter().filter(has_candidates));
                }
                Op::Apply(_) | Op::Variable(_)
                    if is_positive && signature.is_function_sort(sort) =>
                {
                    vocabulary.constants.extend(bank.is_closed(expr).then_some(expr));
                    vocabulary.function_sorts.insert(sort);
                }
                _ => {}
            }
            for &argument in bank.arguments(expr) {
                pending.push((argument, is_positive != (op == Op::Not)));
                if !matches!(op, Op::Not | Op::And | Op::Or | Op::Forall(_)) {
                    pending.push((argument, !is_positive));
                }
            }
        }
        vocabulary
    }
}
