//! The CDCL(T) loop, and the scopes of assertions.

mod attach;
mod combination;
mod datatypes;
mod decide;
mod extensionality;
mod final_check;
mod gates;
mod instances;
mod model;
mod proof;
mod propagate;
mod reasons;

use crate::Options;
use crate::arithmetic::{self, Arithmetic};
use crate::bucket_queue::BucketQueue;
use crate::egraph::{EGraph, EGraphMark};
use crate::quantifiers::{self, InstanceScorer, Quantifiers};
pub(crate) use attach::is_gate;
use attach::{Flag, Nodes};
use plica_logic::typed::{BankMark, Expr, ExprBank, ExprMap, Form, Model, Op, Problem, Signature};
use plica_logic::{Limits, Role, Statistics, UnknownReason};
use plica_sat::{Cause, SolverMark, StepId};
use reasons::{Conflict, Explainer, Reason, Rule};
use std::sync::Arc;

const FIRST_RESTART_INTERVAL: u64 = 100;
/// The clock and the memory are read once in so many ticks.
const LIMIT_CHECK_INTERVAL: u64 = 100_000;

/// How [`Solver::check`] ended.
#[derive(Clone, Debug)]
pub(crate) enum SearchResult {
    /// The assertions are unsatisfiable, and [`Solver::build_proof`] shows it.
    Refutation,
    /// Nothing is left to do. The model is a claim for the checker to evaluate.
    Saturation(Model),
    /// A limit was reached.
    Unknown(UnknownReason),
}

/// What to restore on backtracking to a decision level.
#[derive(Clone, Copy, Debug)]
struct LevelMark {
    egraph: EGraphMark,
    arithmetic: [usize; 2],
    quantifiers: quantifiers::LevelMark,
    nodes: attach::LevelMark,
    obligations: usize,
    processed_count: usize,
}

/// What to remove on closing a scope.
#[derive(Clone, Copy, Debug)]
struct ScopeMark {
    bank: BankMark,
    sat: SolverMark,
    arithmetic: arithmetic::ScopeMark,
    quantifiers: quantifiers::ScopeMark,
    assertion_count: usize,
    refutation: Option<StepId>,
}

/// An incremental solver for the assertions of a [`Problem`], which may grow and shrink between checks.
pub struct Solver<'a> {
    options: Options,
    /// The problem's, while a check is in progress.
    signature: Arc<Signature>,
    bank: ExprBank,
    nodes: Nodes,
    sat: plica_sat::Solver<Rule>,
    /// By variable, why a theory implied it.
    reasons: Vec<Reason>,
    egraph: EGraph,
    arithmetic: Arithmetic,
    quantifiers: Quantifiers<'a>,
    /// The relevant formulas that may need a decision, by generation.
    obligations: BucketQueue<Expr>,
    /// The trail's literals up to here have been passed to the theories.
    processed_count: usize,
    levels: Vec<LevelMark>,
    scopes: Vec<ScopeMark>,
    /// The problem's assertions up to here have been asserted.
    assertion_count: usize,
    /// By assertion, whether to assert it. Those past its end are asserted.
    selection: Vec<bool>,
    /// By assertion, the generation of its terms and quantifiers. Those past its end have 0.
    pub generations: Vec<u32>,
    is_shuffled: bool,
    /// Whether a check ends once E-matching has saturated, whatever the options say.
    pub uses_matches_only: bool,
    /// The last assertion, until it is used for induction.
    goal: Option<Expr>,
    /// The empty clause, if the open scopes have one.
    refutation: Option<StepId>,
    progress: Progress,
    rng: fastrand::Rng,
    statistics: Statistics,
    ticks: u64,
}

/// The counters of one check.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// Instances of at most this cost are made before any decision.
    cost_threshold: u32,
    conflict_count: u64,
    next_restart: u64,
    next_limit_check: u64,
    final_check_count: u64,
    /// The consecutive final checks that ended in integer or nonlinear splits.
    split_round_count: u32,
}

impl<'a> Solver<'a> {
    /// A solver without assertions. `seed` varies its choices unless it is 0.
    pub fn new(options: Options, seed: u64, scorer: Option<Box<dyn InstanceScorer + 'a>>) -> Self {
        let mut solver = Self {
            options,
            signature: Arc::default(),
            bank: ExprBank::default(),
            nodes: Nodes::default(),
            sat: plica_sat::Solver::default(),
            reasons: Vec::new(),
            egraph: EGraph::default(),
            arithmetic: Arithmetic::default(),
            quantifiers: Quantifiers::new(options, scorer),
            obligations: BucketQueue::default(),
            processed_count: 0,
            levels: Vec::new(),
            scopes: Vec::new(),
            assertion_count: 0,
            selection: Vec::new(),
            generations: Vec::new(),
            is_shuffled: seed != 0,
            uses_matches_only: false,
            goal: None,
            refutation: None,
            progress: Progress::default(),
            rng: fastrand::Rng::with_seed(seed),
            statistics: Statistics::default(),
            ticks: 0,
        };
        for constant in [Expr::FALSE, Expr::TRUE] {
            solver.attach(constant, 0);
            solver.assign(
                solver.nodes.literal(&solver.bank, constant).with_value(constant == Expr::TRUE),
                Reason::fact(Rule::Connective),
            );
        }
        solver
    }

