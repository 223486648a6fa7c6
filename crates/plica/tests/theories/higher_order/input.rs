//! The meaning of each construct, and the errors of the reader.

use super::{prove_problem, read_problem};
use plica::{ReadErrorKind, Source, Status, check_proof, parse_readable_steps};

const DECLARATIONS: &str = "
thf(t,type,a:$i). thf(t,type,b:$i). thf(t,type,f:$i>$i). thf(t,type,g:$i>$i). thf(t,type,p:$i>$o).
thf(t,type,r:$i>$i>$o). thf(t,type,q:$o). thf(t,type,h:($i>$i)>$o). thf(t,type,k:$o>$i).
thf(t,type,list:$tType>$tType). thf(t,type,map:$tType>$tType>$tType).
thf(t,type,nil: !>[A:$tType]: (list@A)). thf(t,type,id: !>[A:$tType]: (A>A)).
thf(t,type,get: !>[A:$tType,B:$tType]: ((map@A@B)>A>B)).
thf(t,type,fold:($int>$int>$int)>$int>$int). thf(t,type,both:($o>$o>$o)>$o>$o).
";

fn compute_status(text: &str) -> Status {
    let problem =
        read_problem(&format!("{DECLARATIONS}{text}")).unwrap_or_else(|e| panic!("{text}: {e}"));
    let outcome = prove_problem(&problem, "", 30_000_000);
    assert_eq!(outcome.internal_errors().next(), None, "{text}");
    if let Some(proof) = outcome.proof() {
        check_proof(&problem, Source::from_text("proof", proof.text())).unwrap();
        assert_eq!(parse_readable_steps(proof.text()).unwrap().pop().unwrap().formula, "$false");
    }
    outcome.status
}

#[test]
fn valid_formulas_are_proved() {
    for formula in [
        "((^[X:$i,Y:$i]: X) @ a @ b) = a",
        "(^[X:$i]: (f @ X)) = f",
        "(![X:$i]: ((f @ X) = (g @ X))) => ((h @ f) => (h @ g))",
        "((p @ a) <=> q) => ((k @ (p @ a)) = (k @ q))",
        "![F:$o>$o,X:$o]: ((F @ (F @ (F @ X))) = (F @ X))",
        "((&) @ q @ ((~) @ q)) = $false",
        "(both @ (=>) @ q) = (both @ (^[X:$o,Y:$o]: (~X | Y)) @ q)",
        "(((=) @ a) @ b) <=> ((@= @ $i @ b) @ a)",
        "(!! @ $i @ p) => (?? @ p)",
        "(p @ a) => (p @ (@+[X:$i]: (p @ X)))",
        "(@@- @ $i @ (^[X:$i]: (X = a))) = a",
        "(![X:$i]: ?[Y:$i]: (r @ X @ Y)) => ?[F:$i>$i]: ![X:$i]: (r @ X @ (F @ X))",
        "(![P:$i>$o]: ((P @ a) => (P @ b))) => (a = b)",
        "~ ?[G:$i>$i>$o]: ![S:$i>$o]: ?[X:$i]: ((G @ X) = S)",
        "($ite @ q @ f @ g @ a) = ($ite @ q @ (f @ a) @ (g @ a))",
        "(fold @ $sum @ 1) = (fold @ (^[X:$int,Y:$int]: ($sum @ X @ Y)) @ 1)",
        "![X:$int]: ($less @ X @ (($sum @ 1) @ X))",
        "([a,b] = [b,a]) => (a = b)",
        "$let(t:$i>$i, t @ X := f @ (f @ X), (t @ a) = (f @ (f @ a)))",
        "$let([a:$i,b:$i], [a := b, b := a], r @ a @ b) <=> (r @ b @ a)",
        "$let([x:$i,y:$i], [x,y] := [a,b], r @ x @ y) <=> (r @ a @ b)",
        "![X:$i]: $let(c:$i, c := X, ![X:$i]: ((c = X) => ((f @ c) = (f @ X))))",
        "![A:$tType,M:map@A@(list@A),X:A]: ?[L:list@A]: (L = (((get @ A) @ (list @ A)) @ M @ X))",
        "\"x\" != \"y\"",
    ] {
        assert_eq!(
            compute_status(&format!("thf(g,conjecture,{formula}).")),
            Status::Theorem,
            "{formula}"
        );
    }
}

#[test]
fn polymorphic_axioms_are_instantiated() {
    for text in [
        "thf(d,axiom,![A:$tType,X:A]: ((id @ A @ X) = X)).
         thf(g,conjecture,![B:$tType]: ((id @ (list @ B) @ (id @ (list @ B) @ (nil @ B))) = (nil @ B))).",
        "tff(d,axiom,![A:$tType,X:A]: (id(A,X) = X)). tff(g,conjecture,$less(id($int,1),2)).",
        "tff(t,type,finite: !>[A:$tType]: $o). tff(a,axiom,finite($i)).
         tff(b,axiom,![A:$tType]: (finite(A) => finite(list(A)))). tff(g,conjecture,finite(list(list($i)))).",
        "fof(a,axiom,![X]: (s(X) => s(n(X)))). cnf(b,axiom,s(z)). thf(g,conjecture,s @ (n @ z)).",
    ] {
        assert_eq!(compute_status(text), Status::Theorem, "{text}");
    }
}

