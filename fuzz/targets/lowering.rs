//! A polymorphic or higher-order problem is either refused with a message, or lowered and searched
//! without a panic or a refused proof.
#![no_main]

use plica_logic::{Limits, Stop};
use plica_portfolio::{SearchOutcome, SearchRequest, Workbench};
use plica_tptp::{Reader, Source};

const STRATEGIES: [&str; 4] = [
    "engine=instantiation,unfold_constants=all,extensionality_cost=1",
    "engine=instantiation,lambdas=variables,primitives=1,abstractions=2,substitutions=20",
    "lambdas=combinators,function_axioms=true,function_equations=keep",
    "arities=minimal,unfold_constants=off,primitives=2,enumerated_lambdas=5",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Includes would read this machine's files.
    if text.contains("include") {
        return;
    }
    let problem = match Reader::default().read(Source::from_text("input", text)) {
        Ok(reader) => reader.finish(),
        Err(error) => return assert!(!error.format_report().is_empty()),
    };
    if problem.needs_lowering() {
        let result = Workbench::new(problem).run_strategy(&SearchRequest {
            strategy: STRATEGIES[text.len() % STRATEGIES.len()].parse().expect("it is valid"),
            scoring_model: None,
            premise_scores: &[],
            seed: 0,
            limits: Limits { effort: 50_000, memory: 1 << 28, stop: Stop::default() },
            max_copy_bytes: 1 << 28,
            records_sample: false,
        });
        assert!(!matches!(result.outcome, SearchOutcome::InternalError(_)), "{:?}", result.outcome);
    }
});
