//! The values of each sort in a model, and a canonical form in which equal values are identical.

use plica_logic::typed::{
    Function, Interpretation, Model, Signature, Sort, SortKind, Value, with_stack_guard,
};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// A sort whose values have a greater total size is not enumerated.
const MAX_ENUMERATED_VALUES: u64 = 100_000;

/// A field of a hash-consed value. A constructed field is identified by the address of its fields.
#[derive(PartialEq, Eq, Hash)]
enum FieldKey {
    Constructed(Function, *const Value),
    Other(Value),
}

/// Constructed values are hash-consed, so that the work on one follows its size as a DAG.
pub struct Domains<'a> {
    pub signature: &'a Signature,
    pub model: &'a Model,
    constructed_values: RefCell<FxHashMap<(Function, Vec<FieldKey>), Value>>,
    /// By constructor and address of the fields, the canonical forms of the values of `model`.
    canonical_forms: RefCell<FxHashMap<(Function, *const Value), Value>>,
    value_lists: RefCell<FxHashMap<Sort, Option<Rc<[Value]>>>>,
}

impl<'a> Domains<'a> {
    pub fn new(signature: &'a Signature, model: &'a Model) -> Self {
        let (constructed_values, canonical_forms, value_lists) = Default::default();
        Self { signature, model, constructed_values, canonical_forms, value_lists }
    }

    /// The value of `constructor` on canonical `fields`.
    pub fn construct_value(&self, constructor: Function, fields: Vec<Value>) -> Value {
        let to_key = |field: &Value| match field {
            Value::Constructed(inner, fields) => FieldKey::Constructed(*inner, fields.as_ptr()),
            other => FieldKey::Other(other.clone()),
        };
        let key = (constructor, fields.iter().map(to_key).collect());
        let mut values = self.constructed_values.borrow_mut();
        values.entry(key).or_insert_with(|| Value::Constructed(constructor, fields.into())).clone()
    }

    /// The number of values of `sort`, saturating. `enclosing` has the datatypes being counted.
    fn count_values(&self, sort: Sort, enclosing: &mut Vec<Sort>) -> u64 {
        with_stack_guard(|| match &self.signature[sort].kind {
            _ if sort == Sort::BOOL => 2,
            SortKind::Uninterpreted => {
                self.model.domain_sizes.get(&sort).map_or(1, |&size| size.into())
            }
            &SortKind::Array { index, element } => {
                let exponent = self.count_values(index, enclosing).try_into().unwrap_or(u32::MAX);
                self.count_values(element, enclosing).saturating_pow(exponent)
            }
            SortKind::Datatype(constructors) if !enclosing.contains(&sort) => {
                enclosing.push(sort);
                let count_tuples = |&constructor: &Function| {
                    let fields = self.signature[constructor].parameters.iter();
                    fields.fold(1_u64, |product, &field| {
                        if product == u64::MAX {
                            product
                        } else {
                            product.saturating_mul(self.count_values(field, enclosing))
                        }
                    })
                };
                let count = constructors.iter().map(count_tuples).fold(0, u64::saturating_add);
                enclosing.pop();
                count
            }
            _ => u64::MAX,
        })
    }

    /// All values of `sort`, in canonical form, unless there are too many.
    pub fn list_values(&self, sort: Sort) -> Option<Rc<[Value]>> {
        if let Some(values) = self.value_lists.borrow().get(&sort) {
            return values.clone();
        }
        let values = self.enumerate_values(sort).map(Rc::from);
        self.value_lists.borrow_mut().entry(sort).or_insert(values).clone()
    }

    /// A bound on the size of a value of the finite `sort`, in which only arrays count.
    pub fn compute_value_size(&self, sort: Sort) -> u64 {
        self.signature.array_parameters(sort).map_or(1, |parts @ [index, _]| {
            let sizes = parts.map(|part| with_stack_guard(|| self.compute_value_size(part)));
            self.count_values(index, &mut Vec::new())
                .saturating_mul(sizes[0].saturating_add(sizes[1]))
        })
    }

