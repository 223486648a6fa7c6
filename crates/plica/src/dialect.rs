//! The input and output conventions of other TPTP provers, on which their clients rely.

use crate::output::{VERSION, format_answer};
use crate::scan::tptp::{parse_name, split_arguments, split_items};
use crate::{OutcomeFormatter, ProofFormat, escape_control_characters};
use plica_logic::Role;
use plica_portfolio::Status;
use std::collections::HashSet;

/// A prover whose conventions Plica can follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Vampire.
    Vampire,
    /// E.
    E,
    /// Zipperposition.
    Zipperposition,
}

impl Dialect {
    /// The text before the status in the status line.
    pub fn status_prefix(self) -> &'static str {
        if self == Self::E { "# SZS status " } else { "% SZS status " }
    }

    /// The SZS name of `status`. Naproche treats a name that it does not know as an error.
    pub fn get_status_name(self, status: Status) -> &'static str {
        match (self, status) {
            (Self::Vampire, Status::GaveUp | Status::MemoryOut) => "Timeout",
            (Self::E, Status::Timeout | Status::MemoryOut) => "ResourceOut",
            _ => status.as_str(),
        }
    }

    /// Rewrites the conjectures of the TPTP `text` so that Plica reads them as this prover does.
    /// With `asks_question`, the last one becomes a `question`. Line numbers do not change.
    pub fn rewrite_conjectures(self, text: String, asks_question: bool) -> String {
        // E negates each conjecture, and Sledgehammer passes a goal's hypotheses in that way.
        let negates_each = self == Self::E;
        if !negates_each && !asks_question {
            return text;
        }
        let conjectures = Vec::from_iter(split_items(&text).filter_map(split_conjecture));
        let get_offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let (mut rewritten, mut copied_length) = (String::with_capacity(text.len()), 0);
        let mut replace = |part: &str, replacement: &str| {
            rewritten.extend([&text[copied_length..get_offset(part)], replacement]);
            copied_length = get_offset(part) + part.len();
        };
        for (index, &(role, formula)) in conjectures.iter().enumerate() {
            let is_last = index + 1 == conjectures.len();
            if is_last && asks_question {
                replace(role, "question");
            } else if !is_last && negates_each {
                replace(role, "negated_conjecture");
                replace(formula, &format!("~ ({formula})"));
            }
        }
        rewritten + &text[copied_length..]
    }

    /// The SZS lines for `result`. In place of the proof they have its leaves, and one step from
    /// those to `$false`: lean-auto cannot parse bindings, and CoqHammer finds names by position.
    pub fn format_outcome(self, result: &OutcomeFormatter) -> String {
        let OutcomeFormatter { problem, outcome, .. } = result;
        let name = escape_control_characters(result.problem_name);
        let (marker, form) = if self == Self::E { ('#', "CNFRefutation") } else { ('%', "Proof") };
        let prints_proof = result.proof_format != ProofFormat::None;
        let is_goal = |&index: &usize| {
            matches!(problem.statements[index].role, Role::Conjecture | Role::NegatedConjecture)
        };
        let has_contradictory_axioms = outcome.status == Status::Theorem
            && outcome.proof().is_some_and(|proof| !proof.statements().iter().any(is_goal));
        // A client that reads the proof sees this there, and CoqHammer 1.3.2 accepts only `Theorem`.
        let status = if self == Self::E && has_contradictory_axioms && !prints_proof {
            "ContradictoryAxioms"
        } else {
            self.get_status_name(outcome.status)
        };

        let mut lines = vec![format!("{}{status} for {name}", self.status_prefix())];
        for answer in result.answers {
            let answer = escape_control_characters(format_answer(answer));
            lines.push(format!("{marker} SZS answers Tuple [{answer}|_] for {name}"));
        }
        lines.push(format!("{marker} Effort: {}", outcome.effort()));
        lines.extend(result.model_id.map(|id| format!("{marker} Model: {id} (Plica {VERSION})")));
        if self == Self::Vampire && outcome.proof().is_some() {
            // lean-auto searches for this exact sentence.
            lines.push("% Refutation found. Thanks to Tanya!".to_owned());
        }
        if let Some(proof) = outcome.proof().filter(|_| prints_proof) {
            lines.push(format!("{marker} SZS output start {form} for {name}"));
            lines.extend(self.summarize_proof(proof.text()));
            lines.push(format!("{marker} SZS output end {form} for {name}"));
        }
        lines.join("\n") + "\n"
    }

    /// The leaves of the TSTP proof `text`, named as in the input, and a final step that cites them.
    fn summarize_proof(self, text: &str) -> Vec<String> {
        // CoqHammer 1.3.2 skips a fixed number of characters after the last comma.
        let separator = if self == Self::E { ", " } else { "," };
        let mut used_names = HashSet::new();
        let mut reserve_name = |name: &str| {
            let alternatives = (1..).map(|number| format!("step_{number}"));
            let mut names = std::iter::once(name.to_owned()).chain(alternatives);
            names.find(|name| used_names.insert(name.clone())).expect("the names are unbounded")
        };
        let (mut steps, mut leaf_names) = (Vec::new(), Vec::new());
        for item in split_items(text) {
            let [_, role, formula, source, ..] = split_arguments(item)[..] else { continue };
            if source.starts_with("file(")
                && let [path, name] = split_arguments(source)[..]
                && let Some(language) = parse_name(item)
            {
                let step_name = reserve_name(name);
                steps.push(format!(
                    "{language}({step_name}, {role}, {formula}, file({path}{separator}{name}))."
                ));
                leaf_names.push(step_name);
            }
        }
        let (name, parents) = (reserve_name("refutation"), leaf_names.join(", "));
        steps
            .push(format!("fof({name}, plain, $false, inference(plica, [checked], [{parents}]))."));
        steps
    }
}

/// The role and the formula of `item`, as slices of it, if it is a conjecture that is not a clause.
fn split_conjecture(item: &str) -> Option<(&str, &str)> {
    const ROLE: &str = "conjecture";
    if !item.contains(ROLE) || !matches!(&*parse_name(item)?, "fof" | "tff" | "thf") {
        return None;
    }
    let [_, role, formula, ..] = split_arguments(item)[..] else { return None };
    (role.starts_with(ROLE) && parse_name(role)? == ROLE && !formula.is_empty())
        .then(|| (&role[..ROLE.len()], formula))
}
