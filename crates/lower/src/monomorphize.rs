//! Monomorphisation: each polymorphic axiom is instantiated so that its constants become instances
//! that the goal or the earlier instances have.

use crate::Options;
use crate::derivation::{Derivation, Fact, is_class_fact};
use indexmap::IndexMap;
use plica_logic::Role;
use plica_logic::higher::{Context, Rule};
use plica_logic::typed::{Expr, Function, Op, Signature, Sort};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The matches that are tried for one axiom in one round.
const MAX_MATCH_COUNT: usize = 600;
/// The substitutions that are ranked for one axiom in one round, for each that may be used.
const RANKED_COUNT_FACTOR: usize = 6;
/// Beyond the first of each axiom, a round adds at most this many instances for each that one axiom may get.
const EXTRA_INSTANCE_COUNT_FACTOR: usize = 75;
const MAX_CLASS_INSTANCE_COUNT: usize = 3000;
/// The cost of an occurrence that the instance would be the first to have.
const UNKNOWN_OCCURRENCE_COST: u32 = 4;

/// A polymorphic constant with its type arguments, or `None` with the sort of a variable.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Occurrence {
    constant: Option<Function>,
    sorts: Box<[Sort]>,
}

/// A polymorphic fact.
struct Schema {
    fact: Fact,
    /// Those with type variables: constants with the most variables first, and then sorts.
    occurrences: Vec<Occurrence>,
    /// The bindings to start from, in which the unused variables are bound.
    initial_bindings: Vec<Option<Sort>>,
    used_substitutions: FxHashSet<Vec<Sort>>,
    instances: Vec<Fact>,
}

/// By the sorts of an occurrence, its distance from the goal.
type Distances = IndexMap<Box<[Sort]>, u32, FxBuildHasher>;

/// The monomorphic occurrences so far.
#[derive(Default)]
struct KnownOccurrences {
    /// By constant.
    distances: FxHashMap<Option<Function>, Distances>,
    seen: FxHashSet<Expr>,
}

fn list_occurrences(
    context: &Context,
    formula: Expr,
    seen: &mut FxHashSet<Expr>,
) -> Vec<Occurrence> {
    let mut occurrences = Vec::new();
    for expr in context.bank.list_subexpressions(formula, seen) {
        let (op, sort) = (context.bank.op(expr), context.bank.sort(expr));
        if let Op::Apply(function) = op
            && let (generic, sorts @ [_, ..]) = context.signature.split_instance(function)
        {
            occurrences.push(Occurrence { constant: Some(generic), sorts: sorts.into() });
        }
        let is_operand = matches!(op, Op::Variable(_) | Op::Lambda(_))
            || !context.signature.is_function_sort(sort);
        occurrences.extend(is_operand.then(|| Occurrence { constant: None, sorts: [sort].into() }));
    }
    occurrences
}

fn collect_variables(signature: &Signature, sorts: &[Sort]) -> u64 {
    sorts.iter().fold(0, |variables, &sort| variables | signature[sort].type_variables)
}

impl KnownOccurrences {
    fn add_formula(&mut self, context: &Context, formula: Expr, distance: u32) {
        for occurrence in list_occurrences(context, formula, &mut self.seen) {
            let by_sorts = self.distances.entry(occurrence.constant).or_default();
            by_sorts.entry(occurrence.sorts).or_insert(distance);
        }
    }

    /// The sorts of the occurrences of `constant`, from the one with index `start` on.
    fn list_sorts(
        &self,
        constant: Option<Function>,
        start: usize,
    ) -> impl Iterator<Item = &[Sort]> {
        let entries =
            self.distances.get(&constant).and_then(|by_sorts| by_sorts.get_range(start..));
        entries.into_iter().flatten().map(|(sorts, _)| &**sorts)
    }

    fn compute_cost(
        &self,
        signature: &mut Signature,
        schema: &Schema,
        substitution: &[Sort],
    ) -> u32 {
        let (mut unknown_count, mut max_distance, mut instance) = (0, 0, Vec::new());
        let has_constants = schema.occurrences[0].constant.is_some();
        for Occurrence { constant, sorts } in &schema.occurrences {
            if has_constants && constant.is_none() {
                break;
            }
            instance.clear();
            instance
                .extend(sorts.iter().map(|&sort| signature.substitute_sort(sort, substitution)));
            match self.distances.get(constant).and_then(|by_sorts| by_sorts.get(&instance[..])) {
                Some(&distance) => max_distance = max_distance.max(distance),
                None => unknown_count += 1,
            }
        }
        let size = substitution.iter().map(|&sort| signature[sort].size.min(100) - 1).sum::<u32>();
        UNKNOWN_OCCURRENCE_COST * unknown_count.min(3) + 2 * max_distance + size / 4
    }
}

