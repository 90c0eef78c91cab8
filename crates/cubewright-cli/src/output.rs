//! Results on stdout, and everything else on stderr.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};
use cubewright::{Error, Size};
use serde::Serialize;

use crate::progress;

/// The longest that a result waits in the buffer, which saves a system call for each line.
const FLUSH_EVERY: Duration = Duration::from_millis(2);
/// A wider net does not fit a terminal.
const WIDEST_NET: usize = 17;

/// Held while a file is written, so that Ctrl-C does not cut it short.
pub static WRITING: Mutex<()> = Mutex::new(());

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    NoAnswer = 1,
    BadInput = 2,
    Interrupted = 130,
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Status {
        match error {
            Error::Interrupted => Status::Interrupted,
            _ if error.is_beyond_limits() => Status::NoAnswer,
            _ => Status::BadInput,
        }
    }
}

#[derive(Serialize)]
pub struct Failure<'a> {
    pub error: &'a Error,
}

pub struct Output {
    pub json: bool,
    /// Whether stdout takes colours.
    pub coloured: bool,
    stdout: Mutex<BufWriter<Stdout>>,
}

impl Output {
    pub fn new(json: bool) -> Output {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Output { json, coloured, stdout: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())) }
    }

    /// One result, as JSON or as `plain` has it.
    pub fn render(&self, result: &impl Serialize, plain: impl FnOnce() -> String) -> String {
        if !self.json {
            return plain();
        }
        let mut bytes = Vec::with_capacity(512);
        serde_json::to_writer(&mut bytes, result).expect("results have no keys but strings");
        String::from_utf8(bytes).expect("JSON is text")
    }

    pub fn print(&self, line: &str) -> Result<(), Error> {
        let mut stdout = self.stdout();
        stdout.write_all(line.as_bytes()).and_then(|()| stdout.write_all(b"\n")).map_err(cannot_write)
    }

    pub fn flush(&self) -> Result<(), Error> {
        self.stdout().flush().map_err(cannot_write)
    }

    /// Keeps what `work` prints flowing while it works.
    pub fn flowing(&self, work: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        let (working, done) = channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(FLUSH_EVERY) == Err(RecvTimeoutError::Timeout) && self.flush().is_ok()
                {
                }
            });
            let _working = working;
            work()
        })
    }

    /// Reports an error that ends the command.
    pub fn fail(&self, error: &Error) -> Status {
        if self.json {
            let _ = self.print(&self.render(&Failure { error }, String::new)).and_then(|()| self.flush());
        }
        tell(format_args!("error: {error}"));
        error.into()
    }

    fn stdout(&self) -> MutexGuard<'_, BufWriter<Stdout>> {
        self.stdout.lock().expect("no thread has panicked")
    }
}

fn cannot_write(cause: io::Error) -> Error {
    Error::Io { what: "cannot write to stdout".into(), cause }
}

pub fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    // Opening a named pipe may wait for ever, so that comes first.
    File::create(path)
        .and_then(|mut file| {
            let _whole = file.metadata()?.is_file().then(|| WRITING.lock());
            file.write_all(text.as_bytes())
        })
        .map_err(|cause| Error::Io { what: format!("cannot write {}", path.display()), cause })
}

/// Writes a line to stderr, if anyone is there to read it.
pub fn tell(message: impl Display) {
    progress::around_bars(|| drop(io::stderr().write_all(format!("{message}\n").as_bytes())));
}

/// Where in `text` the error lies: its token, or its stickers on the net.
pub fn location(error: &Error, text: &str) -> Option<String> {
    match error {
        Error::Read(error) => error.pointer(text),
        Error::Unsolvable(diagnosis) if !diagnosis.suspects().is_empty() => {
            let size: Size = diagnosis.state.stickers.size();
            let coloured = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
            (size.layers() <= WIDEST_NET).then(|| diagnosis.picture().text(coloured).trim_end().into())
        }
        _ => None,
    }
}