    /// Leaves out the assertions whose entry in `selection` is false.
    pub fn select_assertions(&mut self, selection: Vec<bool>) {
        self.selection = selection;
    }

    /// The number of open scopes.
    pub fn scope_count(&self) -> usize {
        self.scopes.len()
    }

    /// The number of the problem's assertions that are asserted.
    pub fn assertion_count(&self) -> usize {
        self.assertion_count
    }

    /// Opens a scope for the assertions that follow.
    pub fn push(&mut self) {
        self.backtrack(self.scopes.len());
        self.scopes.push(ScopeMark {
            bank: self.bank.mark(),
            sat: self.sat.mark(),
            arithmetic: self.arithmetic.mark_scope(),
            quantifiers: self.quantifiers.mark_scope(),
            assertion_count: self.assertion_count,
            refutation: self.refutation,
        });
        self.open_level();
        self.sat.base_level = self.scopes.len();
    }

    /// Closes the innermost scope, and forgets all that was derived in it.
    pub fn pop(&mut self) {
        let Some(mark) = self.scopes.pop() else { return };
        self.sat.base_level = self.scopes.len();
        self.backtrack(self.scopes.len());
        self.sat.truncate(mark.sat);
        self.reasons.truncate(mark.sat.variable_count);
        self.nodes.truncate(mark.bank.expr_count, mark.sat.variable_count);
        self.arithmetic.truncate(mark.arithmetic);
        self.quantifiers.truncate(mark.quantifiers);
        self.bank.truncate(mark.bank);
        self.goal = None;
        (self.assertion_count, self.refutation) = (mark.assertion_count, mark.refutation);
    }

    /// Asserts the problem's assertions up to index `end` that are new. A problem with
    /// conjectures must be given whole, since their conjunction is negated.
    pub fn assert_up_to(&mut self, problem: &Problem, end: usize) {
        self.signature = problem.signature.clone();
        self.backtrack(self.scopes.len());
        let expr_count = self.bank.expr_count();
        let (mut copies, mut conjectures, mut formulas) =
            (ExprMap::default(), Vec::new(), Vec::new());
        for (index, assertion) in
            problem.assertions[..end].iter().enumerate().skip(self.assertion_count)
        {
            if assertion.role != Role::Conjecture && self.selection.get(index) == Some(&false) {
                continue;
            }
            let formula =
                self.bank.import(&problem.bank, assertion.formula, Form::Exact, &mut copies);
            match assertion.role {
                Role::Conjecture => conjectures.push(formula),
                _ => formulas.push((formula, Rule::Input(index as u32))),
            }
        }
        if self.is_shuffled
            && let [axioms @ .., _] = &mut formulas[..]
        {
            self.rng.shuffle(axioms);
        }
        self.ticks += 8 * (self.bank.expr_count() - expr_count) as u64;
        if !conjectures.is_empty() {
            let goal = self.bank.and(&conjectures);
            formulas.push((self.bank.not(goal), Rule::NegatedConjecture));
        }
        (self.assertion_count, self.goal) = (end, formulas.last().map(|&(formula, _)| formula));
        if self.refutation.is_none() {
            // The goal's cases should be decided first. The assertions nearest to it in the text are
            // the most relevant, and it is either last or near the start.
            if !self.goal.is_some_and(|last| matches!(self.bank.op(last), Op::Forall(_))) {
                formulas.reverse();
            }
            let result = formulas.into_iter().try_for_each(|(formula, rule)| {
                let generation = match rule {
                    Rule::Input(index) => self.generations.get(index as usize).copied(),
                    _ => None,
                };
                self.assert_formula(formula, generation.unwrap_or(0), Reason::fact(rule))
            });
            if let Err(conflict) = result.and_then(|()| self.propagate()) {
                self.resolve_conflict(conflict);
            }
        }
    }

    /// Makes the cheap instances of the assertions so far, within `tick_budget`, so that the checks
    /// of inner scopes need not each make them again.
    pub fn saturate_scope(&mut self, tick_budget: u64) {
        let tick_limit = self.effort().saturating_add(tick_budget);
        self.progress.cost_threshold = self.options.eager_cost;
        while self.refutation.is_none() && self.effort() < tick_limit {
            match self.propagate_and_instantiate() {
                Ok(true) => {}
                Ok(false) => return,
                Err(conflict) => self.resolve_conflict(conflict),
            }
        }
    }

