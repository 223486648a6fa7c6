//! Random problems under random lowering options, against an evaluator for standard models.
//!
//! `CASES=first..last` chooses other seeds.

use super::{prove_problem, read_problem};
use fastrand::Rng;
use plica::{Status, Strategy};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, PartialEq)]
enum Type {
    Bool,
    Individual,
    /// The type variable of a polymorphic statement.
    Variable,
    Function(Box<Type>, Box<Type>),
}

enum Term {
    /// By level.
    Variable(usize),
    /// With the type argument of a polymorphic one.
    Constant(&'static str, Option<Type>, Type),
    Apply(Box<Term>, Box<Term>, Type),
    /// `!`, `?`, `^` or `@+`, with the level and the type of its variable, and the type of its body.
    Binder(&'static str, usize, Type, Box<Term>, Type),
    Not(Box<Term>),
    Binary(&'static str, Box<Term>, Box<Term>),
    Conditional(Box<[Term; 3]>),
}

fn arrow(parameter: &Type, result: &Type) -> Type {
    Type::Function(Box::new(parameter.clone()), Box::new(result.clone()))
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool => write!(f, "$o"),
            Self::Individual => write!(f, "$i"),
            Self::Variable => write!(f, "A"),
            Self::Function(parameter, result) => write!(f, "({parameter}>{result})"),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Variable(level) => write!(f, "X{level}"),
            Self::Constant(name, None, _) => write!(f, "{name}"),
            Self::Constant(name, Some(argument), _) => write!(f, "({name} @ {argument})"),
            Self::Apply(function, argument, _) => write!(f, "({function} @ {argument})"),
            Self::Binder(binder, level, domain, body, _) => {
                write!(f, "({binder}[X{level}:{domain}]: {body})")
            }
            Self::Not(operand) => write!(f, "(~ {operand})"),
            Self::Binary(operator, left, right) => write!(f, "({left} {operator} {right})"),
            Self::Conditional(parts) => {
                write!(f, "($ite @ {} @ {} @ {})", parts[0], parts[1], parts[2])
            }
        }
    }
}

/// The constants at the type argument `base`. Those after the first five are polymorphic.
fn list_constants(base: &Type) -> [(&'static str, Type); 8] {
    let (o, i) = (&Type::Bool, &Type::Individual);
    [
        ("a", i.clone()),
        ("f", arrow(i, i)),
        ("p", arrow(i, o)),
        ("h", arrow(&arrow(i, i), o)),
        ("k", arrow(o, i)),
        ("c", base.clone()),
        ("g", arrow(base, base)),
        ("q", arrow(base, o)),
    ]
}

struct Generator {
    rng: Rng,
    bases: Vec<Type>,
    scope: Vec<Type>,
}

impl Generator {
    fn choose_type(&mut self) -> Type {
        let base = self.rng.choice(&self.bases).unwrap().clone();
        match self.rng.u8(..5) {
            0 => arrow(&base, &Type::Bool),
            1 => arrow(&base, &base),
            _ => base,
        }
    }

    fn generate_binder(
        &mut self,
        binder: &'static str,
        domain: Type,
        result: &Type,
        depth: u32,
    ) -> Term {
        self.scope.push(domain.clone());
        let body = self.generate_term(result, depth.saturating_sub(1));
        self.scope.pop();
        Term::Binder(binder, self.scope.len(), domain, Box::new(body), result.clone())
    }

    fn generate_term(&mut self, target: &Type, depth: u32) -> Term {
        let choice = if depth == 0 { u8::MAX } else { self.rng.u8(..14) };
        let generate = |this: &mut Self, target: &Type| this.generate_term(target, depth - 1);
        match (choice, target) {
            (0..7, Type::Function(domain, result)) => {
                self.generate_binder("^", (**domain).clone(), result, depth)
            }
            (0..3, Type::Bool) if self.scope.len() < 3 => {
                let (binder, domain) = (["!", "!", "?"][usize::from(choice)], self.choose_type());
                self.generate_binder(binder, domain, target, depth)
            }
            (3, Type::Bool) => Term::Not(Box::new(generate(self, target))),
            (4..10, Type::Bool) => {
                let operator = ["&", "|", "=>", "<~>", "=", "="][usize::from(choice) - 4];
                let sort = if operator == "=" { self.choose_type() } else { Type::Bool };
                Term::Binary(
                    operator,
                    Box::new(generate(self, &sort)),
                    Box::new(generate(self, &sort)),
                )
            }
            (0, _) => self.generate_binder("@+", target.clone(), &Type::Bool, depth),
            (10, _) => Term::Conditional(Box::new(
                [&Type::Bool, target, target].map(|t| generate(self, t)),
            )),
            _ => self.generate_application(target, depth),
        }
    }

    fn generate_application(&mut self, target: &Type, depth: u32) -> Term {
        let variables = self.scope.iter().enumerate().cycle().take(3 * self.scope.len());
        let mut heads =
            Vec::from_iter(variables.map(|(level, sort)| (Term::Variable(level), sort.clone())));
        for base in &self.bases {
            for (index, (name, sort)) in list_constants(base).into_iter().enumerate() {
                heads.push((
                    Term::Constant(name, (index >= 5).then(|| base.clone()), sort.clone()),
                    sort,
                ));
            }
        }
        let has_result =
            |sort: &Type| matches!(sort, Type::Function(_, result) if **result == *target);
        heads.retain(|(_, sort)| sort == target || (depth > 0 && has_result(sort)));
        match heads.swap_remove(self.rng.usize(..heads.len())) {
            (head, Type::Function(parameter, result)) if *result == *target => Term::Apply(
                Box::new(head),
                Box::new(self.generate_term(&parameter, depth - 1)),
                *result,
            ),
            (head, _) => head,
        }
    }
}

/// A standard model. A function is the number whose digits are its values.
struct Model {
    seed: u64,
    individual_count: u64,
    /// The size of the type variable's type.
    variable_count: u64,
}

impl Model {
    fn count_values(&self, sort: &Type) -> u64 {
        match sort {
            Type::Bool => 2,
            Type::Individual => self.individual_count,
            Type::Variable => self.variable_count,
            Type::Function(domain, result) => {
                self.count_values(result).pow(self.count_values(domain) as u32)
            }
        }
    }

    fn evaluate(&self, term: &Term, values: &[u64]) -> u64 {
        let evaluate = |inner: &Term| self.evaluate(inner, values);
        match term {
            Term::Variable(level) => values[*level],
            Term::Constant(name, argument, sort) => {
                let mut hasher = DefaultHasher::new();
                (self.seed, name, argument.as_ref().map(|sort| self.count_values(sort)))
                    .hash(&mut hasher);
                hasher.finish() % self.count_values(sort)
            }
            Term::Apply(function, argument, result) => {
                let base = self.count_values(result);
                evaluate(function) / base.pow(evaluate(argument) as u32) % base
            }
            Term::Binder(binder, _, domain, body, result) => {
                let evaluate_body = |value| self.evaluate(body, &[values, &[value]].concat());
                let mut results = (0..self.count_values(domain)).map(evaluate_body);
                match *binder {
                    "!" => results.all(|value| value == 1).into(),
                    "?" => results.any(|value| value == 1).into(),
                    "^" => results
                        .rev()
                        .fold(0, |number, digit| number * self.count_values(result) + digit),
                    _ => results.position(|value| value == 1).unwrap_or(0) as u64,
                }
            }
            Term::Not(operand) => 1 - evaluate(operand),
            Term::Binary(operator, left, right) => {
                match (*operator, evaluate(left), evaluate(right)) {
                    ("&", left, right) => left & right,
                    ("|", left, right) => left | right,
                    ("=>", left, right) => (left <= right).into(),
                    (_, left, right) => ((left == right) == (*operator == "=")).into(),
                }
            }
            Term::Conditional(parts) => evaluate(&parts[2 - evaluate(&parts[0]) as usize]),
        }
    }
}

/// Whether `formula` holds for each type that lowering can give its type variable here, by size.
fn is_true(formula: &Term, seed: u64) -> bool {
    let individual_count = 1 + seed % 2;
    [1, 2, 4].into_iter().all(|variable_count| {
        Model { seed, individual_count, variable_count }.evaluate(formula, &[]) == 1
    })
}

#[test]
fn verdicts_agree_with_standard_models_and_with_each_other() {
    let range = std::env::var("CASES").unwrap_or("0..250".to_owned());
    let (first, last) = range.split_once("..").unwrap();
    let (mut proof_count, mut model_count, mut case_count) = (0, 0, 0);
    for seed in first.parse().unwrap()..last.parse::<u64>().unwrap() {
        let mut generator =
            Generator { rng: Rng::with_seed(seed), bases: Vec::new(), scope: Vec::new() };
        let mut text = String::new();
        for (index, (name, sort)) in list_constants(&Type::Variable).into_iter().enumerate() {
            text += &format!(
                "thf(t,type,{name}: {}{sort}).\n",
                if index >= 5 { "!>[A:$tType]: " } else { "" }
            );
        }
        let formulas = Vec::from_iter(["axiom", "axiom", "hypothesis", "conjecture"].map(|role| {
            let is_polymorphic = generator.rng.u8(..5) == 0;
            generator.bases = vec![Type::Individual, Type::Individual, Type::Bool];
            generator.bases.extend(
                is_polymorphic.then_some([Type::Variable, Type::Variable]).into_iter().flatten(),
            );
            let formula = generator.generate_term(&Type::Bool, 2 + seed as u32 % 3);
            text += &format!(
                "thf(s,{role},{}{formula}).\n",
                if is_polymorphic { "![A:$tType]: " } else { "" }
            );
            formula
        }));
        let problem = read_problem(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        // Lowering options are mutated only in a strategy that sets one.
        let statuses = [
            "engine=instantiation",
            "complete",
            "engine=instantiation,type_rounds=1",
            "engine=saturation,type_rounds=1",
            "engine=tableau,type_rounds=1",
        ]
        .map(|text| {
            let probability = if text.contains("type_rounds") { 0.4 } else { 0.0 };
            let strategy = text
                .parse::<Strategy>()
                .unwrap()
                .mutate(probability, &mut generator.rng)
                .to_string();
            let outcome = prove_problem(&problem, &strategy, 40_000);
            assert_eq!(outcome.internal_errors().next(), None, "seed {seed}, {strategy}:\n{text}");
            outcome.status
        });
        let [is_proved, is_refuted] =
            [Status::Theorem, Status::CounterSatisfiable].map(|s| statuses.contains(&s));
        let is_countermodel =
            |model| (0..4).all(|index| is_true(&formulas[index], model) == (index < 3));
        assert!(
            !is_proved || (!is_refuted && !(0..30).any(is_countermodel)),
            "seed {seed}: {statuses:?}\n{text}"
        );
        (proof_count, model_count, case_count) = (
            proof_count + u32::from(is_proved),
            model_count + u32::from(is_refuted),
            case_count + 1,
        );
    }
    println!("{case_count} cases: {proof_count} proved, {model_count} with a model");
    assert!(5 * proof_count > case_count && 20 * model_count > case_count);
}
