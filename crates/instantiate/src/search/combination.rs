//! Model-based theory combination (de Moura and Bjørner): the e-graph and arithmetic must agree on
//! the equalities that the candidate model depends on.

use super::Solver;
use super::attach::Flag;
use super::reasons::Conflict;
use crate::arithmetic::is_polynomial_operator;
use plica_arith::DeltaRational;
use plica_logic::Rational;
use plica_logic::typed::{Axiom, Expr, Op};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// How often the values of terms that are equal by chance are moved apart, before splitting on them.
const SEPARATION_ROUND_COUNT: usize = 3;

/// For each class that arithmetic knows, the first class with the same value.
type ValueClasses = FxHashMap<Expr, Expr>;

impl Solver<'_> {
    fn group_by_value(&mut self) -> ValueClasses {
        let (mut classes, mut by_value) =
            (ValueClasses::default(), FxHashMap::<(DeltaRational, _), Expr>::default());
        self.ticks += 2 * self.nodes.relevant_terms.len() as u64;
        for &term in
            self.nodes.relevant_terms.iter().filter(|&&term| self.bank.sort(term).is_numeric())
        {
            let root = self.egraph.root(term);
            if let (Some(known), Entry::Vacant(entry)) =
                (self.egraph.class(root).arithmetic_term, classes.entry(root))
            {
                self.ticks += 20;
                entry.insert(
                    *by_value
                        .entry((self.arithmetic.evaluate(&self.bank, known), self.bank.sort(term)))
                        .or_insert(root),
                );
            }
        }
        classes.retain(|root, first| root != first);
        classes
    }

    /// Pairs of terms in different classes whose equal values would make the model inconsistent.
    fn find_critical_pairs(&mut self) -> Vec<[Expr; 2]> {
        let classes = self.group_by_value();
        let mut pairs = Vec::new();
        if classes.is_empty() {
            return pairs;
        }
        let (bank, egraph) = (&self.bank, &self.egraph);
        let find_value_class =
            |term: Expr| classes.get(&egraph.root(term)).copied().unwrap_or(egraph.root(term));
        let mut applications = FxHashMap::<(Op, Vec<Expr>), Expr>::default();
        for &term in &self.nodes.relevant_terms {
            let (op, arguments) = (bank.op(term), bank.arguments(term));
            self.ticks += 3;
            if !arguments.iter().any(|&argument| bank.sort(argument).is_numeric())
                || is_polynomial_operator(bank, term)
            {
                continue;
            }
            self.ticks += 25;
            match op {
                Op::Equal | Op::Distinct
                    if self.sat.value(self.nodes.node_literal(term))
                        == Some(op == Op::Distinct) =>
                {
                    let mut seen = FxHashMap::default();
                    pairs.extend(
                        arguments
                            .iter()
                            .filter_map(|&a| Some([seen.insert(find_value_class(a), a)?, a])),
                    );
                }
                Op::Equal | Op::Distinct | Op::LessEqual | Op::Ite | Op::Forall(_) => {}
                _ => {
                    let other = *applications
                        .entry((op, arguments.iter().map(|&a| find_value_class(a)).collect()))
                        .or_insert(term);
                    if find_value_class(other) != find_value_class(term)
                        && bank.sort(other) == bank.sort(term)
                    {
                        let all =
                            bank.arguments(other).iter().zip(arguments).map(|(&a, &b)| [a, b]);
                        pairs.extend(all.filter(|&[a, b]| egraph.root(a) != egraph.root(b)));
                    }
                }
            }
        }
        pairs
    }

    /// Tries to move one of two terms to another value. Returns whether the assignment changed.
    fn separate(&mut self, pair: [Expr; 2]) -> bool {
        let [first, second] =
            pair.map(|term| self.egraph.class(term).arithmetic_term.expect("it has a value"));
        if self.arithmetic.evaluate(&self.bank, first)
            != self.arithmetic.evaluate(&self.bank, second)
        {
            return true;
        }
        [second, first].into_iter().any(|term| {
            let (polynomial, distance) =
                (self.arithmetic.normalize(&self.bank, term), self.rng.i64(2..64));
            let mut steps = [distance, -distance, 1, -1].into_iter().map(Rational::from);
            steps.any(|step| {
                polynomial
                    .form
                    .iter()
                    .any(|&(variable, _)| self.arithmetic.simplex.try_shift(variable, &step))
            })
        })
    }

    pub(super) fn combine_theories(&mut self) -> Result<(), Conflict> {
        let mut pairs = self.find_critical_pairs();
        for _ in 0..SEPARATION_ROUND_COUNT {
            if pairs.iter().filter(|&&pair| self.separate(pair)).count() == 0 {
                break;
            }
            pairs = self.find_critical_pairs();
        }
        pairs.into_iter().try_for_each(|pair| self.split_on_equality(pair))
    }

    /// Decides whether two numbers are equal, or if they are known to differ, which is greater.
    fn split_on_equality(&mut self, [left, right]: [Expr; 2]) -> Result<(), Conflict> {
        let generation = self.nodes[left].generation.max(self.nodes[right].generation);
        let (equation, converse) = (self.bank.equal(left, right), self.bank.equal(right, left));
        let equation = if self.has_flag(converse, Flag::Attached) { converse } else { equation };
        self.split_on(equation, true, generation);
        if self.sat.value(self.nodes.node_literal(equation)) == Some(false) {
            self.instantiate_axiom(
                Axiom::Trichotomy(self.bank.sort(left)),
                &self.bank.operands::<2>(equation),
                generation,
            )?;
        }
        Ok(())
    }

    /// Whether a class is an argument of a relevant application that `test` accepts, with the position.
    pub(super) fn is_argument_of(&self, root: Expr, test: impl Fn(Expr, u32) -> bool) -> bool {
        self.egraph.parent_uses(root).any(|entry| {
            self.has_flag(entry.parent, Flag::Relevant) && test(entry.parent, entry.position)
        })
    }

    /// E-matching sees only the equalities of the e-graph, so it may need some that congruence does not.
    pub(super) fn split_on_equal_arguments(&mut self) -> Result<(), Conflict> {
        if !self.quantifiers.has_selected(true) {
            return Ok(());
        }
        let mut pairs: Vec<[Expr; 2]> =
            self.group_by_value().into_iter().map(|(root, first)| [first, root]).collect();
        let is_function =
            |parent, _| matches!(self.bank.op(parent), Op::Apply(_) | Op::Select | Op::Store);
        pairs.retain(|&[_, root]| self.is_argument_of(root, is_function));
        pairs.sort_unstable();
        pairs.retain(|&pair| !self.separate(pair));
        pairs.into_iter().try_for_each(|pair| self.split_on_equality(pair))
    }
}
