//! The methods that go through named stages: the historical ones, and those for people.

use std::sync::OnceLock;
use std::time::Duration;

use cubewright_cube::{Cube, Cube3, Face, Metric, Size, Stickers, simplify};
use cubewright_notation::Alg;
use cubewright_search::Run;
use cubewright_solvers::chains::{Chain, Link, historical};
use cubewright_solvers::human::{Blindfold, Layered};
use cubewright_solvers::optimal::{Optimal, Wanted};
use cubewright_solvers::{Leg, Turning};

use crate::whole::Found;
use crate::{Error, Method, Request, Solver, Stage};

/// A last stage is far shallower than a random cube, and needs only the first few optimal tables.
pub const SETS_FOR_A_STAGE: usize = 3;

/// With less memory for tables than this, a stage would take far too long.
const LEAST_BYTES: u64 = 2 << 20;

enum Ready {
    Chain(Chain),
    Layered(Layered),
    Blindfold(Blindfold),
}

/// Each method, made ready for each turning when it is first used.
#[derive(Default)]
pub struct Staged([[OnceLock<Ready>; 2]; Method::ALL.len()]);

/// These methods search face turns only, so all that a metric decides is what a half turn costs.
pub fn turning_for(metric: Metric) -> Turning {
    if matches!(metric, Metric::Qtm | Metric::Ssqtm | Metric::Aqtm) {
        Turning::Quarter
    } else {
        Turning::Half
    }
}

impl Solver {
    fn ready(&self, method: Method, turning: Turning) -> &Ready {
        let chain = |links: fn() -> Vec<Link>| Ready::Chain(Chain::new(links(), turning, self.allowance()));
        self.staged.0[method as usize][turning as usize].get_or_init(|| match method {
            Method::Thistlethwaite => chain(historical::thistlethwaite),
            Method::ThistlethwaiteBlocks => chain(historical::thistlethwaite_blocks),
            Method::Kloosterman => chain(historical::kloosterman),
            Method::Reid => chain(historical::reid),
            Method::KunkleCooperman => chain(historical::kunkle_cooperman),
            Method::Cfop => Ready::Layered(Layered::cfop(turning, self.allowance())),
            Method::Lbl => Ready::Layered(Layered::beginner(turning, self.allowance())),
            Method::M2 => Ready::Blindfold(Blindfold::m2()),
            Method::Pochmann => Ready::Blindfold(Blindfold::pochmann()),
            _ => unreachable!("{method} has a search of its own"),
        })
    }

    pub(crate) fn in_stages(&self, method: Method, cube: Cube3, request: &Request) -> Result<Found, Error> {
        let turning = turning_for(request.metric);
        self.shelves.supplies.memory.has_room_for(LEAST_BYTES)?;
        let ready = self.ready(method, turning);
        let (run, mut memo) = (&mut Run::new(self.context(), request.time), None);
        let legs = match ready {
            Ready::Chain(chain) => chain.solve_with(cube, run, |_, cube, longest, run| {
                let loan =
                    run.off_the_clock(|| self.shelves.optimal(turning, false).lend(SETS_FOR_A_STAGE))?;
                let wanted = Wanted { longest, time: run.left(), ..Wanted::SHORTEST };
                let outcome = Optimal::new(&loan, run.context).solve(cube, wanted, |_| None);
                run.nodes += outcome.nodes;
                outcome.stopped.map_or(Ok(()), Err)?;
                Ok::<_, Error>(
                    outcome.solutions.first().map(|turns| turns.iter().map(|turn| turn.to_move()).collect()),
                )
            })?,
            Ready::Layered(layered) => {
                let faces = request.faces.as_ref().map_or(&[Face::D][..], |faces| faces.faces());
                let faces = if faces.is_empty() {
                    &[Face::D, Face::U, Face::R, Face::F, Face::L, Face::B]
                } else {
                    faces
                };
                let tried = faces
                    .iter()
                    .map(|&face| layered.solve(cube, face, run))
                    .collect::<Result<Vec<_>, _>>()?;
                let length = |legs: &Vec<Leg>| {
                    request.metric.length(
                        Size::THREE,
                        &simplify(Size::THREE, legs.iter().flat_map(|leg| leg.moves.iter().copied())),
                    )
                };
                tried.into_iter().min_by_key(length).unwrap_or_default()
            }
            Ready::Blindfold(blindfold) => {
                let (letters, legs) = blindfold.solve(cube, request.buffers, run);
                memo = Some(letters);
                legs
            }
        };
        let stages = stages_of(legs, Size::THREE, request);
        Ok(Found { stages, memo, seconds: run.elapsed().as_secs_f64(), ..Found::default() })
    }
}

pub fn after_stages(cube: &Cube, stages: &[Stage]) -> Stickers {
    stages.iter().fold(cube.stickers().clone(), |stickers, stage| stickers.after(&stage.moves.moves))
}

pub fn stages_of(legs: Vec<Leg>, size: Size, request: &Request) -> Vec<Stage> {
    let mut before = (Duration::ZERO, 0);
    let stage = |Leg { name, case, moves, time, nodes }| {
        let (time_before, nodes_before) = std::mem::replace(&mut before, (time, nodes));
        let (moves, seconds) =
            (Alg { size, moves, style: request.style }, time.saturating_sub(time_before).as_secs_f64());
        Stage { name, case, moves, seconds, nodes: nodes - nodes_before }
    };
    legs.into_iter().map(stage).collect()
}
