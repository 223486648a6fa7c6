//! Audits the checker on real proofs, by differential and mutation testing against another prover:
//!
//! ```text
//! cargo run --release -p experiments --bin audit -- DIRECTORY... --peer 'eprover --auto -s --cpu-limit=5'
//! ```
//!
//! The peer must confirm each `status(thm)` step from its parents alone. Each proof is then
//! mutated, and the checker must reject it unless the peer confirms the mutated step.

use anyhow::{Context, ensure};
use clap::Parser;
use fastrand::Rng;
use plica::{
    Engine, Problem, Prover, Reader, Source, StrategyConstraints, Workbench, check_proof,
    find_problems,
};
use regex::{Captures, Regex};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::LazyLock;

#[derive(Parser)]
struct Arguments {
    /// Problems, and directories of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A prover that reads a problem from standard input. Each further one gets the unconfirmed
    /// steps
    #[arg(long, required = true)]
    peer: Vec<String>,
    /// The number of proofs to audit
    #[arg(long, default_value_t = 200)]
    proofs: usize,
}

fn compile_pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are valid")
}

static LINE: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(r"^(\w+)\(([sh]\d+), \w+, (.*?), ((?:inference|file|introduced)\(.*)\)\.$")
});
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| compile_pattern(r"\bX\d+\b"));
static PROVED: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern("SZS status (Theorem|ContradictoryAxioms|Unsatisfiable)"));
static PARENT: LazyLock<Regex> = LazyLock::new(|| compile_pattern(r"[\[ ,]([sh]\d+)\b"));

/// A mutation operator: in lines that contain `line_marker`, it replaces a match of `target`.
struct Mutation {
    name: &'static str,
    line_marker: &'static str,
    target: &'static str,
    replace: fn(&Captures, &mut Rng) -> String,
}

const MUTATIONS: [Mutation; 9] = [
    Mutation {
        name: "lemma's sign changed",
        line_marker: "thf(h",
        target: r"~([(!])",
        replace: flip_polarity,
    },
    Mutation {
        name: "meaning changed",
        line_marker: "introduced(encoding",
        target: r"~([(!X])| \| ",
        replace: |captures, _| captures.get(1).map_or(" & ", |next| next.as_str()).to_owned(),
    },
    Mutation {
        name: "literal dropped",
        line_marker: "inference(",
        target: r" \| [^ ]+(, inference| \|)",
        replace: |captures, _| captures[1].to_owned(),
    },
    Mutation {
        name: "argument changed",
        line_marker: "inference(",
        target: r"([(,])X(\d+)(\)| =)",
        replace: |captures, _| format!("{}X1{}{}", &captures[1], &captures[2], &captures[3]),
    },
    Mutation {
        name: "sign changed",
        line_marker: "inference(",
        target: r"~([a-z])| != | = ",
        replace: flip_polarity,
    },
    Mutation {
        name: "parent changed",
        line_marker: "status(thm)",
        target: r"(\[|, )s(\d+)\b",
        replace: |captures, rng| {
            format!("{}s{}", &captures[1], rng.u32(1..=captures[2].parse().unwrap_or(1).max(1)))
        },
    },
    Mutation {
        name: "binding changed",
        line_marker: "bind(",
        target: r"\$fot\(\w+\)",
        replace: |_, _| "$fot(X99)".to_owned(),
    },
    Mutation {
        name: "leaf changed",
        line_marker: "file(",
        target: r"~([a-z])| != | = ",
        replace: flip_polarity,
    },
    Mutation {
        name: "leaf's connective changed",
        line_marker: "file(",
        target: r" & | => ",
        replace: |_, _| " <=> ".to_owned(),
    },
];

fn flip_polarity(captures: &Captures, _: &mut Rng) -> String {
    captures
        .get(1)
        .map_or(if &captures[0] == " = " { " != " } else { " = " }, |letter| letter.as_str())
        .to_owned()
}

/// Drops the first argument of one Skolem function throughout the proof, which keeps it well
/// formed.
fn drop_skolem_argument(proof: &str, rng: &mut Rng) -> Option<String> {
    let introductions: Vec<Captures> =
        compile_pattern(r"skolemize\(X\d+, (sK\d+)\(X\d+").captures_iter(proof).collect();
    let call = format!("{}(", &rng.choice(&introductions)?[1]);
    let mut text = proof.to_owned();
    let mut end = text.len();
    while let Some(start) = text[..end].rfind(&call).map(|index| index + call.len()) {
        let mut depth = 0;
        let length = text[start..].find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth < 0 || (depth == 0 && c == ',')
        })?;
        let is_only_argument = text[start + length..].starts_with(')');
        text.replace_range(start - usize::from(is_only_argument)..=start + length, "");
        end = start - call.len();
    }
    Some(text)
}

