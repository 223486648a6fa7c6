//! `plica prove`.

mod limits;
mod models;
mod smtlib;

use crate::arguments::SearchFlags;
use crate::input::LanguageFlag;
use crate::output::{escape_control_characters, print_diagnostic, print_error};
use crate::status_line::StatusFormat;
use crate::{allocator, input, status_line, unix};
use limits::{MemoryBudget, start_watchdog};
use models::ModelFlags;
use plica::{
    Answer, AnswerSearch, Dialect, Engine, Model, Outcome, OutcomeFormatter, Problem, ProofFormat,
    Prover, ReadError, ReadErrorKind, SliceReport, Source, Status, Workbench,
};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The search is cancelled this long before the time limit, and the process is ended this long after it.
const DEADLINE_MARGIN: Duration = Duration::from_millis(10);
/// The fraction of the remaining time that `--minimize` may take.
const MINIMIZATION_TIME_FRACTION: f32 = 0.5;
/// The fraction of the remaining time that the search for answers may take.
const ANSWER_TIME_FRACTION: f32 = 0.8;
/// The fraction of the remaining time that enumerating models may take. The rest is for printing.
const ENUMERATION_TIME_FRACTION: f32 = 0.9;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ProofFlag {
    /// The checked text, which `plica check` and other tools read
    #[value(name = "tstp")]
    Tstp,
    /// Numbered steps, without normal forms and bindings; a model as tables
    #[value(name = "readable")]
    Readable,
    /// Only the axioms used, or the domain sizes
    #[value(name = "none")]
    None,
}

impl From<ProofFlag> for ProofFormat {
    fn from(flag: ProofFlag) -> Self {
        match flag {
            ProofFlag::Tstp => Self::Tstp,
            ProofFlag::Readable => Self::Readable,
            ProofFlag::None => Self::None,
        }
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A TPTP problem or an SMT-LIB script, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    search: SearchFlags,
    /// How to print the proof or the finite model [default: tstp, and none for SMT-LIB]
    #[arg(long, value_name = "FORMAT")]
    proof: Option<ProofFlag>,
    /// Print one JSON object instead of SZS lines; for SMT-LIB, one for each check-sat
    #[arg(long)]
    json: bool,
    /// After a proof of a TPTP problem, search for one that cites fewer axioms
    #[arg(long)]
    minimize: bool,
    /// The maximum number of answers, if the conjecture is a question
    #[arg(long, value_name = "N", default_value_t = 1)]
    answers: usize,
    #[command(flatten)]
    models: ModelFlags,
    /// Also store the problem in this directory, for `plica learn`
    #[arg(long, value_name = "DIRECTORY", env = "PLICA_COLLECT")]
    collect: Option<OsString>,
    /// Follow each SMT-LIB answer with its status, effort and model as comments, and with its proof
    #[arg(long)]
    annotate: bool,
    /// Run as Why3's prover: read SMT-LIB, report steps, and resolve relative paths against $PWD
    #[arg(long, conflicts_with = "json")]
    why3: bool,
    /// With --why3: the effort limit, in steps of 1000 ticks
    #[arg(long, value_name = "N", requires = "why3", conflicts_with = "effort")]
    steps: Option<u64>,
    #[arg(skip)]
    dialect: Option<Dialect>,
    /// With `dialect`: whether the conjecture is read as a question.
    #[arg(skip)]
    asks_question: bool,
}

impl Arguments {
    /// Follows the conventions of another prover. Its clients replay the axioms that a proof cites.
    pub fn set_dialect(&mut self, dialect: Dialect, asks_question: bool) {
        (self.dialect, self.asks_question) = (Some(dialect), asks_question);
        self.minimize = !matches!(self.proof, Some(ProofFlag::None));
    }

