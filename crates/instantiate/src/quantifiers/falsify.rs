//! Model-based instantiation (Ge and de Moura): a backtracking search over each variable's relevant
//! domain for an instance that the candidate model falsifies. It needs no triggers.

use super::candidate_model::{CandidateModel, MAX_EVALUATED_SIZE, ModelEvaluator, Value};
use super::domains::TermsBySort;
use super::{MatchContext, Quantifiers};
use plica_logic::typed::Expr;
use rustc_hash::FxHashSet;

const TICK_BUDGET_PER_QUANTIFIER: u64 = 40_000;
const MAX_INSTANCES_PER_QUANTIFIER: usize = 2;
/// Some falsified instances were made before, and stay false because they have inner quantifiers.
const MAX_TUPLES_PER_QUANTIFIER: usize = 12;
const MAX_REEVALUATED_CANDIDATES: usize = 1000;
const MAX_PROMOTED_CANDIDATES: usize = 8;

struct TupleSearch<'a> {
    evaluator: ModelEvaluator<'a>,
    body: Expr,
    /// By variable, terms with their values. A term that has other variables is `Open`.
    domains: Vec<Vec<(Expr, Value)>>,
    /// The variables, in the order in which they are bound.
    order: Vec<usize>,
    bindings: Vec<Expr>,
    tuples: Vec<Vec<Expr>>,
}

impl TupleSearch<'_> {
    fn extend(&mut self, depth: usize) {
        if !self.evaluator.may_be(self.body, false) {
            return;
        }
        let Some(&variable) = self.order.get(depth) else {
            return self.tuples.push(self.bindings.clone());
        };
        for index in 0..self.domains[variable].len() {
            if self.evaluator.ticks > TICK_BUDGET_PER_QUANTIFIER
                || self.tuples.len() >= MAX_TUPLES_PER_QUANTIFIER
            {
                break;
            }
            let (term, value) = self.domains[variable][index].clone();
            let value =
                if value == Value::Open { self.evaluator.evaluate_binding(term) } else { value };
            if !matches!(value, Value::Open | Value::Undefined) {
                (self.bindings[variable], self.evaluator.values[variable]) = (term, value);
                self.extend(depth + 1);
                self.evaluator.values[variable] = Value::Open;
            }
        }
    }
}

impl Quantifiers<'_> {
    /// Moves waiting candidates that `model` falsifies to the front. Returns whether there were any.
    pub fn promote_falsified(&mut self, context: &MatchContext, model: &CandidateModel) -> bool {
        let mut evaluator = ModelEvaluator::new(context, model);
        let has_promoted = self.promote_candidates(
            context,
            [MAX_REEVALUATED_CANDIDATES, MAX_PROMOTED_CANDIDATES],
            |_, quantifier, bindings| {
                evaluator.evaluate_instance(quantifier, bindings) == Some(false)
            },
        );
        self.ticks += evaluator.ticks;
        has_promoted
    }

    /// Queues instances that `model` falsifies, of each quantifier that has no trigger or of each if
    /// `includes_all`. Returns whether there were any.
    pub fn falsify(
        &mut self,
        context: &mut MatchContext,
        model: &CandidateModel,
        includes_all: bool,
    ) -> bool {
        self.run_round(context, includes_all, |this, context, index, by_sort| {
            let tuples = this.find_falsifying_tuples(context, model, index, by_sort).into_iter();
            let added = tuples.map(|mut bindings| this.add_tuple(context, index, &mut bindings));
            added.filter(|&is_new| is_new).take(MAX_INSTANCES_PER_QUANTIFIER).for_each(drop);
        })
    }

    fn find_falsifying_tuples(
        &mut self,
        context: &mut MatchContext,
        model: &CandidateModel,
        index: usize,
        by_sort: &TermsBySort,
    ) -> Vec<Vec<Expr>> {
        let quantifier = self.active[index].formula;
        let (body, variable_count) =
            (context.bank.arguments(quantifier)[0], context.bank.bound_sorts(quantifier).len());
        let has_all_functions = |&head| !context.egraph.nodes_with_head(head).is_empty();
        self.ticks += 10;
        if context.bank.size(body) > MAX_EVALUATED_SIZE
            || !self.compiled[self.active[index].compiled].heads.iter().all(has_all_functions)
        {
            return Vec::new();
        }
        let terms = self.build_domains(context, index, by_sort, false);
        let mut evaluator = ModelEvaluator::new(context, model);
        evaluator.values = vec![Value::Open; variable_count];
        let mut evaluate_domain = |terms: Vec<Expr>| -> Vec<(Expr, Value)> {
            let mut seen = FxHashSet::default();
            evaluator.ticks += 8 * terms.len() as u64;
            let pairs = terms.into_iter().map(|term| (term, evaluator.evaluate_binding(term)));
            pairs.filter(|(_, value)| *value == Value::Open || seen.insert(value.clone())).collect()
        };
        let domains: Vec<_> = terms.into_iter().map(&mut evaluate_domain).collect();
        let mut order: Vec<usize> = (0..variable_count).collect();
        order.sort_by_key(|&variable| domains[variable].len());
        let (bindings, tuples) = (vec![Expr::FALSE; variable_count], Vec::new());
        let mut search = TupleSearch { evaluator, body, domains, order, bindings, tuples };
        search.extend(0);
        self.ticks += search.evaluator.ticks;
        search.tuples
    }
}
