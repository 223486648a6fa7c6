//! The state of each expression, and attaching one to the e-graph, the connectives and arithmetic.

use super::Solver;
use super::reasons::{Reason, Rule};
use crate::arithmetic::is_polynomial_operator;
use crate::egraph::Head;
use plica_logic::typed::{Expr, ExprBank, FunctionKind, Op, Sort, with_stack_guard};
use plica_sat::{Literal, Variable};

const NONE: u32 = u32::MAX;

/// A property of an expression that backtracking takes away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    Attached = 1,
    Relevant = 2,
    /// What its truth value calls for is done: a case is chosen, or its instances or axioms are under way.
    Justified = 4,
    /// It is among the obligations.
    Queued = 8,
    /// Arithmetic knows it.
    Arithmetic = 16,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    variable: Option<Variable>,
    /// The newest entry of its list of gate uses.
    first_gate_use: u32,
    /// How many rounds of instantiation led to it.
    pub generation: u32,
    /// For a conjunction or disjunction, the operand at which the last scan stopped.
    pub cursor: u32,
    flags: u8,
    /// Whether a theory made this atom to split on, so that it matters whenever it is assigned.
    pub is_split_atom: bool,
}

const BLANK_NODE: Node = Node {
    variable: None,
    first_gate_use: NONE,
    generation: 0,
    cursor: 0,
    flags: 0,
    is_split_atom: false,
};

/// An occurrence of a formula as an operand of a connective, or as the condition of an `ite`.
#[derive(Clone, Copy, Debug)]
pub struct GateUse {
    pub gate: Expr,
    pub operand: Literal,
    next: u32,
}

/// Work that must be done before the next decision.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// The expression has become relevant.
    Activate(Expr),
    /// The formula was attached after it got its value.
    Reassert(Expr),
    /// The gate is new, and its operands may have values.
    UpdateGate(Expr),
    /// The literal holds.
    Imply(Literal, Reason),
    /// The term has a polynomial's operator, and is new as an argument.
    Canonicalize(Expr),
}

#[derive(Clone, Copy, Debug)]
pub struct LevelMark {
    flag_count: usize,
    gate_use_count: usize,
    relevant_count: usize,
}

#[derive(Debug, Default)]
pub struct Nodes {
    /// By expression.
    nodes: Vec<Node>,
    /// By variable.
    formulas: Vec<Expr>,
    gate_uses: Vec<GateUse>,
    flag_trail: Vec<(Expr, Flag)>,
    /// The relevant terms and atoms, without connectives.
    pub relevant_terms: Vec<Expr>,
    pub tasks: std::collections::VecDeque<Task>,
}

impl Nodes {
    #[inline]
    pub fn has_flag(&self, expr: Expr, flag: Flag) -> bool {
        self.nodes.get(expr.index()).is_some_and(|node| node.flags & flag as u8 != 0)
    }

    /// Sets a flag, and returns whether it is new.
    #[inline]
    pub fn set_flag(&mut self, expr: Expr, flag: Flag) -> bool {
        let is_new = self[expr].flags & flag as u8 == 0;
        if is_new {
            self[expr].flags |= flag as u8;
            self.flag_trail.push((expr, flag));
        }
        is_new
    }

    /// The literal of an attached formula.
    #[inline]
    pub fn literal(&self, bank: &ExprBank, formula: Expr) -> Literal {
        let (atom, is_positive) = bank.strip_negation(formula);
        self.node_literal(atom).with_value(is_positive)
    }

    /// The same, except that a negation which is a function's argument has a variable of its own.
    #[inline]
    pub fn node_literal(&self, formula: Expr) -> Literal {
        Literal::new(self[formula].variable.expect("the formula is attached"), true)
    }

    #[inline]
    pub fn formula(&self, literal: Literal) -> Expr {
        self.formulas[literal.variable().index()]
    }

    /// The first use of a formula in a gate, or the one after `previous`.
    #[inline]
    pub fn next_gate_use(&self, formula: Expr, previous: Option<GateUse>) -> Option<GateUse> {
        self.gate_uses
            .get(previous.map_or(self[formula].first_gate_use, |entry| entry.next) as usize)
            .copied()
    }

    pub fn mark(&self) -> LevelMark {
        LevelMark {
            flag_count: self.flag_trail.len(),
            gate_use_count: self.gate_uses.len(),
            relevant_count: self.relevant_terms.len(),
        }
    }

    /// Returns the ticks that it took.
    pub fn backtrack(&mut self, mark: LevelMark) -> u64 {
        let ticks = self.flag_trail.len() - mark.flag_count;
        for (expr, flag) in self.flag_trail.drain(mark.flag_count..) {
            self.nodes[expr.index()].flags &= !(flag as u8);
        }
        for entry in self.gate_uses.drain(mark.gate_use_count..).rev() {
            self.nodes[self.formulas[entry.operand.variable().index()].index()].first_gate_use =
                entry.next;
        }
        self.relevant_terms.truncate(mark.relevant_count);
        self.tasks.clear();
        ticks as u64
    }

    pub fn truncate(&mut self, expr_count: usize, variable_count: usize) {
        for formula in self.formulas.drain(variable_count..) {
            self.nodes[formula.index()] = BLANK_NODE;
        }
        self.nodes.truncate(expr_count);
    }

    /// A number that grows whenever a flag is set.
    pub fn flag_count(&self) -> usize {
        self.flag_trail.len()
    }

    pub fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.gate_uses) + size_of_val(&*self.flag_trail)
    }
}

impl std::ops::Index<Expr> for Nodes {
    type Output = Node;

