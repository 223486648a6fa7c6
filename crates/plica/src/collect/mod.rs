//! Storing the problems that a client submits, as training data.

mod includes;
mod query_log;

use crate::Source;
use includes::IncludeExpander;
use plica_logic::{Problem, with_stack_for};
pub(crate) use query_log::QueryLog;
use sha2::{Digest, Sha256};
use std::io;
use std::path::{Path, PathBuf};

/// Writes the first-order `problem` into `directory` as one file with its includes resolved, and
/// returns the path. A problem with theories needs [`collect_source`].
///
/// The file name is a hash of the text, so duplicates are stored once, and concurrent processes may
/// collect into the same directory.
pub fn collect_problem(problem: &Problem, directory: &Path) -> io::Result<PathBuf> {
    if problem.typed.is_some() {
        let message = "a problem with theories is collected from its text, by `collect_source`";
        return Err(io::Error::new(io::ErrorKind::Unsupported, message));
    }
    let text = with_stack_for(problem.nesting_depth, || plica_tptp::write_problem(problem));
    store_text(&text, &text, "p", directory)
}

/// Like [`collect_problem`] for a TPTP `source` that a [`Reader`](crate::Reader) accepts. It copies
/// the text of each declaration and formula, so it supports arithmetic and datatypes.
pub fn collect_source(
    source: &Source,
    include_directory: Option<&Path>,
    directory: &Path,
) -> io::Result<PathBuf> {
    let text = IncludeExpander::expand(source, include_directory)?;
    store_text(&text, &text, "p", directory)
}

/// Writes `text` into a file that is named by a hash of `key`, unless that file exists.
fn store_text(key: &str, text: &str, extension: &str, directory: &Path) -> io::Result<PathBuf> {
    let name: String = Sha256::digest(key)[..16].iter().map(|byte| format!("{byte:02x}")).collect();
    let path = directory.join(name).with_extension(extension);
    if !path.exists() {
        std::fs::create_dir_all(directory)?;
        plica_portfolio::write_atomically(&path, text.as_bytes())?;
    }
    Ok(path)
}
