//! `plica prove --minimize`.

use crate::bench::create_directory;
use crate::links::run_link;
use crate::{create_command, run_command};

/// The shortcut gives the first proof, but needs an axiom that the long path does not.
const FIRST_ORDER_PROBLEM: &str = "
    fof(step, axiom, ![X]: (p(X) => p(f(X)))).
    fof(start, axiom, p(a)).
    fof(shortcut, axiom, p(f(f(f(a))))).
    fof(goal, conjecture, p(f(a)) & p(f(f(f(a))))).";

const ARITHMETIC_PROBLEM: &str = "
    tff(f_type, type, f: $int > $int).
    tff(shortcut, axiom, $greater(f(1), 1)).
    tff(step, axiom, ![X: $int]: $greater(f(X), X)).
    tff(goal, conjecture, $greater(f(1), 1) & $greater(f(2), 2)).";

#[test]
fn an_unneeded_axiom_is_dropped_and_the_proof_checks() {
    for (problem, flags, expected) in [
        (FIRST_ORDER_PROBLEM, &[][..], "step, start"),
        (FIRST_ORDER_PROBLEM, &["--engine=instantiation"], "step, start"),
        (ARITHMETIC_PROBLEM, &[], "step"),
    ] {
        let directory = create_directory(&[("goal.p", problem)]);
        let create_prove_command = || {
            let mut command = create_command();
            command.current_dir(&directory).args(["prove", "goal.p"]).args(flags);
            command
        };
        assert!(run_command(&mut create_prove_command()).stdout.contains("shortcut"), "{problem}");
        let result = run_command(create_prove_command().arg("--minimize"));
        assert_eq!(result.parse_status(), "Theorem");
        assert!(
            result.stdout.contains(&format!("% Axioms used: {expected}\n")),
            "{}",
            result.stdout
        );
        let mut check = create_command();
        check.current_dir(&directory).args(["check", "goal.p", "-"]).write_stdin(result.stdout);
        check.assert().success();
    }
}

#[test]
fn links_minimize_by_default() {
    let output = run_link("vampire", FIRST_ORDER_PROBLEM).stdout;
    assert!(output.contains("fof(step, axiom") && !output.contains("shortcut"), "{output}");
}

#[test]
fn smtlib_input_is_rejected() {
    let arguments = ["prove", "-", "--input=smtlib", "--minimize"];
    let result = run_command(create_command().args(arguments).write_stdin("(check-sat)"));
    assert!(result.exit_code == Some(1) && result.stderr.contains("--minimize needs TPTP input"));
}
