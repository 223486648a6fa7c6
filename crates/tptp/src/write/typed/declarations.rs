//! The `type` lines that a printer's expressions need.

use super::expressions::{ExprPrinter, Syntax};
use super::format_sort;
use crate::write::quote_name;
use plica_logic::typed::{Expr, Function, FunctionKind, Op, Sort, SortKind};
use std::collections::{BTreeMap, BTreeSet};

/// `keyword [T0: $tType, ...] : ` for the first `count` type variables, or nothing.
pub fn format_type_binder(keyword: &str, count: usize) -> String {
    let variables = Vec::from_iter((0..count).map(|index| format!("T{index}: $tType")));
    if count == 0 { String::new() } else { format!("{keyword} [{}] : ", variables.join(",")) }
}

impl ExprPrinter<'_> {
    pub(super) fn declare_symbols(&mut self, used: impl Iterator<Item = Expr>) {
        let (bank, signature) = (self.bank, self.signature);
        let (mut sorts, mut functions, mut skolems) =
            (Vec::new(), BTreeSet::new(), BTreeMap::new());
        for expr in used {
            sorts.extend(bank.bound_sorts(expr).iter().copied().chain([bank.sort(expr)]));
            match bank.op(expr) {
                Op::Apply(function) => {
                    let (generic, type_arguments) = signature.split_instance(function);
                    functions.extend([function, generic]);
                    sorts.extend(type_arguments);
                }
                Op::Skolem(id) => _ = skolems.insert(id, expr),
                _ => {}
            }
        }
        self.declare_sorts(sorts);
        functions.into_iter().for_each(|function| self.declare_function(function));
        // The order of these declarations is the order in which the constants are chosen.
        for constant in skolems.into_values() {
            let name = self.make_name("sK");
            self.declare(&name, &[], bank.sort(constant));
            self.names[constant.index()] = Some(name.into());
        }
    }

    fn declare_sorts(&mut self, mut pending: Vec<Sort>) {
        let (signature, mut sorts) = (self.signature, BTreeSet::new());
        if let Syntax::Curried { extra_sorts, .. } = self.syntax {
            pending.extend(extra_sorts);
        }
        while let Some(sort) = pending.pop() {
            if sort > Sort::INDIVIDUAL && sorts.insert(sort) && self.is_curried() {
                pending.extend(&signature[sort].arguments);
                if let SortKind::Instance(constructor) = signature[sort].kind {
                    pending.push(constructor);
                }
            }
        }
        for sort in sorts {
            let arity = match signature[sort].kind {
                SortKind::Constructor(arity) => arity,
                SortKind::Uninterpreted => 0,
                _ if self.is_curried() => continue,
                _ => 0,
            };
            self.start_line("type");
            self.write_sort(sort);
            self.text.extend([": ", &"$tType > ".repeat(arity), "$tType).\n"]);
        }
    }

    /// A polymorphic constant must be declared before its instances.
    fn declare_function(&mut self, function: Function) {
        let (signature, info) = (self.signature, &self.signature[function]);
        let content = info.name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let is_spellable = |text: &str| self.is_curried() || !text.contains(['"', '\\']);
        let name = match &info.kind {
            FunctionKind::DistinctObject if content.is_some_and(is_spellable) => {
                info.name.to_string()
            }
            FunctionKind::Generic { builtin: Some(builtin), .. } => builtin.format_name(),
            FunctionKind::Instance(generic, type_arguments) => {
                let types = type_arguments.iter().map(|&sort| format_sort(signature, sort, &[]));
                format!(
                    "({} @ {})",
                    self.function_names[generic],
                    Vec::from_iter(types).join(" @ ")
                )
            }
            _ => quote_name(&info.name),
        };
        match info.kind {
            FunctionKind::Instance(..) | FunctionKind::Generic { builtin: Some(_), .. } => {}
            FunctionKind::Generic { arity, .. } => {
                self.start_line("type");
                self.text.extend([&name, ": ", &format_type_binder("!>", arity)]);
                self.write_sort(info.result);
                self.text.push_str(").\n");
            }
            // The reader adds the unspecified parts of arithmetic itself, and they are not curried.
            _ if self.is_curried() && !info.parameters.is_empty() => {}
            _ => self.declare(&name, &info.parameters, info.result),
        }
        self.function_names.insert(function, name);
    }

    pub(super) fn make_name(&self, prefix: &str) -> String {
        let mut name = format!("{prefix}{}", self.line_count + 1);
        while self.signature.find_function(&name).is_some() {
            name.push('_');
        }
        name
    }

    pub(super) fn start_line(&mut self, role: &str) {
        self.line_count += 1;
        self.write_numbered(if self.is_curried() { "thf(t" } else { "tff(d" }, self.line_count);
        self.text.extend([", ", role, ", "]);
    }

    pub(super) fn declare(&mut self, name: &str, parameters: &[Sort], result: Sort) {
        self.start_line("type");
        let [opening, separator, closing] = match parameters.len() {
            0 => [""; 3],
            2.. if !self.is_curried() => ["(", " * ", ") > "],
            _ => ["", " > ", " > "],
        };
        self.text.extend([name, ": ", opening]);
        self.write_separated(separator, parameters, |printer, &sort| printer.write_sort(sort));
        self.text.push_str(closing);
        self.write_sort(result);
        self.text.push_str(").\n");
    }
}
