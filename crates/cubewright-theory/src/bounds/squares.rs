//! Kunkle and Cooperman's chain, by way of the square group Q with all 18 turns in both stages.
//!
//! Refinement: if every position in the cosets at level k is within k + 13 − s, all deeper levels save s too. The
//! cosets may be taken up to symmetry, or the elements of Q, but not both; so every element is tried here.

use std::collections::{BTreeSet, HashMap};

use cubewright_cube::{Cube3, Metric, Symmetry, Turn};
use cubewright_search::{Context, MoveSet, Run, Stage, Stop};
use cubewright_solvers::chains::historical::squares;
use cubewright_solvers::two_phase::Tables;

use super::{Derivation, Table};
use crate::census::{Scope, square_cosets};
use crate::coset::CosetSolver;
use crate::coset::device::spot;
use crate::orbit::{HALF_TURNS, Orbit, cubes};
use crate::{Error, each};

/// The levels of cosets that are counted, and the one that is refined.
const COUNTED: usize = 9;
const REFINED: usize = 3;
/// Ways into Q of up to this length clear most positions.
const LONGEST_WAY: usize = 8;
/// Cited: the deepest level, the moves that refinement at level 9 saves, and the bound on the deepest level.
const ASSUMED: [usize; 3] = [16, 2, 26];

/// Each element of Q with its distance by all 18 turns, from the coset solver on H itself.
fn distances(tables: &Tables, context: &Context) -> Result<HashMap<Cube3, usize>, Stop> {
    let group = Orbit::large(&cubes(HALF_TURNS), |cube| cube, &context.cancel)?.members;
    let mut left: Vec<_> = group.into_iter().map(|cube| (cube, spot(&cube))).collect();
    let (mut solver, mut found) = (CosetSolver::default(), HashMap::new());
    let mut sweep = solver.sweep(Cube3::SOLVED, tables, context)?;
    for depth in 0.. {
        // If the pass alone reaches all that is left, the search could change nothing.
        sweep.deepen(0)?;
        if left.iter().any(|&(_, spot)| !sweep.set.has(spot)) {
            sweep.complete()?;
        }
        found
            .extend(left.extract_if(.., |&mut (_, spot)| sweep.set.has(spot)).map(|(cube, _)| (cube, depth)));
        if left.is_empty() {
            break;
        }
    }
    Ok(found)
}

/// A cube of each class of cosets at a level.
fn classes_at(level: usize, stage: &Stage) -> Vec<Cube3> {
    let class = |cube: &Cube3| Symmetry::all().map(|by| stage.cosets().name(cube.mapped(by))).min();
    let (mut seen, mut rim) = (BTreeSet::from([class(&Cube3::SOLVED)]), vec![Cube3::SOLVED]);
    for _ in 0..level {
        let next = rim.iter().flat_map(|cube| Turn::all().map(|turn| cube.after([turn])));
        rim = next.filter(|cube| seen.insert(class(cube))).collect();
    }
    rim
}

/// `is_within` says whether a cube has a solution of at most that length.
pub fn kunkle_cooperman<E: From<Error>>(
    tables: &Tables,
    memory: u64,
    context: &Context,
    is_within: impl Fn(Cube3, usize) -> Result<bool, E>,
) -> Result<Derivation, E> {
    let distances = distances(tables, context).map_err(Error::from)?;
    let mut classes = vec![0; distances.values().max().map_or(0, |deepest| deepest + 1)];
    each(&distances, &context.cancel, |(cube, &distance)| {
        classes[distance] += u64::from(Symmetry::all().all(|by| cube.mapped(by) >= *cube));
    })
    .map_err(Error::from)?;
    let (group, scope) = (
        Table::new("square group, in classes", classes),
        Scope { depth: Some(COUNTED), list_maxima: false, memory },
    );
    let levels = square_cosets(scope, context)?.iter().map(|row| row.classes).collect();

    let stage = Stage::new(MoveSet::face_turns(Metric::Htm), squares(), None);
    let cosets = classes_at(REFINED, &stage);
    // For each coset: where each way into Q leaves it, and how long that way is.
    let ways = |&coset: &Cube3| {
        let (mut ways, run) = (Vec::new(), &mut Run::new(context, None));
        (REFINED..=LONGEST_WAY)
            .try_for_each(|length| stage.search(coset, length, usize::MAX, &mut ways, run))?;
        Ok(ways.iter().map(|way| (coset * Cube3::of_moves(way), way.len())).collect::<Vec<_>>())
    };
    let ways = cosets.iter().map(ways).collect::<Result<Vec<_>, Stop>>().map_err(Error::from)?;
    let mut limit = REFINED + group.deepest();
    let witness = 'lower: loop {
        let mut deep: Vec<_> = distances
            .iter()
            .filter(|(_, distance)| **distance + REFINED >= limit)
            .map(|entry| *entry.0)
            .collect();
        deep.sort_unstable();
        for (&coset, ways) in cosets.iter().zip(&ways) {
            for element in deep.iter().map(|&end| end * ways[0].0.inverse()) {
                context.cancel.check().map_err(Error::from)?;
                let is_open = ways.iter().all(|&(end, length)| distances[&(element * end)] + length >= limit);
                if is_open && !is_within(element * coset, limit - 1)? {
                    break 'lower element * coset;
                }
            }
        }
        limit -= 1;
    };
    let (saved, [deepest, assumed_saving, last_level]) = (REFINED + group.deepest() - limit, ASSUMED);
    let bound = (deepest - 1 + group.deepest() - assumed_saving).max(last_level);
    let argument = vec![
        format!("Every element of the square group is within {} moves.", group.deepest()),
        format!(
            "Checked: every position in the {} classes of cosets at level {REFINED} is within {limit}, \
             and {} needs that many. So that level saves just {saved}.",
            cosets.len(),
            witness.facelets(),
        ),
        format!(
            "With the first assumption alone, the bound is {deepest} + {} - {saved} = {}.",
            group.deepest(),
            deepest + group.deepest() - saved
        ),
        format!("With all three, it is {bound}."),
    ];
    let assumed = vec![
        format!("No coset of the square group is deeper than level {deepest} (Kunkle and Cooperman, 2007)."),
        format!(
            "Refinement at level {COUNTED} saves {assumed_saving} moves (Kunkle's repair of the proof, forum.cubeman.org node 86)."
        ),
        format!("The cosets at level {deepest} are within {last_level} (Kunkle and Cooperman, 2007)."),
    ];
    Ok(Derivation {
        bound,
        stages: vec![group, Table::new("first levels of its cosets, in classes", levels)],
        argument,
        assumed,
    })
}
