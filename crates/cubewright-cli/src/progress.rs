//! Notes on stderr about slow work, with bars if it is a terminal.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};

use cubewright::{Event, Progress, Report};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::tell;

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
        let Report { step, fraction } =
            Report::of(event).unwrap_or(Report { step: String::new(), fraction: None });
        let position = (fraction.unwrap_or(0.0) * STEPS) as u64;
        let advance = |bar: &mut Option<ProgressBar>, template| {
            let bar = bar.get_or_insert_with(|| new_bar(template));
            bar.set_message(step.clone());
            bar.set_position(position);
        };
        match event {
            Event::BuildStarted { .. } if !step.is_empty() => {
                tell(step);
                self.build = Some(new_bar("building {wide_bar} {percent:>3}% {eta}"));
            }
            Event::Building { .. } => self.build.iter().for_each(|bar| bar.set_position(position)),
            Event::BuildEnded => self.build = None,
            Event::NotSaved { .. } => tell(step),
            Event::Searching { .. } if io::stderr().is_terminal() => {
                advance(&mut self.search, "{msg} {wide_bar} {percent:>3}% {elapsed}")
            }
            Event::Searching { depth, .. } if depth > self.depth => {
                self.depth = depth;
                tell(step);
            }
            Event::SearchEnded => self.search = None,
            Event::Working { .. } => advance(&mut self.work, "{msg} {wide_bar} {percent:>3}% {eta}"),
            Event::WorkEnded => self.work = None,
            _ => {}
        }
    }
}
