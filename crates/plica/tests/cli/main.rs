//! The `plica` command, as users run it.

mod answers;
mod bench;
mod cluster;
mod collect;
mod compatibility;
mod hammers;
mod input;
mod learn;
mod limits;
mod links;
mod memory;
mod minimize;
mod models;
mod report;
mod scripts;
mod sessions;
mod signals;
mod slurm;
mod smtlib_clients;
mod why3;

use std::path::{Path, PathBuf};

fn create_command() -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_plica"));
    command.env_remove("TPTP").env_remove("PLICA_MODEL").env_remove("PLICA_COLLECT");
    command
}

/// With this as `--model`, the built-in model runs without the presolve slice.
const BUILT_IN_MODEL_PATH: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../portfolio/built-in.plica");

fn get_case_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

fn get_example_directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/inequalities")
}

struct CommandOutput {
    exit_code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<std::process::Output> for CommandOutput {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { exit_code: output.status.code(), stdout, stderr }
    }
}

fn run_command(command: &mut assert_cmd::Command) -> CommandOutput {
    command.output().unwrap().into()
}

impl CommandOutput {
    /// The SZS status. Panics unless there is exactly one, and no internal error.
    fn parse_status(&self) -> &str {
        let lines: Vec<&str> =
            self.stdout.lines().filter_map(|line| line.strip_prefix("% SZS status ")).collect();
        assert!(
            lines.len() == 1 && !self.stderr.contains("fault") && !self.stderr.contains("panic"),
            "{}{}",
            self.stdout,
            self.stderr
        );
        lines[0].split(' ').next().unwrap()
    }
}

fn prove_text(text: impl Into<Vec<u8>>) -> CommandOutput {
    run_command(create_command().args(["prove", "-"]).write_stdin(text))
}

/// No search finds a proof or a model of this: its models are infinite, and saturation diverges quickly.
const DIVERGENT_PROBLEM: &str = "
    cnf(detach, axiom, ~t(i(X,Y)) | ~t(X) | t(Y)).
    cnf(k, axiom, t(i(X,i(Y,X)))).
    cnf(s, axiom, t(i(i(X,i(Y,Z)),i(i(X,Y),i(X,Z))))).
    cnf(serial, axiom, l(X,i(X,X))). cnf(irreflexive, axiom, ~l(X,X)).
    cnf(transitive, axiom, ~l(X,Y) | ~l(Y,Z) | l(X,Z)).
    cnf(peirce, negated_conjecture, ~t(i(i(i(a,b),a),a))).";

/// `$PATH` with the directory of the `plica` binary first.
fn build_search_path() -> std::ffi::OsString {
    let binary_directory = Path::new(env!("CARGO_BIN_EXE_plica")).parent().unwrap().to_owned();
    let inherited = std::env::var_os("PATH").unwrap();
    std::env::join_paths([binary_directory].into_iter().chain(std::env::split_paths(&inherited)))
        .unwrap()
}

/// The pigeonhole principle for 14 integers as SMT-LIB commands. It is unsatisfiable, and has no short proof.
fn format_hard_assertions() -> String {
    let names = Vec::from_iter((0..14).map(|index| format!("h{index}")));
    let declare = |name| format!("(declare-const {name} Int) (assert (<= 1 {name} 13))\n");
    names.iter().map(declare).collect::<String>()
        + &format!("(assert (distinct {}))\n", names.join(" "))
}
