//! The flags that clients pass to each emulated prover.

use Effect::{Alias, Choice, Forward, Ignore, IgnoreValue, Question, Time, Version};
use plica::Dialect;

/// What a flag means for `plica prove`.
#[derive(Clone, Copy)]
pub enum Effect {
    /// It only tunes the other prover's search or verbosity. Its value, if any, is attached.
    Ignore,
    /// Like `Ignore`, with a value that may be the next argument.
    IgnoreValue,
    /// Its value must be one of these, each with an effect of its own.
    Choice(&'static [(&'static str, Effect)]),
    /// It stands for this argument.
    Alias(&'static str),
    /// Its value is that of this flag.
    Forward(&'static str),
    /// Its value is the time limit in seconds, or in one of Vampire's units.
    Time,
    /// The conjecture asks for answers.
    Question,
    /// It asks for the version.
    Version,
}

pub struct Program {
    /// The name of the link.
    pub name: &'static str,
    /// `None` if it reads SMT-LIB.
    pub dialect: Option<Dialect>,
    /// Arguments of `plica prove`, which the flags may override.
    pub defaults: &'static [&'static str],
    /// Names, separated by spaces, with their effect. A final `*` matches any suffix.
    pub flags: &'static [(&'static str, Effect)],
}

pub const PROGRAMS: [Program; 4] = [VAMPIRE, E, ZIPPERPOSITION, Z3];

/// Sledgehammer sends this value. Others could force options that change the meaning.
const FORCED_OPTIONS: &str =
    "avatar=off:equality_proxy=off:general_splitting=off:inequality_splitting=0:naming=0";

const VAMPIRE: Program = Program {
    name: "vampire",
    dialect: Some(Dialect::Vampire),
    defaults: &["--input=tptp"],
    flags: &[
        ("--version", Version),
        ("-t --time_limit", Time),
        ("-m --memory_limit", Forward("--memory")),
        ("--mode", Choice(&[("casc", Ignore), ("portfolio", Ignore), ("vampire", Ignore)])),
        ("--input_syntax", Choice(&[("tptp", Ignore)])),
        ("-p --proof", Choice(&[("tptp", Ignore), ("off", Alias("--proof=none"))])),
        ("-qa --question_answering", Choice(&[("plain", Question), ("off", Ignore)])),
        ("--forced_options", Choice(&[(FORCED_OPTIONS, Ignore)])),
        ("--schedule --output_axiom_names --proof_extra --bad_option", IgnoreValue),
        ("-av -bce -bd -fd -fde -fsr -nm -rp -updr", IgnoreValue),
    ],
};

const E: Program = Program {
    name: "eprover",
    dialect: Some(Dialect::E),
    defaults: &["--input=tptp", "--time=0", "--proof=none"],
    flags: &[
        ("--version", Version),
        ("--cpu-limit", Time),
        ("--memory-limit", Forward("--memory")),
        ("-p --proof-object", Alias("--proof=tstp")),
        ("--conjectures-are-questions", Question),
        ("--answers", Forward("--answers")),
        ("--auto --auto-schedule --tstp-format --tstp-in --tstp-out", Ignore),
        ("-s --silent -R --print-statistics", Ignore),
    ],
};

const ZIPPERPOSITION: Program = Program {
    name: "zipperposition",
    dialect: Some(Dialect::Zipperposition),
    defaults: &["--input=tptp", "--time=0"],
    flags: &[
        ("--version", Version),
        ("-t --timeout", Time),
        ("-i --input -o --output", Choice(&[("tptp", Ignore)])),
        ("--mode -q", IgnoreValue),
        // The search options of Sledgehammer's slices.
        (
            "-nc --avatar --bool* --check-lambda-free --comb-* --demod-in-var-args --e-* \
             --eq-encode --ext-rules* --fluid* --ho-* --ignore-orphans --interpret-bool-funs \
             --ite-axioms --kbo-* --lambda-demod --lambdasup --lazy-cnf* --max-inferences \
             --no-max-vars --ord --post-cnf-lambda-lifting --prec-gen-fun --presaturate \
             --recognize-injectivity --rewrite-before-cnf --scan-clause-ac --select --sine* \
             --solid-subsumption --solve-formulas --split-only-ground --subvarsup --sup-* \
             --tmp-dir --tptp-def-as-rewrite --tptp-rewrite-formulas-only --trigger-bool-inst \
             --try-e",
            Ignore,
        ),
    ],
};

const Z3: Program = Program {
    name: "z3",
    dialect: None,
    defaults: &["--input=smtlib", "--time=0"],
    flags: &[
        ("-version --version", Version),
        ("-T", Time),
        ("-memory", Forward("--memory")),
        ("-in -smt2 -nw -st -v", Ignore),
        ("auto_config AUTO_CONFIG smt.* sat.* nlsat.*", Ignore),
    ],
};
