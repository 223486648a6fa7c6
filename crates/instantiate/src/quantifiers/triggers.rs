//! Choosing a quantifier's triggers: the user's patterns, or terms of its body that cover its variables.

use crate::egraph::Head;
use crate::{Options, TriggerSelection};
use plica_logic::typed::{Expr, ExprBank, Op, Sort, with_stack_guard};
use rustc_hash::FxHashMap;

const MAX_TRIGGER_CANDIDATES: usize = 200;
const MAX_SINGLE_TRIGGERS: usize = 8;
const MAX_MULTI_TRIGGERS: usize = 3;
/// Variables are tracked as the bits of a word.
pub const MAX_MATCHED_VARIABLES: usize = 64;

/// A subterm of a body, with the number of variables that inner quantifiers bind above it.
pub type ScopedTerm = (Expr, u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    pub terms: Vec<ScopedTerm>,
    /// What a match adds to an instance's cost.
    pub cost: u32,
}

/// How well a term serves as a trigger, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Quality {
    Plain,
    /// The body has a larger instance of it, so it can start a matching loop.
    Looping,
    /// It has arithmetic, which matches only if it is written alike.
    Arithmetic,
    /// It has variables of inner quantifiers, or connectives, which match anything.
    Wildcard,
}

#[derive(Clone, Copy, Debug)]
struct Summary {
    /// By de Bruijn index, the variables that matching it binds.
    variables: u64,
    quality: Quality,
    /// Whether it or a subterm is a candidate that binds all of `variables`.
    has_candidate: bool,
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    term: ScopedTerm,
    variables: u64,
    quality: Quality,
    /// Whether no subterm is a candidate with the same variables.
    is_minimal: bool,
}

struct Collector<'a> {
    bank: &'a ExprBank,
    summaries: FxHashMap<ScopedTerm, Summary>,
    candidates: Vec<Candidate>,
}

impl Collector<'_> {
    fn visit(&mut self, term @ (expr, depth): ScopedTerm) -> Summary {
        let mut summary = Summary { variables: 0, quality: Quality::Plain, has_candidate: false };
        let (bank, op) = (self.bank, self.bank.op(expr));
        if bank.free_variable_bound(expr) <= depth {
            return Summary {
                quality: if bank.is_closed(expr) { Quality::Plain } else { Quality::Wildcard },
                ..summary
            };
        } else if let Op::Variable(index) = op {
            return Summary { variables: 1 << (index - depth), ..summary };
        } else if let Some(&known) = self.summaries.get(&term) {
            return known;
        }
        let inner_depth = depth + bank.bound_sorts(expr).len() as u32;
        let arguments =
            bank.arguments(expr).iter().filter(|&&argument| bank.op(argument) != Op::Pattern);
        let mut covered = 0;
        with_stack_guard(|| {
            for &argument in arguments {
                let inner = self.visit((argument, inner_depth));
                (summary.variables, summary.quality) =
                    (summary.variables | inner.variables, summary.quality.max(inner.quality));
                if inner.has_candidate && inner.variables.count_ones() > u64::count_ones(covered) {
                    covered = inner.variables;
                }
            }
        });
        let is_product = op == Op::Multiply
            && bank.arguments(expr).iter().all(|&factor| bank.as_number(factor).is_none());
        let is_function = matches!(op, Op::Apply(_) | Op::Select | Op::Store);
        summary.has_candidate = covered == summary.variables;
        if !Head::of(bank, expr).is_some_and(Head::has_fixed_arity) || op == Op::Equal {
            summary = Summary { variables: 0, quality: Quality::Wildcard, has_candidate: false };
        } else if !is_function {
            summary.quality = summary.quality.max(Quality::Arithmetic);
        }
        let is_candidate = is_function
            || is_product
            || matches!(op, Op::Divide | Op::Quotient | Op::Remainder | Op::Floor);
        if is_candidate && summary.variables != 0 && self.candidates.len() < MAX_TRIGGER_CANDIDATES
        {
            let Summary { variables, quality, has_candidate } = summary;
            self.candidates.push(Candidate {
                term,
                variables,
                quality,
                is_minimal: !has_candidate,
            });
            summary.has_candidate = true;
        }
        self.summaries.insert(term, summary);
        summary
    }
}

