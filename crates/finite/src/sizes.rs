//! The order in which domain sizes are tried.
//!
//! A model has one domain for each declared sort. Its non-monotonic inferred sorts have exactly
//! that size, so they share a dimension. Each monotonic one may be smaller, and has its own.

use crate::flat::{FlatProblem, SortId};
use plica_logic::Sort;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// A size that varies independently of the others.
#[derive(Debug)]
struct Dimension {
    is_monotonic: bool,
    /// The non-monotonic dimension of the same declared sort, which is at least as large.
    enclosing: Option<usize>,
    /// The user's bound, or a size that suffices if any does.
    max_size: u32,
}

/// A queue of size vectors, by dimension. For every model within the bounds, it has a vector from
/// which growth reaches the sizes of a model.
#[derive(Debug, Default)]
pub struct SizeQueue {
    dimensions: Vec<Dimension>,
    /// By inferred sort.
    dimension_ids: Vec<usize>,
    /// Smallest sum first.
    pending: BinaryHeap<Reverse<(u64, Vec<u32>)>>,
    visited: FxHashSet<Vec<u32>>,
}

impl SizeQueue {
    /// Unless `visits_all_sizes`, a sort that only constants generate is no larger than their number.
    pub fn new(
        problem: &FlatProblem,
        get_bounds: impl Fn(Sort) -> RangeInclusive<u32>,
        first_size: u32,
        visits_all_sizes: bool,
    ) -> Self {
        // By inferred sort, the number of its distinct objects and a bound on that of its terms.
        let mut counts = vec![(0, 0_u32); problem.sorts.len()];
        for table in &problem.tables {
            if let Some(sort) = table.result_sort() {
                let added = if table.sorts.len() == 1 && !visits_all_sizes { 1 } else { u32::MAX };
                counts[sort].0 += u32::from(table.is_distinct_object);
                counts[sort].1 = counts[sort].1.saturating_add(added);
            }
        }
        let mut declared_term_counts: FxHashMap<Sort, u32> = FxHashMap::default();
        for (sort, &(_, term_count)) in problem.sorts.iter().zip(&counts) {
            let total = declared_term_counts.entry(sort.declared).or_default();
            *total = total.saturating_add(if visits_all_sizes { u32::MAX } else { term_count });
        }

        let (mut queue, mut sizes) = (Self::default(), Vec::new());
        let mut shared_ids: FxHashMap<Sort, usize> = FxHashMap::default();
        for (sort, &(object_count, term_count)) in problem.sorts.iter().zip(&counts) {
            let ((min_size, max_size), is_monotonic) =
                (get_bounds(sort.declared).into_inner(), sort.is_monotonic);
            let (id, min_size, term_count) = if is_monotonic {
                (sizes.len(), 1, term_count)
            } else {
                let id = *shared_ids.entry(sort.declared).or_insert(sizes.len());
                (id, min_size, declared_term_counts[&sort.declared])
            };
            if id == sizes.len() {
                let max_size = max_size.min(term_count.max(min_size));
                queue.dimensions.push(Dimension { is_monotonic, enclosing: None, max_size });
                sizes.push(first_size.min(max_size).max(min_size));
            }
            sizes[id] = sizes[id].max(object_count);
            queue.dimension_ids.push(id);
        }
        for (sort, &id) in problem.sorts.iter().zip(&queue.dimension_ids) {
            queue.dimensions[id].enclosing = shared_ids.get(&sort.declared).copied();
        }
        queue.push(sizes);
        queue
    }

    pub fn pop(&mut self) -> Option<Vec<u32>> {
        self.pending.pop().map(|Reverse((_, sizes))| sizes)
    }

    pub fn get_dimension(&self, sort: SortId) -> usize {
        self.dimension_ids[sort]
    }

    pub fn sort_count(&self) -> usize {
        self.dimension_ids.len()
    }

    pub fn allocated_bytes(&self) -> usize {
        (self.visited.len() + self.pending.len()) * (64 + 4 * self.dimensions.len())
    }

    /// The dimensions that are below their maximum in `sizes`.
    pub fn list_growable(&self, sizes: &[u32]) -> Vec<usize> {
        (0..sizes.len()).filter(|&id| sizes[id] < self.dimensions[id].max_size).collect()
    }

    /// Queues the successors of `sizes`, given that a model needs one of `core` to be larger.
    /// With `grows_all`, the monotonic ones grow together, and otherwise the smallest first.
    pub fn push_successors(&mut self, sizes: &[u32], core: &[usize], grows_all: bool) {
        let grow = |ids: &[usize]| {
            let mut grown = sizes.to_vec();
            ids.iter().for_each(|&id| grown[id] += 1);
            grown
        };
        let (mut monotonic, others): (Vec<usize>, Vec<usize>) =
            core.iter().partition(|&&id| self.dimensions[id].is_monotonic);
        let get_enclosing = |id: usize| self.dimensions[id].enclosing;
        // Growth within the enclosing size loses no model, so it needs no alternative.
        let is_within_limits =
            |&id: &usize| get_enclosing(id).is_some_and(|outer| sizes[id] < sizes[outer]);
        let mut successors = Vec::new();
        if monotonic.iter().any(is_within_limits) {
            monotonic.retain(is_within_limits);
        } else {
            let mut outer_ids = others;
            outer_ids.extend(monotonic.iter().filter_map(|&id| get_enclosing(id)));
            outer_ids.sort_unstable();
            outer_ids.dedup();
            for outer in outer_ids {
                let inner = monotonic.iter().filter(|&&id| get_enclosing(id) == Some(outer));
                successors.push(grow(&Vec::from_iter(inner.copied().chain([outer]))));
            }
            monotonic.retain(|&id| get_enclosing(id).is_none());
        }
        if let Some(min_size) = monotonic.iter().map(|&id| sizes[id]).min() {
            monotonic.retain(|&id| grows_all || sizes[id] == min_size);
            successors.push(grow(&monotonic));
        }
        successors.into_iter().for_each(|successor| self.push(successor));
    }

    fn push(&mut self, mut sizes: Vec<u32>) {
        for (id, dimension) in self.dimensions.iter().enumerate() {
            if let Some(outer) = dimension.enclosing {
                sizes[outer] = sizes[outer].max(sizes[id]);
            }
        }
        if sizes.iter().zip(&self.dimensions).all(|(&size, dimension)| size <= dimension.max_size)
            && self.visited.insert(sizes.clone())
        {
            self.pending.push(Reverse((sizes.iter().copied().map(u64::from).sum(), sizes)));
        }
    }
}
