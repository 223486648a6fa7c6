//! The `plica` command: arguments, printing and signals around the library.

mod allocator;
mod arguments;
mod bench;
mod check;
mod clausify;
mod cli;
mod drop_in;
mod generate;
mod input;
mod inspect;
mod learn;
mod output;
mod progress;
mod prove;
mod report;
mod shard;
mod slurm;
mod status_line;
mod unix;
mod why3;

use clap::CommandFactory;
use cli::{Cli, Command};
use std::process::ExitCode;
use std::time::Instant;

fn main() -> ExitCode {
    let start = Instant::now();
    let result = match drop_in::find_called_program() {
        Some(program) => drop_in::run(program, start),
        None => run_command(cli::parse_command_line(), start),
    };
    result.unwrap_or_else(|error| {
        output::print_error(&error);
        ExitCode::FAILURE
    })
}

fn run_command(command: Command, start: Instant) -> anyhow::Result<ExitCode> {
    match command {
        Command::Prove(arguments) => prove::run(&arguments, start),
        Command::Learn(arguments) => learn::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Clausify(arguments) => clausify::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments, Cli::command()),
        Command::Why3(arguments) => why3::run(&arguments),
        Command::Links(arguments) => drop_in::links::run(&arguments),
        Command::Shard(arguments) => shard::run(&arguments),
    }
}
