//! The `cubewright` command: a thin front over the library of that name.

mod analysis;
mod args;
mod batch;
mod benchmark;
mod commands;
mod manual;
mod output;
mod progress;
mod proofs;
mod rows;
mod santa;
mod solve;
mod tables;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use cubewright::{Cancel, Config, Error, Solver};

use args::{Cli, Command};
use output::{Output, Status};

/// After Ctrl-C, work has this long to stop by itself. A read from a terminal never does.
const GRACE: Duration = Duration::from_millis(150);

/// What every command works with.
struct App {
    config: Config,
    solver: Solver,
    output: Output,
    cancel: Cancel,
}

fn main() -> ExitCode {
    let Cli { command, shared } = Cli::parse();
    let cancel = Cancel::default();
    let config = Config {
        threads: shared.threads,
        memory: shared.memory,
        tables: shared.tables,
        cancel: cancel.clone(),
        progress: progress::on_stderr(),
        ..Config::default()
    };
    let app = App { solver: Solver::new(config.clone()), config, output: Output::new(shared.json), cancel };
    let interrupt = app.cancel.clone();
    // Its thread comes after the solver, which sets the allocator for `ulimit -v`. Without a handler, Ctrl-C still ends the program.
    let _ = ctrlc::set_handler(move || {
        interrupt.cancel();
        std::thread::sleep(GRACE);
        let _whole = output::WRITING.lock();
        std::process::exit(Status::Interrupted as i32);
    });
    let result = run(&app, &command);
    let status = match app.output.flush().and(result) {
        _ if app.cancel.is_cancelled() => Status::Interrupted,
        Ok(status) => status,
        Err(Error::Io { cause, .. }) if cause.kind() == std::io::ErrorKind::BrokenPipe => Status::Done,
        Err(error) => app.output.fail(&error),
    };
    ExitCode::from(status as u8)
}

fn run(app: &App, command: &Command) -> Result<Status, Error> {
    match command {
        Command::Solve(args) => solve::run(app, args),
        Command::Scramble(args) => commands::scramble(app, args),
        Command::Apply(args) => commands::apply(app, args),
        Command::Check(source) => commands::check(app, source),
        Command::Show(args) => commands::show(app, args),
        Command::Convert(args) => commands::convert(app, args),
        Command::Measure(source) => commands::measure(app, source),
        Command::Moves(args) => commands::moves(app, args),
        Command::Inspect(args) => analysis::inspect(app, args),
        Command::Census(args) => analysis::census(app, args),
        Command::Estimate(args) => analysis::estimate(app, args),
        Command::Bound(args) => proofs::bound(app, args),
        Command::Coset(args) => proofs::coset(app, args),
        Command::Campaign(command) => proofs::campaign(app, command),
        Command::Santa(command) => santa::run(app, command),
        Command::Benchmark(args) => benchmark::run(app, args),
        Command::Tables(command) => tables::run(app, command),
        Command::Completions(args) => manual::completions(app, args),
        Command::Man(args) => manual::man(app, args),
    }
}
