//! Asserting instances: of the user's quantifiers, of the theories' axioms, and with Skolem constants.

use super::Solver;
use super::attach::{Flag, Task};
use super::reasons::{Conflict, Reason, Rule};
use crate::Enumeration;
use crate::quantifiers::{CandidateModel, CandidateView, MatchContext};
use plica_logic::typed::{Axiom, Expr, Sort};
use rustc_hash::FxHashMap;

/// So many instances are made between two rounds of propagation.
const BATCH_SIZE: usize = 32;
/// A threshold that has risen by this much is taken for a matching loop, which never saturates.
const MATCHING_LOOP_COST: u32 = 14;

impl Solver<'_> {
    /// Runs `work` on the quantifiers, with what they may read of the search.
    fn with_match_context<T>(
        &mut self,
        work: impl FnOnce(&mut crate::quantifiers::Quantifiers, &mut MatchContext) -> T,
    ) -> T {
        let nodes = &self.nodes;
        let mut context = MatchContext {
            bank: &mut self.bank,
            egraph: &self.egraph,
            relevant_terms: &nodes.relevant_terms,
            find_generation: &|expr| {
                nodes.has_flag(expr, Flag::Attached).then(|| nodes[expr].generation)
            },
        };
        work(&mut self.quantifiers, &mut context)
    }

    /// Starts E-matching for a true quantifier.
    pub(super) fn activate_quantifier(&mut self, quantifier: Expr, is_axiom: bool) {
        if !self.nodes.set_flag(quantifier, Flag::Justified) {
            return;
        }
        let generation = self.nodes[quantifier].generation;
        for term in self.quantifiers.activate(&mut self.bank, quantifier, generation, is_axiom) {
            self.attach(term, generation);
            self.egraph.set_in_trigger(term);
        }
    }

    /// Starts E-matching for the axioms of arrays or of a datatype.
    #[inline]
    pub(super) fn activate_sort_axioms(&mut self, sort: Sort) {
        if !self.quantifiers.activate_sort(sort) {
            return;
        }
        for axiom in Axiom::list_for_sort(&self.signature, sort) {
            let formula =
                self.quantifiers.instances.intern_axiom(&self.signature, &mut self.bank, axiom);
            if self.bank.arguments(formula).len() > 1 {
                let literal = self.attach_formula(formula, 0);
                self.nodes
                    .tasks
                    .push_back(Task::Imply(literal, Reason::fact(Rule::TheoryAxiom(sort))));
                self.activate_quantifier(formula, true);
            }
        }
    }

    pub(super) fn instantiate_axiom(
        &mut self,
        axiom: Axiom,
        bindings: &[Expr],
        generation: u32,
    ) -> Result<(), Conflict> {
        let formula =
            self.quantifiers.instances.intern_axiom(&self.signature, &mut self.bank, axiom);
        let literal = self.attach_formula(formula, 0);
        self.imply(literal, Reason::fact(Rule::TheoryAxiom(axiom.sort(&self.signature))))?;
        self.instantiate(formula, bindings, generation)
    }

    /// Reads all constant arrays of a sort at one arbitrary index, which shows that different ones differ.
    pub(super) fn read_constant_array(&mut self, array: Expr) -> Result<(), Conflict> {
        let (axiom, instances) =
            (Axiom::ConstantArray(self.bank.sort(array)), &mut self.quantifiers.instances);
        let formula = instances.intern_axiom(&self.signature, &mut self.bank, axiom);
        let index = instances.intern_constants(&mut self.bank, formula, false)[1];
        let bindings = [self.bank.arguments(array)[0], index];
        self.instantiate_axiom(axiom, &bindings, self.nodes[array].generation)
    }

    fn instantiate(
        &mut self,
        quantifier: Expr,
        bindings: &[Expr],
        generation: u32,
    ) -> Result<(), Conflict> {
        let (index, body) = self.quantifiers.instances.intern(&mut self.bank, quantifier, bindings);
        self.statistics.kept += 1;
        let reason =
            Reason::from_premise(Rule::Instantiation(index), self.nodes.node_literal(quantifier));
        self.assert_formula(body, generation, reason)
    }

    /// A false quantifier has a counterexample. Its constants stay the same in every branch.
    pub(super) fn skolemize(&mut self, quantifier: Expr) -> Result<(), Conflict> {
        if !self.nodes.set_flag(quantifier, Flag::Justified) {
            return Ok(());
        }
        let generation = self.nodes[quantifier].generation;
        if let Some(step) = self.choose_induction_step(quantifier) {
            let reason =
                Reason::from_premise(Rule::Induction, !self.nodes.node_literal(quantifier));
            let negated_step = self.bank.not(step);
            return self.assert_formula(negated_step, generation, reason);
        }
        let constants =
            self.quantifiers.instances.intern_constants(&mut self.bank, quantifier, true);
        let (index, body) =
            self.quantifiers.instances.intern(&mut self.bank, quantifier, &constants);
        let (counterexample, premise) = (self.bank.not(body), !self.nodes.node_literal(quantifier));
        self.assert_formula(
            counterexample,
            generation,
            Reason::from_premise(Rule::Skolemization(index), premise),
        )
    }

    /// The step of an induction on the false `quantifier`, if it is the goal and the options ask for one.
    fn choose_induction_step(&mut self, quantifier: Expr) -> Option<Expr> {
        let rank = (self.options.induction_variable as usize).checked_sub(1)?;
        self.goal.take_if(|goal| self.bank.strip_negation(*goal).0 == quantifier)?;
        let sorts = self.bank.bound_sorts(quantifier).to_vec();
        let mut positions: Vec<usize> = (0..sorts.len()).collect();
        positions.sort_by_key(|&position| sorts[position] == Sort::INT);
        let build =
            |position| self.bank.build_induction_step(&self.signature, quantifier, position);
        let steps: Vec<Expr> = positions.into_iter().filter_map(build).take(rank + 1).collect();
        // Past the last variable, the rank wraps around.
        steps.get(rank % steps.len().max(1)).copied()
    }

    /// Matches what has changed, and makes a batch of the cheapest instances. Returns whether there was work.
    pub(super) fn instantiate_eagerly(&mut self) -> Result<bool, Conflict> {
        if !self.quantifiers.has_work(&self.egraph, self.progress.cost_threshold) {
            return Ok(false);
        }
        let (threshold, mut bindings) = (self.progress.cost_threshold, Vec::new());
        self.with_match_context(|quantifiers, context| {
            quantifiers.find_matches(context, threshold)
        });
        // All triggers are matched first, so that the cheapest instances of all go first.
        for _ in 0..if self.quantifiers.has_unmatched_triggers() { 0 } else { BATCH_SIZE } {
            let next = self.with_match_context(|quantifiers, context| {
                quantifiers.pop_candidate(context, threshold, &mut bindings)
            });
            let Some((quantifier, generation)) = next else { break };
            self.instantiate(quantifier, &bindings, generation)?;
        }
        Ok(true)
    }

    /// Lets costlier instances be made. Returns whether there are any.
    pub(super) fn deepen_instantiation(&mut self) -> bool {
        let (threshold, options) = (self.progress.cost_threshold, self.options);
        if options.is_conflict_driven
            && self
                .with_match_context(|quantifiers, context| quantifiers.promote_conflicting(context))
        {
            return true;
        }
        // Enumeration always has a next instance, which must not keep the matches waiting.
        let matched_cost = self.quantifiers.find_lowest_cost();
        if options.promotes_falsified && matched_cost.is_some() {
            let model = self.build_candidate_model();
            if self.with_match_context(|quantifiers, context| {
                quantifiers.promote_falsified(context, &model)
            }) {
                return true;
            }
        }
        self.instantiate_without_matches(threshold >= options.eager_cost + MATCHING_LOOP_COST);
        let Some(cost) = matched_cost.or(self.quantifiers.find_lowest_cost()) else { return false };
        self.progress.cost_threshold = threshold.max(cost);
        true
    }

    fn build_candidate_model(&mut self) -> CandidateModel {
        let (delta, mut numbers) = (self.arithmetic.simplex.choose_delta(), FxHashMap::default());
        self.ticks += 25 * self.nodes.relevant_terms.len() as u64;
        for &term in &self.nodes.relevant_terms {
            if let Some(known) = self.egraph.class(term).arithmetic_term {
                let evaluate = || self.arithmetic.evaluate(&self.bank, known).evaluate(&delta);
                numbers.entry(self.egraph.root(term)).or_insert_with(evaluate);
            }
        }
        self.with_match_context(|_, context| CandidateModel::new(context, numbers))
    }

    /// Queues instances that the candidate model falsifies, or else some with known terms.
    /// `is_saturated` says that E-matching has nothing left. Returns whether there are any.
    pub(super) fn instantiate_without_matches(&mut self, is_saturated: bool) -> bool {
        let [falsifies_all, enumerates_all] = [self.options.model_based, self.options.enumeration]
            .map(|scope| {
                let includes_all = is_saturated || scope == Enumeration::All;
                let is_enabled = !self.uses_matches_only
                    && scope != Enumeration::Off
                    && self.quantifiers.has_selected(includes_all);
                is_enabled.then_some(includes_all)
            });
        let has_falsified = falsifies_all.is_some_and(|includes_all| {
            let model = self.build_candidate_model();
            self.with_match_context(|quantifiers, context| {
                quantifiers.falsify(context, &model, includes_all)
            })
        });
        // Model-based instantiation can go on for ever with the known terms, and miss the new ones.
        let skips_enumeration = has_falsified && !self.progress.final_check_count.is_multiple_of(8);
        enumerates_all.filter(|_| !skips_enumeration).is_some_and(|includes_all| {
            self.with_match_context(|quantifiers, context| {
                quantifiers.enumerate(context, includes_all)
            })
        }) || has_falsified
    }

    /// Starts to record the candidate instances of the user's quantifiers. No scope may be closed afterwards.
    pub fn record_candidates(&mut self) {
        self.quantifiers.log = Some(Default::default());
    }

    /// The recorded candidates, each with whether the refutation needed it.
    pub fn label_candidates(&mut self) -> impl Iterator<Item = (CandidateView<'_>, bool)> {
        let used = self.list_used_instances();
        let hashes = self.quantifiers.instances.collect_useful_hashes(&self.bank, used);
        let log = self.quantifiers.log.as_ref();
        log.map(|log| log.label(&self.bank, hashes)).into_iter().flatten()
    }
}
