//! Refutations with theories as TSTP, in size proportional to their shared expressions.

mod declarations;
mod expressions;
mod lowered;
mod sorts;

use super::{get_role_keyword, quote_name};
use crate::escape::escape_names;
use expressions::{ExprPrinter, Syntax};
pub use lowered::write_lowered_proof;
use plica_logic::typed::{Expr, Problem, Proof, Rule, Step};
pub use sorts::format_sort;
use std::fmt::Write;

fn list_terms(step: &Step) -> &[Expr] {
    match &step.rule {
        Rule::Instantiation(terms) | Rule::Skolemization(terms) => terms,
        _ => &[],
    }
}

/// The steps, one a line, after the declarations and abbreviations that they need.
pub fn write_typed_proof(problem: &Problem, proof: &Proof) -> String {
    let roots =
        proof.steps.iter().flat_map(|step| step.clause.iter().chain(list_terms(step))).copied();
    let mut printer = ExprPrinter::new(&problem.signature, &proof.bank, roots, Syntax::FirstOrder);
    for (index, step) in proof.steps.iter().enumerate() {
        write_step(&mut printer, problem, index, step);
    }
    escape_names(printer.text)
}

/// Ends the line of the assertion with `index`.
fn write_input_source(printer: &mut ExprPrinter, problem: &Problem, index: usize) {
    let assertion = &problem.assertions[index];
    let [file, name] = [&assertion.file, &assertion.name].map(|text| quote_name(text));
    _ = writeln!(printer.text, ", file({file}, {name}), [statement({})]).", index + 1);
}

fn write_step(printer: &mut ExprPrinter, problem: &Problem, index: usize, step: &Step) {
    let (role, rule, status) = match step.rule {
        Rule::Input(index) => (get_role_keyword(problem.assertions[index].role), "", ""),
        Rule::TheoryAxiom(_) => ("axiom", "", ""),
        Rule::NegatedConjecture => ("negated_conjecture", "negated_conjecture", "cth"),
        Rule::UnitPropagation => ("plain", "unit_propagation", "thm"),
        Rule::Connective => ("plain", "connective", "thm"),
        Rule::Instantiation(_) => ("plain", "instantiation", "thm"),
        Rule::Skolemization(_) => ("plain", "skolemize", "esa"),
        Rule::Induction => ("plain", "induction", "thm"),
        Rule::Congruence => ("plain", "congruence", "thm"),
        Rule::Farkas(_) => ("plain", "farkas", "thm"),
    };
    printer.write_numbered("tff(s", index + 1);
    printer.text.extend([", ", role, ", ", if step.clause.is_empty() { "$false" } else { "" }]);
    printer.write_separated(" | ", &step.clause, |printer, &literal| printer.write_expr(literal));
    match step.rule {
        Rule::Input(index) => return write_input_source(printer, problem, index),
        Rule::TheoryAxiom(sort) => {
            printer.text.push_str(", introduced(axiom, [theory(");
            printer.write_sort(sort);
            return printer.text.push_str(")], [])).\n");
        }
        _ => printer.text.extend([", inference(", rule, ", [status(", status, ")"]),
    }
    match &step.rule {
        Rule::Instantiation(terms) => {
            printer.text.push_str(", terms($fot(");
            printer.write_separated("),$fot(", terms, |printer, &term| printer.write_expr(term));
            printer.text.push_str("))");
        }
        Rule::Skolemization(constants) => {
            printer.text.push_str(", new_symbols(skolem, [");
            printer
                .write_separated(",", constants, |printer, &constant| printer.write_expr(constant));
            printer.text.push_str("])");
        }
        Rule::Farkas(coefficients) => {
            printer.text.push_str(", coefficients(");
            printer.write_separated(",", coefficients, |printer, coefficient| {
                _ = write!(printer.text, "{coefficient}")
            });
            printer.text.push(')');
        }
        _ => {}
    }
    printer.text.push_str("], [");
    printer.write_separated(",", &step.premises, |printer, premise| {
        printer.write_numbered("s", premise + 1)
    });
    printer.text.push_str("])).\n");
}
