//! Statuses and errors for TPTP input.

use crate::{BUILT_IN_MODEL_PATH, create_command, get_case_directory, prove_text, run_command};

#[test]
fn every_case_has_its_status_and_its_certificate_checks() {
    let mut files = plica::find_problems(&[get_case_directory()]).unwrap();
    files.retain(|file| file.extension().unwrap() == "p");
    assert!(files.len() >= 43);
    let flag_sets: [&[&str]; 2] = [&[], &["--model", BUILT_IN_MODEL_PATH]];
    for (file, flags) in files.iter().flat_map(|file| flag_sets.map(|flags| (file, flags))) {
        let text = std::fs::read_to_string(file).unwrap();
        let expected = text.lines().next().unwrap().split(" : ").nth(1).unwrap();
        let result = run_command(create_command().arg(file).args(flags));
        assert_eq!(result.parse_status(), expected, "{}", file.display());
        let is_error = expected.ends_with("Error") || expected == "Inappropriate";
        assert_eq!(
            (result.exit_code, result.stderr.is_empty()),
            (Some(i32::from(is_error)), !is_error),
            "{}",
            file.display()
        );
        let has_model = result.stdout.contains("% SZS output start FiniteModel");
        let checked = run_command(
            create_command().arg("check").arg(file).arg("-").write_stdin(result.stdout),
        );
        assert_eq!(
            checked.exit_code == Some(0),
            has_model || matches!(expected, "Theorem" | "Unsatisfiable"),
            "{}",
            file.display()
        );
    }
}

#[test]
fn small_inputs_have_their_status() {
    let typed = "tff(s,type,s: $tType). tff(c,type,c: s). tff(d,type,d: s).";
    for (status, text) in [
        ("Theorem", "fof(g,conjecture, 7 = +7 & 1/2 = 2/4 & 1.50 = 15e-1 & -3 != 3)."),
        ("Inappropriate", "fof(g,conjecture, 1 = 1.0)."),
        ("Theorem", "fof(a,axiom, $distinct(a,b,c)). fof(g,conjecture, c != a)."),
        ("CounterSatisfiable", "fof(a,axiom, ~ $distinct(a,b,c)). fof(g,conjecture, a = b)."),
        ("Unsatisfiable", "cnf(a,axiom, X = c). cnf(b,axiom, p(\"x\",\"y\"))."),
        ("Unsatisfiable", "cnf(a,axiom, $distinct(a,b,X) | p(X)). cnf(b,axiom, ~p(a))."),
        ("Satisfiable", "cnf(a,axiom, '1' = 2)."),
        ("Theorem", "cnf(a,axiom, p(X)). cnf(g,conjecture, p(f(Y)))."),
        ("CounterSatisfiable", "cnf(a,axiom, p(a)). cnf(g,conjecture, p(Y))."),
        ("Theorem", "fof(g,conjecture, ! [X] : (p(X) => ? [X] : p(X)))."),
        ("Theorem", "fof(a,axiom-general, p). % old line ends\rfof(g,conjecture, p)."),
        ("Satisfiable", &format!("{typed} tff(a,axiom, ! [X: $i] : X = k). tff(b,axiom, c != d).")),
        (
            "Unsatisfiable",
            &format!("{typed} tff(a,axiom, ! [X: s, Y: s] : X = Y). tcf(b,axiom, c != d)."),
        ),
        ("Theorem", "fof(a,axiom, `P(`A)). fof(g,conjecture, ? [X] : `P(X))."),
        ("SyntaxError", "fof(a,axiom, `p)."),
        ("Theorem", "fof(a,axiom, [p,q] --> [r,s]). tff(g,conjecture, ([q,p,~r] --> [s]))."),
        ("CounterSatisfiable", "fof(a,axiom, [p,q] --> [r,s]). fof(g,conjecture, [p,q] --> [s])."),
        ("Unsatisfiable", "fof(a,axiom, [] --> [])."),
        ("Theorem", "tff(a,axiom, [f(a),b] = [f(c),d]). tff(g,conjecture, b = d)."),
        (
            "Theorem",
            "tff(p,type, p: (($iType) * ($i)) > (($oType))). tff(g,conjecture, p(a,a) | ~p(a,a)).",
        ),
        ("Satisfiable", "tff(l,type, pair: ($tType * $tType) > $tType)."),
        ("Satisfiable", "tff(f,type, f: $i > ($i > $i))."),
        ("SyntaxError", "tff(s,type, s: (($tType), x)."),
        (
            "Unsatisfiable",
            &format!(
                "{typed} tff(x,type,\"x\": s). tff(y,type,\"y\": s). tff(a,axiom, ! [X: s] : X = c)."
            ),
        ),
        (
            "Satisfiable",
            &format!("{typed} tff(x,type,\"x\": s). tff(a,axiom, p(\"y\") & ! [X: s] : X = c)."),
        ),
        ("TypeError", &format!("{typed} tff(a,axiom, p(\"x\")). tff(x,type,\"x\": s).")),
        ("TypeError", &format!("{typed} tff(a,axiom, $distinct(c,d,k)).")),
        ("GaveUp", "fof(a,axiom-$local, p). fof(g,conjecture, q)."),
        ("GaveUp", "fof(a,axiom-1, p)."),
        ("TypeError", &format!("{typed} tff(a,axiom, c = k).")),
        ("TypeError", &format!("{typed} tff(c,type,c: $i).")),
        ("TypeError", "tff(a,axiom, ! [X: nowhere] : X = X)."),
        ("Inappropriate", "tff(l,type, vector: $tType > $int > $tType)."),
        ("Inappropriate", "tff(a,axiom, ? [A: $tType] : ! [X: A, Y: A] : X = Y)."),
        ("Unsatisfiable", "tff(a,axiom, ! [P: $o] : P)."),
        ("TypeError", "tff(a,axiom, p(3))."),
        ("Inappropriate", "tff(a,axiom, {$box} @ (p))."),
        ("Inappropriate", "fof(a,axiom, $less(1,2))."),
        ("InputError", "fof(g,conjecure, p)."),
        ("SyntaxError", "cnf(a,axiom, p & q)."),
        ("SyntaxError", "fof(a,axiom, p => q => r)."),
        ("SyntaxError", "fof(a,axiom, p). /* never closed"),
        ("SyntaxError", "fof(a,axiom, p)"),
    ] {
        assert_eq!(prove_text(text).parse_status(), status, "{text}");
        let with_model = run_command(
            create_command().args(["-", "--model", BUILT_IN_MODEL_PATH]).write_stdin(text),
        );
        assert_eq!(with_model.parse_status(), status, "{text}");
    }
}

