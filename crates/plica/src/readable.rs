//! Proofs of any engine as steps for a person to read.

use crate::Source;
use crate::scan::tptp::{split_arguments, split_items};
use plica_tptp::{ReadableStep, parse_proof};
use std::collections::HashMap;

/// The steps of the TSTP proof `text`, without normal forms and bindings. `None` if it cannot be parsed.
pub fn parse_readable_steps(text: &str) -> Option<Vec<ReadableStep>> {
    // Only the instantiation engine and lowering annotate their leaves in this way.
    if text.contains("), [statement(") {
        return parse_instantiation_steps(text);
    }
    Some(plica_tptp::build_readable_steps(&parse_proof(Source::from_text("proof", text)).ok()?))
}

/// This works on the text, because parsing these formulas would need the problem's signature.
fn parse_instantiation_steps(text: &str) -> Option<Vec<ReadableStep>> {
    // By name, the indices of the steps that stand for a line.
    let (mut steps, mut indices) = (Vec::new(), HashMap::<&str, Vec<usize>>::new());
    for item in split_items(text) {
        let [name, role, formula, source, ..] = split_arguments(item)[..] else { continue };
        if role == "type" {
            continue;
        }
        let details = split_arguments(source);
        let parent_names = split_arguments(details.get(2).unwrap_or(&""));
        let parents =
            parent_names.iter().filter_map(|parent| indices.get(parent.split(':').next()?));
        let mut parents: Vec<usize> = parents.flatten().copied().collect();
        parents.sort_unstable();
        parents.dedup();
        let justification = match (source.split('(').next()?, *details.first()?) {
            ("file", _) => format!("{} {}", role.replace('_', " "), details.get(1)?),
            ("introduced", "axiom") => "theory axiom".to_owned(),
            // The definition of a connective is the counterpart of a normal form.
            ("inference", "connective") if formula != "$false" => {
                indices.insert(name, parents);
                continue;
            }
            (_, "farkas") => "linear arithmetic".to_owned(),
            (_, rule) => rule.replace('_', " "),
        };
        indices.insert(name, vec![steps.len()]);
        steps.push(ReadableStep { formula: formula.to_owned(), justification, parents });
    }
    Some(steps)
}

/// The steps of `text`, numbered from 1, each with its justification on a second line.
pub(crate) fn format_readable_proof(text: &str) -> Option<String> {
    let steps = parse_readable_steps(text)?;
    let width = steps.len().to_string().len();
    let format_step = |(number, step): (usize, &ReadableStep)| {
        let ReadableStep { formula, justification, parents } = step;
        let parents =
            Vec::from_iter(parents.iter().map(|index| (index + 1).to_string())).join(", ");
        let from = if parents.is_empty() { "" } else { " from " };
        format!("{number:>width$}. {formula}\n{:width$}      {justification}{from}{parents}\n", "")
    };
    Some((1..).zip(&steps).map(format_step).collect())
}
