//! The result of a run as `plica prove` prints it: SZS lines or JSON.

use crate::readable::format_readable_proof;
use plica_check::{CheckedModel, CheckedProof};
use plica_guide::Gating;
use plica_logic::{Problem, Role, Statistics, UnknownReason};
use plica_portfolio::{Answer, Evidence, Outcome, SearchOutcome, SliceReport, Status, Strategy};
use plica_tptp::{list_used_sorts, write_model_tables};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::time::Duration;

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

/// How a proof or a finite model is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProofFormat {
    /// The checked TSTP text.
    #[default]
    Tstp,
    /// Numbered steps, without normal forms and bindings. A model is printed as tables.
    Readable,
    /// No proof or model.
    None,
}

impl ProofFormat {
    /// The text of `proof` in this format, unless that is [`None`](Self::None).
    pub fn format_proof(self, proof: &CheckedProof) -> Option<String> {
        match self {
            Self::Tstp => Some(proof.text().to_owned()),
            Self::Readable => format_readable_proof(proof.text()),
            Self::None => None,
        }
    }

    /// The text of `model` in this format, unless that is [`None`](Self::None).
    pub fn format_model(self, model: &CheckedModel) -> Option<String> {
        match self {
            Self::Tstp => Some(model.text().to_owned()),
            Self::Readable => Some(write_model_tables(model.signature(), model.model())),
            Self::None => None,
        }
    }
}

/// Formats an [`Outcome`]. `Display` gives the SZS lines.
///
/// ```
/// use plica::{OutcomeFormatter, Prover, Reader, Source};
///
/// let source = Source::from_text("example", "fof(goal, conjecture, p => p).");
/// let problem = Reader::default().read(source)?.finish();
/// let outcome = Prover::default().prove(problem.clone());
/// let formatter = OutcomeFormatter::new("example", &problem, &outcome);
/// assert!(formatter.to_string().starts_with("% SZS status Theorem for example\n"));
/// assert!(formatter.to_json().starts_with(r#"{"status":"Theorem","problem":"example""#));
/// # Ok::<(), plica::ReadError>(())
/// ```
#[derive(Clone, Copy)]
pub struct OutcomeFormatter<'a> {
    /// The name in the status line.
    pub problem_name: &'a str,
    /// The problem that the outcome is for.
    pub problem: &'a Problem,
    /// The result of the run.
    pub outcome: &'a Outcome,
    /// The answers to the problem's question.
    pub answers: &'a [Answer],
    /// Identifies the model. If it is set, it is printed with the version of Plica.
    pub model_id: Option<&'a str>,
    /// How the proof is printed.
    pub proof_format: ProofFormat,
    /// The wall-clock time of the run. If it is set, each slice's statistics are printed too.
    pub elapsed: Option<Duration>,
}

/// Programs read these keys.
#[derive(Serialize)]
struct JsonOutcome<'a> {
    status: &'a str,
    problem: &'a str,
    effort: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    axioms: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    answers: &'a [Answer],
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    finite_models: Vec<JsonModel<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_all_models: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    saturated_set: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slices: Option<Vec<JsonSlice>>,
}

#[derive(Serialize)]
struct JsonModel<'a> {
    domain_sizes: BTreeMap<&'a str, u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Serialize)]
struct JsonSlice {
    effort: u64,
    end: &'static str,
    /// A string, since many JSON readers round integers above 2^53.
    seed: String,
    strategy: Strategy,
}

impl<'a> OutcomeFormatter<'a> {
    /// With the TSTP proof, and without answers or statistics.
    pub fn new(problem_name: &'a str, problem: &'a Problem, outcome: &'a Outcome) -> Self {
        let proof_format = ProofFormat::default();
        Self {
            problem_name,
            problem,
            outcome,
            answers: &[],
            model_id: None,
            proof_format,
            elapsed: None,
        }
    }

    /// One JSON object, without a final newline.
    pub fn to_json(&self) -> String {
        let to_json_slice = |SliceReport { slice, seed, attempt }: &SliceReport| JsonSlice {
            effort: attempt.effort,
            end: attempt.outcome.as_str(),
            seed: seed.to_string(),
            strategy: slice.strategy,
        };
        let to_json_model = |model: &'a CheckedModel| JsonModel {
            domain_sizes: list_domain_sizes(model).collect(),
            text: self.proof_format.format_model(model),
        };
        let object = JsonOutcome {
            status: self.outcome.status.as_str(),
            problem: self.problem_name,
            effort: self.outcome.effort(),
            model: self.model_id,
            version: self.model_id.map(|_| VERSION),
            axioms: self.outcome.proof().map(|_| self.list_axiom_names()),
            answers: self.answers,
            proof: self.outcome.proof().and_then(|proof| self.proof_format.format_proof(proof)),
            evidence: self.outcome.evidence(),
            finite_models: self.outcome.finite_models().iter().map(to_json_model).collect(),
            has_all_models: self.outcome.has_all_models(),
            saturated_set: self.outcome.saturated_set(),
            slices: self.elapsed.map(|_| self.outcome.slices.iter().map(to_json_slice).collect()),
        };
        serde_json::to_string(&object).expect("the object has only string keys")
    }

    fn list_axiom_names(&self) -> Vec<&str> {
        self.outcome.axioms(self.problem).map(|axiom| &*axiom.name).collect()
    }

    fn write_proof(&self, f: &mut fmt::Formatter, proof: &CheckedProof, name: &str) -> fmt::Result {
        let is_conjecture =
            |&index: &usize| self.problem.statements[index].role == Role::Conjecture;
        if self.outcome.status == Status::Theorem && !proof.statements().iter().any(is_conjecture) {
            writeln!(f, "% The conjecture was not used: the axioms contradict each other.")?;
        }
        let axioms = escape_control_characters(self.list_axiom_names().join(", "));
        writeln!(f, "% Axioms used: {}", if axioms.is_empty() { "none" } else { &axioms })?;
        let text = self.proof_format.format_proof(proof).unwrap_or_default();
        if self.proof_format == ProofFormat::Tstp {
            write_szs_output(f, "Proof", name, &text)
        } else {
            f.write_str(&text)
        }
    }

    fn write_models(&self, f: &mut fmt::Formatter, name: &str) -> fmt::Result {
        match self.outcome.evidence() {
            Some(Evidence::CheckedModel) => writeln!(f, "% Evidence: a checked model")?,
            Some(Evidence::Saturation) => {
                writeln!(f, "% Evidence: saturation, which is not checked")?
            }
            None => {}
        }
        let models = self.outcome.finite_models();
        if self.outcome.has_all_models() {
            let count = models.len();
            writeln!(f, "% Models within the size bounds, up to isomorphism: {count}")?;
        }
        for model in models {
            let sizes = list_domain_sizes(model).map(|(sort, size)| format!("{sort} = {size}"));
            let sizes = escape_control_characters(Vec::from_iter(sizes).join(", "));
            writeln!(f, "% Domain sizes: {}", if sizes.is_empty() { "none" } else { &sizes })?;
            match self.proof_format.format_model(model) {
                Some(text) if self.proof_format == ProofFormat::Tstp => {
                    write_szs_output(f, "FiniteModel", name, &text)?
                }
                Some(tables) => writeln!(f, "{tables}")?,
                None => {}
            }
        }
        let saturated_set = self.outcome.saturated_set();
        saturated_set.map_or(Ok(()), |text| write_szs_output(f, "Saturation", name, text))
    }
}