/// A depth-first search for the substitutions of one schema.
struct Matcher<'a> {
    signature: &'a Signature,
    known: &'a KnownOccurrences,
    schema: &'a Schema,
    match_count: usize,
    max_substitution_count: usize,
    substitutions: Vec<Vec<Sort>>,
}

impl Matcher<'_> {
    /// Each of `occurrences` either matches a known one or is skipped.
    fn search(&mut self, occurrences: &[Occurrence], bindings: &[Option<Sort>]) {
        let unbound = (0..bindings.len()).filter(|&index| bindings[index].is_none());
        let unbound = unbound.fold(0_u64, |variables, index| variables | 1 << index);
        if unbound == 0 {
            let substitution = Vec::from_iter(bindings.iter().flatten().copied());
            let is_known = self.schema.used_substitutions.contains(&substitution)
                || self.substitutions.contains(&substitution);
            return self.substitutions.extend((!is_known).then_some(substitution));
        }
        let mut extended = bindings.to_vec();
        for (index, Occurrence { constant, sorts }) in occurrences.iter().enumerate() {
            // An instance that shares no constant with the others would be irrelevant.
            let is_irrelevant = constant.is_none()
                && self.schema.occurrences[0].constant.is_some()
                && bindings == self.schema.initial_bindings;
            if is_irrelevant || collect_variables(self.signature, sorts) & unbound == 0 {
                continue;
            }
            for targets in self.known.list_sorts(*constant, 0) {
                self.match_count += 1;
                if self.match_count > MAX_MATCH_COUNT
                    || self.substitutions.len() >= self.max_substitution_count
                {
                    return;
                }
                extended.copy_from_slice(bindings);
                if self.signature.match_sorts(sorts, targets, &mut extended) {
                    self.search(&occurrences[index + 1..], &extended);
                }
            }
        }
    }
}

impl Derivation {
    /// Replaces each polymorphic fact by its instances.
    pub fn monomorphize(&mut self, options: Options) {
        let facts = self.facts.clone();
        let mut schemas = Vec::from_iter(facts.iter().filter_map(|&fact| self.create_schema(fact)));
        if schemas.is_empty() {
            return;
        }
        self.lose_completeness("monomorphization");
        let mut known = KnownOccurrences::default();
        for (role, distance) in
            [(Role::NegatedConjecture, 0), (Role::Hypothesis, 0), (Role::Axiom, 1)]
        {
            for &fact in facts.iter().filter(|fact| fact.role == role) {
                if self.context.collect_type_variables(self.get_formula(fact)) == 0 {
                    known.add_formula(&self.context, self.get_formula(fact), distance);
                }
            }
        }
        let Context { signature, bank, .. } = &self.context;
        let (mut classes, mut others): (Vec<_>, Vec<_>) = (schemas.iter_mut())
            .partition(|schema| is_class_fact(signature, bank, self.get_formula(schema.fact)));
        for round in 0..options.type_round_count {
            self.run_round(
                &mut others,
                &mut known,
                round,
                options.max_type_instance_count as usize,
            );
        }
        self.instantiate_class_facts(&mut classes, &mut known);
        let mut schemas = schemas.into_iter().peekable();
        self.facts.clear();
        for fact in facts {
            match schemas.next_if(|schema| schema.fact.lemma == fact.lemma) {
                Some(schema) => self.facts.extend(schema.instances),
                None => self.facts.push(fact),
            }
        }
    }

    fn create_schema(&mut self, fact: Fact) -> Option<Schema> {
        let formula = self.get_formula(fact);
        let variables =
            Some(self.context.collect_type_variables(formula)).filter(|&all| all != 0)?;
        let initial_bindings = (0..self.context.compute_type_variable_bound(formula))
            .map(|index| (variables >> index & 1 == 0).then_some(Sort::INDIVIDUAL))
            .collect();
        let (signature, mut seen) = (&self.context.signature, FxHashSet::default());
        let count_variables =
            |entry: &Occurrence| collect_variables(signature, &entry.sorts).count_ones();
        let mut occurrences = list_occurrences(&self.context, formula, &mut FxHashSet::default());
        occurrences.retain(|entry| count_variables(entry) > 0 && seen.insert(entry.clone()));
        occurrences
            .sort_by_key(|entry| (entry.constant.is_none(), u32::MAX - count_variables(entry)));
        let (used_substitutions, instances) = Default::default();
        Some(Schema { fact, occurrences, initial_bindings, used_substitutions, instances })
    }

