//! Lowered proofs: the lemmas in THF, and then the first-order proof with the meaning of its symbols and leaves.

use super::declarations::format_type_binder;
use super::expressions::{ExprPrinter, Syntax};
use super::write_input_source;
use crate::escape::{escape_names, unescape_names};
use crate::read::{scan_items, unquote};
use crate::write::{get_role_keyword, quote_name};
use plica_logic::higher::{Context, Encoding, Lemma, Rule};
use plica_logic::typed::{Expr, ExprBank, ExprMap, Form, Problem, Sort};
use std::collections::BTreeMap;

/// What a line of the first-order proof stands for.
#[derive(Clone, Copy)]
enum Meaning {
    Sort(Sort),
    Symbol(Expr),
    Leaf(Option<usize>),
}

/// The proof of `problem` that `first_order_proof` amounts to. Its leaves must be named `l` and
/// their index in `encoding`.
pub fn write_lowered_proof(
    problem: &Problem,
    source: &Context,
    lemmas: &[Lemma],
    encoding: &Encoding,
    first_order_proof: &str,
) -> String {
    let text = unescape_names(first_order_proof.to_owned());
    let items = scan_items(&text).expect("the checker has parsed the proof");
    // A bank of its own keeps the printer from scanning the lemmas that the proof does not use.
    let (mut bank, mut copies, mut roots) = (ExprBank::default(), ExprMap::default(), Vec::new());
    let mut import = |expr| {
        roots.push(bank.import(&source.bank, expr, Form::Proof, &mut copies));
        roots[roots.len() - 1]
    };
    let (mut pending, mut extra_sorts) = (Vec::new(), Vec::new());
    let meanings = Vec::from_iter(items.iter().map(|item| {
        let name = unquote(item.find_first_token(&text, 2));
        match (item.find_first_token(&text, 1), item.find_first_token(&text, 3)) {
            ("type", _) if item.is_sort_declaration(&text) => {
                let sort = *encoding.sorts.get(&*name)?;
                extra_sorts.push(sort);
                Some(Meaning::Sort(sort))
            }
            ("type", _) => Some(Meaning::Symbol(import(*encoding.symbols.get(&*name)?))),
            (_, "file") => {
                let (_, digits) =
                    text[item.fields[3].clone()].strip_suffix(')')?.rsplit_once('l')?;
                let lemma_index = encoding.lemma_indices[digits.parse::<usize>().ok()?];
                pending.extend(lemma_index);
                Some(Meaning::Leaf(lemma_index))
            }
            _ => None,
        }
    }));
    let mut used = BTreeMap::new();
    while let Some(index) = pending.pop() {
        used.entry(index).or_insert_with(|| {
            let mut lemma =
                Lemma { formula: import(lemmas[index].formula), ..lemmas[index].clone() };
            match &mut lemma.rule {
                Rule::Instantiation { term, .. } => *term = import(*term),
                Rule::Skolemization(terms) => {
                    terms.iter_mut().for_each(|term| *term = import(*term))
                }
                Rule::NegatedConjecture(types) | Rule::TypeInstantiation(types) => {
                    extra_sorts.extend(&*types)
                }
                _ => {}
            }
            pending.extend(&lemma.premises);
            lemma
        });
    }

    let mut context = Context::new(source.signature.clone(), bank);
    let exprs = context.bank.exprs();
    let variable_counts =
        Vec::from_iter(exprs.map(|expr| context.compute_type_variable_bound(expr)));
    let is_polymorphic = Vec::from_iter(variable_counts.iter().map(|&count| count > 0));
    let syntax = Syntax::Curried { is_polymorphic: &is_polymorphic, extra_sorts: &extra_sorts };
    let mut printer =
        ExprPrinter::new(&context.signature, &context.bank, roots.into_iter(), syntax);
    let indices = Vec::from_iter(used.keys().copied());
    let format_name =
        |index: &usize| format!("h{}", 1 + indices.partition_point(|other| other < index));
    for (index, lemma) in &used {
        let role = match lemma.rule {
            Rule::Input(index) => get_role_keyword(problem.assertions[index].role),
            Rule::Axiom(_) => "axiom",
            Rule::NegatedConjecture(_) => "negated_conjecture",
            _ => "plain",
        };
        let binder = format_type_binder("!", variable_counts[lemma.formula.index()]);
        printer.text.extend(["thf(", &format_name(index), ", ", role, ", ", &binder]);
        printer.write_expr(lemma.formula);
        let premises = Vec::from_iter(lemma.premises.iter().map(format_name)).join(",");
        write_source(&mut printer, problem, &lemma.rule, &premises);
    }
    for (item, meaning) in items.iter().zip(meanings) {
        let start = printer.text.len();
        match meaning {
            Some(Meaning::Sort(sort)) => printer.write_sort(sort),
            Some(Meaning::Symbol(term)) => printer.write_expr(term),
            _ => {}
        }
        let value = printer.text.split_off(start);
        printer.text.push_str(&match meaning {
            Some(Meaning::Leaf(index)) => {
                let premise = index.as_ref().map(format_name).unwrap_or_default();
                let format = if item.fields.len() > 4 { ", [assertion]" } else { "" };
                let source = format!(", inference(lower, [status(thm)], [{premise}]){format}");
                item.format_with(&text, "plain", &source)
            }
            Some(_) => item.format_with(
                &text,
                "type",
                &format!(", introduced(encoding, [$thf({value})], [])"),
            ),
            None => item.format(&text),
        });
    }
    escape_names(printer.text)
}

/// Ends the line of a lemma.
fn write_source(printer: &mut ExprPrinter, problem: &Problem, rule: &Rule, premises: &str) {
    let (name, status) = match rule {
        &Rule::Input(index) => return write_input_source(printer, problem, index),
        Rule::Axiom(axiom) => {
            let name = quote_name(&axiom.format_name());
            return printer.text.extend([", introduced(axiom, [theory(", &name, ")], [])).\n"]);
        }
        Rule::NegatedConjecture(_) => ("negated_conjecture", "cth"),
        Rule::TypeInstantiation(_) => ("type_instantiation", "thm"),
        Rule::Instantiation { .. } => ("instantiation", "thm"),
        Rule::Skolemization(_) => ("skolemize", "esa"),
        Rule::Conjunct(_) => ("conjunct", "thm"),
        Rule::Unfolding => ("unfold", "thm"),
    };
    printer.text.extend([", inference(", name, ", [status(", status, ")"]);
    let closing = match rule {
        Rule::NegatedConjecture(types) | Rule::TypeInstantiation(types) if !types.is_empty() => {
            printer.text.push_str(", types($thf(");
            printer.write_separated("),$thf(", types, |printer, &sort| printer.write_sort(sort));
            "))"
        }
        Rule::Instantiation { path, term } => {
            printer.text.push_str(", path(");
            printer.write_separated(",", path, |printer, &index| printer.write_numbered("", index));
            printer.text.push_str("), terms($thf(");
            printer.write_expr(*term);
            "))"
        }
        Rule::Skolemization(constants) => {
            printer.text.push_str(", new_symbols(skolem, [");
            printer.write_separated(",", constants, |printer, &term| printer.write_expr(term));
            "])"
        }
        &Rule::Conjunct(index) => {
            printer.write_numbered(", path(", index);
            ")"
        }
        _ => "",
    };
    printer.text.extend([closing, "], [", premises, "])).\n"]);
}
