//! Sorts and functions. Instances of parametric sorts and overloaded functions are monomorphic
//! entries with names of their own.

use super::Builtin;
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use std::ops::Index;

/// A sort of some [`Signature`]. Every sort is inhabited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sort(u32);

impl Sort {
    /// Truth values.
    pub const BOOL: Sort = Sort(0);
    /// The integers.
    pub const INT: Sort = Sort(1);
    /// The rationals.
    pub const RAT: Sort = Sort(2);
    /// The reals.
    pub const REAL: Sort = Sort(3);
    /// TPTP's `$i`.
    pub const INDIVIDUAL: Sort = Sort(4);

    /// Whether its values are numbers.
    #[inline]
    pub fn is_numeric(self) -> bool {
        (1..=3).contains(&self.0)
    }

    /// Its index in tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What fixes the values of a sort.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SortKind {
    /// `Bool` or a numeric sort.
    BuiltIn,
    /// Nothing does.
    Uninterpreted,
    /// A theory that Plica does not implement, such as bit-vectors. No model is claimed with it.
    Opaque,
    /// Extensional arrays.
    Array {
        /// The sort of indices.
        index: Sort,
        /// The sort of elements.
        element: Sort,
    },
    /// An inductive datatype with these constructors.
    Datatype(Vec<Function>),
    /// The type variable with this index.
    Variable(usize),
    /// A type constructor of this arity. No expression has it as its sort.
    Constructor(usize),
    /// That type constructor, applied to the sort's arguments.
    Instance(Sort),
    /// The product of the sort's arguments.
    Tuple,
}

/// A sort's declaration.
#[derive(Clone, Debug)]
pub struct SortInfo {
    /// Without quotes. It is unique, unless the sort is a type variable or a compound type.
    pub name: SmolStr,
    /// What fixes its values.
    pub kind: SortKind,
    /// The sorts that an array sort, an instance or a tuple sort is made of.
    pub arguments: Box<[Sort]>,
    /// The bit set of the type variables in it.
    pub type_variables: u64,
    /// Its number of nodes as a tree, saturating.
    pub size: u32,
}

/// A function, predicate or constant of some [`Signature`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Function(u32);

impl Function {
    /// Its index in tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What fixes the meaning of a function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// Nothing does.
    Uninterpreted,
    /// A theory that Plica does not implement. No model is claimed with it.
    Opaque,
    /// It is a constant that differs from every other such constant.
    DistinctObject,
    /// It constructs a datatype, and has these selectors.
    Constructor(Vec<Function>),
    /// It returns an argument of a constructor, and is unspecified on other constructors.
    Selector {
        /// The constructor.
        constructor: Function,
        /// The argument's position.
        position: usize,
    },
    /// A polymorphic constant, whose sort has the first type variables. Expressions use its instances.
    Generic {
        /// The number of its type arguments.
        arity: usize,
        /// Its meaning, if the logic fixes it.
        builtin: Option<Builtin>,
    },
    /// A polymorphic constant with its type arguments.
    Instance(Function, Box<[Sort]>),
}

/// A function's declaration.
#[derive(Clone, Debug)]
pub struct FunctionInfo {
    /// Without quotes. It is unique, unless the function is a built-in or an instance.
    pub name: SmolStr,
    /// The sorts of the arguments.
    pub parameters: Box<[Sort]>,
    /// The sort of the result.
    pub result: Sort,
    /// What fixes its meaning.
    pub kind: FunctionKind,
}

impl FunctionInfo {
    /// The name without its numeric suffix, which Why3 varies from one goal to the next.
    pub fn base_name(&self) -> &str {
        self.name.trim_end_matches(|c: char| c.is_ascii_digit())
    }
}

/// The sizes of a [`Signature`], to truncate it to.
#[derive(Clone, Copy, Debug)]
pub struct SignatureMark {
    /// The number of sorts.
    pub sort_count: usize,
    /// The number of functions.
    pub function_count: usize,
}

/// The sorts and functions of a problem.
#[derive(Clone, Debug)]
pub struct Signature {
    sorts: Vec<SortInfo>,
    functions: Vec<FunctionInfo>,
    sorts_by_name: FxHashMap<SmolStr, Sort>,
    functions_by_name: FxHashMap<SmolStr, Function>,
    array_sorts: FxHashMap<[Sort; 2], Sort>,
    pub(super) instances: super::polymorphism::InstanceTables,
}

