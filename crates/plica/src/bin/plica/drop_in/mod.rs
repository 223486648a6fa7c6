//! The command lines of other provers, which apply when the binary is called through a link.

mod flags;
pub mod links;

use crate::output::{escape_control_characters, print_output};
use crate::prove;
use crate::status_line::{self, StatusFormat};
use anyhow::{Context, anyhow, ensure};
use clap::{Args, FromArgMatches};
use flags::{Effect, PROGRAMS, Program};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

/// Dafny and Why3 choose their encoding by a line of this form.
const Z3_VERSION_LINE: &str = "Z3 version 4.12.1 is emulated by";

/// A command line in terms of `plica prove`.
#[derive(Default)]
struct Translation {
    arguments: Vec<OsString>,
    file: Option<OsString>,
    asks_question: bool,
    asks_version: bool,
}

/// The program whose name the process was called by, if any.
pub fn find_called_program() -> Option<&'static Program> {
    let path = PathBuf::from(std::env::args_os().next()?);
    PROGRAMS.iter().find(|program| path.ends_with(program.name))
}

pub fn run(program: &Program, start: Instant) -> anyhow::Result<ExitCode> {
    match parse_arguments(program) {
        Ok(Some(arguments)) => prove::run(&arguments, start),
        Ok(None) => {
            let prefix = if program.dialect.is_none() { Z3_VERSION_LINE } else { "This is" };
            print_output(&format!("{prefix} Plica {}\n", env!("CARGO_PKG_VERSION")))?;
            Ok(ExitCode::SUCCESS)
        }
        Err(error) => {
            if let Some(dialect) = program.dialect {
                status_line::register_problem(program.name, StatusFormat::Dialect(dialect));
                status_line::print_status("InputError")?;
            }
            let message = escape_control_characters(format_args!("{error:#}"));
            Err(anyhow!("Plica, called as {}: {message}", program.name))
        }
    }
}

/// `None` if the command line asks for the version.
fn parse_arguments(program: &Program) -> anyhow::Result<Option<prove::Arguments>> {
    let Translation { arguments, file, asks_question, asks_version } =
        translate_arguments(program, std::env::args_os().skip(1))?;
    if asks_version {
        return Ok(None);
    }
    let command = clap::Command::new("prove").no_binary_name(true).args_override_self(true);
    let command_line = (program.defaults.iter().map(OsString::from))
        .chain(list_persistent_data_arguments())
        .chain(arguments)
        .chain(["--".into(), file.unwrap_or("-".into())]);
    let mut arguments = (prove::Arguments::augment_args(command)
        .try_get_matches_from(command_line))
    .and_then(|matches| prove::Arguments::from_arg_matches(&matches))
    .map_err(|error| {
        let message = error.to_string();
        anyhow!("{}", message.lines().next().unwrap_or_default().trim_start_matches("error: "))
    })?;
    if let Some(dialect) = program.dialect {
        arguments.set_dialect(dialect, asks_question);
    }
    Ok(Some(arguments))
}

fn translate_arguments(
    program: &Program,
    mut arguments: impl Iterator<Item = OsString>,
) -> anyhow::Result<Translation> {
    let mut translation = Translation::default();
    while let Some(argument) = arguments.next() {
        let text = argument.to_string_lossy();
        let is_flag = text.starts_with('-') && text != "-";
        // Z3 has `-flag:value` and `parameter=value`.
        let separator = if is_flag && program.dialect.is_none() { ':' } else { '=' };
        let (name, value) =
            text.split_once(separator).map_or((&*text, None), |(name, value)| (name, Some(value)));
        let is_parameter =
            program.dialect.is_none() && value.is_some() && !Path::new(&argument).exists();
        if !is_flag && !is_parameter {
            ensure!(translation.file.is_none(), "`{text}` is a second input file");
            translation.file = Some(argument);
            continue;
        }
        let effect =
            find_effect(program, name).with_context(|| format!("`{name}` is not supported"))?;
        let mut take_value = || {
            let next_argument = || Some(arguments.next()?.to_string_lossy().into_owned());
            value.map(str::to_owned).or_else(next_argument).context("a value is missing")
        };
        translation.apply_effect(effect, &mut take_value).with_context(|| format!("`{name}`"))?;
    }
    Ok(translation)
}

fn find_effect(program: &Program, name: &str) -> Option<Effect> {
    let matches_name = |pattern: &str| {
        pattern.strip_suffix('*').map_or(name == pattern, |prefix| name.starts_with(prefix))
    };
    let entry = program.flags.iter().find(|(patterns, _)| patterns.split(' ').any(matches_name));
    entry.map(|&(_, effect)| effect)
}

impl Translation {
    fn apply_effect(
        &mut self,
        effect: Effect,
        take_value: &mut impl FnMut() -> anyhow::Result<String>,
    ) -> anyhow::Result<()> {
        match effect {
            Effect::Ignore => {}
            Effect::IgnoreValue => drop(take_value()?),
            Effect::Choice(choices) => {
                let value = take_value()?;
                let choice = choices.iter().find(|(name, _)| *name == value);
                let &(_, effect) = choice.with_context(|| format!("`{value}` is not supported"))?;
                self.apply_effect(effect, take_value)?;
            }
            Effect::Alias(argument) => self.arguments.push(argument.into()),
            Effect::Forward(flag) => {
                self.arguments.push(format!("{flag}={}", take_value()?).into())
            }
            Effect::Time => {
                self.arguments.push(format!("--time={}", parse_seconds(&take_value()?)?).into())
            }
            Effect::Question => self.asks_question = true,
            Effect::Version => self.asks_version = true,
        }
        Ok(())
    }
}

fn parse_seconds(text: &str) -> anyhow::Result<f64> {
    let (number, unit_seconds) = [('d', 0.1), ('s', 1.0), ('m', 60.0), ('h', 3600.0)]
        .into_iter()
        .find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)))
        .unwrap_or((text, 1.0));
    let number: f64 = number.parse().ok().with_context(|| format!("`{text}` is not a duration"))?;
    Ok(number * unit_seconds)
}

/// Collects into, and takes the model from, the directory that Sledgehammer assigns to a prover
/// that learns. Plica's own variables take precedence.
fn list_persistent_data_arguments() -> Vec<OsString> {
    let get_variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let Some(directory) = get_variable("SLH_PERSISTENT_DATA_DIR").map(PathBuf::from) else {
        return Vec::new();
    };
    let (mut arguments, model_path) = (Vec::new(), directory.join("model.plica"));
    if get_variable("PLICA_COLLECT").is_none() {
        arguments.extend(["--collect".into(), directory.join("goals").into()]);
    }
    if get_variable("PLICA_MODEL").is_none() && model_path.exists() {
        arguments.extend(["--model".into(), model_path.into()]);
    }
    arguments
}