#[test]
fn encodings_do_not_change_the_result() {
    let text = "% Gödel's café\r\nfof(a, axiom, p).\r\nfof(goal, conjecture, p).\r\n";
    let encode_with_bom =
        || format!("\u{feff}{text}").encode_utf16().collect::<Vec<u16>>().into_iter();
    let expected = prove_text("fof(a,axiom,p). fof(goal,conjecture,p).").stdout;
    for bytes in [
        text.into(),
        format!("\u{feff}{text}").into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        encode_with_bom().flat_map(u16::to_le_bytes).collect(),
        encode_with_bom().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
    ] {
        assert_eq!(prove_text(bytes).stdout, expected);
    }
}

#[test]
fn ambiguous_encodings_are_diagnosed() {
    let without_bom: Vec<u8> =
        "% x\nfof(a,axiom,p).".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [without_bom, b"fof(a,axiom,'caf\xe9'). fof(g,conjecture,'caf\xe8').".to_vec()] {
        let result = prove_text(bytes);
        assert!(
            result.parse_status() == "SyntaxError" && result.stderr.contains("UTF-8"),
            "{}",
            result.stderr
        );
    }
}

#[test]
fn errors_show_positions_and_the_users_names() {
    for (case, expected) in [
        ("ill_sorted.p", &["ill_sorted.p:7:39", "`Stream`", "river", "city"][..]),
        ("two_arities.p", &["two_arities.p:5:23", "two_arities.p:4:15", "`link`"]),
        ("free_variable.p", &["free_variable.p:4:49", "`Tol`"]),
        ("include_unknown_name.p", &["`sprout_rule`"]),
    ] {
        let stderr = run_command(create_command().arg(get_case_directory().join(case))).stderr;
        assert!(expected.iter().all(|part| stderr.contains(part)), "{stderr}");
    }
}

