//! Checking proofs of polymorphic and higher-order problems.
//!
//! Such a proof derives lemmas in higher-order logic, and refutes first-order formulas. It gives each
//! first-order sort and symbol a meaning, under which each of those formulas must be a lemma or be
//! valid. A model of the lemmas would then be a model of the formulas, so no encoding is trusted.

use crate::typed::{StepResult, require};
use crate::{CheckError, CheckedProof, check_proof, check_typed};
use plica_logic::Role;
use plica_logic::higher::{Context, Encoding, Lemma, Rule};
use plica_logic::typed::{
    Expr, ExprMap, Form, Function, FunctionKind, Op, Problem, Sort, SortKind, with_stack_guard,
};
use plica_tptp::{
    FirstOrderProof, ParsedLoweredProof, Source, get_typed_problem, parse_lowered_proof,
};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Checks that a text is a refutation of a `problem` that needs lowering.
pub fn check_lowered(problem: &Problem, proof: Source) -> Result<CheckedProof, CheckError> {
    let text = proof.text.clone();
    let ParsedLoweredProof { mut context, lemmas, lemma_names, encoding, first_order } =
        parse_lowered_proof(problem, proof).map_err(CheckError::from_parse_error)?;
    let new_functions = context.signature.functions().skip(problem.signature.mark().function_count);
    for info in new_functions.map(|function| &context.signature[function]) {
        if info.kind == FunctionKind::DistinctObject {
            return Err(CheckError::UnknownDistinctObject(info.name.to_string()));
        }
    }
    let invalid =
        |step: &str, reason: &str| CheckError::Invalid { step: step.into(), reason: reason.into() };
    let mut checker = LemmaChecker::new(problem, &mut context, &lemmas);
    for (lemma, name) in lemmas.iter().zip(&lemma_names) {
        checker.verify_lemma(lemma).map_err(|reason| invalid(name, reason))?;
    }
    let statements = Vec::from_iter(checker.cited);

    let (leaves, refutation) = match first_order {
        FirstOrderProof::Typed(leaves, source) => {
            let refutation = check_typed(&leaves, source)?;
            (Arc::from(leaves), refutation)
        }
        FirstOrderProof::Clausal(leaves, _) if leaves.typed.is_some() => {
            return Err(invalid("lower", "the leaves of a clausal proof must be first-order"));
        }
        FirstOrderProof::Clausal(leaves, source) => {
            (get_typed_problem(&leaves), check_proof(&leaves, source)?)
        }
    };
    let mut interpreter = Interpreter::new(&leaves, &encoding, &mut context).ok_or_else(|| {
        invalid("lower", "a first-order sort or symbol has no meaning of its type")
    })?;
    if leaves.assertions.len() != encoding.lemma_indices.len() {
        return Err(invalid("lower", "a leaf is not a formula"));
    }
    for (number, (leaf, index)) in (1..).zip(leaves.assertions.iter().zip(&encoding.lemma_indices))
    {
        let lemma = index.map(|index| &lemmas[index]);
        if lemma.is_some_and(|lemma| is_conjecture(problem, lemma))
            || !interpreter.verify_leaf(leaf.formula, lemma.map(|lemma| lemma.formula))
        {
            let reason = "its meaning is neither the lemma that it cites nor valid";
            return Err(invalid(&format!("lower (leaf {number})"), reason));
        }
    }
    Ok(CheckedProof { text, step_count: lemmas.len() + refutation.step_count, statements })
}

/// Such a lemma is cited, and not asserted.
fn is_conjecture(problem: &Problem, lemma: &Lemma) -> bool {
    matches!(lemma.rule, Rule::Input(index) if problem.assertions[index].role == Role::Conjecture)
}

struct LemmaChecker<'a> {
    problem: &'a Problem,
    context: &'a mut Context,
    lemmas: &'a [Lemma],
    copies: ExprMap,
    /// The subexpressions of the lemmas so far.
    seen: FxHashSet<Expr>,
    has_negated_conjecture: bool,
    cited: BTreeSet<usize>,
}

impl<'a> LemmaChecker<'a> {
    fn new(problem: &'a Problem, context: &'a mut Context, lemmas: &'a [Lemma]) -> Self {
        let (copies, seen, has_negated_conjecture, cited) = Default::default();
        Self { problem, context, lemmas, copies, seen, has_negated_conjecture, cited }
    }

    fn verify_lemma(&mut self, lemma: &Lemma) -> StepResult {
        let premises = Vec::from_iter(lemma.premises.iter().map(|&index| &self.lemmas[index]));
        match &lemma.rule {
            Rule::NegatedConjecture(types) => self.verify_negation(&premises, types)?,
            _ => require(
                !premises.iter().any(|premise| is_conjecture(self.problem, premise)),
                "a conjecture may only be negated",
            )?,
        }
        let expected = match &lemma.rule {
            &Rule::Input(index) => {
                self.cited.insert(index);
                let (bank, formula) = (&self.problem.bank, self.problem.assertions[index].formula);
                self.context.bank.import(bank, formula, Form::Proof, &mut self.copies)
            }
            rule => {
                if let Rule::Skolemization(constants) = rule {
                    let are_new =
                        constants.iter().all(|&constant| self.introduce_constant(constant));
                    require(are_new, "a Skolem constant is not new")?;
                }
                let formulas = Vec::from_iter(premises.iter().map(|premise| premise.formula));
                self.context
                    .infer(rule, &formulas)
                    .ok_or("the rule does not apply to its premises")?
            }
        };
        self.context.bank.list_subexpressions(lemma.formula, &mut self.seen);
        require(
            expected == lemma.formula
                || self.context.canonicalize(expected) == self.context.canonicalize(lemma.formula),
            "the rule gives another formula",
        )
    }

