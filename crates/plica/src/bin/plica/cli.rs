//! The subcommands, and parsing of the command line.

use crate::{
    bench, check, clausify, drop_in, generate, inspect, learn, prove, report, shard, status_line,
    why3,
};
use clap::{CommandFactory, Parser, Subcommand};
use plica::InputLanguage;
use status_line::StatusFormat;
use std::ffi::OsString;

const EXAMPLES: &str = "\
Examples:
  plica problem.p                                   Prove one problem
  plica learn problems/ --out my.plica --budget 10m Learn from a directory
  plica prove new.p --model my.plica --time 5       Prove with what was learned
  plica bench problems/ --time 5                    Count what is solved

Includes are looked for beside the including file, then under $TPTP.";

const PROVE_EXAMPLES: &str = "\
Examples:
  plica prove problem.p --time 5 --proof readable
  plica prove problem.p --model my.plica --json
  plica prove goal.p --collect goals/       Store the problem as training data
  plica prove question.p --answers 10
  plica prove axioms.p --domain-size 4 --finite-models all --proof readable
  plica prove script.smt2 --proof tstp
  plica prove - --input smtlib              An interactive SMT-LIB session";

const LEARN_EXAMPLES: &str = "\
Examples:
  plica learn problems/ --out my.plica --budget 10m
  plica learn more/ --from my.plica --out next.plica
  plica learn problems/ --out my.plica --cluster slurm --jobs 100";

const BENCH_EXAMPLES: &str = "\
Examples:
  plica bench problems/ --time 5 --model my.plica --out with-model/
  plica bench problems/ --time 5 --prover 'eprover --auto -s -p {}' --out e/";

/// A theorem prover for TPTP and SMT-LIB that learns its search from your own problems.
#[derive(Parser)]
#[command(name = "plica", version, after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Prove a TPTP problem, or run an SMT-LIB script or session
    #[command(after_help = PROVE_EXAMPLES)]
    Prove(prove::Arguments),
    /// Learn a model from a directory of problems of one family
    #[command(after_help = LEARN_EXAMPLES)]
    Learn(learn::Arguments),
    /// Run Plica or another prover on directories of problems, and summarize the results
    #[command(after_help = BENCH_EXAMPLES)]
    Bench(bench::Arguments),
    /// Check a proof or the finite models of a TPTP problem, or the proofs of an SMT-LIB script
    #[command(
        after_help = "Examples:\n  plica prove problem.p | plica check problem.p -\n  plica prove script.smt2 --proof tstp | plica check script.smt2 -"
    )]
    Check(check::Arguments),
    /// Print a problem in clause form
    Clausify(clausify::Arguments),
    /// Print a model's training set, validation results and feature attributions
    #[command(
        after_help = "Examples:\n  plica inspect my.plica\n  plica inspect            The built-in model"
    )]
    Inspect(inspect::Arguments),
    /// Write one HTML page about runs of bench and learn
    #[command(
        after_help = "Example:\n  plica report with-model/ vampire/ my.plica --out report.html"
    )]
    Report(report::Arguments),
    /// Print shell completions or the manual page
    #[command(
        after_help = "Examples:\n  source <(plica generate bash)\n  plica generate man | man -l -"
    )]
    Generate(generate::Arguments),
    /// Write or upgrade the driver and prover entry for Why3
    #[command(
        after_help = "Examples:\n  plica why3 ~/.config/plica\n  plica why3 provers --model project.plica   Files to commit to a project"
    )]
    Why3(why3::Arguments),
    /// Create links through which Plica stands in for vampire, eprover, zipperposition or z3
    #[command(
        after_help = "Examples:\n  plica links ~/provers\n  plica links ~/.local/bin vampire eprover"
    )]
    Links(drop_in::links::Arguments),
    #[command(hide = true)]
    Shard(shard::Arguments),
}

/// Parses the process arguments. The default subcommand is `prove`.
pub fn parse_command_line() -> Command {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_command = |argument: &OsString| {
        ["help", "--help", "-h", "--version", "-V"].iter().any(|flag| argument == flag)
            || Cli::command().find_subcommand(argument).is_some()
    };
    if arguments.get(1).is_some_and(|first| first != "prove" && !is_command(first)) {
        arguments.insert(1, "prove".into());
    }
    let parsed = Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let is_json = arguments.iter().any(|argument| argument == "--json");
        let selects_smtlib = |argument: &OsString| {
            ["smtlib", "--input=smtlib", "--why3"].iter().any(|text| argument == text)
                || InputLanguage::from_path(argument.as_ref()) == InputLanguage::SmtLib
        };
        if error.use_stderr()
            && arguments.get(1).is_some_and(|command| command == "prove")
            && (is_json || !arguments.iter().any(selects_smtlib))
        {
            let format = if is_json { StatusFormat::Json } else { StatusFormat::Szs };
            status_line::register_problem("plica", format);
            status_line::print_status("InputError").ok();
        }
        error.exit()
    });
    parsed.command
}
