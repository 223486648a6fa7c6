//! Encoding monomorphic lemmas in first-order logic.
//!
//! Every first-order symbol is a closed higher-order term with an arity: a constant, the skeleton of a
//! closure, or for an apply symbol the identity. Its definition is valid under that meaning.

mod axioms;
mod closures;
mod equations;
mod symbols;

use crate::candidates::Candidate;
use crate::derivation::{Derivation, Fact};
use crate::{Arities, Lowering, Options};
pub use closures::abstract_free_variables;
use closures::convert_closure;
use equations::EquationExpander;
use indexmap::{IndexMap, IndexSet};
use plica_logic::Role;
use plica_logic::higher::Encoding;
use plica_logic::typed::{
    Assertion, Expr, ExprBank, ExprMap, Function, FunctionKind, Op, Problem, Signature, Sort,
    with_stack_guard,
};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::sync::Arc;
use symbols::{Symbol, SymbolKind};

/// A formula with a larger tree is left out of a plain problem, which has no sharing.
const MAX_PLAIN_FORMULA_SIZE: u32 = 1_000_000;

/// The language of a lowered problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Many-sorted first-order logic. The problem may have no arithmetic.
    Plain,
    /// That of the instantiation engine: functions are arrays, and formulas are terms.
    Theories,
}

struct Encoder {
    derivation: Derivation,
    options: Options,
    is_plain: bool,
    signature: Signature,
    bank: ExprBank,
    encoding: Encoding,
    /// By type, the sort of its terms.
    sorts: FxHashMap<Sort, Sort>,
    /// In order of creation, which is that of the functions of `signature`.
    symbols: IndexMap<Symbol, (Function, SymbolKind), FxBuildHasher>,
    /// Under `arities=minimal`, by constant.
    arities: FxHashMap<Expr, usize>,
    /// The types of the functions and formulas that are arguments.
    argument_sorts: IndexSet<Sort, FxBuildHasher>,
    expander: EquationExpander,
    terms: ExprMap,
    formulas: ExprMap,
    /// Each encoded formula, with the fact that it states, or `None` if it is valid.
    statements: Vec<(Expr, Option<Fact>)>,
}

pub fn encode(
    derivation: Derivation,
    candidates: &[Candidate],
    options: Options,
    target: Target,
) -> (Problem, Lowering) {
    let (signature, bank, encoding, sorts, symbols, arities) = Default::default();
    let (argument_sorts, terms, formulas, statements) = Default::default();
    let mut encoder = Encoder {
        derivation,
        options,
        is_plain: target == Target::Plain,
        signature,
        bank,
        encoding,
        sorts,
        symbols,
        arities,
        argument_sorts,
        expander: EquationExpander::new(options.function_equations),
        terms,
        formulas,
        statements,
    };
    // With a sort of its own, a plain problem is printed with the declarations that carry its meanings.
    encoder.encode_sort(Sort::BOOL);
    encoder.encode_facts();
    candidates.iter().for_each(|candidate| encoder.add_candidate(candidate));
    encoder.add_definitions_and_axioms();
    encoder.finish()
}

impl Encoder {
    fn encode_facts(&mut self) {
        let mut formulas = Vec::new();
        for fact in std::mem::take(&mut self.derivation.facts) {
            let (formula, context) =
                (self.derivation.get_formula(fact), &mut self.derivation.context);
            if self.is_plain && context.bank.size(formula) > MAX_PLAIN_FORMULA_SIZE {
                self.derivation.lose_completeness("formula size");
            } else if formula != Expr::TRUE {
                formulas.push((self.expander.expand(context, formula, Some(true)), fact));
            }
        }
        if self.options.arities == Arities::Minimal {
            self.compute_minimal_arities(formulas.iter().map(|&(formula, _)| formula));
        }
        let mut seen = FxHashSet::default();
        for (formula, fact) in formulas {
            if seen.insert(formula) || fact.role != Role::Axiom {
                let encoded = self.encode_formula(formula);
                self.statements.push((encoded, Some(fact)));
            }
        }
    }

    fn compute_minimal_arities(&mut self, formulas: impl Iterator<Item = Expr>) {
        let (bank, mut seen) = (&self.derivation.context.bank, FxHashSet::default());
        let mut pending = Vec::from_iter(formulas);
        while let Some(expr) = pending.pop() {
            if seen.insert(expr) {
                let (head, arguments) = bank.split_call(expr);
                if let Op::Apply(_) = bank.op(head) {
                    let arity = self.arities.entry(head).or_insert(usize::MAX);
                    *arity = arguments.len().min(*arity);
                }
                pending.extend(arguments.iter().chain(bank.arguments(head)));
            }
        }
    }

