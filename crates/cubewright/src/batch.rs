//! Many cubes at once, on every thread, with the results in order.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::Mutex;

use cubewright_search::Threads;

use crate::shelf::Planner;
use crate::{Answer, Device, Error, Request, Solver};

/// At most this many items are done alone first, to see how much work the rest will be.
const SAMPLE: usize = 16;
/// A cube on a GPU mostly waits, so there are this many under way for each thread.
const WAITING_EACH: usize = 8;

/// Results that are waiting for earlier ones.
struct Queue<T, F> {
    next: usize,
    waiting: VecDeque<Option<T>>,
    emit: F,
}

impl Solver {
    /// Solves each scramble or state.
    ///
    /// ```
    /// use cubewright::{Config, Request, Solver};
    ///
    /// let answers = Solver::new(Config::default()).solve_all(&["R U", "R Q"], &Request::default());
    /// assert_eq!(answers[0].as_ref().unwrap().solution.to_string(), "U' R'");
    /// assert_eq!(answers[1].as_ref().unwrap_err().kind(), "bad-move");
    /// ```
    pub fn solve_all(
        &self,
        cubes: &[impl AsRef<str> + Sync],
        request: &Request,
    ) -> Vec<Result<Answer, Error>> {
        let mut answers = Vec::with_capacity(cubes.len());
        let keep = |answer| {
            answers.push(answer);
            Ok::<(), Infallible>(())
        };
        let Ok(()) = self.in_order(cubes.len(), |index| self.solve(cubes[index].as_ref(), request), keep);
        answers
    }

    /// Does `work` for each index below `count` on the solver's threads, and gives each result to `emit` as
    /// soon as the earlier ones have been. An error from `emit` ends it.
    pub fn in_order<T: Send, E: Send + Sync>(
        &self,
        count: usize,
        work: impl Fn(usize) -> T + Sync,
        mut emit: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut sampled = 0;
        while sampled < count.min(SAMPLE) && !self.shelves.in_use().any(Planner::has_seen_enough) {
            emit(work(sampled))?;
            sampled += 1;
        }
        let expect = |count| self.shelves.in_use().for_each(|shelf| shelf.expect(count));
        expect(count - sampled);
        let queue = Mutex::new(Queue { next: 0, waiting: VecDeque::new(), emit });
        let threads = match NonZeroUsize::new(WAITING_EACH * self.context().threads.count()) {
            Some(count) if self.device == Device::Gpu => Threads::new(count),
            _ => self.context().threads.clone(),
        };
        let result = threads.run(count - sampled, |index| {
            let result = work(sampled + index);
            let Queue { next, waiting, emit } = &mut *queue.lock().expect("no thread has panicked");
            waiting.resize_with(waiting.len().max(index + 1 - *next), || None);
            waiting[index - *next] = Some(result);
            while let Some(Some(result)) = waiting.pop_front_if(|result| result.is_some()) {
                *next += 1;
                // Nothing may be emitted after a failure, so the gap is left open.
                emit(result).inspect_err(|_| {
                    *next -= 1;
                    waiting.push_front(None);
                })?;
            }
            Ok(())
        });
        expect(0);
        result
    }
}
