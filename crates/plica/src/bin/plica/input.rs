//! Reading of input files.

use anyhow::Context;
use plica::{InputLanguage, Model, Problem, ReadError, Reader, Source};
use std::path::{Path, PathBuf};

/// The `--input` flag.
#[derive(clap::Args)]
pub struct LanguageFlag {
    /// The input language [default: smtlib for a file that ends in .smt2 or .smt, and otherwise tptp]
    #[arg(long, value_name = "LANGUAGE", value_parser = ["tptp", "smtlib"])]
    input: Option<String>,
}

impl LanguageFlag {
    pub fn is_smtlib(&self, path: &Path) -> bool {
        let has_extension = InputLanguage::from_path(path) == InputLanguage::SmtLib;
        self.input.as_ref().map_or(has_extension, |language| language == "smtlib")
    }
}

/// The directory that is searched for includes after the including file's: `$TPTP`.
pub fn get_include_directory() -> Option<PathBuf> {
    std::env::var_os("TPTP").filter(|directory| !directory.is_empty()).map(PathBuf::from)
}

/// Reads the file at `path`, or standard input if `path` is `-`.
pub fn read_source(path: &Path) -> Result<Source, ReadError> {
    if path == "-" {
        Source::from_reader("stdin", std::io::stdin().lock())
    } else {
        Source::open(path)
    }
}

pub fn parse_tptp_problem(source: Source) -> Result<Problem, ReadError> {
    Ok(Reader::new(get_include_directory()).read(source)?.finish())
}

/// The model at `path`, with its fingerprint.
pub fn load_identified_model(path: &Path) -> anyhow::Result<(Model, String)> {
    Model::open_with_fingerprint(path)
        .with_context(|| format!("cannot use the model {}", path.display()))
}

pub fn load_model(path: &Path) -> anyhow::Result<Model> {
    load_identified_model(path).map(|(model, _)| model)
}
