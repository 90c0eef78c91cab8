//! Notes on stderr about slow work, with bars if it is a terminal.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};

use cubewright::{Event, Fault, Progress};
use indicatif::{HumanBytes, MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::tell;

/// A missing table smaller than this is built before anyone could read about it.
const QUIET_BYTES: usize = 16 << 20;
const STEPS: f64 = 1000.0;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

#[derive(Default)]
struct Shown {
    build: Option<ProgressBar>,
    search: Option<ProgressBar>,
    work: Option<ProgressBar>,
    /// The deepest search that has been mentioned, where there are no bars.
    depth: usize,
}

pub fn on_stderr() -> Progress {
    let shown = Mutex::new(Shown::default());
    Progress::new(move |event| shown.lock().expect("no thread has panicked").update(event))
}

/// Hides the bars while something else is written.
pub fn around_bars(write: impl FnOnce()) {
    BARS.suspend(write);
}

fn new_bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is sound");
    BARS.add(ProgressBar::new(STEPS as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}

impl Shown {
    fn update(&mut self, event: Event<'_>) {
        match event {
            Event::BuildStarted { table, path, reason }
                if table.bytes >= QUIET_BYTES || reason != Fault::Missing =>
            {
                let place = path.map_or("memory".into(), |path| path.display().to_string());
                let why = if reason == Fault::Missing {
                    String::new()
                } else {
                    format!("; the stored one is {reason}")
                };
                tell(format_args!(
                    "building {} ({}) in {place}{why}",
                    table.name,
                    HumanBytes(table.bytes as u64)
                ));
                self.build = Some(new_bar("building {wide_bar} {percent:>3}% {eta}"));
            }
            Event::Building { fraction } => {
                self.build.iter().for_each(|bar| bar.set_position((fraction * STEPS) as u64))
            }
            Event::BuildEnded => self.build = None,
            Event::NotSaved { path, error } => {
                tell(format_args!(
                    "note: cannot write {} ({error}), so the table lives in memory",
                    path.display()
                ));
            }
            Event::Searching { depth, fraction, best } => {
                let best = best.map_or(String::new(), |length| format!(", best so far {length}"));
                if io::stderr().is_terminal() {
                    let bar = self
                        .search
                        .get_or_insert_with(|| new_bar("{msg} {wide_bar} {percent:>3}% {elapsed}"));
                    bar.set_message(format!("searching depth {depth}{best}"));
                    bar.set_position((fraction * STEPS) as u64);
                } else if depth > self.depth {
                    self.depth = depth;
                    tell(format_args!("searching depth {depth}{best}"));
                }
            }
            Event::SearchEnded => self.search = None,
            Event::Working { step, fraction } => {
                let bar = self.work.get_or_insert_with(|| new_bar("{msg} {wide_bar} {percent:>3}% {eta}"));
                bar.set_message(step.to_string());
                bar.set_position((fraction * STEPS) as u64);
            }
            Event::WorkEnded => self.work = None,
            _ => {}
        }
    }
}