    /// Definitions and axioms come first, since engines take the last statement for the goal.
    fn finish(mut self) -> (Problem, Lowering) {
        let is_goal =
            |fact: &Option<Fact>| fact.is_some_and(|fact| fact.role == Role::NegatedConjecture);
        self.statements.sort_by_key(|(_, fact)| (is_goal(fact), fact.is_none()));
        let (file, mut assertions, mut origins) = (Arc::<str>::from(""), Vec::new(), Vec::new());
        for (index, (formula, fact)) in self.statements.into_iter().enumerate() {
            let (name, role) =
                (format!("l{index}").into(), fact.map_or(Role::Axiom, |fact| fact.role));
            assertions.push(Assertion { name, file: file.clone(), role, formula });
            self.encoding.lemma_indices.push(fact.map(|fact| fact.lemma));
            origins.push(fact.and_then(|fact| fact.origin));
        }
        // A distinct object that no formula has still needs an element of its own.
        let count_objects = |signature: &Signature| {
            signature
                .functions()
                .filter(|&f| signature[f].kind == FunctionKind::DistinctObject)
                .count()
        };
        if count_objects(&self.signature) < count_objects(&self.derivation.context.signature) {
            self.derivation.lose_completeness("unused distinct objects");
        }
        // The definition of a closure says nothing unless it is reduced.
        if self.derivation.context.bank.is_reduction_limit_reached() {
            self.derivation.lose_completeness("β-reduction limit");
        }
        let Derivation { context, lemmas, completeness, .. } = self.derivation;
        let (signature, bank) = (Arc::new(self.signature), self.bank);
        (
            Problem { signature, bank, assertions, needs_lowering: false },
            Lowering { context, lemmas, encoding: self.encoding, origins, completeness },
        )
    }

    fn encode_all(&mut self, exprs: &[Expr], encode: fn(&mut Self, Expr) -> Expr) -> Vec<Expr> {
        with_stack_guard(|| exprs.iter().map(|&expr| encode(self, expr)).collect())
    }

    fn encode_formula(&mut self, formula: Expr) -> Expr {
        if let Some(&known) = self.formulas.get(&formula) {
            return known;
        }
        let source = &self.derivation.context.bank;
        let (op, operands) = (source.op(formula), source.arguments(formula).to_vec());
        let encoded = match op {
            Op::Apply(_) | Op::Select | Op::Variable(_) => {
                self.encode_application(formula, self.is_plain)
            }
            Op::Forall(_) => {
                let sorts = source.bound_sorts(formula).to_vec();
                let body = self.encode_all(&operands, Self::encode_formula)[0];
                self.bind_variables(&sorts, body, &[])
            }
            Op::Ite if self.is_plain => {
                let expansion = self.derivation.context.expand_conditional(formula);
                self.encode_formula(expansion)
            }
            _ => {
                let is_connective = op != Op::Distinct
                    && operands.iter().all(|&operand| source.sort(operand) == Sort::BOOL);
                let encode = if is_connective { Self::encode_formula } else { Self::encode_term };
                let operands = self.encode_all(&operands, encode);
                self.bank.intern(op, Sort::BOOL, &operands)
            }
        };
        self.formulas.insert(formula, encoded);
        encoded
    }

    /// `sorts` are types, and `triggers` are encoded terms.
    fn bind_variables(&mut self, sorts: &[Sort], body: Expr, triggers: &[Expr]) -> Expr {
        if sorts.is_empty() {
            return body;
        }
        let sorts = sorts.iter().map(|&sort| self.encode_sort(sort)).collect();
        let triggers = triggers.iter().filter(|_| !self.is_plain);
        let patterns = Vec::from_iter(triggers.map(|&term| self.bank.pattern(&[term])));
        let weight = plica_logic::typed::Binder::DEFAULT_WEIGHT;
        self.bank.forall(plica_logic::typed::Binder { sorts, weight }, body, &patterns)
    }

