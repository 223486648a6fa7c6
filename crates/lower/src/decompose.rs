//! Splitting the negated goal into its conjuncts, with constants for its existential variables.
//!
//! Premise selection can then drop a hypothesis, and candidate lambdas can mention the constants.

use crate::derivation::{Derivation, Fact};
use plica_logic::Role;
use plica_logic::higher::Rule;
use plica_logic::typed::Op;

/// With more parts, the universal ones are taken for a theory that the conjecture assumes.
const MAX_GOAL_PART_COUNT: usize = 10;

impl Derivation {
    pub fn decompose_goals(&mut self) {
        for fact in std::mem::take(&mut self.facts) {
            let is_polymorphic = self.context.collect_type_variables(self.get_formula(fact)) != 0;
            if fact.role == Role::Axiom || is_polymorphic {
                self.facts.push(fact);
                continue;
            }
            let parts = self.decompose(fact.lemma);
            for (index, &lemma) in parts.iter().enumerate() {
                let is_theory = parts.len() > MAX_GOAL_PART_COUNT
                    && index + 1 < parts.len()
                    && matches!(self.context.bank.op(self.lemmas[lemma].formula), Op::Forall(_));
                let role = if is_theory { Role::Axiom } else { fact.role };
                self.facts.push(Fact { lemma, role, ..fact });
            }
        }
    }

    fn decompose(&mut self, lemma: usize) -> Vec<usize> {
        let (mut pending, mut parts) = (vec![lemma], Vec::new());
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(lemma) = pending.pop() {
            let (formula, bank) = (self.lemmas[lemma].formula, &self.context.bank);
            let (atom, is_positive) = bank.strip_negation(formula);
            match (bank.op(atom), is_positive) {
                _ if !seen.insert(formula) => {}
                (Op::And, true) | (Op::Or, false) => {
                    let indices = (0..bank.arguments(atom).len()).rev();
                    pending.extend(
                        indices.map(|index| self.derive(Rule::Conjunct(index), vec![lemma])),
                    );
                }
                (Op::Forall(_), false) => {
                    let sorts = bank.bound_sorts(atom).to_vec();
                    let constants = sorts.into_iter().map(|sort| self.create_skolem_constant(sort));
                    let rule = Rule::Skolemization(constants.collect());
                    pending.push(self.derive(rule, vec![lemma]));
                }
                _ => parts.push(lemma),
            }
        }
        parts
    }
}
