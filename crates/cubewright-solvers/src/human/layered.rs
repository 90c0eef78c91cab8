//! The methods that build the cube from the bottom up: a cross, then steps that are learnt as algorithms.

use std::sync::Arc;

use cubewright_cube::{Cube3, Face, Hold, Move, Size};
use cubewright_search::{Allowance, Goal, Run, Stop};

use super::algorithms::{F2L, OLL, PLL, TAKE_OUT};
use super::repertoire::{Algorithm, Repertoire, TOP};
use super::slots::Slots;
use crate::chains::{ALL_TURNS, Chain, Link};
use crate::goals::{CROSS, NamedGoal, PAIRS};
use crate::sequence::after;
use crate::{Leg, Turning};

const TOP_EDGES: &str = "UR UF UL UB";
const TOP_CORNERS: &str = "URF UFL ULB UBR";

const SEXY_MOVE: &[Algorithm] = &[
    ("sexy move", "R U R' U'"),
    ("sexy move x2", "(R U R' U')2"),
    ("sexy move x3", "(R U R' U')3"),
    ("sexy move x4", "(R U R' U')4"),
    ("sexy move x5", "(R U R' U')5"),
    ("take out", "L' U' L U"),
    ("take out", "y R U R' U' y'"),
    ("take out", "y' L' U' L U y"),
];
const MIDDLE_EDGE: &[Algorithm] = &[
    ("insert", "U R U' R' U' F' U F"),
    ("take out", "U' L' U L U F U' F'"),
    ("take out", "y U R U' R' U' F' U F y'"),
    ("take out", "y' U' L' U L U F U' F' y"),
];
const TWIST: &[Algorithm] = &[("twist anticlockwise", "(R' D' R D)2"), ("twist clockwise", "(R' D' R D)4")];

enum Step {
    Slots([&'static str; 4], Box<Slots>),
    Once(&'static str, Repertoire),
}

impl Step {
    fn once(name: &'static str, goal: &Goal, algorithms: &[Algorithm]) -> Step {
        Step::Once(name, Repertoire::new(goal, &Goal::ANYTHING, &[TOP, algorithms]))
    }
}

/// CFOP, or the beginner's method.
pub struct Layered {
    cross: Chain,
    steps: Vec<Step>,
    holds: Vec<(Hold, Vec<Move>)>,
}

impl Layered {
    /// A shortest cross, four pairs, and one algorithm each to orient and to permute the last layer.
    pub fn cfop(turning: Turning, allowance: Option<Arc<dyn Allowance>>) -> Layered {
        let cross = NamedGoal::Cross.goal();
        let pairs = Slots::new(&cross, PAIRS, &[TOP, F2L, TAKE_OUT]);
        let steps = vec![
            Step::Slots(["pair 1", "pair 2", "pair 3", "pair 4"], Box::new(pairs)),
            Step::once("OLL", &NamedGoal::F2l.goal().oriented(TOP_EDGES).oriented(TOP_CORNERS), OLL),
            Step::once("PLL", &Goal::whole(), PLL),
        ];
        Layered::new(Chain::new(vec![Link::new("cross", ALL_TURNS, cross)], turning, allowance), steps)
    }

    /// Layer by layer, a piece at a time, with six short algorithms and their mirror images.
    pub fn beginner(turning: Turning, allowance: Option<Arc<dyn Allowance>>) -> Layered {
        let names = ["cross edge 1", "cross edge 2", "cross edge 3", "cross edge 4"];
        let links = names.into_iter().zip(CROSS.split(' ')).scan(Goal::ANYTHING, |goal, (name, edge)| {
            *goal = goal.clone().solved(edge);
            Some(Link::new(name, ALL_TURNS, goal.clone()))
        });
        let (cross, (corners, edges)) =
            (NamedGoal::Cross.goal(), (PAIRS.map(|pair| &pair[..3]), PAIRS.map(|pair| &pair[4..])));
        let layer = corners.into_iter().fold(cross.clone(), Goal::solved);
        let top_edges = NamedGoal::F2l.goal().solved(TOP_EDGES);
        let steps = vec![
            Step::Slots(
                ["corner 1", "corner 2", "corner 3", "corner 4"],
                Box::new(Slots::new(&cross, corners, &[TOP, SEXY_MOVE])),
            ),
            Step::Slots(
                ["middle edge 1", "middle edge 2", "middle edge 3", "middle edge 4"],
                Box::new(Slots::new(&layer, edges, &[TOP, MIDDLE_EDGE])),
            ),
            Step::once(
                "top cross",
                &NamedGoal::F2l.goal().oriented(TOP_EDGES),
                &[("flip edges", "F R U R' U' F'")],
            ),
            Step::once("top edges", &top_edges, &[("Sune", "R U R' U R U2 R'")]),
            Step::once("place corners", &top_edges.placed(TOP_CORNERS), &[("Niklas", "U R U' L' U R' U' L")]),
            Step::once("twist corners", &Goal::whole(), TWIST),
        ];
        Layered::new(Chain::new(links.collect(), turning, allowance), steps)
    }

    fn new(cross: Chain, steps: Vec<Step>) -> Layered {
        Layered { cross, steps, holds: Hold::all(Size::THREE) }
    }

    /// Solves the cube with the cross on that face, which is first turned to the bottom.
    pub fn solve(&self, cube: Cube3, face: Face, run: &mut Run<'_>) -> Result<Vec<Leg>, Stop> {
        let (hold, rotation) =
            self.holds.iter().find(|(hold, _)| hold.0.face(face) == Face::D).expect("any face can be down");
        let mut legs = Vec::from_iter(
            (face != Face::D && cube != Cube3::SOLVED).then(|| Leg::new("hold", None, rotation.clone(), run)),
        );
        let mut cube = cube.mapped(hold.0);
        for leg in self.cross.solve(cube, run)? {
            cube = after(cube, &leg.moves);
            legs.push(leg);
        }
        for step in &self.steps {
            match step {
                Step::Slots(names, slots) => {
                    let fillings;
                    (fillings, cube) = slots.fill(cube);
                    run.nodes += fillings.len() as u64;
                    let filled = fillings.iter().map(|filling| (filling.route.case(), filling.moves()));
                    let filled = filled.chain(std::iter::repeat_with(|| ("skip".into(), Vec::new())));
                    legs.extend(
                        names
                            .iter()
                            .zip(filled)
                            .map(|(name, (case, moves))| Leg::new(name, Some(case), moves, run)),
                    );
                }
                Step::Once(name, repertoire) => {
                    let route = repertoire.route(cube);
                    (cube, run.nodes) = (cube * route.effect, run.nodes + 1);
                    legs.push(Leg::new(name, Some(route.case()), route.moves.clone(), run));
                }
            }
        }
        Ok(legs)
    }
}
