//! Searches with a goal, moves or a metric of the user's own, and the 2x2x2.

use std::sync::{Arc, RwLock};

use cubewright_cube::{Amount, Cube, Cube3, Face, Hold, Metric, Move, Size, Stickers, Symmetry};
use cubewright_notation::Alg;
use cubewright_search::{Run, Stage as Engine};
use cubewright_solvers::goals::{NamedGoal, Outcome, Quest, Task};

use crate::goal::faces_of;
use crate::target::End;
use crate::whole::{Found, is_cut_short, unfinished};
use crate::{Error, Faces, Goal, Request, Solver, Stage};

/// So many quests keep their tables. When a new one starts, those that have more than so many bytes do not.
const KEPT: usize = 32;
const KEPT_BYTES: u64 = 32 << 20;

#[derive(Clone, PartialEq)]
enum Aim {
    Named(NamedGoal, Option<Faces>),
    Mask(Stickers<Option<Face>>),
}

/// All that a quest depends on.
#[derive(Clone, PartialEq)]
struct Key {
    size: Size,
    aim: Aim,
    moves: Option<Alg>,
    metric: Metric,
}

#[derive(Default)]
pub struct Quests(RwLock<Vec<(Key, Arc<Quest>)>>);

fn usage<T>(message: impl Into<String>) -> Result<T, Error> {
    Err(Error::Usage(message.into()))
}

impl Key {
    fn task(&self) -> Result<Task, Error> {
        let &Key { size, metric, .. } = self;
        if matches!(metric, Metric::Atm | Metric::Aqtm) {
            return usage(format!(
                "--method optimal counts in htm, qtm, stm, sstm or ssqtm, not in {metric}; it is implied by a 2x2x2, \
                 --goal, --solutions, and any --moves but five faces"
            ));
        }
        let outer = Face::ALL.map(|face| Move::outer(face, Amount::Clockwise));
        let slices = outer[..3].iter().map(|&turn| Move { first: 1, last: 1, ..turn });
        let slices = slices.filter(|_| size == Size::THREE && !matches!(metric, Metric::Htm | Metric::Qtm));
        let anywhere =
            Task { size, generators: outer.into_iter().chain(slices).collect(), ..Task::pocket_cube(metric) };
        let task = match &self.aim {
            Aim::Mask(mask) => {
                let goal = cubewright_search::Goal::of_mask(&on_three(mask));
                let Some(goal) = goal else {
                    return usage("no cube fits the mask: it asks for pieces that a cube does not have");
                };
                Task { goal, any_hold: false, ..anywhere }
            }
            Aim::Named(NamedGoal::Solved | NamedGoal::Corners, _) if size == Size::MIN => {
                Task::pocket_cube(metric)
            }
            Aim::Named(named, _) if size == Size::MIN => {
                return usage(format!("{named} is no goal for a {size}; give a mask"));
            }
            Aim::Named(named, faces) => {
                let goal = named.goal();
                Task {
                    places: named.places(faces.as_ref().map(Faces::faces)),
                    any_hold: goal.fixes_centres(),
                    goal,
                    ..anywhere
                }
            }
        };
        let Some(Alg { moves, size: of, .. }) = &self.moves else { return Ok(task) };
        if moves.is_empty() {
            usage("--moves names no moves")
        } else if moves.iter().any(|turn| turn.width() == of.layers()) {
            usage(
                "--moves cannot have rotations, which cost nothing; name the faces that they would bring round",
            )
        } else if *of != size && moves.iter().any(|turn| turn.last > 0) {
            usage(format!("--moves has inner layers of a {of}, but the cube is a {size}"))
        } else {
            Ok(Task { generators: moves.clone(), ..task })
        }
    }
}

/// A 2x2x2's mask is one for the corners of a 3x3x3.
fn on_three(mask: &Stickers<Option<Face>>) -> [Option<Face>; 54] {
    let corner = |place: usize| {
        [0, 2, 6, 8].into_iter().position(|corner| corner == place % 9).map(|corner| place / 9 * 4 + corner)
    };
    std::array::from_fn(|place| {
        mask.labels()[if mask.size() == Size::THREE { place } else { corner(place)? }]
    })
}

