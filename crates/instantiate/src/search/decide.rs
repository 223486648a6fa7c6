//! Choosing a decision among the literals that relevancy asks for.

use super::Solver;
use super::attach::Flag;
use crate::Decisions;
use plica_logic::typed::{Expr, Op};
use plica_sat::Literal;

/// How deep below a case the theories' assignment is consulted.
const MAX_PREDICTION_DEPTH: u32 = 2;
/// A wider disjunction has only so many of its open cases compared.
const MAX_COMPARED_CASES: usize = 16;

impl Solver<'_> {
    /// `None` if every relevant formula is justified.
    pub(super) fn choose_decision(&mut self) -> Option<Literal> {
        while self.options.decisions == Decisions::Activity
            && let Some(variable) = self.sat.pop_most_active()
        {
            let literal = Literal::new(variable, true);
            self.ticks += 15;
            if self.is_needed(self.nodes.formula(literal)) {
                return Some(self.choose_phase(literal));
            }
        }
        loop {
            let (priority, formula) = self.obligations.peek()?;
            let literal = self.nodes.node_literal(formula);
            self.ticks += 5;
            if self.sat.value(literal).is_none() {
                return Some(self.choose_phase(literal));
            } else if self.is_open_junction(formula) {
                return Some(self.choose_case(formula));
            }
            self.obligations.pop(priority);
        }
    }

    /// Whether a formula says that one of its cases holds, and none is chosen.
    fn is_open_junction(&self, formula: Expr) -> bool {
        matches!(self.bank.op(formula), Op::And | Op::Or)
            && self.has_flag(formula, Flag::Relevant)
            && !self.has_flag(formula, Flag::Justified)
            && self.sat.value(self.junction_literal(formula)) == Some(true)
    }

    fn is_needed(&self, formula: Expr) -> bool {
        let first = self.nodes.next_gate_use(formula, None);
        let mut uses =
            std::iter::successors(first, |&entry| self.nodes.next_gate_use(formula, Some(entry)));
        self.has_flag(formula, Flag::Relevant)
            || uses.any(|entry| self.is_open_junction(entry.gate))
    }

    fn choose_phase(&mut self, literal: Literal) -> Literal {
        let is_split_atom = self.nodes[self.nodes.formula(literal)].is_split_atom;
        let predicted = if is_split_atom { None } else { self.predict(literal, 0) };
        literal.with_value(predicted.or(self.sat.saved_phase(literal)).unwrap_or(false))
    }

    fn choose_case(&mut self, gate: Expr) -> Literal {
        let (case_count, mut best, mut compared_count) = (self.bank.arguments(gate).len(), None, 0);
        for rank in 0..case_count {
            let position = if self.options.decisions == Decisions::Last {
                case_count - 1 - rank
            } else {
                rank
            };
            let case = self.case_literal(gate, position);
            if self.sat.value(case).is_some() {
                continue;
            }
            let score = match (self.predict(case, MAX_PREDICTION_DEPTH), self.sat.saved_phase(case))
            {
                (Some(true), _) => 4,
                (None, Some(true)) => 3,
                (None, None) => 2,
                (None, Some(false)) => 1,
                (Some(false), _) => 0,
            };
            best = best.filter(|&(best_score, _)| best_score >= score).or(Some((score, case)));
            compared_count += 1;
            if score == 4 || compared_count == MAX_COMPARED_CASES {
                break;
            }
        }
        best.expect("an open junction has an unassigned case").1
    }

    /// The value that the simplex's assignment gives a literal. Deciding so costs no pivot and no conflict.
    fn predict(&mut self, literal: Literal, depth: u32) -> Option<bool> {
        self.ticks += 5;
        if let known @ Some(_) = self.sat.value(literal) {
            return known;
        }
        let formula = self.nodes.formula(literal);
        let case_count = self.bank.arguments(formula).len();
        match self.bank.op(formula) {
            Op::LessEqual => Some(
                self.arithmetic.compare_sides(&self.bank, formula)?.is_le()
                    == literal.is_positive(),
            ),
            Op::And | Op::Or if depth > 0 && case_count <= MAX_COMPARED_CASES => {
                let mut has_true_case = Some(false);
                for position in 0..case_count {
                    match self.predict(self.case_literal(formula, position), depth - 1) {
                        Some(true) => return Some(literal == self.junction_literal(formula)),
                        Some(false) => {}
                        None => has_true_case = None,
                    }
                }
                has_true_case.map(|_| literal != self.junction_literal(formula))
            }
            _ => None,
        }
    }

    /// Makes the search decide `atom`, first as `phase`.
    pub(super) fn split_on(&mut self, atom: Expr, phase: bool, generation: u32) {
        let literal = self.attach_formula(atom, generation);
        self.nodes[atom].is_split_atom = true;
        self.sat.set_phase(literal.with_value(phase));
        self.mark_relevant(atom);
    }
}