/// The 1-based number of the first peer that derives the formula of `line` from its parents.
fn find_confirming_peer(
    peers: &[Vec<String>],
    lines: &[&str],
    line: &str,
) -> anyhow::Result<Option<usize>> {
    let to_closed_formula = |line: &str, role: &str| {
        let parts = LINE.captures(line)?;
        let variables: BTreeSet<&str> = VARIABLE
            .find_iter(parts.get(3)?.as_str())
            .map(|captures| captures.as_str())
            .filter(|_| &parts[1] == "cnf")
            .collect();
        let prefix = if variables.is_empty() {
            String::new()
        } else {
            format!("! [{}] : ", Vec::from_iter(variables).join(","))
        };
        Some(format!(
            "{}({}, {role}, {prefix}({})).\n",
            parts[1].replace("cnf", "fof"),
            &parts[2],
            &parts[3]
        ))
    };
    let source_annotation = LINE
        .captures(line)
        .and_then(|parts| parts.get(4))
        .context("cannot parse a line of the proof")?;
    let parents: BTreeSet<&str> = PARENT
        .captures_iter(source_annotation.as_str())
        .filter_map(|captures| Some(captures.get(1)?.as_str()))
        .collect();
    let mut problem_text = String::new();
    for other in lines {
        match other.split(['(', ',']).nth(1) {
            // Declarations and abbreviations. The lemmas of a lowered proof have their own.
            Some(name)
                if name.starts_with(['t', 'd'])
                    && other.starts_with("thf") == line.starts_with("thf") =>
            {
                let unannotated = other.split_once(", introduced(").map(|(start, _)| start);
                let text = unannotated.map_or(other.to_string(), |start| format!("{start})."));
                problem_text += &text.replacen(", definition,", ", axiom,", 1)
            }
            Some(name) if parents.contains(name) => {
                problem_text.extend(to_closed_formula(other, "axiom"))
            }
            _ => {}
        }
    }
    problem_text.extend(to_closed_formula(line, "conjecture"));
    for (number, peer) in (1..).zip(peers) {
        let output = assert_cmd::Command::new(&peer[0])
            .args(&peer[1..])
            .write_stdin(&*problem_text)
            .output()?;
        if PROVED.is_match(&String::from_utf8_lossy(&output.stdout)) {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

#[derive(Default)]
struct AuditStatistics {
    counts: BTreeMap<String, usize>,
    failure_count: usize,
}

impl AuditStatistics {
    fn record_result(&mut self, category: String, is_failure: bool, line: &str) {
        if is_failure {
            self.failure_count += 1;
            eprintln!("{category}: {line}");
        }
        *self.counts.entry(category).or_default() += 1;
    }

    fn audit_proof(
        &mut self,
        peers: &[Vec<String>],
        problem: &Problem,
        proof: &str,
        rng: &mut Rng,
    ) -> anyhow::Result<()> {
        let lines: Vec<&str> = proof.lines().collect();
        // A `lower` step follows from its parent only under the meanings of its symbols.
        let is_inference =
            |line: &str| line.contains("status(thm)") && !line.contains("inference(lower,");
        for line in lines.iter().filter(|line| is_inference(line)) {
            let peer = find_confirming_peer(peers, &lines, line)?;
            self.record_result(
                peer.map_or("steps NOT confirmed".to_owned(), |peer| {
                    format!("steps confirmed by peer {peer}")
                }),
                peer.is_none(),
                line,
            );
        }
        let is_accepted =
            |text: &str| check_proof(problem, Source::from_text("proof", text)).is_ok();
        for Mutation { name, line_marker: marker, target, replace } in &MUTATIONS {
            let target = compile_pattern(target);
            let matches = lines
                .iter()
                .filter(|line| line.contains(marker))
                .flat_map(|line| target.captures_iter(line).map(move |captures| (*line, captures)));
            for (line, captures) in rng.choose_multiple(matches, 5) {
                let mut mutated = line.to_owned();
                mutated.replace_range(captures.get_match().range(), &replace(&captures, rng));
                match !is_accepted(&proof.replace(line, &mutated)) {
                    _ if mutated == line => {}
                    true => self.record_result(format!("{name}: refused"), false, line),
                    false
                        if is_inference(&mutated)
                            && find_confirming_peer(peers, &lines, &mutated)?.is_some() =>
                    {
                        self.record_result(format!("{name}: still follows"), false, line)
                    }
                    false => self.record_result(format!("{name}: ACCEPTED"), true, &mutated),
                }
            }
        }
        if let Some(mutated) = drop_skolem_argument(proof, rng) {
            let is_accepted = is_accepted(&mutated);
            self.record_result(
                format!(
                    "Skolem argument dropped: {}",
                    if is_accepted { "ACCEPTED" } else { "refused" }
                ),
                is_accepted,
                &mutated,
            );
        }
        Ok(())
    }
}

fn main() -> anyhow::Result<()> {
    let Arguments { paths, peer, proofs } = Arguments::parse();
    let peers: Vec<Vec<String>> =
        peer.iter().map(|line| shell_words::split(line)).collect::<Result<_, _>>()?;
    let (mut files, mut rng) = (find_problems(&paths)?, Rng::with_seed(1));
    ensure!(!peers.contains(&Vec::new()), "--peer is empty");
    rng.shuffle(&mut files);
    let (mut statistics, mut audited_count) = (AuditStatistics::default(), 0);
    while let Some(file) = files.pop().filter(|_| audited_count < proofs) {
        let reader = Reader::new(std::env::var_os("TPTP").map(PathBuf::from));
        let workbench = Workbench::new(reader.read(Source::open(&file)?)?.finish());
        let binding = StrategyConstraints { engine: Some(Engine::Saturation), equality: None };
        let prover = Prover { effort: Some(10_000_000), binding, ..Prover::default() };
        let outcome = prover.prove_on(&workbench, &|_| {});
        if let Some(proof) = outcome.proof().filter(|proof| proof.step_count() <= 300) {
            statistics.audit_proof(&peers, workbench.problem(), proof.text(), &mut rng)?;
            audited_count += 1;
        }
    }
    println!("{audited_count:>7} proofs");
    statistics.counts.iter().for_each(|(category, count)| println!("{count:>7} {category}"));
    ensure!(statistics.failure_count == 0, "{} failures", statistics.failure_count);
    Ok(())
}
