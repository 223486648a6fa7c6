//! `--collect`, and `learn`, `bench` and `report` on files with theories.

use crate::bench::{create_directory, parse_counts};
use crate::sessions::run_session;
use crate::{create_command, run_command};
use plica::bench::{StoredRun, Verdict};
use std::fs;
use std::path::Path;

/// The output of `plica FILE --proof none` for each file in `directory`, sorted.
fn prove_collected(directory: &Path) -> Vec<String> {
    let files = plica::find_problems(&[directory.to_owned()]).unwrap();
    let prove_file = |file| run_command(create_command().arg(file).arg("--proof=none")).stdout;
    let mut outputs = Vec::from_iter(files.iter().map(prove_file));
    outputs.sort();
    outputs
}

#[test]
fn parallel_calls_collect_each_problem_once_with_its_includes() {
    let (client, output_directory) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let directory = output_directory.path().join("new/goals");
    fs::write(
        client.path().join("theory.ax"),
        "tff(s,type,s:$tType). tff(p,type,p:s>$o). tff(a,axiom,![X:s]:p(X)).",
    )
    .unwrap();
    std::thread::scope(|scope| {
        for call in 0..12 {
            let (file, directory) = (client.path().join(format!("{call}.p")), &directory);
            let goal = ["?[X:s]:p(X)", "?[X:s]:~p(X)"][call % 2];
            fs::write(
                &file,
                format!("% call {call}\ninclude('theory.ax'). tff(g,conjecture,{goal})."),
            )
            .unwrap();
            scope.spawn(move || {
                assert_eq!(
                    run_command(create_command().arg(file).env("PLICA_COLLECT", directory)).stderr,
                    ""
                )
            });
        }
    });
    drop(client);
    let files = fs::read_dir(&directory).unwrap().map(|entry| entry.unwrap().path());
    let mut statuses: Vec<String> = files
        .map(|file| run_command(create_command().arg(file)).parse_status().to_owned())
        .collect();
    statuses.sort();
    assert_eq!(statuses, ["CounterSatisfiable", "Theorem"]);
}

#[test]
fn typed_problem_keeps_its_datatypes_arithmetic_and_name_lists() {
    let directory = create_directory(&[
        (
            "theory.ax",
            "tff(s, type-datatype, light: $tType). tff(r, type-datatype_constructor, red: light).
             tff(g, type-datatype_constructor, green: light). tff(x, type, x: $real).
             tff('a. (b', axiom, $less(1.5, x)). /* not selected. */ tff(bad, axiom, $false).",
        ),
        (
            "goal.p",
            "% It's a comment.\ninclude('theory.ax', ['a. (b']).
             tff(goal, conjecture, red != green % ).\n & $less(1.25, x)).",
        ),
    ]);
    let arguments = ["goal.p", "--collect", "goals"];
    let result = run_command(create_command().current_dir(&directory).args(arguments));
    assert_eq!((result.parse_status(), &*result.stderr), ("Theorem", ""));
    fs::remove_file(directory.path().join("theory.ax")).unwrap();
    let outputs = prove_collected(&directory.path().join("goals"));
    assert!(outputs.len() == 1 && outputs[0].contains("status Theorem"), "{outputs:?}");
    assert!(outputs[0].ends_with("% Axioms used: 'a. (b'\n"), "{outputs:?}");
}

#[test]
fn each_query_of_a_session_is_one_self_contained_script() {
    for (commands, expected) in [
        (
            "(declare-const x Int) (assert (> x 0)) (push 2) (declare-const y Int) (assert (< x y 1))
             (check-sat) (pop 1) (declare-const y Bool) (assert y) (check-sat) (check-sat) (pop 1)
             (check-sat-assuming ((< x 0))) (reset) (declare-const x Bool) (check-sat)",
            &["sat\n", "sat\n", "unsat\n", "unsat\n"][..],
        ),
        (
            "(set-option :global-declarations true) (push 1) (declare-const x Int)
             (assert (! (> x 0) :named positive)) (assert false) (pop 1) (assert (< x 0)) (check-sat)
             (check-sat-assuming (positive)) (reset-assertions) (assert positive) (check-sat)",
            &["sat\n", "sat\n", "unsat\n"],
        ),
    ] {
        let directory = tempfile::tempdir().unwrap();
        let result = run_session(commands, &["--collect", directory.path().to_str().unwrap()]);
        assert_eq!((result.exit_code, &*result.stderr), (Some(0), ""), "{}", result.stdout);
        assert_eq!(prove_collected(directory.path()), expected);
    }
}

#[test]
fn collected_query_keeps_a_rejected_assertion() {
    let directory = tempfile::tempdir().unwrap();
    run_session("(assert y) (check-sat)", &["--collect", directory.path().to_str().unwrap()]);
    assert!(prove_collected(directory.path())[0].ends_with(")\nunknown\n"));
}

