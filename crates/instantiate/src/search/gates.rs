//! Propagation through connectives, and relevancy (de Moura and Bjørner).
//!
//! Connectives propagate by themselves, without Tseitin clauses, so a detached formula costs nothing.

use super::Solver;
use super::attach::{Flag, GateUse, Task};
use super::reasons::{Conflict, Reason, Rule};
use plica_logic::typed::{Expr, Op, Sort};
use plica_sat::Literal;

impl Solver<'_> {
    /// Makes an attached expression relevant.
    #[inline]
    pub(super) fn mark_relevant(&mut self, expr: Expr) {
        if self.nodes.set_flag(expr, Flag::Relevant) {
            self.nodes.tasks.push_back(Task::Activate(expr));
        }
    }

    #[inline]
    pub(super) fn mark_literal_relevant(&mut self, literal: Literal) {
        self.mark_relevant(self.nodes.formula(literal));
    }

    /// Attaches a formula, and makes it true and relevant.
    pub(super) fn assert_formula(
        &mut self,
        formula: Expr,
        generation: u32,
        reason: Reason,
    ) -> Result<(), Conflict> {
        let literal = self.attach_formula(formula, generation);
        self.mark_literal_relevant(literal);
        self.imply(literal, reason)
    }

    pub(super) fn add_obligation(&mut self, formula: Expr) {
        if self.nodes.set_flag(formula, Flag::Queued) {
            self.obligations.push(self.nodes[formula].generation, formula);
        }
    }

    /// An operand's literal, negated in a conjunction so that the gate reads as a disjunction.
    #[inline]
    pub(super) fn case_literal(&self, gate: Expr, position: usize) -> Literal {
        self.nodes
            .literal(&self.bank, self.bank.arguments(gate)[position])
            .with_value(self.bank.op(gate) == Op::Or)
    }

    /// The literal that says that some case holds.
    #[inline]
    pub(super) fn junction_literal(&self, gate: Expr) -> Literal {
        self.nodes.node_literal(gate).with_value(self.bank.op(gate) == Op::Or)
    }

    /// Propagates after an operand got its value.
    #[inline]
    pub(super) fn notify_gate(
        &mut self,
        GateUse { gate, operand, .. }: GateUse,
    ) -> Result<(), Conflict> {
        self.ticks += 4;
        let op @ (Op::And | Op::Or) = self.bank.op(gate) else { return self.update_gate(gate) };
        let (case, junction) = (operand.with_value(op == Op::Or), self.junction_literal(gate));
        if self.sat.value(case) == Some(true) {
            self.justify(gate, case);
            self.imply(junction, Reason::from_premise(Rule::Connective, case))
        } else if self.sat.value(junction) != Some(false) && !self.has_flag(gate, Flag::Justified) {
            self.scan_cases(gate, false)
        } else {
            Ok(())
        }
    }

    fn justify(&mut self, gate: Expr, case: Literal) {
        if self.has_flag(gate, Flag::Relevant) && self.nodes.set_flag(gate, Flag::Justified) {
            self.mark_literal_relevant(case);
        }
    }

    /// Propagates after the gate itself was attached, got its value or became relevant.
    pub(super) fn update_gate(&mut self, gate: Expr) -> Result<(), Conflict> {
        match self.bank.op(gate) {
            Op::And | Op::Or => self.update_junction(gate),
            Op::Ite if self.bank.sort(gate) != Sort::BOOL => self.update_conditional_term(gate),
            _ => self.update_fixed_gate(gate),
        }
    }

    fn update_junction(&mut self, gate: Expr) -> Result<(), Conflict> {
        let junction = self.junction_literal(gate);
        if self.sat.value(junction) != Some(false) {
            return if self.has_flag(gate, Flag::Justified) {
                Ok(())
            } else {
                self.scan_cases(gate, true)
            };
        }
        let is_relevant = self.has_flag(gate, Flag::Relevant);
        for position in 0..self.bank.arguments(gate).len() {
            let case = self.case_literal(gate, position);
            self.ticks += 3;
            if is_relevant {
                self.mark_literal_relevant(case);
            }
            self.imply(!case, Reason::from_premise(Rule::Connective, !junction))?;
        }
        Ok(())
    }

    /// Looks for a true case if `is_exhaustive`, and else only for two that are not false.
    fn scan_cases(&mut self, gate: Expr, is_exhaustive: bool) -> Result<(), Conflict> {
        let (junction, case_count) = (self.junction_literal(gate), self.bank.arguments(gate).len());
        let (start, mut open_count, mut open_case, mut true_case) =
            (self.nodes[gate].cursor as usize, 0, junction, None);
        for position in (start..case_count).chain(0..start) {
            let case = self.case_literal(gate, position);
            self.ticks += 2;
            match self.sat.value(case) {
                Some(false) => continue,
                // A case that is relevant already brings in no further terms.
                Some(true)
                    if true_case.is_some()
                        && !self.has_flag(self.nodes.formula(case), Flag::Relevant) => {}
                Some(true) => true_case = Some(case),
                None => open_case = case,
            }
            open_count += 1;
            if open_count == 1 {
                self.nodes[gate].cursor = position as u32;
            } else if !is_exhaustive {
                return Ok(());
            }
        }
        match (true_case, open_count, self.sat.value(junction)) {
            (Some(case), ..) => {
                self.justify(gate, case);
                self.imply(junction, Reason::from_premise(Rule::Connective, case))
            }
            (_, 0, _) => self.imply(!junction, Reason::WideGate(gate)),
            (_, 1, Some(true)) => self.imply(open_case, Reason::WideGate(gate)),
            (_, _, Some(true)) if self.has_flag(gate, Flag::Relevant) => {
                self.add_obligation(gate);
                (0..case_count).for_each(|position| {
                    self.sat.requeue(self.case_literal(gate, position).variable())
                });
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// A negation, an equivalence, or an `ite` of formulas.
    fn update_fixed_gate(&mut self, gate: Expr) -> Result<(), Conflict> {
        let operand =
            |position: usize| self.nodes.literal(&self.bank, self.bank.arguments(gate)[position]);
        let (output, first) = (self.nodes.node_literal(gate), operand(0));
        // Each is `if condition { output <=> then } else { output <=> otherwise }`.
        let (then, otherwise) = match self.bank.op(gate) {
            Op::Not => (self.nodes.node_literal(Expr::FALSE), self.nodes.node_literal(Expr::TRUE)),
            Op::Equal => (operand(1), !operand(1)),
            _ => (operand(1), operand(2)),
        };
        if self.has_flag(gate, Flag::Relevant) {
            self.mark_literal_relevant(first);
            if let Some(value) = self.sat.value(first).or((then == !otherwise).then_some(true)) {
                self.mark_literal_relevant(if value { then } else { otherwise });
            }
        }
        for (condition, branch) in [(first, then), (!first, otherwise)] {
            self.propagate_ternary([!condition, !output, branch])?;
            self.propagate_ternary([!condition, output, !branch])?;
        }
        Ok(())
    }

    fn propagate_ternary(&mut self, [a, b, c]: [Literal; 3]) -> Result<(), Conflict> {
        self.ticks += 2;
        let (implied, premises) =
            match [a, b, c].map(|literal| self.sat.value(literal) == Some(false)) {
                [_, true, true] => (a, [b, c]),
                [true, _, true] => (b, [a, c]),
                [true, true, _] => (c, [a, b]),
                _ => return Ok(()),
            };
        self.imply(implied, Reason::Short(Rule::Connective, premises.map(|premise| Some(!premise))))
    }

    /// A relevant `ite` term equals the branch that its condition selects.
    fn update_conditional_term(&mut self, term: Expr) -> Result<(), Conflict> {
        if !self.has_flag(term, Flag::Relevant) {
            return Ok(());
        }
        let [condition, then, otherwise] = self.bank.operands(term);
        let condition = self.nodes.literal(&self.bank, condition);
        self.mark_literal_relevant(condition);
        let Some(value) = self.sat.value(condition) else { return Ok(()) };
        let equation = self.bank.equal(term, if value { then } else { otherwise });
        let reason = Reason::from_premise(Rule::Connective, condition.with_value(value));
        self.assert_formula(equation, self.nodes[term].generation, reason)
    }
}