fn write_szs_output(f: &mut fmt::Formatter, form: &str, name: &str, text: &str) -> fmt::Result {
    write!(f, "% SZS output start {form} for {name}\n{text}% SZS output end {form} for {name}\n")
}

fn list_domain_sizes(checked: &CheckedModel) -> impl Iterator<Item = (&str, u32)> {
    let (signature, model) = (checked.signature(), checked.model());
    let sorts = list_used_sorts(signature, model).into_iter();
    sorts.map(|sort| (signature.sort_name(sort), model.get_size(sort)))
}

impl Display for OutcomeFormatter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = escape_control_characters(self.problem_name);
        writeln!(f, "% SZS status {} for {name}", self.outcome.status)?;
        if !self.answers.is_empty() {
            let answers: Vec<String> = self.answers.iter().map(format_answer).collect();
            let answers = escape_control_characters(answers.join(","));
            writeln!(f, "% SZS answers Tuple [{answers}|_] for {name}")?;
        }
        writeln!(f, "% Effort: {}", self.outcome.effort())?;
        if let Some(model_id) = self.model_id {
            writeln!(f, "% Model: {} (Plica {VERSION})", escape_control_characters(model_id))?;
        }
        if let Some(proof) = self.outcome.proof() {
            self.write_proof(f, proof, &name)?;
        }
        self.write_models(f, &name)?;
        self.elapsed.map_or(Ok(()), |elapsed| write_statistics(f, &self.outcome.slices, elapsed))
    }
}

/// Replaces each control character with `?`, so that user-supplied `text` stays on one line.
pub fn escape_control_characters(text: impl Display) -> String {
    text.to_string().replace(char::is_control, "?")
}

pub(crate) fn format_answer(answer: &Answer) -> String {
    let tuples: Vec<String> = answer.iter().map(|tuple| format!("[{}]", tuple.join(","))).collect();
    if tuples.len() == 1 { tuples.concat() } else { format!("({})", tuples.join("|")) }
}

fn write_statistics(
    f: &mut fmt::Formatter,
    slices: &[SliceReport],
    elapsed: Duration,
) -> fmt::Result {
    writeln!(
        f,
        "% {:>12} {:>10} {:>10} {:>9} {:>9} {:>8}  {:<10} strategy",
        "effort", "generated", "kept", "selected", "activated", "KiB", "end"
    )?;
    for SliceReport { slice, seed, attempt } in slices {
        let Statistics { generated, kept, selected, activated } = attempt.statistics;
        let (effort, memory, end) =
            (attempt.effort, attempt.allocated_bytes >> 10, attempt.outcome.as_str());
        let seed = if *seed == 0 { String::new() } else { format!(" --seed {seed}") };
        writeln!(
            f,
            "% {effort:>12} {generated:>10} {kept:>10} {selected:>9} {activated:>9} {memory:>8}  {end:<10} {}{seed}",
            slice.strategy
        )?;
        if let SearchOutcome::Unknown(UnknownReason::Incomplete) = attempt.outcome {
            writeln!(f, "%   {}", attempt.completeness)?;
        }
        if let Some(Gating { neighbor_name, shares }) = &attempt.gating {
            let gate_weights: Vec<String> = shares
                .iter()
                .map(|(expert, weight)| format!("{expert} {:.0}%", 100.0 * weight))
                .collect();
            let neighbor =
                neighbor_name.as_ref().map_or(String::new(), |name| format!("; neighbour: {name}"));
            writeln!(
                f,
                "%   gate: {}",
                escape_control_characters(gate_weights.join(", ") + &neighbor)
            )?;
        }
    }
    let check_duration: Duration = slices.iter().map(|report| report.attempt.check_duration).sum();
    writeln!(
        f,
        "% Time: {:.4} s, of which {:.4} s on writing and checking the proof",
        elapsed.as_secs_f64(),
        check_duration.as_secs_f64()
    )
}