    fn verify_negation(&mut self, premises: &[&Lemma], types: &[Sort]) -> StepResult {
        let conjectures = Vec::from_iter(self.problem.conjecture_indices().map(Rule::Input));
        require(
            premises.iter().map(|premise| &premise.rule).eq(&conjectures),
            "its premises are not all the conjectures, in order",
        )?;
        let is_new = |&sort: &Sort| {
            sort.index() >= self.problem.signature.mark().sort_count
                && self.context.signature[sort].kind == SortKind::Uninterpreted
        };
        let new_count = BTreeSet::from_iter(types.iter().copied().filter(is_new)).len();
        require(new_count == types.len(), "its types are not new and distinct")?;
        let is_repeated = std::mem::replace(&mut self.has_negated_conjecture, true);
        require(!is_repeated, "the conjectures are negated twice")
    }

    /// Whether `constant` is one that neither the problem nor an earlier lemma has.
    fn introduce_constant(&mut self, constant: Expr) -> bool {
        let Op::Apply(function) = self.context.bank.op(constant) else { return false };
        let info = &self.context.signature[function];
        function.index() >= self.problem.signature.mark().function_count
            && info.kind == FunctionKind::Uninterpreted
            && info.parameters.is_empty()
            && self.seen.insert(constant)
    }
}

/// Translates first-order formulas to their meanings.
struct Interpreter<'a> {
    source: &'a Problem,
    context: &'a mut Context,
    /// By first-order sort and function.
    sorts: Vec<Sort>,
    functions: Vec<Expr>,
    cache: ExprMap,
}

impl<'a> Interpreter<'a> {
    /// `None` unless `encoding` is a well-sorted interpretation of the signature of `source`.
    fn new(source: &'a Problem, encoding: &Encoding, context: &'a mut Context) -> Option<Self> {
        let signature = &source.signature;
        let mut sorts =
            Vec::from_iter(signature.sorts().take_while(|&sort| sort <= Sort::INDIVIDUAL));
        for sort in signature.sorts().skip(sorts.len()) {
            let meaning = *encoding.sorts.get(&*signature[sort].name)?;
            match signature.array_parameters(sort) {
                Some(parts) => {
                    let parts = parts.map(|part| sorts[part.index()]);
                    (context.signature.array_parameters(meaning)? == parts).then_some(())?
                }
                None => (signature[sort].kind == SortKind::Uninterpreted).then_some(())?,
            }
            sorts.push(meaning);
        }
        let interpret_function = |function: Function| {
            let info = &signature[function];
            let meaning = match info.kind {
                FunctionKind::Uninterpreted => *encoding.symbols.get(&*info.name)?,
                FunctionKind::DistinctObject => {
                    let object = context.signature.find_function(&info.name)?;
                    (context.signature[object].kind == info.kind).then_some(())?;
                    context.bank.apply(&context.signature, object, &[])
                }
                _ => return None,
            };
            let parameters = Vec::from_iter(info.parameters.iter().map(|sort| sorts[sort.index()]));
            let sort =
                context.signature.intern_function_sort(&parameters, sorts[info.result.index()]);
            (context.bank.sort(meaning) == sort).then_some(meaning)
        };
        let functions = signature.functions().map(interpret_function).collect::<Option<_>>()?;
        Some(Self { source, context, sorts, functions, cache: ExprMap::default() })
    }

    /// Whether the meaning of `leaf` is `lemma`, or without one, is valid.
    fn verify_leaf(&mut self, leaf: Expr, lemma: Option<Expr>) -> bool {
        let Some(meaning) = self.interpret(leaf) else { return false };
        let meaning = self.context.canonicalize(meaning);
        match lemma {
            Some(lemma) => self.context.canonicalize(lemma) == meaning,
            None => self.is_tautology(meaning),
        }
    }

    /// Recognizes `$true`, and the universal closure of a disjunction with complementary operands.
    fn is_tautology(&mut self, formula: Expr) -> bool {
        let bank = &mut self.context.bank;
        let body =
            if let Op::Forall(_) = bank.op(formula) { bank.arguments(formula)[0] } else { formula };
        let operands = if bank.op(body) == Op::Or { bank.arguments(body) } else { &[] };
        let operands = FxHashSet::from_iter(operands.iter().copied());
        body == Expr::TRUE || operands.iter().any(|&operand| operands.contains(&bank.not(operand)))
    }

    fn interpret(&mut self, expr: Expr) -> Option<Expr> {
        if let Some(&meaning) = self.cache.get(&expr) {
            return Some(meaning);
        }
        let source = &self.source.bank;
        let arguments: Vec<Expr> = with_stack_guard(|| {
            source.arguments(expr).iter().map(|&inner| self.interpret(inner)).collect::<Option<_>>()
        })?;
        let (bank, sort) = (&mut self.context.bank, self.sorts[source.sort(expr).index()]);
        let meaning = match source.op(expr) {
            Op::Apply(function) => self.context.call(self.functions[function.index()], &arguments),
            Op::Forall(_) => {
                let sorts = source.bound_sorts(expr).iter().map(|sort| self.sorts[sort.index()]);
                bank.bind_variables(&Vec::from_iter(sorts), arguments[0])
            }
            Op::Number(_) => bank.number(source.as_number(expr)?.clone(), sort),
            Op::Skolem(_) | Op::Pattern | Op::Lambda(_) | Op::Store | Op::ConstantArray => {
                return None;
            }
            op => bank.intern(op, sort, &arguments),
        };
        self.cache.insert(expr, meaning);
        Some(meaning)
    }
}
