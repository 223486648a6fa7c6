//! The axioms that saturation gets for the interpreted symbols that a problem uses.

use super::translate::Usage;
use plica_logic::typed::{Axiom, Binder, Expr, ExprBank, Op, Signature, Sort};

/// With more constructors, their pairwise disequations are left out.
const MAX_CONSTRUCTOR_COUNT: usize = 40;

pub fn build_theory_axioms(signature: &Signature, usage: &Usage, bank: &mut ExprBank) -> Vec<Expr> {
    let mut axioms = Vec::new();
    for &sort in &usage.sorts {
        if sort.is_numeric() {
            add_arithmetic_axioms(usage, sort, bank, &mut axioms);
        } else if sort == Sort::BOOL {
            let variable = bank.variable(0, sort);
            let cases = [Expr::FALSE, Expr::TRUE].map(|value| bank.equal(variable, value));
            let body = bank.or(&cases);
            axioms.push(quantify(bank, &[sort], body));
        } else {
            let schemas = Axiom::list_for_sort(signature, sort);
            axioms.extend(schemas.into_iter().map(|axiom| axiom.build(signature, bank)));
            add_constructor_disequations(signature, sort, bank, &mut axioms);
        }
    }
    axioms
}

fn quantify(bank: &mut ExprBank, sorts: &[Sort], body: Expr) -> Expr {
    let sorts = &sorts[..bank.free_variable_bound(body) as usize];
    let binder = Binder { sorts: sorts.into(), weight: Binder::DEFAULT_WEIGHT };
    if sorts.is_empty() { body } else { bank.forall(binder, body, &[]) }
}

fn add_constructor_disequations(
    signature: &Signature,
    sort: Sort,
    bank: &mut ExprBank,
    axioms: &mut Vec<Expr>,
) {
    let constructors = signature.constructors(sort);
    for (index, &right) in constructors.iter().enumerate().take(MAX_CONSTRUCTOR_COUNT) {
        for &left in &constructors[..index] {
            let sorts = [&*signature[left].parameters, &signature[right].parameters].concat();
            let variables = bank.variables(&sorts);
            let (left_fields, right_fields) = variables.split_at(signature[left].parameters.len());
            let sides = [(left, left_fields), (right, right_fields)]
                .map(|(constructor, fields)| bank.apply(signature, constructor, fields));
            let body = bank.distinct(&sides);
            axioms.push(quantify(bank, &sorts, body));
        }
    }
}

/// Those of an ordered ring, for the operators in use, and the order of the numerals.
fn add_arithmetic_axioms(usage: &Usage, sort: Sort, bank: &mut ExprBank, axioms: &mut Vec<Expr>) {
    let [has_order, has_sum, has_product] =
        [Op::LessEqual, Op::Add, Op::Multiply].map(|op| usage.operators.contains(&(op, sort)));
    let [x, y, z] = [0, 1, 2].map(|index| bank.variable(index, sort));
    let [zero, one] = [0, 1].map(|value| bank.integer(value, sort));
    let mut bodies = Vec::new();
    let operators = [(Op::Add, zero, has_sum), (Op::Multiply, one, has_product)];
    for (op, identity, _) in operators.into_iter().filter(|&(.., is_used)| is_used) {
        let [xy, yx, yz, with_identity] =
            [(x, y), (y, x), (y, z), (x, identity)].map(|(a, b)| bank.binary(op, a, b));
        let [left_nested, right_nested] = [(xy, z), (x, yz)].map(|(a, b)| bank.binary(op, a, b));
        let equations = [(xy, yx), (left_nested, right_nested), (with_identity, x)];
        bodies.extend(equations.map(|(left, right)| bank.equal(left, right)));
    }
    if has_sum && has_product {
        let negated = bank.negate(x);
        let [difference, with_zero] = [bank.add(&[x, negated]), bank.binary(Op::Multiply, x, zero)];
        bodies.extend([difference, with_zero].map(|term| bank.equal(term, zero)));
    }
    if has_order {
        let [xy, yx, yz, xz] = [(x, y), (y, x), (y, z), (x, z)].map(|(a, b)| bank.less_equal(a, b));
        let are_equal = bank.equal(x, y);
        bodies.extend([
            bank.less_equal(x, x),
            bank.or(&[xy, yx]),
            bank.implies(&[xy, yz], xz),
            bank.implies(&[xy, yx], are_equal),
        ]);
        if has_sum {
            let [xz, yz, successor] = [(x, z), (y, z), (y, one)].map(|(a, b)| bank.add(&[a, b]));
            let (shifted, is_beyond) = (bank.less_equal(xz, yz), bank.less_equal(successor, x));
            bodies.extend([bank.equal(xy, shifted), bank.less(y, successor)]);
            bodies.extend((sort == Sort::INT).then(|| bank.or(&[xy, is_beyond])));
        }
        let values = usage.numerals.iter().filter(|(numeral_sort, _)| *numeral_sort == sort);
        let numerals: Vec<Expr> =
            values.map(|(_, value)| bank.number(value.clone(), sort)).collect();
        bodies.extend(numerals.windows(2).map(|pair| bank.less(pair[0], pair[1])));
    }
    axioms.extend(bodies.into_iter().map(|body| quantify(bank, &[sort; 3], body)));
}
