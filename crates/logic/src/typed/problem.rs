//! A problem with theories, as the user stated it.

use super::{Expr, ExprBank, Op, Signature};
use crate::Role;
use std::sync::Arc;

/// One formula of the input.
#[derive(Clone, Debug)]
pub struct Assertion {
    /// The user's name for it, without quotes, or one that the reader made. Names may repeat.
    pub name: Arc<str>,
    /// The file that it stands in.
    pub file: Arc<str>,
    /// What it is for.
    pub role: Role,
    /// A closed formula. It holds for all values of its type variables.
    pub formula: Expr,
}

/// Assertions over a signature.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    /// The sorts and functions. A search shares them while it runs.
    pub signature: Arc<Signature>,
    /// The formulas.
    pub bank: ExprBank,
    /// In the order of reading.
    pub assertions: Vec<Assertion>,
    /// Whether it is in the polymorphic higher-order language, whose constants are curried. No
    /// engine reads such a problem directly.
    pub needs_lowering: bool,
}

impl Problem {
    /// The signature, to add to.
    pub fn signature_mut(&mut self) -> &mut Signature {
        Arc::make_mut(&mut self.signature)
    }

    /// The signature and the bank, to add to both.
    pub fn parts_mut(&mut self) -> (&mut Signature, &mut ExprBank) {
        (Arc::make_mut(&mut self.signature), &mut self.bank)
    }

    /// Whether a numeric sort occurs in the type of an expression or in a type argument.
    pub fn has_arithmetic(&self) -> bool {
        let (Self { signature, bank, .. }, mut has_numbers) = (self, Vec::<bool>::new());
        for sort in signature.sorts() {
            let mut parts = signature[sort].arguments.iter();
            has_numbers.push(sort.is_numeric() || parts.any(|part| has_numbers[part.index()]));
        }
        bank.exprs().any(|expr| {
            let sorts = match bank.op(expr) {
                Op::Apply(function) => signature.split_instance(function).1,
                _ => bank.bound_sorts(expr),
            };
            sorts.iter().chain([&bank.sort(expr)]).any(|sort| has_numbers[sort.index()])
        })
    }

    /// The indices of the assertions to be proved.
    pub fn conjecture_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.assertions.len()).filter(|&index| self.assertions[index].role == Role::Conjecture)
    }
}
