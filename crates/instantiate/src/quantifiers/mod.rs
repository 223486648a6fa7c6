//! Quantifiers: from matches to a queue of candidate instances, ordered by cost.

mod candidate_model;
mod code_tree;
mod compile;
mod domains;
mod enumerate;
mod evaluate;
mod falsify;
mod instances;
mod matching;
mod scorer;
mod trace;
mod triggers;

use crate::Options;
use crate::bucket_queue::BucketQueue;
use crate::egraph::{EGraph, Head};
use crate::stack_table::{StackMap, StackTable, truncate_map};
pub use candidate_model::CandidateModel;
use code_tree::CodeTree;
use compile::{Program, compile_trigger};
use evaluate::evaluate_instance;
use instances::Instances;
use plica_logic::typed::{Expr, ExprBank, Op, Sort};
use rustc_hash::FxHasher;
pub use scorer::{CandidateFeatures, CandidateView, InstanceScorer};
use std::hash::{Hash, Hasher};
pub use trace::CandidateLog;
use triggers::{
    MAX_MATCHED_VARIABLES, collect_variables, find_variable_definitions, infer_triggers,
    list_user_triggers,
};

/// Triggers are grouped by the least cost that they add to a match, up to one less than this.
const TREE_COUNT: usize = 4;
const MAX_REEVALUATED_CANDIDATES: usize = 2000;

/// What instantiation may read of the search.
pub struct MatchContext<'a> {
    pub bank: &'a mut ExprBank,
    pub egraph: &'a EGraph,
    pub relevant_terms: &'a [Expr],
    /// `None` for an expression that is not attached.
    pub find_generation: &'a dyn Fn(Expr) -> Option<u32>,
}

#[derive(Debug, Default)]
struct Compiled {
    programs: Vec<Program>,
    ground_terms: Vec<Expr>,
    /// Each variable's value in terms of the matched ones, if some need no match.
    definitions: Option<Vec<Expr>>,
    /// Whether no variable needs a match.
    is_defined: bool,
    /// Functions without which no instance is false in the candidate model.
    heads: Vec<Head>,
}

/// A quantifier that is true and relevant.
#[derive(Clone, Copy, Debug)]
struct Active {
    formula: Expr,
    compiled: usize,
    generation: u32,
    weight: u32,
    is_axiom: bool,
    /// Its candidates in this branch.
    candidate_count: u32,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    active: u32,
    binding_start: u32,
    /// Of the terms that it makes.
    generation: u32,
    is_promoted: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct LevelMark([usize; 10], [usize; TREE_COUNT]);

#[derive(Clone, Copy, Debug)]
pub struct ScopeMark {
    compiled_count: usize,
    hint_count: usize,
    instances: [usize; 4],
}

#[derive(Default)]
pub struct Quantifiers<'a> {
    options: Options,
    scorer: Option<Box<dyn InstanceScorer + 'a>>,
    /// Present if the candidates are recorded.
    pub log: Option<CandidateLog>,
    compiled: StackMap<Expr, Compiled>,
    /// By quantifier. They are computed on demand, perhaps in a later scope than its programs.
    hints: StackMap<Expr, Vec<domains::Hints>>,
    pub instances: Instances,
    active: Vec<Active>,
    active_sorts: StackMap<Sort, ()>,
    /// By the least cost that their triggers add to the generation of a match.
    trees: [CodeTree; TREE_COUNT],
    /// Nodes that wait to be matched against a tree, by the least cost that a match can have.
    deferred_nodes: BucketQueue<(Expr, u8)>,
    /// Each leaf of the trees as the indices of an active quantifier and of its program.
    leaves: Vec<(usize, usize)>,
    /// How many of the active quantifiers, and of the e-graph's modified nodes, have been matched.
    matched_active_count: usize,
    matched_modified_count: usize,
    /// Hashes of the instances met in this branch, by the classes of their terms.
    fingerprints: StackTable<u64>,
    candidates: Vec<Candidate>,
    candidate_bindings: Vec<Expr>,
    queue: BucketQueue<u32>,
    /// The active quantifier at which the next round of instantiation without matches starts.
    round_start: usize,
    scratch: Vec<Expr>,
    pub candidate_count: u64,
    ticks: u64,
}

