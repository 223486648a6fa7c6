//! `plica links`, and what all links have in common.

use crate::bench::create_directory;
use crate::{CommandOutput, create_command, run_command};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// A directory with `files` and every link.
pub fn create_link_directory(files: &[(&str, &str)]) -> TempDir {
    let directory = create_directory(files);
    create_command().arg("links").arg(directory.path()).assert().success();
    directory
}

/// `command_line` starts with the name of a link in `directory`, and is split as a shell would.
pub fn create_link_command(directory: impl AsRef<Path>, command_line: &str) -> Command {
    let words = shell_words::split(command_line).unwrap();
    let mut command = Command::new(directory.as_ref().join(&words[0]));
    for name in ["TPTP", "PLICA_MODEL", "PLICA_COLLECT", "SLH_PERSISTENT_DATA_DIR"] {
        command.env_remove(name);
    }
    command.args(&words[1..]).current_dir(directory);
    command
}

/// Runs `command_line` with `problem` both in `goal.p` and on standard input.
pub fn run_link(command_line: &str, problem: &str) -> CommandOutput {
    let directory = create_link_directory(&[("goal.p", problem)]);
    let mut command = assert_cmd::Command::from(create_link_command(&directory, command_line));
    run_command(command.write_stdin(problem))
}

#[test]
fn links_never_replace_another_file() {
    let directory = create_directory(&[("z3", "the real one")]);
    let run_links = |names: &[&str]| {
        run_command(create_command().arg("links").arg(directory.path()).args(names))
    };
    let result = run_links(&[]);
    assert!(result.exit_code == Some(1) && result.stderr.contains("z3 exists"));
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);

    std::os::unix::fs::symlink("missing", directory.path().join("eprover")).unwrap();
    assert_eq!(run_links(&["eprover"]).exit_code, Some(1));
    for _ in 0..2 {
        assert_eq!(run_links(&["vampire"]).exit_code, Some(0));
    }
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 3);
    assert_eq!(fs::read_to_string(directory.path().join("z3")).unwrap(), "the real one");
}

#[test]
fn version_probes_succeed_and_name_plica() {
    for (command_line, prefix) in [
        ("vampire --version", "This is Plica "),
        ("eprover --version", "This is Plica "),
        ("z3 -version", "Z3 version 4.12.1 is emulated by Plica "),
        ("z3 --version", "Z3 version 4.12.1 is emulated by Plica "),
    ] {
        let result = run_link(command_line, "");
        assert!(result.exit_code == Some(0) && result.stdout.starts_with(prefix), "{command_line}");
    }
}

#[test]
fn an_unknown_flag_or_value_is_an_error_that_names_it() {
    for (command_line, message) in [
        ("vampire --mode clausify goal.p", "`--mode`: `clausify` is not supported"),
        ("vampire --input_syntax smtlib2", "`smtlib2` is not supported"),
        ("vampire --forced_options qa=plain", "`qa=plain` is not supported"),
        ("vampire goal.p -t", "`-t`: a value is missing"),
        ("vampire -t soon", "`soon` is not a duration"),
        ("vampire -m none", "invalid value 'none'"),
        ("vampire goal.p other.p", "`other.p` is a second input file"),
        ("eprover --auto --print-saturated=ieIE", "`--print-saturated` is not supported"),
        ("zipperposition -i=zf", "`zf` is not supported"),
        ("z3 -tptp -t:5000 goal.p", "`-tptp` is not supported"),
        ("z3 -in dump_models=true", "`dump_models` is not supported"),
    ] {
        let result = run_link(command_line, "fof(goal, conjecture, $true).");
        assert_eq!(result.exit_code, Some(1), "{command_line}");
        assert!(result.stderr.contains(message), "{command_line}: {}", result.stderr);
        assert_eq!(
            result.stdout.contains("SZS status InputError"),
            !command_line.starts_with("z3")
        );
    }
}