impl Solver {
    fn quest(&self, key: &Key) -> Result<Arc<Quest>, Error> {
        let known = |quests: &[(Key, Arc<Quest>)]| {
            quests.iter().find(|known| known.0 == *key).map(|known| known.1.clone())
        };
        if let Some(quest) = known(&self.quests.0.read().expect("no thread has panicked")) {
            return Ok(quest);
        }
        let mut quests = self.quests.0.write().expect("no thread has panicked");
        if let Some(quest) = known(&quests) {
            return Ok(quest);
        }
        let quest = Arc::new(Quest::new(&key.task()?, self.allowance()));
        quests.retain(|(_, quest)| quest.bytes() <= KEPT_BYTES);
        quests.truncate(KEPT - 1);
        quests.insert(0, (key.clone(), quest.clone()));
        Ok(quest)
    }

    pub(crate) fn pocket_cube(&self) -> Result<Arc<Quest>, Error> {
        self.quest(&Key {
            size: Size::MIN,
            aim: Aim::Named(NamedGoal::Solved, None),
            moves: None,
            metric: Metric::Htm,
        })
    }

    /// Searches for the request's goal, which then takes the place of `end`.
    pub(crate) fn pursue(&self, cube: &Cube, end: &mut End, request: &Request) -> Result<Found, Error> {
        let (size, metric, problem) = (cube.size(), request.metric, end.problem(cube));
        let aim = match &request.goal {
            Some(Goal::Mask(mask)) => Aim::Mask(faces_of(mask, cube, request.turns_centres())?),
            Some(Goal::Named(named)) => Aim::Named(*named, request.faces.clone()),
            None => Aim::Named(NamedGoal::Solved, None),
        };
        let key = Key { size, aim, moves: request.moves.clone(), metric };
        let (quest, wanted) = (self.quest(&key)?, self.wanted(request, Engine::LONGEST));
        let mut run = Run::new(self.context(), request.time);
        let Outcome { solutions, lower_bound, stopped } = quest.solve(problem, wanted, &mut run);
        let stopped = stopped.or(is_cut_short(request, wanted, solutions.len()));
        let mut solutions =
            solutions.into_iter().map(|(moves, place)| (Alg { size, moves, style: request.style }, place));
        let Some((moves, place)) = solutions.next() else {
            return Err(match stopped {
                Some(stop) => Error::stopped(stop, lower_bound),
                None if lower_bound > Engine::LONGEST => Error::OutOfReach,
                None => Error::NoSolution { max_length: wanted.longest, metric },
            });
        };
        let (name, case) = match key.aim {
            Aim::Named(named, _) if named == NamedGoal::Solved || size == Size::MIN => ("search", None),
            Aim::Named(named, _) => {
                *end =
                    partial(is_in_goal(quest, cube.scheme(), problem * cube.skeleton().inverse()), request);
                (named.name(), place_name(named, place))
            }
            Aim::Mask(mask) => {
                *end = partial(fits_mask(mask, cube.scheme()), request);
                ("search", None)
            }
        };
        let seconds = run.elapsed().as_secs_f64();
        Ok(Found {
            notes: stopped
                .map(|stop| unfinished(stop, metric.length(size, &moves.moves), lower_bound))
                .into_iter()
                .collect(),
            stages: vec![Stage { name, case, moves, seconds, nodes: run.nodes }],
            more: solutions.map(|(moves, _)| moves).collect(),
            lower_bound,
            seconds,
            ..Found::default()
        })
    }
}

fn place_name(named: NamedGoal, place: Symmetry) -> Option<String> {
    let name: String = named.faces().iter().map(|&face| char::from(place.face(face).letter())).collect();
    (!name.is_empty()).then_some(name)
}

/// Face turns leave out the rotations that slices bring, and so may reach the goal held another way.
fn partial(test: impl Fn(&Stickers) -> bool + 'static, request: &Request) -> End {
    let any_hold = request.face_turns;
    End::Partial(Box::new(move |end| {
        test(end)
            || any_hold && Hold::all(end.size()).iter().any(|(_, rotations)| test(&end.after(rotations)))
    }))
}

/// `renaming` takes a target's pieces to the solved cube's.
fn is_in_goal(quest: Arc<Quest>, scheme: [u8; 6], renaming: Cube3) -> impl Fn(&Stickers) -> bool {
    let solved = std::array::from_fn(|place| scheme[place / 9]);
    move |end| {
        let cube = end.labels().try_into().ok().and_then(|shown| Cube3::showing(&solved, shown));
        cube.is_some_and(|cube| quest.is_met_by(renaming * cube))
    }
}

fn fits_mask(mask: Stickers<Option<Face>>, scheme: [u8; 6]) -> impl Fn(&Stickers) -> bool {
    move |end| {
        end.labels()
            .iter()
            .zip(mask.labels())
            .all(|(&colour, face)| face.is_none_or(|face| scheme[face.index()] == colour))
    }
}
