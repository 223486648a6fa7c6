//! Expressions as TXF or THF text, with an abbreviation for each large one that occurs twice.

use super::format_sort;
use plica_logic::MAX_NESTING;
use plica_logic::typed::{Expr, ExprBank, Function, Op, Signature, Sort, with_stack_guard};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::fmt::Write;

/// An expression is abbreviated if repeating it would take more nodes than this, about the length of a definition.
const MAX_REPEATED_SIZE: u64 = 24;
/// One with free variables is unfolded again at each use, so it must be larger.
const MIN_OPEN_ABBREVIATION_SIZE: u64 = 200;
/// A deeper expression is abbreviated, so that the proof stays within the reader's limit.
const MAX_PRINTED_DEPTH: usize = MAX_NESTING / 4;

/// Free variables by de Bruijn index.
type FreeVariables = BTreeMap<u32, Sort>;

#[derive(Clone, Copy)]
pub enum Syntax<'a> {
    /// TXF.
    FirstOrder,
    /// THF.
    Curried {
        /// By expression, whether it has type variables, so that no constant can abbreviate it.
        is_polymorphic: &'a [bool],
        /// The sorts to declare beyond those of the expressions.
        extra_sorts: &'a [Sort],
    },
}

pub struct ExprPrinter<'a> {
    pub(super) signature: &'a Signature,
    pub(super) bank: &'a ExprBank,
    pub(super) syntax: Syntax<'a>,
    pub text: String,
    /// By expression, its name if it is a Skolem constant or is abbreviated.
    pub(super) names: Vec<Option<Box<str>>>,
    parameters: FxHashMap<Expr, FreeVariables>,
    pub(super) function_names: FxHashMap<Function, String>,
    /// The number of variables in scope. They are named by their level.
    variable_count: u32,
    pub(super) line_count: usize,
}

impl<'a> ExprPrinter<'a> {
    /// Starts a text with the declarations and abbreviations for `roots`.
    pub fn new(
        signature: &'a Signature,
        bank: &'a ExprBank,
        roots: impl Iterator<Item = Expr>,
        syntax: Syntax<'a>,
    ) -> Self {
        let mut use_counts = vec![0_u64; bank.expr_count()];
        roots.for_each(|root| use_counts[root.index()] += 1);
        // Arguments are older than their expression, so one pass from the newest counts all uses.
        for expr in (0..use_counts.len()).rev().map(Expr::from_index) {
            let count = use_counts[expr.index()];
            let added = if bank.op(expr) == Op::Not { count } else { count.min(1) };
            bank.arguments(expr).iter().for_each(|argument| use_counts[argument.index()] += added);
        }
        let (text, parameters, function_names) = Default::default();
        let names = vec![None; use_counts.len()];
        let mut printer = Self {
            signature,
            bank,
            syntax,
            text,
            names,
            parameters,
            function_names,
            variable_count: 0,
            line_count: 0,
        };
        let used =
            (0..use_counts.len()).filter(|&index| use_counts[index] > 0).map(Expr::from_index);
        printer.declare_symbols(used.clone());
        let mut printed_sizes = vec![1_u64; use_counts.len()];
        let mut printed_depths = vec![0; use_counts.len()];
        for expr in used.filter(|&expr| !bank.arguments(expr).is_empty()) {
            let size = bank
                .arguments(expr)
                .iter()
                .fold(1_u64, |size, argument| size.saturating_add(printed_sizes[argument.index()]));
            let threshold =
                if bank.is_closed(expr) { MAX_REPEATED_SIZE } else { MIN_OPEN_ABBREVIATION_SIZE };
            let depths =
                bank.arguments(expr).iter().map(|argument| printed_depths[argument.index()]);
            let depth = 1 + depths.max().unwrap_or(0);
            let repeated_size = size.saturating_mul(use_counts[expr.index()] - 1);
            let is_polymorphic = matches!(syntax, Syntax::Curried { is_polymorphic, .. } if is_polymorphic[expr.index()]);
            if (repeated_size > threshold || depth > MAX_PRINTED_DEPTH)
                && bank.op(expr) != Op::Not
                && !is_polymorphic
            {
                printer.abbreviate(expr);
            } else {
                (printed_sizes[expr.index()], printed_depths[expr.index()]) = (size, depth);
            }
        }
        printer
    }

    pub(super) fn is_curried(&self) -> bool {
        matches!(self.syntax, Syntax::Curried { .. })
    }

    fn abbreviate(&mut self, expr: Expr) {
        let name = self.make_name(if self.is_curried() { "hD" } else { "sD" });
        let (variables, sort) = (self.bank.collect_free_variables(expr), self.bank.sort(expr));
        self.declare(&name, &Vec::from_iter(variables.values().copied()), sort);
        self.start_line("definition");
        self.variable_count = self.bank.free_variable_bound(expr);
        let (has_parameters, binder) =
            (!variables.is_empty(), variables.iter().map(|(&index, &sort)| (index, sort)));
        let relation = if sort == Sort::BOOL { " <=> " } else { " = " };
        self.names[expr.index()] = Some(name.as_str().into());
        self.parameters.insert(expr, variables.clone());
        if has_parameters && self.is_curried() {
            self.text.extend([&name, " = ("]);
            self.write_binder("^", binder);
        } else {
            if has_parameters {
                self.write_binder("!", binder);
                self.text.push('(');
            }
            self.write_expr(expr);
            self.text.push_str(relation);
        }
        self.write_unabbreviated(expr);
        self.text.extend([
            if has_parameters { ")" } else { "" },
            ", introduced(definition, [], [])).\n",
        ]);
        self.variable_count = 0;
    }