    /// An empty `$PLICA_COLLECT` counts as unset.
    fn collect_directory(&self) -> Option<&Path> {
        self.collect.as_ref().filter(|directory| !directory.is_empty()).map(Path::new)
    }
}

pub fn run(
    arguments @ Arguments { file, json, .. }: &Arguments,
    start: Instant,
) -> anyhow::Result<ExitCode> {
    let stem =
        if file == "-" { "stdin".as_ref() } else { file.file_stem().unwrap_or(file.as_os_str()) };
    let problem_name = escape_control_characters(stem.display());
    if arguments.why3 || arguments.language.is_smtlib(file) {
        anyhow::ensure!(!arguments.minimize, "--minimize needs TPTP input");
        return smtlib::run(arguments, &problem_name, start);
    }
    let format = if *json { StatusFormat::Json } else { StatusFormat::Szs };
    let format = arguments.dialect.map_or(format, StatusFormat::Dialect);
    status_line::register_problem(&problem_name, format);
    let Err(error) = prove(arguments, &problem_name, start);
    let status = match error.downcast_ref::<ReadError>().map(ReadError::kind) {
        Some(ReadErrorKind::Syntax) => "SyntaxError",
        Some(ReadErrorKind::Type) => "TypeError",
        Some(ReadErrorKind::Inappropriate) => "Inappropriate",
        Some(ReadErrorKind::Input) | None => "InputError",
    };
    status_line::print_status(status)?;
    Err(error)
}

/// Ends the process unless there is an error.
fn prove(
    arguments @ Arguments { file, search: flags, .. }: &Arguments,
    problem_name: &str,
    start: Instant,
) -> anyhow::Result<std::convert::Infallible> {
    let budget = MemoryBudget::enforce(flags.memory, flags.cores.into());
    start_watchdog(Some(start + flags.time + DEADLINE_MARGIN))?;
    // Without a presolve slice the model is loaded now, so that the memory budget counts it.
    let defers_model_loading = flags.uses_built_in_model() && flags.strategy.is_none();
    let (model, model_id) = flags.load_model(!defers_model_loading)?;
    let mut source = input::read_source(file)?;
    if let Some(dialect) = arguments.dialect {
        source.text = dialect.rewrite_conjectures(source.text, arguments.asks_question);
    }
    let mut workbench = Workbench::new(parse_and_collect(source, arguments.collect_directory())?);
    workbench.records_saturated_set = arguments.models.saturated_set;
    let model_query = arguments.models.build_query(workbench.problem())?;
    let remaining_time =
        || flags.time.saturating_sub(start.elapsed() + DEADLINE_MARGIN.min(flags.time / 10));
    let mut prover = Prover { time: remaining_time(), ..create_prover(flags, &budget, model) };
    let mut outcome = if let Some(query) = model_query {
        anyhow::ensure!(
            prover.binding.engine.is_none_or(|engine| engine == Engine::Finite),
            "--domain-size and --finite-models need the engine `finite`"
        );
        if query.model_count > 1 {
            prover.time = prover.time.mul_f32(ENUMERATION_TIME_FRACTION);
        }
        prover.find_models(workbench.problem().clone(), query)
    } else if defers_model_loading {
        prover.prove_with_built_in_model(&workbench, &|_| {})
    } else {
        prover.prove_on(&workbench, &|_| {})
    };
    allocator::set_limit(usize::MAX);
    print_internal_errors(&outcome.slices);

    let format_output = |problem: &_, outcome: &Outcome, answers: &[Answer]| {
        let formatter = OutcomeFormatter {
            answers,
            model_id: Some(&model_id),
            proof_format: arguments.proof.map_or(ProofFormat::Tstp, Into::into),
            elapsed: flags.stats.then(|| start.elapsed()),
            ..OutcomeFormatter::new(problem_name, problem, outcome)
        };
        match arguments.dialect {
            Some(dialect) => dialect.format_outcome(&formatter),
            None if arguments.json => formatter.to_json() + "\n",
            None => formatter.to_string(),
        }
    };
    let mut output = format_output(workbench.problem(), &outcome, &[]);
    let is_question = workbench.problem().conjectures().any(|conjecture| conjecture.is_question);
    let needs_answers = is_question && outcome.status == Status::Theorem && arguments.answers > 0;
    let needs_minimization = arguments.minimize && outcome.proof().is_some();
    if needs_answers || needs_minimization {
        status_line::set_fallback_output(output);
        let problem = workbench.into_problem();
        allocator::set_limit(budget.heap_bytes);
        prover.model = prover.model.or(defers_model_loading.then(Model::built_in));
        let mut search = AnswerSearch::default();
        if needs_answers {
            prover.time = remaining_time().mul_f32(ANSWER_TIME_FRACTION);
            search = prover.search_answers(&problem, arguments.answers);
        }
        if needs_minimization {
            prover.time = remaining_time().mul_f32(MINIMIZATION_TIME_FRACTION);
            let original_count = outcome.axioms(&problem).count();
            let effort = prover.minimize_proof(&problem, &mut outcome);
            if flags.stats {
                let count = outcome.axioms(&problem).count();
                print_diagnostic(format_args!(
                    "% Minimized from {original_count} to {count} axioms in {effort} ticks"
                ));
            }
        }
        allocator::set_limit(usize::MAX);
        print_internal_errors(&search.slices);
        output = format_output(&problem, &outcome, &search.answers);
    }
    let result = status_line::print_result(&output)
        .inspect_err(|error| print_error(&anyhow::anyhow!("cannot write the result: {error}")));
    unix::exit(result.map_or(1, |()| 0))
}

fn parse_and_collect(
    source: Source,
    collect_directory: Option<&Path>,
) -> Result<Problem, ReadError> {
    let Some(directory) = collect_directory else { return input::parse_tptp_problem(source) };
    let Source { name, directory: source_directory, text } = &source;
    let copy =
        Source { name: name.clone(), directory: source_directory.clone(), text: text.clone() };
    let problem = input::parse_tptp_problem(copy)?;
    let result = match problem.typed {
        Some(_) => {
            plica::collect_source(&source, input::get_include_directory().as_deref(), directory)
        }
        None => plica::collect_problem(&problem, directory),
    };
    if let Err(error) = result {
        print_collect_error(directory, error);
    }
    Ok(problem)
}

fn print_collect_error(directory: &Path, error: impl std::fmt::Display) {
    let directory = escape_control_characters(directory.display());
    print_diagnostic(format_args!("% Cannot collect into {directory}: {error}"));
}

fn create_prover(flags: &SearchFlags, budget: &MemoryBudget, model: Option<Arc<Model>>) -> Prover {
    Prover {
        time: flags.time,
        effort: flags.effort,
        memory: budget.compute_search_bytes(),
        cores: budget.thread_count,
        seed: flags.seed,
        unguided: flags.unguided,
        binding: flags.constraints.into(),
        strategy: flags.strategy,
        ..Prover::new(model)
    }
}

fn print_internal_errors(slices: &[SliceReport]) {
    for message in
        slices.iter().filter_map(SliceReport::internal_error).map(escape_control_characters)
    {
        print_diagnostic(format_args!("% Internal fault, please report it: {message}"));
    }
}
