//! Input problems, and the logic context that their formulas refer to.

use crate::{
    Binder, Formula, FormulaArena, FormulaNode, Junction, Literal, Signature, Sort, Term, TermBank,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A signature with the terms and formulas over it.
#[derive(Clone, Debug, Default)]
pub struct LogicContext {
    /// Symbols and sorts.
    pub signature: Signature,
    /// Terms and atoms.
    pub terms: TermBank,
    /// Formulas over those atoms.
    pub formulas: FormulaArena,
}

impl LogicContext {
    /// The variables of `literals` in ascending order, with sorts inferred from their argument
    /// positions.
    pub fn collect_binders(&self, literals: &[Literal]) -> Vec<Binder> {
        let mut sorts: BTreeMap<u32, Sort> = BTreeMap::new();
        let mut record_sorts = |term: Term| {
            let argument_sorts = self.signature[self.terms.head(term)].arguments.iter();
            let variables =
                self.terms.arguments(term).iter().map(|argument| argument.as_variable());
            sorts.extend(
                variables
                    .zip(argument_sorts)
                    .filter_map(|(variable, &sort)| Some((variable?, sort))),
            );
        };
        literals
            .iter()
            .for_each(|literal| self.terms.for_each_application(literal.atom(), &mut record_sorts));
        sorts.into_iter().map(|(variable, sort)| Binder { variable, sort }).collect()
    }

    /// Builds the universal closure of the disjunction of `literals`.
    pub fn build_clause_formula(&mut self, literals: &[Literal]) -> Formula {
        let build_literal_formula = |literal: &Literal| {
            let atom = self.formulas.add(FormulaNode::Atom(literal.atom()));
            self.formulas.apply_polarity(atom, literal.is_positive())
        };
        let disjuncts: Vec<Formula> = literals.iter().map(build_literal_formula).collect();
        let body = self.formulas.join(Junction::Or, &disjuncts);
        self.formulas.add_universal_prefix(&self.collect_binders(literals), body)
    }
}

/// The TPTP role of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Assumed, as part of a theory.
    Axiom,
    /// Assumed for this problem.
    Hypothesis,
    /// To be proved, in conjunction with every other conjecture.
    Conjecture,
    /// Assumed in order to be refuted.
    NegatedConjecture,
}

/// One named formula of the input.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The name in TPTP syntax. Names need not be unique.
    pub name: Arc<str>,
    /// The name of the source file.
    pub file: Arc<str>,
    /// The role in the problem.
    pub role: Role,
    /// A closed, rectified formula: no two quantifiers bind the same variable.
    pub formula: Formula,
    /// Whether the statement was written as a clause, with implicit universal quantifiers.
    pub is_clause: bool,
    /// Whether the statement is a conjecture that requests answers for its leading existential
    /// variables.
    pub is_question: bool,
}

/// The source syntax of a statement. External verifiers require proof leaves to reproduce it.
#[derive(Clone, Debug)]
pub struct Spelling {
    /// `cnf`, `fof`, `tcf` or `tff`.
    pub dialect: &'static str,
    /// The role's keyword, such as `lemma`.
    pub role: &'static str,
    /// The source formula with variable `n` named `Xn`, if the printer would use other connectives
    /// or type annotations.
    pub formula: Option<Arc<str>>,
}

/// A list of statements with their logic context.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The symbols, terms and formulas of the statements.
    pub context: LogicContext,
    /// The statements in input order.
    pub statements: Vec<Statement>,
    /// By statement index, the subrole as written, such as `-$local`. Subroles are not interpreted,
    /// so a model of the statements need not be one of a problem that has any.
    pub subroles: BTreeMap<usize, Arc<str>>,
    /// The source syntax, keyed by a statement's formula. Absent for `cnf` and `fof` statements
    /// that the printer reproduces.
    pub spellings: FxHashMap<Formula, Spelling>,
    /// A bound on the nesting of any statement, for [`with_stack_for`](crate::with_stack_for).
    pub nesting_depth: usize,
    /// The formulas, if they have theories. `statements` then have the same names and roles, but
    /// only list each formula's symbols: enough to select premises and compare problems, and no
    /// input for a clausifier.
    pub typed: Option<Arc<crate::typed::Problem>>,
}

impl Problem {
    /// Whether it is polymorphic or higher-order, or has `$let` or tuples.
    pub fn needs_lowering(&self) -> bool {
        self.typed.as_ref().is_some_and(|typed| typed.needs_lowering)
    }

    /// The statements to be proved.
    pub fn conjectures(&self) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(|statement| statement.role == Role::Conjecture)
    }
}
