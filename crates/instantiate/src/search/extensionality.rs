//! Case splits on the equality of arrays, which lowered problems use as functions.
//!
//! If two arrays differ, extensionality gives an index at which they do.

use super::Solver;
use super::reasons::Conflict;
use plica_logic::typed::{Expr, Op};
use rustc_hash::FxHashMap;

/// Each split brings in a new index, with its matches.
const MAX_SPLITS_PER_ROUND: usize = 8;

impl Solver<'_> {
    fn is_array(&self, term: Expr) -> bool {
        self.signature.array_parameters(self.bank.sort(term)).is_some()
    }

    /// Arrays that are arguments must be equal, or have an index at which they differ.
    pub(super) fn split_on_shared_arrays(&mut self) -> Result<(), Conflict> {
        let is_shared = |parent, position| match self.bank.op(parent) {
            Op::Select | Op::Store => position > 0,
            op => op != Op::Equal,
        };
        let mut arrays = self.nodes.relevant_terms.clone();
        arrays.retain(|&term| self.is_array(term));
        arrays.sort_by_key(|&array| (self.bank.sort(array), self.egraph.root(array)));
        arrays.dedup_by_key(|array| self.egraph.root(*array));
        arrays.retain(|&array| self.is_argument_of(array, is_shared));
        for (index, &left) in arrays.iter().enumerate() {
            for &right in &arrays[index + 1..] {
                if self.bank.sort(left) == self.bank.sort(right) {
                    let equation = self.bank.equal(left, right);
                    self.split_on(equation, false, self.progress.cost_threshold);
                }
            }
        }
        Ok(())
    }

    /// Splits on a few pairs of arrays whose equality would make two applications congruent, the oldest first.
    pub(super) fn split_on_array_arguments(&mut self) -> Result<(), Conflict> {
        let (bank, egraph, mut pairs) = (&self.bank, &self.egraph, Vec::new());
        let mut groups = FxHashMap::<_, Vec<Expr>>::default();
        self.ticks += 4 * self.nodes.relevant_terms.len() as u64;
        for &term in &self.nodes.relevant_terms {
            let (op, arguments) = (bank.op(term), bank.arguments(term));
            let is_open = |(position, &argument): (usize, &Expr)| {
                self.is_array(argument) && (op != Op::Select || position > 0)
            };
            if !matches!(op, Op::Apply(_) | Op::Select)
                || !arguments.iter().enumerate().any(is_open)
                || self.nodes[term].generation + self.options.extensionality_cost
                    > self.progress.cost_threshold
            {
                continue;
            }
            let key = arguments
                .iter()
                .enumerate()
                .map(|entry| (!is_open(entry)).then(|| egraph.root(*entry.1)));
            let group = groups.entry((op, Vec::from_iter(key))).or_default();
            if group.iter().all(|&other| egraph.root(other) != egraph.root(term)) {
                for &other in group.iter().take(MAX_SPLITS_PER_ROUND) {
                    let sides = bank
                        .arguments(other)
                        .iter()
                        .zip(arguments)
                        .map(|(&a, &b)| [a.min(b), a.max(b)]);
                    pairs.extend(sides.filter(|&[a, b]| egraph.root(a) != egraph.root(b)));
                }
                group.push(term);
            }
        }
        self.ticks += 30 * (groups.len() + pairs.len()) as u64;
        let get_generation = |solver: &Self, pair: [Expr; 2]| {
            pair.map(|array| solver.nodes[array].generation).into_iter().max()
        };
        pairs.sort_by_key(|&pair| get_generation(self, pair));
        let mut split_count = 0;
        for pair @ [left, right] in pairs {
            let equation = self.bank.equal(left, right);
            if split_count < MAX_SPLITS_PER_ROUND && !self.has_flag(equation, super::Flag::Relevant)
            {
                split_count += 1;
                self.split_on(equation, false, get_generation(self, pair).unwrap_or(0) + 1);
            }
        }
        Ok(())
    }
}