#[test]
fn includes_are_found_under_tptp_and_name_lists_filter_nested_ones() {
    let get_status = |names| {
        let text = format!("include('inc/garden.ax'{names}). fof(g,conjecture,infested(rose)).");
        run_command(
            create_command()
                .args(["prove", "-"])
                .env("TPTP", get_case_directory())
                .write_stdin(text),
        )
        .parse_status()
        .to_owned()
    };
    assert_eq!(
        ["", ",[aphids]", ",[watered]"].map(get_status),
        ["Theorem", "Theorem", "CounterSatisfiable"]
    );
}

#[test]
fn unused_conjecture_is_reported() {
    let reports_unused = |case| {
        run_command(create_command().arg(get_case_directory().join(case)))
            .stdout
            .contains("conjecture was not used")
    };
    assert!(reports_unused("contradictory_axioms.p") && !reports_unused("rare_connectives.p"));
}

#[test]
fn clausified_problems_keep_their_verdict() {
    for (case, status) in
        [("iff_chain_blowup.p", "Unsatisfiable"), ("skolem_dependency.p", "Satisfiable")]
    {
        assert_eq!(
            prove_text(
                run_command(create_command().arg("clausify").arg(get_case_directory().join(case)))
                    .stdout
            )
            .parse_status(),
            status
        );
    }
}

#[test]
fn bad_arguments_still_give_a_status() {
    for arguments in [
        &["no such file.p"][..],
        &["prove", "x.p", "--time", "soon"],
        &["x.p", "--strategy", "order=best"],
    ] {
        let result = run_command(create_command().args(arguments));
        assert!(
            result.parse_status() == "InputError"
                && result.exit_code != Some(0)
                && !result.stderr.is_empty()
        );
    }
}

#[test]
fn collecting_keeps_the_meaning_and_the_text_of_release_0_1_0() {
    for (text, expected) in [
        (
            "fof(a,axiom-$local,p). cnf(b,axiom-x(y), q).",
            "fof(a, axiom-$local, p).\ncnf(b, axiom-x(y), q).\n",
        ),
        (
            "tff(x,type,\"x\": $i). fof(a,axiom,p(\"y\")).",
            "fof(a, axiom, p(\"y\")).\ntff(object2, type, \"x\": $i).\n",
        ),
        (
            "cnf(a,axiom,$distinct(a,b,X) | p). cnf(b,axiom,~$distinct(a,b)).",
            "fof(a, axiom, ! [X0] : ((a != b & a != X0 & b != X0) | p)).\ncnf(b, axiom, ~ (a != b)).\n",
        ),
    ] {
        let directory = tempfile::tempdir().unwrap();
        run_command(
            create_command()
                .args(["prove", "-", "--collect"])
                .arg(directory.path())
                .write_stdin(text),
        );
        let files = plica::find_problems(&[directory.path().to_owned()]).unwrap();
        assert_eq!(std::fs::read_to_string(&files[0]).unwrap(), expected);
    }
}

#[test]
fn proof_is_ascii_for_any_names() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("gödel.p");
    let text = r#"fof('naïve',axiom,! [X] : 'café'(X,"𝔸")). fof(b,axiom,'caf\\u{e9}' & ~'café'('ß',"𝔸"))."#;
    std::fs::write(&file, text).unwrap();
    let output = run_command(create_command().arg(&file)).stdout;
    assert!(output.lines().all(|line| line.starts_with('%') || line.is_ascii()), "{output}");
    assert!(output.contains(r"g\\u{f6}del.p', 'na\\u{ef}ve')"), "{output}");
    assert_eq!(
        run_command(create_command().arg("check").arg(&file).arg("-").write_stdin(output))
            .exit_code,
        Some(0)
    );
}

#[test]
fn a_leaf_keeps_the_dialect_role_and_connectives_of_its_statement() {
    let output = prove_text(
        "fof(a, lemma, ![B,A]: (p(A,7) <= % comment
            'q'(B,+7))).
        tff(b, definition, ![A: $i, B]: (r <~> ~q(A,B))). cnf(c, plain, r).
        fof(g, conjecture, [] --> [![A]: p(A,7)]).",
    )
    .stdout;
    for leaf in [
        "lemma, ! [X0,X1] : (p(X1,7) <= q(X0,7)), file(",
        "definition, ! [X0 : $i,X1] : (r <~> ~ q(X0,X1)), file(",
        "plain, r, file(",
        "conjecture, [] --> [! [X0] : p(X0,7)], file(",
    ] {
        assert!(output.contains(leaf), "{leaf}: {output}");
    }
    assert_eq!(output.matches("\ntff(").count(), 1, "{output}");
}
