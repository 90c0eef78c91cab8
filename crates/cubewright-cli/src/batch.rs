//! Runs a command on its argument, or on each cube of a file or a stream.

use std::fs::File;
use std::io::{self, IsTerminal, Read};

use cubewright::notation::{Batch, Record};
use cubewright::{Error, Solver};
use serde::Serialize;

use crate::App;
use crate::args::Source;
use crate::output::{Failure, Status, location, tell};

/// What a command makes of one cube.
pub trait Reply: Serialize {
    fn plain(&self) -> String;

    fn notes(&self) -> &[String] {
        &[]
    }
}

#[derive(Serialize)]
struct Numbered<T> {
    line: usize,
    #[serde(flatten)]
    body: T,
}

/// What is to be written about one cube.
struct Printed {
    stdout: Option<String>,
    stderr: Vec<String>,
    status: Status,
}

pub fn for_each_cube<T: Reply>(
    app: &App,
    source: &Source,
    work: impl Fn(&str) -> Result<T, Error> + Sync,
) -> Result<Status, Error> {
    for_each_cube_on(app, &app.solver, source, work)
}

/// The solver's device decides how many cubes are under way at once.
pub fn for_each_cube_on<T: Reply>(
    app: &App,
    solver: &Solver,
    source: &Source,
    work: impl Fn(&str) -> Result<T, Error> + Sync,
) -> Result<Status, Error> {
    let mut worst = Status::Done;
    let mut emit = |Printed { stdout, stderr, status }| {
        if status == Status::Interrupted {
            return Err(Error::Interrupted);
        }
        worst = worst.max(status);
        stdout.map_or(Ok(()), |line| app.output.print(&line))?;
        if !stderr.is_empty() {
            app.output.flush()?;
            tell(stderr.join("\n"));
        }
        if app.cancel.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    };
    if let Some(text) = source.argument() {
        if text.starts_with("--") && !text.contains('\n') && text.contains(char::is_alphabetic) {
            return Err(Error::Usage(format!("there is no option {text:?}; see --help")));
        }
        emit(describe(app, None, text, work(text)))?;
        return Ok(worst);
    }
    let (name, stream) = open(source)?;
    let mut batch = if source.is_moves() { Batch::of_moves(stream) } else { Batch::new(stream) };
    let next = batch.next();
    batch.title().inspect(|line| tell(format_args!("note: line {line}: skipped as a title")));
    if next.is_none() {
        tell(format_args!("note: there are no cubes in {name}"));
    }
    for records in next.into_iter().chain(batch) {
        let records = records.map_err(|cause| Error::Io { what: format!("cannot read {name}"), cause })?;
        let answer = |index: usize| match &records[index] {
            Record { line, text: Ok(text) } => describe(app, Some(*line), text, work(text)),
            Record { line, text: Err(fault) } => {
                describe::<T>(app, Some(*line), "", Err(fault.clone().into()))
            }
        };
        match records.len() {
            count if count == 1 || source.one_at_a_time => {
                (0..count).try_for_each(|index| emit(answer(index)).and_then(|()| app.output.flush()))?
            }
            count => app.output.flowing(|| solver.in_order(count, answer, &mut emit))?,
        }
        app.output.flush()?;
    }
    Ok(worst)
}

fn open(source: &Source) -> Result<(String, Box<dyn Read + Send>), Error> {
    let Some(path) = source.file.as_deref().filter(|&path| path != "-") else {
        if io::stdin().is_terminal() {
            tell("reading a cube from each line; end with Ctrl-D");
        }
        return Ok(("stdin".into(), Box::new(io::stdin())));
    };
    let name = path.display().to_string();
    let file = File::open(path).map_err(|cause| Error::Io { what: format!("cannot read {name}"), cause })?;
    Ok((name, Box::new(file)))
}

/// `line` is none for a cube that was given as an argument.
fn describe<T: Reply>(app: &App, line: Option<usize>, text: &str, result: Result<T, Error>) -> Printed {
    let place = || line.map_or(String::new(), |line| format!("line {line}: "));
    let number = line.unwrap_or(1);
    match result {
        Ok(reply) => Printed {
            stdout: Some(app.output.render(&Numbered { line: number, body: &reply }, || reply.plain())),
            stderr: reply.notes().iter().map(|note| format!("note: {}{note}", place())).collect(),
            status: Status::Done,
        },
        Err(error) => {
            let word = || if error.is_beyond_limits() { "NONE".into() } else { "ERROR".into() };
            let stdout = app.output.render(&Numbered { line: number, body: Failure { error: &error } }, word);
            Printed {
                stdout: (line.is_some() || app.output.json).then_some(stdout),
                stderr: [format!("error: {}{error}", place())]
                    .into_iter()
                    .chain(location(&error, text))
                    .collect(),
                status: Status::from(&error),
            }
        }
    }
}

/// Tells how an option's text was read.
pub fn note_option(name: &str, notes: &[String]) {
    notes.iter().for_each(|note| tell(format_args!("note: {name}: {note}")));
}

/// Shows where in an option's text the error is, if there is one.
pub fn in_option<T>(name: &str, text: &str, read: Result<T, impl Into<Error>>) -> Result<T, Error> {
    read.map_err(Into::into).inspect_err(|error| {
        tell(format_args!(
            "in {name}:{}",
            location(error, text).map_or(String::new(), |lines| format!("\n{lines}"))
        ));
    })
}
