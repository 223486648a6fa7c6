//! `plica why3`, and its files under an installed Why3.

use crate::{BUILT_IN_MODEL_PATH, build_search_path, create_command, run_command};
use std::fs;
use std::path::Path;

const GOALS: &str = "
theory Lists
  use list.List use list.Append use list.Mem use list.Reverse
  goal Valid1: forall a b: list 'a, x. mem x a -> mem x (b ++ a)
  goal Valid2: forall x: 'a. reverse (Cons x Nil) = Cons x Nil
  goal Invalid1: forall a b: list 'a. a ++ b = b ++ a
end
theory Theories
  use int.Int use int.EuclideanDivision use real.RealInfix use map.Map
  type one = One
  goal Valid3: forall x y: one. x = y
  goal Valid4: forall x. 0 <= mod x 3 < 3 /\\ div (2 * x) 2 = x
  goal Valid5: forall x y. x <. y -> x <. (x +. y) /. 2.0 <. y
  goal Valid6: forall m: map int int, i. m[i <- 1][i + 1] = m[i + 1]
  goal Invalid2: forall x y: bool. x = y
end";

fn write_files(directory: &Path, arguments: &[&str]) -> Result<(), String> {
    let result = run_command(create_command().current_dir(directory).arg("why3").args(arguments));
    if result.exit_code == Some(0) { Ok(()) } else { Err(result.stderr) }
}

/// Runs `why3 prove` in `directory`, and returns the verdicts and then any diagnostics.
fn run_why3(directory: &Path, config: &str, arguments: &[&str]) -> Vec<String> {
    let mut command = assert_cmd::Command::new("why3");
    command.current_dir(directory).env("PWD", directory).env("PATH", build_search_path());
    command.env("PLICA_COLLECT", "goals").env_remove("PLICA_MODEL");
    command.args(["prove", "--config", "/dev/null", "--extra-config", config, "-P", "Plica"]);
    let result = run_command(command.args(["-m", "1000"]).args(arguments));
    let verdicts = result.stdout.lines().filter_map(|line| line.strip_prefix("Prover result is: "));
    verdicts.chain(result.stderr.lines()).map(str::to_owned).collect()
}

#[test]
fn files_have_no_machine_paths_and_are_upgraded_unless_edited() {
    let project = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1/why3");
    let [driver, config] = ["plica.drv", "plica.conf"].map(|name| {
        fs::copy(fixtures.join(name), project.path().join(name)).unwrap();
        project.path().join(name)
    });
    fs::copy(BUILT_IN_MODEL_PATH, project.path().join("m.plica")).unwrap();
    write_files(project.path(), &[".", "--model", "m.plica"]).unwrap();
    let text = fs::read_to_string(&config).unwrap();
    assert!(
        text.contains("driver = \"./plica.drv\"") && text.contains("--model=m.plica"),
        "{text}"
    );
    assert!(fs::read_to_string(&driver).unwrap().contains("printer \"smtv2.6\""));

    fs::write(&config, text.replace('\n', "\r\n")).unwrap();
    write_files(project.path(), &["."]).unwrap();
    assert_eq!(fs::read_to_string(&config).unwrap(), text);

    let edited = text + "in_place = false\n";
    fs::write(&config, &edited).unwrap();
    assert!(write_files(project.path(), &["."]).unwrap_err().contains("was edited"));
    assert_eq!(fs::read_to_string(&config).unwrap(), edited);
}

#[test]
#[ignore = "needs Why3"]
fn why3_proves_valid_goals_replays_them_by_steps_and_collects() {
    let directory = tempfile::tempdir().unwrap();
    let (original, project) = (directory.path().join("original"), directory.path().join("moved"));
    let model = "a \"100%\" \\'model'.plica";
    fs::create_dir(&original).unwrap();
    fs::copy(BUILT_IN_MODEL_PATH, original.join(model)).unwrap();
    write_files(&original, &["a \"quoted\" name", "--model", model]).unwrap();
    fs::rename(original, &project).unwrap();
    fs::write(project.join("goals.mlw"), GOALS).unwrap();
    let prove_goals =
        |arguments: &[&str]| run_why3(&project, "a \"quoted\" name/plica.conf", arguments);

    let verdicts = prove_goals(&["-t", "0", "-s", "20000", "goals.mlw"]);
    let is_valid = Vec::from_iter(verdicts.iter().map(|verdict| verdict.starts_with("Valid")));
    assert_eq!(is_valid, [true, true, false, true, true, true, true, false], "{verdicts:#?}");
    let files = plica::find_problems(&[project.join("goals")]).unwrap();
    assert_eq!(files.len(), 8);
    for text in files.iter().map(|file| fs::read_to_string(file).unwrap()) {
        assert!(text.contains("\n;; File \"goals.mlw\", line "), "{text}");
    }

    let prove_goal = |goal, flags: &[&str]| {
        prove_goals(&[flags, &["goals.mlw", "-T", "Lists", "-G", goal]].concat()).remove(0)
    };
    let steps = verdicts[0].split(' ').rev().nth(1).unwrap();
    let replayed = prove_goal("Valid1", &["-t", "0", "-s", steps]);
    assert!(replayed.starts_with("Valid") && replayed.contains(&format!(" {steps} steps")));
    for (flags, expected) in
        [(&["-t", "0", "-s", "1"][..], "Step limit exceeded"), (&["-t", "1"], "Timeout")]
    {
        let verdict = prove_goal("Invalid1", flags);
        assert!(verdict.starts_with(expected), "{verdict}");
    }
}

#[test]
#[ignore = "needs Why3"]
fn why3_verifies_a_sorting_program() {
    let project = tempfile::tempdir().unwrap();
    write_files(project.path(), &["."]).unwrap();
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/sort.mlw");
    let arguments = ["-t", "0", "-s", "2000000", "-a", "split_vc", program];
    let verdicts = run_why3(project.path(), "plica.conf", &arguments);
    assert!(
        verdicts.len() > 10 && verdicts.iter().all(|verdict| verdict.starts_with("Valid")),
        "{verdicts:#?}"
    );
}
