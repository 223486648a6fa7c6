//! What the instance scorer knows of a problem's functions, and its keys for embeddings.

use crate::network::terms::MAX_SINE_LEVEL;
use plica_logic::hash_combine;
use plica_logic::typed::{Expr, ExprBank, Function, FunctionKind, Op, Problem};

/// A quantifier's key depends on at most so many of its nodes.
const MAX_HASHED_NODES: usize = 300;
const MAX_DESCRIBED_FUNCTIONS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct FunctionStats {
    /// A hash of its name without a numeric suffix, which Why3 varies from goal to goal.
    pub key: u64,
    pub is_interpreted: bool,
    /// The least SInE level of the assertions that have it. The goal has level 0.
    pub sine_level: u32,
    /// The number of assertions that have it.
    pub assertion_count: u32,
}

/// The statistics of a problem that the encoding of its instances reads.
pub struct InstanceContext {
    /// By function.
    pub(super) functions: Vec<FunctionStats>,
}

/// Calls `visit` once on each subexpression of `root` whose entry of `stamps` is not yet `stamp`.
fn for_each_subexpression(
    bank: &ExprBank,
    root: Expr,
    (stamps, stamp): (&mut [usize], usize),
    mut visit: impl FnMut(Expr),
) {
    let mut pending = vec![root];
    while let Some(expr) = pending.pop() {
        if std::mem::replace(&mut stamps[expr.index()], stamp) != stamp {
            pending.extend(bank.arguments(expr).iter().rev());
            visit(expr);
        }
    }
}

impl InstanceContext {
    /// `sine_levels` is indexed by assertion.
    pub fn new(problem: &Problem, sine_levels: &[u32]) -> Self {
        let create_stats = |function: Function| {
            let info = &problem.signature[function];
            let key = info.base_name().bytes().map(u64::from).fold(1, hash_combine);
            let is_interpreted = info.kind != FunctionKind::Uninterpreted;
            FunctionStats { key, is_interpreted, sine_level: MAX_SINE_LEVEL, assertion_count: 0 }
        };
        let mut functions: Vec<FunctionStats> =
            problem.signature.functions().map(create_stats).collect();
        let mut stamps = vec![usize::MAX; problem.bank.expr_count()];
        let mut last_assertions = vec![usize::MAX; functions.len()];
        for (index, (assertion, &level)) in problem.assertions.iter().zip(sine_levels).enumerate() {
            for_each_subexpression(
                &problem.bank,
                assertion.formula,
                (&mut stamps, index),
                |expr| {
                    if let Op::Apply(function) = problem.bank.op(expr)
                        && std::mem::replace(&mut last_assertions[function.index()], index) != index
                    {
                        let stats = &mut functions[function.index()];
                        stats.sine_level = stats.sine_level.min(level);
                        stats.assertion_count += 1;
                    }
                },
            );
        }
        Self { functions }
    }

    /// A hash of the quantifier's structure that ignores its closed terms, so that the inner
    /// quantifiers of all instances of one axiom have one key. Also the least and the greatest SInE
    /// level of the functions above its variables.
    pub(super) fn summarize_quantifier(
        &self,
        bank: &ExprBank,
        quantifier: Expr,
    ) -> (u64, [u32; 2]) {
        let (mut pending, mut key, mut levels) = (vec![quantifier], 2, [MAX_SINE_LEVEL, 0]);
        for _ in 0..MAX_HASHED_NODES {
            let Some(expr) = pending.pop() else { break };
            let token = match bank.op(expr) {
                Op::Pattern => continue,
                _ if expr != quantifier && bank.is_closed(expr) => {
                    key = hash_combine(key, 0);
                    continue;
                }
                Op::Apply(function) => {
                    let FunctionStats { key, sine_level, .. } = self.functions[function.index()];
                    levels = [levels[0].min(sine_level), levels[1].max(sine_level)];
                    key
                }
                Op::Variable(index) => 100 + u64::from(index),
                op => u64::from(super::encode::get_operator_index(op)) + 1,
            };
            key = hash_combine(key, token);
            pending.extend(bank.arguments(expr));
        }
        (key, levels)
    }

    /// For each embedding key of the problem, whether it is a quantifier's, and a name for it. A
    /// quantifier is named by its assertion and its rarest functions, since most scripts name none.
    pub fn describe_keys(problem: &Problem) -> Vec<(u64, (bool, String))> {
        let context = Self::new(problem, &vec![0; problem.assertions.len()]);
        let get_name = |function: Function| problem.signature[function].name.to_string();
        let mut descriptions: Vec<_> = (problem.signature.functions().zip(&context.functions))
            .map(|(function, stats)| (stats.key, (false, get_name(function))))
            .collect();
        let (bank, mut stamps) = (&problem.bank, vec![usize::MAX; problem.bank.expr_count()]);
        for (index, assertion) in problem.assertions.iter().enumerate() {
            let (mut quantifiers, mut functions) = (Vec::new(), Vec::new());
            for_each_subexpression(
                bank,
                assertion.formula,
                (&mut stamps, index),
                |expr| match bank.op(expr) {
                    Op::Forall(_) if bank.is_closed(expr) => quantifiers.push(expr),
                    Op::Apply(function) if !functions.contains(&function) => {
                        functions.push(function)
                    }
                    _ => {}
                },
            );
            functions.sort_by_key(|function| context.functions[function.index()].assertion_count);
            let names: Vec<String> =
                functions.into_iter().take(MAX_DESCRIBED_FUNCTIONS).map(get_name).collect();
            let description = format!("{} ({})", assertion.name, names.join(" "));
            let describe =
                |expr| (context.summarize_quantifier(bank, expr).0, (true, description.clone()));
            descriptions.extend(quantifiers.into_iter().map(describe));
        }
        descriptions
    }
}