    #[inline]
    fn index(&self, expr: Expr) -> &Node {
        &self.nodes[expr.index()]
    }
}

impl std::ops::IndexMut<Expr> for Nodes {
    #[inline]
    fn index_mut(&mut self, expr: Expr) -> &mut Node {
        &mut self.nodes[expr.index()]
    }
}

/// Whether the expression's value follows from the truth values of its operands.
#[inline]
pub fn is_gate(bank: &ExprBank, expr: Expr) -> bool {
    match bank.op(expr) {
        Op::And | Op::Or | Op::Not | Op::Ite => true,
        Op::Equal => bank.sort(bank.arguments(expr)[0]) == Sort::BOOL,
        _ => false,
    }
}

impl Solver<'_> {
    /// Attaches a formula's atom, and returns the formula's literal.
    #[inline]
    pub(super) fn attach_formula(&mut self, formula: Expr, generation: u32) -> Literal {
        self.attach(self.bank.strip_negation(formula).0, generation);
        self.nodes.literal(&self.bank, formula)
    }

    /// Attaches a closed expression with its subexpressions, up to quantifiers.
    #[inline]
    pub(super) fn attach(&mut self, expr: Expr, generation: u32) {
        if !self.has_flag(expr, Flag::Attached) {
            with_stack_guard(|| self.attach_new(expr, generation));
        }
    }

    fn attach_new(&mut self, expr: Expr, generation: u32) {
        if self.nodes.nodes.len() <= expr.index() {
            self.nodes.nodes.resize(self.bank.expr_count(), BLANK_NODE);
        }
        self.ticks += 15;
        self.nodes.set_flag(expr, Flag::Attached);
        self.nodes[expr].generation = generation;
        let (op, sort, is_gate) =
            (self.bank.op(expr), self.bank.sort(expr), is_gate(&self.bank, expr));
        let argument_count =
            if let Op::Forall(_) = op { 0 } else { self.bank.arguments(expr).len() };
        for position in 0..argument_count {
            let argument = self.bank.arguments(expr)[position];
            if is_gate && self.bank.sort(argument) == Sort::BOOL {
                let operand = self.attach_formula(argument, generation);
                let (atom, index) =
                    (self.nodes.formula(operand), self.nodes.gate_uses.len() as u32);
                let next = std::mem::replace(&mut self.nodes[atom].first_gate_use, index);
                self.nodes.gate_uses.push(GateUse { gate: expr, operand, next });
            } else {
                self.attach(argument, generation);
                self.register_argument(expr, argument);
            }
        }
        let is_value = match op {
            Op::Number(_) | Op::Constant(_) => true,
            Op::Apply(function) => {
                matches!(
                    self.signature[function].kind,
                    FunctionKind::Constructor(_) | FunctionKind::DistinctObject
                )
            }
            _ => false,
        };
        self.egraph.add(&self.bank, expr, is_value);
        if sort == Sort::BOOL {
            self.attach_variable(expr, is_gate);
        } else if self.bank.as_number(expr).is_some() || self.is_nonlinear_product(expr) {
            self.share_with_arithmetic(expr);
        } else if !sort.is_numeric() {
            self.activate_sort_axioms(sort);
        }
    }

    pub(super) fn is_nonlinear_product(&self, expr: Expr) -> bool {
        let is_variable = |&factor: &Expr| self.bank.as_number(factor).is_none();
        self.bank.op(expr) == Op::Multiply && self.bank.arguments(expr).iter().all(is_variable)
    }

    fn attach_variable(&mut self, formula: Expr, is_gate: bool) {
        if self.nodes[formula].variable.is_none() {
            self.ticks += 15;
            self.nodes[formula].variable = Some(self.sat.add_variable());
            self.nodes.formulas.push(formula);
            self.reasons.push(Reason::fact(Rule::Connective));
        }
        let literal = self.nodes.node_literal(formula);
        if self.sat.value(literal).is_some() {
            self.nodes.tasks.push_back(Task::Reassert(formula));
        } else if is_gate {
            self.nodes.tasks.push_back(Task::UpdateGate(formula));
        }
        if self.bank.op(formula) == Op::LessEqual
            && let Some(value) = self.arithmetic.watch_atom(&self.bank, formula, literal)
        {
            self.nodes
                .tasks
                .push_back(Task::Imply(literal.with_value(value), Reason::fact(Rule::Bound)));
        }
    }

    /// Shares the terms on the border between arithmetic and the e-graph, and truth values with functions.
    fn register_argument(&mut self, parent: Expr, argument: Expr) {
        let sort = self.bank.sort(argument);
        if sort == Sort::BOOL && self.sat.value(self.nodes.node_literal(argument)).is_some() {
            self.nodes.tasks.push_back(Task::Reassert(argument));
        } else if sort.is_numeric() {
            let is_inside_arithmetic =
                self.bank.op(parent) == Op::LessEqual || is_polynomial_operator(&self.bank, parent);
            let is_polynomial = is_polynomial_operator(&self.bank, argument);
            if is_inside_arithmetic != is_polynomial {
                self.share_with_arithmetic(argument);
            }
        }
    }

    pub(super) fn share_with_arithmetic(&mut self, term: Expr) {
        if self.nodes.set_flag(term, Flag::Arithmetic) {
            self.egraph.add_arithmetic_term(term);
            if is_polynomial_operator(&self.bank, term) && Head::of(&self.bank, term).is_some() {
                self.nodes.tasks.push_back(Task::Canonicalize(term));
            }
        }
    }
}
