//! Damages the steps of real proofs. The checker must refuse each one that has a counter-model.

use crate::random::{Case, execute_command};
use fastrand::Rng;
use plica::{Prover, Role, Source, Status};
use plica_check::check_typed;
use plica_logic::Rational;
use plica_logic::typed::{Assertion, Expr, ExprBank, Op, Problem, Proof, Rule, Step};
use plica_tptp::{get_typed_problem, parse_typed_proof, wrap_typed_problem, write_typed_proof};
use std::collections::BTreeMap;

const MUTANTS_PER_PROOF: usize = 12;

/// `expr` with one subexpression negated, or replaced by another of its sort.
fn mutate_expr(bank: &mut ExprBank, expr: Expr, random: &mut Rng) -> Expr {
    let (op, sort, mut arguments) = (bank.op(expr), bank.sort(expr), bank.arguments(expr).to_vec());
    if !arguments.is_empty() && random.u8(..4) > 0 {
        let index = random.usize(..arguments.len());
        arguments[index] = mutate_expr(bank, arguments[index], random);
        return bank.intern(op, sort, &arguments);
    }
    let others = (0..bank.expr_count()).map(Expr::from_index);
    let is_candidate = |&other: &Expr| bank.sort(other) == sort && bank.is_closed(other);
    match bank.as_number(expr) {
        Some(value) => bank.number(value + &Rational::from(random.i64(-2..=2)), sort),
        None if sort == bank.sort(Expr::TRUE) && random.bool() => bank.not(expr),
        None => random.choice(others.filter(is_candidate).collect::<Vec<_>>()).unwrap_or(expr),
    }
}

fn mutate_step(bank: &mut ExprBank, step: &mut Step, random: &mut Rng) {
    match (random.u8(..5), &mut step.rule) {
        (0, Rule::Farkas(coefficients)) => {
            let index = random.usize(..coefficients.len());
            coefficients[index] = random.i64(-2..=2).into();
        }
        (0, Rule::Instantiation(terms) | Rule::Skolemization(terms)) => {
            terms[0] = mutate_expr(bank, terms[0], random);
        }
        (1, _) if !step.premises.is_empty() => {
            step.premises.remove(random.usize(..step.premises.len()));
        }
        _ if step.clause.is_empty() => {}
        (2, _) => _ = step.clause.remove(random.usize(..step.clause.len())),
        _ => {
            let index = random.usize(..step.clause.len());
            step.clause[index] = mutate_expr(bank, step.clause[index], random);
        }
    }
}

fn has_skolem_constant(bank: &ExprBank, expr: Expr) -> bool {
    matches!(bank.op(expr), Op::Skolem(_))
        || bank.arguments(expr).iter().any(|&argument| has_skolem_constant(bank, argument))
}

/// Whether a model, which the evaluator verifies without the proof rules, has the premises of `step` and not its clause.
fn has_counter_model(problem: &Problem, proof: &Proof, step: &Step) -> bool {
    let mut bank = proof.bank.clone();
    let mut formulas: Vec<Expr> = step.clause.iter().map(|&literal| bank.not(literal)).collect();
    formulas.extend(step.premises.iter().map(|&premise| bank.or(&proof.steps[premise].clause)));
    if matches!(step.rule, Rule::Input(_))
        || formulas.iter().any(|&f| has_skolem_constant(&bank, f))
    {
        return false;
    }
    let to_assertion = |formula| Assertion {
        name: "step".into(),
        file: "proof".into(),
        role: Role::Axiom,
        formula,
    };
    let assertions = formulas.into_iter().map(to_assertion).collect();
    let query =
        Problem { signature: problem.signature.clone(), bank, assertions, needs_lowering: false };
    let strategy = "engine=instantiation".parse().ok();
    let prover = Prover { effort: Some(200_000), strategy, ..Prover::new(None) };
    prover.prove(wrap_typed_problem(query.into())).status == Status::Satisfiable
}

#[test]
fn damaged_steps_of_real_proofs_are_refused() {
    let (mut random, mut refusal_counts) = (Rng::with_seed(0), BTreeMap::<String, usize>::new());
    for case in (0..140).map(Case::generate) {
        let mut session = case.start_session();
        for command in &case.commands {
            let (_, outcome) = execute_command(&mut session, command).unwrap();
            let Some(text) = outcome.as_ref().and_then(|o| o.proof()).map(|p| p.text()) else {
                continue;
            };
            let problem = get_typed_problem(&session.build_problem());
            let original = parse_typed_proof(&problem, Source::from_text("proof", text)).unwrap();
            for _ in 0..MUTANTS_PER_PROOF {
                // The mutant is an extra step that nothing cites, so only its own check can refuse it.
                let mut proof = original.proof.clone();
                let mut mutant = proof.steps[random.usize(..proof.steps.len())].clone();
                mutate_step(&mut proof.bank, &mut mutant, &mut random);
                proof.steps.insert(proof.steps.len() - 1, mutant.clone());
                let text = write_typed_proof(&problem, &proof);
                if check_typed(&problem, Source::from_text("mutant", &*text)).is_ok() {
                    assert!(!has_counter_model(&problem, &proof, &mutant), "accepted:\n{text}");
                } else {
                    let rule = format!("{:?}(", mutant.rule);
                    *refusal_counts.entry(rule[..rule.find('(').unwrap()].into()).or_default() += 1;
                }
            }
        }
    }
    println!("{refusal_counts:?}");
    let rules = "Input TheoryAxiom UnitPropagation Connective Instantiation Skolemization Congruence Farkas";
    assert!(rules.split(' ').all(|rule| refusal_counts.contains_key(rule)), "{refusal_counts:?}");
}