    pub fn write_numbered(&mut self, prefix: &str, number: usize) {
        self.text.extend([prefix, itoa::Buffer::new().format(number)]);
    }

    pub fn write_separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut write_item: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            self.text.push_str(if position == 0 { "" } else { separator });
            write_item(self, item);
        }
    }

    pub fn write_sort(&mut self, sort: Sort) {
        self.text.push_str(&format_sort(self.signature, sort, &[]))
    }

    fn write_variable(&mut self, index: u32) {
        self.write_numbered("X", (self.variable_count - 1 - index) as usize);
    }

    fn write_binder(&mut self, keyword: &str, variables: impl Iterator<Item = (u32, Sort)>) {
        self.text.extend([keyword, " ["]);
        self.write_separated(",", variables, |printer, (index, sort)| {
            printer.write_variable(index);
            printer.text.push_str(": ");
            printer.write_sort(sort);
        });
        self.text.push_str("] : ");
    }

    /// Writes an expression so that it can be an operand of any connective.
    pub fn write_expr(&mut self, expr: Expr) {
        let Some(name) = &self.names[expr.index()] else {
            return with_stack_guard(|| self.write_unabbreviated(expr));
        };
        if self.bank.is_closed(expr) {
            return self.text.push_str(name);
        }
        let (name, indices) =
            (name.clone(), Vec::from_iter(self.parameters[&expr].keys().copied()));
        self.write_call(&name, indices, Self::write_variable);
    }

    /// `head(a,b)` or `(head @ a @ b)`.
    fn write_call<T>(
        &mut self,
        head: &str,
        arguments: impl IntoIterator<Item = T>,
        write_argument: impl FnMut(&mut Self, T),
    ) {
        let [before, after, separator] =
            if self.is_curried() { ["(", " @ ", " @ "] } else { ["", "(", ","] };
        self.text.extend([before, head, after]);
        self.write_separated(separator, arguments, write_argument);
        self.text.push(')');
    }

    fn write_arguments(&mut self, opening: &str, separator: &str, arguments: &[Expr]) {
        self.text.push_str(opening);
        self.write_separated(separator, arguments.iter().copied(), Self::write_expr);
        self.text.push(')');
    }

    fn write_unabbreviated(&mut self, expr: Expr) {
        let bank = self.bank;
        let (arguments, sort) = (bank.arguments(expr), bank.sort(expr));
        let name;
        let head = match bank.op(expr) {
            Op::Apply(function) if arguments.is_empty() => {
                return self.text.push_str(&self.function_names[&function]);
            }
            Op::Apply(function) => {
                name = self.function_names[&function].clone();
                &name
            }
            Op::Select if self.is_curried() => {
                let mut spine = vec![arguments[1], arguments[0]];
                while let Some(inner) = spine.pop_if(|head| {
                    bank.op(*head) == Op::Select && self.names[head.index()].is_none()
                }) {
                    spine.extend(bank.arguments(inner).iter().rev());
                }
                spine.reverse();
                return self.write_arguments("(", " @ ", &spine);
            }
            Op::Variable(index) => return self.write_variable(index),
            Op::Constant(value) => {
                return self.text.push_str(if value { "$true" } else { "$false" });
            }
            Op::Number(_) => return self.write_number(expr),
            Op::Not => {
                self.text.push('~');
                return self.write_expr(arguments[0]);
            }
            Op::And => return self.write_arguments("(", " & ", arguments),
            Op::Or => return self.write_arguments("(", " | ", arguments),
            Op::Equal => {
                return self.write_arguments(
                    "(",
                    if bank.sort(arguments[0]) == Sort::BOOL { " <=> " } else { " = " },
                    arguments,
                );
            }
            op @ (Op::Forall(_) | Op::Lambda(_)) => {
                let sorts = bank.bound_sorts(expr);
                let [opening, closing] =
                    if let Op::Lambda(_) = op { ["(^", ")"] } else { ["!", ""] };
                self.variable_count += sorts.len() as u32;
                self.write_binder(
                    opening,
                    (0..sorts.len() as u32).rev().zip(sorts.iter().copied()),
                );
                self.write_expr(arguments[0]);
                self.text.push_str(closing);
                return self.variable_count -= sorts.len() as u32;
            }
            Op::ConstantArray => {
                self.text.push_str("$constant_array(");
                self.write_sort(sort);
                return self.write_arguments(",", ",", arguments);
            }
            Op::Ite => "$ite",
            Op::Distinct => "$distinct",
            Op::Add => "$sum",
            Op::Multiply => "$product",
            Op::LessEqual => "$lesseq",
            Op::Divide => "$quotient",
            Op::Quotient => "$quotient_e",
            Op::Remainder => "$remainder_e",
            Op::Floor => "$to_int",
            Op::Convert if sort == Sort::RAT => "$to_rat",
            Op::Convert => "$to_real",
            Op::Select => "$select",
            Op::Store => "$store",
            Op::Skolem(_) | Op::Pattern => {
                unreachable!("a constant has a name, and a proof has no triggers")
            }
        };
        self.write_call(head, arguments.iter().copied(), Self::write_expr);
    }

    fn write_number(&mut self, numeral: Expr) {
        let value = self.bank.as_number(numeral).expect("it is a numeral");
        let denominator = value.denominator();
        let numerator = value * &denominator;
        _ = match self.bank.sort(numeral) {
            Sort::INT => write!(self.text, "{numerator}"),
            Sort::RAT => write!(self.text, "{numerator}/{denominator}"),
            _ if value.is_integer() => write!(self.text, "{numerator}.0"),
            _ => write!(self.text, "$quotient({numerator}.0,{denominator}.0)"),
        };
    }
}
