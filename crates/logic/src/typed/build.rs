//! Constructors for each operator, and the definitions of the derived ones.

use super::{Binder, Expr, ExprBank, Function, Op, Signature, Sort};
use crate::Rational;

impl ExprBank {
    /// `function(arguments)`.
    pub fn apply(&mut self, signature: &Signature, function: Function, arguments: &[Expr]) -> Expr {
        self.intern(Op::Apply(function), signature[function].result, arguments)
    }

    /// The variable with a de Bruijn index.
    pub fn variable(&mut self, index: usize, sort: Sort) -> Expr {
        self.intern(Op::Variable(index as u32), sort, &[])
    }

    /// The variables of a quantifier over `sorts`, in order of declaration.
    pub fn variables(&mut self, sorts: &[Sort]) -> Vec<Expr> {
        (0..sorts.len()).map(|i| self.variable(sorts.len() - 1 - i, sorts[i])).collect()
    }

    /// The negation.
    #[inline]
    pub fn not(&mut self, formula: Expr) -> Expr {
        self.intern(Op::Not, Sort::BOOL, &[formula])
    }

    /// `formula` if `is_positive`, and else its negation.
    #[inline]
    pub fn signed(&mut self, formula: Expr, is_positive: bool) -> Expr {
        if is_positive { formula } else { self.not(formula) }
    }

    /// The conjunction of any number of formulas.
    pub fn and(&mut self, operands: &[Expr]) -> Expr {
        match *operands {
            [] => Expr::TRUE,
            [only] => only,
            _ => self.intern(Op::And, Sort::BOOL, operands),
        }
    }

    /// The disjunction of any number of formulas.
    pub fn or(&mut self, operands: &[Expr]) -> Expr {
        match *operands {
            [] => Expr::FALSE,
            [only] => only,
            _ => self.intern(Op::Or, Sort::BOOL, operands),
        }
    }

    /// `conclusion`, if all `conditions` hold.
    pub fn implies(&mut self, conditions: &[Expr], conclusion: Expr) -> Expr {
        let mut operands: Vec<Expr> = conditions.iter().map(|&formula| self.not(formula)).collect();
        operands.push(conclusion);
        self.or(&operands)
    }

    /// If-then-else.
    pub fn ite(&mut self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        self.intern(Op::Ite, self.sort(then), &[condition, then, otherwise])
    }

    /// `left = right`.
    #[inline]
    pub fn equal(&mut self, left: Expr, right: Expr) -> Expr {
        self.intern(Op::Equal, Sort::BOOL, &[left, right])
    }

    /// That any number of terms differ pairwise.
    pub fn distinct(&mut self, terms: &[Expr]) -> Expr {
        match *terms {
            [] | [_] => Expr::TRUE,
            [left, right] => {
                let equation = self.equal(left, right);
                self.not(equation)
            }
            _ => self.intern(Op::Distinct, Sort::BOOL, terms),
        }
    }

    /// A quantifier of either kind. One directly above another of its kind becomes one with it,
    /// so that a trigger can cover the variables of both.
    pub fn quantify(
        &mut self,
        is_universal: bool,
        binder: Binder,
        body: Expr,
        patterns: &[Expr],
    ) -> Expr {
        let body = self.signed(body, is_universal);
        let quantifier = match self.op(body) {
            Op::Forall(inner) if patterns.is_empty() => {
                let Binder { sorts, weight } = self.binder(inner);
                let merged =
                    Binder { sorts: [&*binder.sorts, sorts].concat().into(), weight: *weight };
                let arguments = self.arguments(body).to_vec();
                self.forall(merged, arguments[0], &arguments[1..])
            }
            _ => self.forall(binder, body, patterns),
        };
        self.signed(quantifier, is_universal)
    }

    /// `body` for all values of any number of variables of `sorts`.
    pub fn bind_variables(&mut self, sorts: &[Sort], body: Expr) -> Expr {
        let binder = Binder { sorts: sorts.into(), weight: Binder::DEFAULT_WEIGHT };
        if sorts.is_empty() { body } else { self.forall(binder, body, &[]) }
    }

    /// A trigger.
    pub fn pattern(&mut self, terms: &[Expr]) -> Expr {
        self.intern(Op::Pattern, Sort::BOOL, terms)
    }

