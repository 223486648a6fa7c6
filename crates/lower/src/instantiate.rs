//! Instances of function and predicate variables, with candidate lambdas substituted and β-reduced.

use crate::candidates::Candidate;
use crate::derivation::{Derivation, Fact};
use crate::encode::abstract_free_variables;
use plica_logic::Role;
use plica_logic::higher::{Axiom, Context, Rule};
use plica_logic::typed::{Builtin, Expr, Op, Sort};
use rustc_hash::FxHashSet;

/// A larger formula is not instantiated, since each instance copies it.
const MAX_FORMULA_SIZE: u32 = 2000;

/// Appends the path and the sort of each function variable of a positive universal quantifier.
fn collect_sites(
    context: &Context,
    (formula, is_positive): (Expr, bool),
    path: &mut Vec<usize>,
    sites: &mut Vec<(Vec<usize>, Sort)>,
) {
    let (bank, op) = (&context.bank, context.bank.op(formula));
    for (position, &sort) in bank.bound_sorts(formula).iter().enumerate() {
        if is_positive && context.signature.is_function_sort(sort) {
            sites.push(([path, &[position][..]].concat(), sort));
        }
    }
    if matches!(op, Op::Not | Op::And | Op::Or | Op::Forall(_)) {
        for (index, &operand) in bank.arguments(formula).iter().enumerate() {
            path.push(index);
            collect_sites(context, (operand, is_positive != (op == Op::Not)), path, sites);
            path.pop();
        }
    }
}

impl Derivation {
    /// Adds up to `max_count` instances: the goal's before the axioms', and the earlier candidates first.
    pub fn add_instances(&mut self, candidates: &[Candidate], max_count: u32) {
        let mut choices = Vec::new();
        for &fact in self.facts.iter().rev() {
            let (formula, mut sites) = (self.get_formula(fact), Vec::new());
            if self.context.bank.size(formula) <= MAX_FORMULA_SIZE {
                collect_sites(&self.context, (formula, true), &mut Vec::new(), &mut sites);
            }
            let weight = if fact.role == Role::Axiom { 3 } else { 1 };
            for (path, sort) in sites {
                let matching = candidates.iter().filter(|candidate| candidate.sort == sort);
                let ranked = (1..=max_count).zip(matching);
                choices.extend(ranked.map(|(rank, c)| (rank * weight, fact, path.clone(), c.term)));
            }
        }
        choices.sort_by_key(|&(cost, ..)| cost);
        let mut seen = FxHashSet::from_iter(self.facts.iter().map(|&fact| self.get_formula(fact)));
        let mut instances = Vec::new();
        for (_, fact, path, term) in choices.into_iter().take(max_count as usize) {
            let lemma = self.derive(Rule::Instantiation { path, term }, vec![fact.lemma]);
            instances
                .extend(seen.insert(self.lemmas[lemma].formula).then_some(Fact { lemma, ..fact }));
        }
        // The goal stays last.
        let index =
            self.facts.iter().rposition(|fact| fact.role == Role::Axiom).map_or(0, |i| i + 1);
        self.facts.splice(index..index, instances);
    }

    /// Adds the axiom of choice for each lambda that the choice operator is applied to. In the general
    /// axiom the predicate is a variable, which E-matching cannot find from the lambda's body.
    pub fn add_choice_instances(&mut self) {
        let (mut seen, mut terms) = (FxHashSet::default(), FxHashSet::default());
        for fact in self.facts.clone() {
            for expr in self.context.bank.list_subexpressions(self.get_formula(fact), &mut seen) {
                let Context { signature, bank, .. } = &self.context;
                if let (Op::Select, &[operator, predicate]) = (bank.op(expr), bank.arguments(expr))
                    && let Op::Apply(function) = bank.op(operator)
                    && signature.find_builtin(function) == Some(Builtin::Choice)
                    && let types = vec![bank.sort(expr)]
                    && let (term, _) = abstract_free_variables(&mut self.context, predicate)
                    && terms.insert(term)
                {
                    let axiom = self.derive_axiom(Axiom::Builtin(Builtin::Choice), types);
                    let lemma =
                        self.derive(Rule::Instantiation { path: vec![0], term }, vec![axiom]);
                    self.facts.push(Fact { lemma, role: Role::Axiom, origin: None });
                }
            }
        }
    }
}