/// Whether `target` is `pattern` with some variable replaced by a compound term that has variables.
fn is_larger_instance(bank: &ExprBank, pattern: Expr, target: Expr) -> bool {
    if bank.op(pattern) != bank.op(target)
        || bank.size(target) <= bank.size(pattern)
        || bank.size(pattern) > 100
    {
        return false;
    }
    let (mut pending, mut bindings, mut grows) =
        (vec![(pattern, target)], FxHashMap::default(), false);
    while let Some((pattern, target)) = pending.pop() {
        if let Op::Variable(_) = bank.op(pattern) {
            if *bindings.entry(pattern).or_insert(target) != target {
                return false;
            }
            grows |= bank.size(target) > 1 && !bank.is_closed(target);
        } else if bank.op(pattern) == bank.op(target) {
            pending.extend(
                bank.arguments(pattern).iter().copied().zip(bank.arguments(target).iter().copied()),
            );
        } else {
            return false;
        }
    }
    grows
}

/// The triggers of `:pattern` attributes.
pub fn list_user_triggers(bank: &ExprBank, quantifier: Expr) -> Vec<Trigger> {
    let to_trigger = |&pattern: &Expr| {
        let terms = bank.arguments(pattern).iter().map(|&term| (bank.strip_negation(term).0, 0));
        Trigger { terms: terms.collect(), cost: 0 }
    };
    bank.arguments(quantifier)[1..].iter().map(to_trigger).collect()
}

/// Triggers for the variables in `required`, from the terms of `body`.
pub fn infer_triggers(
    bank: &ExprBank,
    body: Expr,
    required: u64,
    options: &Options,
) -> Vec<Trigger> {
    let mut collector = Collector { bank, summaries: FxHashMap::default(), candidates: Vec::new() };
    collector.visit((body, 0));
    let mut candidates = collector.candidates;
    for index in 0..candidates.len() {
        let (expr, depth) = candidates[index].term;
        if candidates
            .iter()
            .any(|other| other.term.1 == depth && is_larger_instance(bank, expr, other.term.0))
        {
            candidates[index].quality = candidates[index].quality.max(Quality::Looping);
        }
    }
    let cost_of = |quality| if quality == Quality::Plain { 0 } else { options.multi_trigger_cost };
    let (mut singles, partial): (Vec<Candidate>, Vec<Candidate>) =
        candidates.iter().partition(|candidate| candidate.variables & required == required);
    let best_quality = singles.iter().map(|candidate| candidate.quality).min();
    if options.trigger_selection != TriggerSelection::All {
        singles.retain(|candidate| Some(candidate.quality) == best_quality);
        let all = singles.clone();
        singles.retain(|candidate| match options.trigger_selection {
            TriggerSelection::Minimal => {
                !all.iter().any(|other| is_proper_subterm(bank, other.term.0, candidate.term.0))
            }
            _ => !all.iter().any(|other| is_proper_subterm(bank, candidate.term.0, other.term.0)),
        });
    }
    singles.sort_by_key(|candidate| candidate.quality);
    let to_trigger = |candidate: &Candidate| Trigger {
        terms: vec![candidate.term],
        cost: cost_of(candidate.quality),
    };
    let mut triggers: Vec<Trigger> =
        singles.iter().take(MAX_SINGLE_TRIGGERS).map(to_trigger).collect();
    let needs_covers = best_quality.is_none_or(|quality| quality > Quality::Looping)
        || options.trigger_selection == TriggerSelection::All;
    if needs_covers && options.infers_multi_triggers {
        let extra_cost = if triggers.is_empty() { 0 } else { options.multi_trigger_cost };
        let covers = find_covers(bank, partial, required).into_iter();
        triggers.extend(
            covers.map(|terms| Trigger { terms, cost: options.multi_trigger_cost + extra_cost }),
        );
    }
    triggers
}