fn compile_quantifier(bank: &mut ExprBank, quantifier: Expr, options: &Options) -> Compiled {
    let (mut compiled, sorts) = (Compiled::default(), bank.bound_sorts(quantifier).to_vec());
    if sorts.len() > MAX_MATCHED_VARIABLES {
        return compiled;
    }
    let Compiled { programs, ground_terms, definitions, is_defined, heads, .. } = &mut compiled;
    collect_required_heads(bank, bank.arguments(quantifier)[0], heads);
    let (mut body, mut required) =
        (bank.arguments(quantifier)[0], u64::MAX >> (MAX_MATCHED_VARIABLES - sorts.len()));
    for trigger in list_user_triggers(bank, quantifier) {
        compile_trigger(bank, &trigger, required, options.solves_offsets, programs, ground_terms);
    }
    let extra_cost = if programs.is_empty() { 0 } else { options.inferred_trigger_cost };
    if programs.is_empty() {
        let values = find_variable_definitions(bank, quantifier);
        body = bank.substitute(body, &values);
        let occurring = collect_variables(bank, body);
        (*definitions, required) = ((occurring != required).then_some(values), occurring);
        *is_defined = occurring == 0;
    } else if extra_cost == 0 {
        return compiled;
    }
    for mut trigger in infer_triggers(bank, body, required, options) {
        trigger.cost += extra_cost;
        compile_trigger(bank, &trigger, required, options.solves_offsets, programs, ground_terms);
    }
    compiled
}

/// Appends the functions at the roots of a disjunction's literals, and of the sides of its equations.
fn collect_required_heads(bank: &ExprBank, body: Expr, heads: &mut Vec<Head>) {
    let literals = if bank.op(body) == Op::Or { bank.arguments(body) } else { &[body] };
    for (atom, _) in literals.iter().map(|&literal| bank.strip_negation(literal)) {
        let is_comparison = matches!(bank.op(atom), Op::Equal | Op::LessEqual);
        let terms = if is_comparison { bank.arguments(atom) } else { &[atom] };
        let applications = terms.iter().filter(|&&term| matches!(bank.op(term), Op::Apply(_)));
        heads.extend(applications.filter_map(|&term| Head::of(bank, term)));
    }
}

impl<'a> Quantifiers<'a> {
    pub fn new(options: Options, scorer: Option<Box<dyn InstanceScorer + 'a>>) -> Self {
        Self { options, scorer, ..Self::default() }
    }

    /// Adds a true quantifier, and returns the ground terms of its triggers, which the caller must attach.
    pub fn activate(
        &mut self,
        bank: &mut ExprBank,
        formula: Expr,
        generation: u32,
        is_axiom: bool,
    ) -> Vec<Expr> {
        let entry = self.compiled.entry(formula);
        let compiled = entry.index();
        let options = if is_axiom { Options::default() } else { self.options };
        let Compiled { ground_terms, is_defined, .. } = entry.or_insert_with(|| {
            self.ticks += 300 + 8 * u64::from(bank.size(formula).min(500));
            compile_quantifier(bank, formula, &options)
        });
        let Op::Forall(binder) = bank.op(formula) else { unreachable!("it is a quantifier") };
        let weight = if *is_defined { 0 } else { bank.binder(binder).weight.min(100) };
        let candidate_count = 0;
        self.active.push(Active {
            formula,
            compiled,
            generation,
            weight,
            is_axiom,
            candidate_count,
        });
        ground_terms.clone()
    }

    /// Returns whether the sort's axioms have yet to be activated in this branch.
    #[inline]
    pub fn activate_sort(&mut self, sort: Sort) -> bool {
        self.active_sorts.insert(sort, ()).is_none()
    }

    pub fn find_lowest_cost(&self) -> Option<u32> {
        let deferred_cost = self.deferred_nodes.peek().map(|(cost, _)| cost);
        self.queue.peek().map(|(cost, _)| cost).into_iter().chain(deferred_cost).min()
    }

    #[inline]
    pub fn has_unmatched_triggers(&self) -> bool {
        self.matched_active_count < self.active.len()
    }

