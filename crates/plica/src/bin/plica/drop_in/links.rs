//! `plica links`.

use super::flags::PROGRAMS;
use crate::output::{escape_control_characters, print_output};
use anyhow::{Context, ensure};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// The directory for the symbolic links
    directory: PathBuf,
    /// The links to create [default: all]
    #[arg(value_name = "NAME", value_parser = PROGRAMS.map(|program| program.name))]
    names: Vec<String>,
}

pub fn run(Arguments { directory, names }: &Arguments) -> anyhow::Result<ExitCode> {
    let target = std::env::current_exe()?.canonicalize()?;
    let paths = Vec::from_iter(
        (PROGRAMS.iter().map(|program| program.name))
            .filter(|name| names.is_empty() || names.iter().any(|selected| selected == name))
            .map(|name| directory.join(name)),
    );
    let is_missing = |path: &&PathBuf| !path.canonicalize().is_ok_and(|path| path == target);
    let missing_paths = Vec::from_iter(paths.iter().filter(is_missing));
    for path in &missing_paths {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists and is not a link to this program; remove it, or name only the other links",
            path.display()
        );
    }
    std::fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", directory.display()))?;
    for path in missing_paths {
        std::os::unix::fs::symlink(&target, path)
            .with_context(|| format!("cannot create {}", path.display()))?;
    }
    let format_line = |path: &PathBuf| escape_control_characters(path.display()) + "\n";
    print_output(&String::from_iter(paths.iter().map(format_line)))?;
    Ok(ExitCode::SUCCESS)
}
