//! The 4x4x4's reduction, from several sides, with any method for the 3x3x3 at its end.

use std::sync::{Mutex, OnceLock};

use cubewright_cube::{Cube, Hold, Size};
use cubewright_notation::Alg;
use cubewright_search::Run;
use cubewright_solvers::four::{Counting, Reducer, as_three, from_three};

use crate::four::length;
use crate::staged::{after_stages, stages_of, turning_for};
use crate::whole::Found;
use crate::{Error, Method, Request, Solver, Stage};

const DEFAULT_ORIENTATIONS: usize = 8;

#[derive(Default)]
pub struct Reducers {
    ready: [OnceLock<Reducer>; 2],
    /// Held while one is made, so that threads wait for one copy.
    making: Mutex<()>,
}

impl Solver {
    fn reducer(&self, counting: Counting) -> Result<&Reducer, Error> {
        let slot = &self.reducers.ready[counting as usize];
        let _turn = slot.get().is_none().then(|| self.reducers.making.lock());
        if slot.get().is_none() {
            let _ = slot.set(Reducer::new(counting, self.context())?);
        }
        Ok(slot.wait())
    }

    pub(crate) fn reduction(
        &self,
        cube: &Cube,
        counting: Counting,
        request: &Request,
    ) -> Result<Found, Error> {
        let (reducer, finish) = (self.reducer(counting)?, request.finish.unwrap_or(Method::TwoPhase));
        let mut reductions = Vec::new();
        for (Hold(view), _) in
            Hold::all(Size::FOUR).into_iter().take(request.orientations.unwrap_or(DEFAULT_ORIENTATIONS))
        {
            let legs = reducer.reduce(cube, view, &Run::new(self.context(), None));
            reductions.push(stages_of(legs, Size::FOUR, request));
        }
        let mut seconds: f64 = reductions.iter().flatten().map(|stage| stage.seconds).sum();
        reductions.sort_by_cached_key(|stages| length(stages, request.metric));
        // A finish that takes long has nearly one length, so it is not worth trying on the others.
        let is_slow =
            matches!(finish, Method::Optimal | Method::KunkleCooperman | Method::ThistlethwaiteBlocks);
        if is_slow {
            reductions.truncate(1);
        }
        let metric =
            if finish.searches_whole() { turning_for(request.metric).metric() } else { request.metric };
        let (faces, buffers) = (request.faces.clone(), request.buffers);
        let on_three = Request {
            method: Some(finish),
            metric,
            faces,
            buffers,
            time: request.time.filter(|_| is_slow),
            ..Request::default()
        };
        let mut best: Option<(usize, Found)> = None;
        for mut stages in reductions {
            if best.is_some() && request.time.is_some_and(|time| seconds > time.as_secs_f64()) {
                break;
            }
            let reduced = after_stages(cube, &stages);
            let three = Cube::try_from(as_three(&reduced)).map_err(|_| Error::FailedReplay)?;
            let (answer, reduced_after) = (self.solve_cube(&three, &on_three)?, Some(stages.len()));
            let widened = |alg: Alg| Alg {
                size: Size::FOUR,
                moves: alg.moves.into_iter().map(from_three).collect(),
                style: request.style,
            };
            stages.extend(
                answer.stages.into_iter().map(|stage| Stage { moves: widened(stage.moves), ..stage }),
            );
            seconds += answer.seconds;
            let length = length(&stages, request.metric);
            if best.as_ref().is_none_or(|best| length < best.0) {
                best = Some((length, Found { stages, reduced_after, memo: answer.memo, ..Found::default() }));
            }
        }
        Ok(Found { seconds, ..best.map(|best| best.1).unwrap_or_default() })
    }
}
