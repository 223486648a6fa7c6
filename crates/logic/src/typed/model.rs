//! Models as data: what an engine claims, before anything is checked.

use super::{Function, Op, Signature, Sort, SortKind};
use crate::Rational;
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// An element of a sort. Comparing, hashing and dropping it grow the stack as its depth requires.
#[derive(Clone, Debug)]
pub enum Value {
    /// A truth value.
    Bool(bool),
    /// A number.
    Number(Rational),
    /// An element of an uninterpreted sort, by index.
    Element(u32),
    /// A constructor with its arguments.
    Constructed(Function, Arc<[Value]>),
    /// An array, as a function of one index.
    Array(Arc<Interpretation>),
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        use Value::*;
        match (self, other) {
            (Bool(left), Bool(right)) => left.cmp(right),
            (Number(left), Number(right)) => left.cmp(right),
            (Element(left), Element(right)) => left.cmp(right),
            (Constructed(f, left), Constructed(g, right)) => {
                f.cmp(g).then_with(|| compare_shared(left, right))
            }
            (Array(left), Array(right)) => compare_shared(left, right),
            _ => self.variant_index().cmp(&other.variant_index()),
        }
    }
}

fn compare_shared<T: Ord + ?Sized>(left: &Arc<T>, right: &Arc<T>) -> Ordering {
    if Arc::ptr_eq(left, right) {
        Ordering::Equal
    } else {
        super::with_stack_guard(|| left.cmp(right))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Bool(value) => value.hash(state),
            Value::Number(number) => number.hash(state),
            Value::Element(index) => index.hash(state),
            Value::Constructed(constructor, fields) => {
                super::with_stack_guard(|| (constructor, fields).hash(state))
            }
            Value::Array(array) => super::with_stack_guard(|| array.hash(state)),
        }
    }
}

/// The depth of a value without constructors is at most that of its sort.
impl Drop for Value {
    fn drop(&mut self) {
        if let Value::Constructed(_, fields) = self
            && let Some(fields) = Arc::get_mut(fields)
        {
            super::with_stack_guard(|| fields.fill(Value::Bool(false)));
        }
    }
}

/// A function that has one value at all but finitely many points.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Interpretation {
    /// The values by arguments.
    pub entries: BTreeMap<Vec<Value>, Value>,
    /// The value at all other arguments.
    pub default: Value,
}

impl Interpretation {
    /// The function that is `default` everywhere.
    pub fn constant(default: Value) -> Self {
        Self { entries: BTreeMap::new(), default }
    }

    /// The value at `arguments`.
    pub fn get(&self, arguments: &[Value]) -> &Value {
        self.entries.get(arguments).unwrap_or(&self.default)
    }
}

/// An interpretation of a signature. What it does not list has the default value of its sort.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The number of elements of each uninterpreted sort, if that is not 1.
    pub domain_sizes: FxHashMap<Sort, u32>,
    /// By operator and result sort: the uninterpreted functions, and the operators that the
    /// theories leave unspecified at some points, such as division and selectors.
    pub functions: FxHashMap<(Op, Sort), Interpretation>,
    /// Values to try for a variable of an infinite sort, to show that its quantifier is false.
    pub witnesses: Vec<(Sort, Value)>,
}

impl Value {
    fn variant_index(&self) -> u8 {
        match self {
            Value::Bool(_) => 0,
            Value::Number(_) => 1,
            Value::Element(_) => 2,
            Value::Constructed(..) => 3,
            Value::Array(_) => 4,
        }
    }

    /// Some value of `sort`, which every model has.
    pub fn default_of(signature: &Signature, sort: Sort) -> Value {
        Self::build_default(signature, sort, &mut FxHashMap::default())
    }

    fn build_default(
        signature: &Signature,
        sort: Sort,
        cache: &mut FxHashMap<Sort, Value>,
    ) -> Value {
        if let Some(value) = cache.get(&sort) {
            return value.clone();
        }
        super::with_stack_guard(|| match signature[sort].kind {
            _ if sort == Sort::BOOL => Value::Bool(false),
            SortKind::BuiltIn => Value::Number(Rational::ZERO),
            SortKind::Array { element, .. } => {
                let default = Self::build_default(signature, element, cache);
                Value::Array(Arc::new(Interpretation::constant(default)))
            }
            SortKind::Datatype(_) => {
                let base = signature.find_base_constructor(sort);
                let base = base.expect("readers refuse datatypes that are not well-founded");
                let build = |&field: &Sort| Self::build_default(signature, field, cache);
                let fields = signature[base].parameters.iter().map(build).collect();
                cache.entry(sort).or_insert(Value::Constructed(base, fields)).clone()
            }
            _ => Value::Element(0),
        })
    }
}