    #[inline]
    pub fn has_work(&self, egraph: &EGraph, threshold: u32) -> bool {
        !self.active.is_empty()
            && (self.has_unmatched_triggers()
                || self.matched_modified_count < egraph.modified.len()
                || self.find_lowest_cost().is_some_and(|cost| cost <= threshold))
    }

    /// Records an instance of an active quantifier, and returns whether it is new in this branch.
    fn add_fingerprint(&mut self, context: &MatchContext, index: usize, bindings: &[Expr]) -> bool {
        // Classes change their roots, so the terms themselves are recorded too.
        [false, true].into_iter().all(|uses_roots| {
            let mut hasher = FxHasher::default();
            (index, uses_roots).hash(&mut hasher);
            for &term in bindings {
                let is_known = uses_roots && (context.find_generation)(term).is_some();
                (if is_known { context.egraph.root(term) } else { term }).hash(&mut hasher);
            }
            let hash = hasher.finish();
            let is_new = self.fingerprints.find(hash as u32, |known| known == hash).is_none();
            if is_new {
                self.fingerprints.insert(hash as u32, hash);
            }
            is_new
        })
    }

    fn evaluate(
        &mut self,
        context: &MatchContext,
        quantifier: Expr,
        bindings: &[Expr],
    ) -> Option<bool> {
        let (value, ticks) = evaluate_instance(context, quantifier, bindings, &mut self.scratch);
        self.ticks += ticks;
        value
    }

    /// Queues an instance unless it is known. One without a trigger is also dropped if it is true
    /// already. Returns whether it was queued.
    fn add_candidate(
        &mut self,
        context: &MatchContext,
        index: usize,
        bindings: &[Expr],
        generation: u32,
        trigger_cost: Option<u32>,
    ) -> bool {
        let active @ Active { formula, candidate_count, .. } = self.active[index];
        if !self.add_fingerprint(context, index, bindings)
            || (trigger_cost.is_none() && self.evaluate(context, formula, bindings) == Some(true))
        {
            return false;
        }
        let generation =
            generation.max(active.generation) + active.weight + trigger_cost.unwrap_or(1);
        let doubling_count = candidate_count
            .checked_div(self.options.throttle_count)
            .map_or(0, |ratio| u32::BITS - ratio.leading_zeros());
        let features = CandidateFeatures {
            generation,
            quantifier_generation: active.generation,
            default_cost: generation + doubling_count,
            trigger_cost,
            sibling_count: candidate_count,
        };
        let cost = if active.is_axiom {
            generation.min(self.options.eager_cost) + doubling_count / 2
        } else {
            self.compute_cost(&CandidateView {
                bank: context.bank,
                quantifier: formula,
                bindings,
                features,
            })
        };
        self.queue.push(cost, self.candidates.len() as u32);
        let binding_start = self.candidate_bindings.len() as u32;
        self.candidates.push(Candidate {
            active: index as u32,
            binding_start,
            generation,
            is_promoted: false,
        });
        self.candidate_bindings.extend_from_slice(bindings);
        self.active[index].candidate_count += 1;
        (self.candidate_count, self.ticks) = (self.candidate_count + 1, self.ticks + 40);
        true
    }

    fn compute_cost(&mut self, candidate: &CandidateView) -> u32 {
        self.log.iter_mut().for_each(|log| log.add(candidate));
        let (default_cost, percent) =
            (candidate.features.default_cost, self.options.model_percent.min(100));
        let Some(scorer) = &mut self.scorer else { return default_cost };
        let learned_cost = scorer.compute_cost(candidate, &mut self.ticks);
        (percent * learned_cost + (100 - percent) * default_cost.min(1 << 20) + 50) / 100
    }

    /// Copies a candidate's terms into `bindings`, and returns its quantifier.
    fn read_candidate(&self, bank: &ExprBank, id: u32, bindings: &mut Vec<Expr>) -> Expr {
        let candidate = &self.candidates[id as usize];
        let quantifier = self.active[candidate.active as usize].formula;
        bindings.clear();
        bindings.extend(
            &self.candidate_bindings[candidate.binding_start as usize..]
                [..bank.bound_sorts(quantifier).len()],
        );
        quantifier
    }

