//! Any bytes are either refused with a message, or clausified and printed in a form that reads back.
#![no_main]

use plica_logic::{Problem, Stop, with_stack_for};
use plica_tptp::{Error, Reader, Source, write_problem};

fn read(source: Source) -> Result<Problem, Error> {
    Ok(Reader::default().read(source)?.finish())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::from_reader("input", bytes) else { return };
    // Includes would read this machine's files.
    if source.text.contains("include") {
        return;
    }
    match read(source) {
        Err(error) => assert!(!error.format_report().is_empty()),
        // Its statements are an abstraction, which is never printed.
        Ok(problem) if problem.typed.is_some() => {}
        Ok(problem) => with_stack_for(problem.nesting_depth, || {
            plica_clausify::clausify(
                problem.clone(),
                Default::default(),
                Default::default(),
                &Stop::default(),
            )
            .expect("nothing stops it");
            let again = read(Source::from_text("printed", write_problem(&problem)))
                .expect("what is printed reads back");
            assert_eq!(again.statements.len(), problem.statements.len());
        }),
    }
});
