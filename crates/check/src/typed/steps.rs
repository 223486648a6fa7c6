//! The check of each step.
//!
//! Every rule but Skolemisation is valid in all models of the problem. Skolem constants are read as
//! chosen counterexamples, so each may serve one quantifier, which has only earlier constants.

use super::congruence::CongruenceClosure;
use super::connectives::Connectives;
use super::farkas::Polynomials;
use super::{Hypothesis, ScratchTable};
use plica_logic::Role;
use plica_logic::typed::{
    Axiom, Expr, ExprBank, ExprMap, Form, Op, Problem, Proof, Rule, Sort, Step, with_stack_guard,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

struct Checker<'a> {
    problem: &'a Problem,
    steps: &'a [Step],
    bank: ExprBank,
    copies: ExprMap,
    /// The truth values assumed in the present step.
    values: ScratchTable<bool>,
    hypotheses: Vec<Hypothesis>,
    connectives: Connectives,
    closure: CongruenceClosure,
    polynomials: Polynomials,
    /// By Skolem constant, the counterexample that it is a part of: the quantifier and its instance.
    counterexamples: FxHashMap<Expr, (Expr, Vec<Expr>)>,
    /// By expression, one more than its greatest Skolem constant.
    skolem_bounds: FxHashMap<Expr, u32>,
    /// By sort, the axioms that define it.
    axioms: FxHashMap<Sort, Vec<Expr>>,
    cited: BTreeSet<usize>,
}

/// Returns the assertions cited, or else the index of a wrong step with the reason.
pub fn verify_steps(
    problem: &Problem,
    Proof { bank, steps }: Proof,
) -> Result<Vec<usize>, (usize, &'static str)> {
    let mut checker = Checker {
        problem,
        steps: &steps,
        bank,
        copies: ExprMap::default(),
        values: ScratchTable::default(),
        hypotheses: Vec::new(),
        connectives: Connectives::default(),
        closure: CongruenceClosure::default(),
        polynomials: Polynomials::default(),
        counterexamples: FxHashMap::default(),
        skolem_bounds: FxHashMap::default(),
        axioms: FxHashMap::default(),
        cited: BTreeSet::new(),
    };
    for (index, step) in steps.iter().enumerate() {
        checker.verify_step(index, step).map_err(|reason| (index, reason))?;
    }
    match steps.last() {
        Some(last) if last.clause.is_empty() && !checker.is_conjecture(last) => {
            Ok(checker.cited.into_iter().collect())
        }
        _ => Err((steps.len().saturating_sub(1), "the last step does not derive $false")),
    }
}

pub type StepResult = Result<(), &'static str>;

pub fn require(condition: bool, reason: &'static str) -> StepResult {
    if condition { Ok(()) } else { Err(reason) }
}