    /// The quantifier and generation of the cheapest candidate of at most `threshold`, with its terms in `bindings`.
    pub fn pop_candidate(
        &mut self,
        context: &MatchContext,
        threshold: u32,
        bindings: &mut Vec<Expr>,
    ) -> Option<(Expr, u32)> {
        loop {
            let (cost, id) = self.queue.peek().filter(|&(cost, _)| cost <= threshold)?;
            self.queue.pop(cost);
            let quantifier = self.read_candidate(context.bank, id, bindings);
            if !self.options.is_conflict_driven
                || self.evaluate(context, quantifier, bindings) != Some(true)
            {
                return Some((quantifier, self.candidates[id as usize].generation));
            }
        }
    }

    /// Moves a waiting candidate that is false in the e-graph to the front. Returns whether there was one.
    pub fn promote_conflicting(&mut self, context: &MatchContext) -> bool {
        self.promote_candidates(
            context,
            [MAX_REEVALUATED_CANDIDATES, 1],
            |this, quantifier, bindings| {
                this.evaluate(context, quantifier, bindings) == Some(false)
            },
        )
    }

    /// Of the first `max_scanned_count` waiting candidates, moves up to `max_count` that satisfy
    /// `is_false` to the front, each only once. Returns whether there were any.
    fn promote_candidates(
        &mut self,
        context: &MatchContext,
        [max_scanned_count, max_count]: [usize; 2],
        mut is_false: impl FnMut(&mut Self, Expr, &[Expr]) -> bool,
    ) -> bool {
        let waiting = Vec::from_iter(self.queue.iter().take(max_scanned_count));
        let (mut bindings, mut count) = (Vec::new(), 0);
        for id in waiting {
            if count < max_count && !self.candidates[id as usize].is_promoted {
                let quantifier = self.read_candidate(context.bank, id, &mut bindings);
                if is_false(self, quantifier, &bindings) {
                    self.candidates[id as usize].is_promoted = true;
                    self.queue.push(0, id);
                    count += 1;
                }
            }
        }
        count > 0
    }

    pub fn mark(&self) -> LevelMark {
        let node_counts = self.trees.each_ref().map(CodeTree::node_count);
        LevelMark(
            [
                self.active.len(),
                self.active_sorts.len(),
                self.deferred_nodes.mark(),
                self.leaves.len(),
                self.matched_active_count,
                self.matched_modified_count,
                self.fingerprints.entry_count(),
                self.candidates.len(),
                self.candidate_bindings.len(),
                self.queue.mark(),
            ],
            node_counts,
        )
    }

    pub fn backtrack(&mut self, mark: LevelMark) {
        let [
            active,
            sorts,
            deferred_nodes,
            leaves,
            matched_active,
            matched_modified,
            fingerprints,
            candidates,
            bindings,
            queue,
        ] = mark.0;
        self.candidates
            .drain(candidates..)
            .for_each(|candidate| self.active[candidate.active as usize].candidate_count -= 1);
        self.active.truncate(active);
        truncate_map(&mut self.active_sorts, sorts);
        self.trees.iter_mut().zip(mark.1).for_each(|(tree, node_count)| tree.truncate(node_count));
        self.deferred_nodes.backtrack(deferred_nodes);
        self.leaves.truncate(leaves);
        (self.matched_active_count, self.matched_modified_count) =
            (matched_active, matched_modified);
        self.fingerprints.truncate(fingerprints);
        self.candidate_bindings.truncate(bindings);
        self.queue.backtrack(queue);
    }

    pub fn mark_scope(&self) -> ScopeMark {
        ScopeMark {
            compiled_count: self.compiled.len(),
            hint_count: self.hints.len(),
            instances: self.instances.mark(),
        }
    }

    pub fn truncate(&mut self, mark: ScopeMark) {
        truncate_map(&mut self.compiled, mark.compiled_count);
        truncate_map(&mut self.hints, mark.hint_count);
        self.instances.truncate(mark.instances);
    }

    pub fn ticks(&self) -> u64 {
        self.ticks + self.instances.ticks
    }

    pub fn allocated_bytes(&self) -> usize {
        let candidates = 90 * self.candidates.len() + size_of_val(&*self.candidate_bindings);
        1000 * self.compiled.len() + candidates + self.instances.allocated_bytes()
    }
}