impl Default for Signature {
    fn default() -> Self {
        let (sorts, functions, sorts_by_name, functions_by_name, array_sorts, instances) =
            Default::default();
        let mut signature =
            Self { sorts, functions, sorts_by_name, functions_by_name, array_sorts, instances };
        for name in ["$o", "$int", "$rat", "$real"] {
            signature.add_sort(name, SortKind::BuiltIn);
        }
        signature.add_sort("$i", SortKind::Uninterpreted);
        signature
    }
}

/// A printable name like `name` that is not taken. The suffix holds `index`, so one is usually enough.
fn make_unique<T>(name: &str, index: usize, taken: &FxHashMap<SmolStr, T>) -> SmolStr {
    let is_printable = !name.is_empty() && !name.contains(char::is_control);
    let mut name =
        if is_printable { name.into() } else { format_smolstr!("?{}", name.escape_debug()) };
    while taken.contains_key(&name) {
        name = format_smolstr!("{name}!{index}");
    }
    name
}

impl Signature {
    /// Adds a sort. If `name` is taken, it gets a suffix.
    pub fn add_sort(&mut self, name: &str, kind: SortKind) -> Sort {
        let name = make_unique(name, self.sorts.len(), &self.sorts_by_name);
        let sort = match kind {
            SortKind::Array { index, element } => self.push_sort(&name, kind, &[index, element]),
            _ => self.push_sort(&name, kind, &[]),
        };
        self.sorts_by_name.insert(name, sort);
        sort
    }

    /// Adds a sort that cannot be found by its name.
    pub(super) fn push_sort(&mut self, name: &str, kind: SortKind, arguments: &[Sort]) -> Sort {
        let mut type_variables = if let SortKind::Variable(index) = kind { 1 << index } else { 0 };
        let mut size = 1_u32;
        for &argument in arguments {
            type_variables |= self[argument].type_variables;
            size = size.saturating_add(self[argument].size);
        }
        let (name, arguments) = (name.into(), arguments.into());
        self.sorts.push(SortInfo { name, kind, arguments, type_variables, size });
        Sort(self.sorts.len() as u32 - 1)
    }

    /// Adds a function that cannot be found by its name.
    pub(super) fn push_function(&mut self, info: FunctionInfo) -> Function {
        self.functions.push(info);
        Function(self.functions.len() as u32 - 1)
    }

    /// The sort of arrays from `index` to `element`.
    pub fn intern_array_sort(&mut self, index: Sort, element: Sort) -> Sort {
        self.intern_array_sort_with(index, element, |this, kind| this.add_sort("Array", kind))
    }

    /// The type of functions from `parameter` to `result`: an array sort whose name is empty.
    pub fn intern_arrow_sort(&mut self, parameter: Sort, result: Sort) -> Sort {
        let add_sort = |this: &mut Self, kind| this.push_sort("", kind, &[parameter, result]);
        self.intern_array_sort_with(parameter, result, add_sort)
    }

    fn intern_array_sort_with(
        &mut self,
        index: Sort,
        element: Sort,
        add_sort: impl FnOnce(&mut Self, SortKind) -> Sort,
    ) -> Sort {
        if let Some(&sort) = self.array_sorts.get(&[index, element]) {
            return sort;
        }
        let sort = add_sort(self, SortKind::Array { index, element });
        self.array_sorts.insert([index, element], sort);
        sort
    }

    /// Adds a function. If `name` is taken, it gets a suffix.
    pub fn add_function(
        &mut self,
        name: &str,
        parameters: &[Sort],
        result: Sort,
        kind: FunctionKind,
    ) -> Function {
        let name = make_unique(name, self.functions.len(), &self.functions_by_name);
        self.functions_by_name.insert(name.clone(), Function(self.functions.len() as u32));
        self.push_function(FunctionInfo { name, parameters: parameters.into(), result, kind })
    }

    /// Adds a constructor of `datatype`, and a selector for each of its named `fields`.
    pub fn add_constructor(
        &mut self,
        datatype: Sort,
        name: &str,
        fields: &[(&str, Sort)],
    ) -> Function {
        let parameters: Vec<Sort> = fields.iter().map(|&(_, sort)| sort).collect();
        let constructor = self.add_function(name, &parameters, datatype, FunctionKind::Opaque);
        let add_selector = |(position, &(name, sort)): (usize, &(&str, Sort))| {
            let kind = FunctionKind::Selector { constructor, position };
            self.add_function(name, &[datatype], sort, kind)
        };
        let selectors = fields.iter().enumerate().map(add_selector).collect();
        self.functions[constructor.index()].kind = FunctionKind::Constructor(selectors);
        if let SortKind::Datatype(constructors) = &mut self.sorts[datatype.index()].kind {
            constructors.push(constructor);
        }
        constructor
    }

