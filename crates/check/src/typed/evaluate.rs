//! Evaluating the user's own formulas in a model.

use super::values::Domains;
use plica_logic::typed::{
    Expr, ExprBank, Function, FunctionKind, Interpretation, Model, Op, Problem, Sort, SortKind,
    Value, with_stack_guard,
};
use plica_logic::{Rational, Role};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// The most subexpressions that one evaluation visits under quantifiers, and words of numbers that it multiplies.
const MAX_EVALUATION_STEPS: u64 = 5_000_000;

/// The values of closed expressions of the problem's bank. `None` if one depends on a quantifier
/// over an infinite sort, or on a theory that is not implemented.
pub fn evaluate_in_model(problem: &Problem, model: &Model, exprs: &[Expr]) -> Option<Vec<Value>> {
    let mut evaluator = Evaluator::new(problem, model)?;
    exprs.iter().map(|&expr| evaluator.evaluate(expr)).collect()
}

/// Checks that every assertion is true in `model`, and the conjunction of any conjectures false.
/// `Err` says why that is not so, or could not be shown.
pub fn check_model(problem: &Problem, model: &Model) -> Result<(), String> {
    let signature = &*problem.signature;
    if problem.needs_lowering
        || signature.sorts().any(|sort| signature[sort].kind == SortKind::Opaque)
        || signature.functions().any(|function| signature[function].kind == FunctionKind::Opaque)
    {
        return Err("the problem has a theory that is not implemented".to_owned());
    }
    let mut evaluator =
        Evaluator::new(problem, model).ok_or("the model has a value of the wrong sort")?;
    let mut objects = signature
        .functions()
        .filter(|&function| signature[function].kind == FunctionKind::DistinctObject);
    let mut seen = FxHashSet::default();
    if !objects.all(|object| {
        seen.insert((signature[object].result, evaluator.apply_function(object, Vec::new())))
    }) {
        return Err("two distinct objects are equal in the model".to_owned());
    }
    let mut conjecture_values = Vec::new();
    for assertion in &problem.assertions {
        match (assertion.role, evaluator.evaluate_formula(assertion.formula)) {
            (Role::Conjecture, value) => conjecture_values.push(value),
            (_, Some(true)) => {}
            (_, Some(false)) => return Err(format!("`{}` is false in the model", assertion.name)),
            (_, None) => {
                return Err(format!("`{}` cannot be evaluated in the model", assertion.name));
            }
        }
    }
    if !conjecture_values.is_empty() && !conjecture_values.contains(&Some(false)) {
        return Err("no conjecture is false in the model".to_owned());
    }
    Ok(())
}

fn canonicalize_model(domains: &Domains) -> Option<Model> {
    let (signature, model) = (domains.signature, domains.model);
    let mut canonical = Model::default();
    model.domain_sizes.values().all(|&size| size > 0).then_some(())?;
    for (&(op, sort), function) in &model.functions {
        let parameters = if let Op::Apply(function) = op {
            &signature[function].parameters
        } else {
            &[sort; 2][..]
        };
        canonical
            .functions
            .insert((op, sort), domains.canonicalize_function(function, parameters, sort)?);
    }
    for (sort, value) in &model.witnesses {
        canonical.witnesses.push((*sort, domains.canonicalize(value, *sort)?));
    }
    Some(canonical)
}

struct Evaluator<'a> {
    bank: &'a ExprBank,
    domains: Domains<'a>,
    /// The functions and witnesses, with their values in canonical form.
    canonical_model: Model,
    /// The values of the quantified variables, innermost last.
    variables: Vec<Value>,
    closed_values: FxHashMap<Expr, Option<Value>>,
    remaining_steps: u64,
}

impl<'a> Evaluator<'a> {
    /// `None` if `model` has a value of the wrong sort.
    fn new(problem: &'a Problem, model: &'a Model) -> Option<Self> {
        let domains = Domains::new(&problem.signature, model);
        Some(Self {
            bank: &problem.bank,
            canonical_model: canonicalize_model(&domains)?,
            domains,
            variables: Vec::new(),
            closed_values: FxHashMap::default(),
            remaining_steps: MAX_EVALUATION_STEPS,
        })
    }

    fn spend_steps(&mut self, count: u64) -> Option<()> {
        self.remaining_steps = self.remaining_steps.saturating_sub(count);
        (self.remaining_steps > 0).then_some(())
    }

    fn evaluate_formula(&mut self, formula: Expr) -> Option<bool> {
        self.evaluate(formula).map(|value| value == Value::Bool(true))
    }

    fn evaluate(&mut self, expr: Expr) -> Option<Value> {
        if !self.bank.is_closed(expr) {
            self.spend_steps(1)?;
            return with_stack_guard(|| self.evaluate_uncached(expr));
        } else if let Some(value) = self.closed_values.get(&expr) {
            return value.clone();
        }
        let value = with_stack_guard(|| self.evaluate_uncached(expr));
        self.closed_values.insert(expr, value.clone());
        value
    }

    fn evaluate_uncached(&mut self, expr: Expr) -> Option<Value> {
        let (op, operands) = (self.bank.op(expr), self.bank.arguments(expr));
        Some(Value::Bool(match op {
            Op::Variable(index) => {
                return Some(self.variables[self.variables.len() - 1 - index as usize].clone());
            }
            Op::Number(_) => return self.bank.as_number(expr).cloned().map(Value::Number),
            Op::Ite => {
                return self
                    .evaluate_formula(operands[0])
                    .and_then(|value| self.evaluate(operands[2 - usize::from(value)]));
            }
            Op::Constant(value) => value,
            Op::Not => !self.evaluate_formula(operands[0])?,
            Op::And => {
                self.conjoin(operands, |evaluator, &operand| evaluator.evaluate_formula(operand))?
            }
            Op::Or => !self.conjoin(operands, |evaluator, &operand| {
                evaluator.evaluate_formula(operand).map(|value| !value)
            })?,
            Op::Forall(_) => self.evaluate_quantifier(self.bank.bound_sorts(expr), operands[0])?,
            _ => {
                let arguments = operands
                    .iter()
                    .map(|&operand| self.evaluate(operand))
                    .collect::<Option<_>>()?;
                return self.apply(expr, arguments);
            }
        }))
    }

