//! What a person knows for one step: a few algorithms, and for each case, which to use.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use cubewright_cube::{Cube3, Metric, Move, Size, simplify};
use cubewright_search::{Cosets, Goal};

use crate::sequence::declared;

/// A name and some moves. Those with no name are set-up moves.
pub type Algorithm = (&'static str, &'static str);

/// Turns of the top layer, which set up nearly every algorithm.
pub const TOP: &[Algorithm] = &[("", "U"), ("", "U'"), ("", "U2")];

/// The way from one case to the goal.
pub struct Route {
    /// Each algorithm is whole, to be known again.
    pub moves: Vec<Move>,
    pub effect: Cube3,
    /// In single-layer quarter turns, once merged.
    pub length: usize,
    pub names: Vec<&'static str>,
}

impl Route {
    /// Its algorithms' names, as in `take out, F2L 5` or `Sune x2`.
    pub fn case(&self) -> String {
        let counted = |same: &[&str]| {
            if same.len() > 1 { format!("{} x{}", same[0], same.len()) } else { same[0].into() }
        };
        if self.names.is_empty() {
            "skip".into()
        } else {
            self.names.chunk_by(|a, b| a == b).map(counted).collect::<Vec<_>>().join(", ")
        }
    }
}

pub struct Repertoire {
    cosets: Cosets,
    routes: HashMap<Cube3, Route>,
}

impl Repertoire {
    /// Works back from the goal with the algorithms that leave what is `kept` alone. Each case gets as few
    /// algorithms as will do, and then as few moves.
    pub fn new(goal: &Goal, kept: &Goal, algorithms: &[&[Algorithm]]) -> Repertoire {
        let (cosets, kept) = (Cosets::of(goal), Cosets::of(kept));
        let route = |names, moves: Vec<Move>, effect| Route {
            names,
            length: Metric::Ssqtm.length(Size::THREE, &simplify(Size::THREE, moves.iter().copied())),
            effect,
            moves,
        };
        let mut steps = Vec::new();
        for &(name, text) in algorithms.iter().copied().flatten() {
            let (names, moves) = (Some(name).filter(|name| !name.is_empty()), declared(text));
            let effect = Cube3::of_moves(&moves);
            steps.extend(
                kept.has_reached(effect)
                    .then(|| (route(Vec::from_iter(names), moves, effect), effect.inverse())),
            );
        }
        let mut routes = HashMap::<Cube3, Route>::new();
        let mut best = HashMap::from([(cosets.home(), (0, 0))]);
        let mut waiting = BinaryHeap::from([Reverse(((0, 0), cosets.home(), None::<(usize, Cube3)>))]);
        while let Some(Reverse(((count, length), case, first))) = waiting.pop() {
            if best[&case] < (count, length) {
                continue;
            }
            let way = first.map_or(route(Vec::new(), Vec::new(), Cube3::SOLVED), |(step, next)| {
                let (step, rest) = (&steps[step].0, &routes[&next]);
                let moves = [&step.moves[..], &rest.moves].concat();
                route([&step.names[..], &rest.names].concat(), moves, step.effect * rest.effect)
            });
            routes.insert(case, way);
            for (index, (step, undoing)) in steps.iter().enumerate() {
                let (earlier, cost) =
                    (cosets.name(case * *undoing), (count + step.names.len(), length + step.length));
                if best.get(&earlier).is_none_or(|&known| cost < known) {
                    best.insert(earlier, cost);
                    waiting.push(Reverse((cost, earlier, Some((index, case)))));
                }
            }
        }
        Repertoire { cosets, routes }
    }

    pub fn route(&self, cube: Cube3) -> &Route {
        self.routes.get(&self.cosets.name(cube)).expect("a step's algorithms cover its cases")
    }

    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.routes.values()
    }
}
