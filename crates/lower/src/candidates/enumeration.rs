//! The smallest lambda terms of a type. A subterm without a bound variable is left as a parameter,
//! so one term stands for many.

use super::{Candidate, Vocabulary};
use indexmap::IndexSet;
use plica_logic::higher::Context;
use plica_logic::typed::{Expr, Op, Sort};
use rustc_hash::FxHashMap;

const MAX_TERM_SIZE: usize = 7;
const MAX_SCOPE_LENGTH: usize = 6;
const MAX_HEAD_SORT_COUNT: usize = 4;
const MAX_HEAD_ARITY: usize = 4;

struct Enumerator<'a> {
    context: &'a mut Context,
    /// The types of the parameters that may be applied.
    head_sorts: Vec<Sort>,
    max_count: usize,
    /// By the sorts of the variables in scope, sort and size.
    cache: FxHashMap<(Vec<Sort>, Sort, usize), Vec<Expr>>,
}

pub fn enumerate_lambdas(
    context: &mut Context,
    vocabulary: &Vocabulary,
    sort: Sort,
    max_count: usize,
) -> Vec<Candidate> {
    let head_sorts = vocabulary.function_sorts.iter().copied().take(MAX_HEAD_SORT_COUNT).collect();
    let mut enumerator = Enumerator { context, head_sorts, max_count, cache: FxHashMap::default() };
    let mut candidates = IndexSet::<Candidate>::default();
    for size in 1..=MAX_TERM_SIZE {
        if candidates.len() < max_count {
            for term in enumerator.list_terms(&[], sort, size) {
                let value = replace_holes(enumerator.context, term, 0, &mut 0);
                candidates.insert(Candidate::close(enumerator.context, value));
            }
        }
    }
    candidates.into_iter().take(max_count).collect()
}

/// Replaces each hole by a free variable of its own.
fn replace_holes(context: &mut Context, expr: Expr, depth: usize, hole_count: &mut usize) -> Expr {
    if let Op::Skolem(_) = context.bank.op(expr) {
        *hole_count += 1;
        return context.bank.variable(depth + *hole_count - 1, context.bank.sort(expr));
    }
    let depth = depth + context.bank.bound_sorts(expr).len();
    let arguments = context
        .map_arguments(expr, |context, inner| replace_holes(context, inner, depth, hole_count));
    context.rebuild(expr, &arguments)
}

impl Enumerator<'_> {
    fn create_hole(&mut self, sort: Sort) -> Expr {
        self.context.bank.intern(Op::Skolem(0), sort, &[])
    }

    /// The terms with exactly `size` heads that have a bound variable.
    fn list_terms(&mut self, scope: &[Sort], sort: Sort, size: usize) -> Vec<Expr> {
        let key = (scope.to_vec(), sort, size);
        if size == 0 || scope.len() > MAX_SCOPE_LENGTH {
            return Vec::new();
        } else if let Some(terms) = self.cache.get(&key) {
            return terms.clone();
        }
        let mut terms = Vec::new();
        if let Some([parameter, result]) = self.context.signature.array_parameters(sort) {
            let bodies = self.list_terms(&[scope, &[parameter]].concat(), result, size);
            terms.extend(bodies.into_iter().map(|body| self.context.lambda(&[parameter], body)));
        } else {
            let mut heads = self.context.bank.variables(scope);
            heads.extend(self.head_sorts.clone().into_iter().map(|sort| self.create_hole(sort)));
            for head in heads {
                let (parameters, result) = self.context.split_sort(head);
                if result == sort && parameters.len() <= MAX_HEAD_ARITY {
                    let tuples = self.list_tuples(scope, &parameters, size - 1).into_iter();
                    terms.extend(tuples.map(|arguments| self.context.call(head, &arguments)));
                }
            }
            terms.retain(|&term| !self.context.bank.is_closed(term));
            if sort == Sort::BOOL {
                self.add_formulas(scope, size, &mut terms);
            }
        }
        terms.truncate(4 * self.max_count);
        self.cache.insert(key, terms.clone());
        terms
    }

    /// Negation is free, so each formula is followed by its negation.
    fn add_formulas(&mut self, scope: &[Sort], size: usize, formulas: &mut Vec<Expr>) {
        let mut domains = scope.to_vec();
        domains.sort_unstable();
        domains.dedup();
        for &domain in &domains {
            for sides in self.list_tuples(scope, &[domain; 2], size - 1) {
                let bank = &mut self.context.bank;
                let is_proper =
                    sides[0] < sides[1] && !sides.iter().all(|&side| bank.is_closed(side));
                formulas.extend(is_proper.then(|| bank.equal(sides[0], sides[1])));
            }
        }
        for operands in self.list_tuples(scope, &[Sort::BOOL; 2], size - 1) {
            let bank = &mut self.context.bank;
            let [left, right] = [operands[0], operands[1]].map(|e| bank.strip_negation(e).0);
            let is_proper =
                left <= right && !operands.iter().any(|&operand| bank.is_closed(operand));
            // Equal operands differ once their holes are replaced, unless they are variables.
            if is_proper && (left != right || bank.size(left) > 1) {
                formulas.push(bank.or(&operands));
            }
        }
        for domain in domains {
            for body in self.list_terms(&[scope, &[domain]].concat(), Sort::BOOL, size - 1) {
                let bank = &mut self.context.bank;
                let variables = bank.collect_free_variables(body);
                let is_proper = variables.contains_key(&0) && variables.len() > 1;
                formulas.extend(is_proper.then(|| bank.bind_variables(&[domain], body)));
            }
        }
        let bank = &mut self.context.bank;
        *formulas = formulas.iter().flat_map(|&formula| [formula, bank.not(formula)]).collect();
    }

    /// Tuples of terms and holes with `sorts`, whose sizes add up to `size`.
    fn list_tuples(&mut self, scope: &[Sort], sorts: &[Sort], size: usize) -> Vec<Vec<Expr>> {
        let Some((&sort, rest)) = sorts.split_first() else {
            return Vec::from_iter((size == 0).then(Vec::new));
        };
        let mut tuples = Vec::new();
        for first_size in 1..=size.saturating_sub(rest.len()) {
            let tails = self.list_tuples(scope, rest, size - first_size);
            if tails.is_empty() {
                continue;
            }
            let mut firsts = self.list_terms(scope, sort, first_size);
            firsts.extend((first_size == 1).then(|| self.create_hole(sort)));
            let pairs =
                firsts.iter().flat_map(|&first| tails.iter().map(move |tail| (first, tail)));
            tuples.extend(
                pairs.take(4 * self.max_count).map(|(first, tail)| [&[first], &tail[..]].concat()),
            );
        }
        tuples
    }
}
