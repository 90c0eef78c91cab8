//! Runs calls beside the server: a limited number at once, each for a limited time, and only while its client waits.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use cubewright::calls::Call;
use cubewright::{Cancel, Progress, Report, Solver};
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::refusal::Refusal;

/// A client hears of progress at most this often.
const QUIET: Duration = Duration::from_millis(50);
/// Work that is stopped has this long to hand in its best so far.
const GRACE: Duration = Duration::from_millis(500);

pub struct Jobs {
    solver: Solver,
    time: Duration,
    places: Arc<Semaphore>,
    /// A study may take most of the memory, so only one runs at a time.
    study: Arc<Semaphore>,
}

/// A call under way. Dropping it stops the work.
pub struct Job {
    cancel: Cancel,
    time: Duration,
    deadline: Instant,
    reports: watch::Receiver<Option<Report>>,
    work: JoinHandle<Result<String, cubewright::Error>>,
}

/// Writes a report to stderr if it is a note, which may name the server's files. Otherwise, gives it back.
pub fn log(report: Report) -> Option<Report> {
    if report.fraction.is_none() {
        let _ = writeln!(std::io::stderr(), "{}", report.step);
    }
    report.fraction.map(|_| report)
}

impl Jobs {
    pub fn new(solver: Solver, time: Duration, places: usize) -> Jobs {
        let time = time.min(Duration::from_secs(u32::MAX.into()));
        Jobs { solver, time, places: Semaphore::new(places).into(), study: Semaphore::new(1).into() }
    }

    pub async fn start(&self, call: impl Call + Send + 'static, is_study: bool) -> Result<Job, Refusal> {
        let busy = |message| Refusal::new(StatusCode::TOO_MANY_REQUESTS, "busy", message);
        let place =
            self.places.clone().try_acquire_owned().map_err(|_| busy("too many requests are under way"))?;
        // A page that drops one study for the next must not be refused while the first winds up.
        let study = match is_study {
            true => Some(
                timeout(GRACE, self.study.clone().acquire_owned())
                    .await
                    .map_err(|_| busy("another count is under way"))?,
            ),
            false => None,
        };
        let (cancel, (reporter, reports)) = (Cancel::default(), watch::channel(None));
        let progress = Progress::new(move |event| {
            _ = Report::of(event).and_then(log).map(|report| reporter.send(Some(report)))
        });
        let switch = cancel.clone();
        let solver = self.solver.for_job(move || switch.is_cancelled(), Some(progress));
        let work = tokio::task::spawn_blocking(move || {
            let _held = (place, study);
            Ok(serde_json::to_string(&call.answer(&solver)?).expect("replies have no keys but strings"))
        });
        Ok(Job { cancel, time: self.time, deadline: Instant::now() + self.time, reports, work })
    }
}

impl Job {
    /// The reply, as JSON.
    pub async fn reply(&mut self) -> Result<String, Refusal> {
        Job::wait(&mut self.work, &self.cancel, self.deadline, self.time).await
    }

    /// The next report of progress, or else the reply.
    pub async fn news(&mut self) -> Result<Report, Result<String, Refusal>> {
        let report = async {
            sleep(QUIET).await;
            self.reports.changed().await.ok()?;
            self.reports.borrow_and_update().clone()
        };
        tokio::select! {
            Some(report) = report => Ok(report),
            reply = Job::wait(&mut self.work, &self.cancel, self.deadline, self.time) => Err(reply),
        }
    }

    async fn wait(
        work: &mut JoinHandle<Result<String, cubewright::Error>>,
        cancel: &Cancel,
        deadline: Instant,
        time: Duration,
    ) -> Result<String, Refusal> {
        let ended = match timeout_at(deadline, &mut *work).await {
            Err(_) => {
                cancel.cancel();
                timeout_at(deadline + GRACE, work).await
            }
            ended => ended,
        };
        match ended {
            Ok(Ok(Err(cubewright::Error::Interrupted))) | Err(_) => {
                let message =
                    format!("the server gives a request {} s; its --time gives more", time.as_secs_f64());
                Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "time-up", message))
            }
            Ok(Ok(reply)) => Ok(reply?),
            Ok(Err(_)) => Err(Refusal::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "bug",
                "the work failed; please report this request as a bug",
            )),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
