//! The polymorphic axioms of the built-in constants.

use super::Context;
use crate::typed::{Builtin, Expr, Sort};

/// An axiom of the logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axiom {
    /// An if-then-else equals the branch that its condition selects.
    Conditional,
    /// - Choice: `P x => P (choice P)`.
    /// - Description: `(! y. P y <=> y = x) => description P = x`.
    /// - Tuple: a tuple is built from its projections.
    /// - Projection: it returns its component.
    Builtin(Builtin),
}

impl Axiom {
    /// Its name in a proof.
    pub fn format_name(self) -> String {
        match self {
            Self::Conditional => "$ite".to_owned(),
            Self::Builtin(builtin) => builtin.format_name(),
        }
    }

    /// The inverse of [`format_name`](Self::format_name).
    pub fn parse_name(name: &str) -> Option<Self> {
        (name == "$ite")
            .then_some(Self::Conditional)
            .or(Builtin::parse_name(name).map(Self::Builtin))
    }
}

impl Context {
    /// `builtin` at `type_arguments`, applied to `arguments`.
    pub fn call_builtin(
        &mut self,
        builtin: Builtin,
        type_arguments: &[Sort],
        arguments: &[Expr],
    ) -> Expr {
        self.bank.call_builtin(&mut self.signature, builtin, type_arguments, arguments)
    }

    pub(super) fn build_axiom(&mut self, axiom: Axiom) -> Expr {
        let types = self.signature.intern_type_variables(match axiom {
            Axiom::Builtin(Builtin::Tuple(length) | Builtin::Projection { length, .. }) => length,
            _ => 1,
        });
        let sorts = match axiom {
            Axiom::Conditional => vec![Sort::BOOL, types[0], types[0]],
            Axiom::Builtin(Builtin::Tuple(_)) => {
                vec![self.signature.intern_sort_instance(None, &types)]
            }
            Axiom::Builtin(Builtin::Projection { .. }) => types.clone(),
            Axiom::Builtin(_) => {
                vec![self.signature.intern_arrow_sort(types[0], Sort::BOOL), types[0]]
            }
        };
        let variables = self.bank.variables(&sorts);
        let body = match axiom {
            Axiom::Conditional => {
                let term = self.bank.ite(variables[0], variables[1], variables[2]);
                let [then, otherwise] = [1, 2].map(|index| self.bank.equal(term, variables[index]));
                let formula = self.bank.ite(variables[0], then, otherwise);
                self.expand_conditional(formula)
            }
            Axiom::Builtin(builtin) => self.build_builtin_axiom(builtin, &types, &variables),
        };
        self.bank.bind_variables(&sorts, body)
    }

    fn build_builtin_axiom(
        &mut self,
        builtin: Builtin,
        types: &[Sort],
        variables: &[Expr],
    ) -> Expr {
        match builtin {
            Builtin::Choice => {
                let chosen = self.call_builtin(builtin, types, &variables[..1]);
                let [condition, conclusion] =
                    [variables[1], chosen].map(|term| self.call(variables[0], &[term]));
                self.bank.implies(&[condition], conclusion)
            }
            Builtin::Description => {
                let [other, witness] = [0, 1].map(|index| self.bank.variable(index, types[0]));
                let holds = self.call_on_variables(variables[0], types);
                let is_witness = self.bank.equal(other, witness);
                let equivalence = self.bank.equal(holds, is_witness);
                let is_unique = self.bank.bind_variables(types, equivalence);
                let described = self.call_builtin(builtin, types, &variables[..1]);
                let conclusion = self.bank.equal(described, variables[1]);
                self.bank.implies(&[is_unique], conclusion)
            }
            Builtin::Tuple(length) => {
                let project = |position| {
                    self.call_builtin(Builtin::Projection { length, position }, types, variables)
                };
                let components = Vec::from_iter((0..length).map(project));
                let tuple = self.call_builtin(builtin, types, &components);
                self.bank.equal(tuple, variables[0])
            }
            Builtin::Projection { length, position } => {
                let tuple = self.call_builtin(Builtin::Tuple(length), types, variables);
                let component = self.call_builtin(builtin, types, &[tuple]);
                self.bank.equal(component, variables[position])
            }
        }
    }
}