fn is_proper_subterm(bank: &ExprBank, part: Expr, whole: Expr) -> bool {
    const MAX_SEARCHED_SIZE: u32 = 300;
    (bank.size(part) + 1..MAX_SEARCHED_SIZE).contains(&bank.size(whole))
        && bank
            .arguments(whole)
            .iter()
            .any(|&argument| argument == part || is_proper_subterm(bank, part, argument))
}

/// A few multi-patterns, each completed greedily from another first term.
fn find_covers(
    bank: &ExprBank,
    mut candidates: Vec<Candidate>,
    required: u64,
) -> Vec<Vec<ScopedTerm>> {
    candidates.retain(|candidate| candidate.is_minimal);
    let rank = |candidate: &Candidate, covered: u64| {
        let is_predicate = bank.sort(candidate.term.0) == Sort::BOOL;
        let new_count = (candidate.variables & required & !covered).count_ones();
        (
            candidate.quality.max(Quality::Looping),
            std::cmp::Reverse(new_count),
            candidate.variables & covered == 0,
            is_predicate,
        )
    };
    candidates.sort_by_key(|candidate| rank(candidate, 0));
    let mut covers: Vec<Vec<ScopedTerm>> = Vec::new();
    for first in candidates.iter().take(2 * MAX_MULTI_TRIGGERS) {
        let (mut chosen, mut covered) = (vec![*first], first.variables);
        while covered & required != required {
            let useful = candidates
                .iter()
                .filter(|candidate| candidate.variables & required & !covered != 0);
            let Some(next) = useful.min_by_key(|candidate| rank(candidate, covered)) else {
                return covers;
            };
            covered |= next.variables;
            chosen.push(*next);
        }
        let others =
            chosen[1..].iter().fold(0, |variables, candidate| variables | candidate.variables);
        let mut terms: Vec<ScopedTerm> = chosen
            .iter()
            .skip(usize::from(others & required == required))
            .map(|c| c.term)
            .collect();
        terms.sort_unstable();
        if !covers.contains(&terms) && covers.len() < MAX_MULTI_TRIGGERS {
            covers.push(terms);
        }
    }
    covers
}

/// By de Bruijn index, the variables below [`MAX_MATCHED_VARIABLES`] that are free in `expr`.
pub fn collect_variables(bank: &ExprBank, expr: Expr) -> u64 {
    let mut variables = 0;
    bank.for_each_free_variable(expr, |index, _| {
        variables |= 1_u64.checked_shl(index).unwrap_or(0)
    });
    variables
}

/// For each variable in order of declaration, itself, or `t` if the body is `x != t | ...`.
pub fn find_variable_definitions(bank: &mut ExprBank, quantifier: Expr) -> Vec<Expr> {
    const MAX_VISITED_CASES: usize = 200;
    let sorts = bank.bound_sorts(quantifier).to_vec();
    let (variables, mut pending) =
        (bank.variables(&sorts), vec![(bank.arguments(quantifier)[0], true)]);
    let mut values = variables.clone();
    for _ in 0..MAX_VISITED_CASES {
        let Some((formula, is_positive)) = pending.pop() else { break };
        match (bank.op(formula), is_positive) {
            (Op::Not, _) => pending.push((bank.arguments(formula)[0], !is_positive)),
            (Op::Or, true) | (Op::And, false) => pending
                .extend(bank.arguments(formula).iter().rev().map(|&case| (case, is_positive))),
            (Op::Equal, false) => {
                let [left, right] =
                    bank.operands(formula).map(|side| bank.substitute(side, &values));
                let is_definition = |&(variable, term): &(Expr, Expr)| matches!(bank.op(variable), Op::Variable(index) if collect_variables(bank, term) >> index & 1 == 0);
                if let Some((variable, term)) =
                    [(left, right), (right, left)].into_iter().find(is_definition)
                {
                    let step: Vec<Expr> = variables
                        .iter()
                        .map(|&other| if other == variable { term } else { other })
                        .collect();
                    values.iter_mut().for_each(|value| *value = bank.substitute(*value, &step));
                }
            }
            _ => {}
        }
    }
    values
}
