//! SMT-LIB scripts and interactive sessions.

mod check_sat;
mod queries;
mod settings;

use crate::collect::QueryLog;
use crate::{Outcome, Problem, Prover};
use check_sat::LastCheck;
use plica_portfolio::{IncrementalSolver, copy_script_problem};
use plica_smtlib::{Command, CommandReader, CommandText, Script, quote_string};
use settings::Settings;
use std::path::PathBuf;
use std::time::Instant;

/// The state of an SMT-LIB solver.
///
/// ```
/// use plica::{Prover, Session};
///
/// let mut session = Session::new("example", Prover::new(None));
/// assert_eq!(session.execute_text("(declare-const x Int) (assert (> (* 2 x) 7))"), "");
/// assert_eq!(session.execute_text("(check-sat-assuming ((< x 4)))"), "unsat\n");
/// assert_eq!(session.execute_text("(assert (< x 5)) (check-sat) (get-value (x))"), "sat\n((x 4))\n");
/// ```
pub struct Session {
    /// The limits of each `check-sat`, which a script's options can only lower, and the model.
    pub prover: Prover,
    /// After this, each `check-sat` answers `unknown`.
    pub deadline: Option<Instant>,
    script: Script,
    solver: IncrementalSolver,
    settings: Settings,
    /// Present until the assertions change.
    last_check: Option<LastCheck>,
    total_effort: u64,
    query_log: Option<QueryLog>,
}

/// The result of one command.
#[derive(Clone, Debug, Default)]
pub struct Response {
    /// The text to print, which is empty or ends in a line feed.
    pub text: String,
    /// For a `check-sat`, the run behind the answer.
    pub outcome: Option<Outcome>,
    /// For a `check-sat` that answers `unknown`: `timeout`, `resourceout`, `memout` or `incomplete`.
    pub unknown_reason: Option<&'static str>,
    /// For a `check-sat`, why the query could not be collected.
    pub collect_error: Option<String>,
    /// Whether `text` is an error.
    pub is_error: bool,
    /// Whether the command was `exit`.
    pub is_exit: bool,
}

impl Session {
    /// A session without declarations. Proofs cite `file_name` as the source of its assertions.
    pub fn new(file_name: &str, prover: Prover) -> Self {
        let (script, solver) =
            (Script::new(file_name), IncrementalSolver::new(prover.strategy, prover.seed));
        Self {
            prover,
            deadline: None,
            script,
            solver,
            settings: Settings::default(),
            last_check: None,
            total_effort: 0,
            query_log: None,
        }
    }

    /// Makes each `check-sat` write its query into `directory` as a self-contained script, named by
    /// a hash of its commands. Call this before the first command.
    pub fn collect_into(&mut self, directory: PathBuf) {
        self.query_log = Some(QueryLog::new(directory));
    }

    /// Runs whole commands up to any `exit`, and returns their responses.
    pub fn execute_text(&mut self, commands: &str) -> String {
        let responses = CommandReader::new(commands.as_bytes())
            .map_while(Result::ok)
            .map(|command| self.execute(&command));
        responses.take_while(|response| !response.is_exit).map(|response| response.text).collect()
    }

    /// Runs one command of a [`CommandReader`].
    pub fn execute(&mut self, command: &CommandText) -> Response {
        let mut response = Response::default();
        let parsed = self.script.read_command(command);
        if let Some(log) = &mut self.query_log {
            let result = log.record(command, parsed.as_ref().ok(), self.script.level_count());
            response.collect_error = result.err().map(|error| error.to_string());
        }
        let result = match parsed {
            Ok(Command::Empty) => return response,
            Ok(parsed) => {
                response.is_exit = parsed == Command::Exit;
                self.dispatch(parsed, &mut response)
                    .map_err(|message| format!("{}: {message}", command.find_position()))
            }
            Err(error) => Err(error.to_string()),
        };
        response.is_error = result.is_err();
        response.text = match result {
            Ok(Some(text)) => text + "\n",
            Ok(None) if self.settings.prints_success => "success\n".to_owned(),
            Ok(None) => String::new(),
            Err(message) => {
                format!("(error {})\n", quote_string(&crate::escape_control_characters(message)))
            }
        };
        response
    }

    /// `None` stands for `success`.
    fn dispatch(
        &mut self,
        command: Command,
        response: &mut Response,
    ) -> Result<Option<String>, String> {
        if matches!(command, Command::Assertion | Command::Pop | Command::Reset) {
            self.last_check = None;
            self.retract_closed_scopes();
        }
        Ok(Some(match command {
            Command::Empty
            | Command::Declaration
            | Command::Assertion
            | Command::Pop
            | Command::Exit => return Ok(None),
            Command::Reset => {
                // The solver may know sorts that are gone, even if it had no assertions.
                self.solver = IncrementalSolver::new(self.prover.strategy, self.prover.seed);
                let printed_success = self.settings.prints_success;
                self.settings.reset();
                return Ok(printed_success.then(|| "success".to_owned()));
            }
            Command::SetOption(keyword, value) => {
                return self.settings.set_option(&keyword, &value);
            }
            Command::CheckSat(assumptions) => {
                let check = self.check_sat(assumptions);
                response.outcome = Some(check.outcome.clone());
                response.unknown_reason = check.unknown_reason;
                self.last_check.insert(check).format_answer().to_owned()
            }
            Command::GetOption(keyword) => self.settings.get_option(&keyword),
            Command::GetInfo(keyword) => self.get_info(&keyword)?,
            Command::GetModel => self.script.format_model(self.find_model()?),
            Command::GetValue(terms) => self.get_values(&terms)?,
            Command::GetProof => quote_string(self.find_proof()?.text()),
            Command::GetUnsatCore => self.get_unsat_core()?,
            Command::GetUnsatAssumptions => self.get_unsat_assumptions()?,
            Command::Echo(literal) if self.settings.uses_z3_dialect => {
                literal[1..literal.len() - 1].replace("\"\"", "\"")
            }
            Command::Echo(literal) => literal,
            Command::Unsupported => "unsupported".to_owned(),
        }))
    }

    fn retract_closed_scopes(&mut self) {
        self.solver
            .retract(self.script.scope_starts().len(), self.script.problem().assertions.len());
    }

    /// A copy of the assertions of the open scopes, with any assumptions of the last `check-sat` after them.
    pub fn build_problem(&mut self) -> Problem {
        let assumptions = self.last_check.as_ref().map_or(&[][..], |check| &check.assumptions);
        self.script.with_assumptions(assumptions, copy_script_problem)
    }
}
