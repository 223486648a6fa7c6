//! The first-order sorts and symbols, with their names and meanings.

use super::Encoder;
use plica_logic::typed::{Expr, Function, FunctionKind, Op, Sort, SortKind, with_stack_guard};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    /// A closed term.
    pub meaning: Expr,
    pub arity: usize,
    /// In a plain problem, a symbol whose result is a truth value is a predicate or a function.
    pub is_predicate: bool,
}

/// Why a symbol exists, which decides how it is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A constant of the problem, with some of its arguments.
    Constant,
    /// In a plain problem, a constant or an apply symbol as a predicate.
    Predicate,
    Apply,
    Conditional,
    Closure,
    /// A closure that no formula has, for the engine to instantiate variables with.
    Candidate,
}

impl Encoder {
    /// The sort of the terms of the type `sort`.
    pub(super) fn encode_sort(&mut self, sort: Sort) -> Sort {
        if sort <= Sort::INDIVIDUAL && !(self.is_plain && sort == Sort::BOOL) {
            return sort;
        } else if let Some(&known) = self.sorts.get(&sort) {
            return known;
        }
        let source = &self.derivation.context.signature;
        let name = match &source[sort].kind {
            SortKind::Uninterpreted => source[sort].name.to_string(),
            SortKind::BuiltIn => "bool/0".to_owned(),
            SortKind::Array { .. } => format!("function/{}", sort.index()),
            _ => format!("{}/{}", source[sort].name, sort.index()),
        };
        let (parts, mut kind) = (source.array_parameters(sort), SortKind::Uninterpreted);
        // An uninterpreted sort has only the values that the problem names. An array sort has all, but
        // checking a model over it is too slow to repeat under each set of options.
        let has_all_functions = !self.is_plain && self.options == crate::Options::default();
        if (parts.is_some() && !has_all_functions) || source[sort].kind == SortKind::Tuple {
            self.derivation.lose_completeness("functions and tuples as values");
        }
        if let Some(parts) = parts.filter(|_| !self.is_plain) {
            let [index, element] = parts.map(|part| with_stack_guard(|| self.encode_sort(part)));
            kind = SortKind::Array { index, element };
        }
        let encoded = self.signature.add_sort(&name, kind);
        self.encoding.sorts.insert(self.signature[encoded].name.to_string(), sort);
        self.sorts.insert(sort, encoded);
        encoded
    }

    /// Applies the symbol for `meaning` to the encodings of `arguments`.
    pub(super) fn apply_symbol(
        &mut self,
        meaning: Expr,
        arguments: &[Expr],
        kind: SymbolKind,
    ) -> Expr {
        let arguments = self.encode_arguments(arguments);
        let function = self.intern_symbol(meaning, arguments.len(), kind);
        self.bank.apply(&self.signature, function, &arguments)
    }

    /// Applies the symbol for the identity on the type `sort` to the encoded `arguments`.
    pub(super) fn apply_identity(
        &mut self,
        sort: Sort,
        arguments: &[Expr],
        kind: SymbolKind,
    ) -> Expr {
        let variable = self.derivation.context.bank.variable(0, sort);
        let identity = self.derivation.context.lambda(&[sort], variable);
        let function = self.intern_symbol(identity, arguments.len(), kind);
        self.bank.apply(&self.signature, function, arguments)
    }

    pub(super) fn intern_symbol(
        &mut self,
        meaning: Expr,
        arity: usize,
        kind: SymbolKind,
    ) -> Function {
        let symbol = Symbol { meaning, arity, is_predicate: kind == SymbolKind::Predicate };
        if let Some(&(function, _)) = self.symbols.get(&symbol) {
            return function;
        }
        let context = &self.derivation.context;
        let (parameters, result) =
            context.signature.split_function_sort(context.bank.sort(meaning), arity);
        let info = match context.bank.op(meaning) {
            Op::Apply(function) => Some(&context.signature[function]),
            _ => None,
        };
        // Content hashes ignore what follows `#`, so a symbol is the same to a model at every type.
        let stem = match (info, kind) {
            (Some(info), _) if info.name.starts_with("hK") => "hK",
            (Some(info), _) => &info.name,
            (_, SymbolKind::Conditional) => "$ite",
            (_, SymbolKind::Closure | SymbolKind::Candidate) => "$lambda",
            _ => "$apply",
        };
        let (name, function_kind) = match info
            .filter(|info| info.kind == FunctionKind::DistinctObject)
        {
            Some(info) => (info.name.to_string(), FunctionKind::DistinctObject),
            None => (format!("{stem}/{arity}#{}", self.symbols.len()), FunctionKind::Uninterpreted),
        };
        let parameters = Vec::from_iter(parameters.into_iter().map(|sort| self.encode_sort(sort)));
        let result = if symbol.is_predicate { Sort::BOOL } else { self.encode_sort(result) };
        let function = self.signature.add_function(&name, &parameters, result, function_kind);
        self.encoding.symbols.insert(self.signature[function].name.to_string(), meaning);
        self.symbols.insert(symbol, (function, kind));
        function
    }
}
