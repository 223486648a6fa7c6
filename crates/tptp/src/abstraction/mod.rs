//! The first-order abstraction of a problem with theories, for premise selection and the clausal engines.
//!
//! Interpreted symbols become uninterpreted ones with some of their axioms, and numerals become
//! distinct objects. No verdict rests on it: a refutation only selects the assertions from which
//! the instantiation engine then derives a checked proof, and a model counts only once the checker
//! has evaluated the original assertions in it.

mod axioms;
mod listing;
mod model;
mod translate;

use crate::quote_name;
use plica_logic::typed::{self, Assertion, ExprBank, Op};
use plica_logic::{Formula, Problem, Role, Statement};
use std::sync::Arc;
use translate::Translator;

/// A [`Problem`] that holds `typed`, with the abstraction of each assertion as the statement of the
/// same index. Theory axioms follow them, unless the problem needs lowering.
pub fn wrap_typed_problem(typed: Arc<typed::Problem>) -> Problem {
    if typed.needs_lowering {
        return Problem { typed: Some(typed.clone()), ..listing::list_assertions(&typed) };
    }
    let (translator, statements) = translate_problem(&typed);
    let (context, nesting_depth) = (translator.context, translator.max_depth + 2);
    Problem { context, statements, nesting_depth, typed: Some(typed), ..Problem::default() }
}

fn create_statement(name: &str, file: &Arc<str>, role: Role, formula: Formula) -> Statement {
    let (name, file) = (quote_name(name).into(), file.clone());
    Statement { name, file, role, formula, is_clause: false, is_question: false }
}

fn translate_problem(typed: &typed::Problem) -> (Translator<'_>, Vec<Statement>) {
    let mut translator = Translator::new(&typed.signature);
    let mut statements = Vec::new();
    translator.begin_bank(&typed.bank);
    for Assertion { name, file, role, formula } in &typed.assertions {
        let formula = translator.translate_statement(&typed.bank, *formula, *role);
        statements.push(create_statement(name, file, *role, formula));
    }
    if statements.iter().all(|statement| statement.role == Role::Axiom) {
        for index in guess_goals(typed) {
            statements[index].role = Role::NegatedConjecture;
        }
    }
    let (mut bank, file) = (ExprBank::default(), Arc::from(""));
    let axioms = axioms::build_theory_axioms(&typed.signature, &translator.usage, &mut bank);
    translator.begin_bank(&bank);
    translator.normalizes_sums = false;
    for axiom in axioms {
        let formula = translator.translate_statement(&bank, axiom, Role::Axiom);
        statements.push(create_statement("theory_axiom", &file, Role::Axiom, formula));
    }
    (translator, statements)
}

/// The assertions of a script that look like its negated goal, by which premises are selected.
/// Verifiers assert theirs last, and Sledgehammer after a few definitions.
fn guess_goals(typed::Problem { bank, assertions, .. }: &typed::Problem) -> Vec<usize> {
    let is_negated_compound = |&index: &usize| {
        let (atom, is_positive) = bank.strip_negation(assertions[index].formula);
        !is_positive && matches!(bank.op(atom), Op::Forall(_) | Op::And | Op::Or | Op::Ite)
    };
    let is_not_universal =
        |&index: &usize| !matches!(bank.op(assertions[index].formula), Op::Forall(_));
    let last = assertions.len().checked_sub(1);
    match (0..assertions.len()).rfind(is_negated_compound) {
        compound if compound == last => Vec::from_iter(last),
        compound => {
            let first = (0..assertions.len()).find(is_not_universal);
            [first, compound, last.filter(is_not_universal)].into_iter().flatten().collect()
        }
    }
}
