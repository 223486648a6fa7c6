//! Rank-1 polymorphism: type variables, type constructors, and the instances of polymorphic constants.

use super::{Function, FunctionInfo, FunctionKind, Signature, Sort, SortKind, with_stack_guard};
use rustc_hash::FxHashMap;

/// The type variables of a formula are tracked as the bits of a word.
pub const MAX_TYPE_VARIABLES: usize = 64;

/// A polymorphic constant whose meaning the logic fixes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// Hilbert's choice operator.
    Choice,
    /// The definite description operator.
    Description,
    /// The constructor of tuples of this length.
    Tuple(usize),
    /// The component of a tuple.
    Projection {
        /// The length of the tuple.
        length: usize,
        /// The index of the component.
        position: usize,
    },
}

impl Builtin {
    /// Its name in THF. Those for tuples are Plica's additions.
    pub fn format_name(self) -> String {
        match self {
            Self::Choice => "@@+".to_owned(),
            Self::Description => "@@-".to_owned(),
            Self::Tuple(length) => format!("$tuple_{length}"),
            Self::Projection { length, position } => format!("$tuple_{length}_{position}"),
        }
    }

    /// The inverse of [`format_name`](Self::format_name).
    pub fn parse_name(name: &str) -> Option<Self> {
        match name {
            "@@+" => return Some(Self::Choice),
            "@@-" => return Some(Self::Description),
            _ => {}
        }
        let numbers = name.strip_prefix("$tuple_")?.split('_').map(|text| text.parse().ok());
        match numbers.collect::<Option<Vec<usize>>>()?[..] {
            [length @ 1..=MAX_TYPE_VARIABLES] => Some(Self::Tuple(length)),
            [length @ ..=MAX_TYPE_VARIABLES, position] if position < length => {
                Some(Self::Projection { length, position })
            }
            _ => None,
        }
    }
}

/// The interned sorts and functions that have no name of their own.
#[derive(Clone, Debug, Default)]
pub(super) struct InstanceTables {
    variables: Vec<Sort>,
    /// By type constructor, which is `None` for tuples, and by arguments.
    sorts: FxHashMap<Option<Sort>, FxHashMap<Box<[Sort]>, Sort>>,
    functions: FxHashMap<Function, FxHashMap<Box<[Sort]>, Function>>,
    builtins: FxHashMap<Builtin, Function>,
}

impl Signature {
    /// The first `count` type variables.
    pub fn intern_type_variables(&mut self, count: usize) -> Vec<Sort> {
        for index in self.instances.variables.len()..count {
            let variable = self.push_sort(&format!("T{index}"), SortKind::Variable(index), &[]);
            self.instances.variables.push(variable);
        }
        self.instances.variables[..count].to_vec()
    }

    /// `constructor` applied to `arguments`, or their tuple sort if it is `None`.
    pub fn intern_sort_instance(&mut self, constructor: Option<Sort>, arguments: &[Sort]) -> Sort {
        if let Some(&sort) = self.instances.sorts.entry(constructor).or_default().get(arguments) {
            return sort;
        }
        let name = constructor.map_or("tuple".into(), |sort| self[sort].name.clone());
        let kind = constructor.map_or(SortKind::Tuple, SortKind::Instance);
        let sort = self.push_sort(&name, kind, arguments);
        self.instances.sorts.entry(constructor).or_default().insert(arguments.into(), sort);
        sort
    }

    /// The sort of curried functions from `parameters` to `result`.
    pub fn intern_function_sort(&mut self, parameters: &[Sort], result: Sort) -> Sort {
        let add_parameter = |result, &parameter| self.intern_arrow_sort(parameter, result);
        parameters.iter().rev().fold(result, add_parameter)
    }

    /// The sorts of up to `max_count` parameters of a curried function, and the sort that remains.
    pub fn split_function_sort(&self, mut sort: Sort, max_count: usize) -> (Vec<Sort>, Sort) {
        let mut parameters = Vec::new();
        while parameters.len() < max_count
            && let Some([parameter, result]) = self.array_parameters(sort)
        {
            parameters.push(parameter);
            sort = result;
        }
        (parameters, sort)
    }

    /// Whether the values of `sort` are functions.
    #[inline]
    pub fn is_function_sort(&self, sort: Sort) -> bool {
        self.array_parameters(sort).is_some()
    }