    fn encode_term(&mut self, term: Expr) -> Expr {
        if let Some(&known) = self.terms.get(&term) {
            return known;
        } else if self.is_plain && self.derivation.context.bank.sort(term) == Sort::BOOL {
            // The sort of truth values may have more or fewer than two.
            self.derivation.lose_completeness("formulas as terms");
        }
        let (sort, context) =
            (self.derivation.context.bank.sort(term), &mut self.derivation.context);
        let (op, operands) = (context.bank.op(term), context.bank.arguments(term).to_vec());
        let encoded = match op {
            Op::Variable(index) => {
                let sort = self.encode_sort(sort);
                self.bank.variable(index as usize, sort)
            }
            _ if matches!(op, Op::Lambda(_)) || (self.is_plain && sort == Sort::BOOL) => {
                let (skeleton, parameters) =
                    convert_closure(context, term, self.options.lambda_encoding);
                self.apply_symbol(skeleton, &parameters, SymbolKind::Closure)
            }
            Op::Apply(_) | Op::Select => self.encode_application(term, false),
            Op::Ite if self.is_plain => {
                let sorts = [Sort::BOOL, sort, sort];
                let variables = context.bank.variables(&sorts);
                let body = context.bank.ite(variables[0], variables[1], variables[2]);
                let meaning = context.lambda(&sorts, body);
                self.apply_symbol(meaning, &operands, SymbolKind::Conditional)
            }
            Op::Number(_) => {
                self.bank.number(context.bank.as_number(term).expect("a numeral").clone(), sort)
            }
            _ if sort == Sort::BOOL => self.encode_formula(term),
            _ => {
                let (operands, sort) =
                    (self.encode_all(&operands, Self::encode_term), self.encode_sort(sort));
                self.bank.intern(op, sort, &operands)
            }
        };
        self.terms.insert(term, encoded);
        encoded
    }

    /// A head takes as many arguments as its arity allows, and apply symbols take the rest.
    /// `is_predicate` says that the result must be an atom of a plain problem.
    fn encode_application(&mut self, expr: Expr, is_predicate: bool) -> Expr {
        let context = &mut self.derivation.context;
        let (head, arguments) = context.bank.split_call(expr);
        let (encoded, count) = match context.bank.op(head) {
            // An unspecified part of arithmetic, which has a parameter.
            Op::Apply(function) if let [operand] = *context.bank.arguments(head) => {
                let sort = context.bank.sort(operand);
                let variable = context.bank.variable(0, sort);
                let body = context.bank.apply(&context.signature, function, &[variable]);
                let meaning = context.lambda(&[sort], body);
                self.derivation.lose_completeness("unspecified arithmetic");
                return self.apply_symbol(meaning, &[operand], SymbolKind::Constant);
            }
            Op::Apply(_) => {
                let count = arguments.len().min(self.get_arity(head));
                if is_predicate && count == arguments.len() {
                    return self.apply_symbol(head, &arguments, SymbolKind::Predicate);
                }
                (self.apply_symbol(head, &arguments[..count], SymbolKind::Constant), count)
            }
            _ => (self.encode_term(head), 0),
        };
        let context = &self.derivation.context;
        let (_, sort) = context.signature.split_function_sort(context.bank.sort(head), count);
        let rest = self.encode_arguments(&arguments[count..]);
        self.apply_function(encoded, sort, &rest, is_predicate)
    }

    fn get_arity(&self, constant: Expr) -> usize {
        let full_arity = || self.derivation.context.split_sort(constant).0.len();
        self.arities.get(&constant).copied().unwrap_or_else(full_arity)
    }

    fn encode_arguments(&mut self, arguments: &[Expr]) -> Vec<Expr> {
        let context = &self.derivation.context;
        let sorts = arguments.iter().map(|&argument| context.bank.sort(argument));
        let is_higher_order =
            |&sort: &Sort| sort == Sort::BOOL || context.signature.is_function_sort(sort);
        self.argument_sorts.extend(sorts.filter(is_higher_order));
        self.encode_all(arguments, Self::encode_term)
    }

    /// Applies the encoded `function` of the type `sort` to the encoded `arguments`.
    fn apply_function(
        &mut self,
        mut function: Expr,
        mut sort: Sort,
        arguments: &[Expr],
        is_predicate: bool,
    ) -> Expr {
        if is_predicate && arguments.is_empty() {
            return self.apply_identity(sort, &[function], SymbolKind::Predicate);
        }
        for (index, &argument) in arguments.iter().enumerate() {
            let is_last = index + 1 == arguments.len();
            function = match (self.is_plain, is_predicate && is_last) {
                (false, _) => self.bank.select(&self.signature, function, argument),
                (_, true) => {
                    self.apply_identity(sort, &[function, argument], SymbolKind::Predicate)
                }
                (_, false) => self.apply_identity(sort, &[function, argument], SymbolKind::Apply),
            };
            sort = self.derivation.context.signature.split_function_sort(sort, 1).1;
        }
        function
    }
}
