//! Primitive substitutions (Andrews): a connective, an equation, a projection or a constant at the head.

use super::{Candidate, Vocabulary};
use plica_logic::higher::Context;
use plica_logic::typed::{Builtin, Expr, Sort};

const MAX_CONSTANT_COUNT: usize = 8;

/// Builds the bodies of lambdas whose variables have `sorts`.
struct BodyBuilder<'a> {
    context: &'a mut Context,
    sorts: Vec<Sort>,
    parameter_count: usize,
}

impl BodyBuilder<'_> {
    /// A new parameter, as seen from under `depth` bound variables.
    fn create_parameter(&mut self, sort: Sort, depth: usize) -> Expr {
        self.parameter_count += 1;
        self.context.bank.variable(depth + self.parameter_count - 1, sort)
    }

    /// A new parameter, applied to the lambda's variables and to those of `inner_sorts` below them.
    fn create_flexible_term(&mut self, inner_sorts: &[Sort], result: Sort) -> Expr {
        let sorts = [&self.sorts, inner_sorts].concat();
        let sort = self.context.signature.intern_function_sort(&sorts, result);
        let (head, variables) =
            (self.create_parameter(sort, sorts.len()), self.context.bank.variables(&sorts));
        self.context.call(head, &variables)
    }

    /// `head` applied to flexible terms, if that gives a value of `result`.
    fn imitate(&mut self, head: Expr, result: Sort) -> Option<Expr> {
        let (parameters, head_result) = self.context.split_sort(head);
        (head_result == result).then(|| {
            let arguments = parameters.iter().map(|&sort| self.create_flexible_term(&[], sort));
            let arguments = Vec::from_iter(arguments);
            self.context.call(head, &arguments)
        })
    }

    fn list_first_bodies(&mut self, result: Sort) -> Vec<Expr> {
        let (variables, mut bodies) = (self.context.bank.variables(&self.sorts), Vec::new());
        for (index, &variable) in variables.iter().enumerate().filter(|_| result == Sort::BOOL) {
            let sort = self.sorts[index];
            let parameter = self.create_parameter(sort, variables.len());
            let earlier =
                variables[..index].iter().zip(&self.sorts).filter(|entry| *entry.1 == sort);
            for other in earlier.map(|entry| *entry.0).chain([parameter]) {
                let equation = self.context.bank.equal(other, variable);
                bodies.extend([equation, self.context.bank.not(equation)]);
            }
        }
        match result {
            Sort::BOOL => bodies.extend([Expr::TRUE, Expr::FALSE]),
            _ => bodies.push(self.create_parameter(result, variables.len())),
        }
        for &variable in &variables {
            let (parameters, head_result) = self.context.split_sort(variable);
            if head_result == result {
                let arguments =
                    parameters.iter().map(|&s| self.create_parameter(s, variables.len()));
                let arguments = Vec::from_iter(arguments);
                bodies.push(self.context.call(variable, &arguments));
            } else if (&parameters[..], head_result) == (&[result], Sort::BOOL) {
                bodies.push(self.context.call_builtin(Builtin::Choice, &[result], &[variable]));
            }
        }
        bodies
    }

    fn list_second_bodies(&mut self, result: Sort, constants: &[Expr]) -> Vec<Expr> {
        let [left, right] = [(); 2].map(|()| self.create_flexible_term(&[], result));
        let mut bodies = Vec::new();
        if result == Sort::BOOL {
            let bank = &mut self.context.bank;
            bodies.extend([bank.not(left), bank.or(&[left, right]), bank.and(&[left, right])]);
            let mut domains = self.sorts.clone();
            domains.dedup();
            for domain in domains {
                let body = self.create_flexible_term(&[domain], result);
                let bank = &mut self.context.bank;
                let negated = bank.not(body);
                let [universal, none] =
                    [body, negated].map(|body| bank.bind_variables(&[domain], body));
                bodies.extend([universal, bank.not(none)]);
            }
        } else {
            let sort = self.context.signature.intern_arrow_sort(result, result);
            let outer = self.create_parameter(sort, self.sorts.len());
            bodies.push(self.context.call(outer, &[left]));
        }
        bodies.extend(constants.iter().filter_map(|&constant| self.imitate(constant, result)));
        bodies
    }
}

pub fn list_primitives(
    context: &mut Context,
    vocabulary: &Vocabulary,
    sort: Sort,
    level: u32,
) -> Vec<Candidate> {
    if level == 0 {
        return Vec::new();
    }
    let (sorts, result) = context.signature.split_function_sort(sort, usize::MAX);
    let constants = &vocabulary.constants[..vocabulary.constants.len().min(MAX_CONSTANT_COUNT)];
    let mut builder = BodyBuilder { context, sorts: sorts.clone(), parameter_count: 0 };
    let mut bodies = builder.list_first_bodies(result);
    if level > 1 {
        bodies.extend(builder.list_second_bodies(result, constants));
    }
    let mut candidates = Vec::new();
    for body in bodies {
        let value = context.lambda(&sorts, body);
        candidates.push(Candidate::close(context, value));
    }
    // Each partial application of a constant that has the type.
    for &term in &vocabulary.constants {
        let count = context.split_sort(term).0.len().saturating_sub(sorts.len());
        if context.signature.split_function_sort(context.bank.sort(term), count).1 == sort {
            candidates.push(Candidate { term, parameter_count: count, sort });
        }
    }
    candidates
}
