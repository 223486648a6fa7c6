//! The command lines of hammers. Each test reads the output by its client's rules.

use crate::links::{create_link_command, create_link_directory, run_link};
use crate::{BUILT_IN_MODEL_PATH, CommandOutput, DIVERGENT_PROBLEM};
use std::fs;

const SLEDGEHAMMER_VAMPIRE: &str =
    "vampire --input_syntax tptp -p tptp --mode portfolio --schedule snake_tptp_uns -t 30 goal.p";
const SLEDGEHAMMER_E: &str =
    "eprover --tstp-in --tstp-out --silent --auto-schedule --cpu-limit=30 --proof-object=1 goal.p";

const ISABELLE_PROBLEM: &str = "
    tff(ty_n_nat, type, nat: $tType). tff(sy_c_suc, type, suc: nat > nat). tff(sy_v_n, type, n: nat).
    tff(sy_c_even, type, even: nat > $o). tff(sy_c_odd, type, odd: nat > $o).
    tff(fact_0_odd__Suc, axiom, ![N: nat]: (even(N) => odd(suc(N)))).
    tff(fact_1_unused, axiom, ![N: nat]: (suc(N) != N)).
    tff(fact_2_even__Suc, axiom, ![N: nat]: (odd(N) => even(suc(N)))).
    tff(conj_0, hypothesis, even(n)).
    tff(conj_1, conjecture, even(suc(suc(n)))).";

/// The instantiation engine proves this one.
const ARITHMETIC_PROBLEM: &str = "
    tff(sy_c_f, type, f: $int > $int).
    tff(fact_0_grows, axiom, ![X: $int]: $greater(f(X), X)).
    tff(conj_0, conjecture, $greater(f(f(0)), 1)).";

/// The lines between the SZS delimiters.
fn extract_proof(output: &str) -> Vec<&str> {
    let mut lines = output.lines().skip_while(|line| !line.contains("SZS output start")).skip(1);
    lines.by_ref().take_while(|line| !line.contains("SZS output end")).collect()
}

/// Sledgehammer takes the second argument of each `file(...)` between one of these delimiter pairs.
fn parse_sledgehammer_facts(result: &CommandOutput) -> Vec<&str> {
    let has_delimiters = |(marker, form)| {
        let contains = |edge| result.stdout.contains(&format!("{marker} SZS output {edge} {form}"));
        contains("start") && contains("end")
    };
    let pairs = [('%', "Proof"), ('#', "CNFRefutation")];
    assert!(pairs.into_iter().any(has_delimiters), "{}{}", result.stdout, result.stderr);
    let mut names = Vec::from_iter(extract_proof(&result.stdout).into_iter().filter_map(|line| {
        Some(line.split_once("file('")?.1.split_once("',")?.1.strip_suffix(")).")?.trim())
    }));
    names.sort_unstable();
    names
}

#[test]
fn sledgehammer_finds_the_used_facts() {
    for command_line in [
        SLEDGEHAMMER_VAMPIRE,
        "vampire --input_syntax tptp --proof tptp --output_axiom_names on --mode portfolio --schedule snake_slh \
         --proof_extra free --forced_options avatar=off:equality_proxy=off:general_splitting=off:inequality_splitting=0:naming=0 -t 30 goal.p",
        // The line of clients/isabelle/Plica.thy.
        "vampire --proof tptp --time_limit 30.000 goal.p",
        SLEDGEHAMMER_E,
        "zipperposition --input tptp --output tptp --timeout 30.000 -nc --tptp-def-as-rewrite --mode=ho-pragmatic \
         --max-inferences=4 --ho-unif-max-depth=2 --boolean-reasoning=simpl-only -q '1|prefer-processed|fifo' \
         --bool-select='sel1(pos_ctx)' --try-e=/opt/e/eprover --tmp-dir=/tmp --e-timeout=2 --sine=50 --no-max-vars goal.p",
    ] {
        assert_eq!(
            parse_sledgehammer_facts(&run_link(command_line, ISABELLE_PROBLEM)),
            ["conj_0", "conj_1", "fact_0_odd__Suc", "fact_2_even__Suc"]
        );
        let result = run_link(command_line, ARITHMETIC_PROBLEM);
        assert_eq!(parse_sledgehammer_facts(&result), ["conj_0", "fact_0_grows"]);
    }
}

#[test]
fn e_negates_each_conjecture_as_sledgehammer_expects() {
    let problem =
        ISABELLE_PROBLEM.replace("hypothesis, even(n)", "/* , */ conjecture, ~ even(n) % )\n");
    assert_eq!(
        parse_sledgehammer_facts(&run_link(SLEDGEHAMMER_E, &problem)),
        ["conj_0", "conj_1", "fact_0_odd__Suc", "fact_2_even__Suc"]
    );
    let result = run_link(SLEDGEHAMMER_E, "fof(a, conjecture, ~ p). fof(b, conjecture, q).");
    assert!(result.stdout.starts_with("# SZS status CounterSatisfiable for goal\n"));
    let result = run_link(SLEDGEHAMMER_VAMPIRE, "fof(a, conjecture, ~ p). fof(b, conjecture, p).");
    assert_eq!(result.parse_status(), "CounterSatisfiable");
}

