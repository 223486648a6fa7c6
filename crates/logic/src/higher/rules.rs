//! The inference rules.

use super::{Axiom, Context, Definitions};
use crate::typed::{Expr, ExprMap, Op, Sort, with_stack_guard};

/// Why a lemma holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The problem has the assertion with this index.
    Input(usize),
    /// An axiom of the logic.
    Axiom(Axiom),
    /// The conjunction of the premises fails for these new types as its type variables.
    NegatedConjecture(Vec<Sort>),
    /// The premise, with these types for its type variables.
    TypeInstantiation(Vec<Sort>),
    /// The premise, with one variable of a positive universal quantifier instantiated.
    Instantiation {
        /// The argument indices that lead to the quantifier, and then the position of the variable.
        path: Vec<usize>,
        /// A closed term. If it has more parameters than the variable, they become new universal variables.
        term: Expr,
    },
    /// The premise is a negated quantifier, and these new constants are a counterexample.
    Skolemization(Vec<Expr>),
    /// The operand with this index of a conjunction, or negated, of a negated disjunction.
    Conjunct(usize),
    /// The first premise, with the definitions that the others state unfolded.
    Unfolding,
}

/// One line of a derivation.
#[derive(Clone, Debug)]
pub struct Lemma {
    /// A closed formula, which holds for all values of its type variables.
    pub formula: Expr,
    /// Why it holds.
    pub rule: Rule,
    /// The indices of earlier lemmas.
    pub premises: Vec<usize>,
}

impl Context {
    /// The conclusion of `rule` from `premises`, or `None` if it does not apply. The caller must
    /// ensure that the types and constants which a rule calls new are new.
    pub fn infer(&mut self, rule: &Rule, premises: &[Expr]) -> Option<Expr> {
        match (rule, premises) {
            (&Rule::Axiom(axiom), []) => Some(self.build_axiom(axiom)),
            (Rule::NegatedConjecture(types), [_, ..]) => {
                let goal = self.bank.and(premises);
                let instance = self.infer(&Rule::TypeInstantiation(types.clone()), &[goal])?;
                Some(self.bank.not(instance))
            }
            (Rule::TypeInstantiation(types), &[premise]) => {
                (self.compute_type_variable_bound(premise) <= types.len())
                    .then(|| self.instantiate_types(premise, types))
            }
            (Rule::Instantiation { path, term }, &[premise]) if self.bank.is_closed(*term) => {
                self.instantiate_at(premise, path, true, *term)
            }
            (Rule::Skolemization(constants), &[premise]) => {
                let (quantifier, false) = self.bank.strip_negation(premise) else { return None };
                let sorts = Vec::from_iter(constants.iter().map(|&term| self.bank.sort(term)));
                // The counterexample to a polymorphic formula would depend on the types.
                let is_monomorphic = self.collect_type_variables(premise) == 0;
                (is_monomorphic && !sorts.is_empty() && self.bank.bound_sorts(quantifier) == sorts)
                    .then_some(())?;
                let instance = self.bank.substitute(self.bank.arguments(quantifier)[0], constants);
                Some(self.bank.not(instance))
            }
            (&Rule::Conjunct(index), &[premise]) => {
                let (junction, is_positive) = self.bank.strip_negation(premise);
                (self.bank.op(junction) == if is_positive { Op::And } else { Op::Or })
                    .then_some(())?;
                let operand = *self.bank.arguments(junction).get(index)?;
                Some(self.bank.signed(operand, is_positive))
            }
            (Rule::Unfolding, [premise, equations @ ..]) => {
                let mut definitions = Definitions::default();
                for &equation in equations {
                    let definition = self.extract_definition(equation)?;
                    definitions.insert(definition.constant, definition);
                }
                Some(self.unfold(*premise, &definitions, &mut ExprMap::default()))
            }
            _ => None,
        }
    }

    fn instantiate_at(
        &mut self,
        formula: Expr,
        path: &[usize],
        is_positive: bool,
        term: Expr,
    ) -> Option<Expr> {
        let (op, (&index, rest)) = (self.bank.op(formula), path.split_first()?);
        if rest.is_empty() {
            return is_positive.then(|| self.instantiate_variable(formula, index, term))?;
        }
        matches!(op, Op::Not | Op::And | Op::Or | Op::Forall(_)).then_some(())?;
        let mut arguments = self.bank.arguments(formula).to_vec();
        let (operand, is_positive) = (*arguments.get(index)?, is_positive != (op == Op::Not));
        arguments[index] =
            with_stack_guard(|| self.instantiate_at(operand, rest, is_positive, term))?;
        Some(self.rebuild(formula, &arguments))
    }

    /// The instantiated variable stays in the binder, unused.
    fn instantiate_variable(
        &mut self,
        quantifier: Expr,
        position: usize,
        term: Expr,
    ) -> Option<Expr> {
        let sorts = self.bank.bound_sorts(quantifier).to_vec();
        let (variable_sort, mut term_sort) = (*sorts.get(position)?, self.bank.sort(term));
        let mut new_sorts = Vec::new();
        while term_sort != variable_sort {
            let [parameter, result] = self.signature.array_parameters(term_sort)?;
            new_sorts.push(parameter);
            term_sort = result;
        }
        let (value, [body]) =
            (self.call_on_variables(term, &new_sorts), self.bank.operands(quantifier));
        let body = self.bank.replace_variables(body, |bank, index, sort| {
            match index as usize == sorts.len() - 1 - position {
                true => value,
                false => bank.variable(index as usize + new_sorts.len(), sort),
            }
        });
        Some(self.bank.bind_variables(&[sorts, new_sorts].concat(), body))
    }
}
