//! The lemmas derived so far, and those of them that form the present problem.

use plica_logic::higher::{Axiom, Context, Lemma, Rule};
use plica_logic::typed::{Expr, ExprBank, FunctionKind, Op, Problem, Signature, Sort, SortKind};
use plica_logic::{Completeness, Role};

/// A lemma of the present problem.
#[derive(Clone, Copy, Debug)]
pub struct Fact {
    pub lemma: usize,
    pub role: Role,
    /// The index of the assertion that it comes from.
    pub origin: Option<usize>,
}

pub struct Derivation {
    pub context: Context,
    pub lemmas: Vec<Lemma>,
    pub facts: Vec<Fact>,
    pub completeness: Completeness,
}

/// Whether `formula` is a Horn-like statement about types: it has no variable and no equation.
pub fn is_class_fact(signature: &Signature, bank: &ExprBank, formula: Expr) -> bool {
    const MAX_SIZE: u32 = 40;
    let is_instance = |expr| matches!(bank.op(expr), Op::Apply(function) if !signature.split_instance(function).1.is_empty());
    bank.size(formula) <= MAX_SIZE
        && match bank.op(formula) {
            Op::Not | Op::And | Op::Or => {
                bank.arguments(formula).iter().all(|&inner| is_class_fact(signature, bank, inner))
            }
            Op::Select => bank.arguments(formula).iter().all(|&inner| is_instance(inner)),
            _ => is_instance(formula),
        }
}

impl Derivation {
    /// Starts from the selected assertions, and from the negated conjecture, which comes last.
    pub fn new(problem: &Problem, is_selected: &[bool]) -> Self {
        let context = Context::new((*problem.signature).clone(), problem.bank.clone());
        let completeness = Completeness::Complete;
        let mut derivation = Self { context, lemmas: Vec::new(), facts: Vec::new(), completeness };
        let mut conjectures = Vec::new();
        for (index, assertion) in problem.assertions.iter().enumerate() {
            if assertion.role == Role::Axiom
                && !is_selected[index]
                && !is_class_fact(&problem.signature, &problem.bank, assertion.formula)
            {
                derivation.lose_completeness("facts");
                continue;
            }
            let lemma = derivation.add_lemma(assertion.formula, Rule::Input(index), Vec::new());
            match assertion.role {
                Role::Conjecture => conjectures.push(lemma),
                role => derivation.facts.push(Fact { lemma, role, origin: Some(index) }),
            }
        }
        if let Some(origin) = problem.conjecture_indices().next() {
            let lemma = derivation.negate_conjectures(conjectures);
            derivation.facts.push(Fact {
                lemma,
                role: Role::NegatedConjecture,
                origin: Some(origin),
            });
        }
        derivation
    }

    fn negate_conjectures(&mut self, conjectures: Vec<usize>) -> usize {
        let count_variables =
            |&lemma: &usize| self.context.compute_type_variable_bound(self.lemmas[lemma].formula);
        let variable_count = conjectures.iter().map(count_variables).max().unwrap_or(0);
        let create_type =
            |index| self.context.signature.add_sort(&format!("hT{index}"), SortKind::Uninterpreted);
        let types = (0..variable_count).map(create_type).collect();
        self.derive(Rule::NegatedConjecture(types), conjectures)
    }

    fn add_lemma(&mut self, formula: Expr, rule: Rule, premises: Vec<usize>) -> usize {
        let formula = self.context.simplify(formula);
        self.lemmas.push(Lemma { formula, rule, premises });
        self.lemmas.len() - 1
    }

    /// Applies `rule` to the lemmas with the indices `premises`, and returns the index of its conclusion.
    pub fn derive(&mut self, rule: Rule, premises: Vec<usize>) -> usize {
        let formulas = Vec::from_iter(premises.iter().map(|&index| self.lemmas[index].formula));
        let formula = self.context.infer(&rule, &formulas).expect("the rule applies");
        self.add_lemma(formula, rule, premises)
    }

    /// The instance of `axiom` at `types`.
    pub fn derive_axiom(&mut self, axiom: Axiom, types: Vec<Sort>) -> usize {
        let schema = self.derive(Rule::Axiom(axiom), Vec::new());
        self.derive(Rule::TypeInstantiation(types), vec![schema])
    }

    pub fn create_skolem_constant(&mut self, sort: Sort) -> Expr {
        let Context { signature, bank, .. } = &mut self.context;
        let name = format!("hK{}", signature.mark().function_count);
        let function = signature.add_function(&name, &[], sort, FunctionKind::Uninterpreted);
        bank.apply(signature, function, &[])
    }

    pub fn get_formula(&self, fact: Fact) -> Expr {
        self.lemmas[fact.lemma].formula
    }

    /// The formulas of the facts that are not axioms, the conjecture first.
    pub fn list_goal_formulas(&self) -> Vec<Expr> {
        let goals = self.facts.iter().rev().filter(|fact| fact.role != Role::Axiom);
        goals.map(|&fact| self.get_formula(fact)).collect()
    }

    pub fn lose_completeness(&mut self, cause: &'static str) {
        self.completeness.restrict(Completeness::LostByRule(cause));
    }
}