    fn run_round(
        &mut self,
        schemas: &mut [&mut Schema],
        known: &mut KnownOccurrences,
        round: u32,
        max_instance_count: usize,
    ) {
        // Each with whether it is an extra one, its cost, and the index of its schema.
        let mut candidates = Vec::new();
        for (index, schema) in schemas.iter().enumerate() {
            let mut matcher = Matcher {
                signature: &self.context.signature,
                known,
                schema,
                match_count: 0,
                max_substitution_count: RANKED_COUNT_FACTOR * (max_instance_count + 1),
                substitutions: Vec::new(),
            };
            matcher.search(&schema.occurrences, &schema.initial_bindings);
            let mut ranked =
                Vec::from_iter(matcher.substitutions.into_iter().map(|substitution| {
                    (
                        known.compute_cost(&mut self.context.signature, schema, &substitution),
                        substitution,
                    )
                }));
            ranked.sort_unstable();
            for (rank, (cost, substitution)) in
                (0..).zip(ranked.into_iter().take(max_instance_count))
            {
                let is_extra = rank > 0 || !schema.instances.is_empty();
                candidates.push((is_extra, cost + rank / 2, index, substitution));
            }
        }
        candidates.sort_unstable();
        let first_count = candidates.partition_point(|&(is_extra, ..)| !is_extra);
        candidates.truncate(first_count + EXTRA_INSTANCE_COUNT_FACTOR * max_instance_count);
        candidates.sort_by_key(|&(_, cost, ..)| cost);
        for (_, cost, index, substitution) in candidates {
            self.add_type_instance(schemas[index], substitution, known, round + 1 + cost / 8);
        }
    }

    /// Works backwards, from each conclusion to the classes and the smaller types that it needs.
    fn instantiate_class_facts(
        &mut self,
        schemas: &mut [&mut Schema],
        known: &mut KnownOccurrences,
    ) {
        let conclusions = Vec::from_iter(schemas.iter().map(|schema| {
            let (formula, bank) = (self.get_formula(schema.fact), &self.context.bank);
            let is_implication = bank.op(formula) == Op::Or;
            let conclusion = bank.arguments(formula).last().filter(|_| is_implication);
            let mut seen = FxHashSet::default();
            list_occurrences(&self.context, *conclusion.unwrap_or(&formula), &mut seen)
                .into_iter()
                .find(|occurrence| occurrence.constant.is_some())
        }));
        let (mut match_counts, mut instance_count) = (vec![0; schemas.len()], 0);
        loop {
            let previous_count = instance_count;
            for (index, conclusion) in conclusions.iter().enumerate() {
                let Some(Occurrence { constant, sorts }) = conclusion else { continue };
                let mut substitutions = Vec::<Vec<Sort>>::new();
                for targets in known.list_sorts(*constant, match_counts[index]) {
                    match_counts[index] += 1;
                    let mut bindings = schemas[index].initial_bindings.clone();
                    if self.context.signature.match_sorts(sorts, targets, &mut bindings) {
                        substitutions.extend(bindings.into_iter().collect::<Option<_>>());
                    }
                }
                for substitution in
                    substitutions.into_iter().take(MAX_CLASS_INSTANCE_COUNT - instance_count)
                {
                    self.add_type_instance(schemas[index], substitution, known, 0);
                    instance_count += 1;
                }
            }
            if instance_count == previous_count {
                return;
            }
        }
    }

    fn add_type_instance(
        &mut self,
        schema: &mut Schema,
        substitution: Vec<Sort>,
        known: &mut KnownOccurrences,
        distance: u32,
    ) {
        schema.used_substitutions.insert(substitution.clone());
        let lemma = self.derive(Rule::TypeInstantiation(substitution), vec![schema.fact.lemma]);
        schema.instances.push(Fact { lemma, ..schema.fact });
        known.add_formula(&self.context, self.lemmas[lemma].formula, distance);
    }
}
