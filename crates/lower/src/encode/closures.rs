//! Closure conversion: a lambda, or a formula in argument position, as a closed skeleton applied to parameters.

use crate::LambdaEncoding;
use plica_logic::higher::Context;
use plica_logic::typed::{Expr, Op, Sort};

/// A larger term gets only its free variables as parameters, which keeps its sharing.
const MAX_DECOMPOSED_SIZE: u32 = 500;

/// A closed skeleton, and the parameters on which its value is `expr`.
pub fn convert_closure(
    context: &mut Context,
    expr: Expr,
    encoding: LambdaEncoding,
) -> (Expr, Vec<Expr>) {
    let is_atom = matches!(context.bank.op(expr), Op::Select | Op::Apply(_));
    match encoding {
        _ if is_atom => abstract_operands(context, expr),
        _ if context.bank.size(expr) > MAX_DECOMPOSED_SIZE => {
            abstract_free_variables(context, expr)
        }
        LambdaEncoding::Variables => abstract_free_variables(context, expr),
        LambdaEncoding::Subterms => abstract_subterms(context, expr),
        LambdaEncoding::Combinators => abstract_operands(context, expr),
    }
}

/// The parameters are the free variables, outermost first.
pub fn abstract_free_variables(context: &mut Context, expr: Expr) -> (Expr, Vec<Expr>) {
    let bank = &mut context.bank;
    let (indices, mut sorts): (Vec<u32>, Vec<Sort>) =
        bank.collect_free_variables(expr).into_iter().unzip();
    let body = bank.replace_variables(expr, |bank, index, sort| {
        bank.variable(indices.partition_point(|&other| other < index), sort)
    });
    let variables = indices.iter().zip(&sorts).rev();
    let parameters = variables.map(|(&index, &sort)| bank.variable(index as usize, sort)).collect();
    sorts.reverse();
    (context.lambda(&sorts, body), parameters)
}

/// Builds a skeleton. Its first parameter is the innermost variable outside it.
#[derive(Default)]
struct SkeletonBuilder {
    parameters: Vec<Expr>,
}

impl SkeletonBuilder {
    /// The variable for a new parameter `value`, as seen from under `depth` variables of the skeleton.
    fn add_parameter(&mut self, context: &mut Context, value: Expr, depth: usize) -> Expr {
        self.parameters.push(value);
        context.bank.variable(depth + self.parameters.len() - 1, context.bank.sort(value))
    }

    fn finish(self, context: &mut Context, body: Expr) -> (Expr, Vec<Expr>) {
        let last_index = self.parameters.len().saturating_sub(1);
        let body = (context.bank).replace_variables(body, |bank, index, sort| {
            bank.variable(last_index - index as usize, sort)
        });
        let sorts = Vec::from_iter(self.parameters.iter().map(|&value| context.bank.sort(value)));
        (context.lambda(&sorts, body), self.parameters)
    }

    /// Rebuilds `expr` with `map` applied to each operand and its depth. A constant at the head of an
    /// application is not an operand.
    fn map_operands(
        &mut self,
        context: &mut Context,
        expr: Expr,
        depth: usize,
        map: &impl Fn(&mut Self, &mut Context, Expr, usize) -> Expr,
    ) -> Expr {
        if context.bank.op(expr) != Op::Select {
            let depth = depth + context.bank.bound_sorts(expr).len();
            let operands =
                context.map_arguments(expr, |context, inner| map(self, context, inner, depth));
            return context.rebuild(expr, &operands);
        }
        let (mut head, mut operands) = context.bank.split_call(expr);
        if !matches!(context.bank.op(head), Op::Apply(_)) {
            head = map(self, context, head, depth);
        }
        operands.iter_mut().for_each(|operand| *operand = map(self, context, *operand, depth));
        context.call(head, &operands)
    }

    /// Each occurrence gets a parameter of its own, so that a pattern and its instances share a skeleton.
    fn replace_maximal_subterms(
        &mut self,
        context: &mut Context,
        expr: Expr,
        depth: usize,
    ) -> Expr {
        match lower_variables(context, expr, depth) {
            _ if matches!(context.bank.op(expr), Op::Constant(_) | Op::Number(_)) => expr,
            Some(value) => self.add_parameter(context, value, depth),
            None => self.map_operands(context, expr, depth, &Self::replace_maximal_subterms),
        }
    }
}

/// `expr` as it is written outside the innermost `depth` variables, unless it has one of them.
fn lower_variables(context: &mut Context, expr: Expr, depth: usize) -> Option<Expr> {
    let mut has_bound_variable = false;
    (context.bank)
        .for_each_free_variable(expr, |index, _| has_bound_variable |= (index as usize) < depth);
    let lower = |bank: &mut plica_logic::typed::ExprBank, index: u32, sort| {
        bank.variable(index as usize - depth, sort)
    };
    (!has_bound_variable).then(|| context.bank.replace_variables(expr, lower))
}

fn abstract_subterms(context: &mut Context, expr: Expr) -> (Expr, Vec<Expr>) {
    let mut builder = SkeletonBuilder::default();
    let body = builder.map_operands(context, expr, 0, &SkeletonBuilder::replace_maximal_subterms);
    builder.finish(context, body)
}

/// `λx. op(s, t)` becomes `(λf g x. op(f x, g x)) (λx. s) (λx. t)`.
fn abstract_operands(context: &mut Context, expr: Expr) -> (Expr, Vec<Expr>) {
    let (mut builder, mut sorts, mut body) = (SkeletonBuilder::default(), Vec::new(), expr);
    while let Op::Lambda(sort) = context.bank.op(body) {
        sorts.push(sort);
        body = context.bank.arguments(body)[0];
    }
    let scope = [&sorts, context.bank.bound_sorts(body)].concat();
    let head = context.bank.split_call(body).0;
    let replace_operand = |builder: &mut SkeletonBuilder, context: &mut Context, operand, depth| {
        if operand == head && matches!(context.bank.op(head), Op::Variable(_)) {
            return builder.replace_maximal_subterms(context, head, depth);
        }
        let function = context.lambda(&scope, operand);
        let parameter = builder.add_parameter(context, function, depth);
        let variables = context.bank.variables(&scope);
        context.call(parameter, &variables)
    };
    let body = match lower_variables(context, body, sorts.len()).filter(|_| !sorts.is_empty()) {
        Some(value) => builder.add_parameter(context, value, sorts.len()),
        None => builder.map_operands(context, body, sorts.len(), &replace_operand),
    };
    let body = context.lambda(&sorts, body);
    builder.finish(context, body)
}