#[test]
fn sledgehammers_data_directory_gets_the_goals_and_provides_the_model() {
    let directory = create_link_directory(&[("goal.p", ISABELLE_PROBLEM)]);
    let data_directory = directory.path().join("plica-HOL/TF0");
    let run_prover = || {
        let mut command = create_link_command(&directory, SLEDGEHAMMER_VAMPIRE);
        CommandOutput::from(
            command.env("SLH_PERSISTENT_DATA_DIR", &data_directory).output().unwrap(),
        )
    };
    assert!(run_prover().stdout.contains("% Model: built-in "));
    assert_eq!(fs::read_dir(data_directory.join("goals")).unwrap().count(), 1);
    fs::copy(BUILT_IN_MODEL_PATH, data_directory.join("model.plica")).unwrap();
    let result = run_prover();
    assert_eq!(result.parse_status(), "Theorem");
    assert!(result.stdout.contains("% Model: ") && !result.stdout.contains("built-in"));
}

#[test]
fn coqhammer_finds_names_at_fixed_offsets() {
    let problem = r"
        fof('Coq.Lists.List.rev_involutive', axiom, ![V]: rev(rev(V)) = V).
        fof('Top.unused', axiom, p). fof('$_def_Top.f\'', axiom, ![V]: f(V) = rev(V)).
        fof('_HAMMER_GOAL', conjecture, f(f(c)) = c).";
    let expected = [r"$_def_Top.f\'", "Coq.Lists.List.rev_involutive", "_HAMMER_GOAL"];
    for (command_line, marker, offset) in [
        ("vampire --mode casc -t 20 --proof tptp --output_axiom_names on goal.p", "% SZS", 2),
        (
            "eprover -s --cpu-limit=20 --auto-schedule -R --print-statistics -p --tstp-format goal.p",
            "# SZS",
            3,
        ),
    ] {
        let result = run_link(command_line, problem);
        assert!(result.stdout.contains(&format!("{marker} status Theorem")));
        let leaves = Vec::from_iter(result.stdout.lines().filter(|line| line.contains("file('")));
        let mut names = Vec::from_iter(
            leaves
                .iter()
                .map(|line| &line[line.rfind(',').unwrap() + offset..line.rfind('\'').unwrap()]),
        );
        names.sort_unstable();
        assert_eq!(names, expected);
        let is_axiom = |line: &&&str| line[line.find(',').unwrap() + 2..].starts_with("axiom");
        assert_eq!(leaves.iter().filter(is_axiom).count(), 2);
    }
}

#[test]
fn naproche_gets_only_lines_that_it_knows() {
    let vampire = "vampire --mode casc --bad_option hard --time_limit 30s --memory_limit 2048";
    let e = "eprover --auto --silent --cpu-limit=30 --memory-limit=2048";
    let theorem = "fof(m_1, hypothesis, p). fof(m__, conjecture, p | q).";
    let non_theorem = "fof(m_1, hypothesis, p). fof(m__, conjecture, q).";
    let contradiction =
        "fof(m_1, hypothesis, p). fof(m_2, hypothesis, ~ p). fof(m__, conjecture, q).";
    for (command_line, problem, prefix) in [
        (vampire, theorem, "% SZS output end Proof for"),
        (vampire, contradiction, "% SZS output end Proof for"),
        (vampire, non_theorem, "% SZS status CounterSatisfiable for"),
        ("vampire --time_limit 1d", DIVERGENT_PROBLEM, "% SZS status Timeout for"),
        ("vampire --time_limit 1s --memory_limit 1", DIVERGENT_PROBLEM, "% SZS status Timeout for"),
        (e, theorem, "# SZS status Theorem"),
        (e, contradiction, "# SZS status ContradictoryAxioms"),
        (e, non_theorem, "# SZS status CounterSatisfiable"),
        ("eprover --cpu-limit=0.1", DIVERGENT_PROBLEM, "# SZS status ResourceOut"),
    ] {
        let output = run_link(command_line, problem).stdout;
        assert!(output.lines().any(|line| line.starts_with(prefix)), "{command_line}: {output}");
        assert_eq!(output.matches("SZS status").count(), 1);
    }
}

