//! `plica clausify`.

use crate::output::print_output;
use crate::{input, unix};
use plica::{InputLanguage, Stop};
use plica_logic::with_stack_for;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A first-order TPTP problem, or - for standard input
    file: PathBuf,
}

pub fn run(Arguments { file }: &Arguments) -> anyhow::Result<ExitCode> {
    anyhow::ensure!(
        InputLanguage::from_path(file) == InputLanguage::Tptp,
        "`clausify` reads first-order TPTP only: an SMT-LIB script has no first-order clause form"
    );
    let problem = input::parse_tptp_problem(input::read_source(file)?)?;
    anyhow::ensure!(
        problem.typed.is_none(),
        "`clausify` reads first-order TPTP only: a problem with arithmetic, datatypes, polymorphism, or formulas or functions as terms has no first-order clause form"
    );
    let depth = problem.nesting_depth;
    let clausified =
        plica_clausify::clausify(problem, Default::default(), Default::default(), &Stop::default())
            .expect("the token is never cancelled");
    print_output(&with_stack_for(depth, || {
        plica_tptp::write_clauses(&clausified.derivation.context, &clausified.clauses)
    }))?;
    unix::exit(0)
}
