//! Single-linkage clustering of related problems, for a group-wise validation split.
//!
//! Problems are related if they are duplicates or have the same origin. A problem of unknown origin
//! is also related to those that have its goal or most of its rare statements. Such similarity never
//! joins two known programs, since common goals and library axioms would chain them all.

use crate::problem_digest::ProblemDigest;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Statements and goals that more problems have are background theory, and relate no problems.
const MAX_DOCUMENT_FREQUENCY: usize = 200;
/// The least IDF weight that related problems share, as a fraction of the greater total weight.
const MIN_SIMILARITY: f64 = 0.4;

/// A union-find structure in which the smallest index represents a set.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn find(&mut self, mut index: usize) -> usize {
        while self.0[index] != index {
            self.0[index] = self.0[self.0[index]];
            index = self.0[index];
        }
        index
    }

    fn union(&mut self, first: usize, second: usize) {
        let (first, second) = (self.find(first), self.find(second));
        self.0[first.max(second)] = first.min(second);
    }
}

/// For each hash, the ascending indices of the items that have it.
fn build_inverted_index<T: Copy, I: IntoIterator<Item = u64>>(
    items: &[T],
    get_hashes: impl Fn(T) -> I,
) -> FxHashMap<u64, Vec<usize>> {
    let mut postings = FxHashMap::<u64, Vec<usize>>::default();
    for (index, &item) in items.iter().enumerate() {
        get_hashes(item).into_iter().for_each(|hash| postings.entry(hash).or_default().push(index));
    }
    postings
}

/// Calls `visit` with the indices and the similarity of each pair of similar problems.
fn for_each_similar_pair(digests: &[&ProblemDigest], mut visit: impl FnMut(usize, usize, f64)) {
    let count = digests.len();
    let is_rare =
        |_: &u64, list: &mut Vec<usize>| list.len() <= MAX_DOCUMENT_FREQUENCY.min(count / 2);
    let mut by_goal = build_inverted_index(digests, |digest| digest.goal_hash);
    by_goal.retain(is_rare);
    for list in by_goal.values() {
        for (position, &index) in list.iter().enumerate() {
            list[..position].iter().for_each(|&other| visit(index, other, MIN_SIMILARITY));
        }
    }

    let mut by_statement = build_inverted_index(digests, |digest| digest.sketch.0.iter().copied());
    by_statement.retain(is_rare);
    let get_postings = |index: usize| {
        let lists = digests[index].sketch.0.iter().filter_map(|hash| by_statement.get(hash));
        lists.map(|list| (list, libm::log(count as f64 / list.len() as f64)))
    };
    let total_weights: Vec<f64> =
        (0..count).map(|index| get_postings(index).map(|(_, idf)| idf).sum()).collect();
    for index in 0..count {
        let mut shared_weights = FxHashMap::<usize, f64>::default();
        for (list, idf) in get_postings(index) {
            for &other in list.iter().take_while(|&&other| other < index) {
                *shared_weights.entry(other).or_default() += idf;
            }
        }
        for (other, shared_weight) in shared_weights {
            let total_weight = total_weights[index].max(total_weights[other]);
            if shared_weight >= MIN_SIMILARITY * total_weight {
                visit(index, other, shared_weight / total_weight);
            }
        }
    }
}

/// Partitions the indices of `digests`, which also index `origins`, into groups of related problems.
pub(crate) fn find_related_groups(
    digests: &[&ProblemDigest],
    origins: &[Option<u64>],
) -> Vec<Vec<usize>> {
    let count = digests.len();
    let mut sets = DisjointSets((0..count).collect());
    let by_content = build_inverted_index(digests, |digest| [digest.content_hash]);
    let by_origin = build_inverted_index(origins, |origin| origin);
    for list in by_content.values().chain(by_origin.values()) {
        list.iter().for_each(|&index| sets.union(list[0], index));
    }

    let mut mixed_pairs = Vec::new();
    for_each_similar_pair(digests, |index, other, similarity| {
        match (origins[index], origins[other]) {
            (None, None) => sets.union(index, other),
            (Some(_), Some(_)) => {}
            _ => mixed_pairs.push((similarity, [index, other])),
        }
    });

    // A group without an origin joins the most similar program.
    let mut has_origin = vec![false; count];
    by_origin.values().for_each(|list| has_origin[sets.find(list[0])] = true);
    mixed_pairs.sort_by(|first, second| second.0.total_cmp(&first.0).then(first.1.cmp(&second.1)));
    for (_, pair) in mixed_pairs {
        let [first, second] = pair.map(|index| sets.find(index));
        if has_origin[first] != has_origin[second] {
            sets.union(first, second);
            has_origin[sets.find(first)] = true;
        }
    }

    let mut groups = BTreeMap::<usize, Vec<usize>>::new();
    (0..count).for_each(|index| groups.entry(sets.find(index)).or_default().push(index));
    groups.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use plica_tptp::{Reader, Source};

    fn group_texts(
        texts: impl Iterator<Item = String>,
        origins: &[Option<u64>],
    ) -> Vec<Vec<usize>> {
        let parse =
            |text| Reader::default().read(Source::from_text("test", text)).unwrap().finish();
        let digests: Vec<_> = texts.map(|text| ProblemDigest::new(&parse(text))).collect();
        find_related_groups(&Vec::from_iter(&digests), origins)
    }

    const THEORY: &str = "fof(t1, axiom, ! [X] : le(X,X)). fof(t2, axiom, le(zero,one)).";

    #[test]
    fn goals_of_one_program_form_a_group() {
        let create_problem = |index: usize| {
            let program = index % 4;
            format!(
                "{THEORY} fof(a, axiom, ! [X] : le(X,f{program}(X))). fof(b, axiom, inv{program}(zero)).
                 fof(c, axiom, ! [X] : (inv{program}(X) => inv{program}(f{program}(X)))).
                 fof(g, conjecture, le(zero,c{index}))."
            )
        };
        let expected = [[0, 4, 8], [1, 5, 9], [2, 6, 10], [3, 7, 11]];
        assert_eq!(group_texts((0..12).map(create_problem), &[None; 12]), expected);
    }

    #[test]
    fn duplicates_and_equal_goals_form_groups_and_a_shared_theory_does_not() {
        let texts = [
            format!("{THEORY} fof(a, axiom, p)."),
            format!("fof(renamed, axiom, (p)). % A comment.\n{THEORY}"),
            format!("{THEORY} fof(a, axiom, q1). fof(b, axiom, q2). fof(g, conjecture, r)."),
            format!("{THEORY} fof(a, axiom, q3). fof(b, axiom, q4). fof(g, conjecture, r)."),
            format!("{THEORY} fof(g, conjecture, s)."),
            format!("{THEORY} fof(g, conjecture, t)."),
        ];
        let expected = [vec![0, 1], vec![2, 3], vec![4], vec![5]];
        assert_eq!(group_texts(texts.into_iter(), &[None; 6]), expected);
    }

    #[test]
    fn origins_form_groups_and_an_equal_goal_joins_no_two_programs() {
        let create_problem = |index: usize| {
            let goal = if index < 3 { 0 } else { index };
            format!(
                "fof(a, axiom, p{index}). fof(b, axiom, q{index}). fof(g, conjecture, r{goal})."
            )
        };
        let origins = [Some(1), Some(2), None, Some(1), Some(2), None];
        let expected = [vec![0, 2, 3], vec![1, 4], vec![5]];
        assert_eq!(group_texts((0..6).map(create_problem), &origins), expected);
    }
}