    /// Starts a check of the assertions so far.
    pub(crate) fn begin_check(&mut self, problem: &Problem) {
        self.assert_up_to(problem, problem.assertions.len());
        let (cost_threshold, next_restart) = (self.options.eager_cost, FIRST_RESTART_INTERVAL);
        self.progress = Progress { cost_threshold, next_restart, ..Progress::default() };
    }

    /// Stops sharing the problem's signature, so that adding to it does not copy it.
    pub(crate) fn end_check(&mut self) {
        self.signature = Arc::default();
    }

    /// Searches until the assertions are decided, or [`effort`](Self::effort) reaches
    /// `tick_limit`. After a limit, another call goes on with the same search.
    pub(crate) fn check(&mut self, limits: &Limits, tick_limit: u64) -> SearchResult {
        while self.refutation.is_none() {
            let effort = self.effort();
            if effort >= tick_limit {
                return SearchResult::Unknown(UnknownReason::EffortLimit);
            } else if effort >= self.progress.next_limit_check {
                if limits.stop.is_triggered() {
                    return SearchResult::Unknown(UnknownReason::Cancelled);
                } else if self.allocated_bytes() > limits.memory {
                    return SearchResult::Unknown(UnknownReason::MemoryLimit);
                }
                self.progress.next_limit_check = effort + LIMIT_CHECK_INTERVAL;
            }
            match self.step() {
                Ok(true) => {}
                Ok(false) => return SearchResult::Saturation(self.build_model()),
                Err(conflict) => self.resolve_conflict(conflict),
            }
        }
        SearchResult::Refutation
    }

    /// Does a bounded amount of work, and returns whether there was any.
    fn step(&mut self) -> Result<bool, Conflict> {
        self.ticks += 10;
        Ok(self.propagate_and_instantiate()? || self.decide() || self.run_final_check()?)
    }

    fn propagate_and_instantiate(&mut self) -> Result<bool, Conflict> {
        self.propagate()?;
        Ok(self.check_linear_arithmetic()? || self.instantiate_eagerly()?)
    }

    fn resolve_conflict(&mut self, Conflict(clause): Conflict) {
        let mut explainer = Explainer {
            bank: &self.bank,
            nodes: &self.nodes,
            reasons: &self.reasons,
            egraph: &mut self.egraph,
        };
        let (learned, level) = match self.sat.analyze(clause, &mut explainer) {
            Ok(result) => result,
            Err(empty_clause) => return self.refutation = Some(empty_clause),
        };
        self.ticks += 100;
        self.backtrack(level);
        self.sat.assert_learned(learned);
        let progress = &mut self.progress;
        progress.conflict_count += 1;
        self.statistics.activated += 1;
        if self.options.resets_cost {
            progress.cost_threshold = self.options.eager_cost;
        }
        if progress.conflict_count >= progress.next_restart {
            progress.next_restart += FIRST_RESTART_INTERVAL + progress.next_restart / 10;
            self.backtrack(self.scopes.len());
        }
    }

    fn decide(&mut self) -> bool {
        let Some(literal) = self.choose_decision() else { return false };
        self.statistics.selected += 1;
        self.open_level();
        self.sat.assign(literal, Cause::Decision);
        true
    }

    fn open_level(&mut self) {
        self.levels.push(LevelMark {
            egraph: self.egraph.mark(),
            arithmetic: self.arithmetic.mark(),
            quantifiers: self.quantifiers.mark(),
            nodes: self.nodes.mark(),
            obligations: self.obligations.mark(),
            processed_count: self.processed_count,
        });
        self.sat.open_level();
    }

    fn backtrack(&mut self, level: usize) {
        let Some(&mark) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        self.sat.backtrack(level);
        self.egraph.backtrack(mark.egraph);
        self.arithmetic.backtrack(mark.arithmetic);
        self.quantifiers.backtrack(mark.quantifiers);
        self.ticks += self.nodes.backtrack(mark.nodes);
        self.obligations.backtrack(mark.obligations);
        self.processed_count = mark.processed_count;
    }

    fn has_flag(&self, expr: Expr, flag: Flag) -> bool {
        self.nodes.has_flag(expr, flag)
    }

    /// The work done since the solver was made, in ticks.
    pub fn effort(&self) -> u64 {
        self.ticks
            + self.sat.ticks
            + self.egraph.ticks
            + self.arithmetic.ticks()
            + self.quantifiers.ticks()
    }

    /// An estimate of the heap bytes in use.
    pub(crate) fn allocated_bytes(&self) -> usize {
        let theories = self.egraph.allocated_bytes()
            + self.arithmetic.allocated_bytes()
            + self.quantifiers.allocated_bytes();
        let core =
            self.nodes.allocated_bytes() + self.sat.allocated_bytes() + size_of_val(&*self.reasons);
        self.bank.allocated_bytes() + core + theories
    }

    /// Counts of matches (`generated`), instances (`kept`), decisions (`selected`) and conflicts (`activated`).
    pub(crate) fn statistics(&self) -> Statistics {
        Statistics { generated: self.quantifiers.candidate_count, ..self.statistics }
    }
}