/// A query as Why3 writes it for `program`, which is unsatisfiable for each `number`.
fn format_why3_query(program: &str, number: usize) -> String {
    format!(
        "(declare-const x Int)\n;; Goal g\n;; File \"{program}\", line 1, characters 0-1\n\
         (assert (< {number} x (+ {number} 1)))\n(check-sat)\n(reset)\n"
    )
}

#[test]
fn identical_queries_are_stored_once_with_the_first_origin() {
    let directory = tempfile::tempdir().unwrap();
    let commands = format_why3_query("first.mlw", 0) + &format_why3_query("second.mlw", 0);
    run_session(commands, &["--collect", directory.path().to_str().unwrap()]);
    let files = plica::find_problems(&[directory.path().to_owned()]).unwrap();
    let texts = Vec::from_iter(files.iter().map(|file| fs::read_to_string(file).unwrap()));
    assert_eq!(texts, [format_why3_query("first.mlw", 0).replace("(reset)\n", "")]);
}

#[test]
fn learn_holds_out_whole_programs_of_collected_queries() {
    // A single program cannot be held out, so its queries are split.
    for (program_count, expected) in [(8, Some("4 of them are from 2 programs")), (1, None)] {
        let directory = tempfile::tempdir().unwrap();
        let format_query =
            |number| format_why3_query(&format!("{}.mlw", number % program_count), number);
        let commands: String = (0..16).map(format_query).collect();
        run_session(commands, &["--collect", directory.path().to_str().unwrap()]);
        let arguments = "learn . --out m.plica --effort 100000 --rounds 0 --jobs 1".split(' ');
        let report = run_command(create_command().current_dir(&directory).args(arguments)).stdout;
        assert!(report.contains("On 4 held-out problems"), "{report}");
        let line = report.lines().find_map(|line| line.strip_suffix(" that were held out whole:"));
        assert_eq!(line, expected, "{report}");
    }
}

#[test]
fn bench_judges_scripts_by_their_status_and_report_shows_proofs() {
    let contradiction = "(declare-const x Int) (assert (< 0 x 1))";
    let directory = create_directory(&[
        ("in/1.smt2", &format!("(set-info :status unsat) {contradiction} (check-sat)")),
        ("in/2.smt2", &format!("(set-info :status sat) {contradiction} (check-sat)")),
        ("in/3.smt2", "(set-info :status sat) (check-sat) (assert false) (check-sat)"),
        ("in/4.smt2", &(crate::format_hard_assertions() + "(check-sat)")),
        ("in/5.smt2", "(assert y) (check-sat)"),
        ("in/6.p", "% Status : Theorem\ntff(g, conjecture, $sum(1,1) = 2)."),
    ]);
    let run_plica =
        |arguments: &[&str]| run_command(create_command().current_dir(&directory).args(arguments));
    let run_bench = |flags: &[&str], name: &str| {
        run_plica(&[&["bench", "in", "--jobs=1", "--out", name], flags].concat());
        StoredRun::open(&directory.path().join(name)).unwrap().rows
    };
    let list_verdicts =
        |rows: &[plica::bench::Row]| Vec::from_iter(rows.iter().map(|row| row.verdict));
    use Verdict::*;
    let rows = run_bench(&["--effort=200000"], "own");
    assert_eq!(list_verdicts(&rows), [Solved, Wrong, Solved, Unsolved, Unreadable, Solved]);
    assert!(rows[0].effort.is_some() && rows[3].status.as_deref() == Some("Timeout"));
    let rows = run_bench(&["--prover", "sh -c 'echo sat' {}"], "peer");
    assert_eq!(list_verdicts(&rows), [Wrong, Solved, Crashed, Solved, Solved, Crashed]);

    assert_eq!(run_plica(&["report", "own", "peer", "--out", "page.html"]).exit_code, Some(0));
    let page = fs::read_to_string(directory.path().join("page.html")).unwrap();
    assert!(page.contains("axiom assertion_1") && page.contains("conjecture g"));
}

#[test]
fn learn_tunes_a_schedule_on_scripts_and_typed_problems() {
    let directory = tempfile::tempdir().unwrap();
    for number in 1..=3 {
        let script = format!(
            "(declare-fun f (Int) Int) (assert (forall ((x Int)) (> (f x) x)))
             (assert (< (f (f {number})) (+ {number} 2))) (check-sat)"
        );
        let problem = format!("tff(g, conjecture, ! [X: $int] : $less(X, $sum(X, {number}))).");
        let (extension, text) = if number == 3 { ("p", problem) } else { ("smt2", script) };
        fs::write(directory.path().join(format!("{number}.{extension}")), text).unwrap();
    }
    let run_plica =
        |line: &str| run_command(create_command().current_dir(&directory).args(line.split(' ')));
    let result = run_plica("learn . --out m.plica --effort 100000 --rounds 1 --jobs 1");
    assert!(result.stderr.contains("3 of 3 training problems are proved"), "{}", result.stderr);
    assert_eq!(parse_counts(&run_plica("bench . --model m.plica")), [3, 3]);
}