    /// Kleene's conjunction, in which one false item outweighs unknown ones.
    fn conjoin<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(&mut Self, T) -> Option<bool>,
    ) -> Option<bool> {
        let mut result = Some(true);
        for item in items {
            match test(self, item) {
                Some(false) => return Some(false),
                value => result = result.and(value),
            }
        }
        result
    }

    fn evaluate_quantifier(&mut self, sorts: &[Sort], body: Expr) -> Option<bool> {
        let Some((&sort, inner_sorts)) = sorts.split_first() else {
            return self.evaluate_formula(body);
        };
        self.spend_steps(1)?;
        let domain = self.domains.list_values(sort);
        let is_exhaustive = domain.is_some();
        let witnesses = self
            .canonical_model
            .witnesses
            .iter()
            .filter(|(of, _)| *of == sort)
            .map(|(_, value)| value.clone());
        let values = domain.unwrap_or_else(|| {
            witnesses.chain([Value::default_of(self.domains.signature, sort)]).collect()
        });
        // Each use of an array compares or hashes all of it.
        let is_enumerated = is_exhaustive && values.len() > 1;
        let size = if is_enumerated { self.domains.compute_value_size(sort) } else { 1 };
        self.spend_steps(values.len() as u64 * size)?;
        let holds = self.conjoin(values.iter(), |evaluator, value| {
            evaluator.variables.push(value.clone());
            let holds = with_stack_guard(|| evaluator.evaluate_quantifier(inner_sorts, body));
            evaluator.variables.pop();
            holds
        })?;
        (is_exhaustive || !holds).then_some(holds)
    }

    /// The model's value where no theory fixes one.
    fn look_up(&self, op: Op, sort: Sort, arguments: &[Value]) -> Value {
        let listed = self
            .canonical_model
            .functions
            .get(&(op, sort))
            .map(|function| function.get(arguments).clone());
        listed.unwrap_or_else(|| Value::default_of(self.domains.signature, sort))
    }

    fn apply_function(&self, function: Function, arguments: Vec<Value>) -> Option<Value> {
        let info = &self.domains.signature[function];
        Some(match (&info.kind, &arguments[..]) {
            (FunctionKind::Opaque, _) => return None,
            (FunctionKind::Constructor(_), _) => self.domains.construct_value(function, arguments),
            (
                FunctionKind::Selector { constructor, position },
                [Value::Constructed(actual, fields)],
            ) if actual == constructor => fields[*position].clone(),
            _ => self.look_up(Op::Apply(function), info.result, &arguments),
        })
    }

    fn apply(&mut self, expr: Expr, arguments: Vec<Value>) -> Option<Value> {
        use Value::{Array, Bool, Number};
        let (op, sort) = (self.bank.op(expr), self.bank.sort(expr));
        // Products and quotients can double the length of a number at each step.
        if let (Op::Multiply | Op::Divide, [Number(left), Number(right)]) = (op, &arguments[..]) {
            self.spend_steps(left.word_count() * right.word_count())?;
        }
        Some(match (op, &arguments[..]) {
            (Op::Apply(function), _) => return self.apply_function(function, arguments),
            (Op::Equal, [left, right]) => Bool(left == right),
            (Op::Distinct, _) => {
                Bool(arguments.iter().collect::<BTreeSet<_>>().len() == arguments.len())
            }
            (Op::LessEqual, [Number(left), Number(right)]) => Bool(left <= right),
            (Op::Add, _) => {
                let add = |sum: Rational, addend: &Value| {
                    if let Number(addend) = addend { Some(&sum + addend) } else { None }
                };
                Number(arguments.iter().try_fold(Rational::ZERO, add)?)
            }
            (Op::Multiply, [Number(left), Number(right)]) => Number(left * right),
            (Op::Divide | Op::Quotient | Op::Remainder, [_, Number(divisor)])
                if divisor.is_zero() =>
            {
                self.look_up(op, sort, &arguments)
            }
            (Op::Divide, [Number(dividend), Number(divisor)]) => Number(dividend / divisor),
            (Op::Quotient | Op::Remainder, [Number(dividend), Number(divisor)]) => {
                let exact = dividend / divisor;
                let quotient = if divisor.is_positive() { exact.floor() } else { exact.ceil() };
                Number(if op == Op::Quotient {
                    quotient
                } else {
                    dividend - &(divisor * &quotient)
                })
            }
            (Op::Floor, [Number(number)]) => Number(number.floor()),
            (Op::Convert, [number]) => number.clone(),
            (Op::Select, [Array(array), index @ ..]) => array.get(index).clone(),
            (Op::Store, [Array(array), index, element]) => {
                self.spend_steps(array.entries.len() as u64 / 4)?;
                let mut array = Interpretation::clone(array);
                array.entries.insert(vec![index.clone()], element.clone());
                return self
                    .domains
                    .make_array(self.bank.sort(self.bank.arguments(expr)[1]), array);
            }
            (Op::ConstantArray, [element]) => {
                Array(Interpretation::constant(element.clone()).into())
            }
            _ => return None,
        })
    }
}