    /// The sort of that name.
    pub fn find_sort(&self, name: &str) -> Option<Sort> {
        self.sorts_by_name.get(name).copied()
    }

    /// The function of that name.
    #[inline]
    pub fn find_function(&self, name: &str) -> Option<Function> {
        self.functions_by_name.get(name).copied()
    }

    /// Every sort, in order of addition.
    pub fn sorts(&self) -> impl Iterator<Item = Sort> + use<> {
        (0..self.sorts.len() as u32).map(Sort)
    }

    /// Every function, in order of addition.
    pub fn functions(&self) -> impl Iterator<Item = Function> + use<> {
        (0..self.functions.len() as u32).map(Function)
    }

    /// The constructors of a datatype, and none for another sort.
    pub fn constructors(&self, sort: Sort) -> &[Function] {
        if let SortKind::Datatype(constructors) = &self[sort].kind { constructors } else { &[] }
    }

    /// The selectors of a constructor, and none for another function.
    pub fn selectors(&self, function: Function) -> &[Function] {
        if let FunctionKind::Constructor(selectors) = &self[function].kind {
            selectors
        } else {
            &[]
        }
    }

    /// The index and element sorts of an array sort.
    pub fn array_parameters(&self, sort: Sort) -> Option<[Sort; 2]> {
        if let SortKind::Array { index, element } = self[sort].kind {
            Some([index, element])
        } else {
            None
        }
    }

    /// A constructor of a value of `sort` with the least depth, so that the same choice for its
    /// fields terminates. `None` if the datatype is not well-founded.
    pub fn find_base_constructor(&self, sort: Sort) -> Option<Function> {
        let list_fields = |constructor: Function| {
            let fields = self[constructor].parameters.iter().map(|&field| self.strip_arrays(field));
            fields.filter(|&field| matches!(self[field].kind, SortKind::Datatype(_)))
        };
        let find_constructor = |sort: Sort, inhabited: &FxHashSet<Sort>| {
            let constructors = self.constructors(sort).iter().copied();
            let usable = constructors.filter(|&c| list_fields(c).all(|f| inhabited.contains(&f)));
            usable.min_by_key(|&constructor| self[constructor].parameters.len())
        };
        let (mut inhabited, mut reachable) = (FxHashSet::default(), vec![sort]);
        let (mut seen, mut expanded_count) = (FxHashSet::from_iter([sort]), 0);
        // Each round finds the datatypes that have a value of one more level.
        loop {
            if let base @ Some(_) = find_constructor(sort, &inhabited) {
                return base;
            }
            while let Some(&next) = reachable.get(expanded_count) {
                let fields = self.constructors(next).iter().flat_map(|&c| list_fields(c));
                reachable.extend(fields.filter(|&field| seen.insert(field)));
                expanded_count += 1;
            }
            let has_value = |sort: &mut Sort| find_constructor(*sort, &inhabited).is_some();
            let found: Vec<Sort> = reachable.extract_if(.., has_value).collect();
            if found.is_empty() {
                return None;
            }
            expanded_count = reachable.len();
            inhabited.extend(found);
        }
    }

    /// The sort of the innermost elements.
    fn strip_arrays(&self, mut sort: Sort) -> Sort {
        while let Some([_, element]) = self.array_parameters(sort) {
            sort = element;
        }
        sort
    }

    /// The present sizes.
    pub fn mark(&self) -> SignatureMark {
        SignatureMark { sort_count: self.sorts.len(), function_count: self.functions.len() }
    }

    /// Removes all that was added since `mark`, none of which may be polymorphic.
    pub fn truncate(&mut self, mark: SignatureMark) {
        for SortInfo { name, kind, .. } in self.sorts.drain(mark.sort_count..) {
            self.sorts_by_name.remove(&name);
            if let SortKind::Array { index, element } = kind {
                self.array_sorts.remove(&[index, element]);
            }
        }
        for info in self.functions.drain(mark.function_count..) {
            self.functions_by_name.remove(&info.name);
        }
    }
}

impl Index<Sort> for Signature {
    type Output = SortInfo;

    #[inline]
    fn index(&self, sort: Sort) -> &SortInfo {
        &self.sorts[sort.index()]
    }
}

impl Index<Function> for Signature {
    type Output = FunctionInfo;

    #[inline]
    fn index(&self, function: Function) -> &FunctionInfo {
        &self.functions[function.index()]
    }
}
