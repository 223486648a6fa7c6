//! Lowered proofs that the checker must refuse. Each would refute a satisfiable problem, and differs
//! from a valid proof in one way.

use super::read_problem;
use plica::{Source, check_proof};

const DECLARATIONS: &str =
    "thf(t,type,p:$i>$o). thf(t,type,a:$i). thf(t,type,b:$i). thf(t,type,q: !>[A:$tType]: $o).";

/// Checks `lemmas`, followed by a first-order refutation of the lemma `yes` and its negation `no`.
fn check_lemmas(problem: &str, lemmas: &str, meaning: &str) -> Result<(), String> {
    let proof = format!(
        "{lemmas}
        tff(d,type,e:$o,introduced(encoding,[$thf({meaning})],[])).
        tff(s1,plain,e,inference(lower,[status(thm)],[yes])).
        tff(s2,plain,~e,inference(lower,[status(thm)],[no])).
        tff(s3,plain,$false,inference(resolution,[status(thm)],[s1,s2]))."
    );
    let problem = read_problem(&format!("{DECLARATIONS}{problem}")).unwrap();
    check_proof(&problem, Source::from_text("proof", proof))
        .map(drop)
        .map_err(|error| error.to_string())
}

fn format_input(name: &str, number: usize, formula: &str) -> String {
    format!("thf({name},axiom,{formula},file(test,x),[statement({number})]).")
}

fn format_step(name: &str, formula: &str, rule: &str, details: &str, premises: &str) -> String {
    let status = match rule {
        "skolemize" => "esa",
        "negated_conjecture" => "cth",
        _ => "thm",
    };
    format!(
        "thf({name},plain,{formula},inference({rule},[status({status}){details}],[{premises}]))."
    )
}

/// Derives `yes` and `no` from the two statements of a problem.
fn check_steps(
    [first, second]: [&str; 2],
    role: &str,
    steps: &[String],
    meaning: &str,
) -> Result<(), String> {
    let problem = format!("thf(x,axiom,{first}). thf(x,{role},{second}).");
    let declarations = "thf(t,type,c:$i). thf(t,type,s:$tType).";
    let lemmas = [
        declarations,
        &format_input("h1", 1, first),
        &format_input("h2", 2, second),
        &steps.concat(),
    ];
    check_lemmas(&problem, &lemmas.concat(), meaning)
}

fn copy(name: &str, formula: &str, premise: &str) -> String {
    format_step(name, formula, "unfold", "", premise)
}

fn assert_refused(result: Result<(), String>, reason: &str) {
    assert!(
        result.as_ref().is_err_and(|error| error.contains(reason)),
        "{result:?}, expected {reason}"
    );
}

#[test]
fn skolem_constants_must_be_new_and_monomorphic() {
    let skolemize = |name, formula, constant: &str, premise| {
        format_step(
            name,
            formula,
            "skolemize",
            &format!(",new_symbols(skolem,[{constant}])"),
            premise,
        )
    };
    let instantiate = format_step("yes", "p@c", "instantiation", ",path(0),terms($thf(c))", "h1");
    let (statements, no) =
        (["![X:$i]: (p@X)", "~![X:$i]: (p@X)"], skolemize("no", "~(p@c)", "c", "h2"));
    assert_eq!(check_steps(statements, "axiom", &[no.clone(), instantiate], "p@c"), Ok(()));
    let steps = [skolemize("yes", "p@c", "c", "h1"), no];
    assert_refused(
        check_steps(["?[X:$i]: (p@X)", statements[1]], "axiom", &steps, "p@c"),
        "is not new",
    );
    let steps = [copy("yes", "p@a", "h1"), skolemize("no", "~(p@a)", "a", "h2")];
    assert_refused(check_steps(["p@a", statements[1]], "axiom", &steps, "p@a"), "is not new");
    let steps = [skolemize("no", "![A:$tType]: ((p@c) = (q@A))", "c", "h2")];
    let polymorphic = "![A:$tType]: ?[X:$i]: ((p@X) = (q@A))";
    assert_refused(
        check_steps(
            ["$true", polymorphic],
            "axiom",
            &[steps[0].clone(), copy("yes", "$true", "h1")],
            "$true",
        ),
        "does not apply",
    );
}

#[test]
fn only_positive_universal_quantifiers_are_instantiated() {
    let steps = [
        copy("yes", "p@a", "h1"),
        format_step("no", "~(p@a)", "instantiation", ",path(0,0),terms($thf(a))", "h2"),
    ];
    assert_refused(
        check_steps(["p@a", "~![X:$i]: (p@X)"], "axiom", &steps, "p@a"),
        "does not apply",
    );
    let steps =
        [format_step("yes", "p@a", "conjunct", ",path(0)", "h1"), copy("no", "~(p@a)", "h2")];
    assert_eq!(check_steps(["(p@a) & (p@b)", "~(p@a)"], "axiom", &steps, "p@a"), Ok(()));
    assert_refused(
        check_steps(["(p@a) | (p@b)", "~(p@a)"], "axiom", &steps, "p@a"),
        "does not apply",
    );
}

#[test]
fn a_conjecture_is_only_negated_and_only_at_new_types() {
    let check_negation = |sort: &str, axiom: &str, yes: String| {
        let no = format_step(
            "no",
            &format!("~(q@{sort})"),
            "negated_conjecture",
            &format!(",types($thf({sort}))"),
            "h2",
        );
        check_steps([axiom, "![A:$tType]: (q@A)"], "conjecture", &[yes, no], &format!("q@{sort}"))
    };
    let instantiate =
        |premise| format_step("yes", "q@s", "type_instantiation", ",types($thf(s))", premise);
    assert_eq!(check_negation("s", "![A:$tType]: (q@A)", instantiate("h1")), Ok(()));
    assert_refused(check_negation("s", "$true", instantiate("h2")), "may only be negated");
    assert_refused(check_negation("$i", "q@$i", copy("yes", "q@$i", "h1")), "not new");
    let lemmas = format_input("yes", 1, "p@a")
        + &format_step("no", "~(p@a)", "negated_conjecture", "", "yes");
    assert_refused(check_lemmas("thf(x,conjecture,p@a).", &lemmas, "p@a"), "neither the lemma");
}

#[test]
fn unfolding_needs_a_definition_and_leaves_need_their_meaning() {
    let steps = [format_step("yes", "p@b", "unfold", "", "h3,h4"), copy("no", "~(p@b)", "h2")];
    let parts = |second| {
        [
            format_step("h3", "p@a", "conjunct", ",path(0)", "h1"),
            format_step("h4", second, "conjunct", ",path(1)", "h1"),
        ]
    };
    let check_unfolding = |second| {
        check_steps(
            [&format!("(p@a) & ({second})"), "~(p@b)"],
            "axiom",
            &[parts(second), steps.clone()].concat(),
            "p@b",
        )
    };
    assert_eq!(check_unfolding("a = b"), Ok(()));
    assert_refused(check_unfolding("a != b"), "does not apply");
    let inputs = |second| format_input("yes", 1, "p@a") + &format_input("no", 2, second);
    let problem = "thf(x,axiom,p@a). thf(x,axiom,~(p@b)).";
    assert_refused(check_lemmas(problem, &inputs("~(p@b)"), "p@a"), "neither the lemma");
    assert_refused(check_lemmas(problem, &inputs("~(p@a)"), "p@a"), "another formula");
    assert_refused(check_lemmas(problem, &inputs("~(p@b)"), "a"), "no meaning of its type");
    assert_refused(check_lemmas(problem, &inputs("~(p@b)"), "\"x\" = \"y\""), "distinct object");
}
