//! Printing problems and proofs, one formula per line.

mod formula;
mod interpretation;
mod proof;
mod readable;
mod skolem;
mod tables;
mod typed;

use crate::read::is_lower_word;
use formula::Printer;
pub use interpretation::{list_used_sorts, write_interpretation};
use plica_logic::{
    Formula, FormulaArena, FormulaNode, InputClause, LogicContext, MAX_EXPANDED_ARITY, Problem,
    Role, Signature, Term, TermBank, expand_pairwise,
};
pub use proof::write_proof;
pub use readable::{ReadableStep, build_readable_steps};
use std::borrow::Cow;
pub use tables::write_model_tables;
pub(crate) use typed::format_sort;
pub use typed::{write_lowered_proof, write_typed_proof};

/// Quotes `text` as a TPTP name. Control characters, which names cannot contain, become `?`.
pub fn quote_name(text: &str) -> String {
    if is_lower_word(text) {
        return text.to_owned();
    }
    let printable = text.replace(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER, "?");
    format!(
        "'{}'",
        if text.is_empty() {
            "?".into()
        } else {
            printable.replace('\\', "\\\\").replace('\'', "\\'")
        }
    )
}

pub(crate) fn get_role_keyword(role: Role) -> &'static str {
    match role {
        Role::Axiom => "axiom",
        Role::Hypothesis => "hypothesis",
        Role::Conjecture => "conjecture",
        Role::NegatedConjecture => "negated_conjecture",
    }
}

/// Prints `problem` as one file, without includes or comments.
///
/// Collected problems are named by a hash of this text, so it must not change. For that reason
/// `$distinct` is expanded pairwise, up to [`MAX_EXPANDED_ARITY`] arguments.
pub fn write_problem(problem: &Problem) -> String {
    let mut context = Cow::Borrowed(&problem.context);
    let mut formulas = Vec::from_iter(problem.statements.iter().map(|statement| statement.formula));
    if context.signature.has_distinct_predicate() {
        let LogicContext { signature, terms, formulas: arena } = context.to_mut();
        for formula in &mut formulas {
            *formula = expand_distinct_atoms(signature, terms, arena, *formula);
        }
    }
    let mut printer = Printer::new(&context);
    for (index, (statement, formula)) in problem.statements.iter().zip(formulas).enumerate() {
        let role =
            if statement.is_question { "question" } else { get_role_keyword(statement.role) };
        let role = [role, problem.subroles.get(&index).map_or("", |subrole| subrole)].concat();
        printer.start_formula_statement(&statement.name, &role, formula, statement.is_clause);
        printer.write_str(").\n");
    }
    printer.declare_unused_objects();
    printer.finish()
}

fn expand_distinct_atoms(
    signature: &Signature,
    terms: &mut TermBank,
    formulas: &mut FormulaArena,
    formula: Formula,
) -> Formula {
    match formulas[formula] {
        FormulaNode::Atom(atom)
            if signature[terms.head(atom)].is_distinct_predicate()
                && terms.arguments(atom).len() <= MAX_EXPANDED_ARITY =>
        {
            expand_pairwise(signature, terms, formulas, atom, true)
        }
        _ => formulas.map_children(formula, |formulas, child| {
            expand_distinct_atoms(signature, terms, formulas, child)
        }),
    }
}

/// Prints the arguments of an answer `atom`, with `_` for each term headed by an introduced symbol.
pub fn write_tuple(context: &LogicContext, atom: Term) -> Vec<String> {
    let mut printer = Printer::new(context);
    printer.hides_introduced_symbols = true;
    let write = |&argument: &Term| {
        printer.write_term(argument);
        printer.take_output()
    };
    context.terms.arguments(atom).iter().map(write).collect()
}

/// Prints `clauses` as a TPTP problem.
pub fn write_clauses<'a>(
    context: &LogicContext,
    clauses: impl IntoIterator<Item = &'a InputClause>,
) -> String {
    let mut printer = Printer::new(context);
    for (number, clause) in clauses.into_iter().enumerate() {
        let role = if clause.is_goal { Role::NegatedConjecture } else { Role::Axiom };
        printer.start_clause_statement(
            &format!("c{}", number + 1),
            get_role_keyword(role),
            &clause.literals,
        );
        printer.write_str(").\n");
    }
    printer.finish()
}