impl Checker<'_> {
    /// Such a step is cited, and not asserted.
    fn is_conjecture(&self, step: &Step) -> bool {
        matches!(step.rule, Rule::Input(index) if self.problem.assertions[index].role == Role::Conjecture)
    }

    fn verify_step(&mut self, index: usize, step: &Step) -> StepResult {
        require(
            step.premises.iter().all(|&premise| premise < index),
            "a premise is not an earlier step",
        )?;
        let is_negation = step.rule == Rule::NegatedConjecture;
        let fits = |&premise: &usize| self.is_conjecture(&self.steps[premise]) == is_negation;
        require(
            step.premises.iter().all(fits),
            "a conjecture may be negated, and nothing else may",
        )?;
        match step.rule {
            Rule::Input(index) => {
                require(
                    index < self.problem.assertions.len(),
                    "the problem has no such statement",
                )?;
                self.cited.insert(index);
                let stated = self.import_assertion(index);
                require(
                    stated == self.bank.or(&step.clause),
                    "the problem's statement has another formula",
                )
            }
            Rule::NegatedConjecture => {
                let conjectures: Vec<Expr> = self
                    .problem
                    .conjecture_indices()
                    .map(|index| self.import_assertion(index))
                    .collect();
                require(!conjectures.is_empty(), "the problem has no conjecture")?;
                let goal = self.bank.and(&conjectures);
                require(
                    self.bank.not(goal) == self.bank.or(&step.clause),
                    "it is not the negation of all the conjectures",
                )
            }
            Rule::TheoryAxiom(sort) => self.verify_axiom(step, sort),
            _ => self.verify_inference(step),
        }
    }

    fn import_assertion(&mut self, index: usize) -> Expr {
        self.bank.import(
            &self.problem.bank,
            self.problem.assertions[index].formula,
            Form::Proof,
            &mut self.copies,
        )
    }

    fn verify_axiom(&mut self, step: &Step, sort: Sort) -> StepResult {
        let (stated, signature) = (self.bank.or(&step.clause), &self.problem.signature);
        let axioms = self.axioms.entry(sort).or_insert_with(|| {
            let (mut source, mut copies) = (ExprBank::default(), ExprMap::default());
            let build_axiom = |axiom: Axiom| {
                let formula = axiom.build(signature, &mut source);
                self.bank.import(&source, formula, Form::Proof, &mut copies)
            };
            Axiom::list_for_sort(signature, sort).into_iter().map(build_axiom).collect()
        });
        require(axioms.contains(&stated), "it is no axiom of that sort")
    }

    fn find_value(&self, formula: Expr) -> Option<bool> {
        let (atom, is_positive) = self.bank.strip_negation(formula);
        self.values.get(atom).map(|value| value == is_positive)
    }

    /// Assumes a formula's value, and returns whether the assumptions are still consistent as literals.
    fn assume(&mut self, formula: Expr, value: bool) -> bool {
        let (atom, is_positive) = self.bank.strip_negation(formula);
        let is_consistent = self.values.get(atom) != Some(value != is_positive);
        self.values.insert(atom, value == is_positive);
        self.hypotheses.push((atom, value == is_positive));
        is_consistent
    }

    fn verify_inference(&mut self, step: &Step) -> StepResult {
        self.hypotheses.clear();
        self.values.clear();
        [false, true].into_iter().for_each(|value| self.values.insert(Expr::from(value), value));
        if !step.clause.iter().all(|&literal| self.assume(literal, false)) {
            return Ok(());
        } else if step.rule == Rule::UnitPropagation {
            return self.verify_unit_propagation(step);
        }
        for &premise in &step.premises {
            let formula = self.bank.or(&self.steps[premise].clause);
            if !self.assume(formula, true) {
                return Ok(());
            }
        }
        let (hypotheses, signature) = (&self.hypotheses, &*self.problem.signature);
        match &step.rule {
            Rule::Instantiation(terms) => require(
                self.find_quantifier(terms, true).is_some(),
                "it is not that instance of a quantifier",
            ),
            Rule::Skolemization(constants) => self.verify_skolemization(constants),
            Rule::Induction => require(
                self.has_true_induction_step(),
                "it is not an induction on a variable of a quantifier",
            ),
            Rule::Congruence => require(
                self.closure.refutes(signature, &self.bank, hypotheses),
                "it does not follow by congruence closure",
            ),
            Rule::Farkas(coefficients) => {
                self.polynomials.verify_farkas(&self.bank, hypotheses, coefficients)
            }
            _ => require(
                self.connectives.refutes(&mut self.bank, hypotheses, &self.values),
                "it does not follow from the definition of a connective",
            ),
        }
    }

    fn verify_unit_propagation(&mut self, step: &Step) -> StepResult {
        for &premise in &step.premises {
            let mut open = self.steps[premise]
                .clause
                .iter()
                .filter(|&&literal| self.find_value(literal) != Some(false));
            let Some(&unit) = open.next() else { return Ok(()) };
            if open.all(|&other| other == unit) {
                self.assume(unit, true);
            }
        }
        Err("unit propagation on its premises reaches no conflict")
    }

    /// A quantifier that is assumed to have `value`, while its instance is assumed to have the other.
    fn find_quantifier(&mut self, terms: &[Expr], value: bool) -> Option<Expr> {
        let sorts: Vec<Sort> = terms.iter().map(|&term| self.bank.sort(term)).collect();
        let is_ground = !terms.is_empty() && terms.iter().all(|&term| self.bank.is_closed(term));
        (0..self.hypotheses.len()).filter(|_| is_ground).find_map(|index| {
            let (atom, assumed) = self.hypotheses[index];
            let body = (assumed == value && self.bank.bound_sorts(atom) == sorts)
                .then(|| self.bank.arguments(atom)[0])?;
            let instance = self.bank.substitute(body, terms);
            (self.find_value(instance) == Some(!value)).then_some(atom)
        })
    }

    /// Whether a quantifier is assumed false, while one of its induction steps is assumed true.
    fn has_true_induction_step(&mut self) -> bool {
        self.hypotheses.clone().into_iter().any(|(atom, value)| {
            let mut positions = (0..self.bank.bound_sorts(atom).len()).filter(|_| !value);
            positions.any(|position| {
                let step = self.bank.build_induction_step(&self.problem.signature, atom, position);
                step.is_some_and(|step| self.find_value(step) == Some(true))
            })
        })
    }

    fn verify_skolemization(&mut self, constants: &[Expr]) -> StepResult {
        let quantifier = self
            .find_quantifier(constants, false)
            .ok_or("it is not that counterexample to a quantifier")?;
        let mut bound = self.compute_skolem_bound(quantifier);
        for &constant in constants {
            let is_new = matches!(self.bank.op(constant), Op::Skolem(id) if id >= bound);
            require(
                is_new,
                "a Skolem constant is not newer than the quantifier and the constants before it",
            )?;
            bound = self.compute_skolem_bound(constant);
            let owner = self
                .counterexamples
                .entry(constant)
                .or_insert_with(|| (quantifier, constants.to_vec()));
            require(
                (owner.0, &owner.1[..]) == (quantifier, constants),
                "a Skolem constant serves two quantifiers",
            )?;
        }
        Ok(())
    }

    fn compute_skolem_bound(&mut self, expr: Expr) -> u32 {
        if let Op::Skolem(id) = self.bank.op(expr) {
            return id + 1;
        } else if let Some(&bound) = self.skolem_bounds.get(&expr) {
            return bound;
        }
        let positions = 0..self.bank.arguments(expr).len();
        let bound = with_stack_guard(|| {
            positions.map(|i| self.compute_skolem_bound(self.bank.arguments(expr)[i])).max()
        });
        *self.skolem_bounds.entry(expr).or_insert(bound.unwrap_or(0))
    }
}
