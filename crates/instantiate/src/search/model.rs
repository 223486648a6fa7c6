//! Reading a candidate model off the e-graph and the simplex.

use super::Solver;
use crate::arithmetic::is_polynomial_operator;
use plica_arith::DeltaRational;
use plica_logic::Rational;
use plica_logic::typed::{
    Expr, FunctionKind, Interpretation, Model, Op, Sort, SortKind, Value, with_stack_guard,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

struct ModelBuilder<'a> {
    solver: &'a Solver<'a>,
    /// By root.
    values: FxHashMap<Expr, Value>,
    /// A number above all in use, for classes that arithmetic does not constrain.
    unused_number: Rational,
    /// By root of an array, the element that it and all arrays connected by `store` have almost everywhere.
    default_elements: FxHashMap<Expr, Expr>,
    model: Model,
}

impl Solver<'_> {
    /// The values of the classes that arithmetic knows, with a `δ` that keeps different ones different.
    fn assign_numbers(&mut self) -> FxHashMap<Expr, Rational> {
        let mut symbolic = FxHashMap::<Expr, DeltaRational>::default();
        for &term in &self.nodes.relevant_terms {
            if let Some(known) = self.egraph.class(term).arithmetic_term {
                symbolic
                    .entry(self.egraph.root(term))
                    .or_insert_with(|| self.arithmetic.evaluate(&self.bank, known));
            }
        }
        let (distinct, mut delta) =
            (symbolic.values().collect::<FxHashSet<_>>(), self.arithmetic.simplex.choose_delta());
        while distinct.iter().map(|value| value.evaluate(&delta)).collect::<FxHashSet<_>>().len()
            < distinct.len()
        {
            delta = &delta / &Rational::from(2);
        }
        symbolic.iter().map(|(&root, value)| (root, value.evaluate(&delta))).collect()
    }

    fn find_default_elements(&self) -> FxHashMap<Expr, Expr> {
        let mut defaults = FxHashMap::default();
        for &constant in self
            .nodes
            .relevant_terms
            .iter()
            .filter(|&&term| self.bank.op(term) == Op::ConstantArray)
        {
            let (element, mut pending) = (self.bank.arguments(constant)[0], vec![constant]);
            while let Some(array) = pending.pop() {
                if defaults.insert(self.egraph.root(array), element).is_none() {
                    let is_store = |&term: &Expr| self.bank.op(term) == Op::Store;
                    pending.extend(
                        self.egraph
                            .members(array)
                            .filter(is_store)
                            .map(|store| self.bank.arguments(store)[0]),
                    );
                    let parents =
                        self.egraph.parent_uses(array).filter(|entry| entry.position == 0);
                    pending.extend(parents.map(|entry| entry.parent).filter(is_store));
                }
            }
        }
        defaults
    }

    pub(super) fn build_model(&mut self) -> Model {
        let numbers = self.assign_numbers();
        self.ticks += 40 * self.nodes.relevant_terms.len() as u64;
        let mut builder = ModelBuilder {
            solver: self,
            unused_number: numbers
                .values()
                .fold(Rational::ZERO, |greatest, value| greatest.max(value.ceil())),
            values: numbers.into_iter().map(|(root, value)| (root, Value::Number(value))).collect(),
            default_elements: self.find_default_elements(),
            model: Model::default(),
        };
        self.nodes.relevant_terms.iter().for_each(|&term| builder.add_entry(term));
        for function in self
            .signature
            .functions()
            .filter(|&f| self.signature[f].kind == FunctionKind::DistinctObject)
        {
            let key @ (_, sort) = (Op::Apply(function), self.signature[function].result);
            if !builder.model.functions.contains_key(&key) {
                let element = builder.add_element(sort);
                builder.model.functions.insert(key, Interpretation::constant(element));
            }
        }
        builder.model
    }
}

impl ModelBuilder<'_> {
    fn add_entry(&mut self, term: Expr) {
        let Solver { bank, signature, .. } = self.solver;
        let is_unspecified = match bank.op(term) {
            Op::Apply(function) => {
                !matches!(signature[function].kind, FunctionKind::Constructor(_))
            }
            op => {
                matches!(op, Op::Divide | Op::Quotient | Op::Remainder)
                    && !is_polynomial_operator(bank, term)
            }
        };
        if let Op::Skolem(_) = bank.op(term) {
            let witness = (bank.sort(term), self.find_value(term));
            self.model.witnesses.push(witness);
        } else if is_unspecified {
            let arguments =
                bank.arguments(term).iter().map(|&argument| self.find_value(argument)).collect();
            let (key, value) = ((bank.op(term), bank.sort(term)), self.find_value(term));
            self.model
                .functions
                .entry(key)
                .or_insert_with(|| Interpretation::constant(value.clone()))
                .entries
                .insert(arguments, value);
        }
    }

    fn add_element(&mut self, sort: Sort) -> Value {
        let size = self.model.domain_sizes.entry(sort).or_insert(0);
        *size += 1;
        Value::Element(*size - 1)
    }

    fn find_value(&mut self, term: Expr) -> Value {
        let Solver { bank, signature, egraph, nodes, sat, .. } = self.solver;
        let (sort, root) = (bank.sort(term), egraph.root(term));
        if sort == Sort::BOOL {
            return Value::Bool(sat.value(nodes.literal(bank, term)) == Some(true));
        } else if let Some(value) = self.values.get(&root) {
            return value.clone();
        }
        let value = with_stack_guard(|| match (&signature[sort].kind, egraph.class(root).value) {
            (SortKind::BuiltIn, _) => {
                self.unused_number += &Rational::ONE;
                Value::Number(self.unused_number.clone())
            }
            (SortKind::Datatype(_), Some(value)) if let Op::Apply(constructor) = bank.op(value) => {
                Value::Constructed(
                    constructor,
                    bank.arguments(value).iter().map(|&field| self.find_value(field)).collect(),
                )
            }
            (SortKind::Datatype(_), _) => Value::default_of(signature, sort),
            (&SortKind::Array { element, .. }, _) => self.build_array(root, element),
            _ => self.add_element(sort),
        });
        self.values.insert(root, value.clone());
        value
    }

    fn build_array(&mut self, root: Expr, element_sort: Sort) -> Value {
        let Solver { bank, signature, egraph, .. } = self.solver;
        // A datatype may hold an array of itself, so the recursion can return here.
        self.values.insert(root, Value::default_of(signature, bank.sort(root)));
        let default =
            self.default_elements.get(&root).copied().map(|element| self.find_value(element));
        let mut array = Interpretation::constant(
            default.unwrap_or_else(|| Value::default_of(signature, element_sort)),
        );
        for entry in egraph
            .parent_uses(root)
            .filter(|entry| entry.position == 0 && bank.op(entry.parent) == Op::Select)
        {
            if self.solver.has_flag(entry.parent, super::Flag::Relevant) {
                array.entries.insert(
                    vec![self.find_value(bank.arguments(entry.parent)[1])],
                    self.find_value(entry.parent),
                );
            }
        }
        Value::Array(Arc::new(array))
    }
}
