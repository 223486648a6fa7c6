//! Passing assigned and relevant expressions to the theories, until nothing more follows.

use super::Solver;
use super::attach::{Flag, Task, is_gate};
use super::reasons::{Conflict, Reason, Rule};
use crate::arithmetic::is_polynomial_operator;
use crate::egraph::{Edge, single_equality};
use plica_arith::Feasibility;
use plica_logic::typed::{Axiom, Expr, Op, Sort};
use plica_sat::Literal;

/// The simplex returns to the main loop after so many ticks.
const SIMPLEX_TICK_BUDGET: u64 = 100_000;
/// A false `distinct` with more arguments is not expanded, so it cannot be refuted by cases.
const MAX_EXPANDED_DISTINCT_ARGUMENTS: usize = 2000;

impl Solver<'_> {
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.sat.propagate().map_err(Conflict)?;
            if let Err(values) = self.egraph.propagate(&self.bank) {
                return Err(self.log_congruence_conflict(&[values]));
            }
            if let Some((atom, value, equalities)) = self.egraph.implications.pop() {
                self.imply(
                    self.nodes.node_literal(atom).with_value(value),
                    Reason::Equalities(equalities),
                )?;
            } else if let Some((literal, premise)) = self.arithmetic.implications.pop() {
                self.imply(literal, Reason::from_premise(Rule::Bound, premise))?;
            } else if let Some(task) = self.nodes.tasks.pop_front() {
                self.run_task(task)?;
            } else if let Some(&literal) = self.sat.trail().get(self.processed_count) {
                self.processed_count += 1;
                self.process_assignment(literal)?;
            } else if let Some(terms) = self.egraph.arithmetic_equalities.pop() {
                self.assert_arithmetic_equality(terms)?;
            } else {
                return Ok(());
            }
            self.ticks += 6;
        }
    }

    fn run_task(&mut self, task: Task) -> Result<(), Conflict> {
        match task {
            Task::Activate(expr) => self.activate(expr),
            Task::Reassert(formula) => self.assert_in_theories(formula),
            Task::UpdateGate(gate) => self.update_gate(gate),
            Task::Imply(literal, reason) => self.imply(literal, reason),
            Task::Canonicalize(term) => {
                let canonical = self.arithmetic.find_canonical_term(&mut self.bank, term);
                if canonical == term {
                    return Ok(());
                }
                let identity = self.bank.equal(term, canonical);
                let literal = self.attach_formula(identity, self.nodes[term].generation);
                self.imply(literal, Reason::fact(Rule::Bound))
            }
        }
    }

    fn process_assignment(&mut self, literal: Literal) -> Result<(), Conflict> {
        let formula = self.nodes.formula(literal);
        let (was_attached, node) = (self.has_flag(formula, Flag::Attached), self.nodes[formula]);
        // A learned clause can assign a formula of an instance that this branch has not made.
        self.attach(formula, node.generation);
        if node.is_split_atom {
            self.mark_relevant(formula);
        }
        if !was_attached {
            return Ok(());
        }
        self.assert_in_theories(formula)?;
        let mut entry = None;
        while let Some(next) = self.nodes.next_gate_use(formula, entry) {
            self.notify_gate(next)?;
            entry = Some(next);
        }
        Ok(())
    }

    /// Takes an attached formula that has a value. Doing so twice changes nothing.
    fn assert_in_theories(&mut self, formula: Expr) -> Result<(), Conflict> {
        let literal = self.nodes.node_literal(formula);
        let value = self.sat.value(literal) == Some(true);
        let (literal, op) = (literal.with_value(value), self.bank.op(formula));
        let is_equation = op == Op::Equal && self.egraph.head(formula).is_some();
        let has_congruence = self.egraph.head(formula).is_some() && !(is_equation && value);
        if has_congruence || op == Op::Distinct || self.egraph.has_parents(formula) {
            self.egraph.merge(formula, Expr::from(value), Edge::Literal(literal));
        }
        if is_equation && value {
            let [left, right] = self.bank.operands(formula);
            self.egraph.merge(left, right, Edge::Literal(literal));
        } else if op == Op::LessEqual {
            self.assert_comparison(formula, literal)?;
        } else if is_gate(&self.bank, formula) {
            self.update_gate(formula)?;
        }
        if self.has_flag(formula, Flag::Relevant) {
            self.expand_atom(formula, literal)
        } else {
            Ok(())
        }
    }

    fn assert_comparison(&mut self, atom: Expr, literal: Literal) -> Result<(), Conflict> {
        match self.arithmetic.assert_literal(&self.bank, atom, literal) {
            Ok(None) => Ok(()),
            Ok(Some(value)) => self
                .imply(self.nodes.node_literal(atom).with_value(value), Reason::fact(Rule::Bound)),
            Err(bounds) => Err(self.log_arithmetic_conflict(bounds)),
        }
    }

    /// The equation gets an atom of its own, so that each lemma belongs to one theory.
    fn assert_arithmetic_equality(&mut self, [left, right]: [Expr; 2]) -> Result<(), Conflict> {
        let equation = self.bank.equal(left.max(right), left.min(right));
        let literal = self.attach_formula(
            equation,
            self.nodes[left].generation.max(self.nodes[right].generation),
        );
        self.imply(literal, Reason::Equalities(single_equality(left, right)))?;
        self.assert_comparison(equation, literal)
    }

    /// Returns whether the simplex was interrupted.
    pub(super) fn check_linear_arithmetic(&mut self) -> Result<bool, Conflict> {
        match self.arithmetic.simplex.check(self.arithmetic.simplex.ticks() + SIMPLEX_TICK_BUDGET) {
            Feasibility::Infeasible(bounds) => Err(self.log_arithmetic_conflict(bounds)),
            feasibility => Ok(feasibility == Feasibility::Interrupted),
        }
    }

    /// Takes an expression that has become relevant.
    fn activate(&mut self, expr: Expr) -> Result<(), Conflict> {
        let (op, sort) = (self.bank.op(expr), self.bank.sort(expr));
        let value = (sort == Sort::BOOL).then(|| self.sat.value(self.nodes.node_literal(expr)));
        if value == Some(None) {
            self.add_obligation(expr);
            self.sat.requeue(self.nodes.node_literal(expr).variable());
        }
        if sort != Sort::BOOL || !is_gate(&self.bank, expr) {
            self.nodes.relevant_terms.push(expr);
        }
        if is_gate(&self.bank, expr) {
            self.update_gate(expr)?;
        } else if !matches!(op, Op::Forall(_)) {
            (0..self.bank.arguments(expr).len())
                .for_each(|position| self.mark_relevant(self.bank.arguments(expr)[position]));
            self.egraph.set_matchable(expr);
        }
        let (generation, axiom) = match (value, op) {
            (Some(Some(value)), _) => {
                return self.expand_atom(expr, self.nodes.node_literal(expr).with_value(value));
            }
            (_, Op::Quotient | Op::Remainder) => {
                (self.nodes[expr].generation, Axiom::EuclideanDivision)
            }
            (_, Op::Divide) if !is_polynomial_operator(&self.bank, expr) => {
                (self.nodes[expr].generation, Axiom::Division(sort))
            }
            (_, Op::Floor) => (
                self.nodes[expr].generation,
                Axiom::Floor(self.bank.sort(self.bank.arguments(expr)[0])),
            ),
            (_, Op::ConstantArray) => return self.read_constant_array(expr),
            // A record has one case, so its fields are named at once.
            _ if self.signature.constructors(sort).len() == 1
                && self.egraph.class(expr).value.is_none() =>
            {
                return self.instantiate_axiom(
                    Axiom::Exhaustiveness(sort),
                    &[expr],
                    self.nodes[expr].generation,
                );
            }
            _ => return Ok(()),
        };
        let arguments = self.bank.arguments(expr).to_vec();
        self.instantiate_axiom(axiom, &arguments, generation)
    }

    /// Adds what a relevant atom's value calls for: instances, a witness, or cases.
    fn expand_atom(&mut self, atom: Expr, literal: Literal) -> Result<(), Conflict> {
        let generation = self.nodes[atom].generation;
        match (self.bank.op(atom), literal.is_positive()) {
            (Op::Forall(_), true) => self.activate_quantifier(atom, false),
            (Op::Forall(_), false) => return self.skolemize(atom),
            (Op::Equal, false) => {
                let sides @ [left, _] = self.bank.operands(atom);
                let sort = self.bank.sort(left);
                if self.signature.array_parameters(sort).is_some()
                    && self.nodes.set_flag(atom, Flag::Justified)
                {
                    return self.instantiate_axiom(Axiom::Extensionality(sort), &sides, generation);
                } else if sort.is_numeric() && self.nodes[atom].is_split_atom {
                    return self.instantiate_axiom(Axiom::Trichotomy(sort), &sides, generation);
                }
            }
            (Op::Distinct, false)
                if self.bank.arguments(atom).len() <= MAX_EXPANDED_DISTINCT_ARGUMENTS =>
            {
                let terms = self.bank.arguments(atom).to_vec();
                let pairs =
                    (0..terms.len()).flat_map(|right| (0..right).map(move |left| (left, right)));
                let equations: Vec<Expr> =
                    pairs.map(|(left, right)| self.bank.equal(terms[left], terms[right])).collect();
                let cases = self.bank.or(&equations);
                return self.assert_formula(
                    cases,
                    generation,
                    Reason::from_premise(Rule::Connective, literal),
                );
            }
            _ => {}
        }
        Ok(())
    }
}
