//! TPTP's arithmetic, defined by the operators of [`Op`].

use super::TypedParser;
use plica_logic::Rational;
use plica_logic::typed::{Expr, ExprBank, FunctionKind, Op, Sort};

/// The number of operands, if `name` is an arithmetic operator.
pub fn find_arithmetic_arity(name: &str) -> Option<usize> {
    match name {
        "$less" | "$lesseq" | "$greater" | "$greatereq" => Some(2),
        "$sum" | "$difference" | "$product" | "$quotient" => Some(2),
        "$uminus" | "$abs" | "$floor" | "$ceiling" | "$truncate" | "$round" => Some(1),
        "$is_int" | "$is_rat" | "$to_int" | "$to_rat" | "$to_real" => Some(1),
        _ => matches!(name.rsplit_once('_')?, ("$quotient" | "$remainder", "e" | "t" | "f"))
            .then_some(2),
    }
}

/// `-round(-term)`, which rounds in the other direction.
fn mirror(
    bank: &mut ExprBank,
    term: Expr,
    round: impl FnOnce(&mut ExprBank, Expr) -> Expr,
) -> Expr {
    let negated = bank.negate(term);
    let rounded = round(bank, negated);
    bank.negate(rounded)
}

/// `round(term)` if `sign` is not negative, and else its mirror image.
fn round_by_sign(
    bank: &mut ExprBank,
    sign: Expr,
    term: Expr,
    round: impl Fn(&mut ExprBank, Expr) -> Expr,
) -> Expr {
    match bank.as_number(sign).map(Rational::is_negative) {
        Some(false) => round(bank, term),
        Some(true) => mirror(bank, term, round),
        None => {
            let [condition, then, otherwise] =
                [bank.is_nonnegative(sign), round(bank, term), mirror(bank, term, &round)];
            bank.ite(condition, then, otherwise)
        }
    }
}

/// The nearest integer, and the even one of two.
fn round_to_even(bank: &mut ExprBank, term: Expr) -> Expr {
    let half = bank.number(&Rational::ONE / &Rational::from(2), bank.sort(term));
    let (shifted, two) = (bank.add(&[term, half]), bank.integer(2, Sort::INT));
    let (is_tie, upper) = (bank.is_integer(shifted), bank.floor(shifted));
    let parity = bank.binary(Op::Remainder, upper, two);
    let even = bank.subtract(upper, parity);
    bank.ite(is_tie, even, upper)
}

/// The integer quotient for a divisor other than 0. `rounding` is `e`, `t` or `f`.
fn round_quotient(bank: &mut ExprBank, rounding: &str, dividend: Expr, divisor: Expr) -> Expr {
    if bank.sort(dividend) == Sort::INT {
        let divide = |bank: &mut ExprBank, dividend| bank.binary(Op::Quotient, dividend, divisor);
        return round_by_sign(
            bank,
            if rounding == "t" { dividend } else { divisor },
            dividend,
            divide,
        );
    }
    let exact = bank.divide(dividend, divisor);
    match rounding {
        "f" => bank.floor(exact),
        _ => round_by_sign(
            bank,
            if rounding == "t" { exact } else { divisor },
            exact,
            ExprBank::floor,
        ),
    }
}

impl TypedParser<'_, '_> {
    /// `terms` have one numeric sort. `None` if they are too many or too few.
    pub(super) fn apply_arithmetic(&mut self, name: &str, terms: &[Expr]) -> Option<Expr> {
        let (sort, bank) = (self.problem.bank.sort(terms[0]), &mut self.problem.bank);
        let integer = match (name, terms) {
            ("$floor" | "$ceiling" | "$truncate" | "$round", &[term]) if sort == Sort::INT => term,
            ("$floor", &[term]) => bank.floor(term),
            ("$ceiling", &[term]) => mirror(bank, term, ExprBank::floor),
            ("$truncate", &[term]) => round_by_sign(bank, term, term, ExprBank::floor),
            ("$round", &[term]) => round_to_even(bank, term),
            (_, &[term]) => return self.apply_unary(name, term),
            (_, &[left, right]) => return self.apply_binary(name, left, right),
            _ => return None,
        };
        Some(bank.convert(integer, sort))
    }

