use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// Its time ran out.
    #[error("the time ran out")]
    TimeUp,
    /// It was cancelled.
    #[error("interrupted")]
    Cancelled,
    /// The system refused the memory for a table.
    #[error("there is not enough memory for the tables")]
    OutOfMemory,
    /// The GPU, or its driver, did not do what was asked.
    #[error("the GPU failed")]
    GpuFailed,
}

/// A switch that stops work from another thread. Clones share the switch, and it stays thrown.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Default)]
struct Switch {
    thrown: AtomicBool,
    parent: Option<Cancel>,
    condition: Option<Box<dyn Fn() -> bool + Send + Sync>>,
}

impl std::fmt::Debug for Switch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.thrown.fmt(f)
    }
}

impl Cancel {
    /// A switch for part of the work, which this one also throws.
    pub fn child(&self) -> Cancel {
        Cancel(Arc::new(Switch { parent: Some(self.clone()), ..Switch::default() }))
    }

    /// The same, and it counts as thrown whenever `condition` holds.
    pub fn child_when(&self, condition: impl Fn() -> bool + Send + Sync + 'static) -> Cancel {
        Cancel(Arc::new(Switch {
            parent: Some(self.clone()),
            condition: Some(Box::new(condition)),
            ..Switch::default()
        }))
    }

    /// Asks the work to stop, which it does within milliseconds.
    pub fn cancel(&self) {
        self.0.thrown.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.thrown.load(Ordering::Relaxed)
            || self.0.parent.as_ref().is_some_and(Cancel::is_cancelled)
            || self.0.condition.as_ref().is_some_and(|holds| holds())
    }

    /// Fails once the switch has been thrown.
    pub fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

/// How long one search may go on.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    deadline: Option<Instant>,
    cancel: &'a Cancel,
}

impl<'a> Budget<'a> {
    /// A budget of `time` from now, or of any time, until `cancel` is thrown.
    pub fn new(time: Option<Duration>, cancel: &'a Cancel) -> Self {
        Budget { deadline: time.and_then(|time| Instant::now().checked_add(time)), cancel }
    }

    /// The time that is left, which without a deadline is ages.
    pub fn left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails once the budget is spent. With a deadline this reads the clock, so call it every few
    /// microseconds rather than at every node.
    pub fn check(&self) -> Result<(), Stop> {
        self.cancel.check()?;
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::TimeUp)
        } else {
            Ok(())
        }
    }
}