    /// The numeral for a small integer.
    pub fn integer(&mut self, value: i64, sort: Sort) -> Expr {
        self.number(value.into(), sort)
    }

    /// The sum of one or more numbers.
    pub fn add(&mut self, terms: &[Expr]) -> Expr {
        if let [only] = *terms { only } else { self.intern(Op::Add, self.sort(terms[0]), terms) }
    }

    /// A binary arithmetic operator whose result has the sort of its arguments.
    pub fn binary(&mut self, op: Op, left: Expr, right: Expr) -> Expr {
        self.intern(op, self.sort(left), &[left, right])
    }

    /// `factor * term`.
    pub fn scale(&mut self, factor: Rational, term: Expr) -> Expr {
        let sort = self.sort(term);
        match self.as_number(term) {
            _ if factor == Rational::ONE => term,
            Some(value) => self.number(&factor * value, sort),
            None => {
                let factor = self.number(factor, sort);
                self.binary(Op::Multiply, factor, term)
            }
        }
    }

    /// `-term`.
    pub fn negate(&mut self, term: Expr) -> Expr {
        self.scale(Rational::MINUS_ONE, term)
    }

    /// `left - right`.
    pub fn subtract(&mut self, left: Expr, right: Expr) -> Expr {
        let negated = self.negate(right);
        self.add(&[left, negated])
    }

    /// `left / right`.
    pub fn divide(&mut self, left: Expr, right: Expr) -> Expr {
        self.binary(Op::Divide, left, right)
    }

    /// `left <= right`.
    pub fn less_equal(&mut self, left: Expr, right: Expr) -> Expr {
        self.intern(Op::LessEqual, Sort::BOOL, &[left, right])
    }

    /// `left < right`.
    pub fn less(&mut self, left: Expr, right: Expr) -> Expr {
        let converse = self.less_equal(right, left);
        self.not(converse)
    }

    /// `0 <= term`.
    pub fn is_nonnegative(&mut self, term: Expr) -> Expr {
        let zero = self.integer(0, self.sort(term));
        self.less_equal(zero, term)
    }

    /// `term = 0`.
    pub fn is_zero(&mut self, term: Expr) -> Expr {
        let zero = self.integer(0, self.sort(term));
        self.equal(term, zero)
    }

    /// The absolute value.
    pub fn abs(&mut self, term: Expr) -> Expr {
        let (condition, negated) = (self.is_nonnegative(term), self.negate(term));
        self.ite(condition, term, negated)
    }

    /// The same number in `sort`, which includes the term's own.
    pub fn convert(&mut self, term: Expr, sort: Sort) -> Expr {
        if self.sort(term) == sort { term } else { self.intern(Op::Convert, sort, &[term]) }
    }

    /// The greatest integer that is at most `term`.
    pub fn floor(&mut self, term: Expr) -> Expr {
        if self.sort(term) == Sort::INT { term } else { self.intern(Op::Floor, Sort::INT, &[term]) }
    }

    /// That `term` is an integer.
    pub fn is_integer(&mut self, term: Expr) -> Expr {
        let floor = self.floor(term);
        let converted = self.convert(floor, self.sort(term));
        self.equal(term, converted)
    }

    /// `array[index]`.
    pub fn select(&mut self, signature: &Signature, array: Expr, index: Expr) -> Expr {
        let [_, element] = signature.array_parameters(self.sort(array)).expect("it is an array");
        self.intern(Op::Select, element, &[array, index])
    }

    /// `array` with `element` at `index`.
    pub fn store(&mut self, array: Expr, index: Expr, element: Expr) -> Expr {
        self.intern(Op::Store, self.sort(array), &[array, index, element])
    }

    /// That `constructor` built `term`: it equals the constructor applied to its own fields.
    pub fn is_constructed_by(
        &mut self,
        signature: &Signature,
        constructor: Function,
        term: Expr,
    ) -> Expr {
        let selectors = signature.selectors(constructor).iter();
        let fields: Vec<Expr> =
            selectors.map(|&selector| self.apply(signature, selector, &[term])).collect();
        let rebuilt = self.apply(signature, constructor, &fields);
        self.equal(term, rebuilt)
    }
}
