//! Exactly one status for each problem or query. The search, the deadline, a signal and the
//! allocator race to print it.

use crate::output::print_output;
use crate::unix::{exit, write_unbuffered};
use plica::{Dialect, Status};
use rustix::stdio::{stderr, stdout};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

/// Set by the thread that is printing. After the final status it stays set.
static IS_OUTPUT_LOCKED: AtomicBool = AtomicBool::new(false);
/// The number of statuses that [`interrupt`] prints: one, or the unanswered queries of a script.
static PENDING_COUNT: AtomicUsize = AtomicUsize::new(1);
/// The text before and after a status that has no further output.
static STATUS_AFFIXES: OnceLock<(&str, String)> = OnceLock::new();
static DIALECT: OnceLock<Dialect> = OnceLock::new();
static FALLBACK_OUTPUT: OnceLock<String> = OnceLock::new();

#[derive(Clone, Copy)]
pub enum StatusFormat {
    Szs,
    /// An SZS line as another prover prints it.
    Dialect(Dialect),
    Json,
    /// `unknown`.
    SmtLib,
    /// `unknown`, and the SZS status as a comment.
    AnnotatedSmtLib,
}

/// Sets the problem's name and the output format. No status is printed before this call.
pub fn register_problem(name: &str, format: StatusFormat) {
    let affixes = match format {
        StatusFormat::Szs => ("% SZS status ", format!(" for {name}\n")),
        StatusFormat::Dialect(dialect) => {
            DIALECT.set(dialect).ok();
            (dialect.status_prefix(), format!(" for {name}\n"))
        }
        StatusFormat::Json => {
            ("{\"status\":\"", format!("\",\"problem\":{}}}\n", serde_json::Value::from(name)))
        }
        StatusFormat::AnnotatedSmtLib => ("unknown\n; SZS status ", format!(" for {name}\n")),
        StatusFormat::SmtLib => {
            set_fallback_output("unknown\n".to_owned());
            Default::default()
        }
    };
    STATUS_AFFIXES.set(affixes).ok();
}

/// Makes [`interrupt`] print `output` instead of its status, so that a verdict is never lost.
pub fn set_fallback_output(output: String) {
    FALLBACK_OUTPUT.set(output).ok();
}

pub fn get_pending_count() -> usize {
    PENDING_COUNT.load(SeqCst)
}

pub fn set_pending_count(count: usize) {
    PENDING_COUNT.store(count, SeqCst);
}

/// Prints `status` alone. Never returns if a status was printed already.
pub fn print_status(status: &str) -> std::io::Result<()> {
    let Some((prefix, suffix)) = STATUS_AFFIXES.get() else { return Ok(()) };
    print_result(&[prefix, status, suffix].concat())
}

/// Prints `output`, which contains the status. Never returns if a status was printed already.
pub fn print_result(output: &str) -> std::io::Result<()> {
    if IS_OUTPUT_LOCKED.swap(true, SeqCst) {
        // The thread that printed it is ending the process.
        loop {
            std::thread::park();
        }
    }
    print_output(output)
}

/// Prints one SMT-LIB response, after which `pending_count` queries are unanswered.
pub fn print_response(response: &str, pending_count: usize) -> std::io::Result<()> {
    let result = print_result(response);
    set_pending_count(pending_count);
    IS_OUTPUT_LOCKED.store(false, SeqCst);
    result
}

/// Prints `status` for each pending query and ends the process, without allocating. Returns if a
/// result is being printed.
pub fn interrupt(status: Status) {
    let Some((prefix, suffix)) = STATUS_AFFIXES.get() else { return };
    if IS_OUTPUT_LOCKED.swap(true, SeqCst) {
        return;
    }
    if status == Status::MemoryOut && get_pending_count() == 0 {
        write_unbuffered(stderr(), ["error: out of memory\n", "", ""]);
        exit(1);
    }
    let name = DIALECT.get().map_or(status.as_str(), |dialect| dialect.get_status_name(status));
    let fallback = FALLBACK_OUTPUT.get().map(|output| [output, "", ""]);
    for _ in 0..get_pending_count() {
        write_unbuffered(stdout(), fallback.unwrap_or([prefix, name, suffix]));
    }
    exit(0)
}