    fn enumerate_values(&self, sort: Sort) -> Option<Vec<Value>> {
        let count = Some(self.count_values(sort, &mut Vec::new())).filter(|&count| {
            count == 1
                || (count <= MAX_ENUMERATED_VALUES
                    && count.saturating_mul(self.compute_value_size(sort)) <= MAX_ENUMERATED_VALUES)
        })?;
        Some(match &self.signature[sort].kind {
            _ if count == 1 => vec![Value::default_of(self.signature, sort)],
            SortKind::Datatype(constructors) => {
                let mut values = Vec::new();
                for &constructor in constructors {
                    let tuples = self.list_tuples(&self.signature[constructor].parameters)?;
                    values.extend(
                        tuples.into_iter().map(|fields| self.construct_value(constructor, fields)),
                    );
                }
                values
            }
            &SortKind::Array { index, element } => {
                let indices = self.list_values(index)?;
                let to_array = |elements: Vec<Value>| {
                    let (default, entries) = (
                        elements[0].clone(),
                        indices.iter().map(|index| vec![index.clone()]).zip(elements),
                    );
                    self.make_array(index, Interpretation { entries: entries.collect(), default })
                };
                self.list_tuples(&vec![element; indices.len()])?
                    .into_iter()
                    .map(to_array)
                    .collect::<Option<_>>()?
            }
            SortKind::Uninterpreted => (0..count as u32).map(Value::Element).collect(),
            _ => vec![Value::Bool(false), Value::Bool(true)],
        })
    }

    fn list_tuples(&self, sorts: &[Sort]) -> Option<Vec<Vec<Value>>> {
        sorts.iter().try_fold(vec![Vec::new()], |prefixes, &sort| {
            let values = with_stack_guard(|| self.list_values(sort))?;
            Some(
                prefixes
                    .iter()
                    .flat_map(|prefix| {
                        values
                            .iter()
                            .map(move |value| [prefix, std::slice::from_ref(value)].concat())
                    })
                    .collect(),
            )
        })
    }

    /// An array of canonical indices and elements in canonical form: its default is its commonest element, and no entry has that.
    pub fn make_array(&self, index_sort: Sort, mut array: Interpretation) -> Option<Value> {
        if 2 * array.entries.len() as u64 >= self.count_values(index_sort, &mut Vec::new()) {
            let look_up = |index: Value| (vec![index.clone()], array.get(&[index]).clone());
            array.entries = self.list_values(index_sort)?.iter().cloned().map(look_up).collect();
            let mut counts = BTreeMap::<&Value, usize>::new();
            array.entries.values().for_each(|element| *counts.entry(element).or_default() += 1);
            array.default = counts.into_iter().max_by_key(|&(_, count)| count)?.0.clone();
        }
        array.entries.retain(|_, element| *element != array.default);
        Some(Value::Array(Arc::new(array)))
    }

    /// The canonical form of `value`, if it is a value of `sort`.
    pub fn canonicalize(&self, value: &'a Value, sort: Sort) -> Option<Value> {
        with_stack_guard(|| match (value, &self.signature[sort].kind) {
            (Value::Bool(_), _) => (sort == Sort::BOOL).then(|| value.clone()),
            (Value::Number(number), _) => (sort.is_numeric()
                && (number.is_integer() || sort != Sort::INT))
                .then(|| value.clone()),
            (&Value::Element(index), SortKind::Uninterpreted | SortKind::Opaque) => {
                (u64::from(index) < self.count_values(sort, &mut Vec::new())).then(|| value.clone())
            }
            (Value::Constructed(constructor, fields), SortKind::Datatype(constructors))
                if constructors.contains(constructor) =>
            {
                let key = (*constructor, fields.as_ptr());
                if let Some(known) = self.canonical_forms.borrow().get(&key) {
                    return Some(known.clone());
                }
                let fields = self.canonicalize_all(fields, &self.signature[key.0].parameters)?;
                let canonical = self.construct_value(key.0, fields);
                self.canonical_forms.borrow_mut().insert(key, canonical.clone());
                Some(canonical)
            }
            (Value::Array(array), &SortKind::Array { index, element }) => {
                self.make_array(index, self.canonicalize_function(array, &[index], element)?)
            }
            _ => None,
        })
    }

    fn canonicalize_all(&self, values: &'a [Value], sorts: &[Sort]) -> Option<Vec<Value>> {
        (values.len() == sorts.len()).then(|| {
            values.iter().zip(sorts).map(|(value, &sort)| self.canonicalize(value, sort)).collect()
        })?
    }

    pub fn canonicalize_function(
        &self,
        function: &'a Interpretation,
        parameters: &[Sort],
        result: Sort,
    ) -> Option<Interpretation> {
        let canonicalize_entry = |(arguments, value): (&'a Vec<Value>, &'a Value)| {
            Some((self.canonicalize_all(arguments, parameters)?, self.canonicalize(value, result)?))
        };
        let entries = function.entries.iter().map(canonicalize_entry).collect::<Option<_>>()?;
        Some(Interpretation { entries, default: self.canonicalize(&function.default, result)? })
    }
}
