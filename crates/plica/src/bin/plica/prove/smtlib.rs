//! `plica prove` on an SMT-LIB script or session.

use super::limits::{MemoryBudget, start_watchdog};
use super::{
    Arguments, DEADLINE_MARGIN, create_prover, print_collect_error, print_internal_errors,
};
use crate::output::{escape_control_characters, print_diagnostic};
use crate::status_line::{self, StatusFormat};
use crate::{input, unix};
use anyhow::Context;
use plica::{
    CommandReader, CommandText, Outcome, OutcomeFormatter, ProofFormat, Prover, Response, Session,
    Source, is_check_sat, split_script,
};
use std::convert::Infallible;
use std::fmt::Write;
use std::io::{self, BufRead};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// With this, Why3's largest portable limit of 2^31 steps is about three hours.
const TICKS_PER_STEP: u64 = 1000;

struct Runner<'a> {
    arguments: &'a Arguments,
    problem_name: &'a str,
    model_id: String,
    session: Session,
    has_error: bool,
}

pub fn run(arguments: &Arguments, problem_name: &str, start: Instant) -> anyhow::Result<ExitCode> {
    let format = match arguments {
        Arguments { json: true, .. } => StatusFormat::Json,
        _ if arguments.annotate || arguments.why3 => StatusFormat::AnnotatedSmtLib,
        _ => StatusFormat::SmtLib,
    };
    status_line::register_problem(problem_name, format);
    let Err(error) = run_commands(arguments, problem_name, start);
    if arguments.json {
        status_line::print_status("InputError")?;
        return Err(error);
    }
    let message = escape_control_characters(format_args!("{error:#}"));
    let response = format!("(error {})\n", plica_smtlib::quote_string(&message));
    status_line::print_result(&response).map_err(|_| error)?;
    Ok(ExitCode::FAILURE)
}

/// Ends the process unless there is an error.
fn run_commands(
    arguments @ Arguments { file, search: flags, .. }: &Arguments,
    problem_name: &str,
    start: Instant,
) -> anyhow::Result<Infallible> {
    anyhow::ensure!(
        !(arguments.models.requests_models() || arguments.models.saturated_set),
        "--domain-size, --finite-models and --saturated-set need TPTP input"
    );
    // Why3 runs provers in the temporary directory, with the environment that it was started in.
    if let Some(directory) = std::env::var_os("PWD").filter(|_| arguments.why3) {
        std::env::set_current_dir(directory).context("cannot change to the directory in $PWD")?;
    }
    let budget = MemoryBudget::enforce(flags.memory, flags.cores.into());
    // The time limit of a session holds for each `check-sat`.
    let deadline = (file != "-").then(|| start + flags.time);
    status_line::set_pending_count(deadline.is_some().into());
    start_watchdog(deadline.map(|deadline| deadline + DEADLINE_MARGIN))?;
    // The built-in model was trained without theories, so it is not loaded.
    let (model, model_id) = flags.load_model(false)?;
    let step_effort = arguments.steps.map(|steps| steps.saturating_mul(TICKS_PER_STEP));
    let prover =
        Prover { effort: step_effort.or(flags.effort), ..create_prover(flags, &budget, model) };
    let file_name = if file == "-" { "stdin".into() } else { file.to_string_lossy() };
    let mut session = Session::new(&file_name, prover);
    session.deadline = deadline.map(|deadline| deadline - DEADLINE_MARGIN.min(flags.time / 10));
    if let Some(directory) = arguments.collect_directory() {
        session.collect_into(directory.to_owned());
    }
    let mut runner = Runner { arguments, problem_name, model_id, session, has_error: false };
    if file == "-" {
        runner.run_session()?;
    } else {
        runner.run_script(input::read_source(file)?)?;
    }
    unix::exit(runner.has_error.into())
}

impl Runner<'_> {
    fn run_script(&mut self, source: Source) -> anyhow::Result<()> {
        let commands = split_script(&source.text);
        drop(source);
        status_line::set_pending_count(commands.iter().filter(|c| is_check_sat(c)).count());
        commands.into_iter().try_for_each(|command| self.execute(&command).map(drop))
    }

    fn run_session(&mut self) -> anyhow::Result<()> {
        let mut stdin = io::stdin().lock();
        // A UTF-16 byte order mark indicates a redirected file, which is decoded as a whole.
        if let [0xFE | 0xFF, ..] = stdin.fill_buf()? {
            return self.run_script(Source::from_reader("stdin", stdin)?);
        }
        for command in CommandReader::new(stdin) {
            let command = command?;
            status_line::set_pending_count(is_check_sat(&command).into());
            if self.execute(&command)?.is_exit {
                break;
            }
        }
        Ok(())
    }

    /// Runs `command` and prints its response.
    fn execute(&mut self, command: &CommandText) -> anyhow::Result<Response> {
        let (start, response) = (Instant::now(), self.session.execute(command));
        self.has_error |= response.is_error;
        if let Some((directory, error)) =
            self.arguments.collect_directory().zip(response.collect_error.as_ref())
        {
            print_collect_error(directory, error);
        }
        let text = match &response.outcome {
            Some(outcome) => &self.format_answer(&response, outcome, start.elapsed())?,
            None if self.arguments.json => "",
            None => &response.text,
        };
        if self.arguments.json && response.is_error {
            print_diagnostic(response.text.trim_end());
        }
        if !response.text.is_empty() {
            let pending_count = status_line::get_pending_count();
            let pending_count = pending_count.saturating_sub(is_check_sat(command).into());
            status_line::print_response(text, pending_count)?;
        }
        Ok(response)
    }

    /// The answer to a `check-sat`, with what the flags add to it.
    fn format_answer(
        &mut self,
        response: &Response,
        outcome: &Outcome,
        elapsed: Duration,
    ) -> Result<String, std::fmt::Error> {
        let Arguments { proof, json, annotate, why3, search, .. } = self.arguments;
        print_internal_errors(&outcome.slices);
        let default_format = if *annotate { ProofFormat::Tstp } else { ProofFormat::None };
        let proof_format = proof.map_or(default_format, Into::into);
        if *json || search.stats {
            let problem = self.session.build_problem();
            let formatter = OutcomeFormatter {
                model_id: Some(&self.model_id),
                proof_format,
                elapsed: search.stats.then_some(elapsed),
                ..OutcomeFormatter::new(self.problem_name, &problem, outcome)
            };
            if *json {
                return Ok(formatter.to_json() + "\n");
            }
            let statistics = OutcomeFormatter { proof_format: ProofFormat::None, ..formatter };
            // The annotation has the effort, and `bench` must not count it twice.
            let is_repeated = |line: &&str| *annotate && line.starts_with("% Effort:");
            statistics
                .to_string()
                .lines()
                .filter(|line| !is_repeated(line))
                .for_each(print_diagnostic);
        }
        let mut text = response.text.clone();
        if *annotate || *why3 {
            writeln!(text, "; SZS status {} for {}", outcome.status, self.problem_name)?;
            if let Some(reason) = response.unknown_reason {
                writeln!(text, "; Reason: {reason}")?;
            }
            writeln!(text, "; Effort: {}", outcome.effort())?;
            if *why3 {
                writeln!(text, "; Steps: {}", outcome.effort().div_ceil(TICKS_PER_STEP))?;
            }
            writeln!(text, "; Model: {} (Plica {})", self.model_id, env!("CARGO_PKG_VERSION"))?;
        }
        text.extend(outcome.proof().and_then(|proof| proof_format.format_proof(proof)));
        Ok(text)
    }
}