#[test]
fn sigmakee_gets_the_answer_to_a_conjecture() {
    let problem = "fof(kb_SUMO_1, axiom, s__instance(s__Rex, s__Dog)).
        fof(kb_SUMO_2, axiom, ![V__X]: (s__instance(V__X, s__Dog) => s__instance(V__X, s__Animal))).
        fof(query_0,conjecture,(( ? [V__X] : s__instance(V__X, s__Animal) ))).";
    for command_line in [
        "vampire --output_axiom_names on --proof tptp --mode casc -qa plain -t 30 goal.p",
        "vampire --output_axiom_names on --proof tptp -av on -p tptp -qa plain -t 30 goal.p",
        "vampire --mode casc --input_syntax tptp --proof tptp -av off -nm 0 -fsr off -fd off -bd off \
         -fde none -updr off -rp off -bce off -qa plain -t 30 goal.p",
        "eprover --cpu-limit=30 --conjectures-are-questions --answers=1 --auto --tstp-format --proof-object goal.p",
    ] {
        let output = run_link(command_line, problem).stdout;
        let line = output.lines().find(|line| line.contains("SZS answers")).expect(&output);
        assert_eq!(&line[20..=line.rfind(']').unwrap()], "[[s__Rex]|_]");
        let proof = extract_proof(&output);
        assert!(proof.iter().all(|line| line.starts_with("fof(") && line.ends_with(").")));
        // Without a step of this role, SigmaKEE may report an inconsistent knowledge base.
        assert!(proof.iter().any(|line| line.starts_with("fof(query_0, conjecture, ")), "{output}");
        assert!(proof.last().unwrap().contains("$false"));
    }
}

/// lean-auto parses all of the output. It has no numerals or empty lists, and allows one annotation.
fn parse_lean_auto_facts(output: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for line in output.lines().filter(|line| !line.starts_with('%')) {
        let (language, rest) = line.split_once('(').unwrap();
        assert!(["thf", "tff", "cnf", "fof"].contains(&language), "{line}");
        assert!(!line.contains("[]") && line.ends_with("))."), "{line}");
        let is_punctuation = |c: char| " @|&<=>~!?,()*^:[].".contains(c);
        let is_word = |word: &str| word.starts_with(|c: char| c.is_alphabetic() || c == '$');
        let mut words = line.split('\'').step_by(2).flat_map(|part| part.split(is_punctuation));
        assert!(words.all(|word| word.is_empty() || is_word(word)), "{line}");
        if let Some((name, _)) = rest.split_once(", axiom, ") {
            numbers.push(name.strip_prefix("fact").unwrap().parse().unwrap());
        }
    }
    numbers.sort_unstable();
    numbers
}

#[test]
fn lean_auto_finds_the_facts_among_the_step_names() {
    let first_order = "fof(fact0, axiom, ![X]: (p(X) => q(X))). fof(fact1, axiom, r).
        fof(fact2, axiom, p(a)). fof(fact3, axiom, ~ q(a)).";
    for (command_line, success) in [
        ("zipperposition -i=tptp -o=tptp --mode=ho-competitive -t=30", "SZS status Unsatisfiable"),
        ("vampire --mode casc --time_limit 30", "Refutation found. Thanks to Tanya!"),
    ] {
        let output = run_link(command_line, first_order).stdout;
        assert!(output.contains(success), "{output}");
        assert_eq!(parse_lean_auto_facts(&output), [0, 2, 3]);
        assert!(!run_link(command_line, "fof(fact0, axiom, p).").stdout.contains(success));
    }
}

#[test]
fn repeated_formula_names_give_distinct_step_names() {
    let problem = "fof(a, axiom, p). fof(a, axiom, q). fof(refutation, conjecture, p & q).";
    let output = run_link("vampire", problem).stdout;
    let mut names =
        Vec::from_iter(extract_proof(&output).iter().map(|line| line.split(',').next().unwrap()));
    names.sort_unstable();
    assert_eq!(names, ["fof(a", "fof(refutation", "fof(step_1", "fof(step_2"]);
}

#[test]
fn higher_order_problems_get_minimal_facts() {
    let problem =
        "thf(sortdecl_0, type, s_a0: $tType). thf(typedecl_0, type, t_a0: (s_a0 > s_a0) > $o).
        thf(fact0, axiom, (! [X0: (s_a0 > s_a0)] : (t_a0 @ X0))).
        thf(fact1, axiom, (? [X0: s_a0] : (X0 = X0))).
        thf(fact2, axiom, ((~) @ (t_a0 @ (^ [X0: s_a0] : X0)))).";
    let output =
        run_link("zipperposition -i=tptp -o=tptp --mode=ho-competitive -t=30", problem).stdout;
    assert!(output.contains("SZS status Unsatisfiable"), "{output}");
    assert_eq!(parse_lean_auto_facts(&output), [0, 2]);
    let result = run_link(SLEDGEHAMMER_VAMPIRE, problem);
    assert_eq!(parse_sledgehammer_facts(&result), ["fact0", "fact2"]);
}
