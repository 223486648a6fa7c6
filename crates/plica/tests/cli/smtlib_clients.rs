//! The arguments and command sequences of programs that call SMT solvers.

use crate::links::{create_link_command, create_link_directory, run_link};
use crate::sessions::Solver;
use crate::{CommandOutput, format_hard_assertions};
use std::process::Command;

#[test]
fn dafny_gets_the_failing_assertion_from_a_candidate_model() {
    let directory = create_link_directory(&[]);
    let mut solver = Solver::spawn(&mut create_link_command(&directory, "z3 -smt2 -in"));
    let prelude = "(reset) (set-option :print-success false) (set-option :auto_config false)
        (set-option :type_check true) (set-option :smt.mbqi false) (set-option :model.compact false)
        (declare-fun ControlFlow (Int Int) Int) (declare-fun f (Int) Int) (declare-const x Int)
        (assert (forall ((y Int)) (! (and (> (f y) 0) (> (f y) y)) :qid |a.dfy.1:2| :skolemid |0| :pattern ((f y)))))";
    let format_query = |goal| {
        format!(
            "(push 1) (set-info :boogie-vc-id Impl$$a) (set-option :timeout 0) (set-option :rlimit 100000)
             (assert (not (=> (= (ControlFlow 0 0) 1) {goal}))) (check-sat)"
        )
    };
    assert_eq!(
        solver.send_commands(&format!("{prelude} {}", format_query("(> (f x) 0)"))),
        "unsat"
    );
    assert!(solver.send_commands("(get-info :rlimit) (pop 1)").starts_with("(:rlimit "));
    assert_eq!(solver.send_commands(&format_query("(> (f x) 1)")), "unknown");
    assert_eq!(
        solver.send_commands("(get-info :reason-unknown)"),
        "(:reason-unknown \"(incomplete quantifiers)\")"
    );
    assert_eq!(solver.send_commands("(get-value ((ControlFlow 0 0)))"), "(((ControlFlow 0 0) 1))");
    assert_eq!(solver.wait_for_exit(), Some(0));
}

#[test]
fn verus_gets_its_marker_and_reason_in_the_z3_dialect() {
    let directory = create_link_directory(&[]);
    let mut solver = Solver::spawn(&mut create_link_command(&directory, "z3 -smt2 -in"));
    let options =
        "(set-option :auto_config false) (set-option :smt.mbqi false) (set-option :rlimit 5000)";
    assert_eq!(solver.send_commands(&format!("{options} (echo \"<<DONE>>\")")), "<<DONE>>");
    assert_eq!(
        solver.send_commands(&format!("(push) {} (check-sat)", format_hard_assertions())),
        "unknown"
    );
    assert_eq!(
        solver.send_commands("(get-info :reason-unknown)"),
        "(:reason-unknown \"canceled\")"
    );
    assert!(solver.send_commands("(get-info :all-statistics)").contains(":rlimit-count "));
    assert_eq!(
        solver.send_commands("(pop) (set-option :rlimit 0) (assert false) (check-sat)"),
        "unsat"
    );
    assert_eq!(solver.wait_for_exit(), Some(0));
}

#[test]
fn lean_auto_gets_the_names_of_the_used_facts() {
    let script = "(set-option :produce-proofs true) (set-option :produce-unsat-cores true)
        (declare-sort U 0) (declare-fun size (U) Int) (declare-fun n () U) (declare-fun p () Bool)
        (assert (! (forall ((x U)) (<= 0 (size x))) :named valid_fact_0)) (assert (! p :named valid_fact_1))
        (assert (! (not (< (- 1) (size n))) :named valid_fact_2)) (check-sat) (get-unsat-core) (get-proof)";
    let output = run_link("z3 -in -smt2 -T:10", script).stdout;
    assert!(output.starts_with("unsat\n(valid_fact_0 valid_fact_2)\n"), "{output}");
}

#[test]
fn tlaps_and_why3_get_unsat_for_a_file() {
    let script = "(declare-const x Int) (assert (< x x)) (check-sat) (exit)";
    let directory = create_link_directory(&[("a=b.smt", script)]);
    for command_line in [
        "z3 -smt2 -v:0 AUTO_CONFIG=false smt.MBQI=true a=b.smt",
        "z3 -smt2 -T:6 sat.random_seed=42 nlsat.randomize=false smt.random_seed=42 -st a=b.smt",
    ] {
        let output = create_link_command(&directory, command_line).output().unwrap();
        assert_eq!(CommandOutput::from(output).stdout, "unsat\n");
    }
}

#[test]
#[ignore = "needs pySMT"]
fn pysmt_drives_a_session() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients/pysmt_session.py");
    let output = Command::new("python3").args([script, env!("CARGO_BIN_EXE_plica")]).output();
    let result = CommandOutput::from(output.unwrap());
    assert_eq!(result.stdout, "True\nFalse\nTrue 7 -3\n", "{}", result.stderr);
}
