//! The output of `prove` besides the status: proofs, JSON and answers.

use crate::{DIVERGENT_PROBLEM, create_command, prove_text, run_command};
use serde_json::{Value, json};

const SOCRATES_PROBLEM: &str = "
    fof(all, axiom, ! [X] : (man(X) => mortal(X))). fof(unused, axiom, god(zeus)).
    fof('the \"one\"', hypothesis, man(socrates)). fof(goal, conjecture, mortal(socrates)).";

const KINSHIP_AXIOMS: &str = "
    fof(a, axiom, parent(ann,bob) & parent(bob,cid) & parent(bob,dee) & (parent(dee,eve) | parent(dee,fay))).
    fof(b, axiom, ! [X,Y,Z] : ((parent(X,Y) & parent(Y,Z)) => grandparent(X,Z))).
    fof(c, axiom, ? [X] : likes(cid,X)). fof(d, axiom, ! [X] : knows(ann,X)).";

fn prove_to_json(text: &str, flags: &[&str]) -> Value {
    serde_json::from_str(
        &run_command(create_command().args(["prove", "-", "--json"]).args(flags).write_stdin(text))
            .stdout,
    )
    .unwrap()
}

#[test]
fn proof_lists_its_axioms_in_each_format() {
    assert!(prove_text(SOCRATES_PROBLEM).stdout.contains("% Axioms used: all, 'the \"one\"'\n"));
    let readable = run_command(
        create_command().args(["-", "--proof", "readable"]).write_stdin(SOCRATES_PROBLEM),
    )
    .stdout;
    assert!(
        readable.contains("1. ! [X0] : (man(X0) => mortal(X0))\n")
            && readable.contains("axiom all\n"),
        "{readable}"
    );
    assert!(
        readable.contains(". $false\n")
            && !readable.contains("bind(")
            && !readable.contains("normal")
    );
    let object = prove_to_json(SOCRATES_PROBLEM, &["--proof", "none"]);
    assert_eq!(
        (&object["status"], &object["axioms"], &object["proof"]),
        (&json!("Theorem"), &json!(["all", "'the \"one\"'"]), &Value::Null)
    );
}

#[test]
fn json_is_one_object_on_every_path() {
    assert_eq!(prove_to_json("fof(", &[]), json!({"status": "SyntaxError", "problem": "stdin"}));
    assert_eq!(prove_to_json("", &["--time", "soon"])["status"], "InputError");
    assert_eq!(prove_to_json(DIVERGENT_PROBLEM, &["--time", "0.001"])["status"], "Timeout");
    assert_eq!(
        prove_to_json(DIVERGENT_PROBLEM, &["--effort", "1000", "--stats"])["slices"][0]["end"],
        "Effort"
    );
}

#[test]
fn questions_get_the_requested_number_of_answers() {
    let get_answers = |question: &str, max_count: &str| {
        let object = prove_to_json(
            &format!("{KINSHIP_AXIOMS} fof(q, question, {question})."),
            &["--answers", max_count, "--effort", "20000000"],
        );
        let mut answers = object["answers"].as_array().cloned().unwrap_or_default();
        answers.sort_by_key(Value::to_string);
        Value::from(answers)
    };
    assert_eq!(get_answers("? [X] : grandparent(ann,X)", "9"), json!([[["cid"]], [["dee"]]]));
    assert_eq!(get_answers("? [X] : grandparent(ann,X)", "1").as_array().unwrap().len(), 1);
    assert_eq!(get_answers("? [X] : grandparent(bob,X)", "9"), json!([[["eve"], ["fay"]]]));
    assert_eq!(get_answers("? [X,Y] : likes(X,Y)", "9"), json!([[["cid", "_"]]]));
    assert_eq!(get_answers("? [X,Y] : knows(X,Y)", "9"), json!([[["ann", "X0"]]]));
    assert_eq!(get_answers("? [X] : grandparent(cid,X)", "9"), json!([]));
    let text =
        prove_text(format!("{KINSHIP_AXIOMS} fof(q, question, ? [X] : grandparent(bob,X))."))
            .stdout;
    assert!(text.contains("% SZS answers Tuple [([eve]|[fay])|_] for stdin\n"), "{text}");
}

#[test]
fn output_and_json_identify_the_model() {
    let path = crate::BUILT_IN_MODEL_PATH;
    let (_, fingerprint) = plica::Model::open_with_fingerprint(path.as_ref()).unwrap();
    for (flags, expected) in
        [(&[][..], "built-in"), (&["--no-model"], "none"), (&["--model", path], &fingerprint[..16])]
    {
        assert_eq!(prove_to_json(SOCRATES_PROBLEM, flags)["model"], expected);
        let output =
            run_command(create_command().arg("-").args(flags).write_stdin(SOCRATES_PROBLEM));
        let line = format!("\n% Model: {expected} (Plica {})\n", env!("CARGO_PKG_VERSION"));
        assert!(output.stdout.contains(&line), "{}", output.stdout);
    }
}

#[test]
fn the_environment_names_a_model_unless_a_flag_does() {
    let prove_with_flags = |flags: &[&str]| {
        run_command(
            create_command()
                .arg("-")
                .args(flags)
                .env("PLICA_MODEL", "absent.plica")
                .write_stdin(SOCRATES_PROBLEM),
        )
    };
    assert!(prove_with_flags(&[]).stderr.contains("absent.plica"));
    assert_eq!(prove_with_flags(&["--no-model"]).parse_status(), "Theorem");
}

#[test]
fn completions_and_the_manual_page_list_the_flags() {
    for format in ["bash", "zsh", "fish", "man"] {
        assert!(
            run_command(create_command().args(["generate", format])).stdout.contains("unguided"),
            "{format}"
        );
    }
}
