//! The schemas of structural induction on datatypes, and of strong induction on the natural numbers.

use super::{Expr, ExprBank, Signature, Sort};

impl ExprBank {
    /// For a closed `quantifier` "for all x, P(x)", the formula "for all x, if P holds below x then
    /// P(x)", which implies it. Only the variable at `position` decreases, and the others are
    /// arbitrary in the hypothesis. `None` unless its sort is `Int` or a recursive datatype.
    pub fn build_induction_step(
        &mut self,
        signature: &Signature,
        quantifier: Expr,
        position: usize,
    ) -> Option<Expr> {
        let (sorts, body) = (self.bound_sorts(quantifier).to_vec(), self.arguments(quantifier)[0]);
        let hypotheses = match *sorts.get(position)? {
            Sort::INT => vec![self.build_integer_hypothesis(&sorts, body, position)],
            _ => self.build_structural_hypotheses(signature, &sorts, body, position),
        };
        (!hypotheses.is_empty()).then(|| {
            let step = self.implies(&hypotheses, body);
            self.bind_variables(&sorts, step)
        })
    }

    /// It is vacuous for a negative number, so those are base cases.
    fn build_integer_hypothesis(&mut self, sorts: &[Sort], body: Expr, position: usize) -> Expr {
        let index = sorts.len() - 1 - position;
        let [inner, outer] =
            [index, index + sorts.len()].map(|index| self.variable(index, Sort::INT));
        let bounds = [self.is_nonnegative(inner), self.less(inner, outer)];
        let hypothesis = self.implies(&bounds, body);
        self.bind_variables(sorts, hypothesis)
    }

    /// One for each field that has the datatype's own sort.
    fn build_structural_hypotheses(
        &mut self,
        signature: &Signature,
        sorts: &[Sort],
        body: Expr,
        position: usize,
    ) -> Vec<Expr> {
        let (sort, mut hypotheses) = (sorts[position], Vec::new());
        let other_sorts = [&sorts[..position], &sorts[position + 1..]].concat();
        let variable = self.variable(sorts.len() - 1 - position, sort);
        let shifted = self.shift(variable, other_sorts.len() as u32);
        for &constructor in signature.constructors(sort) {
            let selectors = signature.selectors(constructor).iter();
            for &selector in selectors.filter(|&&selector| signature[selector].result == sort) {
                let mut values = self.variables(&other_sorts);
                values.insert(position, self.apply(signature, selector, &[shifted]));
                let instance = self.substitute(body, &values);
                let conclusion = self.bind_variables(&other_sorts, instance);
                let guard = self.is_constructed_by(signature, constructor, variable);
                hypotheses.push(self.implies(&[guard], conclusion));
            }
        }
        hypotheses
    }
}