    fn apply_unary(&mut self, name: &str, term: Expr) -> Option<Expr> {
        let bank = &mut self.problem.bank;
        let rational = match (bank.as_number(term), bank.op(term)) {
            (Some(value), _) => Some(bank.number(value.clone(), Sort::RAT)),
            (_, Op::Convert) if bank.sort(term) == Sort::REAL => Some(bank.arguments(term)[0]),
            _ => (bank.sort(term) != Sort::REAL).then_some(term),
        };
        Some(match (name, rational) {
            ("$uminus", _) => bank.negate(term),
            ("$abs", _) => bank.abs(term),
            ("$is_int", _) => bank.is_integer(term),
            ("$to_int", _) => bank.floor(term),
            ("$to_real", _) => bank.convert(term, Sort::REAL),
            ("$is_rat", Some(_)) => Expr::TRUE,
            ("$to_rat", Some(rational)) => bank.convert(rational, Sort::RAT),
            ("$is_rat", None) => {
                self.apply_unspecified(name, term, Sort::BOOL, FunctionKind::Opaque)?
            }
            ("$to_rat", None) => {
                self.apply_unspecified(name, term, Sort::RAT, FunctionKind::Opaque)?
            }
            _ => return None,
        })
    }

    fn apply_binary(&mut self, name: &str, left: Expr, right: Expr) -> Option<Expr> {
        let (sort, bank) = (self.problem.bank.sort(left), &mut self.problem.bank);
        Some(match name {
            "$less" => bank.less(left, right),
            "$lesseq" => bank.less_equal(left, right),
            "$greater" => bank.less(right, left),
            "$greatereq" => bank.less_equal(right, left),
            "$sum" => bank.add(&[left, right]),
            "$difference" => bank.subtract(left, right),
            "$product" => bank.binary(Op::Multiply, left, right),
            "$quotient" if sort != Sort::INT => bank.divide(left, right),
            "$quotient" => {
                let [dividend, divisor] = [left, right].map(|term| bank.convert(term, Sort::RAT));
                let quotient = bank.divide(dividend, divisor);
                self.guard_divisor(name, left, right, quotient)?
            }
            "$quotient_e" if sort == Sort::INT => bank.binary(Op::Quotient, left, right),
            "$remainder_e" if sort == Sort::INT => bank.binary(Op::Remainder, left, right),
            _ => {
                let (operation, rounding) =
                    name.rsplit_once('_').filter(|(_, rounding)| rounding.len() == 1)?;
                let quotient = round_quotient(bank, rounding, left, right);
                let mut result = bank.convert(quotient, sort);
                if operation == "$remainder" {
                    let product = bank.binary(Op::Multiply, right, result);
                    result = bank.subtract(left, product);
                }
                self.guard_divisor(name, left, right, result)?
            }
        })
    }

    /// `result` unless `divisor` is 0, where each kind of division is unspecified by itself.
    fn guard_divisor(
        &mut self,
        name: &str,
        dividend: Expr,
        divisor: Expr,
        result: Expr,
    ) -> Option<Expr> {
        let bank = &mut self.problem.bank;
        if bank.as_number(divisor).is_some_and(|divisor| !divisor.is_zero()) {
            return Some(result);
        }
        let (is_zero, sort) = (bank.is_zero(divisor), bank.sort(result));
        let unspecified =
            self.apply_unspecified(name, dividend, sort, FunctionKind::Uninterpreted)?;
        Some(self.problem.bank.ite(is_zero, unspecified, result))
    }

    /// Applies the one function that stands for the operator `name` on the sort of `argument`.
    fn apply_unspecified(
        &mut self,
        name: &str,
        argument: Expr,
        result: Sort,
        kind: FunctionKind,
    ) -> Option<Expr> {
        let sort = self.problem.bank.sort(argument);
        let name = format!("{name}{}", self.problem.signature[sort].name);
        let function = match self.problem.signature.find_function(&name) {
            None if self.proof_symbols.is_none() => {
                self.problem.signature_mut().add_function(&name, &[sort], result, kind)
            }
            known => known.filter(|&f| {
                (&*self.problem.signature[f].parameters, self.problem.signature[f].result)
                    == (&[sort][..], result)
            })?,
        };
        Some(self.problem.bank.apply(&self.problem.signature, function, &[argument]))
    }
}
