//! Lambdas from the problem's own subterms, such as the goal as a predicate for an induction axiom.

use super::Candidate;
use indexmap::IndexSet;
use plica_logic::higher::Context;
use plica_logic::typed::{Builtin, Expr, ExprMap, Op, Sort};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

const MAX_SUBTERM_SIZE: u32 = 400;
const MAX_VISITED_COUNT: usize = 2000;
const MAX_TUPLES_PER_SUBTERM: usize = 6;

/// Up to `max_count` lambdas of `sort` whose bodies are subterms of `formulas`, outermost first.
pub fn abstract_subterms(
    context: &mut Context,
    formulas: &[Expr],
    sort: Sort,
    max_count: usize,
) -> Vec<Candidate> {
    let (sorts, result) = context.signature.split_function_sort(sort, usize::MAX);
    let (mut candidates, mut seen) = (IndexSet::<Candidate>::default(), FxHashSet::default());
    for &formula in formulas {
        let mut pending = VecDeque::from([formula]);
        while let Some(expr) = pending.pop_front() {
            if candidates.len() >= max_count || seen.len() >= MAX_VISITED_COUNT {
                return candidates.into_iter().take(max_count).collect();
            } else if !seen.insert(expr) {
                continue;
            }
            let bank = &context.bank;
            pending.extend(bank.arguments(expr));
            if bank.size(expr) > MAX_SUBTERM_SIZE || bank.op(expr) == Op::Not {
                continue;
            }
            let mut bodies = Vec::from_iter((bank.sort(expr) == result).then_some(expr));
            bodies.extend(list_partial_closures(context, expr).filter(|_| result == Sort::BOOL));
            // The witness of a quantifier, which the axiom of choice makes a function.
            if context.bank.bound_sorts(expr) == [result] && context.bank.sort(expr) == Sort::BOOL {
                let counterexample = context.bank.not(context.bank.arguments(expr)[0]);
                let predicate = context.lambda(&[result], counterexample);
                bodies.push(context.call_builtin(Builtin::Choice, &[result], &[predicate]));
            }
            for body in bodies {
                for atoms in list_atom_tuples(context, body, &sorts) {
                    let shifted = context.bank.shift(body, sorts.len() as u32);
                    let body = replace_atoms(context, shifted, &atoms, 0, &mut ExprMap::default());
                    let value = context.lambda(&sorts, body);
                    candidates.insert(Candidate::close(context, value));
                }
            }
        }
    }
    candidates.into_iter().take(max_count).collect()
}

/// For each variable of a quantifier over several, the body with only the others bound.
fn list_partial_closures(context: &mut Context, expr: Expr) -> impl Iterator<Item = Expr> + use<> {
    let bank = &mut context.bank;
    let sorts = bank.bound_sorts(expr).to_vec();
    let has_several = sorts.len() > 1;
    let closures = Vec::from_iter((0..sorts.len()).filter(|_| has_several).map(|position| {
        let other_sorts = [&sorts[..position], &sorts[position + 1..]].concat();
        let released = sorts.len() - 1 - position;
        let body = bank.replace_variables(bank.arguments(expr)[0], |bank, index, sort| {
            let index = match index as usize {
                index if index == released => other_sorts.len(),
                index if index > released && index < sorts.len() => index - 1,
                index => index,
            };
            bank.variable(index, sort)
        });
        bank.bind_variables(&other_sorts, body)
    }));
    closures.into_iter()
}

/// Tuples of distinct free variables and constants of `body`, with `sorts`.
fn list_atom_tuples(context: &mut Context, body: Expr, sorts: &[Sort]) -> Vec<Vec<Expr>> {
    let bank = &mut context.bank;
    let variables = bank.collect_free_variables(body).into_iter().rev();
    let mut atoms =
        Vec::from_iter(variables.map(|(index, sort)| bank.variable(index as usize, sort)));
    let subterms = bank.list_subexpressions(body, &mut FxHashSet::default()).into_iter();
    atoms.extend(
        subterms.filter(|&term| matches!(bank.op(term), Op::Apply(_)) && bank.size(term) == 1),
    );
    sorts.iter().fold(vec![Vec::new()], |tuples, &sort| {
        let extend = |tuple: &Vec<Expr>| {
            let unused =
                atoms.iter().filter(|&&atom| bank.sort(atom) == sort && !tuple.contains(&atom));
            Vec::from_iter(unused.map(|&atom| [tuple, &[atom][..]].concat()))
        };
        tuples.iter().flat_map(extend).take(MAX_TUPLES_PER_SUBTERM).collect()
    })
}

/// Replaces each of `atoms` by the variable for it. `expr` is shifted under those variables, and
/// stands under `depth` further ones. `cache` belongs to that depth.
fn replace_atoms(
    context: &mut Context,
    expr: Expr,
    atoms: &[Expr],
    depth: u32,
    cache: &mut ExprMap,
) -> Expr {
    let (bank, count) = (&mut context.bank, atoms.len() as u32);
    if bank.arguments(expr).is_empty() {
        let position = atoms.iter().position(|&atom| bank.shift(atom, depth + count) == expr);
        let to_variable =
            |position| bank.variable((depth + count - 1) as usize - position, bank.sort(expr));
        return position.map_or(expr, to_variable);
    } else if let Some(&known) = cache.get(&expr) {
        return known;
    }
    let (inner_depth, mut inner_cache) =
        (depth + bank.bound_sorts(expr).len() as u32, ExprMap::default());
    let arguments = context.map_arguments(expr, |context, argument| {
        let cache = if inner_depth == depth { &mut *cache } else { &mut inner_cache };
        replace_atoms(context, argument, atoms, inner_depth, cache)
    });
    *cache.entry(expr).or_insert(context.rebuild(expr, &arguments))
}
