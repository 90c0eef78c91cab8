//! Work without the GIL that Ctrl-C still stops.
//!
//! Python runs its signal handlers only when the main thread asks. So the calling thread asks now and then, from
//! within the library's checks for cancellation, and a handler's exception cancels the job.

use std::cell::RefCell;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use cubewright::{Error, Solver};
use pyo3::prelude::*;

use crate::exception;

const ASK_EVERY: Duration = Duration::from_millis(20);
/// Work that is aside has this long to stop. If it is setting up a table just then, it is left to end by itself.
const GRACE: Duration = Duration::from_millis(100);

thread_local! {
    /// Of the call that this thread is in, or works for.
    static WATCH: RefCell<Weak<Watch>> = const { RefCell::new(Weak::new()) };
}

struct Watch {
    caller: ThreadId,
    next: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

/// Ends this thread's call with an exception from Python code that it ran, where a signal's handler may have run too.
pub fn raise(py: Python<'_>, exception: PyErr) {
    match WATCH.with_borrow(Weak::upgrade) {
        Some(watch) => _ = watch.raised.set(exception),
        None => exception.write_unraisable(py, None),
    }
}

impl Watch {
    fn is_interrupted(&self) -> bool {
        if WATCH.with_borrow(|own| std::ptr::eq(own.as_ptr(), self))
            && thread::current().id() == self.caller
            && self.is_due()
        {
            Python::try_attach(|py| py.check_signals().unwrap_or_else(|exception| raise(py, exception)));
        }
        self.raised.get().is_some()
    }

    fn is_due(&self) -> bool {
        let (now, mut next) = (Instant::now(), self.next.lock().expect("no thread has panicked"));
        now >= *next && {
            *next = now + ASK_EVERY;
            true
        }
    }
}

/// Does `work` on this thread, which adds under a microsecond.
pub fn here<T: Send>(
    py: Python<'_>,
    solver: &Solver,
    work: impl FnOnce(Solver) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let watch = Arc::new(Watch {
        caller: thread::current().id(),
        next: Mutex::new(Instant::now() + ASK_EVERY),
        raised: OnceLock::new(),
    });
    let (watching, outer) = (watch.clone(), WATCH.replace(Arc::downgrade(&watch)));
    let result = py.detach(|| work(solver.for_job(move || watching.is_interrupted(), None)));
    WATCH.set(outer);
    match watch.raised.get() {
        Some(raised) => Err(raised.clone_ref(py)),
        None => result.map_err(|error| exception(py, &error)),
    }
}

/// Does `work` on another thread, so that Ctrl-C is answered even while it asks nothing.
pub fn aside<T: Send + 'static>(
    py: Python<'_>,
    solver: &Solver,
    work: impl FnOnce(Solver) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    here(py, solver, |job| {
        let ((working, done), asker, watch) = (channel::<()>(), job.clone(), WATCH.with_borrow(Weak::clone));
        let is_running = |wait| done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        let worker = thread::Builder::new().spawn(move || {
            let _working = working;
            WATCH.set(watch);
            work(job)
        });
        let worker = worker.map_err(|cause| Error::Io { what: "cannot start a thread".into(), cause })?;
        while is_running(ASK_EVERY) {
            if asker.check_cancel().is_err() && is_running(GRACE) {
                return Err(Error::Interrupted);
            }
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
