//! Unfolding definitions. An unfolded definition leaves the problem, which keeps its models.

use crate::Unfolding;
use crate::derivation::{Derivation, Fact};
use plica_logic::Role;
use plica_logic::higher::{Definition, Rule};
use plica_logic::typed::{Expr, Function, Op, Sort, with_stack_guard};
use rustc_hash::{FxHashMap, FxHashSet};

/// A definition that unfolds to a larger tree stays an axiom.
const MAX_DEFINITION_SIZE: u32 = 3000;
/// A formula that unfolds to a larger tree stays folded.
const MAX_UNFOLDED_SIZE: u32 = 300_000;

#[derive(Clone, Copy)]
enum State {
    /// It is the fact with this index.
    Unvisited(usize),
    /// It is being unfolded, or it stays an axiom.
    Unavailable,
    /// This lemma states it, without any other unfolded constant.
    Unfolded(usize),
}

struct Unfolder<'a> {
    derivation: &'a mut Derivation,
    states: FxHashMap<Function, State>,
    /// The lemmas of the unfolded definitions that a folded formula still needs.
    retained: FxHashSet<usize>,
}

impl Derivation {
    pub fn unfold_definitions(&mut self, unfolding: Unfolding) {
        let (mut states, mut constants) = (FxHashMap::default(), Vec::new());
        for index in (0..self.facts.len()).filter(|_| unfolding != Unfolding::Off) {
            let (fact, formula) = (self.facts[index], self.get_formula(self.facts[index]));
            if fact.role != Role::NegatedConjecture
                && let Some(definition) = self.context.extract_definition(formula)
                && !states.contains_key(&definition.constant)
                && self.is_selected_definition(formula, &definition, unfolding)
            {
                states.insert(definition.constant, State::Unvisited(index));
                constants.push(definition.constant);
            }
        }
        if states.is_empty() {
            return;
        }
        let mut unfolder = Unfolder { derivation: self, states, retained: FxHashSet::default() };
        let definitions = FxHashSet::from_iter(
            constants.into_iter().filter_map(|constant| unfolder.unfold_definition(constant)),
        );
        for index in 0..unfolder.derivation.facts.len() {
            let lemma = unfolder.derivation.facts[index].lemma;
            if !definitions.contains(&lemma) {
                unfolder.derivation.facts[index].lemma = unfolder.unfold_lemma(lemma);
            }
        }
        let retained = unfolder.retained;
        self.facts
            .retain(|Fact { lemma, .. }| !definitions.contains(lemma) || retained.contains(lemma));
    }

    fn is_selected_definition(
        &self,
        formula: Expr,
        definition: &Definition,
        unfolding: Unfolding,
    ) -> bool {
        let (bank, signature) = (&self.context.bank, &self.context.signature);
        let (parameters, result) = self.context.split_sort(definition.value);
        let is_proposition = parameters.is_empty() && result == Sort::BOOL;
        match unfolding {
            Unfolding::Off => false,
            Unfolding::All => true,
            Unfolding::HigherOrder => {
                let is_higher_order =
                    |&sort: &Sort| sort == Sort::BOOL || signature.is_function_sort(sort);
                is_proposition || parameters.iter().any(is_higher_order)
            }
            Unfolding::Explicit if matches!(bank.op(formula), Op::Forall(_)) => {
                result == Sort::BOOL && self.list_constants(definition.value).is_empty()
            }
            Unfolding::Explicit => is_proposition || !parameters.is_empty(),
        }
    }

    /// The constants of `expr`, with a polymorphic one in place of each of its instances.
    fn list_constants(&self, expr: Expr) -> Vec<Function> {
        let (bank, signature) = (&self.context.bank, &self.context.signature);
        let find_constant = |inner| match bank.op(inner) {
            Op::Apply(function) => Some(signature.split_instance(function).0),
            _ => None,
        };
        let subexpressions = bank.list_subexpressions(expr, &mut FxHashSet::default());
        subexpressions.into_iter().filter_map(find_constant).collect()
    }
}

impl Unfolder<'_> {
    /// The lemma that defines `constant` without recursion, if there is one of a moderate size.
    fn unfold_definition(&mut self, constant: Function) -> Option<usize> {
        let index = match *self.states.get(&constant)? {
            State::Unvisited(index) => index,
            State::Unavailable => return None,
            State::Unfolded(lemma) => return Some(lemma),
        };
        self.states.insert(constant, State::Unavailable);
        let lemma = with_stack_guard(|| self.unfold_lemma(self.derivation.facts[index].lemma));
        let derivation = &mut *self.derivation;
        derivation.facts[index].lemma = lemma;
        let definition = derivation.context.extract_definition(derivation.lemmas[lemma].formula)?;
        let constants = derivation.list_constants(definition.value);
        // The value may not mention a definition that is still being unfolded, since it would reappear.
        let is_usable = definition.constant == constant
            && derivation.context.bank.size(definition.value) <= MAX_DEFINITION_SIZE
            && !constants.iter().any(|other| self.states.contains_key(other));
        is_usable.then(|| self.states.insert(constant, State::Unfolded(lemma)))?;
        Some(lemma)
    }

    fn unfold_lemma(&mut self, lemma: usize) -> usize {
        let constants = self.derivation.list_constants(self.derivation.lemmas[lemma].formula);
        let mut definitions = Vec::from_iter(
            constants.into_iter().filter_map(|constant| self.unfold_definition(constant)),
        );
        if definitions.is_empty() {
            return lemma;
        }
        definitions.sort_unstable();
        definitions.dedup();
        let unfolded = self.derivation.derive(Rule::Unfolding, [&[lemma], &*definitions].concat());
        let bank = &self.derivation.context.bank;
        if bank.size(self.derivation.lemmas[unfolded].formula) <= MAX_UNFOLDED_SIZE
            && !bank.is_reduction_limit_reached()
        {
            return unfolded;
        }
        self.retained.extend(definitions);
        lemma
    }
}