#[test]
fn invalid_formulas_get_a_model_only_from_an_exact_lowering() {
    for (formula, has_model) in [
        ("(p @ a) => (p @ b)", true),
        ("$let(x:$int, x := 1, $less(x,x))", true),
        ("?[P:$i>$o]: ((P @ a) & ~(P @ a))", true),
        // The counterexample is a new type, and not `$i`.
        ("![A:$tType,X:A,Y:A]: (X = Y)", true),
        ("![T:[$i,$i]]: (T = [a,b])", false),
    ] {
        let problem = read_problem(&format!("{DECLARATIONS}thf(g,conjecture,{formula}).")).unwrap();
        let status = prove_problem(&problem, "engine=instantiation", 500_000).status;
        assert!(
            status != Status::Theorem && (status == Status::CounterSatisfiable) == has_model,
            "{formula}: {status}"
        );
    }
    // Each is a theorem whose lowered problem has a model.
    for text in [
        "thf(g,conjecture,?[P:$i>$o]: (P @ a)).",
        "thf(g,conjecture,?[X:$o]: ~X).",
        "thf(a,axiom,?[X:$o,Y:$o,Z:$o]: ($distinct @ X @ Y @ Z)). thf(g,conjecture,q).",
        "thf(a,axiom,![A:$tType,X:A,Y:A]: (X = Y)). thf(g,conjecture,q).",
        "thf(a,axiom,(\"x\" = \"x\") & (\"y\" = \"y\")). thf(g,conjecture,?[X:$i]: (X != a)).",
    ] {
        let problem = read_problem(&format!("{DECLARATIONS}{text}")).unwrap();
        for strategy in ["complete", "engine=instantiation"] {
            assert_ne!(
                prove_problem(&problem, strategy, 500_000).status,
                Status::CounterSatisfiable,
                "{text}"
            );
        }
    }
}

#[test]
fn errors_have_their_position_and_the_users_names() {
    use ReadErrorKind::*;
    let two = "(^[F:($i>$i)>$i>$i,G:$i>$i]: (F @ (F @ G)))";
    let tower = (0..40).fold("(^[G:$i>$i,X:$i]: (G @ (G @ X)))".to_owned(), |inner, _| {
        format!("({two} @ {inner})")
    });
    for (formula, kind, expected) in [
        (
            "![Key:$tType,X:list@Key]: (p @ X)",
            Type,
            "44: this has sort (list @ Key), where $i is expected",
        ),
        ("p @ a @ b", Type, "21: this is an argument to a term of sort $o"),
        ("p @ (id @ a)", Type, "23: the sort `a` needs a declaration"),
        ("h @ id", Type, "17: `id` takes 1 type argument(s)"),
        ("p @ c", Type, "17: `c` is not declared"),
        ("f @ a", Type, "13: this has sort $i, where $o is expected"),
        ("$sum = $sum", Type, "13: the sort of `$sum` is ambiguous"),
        ("$let([x:$i,y:$i], x := a, p @ x)", Type, "13: `$let` does not define `y`"),
        ("q => ![A:$tType,X:A]: (X = X)", Inappropriate, "18: a type variable must be universally"),
        (
            "(![A:$tType,X:A]: (X = X)) => q",
            Inappropriate,
            "14: a type variable must be universally",
        ),
        ("($store @ f @ a @ a) = f", Inappropriate, "14: `$store`"),
        ("p @ @ a", Syntax, "17: expected a formula or term"),
        (&format!("p @ ({tower} @ f @ a)"), Input, "13: β-reduction"),
    ] {
        let error = read_problem(&format!("{DECLARATIONS}thf(g,axiom,{formula}).")).unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().starts_with(&format!("test:8:{expected}")),
            "{formula}: {error}"
        );
    }
}

#[test]
fn deep_and_shared_terms_are_proved() {
    let deep = "(f @ ".repeat(20_000) + "a" + &")".repeat(20_000);
    let shared = "$let(x:$i, x := k @ (r @ x @ x), ".repeat(200)
        + "((p @ x) => ?[Y:$i]: (p @ Y))"
        + &")".repeat(200);
    for formula in
        [format!("(p @ {deep}) => ?[X:$i]: (p @ X)"), format!("$let(x:$i, x := a, {shared})")]
    {
        let problem = read_problem(&format!("{DECLARATIONS}thf(g,conjecture,{formula}).")).unwrap();
        assert_eq!(
            prove_problem(&problem, "engine=instantiation", 30_000_000).status,
            Status::Theorem
        );
    }
}