    /// The polymorphic constant `generic` at `type_arguments`, or `generic` itself if there are none.
    pub fn intern_function_instance(
        &mut self,
        generic: Function,
        type_arguments: &[Sort],
    ) -> Function {
        if type_arguments.is_empty() {
            return generic;
        }
        let known = self.instances.functions.entry(generic).or_default().get(type_arguments);
        if let Some(&instance) = known {
            return instance;
        }
        let result = self.substitute_sort(self[generic].result, type_arguments);
        let kind = FunctionKind::Instance(generic, type_arguments.into());
        let instance = self.push_function(FunctionInfo { result, kind, ..self[generic].clone() });
        let instances = self.instances.functions.entry(generic).or_default();
        instances.insert(type_arguments.into(), instance);
        instance
    }

    /// The polymorphic constant of an instance with its type arguments, or else `function` with none.
    #[inline]
    pub fn split_instance(&self, function: Function) -> (Function, &[Sort]) {
        match &self[function].kind {
            FunctionKind::Instance(generic, type_arguments) => (*generic, type_arguments),
            _ => (function, &[]),
        }
    }

    /// The meaning of `function` or of its polymorphic constant, if the logic fixes it.
    pub fn find_builtin(&self, function: Function) -> Option<Builtin> {
        match self[self.split_instance(function).0].kind {
            FunctionKind::Generic { builtin, .. } => builtin,
            _ => None,
        }
    }

    /// The polymorphic constant for `builtin`.
    pub fn intern_builtin(&mut self, builtin: Builtin) -> Function {
        if let Some(&function) = self.instances.builtins.get(&builtin) {
            return function;
        }
        let arity = match builtin {
            Builtin::Choice | Builtin::Description => 1,
            Builtin::Tuple(length) | Builtin::Projection { length, .. } => length,
        };
        let variables = self.intern_type_variables(arity);
        let result = match builtin {
            Builtin::Choice | Builtin::Description => {
                let predicate = self.intern_arrow_sort(variables[0], Sort::BOOL);
                self.intern_arrow_sort(predicate, variables[0])
            }
            Builtin::Tuple(_) => {
                let tuple = self.intern_sort_instance(None, &variables);
                self.intern_function_sort(&variables, tuple)
            }
            Builtin::Projection { position, .. } => {
                let tuple = self.intern_sort_instance(None, &variables);
                self.intern_arrow_sort(tuple, variables[position])
            }
        };
        let kind = FunctionKind::Generic { arity, builtin: Some(builtin) };
        let (name, parameters) = (builtin.format_name().into(), Box::default());
        let function = self.push_function(FunctionInfo { name, parameters, result, kind });
        self.instances.builtins.insert(builtin, function);
        function
    }

    /// Replaces each type variable by the entry of `values` with its index.
    pub fn substitute_sort(&mut self, sort: Sort, values: &[Sort]) -> Sort {
        if self[sort].type_variables == 0 {
            return sort;
        } else if let SortKind::Variable(index) = self[sort].kind {
            return values[index];
        }
        let mut arguments = self[sort].arguments.clone();
        with_stack_guard(|| {
            for argument in &mut arguments {
                *argument = self.substitute_sort(*argument, values);
            }
        });
        match self[sort].kind {
            SortKind::Instance(constructor) => {
                self.intern_sort_instance(Some(constructor), &arguments)
            }
            SortKind::Tuple => self.intern_sort_instance(None, &arguments),
            _ => self.intern_arrow_sort(arguments[0], arguments[1]),
        }
    }

    /// Extends `bindings`, which is indexed by type variable, so that `patterns` become `targets`.
    /// Returns whether that is possible. If not, `bindings` may have been changed.
    pub fn match_sorts(
        &self,
        patterns: &[Sort],
        targets: &[Sort],
        bindings: &mut [Option<Sort>],
    ) -> bool {
        let match_sort = |(&pattern, &target): (&Sort, &Sort)| {
            let (left, right) = (&self[pattern], &self[target]);
            match (&left.kind, &right.kind) {
                _ if left.type_variables == 0 => pattern == target,
                (&SortKind::Variable(index), _) => *bindings[index].get_or_insert(target) == target,
                (left_kind, right_kind) => {
                    let are_functions =
                        self.is_function_sort(pattern) && self.is_function_sort(target);
                    (are_functions || left_kind == right_kind)
                        && with_stack_guard(|| {
                            self.match_sorts(&left.arguments, &right.arguments, bindings)
                        })
                }
            }
        };
        patterns.len() == targets.len() && patterns.iter().zip(targets).all(match_sort)
    }
}
