//! Radu's bounds: the first moves of phase 1 are absorbed into phase 2, and the deepest cosets are treated alone.

use std::collections::BTreeSet;

use cubewright_cube::{Cube3, Symmetry};
use cubewright_search::coordinate::{FLIP_SLICE, TWIST};
use cubewright_search::{Cancel, Context, Cosets, Graph, Stop};
use cubewright_solvers::Turning;
use cubewright_solvers::chains::historical::domino;
use cubewright_solvers::two_phase::Tables;

use super::Derivation;
use super::phases::{FirstPhase, SecondPhase};
use crate::campaign::cube_of;
use crate::coset::{CosetSolver, solve_within};
use crate::orbit::{Orbit, shuffled_within, turns_of_h};
use crate::{Error, each};

/// Each coset this far from H is shown to be within `TARGET`.
const ABSORBED: usize = 3;
const TARGET: usize = 19;
const POSITIONS_PER_TASK: usize = 4096;

impl FirstPhase {
    /// A cube of each class of cosets at that distance.
    fn classes_at(&self, distance: usize, cancel: &Cancel) -> Result<Vec<Cube3>, Stop> {
        let mut cubes = Vec::new();
        each(self.distances.distances().iter().enumerate(), cancel, |(vertex, &own)| {
            if usize::from(own) == distance && self.graph.twins(vertex).all(|twin| twin >= vertex) {
                cubes.push(cube_of(&self.graph, vertex));
            }
        })?;
        Ok(cubes)
    }
}

fn absorb(first: &FirstPhase, tables: &Tables, context: &Context) -> Result<Derivation, Error> {
    let mut solver = CosetSolver::default();
    let second = SecondPhase::new(Turning::Half, &mut solver.bitmap, context, |_| {})?.table;
    let (classes, mut leftovers) = (first.classes_at(ABSORBED, &context.cancel)?, 0);
    for &cube in &classes {
        leftovers += solver.prove(cube, TARGET, tables, context)?.leftovers;
    }
    let reason = format!(
        "Checked: every position in the {} cosets at depth {ABSORBED} ({} classes) is within {TARGET}; two-phase solved \
         {leftovers} of them. So a coset at a depth d of {ABSORBED} or more is within d + {}.",
        first.table.distribution[ABSORBED],
        classes.len(),
        TARGET - ABSORBED,
    );
    let saved = second.deepest() + ABSORBED - TARGET;
    Ok(Derivation::of_stages(vec![first.table.clone(), second]).saving(saved, &reason))
}

/// The last three moves of phase 1 and all of phase 2 can be done in 19.
pub fn radu_28(tables: &Tables, context: &Context) -> Result<Derivation, Error> {
    absorb(&FirstPhase::new(Turning::Half, context)?, tables, context)
}

/// And the few positions that are deepest on all three axes are solved one by one.
pub fn radu_27(tables: &Tables, context: &Context) -> Result<Derivation, Error> {
    let first = FirstPhase::new(Turning::Half, context)?;
    let derivation = absorb(&first, tables, context)?;
    let (deepest, wanted) = (first.table.deepest(), derivation.bound - 1);
    let images = first
        .classes_at(deepest, &context.cancel)?
        .into_iter()
        .flat_map(|cube| Symmetry::upright().map(move |by| cube.mapped(by)));
    let mut seen = BTreeSet::new();
    let cosets: Vec<_> =
        images.filter(|cube| seen.insert(((FLIP_SLICE.of)(cube), (TWIST.of)(cube)))).collect();

    // T is what the three axes' versions of H share, so a coset of T has one depth on each axis.
    let of_t = Cosets::of(&domino().among("UF UB DF DB").among("URF ULB DLF DRB"));
    let within_h =
        Orbit::new(&Vec::from_iter(turns_of_h().map(Cube3::of_turn)), |cube| of_t.name(cube)).members;
    let depth = |cube: Cube3| usize::from(first.distances.distances()[first.graph.vertex(&cube)]);
    let parts = cosets.iter().flat_map(|&coset| within_h.iter().map(move |&part| part * coset));
    let is_hard = |cube: &Cube3| Symmetry::ABOUT_CORNER.iter().all(|&by| depth(cube.mapped(by)) == deepest);
    let mut hard = Vec::new();
    each(parts, &context.cancel, |cube| hard.extend(is_hard(&cube).then_some(cube)))?;
    let is_first = |cube: &&Cube3| Symmetry::all().all(|by| of_t.name(cube.mapped(by)) >= of_t.name(**cube));
    let classes: Vec<_> = hard.iter().filter(is_first).collect();

    let mut t = Vec::new();
    let members = shuffled_within([[0, 2, 5, 7], [1, 3, 4, 6]], [[0, 2, 4, 6], [1, 3, 5, 7], [8, 9, 10, 11]]);
    each(members, &context.cancel, |member| t.push(member))?;
    let (tasks, mut solved) = (t.chunks(POSITIONS_PER_TASK).collect::<Vec<_>>(), 0);
    for (number, &&cube) in (1..).zip(&classes) {
        let keeping: Vec<_> =
            Symmetry::all().filter(|&by| of_t.name(cube.mapped(by)) == of_t.name(cube)).collect();
        let solve = |task: usize| {
            let positions = tasks[task].iter().map(|&part| part * cube);
            let firsts =
                positions.filter(|position| keeping.iter().all(|&by| position.mapped(by) >= *position));
            firsts
                .map(|position| solve_within(position, wanted, tables, context).map(|()| 1))
                .sum::<Result<u64, _>>()
        };
        solved += context
            .gather(&format!("solving class {number} of {}", classes.len()), tasks.len(), solve)?
            .iter()
            .sum::<u64>();
    }
    let reason = format!(
        "The {} cosets at depth {deepest} are {} cosets of T, of which {} are that deep on all three axes, in {} classes. \
         Checked: two-phase solved all of their positions within {wanted}, which is {solved} up to symmetry.",
        cosets.len(),
        cosets.len() * within_h.len(),
        hard.len(),
        classes.len(),
    );
    Ok(derivation.saving(1, &reason))
}
