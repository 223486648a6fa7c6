//! The user's sorts and symbols, as a finite model interprets them.

use crate::quote_name;
use plica_logic::typed::{self, Function, FunctionKind, Interpretation, Op, SortKind, Value};
use plica_logic::{FiniteModel, Problem, Signature, Sort, Symbol, SymbolKind, advance_tuple};
use std::borrow::Cow;

/// The signature of a problem's finite models. For a problem with theories, `$o` may be the sort of
/// an argument.
pub struct ModelSignature<'a> {
    /// The sorts and symbols, with names in TPTP syntax.
    pub signature: Cow<'a, Signature>,
    /// For a problem with theories, by sort, the typed sort that it stands for.
    pub(crate) typed_sorts: Vec<typed::Sort>,
    /// For a problem with theories, each function with its symbol.
    pub(crate) typed_functions: Vec<(Function, Symbol)>,
}

impl<'a> ModelSignature<'a> {
    /// `None` if a function or one of its sorts belongs to a theory, or if the problem needs lowering.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let (mut typed_sorts, mut typed_functions) = (Vec::new(), Vec::new());
        let Some(source) = problem.typed.as_ref().map(|typed| &typed.signature) else {
            let signature = Cow::Borrowed(&problem.context.signature);
            return Some(Self { signature, typed_sorts, typed_functions });
        };
        (!problem.needs_lowering()).then_some(())?;
        let mut signature = Signature::default();
        typed_sorts.extend([typed::Sort::BOOL, typed::Sort::INDIVIDUAL]);
        for sort in source.sorts().filter(|&sort| sort > typed::Sort::INDIVIDUAL) {
            if source[sort].kind == SortKind::Uninterpreted {
                let added = signature.add_sort(&quote_name(&source[sort].name));
                (added.0 as usize == typed_sorts.len()).then(|| typed_sorts.push(sort))?;
            }
        }
        let convert_sort =
            |sort: &typed::Sort| Some(Sort(typed_sorts.binary_search(sort).ok()? as u32));
        for function in source.functions() {
            let info = &source[function];
            let (name, kind) = match info.kind {
                FunctionKind::Uninterpreted => (quote_name(&info.name), SymbolKind::User),
                FunctionKind::DistinctObject => (info.name.to_string(), SymbolKind::Distinct),
                _ => return None,
            };
            let arguments: Vec<Sort> =
                info.parameters.iter().map(convert_sort).collect::<Option<_>>()?;
            signature.find(&name).is_none().then_some(())?;
            let symbol = signature.add(&name, &arguments, convert_sort(&info.result)?, kind);
            typed_functions.push((function, symbol));
        }
        Some(Self { signature: Cow::Owned(signature), typed_sorts, typed_functions })
    }

    /// For a problem with theories, `model` over its typed signature.
    pub fn convert_to_typed(&self, model: &FiniteModel) -> typed::Model {
        let mut converted = typed::Model::default();
        let sizes = self.typed_sorts.iter().copied().zip(model.domain_sizes.iter().copied());
        converted.domain_sizes.extend(sizes.skip(1));
        let convert_value = |(&sort, &element): (&Sort, &u32)| match sort {
            Sort::BOOLEAN => Value::Bool(element == 1),
            _ => Value::Element(element),
        };
        for &(function, symbol) in &self.typed_functions {
            let (info, table) = (&self.signature[symbol], &model.tables[symbol.index()]);
            let mut interpretation =
                Interpretation::constant(convert_value((&info.result, &table[0])));
            let (mut tuple, sizes) = (vec![0; info.arity()], model.get_sizes(&info.arguments));
            for value in table {
                if *value != table[0] {
                    let arguments = info.arguments.iter().zip(&tuple).map(convert_value).collect();
                    interpretation.entries.insert(arguments, convert_value((&info.result, value)));
                }
                advance_tuple(&mut tuple, &sizes);
            }
            let key = (Op::Apply(function), self.typed_sorts[info.result.0 as usize]);
            converted.functions.insert(key, interpretation);
        }
        converted
    }
}
